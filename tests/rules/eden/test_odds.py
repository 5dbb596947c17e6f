"""The odds on the buttons, against icepool's reading of the same rules."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from icepool import d6

from rules.core.dice import Odds
from rules.eden.attempts import hero_terms
from rules.eden.dice import check_odds
from rules.eden.pressure import pressure_odds
from rules.eden.rest import excess_odds
from rules.eden.state import AGILITY, Hero, Terms, Wound

BOTH = (False, True)


def chance(odds):
    return Fraction(odds.ways, odds.of)


@cache
def expected(extra_dice, push, naturals, needed):
    base = {-1: d6.lowest(2), 0: d6, 1: d6.highest(2)}[extra_dice]

    def succeeds(die, pushed):
        return die == 6 if naturals and die in (1, 6) else die + pushed >= needed

    return icepool.map(succeeds, base, d6 if push else 0).probability(True)


@pytest.mark.parametrize(("hindered", "push", "skill_die", "naturals"), list(product(BOTH, repeat=4)))
def test_the_odds_of_a_check(hindered, push, skill_die, naturals):
    options = product(range(1, 21), (None, AGILITY), BOTH, range(3), range(-9, 10))
    for difficulty, skill, favoured, penalty, bonus in options:
        terms = Terms(difficulty, skill, favoured, penalty, bonus, hindered, push, skill_die, naturals)
        skilled = skill is not None
        modifier = (skilled and not skill_die) + favoured + bonus - penalty
        extra_dice = (skilled and skill_die) - hindered
        # A needed roll of 2 under the least, or 1 over the greatest, is as good as any further out.
        needed = min(max(difficulty - modifier, -1), 13)
        assert chance(check_odds(terms)) == expected(extra_dice, push, naturals, needed), terms


def test_the_odds_of_withstanding_pressure():
    for psyche, difficulty in product(range(7), range(1, 6)):
        hero = Hero(id=1, name="Кира", set_attributes=(None, None, psyche))
        assert chance(pressure_odds(hero, difficulty)) == (d6 + psyche).probability(">", difficulty)


def test_the_odds_of_excess():
    for lowest, stress in product(range(7), range(1, 9)):
        hero = Hero(id=1, name="Кира", set_attributes=(6, lowest, 6), stress=stress)
        relief = d6.highest(lowest) if lowest else d6.lowest(2)
        assert chance(excess_odds(hero)) == relief.probability(">", stress)


@pytest.mark.parametrize(("push", "odds"), [(False, Odds(3, 6)), (True, Odds(33, 36))])
def test_a_skill_against_a_dangerous_check(table, push, odds):
    assert check_odds(hero_terms(table.state, table["Кира"], 5, AGILITY, push)) == odds


def test_a_dangerous_check_with_a_medium_wound_is_known_to_be_impossible(table):
    table.wound("Кира", Wound.MEDIUM)
    assert check_odds(hero_terms(table.state, table["Кира"], 5, None, False)).ways == 0
