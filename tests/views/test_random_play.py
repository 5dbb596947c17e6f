"""What must hold after any legal moves, in either game."""

from collections import Counter
from functools import cache

import pytest

from bot.games import GAMES
from bot.practice.markup import parse_html
from bot.storage import formats
from bot.ui.buttons import LONGEST_DATA
from bot.ui.lines import line_of
from bot.ui.menu import board
from bot.ui.view import Recipe
from rules.core import cast
from rules.core.data import changed
from rules.core.events import TABLE, seen_by
from rules.core.move import Command
from rules.core.refusal import Refusal
from rules.core.table import Actor, Entry
from rules.eden.state import OVERLOAD
from rules.western import adrenaline, dice, grit, panic, sheets, stress
from rules.western.menus import Basket
from rules.western.prompts import Shop
from tests.views.monkey import Monkey

SEEDS = range(6)
MOVES = 250
NEWCOMER = Actor(99, "Гость")


def inspect(monkey, view, page, screen=None):
    for text in page.texts():
        parse_html(text)
    buttons = [button for row in page.rows for button in row]
    assert all(button.label.strip() and len(button.data.encode()) <= LONGEST_DATA for button in buttons)
    assert all(len(row) <= 8 for row in page.rows)
    for payload in monkey.payloads(page):
        assert payload is not None
        if isinstance(payload, Command | Recipe):
            command = payload.command(view) if isinstance(payload, Recipe) else payload
            actor = NEWCOMER if isinstance(command, cast.Join | cast.Claim) else view.actor
            outcome = monkey.attempt(actor, command)
            # A shop's card is drawn once, so «done» is on it before the Damnit! is spent.
            assert not isinstance(outcome, Refusal) or outcome.reason in ("western.spend_damnit",), (
                command,
                outcome,
            )
    if screen and view.reader == TABLE and monkey.table.game == "western":
        assert screen.draw(monkey.view(view.actor, scrambled(monkey.table), form=True)) == page, screen


def scrambled(table):
    """Other numbers on the GM's sheets, behind the same visible tags."""

    def other(fighter):
        numbers = {
            name: getattr(fighter, name) % 19 + 1 for name in (*sheets.ABILITIES, "fatigue", "shock", "load")
        }
        stress = numbers["character"] + 1 if fighter.over_limit else 0
        return changed(
            fighter, **numbers, stress=stress, nice=fighter.nice + 3, adrenaline=fighter.adrenaline * 2
        )

    characters = tuple(other(f) if f.run_by_gm else f for f in table.state.characters)
    return changed(table, state=changed(table.state, characters=characters))


@cache
def played(game, seed):
    """Every page on the way is inspected: it is valid, and every move that it offers is accepted."""
    monkey = Monkey(game, seed, inspect)
    return monkey, [monkey.step() for _ in range(MOVES)]


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in SEEDS], ids=str)
def evening(request):
    return played(*request.param)


def western_steps():
    return [step for seed in SEEDS for step in played("western", seed)[1]]


def test_state_and_events_survive_saving(evening):
    for _, _, outcome in evening[1]:
        table, entry = outcome.table, Entry(0, outcome.events, outcome.throws)
        assert formats.load(table.game, "table", formats.dump(table)) == table
        assert formats.load(table.game, "entry", formats.dump(entry)) == entry


def test_every_event_renders_for_the_gm_at_the_end_of_the_campaign(evening):
    monkey, steps = evening
    view = monkey.view(Actor(monkey.table.gms[0], "", behind_screen=True))
    lines = [line_of(view, event) for step in steps for event in seen_by("gm", step.outcome.events)]
    assert len(lines) > MOVES / 2
    assert all(parse_html(line)[0] for line in lines)


def test_the_gm_can_answer_every_waiting_choice_and_move_every_fight_on(evening):
    monkey, steps = evening
    for step in steps:
        table = step.outcome.table
        view = monkey.view(Actor(table.gms[0], "", behind_screen=True), table)
        pages = [view.presenter.prompt(view, prompt) for prompt in table.state.prompts]
        if not pages and view.presenter.game.to_act(table.state) is not None:
            pages = [view.presenter.next_moves(view)]
        for page in pages:
            moves = [payload for payload in monkey.payloads(page) if isinstance(payload, Command)]
            assert any(view.may(move) for move in moves), page.lines


def test_hidden_dice_never_reach_the_table(evening):
    for before, _, outcome in evening[1]:
        shown = [event for event in seen_by(TABLE, outcome.events) if event.revealable]
        open_dice = outcome.throws or outcome.table.state.real_dice != before.state.real_dice
        assert open_dice or not shown or any(getattr(event, "amended", False) for event in shown)
        assert sum(len(throw.faces) for throw in outcome.throws) == max(
            outcome.table.seal.used - before.seal.used, 0
        )


def test_eden_stress_stays_within_its_nine_cells():
    steps = [step for seed in SEEDS for step in played("eden", seed)[1]]
    seen = {hero.stress for step in steps for hero in step.outcome.table.state.characters}
    assert seen == set(range(OVERLOAD + 1))


def test_the_numbers_of_the_gms_characters_are_in_no_public_event_and_on_no_board():
    numbered = (
        stress.StressChanged,
        dice.Tested,
        dice.ActionRolled,
        adrenaline.AdrenalineLasts,
        grit.CounterChanged,
        grit.Bought,
    )
    secrets = 0
    for seed in SEEDS:
        monkey, steps = played("western", seed)
        for step in steps:
            table = step.outcome.table
            theirs = {fighter.id for fighter in table.state.characters if fighter.run_by_gm}
            about = [e for e in step.outcome.events if isinstance(e, numbered) and e.who.id in theirs]
            assert all(event.to != TABLE for event in about)
            assert board(monkey.view(None, scrambled(table))) == board(monkey.view(None, table))
            secrets += len(about)
    assert secrets > 50


def test_a_character_takes_at_most_one_panic_test_an_event_and_none_under_adrenaline():
    tests = 0
    for before, _, outcome in western_steps():
        rushing = {fighter.id for fighter in before.state.characters if fighter.adrenaline}
        tested = Counter()
        for event in outcome.events:
            if isinstance(event, adrenaline.AdrenalineCame):
                rushing.add(event.who.id)
            elif isinstance(event, adrenaline.AdrenalineEnded):
                rushing.discard(event.who.id)
            elif isinstance(event, panic.Panicked):
                assert event.who.id not in rushing
            elif isinstance(event, dice.Tested | dice.TestSkipped) and event.why == "panic":
                assert event.who.id not in rushing
                tested[event.who.id] += 1
        assert all(count == 1 for count in tested.values())
        tests += len(tested)
    assert tests > 10


def test_no_token_or_stress_falls_below_zero():
    fighters = [fighter for step in western_steps() for fighter in step.outcome.table.state.characters]
    assert min(min(fighter.nice, fighter.damnit, fighter.stress) for fighter in fighters) == 0


def test_damnit_can_always_be_spent_so_that_every_shop_closes():
    shops = 0
    for step in western_steps():
        state = step.outcome.table.state
        for shop in (prompt for prompt in state.prompts if isinstance(prompt, Shop)):
            while (basket := Basket(state, shop)).owes_damnit():
                shop = changed(
                    shop, picks=(*shop.picks, next(p for p in basket.options() if basket.menu[p.item].damnit))
                )
            assert min(basket.nice, basket.damnit) >= 0
            shops += 1
    assert shops > 10
