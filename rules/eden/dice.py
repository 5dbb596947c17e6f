"""The arithmetic of a check."""

from functools import lru_cache

from rules.core.dice import Odds, odds
from rules.eden.state import Terms


def base_dice(terms: Terms) -> int:
    """Hindrance and a skill's second die each add one, and together they cancel."""
    return 2 if terms.hindered != (terms.skill_die and terms.skill is not None) else 1


def dice_count(terms: Terms) -> int:
    return base_dice(terms) + terms.push


def kept_die(terms: Terms, faces: tuple[int, ...]) -> int:
    return (min if terms.hindered else max)(faces[: base_dice(terms)])


def total(terms: Terms, faces: tuple[int, ...]) -> int:
    skill = terms.skill is not None and not terms.skill_die
    push = faces[-1] if terms.push else 0
    return kept_die(terms, faces) + push + skill + terms.favoured + terms.bonus - terms.penalty


def succeeds(terms: Terms, faces: tuple[int, ...]) -> bool:
    if terms.naturals and (die := kept_die(terms, faces)) in (1, 6):
        return die == 6
    return total(terms, faces) >= terms.difficulty


@lru_cache(maxsize=4096)
def check_odds(terms: Terms) -> Odds:
    return odds([6] * dice_count(terms), lambda faces: succeeds(terms, faces))
