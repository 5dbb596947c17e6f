"""Rest, indulging a vice, and Excess."""

from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.story.bag import Bag
from bot.features.story.dossier import People
from bot.games.eden.words import EdenView
from bot.ui.buttons import Go, go
from bot.ui.feature import Offered
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import Html
from bot.ui.view import Shortcut, percent
from rules.core import limits
from rules.core.dice import Odds
from rules.core.events import Event
from rules.core.move import Command
from rules.eden.checks import CallOff
from rules.eden.prompts import Excess, Respite
from rules.eden.rest import Abstain, ChooseExcess, ExcessChosen, Indulge, Rest, excess_odds
from rules.eden.state import Hero

flow = Flow("eden.rest")
# Places in the stock table of Excess.
_ANGER, _MONEY = 0, 2


class EdenRest(StatesGroup):
    length = State()
    who = State()
    excess = State()
    wording = State()


@flow.shortcut
class MyVice(Shortcut):
    prompt: int
    indulge: bool = True

    def move(self, view: EdenView) -> Command | Go:
        hero, *others = view.answerable(view.rules.prompt(self.prompt, Respite).waiting)
        if others:
            return go(EdenRest.who, self.prompt)
        return (Indulge if self.indulge else Abstain)(self.prompt, hero.id)


@flow.step(EdenRest.length)
def length(view: EdenView) -> Page:
    view.require(Rest())
    offered = [view.do("eden.button.hour_rest", Rest()), view.do("eden.button.long_rest", Rest(long=True))]
    return Page([view.t("eden.rest.title")], offered)


def respite(view: EdenView, prompt: Respite) -> Page:
    heroes = [view.rules.character(hero) for hero in prompt.waiting]
    lines = [
        view.t("eden.prompt.respite", who=[view.call(hero) for hero in heroes]),
        *(_outlook(view, h) for h in heroes),
    ]
    offered = [
        view.to("eden.button.indulge", MyVice(prompt.id)),
        view.to("eden.button.abstain", MyVice(prompt.id, indulge=False)),
        view.for_gm(view.do("eden.button.end_rest", CallOff(prompt.id))),
    ]
    return Page([*lines, view.t("eden.respite.excess")], offered)


@flow.step(EdenRest.who)
def who(view: EdenView, prompt: int) -> Page:
    heroes = view.answerable(view.rules.prompt(prompt, Respite).waiting)
    offered = [
        view.do(key, kind(prompt, hero.id), name=view.name(hero.name, 9))
        for hero in heroes
        for key, kind in (("eden.button.indulge_for", Indulge), ("eden.button.abstain_for", Abstain))
    ]
    return Page([view.t("eden.for_whom"), *(_outlook(view, hero) for hero in heroes)], offered)


def _outlook(view: EdenView, hero: Hero) -> Html:
    risk = excess_odds(hero)
    return view.t(
        "eden.respite.hero",
        who=hero.who,
        stress=hero.stress,
        odds=percent(Odds(risk.of - risk.ways, risk.of)),
    )


def excess_card(view: EdenView, prompt: Excess) -> Page:
    choose = view.for_gm(view.to("eden.button.choose", go(EdenRest.excess, prompt.id)))
    return Page([view.t("eden.prompt.excess", who=prompt.who, gm=view.call_gm())], [choose])


def after_excess(view: EdenView, events: Sequence[Event]) -> Offered:
    """Ways to record what it has cost. A consequence in someone's own words may cost either."""
    for event in events:
        if isinstance(event, ExcessChosen):
            if event.card.text or event.card.index == _ANGER:
                yield view.for_gm(view.to("button.anger", People.anger))
            if event.card.text or event.card.index == _MONEY:
                yield view.for_gm(view.to("button.lose_money", go(Bag.money, event.who.id)))


@flow.step(EdenRest.excess)
def excess(view: EdenView, prompt: int) -> Page:
    view.require(ChooseExcess(prompt))
    options = list(enumerate(view.rules.prompt(prompt, Excess).options, 1))
    lines = [view.t("eden.ask.excess"), *(view.t("eden.listed", n=n, text=view.card(c)) for n, c in options)]
    offered = [view.do("eden.button.option", ChooseExcess(prompt, n - 1), n=n) for n, _ in options]
    return Page(lines, offered, finish=view.to("button.own_words", go(EdenRest.wording, prompt)))


@flow.step(EdenRest.wording)
def wording(view: EdenView, prompt: int) -> Page:
    view.require(ChooseExcess(prompt))
    return Page([view.t("eden.ask.excess")], asks=True)


@flow.message(EdenRest.wording, Answer())
async def take_wording(_: Message, text: str, prompt: int) -> Next:
    return ChooseExcess(prompt, text=limits.filled(text))
