"""/stress: the GM marks it, and a player spends it."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.games.eden import words
from bot.games.eden.deals import EdenDeal
from bot.games.eden.pressure import EdenPressure
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui.buttons import Go, go
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from rules.core.refusal import refuse
from rules.eden.checks import CallFreeze
from rules.eden.deals import AskDeal
from rules.eden.state import BREAKDOWN, OVERLOAD
from rules.eden.stress import AddStress, DrawConsequence

flow = Flow("eden.stress")

_AMOUNTS = (1, 2, 3, 4, -1, -2)
_MARKS = {BREAKDOWN: "eden.button.add_stress_breakdown", OVERLOAD: "eden.button.add_stress_overload"}


class EdenStress(StatesGroup):
    who = State()
    hero = State()


@flow.message(ChatCommand("stress"))
async def stress(_: Message, arguments: str, view: EdenView, replied: int | None) -> Next:
    text = Typed(arguments)
    heroes = text.people(words.nameable(view), replied if view.by_gm else None)
    amount = text.number()
    if text.word("words.everyone"):
        heroes = tuple(hero.id for hero in words.heroes_in_play(view))
    text.done("eden.usage.stress")
    if amount is None and len(heroes) < 2:
        return go(EdenStress.who, *heroes)
    if not view.by_gm:
        refuse("eden.usage.own_stress")
    if amount is None or not heroes:
        refuse("eden.usage.whose_stress")
    return view.those_that_apply([AddStress(hero, amount) for hero in heroes])


@flow.step(EdenStress.who)
def who(view: EdenView, character: int = 0) -> Page | Go:
    if character or not view.by_gm:
        return go(EdenStress.hero, character or view.my_character().id)
    offered = [
        view.to(
            "eden.button.stress_of", go(EdenStress.hero, hero.id), name=view.name(hero.name), n=hero.stress
        )
        for hero in words.heroes_in_play(view)
    ]
    return Page(
        [view.t("eden.stress.who")], offered, finish=view.to("eden.button.pressure", EdenPressure.who)
    )


@flow.step(EdenStress.hero)
def of_hero(view: EdenView, character: int) -> Page:
    hero, deals = view.rules.own(character), view.may(AskDeal(character))
    amounts = [
        view.do(_MARKS.get(hero.stress + n, "eden.button.add_stress"), AddStress(hero.id, n), n=n)
        for n in _AMOUNTS
        if 0 <= hero.stress + n <= OVERLOAD
    ]
    offered = [
        *amounts,
        view.to("eden.button.flashback", go(EdenDeal.flashback, hero.id)) if deals else None,
        view.to("eden.button.bargain", go(EdenDeal.wording, hero.id, 0)) if deals else None,
        view.do("eden.button.draw", DrawConsequence(hero.id, hero.rises[-1])) if hero.rises else None,
        view.do("eden.button.freeze", CallFreeze(hero.id)),
    ]
    if not any(offered):
        view.require(AskDeal(hero.id))
    title = view.t("eden.stress.title", who=hero.who, bar=words.stress_bar(view, hero.stress))
    return Page([title, view.t("eden.stress.deals") if deals else None], offered)
