"""From a player's words to the skill or action that fits. docs/declarations.md describes the method."""

from bot.features.declarations.suggester.chatter import (
    is_aside,
    is_declaration,
    is_interjection,
    speaks_of_self,
)
from bot.features.declarations.suggester.clues import asks_for, load_vocabularies
from bot.features.declarations.suggester.cues import LONGEST_TITLE
from bot.features.declarations.suggester.gist import FOR_A_ROLL, IDLE, Gist, Setting, gist_of
from bot.features.declarations.suggester.ranking import (
    SURE,
    Fits,
    Suggestion,
    shared_verbs,
    shared_words,
    suggest,
    theme_of,
)
from bot.features.declarations.suggester.replies import LONGEST_ANSWER, button_named, is_push, is_yes
from bot.features.declarations.suggester.weights import load_weights

__all__ = [
    "FOR_A_ROLL", "IDLE", "LONGEST_ANSWER", "LONGEST_TITLE", "SURE", "Fits", "Gist", "Setting", "Suggestion",
    "asks_for", "button_named", "gist_of", "is_aside", "is_declaration", "is_interjection",
    "is_push", "is_yes", "load_vocabularies", "load_weights", "shared_verbs", "shared_words",
    "speaks_of_self", "suggest", "theme_of",
]  # fmt: skip
