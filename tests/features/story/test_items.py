import pytest

from bot.features.story.items import Things, is_money, listed_items, with_count
from bot.language.declension import out_of_genitive
from rules.core.refusal import Refused


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("2 стимулятора", "стимулятор", 2),
        ("два стимулятора", "стимулятор", 2),
        ("стимулятор х2", "стимулятор", 2),
        ("21 патрон", "патрон", 21),
        ("111 патронов", "патрон", 111),
        ("отмычку", "отмычка", 1),
        ("отмычки", "отмычки", 1),
        ("3 дымовые гранаты", "дымовая граната", 3),
        ("2 больших ножа", "большой нож", 2),
        ("5 ключей от склада", "ключ от склада", 5),
        ("2 верёвки", "верёвка", 2),
        ("2 ружья", "ружье", 2),
        ("1 500 кредитов", "кредит", 1500),
        ("кредиты 200", "кредит", 200),
        ("$50", "$", 50),
        ("50$", "$", 50),
        ("Кольт 45", "Кольт 45", 1),
        ("АК-47", "АК-47", 1),
        ("3 stims", "stims", 3),
        ("двадцать пять патронов", "патрон", 25),
        ("две сотни долларов", "доллар", 200),
        ("2 тысячи кредитов", "кредит", 2000),
        ("тысячу двести кредитов", "кредит", 1200),
        ("5к кредитов", "кредит", 5000),
        ("100кр", "кр", 100),
        ("3 шт. гранат", "граната", 3),
        ("аптечка 2 шт", "аптечка", 2),
        ("верёвка (2)", "верёвка", 2),
        ("полсотни долларов", "доллар", 50),
        ("дюжину патронов", "патрон", 12),
        ("12 мм патроны", "12 мм патроны", 1),
        ("сорок пятый калибр", "сорок пятый калибр", 1),
        ("9мм пистолет", "9мм пистолет", 1),
        ("5 ключей к сейфу", "ключ к сейфу", 5),
    ],
)
def test_a_thing_is_read_as_its_name_and_count(typed, name, count):
    read, counted = Things().read(typed)
    assert (read.replace("ё", "е"), counted) == (name.replace("ё", "е"), count)


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("стимулятор", "Стимуляторы"),
        ("5 стимпаков", "стимпак"),
        ("веревку", "верёвка"),
        ("2 дымовых гранаты", "дымовая граната"),
        ("stim", "stims"),
        ("5 долларов", "$"),
        ("патроны 6", "патрон"),
    ],
)
def test_any_form_of_a_known_thing_is_that_thing(typed, known):
    assert Things(["ключ", known]).read(typed)[0] == known


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.5 кредита", "whole_number"),
        ("0 ключей", "whole_number"),
        ("200", "item_unnamed"),
        ("я" * 65, "too_long"),
    ],
)
def test_refusals(typed, reason):
    with pytest.raises(Refused) as refused:
        Things().read(typed)
    assert refused.value.refusal.reason == reason


@pytest.mark.parametrize(
    ("name", "count", "shown"),
    [
        ("стимулятор", 1, "стимулятор"),
        ("стимулятор", 2, "2 стимулятора"),
        ("отмычка", 2, "2 отмычки"),
        ("отмычка", 21, "21 отмычка"),
        ("кредиты", 11, "11 кредитов"),
        ("ножницы", 2, "ножницы ×2"),
        ("дымовая граната", 3, "дымовая граната ×3"),
    ],
)
def test_a_count_agrees_with_its_noun(name, count, shown):
    assert with_count(name, count) == shown


def test_money():
    assert [is_money(name) for name in ("кредит", "$", "золотая монета", "кредитная карта")] == [True] * 3 + [
        False
    ]


@pytest.mark.parametrize(
    ("typed", "things"),
    [
        ("нож, 3 обоймы и 200 кредитов", ["нож", "3 обоймы", "200 кредитов"]),
        ("2 стимулятора и отмычку", ["2 стимулятора", "отмычку"]),
        ("лассо и два ножа", ["лассо", "два ножа"]),
        ("карта города и окрестностей", ["карта города и окрестностей"]),
        ("Смит и Вессон", ["Смит и Вессон"]),
        ("книга «Война и мир»", ["книга «Война и мир»"]),
        ("лук и стрелы", ["лук и стрелы"]),
    ],
)
def test_and_parts_two_things_but_not_one_name(typed, things):
    assert listed_items(typed, Things(["лук и стрелы"])) == things


def test_the_side_after_against_is_named_in_the_nominative():
    typed = ("Шерифа", "конной полиции", "маршалов", "Киры", "Кира", "Шериф", "Джо", "шерифа Коула")
    named = ("Шериф", "конная полиция", "маршалы", "Кира", "Кира", "Шериф", "Джо", "шерифа Коула")
    assert tuple(map(out_of_genitive, typed)) == named
