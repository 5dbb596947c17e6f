import pytest

from rules.core.things import Stakes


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
        (kira, "/spend 11 кредитов", "нужно 11, а есть только 10"),
        (kira, "/spend гранату", "«дымовая граната», «световая граната»"),
        (evening.boris, "/drop Кира 5 кредитов", "решает Кира"),
        (gm, "/npc Мадам Ю", "двоеточие"),
        (gm, "/npc Мадам Ю: хозяйка. Тайна: шпион", "видит вся группа"),
        (kira, "/npc Мадам Ю: хозяйка", "только мастер"),
        (gm, "/check Кира против Киры", "С собой"),
        (gm, "/check Кира против Вася", "Вася"),
        (gm, "/check Кира 4 часы Обвал", "«Обвал» я не знаю"),
        (gm, "/check Кира взлом, провал Тревога +2", "на одно деление"),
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
        ("состязание Кира и Борис покер", Stakes(boris), "покер"),
        ("групповая толкать дверь", Stakes(together=True), "толкать дверь"),
        ("Кира бежать, при провале побег", Stakes(on_failure=escape), "бежать"),
        ("Кира бежать, если провал, то часы побег +1", Stakes(on_failure=escape), "бежать"),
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


async def test_things_are_spent_and_handed_over_in_everyday_words(evening):
    gm, kira, boris = evening.gm, evening.kira, evening.boris
    await evening.open("eden", kira, boris)
    for person, typed in (
        (gm, "/give Кире 2 стимулятора и 200 кредитов"),
        (gm, "/give 3 обоймы Кире и Борису"),
        (kira, "/spend стим"),
        (kira, "/spend 10"),
        (kira, "/spend 20 кр на взятку"),
        (kira, "/give 100 кредитов в общак"),
        (boris, "/give из общака 30 кредитов"),
        (boris, "/give мне 5 кредитов"),
        (gm, "/give из общака Кире 15 кредитов"),
        (gm, "/spend у Бориса 1 кредит"),
        (gm, "/spend из общака 2 кредита"),
        (boris, "/give все обоймы Кире"),
    ):
        await person.says(typed)
    state = (await evening.table()).state
    owners = (*(c.id for c in state.characters), 0)
    assert [{i.name: i.count for i in state.story.belongings.of(id)} for id in owners] == [
        {"стимулятор": 1, "кредит": 85, "обойма": 6},
        {"кредит": 34},
        {"кредит": 48},
    ]


async def test_the_ways_to_start_and_move_a_clock(evening):
    await evening.open("eden", evening.kira)
    for typed, clocks in (
        ("Тревога на 6", [("Тревога", 0, 6)]),
        ("+1", [("Тревога", 1, 6)]),
        ("+1 тревога", [("Тревога", 2, 6)]),
        ("тревогу плюс один", [("Тревога", 3, 6)]),
        ("тревога +", [("Тревога", 4, 6)]),
        ("тревога 2/6", [("Тревога", 2, 6)]),
        ("сбрось тревогу", [("Тревога", 0, 6)]),
        ("убери тревогу", []),
        ("4 Отсек", [("Отсек", 0, 4)]),
        ("убрать", []),
        ("Отсек 7 (8 делений)", [("Отсек 7", 0, 8)]),
        ("убрать Отсек 7", []),
        ("Убрать свидетеля 1 из 4", [("Убрать свидетеля", 1, 4)]),
        ("удалить Убрать свидетеля", []),
        ("Погоня: Банда против старого шерифа шесть", [("Банда", 0, 6), ("старый шериф", 0, 6)]),
    ):
        await evening.gm.says(f"/clock {typed}")
        kept = (await evening.table()).state.story.clocks.all
        assert [(c.name, c.filled, c.size) for c in kept] == clocks, typed


async def test_a_persons_secret_stays_one_however_it_is_marked(evening):
    await evening.open("eden", evening.kira)
    ways = (". Секрет — стукач", ", тайна - стукач", " (тайна: стукач)", ". Тайно стукач", "\nтайна стукач")
    as_in_files = (". Мастеру: стукач", " ||стукач||", ". Спойлер: стукач", "\n> стукач", " [скрыто] стукач")
    for n, way in enumerate((*ways, *as_in_files, ". Секрет 1: стукач", " 🤫 стукач")):
        await evening.whisper(evening.gm, f"/npc Лис {n}: знает секрет сейфа{way}")
        person = (await evening.table()).state.story.people.all[n]
        assert (person.line.rstrip("."), person.secret) == ("знает секрет сейфа", "стукач"), way


async def test_the_ways_to_record_shift_and_remove_a_faction(evening):
    await evening.open("eden", evening.kira)
    for typed in ("фракция Синдикат", "Гидра (фракция): порт", "Гидра: -1", "Лис: вор", "убрать Лиса"):
        await evening.gm.says(f"/npc {typed}")
    assert "только мастер" in (await evening.kira.says("/npc убрать Гидру")).text
    people = (await evening.table()).state.story.people.all
    assert [(p.name, p.faction, p.line, p.standing) for p in people] == [
        ("Синдикат", True, "", 0),
        ("Гидра", True, "порт", -1),
    ]


async def test_the_gm_names_whose_companion_it_is(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.says("/companion Борису пёс Рекс")
    assert (await evening.sheet("пёс Рекс")).player == evening.boris.id


async def test_a_player_who_names_only_the_taker_is_shown_their_own_things(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.says("/give Кира отмычка")
    assert "отмычка" in (await evening.kira.opens("/give Борису")).text
