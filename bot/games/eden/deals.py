"""Flashback and the Devil's Bargain: the player asks, the GM names the price, the player pays."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.games.eden.words import EdenView
from bot.ui.buttons import go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.prose import Prose
from rules.eden.deals import DEAREST, AskDeal, DropDeal, PayDeal, PriceDeal
from rules.eden.prompts import Deal
from rules.eden.state import BREAKDOWN, OVERLOAD

flow = Flow("eden.deals")


class EdenDeal(StatesGroup):
    flashback = State()
    wording = State()
    price = State()


@flow.step(EdenDeal.flashback)
def flashback(view: EdenView, character: int) -> Page:
    view.require(AskDeal(character, 1))
    offered = [
        view.to(f"eden.button.flashback.{price}", go(EdenDeal.wording, character, price))
        for price in range(1, DEAREST["flashback"] + 1)
        if view.may(AskDeal(character, price))
    ]
    return Page([view.t("eden.deal.how_elaborate")], offered)


@flow.step(EdenDeal.wording)
def wording(view: EdenView, character: int, price: int) -> Page:
    view.require(AskDeal(character, price))
    aloud = view.do("eden.button.aloud", AskDeal(character, price))
    return Page([view.t("eden.ask.flashback" if price else "eden.ask.bargain")], [aloud], asks=True)


@flow.message(EdenDeal.wording, Answer())
async def take_wording(_: Message, text: str, character: int, price: int, prose: Prose) -> Next:
    return AskDeal(character, price, prose(text))


def question(view: EdenView, deal: Deal) -> Page:
    hero, t = view.rules.character(deal.who.id), view.t
    after, stage = hero.stress + deal.price, "priced" if deal.priced_by_gm else deal.kind
    lines = [
        t(
            f"eden.prompt.deal.{stage}",
            who=view.call(hero),
            gm=view.call_gm(),
            kind=deal.kind,
            price=deal.price,
        ),
        t("quote", text=deal.text) if deal.text else None,
        t("eden.deal.stress", was=hero.stress, now=after) if deal.price else None,
        t("eden.deal.breakdown") if deal.price and after == BREAKDOWN else None,
        t("eden.deal.overload") if after == OVERLOAD else None,
    ]
    offered = [
        view.do("eden.button.pay", PayDeal(deal.id, deal.price, after == OVERLOAD), cost=deal.price),
        view.for_gm(view.do("eden.button.agree", PriceDeal(deal.id, deal.price), cost=deal.price)),
        view.for_gm(
            view.to(
                "eden.button.other_price" if deal.price else "eden.button.name_price",
                go(EdenDeal.price, deal.id),
            )
        ),
        view.do("eden.button.drop_deal", DropDeal(deal.id)),
    ]
    return Page(lines, offered)


@flow.step(EdenDeal.price)
def price(view: EdenView, prompt: int) -> Page:
    view.rules.gm_only()
    deal = view.rules.prompt(prompt, Deal)
    free = OVERLOAD - view.rules.character(deal.who.id).stress
    offered = [
        view.do("eden.button.price", PriceDeal(prompt, n), cost=n) for n in range(1, DEAREST[deal.kind] + 1)
    ]
    return Page(
        [view.t(f"eden.deal.prices.{deal.kind}"), view.t("eden.deal.free", who=deal.who, n=free)], offered
    )
