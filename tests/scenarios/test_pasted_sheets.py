"""Sheets from paper, /set and formulas that name a field, in the games that are written in Python."""

import pytest

from rules.core.table import SheetEntry
from rules.eden import state as eden

KIRA = """/join Кира
Навыки: Взлом, Техника, Обман и Чутьё
Порок: ставки на тараканьи бега
Стресс 2
Патроны 5/6
Ловкость рук +2
Нож 1к4+1
Снаряжение: дека, 2 стимулятора
Кредиты: 200"""


@pytest.fixture
async def e(evening):
    await evening.open("eden")
    await evening.kira.says(KIRA)
    return evening


async def entries(e, name="Кира"):
    return {entry.name: entry for entry in (await e.sheet(name)).entries}


async def test_an_eden_sheet_is_taken_whole_and_says_what_the_rules_do_not_know(e):
    kira, told = await e.sheet("Кира"), e.last().text
    assert set(kira.skills) == {eden.HACKING, eden.TECH, eden.DECEIT, eden.INSTINCT}
    assert (kira.vice.text, kira.stress) == ("ставки на тараканьи бега", 2)
    bag = (await e.table()).state.story.belongings.of(kira.id)
    assert {(item.name, item.count) for item in bag} == {("дека", 1), ("стимулятор", 2), ("кредит", 200)}
    assert "просто записал: Патроны, Ловкость рук, Нож" in told
    assert "Патроны 5 из 6" in (await e.kira.opens("/sheet")).text

    await e.gm.undoes()
    assert not (await e.table()).state.characters


async def test_what_the_rules_forbid_is_named_and_left_out(e):
    told = await e.boris.says("/join Борис\nВзлом\nДрака\nВоля\nОбман\nАнализ\nТело 6")
    assert "Не записал «Взлом, Драка, Воля, Обман, Анализ»" in told.text
    assert "Не записал «Тело 6»" in told.text
    assert len((await e.sheet("Борис")).skills) == 4


async def test_a_western_sheet_sets_its_abilities(evening):
    e = evening
    await e.open("western")
    told = await e.kira.says("/join Джейн\nХарактер 12, МЕТ 13\nСтрельба: 3\nСила 45\nСкорсть 9\nВещи: кольт")
    jane = await e.sheet("Джейн")
    assert (jane.character, jane.aim, jane.gunplay) == (12, 13, 3)
    assert "Не записал «Сила 45»" in told.text and "может быть, «Скорость»?" in told.text
    assert "[4] + 13 Меткость = 17" in (await e.kira.says("/roll к10+меткость", 4)).text
    await e.gm.says("/set Джейн Характер -2")
    assert (await e.sheet("Джейн")).character == 10


async def test_a_name_alone_says_that_the_build_is_random(e):
    assert "Навыки достались случайные" in (await e.boris.says("/join Дым")).text


async def test_a_sheet_can_be_pasted_by_buttons(e):
    await e.boris.presses("button.join")
    await e.boris.presses("button.paste_sheet")
    await e.boris.answers("Имя: Дым\nДолг 300")
    assert await entries(e, "Дым") == {"Долг": SheetEntry("Долг", 300)}


@pytest.mark.parametrize(
    ("typed", "faces", "entry"),
    [
        ("Патроны -2", (), SheetEntry("Патроны", 3, 6)),
        ("Кира патроны −2", (), SheetEntry("Патроны", 3, 6)),
        ("-2 патрона", (), SheetEntry("Патроны", 3, 6)),
        ("Патроны -20", (), SheetEntry("Патроны", 0, 6)),
        ("Патроны 2", (), SheetEntry("Патроны", 2, 6)),
        ("Патроны 8/8", (), SheetEntry("Патроны", 8, 8)),
        ("Патроны -1к4", (3,), SheetEntry("Патроны", 2, 6)),
        ("ловкость рук = -1", (), SheetEntry("Ловкость рук", -1)),
        ("Батарея 3 из 4", (), SheetEntry("Батарея", 3, 4)),
        ("Примета: шрам", (), SheetEntry("Примета", text="шрам")),
        ("Нож 1к6", (), SheetEntry("Нож", text="1к6")),
    ],
)
async def test_set_changes_a_field(e, typed, faces, entry):
    await e.kira.says(f"/set {typed}", *faces)
    assert (await entries(e))[entry.name] == entry


async def test_set_never_acts_on_a_guess(e):
    await e.boris.joins()
    before = (await e.table()).state
    for person, typed, why in (
        (e.kira, "Потроны 2", "есть «Патроны»"),
        (e.kira, "Гранаты -1", "нет поля «Гранаты»"),
        (e.kira, "Патроны 9", "от 0 до 6"),
        (e.kira, "Патроны много", "это число"),
        (e.kira, "Нож +1", "не число"),
        (e.kira, "Стресс -1", "только мастер"),
        (e.kira, "Кирк Патроны 2", "Кирк"),
        (e.boris, "Кира Патроны -1", "Это решает Кира"),
        (e.gm, "Патроны -1", "Чей это лист"),
    ):
        assert why in (await person.says(f"/set {typed}")).text
    assert (await e.table()).state == before


async def test_a_counter_is_changed_by_buttons_and_erased(e):
    await e.kira.opens("/set")
    await e.kira.picks("Патроны")
    await e.kira.picks("Патроны −1")
    await e.kira.picks("Патроны −1")
    assert (await entries(e))["Патроны"].value == 3
    await e.kira.presses("button.erase_entry")
    assert "Патроны" not in await entries(e)


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("2к6+Ловкость рук", (3, 4), "[3, 4] + 2 Ловкость рук = 9"),
        ("2к6 - ловкость рук взлом", (3, 4), "[3, 4] − 2 Ловкость рук = 5"),
        ("к20<=Патроны", (5,), "успех"),
        ("Нож", (2,), "[2] + 1 = 3"),
        ("к6+Нож", (2, 3), "= 6"),
        ("Ловкость рук к6", (2, 3), "[2, 3] = 5"),
        ("к6 патроны", (2,), "«патроны»"),
    ],
)
async def test_a_formula_names_a_field(e, typed, faces, shown):
    assert shown in (await e.kira.says(f"/roll {typed}", *faces)).text


async def test_the_gm_rolls_by_the_sheet_that_is_named(e):
    assert "= 8" in (await e.gm.says("/roll к6+Патроны Кира", 3)).text
