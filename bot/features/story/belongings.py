"""/give, /spend and /drop, and what a sheet carries."""

import re
from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.story.hub import Thing, story
from bot.features.story.items import is_money, names_part_of, read_item, with_count
from bot.ui.buttons import Button, Go, go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.lines import said
from bot.ui.morphology import readings
from bot.ui.names import mentions, refuse_unknown
from bot.ui.names import owner as owner_of
from bot.ui.page import Page
from bot.ui.texts import Html, bold, short, words
from bot.ui.typed import Typed
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.data import defined_in
from rules.core.engine import together
from rules.core.events import Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.core.story import belongings
from rules.core.story.belongings import PARTY, GiveItem, HandItem, Item, SpendItem, may_handle

flow = Flow("belongings")
_BETWEEN_ITEMS = re.compile(r"[\n;]|,(?!\d)")
_MINUS = re.compile(r"[-−–—] ?(?=\W?\d)")


class Bag(StatesGroup):
    whose = State()
    items = State()
    item = State()
    count = State()
    taker = State()
    new = State()
    money = State()


class BelongingsInChat(Thing):
    flows = (flow,)
    records = defined_in(Event, [belongings])

    def entry(self, view: AnyView) -> Button | None:
        return view.to("button.bag", Bag.whose)

    def sheet(self, view: AnyView, character: int) -> Page:
        if not any(one.id == character for one in view.state.characters):
            return Page()
        items = story(view).belongings.of(character)
        usable = view.by_gm or (items and view.rules.character(character).player == view.actor.id)
        return Page(
            _listed(view, items), [view.to("button.bag", go(Bag.items, character)) if usable else None]
        )

    def line(self, view: AnyView, event: Event) -> Html | None:
        if isinstance(event, belongings.ItemHanded):
            giver, taker = _owner(view, event.giver), _owner(view, event.taker)
            return said(view, event, giver=giver, taker=taker, item=with_count(event.item, event.count))
        if not isinstance(event, belongings.ItemGained | belongings.ItemLost):
            return None
        if isinstance(event, belongings.ItemGained):
            variant = "more" if event.now > event.count else ""
        else:
            variant = "dropped" if event.dropped else "left" if event.now else ""
        item, sign = with_count(event.item, event.count), "💰" if is_money(event.item) else "🎒"
        return said(view, event, variant, owner=_owner(view, event.owner), item=item, sign=sign)


def _owner(view: AnyView, who: Who | None) -> Html:
    return bold(who.name if who else view.label("bag.party"))


def _heading(view: AnyView, owner: int) -> Html:
    return _owner(view, view.rules.character(owner).who if owner else None)


def _listed(view: AnyView, items: Sequence[Item]) -> list[Html]:
    money = [with_count(item.name, item.count) for item in items if is_money(item.name)]
    gear = [with_count(item.name, item.count) for item in items if not is_money(item.name)]
    return [view.t(key, items=listed) for key, listed in (("bag.money", money), ("bag.gear", gear)) if listed]


# Typed


@flow.message(ChatCommand("give"))
async def give_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    """The GM gives from nowhere, and a player from their own things or the party's."""
    if not arguments:
        return go(Bag.whose)
    named, rest = _first_named(view, arguments)
    last, rest = _last_named(view, rest, any_case=not named)
    takers = last or named or ([replied] if replied else [])
    if not takers:
        typed = arguments.split()
        taker = typed[-1] if typed[-1].istitle() and not typed[0].istitle() else typed[0]
        refuse_unknown(taker, view.named(view.state.characters), "give_to_whom")
    if not rest:
        return go(Bag.items, takers[0])
    givers = named if last else []
    return together(*(_giving(view, givers, taker, entry) for taker in takers for entry in _entries(rest)))


def _giving(view: AnyView, givers: list[int], taker: int, entry: str) -> Command:
    if minus := _MINUS.match(entry):
        return SpendItem(*_held(view, [taker], entry[minus.end() :]))
    if view.by_gm and not (givers or view.table.narrated):
        return _gift(view, taker, entry)
    owners = givers or [one for one in _at_hand(view) if one != taker]
    giver, item, count = _held(view, owners, entry, "no_item" if givers else "gm_gives")
    return HandItem(giver, taker, item, count)


@flow.message(ChatCommand("spend"))
async def spend_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    return _part_with(view, arguments, replied, dropped=False)


@flow.message(ChatCommand("drop", rare=True))
async def drop_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    return _part_with(view, arguments, replied, dropped=True)


def _part_with(view: AnyView, arguments: str, replied: int | None, *, dropped: bool) -> Next:
    if not arguments:
        return go(Bag.whose)
    named, rest = _first_named(view, arguments)
    named = named or ([replied] if replied and view.by_gm else [])
    if not named and view.by_gm and not view.table.character_of(view.actor.id):
        refuse("spend_whose")
    if not rest:
        return go(Bag.items, named[0])
    payers = [[owner] for owner in named] or [_at_hand(view)]
    return together(*(SpendItem(*_held(view, p, entry), dropped) for p in payers for entry in _entries(rest)))


def _first_named(view: AnyView, typed: str) -> tuple[list[int], str]:
    """Whom the text begins with, and the rest of it: «Кире и Борису по…», «всем», «в общак»."""
    if (rest := _past(typed, "words.party")) != typed:
        return [PARTY], rest
    if (rest := _past(typed, "words.everyone")) != typed:
        heroes = [c.id for c in view.state.characters if c.player and c.here and not c.companion]
        return heroes or refuse("nobody"), rest
    named: list[int] = []
    left, people = typed, view.named(view.state.characters)
    while True:
        text = Typed(_past(left, "words.names.and") if named else left)
        if (owner := text.leading(people)) is None:
            return list(dict.fromkeys(named)), left
        named, left = [*named, owner], text.rest


def _last_named(view: AnyView, typed: str, *, any_case: bool) -> tuple[list[int], str]:
    """«Ключ Борису» goes to him, while «ключ Бориса» is the name of a thing."""
    for mention in mentions(typed, view.named(view.state.characters))[-1:]:
        word = limits.fold(typed[mention.start : mention.end]).split()[-1]
        dative = not mention.verbatim and any("datv" in reading.tags for reading in readings(word))
        if mention.start and mention.end == len(typed) and (dative or (any_case and mention.verbatim)):
            return [owner_of(typed, mention)], typed[: mention.start].strip()
    return [], typed


def _past(typed: str, key: str) -> str:
    """Without these words, if the text begins with them."""
    for n in (2, 1):
        *head, rest = [*typed.split(maxsplit=n), ""][: n + 1]
        if limits.fold(" ".join(head)).rstrip(":,") in words(key):
            return rest
    return typed


def _at_hand(view: AnyView) -> list[int]:
    companions = view.table.companions_of(view.actor.id)
    return [view.my_character().id, *(companion.id for companion in companions), PARTY]


def _entries(text: str) -> list[str]:
    entries = [entry.strip().removeprefix("+") for entry in _BETWEEN_ITEMS.split(limits.note(text))]
    entries = [_past(entry, "words.each") for entry in entries]
    return list(filter(None, entries)) or refuse("empty_text")


def _gift(view: AnyView, owner: int, entry: str) -> GiveItem:
    kept = story(view).belongings
    return GiveItem(owner, *read_item(entry, [item.name for item in (*kept.of(owner), *kept.all)]))


def _held(view: AnyView, owners: list[int], entry: str, lacking: str = "no_item") -> tuple[int, str, int]:
    """The first of these owners who has the thing, its name and the count typed."""
    held = [item for owner in owners for item in story(view).belongings.of(owner)]
    name, count = read_item(entry, [item.name for item in held])
    found = [item for item in held if item.name == name] or [
        item for item in held if names_part_of(name, item.name)
    ]
    if len(names := dict.fromkeys(item.name for item in found)) > 1:
        refuse("which_item", piece=name, names=", ".join(names))
    return (found[0].owner, found[0].name, count) if found else refuse(lacking, item=name)


# By buttons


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
    return Page([_heading(view, owner), *_listed(view, items), hint], offered, finish=give)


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
    return together(*(_gift(view, owner, entry) for entry in _entries(text)))


def _has(view: AnyView, owner: int, item: str) -> int:
    may_handle(view.rules, owner)
    return story(view).belongings.count(owner, item) or refuse("no_item", item=item)
