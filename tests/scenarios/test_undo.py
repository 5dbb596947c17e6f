import re

from rules.core.dice import fair_face


async def test_undo_goes_twenty_moves_back_a_tap_each_and_survives_a_restart(evening):
    await evening.open("western", evening.kira)
    states = []
    for number in range(20):
        states.append((await evening.table()).state)
        await evening.say(evening.gm, f"/stress Кира {'+1' if number % 3 < 2 else '-1'}")
    await evening.restart()
    await evening.gm.goes_as_gm()
    for state in reversed(states):
        await evening.gm.presses("button.undo")
        assert "Мастер отменяет ход: 🧠 Кира" in evening.last().text
        assert (await evening.table()).state == state


async def test_one_undo_takes_back_a_whole_chain(evening):
    await evening.open("western", evening.kira)
    await evening.say(evening.gm, "/fight Бандит")
    before = (await evening.table()).state
    chain = await evening.gm.says("/stress Бандит 16", 1)
    assert "паника" in chain.text
    await evening.gm.says("/undo")
    assert (await evening.table()).state == before


async def test_only_the_gm_undoes_and_only_the_last_move(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/stress Кира 1")
    undos = []
    for _ in range(2):
        for command in ("/stress Кира 1", "/stress Кира 1", "/undo"):
            await evening.say(evening.gm, command)
        undos.append(evening.last())
    first, second = undos
    undo = second.button("Отменить").data
    assert "только мастер" in await evening.kira.presses("button.undo")
    assert "уже были ходы" in await evening.gm.presses("button.undo", on=first)
    await evening.forge(evening.gm, second, undo)
    assert "отменён" in await evening.forge(evening.gm, second, undo)
    assert (await evening.sheet("Кира")).stress == 2


async def test_the_buttons_of_an_undone_move_are_dead(evening):
    await evening.open("eden", evening.kira)
    card = await evening.say(evening.gm, "/check Кира 4 Драка")
    roll = card.buttons[0].data
    await evening.say(evening.gm, "/undo")
    await evening.say(evening.gm, "/check Кира 4")
    before = await evening.snapshot()
    assert "отменён" in await evening.forge(evening.kira, card, roll)
    assert await evening.snapshot() == before


async def test_an_undone_roll_is_offered_again_and_takes_the_next_die(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/check Кира 4")
    faces = []
    for _ in range(6):
        faces.append(int(re.search(r"🎲 (\d)", (await evening.kira.rolls()).text)[1]))
        await evening.gm.undoes()
    seed = (await evening.table()).seal.seed
    assert faces == [fair_face(seed, number, 6) for number in range(1, 7)]
    assert (await evening.file(evening.kira, "/log")).count("[отменено]") == 6


async def test_undoing_a_test_that_changed_nothing_spares_the_move_before(evening):
    await evening.open("western", evening.kira)
    await evening.say(evening.gm, "/stress Кира 2")
    evening.dice.will_show(20)
    await evening.say(evening.gm, "/panic Кира тайно")
    await evening.say(evening.kira, "/roll")
    assert "тест на панику" in (await evening.say(evening.gm, "/undo")).text
    assert (await evening.sheet("Кира")).stress == 2


async def test_an_undone_secret_stays_secret_and_cannot_be_revealed(evening):
    await evening.open("eden", evening.kira)
    evening.dice.will_show(5)
    hidden = await evening.whisper(evening.gm, "/check Кира 4 тайно")
    reveal = hidden.button("Раскрыть").data
    await evening.gm.goes_as_gm("button.undo", chat=evening.private(evening.gm))
    assert "Мастер отменяет" in evening.last().text
    assert "отменён" in await evening.forge(evening.gm, hidden, reveal)
    assert "🎲 5" not in evening.heard()


async def test_undo_does_not_bring_back_someone_who_has_left_the_chat(evening):
    await evening.open("eden", evening.kira)
    evening.telegram.leave(evening.kira, evening.group)
    await evening.say(evening.gm, "/undo")
    assert not (await evening.sheet("Кира")).here


async def test_undoing_a_roll_of_real_dice_names_the_roll(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/dice 4 6")
    await evening.say(evening.kira, "/roll 2d6 взлом")
    assert "взлом" in (await evening.say(evening.gm, "/undo")).text
