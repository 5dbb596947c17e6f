"""A heist in Eden, with nothing kept on paper."""


def pictures(chat):
    return [message.file.id for message in chat.bot_messages if message.file]


async def test_a_heist(evening):
    e, gm, kira, boris, vera = evening, evening.gm, evening.kira, evening.boris, evening.vera
    await e.open("eden", kira, boris, vera)
    for player in (kira, vera):
        await e.whisper(player, "/start")

    # The job: a fixer, a faction, an advance and the plan of the floor.
    await gm.says("/npc Мадам Ю: хозяйка бара")
    await e.whisper(gm, "/npc Мадам Ю: тайна: продаст их корпорации")
    await gm.says("/npc фракция Синдикат: владеет башней")
    assert "хозяйка бара" in (await kira.says("/npc Мадам Ю")).text
    await gm.says("/check Кира против Мадам Ю торг", 3)
    assert "больше 3" in e.last().text and "%" not in e.last().text
    card = await kira.rolls(4, skill="")
    assert "Побеждает Кира" in card.text and "4 против 3" in card.text
    await gm.says("/give Кире 2 стимулятора, 300 кредитов")
    await kira.says("/give Борис стимулятор")
    await kira.says("/companion Дрон")
    await e.whisper(kira, "/note Мадам Ю темнит")
    await vera.says("/roll 1d6")
    plan = await gm.sends_picture("/scene Башня", e.group)
    code = await gm.sends_picture("/whisper Кира код на обороте")
    assert (pictures(e.group)[-1:], pictures(e.private(kira))) == ([plan], [code])

    # The alarm is counted by the rolls. Vera has stepped away.
    await gm.says("/clock Тревога 4")
    await gm.says("/check Кира, Борис вместе 4 прокрасться, часы Тревога")
    await kira.rolls(1, skill="")
    card = await boris.rolls(3, skill="")
    assert "Общее дело — ❌ провал" in card.text and "1 из 4" in card.text
    await gm.opens("/check")
    await gm.picks("Дрон")
    await gm.presses("button.stake_clock")
    await gm.presses("button.stake", on_success=False)
    await gm.picks("5+")
    assert "2 из 4" in (await kira.rolls(2, skill="")).text
    assert "2 из 4" in e.board().text
    await gm.says("/give общее прототип")
    assert "часы заполнены" in (await gm.says("/clock Тревога +2")).text

    # The fixer shows her hand.
    await gm.goes_as_gm("button.plot", "button.people")
    await gm.picks("Мадам Ю")
    await gm.presses("button.enlist")
    await gm.announces("Борис", 1)
    await boris.accepts()

    recap = (await e.whisper(vera, "/recap")).text
    for news in ("Башня", "часы заполнены", "Тревога — 4 из 4", "Борис — 🩸 лёгкое", "ваш ход"):
        assert news in recap
    assert "кредит" not in recap and "код" not in recap
    await gm.says("/fight конец")
    await gm.says("/scene Бар")

    # Excess costs money.
    await gm.says("/stress Кира 1")
    await gm.calls_rest(long=True)
    await kira.presses("eden.button.indulge", 6)
    await gm.presses("eden.button.choose")
    await gm.picks("3")
    await gm.presses("button.lose_money")
    await gm.picks("100 кредитов")
    await gm.presses("button.bag_spend")
    sheet = (await kira.opens("/sheet")).text
    assert "200 кредитов" in sheet and "🎒 стимулятор" in sheet and "Дрон" in sheet

    # And then a good name.
    await gm.says("/stress Кира 1")
    await gm.calls_rest(long=True)
    await kira.presses("eden.button.indulge", 6)
    await gm.presses("eden.button.choose")
    await gm.picks("1")
    await gm.presses("button.anger")
    await gm.picks("Синдикат")
    assert "неприязнь" in (await boris.says("/npc Синдикат")).text

    assert not any(secret in e.heard() for secret in ("продаст", "темнит", "на обороте", code))
    log = await e.file(gm, "/log")
    assert all(line in log for line in ("продаст", "прототип", "Тревога", "Побеждает Кира", "на обороте"))
