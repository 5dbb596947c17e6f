"""What a check can be called on: a roll, and the fields in its places. A short key stands for them."""

import re
import zlib
from base64 import b32encode
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core import refuse
from rules.core.entries import dice_of
from rules.core.limits import fold
from rules.core.table import SheetEntry
from rules.custom.state import Custom, Sheet
from rules.custom.system import RollRule, System

# A free table's roll until its GM says how checks are rolled.
UNCHOSEN = RollRule("", (), (), places=((),), own_fields=True)


class Skill(NamedTuple):
    roll: RollRule
    # Fewer than the roll has places, if the roller is to pick the rest.
    fields: tuple[str, ...] = ()
    # A bit for each boost that the GM has called it with.
    imposed: int = 0

    @property
    def whole(self) -> bool:
        return len(self.fields) == len(self.roll.places)


def rolls_of(system: System) -> Sequence[RollRule]:
    return system.rolls or (UNCHOSEN,)


def key_of(system: System, skill: Skill) -> str:
    """By names and not by places, so that a corrected file leaves a key's meaning as it was."""
    roll = code(skill.roll.name)[:4] if system.edition else ""
    return f"{roll}-{'-'.join(map(code, skill.fields))}" + f"+{skill.imposed}" * bool(skill.imposed)


def find_skill(state: Custom, key: str) -> Skill | None:
    """With no key, the game's first roll."""
    head, codes, imposed = _parts(key)
    for roll in rolls_of(state.system):
        if not head or code(roll.name).startswith(head):
            break
    else:
        return None
    if len(codes) > len(roll.places) or imposed < 0:
        return None
    fields = []
    for n, wanted in enumerate(codes):
        own = (name for name in choices(state, roll, n) if code(name) == wanted)
        if not (name := _by_code(roll.places[n]).get(wanted) or next(own, "")):
            return None
        fields.append(name)
    return Skill(roll, tuple(fields), imposed)


def skill_of(state: Custom, key: str) -> Skill:
    return find_skill(state, key) or refuse("no_such_skill")


def choices(state: Custom, roll: RollRule, place: int, sheet: Sheet | None = None) -> Iterator[str]:
    """The fields for that place: of this sheet, or of any."""
    yield from roll.places[place]
    if roll.own_fields:
        seen, ruled = set[str](), {field.name for field in state.system.fields}
        sheets = [sheet] if sheet else state.characters
        for entry in [entry for one in sheets for entry in one.entries if entry.name not in ruled]:
            new = fold(entry.name) not in seen and not state.system.field(entry.name)
            if new and (entry.value is not None or dice_of(entry)):
                seen.add(fold(entry.name))
                yield entry.name


def narrowed(state: Custom, skill: Skill, sheet: Sheet | None = None) -> list[Skill]:
    """Each way to fill its next place."""
    names = choices(state, skill.roll, len(skill.fields), sheet)
    return [
        Skill(skill.roll, (*skill.fields, name), skill.imposed) for name in names if name not in skill.fields
    ]


def settled(state: Custom, skill: Skill) -> Skill:
    """A place with one field needs no choice."""
    while not (skill.whole or skill.roll.own_fields) and len(ways := narrowed(state, skill)) == 1:
        skill = ways[0]
    return skill


def at_best(state: Custom, skill: Skill, sheet: Sheet | None) -> Skill:
    """For one who is not asked: their highest fields."""
    if skill.whole:
        return skill
    names = [
        name for name in choices(state, skill.roll, len(skill.fields), sheet) if name not in skill.fields
    ]
    entries = {fold(entry.name): entry for entry in sheet.entries} if sheet else {}
    best = max(names, key=lambda name: strength(entries.get(fold(name))), default=None)
    return at_best(state, skill._replace(fields=(*skill.fields, best)), sheet) if best else skill


def strength(entry: SheetEntry | None) -> int:
    if entry and (dice := dice_of(entry)):
        return int(getattr(dice.root, "sides", 0))
    return entry.value or 0 if entry else 0


@lru_cache(4096)
def code(name: str) -> str:
    return b32encode(zlib.crc32(fold(name).encode(errors="replace")).to_bytes(4))[:5].decode()


@lru_cache(1024)
def _parts(key: str) -> tuple[str, tuple[str, ...], int]:
    named, _, imposed = key.partition("+")
    head, *codes = named.split("-")
    return head, tuple(filter(None, codes)), int(imposed or 0) if re.fullmatch("[0-9]{0,3}", imposed) else -1


@lru_cache(256)
def _by_code(names: tuple[str, ...]) -> dict[str, str]:
    return {code(name): name for name in names}
