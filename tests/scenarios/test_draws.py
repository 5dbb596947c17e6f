"""Random tables: a GM's own and the stock ones, drawn openly and in secret."""

import re

import pytest

from bot.features.draws.shelf import stock_tables
from bot.language.locales import LANGUAGES, LOCALES
from tests.evening import labels

SAMPLE = (LOCALES / "ru" / "samples" / "tables.md").read_text(encoding="utf-8")


async def adds(e, text, name="таблицы.md"):
    await e.upload(e.gm, name, text.encode())
    await e.gm.presses("button.add_paper", chat=e.private(e.gm))


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira)
    await adds(evening, SAMPLE)
    return evening


async def test_a_file_is_previewed_and_changes_nothing_until_it_is_added(evening):
    await evening.open("eden")
    before = await evening.snapshot()
    shown = await evening.upload(evening.gm, "1.md", SAMPLE.encode())
    assert "3 таблицы" in shown.text and "Встречи на дороге, 3 записи" in shown.text
    assert await evening.snapshot() == before


async def test_a_corrected_file_closes_the_preview_of_its_namesake_alone(evening):
    e = evening
    await e.open("eden")
    other, old, new = [
        await e.upload(e.gm, name, f"## Таблица {title}\n- волк\n- лис".encode())
        for name, title in (("б.md", "Лес"), ("а.md", "Зври"), ("а.md", "Звери"))
    ]
    for shown in (old, new, other):
        await e.gm.presses("button.add_paper", on=shown, chat=e.private(e.gm))
    assert [paper.title for paper in (await e.table()).state.story.papers.all] == [
        "Таблица Звери",
        "Таблица Лес",
    ]


@pytest.mark.parametrize(
    ("faces", "told"),
    [((3,), "1d6 = 3\nНикого, только вороны"), ((4, 2), "1d6 = 4\nВолки, числом 3 (1к4+1)")],
)
async def test_a_table_with_ranges_is_rolled_and_so_are_the_dice_in_its_entry(e, faces, told):
    assert told in (await e.gm.says("/draw встреча", *faces)).text


async def test_an_entry_may_name_another_table(e):
    await adds(
        e, "## Лавка\n1-5 Пусто\n6 Тут [[Полка]]\n## Полка\n|к2|Что|\n|-|-|\n|1|нож|\n|2|лампа|", "лавка.md"
    )
    assert "Тут лампа" in (await e.gm.says("/draw лавка", 6, 2)).text


async def test_tables_that_name_each_other_come_to_an_end(e):
    await adds(e, "## Эхо\n- а [Эхо] [Эхо]\n- б [Эхо] [Эхо]", "таблица эхо.md")
    assert len(re.findall(r"\b[аб]\b", (await e.gm.says("/draw эхо")).text)) == 21


async def test_a_list_does_not_repeat_until_it_runs_out_and_its_secrets_reach_the_gm_alone(e):
    told = [(await e.gm.says("/draw слух")).text.split("\n")[1] for _ in range(3)]
    assert sorted(told) == [
        "В колодце кто-то поёт.",
        "На мельнице по ночам горит свет.",
        "Староста продал колокол.",
    ]
    for secret in ("дочь мельника", "ложь", "правда"):
        assert secret in e.heard(e.private(e.gm)) and secret not in e.heard()


@pytest.mark.parametrize("in_private", [False, True])
async def test_a_secret_draw_can_be_revealed(e, in_private):
    desk = e.private(e.gm)
    await e.gm.says(
        "/draw встречи" if in_private else "/draw встречи тайно", 1, chat=desk if in_private else None
    )
    assert "вороны" in e.last(desk).text and "вороны" not in e.heard() and "Встречи" not in e.heard()
    await e.gm.presses("button.reveal", chat=desk)
    assert "вороны" in e.last().text


async def test_a_player_neither_sees_nor_draws_the_gms_tables(e):
    assert "не нашёл" in (await e.kira.says("/draw слухи")).text
    card = await e.gm.says("/draw встречи", 1)
    assert "только мастер" in await e.kira.presses("button.again", on=card)
    await e.gm.opens("/draw")
    assert "Мои таблицы" in " ".join(labels(e.gm.panel())) and "Слухи" not in e.heard()
    assert "только мастер" in (await e.kira.says("/draw имя тайно")).text


async def test_an_unsure_name_is_asked_about_and_nothing_is_drawn(e):
    moves, desk = (await e.table()).moves, e.private(e.gm)
    assert labels(await e.gm.opens("/draw слуки", desk))[0] == "Слухи"
    assert (await e.table()).moves == moves


async def test_a_draw_asked_for_in_the_group_is_open_though_its_table_is_picked_in_private(e):
    desk = e.private(e.gm)
    await e.gm.says("/draw встричи")
    assert "увидят все" in e.last(desk).text
    await e.gm.picks("Встречи", 1, chat=desk)
    assert "вороны" in e.last().text


@pytest.mark.parametrize("words", ["по секрету", "в тайне", "для себя", "тайон"])
async def test_words_that_ask_for_secrecy_or_may(e, words):
    desk = e.private(e.gm)
    await e.gm.says(f"/draw слухи {words}")
    if e.gm.panel(desk):
        await e.gm.picks("Слухи", chat=desk)
    assert e.gm.find("button.reveal", on=e.last(desk)) and "Слухи" not in e.heard()


async def test_later_columns_are_the_gms_unless_they_say_otherwise_and_damage_is_not_rolled(e):
    text, desk = "## Клинки\n|к2|Клинок|Чей|\n|-|-|-|\n|1|Нож (урон 1к6)|мэра|\n|2|Меч|вора|", e.private(e.gm)
    await adds(e, text)
    assert (await e.gm.says("/draw клинки", 1)).text.endswith("\nНож (урон 1к6)") and "мэра" in e.last(
        desk
    ).text
    await e.upload(e.gm, "таблицы.md", text.encode())
    await e.gm.presses("button.all_columns", chat=desk)
    await e.gm.presses("button.add_paper", chat=desk)
    assert "Чей: мэра" in (await e.gm.says("/draw клинки", 1)).text


async def test_a_draw_and_a_removal_are_undone(e):
    desk, before = e.private(e.gm), (await e.table()).state
    await e.gm.says("/draw слухи")
    await e.gm.undoes()
    assert (await e.table()).state == before
    await e.gm.opens("/settings", desk)
    await e.gm.presses("button.papers", chat=desk)
    await e.gm.presses("button.remove_paper", chat=desk)
    assert "не нашёл" in (await e.gm.says("/draw встречи")).text
    await adds(e, "## Погода\n- дождь\n- снег\n- град")
    await e.gm.undoes(desk)
    await e.gm.undoes(desk)
    await e.restart()
    assert "вороны" in (await e.gm.says("/draw встречи", 1)).text


async def test_a_file_sent_again_replaces_its_namesake_and_an_eleventh_is_refused(e):
    await adds(e, SAMPLE.replace("вороны", "галки"))
    assert "галки" in (await e.gm.says("/draw встречи", 1)).text
    for n in range(10):
        await e.upload(e.gm, "таблица.md", f"# Список {n}\n- а\n- б".encode())
        toast = await e.gm.presses("button.add_paper", chat=e.private(e.gm))
    assert "не больше 10" in toast and len((await e.table()).state.story.papers.all) == 10


async def test_a_gms_table_takes_the_place_of_the_stock_one(e):
    await adds(e, "Фрол\nЛавр\nНил", "Имена.txt")
    assert (await e.gm.says("/draw имя")).text.split("\n")[1] in ("Фрол", "Лавр", "Нил")


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_every_stock_entry_is_drawn_whole(evening, game):
    await evening.open(game, evening.kira)
    await evening.kira.opens("/draw")
    await evening.kira.picks("Заказы")
    told = [evening.last().text]
    for _ in range(15):
        await evening.kira.presses("button.again")
        told.append(evening.last().text)
    assert len({text.split(":")[0] for text in told}) == 16
    assert not re.search(r"\[|(?<!\()\dк\d", "".join(told))


@pytest.mark.parametrize("game", ["eden", "western"])
def test_the_stock_tables_agree_between_the_languages(game):
    def shape(language):
        tables = stock_tables(language, game).values()
        return [
            [("[" in lot.text, re.findall(r"(\d)[dк](\d)", lot.text)) for lot in one.lots] for one in tables
        ]

    assert all(shape(language) == shape("ru") for language in LANGUAGES)
    assert min(map(len, shape("ru"))) >= 16


@pytest.mark.parametrize("name", ["пусто.md", "пусто.txt", "пусто.docx", "пусто.csv", "пусто.json"])
async def test_an_empty_file_is_refused_as_such(evening, name):
    await evening.open("eden")
    assert "нет текста" in (await evening.upload(evening.gm, name, b"")).text
