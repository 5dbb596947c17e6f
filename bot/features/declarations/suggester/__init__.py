"""From a player's words to the skill or action that fits. docs/declarations.md describes the method."""

from bot.features.declarations.suggester.chatter import (
    is_aside,
    is_declaration,
    is_interjection,
    speaks_of_self,
)
from bot.features.declarations.suggester.clues import load_vocabularies
from bot.features.declarations.suggester.gist import Gist, gist_of
from bot.features.declarations.suggester.posts import deed_clauses
from bot.features.declarations.suggester.ranking import (
    Fits,
    Suggestion,
    closest,
    shared_words,
    suggest,
    theme_of,
)
from bot.features.declarations.suggester.replies import button_named, is_yes

__all__ = [
    "Fits", "Gist", "Suggestion", "button_named", "closest", "deed_clauses", "gist_of", "is_aside",
    "is_declaration", "is_interjection", "is_yes", "load_vocabularies", "shared_words", "speaks_of_self",
    "suggest", "theme_of",
]  # fmt: skip
