"""Eden's terms as text."""

from collections.abc import Iterable, Mapping

from bot.features.checks.terms import difficulties, skills
from bot.features.story.recap import condition
from bot.ui import Flow, Html, Page, Step, joined
from bot.ui.texts import bold, strip
from bot.ui.view import View, percent
from rules.core import Who, refuse
from rules.eden.dice import check_odds
from rules.eden.fate import FateAnnounced, FateBefell, FateChanged
from rules.eden.fights import FIGHTS
from rules.eden.prompts import Fate
from rules.eden.state import (
    DANGEROUS_DIFFICULTY,
    MEDIUM_DIFFICULTY,
    OVERLOAD,
    SKILLS,
    Enemy,
    Hero,
    House,
    Terms,
    Wound,
)
from rules.eden.table import Eden

flow = Flow()

EdenView = View[Eden, Hero]

_OFFERED_DIFFICULTIES = range(2, 13)


def named_difficulties(house: House) -> dict[str, int]:
    return {
        "easy": house.easy,
        "medium": MEDIUM_DIFFICULTY,
        "dangerous": DANGEROUS_DIFFICULTY,
        "deadly": house.deadly,
    }


def difficulty(view: EdenView, number: int | None = None) -> Html:
    """With no number, the scene's."""
    number = view.state.difficulty if number is None else number
    name = difficulty_name(view, number)
    return view.t("eden.difficulty.named" if name else "eden.difficulty", name=name, number=number)


def difficulty_name(view: EdenView, number: int) -> str | None:
    named = named_difficulties(view.state.house)
    return next((name for name in named if named[name] == number), None)


@flow.overrides(difficulties)
def difficulty_labels(view: EdenView, usual: bool) -> dict[int, str]:
    """The named ones and the scene's come first."""
    first = sorted({*named_difficulties(view.state.house).values(), view.state.difficulty})
    labels = {}
    for number in list(dict.fromkeys([*first, *_OFFERED_DIFFICULTIES]))[: 5 if usual else None]:
        name = difficulty_name(view, number)
        key = "eden.button.difficulty.named" if name else "eden.difficulty"
        labels[number] = view.label(key, name=name, number=number).capitalize()
    return labels


def skill(view: EdenView, index: int | None) -> str:
    return view.label("eden.no_skill") if index is None else view.deck("skills")[index]


def chance(terms: Terms) -> str:
    return percent(check_odds(terms))


def stress_bar(view: EdenView, stress: int) -> Html:
    return view.t("eden.stress_bar", bar="▰" * stress + "▱" * (OVERLOAD - stress), n=stress)


def fate(view: EdenView, told: Fate | FateAnnounced | FateChanged | FateBefell) -> Html:
    return view.t("eden.fate.other" if told.text else "eden.fate.wound", level=told.level, text=told.text)


def calls(view: EdenView, heroes: Iterable[int]) -> list[Html]:
    return [view.call(view.peek.character(hero)) for hero in heroes]


def conditions(view: EdenView, fighter: Hero | Enemy) -> Html:
    t, hero = view.t, fighter if isinstance(fighter, Hero) else None
    return joined(
        [
            t("eden.state.wound", level=fighter.wound) if fighter.wound else None,
            t("eden.state.slowed") if fighter.slowed or fighter.wound is Wound.MEDIUM else None,
            t("eden.state.hindered") if fighter.hindered else None,
            t("eden.state.favoured") if hero and hero.favoured else None,
            t("eden.state.needs_clinic") if hero and hero.needs_clinic and hero.wound < Wound.HEAVY else None,
        ]
    )


def enemy_summary(view: EdenView, enemy: Enemy) -> Html:
    t = view.t
    traits = [
        t("eden.enemy.bonus", bonus=enemy.bonus) if enemy.bonus else None,
        t("eden.enemy.extra") if enemy.extra else None,
        t("eden.enemy.difficulty", difficulty=enemy.difficulty) if enemy.difficulty else None,
    ]
    return joined([bold(enemy.name), f"({joined(traits, ', ')})" if any(traits) else None], " ")


def heroes_in_play(view: EdenView) -> list[Hero]:
    return [hero for hero in view.state.characters if hero.in_play] or refuse("nobody")


def for_whom(view: EdenView, ways: Mapping[Who, Step]) -> Page | Step:
    """Asks only one who answers for several."""
    offered = [view.button(view.name(who.name, 18), way) for who, way in ways.items()]
    return Page([view.t("eden.for_whom")], offered) if len(ways) > 1 else next(iter(ways.values()))


def still_open(view: EdenView) -> Html | None:
    holders = dict.fromkeys(fate.who for fate in FIGHTS.left_open(view.state))
    return view.t("eden.turn.open", who=list(holders)) if holders else None


flow.overrides(skills)(lambda view: {str(index): skill(view, index) for index in SKILLS})
flow.overrides(condition)(lambda view, character: strip(conditions(view, character)))
