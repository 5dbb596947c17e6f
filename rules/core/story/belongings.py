"""Counted things on a sheet or in the party's common bag. Money is one of them. Gear has no rules."""

from rules.core import limits
from rules.core.command import Command
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.things import KINDS_EACH, KINDS_IN_ALL, MOST_OF_A_KIND, PARTY, Belongings, Item


class ItemGained(Event):
    # None: the party.
    owner: Who | None
    item: str
    count: int
    now: int


class ItemLost(Event):
    owner: Who | None
    item: str
    count: int
    now: int
    dropped: bool = False


class ItemHanded(Event):
    giver: Who | None
    taker: Who | None
    item: str
    count: int


class ItemShared(Event):
    item: str
    takers: tuple[Who, ...]
    each: int
    # What did not divide, and who has it now.
    left: int
    keeper: Who | None


class GiveItem(Command):
    """Only the GM brings a thing into the story."""

    owner: int
    item: str
    count: int = 1

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        owner, now = _who(move, self.owner), add_item(move, self.owner, self.item, self.count)
        move.tell(ItemGained(TABLE, owner, now.name, self.count, now.count))


class SpendItem(Command):
    owner: int
    item: str
    count: int = 1
    dropped: bool = False

    def play(self, move: AnyMove) -> None:
        left = _take(move, self.owner, self.item, self.count)
        move.tell(ItemLost(TABLE, _who(move, self.owner), left.name, self.count, left.count, self.dropped))


class HandItem(Command):
    giver: int
    taker: int
    item: str
    count: int = 1

    def play(self, move: AnyMove) -> None:
        name = _take(move, self.giver, self.item, self.count).name
        if self.giver == self.taker:
            refuse("own_item")
        giver, taker = _who(move, self.giver), _who(move, self.taker)
        add_item(move, self.taker, name, self.count)
        move.tell(ItemHanded(TABLE, giver, taker, name, self.count))


class ShareItem(Command):
    """Evenly, by default among the heroes in the scene. With no giver, the GM brings it into the story."""

    giver: int | None
    item: str
    count: int
    takers: tuple[int, ...] = ()

    def play(self, move: AnyMove) -> None:
        takers = self._takers(move)
        if self.giver is None:
            move.gm_only()
        name = (
            limits.title(self.item)
            if self.giver is None
            else _take(move, self.giver, self.item, self.count).name
        )
        if len(takers) < 2:
            refuse("share_with_whom")
        each, left = divmod(within(self.count, 1, MOST_OF_A_KIND), len(takers))
        if not each:
            refuse("too_little_to_share", n=len(takers))
        for taker in takers:
            add_item(move, taker.id, name, each)
        if left:
            add_item(move, self.giver or PARTY, name, left)
        move.tell(ItemShared(TABLE, name, takers, each, left, _who(move, self.giver or PARTY)))

    def promise(self, move: AnyMove) -> object:
        return self._takers(move)

    def _takers(self, move: AnyMove) -> tuple[Who, ...]:
        party = (one.id for one in move.characters if one.player and one.here and not one.companion)
        return tuple(move.character(id).who for id in dict.fromkeys(self.takers or party))


def may_handle(move: AnyMove, owner: int) -> None:
    """The party's bag is open to whoever has a character."""
    if owner != PARTY:
        move.own(owner)
    elif not (move.by_gm or move.table.character_of(move.actor.id)):
        refuse("join_first")


def _who(move: AnyMove, owner: int) -> Who | None:
    return None if owner == PARTY else move.character(owner).who


def add_item(move: AnyMove, owner: int, name: str, count: int) -> Item:
    belongings, name = move.story.belongings, limits.title(name)
    had = belongings.find(owner, name) or Item(owner, name, 0)
    if not had.count and len(belongings.of(owner)) >= KINDS_EACH:
        refuse("too_many_items", limit=KINDS_EACH)
    if not had.count and len(belongings.all) >= KINDS_IN_ALL:
        refuse("too_many_items_in_all", limit=KINDS_IN_ALL)
    if had.count + within(count, 1, MOST_OF_A_KIND) > MOST_OF_A_KIND:
        refuse("too_much_of_item", limit=MOST_OF_A_KIND)
    return _recount(move, had, had.count + count)


def _take(move: AnyMove, owner: int, name: str, count: int) -> Item:
    may_handle(move, owner)
    had = move.story.belongings.find(owner, name) or refuse("no_item", item=limits.title(name))
    if within(count, 1, MOST_OF_A_KIND) > had.count:
        refuse("not_enough", item=had.name, has=had.count, needs=count)
    return _recount(move, had, had.count - count)


def _recount(move: AnyMove, had: Item, count: int) -> Item:
    items, now = move.story.belongings.all, Item(had.owner, had.name, count)
    listed = [now if item == had else item for item in items] if had.count else [*items, now]
    move.set_story(belongings=Belongings(tuple(item for item in listed if item.count)))
    return now


def watch_belongings(move: AnyMove) -> None:
    """A deleted sheet takes its things with it. Those of the dead stay, to be handed over."""
    if items := move.story.belongings.all:
        owners = {PARTY, *(character.id for character in move.characters)}
        if (kept := tuple(item for item in items if item.owner in owners)) != items:
            move.set_story(belongings=Belongings(kept))
