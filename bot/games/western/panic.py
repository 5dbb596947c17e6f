"""Panic: the test that a player rolls, the choice of one who is cornered, and the GM's call for one."""

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.prospects import with_turn
from bot.games.western.words import WesternView
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import Button, Flow, Html, Next, Page, joined, said
from rules.core import refuse
from rules.western.panic import (
    AnswerCornered,
    CallPanicTest,
    CallRecovery,
    PanicEnded,
    PanicGoesOn,
    Panicked,
    PanicTestDue,
    RollPanic,
    panic_level,
)
from rules.western.prompts import Cornered, PanicDue
from rules.western.state import Fighter

flow = Flow()


@flow.step
def roll_own_panic(view: WesternView) -> RollPanic:
    due = {prompt.who.id: prompt.id for prompt in view.peek.prompts(PanicDue)}
    return RollPanic(due[view.answerable(due)[0].id])


@flow.question
def test_question(view: WesternView, _: PanicDue) -> Page:
    due = view.peek.prompts(PanicDue)
    fighters = [view.peek.character(prompt.who.id) for prompt in due]
    odds = [words.chance(view, fighter) for fighter in fighters]
    lines = [view.t("western.prompt.panic", who=[view.call(f) for f in fighters])]
    for prompt, fighter, chance in zip(due, fighters, odds, strict=True):
        cause = "scripted" if prompt.cause == "gm" and view.table.narrated else prompt.cause
        level, chance = panic_level(fighter, view.state.house), chance.removeprefix(" · ")
        lines.append(view.t(f"western.panic.why.{cause}", who=fighter.who, level=level, odds=chance))
    label = view.label("western.button.roll", odds=odds[0] if len(set(odds)) == 1 else "")
    roll = RollPanic(due[0].id) if len(due) == 1 else roll_own_panic()
    return with_turn(view, Page([*lines, view.t("western.panic.stakes")], [view.button(label, roll)]), *due)


@flow.question
def cornered_question(view: WesternView, prompt: Cornered) -> Page:
    fighter = view.peek.character(prompt.who.id)
    answers = [
        view.do("western.button.cornered", AnswerCornered(prompt.id, s), surrender=s) for s in (True, False)
    ]
    title = view.t("western.prompt.cornered", who=view.call(fighter))
    return with_turn(view, Page([title], words.for_owner(view, fighter, answers)), prompt)


def way_out(view: WesternView, fighter: Fighter) -> Button | None:
    """The GM's one step toward ending this panic, where the turns do not bring it by themselves."""
    name = view.name(fighter.name)
    return view.do(
        "western.button.recovery", CallRecovery(fighter.id), name=name, odds=words.chance(view, fighter)
    )


@flow.command("panic")
async def typed_panic(req: Request, arguments: str) -> Next:
    view = req.view
    view.peek.gm_only()
    text = Typed(arguments)
    named = text.people(view.nameable(), req.replied)
    named = view.with_party(named) if text.word("words.everyone") else named
    hidden = text.word("words.secretly")
    text.done("western.usage.panic")
    if not named:
        return panic_whom(hidden)
    return view.those_that_apply([CallPanicTest(id, hidden) for id in named])


@flow.gm_step
def panic_whom(view: WesternView, hidden: bool = False) -> Page:
    tests = [
        view.button(words.label(view, f) + words.chance(view, f), CallPanicTest(f.id, hidden))
        for f in view.state.standing or refuse("nobody")
    ]
    return Page([view.t("western.panics.title")], tests if any(tests) else refuse("western.nobody_to_panic"))


@flow.line
def panicked(view: WesternView, event: Panicked) -> Html:
    fight, played = view.in_fight, any(f.player and f.id == event.who.id for f in view.state.characters)
    explain = played and (fight or not view.table.narrated)
    return joined([said(view, event), view.t("western.panic.way_out", fight=fight) if explain else None], " ")


flow.variant(PanicGoesOn, lambda event: event.behaviour if event.behaviour in ("flees", "surrenders") else "")
flow.events(PanicTestDue, rule="panic", role="restated")
flow.events(Panicked, rule="panic", mark="panic")
flow.events(PanicGoesOn, rule="panic")
explained(flow, "panic_recovery", PanicEnded)
