import msgspec
import pytest

from rules.core.formula import FormulaError, Pool, Result, Threshold, evaluate, parse


def roll(text, *faces):
    """Rolls with scripted faces, all of which must be used."""
    left = list(faces)
    results = evaluate(parse(text), lambda count, sides: tuple(left.pop(0) for _ in range(count)))
    assert not left
    return results


def ones(count, sides):
    return (1,) * count


def tops(count, sides):
    return (sides,) * count


def refusal(text):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    return caught.value


SPELLINGS = {
    "2d6": [
        "2d6",
        "2к6",
        "2Д6",
        "2К6",
        "2k6",
        " 2 d 6 ",
        "2 к 6",
        "２ｄ６",
        "\u200e2\u200bd6",
        "2d6.",
        "+2d6",
    ],
    "1d20+4": ["1D20+4", "Д20 + 4", "d20\u00a0+\u202f4", "d20＋４", "d20\n+4", "d20➕4", "01d020+04"],
    "1d6-1": [f"1d6 {dash} 1" for dash in "-‐‑‒–—―−﹣－➖"],
    "1d6+-1": ["d6 + -1"],
    "(1d6+1)*2": ["(d6+1)×2", "（d6+1）＊2", "( d6 + 1 ) ✖️ 2"],
    "3*2d6": ["3×2d6", "3 * 2d6"],
    "1d6/2": ["d6÷2"],
    "2d6+1d4": ["2к6+к4", "2 к 6 + 1 к 4"],
    "1d100": ["d%", "к%", "1d100"],
    "4dF": ["4dF", "4df", "4кФ"],
    "4dFkh2": ["4dFkh2"],
    "4d6kh3": ["4d6kh3", "4d6k3", "4D6KH3", "4к6 kh 3", "4d6 k3"],
    "2d20kl1": ["2d20kl", "2d20 kl1"],
    "4d6!dl1": ["4d6!dl1", "4d6dl!", "4d6 ! dl"],
}


@pytest.mark.parametrize(("text", "clean"), [(t, clean) for clean, texts in SPELLINGS.items() for t in texts])
def test_every_spelling_rolls_like_the_clean_one(text, clean):
    assert parse(text) == parse(clean)
    assert [result.formula for result in evaluate(parse(text), ones)] == [clean]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        ("1+d6*2", (3,), 7),
        ("(1+d6)*2", (3,), 8),
        ("10-d6-2", (3,), 5),
        ("d6/2", (5,), 2),
        ("(d6-4)/2", (1,), -2),
        ("-d6+1", (4,), -3),
        ("d20/d4", (17, 4), 4),
        ("4dF+1", (1, 2, 3, 3), 2),
    ],
)
def test_arithmetic_has_the_usual_order_and_rounds_down(text, faces, total):
    assert roll(text, *faces)[0].total == total


def test_a_result_shows_its_arithmetic():
    assert roll("(2к6 + 1) × 2 ≥ 15 удар", 3, 4) == (
        Result("(2d6+1)*2", ("(", Pool(6, (3, 4)), "+", "1", ")", "*", "2"), 16, Threshold(">=", 15), True),
    )


def test_the_stored_form_is_compact():
    stored = msgspec.json.encode(roll("2d6+1", 3, 4)[0])
    assert stored == b'{"formula":"2d6+1","pieces":[{"sides":6,"faces":[3,4]},"+","1"],"total":8}'


@pytest.mark.parametrize(
    ("selection", "dropped", "total"),
    [("kh3", (1,), 13), ("kl1", (0, 2, 3), 1), ("dh1", (2,), 8), ("dl2", (1, 3), 10), ("kh4", (), 14)],
)
def test_keeping_and_dropping(selection, dropped, total):
    [result] = roll("4d6" + selection, 4, 1, 6, 3)
    assert (result.pieces[0].dropped, result.total) == (dropped, total)


def test_a_tie_drops_only_one_die():
    assert roll("2d20kh1", 7, 7)[0].total == 7


def test_the_highest_die_is_kept_even_when_low_is_good():
    [result] = roll("2d20kh1 <= 10", 3, 18)
    assert (result.total, result.success) == (18, False)


def test_an_exploded_die_can_explode_again():
    [result] = roll("2d6!", 6, 2, 6, 1)
    assert result == Result("2d6!", (Pool(6, (6, 2, 6, 1), exploded=(0, 2)),), 15)


def test_dice_explode_before_they_are_kept():
    assert roll("2d6kh2!", 6, 2, 5)[0].total == 11


def test_explosions_stop_at_the_limit_and_leave_room_for_every_written_die():
    first, second = evaluate(parse("2x d6!+9d4"), tops)
    assert (first.total, first.capped) == (981 * 6 + 36, True)
    assert (second.total, second.capped) == (6 + 36, True)
    assert second.pieces[0].exploded == ()


def test_an_explosion_that_just_fits_is_not_capped():
    [result] = roll("999d6!", 6, *[1] * 999)
    assert (result.total, result.capped) == (1005, False)


@pytest.mark.parametrize(
    ("signs", "outcomes"),
    [
        ([">=", "≥", "=>", "> =", "⩾", "＞＝"], [False, True, True]),
        (["<=", "≤", "=<"], [True, True, False]),
        ([">"], [False, False, True]),
        (["<"], [True, False, False]),
        (["=", "=="], [False, True, False]),
    ],
)
def test_thresholds(signs, outcomes):
    for sign in signs:
        assert [result.success for result in roll(f"3x 1к6+1 {sign} 5", 3, 4, 5)] == outcomes


def test_a_threshold_may_be_negative():
    assert roll("dF >= −1", 1)[0].success is True


@pytest.mark.parametrize("text", ["3x 2d6", "3x2d6", "3Х2к6", "3 х 2к6", "3#2d6", "3 2d6", "3x(2d6)"])
def test_repeats(text):
    assert [result.total for result in roll(text, 1, 2, 3, 4, 5, 6)] == [3, 7, 11]


LABELS = [
    *["дракон", "к атаке", "К 3 главе", "damage", "dhampir", "kill", "fire", "хитрость", "Ёж №2"],
    *["попытка 2", "АК-47", "(в упор)", "#колеблется", "!важно", ":)", "🔥", "👩‍🚀 ２ — да"],
    *["<b>Бор</b>", "<b>Бор", "Аня <3", "*удар*", "**дар**", "_тихо_", "[a](b)", "&amp;", "я" * 200],
]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("text", ["2d6", "4dF", "2d20kh", "d6!", "(d6+1)", "d6 >= 5"])
def test_a_label_stays_as_typed_and_changes_no_roll(text, label):
    formula = parse(f"{text} {label}")
    assert formula.label == label
    assert evaluate(formula, ones) == evaluate(parse(text), ones)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("2d6+1 к атаке", "к атаке"),
        ("2d6+1 дракон", "дракон"),
        ("2d6+1, атака", "атака"),
        ("2d6+1: атака", "атака"),
        ("2d6+1\nатака", "атака"),
        ("2d6+1 # 2-я попытка", "2-я попытка"),
    ],
)
def test_a_label_after_a_modifier(text, label):
    assert parse(text).label == label
    assert roll(text, 1, 1)[0].total == 3


REFUSALS = {
    "no_dice": ["", "  ", "привет", "дракон", "2+2", "5", "3x", "🎲", "3 дракона"],
    "label_first": ["атака 2d6"],
    "missing_sides": ["2d", "d", "2к урон", "2d+1", "d6+2d", "2d-6"],
    "missing_operand": ["2d6+", "2d6 *", "2d6++1", "2d6--1", "2d6**2", "(2d6+)", "*2d6", "2d6+ >= 3"],
    "missing_operator": ["1d6 2d6", "1d6 d6", "1к6 к6", "2d6 3", "2d6, 1d8", "2d6 : 2", "2(d6)", "(d6 d6)"],
    "not_a_number": ["2d6 + сила", "2d6+дракон", "2d6 - штраф", "2d6 * сила"],
    "fraction": ["d6*1.5", "d6+0,5", "1.5d6", "d6.5"],
    "unknown_modifier": [
        "4d6p",
        "2d6атака",
        "d6!!",
        "d6!5",
        "d6!=3",
        "d6 != 3",
        "d6²",
        "4d6kh3 kl1",
        "d6^2",
    ],
    "ambiguous_times": ["d20 x3", "3d6х10"],
    "ambiguous_label": ["2d6+1 к 3 главе"],
    "unbalanced_parentheses": ["(2d6", "2d6)", "((d6)+1"],
    "zero_dice": ["0d6", "d6+0d6"],
    "zero_sides": ["1d0"],
    "zero_repeats": ["0x d6"],
    "bad_keep": ["2d6kh3", "2d6kh0", "2d6dl2"],
    "cannot_explode": ["1d1!", "4dF!"],
    "zero_divisor": ["1d6/0", "d6/(d2-1)", "d6/dF", "d6/(1/d2)", "d6/(7-d6!)", "d6/(3-3)"],
    "bad_threshold": ["d6>=", "d6 >= сила", "d6>d6", "d6>1d6", "d6>=3+1", "d6>2<5", "d6>2.5"],
}


@pytest.mark.parametrize(
    ("text", "reason"), [(t, reason) for reason, texts in REFUSALS.items() for t in texts]
)
def test_malformed_text_is_refused_with_its_cause(text, reason):
    assert refusal(text).reason == reason


@pytest.mark.parametrize(
    ("text", "piece"),
    [("2d6 + Сила удар", "Сила"), ("2К", "2К"), ("1d6 2d6", "2d6"), ("d6+" + "я" * 99, "я" * 29 + "…")],
)
def test_a_refusal_quotes_the_offending_piece(text, piece):
    assert refusal(text).details == {"piece": piece}


@pytest.mark.parametrize(
    ("fits", "over", "reason", "limit"),
    [
        ("1000d6", "9999999d999999999", "too_many_dice", 1000),
        ("500d6+500d6", "500d6+501d6", "too_many_dice", 1000),
        ("10x 100d6", "10x 101d6", "too_many_dice", 1000),
        ("d1000000", "d1000001", "too_many_sides", 1_000_000),
        ("20x d6", "21x d6", "too_many_repeats", 20),
        ("d6" + "+1" * 99, "d66" + "+1" * 99, "formula_too_long", 200),
        ("(" * 99 + "d6" + ")" * 99, "(" * 4000 + "d6", "formula_too_long", 200),
        ("d6", "d" + "9" * 5000, "formula_too_long", 200),
        ("d6 " + "я" * 200, "d6 " + "я" * 201, "label_too_long", 200),
        ("d1000000*d1000000*1000", "d1000000*d1000000*1001", "number_too_large", 10**15),
        (f"d6>{10**15}", f"d6>{10**15 + 1}", "number_too_large", 10**15),
    ],
    ids=lambda value: str(value)[:20],
)
def test_limits_are_exact_and_named(fits, over, reason, limit):
    assert evaluate(parse(fits), ones)
    error = refusal(over)
    assert (error.reason, error.details) == (reason, {"limit": limit})
