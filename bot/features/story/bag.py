"""A bag's panel: spending, handing over and giving by buttons."""

import re
from collections.abc import Iterable, Sequence

from bot.features.sheets.sheets import owns
from bot.features.story.giving import Ledger, Unsure
from bot.features.story.items import is_money, with_count
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, Step, short
from bot.ui.texts import bold
from rules.core import Command, Who, refuse
from rules.core.engine import together
from rules.core.story.belongings import HandItem, ShareItem, SpendItem, may_handle
from rules.core.things import PARTY, Item

flow = Flow()


def owner_name(view: AnyView, who: Who | None) -> Html:
    return bold(who.name if who else view.label("bag.party"))


def _heading(view: AnyView, owner: int) -> Html:
    return owner_name(view, view.peek.character(owner).who if owner else None)


def contents(view: AnyView, items: Sequence[Item]) -> list[Html]:
    money = [with_count(item.name, item.count) for item in items if is_money(item.name)]
    gear = [with_count(item.name, item.count) for item in items if not is_money(item.name)]
    return [view.t(key, items=listed) for key, listed in (("bag.money", money), ("bag.gear", gear)) if listed]


@flow.step
def whose_bag(view: AnyView) -> Page:
    kept = view.story.belongings
    sheets = [c for c in view.state.characters if kept.of(c.id) or not (c.run_by_gm or c.presence == "gone")]
    offered = [view.button(view.name(c.name, 18), open_bag(c.id)) for c in sheets if owns(view, c)]
    return Page([view.t("bag.whose")], [*offered, view.to("bag.party", open_bag(PARTY))])


@flow.step
def open_bag(view: AnyView, owner: int) -> Page:
    may_handle(view.peek, owner)
    items = view.story.belongings.of(owner)
    offered = [view.button(short(with_count(i.name, i.count), 20), one_item(owner, i.name)) for i in items]
    hint = view.t("bag.pick" if items else "bag.empty")
    give = view.for_gm(view.to("button.bag_give", new_item(owner)))
    return Page([_heading(view, owner), *contents(view, items), hint], offered, finish=give)


@flow.step
def lose_money(view: AnyView, owner: int) -> Step:
    """For a rule that costs money. Whoever has none, or several kinds, is shown all that they have."""
    purses = [item.name for item in view.story.belongings.of(owner) if is_money(item.name)]
    return how_many(owner, purses[0]) if len(purses) == 1 else open_bag(owner)


@flow.step
def one_item(view: AnyView, owner: int, item: str, count: int = 0) -> Page | Step:
    """Money is counted out first."""
    has = _has(view, owner, item)
    if not count and is_money(item) and has > 1:
        return how_many(owner, item)
    count = min(count or 1, has)
    offered = [
        view.do("button.bag_spend", SpendItem(owner, item, count), n=count),
        view.to("button.bag_hand", to_whom(owner, item, count), n=count),
        view.do("button.bag_share", ShareItem(owner, item, count), n=count),
        view.do("button.bag_drop", SpendItem(owner, item, count, dropped=True), n=count),
        view.to("button.bag_count", how_many(owner, item)) if has > 1 else None,
    ]
    return Page([view.t("bag.item", owner=_heading(view, owner), item=with_count(item, has))], offered)


@flow.step
def how_many(view: AnyView, owner: int, item: str) -> Page:
    has = _has(view, owner, item)
    usual = (10, 50, 100, has // 2) if is_money(item) else (1, 2, 3, 5)
    offered = [
        view.button(short(with_count(item, n), 20), one_item(owner, item, n))
        for n in sorted({*usual, has})
        if 0 < n <= has
    ]
    asked = view.t("bag.how_many", owner=_heading(view, owner), item=with_count(item, has))
    share = view.do("button.bag_share_all", ShareItem(owner, item, has))
    return Page([asked], [*offered, share], asks=True)


@flow.answer(how_many)
async def take_count(req: Request, text: str, owner: int, item: str) -> Next:
    digits = re.match(r"(\d{1,12})(?![\d.,/])", "".join(text.split())) or refuse("whole_number")
    req.view.require(SpendItem(owner, item, int(digits[1])))
    return one_item(owner, item, int(digits[1]))


@flow.step
def to_whom(view: AnyView, owner: int, item: str, count: int) -> Page:
    view.require(SpendItem(owner, item, count))
    offered = [
        view.button(view.name(c.name, 18), HandItem(owner, c.id, item, count))
        for c in view.state.characters
        if c.here
    ]
    to_party = view.do("button.bag_to_party", HandItem(owner, PARTY, item, count))
    return Page([view.t("bag.to_whom", item=with_count(item, count))], [*offered, to_party])


@flow.gm_step
def new_item(view: AnyView, owner: int) -> Page:
    return Page([view.t("ask.item", owner=_heading(view, owner))], asks=True)


@flow.answer(new_item)
async def take_items(req: Request, text: str, owner: int) -> Next:
    req.view.peek.gm_only()
    ledger = Ledger(req.view, text)
    return unless_unsure(ledger.giving([], owner, entry) for entry in ledger.entries)


def unless_unsure(commands: Iterable[Command]) -> Next:
    """One move of them all, or a question if reading one of them meets a doubtful name."""
    try:
        return together(*commands)
    except Unsure as unsure:
        return which_item(unsure.piece, tuple(unsure.items), unsure.count)


@flow.step
def which_item(view: AnyView, piece: str, items: tuple[Item, ...], count: int) -> Page:
    names = [with_count(item.name, item.count) for item in items]
    offered = [
        view.button(short(name, 32), one_item(item.owner, item.name, count))
        for name, item in zip(names, items, strict=True)
    ]
    listed = [view.t("quote", text=name) for name in names[:10]]
    return Page([view.t("bag.which", piece=piece, items=listed)], offered)


def _has(view: AnyView, owner: int, item: str) -> int:
    may_handle(view.peek, owner)
    return view.story.belongings.count(owner, item) or refuse("no_item", item=item)
