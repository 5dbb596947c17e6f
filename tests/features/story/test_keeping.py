"""Every thing of the story is undone, logged, exported and imported, and a secret one stays so."""

import json

import pytest

from rules.core.things import Story

# Typed in the group, and a word of what the journal then says.
OPEN = {
    "/clock Тревога 6": "Тревога",
    "/clock Банда против Шериф 4": "Погоня",
    "/give Кира 2 стимулятора": "2 стимулятора",
    "/npc Мадам Ю: хозяйка бара": "хозяйка бара",
    "/check Кира против Борис": "Состязание",
    "/check вместе": "Общее дело",
    "/companion Дрон": "Дрон",
}


async def imported(evening, file):
    evening.group = evening.telegram.group("Суббота", evening.gm, evening.kira)
    link = (await evening.say(evening.gm, "/import")).buttons[0].url
    await evening.whisper(evening.gm, f"/start {link.split('=')[1]}")
    return await evening.upload(evening.gm, "campaign.json", file.encode())


async def furnished(evening, game="eden"):
    await evening.open(game, evening.kira, evening.boris)
    await evening.whisper(evening.kira, "/start")
    for command in OPEN:
        await (evening.kira if "Дрон" in command else evening.gm).says(command)
    await evening.gm.sends_picture("/whisper Кира письмо")
    await evening.whisper(evening.kira, "/note дневник")


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_each_is_in_the_log_and_comes_back_from_an_export_less_the_players_notes(evening, game):
    await furnished(evening, game)
    before, file = await evening.table(), await evening.file(evening.gm, "/export")
    assert "дневник" in await evening.file(evening.kira, "/log")
    await imported(evening, file)
    assert (await evening.table()).state == before.state
    log = await evening.file(evening.gm, "/log")
    assert [word for word in (*OPEN.values(), "письмо") if word not in log] == []
    assert "дневник" not in evening.heard(evening.private(evening.gm)) + file + log


async def test_the_gm_undoes_each_and_never_a_players_note(evening):
    await furnished(evening)
    for _ in range(len(OPEN) + 1):
        await evening.gm.says("/undo")
    table = await evening.table()
    assert (table.state.story, len(table.state.characters), table.state.prompts) == (Story(), 2, ())
    assert [note.text for note in table.diaries[evening.kira.id].notes] == ["дневник"]
    assert "дневник" not in evening.heard() + evening.heard(evening.private(evening.gm))
    assert "письмо" not in evening.heard()


async def test_a_file_with_an_impossible_thing_is_refused_with_its_place(evening):
    await furnished(evening)
    file = await evening.file(evening.gm, "/export")
    spoil = {
        "clocks": lambda part: part["all"][0].update(filled=7),
        "belongings": lambda part: part["all"].append([999, "ключ", 1]),
        "people": lambda part: part["all"][0].update(standing=9),
        "handouts": lambda part: part["all"][0]["file"].update(id="https://example.org/a.png"),
        "contests": lambda part: part["all"][0].update(purpose="я" * 301),
    }
    for name, change in spoil.items():
        campaign = json.loads(file)
        change(campaign["table"]["state"]["story"][name])
        assert f"$.table.state.story.{name}" in (await imported(evening, json.dumps(campaign))).text
