"""The least that a game can be: a check is the toss of a coin, and nobody has stress."""

import sys

from bot.ui.feature import Presenter
from bot.ui.page import Page
from bot.ui.texts import escape, joined
from rules.core.events import TABLE, Event, Who
from rules.core.game import Game
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.core.table import Character, Prompt, State


class Wager(Prompt, kw_only=True):
    who: Who
    purpose: str

    @property
    def awaited(self):
        return (self.who.id,)


class Purse(State, kw_only=True):
    prompts: tuple[Wager, ...] = ()


class Wagered(Event):
    pass


class Tossed(Event):
    who: Who
    purpose: str
    heads: bool


class Toss(Command):
    prompt: int

    def play(self, move):
        wager = move.prompt(self.prompt, Wager)
        player = move.own(wager.who.id).player
        move.close(wager.id)
        (face,) = move.throw(1, 2, hidden=False, player=player)
        move.tell(Tossed(TABLE, wager.who, wager.purpose, face == 2))


class Coin(Game):
    key = "coin"
    start = Purse()
    mechanics = (sys.modules[__name__],)

    def new_character(self, move, name, archetype):
        return Character(id=move.new_id(), name=name)

    def call_check(self, move, call):
        for character in [c for c in move.characters if c.id in (call.characters or (c.id,))] or refuse(
            "nobody"
        ):
            move.ask(Wager(id=move.new_id(), who=character.who, purpose=call.purpose))
        move.tell(Wagered(TABLE))
        return move.table.serial


class CoinPresenter(Presenter):
    game = Coin()
    restated = (Wagered,)

    def line(self, view, event):
        if isinstance(event, Tossed):
            return joined([event.who.name, event.purpose, "орёл" if event.heads else "решка"])
        return escape("Монета!") if isinstance(event, Wagered) else None

    def question(self, view, prompts):
        (wager,) = prompts
        asked = joined([view.call(view.rules.character(wager.who.id)), wager.purpose, "бросайте монету"])
        return Page([asked], [view.button("Бросить · 50%", Toss(wager.id))])


# What its own catalog would hold.
MESSAGES = {"game.coin": "Монета", "words.game.coin": "монета", "newgame.about.coin": "Орёл или решка."}
