import pytest

from bot.app import REGISTRY
from bot.ui import flow as slots
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.registry import Registry


def test_the_order_of_flows_changes_nothing():
    turned = Registry(REGISTRY.common[::-1], {game: flows[::-1] for game, flows in REGISTRY.flows.items()})
    assert turned.version == REGISTRY.version
    for one in (one for flow in REGISTRY.common for one in flow.added):
        for game in ("", *REGISTRY.games):
            assert turned.added(game, one.slot, one.key) == REGISTRY.added(game, one.slot, one.key)


def test_two_flows_cannot_take_one_place():
    rival = Flow()
    rival.add(slots.HANDLER, print, key="/roll")
    with pytest.raises(TypeError, match="place 0 of /roll"):
        Registry([*REGISTRY.common, rival], {})


def test_the_version_follows_what_a_button_can_carry():
    def version(step):
        flow = Flow()
        flow.step(step)
        return Registry([flow], {}).version

    def pick(view, hero: int, hidden: bool = False) -> Page: ...

    first = version(pick)

    def pick(view, hidden: bool, hero: int = 0) -> Page: ...

    assert version(pick) != first
