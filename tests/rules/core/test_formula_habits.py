"""What players of other games and bots type is understood or refused, and never passes for a label."""

import pytest

from rules.core.formula import FormulaError, amend, evaluate, parse
from tests.rules.core.test_formula import refusal, roll, tops


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6d1", (4, 1, 6, 3), 13),
        ("2d6r1", (1, 4, 1, 5), 9),
        ("2d6rr<3", (2, 4, 1, 3), 7),
        ("2d6ro1", (1, 4, 1), 5),
        ("2к6 ro<=2", (2, 1, 2, 6), 8),
        ("4d6r1kh3", (1, 2, 3, 4, 6), 13),
        ("3d6ro1kl1", (1, 3, 4, 5), 3),
        ("d6ro1!", (1, 6, 1, 2), 8),
        ("3d6min3", (1, 3, 5), 11),
        ("3к6 макс4", (1, 4, 6), 9),
        ("2d6mi2ma5", (1, 6), 7),
        ("4d10t7", (7, 6, 10, 1), 2),
        ("4d10 t7", (7, 6, 10, 1), 2),
        ("4d10cs>7", (7, 6, 10, 1), 1),
        ("4d6cs=6+1", (6, 6, 5, 1), 3),
        ("4к10 успехи от 7", (7, 6, 10, 1), 2),
        ("4к10 успехи <= 6", (7, 6, 10, 1), 2),
        ("2d10!t8", (10, 3, 8), 2),
        ("4d10>=7", (7, 6, 10, 1), 24),
    ],
)
def test_modifiers(text, faces, total):
    assert roll(text, *faces)[0].total == total


def test_rerolls_stop_at_the_limit_on_dice():
    [result] = evaluate(parse("d6rr6"), tops)
    assert (len(result.pieces[0].faces), result.total, result.capped) == (1000, 6, True)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("к20 с помехой", "2d20kl1"),
        ("к20+5 С преимуществом", "2d20kh1+5"),
        ("к20 с помехой + 5", "2d20kl1+5"),
        ("к20+к4 атака с помехой", "2d20kl1+1d4"),
        ("d20+5 stealth adv", "2d20kh1+5"),
        ("d20 (disadvantage)", "2d20kl1"),
        ("2d20 помеха", "2d20kl1"),
        ("2d20kh1 с преимуществом", "2d20kh1"),
        ("к100 <= 40 с помехой", "2d100kh1"),
        ("к20 без помехи", "1d20"),
        ("d20 no advantage", "1d20"),
        ("4dF создать преимущество", "4dF"),
        ("к20 # с помехой", "1d20"),
    ],
)
def test_advantage_keeps_the_die_with_the_better_outcome(text, formula):
    assert evaluate(parse(text), tops)[0].formula == formula


@pytest.mark.parametrize(
    "text", ["1к8 меч + 1к6 огонь + 3", "1d8[меч]+1d6[огонь]+3", "1d8 [ меч ] + 1d6 огонь+3, удар"]
)
def test_each_term_keeps_its_words(text):
    [result] = roll(text, 5, 2)
    assert (result.formula, result.total, result.words) == ("1d8+1d6+3", 10, ((0, "меч"), (2, "огонь")))


def test_a_formula_goes_on_after_words():
    assert roll("к20 атака +5", 10)[0].total == 15
    assert roll("к20 атака -2", 10)[0].total == 8
    assert roll("к20+1 взлом замка >= 15", 10)[0].success is False
    assert roll("1к8 меч + 1к6 огонь", 5, 2)[0].words == ((0, "меч"), (2, "огонь"))


HIDDEN = {
    "label_holds_dice": ["урон от 2d6", "меч и к6", "огонь1к6", "потом 2 к 6", "и 4dF", "яд, 3x2d6"],
    "label_holds_number": ["урон *2", "урон / 2", "сила-1", "(меч +1)", "удар — 2", "плюс 3", "[3]", "@15"],
    "label_holds_threshold": ["сл 15", "DC15", "vs 12", "взлом 5+", "удар, >= 5", "шанс <3", "против 12"],
    "label_holds_count": ["урон x2", "атака 3 раза", "удар 2х", "дважды", "три раза", "атака five times"],
    "label_holds_flag": [
        *[
            "ul",
            "s",
            "nr",
            "a",
            "L",
            "ea",
            "p2",
            "v 15",
            "xo",
            "s ul",
            "атака -a",
            "атака ul",
            "ul attack",
            "sort",
        ],
        *["crit", "крит", "even", "bonus", "reroll", "wod", "пр", "пом", "пополам", "|a", "%"],
    ],
    "label_hides": ["тайно", "hidden"],
    "label_holds_modifier": [
        "best 3",
        "лучшие 3",
        *["r2", "e6", "r<2", "r <= 2", "s>=4", "сила kh3", "min 2", "f1", "drop lowest"],
        *["переброс единиц", "атака, успехи от 5", "атака успехи >= 5"],
    ],
    "unclear_advantage": ["с помехой", "атака adv"],
}


@pytest.mark.parametrize(("words", "reason"), [(w, reason) for reason, all in HIDDEN.items() for w in all])
def test_more_formula_in_a_label_is_refused_unless_a_hash_sets_it_off(words, reason):
    assert refusal(f"4d6 {words}").reason == reason
    assert parse(f"4d6 # {words}").label == words
    assert parse(f"4d6 удар # {words}").label == f"удар # {words}"


@pytest.mark.parametrize("flag", ["-b 2", "-rr 3", "--hidden", "—hidden", "-d 2", "--тайно"])
def test_a_flag_after_the_dice_is_named(flag):
    refused = refusal(f"1d20 {flag}")
    assert (refused.reason, refused.details["piece"]) == ("label_holds_flag", flag.split()[0])


@pytest.mark.parametrize(
    "words",
    [
        "в третий раз",
        "против 3 гоблинов",
        "Глок 17",
        "Т-800",
        "R2D2",
        "шанс 50%",
        "в 12:30",
        "переброс",
        "радиопомехи",
    ],
)
def test_a_story_with_numbers_is_still_a_label(words):
    assert parse(f"d20 {words}").label == words


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *[(t, "bad_faces") for t in ("d6r<7", "d6r7", "d1r1", "d6min7", "d6min4max3", "6d10t11", "4dF ro1")],
        *[(t, "unclear_advantage") for t in ("d20 adv dis", "10-d20 adv", "d20=5 adv", "2d20kh с помехой")],
        ("к20 атака, помеха", "unclear_advantage"),
        ("4d6d1d1", "unknown_modifier"),
        ("6d10cs7", "unknown_modifier"),
        ("d6/3d6t4", "zero_divisor"),
        ("d6[+2]", "label_holds_number"),
    ],
)
def test_a_modifier_that_cannot_be_followed_is_refused(text, reason):
    assert refusal(text).reason == reason


@pytest.mark.parametrize(
    ("saved", "more", "expected"),
    [
        ("1d20+5 мечом", "+2", "1d20+7 # мечом"),
        ("1d20+5", "-5", "1d20 # удар"),
        ("1d20-1", "- 2 в темноте", "1d20-3 # удар в темноте"),
        ("2к6+3", "*2", "(2d6+3)*2 # удар"),
        ("2к6+3", "/2 +1", "(2d6+3)/2+1 # удар"),
        ("3x d20+5 >= 15", "+к4", "3x 1d20+5+1d4 >=15 # удар"),
        ("d20 >= 15", ">= 12", "1d20 >=12 # удар"),
        ("d100 <= 40", "с помехой", "2d100kh1 <=40 # удар с помехой"),
        ("d20 с помехой", "+1", "2d20kl1+1 # с помехой"),
        ("d6 # +1 потом", "", "1d6 # +1 потом"),
    ],
)
def test_more_after_a_saved_roll_acts_on_all_of_it(saved, more, expected):
    assert amend(saved, "удар", more) == expected


@pytest.mark.parametrize(
    ("more", "reason"),
    [("к4", "missing_operator"), ("+1 *2", "ambiguous_product"), ("x2", "ambiguous_times")],
)
def test_an_unclear_addition_is_refused(more, reason):
    with pytest.raises(FormulaError, match=reason):
        amend("d20+5", "удар", more)
