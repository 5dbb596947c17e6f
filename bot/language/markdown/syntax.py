"""The parser: CommonMark with its plugins, and rules for what note-taking apps add to it."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from rules.core import refuse

# The parser's work on one paragraph grows faster than its length.
LONGEST_PARAGRAPH = 50_000

_TAGS = {
    *block_names, "a", "b", "big", "br", "code", "del", "em", "font", "i", "img", "input", "ins", "kbd",
    "mark", "meta", "pre", "s", "script", "small", "span", "strike", "strong", "style", "sub", "sup", "u",
}  # fmt: skip
_TAG = re.compile(r"<(/?)([a-z][a-z\d]*)(?:\s[^<>]{0,1000})?/?>", re.IGNORECASE)
_WIKI = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{1,200}))?\]\]")
_SIGN = re.compile(r"<!--|--+>|%%|<%\*|-?%>|\|\|")
# Meant for a template, a site's generator or a page's layout.
_DIRECTIVE = re.compile(
    r"<%[^<]{0,1000}?%>|<!doctype[^<>]{0,200}>|\{%[^{}]{0,300}%\}|\{(?::|\.\w|width=)[^{}\n]{0,300}\}"
    r"|\{\{(?:pageNumber|footnote)[^{}]{0,200}\}\}|\\(?:page|column)\w*|&#xNAN;"
    r"|\{[a-z]+: [^{}\n]{1,80}\}(?=\n|$)",
    re.IGNORECASE,
)
# Homebrewery's, each sign on a line of its own.
_BOX = re.compile(r"\{\{([\w,:#%-]*)(?=\n|$)|(?<![^\n])\}\}")
_ANCHOR = re.compile(r"\{#([^{}\s]{1,200})\}")
_BLOCK_ID = re.compile(r"(?<!\S)\^([\w-]{3,40})(?= *(?:\n|$))")
_TABLE_ROW = re.compile(r"^[> \t]*\|(?!\|).*", re.MULTILINE)
_UNBROKEN = re.compile(r"`[^`]{1,200}`|\[\[[^\[\]]{1,400}\]\]")
_OTHER_HEADING = re.compile(r'(#{2,6})([^#\s].*)|===\+? "(.+)"')


def _addition(state: StateInline, silent: bool) -> bool:
    """One token each. What spans several blocks, as a comment or a fold may, is paired up by the reader."""
    source, at, end = state.src, state.pos, state.posMax
    content, href = "", ""
    if match := _WIKI.match(source, at, end):
        # `Folder/Note#Heading^block` leads to its last part, and reads as the note's name.
        path, *within = re.split(r"[#^]+", match[2].rstrip("#^/"))
        note = (path if path.startswith("/r ") else path.rpartition("/")[2]).removesuffix(".md")
        href = within[-1] if within else note
        kind, content = "image" if match[1] else "wiki", _DIRECTIVE.sub("", match[3] or note or href)
    elif match := _SIGN.match(source, at, end):
        kind, content = "sign", match[0]
    elif (match := _TAG.match(source, at, end)) and _is_markup(match):
        kind, content = "tag", match[1] + match[2].lower()
    elif match := _BOX.match(source, at, end):
        kind, content = "tag", "/box" if match[1] is None else "aloud" if "descriptive" in match[1] else "box"
    elif match := _ANCHOR.match(source, at, end):
        kind, href = "anchor", match[1]
    elif match := _BLOCK_ID.match(source, at, end):
        kind, href = "block_id", match[1]
    elif match := _DIRECTIVE.match(source, at, end):
        kind = "directive"
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.attrs, token.meta = content, {"href": href}, {"lines": match[0].count("\n")}
    state.pos = match.end()
    return True


def _is_markup(tag: re.Match[str]) -> bool:
    """A lone `<b>` is somebody's own text."""
    if tag[0] in ("<b>", "<i>"):
        return f"</{tag[2]}>" in tag.string[tag.end() : tag.end() + 5000]
    return tag[2].lower() in _TAGS


def _other_heading(state: StateBlock, line: int, _: int, silent: bool) -> bool:
    """`##Бар`, as with one sign it is a tag, and a tab of MkDocs: `=== "Лес"`."""
    match = _OTHER_HEADING.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if match and not silent:
        signs = match[1] or "######"
        state.line, tag = line + 1, f"h{len(signs)}"
        state.push("heading_open", tag, 1).markup = signs
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = (
            (match[2] or match[3]).rstrip("# "),
            [line, line + 1],
            [],
        )
        state.push("heading_close", tag, -1)
    return bool(match)


def _whole_cells(state: StateCore) -> None:
    """Authors do not escape a bar in code or a wiki link, and the parser would drop the rest of the cell."""

    def escaped(span: re.Match[str]) -> str:
        return span[0] if " | " in span[0] else re.sub(r"(?<!\\)\|", r"\\|", span[0])

    state.src = _TABLE_ROW.sub(lambda row: _UNBROKEN.sub(escaped, row[0]), state.src)


def _within_limits(state: StateCore) -> None:
    for token in state.tokens:
        # Deeper than this the parser drops the text.
        if token.level >= state.md.options.maxNesting - 1 and token.map:
            refuse("file.deep_text", line=token.map[0] + 1)
        if token.type == "inline" and len(token.content) > LONGEST_PARAGRAPH:
            refuse("file.long_paragraph", line=(token.map or [0])[0] + 1, limit=LONGEST_PARAGRAPH)


# In a notes app an indent is no code.
PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .disable("code")
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin, move_to_end=False, always_match_refs=True)
    .use(admon_plugin)
    .use(container_plugin, "box", validate=lambda *_: True)
)
PARSER.inline.add_terminator_char("|")
PARSER.inline.ruler.after("text", "addition", _addition)
PARSER.block.ruler.after(
    "heading", "other_heading", _other_heading, {"alt": ["paragraph", "reference", "blockquote"]}
)
PARSER.core.ruler.before("block", "whole_cells", _whole_cells)
PARSER.core.ruler.after("block", "limits", _within_limits)
