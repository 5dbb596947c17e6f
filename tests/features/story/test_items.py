import pytest

from bot.features.story.items import is_money, read_item, with_count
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
        ("5 ключей от склада", "ключ от склада", 5),
        ("2 верёвки", "верёвка", 2),
        ("2 ружья", "ружье", 2),
        ("1 500 кредитов", "кредит", 1500),
        ("кредиты 200", "кредиты", 200),
        ("$50", "$", 50),
        ("50$", "$", 50),
        ("Кольт 45", "Кольт 45", 1),
        ("АК-47", "АК-47", 1),
        ("3 stims", "stims", 3),
    ],
)
def test_a_thing_is_read_as_its_name_and_count(typed, name, count):
    read, counted = read_item(typed)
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
    assert read_item(typed, ["ключ", known])[0] == known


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
        read_item(typed)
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
