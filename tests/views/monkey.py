"""Plays a table by tapping whatever its cards and forms offer, with no Redis or Telegram in the way."""

import random
from typing import NamedTuple

from bot.games import GAMES
from bot.payloads import payloads
from bot.ui import buttons, cards
from bot.ui.menu import Menu
from bot.ui.texts import texts
from bot.ui.view import Question, Recipe, Screen, View
from rules.core import cast, house, roles, scenes
from rules.core.engine import apply, open_table
from rules.core.events import hears, seen_by
from rules.core.move import Command
from rules.core.refusal import Refusal, Refused
from rules.core.table import Actor
from tests.dice import ScriptedDice

GM, GM_IN_PRIVATE = Actor(1, "Марк"), Actor(1, "Марк", behind_screen=True)
PLAYERS = (Actor(2, "Аня <3"), Actor(3, "<b>Бор"), Actor(4, "О'Нил & Ко 🤠"))
ANSWERS = ("Тень <i>", "3", "Барсук +1, Пёс х2", "Засада\nБилл х2")
# Taken rarely, or no game would get anywhere.
DISRUPTIVE = (
    cast.Remove,
    cast.SetPresence,
    scenes.OpenScene,
    roles.AppointGm,
    roles.DismissGm,
    house.SetRule,
)


class Step(NamedTuple):
    before: object
    play: object
    outcome: object


class Monkey:
    """`inspect` is called with each view and page that is drawn."""

    def __init__(self, game, seed, inspect):
        self.presenter, self.random, self.inspect = GAMES[game], random.Random(seed), inspect
        self.dice = ScriptedDice(seed)
        language = "en" if seed % 3 == 0 else "ru"
        self.table = open_table(self.presenter.game, "a234567", "Стол", language, GM, self.dice).table
        self.cards = {}
        for player in PLAYERS:
            self.make(player, cast.Join())

    def view(self, actor=None, table=None, form=False):
        return View(self.presenter, table or self.table, texts(self.table.language), actor, form=form)

    def attempt(self, actor, play):
        return apply(self.presenter.game, self.table, actor, play, self.dice)

    def payloads(self, page):
        for button in (button for row in page.rows for button in row):
            yield buttons.decode(buttons.unpack(button.data).payload, payloads(self.table.game))

    def make(self, actor, play):
        before, outcome = self.table, self.attempt(actor, play)
        if isinstance(outcome, Refusal):
            texts(before.language)(f"refusal.{outcome.reason}", **outcome.details)
            return None
        self.table = outcome.table
        asked = [prompt for prompt in self.table.state.prompts if prompt not in before.state.prompts]
        for reader in (None, GM_IN_PRIVATE) if outcome.events else ():
            view = self.view(reader)
            events, prompts = (
                seen_by(view.reader, outcome.events),
                [p for p in asked if hears(view.reader, p.to)],
            )
            self.cards[bool(reader)] = page = cards.card(view, events, prompts, whole=True, again=None)
            cards.toast(view, events)
            if page.lines:
                self.inspect(self, view, page)
        if not outcome.events and isinstance(play, Command) and play.quiet:
            self.presenter.quiet_toast(self.view(actor), play)
        return Step(before, play, outcome)

    def step(self):
        while not (step := self._wander()):
            pass
        return step

    def _wander(self):
        gm = Actor(self.table.gms[0], "Мастер", behind_screen=self.random.random() < 0.3)
        actor = gm if self.random.random() < 0.7 else self.random.choice(PLAYERS)
        on_card = self.random.random() < 0.6
        offered = list(self.payloads(self.cards[actor.behind_screen])) if on_card else [Menu()]
        for _ in range(6):
            offered = [p for p in offered if isinstance(p, Command | Recipe | Screen)]
            payload = self.random.choice(offered or [Menu()])
            if isinstance(payload, DISRUPTIVE) and self.random.random() < 0.8:
                return None
            view = self.view(actor, form=True)
            try:
                if not isinstance(payload, Screen):
                    return self.make(actor, payload.command(view) if isinstance(payload, Recipe) else payload)
                if payload.is_secret(view):
                    view.rules.gm_only()
                    actor = Actor(actor.id, actor.name, behind_screen=True)
                    view = self.view(actor, form=True)
                page = payload.draw(view)
                self.inspect(self, view, page, payload)
                if isinstance(payload, Question):
                    return self.make(actor, payload.answer(view, self.random.choice(ANSWERS)))
            except Refused as refused:
                view.t(f"refusal.{refused.refusal.reason}", **refused.refusal.details)
                return None
            offered = list(self.payloads(page))
        return None
