"""Rule articles, and the search that finds them. See docs/lookup.md."""

from bot.lookup.articles import Article, Section, Values
from bot.lookup.shelf import Library, library

__all__ = ["Article", "Library", "Section", "Values", "library"]
