"""/split: money, or any counted thing, in even shares."""

from bot.features.story.bag import whose_bag
from bot.features.story.giving import Ledger, Unsure, first_named, last_named, past
from bot.features.story.items import is_money, same_item, with_count
from bot.language.typed import Typed, says_only
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined, said
from rules.core import refuse
from rules.core.story.belongings import GiveItem, ItemShared, ShareItem, may_handle
from rules.core.things import PARTY

flow = Flow()


@flow.command("split", rare=True)
async def split_typed(req: Request, arguments: str) -> Next:
    return share(req.view, arguments, giving=False)


def share(view: AnyView, typed: str, *, giving: bool) -> Next:
    """`giving` is for /give, by which a GM brings in a new thing. If it may come from two places, it asks."""
    may_handle(view.peek, PARTY)
    text = Typed(typed)
    while text.word("words.evenly") or text.word("words.among_all"):
        pass
    from_party = text.word("words.from_party")
    named, rest = first_named(view, past(text.rest, "words.between"))
    last, rest = last_named(view, rest, any_case=False)
    takers, mine = tuple(id for id in (*named, *last) if id != PARTY), view.table.character_of(view.actor.id)
    owners = [PARTY, *([mine.id] if mine and not from_party else [])]
    held = [item for owner in owners for item in view.story.belongings.of(owner)]
    if not rest or says_only(rest, "words.any_money"):
        ways = [ShareItem(one.owner, one.name, one.count, takers) for one in held if is_money(one.name)]
        if rest and not ways:
            refuse("nothing_to_share")
        return how_to_share(tuple(ways)) if ways else whose_bag()
    ledger = Ledger(view, rest)
    entry = ledger.entries[0] if len(ledger.entries) == 1 else refuse("share_usage")
    counted, new = any(sign.isdigit() for sign in entry), None
    if view.by_gm and counted and not from_party:
        gift = ledger.gift(PARTY, entry)
        new = (
            ShareItem(None, gift.item, gift.count, takers)
            if isinstance(gift, GiveItem)
            else refuse("share_usage")
        )
        if giving or not any(same_item(one.name, new.item) for one in held):
            return new
    try:
        _, name, count = ledger.held(owners, entry)
    except Unsure as unsure:
        alike = [
            ShareItem(o.owner, o.name, unsure.count if counted else o.count, takers) for o in unsure.items
        ]
        return how_to_share(tuple(alike))
    # With no number, it is all that there is.
    whole = not counted and count == 1
    ways = [
        ShareItem(o.owner, o.name, o.count if whole else count, takers)
        for o in held
        if same_item(o.name, name)
    ]
    legal = [way for way in (*ways, new) if way and view.may(way)]
    return how_to_share(tuple(legal)) if len(legal) > 1 else (legal or ways)[0]


@flow.step
def how_to_share(view: AnyView, ways: tuple[ShareItem, ...]) -> Page:
    if not any(map(view.may, ways)):
        view.require(ways[0])
    offered = [
        view.do(
            "button.share",
            way,
            item=with_count(way.item, way.count),
            source=view.label("share.new") if way.giver is None else _holder(view, way.giver),
        )
        for way in ways
    ]
    return Page([view.t("share.which")], offered)


def _holder(view: AnyView, owner: int) -> str:
    return view.name(view.peek.character(owner).name) if owner else view.label("bag.party")


@flow.line
def shared(view: AnyView, event: ItemShared) -> Html:
    whole = with_count(event.item, event.each * len(event.takers) + event.left)
    left = view.t("share.left" if event.keeper else "share.left_in_bag", left=event.left, keeper=event.keeper)
    return joined([said(view, event, item=whole), left if event.left else None], " ")
