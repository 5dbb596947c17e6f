"""Rule articles, and the search that finds them. See docs/lookup.md."""

from bot.features.lookup.search.articles import Article
from bot.features.lookup.search.guide import GUIDE
from bot.features.lookup.search.shelf import Library, library

__all__ = ["GUIDE", "Article", "Library", "library"]
