import itertools
import random
from collections import Counter
from typing import get_args

import icepool
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.formula import FormulaError, Pool, Reason, Result, evaluate, parse

SCRAPS = [
    *"dкДk+-—*×/()!%#xх<>=≥.,: F0126",
    *[
        "d6",
        "2d6",
        "4к2!",
        "d1",
        "4dF",
        "999d2!",
        "kh",
        "dl1",
        ">=5",
        "3x",
        "1000000",
        "9" * 16,
        " ",
        " сила",
    ],
    *["r1", "ro<2", "rr>1", "min2", "max3", "t2", "cs<=3", "d1", "[", "]", "[яд]", " с помехой", " adv"],
    *["\n", "\u00a0", "\u200b", "\x00", "İ", "ß", "²", "٣", "３", "🎲", "<b>"],
]
TERMS = [
    *["0", "2", "7", "d2", "3d4kl2", "2d2!", "3d3!dh1", "2dF", "(-d3)", "300d2!"],
    *["4d6d1", "3d3r1!kh2", "300d6rr<6", "2d4ro4min2max3", "3d6t4", "d6[яд]"],
]


def any_text(rng):
    parts = rng.choices(SCRAPS, k=rng.choice([1, 2, 3, 5, 8, 150]))
    if rng.random() < 0.2:
        parts.insert(rng.randrange(len(parts)), chr(rng.randrange(0xD800)))
    return rng.choice(["", "d6", "2d6+"]) + "".join(parts)


def joined(sums):
    return st.builds(str.format, st.sampled_from(["{}{}{}", "({}{}{})"]), sums, st.sampled_from("+-*/"), sums)


def check_roll(formula, rng):
    assert parse(str(formula)) == formula
    results = evaluate(formula, lambda count, sides: tuple(rng.randint(1, sides) for _ in range(count)))
    pools = [piece for result in results for piece in result.pieces if isinstance(piece, Pool)]
    assert 1 <= sum(len(pool.faces) for pool in pools) <= 1000
    for result in results:
        # Python is the oracle: the arithmetic that is shown must come to the total that is shown.
        shown = "".join(p if isinstance(p, str) else f"({p.total})" for p in result.pieces)
        assert eval(shown.replace("/", "//")) == result.total
        assert parse(result.formula).dice * formula.repeats == formula.dice
        for codec in (msgspec.json, msgspec.msgpack):
            assert codec.decode(codec.encode(result), type=Result) == result


def rolls_or_is_refused(text, rng):
    """True if it rolls."""
    try:
        formula = parse(text)
    except FormulaError as error:
        assert error.reason in get_args(Reason), text
        assert error.details.get("piece") != "", text
        return False
    check_roll(formula, rng)
    return True


def test_any_text_gets_a_result_or_a_known_refusal():
    # A plain loop, as what finds faults here is the number of texts.
    rng = random.Random(6)
    assert 500 < sum(rolls_or_is_refused(any_text(rng), rng) for _ in range(10_000)) < 10_000


def test_any_sum_gets_a_result_or_a_known_refusal():
    rolled = Counter()

    @settings(derandomize=True, deadline=None, max_examples=1000)
    @given(st.recursive(st.sampled_from(TERMS), joined, max_leaves=8), st.integers(0, 999))
    def check(text, seed):
        rolled[rolls_or_is_refused(text, random.Random(seed))] += 1

    check()
    assert rolled[True] > 50 and rolled[False]


@pytest.mark.parametrize(
    ("text", "count", "expected"),
    [
        ("4d6kh3", 4, icepool.d6.highest(4, 3)),
        ("4d6dl1", 4, icepool.d6.highest(4, 3)),
        ("3d6kl2", 3, icepool.d6.lowest(3, 2)),
        ("3d6dh2", 3, icepool.d6.lowest(3, 1)),
        ("4d6d1", 4, icepool.d6.highest(4, 3)),
        ("3d6min2max5", 3, 3 @ icepool.d6.clip(2, 5)),
        ("4d6t5", 4, 4 @ icepool.d6.map(lambda face: int(face >= 5))),
        ("d6+1 с помехой", 2, icepool.d6.lowest(2) + 1),
        ("(2d6-5)/d6", 3, (2 @ icepool.d6 - 5) // icepool.d6),
    ],
)
def test_every_throw_together_gives_the_exact_odds(text, count, expected):
    formula = parse(text)
    faces = itertools.chain.from_iterable(itertools.product(range(1, 7), repeat=count))
    totals = Counter(
        evaluate(formula, lambda n, sides: tuple(itertools.islice(faces, n)))[0].total
        for _ in range(6**count)
    )
    assert icepool.Die(totals).equals(expected, simplify=True)


def test_no_term_is_dropped_whatever_words_stand_around_it():
    rng = random.Random(13)
    words = ["", "", " меч", " Огонь и яд", " [яд]", "[яд]", ", удар", " (в упор)", " fire", " 🔥", "\nи"]
    rolled = 0
    for _ in range(3000):
        text, expected = f"3d8{rng.choice(words)}", 24
        for _ in range(rng.randint(1, 3)):
            term, most = rng.choice([("2к6", 12), ("d4", 4), ("5", 5), ("1Д10", 10)])
            sign = rng.choice(["+", " + ", " +", " - ", " -", "-", " − "])
            text += sign + term + rng.choice(words)
            expected += most if "+" in sign else -most
        try:
            [result] = evaluate(parse(text), lambda count, sides: (sides,) * count)
        except FormulaError:
            continue
        assert result.total == expected, text
        rolled += 1
    assert rolled > 900
