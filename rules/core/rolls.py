"""Plain dice at a table: open, hidden, or thrown by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from rules.core import limits
from rules.core.command import Command
from rules.core.events import GM, TABLE, Event
from rules.core.formula import Formula, FormulaError, Result, amend, evaluate, parse
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.story.belongings import GiveItem


class Rolled(Event):
    by: str
    label: str
    results: tuple[Result, ...]

    revealable = True


class RolledInSecret(Event):
    by: str

    stand_in = True


class RealDiceEntered(Event):
    faces: tuple[int, ...]


class Roll(Command):
    text: str
    hidden: bool = False

    def play(self, move: AnyMove) -> None:
        parsed = read_formula(self.text)
        hidden = self.hidden or move.secret
        results = evaluate(
            parsed, lambda count, sides: move.throw(count, sides, hidden=hidden, player=move.actor.id)
        )
        move.tell(Rolled(GM if hidden else TABLE, move.actor.name, parsed.label, results))
        if hidden and not move.secret:
            move.tell(RolledInSecret(TABLE, move.actor.name))


class GiveRolled(Command):
    """As many of a thing as the dice say."""

    owner: int
    item: str
    dice: str

    def play(self, move: AnyMove) -> None:
        formula, hidden = read_formula(self.dice), move.secret
        # What would be refused is refused before the dice fall.
        trial = copy(move)
        trial.events = []
        GiveItem(self.owner, self.item).play(trial)
        results = evaluate(formula, lambda count, sides: move.throw(count, sides, hidden=hidden))
        move.tell(Rolled(move.dice_audience, move.actor.name or self.item, "", results))
        if results[0].total > 0:
            GiveItem(self.owner, self.item, results[0].total).play(move)


class EnterRealDice(Command):
    """The next dice that the table rolls show these faces. With none, the bot rolls again."""

    faces: tuple[int, ...] = ()

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if self.faces == move.state.real_dice:
            refuse("no_change")
        if len(self.faces) > limits.REAL_DICE:
            refuse("too_many_real_dice", limit=limits.REAL_DICE)
        move.set(real_dice=tuple(within(face, 1, 100) for face in self.faces))
        move.tell(RealDiceEntered(move.dice_audience, self.faces))


def read_formula(text: str) -> Formula:
    with _refusing():
        return parse(text)


def amended(saved: str, name: str, more: str) -> str:
    with _refusing():
        return amend(saved, name, more)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        refuse(f"formula.{error.reason}", **error.details)
