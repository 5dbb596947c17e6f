"""From who rolls what to the dice and the outcomes' conditions."""

from collections.abc import Iterator, Mapping

from rules.core import by_id
from rules.core.entries import dice_of, modifier_of
from rules.core.fields import entry_of
from rules.core.formula.tree import Dice
from rules.core.table import SheetEntry
from rules.custom.amounts import Bound, Scope, Value, bind, numeric, of_formula, value_of
from rules.custom.odds import Plan
from rules.custom.skills import Skill, skill_of
from rules.custom.state import Custom, Sheet, Terms
from rules.custom.system import Boost, Effect, RollRule, System

# Someone of the story has no sheet. On a d100 they are middling, and their bonus counts in tens.
_MIDDLING, _TENS = 50, 10


def plan_of(state: Custom, terms: Terms) -> Plan:
    skill = skill_of(state, terms.skill)
    roll, boosts = skill.roll, [one for one in chosen(skill.roll, terms.boosts) if not one.after]
    scope = scope_of(state, terms, skill)
    own = next((boost.instead for boost in boosts if boost.instead), roll.dice)
    dice, count = bind(own, scope, sum(boost.dice for boost in boosts))
    if not count and roll.at_zero:
        dice = bind(roll.at_zero, scope)[0]
    for boost in (boost for boost in boosts if boost.bonus):
        dice = (*dice, *bind(boost.bonus, scope)[0], "+")
    counted = knowing(scope, {"$count": count})
    twice = sum(boost.twice for boost in boosts)
    return Plan(
        (dice, *(bind(side, scope)[0] for _, side in roll.side_dice)),
        tuple(numeric(band.when, counted) for band in roll.bands),
        tuple(band.success for band in roll.bands),
        roll.under,
        (twice > 0) - (twice < 0),
    )


def chosen(roll: RollRule, boosts: int) -> Iterator[Boost]:
    return (boost for n, boost in enumerate(roll.boosts) if boosts >> n & 1)


def costs_of(roll: RollRule, boosts: int) -> list[Effect]:
    return [*roll.cost, *(cost for boost in chosen(roll, boosts) for cost in boost.cost)]


def scope_of(state: Custom, terms: Terms, skill: Skill) -> Scope:
    system, sheet = state.system, by_id(state.characters, terms.character)
    own, target = sheet_scope(system, sheet), sheet_scope(system, by_id(state.characters, terms.target))

    def scope(token: str) -> Bound | None:
        if token == "$difficulty":
            return (terms.difficulty,)
        if token in ("$field", "$second", "$base"):
            name = next(iter(skill.fields[token == "$second" :]), "")
            if token == "$base":
                name = rule.base if (rule := system.field(name)) else ""
            if token == "$field" and not (sheet and entry_of(sheet, name)):
                return _without_sheet(system, skill, name, sheet.bonus if sheet else terms.bonus, bool(sheet))
            entry = entry_of(sheet, name) if sheet and not (skill.roll.under or system.field(name)) else None
            if entry and (bonus := modifier_of(entry)) is not None:
                return (Value(bonus, entry.name),)
            return own(f"@{name}") if name else (0,)
        return target(f"@{token[1:]}") if token[0] == "^" else own(token)

    return scope


def sheet_scope(system: System, sheet: Sheet | None) -> Scope:
    """A field that the sheet lacks is as on a blank one."""

    def scope(token: str) -> Bound | None:
        if token[0] != "@":
            return None
        entry = (sheet and entry_of(sheet, token[1:])) or blank(system, token[1:], scope)
        if dice := dice_of(entry):
            bound = of_formula(dice.root)
            return bound if len(bound) == 1 else (*bound, "()")
        return (Value(entry.value or 0, entry.name),)

    return scope


def blank(system: System, name: str, scope: Scope) -> SheetEntry:
    """A field's start may name those above it."""
    if not (rule := system.field(name)):
        return SheetEntry(name, 0)
    if not rule.start:
        return SheetEntry(rule.name, text=rule.text)
    value = min(max(value_of(bind(rule.start, scope)[0]), rule.low), rule.high)
    if not rule.top:
        return SheetEntry(rule.name, value)
    top = min(max(value_of(bind(rule.top, scope)[0]), 0), rule.high)
    return SheetEntry(rule.name, min(value, top), top)


def knowing(scope: Scope, facts: Mapping[str, int]) -> Scope:
    return lambda token: (facts[token],) if token in facts else scope(token)


def _without_sheet(system: System, skill: Skill, name: str, bonus: int, is_blank: bool) -> Bound:
    usual = sheet_scope(system, None)(f"@{name}") or (0,)
    if skill.roll.under and 100 in skill.roll.dice:
        known = is_blank and system.field(name) and not bonus
        return usual if known else (Value(_MIDDLING + _TENS * bonus, name),)
    if any(isinstance(token, Dice) for token in usual):
        return (*usual, bonus, "+", "()") if bonus else usual
    return (Value(value_of(usual) + bonus, name),)
