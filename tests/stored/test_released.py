"""What a released version stored or sent opens and plays on. The fixtures are never rewritten."""

import json
from pathlib import Path

import pytest

from bot.operations.log_check import verify
from bot.storage import formats
from bot.storage.backup import restore
from rules.core.data import changed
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
    card, buttons = await evening.say(evening.gm, "/help"), read(folder / f"{game}.buttons.json")

    async def tap(user, label):
        (data,) = (data for text, data in buttons.items() if label in text)
        await evening.forge(user, card, data)

    return tap


async def still_has_its_past(evening):
    assert "Капитан — предатель" in await evening.file(evening.gm, "/log")
    assert "4 dice match the seed" in verify(await evening.file(evening.gm, "/log", evening.group))
    assert "1d20+5" in (await evening.say(evening.kira, "/roll атака")).text
    for _ in range(2):
        assert "отменяет" in (await evening.say(evening.gm, "/undo")).text


def test_the_present_format_has_its_fixtures():
    assert [folder.name for folder in FOLDERS] == [f"format-{n + 1}" for n in range(formats.FORMAT)]


@released
async def test_an_eden_wound_saved_before_its_cover_is_covered_and_lands(evening, folder):
    tap = await restored(evening, folder, "eden")
    await tap(evening.boris, "Прикроет Борис")
    await evening.tap(evening.boris, "Принять")
    # A 5 and the enemy's +1 make a medium wound.
    assert ((await evening.sheet("Кира")).wound, (await evening.sheet("Борис")).wound) == (0, 2)
    await still_has_its_past(evening)


@released
async def test_a_western_basket_saved_half_full_is_finished(evening, folder):
    tap = await restored(evening, folder, "western")
    await tap(evening.kira, "+1 к выстрелам")
    await tap(evening.kira, "Готово")
    assert (await evening.sheet("Борис")).stress == 9 - 4 - 1
    assert (await evening.sheet("Билл")).character == 11
    await still_has_its_past(evening)


@released
@pytest.mark.parametrize("game", ["eden", "western"])
async def test_an_exported_campaign_is_imported_with_its_choice_still_waiting(evening, folder, game):
    await evening.whisper(evening.gm, "/start")
    await evening.say(evening.gm, "/import")
    await evening.upload(evening.gm, "campaign.json", (folder / f"{game}.campaign.json").read_bytes())
    table = await evening.table()
    assert (table.game, table.state.scene.title, len(table.state.prompts)) == (game, "Порт", 1)
    assert [note.text for note in table.notes] == ["Капитан — предатель"]


@released
def test_every_released_button_keeps_its_name_and_the_order_of_its_fields(folder):
    kinds = shapes.buttons()
    for name, old in read(folder / "buttons.json").items():
        now = shapes.fields(kinds[name])
        assert list(now)[: len(old)] == old, name
        assert not any(list(now.values())[len(old) :]), name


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
    monkeypatch.setitem(
        formats.UPGRADES, formats.FORMAT, lambda game, part, plain: plain | {"title": f"{game} {part}"}
    )
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
    assert formats.load("eden", "table", stored) == changed(table, title="eden table")
