"""What a throw comes to, and the exact chance of each outcome."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from rules.core.dice import Odds
from rules.core.formula import Pool, Result
from rules.core.formula.tree import Dice
from rules.custom.amounts import Bound, dice_in, pools_of, value_of, with_totals
from rules.custom.system import Expression

# Past so many steps a roll is offered with no odds, rather than hold up every table.
_MOST_STEPS = 60_000
# A die is followed until going on exploding is this unlikely.
_LONGEST_ODDS = 10**6
_PERCENTILE = 100


class Plan(NamedTuple):
    """A roll with a sheet's numbers in it."""

    # Its own, and then the side dice.
    dice: tuple[Bound, ...]
    whens: tuple[Expression, ...]
    successes: tuple[bool | None, ...]
    under: bool = False
    twice: int = 0

    def band(self, facts: Mapping[str, int]) -> int:
        """-1 if the file has no outcome for this."""
        return next((n for n, when in enumerate(self.whens) if value_of(when, facts)), -1)

    def worth(self, band: int, total: int) -> tuple[bool, int, int]:
        """Of two throws the greater is the better."""
        success = band >= 0 and bool(self.successes[band])
        return success, -total if self.under else total, -band if success else band


class _Term(NamedTuple):
    """All that matters of how some dice fell."""

    total: int
    # How many show each face that a condition counts.
    shown: tuple[int, ...]
    # Each face with how many show it, where doubles matter. Of a roll's only dice, the likest alone.
    alike: tuple[tuple[int, int], ...]


def facts_of(results: Sequence[Result], expressions: Iterable[Expression], bonus: int = 0) -> dict[str, int]:
    asked = _asked(expressions)
    lines = [[_fallen(pool, _faces(asked)) for pool in pools_of(result)] for result in results]
    return _facts([results[0].total + bonus, *(one.total for one in results[1:])], lines, asked)


def chance(plan: Plan) -> Odds | None:
    """Of a success."""
    if not (each := chances(plan)) or not any(plan.successes):
        return None
    return Odds(sum(odds.ways for odds, good in zip(each, plan.successes, strict=True) if good), each[0].of)


@lru_cache(2048)
def chances(plan: Plan) -> tuple[Odds, ...]:
    """Of each outcome. Nothing for a roll with too many ways to fall."""
    asked, every = _asked(plan.whens), [dice for bound in plan.dice for dice in dice_in(bound)]
    doubles = "$same" in asked and 1 + (len(every) > 1)
    spreads = [_spread(dice, _faces(asked), int(doubles)) for dice in every]
    size = prod(map(len, spreads)) * (sum(map(len, (*plan.dice, *plan.whens))) // 2 + 10)
    if not 0 < size <= 2 * _MOST_STEPS:
        return ()
    ways: Counter[tuple[int, int]] = Counter()
    sizes, bands = [len(dice_in(bound)) for bound in plan.dice], dict[tuple[int, ...], int]()
    for fallen in product(*(spread.items() for spread in spreads)):
        terms = (term for term, _ in fallen)
        lines = [[next(terms) for _ in range(count)] for count in sizes]
        totals = [with_totals(b, (t.total for t in line)) for b, line in zip(plan.dice, lines, strict=True)]
        facts = _facts(totals, lines, asked)
        if (key := tuple(facts.values())) not in bands:
            bands[key] = plan.band(facts)
        ways[bands[key], totals[0]] += prod(weight for _, weight in fallen)
    by_band, whole, below = Counter[int](), ways.total(), 0
    for band, total in sorted(ways, key=lambda one: plan.worth(*one), reverse=plan.twice < 0):
        weight = ways[band, total]
        by_band[band] += (below + weight) ** 2 - below**2 if plan.twice else weight
        below += weight
    return tuple(Odds(by_band[n], whole**2 if plan.twice else whole) for n in range(len(plan.whens)))


def _asked(expressions: Iterable[Expression]) -> tuple[str, ...]:
    tokens = (token for expression in expressions for token in expression if isinstance(token, str))
    return tuple(sorted({token for token in tokens if token[0] in "#%" or token in ("$natural", "$same")}))


@lru_cache(256)
def _faces(asked: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted({int(token[1:].partition(":")[0]) for token in asked if token[0] == "%"}))


def _facts(totals: Sequence[int], lines: Sequence[Sequence[_Term]], asked: tuple[str, ...]) -> dict[str, int]:
    facts = {"$total": totals[0]}
    for token in asked:
        if token == "$natural":
            facts[token] = sum(term.total for term in lines[0])
        elif token == "$same":
            alike = Counter[int]()
            for face, count in (pair for line in lines for term in line for pair in term.alike):
                alike[face] += count
            facts[token] = max(alike.values(), default=0)
        elif token[0] == "#":
            facts[token] = totals[int(token[1:])]
        else:
            face_text, _, only = token[1:].partition(":")
            place, among = _faces(asked).index(int(face_text)), [lines[int(only)]] if only else lines
            facts[token] = sum(term.shown[place] for line in among for term in line)
    return facts


def _fallen(pool: Pool, faces: tuple[int, ...]) -> _Term:
    """Dice that are not kept count towards doubles and faces, and those that were thrown anew do not."""
    shown = Counter(face for n, face in enumerate(pool.faces) if n not in pool.rerolled)
    alike = {face: count + _is_double(pool.sides, face) for face, count in shown.items()}
    return _Term(pool.total, tuple(shown[face] for face in faces), tuple(alike.items()))


def _is_double(sides: int, face: int) -> bool:
    """A d100 is two dice."""
    return sides == _PERCENTILE and face % 10 == face // 10 % 10


@lru_cache(512)
def _spread(dice: Dice, faces: tuple[int, ...], doubles: int) -> dict[_Term, int]:
    """The ways to each. `doubles` is 1 if they matter within these dice, and 2 if with others too."""
    if dice.selection or doubles:
        return {} if dice.explodes else _face_by_face(dice, faces, doubles)
    one, spread, steps = _one_die(dice, faces), {(0,) * (1 + len(faces)): 1}, 0
    for _ in range(dice.count):
        if (steps := steps + len(spread) * len(one)) > _MOST_STEPS // 2:
            return {}
        spread = _added(spread, one)
    return {_Term(sums[0], sums[1:], ()): ways for sums, ways in spread.items()}


def _added(
    first: Mapping[tuple[int, ...], int], second: Mapping[tuple[int, ...], int]
) -> dict[tuple[int, ...], int]:
    sums: dict[tuple[int, ...], int] = defaultdict(int)
    for (a, ways), (b, more) in product(first.items(), second.items()):
        sums[tuple(map(int.__add__, a, b))] += ways * more
    return sums


def _one_die(dice: Dice, faces: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """Its worth and the faces that it shows, with all that it explodes into."""
    weights, spread = _weights(dice), defaultdict[tuple[int, ...], int](int)
    whole, depth = sum(weights.values()), 1
    while dice.explodes and whole**depth < _LONGEST_ODDS * weights.get(dice.sides, 0) ** depth:
        depth += 1
    each = {face: (_worth(dice, face), *(int(face == one) for one in faces)) for face in weights}
    for booms in range(depth):
        before = [booms * part for part in each.get(dice.sides, each[min(each)])]
        for face, weight in weights.items():
            if not (dice.explodes and face == dice.sides and booms < depth - 1):
                ways = weights.get(dice.sides, 0) ** booms * weight * whole ** (depth - 1 - booms)
                spread[tuple(map(int.__add__, before, each[face]))] += ways
    return spread


def _face_by_face(dice: Dice, faces: tuple[int, ...], doubles: int) -> dict[_Term, int]:
    """Deals the dice out to the faces, beginning at the end that is kept."""
    selection, weights = dice.selection, _weights(dice)
    kept = (
        dice.count if not selection else selection.count if selection.keep else dice.count - selection.count
    )
    order = sorted(weights, reverse=not selection or selection.highest == selection.keep)
    dealing, done, steps = {(0, _Term(0, (0,) * len(faces), ())): 1}, Counter[_Term](), 0
    for face in order:
        following: Counter[tuple[int, _Term]] = Counter()
        for (dealt, term), ways in dealing.items():
            left = dice.count - dealt
            if (steps := steps + left + 1) > _MOST_STEPS // 3:
                return {}
            for n in range(left + 1) if face != order[-1] else (left,):
                alike, same = term.alike, n + _is_double(dice.sides, face)
                if doubles and n:
                    alike = (*alike, (face, same)) if doubles > 1 else max(alike, ((0, same),))
                after = _Term(
                    term.total + max(min(n, kept - dealt), 0) * _worth(dice, face),
                    tuple(had + n * (face == one) for had, one in zip(term.shown, faces, strict=True)),
                    alike,
                )
                weight = ways * comb(left, n) * weights[face] ** n
                if n == left:
                    done[after] += weight
                else:
                    following[dealt + n, after] += weight
        dealing = following
    return done


def _weights(dice: Dice) -> dict[int, int]:
    every = range(-1, 2) if dice.fudge else range(1, dice.sides + 1)
    again = {face for face in every if dice.reroll and dice.reroll.faces.met_by(face)}
    if dice.reroll and dice.reroll.once:
        return {face: len(again) + dice.sides * (face not in again) for face in every}
    return {face: 1 for face in every if face not in again}


def _worth(dice: Dice, face: int) -> int:
    value = min(max(face, dice.least or face), dice.most or dice.sides)
    return int(dice.counts.met_by(value)) if dice.counts else value
