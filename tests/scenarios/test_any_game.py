"""An evening of each game that comes as a file, of a free table, and of a GM's own file."""

import pytest

from bot.features.files.campaign import read_campaign
from bot.games.custom.stock import STOCK, stock_text
from rules.core.fields import entry_of
from tests.evening import labels
from tests.games.custom.test_format import EXAMPLE


async def value(e, name, field):
    entry = entry_of(await e.sheet(name), field)
    return entry.text if entry.value is None else entry.value


async def ends_whole(e):
    """The fight is won, and all of the evening survives a restart and an export."""
    assert "Бой окончен" in e.last().text and not (await e.table()).state.fight
    await e.restart()
    exported = read_campaign(e.registry, (await e.file(e.gm, "/export")).encode())
    assert exported.table.state == (await e.table()).state
    assert "Харви" in await e.file(e.gm, "/log")


async def test_d100(evening):
    e, harvey = evening, evening.kira
    await e.open("d100")
    told = await harvey.says(
        "/join Харви\nВнимательность 60\nДрака: 50%\nЛВК 70\nХиты 9/11\nРассудок 55\nВещи: фонарь"
    )
    assert "Хиты 9 из 11 · Рассудок 55 из 99" in told.text and "Ловкость 70" in told.text

    card = await e.gm.says("/check Харви Внимательность трудная найти дневник")
    assert labels(card)[0] == "🎲 Бросить · 30%"
    await e.tap(harvey, "Бросить", 30)
    assert e.last().text.startswith("✅ Трудный успех — Харви, Внимательность «найти дневник»")
    await harvey.presses("button.rule")
    assert "Не больше половины навыка" in harvey.panel().text

    await e.gm.says("/panic Харви жуткое")
    await e.tap(harvey, "Бросить · 55%", 56, 5)
    assert await value(e, "Харви", "Рассудок") == 50
    await e.tap(harvey, "Бросить", 2)
    assert "Бегство" in e.last().text

    await e.gm.says("/fight Культист")
    await e.tap(harvey, "Удар · 50%", 50, 3)
    await e.tap(e.gm, "Бросить атаку", 40, 2)
    assert (await value(e, "Культист", "Хиты"), await value(e, "Харви", "Хиты")) == (5, 7)
    await e.tap(harvey, "Удар", 10, 4, 1)
    await ends_whole(e)


async def test_2d6(evening):
    e, harvey = evening, evening.kira
    await e.open("2d6")
    await harvey.says("/join Харви\nСила +1\nЛовкость +2\nЧутьё −1\nРаны 1/6")
    assert "[3, 4] + 2 Ловкость = 9" in (await harvey.says("/roll 2к6+Ловкость", 3, 4)).text

    card = await harvey.declares("крадусь вдоль стены")
    assert "Ловкость" in card.text and "83%" in labels(card)[0]
    await harvey.does_as_proposed(1, 3)
    assert "Провал" in e.last().text and await value(e, "Харви", "Опыт") == 1

    await e.gm.says("/fight Разбойник х2")
    await e.tap(harvey, "Схватка", 3, 3)
    await e.tap(harvey, "Схватка", 4, 4)
    assert (await value(e, "Харви", "Вред"), (await e.sheet("Разбойник 1")).presence) == (5, "out")
    await e.tap(harvey, "Бросить", 6, 5)
    assert "Второе дыхание" in e.last().text and await value(e, "Харви", "Вред") == 4
    await e.tap(harvey, "Выстрел", 4, 4)
    await e.tap(harvey, "Выстрел", 3, 3)
    await ends_whole(e)


async def test_pool(evening):
    e, harvey = evening, evening.kira
    await e.open("pool")
    await harvey.says("/join Харви\nДрака 2\nСкрытность 0\nСтресс ●●●●●○○○○")

    card = await e.gm.says("/check Харви Скрытность")
    assert labels(card)[:2] == ["🎲 Бросить · 25%", "⚡ Поднажать · 50%"]
    await e.tap(harvey, "Бросить", 6, 6)
    assert e.last().text.startswith("✅ Успех —"), "two sixes at zero are no critical"

    for stress in (7, 0):
        await e.gm.says("/check Харви Драка")
        await e.tap(harvey, "Поднажать", 6, 2, 6)
        assert "Критический успех" in e.last().text and await value(e, "Харви", "Стресс") == stress
    await e.tap(harvey, "Бросить", 3)
    assert await value(e, "Харви", "Травмы") == "Азарт"

    await e.gm.says("/fight Головорез")
    await e.tap(harvey, "Драка", 5, 1)
    await e.tap(harvey, "Драка", 6, 1)
    assert await value(e, "Харви", "Раны") == 1
    await ends_whole(e)


async def test_d20(evening):
    e, harvey = evening, evening.kira
    await e.open("d20")
    await harvey.says("/join Харви\nСИЛ 16 (+3)\nЛОВ 12 (+1)\nКД 14\nХП 12\nОружие 1d8")
    assert [await value(e, "Харви", name) for name in ("Сила", "Защита", "Хиты")] == [3, 14, 12]

    card = await e.gm.says("/check Харви Сила 14 с преимуществом выбить люк")
    assert labels(card)[0] == "🎲 Бросить · 75%"
    await e.tap(harvey, "Бросить", 4, 10)
    assert await value(e, "Харви", "Стресс") == 1
    await e.gm.presses("custom.button.amend")
    await e.gm.presses("custom.button.add", n=1)
    assert "Успех" in e.last().text and await value(e, "Харви", "Стресс") == 0
    await e.gm.undoes()
    assert await value(e, "Харви", "Стресс") == 1

    await e.gm.says("/stress Харви 5")
    await e.tap(harvey, "Бросить · 30%", 6)
    assert "Крик" in e.last().text and await value(e, "Харви", "Стресс") == 4

    await e.gm.says("/fight Мародёр", 3, 12)
    await e.tap(e.gm, "Бросить атаку", 13, 4)
    assert await value(e, "Харви", "Хиты") == 8
    await harvey.declares("бью мародёра ломом")
    await harvey.does_as_proposed(8, 6)
    await ends_whole(e)


@pytest.mark.parametrize("game", STOCK)
async def test_a_game_is_played_in_english_and_is_its_own_sample(evening, game):
    e = evening
    await e.gm.says("/language en")
    e.language = "en"
    await e.open(game, e.kira)
    await e.gm.says("/check Кира Dexterity")
    await e.tap(e.kira, "Roll")
    assert "Кира, Dexterity" in e.last().text

    await e.gm.opens("/gamefile")
    await e.gm.presses("custom.button.sample", game=game)
    assert e.telegram.content(e.last()).decode("utf-8-sig") == stock_text("en", game)


async def test_an_unknown_game_is_played_at_a_free_table(evening):
    e = evening
    await e.whisper(e.gm, "/start")
    await e.gm.says("/newgame Зов Ктулху")
    await e.gm.presses("button.open_any")
    await e.kira.says("/join Харви\nВнимательность 60\nХиты 9/11\nРассудок 55")
    await e.gm.says("/set Харви Хиты -2")
    assert "Хиты 7 из 11" in e.board().text

    assert "как в вашей игре бросают" in (await e.gm.says("/check Харви Рассудок")).text
    assert "только мастер" in await e.tap(e.kira, "к100")
    await e.tap(e.gm, "к100")
    await e.tap(e.kira, "Бросить · 55%", 55)
    assert "Успех" in e.last().text

    await e.gm.says("/npc Сторож: не спит")
    await e.gm.says("/check Харви Внимательность против Сторожа", 51)
    await e.tap(e.kira, "Бросить", 60)
    assert "Харви" in e.last().text.splitlines()[-1]
    heard = e.heard()
    await e.whisper(e.gm, "/check Харви Внимательность тайно")
    assert e.heard() == heard and "Внимательность" in e.last(e.private(e.gm)).text

    await e.gm.says("/fight Гуль Хиты 7")
    await e.kira.presses("custom.button.done")
    await e.gm.says("/set Гуль Хиты -7")
    await e.gm.presses("custom.button.put_out")
    await ends_whole(e)


async def test_a_gms_file_is_checked_taken_corrected_and_undone(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("free")
    await e.kira.says("/join Харви\nСила 3\nТрубка: вишнёвая")
    before = await e.snapshot()
    told = await e.upload(e.gm, "огни.md", EXAMPLE.replace("7+", "семь").encode())
    assert "Строка 31" in told.text
    assert "Попадание 83%" in (await e.upload(e.gm, "огни.md", EXAMPLE.encode())).text
    assert await e.snapshot() == before
    await e.gm.presses("custom.button.adopt", chat=desk)
    assert "Болотные огни" in e.board().text
    assert "сухом месте" in (await e.kira.says("/rule как лечится")).text
    assert "Топляк" not in (await e.kira.says("/rule топляк")).text
    assert "Звуки" in (await e.gm.says("/draw звуки")).text

    card = await e.gm.says("/check Харви Сила трудная")
    corrected = EXAMPLE.replace("Сила: 0", "Мощь: 0; также Сила").replace("2к6 + Поле", "2к4 + Поле")
    told = await e.upload(e.gm, "огни.md", corrected.encode())
    assert "Сила → Мощь" in told.text and "Проверка" in told.text
    await e.gm.presses("custom.button.adopt", chat=desk)
    assert (await value(e, "Харви", "Мощь"), await value(e, "Харви", "Трубка")) == (3, "вишнёвая")
    moves = (await e.table()).moves
    await e.forge(e.kira, card, card.buttons[0].data) if card.buttons else None
    assert (await e.table()).moves == moves

    await e.gm.undoes()
    assert await value(e, "Харви", "Сила") == 3
    await e.tap(e.kira, "Бросить · 72%", 3, 3)
    assert "Удача" in e.last().text


async def test_a_file_reaches_only_a_table_that_its_sender_leads(evening):
    e = evening
    await e.open("eden", e.kira)
    for person in (e.gm, e.kira):
        await e.whisper(person, "/start")
        told = await e.upload(person, "огни.md", EXAMPLE.encode())
        assert "/newgame free" in told.text and not told.buttons


async def test_an_adventure_is_led_by_the_files_own_rolls(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("d20", e.kira)
    adventure = (
        "# Шлюз\nИгра: Глухой сектор\n## Люк\nТемно.\nСтресс: +2\n### Выбить\nПроверка: Сила трудная\n"
        "Успех: Открыто.\nДальше: Конец\nПровал: Нет.\nДальше: Конец\n## Конец\nКонец: хороший"
    )
    await e.upload(e.gm, "шлюз.md", adventure.encode())
    assert not e.gm.find("button.play_alone", on=e.last(desk))
    await e.gm.presses("button.lead_it", chat=desk)
    await e.gm.presses("button.begin_adventure", chat=desk)
    assert await value(e, "Кира", "Стресс") == 2


async def test_a_roll_that_is_made_on_somebody_asks_on_whom(evening):
    e = evening
    await e.open("free", e.kira, e.boris)
    healing = (
        "## Бросок: Перевязка\nКубики: 1к4\n\n| Исход | Когда | Последствия |\n|-|-|-|\n"
        "| Легче | иначе | Здоровье цели +Итог |\n## Слова\n- Перевязка: бинтую\n"
    )
    await e.upload(e.gm, "огни.md", (EXAMPLE + healing).encode())
    await e.gm.presses("custom.button.adopt", chat=e.private(e.gm))
    await e.gm.says("/set Борис Здоровье 0")

    await e.gm.says("/check Кира перевязка")
    await e.kira.presses("custom.button.choose_and_roll")
    await e.kira.picks("Борис")
    await e.kira.picks("Бросить", 2)
    assert await value(e, "Борис", "Здоровье") == 2 and (await e.sheet("Борис")).here

    await e.kira.declares("бинтую Бориса")
    await e.kira.does_as_proposed(3)
    assert await value(e, "Борис", "Здоровье") == 5


async def test_a_paper_sheets_first_line_and_modifiers_are_read(evening):
    e = evening
    await e.open("free")
    await e.kira.says("/join Харви Уолтерс, журналист, 42 года\nСила 14 (+2)")
    assert "журналист" in await value(e, "Харви Уолтерс", "Заметки")
    assert "= 12" in (await e.kira.says("/roll к20+Сила", 10)).text
    assert "нет поля «библиотека»" in (await e.kira.says("/roll к100<=библиотека")).text


async def test_a_check_for_everyone_keeps_its_field(evening):
    await evening.open("d20", evening.kira, evening.boris)
    await evening.gm.says("/check все ловкость сл 15")
    (check,) = (await evening.table()).state.prompts
    assert "Ловкость" in evening.last().text and (check.purpose, check.difficulty) == ("", 15)


async def test_a_shot_is_not_spent_on_a_called_check_of_the_same_field(evening):
    await evening.open("d20", evening.kira)
    await evening.gm.says("/check Кира перепрыгнуть яму")
    await evening.gm.says("/fight Гоблин х2", 20, 1, 1)
    assert "Гоблин 2" in (await evening.kira.declares("стреляю во второго гоблина")).text
    await evening.gm.says("/check Кира Внимательность")
    assert "ждёт мастер" in (await evening.kira.declares("осматриваю комнату")).text
