"""The GM's corrections to any value on a sheet."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.games.eden.lines import value_text
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.numbers import number_pad
from bot.ui.page import Page
from bot.ui.texts import short, strip
from rules.core.refusal import refuse
from rules.eden import sheets
from rules.eden.combat import find_enemy
from rules.eden.state import Hero
from rules.eden.table import fighter

flow = Flow("eden.corrections")


class EdenCorrect(StatesGroup):
    values = State()
    value = State()
    scars = State()
    name = State()


@flow.step(EdenCorrect.values)
def values(view: EdenView, character: int) -> Page:
    view.rules.gm_only()
    target, offered = fighter(view.rules, character), []
    for value, bounds in sheets.correctable(target).items():
        now = sheets.value_of(target, value)
        change = (
            sheets.Correct(character, value, 1 - now)
            if bounds == (0, 1)
            else go(EdenCorrect.value, character, value)
        )
        offered.append(
            view.button(
                view.label("eden.button.value", value=value, now=value_text(view, value, now)), change, "stay"
            )
        )
    scars = (
        view.to("eden.button.scars", go(EdenCorrect.scars, character)) if isinstance(target, Hero) else None
    )
    return Page([view.t("values.title", who=target.who)], [*offered, scars])


@flow.step(EdenCorrect.value)
def one_value(view: EdenView, character: int, value: sheets.Value) -> Page:
    view.rules.gm_only()
    target = fighter(view.rules, character)
    low, high = sheets.correctable(target).get(value) or refuse("settled")
    now = sheets.value_of(target, value)

    def button(label: str, number: int) -> Button | None:
        named = strip(value_text(view, value, number))
        return view.button(
            named.capitalize() if named[0].isalpha() else label,
            sheets.Correct(character, value, number),
            "back",
        )

    title = view.t("eden.value.title", who=target.who, value=value, now=value_text(view, value, now))
    return Page([title], number_pad(view, range(low, high + 1), now, button))


@flow.step(EdenCorrect.scars)
def scars(view: EdenView, character: int) -> Page:
    view.rules.gm_only()
    hero = view.rules.character(character)
    held = hero.traumas + hero.ptsd
    offered = [
        view.do(
            "eden.button.remove_scar",
            sheets.RemoveScar(character, n, len(held)),
            "stay",
            name=short(view.card(card), 24),
        )
        for n, card in enumerate(held)
    ]
    give = view.do("eden.button.give_trauma", sheets.GiveTrauma(character))
    return Page([view.t("eden.scars.title", who=hero.who)], offered, finish=give)


@flow.step(EdenCorrect.name)
def name(view: EdenView, enemy: int) -> Page:
    view.rules.gm_only()
    return Page([view.t("ask.name", who=find_enemy(view.rules, enemy).who)], asks=True)


@flow.message(EdenCorrect.name, Answer())
async def take_name(_: Message, text: str, enemy: int) -> Next:
    return sheets.RenameEnemy(enemy, text)
