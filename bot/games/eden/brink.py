"""A hero at the brink: dying, Overload, and the Trauma of one who pulls through."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import short
from rules.core import limits
from rules.eden.overload import Decide, verdicts
from rules.eden.prompts import Dying, Overload, Trauma, Verdict
from rules.eden.wounds import ResolveDying, TakeTrauma

flow = Flow("eden.brink")


class EdenBrink(StatesGroup):
    death = State()
    verdict = State()
    trauma = State()
    wording = State()


def dying(view: EdenView, prompt: Dying) -> Page:
    offered = [
        view.do("eden.button.saved", ResolveDying(prompt.id, saved=True)),
        view.to("eden.button.dies", go(EdenBrink.death, prompt.id)),
    ]
    lines = [view.t("eden.prompt.dying", who=prompt.who, gm=view.call_gm()), view.t("eden.dying.saved")]
    return Page(lines, map(view.for_gm, offered))


@flow.step(EdenBrink.death)
def death(view: EdenView, prompt: int) -> Page:
    view.rules.gm_only()
    sure = view.do("eden.button.sure", ResolveDying(prompt, saved=False), verdict="death")
    return Page([view.t("eden.brink.for_good", who=view.rules.prompt(prompt, Dying).who)], [sure])


def overload(view: EdenView, prompt: Overload) -> Page:
    companions = [view.call(view.rules.character(hero)) for hero in prompt.awaited]
    stage = (
        "second" if prompt.second else "proposed" if prompt.proposal else "first" if companions else "alone"
    )
    lines = [
        view.t(
            f"eden.prompt.overload.{stage}",
            who=prompt.who,
            verdict=prompt.proposal,
            companions=companions,
            gm=view.call_gm(),
        ),
        None if prompt.second else view.t("eden.overload.choice"),
    ]
    offered = [_verdict(view, prompt, verdict) for verdict in reversed(verdicts(prompt))]
    return Page(lines, offered if stage in ("first", "proposed") else map(view.for_gm, offered))


def _verdict(view: EdenView, prompt: Overload, verdict: Verdict) -> Button | None:
    if verdict == "rehab":
        return view.do("eden.button.verdict", Decide(prompt.id, verdict), verdict=verdict)
    return view.to("eden.button.fatal_verdict", go(EdenBrink.verdict, prompt.id, verdict), verdict=verdict)


@flow.step(EdenBrink.verdict)
def fatal_verdict(view: EdenView, prompt: int, verdict: Verdict) -> Page:
    view.require(Decide(prompt, verdict))
    proposes = None if view.by_gm or view.table.narrated else view.t("eden.brink.gm_confirms")
    lines = [view.t("eden.brink.for_good", who=view.rules.prompt(prompt, Overload).who), proposes]
    return Page(lines, [view.do("eden.button.sure", Decide(prompt, verdict), verdict=verdict)])


def trauma_card(view: EdenView, prompt: Trauma) -> Page:
    offered = [
        view.to("eden.button.choose", go(EdenBrink.trauma, prompt.id)),
        view.do("eden.button.random_trauma", TakeTrauma(prompt.id)),
        view.to("button.own_words", go(EdenBrink.wording, prompt.id)),
    ]
    return Page([view.t("eden.prompt.trauma", who=view.call(view.rules.character(prompt.who.id)))], offered)


@flow.step(EdenBrink.trauma)
def trauma(view: EdenView, prompt: int) -> Page:
    hero = view.rules.own(view.rules.prompt(prompt, Trauma).who.id)
    names = [short(text.split(" — ")[0], 32) for text in view.deck("trauma")]
    offered = [view.button(name, TakeTrauma(prompt, index)) for index, name in enumerate(names)]
    return Page([view.t("eden.ask.trauma", who=hero.who)], offered)


@flow.step(EdenBrink.wording)
def wording(view: EdenView, prompt: int) -> Page:
    hero = view.rules.own(view.rules.prompt(prompt, Trauma).who.id)
    return Page([view.t("eden.ask.trauma", who=hero.who)], asks=True)


@flow.message(EdenBrink.wording, Answer())
async def take_wording(_: Message, text: str, prompt: int) -> Next:
    return TakeTrauma(prompt, text=limits.filled(text))
