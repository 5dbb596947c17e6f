import pytest

from tests.evening import labels


@pytest.fixture
async def stock(evening):
    """The file that the bot hands out."""
    await evening.open("eden", evening.kira)
    await evening.whisper(evening.gm, "/settings")
    desk = evening.private(evening.gm)
    await evening.gm.presses("button.decks", chat=desk)
    await evening.gm.presses("button.get_decks", chat=desk)
    return evening.telegram.content(evening.last(desk)).decode("utf-8-sig")


async def send(evening, text, encoding="utf-8"):
    return (await evening.upload(evening.gm, "tables.txt", text.encode(encoding))).text


async def test_new_skill_names_reach_buttons_articles_and_search_until_they_are_reset(evening, stock):
    await send(
        evening, stock.replace("\nСноровка\n", "\n<Пальба>\n").replace("\nМедицина\n", "\nЗнахарство\n")
    )
    assert list((await evening.table()).decks) == ["skills"]
    await evening.gm.says("/check Кира 4")
    await evening.kira.presses("eden.button.choose_and_roll")
    assert any("<Пальба>" in label for label in labels(evening.kira.panel()))
    assert "<Пальба>" in (await evening.say(evening.kira, "/rule навыки")).text
    assert "Знахарство" in (await evening.say(evening.kira, "/rule знахарство")).text
    await evening.gm.goes_as_gm("button.settings", "button.decks", "button.reset_decks")
    assert "Отменить это нельзя" in evening.gm.panel().text
    assert list((await evening.table()).decks) == ["skills"]
    await evening.gm.presses("button.wipe_decks")
    assert "Сноровка" in (await evening.say(evening.kira, "/sheet")).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
async def test_a_file_saved_on_windows_replaces_only_its_own_tables(evening, stock, encoding):
    before = await evening.sheet("Кира")
    await send(evening, "\r\n[ VICE ]\r\n\r\n  Чёрный чай \r\n", encoding)
    await send(evening, "[stress1]\nИкота")
    assert (await evening.table()).decks == {"vice": ("Чёрный чай",), "stress1": ("Икота",)}
    assert await evening.sheet("Кира") == before
    assert "чай" not in evening.heard()
    await evening.say(evening.boris, "/join")
    assert "Порок: Чёрный чай" in (await evening.say(evening.boris, "/sheet")).text


async def test_a_fault_gets_its_line_and_cause_and_changes_nothing(evening, stock):
    before = await evening.snapshot()
    for text, words in {
        stock: "Это ничего не изменит",
        "Икота": "Строка 1: здесь ожидается заголовок",
        "[vice]\nЧай\n[dragons]": "Строка 3: таблицы [dragons] в этой игре нет",
        "[vice]\nЧай\n[stress1\nИкота": "Строка 3: «[stress1» похоже на заголовок",
        "[vice]\nЧай\n[stress 2]\nИкота": "Строка 3: «[stress 2]» похоже на заголовок",
        "[stress1]\nИкота\n[vice] пороки\nЧай": "Строка 3: «[vice] пороки» похоже на заголовок",
        "[stress1]\nИкота\n[vise] пороки\nЧай": "Строка 3: «[vise] пороки» похоже на заголовок",
        "[stress1]\n[редко] Икота\nvice:\nЧай": "Строка 3: «vice:» похоже на заголовок",
        "[vice]\nЧай\n[vice]": "Строка 3: заголовок [vice] встречается второй раз",
        "[vice]\nЧай\n\nчай": "Строка 4: такая запись",
        "[vice]\n" + "я" * 301: "Строка 2: запись длиннее 300",
        "[vice]\nЧай\n[skills]\nОдин": "Строка 3: записей в таблице [skills] сейчас 1, а нужно 12",
        "[vice]\n" + "\n".join(map(str, range(101))): "нужно 1–100",
        "#" * 300_000: "больше 256 КБ",
    }.items():
        assert words in await send(evening, text)
    assert "не текст" in await send(evening, "PK\3\4" + "".join(map(chr, range(256))), "latin-1")
    assert "только мастер" in (await evening.upload(evening.kira, "tables.txt", b"[vice]\nTea")).text
    assert await evening.snapshot() == before


async def test_the_file_is_taken_in_reply_in_the_group_and_after_an_abandoned_import(evening, stock):
    await evening.say(evening.gm, "/import")
    await evening.upload(evening.gm, "tables.txt", b"[vice]\nTea", evening.group, reply_to=evening.last())
    assert (await evening.table()).decks == {"vice": ("Tea",)}
