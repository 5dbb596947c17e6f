"""Drawing from a random table. An entry may hold dice, and name another table in square brackets."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.core import limits
from rules.core.events import GM, TABLE, Event
from rules.core.formula import Formula, FormulaError, evaluate, parse
from rules.core.move import AnyMove
from rules.core.papers import D66, RandomTable

# For one draw: the tables and dice that its entries lead to, and the length of all that it says.
MOST_NESTED = 20
LONGEST = 3000
DICE = r"\d{0,2}(?i:[dдк])\d{1,4}(?: ?[+−*×xх-] ?\d{1,6}(?![\w.]\d))?"
# «Меч (d8)» and «1d6 урона» describe a thing, and are for whoever uses it to roll.
_PART = re.compile(
    rf"\[([^\[\]]{{1,80}})\]|(?<![\w+])(?!(?<=\()[dдк]\d+\))({DICE})(?![\w+]|[^.,;)]{{0,16}}(?:damage|dmg|\u0443рон))"
)
_DAMAGE = re.compile(r"(?i:damage|dmg|\u0443рон\w?)\W{0,3}$")


class Drawn(Event):
    title: str
    text: str
    dice: str = ""
    total: int = 0

    revealable = True


class DrawnSecret(Event):
    text: str


class DrawnInSecret(Event):
    by: str

    stand_in = True


class Draw(NamedTuple):
    text: str
    total: int
    secret: str


def draw(move: AnyMove, table: RandomTable, others: Iterable[RandomTable], *, hidden: bool = False) -> Draw:
    """Of two tables with one name, an entry means the first."""
    known: dict[str, RandomTable] = {}
    for one in others:
        known.setdefault(limits.look(one.title), one)
    secrets: list[str] = []
    budget = MOST_NESTED

    def roll(formula: Formula, hidden: bool) -> int:
        return evaluate(
            formula, lambda count, sides: move.throw(count, sides, hidden=hidden, player=move.actor.id)
        )[0].total

    def entry(table: RandomTable, hidden: bool) -> tuple[str, int]:
        if table.dice:
            total = roll(parse(table.dice), hidden)
            lot = next((lot for lot in table.lots if total <= lot.up_to), table.lots[-1])
        else:
            total, lot = 0, table.lots[move.pick(table.key, range(len(table.lots)))]
        text = _PART.sub(lambda part: filled(part, hidden), lot.text)
        if lot.secret:
            secrets.append(_PART.sub(lambda part: filled(part, True), lot.secret))
        return text, total

    def filled(part: re.Match[str], hidden: bool) -> str:
        nonlocal budget
        if budget <= 0:
            return part[0]
        budget -= 1
        if named := part[1] and known.get(limits.look(part[1])):
            return entry(named, hidden)[0]
        if part[2] and _DAMAGE.search(part.string[max(part.start() - 12, 0) : part.start()]):
            return part[0]
        formula = _formula(part[1] or part[2]) if re.fullmatch(DICE, part[1] or part[2]) else None
        return f"{roll(formula, hidden)} ({part[1] or part[2]})" if formula else part[0]

    text, total = entry(table, hidden)
    return Draw(_cut(text), total, _cut(" ".join(secrets)))


def draw_and_tell(table: RandomTable, others: Iterable[RandomTable], hidden: bool, move: AnyMove) -> None:
    if hidden:
        move.gm_only()
    drawn = draw(move, table, others, hidden=hidden)
    dice = "d66" if table.dice == D66 else table.dice
    move.tell(Drawn(GM if hidden else TABLE, table.title, drawn.text, dice, drawn.total))
    if drawn.secret:
        move.tell(DrawnSecret(GM, drawn.secret))
    if hidden and not move.secret:
        move.tell(DrawnInSecret(TABLE, move.actor.name))


def _formula(text: str) -> Formula | None:
    try:
        return parse(re.sub("[×xх]", "*", text))
    except FormulaError:
        return None


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"
