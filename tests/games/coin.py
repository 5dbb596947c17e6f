"""The least that a game can be: a sheet with luck and stress, a coin for a check, and a fight of tosses."""

from types import MappingProxyType

from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.questions import turn_card
from bot.ui.texts import joined
from rules.core.cast import set_presence
from rules.core.checks import Check, Checks, answered
from rules.core.command import Command
from rules.core.events import GM, TABLE, Event, Score, Who
from rules.core.fields import Field, Fields
from rules.core.fights import Fights, in_fight, legal_target, update_fight
from rules.core.game import Game, Option
from rules.core.table import Character, State
from rules.core.tracks import Threshold, Track


class Gambler(Character, kw_only=True):
    luck: int = 0
    stress: int = 0


class Purse(State, kw_only=True):
    characters: tuple[Gambler, ...] = ()
    prompts: tuple[Check, ...] = ()


class Tossed(Event):
    who: Who
    heads: bool
    check: int = 0

    revealable = True

    @property
    def score(self):
        return Score(self.check, self.who, int(self.heads), self.heads) if self.check else None


def toss(move, who, check=0, luck=0, hidden=False):
    (face,) = move.throw(1, 2, hidden=hidden)
    move.tell(Tossed(GM if hidden else TABLE, who, face + luck >= 2, check))
    return face + luck >= 2


class Toss(Command):
    prompt: int
    character: int

    def play(self, move):
        check, gambler = move.prompt(self.prompt, Check), move.own(self.character)
        answered(move, check, gambler.id)
        toss(move, gambler.who, check.id, gambler.luck)


class Strike(Command):
    beat: int
    character: int
    target: int

    def play(self, move):
        in_fight(move, self.beat)
        gambler = move.own(self.character)
        target = legal_target(move, gambler, self.target)
        update_fight(move, beat=move.new_id())
        if toss(move, gambler.who, luck=gambler.luck):
            move.game.stress.shift(move, target.id, 1)


class CoinFields(Fields):
    all = MappingProxyType({"luck": Field(0, 2, by_player=True), "stress": Field(0, 3)})


class Nerve(Track):
    top = 3
    thresholds = (
        Threshold(
            "flees", lambda one, _: one.stress == 3, lambda move, one: set_presence(move, one.id, "out")
        ),
    )


class Tosses(Checks):
    def roll_unasked(self, move, check, sheet, *, hidden):
        toss(move, sheet.who, check.id, sheet.luck, hidden)

    def roll_for(self, move, check, who, bonus, *, hidden):
        toss(move, who, check.id, bonus, hidden)


class Brawl(Fights):
    def muster(self, move, foes):
        for foe in foes:
            move.add(Gambler(id=move.new_id(), name=move.free_name(foe.name)))

    def to_act(self, state):
        return tuple(one.id for one in self.standing(state) if one.player)


class Coin(Game):
    key, package, start = "coin", __name__, Purse()
    fields, stress, checks, fights = CoinFields(), Nerve(), Tosses(), Brawl()

    def new_character(self, move, name, archetype):
        return Gambler(id=move.new_id(), name=name)

    def options(self, state, character):
        for foe in self.fights.targets(state, character):
            yield Option("strike", Strike(state.beat, character.id, foe.id), foe.id)


flow = Flow()


@flow.question
def question(view, check: Check):
    gamblers = [view.peek.character(id) for id in check.waiting]
    asked = joined([*map(view.call, gamblers), check.purpose, "бросайте монету"])
    return Page([asked], [view.button(f"Бросить: {one.name}", Toss(check.id, one.id)) for one in gamblers])


@flow.overrides(turn_card)
def turn(view):
    gamblers = [view.peek.character(id) for id in view.game.fights.to_act(view.state)]
    strikes = [option for one in gamblers for option in view.options(one.id)]
    offered = [view.button(f"Ударить: {view.peek.figure(one.about).name}", one.move) for one in strikes]
    return Page([joined([*map(view.call, gamblers), "ваш ход"])], offered)


@flow.line
def tossed(view, event: Tossed):
    return joined([event.who.name, "орёл" if event.heads else "решка"])


# What its own catalog would hold.
MESSAGES = {
    "game.coin": "Монета",
    "words.game.coin": "монета",
    "newgame.about.coin": "Орёл или решка.",
    "foes_example.coin": "Например: /fight Шулер",
    "coin.value.luck": "Удача",
    "coin.value.stress": "Стресс",
    "coin.threshold.flees": "бегство",
}
