"""A small part of what `benchmarks.field` plays."""

import pytest

from benchmarks.field import fight, manoeuvres, stands_still
from bot.games.western.places import READY


@pytest.mark.parametrize("field", READY)
def test_fights_end_and_cover_and_flanks_pay(field):
    wins = [fight(field, seed, manoeuvres, stands_still).won for seed in range(5)]
    assert None not in wins
    assert sum(wins) >= 4
    assert fight(field, 0, stands_still, None).won is not None
