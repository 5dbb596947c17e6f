"""What a released version stored or sent opens and plays on. The fixtures are never rewritten."""

import json
from pathlib import Path

import pytest

from bot.operations.log_check import verify
from bot.practice import Message
from bot.storage import formats
from bot.storage.backup import restore
from bot.ui import buttons
from rules.core.data import changed
from rules.eden import EDEN
from tests.stored import shapes

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
released = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


async def restored(evening, folder, game):
    """Gives a way to tap the buttons that were on screen."""
    await evening.stop()
    await restore(evening.settings, folder / f"{game}.backup.gz", replace=True)
    await evening.start()
    card, sent = await evening.say(evening.gm, "/help"), read(folder / f"{game}.buttons.json")

    async def tap(user, label):
        (data,) = (data for text, data in sent.items() if label in text)
        await evening.forge(user, card, data)

    return tap


async def still_has_its_past(evening):
    assert "Капитан — предатель" in await evening.file(evening.gm, "/log")
    assert "4 dice match the seed" in verify(await evening.file(evening.gm, "/log", evening.group))
    assert "1d20+5" in (await evening.say(evening.kira, "/roll атака")).text
    for _ in range(2):
        assert "отменяет" in (await evening.gm.undoes()).text


def test_the_present_format_has_its_fixtures():
    assert [folder.name for folder in FOLDERS] == [f"format-{n + 1}" for n in range(formats.FORMAT)]


@released
async def test_an_eden_wound_saved_before_its_cover_is_covered_and_lands(evening, folder):
    tap = await restored(evening, folder, "eden")
    if folder == FOLDERS[0]:
        await tap(evening.boris, "Прикроет Борис")
    else:
        await tap(evening.boris, "Прикрыть")
        await evening.boris.presses("eden.button.cover_myself")
    await evening.boris.accepts()
    # A 5 and the enemy's +1 make a medium wound.
    assert ((await evening.sheet("Кира")).wound, (await evening.sheet("Борис")).wound) == (0, 2)
    await still_has_its_past(evening)


@released
async def test_a_western_basket_saved_half_full_is_finished(evening, folder):
    tap = await restored(evening, folder, "western")
    if folder == FOLDERS[0]:
        await tap(evening.kira, "+1 к выстрелам")
        await tap(evening.kira, "Готово")
    else:
        await tap(evening.kira, "Потратить")
        await evening.kira.picks("+1 к выстрелам")
        await evening.kira.checks_out()
    assert (await evening.sheet("Борис")).stress == 9 - 4 - 1
    assert (await evening.sheet("Билл")).character == 11
    await still_has_its_past(evening)


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_the_storys_things_and_an_adventure_of_format_2_are_still_there(evening, game):
    await restored(evening, FOLDERS[1], game)
    assert "2 из 6" in (await evening.kira.opens("/menu")).text
    assert "стимулятор" in (await evening.kira.opens("/sheet")).text
    assert "хозяйка" in (await evening.kira.says("/npc Ю")).text
    assert "Не верю капитану" in await evening.file(evening.kira, "/log")
    assert (await evening.whisper(evening.vera, "/play")).buttons


@released
@pytest.mark.parametrize("game", ["eden", "western"])
async def test_an_exported_campaign_is_imported_with_its_choice_still_waiting(evening, folder, game):
    await evening.whisper(evening.gm, "/start")
    await evening.say(evening.gm, "/import")
    await evening.upload(evening.gm, "campaign.json", (folder / f"{game}.campaign.json").read_bytes())
    table = await evening.table()
    assert (table.game, table.state.scene.title, len(table.state.prompts)) == (game, "Порт", 1)
    assert [note.text for note in table.notes] == ["Капитан — предатель"]


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_button_of_every_kind_that_was_released_acts_or_answers(evening, game):
    """Each is tapped by the GM, at the table that it was drawn for or an earlier state of it."""
    e, folder, acted = evening, FOLDERS[0], 0
    await restored(e, folder, game)
    for person in (e.gm, e.kira, e.boris):
        await e.whisper(person, "/start")
    keys = [
        key
        for key in await e.redis.keys()
        if not key.endswith((b"lanes", b"workers")) and b":seen:" not in key
    ]
    saved = {key: await e.redis.dump(key) for key in keys}
    for data in read(folder.parent / "sent-by-release-1.json")[game]:
        assert e.catalog.decode(game, buttons.unpack(data).payload), data
        for key, value in saved.items():
            await e.redis.restore(key, 0, value, replace=True)
        markup = {"inline_keyboard": [[{"text": "Кнопка", "callback_data": data}]]}
        card = e.telegram.post(e.group, Message(e.telegram.bot.id, "Карточка", markup=markup))
        moves, calls = (await e.table()).moves, len(e.telegram.calls)
        toast = await e.forge(e.gm, card, data)
        assert toast or any("chat_id" in call.params for call in e.telegram.calls[calls:]), data
        assert "сломалось" not in toast, data
        acted += not (table := await e.table()) or table.moves != moves
    assert acted > 20


@released
def test_every_released_move_and_action_keeps_the_order_of_its_fields(folder):
    kinds = shapes.buttons()
    kept = {name: old for name, old in read(folder / "buttons.json").items() if name in kinds}
    assert len(kept) > 130
    for name, old in kept.items():
        now = shapes.fields(kinds[name])
        assert list(now)[: len(old)] == old, name
        assert not any(list(now.values())[len(old) :]), name


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_table_of_format_1_keeps_its_ways_and_hears_once_of_the_new_rulings(evening, game):
    await restored(evening, FOLDERS[0], game)
    house = (await evening.table()).state.house
    assert house == type(house)() != evening.catalog.rules[game].start.house
    told = [(await evening.kira.says("/roll")).text for _ in range(2)]
    assert ["/settings" in text for text in told] == [True, False]


def test_stored_shapes_only_gain_optional_fields_unless_the_format_is_raised():
    kinds = shapes.stored()
    for name, old in read(FOLDERS[-1] / "stored.json").items():
        now = shapes.fields(kinds[name])
        assert set(old) <= now.keys(), name
        assert not any(required for field, required in now.items() if field not in old), name


async def test_an_older_table_passes_through_the_upgrade_steps(evening, monkeypatch):
    await evening.open("eden", evening.kira)
    table = await evening.table()
    stored = formats.dump(table)
    monkeypatch.setitem(formats.UPGRADES, formats.FORMAT, lambda part, plain: plain | {"title": part})
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
    assert formats.load(EDEN, "table", stored) == changed(table, title="table")
