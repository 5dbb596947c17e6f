"""The oracle: yes or no, for a question that nobody at the table knows the answer to."""

from rules.core import limits
from rules.core.command import Command
from rules.core.events import Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within

EVEN = 50
TWISTS = 20


class OracleAnswered(Event):
    question: str
    # Of a yes, in per cent.
    chance: int
    die: int
    # Its number, or 0 for none.
    twist: int = 0

    revealable = True

    @property
    def yes(self) -> bool:
        return self.die <= self.chance


class AskOracle(Command):
    """A d100 at or under the chance is a yes. One roll in ten, a double or the hundred, brings a twist."""

    chance: int = EVEN
    question: str = ""

    def play(self, move: AnyMove) -> None:
        if move.actor.id not in move.table.members:
            refuse("join_first")
        chance, question = within(self.chance, 1, 99), limits.phrase(self.question)
        (die,) = move.throw(1, 100, hidden=move.secret, player=move.actor.id)
        twisted = die == 100 or not die % 11
        (twist,) = move.throw(1, TWISTS, hidden=move.secret, player=move.actor.id) if twisted else (0,)
        move.tell(OracleAnswered(move.dice_audience, question, chance, die, twist))
