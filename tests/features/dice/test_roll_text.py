import pytest

from bot.features.dice.text import roll_text
from bot.ui.texts import length, strip, texts
from rules.core.formula import evaluate, parse
from tests.rules.core.test_formula import roll, tops


def lines(text, *faces):
    return roll_text(texts("ru"), "Кира", "", roll(text, *faces)).split("\n")[1:]


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("1к8 меч + 1к6[<b>] + 3", (5, 2), "[5] меч + [2] &lt;b&gt; + 3 = <b>10</b>"),
        ("2d6ro1", (1, 4, 3), "[<s>1</s>, 4, 3] = <b>7</b>"),
        ("d6min3", (1,), "[1→3] = <b>3</b>"),
        ("3d10t7", (7, 2, 9), "[7✓, 2, 9✓] = <b>2</b> успеха"),
        ("d10t1", (1,), "[1✓] = <b>1</b> успех"),
        ("d20", (17,), "<b>17</b>"),
    ],
)
def test_the_arithmetic_shows_what_happened_to_each_die(text, faces, shown):
    assert lines(text, *faces) == [shown]


def test_a_sum_against_one_dies_number_says_how_to_count_successes():
    total, hint = map(strip, lines("3d10>=7", 1, 2, 4))
    assert total == "[1, 2, 4] = 7 · нужно ≥ 7 · ✅ успех"
    assert hint.endswith("/roll 3d10cs>=7")
    for text in ("2d6>=7", "2d20kh1>=7", "2d10+1>=7", "2d10t7>=1"):
        assert len(lines(text, 1, 2)) == 1


@pytest.mark.parametrize("text", ["1000d1000000max999999t5", "20x d6rr6", f"20x 50d100[{'я' * 180}]>=5"])
def test_the_longest_rolls_fit_a_message(text):
    assert length(strip(roll_text(texts("ru"), "я" * 64, "я" * 200, evaluate(parse(text), tops)))) < 4000
