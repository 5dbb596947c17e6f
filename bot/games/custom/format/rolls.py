"""A roll's section: its dice, its fields, its difficulties, what a player may choose, and its outcomes."""

import re
from collections.abc import Collection, Iterator, Sequence

from bot.features.sheets.naming import Names
from bot.games.custom.format.effects import Wording
from bot.games.custom.format.sections import Faults, Section, keyed, table_in, unquoted
from bot.games.custom.format.sheet import refuse_unknown
from bot.games.custom.format.tokens import parts_of
from bot.language.words import words
from rules.core import changed, limits, refuse, within
from rules.core.limits import fold
from rules.core.refusal import Refusal
from rules.custom import system as most
from rules.custom.amounts import MOST_DICE, value_of
from rules.custom.system import Band, Boost, Expression, RollRule

KEYS = ("dice", "field", "second", "difficulty", "at_zero", "side_dice", "boost", "cost")
_COLUMNS = ("name", "when", "success", "effects", "text")
_FALLEN = ("$total", "$natural", "$same", "%", "#")
_DIFFICULTY = re.compile(r"(.*?)[ :=]*\(?([-+]?\d{1,3})\)?")
_SIDE_DICE = re.compile(r" ?[=:] ?| [-–—] ")
# Totals and fields at which to see whether an outcome can ever come.
_TOTALS, _FIELDS = range(-15, 125), (2, 40)


def read_roll(section: Section, common: Wording, faults: Faults) -> RollRule:
    lines, known = _lines(section, faults), len(faults)
    sides = [
        (number, *_SIDE_DICE.sub("=", text, 1).partition("=")[::2]) for number, text in lines["side_dice"]
    ]
    wording = Wording(common.system, common.roll_names, [name for _, name, _ in sides]) if sides else common
    roll, allowed = (
        RollRule(section.name, (), (), heading=section.heading.text[: 2 * limits.NAME]),
        {"roll", "^"},
    )
    for key in ("field", "second"):
        for number, text in lines[key]:
            allowed |= {f"${key}", "$base"}
            with faults.at(number):
                roll = (
                    _with_place(roll, text, wording)
                    if key == "field" or roll.places
                    else refuse("custom.second_alone")
                )
    for number, text in lines["difficulty"]:
        allowed.add("$difficulty")
        with faults.at(number):
            roll = changed(roll, difficulties=_difficulties(text))
    for key in ("dice", "at_zero"):
        for number, text in lines[key]:
            with faults.at(number):
                roll = changed(roll, **{key: _dice(text, wording, allowed)})
    for number, name, text in sides:
        with faults.at(number):
            side = (
                limits.name(name),
                _dice(text or refuse("custom.odd_side_dice"), wording, allowed),
            )
            roll = changed(roll, side_dice=(*roll.side_dice, side))
    for number, text in lines["cost"]:
        with faults.at(number):
            roll = changed(roll, cost=wording.effects(text, allowed))
    for number, text in lines["boost"]:
        with faults.at(number):
            roll = changed(roll, boosts=(*roll.boosts, _boost(text, wording, allowed)))
    rows = list(table_in(section, _COLUMNS, faults))
    bands = dict(_bands(rows[: most.MOST_BANDS], wording, allowed, faults))
    roll = changed(roll, bands=tuple(bands.values()), under=any(map(_is_under, bands.values())))
    lacks = {
        "custom.no_dice_line": not lines["dice"],
        "custom.no_outcomes": not rows,
        "custom.many_outcomes": len(rows) > most.MOST_BANDS,
    }
    faults += [
        (section.heading.number, Refusal(why, {"limit": most.MOST_BANDS})) for why in lacks if lacks[why]
    ]
    if len(faults) == known:
        faults += [
            (list(bands)[n], Refusal("custom.never_comes", {"name": roll.bands[n].name})) for n in _dead(roll)
        ]
    return roll


def _lines(section: Section, faults: Faults) -> dict[str, list[tuple[int, str]]]:
    lines: dict[str, list[tuple[int, str]]] = {key: [] for key in KEYS}
    for row in section.rows:
        with faults.at(row.number):
            if found := keyed(row, KEYS):
                limit = {"boost": most.MOST_BOOSTS, "side_dice": most.MOST_SIDE_DICE}.get(found[0], 1)
                if len(lines[found[0]]) >= limit:
                    refuse("custom.line_twice" if limit == 1 else "custom.many_lines", limit=limit)
                lines[found[0]].append((row.number, found[1]))
    return lines


def _dice(text: str, wording: Wording, allowed: Collection[str]) -> Expression:
    dice = wording.amount(text, {*allowed, "d"})
    named = (wording.system.field(str(token)[1:]) for token in dice if str(token)[0] in "@^")
    may_roll = any(str(token)[0] == "d" or token in ("$field", "$second", "$base") for token in dice)
    return dice if may_roll or any(rule and rule.text for rule in named) else refuse("custom.no_dice_in_it")


def _with_place(roll: RollRule, text: str, wording: Wording) -> RollRule:
    fields = [field for field in wording.system.fields if field.start or field.text]
    groups, names = Names((field.group, field.group) for field in fields), list[str]()
    for part in parts_of(re.sub(f" (?:{'|'.join(words('words.custom.or'))}) ", ",", text), ",;") or refuse(
        "empty_text"
    ):
        if fold(part) in words("words.custom.own"):
            roll = changed(roll, own_fields=True)
        elif name := wording.fields.whole(part):
            names += (
                [name]
                if name in (field.name for field in fields)
                else refuse("custom.words_in_formula", name=name)
            )
        else:
            group = groups.whole(part) or refuse_unknown(
                part, groups if groups.like(part) else wording.fields
            )
            names += [field.name for field in fields if field.group == group]
    return changed(roll, places=(*roll.places, tuple(dict.fromkeys(names))))


def _difficulties(text: str) -> tuple[tuple[str, int], ...]:
    found: dict[int, str] = {}
    for part in parts_of(re.sub("[−–—](?=\\d)", "-", text), ",;") or refuse("empty_text"):
        match = _DIFFICULTY.fullmatch(part) or refuse("custom.odd_difficulty", piece=part[: limits.NAME])
        if int(match[2]) in found:
            refuse("custom.named_twice", name=match[2])
        found[int(match[2])] = limits.title(match[1].strip(" -–—") or match[2])
    if len(found) > most.MOST_DIFFICULTIES:
        refuse("custom.many_difficulties", limit=most.MOST_DIFFICULTIES)
    return tuple((name, number) for number, name in found.items())


def _boost(text: str, wording: Wording, allowed: Collection[str]) -> Boost:
    name, *parts = parts_of(text) or refuse("empty_text")
    boost = Boost(limits.name(unquoted(name)))
    for part in parts or [name]:
        boost = _with_part(boost, part, wording, allowed)
    again = any(fold(part) in words("words.custom.reroll") for part in parts)
    before = boost.dice or boost.twice or boost.instead
    if (boost.after and before) or not (before or boost.bonus or again) or (again and boost.bonus):
        refuse("custom.odd_boost", piece=text[: limits.NAME])
    if boost.after and any(str(token)[0] == "d" for token in boost.bonus):
        refuse("custom.odd_boost", piece=text[: limits.NAME])
    return boost


def _with_part(boost: Boost, part: str, wording: Wording, allowed: Collection[str]) -> Boost:
    typed, (word, _, rest) = re.sub("[−–—]", "-", fold(part)), part.replace(":", " ", 1).partition(" ")
    dice, tail = ("|".join(words(key)) for key in ("words.custom.more_dice", "words.custom.to_total"))
    if fold(word) in words("words.custom.cost"):
        return changed(boost, cost=(*boost.cost, *wording.effects(rest, allowed))[: most.MOST_EFFECTS])
    if typed in words("words.custom.advantage") | words("words.custom.disadvantage"):
        return changed(boost, twice=1 if typed in words("words.custom.advantage") else -1)
    if typed in words("words.custom.after") | words("words.custom.reroll"):
        return changed(boost, after=True)
    if more := re.fullmatch(rf"([-+]) ?(\d{{1,3}}) ?(?:{dice})", typed):
        return changed(boost, dice=within(int(more[1] + more[2]), -MOST_DICE, MOST_DICE))
    if fold(word) in words("words.custom.key.dice"):
        return changed(boost, instead=_dice(rest, wording, allowed))
    if typed[0] in "+-":
        return changed(boost, bonus=wording.amount(re.sub(rf"(?i) (?:{tail})$", "", part), {*allowed, "d"}))
    refuse("custom.odd_boost", piece=part[: limits.NAME])


def _bands(
    rows: Sequence[tuple[int, dict[str, str]]], wording: Wording, allowed: Collection[str], faults: Faults
) -> Iterator[tuple[int, Band]]:
    """With no column for it, a success is known by its name, if every outcome's name says."""
    named = [_success_by_name(cells.get("name", "")) for _, cells in rows]
    for (number, cells), by_name in zip(rows, named, strict=True):
        with faults.at(number):
            if not (cells.get("name") and cells.get("when")):
                refuse("custom.outcome_lacks")
            yield number, Band(
                limits.title(cells["name"]),
                wording.condition(cells["when"], {*allowed, *_FALLEN, "$count"}),
                _success(cells["success"]) if "success" in cells else None if None in named else by_name,
                wording.effects(cells.get("effects", ""), {*allowed, *_FALLEN}),
                limits.phrase(cells.get("text", "").strip("-–— ")),
            )  # fmt: skip


def _success(cell: str) -> bool:
    if fold(cell).strip(". ") in (*words("words.custom.yes"), "+", "✅", "✓"):
        return True
    if fold(cell).strip("-–—. ") in (*words("words.custom.no"), "", "❌"):
        return False
    refuse("custom.yes_or_no", piece=cell[: limits.NAME])


def _success_by_name(name: str) -> bool | None:
    typed = set(re.findall(r"\w+", fold(name)))
    good, bad = (bool(typed & words(key)) for key in ("words.custom.success", "words.custom.failure"))
    return None if good == bad else good


def _is_under(band: Band) -> bool:
    signs = {token for token in band.when if token in ("<=", "<", ">=", ">")}
    return bool(band.success and band.when[0] == "$total" and signs and signs <= {"<=", "<"})


def _dead(roll: RollRule) -> list[int]:
    """Those that an outcome above them always takes the place of."""
    suspects, comes = set[int](), set[int]()
    plain = {n: band.when for n, band in enumerate(roll.bands) if not any(map(_has_fallen, band.when))}
    for difficulty in [number for _, number in roll.difficulties] or [0]:
        for field in _FIELDS:
            taken = set[int]()
            for n, when in plain.items() if comes != plain.keys() else ():
                facts = {token: field for token in when if isinstance(token, str)} | {
                    "$difficulty": difficulty
                }
                totals = {
                    *_TOTALS,
                    *(token + by for token in when if isinstance(token, int) for by in (-1, 0, 1)),
                }
                holds = {total for total in totals if value_of(when, facts | {"$total": total})}
                (comes if holds - taken or not holds else suspects).add(n)
                taken |= holds
    otherwise = next((n for n, band in enumerate(roll.bands) if band.when == (1,)), len(roll.bands))
    return sorted((suspects - comes - {otherwise}).union(range(otherwise + 1, len(roll.bands))))


def _has_fallen(token: int | str) -> bool:
    return str(token)[0] in "%#" or token in ("$natural", "$same", "$count")
