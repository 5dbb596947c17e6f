"""What formats 1 and 2 could hold and their fixtures do not, written as those formats wrote it."""

import json
from pathlib import Path

import msgspec
import pytest

from bot.storage import formats
from bot.storage.connection import PREFIX
from rules.core.checks import CalledOff, Check
from rules.core.events import TABLE, Who
from rules.core.fields import ValueSet
from rules.core.fights import Aimed, FightEnded
from rules.eden import EDEN
from rules.eden.prompts import Freeze
from rules.western import WESTERN
from tests.stored.test_released import restored

HERE = Path(__file__).parent
PLANS = [{"id": 900, "title": "Банк", "foes": "Билл\nДжо х2"}, {"id": 901, "title": "Банк", "foes": "+1"}]


def campaign(number, game):
    return json.loads((HERE / f"format-{number}/{game}.campaign.json").read_text(encoding="utf-8"))


async def opens_the_bank(e):
    desk = e.private(e.gm)
    await e.gm.goes_as_gm("button.adventure", "button.all_scenes", chat=desk)
    await e.gm.picks("Банк", chat=desk)
    await e.gm.presses("button.open_plan", chat=desk)
    table = await e.table()
    assert table.state.scene.title == "Банк"
    assert {"Билл", "Джо 1", "Джо 2"} <= table.state.names.keys()
    # Enemies that cannot be read are still the GM's words.
    assert [(scene.title, scene.secret) for scene in table.prepared[-2:]] == [
        ("Банк", ""),
        ("Банк 2", "Враги: +1"),
    ]
    return table


@pytest.mark.parametrize("number", [1, 2])
async def test_plans_in_redis_become_scenes_beside_those_of_the_script(evening, number):
    await restored(evening, HERE / f"format-{number}", "eden")
    table = await evening.table()
    key = f"{PREFIX}table:{table.id}"
    plain = msgspec.msgpack.decode((await evening.redis.hget(key, "data"))[1:]) | {
        "plans": PLANS,
        "serial": 901,
    }
    await evening.redis.hset(key, "data", bytes([number]) + msgspec.msgpack.encode(plain))
    await evening.kira.says("/roll")
    assert (await evening.redis.hget(key, "data"))[0] == formats.FORMAT
    assert (await opens_the_bank(evening)).prepared[:-2] == table.prepared


async def test_plans_in_a_file_become_scenes(evening):
    file = campaign(1, "eden")
    file["table"] |= {"plans": PLANS, "serial": 901}
    await evening.whisper(evening.gm, "/start")
    await evening.say(evening.gm, "/import")
    await evening.upload(evening.gm, "campaign.json", json.dumps(file).encode())
    await opens_the_bank(evening)


def test_a_sides_target_becomes_that_of_each_who_has_picked_none():
    state = campaign(2, "eden")["table"]["state"]
    (kira, boris), (enemy,) = (
        [one["id"] for one in side] for side in (state["characters"], state["fight"]["enemies"])
    )
    state["fight"] |= {"targets": {"heroes": enemy, "enemies": kira}, "aims": {str(enemy): boris}}
    figures = formats.upgrade(EDEN, "state", 2, state).figures
    assert [figure.target for figure in figures] == [enemy, enemy, boris]


def test_called_checks_keep_their_terms():
    eden = [
        {
            "is": "Check",
            "id": 1,
            "waiting": [5],
            "difficulty": 4,
            "skill": 0,
            "solo": True,
            "reason": "замок",
        },
        {"is": "Check", "id": 2, "waiting": [5], "difficulty": 3, "freeze": True},
    ]
    assert formats.upgrade(EDEN, "state", 2, {"prompts": eden}).prompts == (
        Check(id=1, waiting=(5,), skill="0", difficulty=4, purpose="замок", alone=True),
        Freeze(id=2, waiting=(5,), difficulty=3),
    )
    western = [{"is": "Check", "id": 1, "waiting": [[5, "Кира"]], "attribute": "aim", "modifier": -2}]
    assert formats.upgrade(WESTERN, "state", 2, {"prompts": western}).prompts == (
        Check(id=1, waiting=(5,), skill="aim", difficulty=-2),
    )


def test_events_that_each_game_had_become_the_common_ones():
    def read(game, *events):
        entry = {"at": 0, "events": [{"to": "table", **event} for event in events]}
        return formats.upgrade(game, "entry", 1, entry).events

    kira = Who(5, "Кира")
    assert read(
        EDEN,
        {"is": "Corrected", "who": [5, "Кира"], "value": "wound", "was": 0, "now": 2},
        {"is": "FightEnded", "ending": "heroes_yield"},
        {"is": "RulingsOffered", "rules": ["instant_wounds"]},
    ) == (ValueSet(TABLE, kira, "wound", 0, 2), FightEnded(TABLE, False, "heroes_yield"))
    assert read(
        WESTERN,
        {"is": "Aimed", "who": [5, "Кира"], "target": [6, "Билл"]},
        {"is": "CheckCalledOff", "purpose": "замок"},
    ) == (Aimed(TABLE, (kira,), Who(6, "Билл")), CalledOff(TABLE, "замок"))
