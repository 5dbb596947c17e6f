import pytest

from rules.core import limits
from rules.core.refusal import Refused

STACKED = "К" + "\u0336\u0322\u0321\u031b\u0317" * 3 + "ира"
UNREADABLE = ["\u3164", "\u2800\u2800", "\u200d\u2060", "...", "🤠", "5", STACKED]


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_name_that_cannot_be_read_or_typed_is_refused(name):
    with pytest.raises(Refused):
        limits.name(name)


@pytest.mark.parametrize(
    "name", ["Агент 47", "Ю", "李", "Nguyễn", "Ки\u0301ра", "Аня ❤️\u200d🔥", "𝓜𝓪𝔁", "प्रिया"]
)
def test_an_unusual_name_is_kept(name):
    assert limits.name(name) == name


@pytest.mark.parametrize("name", UNREADABLE)
def test_whatever_telegram_calls_a_person_they_get_a_name(name):
    expected = "Кира" if name == STACKED else "wolf_k"
    assert limits.name(limits.display_name(name, "wolf_k", "Игрок")) == expected
    assert limits.display_name(name, "", "Игрок") in ("Кира", "Игрок")


@pytest.mark.parametrize("twin", ["Kиpa", "КИРА", "Кира.", "Ки\u200dра", "Ки\u0301ра", "★Кира★"])
def test_a_name_that_looks_like_another_gets_a_number(twin):
    assert limits.distinct(twin, ["Кира"]) == f"{twin} 2"
    assert limits.distinct(twin, ["Кора"]) == twin
