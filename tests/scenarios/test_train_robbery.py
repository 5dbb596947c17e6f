"""A train robbery in Western, with nothing kept on paper."""


async def test_a_train_robbery(evening):
    e, gm, kira, boris = evening, evening.gm, evening.kira, evening.boris
    desk = e.private(gm)
    await e.open("western", kira, boris)

    # Prepared behind the screen, all by buttons.
    await gm.goes("button.plot", "button.people", "button.new_person", chat=desk)
    await gm.answers("Маршал Кейн: сопровождает сейф. Тайна: сам в доле", desk)
    await gm.presses("button.person", chat=desk)
    await gm.presses("button.person_edit", chat=desk)
    await gm.presses("button.person_bonus", chat=desk, n=1)
    await gm.presses("button.person_picture", chat=desk)
    portrait = await gm.sends_picture()
    await gm.goes("button.plot", "button.clocks", "button.new_clock", chat=desk)
    await gm.answers("Мост", desk)
    await gm.picks("4", chat=desk)
    await e.upload(gm, "расписание.txt", b"12:10", caption="/note расписание поездов")
    assert not any(word in e.heard() for word in ("Кейн", "Мост", "расписание", portrait))

    await gm.says("/scene Перегон")
    await gm.goes("button.plot", "button.handouts", chat=desk)
    await gm.picks("расписание", chat=desk)
    await gm.presses("button.show_table", chat=desk)
    assert e.telegram.content([m for m in e.cards() if m.file][-1]) == b"12:10"
    await gm.says("/give общее динамит х2")
    await boris.says("/companion Пёс")

    # A chase. A sheet starts at 8, and a test needs 21.
    await gm.says("/clock Банда против Поезд 2")
    await gm.says("/check Кира и Борис вместе скорость догнать, часы Банда")
    await kira.tests(13)
    await boris.tests(2)
    assert "Общее дело — ✅ успех" in e.last().text
    await gm.says("/check Пёс скорость часы Банда")
    await boris.tests(12)
    assert "Банда ●○ 1 из 2" in e.board().text and "Поезд ●○ 1 из 2" in e.board().text
    await gm.says("/check Кира скорость прыжок часы Банда")
    await kira.tests(20)
    assert "погоня решена" in e.last().text

    # A secret clock moves with a roll that everyone sees.
    await e.whisper(gm, "/check Борис вскрыть сейф, часы Мост")
    await boris.tests(1, attribute="Сила")
    assert "Мост ●○○○ 1 из 4" in e.last(desk).text and "Мост" not in e.heard()
    await kira.says("/spend динамит")
    await gm.says("/give общее $900")

    # The marshal is met when he rolls, and fights with no typing.
    await gm.says("/check Кира против Кейна характер гляделки", 10)
    assert portrait in e.heard()
    await kira.tests(11)
    assert "Ничья" in e.last().text and "19 против 19" in e.last().text
    await gm.goes_as_gm("button.plot", "button.people")
    await gm.picks("Кейн")
    await gm.presses("button.enlist")
    assert (await e.sheet("Маршал Кейн")).character == 9
    recap = (await boris.says("/recap")).text
    assert all(news in recap for news in ("Ничья", "Банда — 2 из 2", "ваш ход")) and "Мост" not in recap
    await gm.says("/fight конец")

    await kira.goes("button.plot", "button.bag", "bag.party")
    await kira.picks("900 $")
    await kira.picks("450 $")
    await kira.presses("button.bag_hand")
    await kira.picks("Борис")
    await kira.says("/give Кира 450 долларов")
    for player in (kira, boris):
        assert "450 $" in (await player.opens("/sheet")).text
    assert "в доле" not in e.heard()
