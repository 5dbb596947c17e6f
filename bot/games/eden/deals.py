"""Flashback and the Devil's Bargain: the player asks, the GM names the price, the player pays."""

from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Flow, Html, Next, Page, said
from bot.ui.lines import quoted
from rules.eden.deals import (
    DEAREST,
    AskDeal,
    DealAsked,
    DealDropped,
    DealPriced,
    DealStruck,
    DropDeal,
    PayDeal,
    PriceDeal,
)
from rules.eden.prompts import Deal
from rules.eden.state import BREAKDOWN, OVERLOAD

flow = Flow()


@flow.step
def pick_flashback(view: EdenView, character: int) -> Page:
    view.require(AskDeal(character, 1))
    offered = [
        view.to(f"eden.button.flashback.{price}", word_deal(character, price))
        for price in range(1, DEAREST["flashback"] + 1)
        if view.may(AskDeal(character, price))
    ]
    return Page([view.t("eden.deal.how_elaborate")], offered)


@flow.step
def word_deal(view: EdenView, character: int, price: int) -> Page:
    view.require(AskDeal(character, price))
    aloud = view.do("eden.button.aloud", AskDeal(character, price))
    return Page([view.t("eden.ask.flashback" if price else "eden.ask.bargain")], [aloud], asks=True)


@flow.answer(word_deal)
async def take_wording(req: Request, text: str, character: int, price: int) -> Next:
    return AskDeal(character, price, req.prose(text))


@flow.question
def question(view: EdenView, deal: Deal) -> Page:
    hero, t = view.peek.character(deal.who.id), view.t
    after, key = hero.stress + deal.price, f"eden.prompt.deal.{'priced' if deal.priced_by_gm else deal.kind}"
    lines = [
        t(key, who=view.call(hero), gm=view.call_gm(), kind=deal.kind, price=deal.price),
        t("quote", text=deal.text) if deal.text else None,
        t("eden.deal.stress", was=hero.stress, now=after) if deal.price else None,
        t("eden.deal.breakdown") if deal.price and after == BREAKDOWN else None,
        t("eden.deal.overload") if after == OVERLOAD else None,
    ]
    repricing = "eden.button.other_price" if deal.price else "eden.button.name_price"
    offered = [
        view.do("eden.button.pay", PayDeal(deal.id, deal.price, after == OVERLOAD), cost=deal.price),
        view.for_gm(view.do("eden.button.agree", PriceDeal(deal.id, deal.price), cost=deal.price)),
        view.for_gm(view.to(repricing, name_price(deal.id))),
        view.do("eden.button.drop_deal", DropDeal(deal.id)),
    ]
    return Page(lines, offered)


@flow.gm_step
def name_price(view: EdenView, prompt: int) -> Page:
    deal = view.peek.prompt(prompt, Deal)
    free = OVERLOAD - view.peek.character(deal.who.id).stress
    offered = [
        view.do("eden.button.price", PriceDeal(prompt, n), cost=n) for n in range(1, DEAREST[deal.kind] + 1)
    ]
    return Page(
        [view.t(f"eden.deal.prices.{deal.kind}"), view.t("eden.deal.free", who=deal.who, n=free)], offered
    )


@flow.line
def deal_told(view: EdenView, event: DealAsked | DealStruck) -> Html:
    return quoted(view, said(view, event, event.kind if isinstance(event, DealStruck) else ""), event.text)


flow.events(DealAsked, DealStruck, DealDropped, rule=lambda event: event.kind)
flow.events(DealPriced, rule="bargain")
flow.events(DealAsked, DealPriced, role="restated")
