"""A question that will get no answer is closed aloud."""

from typing import Literal

from rules.core.checks import Check, answered
from rules.core.events import TABLE, Event, Who
from rules.core.table import Roster
from rules.eden.prompts import Deal, Fate, Pressure
from rules.eden.state import Hero
from rules.eden.table import EdenMove

Question = Literal["check", "pressure", "respite", "flashback", "bargain", "fate"]


class Lapsed(Event):
    question: Question
    who: tuple[Who, ...]


def lapse(move: EdenMove, prompt: Roster | Deal | Fate) -> None:
    move.close(prompt.id)
    who = (
        [move.character(hero).who for hero in prompt.waiting] if isinstance(prompt, Roster) else [prompt.who]
    )
    move.tell(Lapsed(TABLE, question(prompt), tuple(who)))


def lapse_for(move: EdenMove, roster: Roster, hero: Hero) -> None:
    answered(move, roster, hero.id)
    move.tell(Lapsed(TABLE, question(roster), (hero.who,)))


def question(prompt: Roster | Deal | Fate) -> Question:
    match prompt:
        case Deal():
            return prompt.kind
        case Fate():
            return "fate"
        case Check():
            return "check"
    return "pressure" if isinstance(prompt, Pressure) else "respite"
