"""A Western sheet, and the forms that change it."""

from typing import Literal

from bot.games.western import words
from bot.games.western.lines import tokens
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.sheets import Sheet, heading, number_pad
from bot.ui.texts import Html, joined
from bot.ui.view import Screen
from rules.core.refusal import refuse
from rules.western import sheets
from rules.western.state import ATTRIBUTES, Fighter, Stance, Weapon

Group = Literal["abilities", "counters", "condition"]
_GROUPS: dict[Group, dict[str, tuple[int, int]]] = {
    "abilities": sheets.ABILITIES,
    "counters": sheets.COUNTERS,
    "condition": sheets.CONDITION,
}


class Position(Screen):
    character: int

    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
        sheets.may_move(view.rules, fighter)

        def setting(value: str, number: int, label: str) -> Button | None:
            return view.move(label.capitalize(), sheets.SetValue(fighter.id, value, number), then=self)

        stances = [
            setting("stance", stance, words.value_text(view, "stance", stance)) for stance in map(int, Stance)
        ]
        weapons = [
            setting("weapon", weapon, words.value_text(view, "weapon", weapon)) for weapon in map(int, Weapon)
        ]
        facts = [
            _flip(view, fighter, fact, self) for fact, bounds in sheets.POSITION.items() if bounds == (0, 1)
        ]
        title = view.t(
            "western.position.title", who=fighter.who, position=words.position(view, fighter, full=True)
        )
        return Page([title], [*words.fitted(stances), *in_rows(weapons), *in_rows([*facts, *view.back()])])


class Values(Screen):
    character: int
    group: Group

    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
        if self.group != "abilities":
            view.rules.gm_only()
        offered = [
            _flip(view, fighter, value, self)
            if bounds == (0, 1)
            else view.button(_label(view, fighter, value), Value(fighter.id, value))
            for value, bounds in _GROUPS[self.group].items()
        ]
        clear = view.do("western.button.clear_effects", sheets.ClearEffects(fighter.id), self)
        return Page(
            [view.t("values.title", who=fighter.who)],
            [
                *in_rows([*offered, clear if self.group == "condition" else None]),
                view.back(Sheet(fighter.id)),
            ],
        )

    def is_secret(self, view: WesternView) -> bool:
        return view.rules.character(self.character).run_by_gm


class Value(Screen):
    character: int
    value: str

    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
        group = next((name for name, values in _GROUPS.items() if self.value in values), None) or refuse(
            "settled"
        )
        (low, high), now, back = (
            sheets.VALUES[self.value],
            sheets.value_of(fighter, self.value),
            Values(fighter.id, group),
        )
        pad = number_pad(
            range(low, high + 1),
            now,
            lambda label, n: view.move(label, sheets.SetValue(fighter.id, self.value, n), then=back),
        )
        return Page(
            [view.t("western.value.title", who=fighter.who, value=self.value, now=now)],
            [*pad, view.back(back)],
        )

    def is_secret(self, view: WesternView) -> bool:
        return view.rules.character(self.character).run_by_gm


def sheet_lines(view: WesternView, fighter: Fighter) -> list[Html]:
    t, turn = view.t, view.state.turn
    lines = [heading(view, fighter)]
    if words.knows(view, fighter):
        abilities = [t("western.sheet.value", value=a, n=fighter.value(a, turn)) for a in ATTRIBUTES]
        areas = [
            t("western.sheet.value", value=area, n=getattr(fighter, area)) for area in ("grit", "gunplay")
        ]
        lines += [joined(abilities[:3]), joined(abilities[3:]), joined(areas)]
        lines.append(
            t(
                "western.sheet.stress",
                bar=words.stress_bar(fighter),
                tokens=tokens(view, fighter.nice, fighter.damnit),
            )
        )
        lines.append(
            t("western.sheet.counters", fatigue=fighter.fatigue, shock=fighter.shock, load=fighter.felt_load)
        )
    lines += [
        words.tags(view, fighter),
        words.position(view, fighter, full=True),
        *words.effects(view, fighter),
    ]
    return [line for line in lines if line]


def position_button(view: WesternView, fighter: Fighter) -> Button | None:
    movable = view.may(sheets.SetValue(fighter.id, "idle", not fighter.idle))
    return view.to("western.button.position", Position(fighter.id)) if movable else None


def sheet_buttons(view: WesternView, fighter: Fighter) -> list[Button | None]:
    return [
        position_button(view, fighter),
        view.to("western.button.abilities", Values(fighter.id, "abilities")),
        view.gm_to("western.button.counters", Values(fighter.id, "counters")),
        view.gm_to("western.button.condition", Values(fighter.id, "condition")),
    ]


def _label(view: WesternView, fighter: Fighter, value: str) -> str:
    return view.label(
        "western.button.value",
        value=value,
        now=words.value_text(view, value, sheets.value_of(fighter, value)),
    )


def _flip(view: WesternView, fighter: Fighter, value: str, then: Screen) -> Button | None:
    flip = sheets.SetValue(fighter.id, value, 1 - sheets.value_of(fighter, value))
    return view.move(_label(view, fighter, value), flip, then=then)
