"""A question that will get no answer is closed aloud."""

from typing import Literal

from rules.core.events import TABLE, Event, Who
from rules.eden.prompts import Check, Deal, Fate, Pressure, Roster
from rules.eden.state import Hero
from rules.eden.table import EdenMove, answered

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
    answered(move, roster, hero)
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
