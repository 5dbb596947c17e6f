"""From the parser's tokens to rows, each knowing the block that it stands in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from bot.language.markdown.syntax import PARSER
from bot.language.words import words
from rules.core import refuse
from rules.core.limits import NAME, fold, tidy

MOST_LINES = 50_000
# A lazy row has no sign of its own, and only follows one that has. An aside is a callout, a box or a fold,
# unless that says of itself that it is a secret or is to be read aloud.
Quote = Literal["", "quoted", "lazy", "aside", "secret", "aloud"]

_SPACES = str.maketrans("\u00a0\u202f\u2028\u2029", "  \n\n")
# Highlights, stars with a space on their inner side, and the second colon of a note's own field.
_LEFT_OVER = re.compile(r"\*\*+|__+|==(?=[\w«\"])|(?<=[\w.!?»\"])==+|(?<=\w:):(?= |$)|~~")
_CALLOUT = re.compile(r"\[!([^\]|]{1,40})[^\]]{0,80}\][+-]? *")
# A callout's, which is for its author.
_TITLE = re.compile(r"(?:\S+ ){0,5}\S*[^\s.!?…»\"”,]")
_BULLET = re.compile(r"[•◦‣●▪] ?")
_CHECKBOX = re.compile(r"^\[\D\]( |$)")
_TAGS_ONLY = re.compile(r"(?:#[^\W\d][\w/:-]*(?: |$))+")
# Obsidian's dice, with their options.
_ROLLER = re.compile(r"^dice(?:-mod)?: ?(\[\[.*|[^|]*).*")
_BOX_OPTION = re.compile(r"^(?:collapse|icon|color):.*|^title:.*", re.MULTILINE)
_ENDS_COMMENT = {
    "<!--": "->",
    "<%*": "%>",
    "%%": "%%",
    "style": "/style",
    "script": "/script",
    "head": "/head",
}
_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i"}
_BLOCKS = frozenset({"p", "div", "summary", "ul", "ol", "li", "dt", "dd", "hr", "table", "caption", "center"})
_ASIDES: dict[str, Quote] = {
    "details": "aside",
    "aside": "aside",
    "blockquote": "quoted",
    "box": "aside",
    "aloud": "aloud",
}
# Plugins are past counting, so a fence that names any other language holds a diagram, a query or a widget.
_PROSE_FENCE = re.compile(r"$|[^a-z]|ad-|(?:md|markdown|te?xt|plain\w*|none|quote|note|statblock|ya?ml)\b")
# Pandoc's, under its table.
_CAPTION = re.compile(r"(Table)?: ?(\w[^:]*)")
_DEEPEST_FENCE, _DEEPEST_QUOTE = 2, 50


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
    quote: Quote = ""
    # Where its links lead, or a heading's anchor.
    links: tuple[str, ...] = ()
    # And whatever else cannot be put into words: a diagram, a query, an embedded note.
    pictures: int = 0
    # Of a table's row, empty ones included.
    cells: tuple[str, ...] = ()
    header: bool = False
    # Of all its words.
    bold: bool = False
    italic: bool = False
    # The rows of one quote share it.
    box: int = 0
    # It was taken out of the row before it.
    inset: Literal["", "spoiler", "footnote"] = ""
    # The name that a caption or Obsidian's `^id` gives the list or table that ends here.
    ends: str = ""

    @property
    def in_table(self) -> bool:
        return bool(self.cells)


def rows_of(source: str) -> list[Row]:
    """Comments are dropped. Refuses a text past the limits, or with a comment that never ends."""
    return list(_rows_of(source))


@lru_cache(2)
def _rows_of(source: str) -> tuple[Row, ...]:
    """A file is read to tell its kind, then for its preview, then to be kept."""
    source = "\n".join(re.split("\r\n|[\r\n]", source.translate(_SPACES).removeprefix("\ufeff")))
    if source.count("\n") > MOST_LINES:
        refuse("file.many_lines", limit=MOST_LINES)
    reader = _Reader(source.split("\n"))
    reader.read(source)
    if reader.comment:
        refuse("file.open_comment", line=reader.comment_line)
    return tuple(reader.with_footnotes())


def is_read_aloud(label: str) -> bool:
    typed = " ".join(re.findall(r"[^\W\d_]+", fold(label[:200])))
    says_so = any(f" {phrase} " in f" {typed} " for phrase in words("words.adventure.aloud"))
    denied = words("words.adventure.not") & {*typed.split()}
    return typed.replace(" ", "") in words("words.adventure.aloud_box") or (says_so and not denied)


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines, self._rows = lines, list[Row]()
        # What would end the comment that is open.
        self.comment, self.comment_line = "", 0
        self._line = self._block = self._level = self._depth = self._fences = self._box = 0
        self._bullet, self._escaped = "", False
        # The styles that are on, and those that some word of the row has gone without.
        self._styles, self._lacked = Counter[str](), set[str]()
        self._quotes: list[Quote] = []
        self._text: list[str] = []
        self._links: list[str] = []
        self._pictures = self._start = 0
        self._hiding: list[str] | None = None
        self._insets: list[Row] = []
        self._cells: list[str] | None = None
        self._header = self._new_table = False
        # A footnote's rows, and the places that cite it, by its label.
        self._notes: dict[str, range] = {}
        self._env: dict[str, Any] = {}

    def read(self, source: str, first: int = 0) -> None:
        tokens, note, noted_from = PARSER.parse(source, self._env), "", 0
        for n, token in enumerate(tokens):
            self._line = first + token.map[0] if token.map else self._line
            match token.type:
                case "inline":
                    self._inline(token.children or ())
                    if self._cells is None:
                        self._end_block()
                case "heading_open" if not self._fences:
                    self._level = _level(token, tokens[n + 1].content, tokens[n + 3 : n + 4])
                case "list_item_open":
                    self._depth += 1
                    self._bullet = f"{token.info}{token.markup} " if token.info else "— "
                case "list_item_close":
                    self._depth, self._bullet = self._depth - 1, ""
                case "blockquote_open":
                    self._quotes.append("quoted")
                    self._box += 1
                case "container_box_open" | "admonition_open":
                    self._quotes.append(_aside(token.info))
                    self._box += 1
                case "blockquote_close" | "container_box_close" | "admonition_close":
                    del self._quotes[-1:]
                case "table_open" | "tr_open" | "tr_close" | "td_close" | "th_close":
                    self._tag("/" * (token.nesting < 0) + token.tag)
                case "fence" if not self.comment:
                    self._fence(token.info.strip().lower(), token.content)
                case "front_matter":
                    # Not YAML, but words between two rules.
                    if not re.match(r"\s*(?:[\w -]+:|$)", token.content):
                        self.read(token.content, first + 1)
                case "footnote_reference_open":
                    note, noted_from = token.meta["label"], len(self._rows)
                case "footnote_reference_close":
                    self._notes[note] = range(noted_from, len(self._rows))
        self._end_row()

    def with_footnotes(self) -> Iterator[Row]:
        """Each comes where it is first cited, or else where it stands."""
        cited = {row.links[0] for row in self._rows if row.inset == "footnote" and row.links}
        labels = {n: label for label, span in self._notes.items() for n in span}
        for n, row in enumerate(self._rows):
            if n in labels:
                yield from [row._replace(quote="aside")] * (labels[n] not in cited)
            elif row.inset == "footnote" and row.links:
                if text := " ".join(self._rows[m].text for m in self._notes.pop(row.links[0], ())):
                    yield row._replace(text=text, links=())
            else:
                yield row

    def _fence(self, language: str, content: str) -> None:
        boxed = language.startswith("ad-") or _aside(language) != "aside"
        if not (boxed or _PROSE_FENCE.match(language)) or self._fences == _DEEPEST_FENCE:
            self._pictures += 1
            self._end_block()
            return
        quotes = self._quotes
        self._quotes = [*quotes, _aside(language)] if boxed else [*quotes]
        self._fences += 1
        if title := boxed and re.match(r"(?:\w+:.*\n)*?title:(.*)", content):
            self._quotes[-1] = "secret" if _aside(title[1]) == "secret" else self._quotes[-1]
            self._inset("spoiler", title[1])
        self.read(_BOX_OPTION.sub("", content) if boxed else content, self._line + 1)
        self._fences, self._quotes = self._fences - 1, quotes

    def _inline(self, pieces: Sequence[Token]) -> None:
        for piece in pieces:
            kind, content = piece.type, piece.content
            if kind.endswith("break"):
                self._tag("br")
                self._line += 1
            elif self.comment:
                if kind in ("sign", "tag") and content.endswith(self.comment):
                    self.comment = ""
            elif kind in ("sign", "tag") and content in _ENDS_COMMENT:
                self.comment, self.comment_line = _ENDS_COMMENT[content], self._line + 1
            elif kind == "tag" or piece.tag in ("strong", "em", "s"):
                self._tag(content or "/" * (piece.nesting < 0) + piece.tag)
            elif kind == "sign" and content == "||":
                self._tag("s" if self._hiding is None else "/s")
            elif kind == "image":
                self._pictures += 1
            elif kind == "block_id":
                if self._rows and not self._start:
                    self._rows[-1] = self._rows[-1]._replace(ends=str(piece.attrs["href"]))
            elif kind == "footnote_ref":
                label = piece.meta.get("label", "")
                inline = [] if label else self._env["footnotes"]["list"][piece.meta["id"]]["tokens"]
                self._inset("footnote", "".join(one.content for one in inline), label)
            elif kind == "code_inline":
                # A query is for its app to answer, while its dice are ours to roll.
                if not content.startswith(("=", "$=", "INPUT[", "VIEW[", "BUTTON[")):
                    self._code(_ROLLER.sub(r"\1", content))
            else:
                if kind in ("link_open", "wiki", "anchor"):
                    self._links.append(unquote(str(piece.attrs["href"])))
                self._say(content.removeprefix("/r "))
            self._line += piece.meta.get("lines", 0)

    def _code(self, text: str) -> None:
        """Obsidian's dice may name a table by a link."""
        if not text.startswith(("[[", "[](")):
            return self._say(text)
        for piece in PARSER.parseInline(text)[0].children or ():
            if piece.type == "wiki":
                self._links.append(target := str(piece.attrs["href"]))
                self._say(target)

    def _tag(self, tag: str) -> None:
        name, opens = tag.lstrip("/"), not tag.startswith("/")
        if style := _STYLES.get(name):
            self._styles[style] = max(self._styles[style] + (1 if opens else -1), 0)
        elif name in ("s", "del", "strike"):
            # What the author has struck out is kept from the table, as a spoiler is.
            self._end_spoiler()
            self._hiding = [] if opens else None
        elif name == "img":
            self._pictures += 1
        elif name == "tr":
            self._end_block()
            self._cells = [] if opens else None
        elif name in ("td", "th") and self._cells is not None and not opens:
            self._end_spoiler()
            self._cells.append(self._taken())
            self._header = name == "th" and (self._header or len(self._cells) == 1)
        elif self._cells is not None and name != "table":
            self._say(" " * (name == "br" or name in _BLOCKS))
        elif name == "br":
            self._end_row() if self._hiding is None else self._say(" ")
        elif name in _BLOCKS or name in _ASIDES or re.fullmatch(r"h[1-6]", name):
            self._end_block()
            self._html_block(name, opens)

    def _html_block(self, name: str, opens: bool) -> None:
        if name in _ASIDES:
            self._quotes[len(self._quotes) - (not opens) :] = [_ASIDES[name]] * opens
            if len(self._quotes) > _DEEPEST_QUOTE:
                refuse("file.deep_text", line=self._line + 1)
            self._box += 1
        elif name in ("ul", "ol"):
            self._depth = max(self._depth + (1 if opens else -1), 0)
        elif opens:
            self._bullet = "— " if name == "li" else self._bullet
            self._level = int(name[1]) if name[-1].isdigit() else 0
            self._new_table |= name == "table"

    def _say(self, text: str) -> None:
        if self._hiding is not None:
            self._hiding.append(text)
        elif text:
            if text.strip() and not self._start:
                self._start = self._line + 1
            if any(sign.isalnum() for sign in text):
                self._lacked.update(style for style in "bi" if not self._styles[style])
            self._text.append(text)

    def _taken(self) -> str:
        text, self._text = tidy(_LEFT_OVER.sub("", "".join(self._text))), []
        return text

    def _inset(self, kind: Literal["spoiler", "footnote"], text: str, label: str = "") -> None:
        if (text := tidy(_LEFT_OVER.sub("", text))) or label:
            links = (label,) if label else ()
            self._insets.append(
                Row(self._line + 1, text, -1, depth=self._depth, quote="aside", links=links, inset=kind)
            )

    def _end_spoiler(self) -> None:
        if self._hiding is not None:
            self._inset("spoiler", "".join(self._hiding))
            self._hiding = None

    def _end_block(self) -> None:
        self._end_spoiler()
        self._end_row()
        self._rows += self._insets
        self._insets, self._block, self._level, self._escaped = [], self._block + 1, 0, False
        self._cells = None

    def _end_row(self) -> None:
        cells, said = tuple(self._cells or ()), self._taken()
        said = " · ".join(filter(None, cells)) if cells else said
        at = min(self._start or self._line + 1, len(self._lines))
        # A word processor exports a quote's sign escaped.
        signed = said.startswith(">") and not cells
        said, self._escaped = said.lstrip("> ") if signed else said, self._escaped or signed
        if callout := _CALLOUT.match(said) if self._quotes or signed else None:
            said = said[callout.end() :]
            if self._quotes and fold(callout[1]) not in ("quote", "cite"):
                self._quotes[-1] = _aside(callout[1])
            if self._quotes and len(said.split()) <= 4 and is_read_aloud(said):
                self._quotes[-1], said = "aloud", ""
            if self._quotes[-1:] in (["aloud"], ["quoted"]) and _TITLE.fullmatch(said):
                self._inset("spoiler", said)
                said = ""
        caption = self._rows and self._rows[-1].cells and not any(cells[1:]) and _CAPTION.fullmatch(said)
        # Standing apart, «Table: …» may as well be the next one's.
        if caption and (cells or not caption[1]):
            self._rows[-1], said = self._rows[-1]._replace(ends=caption[2]), ""
        depth, bullet = self._depth, self._bullet
        if sign := _BULLET.match(said):
            depth, bullet, said = depth or 1, "— ", said[sign.end() :]
        said = "" if _TAGS_ONLY.fullmatch(said) else _CHECKBOX.sub("", said)
        if said.strip("= ·:") or self._pictures or (self._level and not self.comment):
            before = self._rows[-1].number if self._rows else 0
            gap = any(not line.strip("> \t") for line in self._lines[before : at - 1])
            apart = (self._new_table if cells else gap) and bool(self._rows)
            row = Row(
                at, said, self._block, self._level, depth, bullet, apart, self._quote(at, signed),
                links=tuple(self._links), pictures=self._pictures, cells=cells, header=self._header,
                bold="b" not in self._lacked, italic="i" not in self._lacked, box=self._box,
            )  # fmt: skip
            self._rows.append(row)
            self._bullet, self._new_table = "", self._new_table and not cells
        self._links, self._pictures, self._lacked, self._start, self._header = [], 0, set(), 0, False

    def _quote(self, line: int, signed: bool) -> Quote:
        kinds = set(self._quotes)
        if "secret" in kinds:
            return "secret"
        if kinds & {"aside", "aloud"}:
            return "aloud" if self._quotes[-1] == "aloud" and "aside" not in kinds else "aside"
        if not (kinds or self._escaped):
            return ""
        return "quoted" if signed or self._lines[line - 1].lstrip().startswith((">", "<")) else "lazy"


def _aside(kind: str) -> Quote:
    if words("words.secret") & set(re.findall(r"\w+", fold(kind[:200]))):
        return "secret"
    return "aloud" if is_read_aloud(kind.removeprefix("ad-")) else "aside"


def _level(opening: Token, text: str, following: Sequence[Token]) -> int:
    """In a notes app a row of dashes also parts scenes, so only what could be a title is underlined."""
    parts = opening.markup == "-" and any(token.markup.startswith("#") for token in following)
    prose = len(text) > NAME or re.search(r"\n|:|[.!?…»]$", text) or parts
    return 0 if prose and not opening.markup.startswith("#") else int(opening.tag[1])
