"""Rest, indulging a vice, and Excess."""

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.checks import answered
from rules.core.dice import Odds, odds
from rules.core.table import DeckItem
from rules.eden.prompts import Excess, Respite
from rules.eden.state import ATTRIBUTES, Hero, Wound
from rules.eden.stress import STRESS
from rules.eden.table import EdenMove, let_blows_stand
from rules.eden.wounds import ask_trauma, heal

# The consequence that is a Trauma, in the stock table.
_TRAUMA = DeckItem("excess", 1)


class Rested(Event):
    long: bool


class Indulged(Event):
    who: Who
    vice: DeckItem | None
    attribute: int
    faces: tuple[int, ...]

    revealable = True


class Abstained(Event):
    who: Who


class ExcessChosen(Event):
    who: Who
    card: DeckItem


class Rest(Command):
    long: bool = False

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        if move.state.fight:
            refuse("in_a_fight")
        move.tell(Rested(TABLE, self.long))
        resting = [hero for hero in move.characters if hero.in_play]
        for hero in resting:
            if hero.wound is Wound.LIGHT and not hero.needs_clinic:
                heal(move, hero, Wound.NONE)
        let_blows_stand(move)
        tempted = tuple(hero.id for hero in resting if hero.stress and hero.conscious)
        if self.long and tempted:
            # Whoever had a roll left from the last rest is asked again, and does not get two.
            for respite in move.prompts(Respite):
                move.close(respite.id)
            move.ask(Respite(id=move.new_id(), waiting=tempted))


class Indulge(Command):
    prompt: int
    character: int

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        answered(move, move.prompt(self.prompt, Respite), hero.id)
        if not hero.stress:
            refuse("no_stress", name=hero.name)
        lowest = lowest_attribute(hero)
        faces = move.throw(lowest or 2, 6, hidden=move.secret, player=hero.player)
        move.tell(Indulged(move.dice_audience, hero.who, hero.vice, lowest, faces))
        STRESS.shift(move, hero.id, -relief(lowest, faces))
        if relief(lowest, faces) > hero.stress:
            options = tuple(move.deck_item("excess", i) for i in range(min(move.deck_size("excess"), 8)))
            move.ask(Excess(id=move.new_id(), who=hero.who, options=options))

    def promise(self, move: EdenMove) -> object:
        return excess_odds(move.character(self.character))


class Abstain(Command):
    prompt: int
    character: int

    def play(self, move: EdenMove) -> None:
        hero = move.own(self.character)
        answered(move, move.prompt(self.prompt, Respite), hero.id)
        move.tell(Abstained(TABLE, hero.who))


class ChooseExcess(Command):
    prompt: int
    index: int = 0
    text: str = ""

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        excess = move.prompt(self.prompt, Excess)
        card = excess.options[within(self.index, 0, len(excess.options) - 1)]
        if self.text:
            card = DeckItem("excess", -1, limits.filled(limits.phrase(self.text)))
        move.close(excess.id)
        move.tell(ExcessChosen(TABLE, excess.who, card))
        if card == _TRAUMA:
            ask_trauma(move, move.character(excess.who.id))


def lowest_attribute(hero: Hero) -> int:
    return min(map(hero.attribute, ATTRIBUTES))


def relief(attribute: int, faces: tuple[int, ...]) -> int:
    return max(faces) if attribute else min(faces)


def excess_odds(hero: Hero) -> Odds:
    lowest = lowest_attribute(hero)
    if not lowest:
        return odds([6, 6], lambda faces: min(faces) > hero.stress)
    return Odds(6**lowest - min(hero.stress, 6) ** lowest, 6**lowest)
