"""Mental pressure. Eden has no panic, so /panic calls for this."""

from bot.features.stress.marking import FOR_EVERYONE
from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import Flow, Html, Next, Page, Step, joined, said
from bot.ui.view import percent
from rules.core import Command
from rules.core.checks import CallOff
from rules.eden.pressure import (
    DIFFICULTIES,
    CallPressure,
    PressureCalled,
    PressureRolled,
    RollPressure,
    pressure_odds,
    withstands,
)
from rules.eden.prompts import Pressure
from rules.eden.state import PSYCHE

flow = Flow()


@flow.step
def my_pressure(view: EdenView, prompt: int) -> Command | Step:
    hero, *others = view.answerable(view.peek.prompt(prompt, Pressure).waiting)
    return pressure_roller(prompt) if others else RollPressure(prompt, hero.id)


@flow.command("panic")
async def panic(req: Request, arguments: str) -> Next:
    req.view.peek.gm_only()
    text = Typed(arguments)
    heroes = text.people(req.view.nameable(), req.replied)
    number, everyone = text.number(), text.word("words.everyone")
    text.done("eden.usage.panic")
    if number is not None:
        return CallPressure(number, heroes)
    return pressure_of(heroes) if heroes or everyone else pressure_whom()


@flow.step
def pressure_whom(view: EdenView) -> Page | Step:
    view.require(CallPressure(DIFFICULTIES[0]))
    heroes, everyone = words.heroes_in_play(view), pressure_of(())
    if len(heroes) == 1:
        return everyone
    offered = [view.button(view.name(h.name, 18), pressure_of((h.id,))) for h in heroes]
    return Page([view.t("eden.pressure.who")], [view.to("button.everyone", everyone), *offered])


@flow.step
def pressure_of(view: EdenView, heroes: tuple[int, ...], draw: bool = False) -> Page:
    view.require(CallPressure(DIFFICULTIES[0], heroes))
    offered = [view.do("eden.button.pressure_of", CallPressure(n, heroes, draw), n=n) for n in DIFFICULTIES]
    event = view.to("eden.button.pressure_event", pressure_of(heroes, not draw), on=draw)
    named = [view.peek.character(hero).who for hero in heroes] or view.t("check.everyone")
    return Page([view.t("eden.pressure.title", who=named)], offered, finish=event)


@flow.question
def question(view: EdenView, prompt: Pressure) -> Page:
    heroes = [view.peek.character(hero) for hero in prompt.waiting]
    odds = [percent(pressure_odds(hero, prompt.difficulty)) for hero in heroes]
    lines = [
        view.t("eden.prompt.pressure", who=words.calls(view, prompt.waiting)),
        view.t("eden.pressure.terms", difficulty=prompt.difficulty),
    ]
    for hero, chance in zip(heroes, odds, strict=True):
        lines.append(view.t("eden.pressure.hero", who=hero.who, psyche=hero.attribute(PSYCHE), odds=chance))
    key = "eden.button.roll" if len(set(odds)) == 1 else "eden.button.roll_mine"
    roll = view.to(key, my_pressure(prompt.id), odds=odds[0])
    return Page(lines, [roll, view.for_gm(view.do("eden.button.call_off", CallOff(prompt.id)))])


@flow.step
def pressure_roller(view: EdenView, prompt: int) -> Page:
    pressure = view.peek.prompt(prompt, Pressure)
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


@flow.line
def pressure_called(view: EdenView, event: PressureCalled) -> Html:
    return joined(
        [said(view, event), view.t("quote", text=view.text_of(event.card)) if event.card else None], "\n"
    )


@flow.line
def pressure_rolled(view: EdenView, event: PressureRolled) -> Html:
    held = withstands(event.die, event.psyche, event.difficulty)
    return said(view, event, total=event.die + event.psyche, success=held)


flow.events(PressureCalled, PressureRolled, rule="pressure")
flow.offers(FOR_EVERYONE, 0, "eden.button.pressure", pressure_whom())
