"""From a player's words to the skill or action that fits. docs/declarations.md describes the method."""

from bot.features.declarations.suggester.chatter import is_chatter, is_declaration, speaks_of_self
from bot.features.declarations.suggester.clues import load_vocabularies
from bot.features.declarations.suggester.ranking import Fits, Suggestion, closest, suggest, theme_of

__all__ = [
    "Fits", "Suggestion", "closest", "is_chatter", "is_declaration", "load_vocabularies", "speaks_of_self",
    "suggest", "theme_of",
]  # fmt: skip
