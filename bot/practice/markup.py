"""Telegram's HTML, parsed into plain text and entities. Lengths are UTF-16 units."""

import re

from bot.practice.model import Json
from bot.practice.refusal import ApiError, malformed

MAX_ENTITIES = 100  # Telegram silently drops the formatting past these
_TYPES = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("tg-spoiler", "span"), "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})(?!\d)|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"<(/?)([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _character(match: re.Match[str]) -> str:
    if match[1]:
        return _NAMED[match[1]]
    code = int(match[2]) if match[2] else int(match[3], 16)
    return chr(code) if 0 < code < 0x10FFFF and not 0xD800 <= code <= 0xDFFF else match[0]


def _unparsable(problem: str, source: str, position: int, detail: str = "") -> ApiError:
    offset = len(source[:position].encode())
    return malformed(f"can't parse entities: {problem} at byte offset {offset}{detail}")


def _open_tag(source: str, tag: re.Match[str], offset: int) -> tuple[Json, int]:
    name, position = tag[2].lower(), tag.end()
    if position == len(source):
        raise _unparsable("Unclosed start tag", source, tag.start())
    if name not in _TYPES:
        raise _unparsable(f'Unsupported start tag "{name}"', source, tag.start())
    attributes = {}
    while found := _ATTRIBUTE.match(source, position):
        attributes[found[1].lower()] = _ESCAPE.sub(_character, found[2] or found[3] or found[4] or "")
        position = found.end()
    if not (end := _TAG_END.match(source, position)):
        raise _unparsable("Unclosed start tag", source, tag.start())
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable('Tag "span" must have class "tg-spoiler"', source, tag.start())
    entity: Json = {"type": _TYPES[name], "offset": offset, "length": 0}
    if name == "a":
        entity["url"] = attributes.get("href", "")
    if name == "blockquote" and "expandable" in attributes:
        entity["type"] = "expandable_blockquote"
    return entity, end.end()


def parse_html(source: str) -> tuple[str, list[Json]]:
    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    position = offset = 0
    while True:
        tag = _TAG_NAME.search(source, position)
        piece = _ESCAPE.sub(_character, source[position : tag.start() if tag else None])
        pieces.append(piece)
        offset += units(piece)
        if not tag:
            break
        name = tag[2].lower()
        if not tag[1]:
            entity, position = _open_tag(source, tag, offset)
            entities.append(entity)
            opened.append((name, entity))
            continue
        if not opened:
            raise _unparsable("Unexpected end tag", source, tag.start())
        if not (end := _TAG_END.match(source, tag.end())):
            raise _unparsable("Unclosed end tag", source, tag.start())
        expected, entity = opened.pop()
        if name and name != expected:
            detail = f', expected "</{expected}>", found "</{name}>"'
            raise _unparsable("Unmatched end tag", source, tag.start(), detail)
        entity["length"] = offset - entity["offset"]
        position = end.end()
    if opened:
        raise malformed(
            f"can't parse entities: Can't find end tag corresponding to start tag \"{opened[-1][0]}\""
        )
    return "".join(pieces), [entity for entity in entities if entity.get("url") != ""]


def finish(text: str, entities: list[Json]) -> tuple[str, list[Json]]:
    """Do what Telegram does to any text: trim it, drop empty entities and mark the commands."""
    lead = units(text[: len(text) - len(text.lstrip())])
    text = text.strip()
    size = units(text)
    kept = []
    for entity in entities:
        start, end = max(entity["offset"] - lead, 0), min(entity["offset"] + entity["length"] - lead, size)
        if start < end:
            kept.append(entity | {"offset": start, "length": end - start})
    del kept[MAX_ENTITIES:]
    literal = [entity for entity in kept if entity["type"] in ("code", "pre", "text_link")]
    for command in _COMMAND.finditer(text):
        start, length = units(text[: command.start()]), len(command[0])
        if not any(e["offset"] < start + length and start < e["offset"] + e["length"] for e in literal):
            kept.append({"type": "bot_command", "offset": start, "length": length})
    return text, sorted(kept, key=lambda entity: (entity["offset"], -entity["length"]))
