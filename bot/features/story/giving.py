"""Reading who gives what to whom."""

import re

from bot.features.story.hub import story
from bot.features.story.items import is_money, listed_items, names_part_of, read_item, same_item
from bot.ui.morphology import readings
from bot.ui.names import mentions
from bot.ui.names import owner as owner_of
from bot.ui.texts import words
from bot.ui.typed import Typed
from bot.ui.view import AnyView
from rules.core.limits import fold
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.core.story.belongings import PARTY, GiveItem, HandItem, Item, SpendItem

_MINUS = re.compile(r"[-−–—] ?(?=\W?\d)")
_LONGEST_PHRASE = 3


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


def entries(view: AnyView, text: str) -> list[str]:
    listed = listed_items(text, [item.name for item in story(view).belongings.all])
    found = (past(entry.removeprefix("+"), "words.each") for entry in listed)
    return list(filter(None, found)) or refuse("empty_text")


def giving(view: AnyView, givers: list[int], taker: int, entry: str) -> Command:
    if minus := _MINUS.match(entry):
        return SpendItem(*held(view, [taker], entry[minus.end() :]))
    if view.by_gm and not (givers or view.table.narrated):
        return gift(view, taker, entry)
    owners = givers or [one for one in at_hand(view) if one != taker]
    giver, item, count = held(view, owners, entry, "no_item" if givers else "gm_gives")
    return HandItem(giver, taker, item, count)


def gift(view: AnyView, owner: int, entry: str) -> GiveItem:
    kept = story(view).belongings
    known = [*kept.of(owner), *kept.all]
    return GiveItem(owner, *read_item(_with_currency(entry, known), [item.name for item in known]))


def held(view: AnyView, owners: list[int], entry: str, lacking: str = "no_item") -> tuple[int, str, int]:
    """The first of these owners who has the thing, its name and the count typed."""
    items = [item for owner in owners for item in story(view).belongings.of(owner)]
    wanted = past(entry, "words.item.all") or entry
    # «50 кредитов на взятку» names a purpose, unless the thing itself is called so.
    parts = wanted.split()
    purposes = [n for n in range(1, len(parts)) if fold(parts[n]) in words("words.item.for")]
    for text in (wanted, *(" ".join(parts[:n]) for n in purposes[:1])):
        name, count = read_item(_with_currency(text, items), [item.name for item in items])
        found = [item for item in items if same_item(item.name, name)]
        found = found or [item for item in items if names_part_of(name, item.name)]
        if any(not same_item(item.name, found[0].name) for item in found):
            refuse("which_item", piece=name, names=", ".join(dict.fromkeys(item.name for item in found)))
        if found:
            return found[0].owner, found[0].name, count if wanted == entry or count > 1 else found[0].count
    refuse(lacking, item=name)


def _with_currency(entry: str, items: list[Item]) -> str:
    """A bare number is money, where there is only one kind of it."""
    purses = [item.name for item in items if is_money(item.name)]
    one_kind = purses and all(same_item(purses[0], other) for other in purses)
    return f"{entry} {purses[0]}" if one_kind and entry.replace(" ", "").isdecimal() else entry
