"""A sheet as it is written on paper, read into entries. It knows no game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.language.words import words
from rules.core import changed, limits
from rules.core.limits import fold
from rules.core.table import SheetEntry

_DASHES = str.maketrans(dict.fromkeys("−–—‒‑", "-"))
_BULLET = re.compile(r"(?:[-–—*•◦‣·▪]|\d{1,2}[.)])\s+|•")
_LABELLED = re.compile(r"([^:=]{1,64}?) ?(?:[:=]| [-–—](?= \D)) ?(.*)")
_DICE = r"\d{0,2}[dдк]\d{1,4}!?(?: ?[-+] ?(?:\d{0,2}[dдк])?\d{1,4})*"
_FULL, _EMPTY = "●■◆▰☑☒✓✔⬛🔴", "○□◇▱☐⬜⚪"
_NAME = r"[^\W\d_](?:[^\W\d_]|[ .'’&/()-])*?"
# A weapon's name may have a number in it.
_ARMED = re.compile(rf"([^\W\d_][^,;]{{0,60}}?) ({_DICE})", re.IGNORECASE)
_NUMBER = r"[-+]?\d{1,6}"
_LONGEST_NAME_IN_WORDS = 4


class Written(NamedTuple):
    # A line with no name or number is an entry with a name alone, or if it is long, with a text alone.
    entries: list[SheetEntry]
    gear: list[str]


def read_written(text: str) -> Written:
    written, heading = Written([], []), ""
    for raw in text.splitlines():
        line = limits.tidy(limits.unstyled(raw)).replace("**", "").strip("#_=| ")
        line = re.sub(r" ?\| ?(?=[-+−]?\d)", " ", line)
        bullet = _BULLET.match(line)
        line = line[bullet.end() if bullet else 0 :].strip()
        if not any(sign.isalnum() for sign in line):
            heading = ""
            continue
        labelled = _LABELLED.fullmatch(line)
        label, rest = (_bare(labelled[1]), labelled[2]) if labelled else ("", line)
        if _is_gear(label or line):
            written.gear.extend([rest] if label and rest else [])
            heading = "" if label and rest else label or line
        elif label and not rest:
            heading = label
        elif _is_gear(heading) and (bullet or not label):
            written.gear.append(line)
        else:
            found = list(_entries(line, label, rest))
            if heading and not _is_gear(heading) and not label and not _has_value(found[0]):
                found = [SheetEntry(heading, text=line)]
            elif not bullet and (label or _is_gear(heading)):
                heading = ""
            written.entries.extend(found)
    return written


def read_value(name: str, text: str) -> SheetEntry | None:
    """A number or a counter, if that is all that the text holds."""
    match = re.fullmatch(_value(), _boxed(text).translate(_DASHES).strip(" ."), re.IGNORECASE)
    return _entry(name, match) if match else None


def joined_texts(entries: list[SheetEntry], notes: str) -> list[SheetEntry]:
    """One for each name: texts are run together, and lines with no name or no value go under `notes`."""
    kept: dict[str, SheetEntry] = {}
    for entry in entries:
        if not (entry.name and _has_value(entry)):
            entry = SheetEntry(notes, text=entry.name or entry.text)
        was = kept.get(fold(entry.name))
        if was and was.value is None and entry.value is None:
            entry = changed(was, text=f"{was.text}{' ' if was.text[-1] in '.!?…' else '; '}{entry.text}")
        elif was and was != entry:
            entry = changed(entry, name=limits.distinct(entry.name, [one.name for one in kept.values()]))
        kept[fold(entry.name)] = entry
    return list(kept.values())


def _entries(line: str, label: str, rest: str) -> Iterator[SheetEntry]:
    if label and (entry := read_value(label, rest)):
        yield entry
    elif pairs := _pairs(line):
        yield from pairs
    elif label and (pairs := _pairs(rest)) and (len(pairs) > 1 or fold(label) in words("words.sheet.lists")):
        # «Навыки: Взлом 40, Слух 30»
        yield from pairs
    elif label:
        yield SheetEntry(label, text=rest)
    elif (
        len(parts := re.split("[,;] ", line)) > 1
        and 2 * sum(map(bool, map(_pairs, parts))) >= len(parts)
        and _pairs(parts[0])
    ):
        # One odd piece does not take the rest of its line with it.
        for part in parts:
            yield from _pairs(part) or [SheetEntry("", text=part)]
    elif (armed := _ARMED.fullmatch(line)) and len(armed[1].split()) <= _LONGEST_NAME_IN_WORDS:
        yield SheetEntry(armed[1], text=armed[2])
    elif len(line) <= limits.NAME and len(line.split()) <= _LONGEST_NAME_IN_WORDS:
        yield SheetEntry(_bare(line))
    else:
        yield SheetEntry("", text=line)


def _pairs(line: str) -> list[SheetEntry]:
    """«СИЛ 60 ЛОВ 45», «Хиты: 9/11, Удача 50». Nothing unless the whole line is such."""
    pair = re.compile(
        rf"({_NAME})(?: ?[:=] ?| - (?=[-+]?\d)|\.{{2,}} ?| |(?=\+)){_value()}(?:\.?$| ?[,;|·/] ?| )",
        re.IGNORECASE,
    )
    # «Слух (55%)» has its number in brackets, and «Сила 14 (+2)» a note.
    line, start, found = re.sub(r"(?<=[^\W\d_]) ?\((\d{1,3}%?)\)(?! ?\d)", r" \1", _boxed(line)), 0, []
    plain = line.translate(_DASHES)
    while start < len(line):
        match = pair.match(plain, start, start + 2 * limits.NAME + 1)
        if not match or len(match[1]) > limits.NAME or len(match[1].split()) > _LONGEST_NAME_IN_WORDS:
            return []
        found.append(_entry(line[start : match.end(1)].strip(" ."), match))
        start = match.end()
    return found


def _value() -> str:
    of = "|".join(words("words.sheet.of"))
    return (
        rf"(?:(?P<dice>{_DICE})|(?P<value>{_NUMBER}) ?%?"
        rf"(?:(?P<parts>(?: ?/ ?\d{{1,3}}){{2}})|(?: ?[/\\] ?| (?:{of}) )(?P<top>\d{{1,6}}))?)"
        r"(?: ?\((?P<note>[^()]{1,40})\))?"
    )


def _entry(name: str, match: re.Match[str]) -> SheetEntry:
    if match["dice"]:
        return SheetEntry(name, text=" ".join(filter(None, (match["dice"], match["note"]))))
    note = match["note"] or ", ".join(re.findall(r"\d+", match["parts"] or ""))
    return SheetEntry(name, int(match["value"]), int(match["top"]) if match["top"] else None, note)


def _boxed(line: str) -> str:
    """A row of boxes is a counter."""
    line = re.sub(r"\[[x\u0445]\]", _FULL[0], line, flags=re.IGNORECASE).replace("[ ]", _EMPTY[0])

    def counted(row: re.Match[str]) -> str:
        full, empty = (sum(map(row[0].count, signs)) for signs in (_FULL, _EMPTY))
        return f" {full}/{full + empty}"

    box = f"[{_FULL}{_EMPTY}]\ufe0f?"
    return re.sub(rf" ?{box}(?: ?{box})+", counted, line).strip()


def _bare(label: str) -> str:
    """Less the picture before it, and the dot after."""
    return re.sub(r"^[^\w«\"(]+", "", label).strip(" .")


def _is_gear(label: str) -> bool:
    return fold(label) in words("words.sheet.gear")


def _has_value(entry: SheetEntry) -> bool:
    return entry.value is not None or bool(entry.name and entry.text)
