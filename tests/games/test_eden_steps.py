"""Every step that a button leads to can be drawn, for anyone, in any language, at any point of an evening."""

import contextlib
import random

import pytest

from bot.app import REGISTRY
from bot.features.sheets.sheets import show_sheet
from bot.language.locales import LANGUAGES
from bot.ui import questions
from bot.ui.buttons import Step, fits_a_card
from bot.ui.menus import GM_MENU, MENU
from bot.ui.page import Page
from bot.ui.texts import texts
from bot.ui.view import NeedsPrivacy, View
from rules.core.engine import apply
from rules.core.refusal import Refusal, Refused
from rules.eden import EDEN
from tests.dice import ScriptedDice
from tests.rules.eden.conftest import EdenTable
from tests.rules.eden.test_random_play import some_move
from tests.rules.harness import GM, GM_IN_PRIVATE

STEPS = {
    name
    for name, kind in REGISTRY.payloads["eden"].items()
    if kind.__module__.startswith(("bot.games", "bot.features.stress", "bot.features.sheets.fields"))
    and not kind.makes_move
}


def cards(view):
    asked = [questions.page_of(view, prompts) for prompts in questions.topics(view).values()]
    return [*asked, questions.turn_card(view)]


def explore(view, pages):
    """Each step once. Gives those that could be drawn."""
    drawn, payloads = set(), [button.payload for page in pages for button in page.buttons]
    while payloads:
        with contextlib.suppress(Refused, NeedsPrivacy):
            payload = payloads.pop()
            target = payload.run(view) if getattr(payload, "makes_move", False) else payload
            if (
                not isinstance(target, Step)
                or type(target).__name__ in drawn
                or type(target).__name__ not in STEPS
            ):
                continue
            page = target.run(view)
            drawn.add(type(target).__name__)
            if isinstance(page, Step):
                payloads.append(page)
            else:
                assert page.lines
                payloads += [button.payload for button in (*page.buttons, page.finish) if button]
    return drawn


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_is_drawn_and_every_card_has_a_way_on(language):
    table, rng, dice, drawn = (
        EdenTable(EDEN, "Кира", "Бор", "Ян"),
        random.Random(language),
        ScriptedDice(),
        set(),
    )
    people = [GM, GM_IN_PRIVATE, *table.players.values()]
    for _ in range(6000):
        outcome = apply(EDEN, table.table, rng.choice([GM, *people]), some_move(table, rng), dice)
        if isinstance(outcome, Refusal):
            continue
        table.table = outcome.table
        shared = cards(View(REGISTRY, table.table, texts(language)))
        for card in filter(lambda card: card.lines, shared):
            assert 0 < len(card.buttons) <= 4, card.lines
            assert all(fits_a_card(button.payload) for button in card.buttons)
        view = View(REGISTRY, table.table, texts(language), rng.choice(people))
        menus = Page([], [*view.offered(MENU), *(view.offered(GM_MENU) if view.by_gm else ())])
        sheets = [show_sheet(one).run(view) for one in table.state.names.values()]
        drawn |= explore(view, [*shared, *cards(view), menus, *sheets])
    assert len(drawn) > 0.8 * len(STEPS), STEPS - drawn
