"""A Western sheet, and the steps that change it."""

from typing import Literal

from bot.features.sheets.sheets import Sheets
from bot.games.western import words
from bot.games.western.states import Act, Stats
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, go
from bot.ui.flow import Flow
from bot.ui.numbers import number_pad
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from rules.core.refusal import refuse
from rules.western import sheets
from rules.western.panic import panic_level
from rules.western.state import ATTRIBUTES, Fighter, Stance, Weapon

flow = Flow("western.sheet")
Group = Literal["abilities", "counters", "wounds", "condition"]
_WOUNDS = ("light", "medium", "heavy", "critical", "down", "extra")
_GROUPS: dict[Group, list[str]] = {
    "abilities": list(sheets.ABILITIES),
    "counters": list(sheets.COUNTERS),
    "wounds": list(_WOUNDS),
    "condition": [value for value in sheets.CONDITION if value not in _WOUNDS],
}


def sheet(view: WesternView, character: int) -> Page:
    fighter = view.rules.character(character)
    if fighter.run_by_gm and view.by_gm:
        view.secret()
    facts = [
        words.tags(view, fighter),
        words.position(view, fighter, full=True),
        *words.effects(view, fighter),
    ]
    lines = [*(_numbers(view, fighter) if words.knows(view, fighter) else ()), *filter(None, facts)]
    if not view.by_gm and fighter.player != view.actor.id:
        return Page(lines)
    free = fighter.conscious and (view.by_gm or not fighter.panic)
    groups = [group for group in _GROUPS if view.by_gm or group == "abilities"]
    return Page(
        lines,
        [
            view.to("western.button.actions", go(Act.action, character)) if free else None,
            view.to("western.button.position", go(Stats.position, character)) if free or view.by_gm else None,
            *(view.to(f"western.button.{group}", go(Stats.values, character, group)) for group in groups),
        ],
    )


@flow.step(Stats.position)
def change_position(view: WesternView, character: int) -> Page:
    fighter = view.rules.own(character)
    sheets.may_move(view.rules, fighter)
    options = [
        *(("stance", int(stance)) for stance in Stance),
        *(("weapon", int(weapon)) for weapon in Weapon),
    ]
    settings = [
        view.button(
            words.value_text(view, value, n).capitalize(), sheets.SetValue(character, value, n), "stay"
        )
        for value, n in options
    ]
    facts = [_flip(view, fighter, fact) for fact, bounds in sheets.POSITION.items() if bounds == (0, 1)]
    title = view.t(
        "western.position.title", who=fighter.who, position=words.position(view, fighter, full=True)
    )
    return Page([title], [*settings, *facts])


@flow.step(Stats.values)
def choose_value(view: WesternView, character: int, group: Group) -> Page:
    fighter = _editable(view, character, group)
    offered = [
        _flip(view, fighter, value)
        if sheets.VALUES[value] == (0, 1)
        else Button(_label(view, fighter, value), go(Stats.value, character, value))
        for value in _GROUPS[group]
    ]
    clear = view.do("western.button.clear_effects", sheets.ClearEffects(character), "stay")
    return Page(
        [
            view.t("western.values.title", who=fighter.who),
            view.t("western.values.abilities") if group == "abilities" else None,
        ],
        [*offered, clear if group == "condition" else None],
        finish=view.to("western.button.checkout", go(Sheets.sheet, character)),
    )


@flow.step(Stats.value)
def set_value(view: WesternView, character: int, value: str) -> Page:
    group = next((name for name, values in _GROUPS.items() if value in values), None) or refuse("settled")
    fighter, (low, high) = _editable(view, character, group), sheets.VALUES[value]
    now, back = sheets.value_of(fighter, value), go(Stats.values, character, group)
    return Page(
        [view.t("western.value.title", who=fighter.who, value=value, now=now)],
        number_pad(
            view,
            range(low, high + 1),
            now,
            lambda label, n: view.button(label, sheets.SetValue(character, value, n), back),
        ),
    )


def _editable(view: WesternView, character: int, group: Group) -> Fighter:
    fighter = view.rules.own(character)
    if group != "abilities":
        view.rules.gm_only()
    if fighter.run_by_gm and group in ("abilities", "counters"):
        view.secret()
    return fighter


def _numbers(view: WesternView, fighter: Fighter) -> list[Html]:
    t, turn = view.t, view.state.turn
    abilities = [t("western.sheet.value", value=a, n=fighter.value(a, turn)) for a in ATTRIBUTES]
    return [
        joined(abilities[:3]),
        joined(abilities[3:]),
        joined(
            t("western.sheet.value", value=area, n=getattr(fighter, area)) for area in ("grit", "gunplay")
        ),
        joined([words.stress_bar(view, fighter), words.tokens(view, fighter.nice, fighter.damnit)]),
        t(
            "western.sheet.limits",
            wavers=fighter.character + 1,
            panics=panic_level(fighter, view.state.house),
        ),
        t("western.sheet.counters", fatigue=fighter.fatigue, shock=fighter.shock, load=fighter.felt_load),
    ]


def _label(view: WesternView, fighter: Fighter, value: str) -> str:
    now = words.value_text(view, value, sheets.value_of(fighter, value))
    return view.label("western.button.value", value=value, now=now)


def _flip(view: WesternView, fighter: Fighter, value: str) -> Button | None:
    flip = sheets.SetValue(fighter.id, value, 1 - sheets.value_of(fighter, value))
    return view.button(_label(view, fighter, value), flip, "stay")
