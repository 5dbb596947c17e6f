"""Mental pressure. Unlike in a check, a tie is lost."""

from rules.core import TABLE, Command, Event, Who, refuse, within
from rules.core.checks import answered
from rules.core.dice import Odds, odds
from rules.core.table import DeckItem
from rules.eden.prompts import Pressure
from rules.eden.state import PSYCHE, Hero
from rules.eden.stress import STRESS
from rules.eden.table import EdenMove, in_play

DIFFICULTIES = range(1, 6)


class PressureCalled(Event):
    who: tuple[Who, ...]
    difficulty: int
    card: DeckItem | None = None


class PressureRolled(Event):
    who: Who
    die: int
    psyche: int
    difficulty: int

    revealable = True


class CallPressure(Command):
    """With `draw`, the event comes from the table; otherwise the GM has told it."""

    difficulty: int
    characters: tuple[int, ...] = ()
    draw: bool = False

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        move.room_to_ask()
        within(self.difficulty, DIFFICULTIES[0], DIFFICULTIES[-1])
        named = [in_play(move.character(hero)) for hero in dict.fromkeys(self.characters)]
        heroes = named or [hero for hero in move.characters if hero.conscious] or refuse("nobody")
        card = move.draw(f"pressure{self.difficulty}") if self.draw else None
        move.ask(Pressure(id=move.new_id(), waiting=tuple(h.id for h in heroes), difficulty=self.difficulty))
        move.tell(PressureCalled(TABLE, tuple(hero.who for hero in heroes), self.difficulty, card))


class RollPressure(Command):
    prompt: int
    character: int

    def play(self, move: EdenMove) -> None:
        pressure = move.prompt(self.prompt, Pressure)
        hero = move.own(self.character)
        answered(move, pressure, hero.id)
        (die,) = move.throw(1, 6, hidden=move.secret, player=hero.player)
        psyche = hero.attribute(PSYCHE)
        move.tell(PressureRolled(move.dice_audience, hero.who, die, psyche, pressure.difficulty))
        if not withstands(die, psyche, pressure.difficulty):
            STRESS.shift(move, hero.id, pressure.difficulty)

    def promise(self, move: EdenMove) -> object:
        return pressure_odds(move.character(self.character), move.prompt(self.prompt, Pressure).difficulty)


def withstands(die: int, psyche: int, difficulty: int) -> bool:
    return die + psyche > difficulty


def pressure_odds(hero: Hero, difficulty: int) -> Odds:
    return odds([6], lambda faces: withstands(faces[0], hero.attribute(PSYCHE), difficulty))
