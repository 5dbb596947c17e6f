"""Panic: the test that a player rolls, what it needs to know afterwards, and the GM's call for one."""

from collections.abc import Sequence
from typing import get_args

from aiogram.types import Message

from bot.games.western import words
from bot.games.western.states import Nerves
from bot.games.western.typed import people
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, go
from bot.ui.filters import AtTable, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import Shortcut
from rules.core.refusal import refuse
from rules.western.panic import (
    AnswerCornered,
    CallPanicTest,
    CallRecovery,
    Place,
    RollPanic,
    SayWhere,
    panic_level,
)
from rules.western.prompts import Cornered, PanicDue, Whereabouts
from rules.western.sheets import SetValue
from rules.western.state import Fighter

flow = Flow("western.panic")


@flow.shortcut
class RollOwnPanic(Shortcut):
    def move(self, view: WesternView) -> RollPanic:
        due = {prompt.who.id: prompt.id for prompt in view.rules.prompts(PanicDue)}
        return RollPanic(due[view.answerable(due)[0].id])


@flow.shortcut
class SayOwnPlace(Shortcut):
    place: Place

    def move(self, view: WesternView) -> SayWhere:
        asked = {prompt.who.id: prompt.id for prompt in view.rules.prompts(Whereabouts)}
        return SayWhere(asked[view.answerable(asked)[0].id], self.place)


def test_question(view: WesternView, due: Sequence[PanicDue]) -> Page:
    fighters = [view.rules.character(prompt.who.id) for prompt in due]
    reasons = [
        view.t(
            "western.panic.why.scripted"
            if prompt.cause == "gm" and view.table.narrated
            else f"western.panic.why.{prompt.cause}",
            who=fighter.who,
            level=panic_level(fighter, view.state.house),
            odds=words.chance(view, fighter).removeprefix(" · "),
        )
        for prompt, fighter in zip(due, fighters, strict=True)
    ]
    odds = {words.chance(view, fighter) for fighter in fighters}
    label = view.label("western.button.roll", odds=odds.pop() if len(odds) == 1 else "")
    return Page(
        [
            view.t("western.prompt.panic", who=[view.call(f) for f in fighters]),
            *reasons,
            view.t("western.panic.stakes"),
        ],
        [view.button(label, RollPanic(due[0].id) if len(due) == 1 else RollOwnPanic())],
    )


def whereabouts_question(view: WesternView, asked: Sequence[Whereabouts]) -> Page:
    who = [view.call(view.rules.character(prompt.who.id)) for prompt in asked]
    return Page(
        [view.t("western.prompt.where", who=who)],
        [
            view.to("western.button.place", SayOwnPlace(place), place=place)
            for place in reversed(get_args(Place))
        ],
    )


def cornered_question(view: WesternView, prompt: Cornered) -> Page:
    fighter = view.rules.character(prompt.who.id)
    answers = [
        view.do("western.button.cornered", AnswerCornered(prompt.id, s), surrender=s) for s in (True, False)
    ]
    return Page(
        [view.t("western.prompt.cornered", who=view.call(fighter))], words.for_owner(view, fighter, answers)
    )


def way_out(view: WesternView, fighter: Fighter) -> Button | None:
    """The GM's one step toward ending this panic, where the turns do not bring it by themselves."""
    name = view.name(fighter.name)
    if fighter.panic and fighter.panic.passing:
        return view.do("western.button.out_of_fire", SetValue(fighter.id, "under_fire", 0), name=name)
    return view.do(
        "western.button.recovery", CallRecovery(fighter.id), name=name, odds=words.chance(view, fighter)
    )


@flow.message(ChatCommand("panic"), AtTable("western"))
async def typed_panic(_: Message, view: WesternView, arguments: str, replied: int | None) -> Next:
    view.rules.gm_only()
    text, named = people(view, arguments, replied)
    hidden = text.word("words.secretly")
    text.done("western.usage.panic")
    if not named:
        return go(Nerves.panic, hidden)
    return view.those_that_apply([CallPanicTest(fighter.id, hidden) for fighter in named])


@flow.step(Nerves.panic)
def choose_tested(view: WesternView, hidden: bool = False) -> Page:
    view.rules.gm_only()
    tests = [
        view.button(words.label(view, f) + words.chance(view, f), CallPanicTest(f.id, hidden))
        for f in view.state.standing or refuse("nobody")
    ]
    return Page([view.t("western.panics.title")], tests if any(tests) else refuse("western.nobody_to_panic"))
