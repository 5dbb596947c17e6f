"""The sections that describe sheets: the fields, ready characters and enemies, and the words for /do."""

import re
from collections.abc import Iterator, Sequence

from bot.features.pasting.copying import gear_of
from bot.features.pasting.written import joined_texts, read_written
from bot.features.sheets.naming import Names
from bot.games.custom.format.expressions import Reader
from bot.games.custom.format.sections import Faults, Section, labelled, unquoted
from bot.games.custom.format.tokens import Lexicon, parts_of
from bot.language.markdown import Row
from bot.language.words import words
from rules.core import changed, limits, refuse
from rules.core.entries import dice_of
from rules.core.fields import ENTRIES_EACH, WRITTEN_EACH, are_sound
from rules.core.limits import fold
from rules.core.refusal import Refusal
from rules.core.table import SheetEntry
from rules.custom.sheets import as_ruled, filled
from rules.custom.soundness import MOST_NAMED, named_by_fields
from rules.custom.system import MOST_FIELDS, Expression, FieldRule, Ready, System

MOST_WORDS = 400
_MOST_ALIASES = 8
_UNLABELLED = re.compile(r"([^\W\d_][^\d:]{0,63}?) ([-+−]?\d.*|[dдк]\d.*)")
_LONGEST_NAME_IN_WORDS = 4


def read_fields(sections: Sequence[Section], faults: Faults) -> tuple[FieldRule, ...]:
    lines = [line for section in sections for line in _field_lines(section)]
    if len(lines) > MOST_FIELDS:
        faults.append((lines[MOST_FIELDS][0], Refusal("custom.many_fields", {"limit": MOST_FIELDS})))
    names = [(name, name) for _, _, name, _ in lines[:MOST_FIELDS]]
    lexicon, fields, taken = Lexicon(names), list[FieldRule](), set[str]()
    for number, group, name, text in lines[:MOST_FIELDS]:
        # One that is at fault is still known, or every line that names it would be a fault too.
        field = FieldRule(name, group, (0,))
        with faults.at(number):
            field = _field(FieldRule(limits.name(name), group), text, lexicon, Names(names), fields)
            if twice := taken.intersection(map(fold, (name, *field.aliases))):
                refuse("custom.named_twice", name=min(twice))
        if fold(name) not in taken:
            fields.append(field)
        taken.update(map(fold, (name, *field.aliases)))
    return tuple(fields)


def spellings(fields: Sequence[FieldRule]) -> list[tuple[str, str]]:
    own = [(field.name, field.name) for field in fields]
    return [*own, *((alias, field.name) for field in fields for alias in field.aliases)]


def read_ready(section: Section, system: System, notes: str, faults: Faults) -> Ready:
    rows = [row for row in section.rows if not row.header][: 2 * ENTRIES_EACH]
    written = read_written("\n".join(_as_on_paper(row) for row in rows))
    known, entries, gear = Names(spellings(system.fields)), [], []

    def line_of(piece: str) -> int:
        return next((row.number for row in rows if piece in row.text), section.heading.number)

    for entry in joined_texts(written.entries, notes):
        with faults.at(line_of(entry.name)):
            entries.append(_ready_entry(system, known, entry))
    for name, count in gear_of(written.gear):
        if isinstance(count, Refusal):
            faults.append((line_of(name), count))
        else:
            gear.append((name, count))
    if len(section.rows) > 2 * ENTRIES_EACH or not (
        are_sound(entries) and are_sound(filled(system, entries))
    ):
        full = Refusal("custom.large_sheet", {"limit": ENTRIES_EACH, "letters": WRITTEN_EACH})
        faults.append((section.heading.number, full))
    return Ready(section.name, tuple(entries), tuple(gear))


def read_words(sections: Sequence[Section], system: System, faults: Faults) -> dict[str, tuple[str, ...]]:
    known = Names([*((roll.name, roll.name) for roll in system.rolls), *spellings(system.fields)])
    found: dict[str, tuple[str, ...]] = {}
    for row in (row for section in sections for row in section.rows if not (row.level or row.header)):
        if (pair := labelled(_as_on_paper(row).removeprefix("- "))) and len(
            pair[0].split()
        ) <= _LONGEST_NAME_IN_WORDS:
            with faults.at(row.number):
                name = known.whole(pair[0]) or refuse_unknown(pair[0], known)
                found[name] = (*found.get(name, ()), *map(limits.title, parts_of(pair[1], ",;")))
                if sum(map(len, found.values())) > MOST_WORDS:
                    refuse("custom.many_words", limit=MOST_WORDS)
    return found


def refuse_unknown(piece: str, known: Names[str]) -> str:
    if like := known.like(piece):
        refuse("custom.mistyped_word", piece=piece[: limits.NAME], like=like)
    refuse("custom.unknown_name", piece=piece[: limits.NAME])


def _field_lines(section: Section) -> Iterator[tuple[int, str, str, str]]:
    """With its number and group. Outside a list or a table, only a name with a value is a field."""
    group = ""
    for row in (row for row in section.rows if not row.header):
        text, listed = _as_on_paper(row).removeprefix("- "), bool(row.bullet or row.in_table)
        pair = labelled(text) or (match.groups() if (match := _UNLABELLED.fullmatch(text)) else None)
        if row.level:
            group = unquoted(row.text)[: limits.NAME]
        elif not listed and pair and not pair[1]:
            group = pair[0]
        elif listed or (pair and len(pair[0].split()) <= _LONGEST_NAME_IN_WORDS and not text.endswith(".")):
            yield row.number, group, unquoted(pair[0] if pair else text), pair[1] if pair else ""


def _field(
    field: FieldRule, text: str, lexicon: Lexicon, known: Names[str], above: list[FieldRule]
) -> FieldRule:
    froms = "|".join(words("words.custom.from"))
    value, *options = parts_of(re.sub(rf"(?i),(?= (?:{froms}) )", ";", limits.phrase(text))) or [""]
    field = _with_value(field, value, lexicon)
    for option in options:
        word, _, rest = option.replace(":", " ").partition(" ")
        if fold(option) in words("words.custom.by_gm"):
            field = changed(field, by_gm=True)
        elif fold(word) in words("words.custom.also"):
            field = changed(field, aliases=tuple(map(limits.name, parts_of(rest, ",")))[:_MOST_ALIASES])
        elif fold(word) in words("words.custom.base"):
            field = changed(field, base=known.whole(rest) or refuse_unknown(rest, known))
        else:
            field = _with_bounds(field, option)
    *_, named = named_by_fields(System(fields=(*above, field)))
    if not 0 < named <= MOST_NAMED:
        refuse("custom.long_formula" if named else "custom.named_below")
    if len(field.start) == 1 and isinstance(start := field.start[0], int):
        top = field.top[0] if len(field.top) == 1 and isinstance(field.top[0], int) else field.high
        if not field.low <= start <= top:
            refuse("entry_out_of_range", name=field.name, low=field.low, high=top)
    return field


def _with_value(field: FieldRule, value: str, lexicon: Lexicon) -> FieldRule:
    def amount(text: str) -> Expression:
        return Reader(lexicon.tokens(text), ()).amount()

    if not value.strip("-–—") or fold(value) in words("words.custom.text"):
        return field
    if value[0] in '«"“':
        return changed(field, text=unquoted(value))
    if (dice := dice_of(SheetEntry("", text=value))) and not dice.label:
        return changed(field, text=value)
    of = "|".join(words("words.sheet.of"))
    if counter := re.fullmatch(r"(\d+) ?/ ?(\d+)", value) or re.fullmatch(rf"(?i)(.+?) (?:{of}) (.+)", value):
        return changed(field, start=amount(counter[1]), top=amount(counter[2]), low=0)
    return changed(field, start=amount(value.rstrip("% ")))


def _with_bounds(field: FieldRule, option: str) -> FieldRule:
    froms, tos = ("|".join(words(key)) for key in ("words.custom.from", "words.custom.to"))
    number = r"([-+]?\d{1,6})"
    match = re.fullmatch(
        rf"(?:(?:{froms}) {number})? ?(?:(?:{tos}) {number})?", re.sub("[−–—]", "-", fold(option))
    )
    if not (match and field.start):
        refuse("custom.odd_field_option", piece=option[: limits.NAME])
    low, high = int(match[1] or field.low), int(match[2] or field.high)
    return (
        changed(field, low=low, high=high) if low <= high else refuse("custom.odd_field_option", piece=option)
    )


def _ready_entry(system: System, known: Names[str], entry: SheetEntry) -> SheetEntry:
    name = known.whole(entry.name)
    if not (rule := system.field(name or "")):
        if entry.value is not None and (like := known.like(entry.name)):
            refuse("custom.mistyped_word", piece=entry.name, like=like)
        return changed(entry, name=limits.name(entry.name))
    entry = as_ruled(system, changed(entry, name=rule.name))
    if bool(rule.start) != (entry.value is not None):
        refuse("custom.needs_number" if rule.start else "custom.needs_words", name=rule.name)
    high = rule.high if entry.top is None else entry.top
    if entry.value is not None and not rule.low <= entry.value <= high:
        refuse("entry_out_of_range", name=rule.name, low=rule.low, high=high)
    return entry


def _as_on_paper(row: Row) -> str:
    if row.in_table:
        return f"{row.cells[0]}: {'; '.join(filter(None, row.cells[1:]))}"
    return f"{row.text}:" if row.level else f"- {row.text}" if row.bullet else row.text
