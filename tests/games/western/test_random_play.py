"""What must hold after any moves that Western's cards and panels offer, with no Telegram in the way."""

import random
from collections import Counter
from functools import cache

import pytest

from bot.app import REGISTRY
from bot.features.checks.calling import call_whom
from bot.features.sheets.sheets import show_sheet
from bot.games.western.check import declare_verdict
from bot.games.western.panic import panic_whom
from bot.practice.markup import parse_html
from bot.storage import formats
from bot.ui import cards, questions
from bot.ui.board import board
from bot.ui.buttons import Step, fits_a_card
from bot.ui.lines import line_of
from bot.ui.menus import GM_MENU, MENU
from bot.ui.texts import texts
from bot.ui.view import NeedsPrivacy, View
from rules.core.cast import Join
from rules.core.command import Command
from rules.core.data import changed
from rules.core.engine import apply, open_table
from rules.core.events import GM, TABLE, seen_by
from rules.core.fights import AddFoes, StartFight
from rules.core.house import SetRule
from rules.core.refusal import Refusal, Refused
from rules.core.table import Actor, Entry
from rules.core.tracks import StressChanged
from rules.western import WESTERN, adrenaline, dice, grit, panic, sheets
from rules.western.actions import Declare
from rules.western.menus import Basket
from rules.western.prompts import Shop
from rules.western.state import Side
from rules.western.table import Grazed, Harmed
from rules.western.volley import WoundChanged
from tests.dice import ScriptedDice
from tests.rules.foes import recruit
from tests.rules.western.conftest import RULINGS

SEEDS, MOVES = range(6), 200
MASTER = Actor(1, "Марк")
PLAYERS = (Actor(2, "Аня <3"), Actor(3, "<b>Бор"), Actor(4, "О'Нил & Ко 🤠"))


def own(kind):
    return kind.__module__.startswith(("bot.games", "bot.features.stress", "bot.features.sheets.fields"))


def scrambled(table):
    """Other numbers on the GM's sheets, behind the same visible tags."""

    def other(fighter):
        numbers = {n: getattr(fighter, n) % 19 + 1 for n in (*sheets.ABILITIES, "fatigue", "shock", "load")}
        held = numbers["character"] + 1 if fighter.over_limit else 0
        return changed(
            fighter, **numbers, stress=held, nice=fighter.nice + 3, adrenaline=fighter.adrenaline * 2
        )

    characters = tuple(other(f) if f.run_by_gm else f for f in table.state.characters)
    return changed(table, state=changed(table.state, characters=characters))


class Monkey:
    """Every page on its way is valid, hides the GM's numbers, and offers only moves that are accepted."""

    def __init__(self, seed):
        self.random, self.dice, self.steps, self.card = random.Random(seed), ScriptedDice(seed), [], []
        self.table = open_table(
            WESTERN, "a234567", "Стол", ("en", "ru")[seed % 3 > 0], MASTER, self.dice
        ).table
        self.visited = set()
        for player in PLAYERS:
            self.make(player, Join())
        for rule in RULINGS if seed % 2 else ():
            self.make(MASTER, SetRule(rule, 0))
        kinds = ({"character": 3}, {"weapon": 1}, {"weapon": 2}, {"extra": 1})
        self.make(MASTER, AddFoes(tuple(recruit("Пёс <i>", Side.FOES, kind) for kind in kinds)))
        self.make(MASTER, StartFight())
        while len(self.steps) < MOVES:
            self.wander()

    def view(self, actor=None, table=None):
        return View(REGISTRY, table or self.table, texts(self.table.language), actor)

    def make(self, actor, command):
        outcome = apply(WESTERN, self.table, actor, command, self.dice)
        if isinstance(outcome, Refusal):
            assert self.view().t(f"refusal.{outcome.reason}", **outcome.details)
            return
        self.steps.append((self.table, outcome))
        self.table = outcome.table
        drawn = self.cards(self.table, outcome.events)
        assert drawn == self.cards(scrambled(self.table), outcome.events)
        assert board(self.view()).lines == board(self.view(table=scrambled(self.table))).lines
        for lines, buttons in drawn:
            parse_html("\n".join(lines))
            assert all(fits_a_card(button.payload) for button in buttons if button.payload)
        self.card = [button for _, buttons in drawn for button in buttons]

    def cards(self, table, events):
        view = self.view(table=table)
        asked = [
            questions.about(view, topic, prompts, table) for topic, prompts in questions.topics(view).items()
        ]
        asked += [questions.turn(view, ring=True)] if view.in_fight else []
        # No question may lose a button to the card's limit, or leave the GM with none.
        assert all(1 <= len(question.page.buttons) <= cards.MOST_BUTTONS for question in asked)
        drawn = cards.cards(view, seen_by(TABLE, events), asked)
        return [
            ([*card.lines, *(card.question.page.lines if card.question else ())], card.buttons)
            for card in drawn
        ]

    def draw(self, actor, target, table=None):
        page = target.run(self.view(actor, table))
        return self.draw(actor, page, table) if isinstance(page, Step) else page

    def panel(self, actor, target):
        """The page, and the actor as they are once it has opened."""
        try:
            page = self.draw(actor, target)
        except NeedsPrivacy:
            return self.panel(changed(actor, behind_screen=True), target)
        self.visited.add(type(target).__name__)
        parse_html(page.text())
        buttons = list(filter(None, (*page.buttons, page.finish)))
        if not actor.behind_screen:
            other = self.draw(actor, target, scrambled(self.table))
            assert (other.lines, other.buttons, other.finish) == (page.lines, page.buttons, page.finish), (
                target
            )
        for button in buttons:
            assert any(sign.isalpha() for sign in button.label)
            # The shop's buttons keep their places, and one that cannot be had says why.
            shelved = isinstance(button.payload, grit.Shopping)
            if isinstance(button.payload, Command) and button.payload != Declare() and not shelved:
                assert self.view(actor).may(button.payload), button
        return actor, buttons

    def wander(self):
        by_gm = self.random.random() < 0.6
        actor = (
            changed(MASTER, behind_screen=self.random.random() < 0.2)
            if by_gm
            else self.random.choice(PLAYERS)
        )
        view = self.view(actor)
        sheet = show_sheet(self.random.choice(self.table.state.characters).id)
        menu = [
            b
            for b in view.offered(GM_MENU if by_gm else MENU)
            if own(type(b.payload)) or isinstance(b.payload, Command)
        ]
        offered = [button.payload for button in (self.card if self.random.random() < 0.5 else menu)]
        if self.random.random() < 0.1:
            offered = [sheet, call_whom(), declare_verdict(), panic_whom()]
        try:
            for _ in range(7):
                payload = self.random.choice(offered or [None])
                payload = payload.run(self.view(actor)) if getattr(payload, "makes_move", False) else payload
                if isinstance(payload, Command):
                    self.make(actor, payload)
                if (
                    not isinstance(payload, Step)
                    or payload.is_action
                    or payload.__module__.endswith(("menus", "presence", "articles"))
                ):
                    return
                actor, buttons = self.panel(actor, payload)
                offered = [button.payload for button in buttons]
        except Refused as refused:
            assert view.t(f"refusal.{refused.refusal.reason}", **refused.refusal.details)


played = cache(Monkey)


def steps():
    return [step for seed in SEEDS for step in played(seed).steps]


@pytest.mark.parametrize("seed", SEEDS)
def test_state_and_events_survive_saving_and_render_at_the_end(seed):
    monkey = played(seed)
    view = monkey.view(changed(MASTER, behind_screen=True))
    for _, outcome in monkey.steps:
        table, entry = outcome.table, Entry(0, outcome.events, outcome.throws)
        assert formats.load(WESTERN, "table", formats.dump(table)) == table
        assert formats.load(WESTERN, "entry", formats.dump(entry)) == entry
        for event in seen_by(GM, outcome.events):
            parse_html(line_of(view, event))


def test_the_play_reaches_nearly_every_step():
    steps = {name: kind for name, kind in REGISTRY.payloads["western"].items() if own(kind)}
    known = {name for name, kind in steps.items() if not (kind.makes_move or kind.is_action)}
    # Only a typed command leads to these.
    known -= {"confirm_field", "confirm_leaving"}
    assert len(known - set().union(*(played(seed).visited for seed in SEEDS))) <= 3


def test_hidden_dice_never_reach_the_table():
    for before, outcome in steps():
        assert outcome.throws or not any(event.revealable for event in seen_by(TABLE, outcome.events))
        assert sum(len(throw.faces) for throw in outcome.throws) == outcome.table.seal.used - before.seal.used


def test_the_numbers_of_the_gms_characters_are_in_no_public_event():
    numbered = (
        StressChanged, dice.Tested, dice.ActionRolled, adrenaline.AdrenalineLasts,
        grit.CounterChanged, grit.Bought,
    )  # fmt: skip
    secrets = [
        event
        for _, outcome in steps()
        for event in outcome.events
        if isinstance(event, numbered)
        and any(f.run_by_gm and f.id == event.who.id for f in outcome.table.state.characters)
    ]
    assert len(secrets) > 50
    assert all(event.to != TABLE for event in secrets)


def test_an_event_brings_a_character_at_most_one_panic_test_and_none_under_adrenaline():
    tests = 0
    for before, outcome in steps():
        if any(isinstance(event, WoundChanged) for event in outcome.events):
            continue
        rushing = {fighter.id for fighter in before.state.characters if fighter.adrenaline}
        own_rolls, brought = before.state.house.own_panic_tests, Counter()
        players = {fighter.id for fighter in before.state.characters if fighter.player}
        for event in outcome.events:
            rolled = isinstance(event, dice.Tested | dice.TestSkipped) and event.why == "panic"
            if isinstance(event, Harmed | Grazed):
                brought.clear()
            elif isinstance(event, adrenaline.AdrenalineCame):
                rushing.add(event.who.id)
            elif isinstance(event, adrenaline.AdrenalineEnded):
                rushing.discard(event.who.id)
            elif rolled or isinstance(event, panic.Panicked | panic.PanicTestDue):
                assert event.who.id not in rushing
            # A player's own roll answers a test that an earlier event brought.
            if isinstance(event, panic.PanicTestDue) or (
                rolled and not (own_rolls and event.who.id in players)
            ):
                brought[event.who.id] += 1
                assert brought[event.who.id] == 1
                tests += 1
    assert tests > 10


def test_no_token_or_stress_falls_below_zero():
    fighters = [fighter for _, outcome in steps() for fighter in outcome.table.state.characters]
    assert min(min(fighter.nice, fighter.damnit, fighter.stress) for fighter in fighters) == 0


def test_damnit_can_always_be_spent_so_that_every_shop_closes():
    states = [outcome.table.state for _, outcome in steps()]
    shops = [(state, prompt) for state in states for prompt in state.prompts if isinstance(prompt, Shop)]
    assert len(shops) > 10
    for state, shop in shops:
        while (basket := Basket(state, shop)).owes_damnit():
            owed = next(pick for pick in basket.options() if basket.menu[pick.item].damnit)
            shop = changed(shop, picks=(*shop.picks, owed))
        assert min(basket.nice, basket.damnit) >= 0


def test_with_no_gm_the_routine_is_always_legal_and_leaves_nothing_waiting_for_one():
    for n, (_, outcome) in enumerate(steps()[::10]):
        table, rolls = outcome.table, ScriptedDice(n)
        for _ in range(300):
            if not (command := WESTERN.routine(table.state)):
                break
            result = apply(WESTERN, table, MASTER, command, rolls)
            assert not isinstance(result, Refusal), (command, result)
            table = result.table
        players = {fighter.id for fighter in table.state.characters if fighter.player}
        assert not command
        assert all(prompt.awaited and set(prompt.awaited) <= players for prompt in table.state.prompts)
