"""Reading the names and the gangs that a GM types."""

import re

from bot.games.western.words import WesternView
from bot.language.enemies import crowd, entries, named
from bot.language.typed import Typed
from bot.language.words import words as spellings
from rules.core import limits
from rules.core.refusal import refuse
from rules.western.sheets import ABILITIES, AddGang, Recruit
from rules.western.state import Fighter, Side, Weapon

_TRAITS = [f"words.western.{trait}" for trait in (*ABILITIES, "extra", "ally", "unarmed")]


def people(view: WesternView, arguments: str, replied: int | None = None) -> tuple[Typed, list[Fighter]]:
    """The rest of the text, and who is named in it, in the table's order."""
    text = Typed(arguments)
    ids = list(text.people(view.named(view.state.characters), replied))
    if text.word("words.everyone"):
        ids += [fighter.id for fighter in view.state.standing if not fighter.run_by_gm]
    return text, [fighter for fighter in view.state.characters if fighter.id in ids]


def read_gang(text: str) -> AddGang:
    recruits: list[Recruit] = []
    name, count, side = "", 0, Side.FOES
    values: dict[str, int] = {}
    for entry in entries(text):
        given, many, ally = _values(entry), crowd(entry), entry.word("words.western.ally")
        if entry.rest:
            name, count, side, values = entry.rest, many, Side.FOES, given
        elif name:
            # Numbers after a comma go on describing the last one named.
            del recruits[-count:]
            count, values = max(count, many), values | given
        else:
            refuse("nameless_enemy")
        side = Side.POSSE if ally else side
        recruits += [Recruit(each, side, values) for each in named(name, count, _TRAITS)]
        if len(recruits) > limits.CHARACTERS:
            refuse("too_many_characters", limit=limits.CHARACTERS)
    return AddGang(tuple(recruits))


def _values(entry: Typed) -> dict[str, int]:
    values = {}
    for ability, (low, high) in ABILITIES.items():
        names = "|".join(map(re.escape, sorted(spellings(f"words.western.{ability}"), key=len, reverse=True)))
        if match := entry.take(
            re.compile(rf"(?<!\S)(?:{names})\.? ?[:=]? ?(-?\d{{1,6}})(?!\S)", re.IGNORECASE)
        ):
            values[ability] = int(match[1])
            if not low <= values[ability] <= high:
                refuse("western.ability_range", value=ability, low=low, high=high)
    weapon = entry.one_of({"words.western.blade": Weapon.BLADE, "words.western.unarmed": Weapon.UNARMED})
    values |= {"extra": 1} if entry.word("words.western.extra") else {}
    return values | ({"weapon": int(weapon)} if weapon else {})
