"""Whatever words offer is a legal move, at tables in every state."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from benchmarks.named_moves import SETS, judged
from benchmarks.situations import BORIS, table_for
from bot.app import REGISTRY
from bot.features.declarations.meaning import deed_in
from bot.features.declarations.proposal import card, deed_choices, do_deed
from bot.ui.buttons import fits_a_card
from bot.ui.texts import texts
from bot.ui.view import View, group_view
from rules.core import Command
from rules.core.engine import Outcome, apply
from tests.dice import ScriptedDice

ROWS = (SETS / "tuning.tsv").read_text(encoding="utf-8").splitlines()[::20]
SITUATIONS = sorted({row.split("\t")[0].removesuffix(".b") for row in ROWS})
LINES = [row.split("\t")[2] for row in ROWS if row.split("\t")[1] in ("move", "check")]


@pytest.mark.parametrize("situation", SITUATIONS)
@seed(23)
@settings(max_examples=40, database=None, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=2).map(", ".join))
def test_every_move_that_words_offer_is_on_the_engines_list_and_can_be_made(situation, words):
    table = table_for(situation)
    game, hero = REGISTRY.games[table.game], table.state.names[BORIS.name]
    if not (deed := deed_in(group_view(REGISTRY, table), hero, words)):
        return
    table = apply(game, table, BORIS, deed, ScriptedDice()).table
    assert table.seal.used == table_for(situation).seal.used
    mine, (declared,) = View(REGISTRY, table, texts("ru"), BORIS), table.state.story.declarations.open
    on_card = card(group_view(REGISTRY, table), declared.id).buttons
    assert 0 < len(on_card) <= 4 and all(fits_a_card(button.payload) for button in on_card)
    legal = {(option.kind, option.about) for option in mine.options(hero)}
    for button in (*on_card, *deed_choices(declared.id).run(mine).buttons):
        if isinstance(step := button.payload, do_deed):
            assert step.kind == "way" or (step.kind, step.about) in legal
            if isinstance(move := step.run(mine), Command):
                assert isinstance(apply(game, table, BORIS, move, ScriptedDice()), Outcome)


def test_the_weights_still_fit_the_code_and_the_tuning_set():
    marks = [judged(row)[2:] for row in ROWS]
    assert sum(right for right, _ in marks) >= 0.9 * len(marks) > 500
    assert sum(sure > right for right, sure in marks) <= 0.01 * len(marks)
