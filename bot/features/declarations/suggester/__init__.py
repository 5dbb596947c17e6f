"""From a player's words to the skill or action that fits. docs/declarations.md describes the method."""

from bot.features.declarations.suggester.ranking import Suggestion, closest, is_declaration, suggest
from bot.features.declarations.suggester.vocabulary import load_vocabularies

__all__ = ["Suggestion", "closest", "is_declaration", "load_vocabularies", "suggest"]
