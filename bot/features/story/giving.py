"""Reading who gives what to whom."""

from collections.abc import Sequence
from typing import NoReturn

from bot.features.story.items import (
    Things,
    is_called,
    is_money,
    listed_items,
    names_part_of,
    rolled,
    same_item,
    signed,
)
from bot.language.morphology import readings
from bot.language.names import mentions
from bot.language.names import owner as owner_of
from bot.language.typed import Typed
from bot.language.words import words
from bot.ui import AnyView
from rules.core import Command, refuse
from rules.core.limits import fold
from rules.core.rolls import GiveRolled
from rules.core.story.belongings import GiveItem, HandItem, SpendItem
from rules.core.things import PARTY, Item

_LONGEST_PHRASE = 3
MOST_AT_ONCE = 60


class Unsure(Exception):
    """The words are only like the names of these things."""

    def __init__(self, piece: str, items: list[Item], count: int) -> None:
        self.piece, self.items, self.count = piece, items, count


def first_named(view: AnyView, typed: str) -> tuple[list[int], str]:
    """Whom the text begins with, and the rest of it: «Кире и Борису по…», «всем», «в общак»."""
    if (rest := past(typed, "words.party")) != typed:
        return [PARTY], rest
    if (rest := past(typed, "words.me")) != typed:
        return [view.my_character().id], rest
    # A player's «все кредиты» is a count, as only the GM spends for everyone.
    a_count = not view.by_gm and past(typed, "words.item.all") != typed
    if (rest := past(typed, "words.everyone")) != typed and not a_count:
        heroes = [c.id for c in view.state.characters if c.player and c.here and not c.companion]
        return heroes or refuse("nobody"), rest
    text = Typed(typed)
    named = text.several(view.named(view.state.characters))
    return named, text.rest if named else typed


def last_named(view: AnyView, typed: str, *, any_case: bool) -> tuple[list[int], str]:
    """«Ключ Борису» goes to him, while «ключ Бориса» is the name of a thing."""
    parts = typed.split()
    for n in range(min(_LONGEST_PHRASE, len(parts) - 1), 0, -1):
        tail = fold(" ".join(parts[-n:]))
        if tail in words("words.party") and (n > 1 or any_case):
            return [PARTY], typed.rsplit(maxsplit=n)[0]
    takers: list[int] = []
    left = typed
    for mention in reversed(mentions(typed, view.named(view.state.characters))):
        gap = fold(left[mention.end :]).strip(" ,")
        word = fold(typed[mention.start : mention.end]).split()[-1]
        dative = not mention.verbatim and any("datv" in reading.tags for reading in readings(word))
        joined = not gap or (takers and gap in words("words.names.and"))
        if not (mention.start and joined and (dative or (any_case and mention.verbatim and not takers))):
            break
        takers, left = [owner_of(typed, mention), *takers], typed[: mention.start].strip()
    return takers, left


def past(typed: str, key: str) -> str:
    """Without these words, if the text begins with them."""
    for n in range(_LONGEST_PHRASE, 0, -1):
        *head, rest = [*typed.split(maxsplit=n), *[""] * n][: n + 1]
        if fold(" ".join(head)).strip().rstrip(":,") in words(key):
            return rest
    return typed


def at_hand(view: AnyView) -> list[int]:
    companions = view.table.companions_of(view.actor.id)
    return [view.my_character().id, *(companion.id for companion in companions), PARTY]


class Ledger:
    """Reads the things of one command against what the table has."""

    def __init__(self, view: AnyView, text: str, people: int = 1) -> None:
        self._view, self._kept = view, view.story.belongings
        self._known = Things(item.name for item in self._kept.all)
        self.entries = [past(entry, "words.each") for entry in listed_items(text, self._known)]
        self.entries = list(filter(None, self.entries)) or refuse("empty_text")
        if len(self.entries) * people > MOST_AT_ONCE:
            refuse("too_many_gifts", limit=MOST_AT_ONCE)

    def giving(self, givers: list[int], taker: int, entry: str) -> Command:
        view, (less, entry) = self._view, signed(entry, self._known)
        if less:
            return SpendItem(*self.held([taker], entry))
        if view.by_gm and not givers:
            return self.gift(taker, entry)
        owners = givers or [one for one in at_hand(view) if one != taker]
        giver, item, count = self.held(owners, entry, new=not givers)
        return HandItem(giver, taker, item, count)

    def held(self, owners: list[int], entry: str, *, new: bool = False) -> tuple[int, str, int]:
        """The first of these owners who has the thing, its name and the count typed."""
        items = [item for owner in owners for item in self._kept.of(owner)]
        entry, known = signed(entry, self._known)[1], Things(item.name for item in items)
        wanted = past(entry, "words.item.all") or entry
        # «50 кредитов на взятку» names a purpose, unless the thing itself is called so.
        for text in dict.fromkeys((wanted, _without_purpose(wanted))):
            name, count = known.read(_with_currency(text, items))
            found = [item for item in items if same_item(item.name, name)]
            alike = [item for item in items if names_part_of(name, item.name)]
            if not found and any(is_called(name, item.name) for item in alike):
                found = alike
            if any(not same_item(item.name, found[0].name) for item in found):
                raise Unsure(name, found, count)
            if found:
                item = found[0]
                return item.owner, item.name, count if wanted == entry or count > 1 else item.count
        if alike:
            raise Unsure(name, alike, count)
        self._lacking(name, owners, new=new)

    def gift(self, owner: int, entry: str) -> Command:
        typed, own, (dice, entry) = entry, self._kept.of(owner), rolled(entry)
        # «50 кредитов за работу» is money, and no new thing.
        if is_money(amount := _without_purpose(entry)) and entry not in self._known:
            entry = amount
        name, count = self._known.read(_with_currency(entry, self._kept.all))
        self._known.refuse_doubtful(name, typed)
        name = next((item.name for item in own if same_item(item.name, name)), name)
        return GiveRolled(owner, name, dice) if dice else GiveItem(owner, name, count)

    def _lacking(self, name: str, owners: list[int], *, new: bool) -> NoReturn:
        view, rules = self._view, self._view.peek
        others = (item for item in self._kept.all if item.owner not in (*owners, PARTY))
        other = next((item for item in others if same_item(item.name, name)), None)
        if other and not view.may(SpendItem(other.owner, other.name)):
            refuse("not_your_item", item=other.name, name=rules.character(other.owner).name)
        if new and not self._known.find(name):
            refuse("gm_gives", item=name)
        looked = (
            rules.character(owner).name if owner else view.label("bag.party").lower() for owner in owners
        )
        refuse("no_item_on", item=name, owners=", ".join(looked))


def _without_purpose(text: str) -> str:
    parts = text.split()
    ends = (n for n in range(1, len(parts)) if fold(parts[n]) in words("words.item.for"))
    return " ".join(parts[: next(ends, len(parts))])


def _with_currency(entry: str, items: Sequence[Item]) -> str:
    """A bare number is money, where there is only one kind of it."""
    if not entry.replace(" ", "").isdecimal():
        return entry
    purses = [item.name for item in items if is_money(item.name)]
    one_kind = purses and all(same_item(purses[0], other) for other in purses)
    return f"{entry} {purses[0]}" if one_kind else entry
