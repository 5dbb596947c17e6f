"""Flashback and the Devil's Bargain: stress for a change in the story, at a price that both agree on."""

from typing import Literal

from rules.core import TABLE, Command, Event, Who, changed, limits, refuse, within
from rules.eden.prompts import Deal
from rules.eden.state import OVERLOAD
from rules.eden.stress import STRESS, afford, bill
from rules.eden.table import EdenMove, in_play

Kind = Literal["flashback", "bargain"]
DEAREST: dict[Kind, int] = {"flashback": 2, "bargain": 8}


class DealAsked(Event):
    who: Who
    kind: Kind
    text: str = ""


class DealPriced(Event):
    who: Who
    price: int


class DealStruck(Event):
    who: Who
    kind: Kind
    price: int
    text: str = ""


class DealDropped(Event):
    who: Who
    kind: Kind


class AskDeal(Command):
    """With a price it is a Flashback. A Bargain has none until the GM names it."""

    character: int
    price: int = 0
    text: str = ""

    def play(self, move: EdenMove) -> None:
        hero = in_play(move.own(self.character))
        if not hero.conscious:
            refuse("eden.cannot_act", name=hero.name)
        if move.state.about(Deal, hero.id):
            refuse("eden.deal_waiting", name=hero.name)
        afford(hero, within(self.price, 0, DEAREST["flashback"]) or 1)
        kind: Kind = "flashback" if self.price else "bargain"
        text = limits.phrase(self.text)
        move.ask(Deal(id=move.new_id(), who=hero.who, kind=kind, text=text, price=self.price))
        move.tell(DealAsked(TABLE, hero.who, kind, text))


class PriceDeal(Command):
    """The price that the player offered closes the deal, unless it would fill the last cell."""

    prompt: int
    price: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        deal = move.prompt(self.prompt, Deal)
        hero = move.character(deal.who.id)
        afford(hero, within(self.price, 1, DEAREST[deal.kind]))
        if deal.priced_by_gm and self.price == deal.price:
            refuse("no_change")
        if self.price == deal.price and hero.stress + self.price < OVERLOAD:
            _strike(move, deal)
        else:
            move.ask(changed(deal, price=self.price, priced_by_gm=True))
            move.tell(DealPriced(TABLE, deal.who, self.price))


class PayDeal(Command):
    """Carries the price and the warning that the player saw, in case either has changed since."""

    prompt: int
    price: int
    last_cell: bool = False

    def play(self, move: EdenMove) -> None:
        deal = move.prompt(self.prompt, Deal)
        hero = move.own(deal.who.id)
        if not deal.priced_by_gm or deal.price != self.price:
            refuse("settled")
        afford(hero, deal.price)
        if hero.stress + deal.price == OVERLOAD and not self.last_cell:
            move.ask(changed(deal, id=move.new_id()))
            move.close(deal.id)
            move.tell(DealPriced(TABLE, deal.who, deal.price))
        else:
            _strike(move, deal)

    def promise(self, move: EdenMove) -> object:
        deal = move.prompt(self.prompt, Deal)
        return bill(move.character(deal.who.id), deal.price)


class DropDeal(Command):
    prompt: int

    def play(self, move: EdenMove) -> None:
        deal = move.prompt(self.prompt, Deal)
        move.own(deal.who.id)
        move.close(deal.id)
        move.tell(DealDropped(TABLE, deal.who, deal.kind))


class StrikeDeal(Command):
    """One whose price an adventure has set, and the player has taken by choosing it."""

    character: int
    kind: Kind
    price: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = in_play(move.character(self.character))
        afford(hero, within(self.price, 1, DEAREST[self.kind]))
        _strike(move, Deal(id=0, who=hero.who, kind=self.kind, price=self.price))


def _strike(move: EdenMove, deal: Deal) -> None:
    move.close(deal.id)
    move.tell(DealStruck(TABLE, deal.who, deal.kind, deal.price, deal.text))
    STRESS.shift(move, deal.who.id, deal.price)
