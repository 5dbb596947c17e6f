import pytest

from rules.core.checks import Stakes


async def test_bad_input_names_its_cause_and_changes_nothing(evening):
    gm, kira = evening.gm, evening.kira
    await evening.open("eden", kira, evening.boris)
    await gm.says("/clock Тревога 6")
    await gm.says("/give Кира дымовая граната, световая граната, 10 кредитов")
    before = await evening.table()
    for person, typed, cause in (
        (gm, "/clock Тревога 8", "уже есть"),
        (gm, "/clock Обвал +1", "«Обвал» я не знаю"),
        (gm, "/clock Обвал 99", "от 2 до 24"),
        (gm, "/clock 6", "название и число"),
        (gm, "/clock тайно Засада 4", "видит вся группа"),
        (kira, "/clock Тревога -1", "только мастер"),
        (gm, "/give Вася ключ", "«Вася» я не знаю"),
        (gm, "/give Кира ключ, 2,5 кредита", "целое число"),
        (gm, "/give Кира 99999999999 кредитов", "до 1000000000"),
        (kira, "/give Кира пулемёт", "выдаёт мастер"),
        (kira, "/spend 11 кредитов", "есть 10, нужно 11"),
        (kira, "/spend гранату", "дымовая граната, световая граната"),
        (evening.boris, "/drop Кира 5 кредитов", "решает Кира"),
        (gm, "/npc Мадам Ю", "двоеточие"),
        (gm, "/npc Мадам Ю: хозяйка. Тайна: шпион", "видит вся группа"),
        (kira, "/npc Мадам Ю: хозяйка", "только мастер"),
        (gm, "/check Кира против Киры", "С собой"),
        (gm, "/check Кира против Вася", "Вася"),
        (gm, "/check Кира 4 часы Обвал", "«Обвал» я не знаю"),
        (kira, "/check Кира против Борис", "объявляет мастер"),
    ):
        assert cause in (await person.says(typed)).text, typed
    assert await evening.table() == before


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_stakes_are_read_from_a_typed_check_and_other_words_stay_its_purpose(evening, game):
    await evening.open(game, evening.kira, evening.boris)
    await evening.gm.says("/CLOCK  Отсек 7 6")
    await evening.gm.says("/clock Побег 4")
    bay, escape = (clock.id for clock in (await evening.table()).state.story.clocks.all)
    boris = (await evening.sheet("Борис")).id
    for typed, stakes, purpose in (
        ("Кира против Бориса армрестлинг", Stakes(boris), "армрестлинг"),
        ("все вместе толкать дверь", Stakes(together=True), "толкать дверь"),
        ("Кира бежать, провал Отсек 7, успех побег", Stakes(0, False, bay, escape), "бежать"),
        ("Кира грести против течения", None, "грести против течения"),
        ("Кира украсть часы", None, "украсть часы"),
        ("Кира тащить ящик вместе с сейфом", None, "тащить ящик вместе с сейфом"),
    ):
        card = await evening.gm.says(f"/check {typed}")
        assert f": {purpose}\n" in card.text, typed
        assert [c.stakes for c in (await evening.table()).state.story.contests.all] == [stakes] * bool(stakes)
        await evening.gm.says("/undo")


async def test_a_refusal_in_the_group_lists_no_secret_namesake(evening):
    await evening.open("eden", evening.kira)
    for typed in ("/npc Агент Смит: .", "/npc Агент Джонс: .", "/clock План Икс 4", "/clock План Игрек 4"):
        await evening.whisper(evening.gm, typed)
    for typed in (
        "/npc Агент",
        "/clock План +1",
        "/check Кира против Агента",
        "/check Агент",
        "/check часы План",
    ):
        assert "«" in (await evening.gm.says(typed)).text
    assert not any(name in evening.heard() for name in ("Смит", "Джонс", "Икс", "Игрек"))


async def test_the_ways_to_say_who_gets_a_thing(evening):
    await evening.open("eden", evening.kira, evening.boris)
    for typed in (
        "всем по 100 кредитов",
        "Кире и Борису 2 патрона",
        "3 стимулятора Кире",
        "Кира 2 стимулятора Борису",
        "Кира ключ Бориса",
        "Кира, Борис -10 кредитов",
    ):
        await evening.gm.says(f"/give {typed}")
    await evening.boris.says("/give в общак патрон")
    state = (await evening.table()).state
    assert [
        {i.name: i.count for i in state.story.belongings.of(id)}
        for id in (*(c.id for c in state.characters), 0)
    ] == [
        {"кредит": 90, "патрон": 2, "стимулятор": 1, "ключ Бориса": 1},
        {"кредит": 90, "патрон": 1, "стимулятор": 2},
        {"патрон": 1},
    ]


async def test_bookkeeping_in_a_fight_does_not_ask_the_turn_again(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.says("/fight Барсук")
    assert "что дела" not in (await evening.gm.says("/clock Тревога 4")).text
