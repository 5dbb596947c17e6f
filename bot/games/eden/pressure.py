"""Mental pressure. Eden has no panic, so /panic calls for this."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui.buttons import Go, go
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import Shortcut, percent
from rules.core.move import Command
from rules.eden.checks import CallOff
from rules.eden.pressure import DIFFICULTIES, CallPressure, RollPressure, pressure_odds
from rules.eden.prompts import Pressure
from rules.eden.state import PSYCHE

flow = Flow("eden.pressure")


class EdenPressure(StatesGroup):
    who = State()
    difficulty = State()
    roller = State()


@flow.shortcut
class MyPressure(Shortcut):
    prompt: int

    def move(self, view: EdenView) -> Command | Go:
        hero, *others = view.answerable(view.rules.prompt(self.prompt, Pressure).waiting)
        return go(EdenPressure.roller, self.prompt) if others else RollPressure(self.prompt, hero.id)


@flow.message(ChatCommand("panic"))
async def panic(_: Message, arguments: str, view: EdenView, replied: int | None) -> Next:
    view.rules.gm_only()
    text = Typed(arguments)
    heroes = text.people(words.nameable(view), replied)
    number, everyone = text.number(), text.word("words.everyone")
    text.done("eden.usage.panic")
    if number is not None:
        return CallPressure(number, heroes)
    return go(EdenPressure.difficulty, heroes) if heroes or everyone else go(EdenPressure.who)


@flow.step(EdenPressure.who)
def who(view: EdenView) -> Page | Go:
    view.require(CallPressure(DIFFICULTIES[0]))
    heroes, everyone = words.heroes_in_play(view), go(EdenPressure.difficulty, ())
    if len(heroes) == 1:
        return everyone
    offered = [view.button(view.name(h.name, 18), go(EdenPressure.difficulty, (h.id,))) for h in heroes]
    return Page([view.t("eden.pressure.who")], [view.to("button.everyone", everyone), *offered])


@flow.step(EdenPressure.difficulty)
def difficulty(view: EdenView, heroes: tuple[int, ...], draw: bool = False) -> Page:
    view.require(CallPressure(DIFFICULTIES[0], heroes))
    offered = [view.do("eden.button.pressure_of", CallPressure(n, heroes, draw), n=n) for n in DIFFICULTIES]
    event = view.to("eden.button.pressure_event", go(EdenPressure.difficulty, heroes, not draw), on=draw)
    named = [view.rules.character(hero).who for hero in heroes] or view.t("check.everyone")
    return Page([view.t("eden.pressure.title", who=named)], offered, finish=event)


def question(view: EdenView, prompt: Pressure) -> Page:
    heroes = [view.rules.character(hero) for hero in prompt.waiting]
    odds = [percent(pressure_odds(hero, prompt.difficulty)) for hero in heroes]
    lines = [
        view.t("eden.prompt.pressure", who=[view.call(hero) for hero in heroes]),
        view.t("eden.pressure.terms", difficulty=prompt.difficulty),
        *(
            view.t("eden.pressure.hero", who=h.who, psyche=h.attribute(PSYCHE), odds=o)
            for h, o in zip(heroes, odds, strict=True)
        ),
    ]
    roll = view.to(
        "eden.button.roll" if len(set(odds)) == 1 else "eden.button.roll_mine",
        MyPressure(prompt.id),
        odds=odds[0],
    )
    return Page(lines, [roll, view.for_gm(view.do("eden.button.call_off", CallOff(prompt.id)))])


@flow.step(EdenPressure.roller)
def roller(view: EdenView, prompt: int) -> Page:
    pressure = view.rules.prompt(prompt, Pressure)
    offered = [
        view.do(
            "eden.button.skill",
            RollPressure(prompt, h.id),
            name=view.name(h.name),
            odds=percent(pressure_odds(h, pressure.difficulty)),
        )
        for h in view.answerable(pressure.waiting)
    ]
    return Page([view.t("eden.for_whom")], offered)
