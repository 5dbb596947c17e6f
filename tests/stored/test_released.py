"""What a released version stored or sent opens and plays on. The fixtures are never rewritten."""

import json
from pathlib import Path

import pytest

from bot.app import REGISTRY
from bot.operations.log_check import verify
from bot.storage import formats
from bot.storage.backup import restore
from rules.core.data import changed
from rules.eden import EDEN
from tests.stored import shapes

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
released = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


async def restored(evening, folder, game):
    await evening.stop()
    await restore(evening.settings, folder / f"{game}.backup.gz", replace=True)
    await evening.start()


async def taps_an_old_button(evening, folder, game, user):
    """Each of those that were on screen changes nothing, and brings up the present question."""
    card, before = await evening.say(evening.gm, "/help"), await evening.table()
    for data in read(folder / f"{game}.buttons.json").values():
        toast = await evening.forge(user, card, data.replace(f".{REGISTRY.version}|", "|"))
        assert "Бот обновился" in toast
    assert await evening.table() == before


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
    await restored(evening, folder, "eden")
    await taps_an_old_button(evening, folder, "eden", evening.boris)
    await evening.boris.presses("eden.button.cover")
    await evening.boris.presses("eden.button.cover_myself")
    await evening.boris.accepts()
    # A 5 and the enemy's +1 make a medium wound.
    assert ((await evening.sheet("Кира")).wound, (await evening.sheet("Борис")).wound) == (0, 2)
    await still_has_its_past(evening)


@released
async def test_a_western_basket_saved_half_full_is_finished(evening, folder):
    await restored(evening, folder, "western")
    await taps_an_old_button(evening, folder, "western", evening.kira)
    await evening.kira.presses("western.button.spend")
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


@pytest.mark.parametrize(
    ("game", "rulings"),
    [
        ("eden", ["instant_wounds"]),
        ("western", ["shots_wound", "fighters_fall", "shots_spend_damnit", "own_panic_tests"]),
    ],
)
@pytest.mark.parametrize(("number", "on"), [(1, False), (2, True)])
async def test_an_old_table_keeps_its_rulings_after_its_next_move(evening, game, rulings, number, on):
    await restored(evening, FOLDERS[number - 1], game)
    await evening.kira.says("/roll")
    house = (await evening.table()).state.house
    assert [getattr(house, rule) for rule in rulings] == [on] * len(rulings)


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
    monkeypatch.setitem(formats.UPGRADES, formats.FORMAT, [lambda _, part, plain: plain.update(title=part)])
    monkeypatch.setattr(formats, "FORMAT", formats.FORMAT + 1)
    assert formats.load(EDEN, "table", stored) == changed(table, title="table")
