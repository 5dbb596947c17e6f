"""Markdown, as editors export it, into numbered rows of plain words."""

from bot.language.markdown.outline import with_headings
from bot.language.markdown.rows import Row, rows_of

__all__ = ["Row", "rows_of", "with_headings"]
