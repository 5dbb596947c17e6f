"""Western from /newgame on, by taps, within the budgets of taps and group writes."""

from tests.evening import labels
from tests.scenarios.budget import writes_but_boards


def rolls_so_far(evening):
    """A test is one d20, and an action roll two d10."""
    sides = evening.dice.rolled
    return sides.count(20) + sides.count(10) // 2


async def test_five_turns_of_three_against_three_through_adrenaline_panic_and_being_brought_round(evening):
    e, gm, kira, boris, vera = evening, evening.gm, evening.kira, evening.boris, evening.vera
    await e.whisper(gm, "/start")
    await e.say(gm, "/newgame")
    with e.at_most(6):
        await e.tap(gm, "Вестерн")
        await e.tap(kira, "Вступить")
        await e.tap(kira, "Тест")
        await e.tap(kira, "Внимание 40%", 13)
    assert "🎲 13 +8 Внимание = 21, нужно 21+ · ✅ успех" in e.last().text
    await e.tap(boris, "Вступить")
    await e.tap(vera, "Вступить")
    await e.tap(gm, "⚔️ Бой")
    await e.tap(gm, "Бандит ×3")
    before, rolled = len(writes_but_boards(e)), rolls_so_far(e)

    async def stress():
        return [(await e.sheet(name)).stress for name in ("Кира", "Борис", "Вера")]

    # The jitters: Кира and Борис fail, and start with 3.
    await e.tap(gm, "После затишья", 1, 1, 20, 20, 20, 20)
    assert await stress() == [3, 3, 0]

    # Turn 1. A near miss for the first bandit, a light wound for Кира, which her friends see.
    await e.tap(vera, "🔫 Вера 40%", 9, 9, 12)
    assert "Бандит 1: пуля проходит совсем рядом" in e.last().text
    with e.at_most(3):
        await e.tap(gm, "🔫 Бандит 1", 5, 5, 15)
        await e.tap(gm, "Лёгкое")
    assert await stress() == [5, 5, 2]
    with e.at_most(1):
        await e.tap(gm, "Ход 2")

    # Turn 2. A heavy wound for Борис, then a medium one for Кира, whose adrenaline test follows with no tap.
    with e.at_most(3 + 1):
        await e.tap(gm, "🩸 Ранение")
        await e.tap(gm, "Борис")
        assert await e.tap(gm, "✊ Бандит 2") == "Чьих рук дело: Бандит 2"
        await e.tap(gm, "Тяжёлое")
    assert "Борис #колеблется" in e.last().text
    await e.tap(gm, "🔫 Бандит 3", 5, 5, 18)
    await e.tap(gm, "Среднее", 13)
    assert "🔒 Кира · тест на адреналин · ✅ успех" in e.last().text
    assert "🎲 13 +8 Живучесть = 21" in e.last(e.private(gm)).text
    assert await stress() == [9, 11, 6]
    assert (await e.sheet("Кира")).adrenaline == 4
    await e.tap(gm, "Ход 3")

    # Turn 3. Борис reaches twice his Character and fails the test that falls due.
    await e.tap(gm, "🎯 Борис")
    await e.tap(gm, "🔫 Бандит 1", 5, 5, 12)
    await e.tap(gm, "🔫 Бандит 2", 5, 5, 20)
    await e.tap(gm, "Критическое", 12)
    assert "Борис — паника: бежит с поля боя" in e.last().text
    assert await stress() == [12, 16, 9]
    assert not any("Борис" in label and "🔫" in label for label in labels(e.last()))
    await e.tap(kira, "🔫 Кира", 5, 5, 14)
    assert "🎲 5+5 +2 Стрельба +3 адреналин = 15" in e.last().text
    await e.tap(gm, "Смерть")
    assert await stress() == [9, 14, 7]
    await e.tap(gm, "Ход 4")

    # Turn 4. Вера stops him and shops with 4 + 2 Nice! and 1 Damnit!, which writes nothing to the group.
    await e.tap(vera, "Действия")
    await e.tap(vera, "Привести в чувства")
    await e.tap(vera, "Борис: вплотную", 6, 6)
    shop, written = e.last(), len(e.telegram.writes(e.group))
    assert "Сначала потратьте" in await e.tap(vera, "Готово")
    assert "Снимется стресса: 5" in await e.tap(vera, "снять ещё 1 стресс")
    assert "Снимется стресса: 4" in await e.tap(vera, "снять на 1 меньше")
    assert "Снимется стресса: 5" in await e.tap(vera, "Вернуть")
    await e.tap(vera, "+1 к выстрелам")
    await e.tap(vera, "унять панику")
    assert "фишек нет" in await e.tap(vera, "унять панику")
    assert await e.tap(kira, "оглядеться", on=shop) == "Это решает Вера или мастер."
    assert len(e.telegram.writes(e.group)) == written
    await e.tap(vera, "Готово", 2, 13)
    assert "Борис: паника проходит" in e.last().text
    assert await stress() == [9, 9, 7]
    await e.tap(gm, "Ход 5")

    # Turn 5.
    await e.tap(boris, "🎯 Бандит 3")
    await e.tap(boris, "🔫 Борис", 4, 4, 19)
    assert "−2 #колеблется = 8" in e.last().text
    await e.tap(gm, "#вырублен")
    assert "Бандит 2 остаётся без соратников" in e.last().text
    await e.tap(gm, "Да, +1")
    await e.tap(gm, "Ход 6")
    assert len(writes_but_boards(e)) - before <= 2 * (rolls_so_far(e) - rolled)

    await e.tap(gm, "⚔️ Бой", on=e.board())
    await e.tap(gm, "Закончить бой")
    assert "Кира: стресс 7 → 9 (+2, после адреналина)" in e.last().text
    assert not any(f"Бандит {n}</b>: стресс" in e.heard() for n in (1, 2, 3))
    assert "Бандит 2</b>: стресс" in e.heard(e.private(gm))


async def test_the_gm_adds_stress_and_wavering_and_the_panic_test_follow(evening):
    e = evening
    await e.open("western", e.kira)
    assert "#колеблется" not in (await e.say(e.gm, "/stress Кира 8")).text
    assert "Кира #колеблется" in (await e.say(e.gm, "/stress Кира 7")).text
    await e.say(e.gm, "/stress")
    await e.tap(e.gm, "Кира")
    await e.tap(e.gm, "+1", 13)
    assert "🎲 13 +8 Характер = 21, нужно 21+ · ✅ успех" in e.last().text
    await e.say(e.gm, "/panic")
    await e.tap(e.gm, "Кира 40%", 12)
    assert "Кира — паника" in e.last().text


async def test_a_gang_comes_in_one_message_and_its_numbers_stay_with_the_gm(evening):
    e, gm = evening, evening.gm
    await e.open("western", e.kira)
    await e.whisper(gm, "/fight Билл ХАР 17 меткость: 19\nБандит x2 с ножами\nШериф союзник")
    bill = await e.sheet("Билл")
    assert (bill.character, bill.aim, bill.vitality, (await e.sheet("Шериф")).side) == (17, 19, 8, 0)
    assert "🔫 Билл" in labels(e.last())
    assert "🔫 Билл 95%" in labels(e.last(e.private(gm)))
    assert "Характер" not in (await e.say(e.kira, "/sheet Билл")).text
    await e.say(gm, "/sheet Билл")
    assert "Характер 17" in e.last(e.private(gm)).text
    assert "Характер" not in e.heard()


async def test_a_situation_is_the_players_choice_and_an_exemption_lifts_it(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("western", kira)
    await e.say(gm, "/fight Конюх без оружия")
    await e.tap(gm, "🧠 Стресс")
    await e.tap(gm, "Кира")
    await e.tap(gm, "Блеск стали")
    await e.tap(kira, "Стресс +2")
    await e.tap(kira, "🔫 Кира")
    await e.tap(kira, "Тест 40%", 3, 5, 5, 15)
    assert "🎲 15 +8 Меткость −3 поправка = 20" in e.last().text
    await e.tap(gm, "Ход 2")
    await e.tap(kira, "Действия")
    await e.tap(kira, "Выстрел")
    await e.tap(kira, "В спину")
    await e.tap(kira, "🔫 Конюх 25%")
    await e.tap(kira, "Свои бьют с фронта", 9, 9, 1)
    assert (await e.sheet("Кира")).stress == 2


async def test_frighten_works_its_modifiers_out_from_the_scene(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("western", kira, e.boris)
    await e.say(gm, "/fight Бандит х3 нож")
    await e.tap(kira, "🔫 Кира", 9, 9, 1)
    await e.tap(kira, "Действия")
    await e.tap(kira, "Напугать")
    await e.tap(kira, "🔇 Бандит 3")
    await e.tap(kira, "до 50 м", 11, 10)
    assert "🎲 11 +8 Характер +2 поправка = 21" in e.last(e.private(gm)).text
    assert [(await e.sheet(f"Бандит {n}")).stress for n in (1, 2, 3)] == [1, 2, 0]
