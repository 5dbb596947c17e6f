"""Lists and tables as people write them."""

import pytest

from bot.features.files.kinds import as_text
from bot.features.papers.lots import tables_of
from bot.language.markdown import rows_of
from rules.core.papers import Contents
from rules.core.refusal import Refused


def read(text, **how):
    tables = tables_of(rows_of(text), "Файл", **how)
    assert Contents(tables=tables).is_sound
    return {table.title: table for table in tables}


def grid(head, *numbers):
    return f"| {head} | Что |\n|-|-|\n" + "".join(f"| {one} | з{n} |\n" for n, one in enumerate(numbers))


@pytest.mark.parametrize(
    ("text", "dice", "tops"),
    [
        (grid("d6", "1–3", "4-5", "**6**"), "1d6", [3, 5, 6]),
        (grid("№", "01-50", "51—95", "96–00"), "1d100", [50, 95, 100]),
        (grid("Бросок", "2", "3-11", "12"), "2d6", [2, 11, 12]),
        (grid("2к6", "6-", "7–9", "10+"), "2d6", [6, 9, 12]),
        (grid("", "≤6", "7–9", "≥10"), "2d6", [6, 9, 12]),
        (grid("d66", "11-36", "41-66"), "1d6*10+1d6", [36, 66]),
        (grid("d20", "1-2", "3-5"), "1d5", [2, 5]),
        (grid("№", 51, 52, 53), "", [0, 0, 0]),
        ("(d4)\n\n1. з0\n2. з1\n3. з2\n4. з3", "1d4", [1, 2, 3, 4]),
        ("1. з0\n1. з1\n1. з2", "", [0, 0, 0]),
        ("- **1-2:** з0\n- **3-6:** з1", "1d6", [2, 6]),
        ("1-2. з0\n3. з1\n4-6. з2", "1d6", [2, 3, 6]),
        ("1. з0\n2-3. з1\n4. з2", "1d4", [1, 3, 4]),
        ("1-2 — з0\n\n3-4 — з1", "1d4", [2, 4]),
        ("з0, з1, з2, з3, з4.", "", [0] * 5),
        ("|d4|Что|d4|Что|\n|-|-|-|-|\n|1|з0|3|з2|\n|2|з1|4|з3|", "1d4", [1, 2, 3, 4]),
        ("|||||\n|-|-|-|-|\n|1|з0|3|з2|\n|2|з1|4|з3|", "", [0] * 4),
        ("|||||\n|-|-|-|-|\n|1|з0|2|з1|\n|3|з2|4|з3|", "", [0] * 4),
        ("| 1 | з0 |\n|-|-|\n| 2-4 | з1 |", "1d4", [1, 4]),
        (
            "<table><tr><td><b>к2</b></td><td>Что</td></tr><tr><td>1</td><td>з0</td></tr><tr><td>2</td><td>з1</td></table>",
            "1d2",
            [1, 2],
        ),
    ],
)
def test_entries_and_their_dice(text, dice, tops):
    (table,) = read(f"## Таблица: Слухи\n\n{text}").values()
    assert (table.title, table.dice) == ("Слухи", dice)
    assert [(lot.text, lot.up_to) for lot in table.lots] == [(f"з{n}", top) for n, top in enumerate(tops)]


def test_rumours_among_notes_are_a_table():
    assert list(read("## План\n1. а\n2. б\n## Слухи\n1. в\n2. г", rolled_only=True)) == ["Слухи"]


def test_a_count_is_no_range():
    assert read("- 3 волка\n- 2 медведя\n- 10 крыс")["Файл"].lots[0].text == "3 волка"


def test_an_items_description_need_not_be_indented():
    (table,) = read("Вот.\n\n1. **Нож**\n\nОстрый.\n\n2. **Лампа**\n\nСветит.").values()
    assert [lot.text for lot in table.lots] == ["Нож. Острый.", "Лампа. Светит."]


def test_each_column_is_a_table_too():
    tables = read("## Имена\n| Люди | Эльфы |\n|-|-|\n| Ян | Эль |\n| Ия | Лиа |\n| Лев | |")
    assert [lot.text for lot in tables["Эльфы"].lots] == ["Эль", "Лиа"]
    assert len(tables["Имена"].lots) == 3


def test_lists_are_named_by_what_stands_above_them():
    text = "# Лес\n## Погода\n**Днём:**\n- а\n- б\n\n**Ночью:**\n- в\n- г\n"
    text += "## Звери\n- Крупные\n  - д\n  - е\n- Мелкие\n  - ж\n  - з"
    assert list(read(text)) == ["Днём", "Ночью", "Крупные", "Мелкие"]


def test_namesakes_are_told_apart():
    assert list(read("# Лес\n## Встречи\n- а\n- б\n# Горы\n## Встречи\n- в\n- г")) == [
        "Встречи",
        "Горы: Встречи",
    ]


def test_many_short_lists_stay_apart():
    assert len(read("# Реплики\n" + "".join(f"## Фаза {n}\n1. а\n2. б\n3. в\n" for n in range(9)))) == 9


def test_many_short_sections_are_one_table():
    text = "# Реликвии\n" + "".join(f"#### Вещь {n}\n- Светится.\n- **Заряд**: ночью\n" for n in range(9))
    (table,) = read(text).values()
    assert (len(table.lots), table.lots[0].text) == (9, "Вещь 0. Светится. Заряд: ночью")


@pytest.mark.parametrize(
    "text",
    [
        "- Мельник спит. Секрет: убит\n- Тихо.",
        "- Мельник спит. (ложь: он убит)\n- Тихо.",
        "- Мельник спит. (враньё, он убит)\n- Тихо. [П]",
        "- Мельник спит. — ЛОЖЬ, убит\n- Тихо. (T)",
        "- Мельник спит. На самом деле он убит\n- Тихо.",
        "|d2|Слух|Примечание|\n|-|-|-|\n|1|Мельник спит.|убит|\n|2|Тихо.||",
        "- Мельник спит. ||убит||\n- Тихо.",
        "- Мельник спит. [убит, не говорить игрокам]\n- Тихо.",
        "- Мельник спит. (убит, игроки не знают)\n- Тихо.",
        "- Мельник спит. Игрокам не говорить, что он убит\n- Тихо.",
        "- Мельник спит. (убит, don’t tell the players)\n- Тихо.",
        "- Мельник спит. // для меня: убит\n- Тихо.",
        "- Мельник спит.\n  - Для мастера: он давно\n  - убит\n- Тихо.",
        "- Мельник спит.\n  > убит\n- Тихо.",
        "|d2|Слух|Правда|\n|-|-|-|\n|1|Мельник спит.|убит|\n|2|Тихо.|да|",
        "|d2|Слух|GM notes|\n|-|-|-|\n|1|Мельник спит.|убит|\n|2|Тихо.||",
    ],
)
def test_an_entrys_secret_is_kept_apart(text):
    table, *_ = read(text).values()
    assert [lot.text for lot in table.lots] == ["Мельник спит.", "Тихо."] and "убит" in table.lots[0].secret


@pytest.mark.parametrize("entry", ["Мельник (стражники его не знают)", "Игроки в кости. Они не знают правил"])
def test_what_keeps_nothing_from_the_players_is_drawn_whole(entry):
    (table,) = read(f"- {entry}\n- Тихо.").values()
    assert (table.lots[0].text, table.lots[0].secret) == (entry, "")


@pytest.mark.parametrize(
    "mention", ["[[#Звери]]", "[звери](#звери)", "`dice: [[Лес#^звери]]`", "бросьте по таблице «Звери»"]
)
def test_an_entry_names_another_table(mention):
    assert "[Звери]" in read(f"## Лес\n- {mention}\n- тихо\n## Звери\n- волк\n- лис")["Лес"].lots[0].text


def test_a_spreadsheet():
    table = read(as_text('к2;Кто;Где\r\n1;"Пёс; злой";двор\r\n2;Кот;дом'.encode(), ".csv"), all_columns=True)[
        "Файл"
    ]
    assert (table.dice, table.lots[0].text) == ("1d2", "Пёс; злой · Где: двор")


def test_obsidians_ids_and_tabs_name_tables():
    text = f'- `dice: [[Лес^dark-wood]]|Кто`\n- тихо\n\n=== "Чаща"\n\n{grid("d2", 1, 2)}^dark-wood'
    assert {title: one.lots[0].text for title, one in read(text).items()} == {"Файл": "[Чаща]", "Чаща": "з0"}


def test_of_another_kind_of_file_only_tables_with_dice_are_taken():
    assert list(read(f"## План\n1. а\n2. б\n## Встречи\n{grid('d4', '1-2', '3-4')}", rolled_only=True)) == [
        "Встречи"
    ]


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [("- а\n" * 1001, "many_lots", 1001), ("- а\n- " + "я" * 1501, "entry_too_long", 2)],
)
def test_limits(text, reason, line):
    with pytest.raises(Refused) as refused:
        read(text)
    assert (refused.value.refusal.reason, refused.value.refusal.details["line"]) == (f"file.{reason}", line)


@pytest.mark.parametrize("caption", [":Погода", "Table: Погода", "\n: Погода"])
def test_a_caption_names_its_table_and_is_no_entry(caption):
    table = read(grid("d6", "1-4", "5-6") + caption)["Погода"]
    assert (table.dice, [lot.text for lot in table.lots]) == ("1d6", ["з0", "з1"])


def test_a_remark_under_a_table_does_not_spoil_its_numbers():
    (table,) = read(grid("d6", "1-4", "5-6") + "Ночью бросайте дважды").values()
    assert (table.dice, [lot.text for lot in table.lots]) == ("1d6", ["з0", "з1"])


def test_rolls_that_cannot_be_read_are_not_what_is_drawn():
    (table,) = read(grid("d20", "1", "до СЛ-1", "СЛ+5")).values()
    assert [(lot.text, lot.secret) for lot in table.lots][1] == ("з1", "d20: до СЛ-1")


def test_tables_side_by_side_keep_their_own_dice():
    tables = read("|d3|Кто|d2|Где|\n|-|-|-|-|\n|1|пёс|1|двор|\n|2|кот|2|дом|\n|3|ёж|||")
    assert {title: one.dice for title, one in tables.items()} == {"Кто": "1d3", "Где": "1d2"}


def test_a_generators_braces_hold_dice_or_name_a_table():
    tables = read("## Клад\n- {2d6} монет\n- {{1d4+1}} свечи и {камень}\n## Камень\n- агат\n- опал")
    assert [lot.text for lot in tables["Клад"].lots] == ["2d6 монет", "1d4+1 свечи и [Камень]"]


def test_a_bar_in_code_or_a_link_does_not_end_its_cell():
    text = "|d3|Что|\n|-|-|\n|1|`dice: 2d6|Золото` монет|\n|2|[[Люди/Ян|мельник]] спит|\n|3|[[Ия\\|она]]|"
    assert [lot.text for lot in read(text)["Файл"].lots] == ["2d6 монет", "мельник спит", "она"]
