"""A whole game file: its rules and its rulebook, or every fault in it with its line."""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.pasting.written import read_written
from bot.features.sheets.naming import Names
from bot.games.custom.format import rolls
from bot.games.custom.format.effects import Wording
from bot.games.custom.format.sections import Faults, Section, keyed, sections_of, table_in
from bot.games.custom.format.sheet import read_fields, read_ready, read_words, spellings
from bot.games.custom.format.tokens import parts_of
from bot.language.markdown import Row, rows_of
from bot.language.words import words
from bot.ui.texts import texts
from rules.core import changed, limits, refuse
from rules.core.limits import fold
from rules.core.refusal import Refusal
from rules.custom import system as most
from rules.custom.odds import chances
from rules.custom.sheets import filled
from rules.custom.skills import Skill, at_best, code, key_of
from rules.custom.soundness import system_is_sound
from rules.custom.state import Custom, Sheet, Terms
from rules.custom.system import Effect, Ready, RollRule, System, Trigger
from rules.custom.terms import plan_of

LARGEST_FILE = 1024 * 1024
# Of the game's own sections, which cost more to read than the rulebook does.
_MOST_ROWS = 2000
_LONGEST_LABEL = 3
_FIGHT_KEYS = ("order", "attack", "out", "panic")
# Markdown would take two of these for italics.
_TIMES = re.compile(r"(?<=[^\W_]|\))\*(?=[^\W_]|\()")
_LINE_END = re.compile("\r\n|[\n\r\u2028\u2029]")


class GameFile(NamedTuple):
    system: System
    # The file less its characters and enemies, with its lines where they were.
    book: str
    # The names of its random tables.
    tables: tuple[str, ...]
    # The headings of its other sections.
    chapters: tuple[str, ...]
    # Each with its number, the lines among the mechanics that have a label which means nothing.
    prose: tuple[tuple[int, str], ...]


class Faulty(Exception):
    def __init__(self, faults: Sequence[tuple[int, Refusal]]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault[0])


def is_a_game(rows: Sequence[Row]) -> bool:
    """It has a roll with its dice, or a sheet beside another of a game's sections."""
    sections = sections_of(rows, Faults())
    kinds = {section.kind for section in sections}
    return any(section.kind == "roll" and _has_dice(section) for section in sections) or (
        "sheet" in kinds and bool(kinds & {"roll", "triggers", "words", "hero"})
    )


def read_game(text: str, language: str, name: str = "") -> GameFile:
    """`name` is the file's, for one with no title."""
    lines, faults = _LINE_END.split(text), Faults()
    rows = rows_of(_TIMES.sub("×", "\n".join(lines)))
    sections = sections_of(rows, faults)
    of = {kind: [one for one in sections if one.kind == kind] for kind in {one.kind for one in sections}}.get
    _check_sizes(sections)
    title = next((row.text for row in rows if row.level == 1), "") or name
    system = System(limits.tidy(title)[: limits.NAME], read_fields(of("sheet", []), faults))
    wording, notes = (
        Wording(system, [one.name for one in of("roll", [])]),
        texts(language).plain("sheet.notes"),
    )
    system = changed(
        system,
        rolls=tuple(rolls.read_roll(section, wording, faults) for section in of("roll", [])),
        triggers=tuple(trigger for one in of("triggers", []) for trigger in _triggers(one, wording, faults)),
        heroes=tuple(read_ready(section, system, notes, faults) for section in of("hero", [])),
        foes=tuple(read_ready(section, system, notes, faults) for section in of("foe", [])),
        stress=next(
            (f.name for f in system.fields if f.start and fold(f.name) in words("words.custom.stress")), ""
        ),
        panic=next(
            (name for name in wording.roll_names if fold(name) in words("words.custom.key.panic")), ""
        ),
        edition=zlib.crc32("\n".join(lines).encode(errors="replace")) or 1,
    )
    for row in (row for one in (*of("fight", []), *of("triggers", [])) for row in one.rows):
        with faults.at(row.number):
            if found := keyed(row, _FIGHT_KEYS):
                system = _with_line(system, *found, wording)
    system = changed(system, words=tuple(read_words(of("words", []), system, faults).items()))
    if faults := Faults(faults + list(_of_the_whole(system, sections, sound=not faults))):
        raise Faulty(faults)
    for section in (*of("hero", []), *of("foe", [])):
        hidden = range(section.heading.number - 1, section.end - 1 if section.end else len(lines))
        lines[hidden.start : hidden.stop] = [""] * len(hidden)
    return GameFile(
        system,
        "\n".join(lines),
        tuple(section.name for section in of("table", [])),
        tuple(one.heading.text for one in of("", []) if one.heading.level > 1),
        tuple(_prose(sections)),
    )


def _prose(sections: Sequence[Section]) -> Iterator[tuple[int, str]]:
    for section in (one for one in sections if one.kind in ("roll", "fight", "triggers")):
        keys = rolls.KEYS if section.kind == "roll" else _FIGHT_KEYS
        for row in (row for row in section.rows if not (row.level or row.in_table or "|" in row.text)):
            label, colon, _ = row.text.partition(":")
            if colon and len(label.split()) <= _LONGEST_LABEL and not _quietly_keyed(row, keys):
                yield row.number, row.text[: limits.NAME]


def sample(system: System, roll: RollRule) -> tuple[Custom, Terms]:
    """The first ready character's best roll of this kind, against the first enemy."""
    hero, foe = (next(iter(ready), Ready("")) for ready in (system.heroes, system.foes))
    sheets = [
        Sheet(id=n, name=one.name, entries=filled(system, one.entries))
        for n, one in enumerate((hero, foe), 1)
    ]
    state = Custom(system=system, characters=tuple(sheets))
    return state, Terms(1, key_of(system, at_best(state, Skill(roll), sheets[0])), roll.usual, target=2)


def _check_sizes(sections: Sequence[Section]) -> None:
    limited = {"roll": most.MOST_ROLLS, "hero": most.MOST_READY, "foe": most.MOST_READY}
    for kind, limit in limited.items():
        for extra in [section for section in sections if section.kind == kind][limit:]:
            raise Faulty([(extra.heading.number, Refusal("custom.many_sections", {"limit": limit}))])
    own = [row for section in sections if section.kind not in ("", "table") for row in section.rows]
    for row in own[_MOST_ROWS:]:
        raise Faulty([(row.number, Refusal("custom.many_rows", {"limit": _MOST_ROWS}))])


def _triggers(section: Section, wording: Wording, faults: Faults) -> Iterator[Trigger]:
    rows = list(table_in(section, ("when", "effects", "text"), faults))
    if not rows and not any(_quietly_keyed(row, _FIGHT_KEYS) for row in section.rows):
        faults.append((section.heading.number, Refusal("custom.no_triggers")))
    for number, cells in rows[: most.MOST_TRIGGERS + 1]:
        with faults.at(number):
            effects = wording.effects_of_a_track(cells.get("effects", ""))
            yield wording.trigger(cells.get("when", ""), effects, cells.get("text", "").strip("-–— "))


def _quietly_keyed(row: Row, keys: Sequence[str]) -> tuple[str, str] | None:
    with Faults().at(0):
        return keyed(row, keys)
    return None


def _with_line(system: System, key: str, text: str, wording: Wording) -> System:
    if key == "attack":
        return changed(
            system, attacks=tuple(dict.fromkeys((*system.attacks, *map(wording.roll, parts_of(text, ",;")))))
        )
    if key == "out":
        return changed(system, triggers=(*system.triggers, wording.trigger(text, (Effect("out"),))))
    if key == "panic":
        return changed(system, panic=wording.roll(text))
    for order in ("sides", "heroes"):
        if fold(text).strip(". ") in words(f"words.custom.{order}"):
            return changed(system, order=order, initiative=())
    text, lowest_first = re.subn(rf"(?i)[ ,;]*(?:{'|'.join(words('words.custom.ascending'))})", "", text)
    text = re.sub(rf"(?i)[ ,;]*(?:{'|'.join(words('words.custom.descending'))})", "", text)
    by = "|".join(words("words.custom.by"))
    amount = wording.amount(re.sub(rf"(?i)^(?:{by}) ", "", text) or refuse("empty_text"), ("d",))
    return changed(system, order="initiative", initiative=amount, lowest_first=bool(lowest_first))


def _of_the_whole(
    system: System, sections: Sequence[Section], *, sound: bool
) -> Iterator[tuple[int, Refusal]]:
    seen: set[tuple[str, str]] = set()
    known = Names(spellings(system.fields))
    for section in sections:
        line, key = (
            section.heading.number,
            (section.kind, code(section.name)[: 4 if section.kind == "roll" else 5]),
        )
        if section.kind in ("roll", "hero", "foe") and key in seen:
            yield line, Refusal("custom.named_twice", {"name": section.name})
        elif section.kind not in ("roll", "triggers", "table") and _is_misnamed(section):
            yield line, Refusal("custom.roll_heading")
        elif not section.kind and (name := _sheets_name(section, known)):
            yield line, Refusal("custom.sheet_heading", {"name": name})
        seen.add(key)
    if not (system.rolls or system.fields):
        yield 1, Refusal("custom.no_game")
    elif len(system.triggers) > most.MOST_TRIGGERS:
        yield 1, Refusal("custom.many_triggers", {"limit": most.MOST_TRIGGERS})
    elif sound and (len(system.packed) > most.LARGEST_SYSTEM or not system_is_sound(system)):
        yield 1, Refusal("custom.large_system", {"limit": most.LARGEST_SYSTEM // 1024})
    elif sound:
        headings = (section.heading.number for section in sections if section.kind == "roll")
        for line, roll in zip(headings, system.rolls, strict=True):
            each = () if roll.bands[-1].when == (1,) else chances(plan_of(*sample(system, roll)))
            if each and sum(odds.ways for odds in each) < each[0].of:
                yield line, Refusal("custom.uncovered")


def _has_dice(section: Section) -> bool:
    return any(
        (found := _quietly_keyed(row, ("dice",))) and re.search(r"\d", found[1]) for row in section.rows[:50]
    )


def _sheets_name(section: Section, known: Names[str]) -> str:
    """For «Тварь: Имя» over some of the sheet's numbers, which players must not find in the rulebook."""
    name = section.heading.text.partition(":")[2].strip()[: limits.NAME]
    lines = "\n".join(row.text[: limits.PHRASE] for row in section.rows[:8]) if name else ""
    entries = read_written(lines).entries
    return name if sum(e.value is not None and bool(known.whole(e.name)) for e in entries) > 1 else ""


def _is_misnamed(section: Section) -> bool:
    """A rulebook has tables of conditions and effects too, though hardly under our very headers."""
    headers = [set(map(fold, row.cells)) for row in section.rows if row.header]
    ours = (cells for cells in headers if cells & words("words.custom.our_when"))
    columns = words("words.custom.column.name") | words("words.custom.column.effects")
    return any(cells & columns for cells in ours) or bool(headers and _has_dice(section))
