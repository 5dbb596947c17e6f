"""Eden from /newgame on, by taps, within the budgets of taps."""

from rules.eden.state import Wound
from tests.evening import labels

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


async def test_from_newgame_through_a_covered_and_resisted_wound_and_an_overload_to_ptsd(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    await gm.says("/newgame")
    await e.tap(gm, "Эдем")
    await kira.joins()
    await gm.goes_as_gm("button.check")
    await gm.picks("5+")
    card = await kira.rolls(3, skill="Сноровка")
    assert "Кира делает проверку — провал\n🎲 3 + 1 Сноровка = 4, нужно 5+" in card.text
    card = await gm.amends("favour")
    assert "успех · поправка мастера\n🎲 3 + 1 Сноровка + 1 от мастера = 5, нужно 5+" in card.text

    await boris.joins()
    await gm.goes_as_gm("eden.button.fight", "eden.button.stock.boss")
    await gm.goes_as_gm("eden.button.fight", "eden.button.more_enemies", "eden.button.stock.extras")
    with e.at_most(3):
        card = await kira.attacks(2, target="Боевик 2")
    assert "Боевик 2: лёгкое ранение · 💀 вне боя" in card.text
    with e.at_most(1):
        assert "Ход врагов" in (await boris.attacks(1)).text

    with e.at_most(1):
        assert "Грозит тяжёлое ранение" in (await gm.plays_enemies(6, 2)).text
    with e.at_most(4):
        await boris.covers()
        await boris.resists(4)
        await boris.buys_down("без вреда")
    assert ((await e.sheet("Кира")).wound, condition(await e.sheet("Борис"))) == (NONE, (NONE, 4))

    await gm.announces("Борис", LIGHT)
    await boris.accepts()
    card = await boris.attacks(1, 1, push=True)
    assert "🎲 1 + 1 Форсаж + 1 Сноровка − 1 рана = 2, нужно 3+" in card.text
    await gm.says("/stress Борис -1")
    await gm.announces("Борис", HEAVY)
    await boris.resists(6)
    assert "это Перегрузка" in (await boris.buys_down("без вреда")).text
    assert (await e.sheet("Борис")).stress == 5
    await boris.presses("eden.button.buy_last_cell")
    assert "Борис на грани смерти и выбывает из сцены — это Перегрузка" in e.last().text
    assert condition(await e.sheet("Борис")) == (LIGHT, 9)

    await kira.presses("eden.button.verdict")
    await gm.presses("eden.button.verdict", 3)
    after = await e.sheet("Борис")
    assert (len(set(after.ptsd)), after.stress, after.traumas) == (3, 0, ())
    assert "ПТСР. 🎲 1к4 = 3" in e.last().text


def condition(sheet):
    return sheet.wound, sheet.stress


async def test_a_check_for_some_with_the_odds_of_each_and_an_impossible_one_said_so(evening):
    e, gm = evening, evening.gm
    await e.open("eden", e.kira, e.boris, e.vera)
    await gm.opens("/sheet Борис")
    await gm.presses("button.correct")
    await gm.picks("Рана:")
    await gm.picks("Среднее")
    card = await gm.calls_check("Кира", "Борис", difficulty=5, skill="Драка")
    assert "Кира, ваш шанс — 50% · с Форсажем 92%\nБорис, ваш шанс — 0% · с Форсажем 58%" in card.text
    assert "Кира, Борис" in await e.vera.presses("eden.button.roll_mine")
    assert "столько не выбросить" in (await e.kira.rolls(5)).text
    assert "🎲 6 − 2 рана = 4, нужно 5+" in (await gm.rolls(6)).text


async def test_a_named_skill_is_one_tap_and_the_result_keeps_the_purpose(evening):
    e = evening
    await e.open("eden", e.kira)
    card = await e.gm.says("/check Кира 5 Техника вскрыть щиток")
    assert labels(card)[:3] == ["🎲 Бросить · 50%", "⚡ С Форсажем · 92%", "Другое…"]
    with e.at_most(1):
        card = await e.kira.rolls(4)
    assert card.text.startswith("✅ Кира · вскрыть щиток — успех\n🎲 4 + 1 Техника = 5, нужно 5+")


async def test_arguments_skip_the_steps_that_they_answer(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    card = await e.gm.says("/check  ОПАСНАЯ кира чутье дверь <сейфа>")
    assert card.text.startswith(
        "🎲 Кира, проверка: дверь <сейфа>\n"
        "Опасная сложность — нужно набрать хотя бы 5. Помог бы навык «Чутьё»"
    )
    await e.gm.says("/stress Борис +4")
    assert (await e.sheet("Борис")).stress == 4
    assert "Не понимаю «Барсук»" in (await e.gm.says("/stress Барсук 4")).text
    card = await e.gm.says("/fight Барсук +1\nОхранник Х2 статисты, Турель −1 5+")
    assert "Барсук (+1 к броску), Охранник 1 (статист), Охранник 2 (статист)" in card.text
    assert "Турель (−1 к броску, попадает на 5+)" in card.text
    assert "Дрон 1, Дрон 2" in (await e.gm.says("/fight 2 дрона")).text
    assert (await e.kira.says("/sheet барсук")).text.startswith("👹 Барсук (+1")
    assert "от 1 до 30" in (await e.gm.says("/fight Крыса x31")).text


async def test_a_fighter_who_leaves_the_chat_on_their_turn_holds_nobody_up(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/fight Барсук")
    await e.gm.says("/check Кира")
    e.telegram.leave(e.kira, e.group)
    await e.settle()
    assert (await e.table()).state.prompts == ()
    assert "Кира, проверка отменяется" in e.last().text
    assert "Ход героев. Борис, что делаете?" in (await e.boris.attacks(5)).text


async def test_mortal_danger_treatment_trauma_rest_and_vice(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    await e.open("eden", kira, boris)
    await gm.announces("Кира", MORTAL)
    await kira.accepts()
    await boris.treats("Кира", 5)
    await kira.presses("eden.button.choose")
    await kira.picks("ПТСР")
    assert "Травма: ПТСР" in (await kira.says("/sheet")).text
    assert (await e.sheet("Кира")).wound is HEAVY

    await gm.says("/check Кира")
    assert "превозмогает" in (await kira.rolls(2, skill="Сноровка")).text
    await kira.presses("eden.button.draw")
    assert e.last().text.startswith("🎴 Кира, стресс даёт о себе знать: ")
    await gm.goes_as_gm("eden.button.to_treat", "eden.button.clinic")
    assert "Кира, у вас стресс 2, шанс не перебрать — 33%" in (await gm.calls_rest(long=True)).text
    await kira.presses("eden.button.indulge", 3)
    await gm.presses("eden.button.choose")
    await gm.presses("button.own_words")
    await gm.answers("долг перед якудза")
    assert "Кира расплачивается за Излишество: долг перед якудза" in e.last().text
    assert ((await e.sheet("Кира")).stress, (await e.sheet("Кира")).wound) == (0, NONE)


async def test_pressure_a_flashback_and_a_bargain(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("eden", kira)
    await gm.opens("/panic")
    await gm.presses("eden.button.pressure_event")
    await gm.presses("eden.button.pressure_of", n=3)
    assert "Кира, у вас Психика 1, шанс — 67%" in e.last().text
    assert "борется с давлением — провал\n🎲 2 + 1 Психика = 3, нужно больше 3" in (await kira.rolls(2)).text
    await kira.goes("eden.button.spend", "eden.button.flashback", "eden.button.flashback.1")
    await kira.answers("нож в сапоге")
    await gm.presses("eden.button.agree")
    assert "так всё и было. Мнемо-прорыв обходится в 1 стресс. «нож в сапоге»" in e.last().text
    await kira.goes("eden.button.spend", "eden.button.bargain", "eden.button.aloud")
    await gm.presses("eden.button.name_price")
    await gm.presses("eden.button.price", cost=4)
    assert "Стресс вырастет с 4 до 8 из 9.\n💥 Будет Слом." in e.last().text
    await kira.presses("eden.button.pay", cost=4)
    assert "Кира не выдерживает — это Слом" in e.last().text
    assert (await e.sheet("Кира")).stress == 8


async def test_a_hero_is_made_step_by_step(evening):
    e, kira = evening, evening.kira
    await e.open("eden")
    await kira.presses("button.join")
    await kira.presses("button.own_character")
    await kira.answers("Сойка")
    await kira.presses("eden.button.own_skills")
    for skill in ("Взлом", "Обман", "Чутьё", "Драка"):
        await kira.picks(skill)
    await kira.presses("button.own_words")
    await kira.answers("гонки")
    assert "Тело 1: Драка\nРазум 1: Взлом\nПсихика 2: Обман, Чутьё" in kira.panel().text
    assert "Порок: гонки" in kira.panel().text


async def test_a_prepared_sheet_is_claimed_and_a_dead_heros_player_starts_another(evening):
    e, gm, kira = evening, evening.gm, evening.kira
    await e.open("eden")
    await gm.goes_as_gm("button.sheets", "button.prepare")
    await gm.answers("Сойка")
    await kira.presses("button.join")
    await kira.presses("button.claim", name="Сойка")
    await kira.presses("eden.button.skills")
    await kira.presses("eden.archetype.netrunner")
    assert "Разум 2: Взлом, Техника" in kira.panel().text
    await gm.says("/stress Сойка 9")
    await gm.presses("eden.button.fatal_verdict")
    assert "навсегда" in gm.panel().text
    assert (await e.sheet("Сойка")).presence == "here"
    await gm.presses("eden.button.sure")
    assert "Лис за столом, играет Кира" in (await kira.says("/join Лис")).text


async def test_a_panel_goes_on_after_a_restart_in_the_middle_of_a_roll(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/check всем 3")
    for player in (e.boris, e.kira):
        await player.presses("eden.button.choose_and_roll")
    await e.boris.picks("Медицина")
    await e.restart()
    assert "🎲 1 + 1 Воля = 2" in (await e.kira.finishes_roll(1, skill="Воля")).text
    assert "🎲 2 + 1 Медицина = 3, нужно 3+" in (await e.boris.finishes_roll(2)).text


async def test_a_hidden_check_is_gone_for_the_admin_who_takes_the_table_over(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/check Кира 5 тайно")
    assert [attempt.hidden for attempt in (await e.table()).state.attempts] == [True]
    e.telegram.make_admin(e.vera, e.group)
    e.telegram.leave(e.gm, e.group)
    await e.vera.says("/takeover")
    table = await e.table()
    assert (table.gms, table.state.attempts) == ((e.vera.id,), ())


async def test_a_secret_check_keeps_its_purpose_and_is_revealed_as_amended(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden", e.kira)
    await e.gm.says("/check тайно Кира 5 заметит ли снайпера", 4)
    first = e.last(desk)
    assert "заметит ли снайпера — провал" in first.text
    await e.gm.amends("favour", desk)
    assert "снайпер" not in e.heard()
    await e.gm.presses("button.reveal", on=first)
    assert "заметит ли снайпера — успех" in e.last().text
