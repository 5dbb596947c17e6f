"""Eden from /newgame on, by taps, within the budgets of taps and group writes."""

from rules.eden.state import Wound
from tests.evening import labels
from tests.scenarios.budget import writes_but_boards


async def test_from_newgame_through_a_covered_and_resisted_wound_and_an_overload_to_ptsd(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    await e.say(gm, "/newgame")
    with e.at_most(6):
        await e.tap(gm, "Эдем")
        await e.tap(kira, "Вступить")
        with e.at_most(2):
            await e.tap(gm, "Проверка")
            await e.tap(gm, "Опасная 5+")
        with e.at_most(1):
            toast = await e.tap(kira, "Сноровка 3/6", 3)
    assert "🎲 3 +1 Сноровка = 4, нужно 5+ · ❌ провал" in e.last().text
    assert "провал" in toast
    await e.tap(gm, "+1 мастера")
    assert "🎲 3 +1 Сноровка +1 мастер = 5, нужно 5+ · ✅ успех" in e.last().text

    await e.tap(boris, "Вступить")
    await e.tap(gm, "Бой")
    await e.tap(gm, "Главарь +2")
    await e.tap(gm, "⚔️ Бой", on=e.board())
    await e.tap(gm, "Три статиста")
    before, rolls = len(writes_but_boards(e)), (await e.table()).seal.used

    with e.at_most(3 + 1):
        assert await e.tap(kira, "🎯 Боевик 2") == "🎯 Цель: Боевик 2"
        await e.tap(kira, "⚔️ Кира 5/6", 2)
        await e.tap(gm, "Применить")
    assert "Боевик 2: лёгкое ранение · 💀 выбывает" in e.last().text
    await e.tap(boris, "⚔️ Борис", 1)
    assert "Ход противников" in e.last().text

    with e.at_most(2):
        await e.tap(gm, "👹 Главарь 6/6", 6)
    assert "Участь — Кира: тяжёлое ранение" in e.last().text
    with e.at_most(1):
        await e.tap(boris, "Прикроет Борис")
    with e.at_most(2):
        await e.tap(boris, "Стойкость 5/6", 4)
        await e.tap(boris, "лёгкое: 🧠3")
    assert ((await e.sheet("Кира")).wound, (await e.sheet("Борис")).wound) == (Wound.NONE, Wound.LIGHT)
    assert (await e.sheet("Борис")).stress == 3

    await e.tap(gm, "👹 Боевик 1", 2)
    assert "Ход игроков" in e.last().text
    await e.tap(boris, "⚡ 35/36", 1, 1)
    assert "🎲 1 +1 Форсаж +1 Сноровка −1 рана = 2, нужно 3+ · ❌ провал" in e.last().text
    await e.tap(gm, "🎯 Борис")
    await e.tap(gm, "👹 Главарь", 6)
    await e.tap(boris, "Стойкость 4/6", 6)
    await e.tap(boris, "без ранений: 🧠4")
    assert "девятую ячейку" in e.last().text
    assert (await e.sheet("Борис")).stress == 5
    await e.tap(boris, "Да: 🧠4 и Перегрузка")
    assert "Борис — Перегрузка" in e.last().text
    assert (await e.sheet("Борис")).wound is Wound.LIGHT

    await e.tap(gm, "👹 Боевик 3", 1)
    await e.tap(kira, "⚔️ Кира", 6)
    await e.tap(gm, "Применить")
    # One of the dice was Push's, which is no roll of its own.
    rolls = (await e.table()).seal.used - rolls - 1
    assert len(writes_but_boards(e)) - before <= 2 * rolls

    await e.tap(kira, "Реабилитация")
    await e.tap(gm, "Реабилитация", 3)
    boris_now = await e.sheet("Борис")
    assert (len(set(boris_now.ptsd)), boris_now.stress, boris_now.traumas) == (3, 0, ())
    assert "ПТСР. 🎲 1к4 = 3" in e.last().text


async def test_a_check_for_some_with_the_odds_of_each_and_an_impossible_one_said_so(evening):
    e, gm = evening, evening.gm
    await e.open("eden", e.kira, e.boris, e.vera)
    await e.say(gm, "/sheet Борис")
    await e.tap(gm, "Исправить")
    await e.tap(gm, "Рана:")
    await e.tap(gm, "среднее")
    await e.say(gm, "/check")
    writes = len(e.telegram.writes(e.group))
    assert await e.tap(gm, "👤 Кира") == "Бросают: Кира"
    assert await e.tap(gm, "👤 Борис") == "Бросают: Кира, Борис"
    assert len(e.telegram.writes(e.group)) == writes
    await e.tap(gm, "Опасная")
    assert labels(e.last())[:6] == [
        "🎲 Кира 2/6",
        "⚡ 30/36",
        "Навык…",
        "🎲 Борис 🚫0/6",
        "⚡ 21/36",
        "Навык…",
    ]
    assert "не может удаться" in e.last().text
    assert await e.tap(e.vera, "🎲 Кира") == "Это решает Кира или мастер."
    await e.tap(e.kira, "🎲 Кира", 5)
    await e.tap(gm, "🎲 Борис", 6)
    assert "🎲 6 −2 рана = 4, нужно 5+ · ❌ провал" in e.last().text


async def test_arguments_skip_the_steps_that_they_answer(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    card = await e.say(e.gm, "/check  ОПАСНАЯ кира чутье дверь <сейфа>")
    assert card.text.startswith("🎲 Проверка, опасная 5+ «дверь <сейфа>»\n⏳ Бросок на 5+: Кира · Чутьё")
    await e.say(e.gm, "/stress Борис +4")
    assert (await e.sheet("Борис")).stress == 4
    assert "Не понимаю «Барсук»" in (await e.say(e.gm, "/stress Барсук 4")).text
    card = await e.say(e.gm, "/fight Барсук +1\nОхранник Х2 статисты, Турель −1 5+")
    assert "Барсук +1, Охранник 1 (статист), Охранник 2 (статист), Турель −1 (нужно 5+)" in card.text
    assert "дрона 1, дрона 2" in (await e.say(e.gm, "/fight 2 дрона")).text
    assert (await e.say(e.kira, "/sheet барсук")).text.startswith("👹 Барсук +1")
    assert "от 1 до 30" in (await e.say(e.gm, "/fight Крыса x31")).text


async def test_a_fighter_who_leaves_the_chat_on_their_turn_holds_nobody_up(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.say(e.gm, "/fight Барсук")
    await e.say(e.gm, "/check Кира")
    e.telegram.leave(e.kira, e.group)
    await e.settle()
    assert (await e.table()).state.prompts == ()
    assert not any("Кира" in label for label in labels(e.last()))
    await e.tap(e.boris, "⚔️ Борис", 5)
    assert "Ход остаётся у игроков" in e.last().text


async def test_mortal_danger_treatment_trauma_rest_and_vice(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    await e.open("eden", kira, boris)
    await e.tap(gm, "Участь")
    await e.tap(gm, "Кира")
    await e.tap(gm, "🩸 смертельное")
    await e.tap(kira, "Принять")
    await e.tap(boris, "Лечение")
    await e.tap(boris, "💊 Кира 2/6", 5)
    await e.tap(kira, "Выбрать")
    await e.tap(kira, "ПТСР")
    assert "Травма: ПТСР" in (await e.say(kira, "/sheet")).text
    assert (await e.sheet("Кира")).wound is Wound.HEAVY

    await e.say(gm, "/check Кира")
    assert "Превозмочь" in e.last().text
    await e.tap(kira, "Сноровка 5/6", 2)
    await e.tap(kira, "Последствие")
    assert e.last().text.startswith("🎴 Кира: ")
    await e.tap(gm, "Лечение")
    await e.tap(gm, "Клиника: Кира")
    await e.tap(gm, "Лечение")
    await e.tap(gm, "Долгий отдых")
    await e.tap(kira, "🍸 Кира 4/6", 3)
    await e.tap(gm, "Своё")
    await e.answer(gm, "долг перед якудза")
    assert "Излишество — Кира: долг перед якудза" in e.last().text
    assert ((await e.sheet("Кира")).stress, (await e.sheet("Кира")).wound) == (0, Wound.NONE)


async def test_pressure_a_flashback_and_a_bargain(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("eden", kira)
    await e.say(gm, "/panic")
    await e.tap(gm, "🎴 3")
    await e.tap(kira, "Кира 4/6", 2)
    assert "🎲 2 +1 Психика = 3, нужно больше 3 · ❌ провал" in e.last().text
    await e.say(kira, "/stress")
    await e.tap(kira, "Мнемо-прорыв за 1")
    await e.tap(gm, "🧠1")
    await e.say(kira, "/stress")
    await e.tap(kira, "Сделка с Дьяволом")
    await e.tap(gm, "🧠4")
    await e.tap(kira, "Заплатить 🧠4")
    assert "Кира — Слом" in e.last().text
    assert (await e.sheet("Кира")).stress == 8


async def test_a_prepared_sheet_is_claimed_and_a_dead_heros_player_starts_another(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("eden")
    await e.tap(gm, "Листы")
    await e.tap(gm, "Лист для игрока")
    await e.answer(gm, "Сойка")
    await e.tap(kira, "Взять: Сойка")
    await e.tap(kira, "📋 Лист")
    await e.tap(kira, "Архетип")
    await e.tap(kira, "Нетраннер")
    assert "Разум 2: Взлом, Техника" in e.last().text
    await e.say(gm, "/stress Сойка 9")
    await e.tap(gm, "Добить")
    assert "Лис за столом, играет Кира" in (await e.say(kira, "/join Лис")).text


async def test_the_same_button_works_after_a_restart_in_the_middle_of_a_choice(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.say(e.gm, "/check")
    await e.tap(e.gm, "👤 Борис")
    await e.restart()
    await e.tap(e.gm, "Другая сложность")
    await e.tap(e.gm, "3+")
    await e.restart()
    await e.tap(e.boris, "Медицина", 2)
    assert "🎲 2 +1 Медицина = 3, нужно 3+ · ✅ успех" in e.last().text


async def test_a_usual_fight_takes_at_most_two_group_writes_a_roll(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    await e.open("eden", kira, boris)
    await e.say(gm, "/fight Барсук +1, Охранник статист")
    before = len(writes_but_boards(e))
    await e.tap(kira, "⚔️ Кира", 3)
    await e.tap(gm, "Применить")
    await e.tap(boris, "⚔️ Борис", 1)
    await e.tap(gm, "👹 Охранник", 4)
    await e.tap(kira, "Стойкость", 4)
    await e.tap(kira, "без ранений")
    await e.tap(kira, "Последствие")
    await e.tap(gm, "👹 Барсук", 6)
    await e.tap(boris, "Прикроет Борис")
    await e.tap(boris, "Принять")
    await e.tap(gm, "👹 Охранник", 1)
    await e.tap(kira, "⚡ 36/36", 4, 4)
    await e.tap(gm, "Применить")
    await e.tap(kira, "⚔️ Кира", 4)
    await e.tap(gm, "Применить")
    assert "Враги повержены" in e.last().text
    rolls = 8
    assert len(writes_but_boards(e)) - before <= 2 * rolls


async def test_a_hidden_check_is_gone_for_the_admin_who_takes_the_table_over(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.say(e.gm, "/check Кира 5 тайно")
    assert [attempt.hidden for attempt in (await e.table()).state.attempts] == [True]
    e.telegram.make_admin(e.vera, e.group)
    e.telegram.leave(e.gm, e.group)
    await e.say(e.vera, "/takeover")
    table = await e.table()
    assert (table.gms, table.state.attempts) == ((e.vera.id,), ())
