"""Western's terms as text."""

from collections.abc import Callable, Iterable

from bot.ui.buttons import Button, Row, in_rows
from bot.ui.texts import Html, joined, short
from bot.ui.view import Screen, Select, View
from rules.core.dice import Odds
from rules.core.events import hears
from rules.core.refusal import refuse
from rules.western.dice import odds_of_test
from rules.western.sheets import VALUES
from rules.western.state import Attribute, Effect, Fighter, Stance, Weapon
from rules.western.table import Western

WesternView = View[Western, Fighter]

_WOUNDS = ("light", "medium", "heavy", "critical")
_THIRD_OF_A_ROW = 10
_FACTS = ("enemy_near", "crossfire", "advancing", "idle")


def knows(view: WesternView, fighter: Fighter) -> bool:
    """Whether this view may show the sheet's numbers, or anything worked out from them."""
    return hears(view.reader, fighter.audience)


def percent(view: WesternView, fighter: Fighter, odds: Odds) -> str:
    # A d20 and 2d10 both give whole percents.
    return f" {100 * odds.ways // odds.of}%" if knows(view, fighter) else ""


def chance(view: WesternView, fighter: Fighter, attribute: Attribute = "character", modifier: int = 0) -> str:
    return percent(
        view, fighter, odds_of_test(view.state.house, fighter, attribute, view.state.turn, modifier)
    )


def effect_text(view: WesternView, effect: Effect) -> Html:
    against = next((f.name for f in view.state.characters if f.id == effect.against), "—")
    return view.t(f"western.effect.{effect.kind}", value=effect.value, against=against)


def value_text(view: WesternView, value: str, number: int) -> Html:
    if value in ("stance", "weapon", "side"):
        return view.t(f"western.{value}.{number}")
    return view.t("answer", yes=bool(number)) if VALUES[value] == (0, 1) else Html(number)


def stress_bar(fighter: Fighter) -> str:
    """Half full at Character, and full where panic tests begin."""
    filled = min(-(-fighter.stress * 4 // fighter.character), 8)
    return f"{'▰' * filled}{'▱' * (8 - filled)} {fighter.stress}/{fighter.character}"


def tags(view: WesternView, fighter: Fighter) -> Html:
    t, turns = view.t, fighter.adrenaline
    flags = {
        "knocked_out": fighter.knocked_out,
        "exhausted": fighter.exhausted,
        "tired": fighter.feels_tired,
        "winded": fighter.feels_winded,
        "wavering": fighter.wavering,
    }
    rush = (
        t("western.tag.adrenaline_for", turns=turns) if knows(view, fighter) else t("western.tag.adrenaline")
    )
    wounds = [(level, getattr(fighter, level)) for level in _WOUNDS]
    return joined(
        [
            *(t(f"western.tag.{name}") for name, held in flags.items() if held),
            t("western.tag.panic", behaviour=fighter.panic.behaviour) if fighter.panic else None,
            t("western.tag.passing") if fighter.panic and fighter.panic.passing else None,
            rush if turns else None,
            *(t("western.tag.wound", level=level, times=f" ×{n}" * (n > 1)) for level, n in wounds if n),
        ]
    )


def position(view: WesternView, fighter: Fighter, *, full: bool = False) -> Html:
    """Unless `full`, only what differs from the usual."""
    t = view.t
    return joined(
        [
            t(f"western.stance.{int(fighter.stance)}") if full or fighter.stance is not Stance.OPEN else None,
            t(f"western.weapon.{int(fighter.weapon)}")
            if full or fighter.weapon is not Weapon.FIREARM
            else None,
            t("western.fire", under=fighter.under_fire)
            if full or fighter.under_fire != bool(view.state.fight)
            else None,
            *(t(f"western.fact.{fact}") for fact in _FACTS if getattr(fighter, fact)),
        ]
    )


def effects(view: WesternView, fighter: Fighter) -> list[Html]:
    turn = view.state.turn
    return [
        view.t("western.timed", effect=effect_text(view, effect), next_turn=effect.first_turn > turn)
        if effect.last_turn is not None
        else effect_text(view, effect)
        for effect in fighter.effects
    ]


def my_fighter(view: WesternView) -> Fighter:
    mine = view.table.character_of(view.actor.id) or refuse("join_first")
    return view.rules.character(mine.id)


def label(fighter: Fighter, most: int = 14) -> str:
    return f"{'👹' if fighter.side else '🤠'} {short(fighter.name, most)}"


def choose(view: WesternView, fighters: Iterable[Fighter], screen: Callable[[int], Screen]) -> list[Row]:
    buttons: list[Button | None] = [view.button(label(fighter), screen(fighter.id)) for fighter in fighters]
    return in_rows(buttons) or refuse("nobody")


def fitted(buttons: Iterable[Button | None]) -> list[Row]:
    """Three to a row where a phone shows all three labels whole, and otherwise two."""
    rows, left = [], [button for button in buttons if button]
    while left:
        narrow = all(len(button.label.replace(" ", "")) <= _THIRD_OF_A_ROW for button in left[:3])
        width = 3 if narrow else 2
        rows.append(left[:width])
        del left[:width]
    return rows


def ticks(
    view: WesternView, key: str, field: str, fighters: Iterable[Fighter], *, many: bool = True
) -> list[Row]:
    return fitted(view.to(key, Select(field, f.id, many), name=short(f.name, 15)) for f in fighters)
