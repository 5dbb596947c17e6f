async def test_it_begins_after_the_persons_last_move_and_leaves_out_what_was_undone(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/npc Старый: до ухода")
    await e.kira.says("/do осматриваюсь")
    await e.gm.says("/npc Новый: после ухода")
    await e.kira.says("/roll 1d6")
    await e.gm.says("/npc Лишний: по ошибке")
    await e.gm.says("/undo")
    await e.whisper(e.kira, "/note не ход")
    await e.whisper(e.gm, "/whisper Кира беги")
    await e.gm.says("/check Кира 4 замок")
    words = ("Старый", "Новый", "Лишний", "беги", "замок")
    recaps = (
        await e.whisper(e.kira, "/recap"),
        await e.kira.says("/recap"),
        await e.whisper(e.boris, "/recap"),
    )
    assert [[word for word in words if word in recap.text] for recap in recaps] == [
        ["Новый", "беги", "замок"],
        ["Новый", "замок"],
        ["Старый", "Новый"],
    ]


async def test_it_fits_a_phones_screen_however_much_has_happened(evening):
    await evening.open("eden", evening.kira)
    for n in range(12):
        await evening.gm.says(f"/clock {'Очень долгое название ' * 2}номер{n} 24")
        await evening.gm.says(f"/npc Житель {n}: {'долгое описание ' * 15}")
    await evening.gm.says("/scene Финал")
    text = (await evening.whisper(evening.kira, "/recap")).text
    assert len(text) <= 1000 and len(text.splitlines()) <= 15
    assert "Финал" in text and "и ещё 6 событий" in text


async def test_sitting_down_late_or_coming_back_is_not_a_last_move(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/npc Фиксер: даёт заказ")
    await e.boris.says("/join")
    assert "Фиксер" in (await e.boris.says("/recap")).text
    await e.kira.opens("/sheet")
    await e.kira.presses("button.name_and_presence")
    await e.kira.presses("button.presence.away")
    await e.kira.presses("button.leave")
    assert not (await e.sheet("Кира")).here
    await e.gm.says("/npc Сторож: спит")
    await e.kira.says("/join")
    assert (await e.sheet("Кира")).here
    recap = (await e.kira.says("/recap")).text
    assert "Сторож" in recap and "Фиксер" not in recap
