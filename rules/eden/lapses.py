"""A question that will get no answer is closed aloud."""

from typing import Literal

from rules.core import TABLE, Event, Who
from rules.core.checks import Check, answered
from rules.core.table import Roster
from rules.eden.prompts import Deal, Fate, Freeze, Pressure, Respite
from rules.eden.state import Hero
from rules.eden.table import EdenMove

Question = Literal["check", "pressure", "respite", "flashback", "bargain", "fate"]
_QUESTIONS: dict[type, Question] = {
    Check: "check",
    Freeze: "check",
    Pressure: "pressure",
    Respite: "respite",
    Fate: "fate",
}


class Lapsed(Event):
    question: Question
    who: tuple[Who, ...]


def lapse(move: EdenMove, prompt: Roster | Deal | Fate) -> None:
    move.close(prompt.id)
    who = [move.character(id).who for id in prompt.waiting] if isinstance(prompt, Roster) else [prompt.who]
    move.tell(
        Lapsed(TABLE, prompt.kind if isinstance(prompt, Deal) else _QUESTIONS[type(prompt)], tuple(who))
    )


def lapse_for(move: EdenMove, roster: Roster, hero: Hero) -> None:
    answered(move, roster, hero.id)
    move.tell(Lapsed(TABLE, _QUESTIONS[type(roster)], (hero.who,)))
