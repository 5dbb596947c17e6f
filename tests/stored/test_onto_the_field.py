"""A fight of format 2, with its hand-set facts, moves onto the usual field."""

from bot.app import REGISTRY
from bot.storage import formats
from bot.ui.lines import line_of
from bot.ui.texts import strip
from bot.ui.view import group_view
from rules.western import WESTERN, ground
from rules.western.state import Stance
from tests.stored.test_upgrades import campaign


def fight(**facts):
    """Кира and Борис against Билл."""
    state = campaign(2, "western")["table"]["state"]
    for one, name in zip(state["characters"], ("kira", "boris", "bill"), strict=True):
        one |= facts.get(name, {})
    state["prompts"] = facts.get("prompts", [])
    return formats.upgrade(WESTERN, "state", 2, state)


def metres(state):
    return [ground.spot_of(state, one).at for one in state.characters]


def test_the_sides_stand_15_metres_apart_and_keep_their_cover_and_their_fire():
    state = fight(kira={"stance": 1, "placed": True, "crossfire": True}, boris={"under_fire": False})
    kira, boris, _ = state.characters
    assert (metres(state), kira.stance, kira.crossfire) == ([0, 0, 15], Stance.COVER, True)
    assert (bool(kira.shooters(state.turn)), boris.shooters(state.turn)) == (True, [])


def test_those_in_melee_are_next_to_an_enemy_and_one_with_an_enemy_near_is_10_metres_off():
    assert metres(fight(kira={"stance": 3}, boris={"enemy_near": True})) == [15, 5, 15]
    both = fight(kira={"stance": 3}, bill={"stance": 3})
    assert [ground.in_melee(both, one) for one in both.characters] == [True, False, True]


def test_a_panic_that_waited_to_be_placed_runs_and_a_spent_qualm_is_gone():
    state = fight(
        kira={"panic": {"since_turn": 1, "behaviour": "unplaced"}},
        boris={"effects": [{"kind": "qualm", "first_turn": 0, "last_turn": None, "value": -3, "against": 7}]},
        prompts=[{"is": "Whereabouts", "id": 9, "who": [1, "Кира"]}],
    )
    kira, boris, _ = state.characters
    assert (kira.panic.behaviour, boris.effects, state.prompts) == ("runs", (), ())


def test_the_journal_still_tells_the_facts_that_were_set():
    changes = [("under_fire", 1, 0), ("enemy_near", 0, 1), ("idle", 0, 1), ("stance", 0, 3), ("stance", 3, 1)]
    events = [
        {"is": "ValueSet", "to": "table", "who": [1, "Кира"], "value": value, "was": was, "now": now}
        for value, was, now in changes
    ]
    view = group_view(REGISTRY, formats.upgrade(WESTERN, "table", 2, campaign(2, "western")["table"]))
    read = formats.upgrade(WESTERN, "entry", 2, {"at": 0, "events": events}).events
    assert [strip(line_of(view, event)).removeprefix("📍 Кира ") for event in read] == [
        "· под огнём: нет",
        "· враг рядом: да",
        "· без дела: да",
        "· в рукопашной: да",
        "теперь в укрытии.",
    ]
