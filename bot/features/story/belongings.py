"""/give, /spend and /drop, and what a sheet carries."""

from bot.features.sheets.sheets import SHEET
from bot.features.story.bag import contents, open_bag, owner_name, unless_unsure, whose_bag
from bot.features.story.giving import Ledger, at_hand, first_named, last_named, past
from bot.features.story.hub import STORY
from bot.features.story.items import is_money, with_count
from bot.features.story.sharing import share
from bot.language.names import refuse_unknown
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, said
from rules.core import Event, by_id, refuse
from rules.core.data import defined_in
from rules.core.story import belongings
from rules.core.story.belongings import ItemGained, ItemHanded, ItemLost, SpendItem, may_handle
from rules.core.things import PARTY

flow = Flow()


@flow.command("give")
async def give_typed(req: Request, arguments: str) -> Next:
    """The GM gives from nowhere, and a player from their own things or the party's."""
    view = req.view
    if not arguments:
        return whose_bag()
    if Typed(arguments).word("words.evenly"):
        return share(view, arguments, giving=True)
    may_handle(view.peek, PARTY)
    named, rest = first_named(view, past(arguments, "words.from_party"))
    from_party = any(past(text, "words.from_party") != text for text in (arguments, rest))
    last, rest = last_named(view, past(rest, "words.from_party"), any_case=not named)
    givers, takers = named if last else [], last or named or ([req.replied] if req.replied else [])
    if from_party:
        givers, takers = [PARTY], takers or [view.my_character().id]
    if not takers:
        typed = arguments.split()
        taker = typed[-1] if typed[-1].istitle() and not typed[0].istitle() else typed[0]
        refuse_unknown(taker, view.named(view.state.characters), "give_to_whom")
    if not rest:
        return open_bag(takers[0] if view.by_gm else view.my_character().id)
    ledger = Ledger(view, rest, len(takers))
    return unless_unsure(ledger.giving(givers, to, entry) for to in takers for entry in ledger.entries)


@flow.command("spend")
async def spend_typed(req: Request, arguments: str) -> Next:
    return _part_with(req.view, arguments, req.replied, dropped=False)


@flow.command("drop", rare=True)
async def drop_typed(req: Request, arguments: str) -> Next:
    return _part_with(req.view, arguments, req.replied, dropped=True)


def _part_with(view: AnyView, arguments: str, replied: int | None, *, dropped: bool) -> Next:
    if not arguments:
        return whose_bag()
    may_handle(view.peek, PARTY)
    if (rest := past(arguments, "words.from_party")) != arguments:
        named = [PARTY]
    else:
        named, rest = first_named(view, past(arguments, "words.item.at"))
    named = named or ([replied] if replied and view.by_gm else [])
    if not named and view.by_gm and not view.table.character_of(view.actor.id):
        refuse("spend_whose")
    if not rest:
        return open_bag(named[0])
    payers = [[owner] for owner in named] or [at_hand(view)]
    for owner in named:
        may_handle(view.peek, owner)
    ledger = Ledger(view, rest, len(payers))
    return unless_unsure(SpendItem(*ledger.held(p, e), dropped) for p in payers for e in ledger.entries)


flow.events(*defined_in(Event, [belongings]), role="record")
flow.offers(STORY, 73, "button.bag", whose_bag())


@flow.adds(SHEET, 73)
def on_sheet(view: AnyView, character: int) -> Page:
    if not (sheet := by_id(view.state.characters, character)):
        return Page()
    items = view.story.belongings.of(character)
    usable = view.by_gm or (items and sheet.player == view.actor.id)
    return Page(contents(view, items), [view.to("button.bag", open_bag(character)) if usable else None])


@flow.line
def line(view: AnyView, event: ItemHanded | ItemGained | ItemLost) -> Html | None:
    if isinstance(event, ItemHanded):
        giver, taker = owner_name(view, event.giver), owner_name(view, event.taker)
        return said(view, event, giver=giver, taker=taker, item=with_count(event.item, event.count))
    if isinstance(event, ItemGained):
        variant = "more" if event.now > event.count else ""
    else:
        variant = (("", "left"), ("dropped", "dropped_some"))[event.dropped][event.now > 0]
    item, sign = with_count(event.item, event.count), "💰" if is_money(event.item) else "🎒"
    return said(view, event, variant, owner=owner_name(view, event.owner), item=item, sign=sign)
