"""A small part of what `benchmarks.adventures` plays."""

import pytest

from benchmarks.adventures import PARTIES, play
from bot.app import REGISTRY
from bot.features.adventures.shelf import built_in


@pytest.mark.parametrize("key", built_in(REGISTRY, "ru"))
def test_random_plays_end_and_reach_every_scene(key):
    adventure = built_in(REGISTRY, "ru")[key]
    parties = [1] * 40 + [*PARTIES] * 2
    plays = [play(adventure, party, seed, sensible=False) for seed, party in enumerate(parties)]
    assert set().union(*(one.scenes for one in plays)) == {scene.title for scene in adventure.script.scenes}
    assert {one.ending for one in plays} == {"good", "mixed", "bad"}


@pytest.mark.parametrize(
    ("game", "always", "sometimes"),
    [
        ("eden", {"Checked", "FateAnnounced", "StressChanged", "FightStarted"}, {"Covered", "BoughtDown"}),
        ("eden2", {"DealStruck", "Indulged", "FightStarted"}, {"BrokeDown"}),
        ("western", {"Shot", "WaveringChanged", "PanicTestDue"}, {"AdrenalineCame", "GritActionBegun"}),
        ("western2", {"FieldLaid", "Heartened"}, {"WaveringChanged"}),
    ],
)
def test_a_lone_hero_meets_the_rules(game, always, sometimes):
    plays = [play(built_in(REGISTRY, "ru")[game], 1, seed, sensible=True) for seed in range(12)]
    met = [{type(event).__name__ for event in one.events} for one in plays]
    assert always <= set.intersection(*met)
    assert sometimes <= set.union(*met)
