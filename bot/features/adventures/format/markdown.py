"""Markdown as numbered rows of plain words, each knowing the block that it stands in."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.language.words import words
from rules.core.limits import NAME, fold, tidy

_LOOSE_HEADING = re.compile(r"^[^\S\n]*(#{1,6})(?:[^\S\n]+|(?<=##)(?=[^#\s]))", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:[\w -]+:.*\n|[ -]+ .*\n)+---$", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(-->|\Z)|%%.*?(%%|\Z)", re.DOTALL)
_FOLDED = re.compile(r"<details\b.*?(?:</details>|\Z)", re.DOTALL | re.IGNORECASE)
_FOOTNOTE = re.compile(r"^ {0,3}\[\^([^\[\]\s]+)\]:(.*(?:\n+(?:  |\t).*|\n(?!\[\^|#).+)*)", re.MULTILINE)
_FOOTNOTE_SIGN = re.compile(r"\[\^([^\[\]\s]+)\](?!:)|(?<=\S)\[\^([^\[\]\s]+)\]|\^\[([^\[\]\n]+)\]")
_TAGS = "br|p|div|span|aside|center|font|u|sub|sup|mark|details|summary|table|tr|td|th|img"
# Markup that the parser leaves alone: HTML, highlights, and stars with a space on their inner side.
_LEFT_OVER = re.compile(
    rf"</?(?:{_TAGS})\b[^<>\n]{{0,500}}>|<(b|i|em|strong)>([^<]*)</\1>|\*\*+|__+|==(?=\w)|(?<=[\w.!?])==+",
    re.IGNORECASE,
)
_WIKI = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{1,200}))?\]\]")
_HIDDEN = re.compile(r"\|\|([^|]+)\|\|")
_CALLOUT = re.compile(r"\[!([\w -]+)\][+-]? *")
_ANCHOR = re.compile(r" ?\{#([\w-]+)\}$")
_BULLET = re.compile(r"[•◦‣] ?")
_CHECKBOX = re.compile(r"^\[[ x\u0445]\] ", re.IGNORECASE)


class Row(NamedTuple):
    number: int
    text: str
    # The rows of one paragraph share it.
    block: int = 0
    # Of a heading.
    level: int = 0
    # How many lists it is in, and the sign of an item's first row.
    depth: int = 0
    bullet: str = ""
    # A blank line stands before it.
    apart: bool = False
    # A lazy row has no sign of its own, and only follows one that has.
    quote: Literal["", "quoted", "lazy", "aloud"] = ""
    # Where its links lead, or a heading's anchor.
    links: tuple[str, ...] = ()
    pictures: int = 0
    in_table: bool = False


def unclosed_comment(source: str) -> int:
    """Its line, or 0."""
    endless = (match for match in _COMMENT.finditer(source) if not (match[1] or match[2]))
    return next((source.count("\n", 0, match.start()) + 1 for match in endless), 0)


def rows_of(source: str) -> Iterator[Row]:
    """`source` has only \\n between its lines."""
    source = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    source = _FRONT_MATTER.sub(lambda matter: matter[0].replace("---", "***").replace("\n***", "\n"), source)
    source = _FOLDED.sub(lambda folded: _hidden(folded[0]), _with_footnotes(source))
    raw = _LOOSE_HEADING.sub(r"\1 ", source).split("\n")
    tokens = _MARKDOWN.parse("\n".join(raw))
    quotes: list[bool] = []
    depth, bullet, cells = 0, "", list[Token]()
    for n, token in enumerate(tokens):
        depth += (token.type == "list_item_open") - (token.type == "list_item_close")
        if token.type == "list_item_open":
            bullet = f"{token.info}{token.markup} " if token.info else "— "
        elif token.type == "blockquote_open":
            quotes.append(_is_read_aloud(tokens[n + 2 : n + 3]))
        elif token.type == "blockquote_close":
            quotes.pop()
        elif token.type == "inline" and tokens[n - 1].tag in ("th", "td"):
            cells.append(token)
        elif token.type in ("inline", "fence", "tr_close"):
            parts, cells = cells or [token], []
            first = (parts[0].map or [0])[0] + (token.type == "fence")
            base = Row(first, "", n, _level(tokens, n), depth, bullet, in_table=token.type == "tr_close")
            yield from _rows(parts, base, quotes, raw)
            bullet = ""


def _with_footnotes(source: str) -> str:
    """Each becomes a spoiler where it is first cited, or else where it stands."""
    notes, cited = dict(_FOOTNOTE.findall(source)), set[str]()

    def spoiler(sign: re.Match[str]) -> str:
        label = sign[1] or sign[2]
        text = "" if label in cited and not sign[3] else sign[3] or notes.get(label, "")
        cited.add(label)
        # Escaped, or the bars would part a table's cells.
        return text.strip() and r"\|\|{}\|\|".format(" ".join(text.replace("|", "/").split()))

    source = _FOOTNOTE_SIGN.sub(spoiler, source)
    return _FOOTNOTE.sub(lambda m: "\n" * m[0].count("\n") if m[1] in cited else _hidden(m[2]), source)


def _hidden(folded: str) -> str:
    """On one line it is a spoiler, and on several a quote."""
    return "> " + folded.replace("\n", "\n> ") if "\n" in folded else f"||{folded}||"


def _rows(parts: Sequence[Token], base: Row, quotes: Sequence[bool], raw: Sequence[str]) -> Iterator[Row]:
    pieces = [piece for part in parts for piece in (_SPACER, *(part.children or [part]))][1:]
    links: dict[int, list[str]] = {}
    pictures, text, line = [], [], 0
    for piece in pieces:
        line += piece.type.endswith("break")
        if piece.type in ("link_open", "wiki"):
            links.setdefault(line, []).append(unquote(str(piece.attrs["href"])))
        pictures += [line] * (piece.type == "image" or "<img" in piece.content)
        text.append(_words(piece))
    plain = _LEFT_OVER.sub(lambda markup: markup[2] or " " * ("<" in markup[0]), "".join(text))
    hidden = [secret for secret in map(tidy, _HIDDEN.findall(plain)) if secret]
    plain = _HIDDEN.sub(lambda secret: "\n" * secret[0].count("\n"), plain).replace("||", "")
    escaped, bullet, first = False, base.bullet, base.number
    for line, said in enumerate(map(tidy, plain.split("\n"))):
        at = min(base.number + line, len(raw) - 1)
        row = base._replace(
            number=at + 1,
            bullet=bullet,
            apart=0 < first < len(raw) and not raw[first - 1].strip("> \t"),
            links=tuple(links.get(line, ())),
            pictures=pictures.count(line),
        )
        # A word processor exports a quote's sign escaped.
        signed, escaped = said.startswith(">"), escaped or said.startswith(">")
        if quotes and all(quotes):
            row = row._replace(quote="aloud")
        elif quotes or escaped:
            row = row._replace(quote="quoted" if signed or raw[at].lstrip().startswith(">") else "lazy")
        said = said.lstrip("> ") if signed else said
        if row.quote and not line:
            said = _CALLOUT.sub("", said, 1)
        if sign := _BULLET.match(said):
            row, said = row._replace(depth=row.depth or 1, bullet="— "), said[sign.end() :]
        if row.level and (anchor := _ANCHOR.search(said)):
            row, said = row._replace(links=(anchor[1],)), said[: anchor.start()]
        if said.strip("= ·") or row.level or row.pictures:
            yield row._replace(text=_CHECKBOX.sub("", said))
            bullet, first = "", at + 1
    for secret in hidden:
        yield base._replace(number=base.number + 1, text=secret, level=0, bullet="", quote="quoted", block=-1)


def _words(piece: Token) -> str:
    """What the author has struck out is kept from the table, as a spoiler is."""
    if piece.type.endswith("break"):
        return "\n"
    if piece.type in ("s_open", "s_close"):
        return "||"
    return "" if piece.type == "image" else piece.content


def _level(tokens: Sequence[Token], n: int) -> int:
    """In a notes app a row of dashes also parts scenes, so only what could be a title is underlined."""
    opening, text = tokens[n - 1], tokens[n].content
    if not n or opening.type != "heading_open":
        return 0
    parts = any(token.markup.startswith("#") for token in tokens[n + 2 : n + 3]) and opening.markup == "-"
    prose = len(text) > NAME or re.search(r"\n|:|[.!?…»]$", text) or parts
    return 0 if prose and not opening.markup.startswith("#") else int(opening.tag[1])


def _is_read_aloud(first: Sequence[Token]) -> bool:
    callout = _CALLOUT.match(first[0].content) if first else None
    return bool(callout and fold(callout[1]) in words("words.adventure.aloud"))


def _wiki(state: StateInline, silent: bool) -> bool:
    """`[[Note#Heading|words]]`, and with `!` before it, a picture."""
    if not (match := _WIKI.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token, target = state.push("image" if match[1] else "wiki", "", 0), match[2].rpartition("#")[2]
        token.content, token.attrs = match[3] or target, {"href": target}
    state.pos = match.end()
    return True


_SPACER = Token("text", "", 0, content=" · ")
# In a notes app an indent is no code.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("code").enable(["table", "strikethrough"])
_MARKDOWN.inline.ruler.before("link", "wiki", _wiki)
