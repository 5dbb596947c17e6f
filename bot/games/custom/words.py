"""A file's rolls in words: their names, dice, odds, prices and effects."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.ui import Html, joined
from bot.ui.texts import Texts
from bot.ui.view import View, percent
from rules.core import changed
from rules.core.formula.tree import Dice
from rules.custom.amounts import Bound, Scope, bind, dice_in, pieces, value_of
from rules.custom.attempts import goal_of
from rules.custom.odds import Plan, chance, chances
from rules.custom.skills import Skill, settled, skill_of
from rules.custom.state import Custom, Sheet, Terms
from rules.custom.system import Boost, Effect, RollRule
from rules.custom.terms import plan_of, scope_of

CustomView = View[Custom, Sheet]
_SIGNS = {"-": "−", "*": "×"}
# More outcomes than these are a table to draw from, and their odds would bury the card.
_MOST_LISTED = 6


@lru_cache(16)
def plan_for(view: CustomView, terms: Terms) -> Plan:
    """A card asks for it more than once, and a view's table does not change."""
    return plan_of(view.state, terms)


def skill_title(state: Custom, skill: Skill) -> str:
    """The game's first roll goes by its fields alone, and a roll with no choice of field by its name."""
    fields = " + ".join(skill.fields)
    if not state.system.rolls or (skill.roll is state.system.rolls[0] and fields):
        return fields
    fixed = settled(state, Skill(skill.roll)).whole
    return skill.roll.name if fixed or not fields else f"{skill.roll.name} ({fields})"


def formula(t: Texts, bound: Bound) -> str:
    shown = pieces(bound, lambda dice: _dice(t, dice))
    text = " ".join(f"{_SIGNS.get(str(piece), piece)} {name}".strip() for piece, name in shown)
    return tidied(t, text)


def tidied(t: Texts, text: str) -> str:
    if "(" not in text:
        return text
    for which in ("max", "min"):
        text = text.replace(f"{which}(", t.plain(f"custom.{which}") + " (")
    return text.replace("( ", "(").replace(" )", ")").replace(" ;", ";")


def terms_line(t: Texts, roll: RollRule, plan: Plan) -> Html:
    sides = [
        f"{name} {formula(t, dice)}"
        for (name, _), dice in zip(roll.side_dice, plan.dice[1:], strict=True)
        if dice_in(dice)
    ]
    twice = t("custom.twice", better=plan.twice > 0) if plan.twice else None
    return joined([t("custom.throws", dice=formula(t, plan.dice[0])), *sides, twice])


def goal(t: Texts, number: int | None, under: bool) -> Html | None:
    return None if number is None else t("custom.goal", n=number, under=under)


def explained(view: CustomView, terms: Terms, *, contest: bool = False) -> list[Html | None]:
    roll, plan = skill_of(view.state, terms.skill).roll, plan_for(view, terms)
    if contest:
        return [terms_line(view.t, roll, plan)]
    needed = goal(view.t, goal_of(roll, plan.whens), roll.under)
    price = (
        effects(view.t, roll.cost, scope_of(view.state, terms, skill_of(view.state, terms.skill)))
        if roll.cost
        else None
    )
    return [
        joined([terms_line(view.t, roll, plan), needed]),
        outlook(view.t, roll, plan),
        view.t("custom.roll_price", cost=price) if price else None,
    ]


def outlook(t: Texts, roll: RollRule, plan: Plan) -> Html | None:
    """Of two outcomes, the button's odds say all."""
    likely = [(band.name, odds) for band, odds in zip(roll.bands, chances(plan), strict=False) if odds.ways]
    told = len(likely) > 2 if any(plan.successes) else len({odds for _, odds in likely}) > 1
    if not told or len(likely) > _MOST_LISTED:
        return None
    return t("custom.outlook", list=joined(f"{name} {percent(odds)}" for name, odds in likely))


def with_odds(view: CustomView, label: str, terms: Terms, *, contest: bool = False) -> str:
    odds = None if contest else chance(plan_for(view, terms))
    return f"{label} · {percent(odds)}" if odds else label


def boost_line(view: CustomView, terms: Terms, boost: Boost) -> Html:
    t, scope = view.t, scope_of(view.state, terms, skill_of(view.state, terms.skill))
    bonus = bind(boost.bonus, scope)[0] if boost.bonus else ()
    gives = [
        t("custom.more_dice", n=boost.dice) if boost.dice else None,
        _signed(t, bonus) if bonus else None,
        t("custom.twice", better=boost.twice > 0) if boost.twice else None,
        t("custom.throws", dice=formula(t, bind(boost.instead, scope)[0])) if boost.instead else None,
        t("custom.anew") if boost.after and not bonus else None,
    ]
    price = t("custom.price", cost=effects(t, boost.cost, scope)) if boost.cost else None
    return t("custom.boost", name=boost.name, gives=joined([joined(gives, ", "), price], "; "))


def effects(t: Texts, listed: Iterable[Effect], scope: Scope) -> Sequence[Html]:
    said = []
    for effect in listed:
        bound = bind(effect.amount, scope)[0] if effect.amount else (0,)
        known = not (dice_in(bound) or any(str(token)[0] in "$#%@^" for token in bound))
        amount = str(value_of(bound)) if known else formula(t, bound)
        amount = f"({amount})" if not known and bound[-1] in ("+", "-") else amount
        line = t(f"custom.effect.{effect.kind}", name=effect.name, amount=amount)
        said.append(t("custom.on_target", effect=line) if effect.on_target else line)
    return said


def _signed(t: Texts, bonus: Bound) -> Html:
    return (
        t("custom.bonus_dice", dice=formula(t, bonus))
        if dice_in(bonus)
        else t("custom.bonus", n=value_of(bonus))
    )


def _dice(t: Texts, dice: Dice) -> str:
    selection, counts = dice.selection, dice.counts
    keeps = selection and selection.keep
    text = str(changed(dice, counts=None, selection=None if keeps else selection))
    if selection and keeps:
        key = "custom.keep_one" if selection.count == 1 else "custom.keep"
        text = t.plain(key, dice=text, n=selection.count, best=selection.highest)
    if counts:
        text = t.plain("custom.counting", dice=text, face=counts.target, under=counts.comparison[0] == "<")
    return text
