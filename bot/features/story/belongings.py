"""/give, /spend and /drop, and what a sheet carries."""

from aiogram.types import Message

from bot.features.story import bag
from bot.features.story.bag import Bag, ask_which, contents, owner_name
from bot.features.story.giving import Ledger, Unsure, at_hand, first_named, last_named, past
from bot.features.story.hub import Thing, story
from bot.features.story.items import is_money, with_count
from bot.language.names import refuse_unknown
from bot.ui.buttons import Button, go
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.lines import said
from bot.ui.page import Page
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.data import defined_in
from rules.core.engine import together
from rules.core.events import Event
from rules.core.refusal import refuse
from rules.core.story import belongings
from rules.core.story.belongings import PARTY, SpendItem, may_handle

flow = Flow("belongings")


class BelongingsInChat(Thing):
    flows = (flow, bag.flow)
    records = defined_in(Event, [belongings])

    def entry(self, view: AnyView) -> Button | None:
        return view.to("button.bag", Bag.whose)

    def sheet(self, view: AnyView, character: int) -> Page:
        if not any(one.id == character for one in view.state.characters):
            return Page()
        items = story(view).belongings.of(character)
        usable = view.by_gm or (items and view.rules.character(character).player == view.actor.id)
        return Page(
            contents(view, items), [view.to("button.bag", go(Bag.items, character)) if usable else None]
        )

    def line(self, view: AnyView, event: Event) -> Html | None:
        if isinstance(event, belongings.ItemHanded):
            giver, taker = owner_name(view, event.giver), owner_name(view, event.taker)
            return said(view, event, giver=giver, taker=taker, item=with_count(event.item, event.count))
        if not isinstance(event, belongings.ItemGained | belongings.ItemLost):
            return None
        if isinstance(event, belongings.ItemGained):
            variant = "more" if event.now > event.count else ""
        else:
            variant = (("", "left"), ("dropped", "dropped_some"))[event.dropped][event.now > 0]
        item, sign = with_count(event.item, event.count), "💰" if is_money(event.item) else "🎒"
        return said(view, event, variant, owner=owner_name(view, event.owner), item=item, sign=sign)


@flow.message(ChatCommand("give"))
async def give_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    """The GM gives from nowhere, and a player from their own things or the party's."""
    if not arguments:
        return go(Bag.whose)
    may_handle(view.rules, PARTY)
    named, rest = first_named(view, past(arguments, "words.from_party"))
    from_party = any(past(text, "words.from_party") != text for text in (arguments, rest))
    last, rest = last_named(view, past(rest, "words.from_party"), any_case=not named)
    givers, takers = named if last else [], last or named or ([replied] if replied else [])
    if from_party:
        givers, takers = [PARTY], takers or [view.my_character().id]
    if not takers:
        typed = arguments.split()
        taker = typed[-1] if typed[-1].istitle() and not typed[0].istitle() else typed[0]
        refuse_unknown(taker, view.named(view.state.characters), "give_to_whom")
    if not rest:
        return go(Bag.items, takers[0] if view.by_gm else view.my_character().id)
    ledger = Ledger(view, rest, len(takers))
    try:
        return together(*(ledger.giving(givers, to, entry) for to in takers for entry in ledger.entries))
    except Unsure as unsure:
        return ask_which(unsure)


@flow.message(ChatCommand("spend"))
async def spend_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    return _part_with(view, arguments, replied, dropped=False)


@flow.message(ChatCommand("drop", rare=True))
async def drop_typed(_: Message, arguments: str, view: AnyView, replied: int | None) -> Next:
    return _part_with(view, arguments, replied, dropped=True)


def _part_with(view: AnyView, arguments: str, replied: int | None, *, dropped: bool) -> Next:
    if not arguments:
        return go(Bag.whose)
    may_handle(view.rules, PARTY)
    if (rest := past(arguments, "words.from_party")) != arguments:
        named = [PARTY]
    else:
        named, rest = first_named(view, past(arguments, "words.item.at"))
    named = named or ([replied] if replied and view.by_gm else [])
    if not named and view.by_gm and not view.table.character_of(view.actor.id):
        refuse("spend_whose")
    if not rest:
        return go(Bag.items, named[0])
    payers = [[owner] for owner in named] or [at_hand(view)]
    for owner in named:
        may_handle(view.rules, owner)
    ledger = Ledger(view, rest, len(payers))
    try:
        return together(*(SpendItem(*ledger.held(p, e), dropped) for p in payers for e in ledger.entries))
    except Unsure as unsure:
        return ask_which(unsure)
