"""Every outcome's odds are icepool's, and are what the dice really give."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import Die, d, d6, d8, d10, d12, d20, d100

from bot.games.custom.format.reading import read_game
from bot.games.custom.stock import STOCK, stock_game, stock_text
from bot.language.locales import LANGUAGES
from rules.core import changed
from rules.custom.amounts import dice_in, throw
from rules.custom.odds import chance, chances, facts_of
from rules.custom.state import Terms
from rules.custom.terms import plan_of
from tests.games.custom.shapes import GameTable, game


def plan(table, *fields, roll=None, difficulty=0, boosts=0, target=0):
    terms = Terms(table["Кира"].id, table.key(*fields, roll=roll), difficulty, boosts, target)
    return plan_of(table.state, terms)


def ours(plan):
    return [Fraction(odds.ways, odds.of) for odds in chances(plan)]


def theirs(die, outcomes):
    return [die.probability(n) for n in range(outcomes)]


@pytest.mark.parametrize("divisor", [1, 2, 5])
@pytest.mark.parametrize("skill", [0, 1, 4, 49, 50, 73, 99])
def test_d100(skill, divisor):
    def outcome(n):
        if n == 1:
            return 0
        if n == 100 or (n > 95 and skill < 50):
            return 1
        return 5 if n > skill // divisor else 2 if n <= skill // 5 else 3 if n <= skill // 2 else 4

    table = GameTable(stock_text("ru", "d100"))
    table.sets("Слух", skill)
    for boosts, die in ((0, d100), (1, d100.lowest(2)), (2, d100.highest(2)), (3, d100)):
        assert ours(plan(table, "Слух", difficulty=divisor, boosts=boosts)) == theirs(die.map(outcome), 6)


@pytest.mark.parametrize("stat", range(-3, 5))
def test_2d6(stat):
    table = GameTable(stock_text("ru", "2d6"))
    table.sets("Ум", stat)
    for boosts, bonus in enumerate((0, 1, -1)):
        die = (2 @ d6 + stat + bonus).map(lambda n: 0 if n > 9 else 1 if n > 6 else 2)
        assert ours(plan(table, "Ум", boosts=boosts)) == theirs(die, 3)


@pytest.mark.parametrize("rating", range(5))
def test_pool(rating):
    def outcome(faces):
        return 0 if faces[-2:] == (6, 6) else {6: 1, 5: 2, 4: 2}.get(faces[-1], 3)

    table = GameTable(stock_text("ru", "pool"))
    table.sets("Драка", rating)
    for boosts, more in enumerate((0, 1, 1, 2)):
        size = rating + more
        die = d6.pool(size).expand() if size else d6.lowest(2).map(lambda n: (n,))
        assert ours(plan(table, "Драка", boosts=boosts)) == theirs(die.map(outcome, star=False), 4)


@pytest.mark.parametrize("difficulty", [1, 8, 12, 20, 30])
@pytest.mark.parametrize("bonus", [-5, 0, 3, 7])
def test_d20(bonus, difficulty):
    table = GameTable(stock_text("ru", "d20"))
    table.sets("Сила", bonus)
    for boosts, die in ((0, d20), (1, d20.highest(2)), (2, d20.lowest(2))):
        die = die.map(lambda n: 0 if n == 20 else 1 if n == 1 else 2 if n + bonus >= difficulty else 3)
        assert ours(plan(table, "Сила", difficulty=difficulty, boosts=boosts)) == theirs(die, 4)


def pool_of(die, size, outcome):
    return die.pool(size).expand().map(outcome, star=False)


SHAPES = {
    "counted successes with a botch": (
        "Кубики: (Сила + Ловкость) к10 успехи от 8",
        ["успехов 0 и единиц 1+", "3+", "1+"],
        pool_of(d10, 5, lambda f: 0 if max(f) < 8 and 1 in f else 1 if f[-3] > 7 else 2 if f[-1] > 7 else 3),
    ),
    "successes under a field": (
        "Кубики: 2к20 успехи до (Сила + 8)",
        ["двадцаток 1+", "2", "1"],
        pool_of(d20, 2, lambda f: 0 if 20 in f else 1 if f[1] < 12 else 2 if f[0] < 12 else 3),
    ),
    "Fate dice": (
        "Кубики: 4кФ + Ловкость",
        ["5+", "3–4", "2"],
        (4 @ Die([-1, 0, 1]) + 2).map(lambda n: 0 if n > 4 else 1 if n > 2 else 2 if n == 2 else 3),
    ),
    "step dice with doubles across them": (
        "Кубики: Чутьё + 1к6",
        ["дубль и на кубиках 8+", "дубль", "10 или больше"],
        icepool.map(lambda a, b: int(a + b < 8) if a == b else 2 if a + b > 9 else 3, d8, d6),
    ),
    "d66": (
        "Кубики: к66",
        ["64+", "41–63", "21+"],
        (10 * d6 + d6).map(lambda n: 0 if n > 63 else 1 if n > 40 else 2 if n > 20 else 3),
    ),
    "sets": (
        "Кубики: 5к6",
        ["одинаковых 4+", "одинаковых 3", "дубль"],
        d6.pool(5).largest_count().map(lambda n: max(4 - n, 0)),
    ),
    "doubles on a d100": (
        "Кубики: 1к100",
        ["дубль и не больше 45", "дубль", "<= 45"],
        d100.map(lambda n: int(n > 45) if n % 11 == 0 or n == 100 else 2 if n < 46 else 3),
    ),
    "one die against two": (
        "Кубики: 1к6 + Сила\nЕщё кубики: Беда = 1к10\nЕщё кубики: Рок = 1к10",
        ["больше Беды и больше Рока", "> Беда или > Рок", "Беда = Рок"],
        icepool.map(
            lambda n, a, b: 0 if n > max(a, b) else 1 if n > min(a, b) else 2 if a == b else 3,
            d6 + 3,
            d10,
            d10,
        ),
    ),
    "ones among the side dice": (
        "Кубики: Сила к6\nЕщё кубики: Нервы = Ловкость к6",
        ["единиц в Нервы 1+", "шестёрок 2+", "шестёрок"],
        icepool.map(
            lambda a, b: 0 if 1 in b else 3 - min((a + b).count(6), 2),
            d6.pool(3).expand(),
            d6.pool(2).expand(),
        ),
    ),
    "the best three of four, ones thrown anew": (
        "Кубики: 3 лучших из 4к6 переброс 1",
        ["17+", "от 13 до 16", "больше 9 и меньше 13"],
        d6.reroll([1], depth=1)
        .highest(4, 3)
        .map(lambda n: 0 if n > 16 else 1 if n > 12 else 2 if n > 9 else 3),
    ),
    "sides from a field, halved": (
        "Кубики: 2к(Сила × 4) / 2 - 1",
        ["9+", "5+", "0"],
        (2 @ d12 // 2 - 1).map(lambda n: 0 if n > 8 else 1 if n > 4 else 2 if n == 0 else 3),
    ),
    "the higher of two exploding dice": (
        "Кубики: большее из (Чутьё!; 1к6!)",
        ["12+", "8+", "4+"],
        icepool.highest(d(8).explode(depth=9), d6.explode(depth=9)).map(lambda n: max(3 - n // 4, 0)),
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_games_of_other_shapes(shape):
    lines, whens, die = SHAPES[shape]
    rows = [f"Исход {name} | {when} | да | " for name, when in zip("АБВГ", [*whens, "иначе"], strict=True)]
    rolled = plan(GameTable(game(lines, *rows)))
    assert ours(rolled) == theirs(die, 4)

    # The odds are worked out apart from the judging of a real throw, so every throw is tried too.
    every = [dice for bound in rolled.dice for dice in dice_in(bound)]
    if not any(dice.explodes or dice.reroll for dice in every) and "botch" not in shape:
        seen = Counter()
        for faces in product(*(range(1, dice.sides + 1) for dice in every for _ in range(dice.count))):
            left = iter(faces)
            thrown = [
                throw(b, lambda n, _, left=left: tuple(next(left) for _ in range(n))) for b in rolled.dice
            ]
            seen[rolled.band(facts_of(thrown, rolled.whens))] += 1
        assert [Fraction(seen[n], seen.total()) for n in range(4)] == theirs(die, 4)


def test_the_worse_of_two_throws_is_the_one_with_the_worse_outcome():
    table = GameTable(
        game(
            "Кубики: 1к6\nВариант: С помехой",
            "Крах | 6 | нет | ",
            "Успех | 3+ | да | ",
            "Провал | иначе | нет | ",
        )
    )
    odds = chance(plan(table, boosts=1))
    assert Fraction(odds.ways, odds.of) == Fraction(1, 4)
    assert table.rolls(4, 6, boosts=1).band == "Крах"


def test_a_roll_with_too_many_ways_to_fall_has_no_odds_and_is_played_all_the_same():
    table = GameTable(game("Кубики: 30к100", "Успех | дубль | да | ", "Провал | иначе | нет | "))
    assert chance(plan(table)) is None
    assert table.rolls(*[7] * 30).band == "Успех"


@pytest.mark.parametrize("name", STOCK)
def test_a_game_is_the_same_in_every_language(name):
    def shape(system):
        places = {field.name: n for n, field in enumerate(system.fields)}

        def plain(amount):
            return [places.get(str(token)[1:], token) for token in amount]

        def effects(listed):
            return [(one.kind, places.get(one.name), plain(one.amount), one.on_target) for one in listed]

        return (
            [(plain(one.start), plain(one.top), one.low, one.high) for one in system.fields],
            [plain(roll.dice) for roll in system.rolls],
            [(plain(b.when), b.success, effects(b.effects)) for roll in system.rolls for b in roll.bands],
            [changed(b, name="", cost=effects(b.cost)) for roll in system.rolls for b in roll.boosts],
            [(places[one.field], plain(one.when), effects(one.effects)) for one in system.triggers],
            [[(places[e.name], e.value) for e in one.entries] for one in (*system.heroes, *system.foes)],
            (system.order, len(system.attacks), bool(system.panic), len(system.words)),
        )

    first, *others = (shape(stock_game(language, name).system) for language in LANGUAGES)
    assert all(other == first for other in others)
    assert read_game(stock_text("ru", name), "ru").tables
