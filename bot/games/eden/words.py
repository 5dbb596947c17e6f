"""Eden's terms as text."""

from collections.abc import Iterable

from bot.ui.buttons import Button, Row
from bot.ui.page import Page
from bot.ui.texts import Html, bold, joined, short
from bot.ui.view import View
from rules.core.dice import Odds
from rules.core.events import Who
from rules.eden.state import DANGEROUS_DIFFICULTY, MEDIUM_DIFFICULTY, OVERLOAD, Enemy, Hero, House, Wound
from rules.eden.table import Eden

EdenView = View[Eden, Hero]

_HOPELESS = "🚫"
_HALF_A_ROW = 20
_THIRD_OF_A_ROW = 8


def named_difficulties(house: House) -> dict[str, int]:
    return {
        "easy": house.easy,
        "medium": MEDIUM_DIFFICULTY,
        "dangerous": DANGEROUS_DIFFICULTY,
        "deadly": house.deadly,
    }


def difficulty(view: EdenView, number: int) -> Html:
    names = [name for name, value in named_difficulties(view.state.house).items() if value == number]
    return view.t("eden.difficulty.named", name=names[0], number=number) if names else Html(f"{number}+")


def skill(view: EdenView, index: int) -> str:
    return view.deck("skills")[index]


def chance(odds: Odds) -> str:
    return f"{odds.ways}/{odds.of}" if odds.ways else f"{_HOPELESS}0/{odds.of}"


def with_warning(view: EdenView, page: Page) -> Page:
    """Says so in words if a roll on this page cannot succeed."""
    if any(_HOPELESS in button.label for row in page.rows for button in row):
        page.lines.append(view.t("eden.no_chance"))
    return page


def name(view: EdenView, one: Hero | Enemy, most: int = 12) -> str:
    """For a button: cut short, unless it could then be taken for someone else's."""
    cut = short(one.name, most)
    everyone: tuple[Hero | Enemy, ...] = (*view.state.characters, *view.state.enemies)
    alike = (other for other in everyone if other.id != one.id and short(other.name, most) == cut)
    return one.name if any(alike) else cut


def roller(view: EdenView, one: Hero | Enemy, most: int = 12) -> str:
    """A name before odds, kept apart from them if it ends in a number."""
    return name(view, one, most) + ":" * one.name[-1].isdigit()


def names_a_row(names: Iterable[str]) -> int:
    return 3 if all(len(name) <= _THIRD_OF_A_ROW for name in names) else 2


def fitted(buttons: list[Button | None]) -> list[Row]:
    """Two a row, but a label that a phone would cut gets a row of its own."""
    rows: list[Row] = []
    for button in filter(None, buttons):
        if rows and len(rows[-1]) == 1 and max(len(rows[-1][0].label), len(button.label)) <= _HALF_A_ROW:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def stress_bar(stress: int) -> str:
    return f"{'▰' * stress}{'▱' * (OVERLOAD - stress)} {stress}"


def fate(view: EdenView, level: Wound, text: str) -> Html:
    return (
        view.t("eden.fate.other", level=level, text=text) if text else view.t("eden.fate.wound", level=level)
    )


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
    return joined([bold(enemy.name), *traits], " ")


def whos(view: EdenView, ids: tuple[int, ...]) -> list[Who]:
    return [view.rules.character(id).who for id in ids]
