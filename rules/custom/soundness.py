"""Whether rules that came in a campaign's file can be played: the reader of game files makes no others."""

import re
from collections.abc import Iterable, Iterator

from rules.core import limits
from rules.core.fields import ENTRIES_IN_ALL, LARGEST_ENTRY, are_sound
from rules.core.formula import is_formula
from rules.core.limits import fold
from rules.custom import system as most
from rules.custom.amounts import ARITHMETIC, BINARY, DICE, MOST_SIDES, UNARY
from rules.custom.skills import find_skill
from rules.custom.state import ATTEMPTS_KEPT, Custom
from rules.custom.system import Effect, Expression, RollRule, System

MOST_DICE_TERMS = 6
# How many fields a field's start may come to name, through others.
MOST_NAMED = 20
_KNOWN = re.compile(
    r"[@^].{1,64}|\$(field|second|base|difficulty|count|total|natural|same|level|top|gained|lost)"
    r"|#(?P<side>[1-9])|%\d{1,3}(:(?P<among>[1-9]))?"
)


def is_sound(state: Custom) -> bool:
    system, ids = state.system, {sheet.id for sheet in state.characters}
    if not system_is_sound(system) or sum(len(sheet.entries) for sheet in state.characters) > ENTRIES_IN_ALL:
        return False
    for attempt in state.attempts:
        skill = find_skill(state, attempt.terms.skill)
        if skill and not (
            len(attempt.whens) == len(skill.roll.bands) > attempt.band >= -1
            and len(attempt.thrown) == 1 + len(skill.roll.side_dice)
            and all(_is_formed(when, len(skill.roll.side_dice), most=10_000) for when in attempt.whens)
            and all(are_sound([entry]) for one in attempt.changes for pair in one.entries for entry in pair)
        ):
            return False
    fight = state.fight
    placed = not fight or system.order != "initiative"
    placed = (
        placed
        or {sheet.id for sheet in state.characters if sheet.here} <= dict(fight.order if fight else ()).keys()
    )
    return len(state.attempts) <= ATTEMPTS_KEPT and placed and (not fight or ids.issuperset(fight.due))


def system_is_sound(system: System) -> bool:
    rolls, fields = [roll.name for roll in system.rolls], [fold(field.name) for field in system.fields]
    return (
        len(system.packed) <= most.LARGEST_SYSTEM
        and len(system.title) <= limits.NAME
        and len(set(fields)) == len(fields) <= most.MOST_FIELDS
        and len(set(rolls)) == len(rolls) <= most.MOST_ROLLS
        and len(system.triggers) <= most.MOST_TRIGGERS
        and _are_names([*rolls, *fields, *(one.name for one in (*system.heroes, *system.foes))])
        and all(-LARGEST_ENTRY <= one.low <= one.high <= LARGEST_ENTRY for one in system.fields)
        and all(_is_formed(amount, 0) for one in system.fields for amount in (one.start, one.top) if amount)
        and all(0 < named <= MOST_NAMED for named in named_by_fields(system))
        and all(map(_roll_is_sound, system.rolls))
        and all(_is_formed(one.when, 0) and _effects_are_sound(one.effects, 0) for one in system.triggers)
        and all(are_sound(one.entries) for one in (*system.heroes, *system.foes))
        and (system.order != "initiative" or _is_formed(system.initiative, 0, rolled=True))
        and set(system.attacks) <= set(rolls)
    )


def named_by_fields(system: System) -> Iterator[int]:
    """For each field, how many its start comes to name, itself included. 0 if it names one below it."""
    named: dict[str, int] = {}
    for field in system.fields:
        others = [named.get(fold(str(t)[1:]), 0) for t in (*field.start, *field.top) if str(t)[0] == "@"]
        named[fold(field.name)] = 1 + sum(others) if all(others) else 0
        yield named[fold(field.name)]


def _roll_is_sound(roll: RollRule) -> bool:
    sides, boosts = len(roll.side_dice), roll.boosts
    optional = (roll.at_zero, *(amount for boost in boosts for amount in (boost.bonus, boost.instead)))
    return (
        0 < len(roll.bands) <= most.MOST_BANDS
        and len(boosts) <= most.MOST_BOOSTS
        and sides <= most.MOST_SIDE_DICE
        and len(roll.places) <= 2
        and _are_names([*(band.name for band in roll.bands), *(boost.name for boost in boosts)])
        and _are_names(name for name, _ in (*roll.side_dice, *roll.difficulties))
        and _are_names(name for place in roll.places for name in place)
        and all(_is_formed(dice, 0, rolled=True) for dice in (roll.dice, *dict(roll.side_dice).values()))
        and all(_is_formed(amount, 0, rolled=True) for amount in optional if amount)
        and all(
            _is_formed(band.when, sides) and _effects_are_sound(band.effects, sides) for band in roll.bands
        )
        and all(len(band.text) <= limits.PHRASE for band in roll.bands)
        and all(_effects_are_sound(cost, 0) for cost in (roll.cost, *(boost.cost for boost in boosts)))
    )


def _effects_are_sound(effects: tuple[Effect, ...], sides: int) -> bool:
    amounts = (one.amount for one in effects if one.kind in ("add", "take", "set"))
    return len(effects) <= most.MOST_EFFECTS and all(_is_formed(one, sides, rolled=True) for one in amounts)


def _are_names(names: Iterable[str]) -> bool:
    return all(0 < len(name) <= limits.NAME for name in names)


def _is_formed(
    expression: Expression, sides: int, *, rolled: bool = False, most: int = most.MOST_TOKENS
) -> bool:
    depth = terms = 0
    for token in expression:
        if isinstance(token, int):
            takes = 0 if abs(token) <= 10**15 else -1
        elif token in (ARITHMETIC if rolled else BINARY) or token in UNARY:
            takes = 1 + (token in BINARY)
        elif dice := DICE.fullmatch(token):
            takes, terms = 3 if is_formula(f"100d{MOST_SIDES}{dice[2]}") else -1, terms + 1
        else:
            known = _KNOWN.fullmatch(token)
            takes = 0 if known and int(known["side"] or known["among"] or 0) <= sides else -1
        if not 0 <= takes <= depth:
            return False
        depth += 1 - takes
    return depth == 1 and len(expression) <= most and terms <= MOST_DICE_TERMS
