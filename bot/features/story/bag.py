"""A bag's panel: spending, handing over and giving by buttons."""

import re
from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.story.giving import Ledger, Unsure
from bot.features.story.hub import story
from bot.features.story.items import is_money, with_count
from bot.ui.buttons import Go, go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import Html, bold, short
from bot.ui.view import AnyView
from rules.core.engine import together
from rules.core.events import Who
from rules.core.refusal import refuse
from rules.core.story.belongings import PARTY, HandItem, Item, SpendItem, may_handle

flow = Flow("bag")


class Bag(StatesGroup):
    whose = State()
    items = State()
    item = State()
    count = State()
    taker = State()
    new = State()
    money = State()
    which = State()


def owner_name(view: AnyView, who: Who | None) -> Html:
    return bold(who.name if who else view.label("bag.party"))


def _heading(view: AnyView, owner: int) -> Html:
    return owner_name(view, view.rules.character(owner).who if owner else None)


def contents(view: AnyView, items: Sequence[Item]) -> list[Html]:
    money = [with_count(item.name, item.count) for item in items if is_money(item.name)]
    gear = [with_count(item.name, item.count) for item in items if not is_money(item.name)]
    return [view.t(key, items=listed) for key, listed in (("bag.money", money), ("bag.gear", gear)) if listed]


@flow.step(Bag.whose)
def whose(view: AnyView) -> Page:
    kept = story(view).belongings
    sheets = [c for c in view.state.characters if kept.of(c.id) or not (c.run_by_gm or c.presence == "gone")]
    owners = {c.id: c.name for c in sheets if view.by_gm or c.player == view.actor.id}
    offered = [view.button(view.name(name, 18), go(Bag.items, id)) for id, name in owners.items()]
    return Page([view.t("bag.whose")], [*offered, view.to("bag.party", go(Bag.items, PARTY))])


@flow.step(Bag.items)
def bag(view: AnyView, owner: int) -> Page:
    may_handle(view.rules, owner)
    items = story(view).belongings.of(owner)
    offered = [
        view.button(short(with_count(i.name, i.count), 20), go(Bag.item, owner, i.name)) for i in items
    ]
    hint = view.t("bag.pick" if items else "bag.empty")
    give = view.for_gm(view.to("button.bag_give", go(Bag.new, owner)))
    return Page([_heading(view, owner), *contents(view, items), hint], offered, finish=give)


@flow.step(Bag.money)
def money(view: AnyView, owner: int) -> Go:
    """For a rule that costs money. Whoever has none, or several kinds, is shown all that they have."""
    purses = [item.name for item in story(view).belongings.of(owner) if is_money(item.name)]
    return go(Bag.count, owner, purses[0]) if len(purses) == 1 else go(Bag.items, owner)


@flow.step(Bag.item)
def one_item(view: AnyView, owner: int, item: str, count: int = 0) -> Page | Go:
    """Money is counted out first."""
    has = _has(view, owner, item)
    if not count and is_money(item) and has > 1:
        return go(Bag.count, owner, item)
    count = min(count or 1, has)
    offered = [
        view.do("button.bag_spend", SpendItem(owner, item, count), n=count),
        view.to("button.bag_hand", go(Bag.taker, owner, item, count), n=count),
        view.do("button.bag_drop", SpendItem(owner, item, count, dropped=True), n=count),
        view.to("button.bag_count", go(Bag.count, owner, item)) if has > 1 else None,
    ]
    return Page([view.t("bag.item", owner=_heading(view, owner), item=with_count(item, has))], offered)


@flow.step(Bag.count)
def how_many(view: AnyView, owner: int, item: str) -> Page:
    has = _has(view, owner, item)
    usual = (10, 50, 100, has // 2) if is_money(item) else (1, 2, 3, 5)
    offered = [
        view.button(short(with_count(item, n), 20), go(Bag.item, owner, item, n))
        for n in sorted({*usual, has})
        if 0 < n <= has
    ]
    return Page(
        [view.t("bag.how_many", owner=_heading(view, owner), item=with_count(item, has))], offered, asks=True
    )


@flow.message(Bag.count, Answer())
async def take_count(_: Message, text: str, owner: int, item: str, view: AnyView) -> Next:
    digits = re.match(r"(\d{1,12})(?![\d.,/])", "".join(text.split())) or refuse("whole_number")
    view.require(SpendItem(owner, item, int(digits[1])))
    return go(Bag.item, owner, item, int(digits[1]))


@flow.step(Bag.taker)
def to_whom(view: AnyView, owner: int, item: str, count: int) -> Page:
    view.require(SpendItem(owner, item, count))
    offered = [
        view.button(view.name(c.name, 18), HandItem(owner, c.id, item, count))
        for c in view.state.characters
        if c.here
    ]
    to_party = view.do("button.bag_to_party", HandItem(owner, PARTY, item, count))
    return Page([view.t("bag.to_whom", item=with_count(item, count))], [*offered, to_party])


@flow.step(Bag.new)
def new_item(view: AnyView, owner: int) -> Page:
    view.rules.gm_only()
    return Page([view.t("ask.item", owner=_heading(view, owner))], asks=True)


@flow.message(Bag.new, Answer())
async def take_items(_: Message, text: str, owner: int, view: AnyView) -> Next:
    view.rules.gm_only()
    try:
        ledger = Ledger(view, text)
        return together(*(ledger.giving([], owner, entry) for entry in ledger.entries))
    except Unsure as unsure:
        return ask_which(unsure)


def ask_which(unsure: Unsure) -> Go:
    return go(Bag.which, unsure.piece, unsure.items, unsure.count)


@flow.step(Bag.which)
def which(view: AnyView, piece: str, items: tuple[Item, ...], count: int) -> Page:
    names = [with_count(item.name, item.count) for item in items]
    offered = [
        view.button(short(name, 32), go(Bag.item, item.owner, item.name, count))
        for name, item in zip(names, items, strict=True)
    ]
    return Page(
        [view.t("bag.which", piece=piece, items=[view.t("quote", text=name) for name in names[:10]])], offered
    )


def _has(view: AnyView, owner: int, item: str) -> int:
    may_handle(view.rules, owner)
    return story(view).belongings.count(owner, item) or refuse("no_item", item=item)
