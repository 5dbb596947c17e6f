"""A table's skill names and random tables as a text file: a [heading], then one entry a line."""

import re

from bot.operations.decoding import decode
from bot.ui.locales import LANGUAGES
from bot.ui.texts import stock_decks
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.house import ReplaceDecks
from rules.core.refusal import refuse

LARGEST_FILE = 256 * 1024
_LONGEST_NAME = 24
_HEADING = re.compile(r"\[\s*(\w+)\s*\]\s*(?:#.*)?")


def write_decks(view: AnyView) -> bytes:
    lines = [f"# {line}" for line in view.label("decks.file_head").splitlines()]
    for deck in view.presenter.game.decks:
        lines += ["", f"[{deck}]  # {view.label(f'deck.{view.table.game}.{deck}')}", *view.deck(deck)]
    return "\ufeff{}\n".format("\n".join(lines)).encode()


def read_decks(view: AnyView, data: bytes) -> ReplaceDecks:
    """A deck that the file leaves out stays as it is."""
    game = view.presenter.game
    decks: dict[str, list[str]] = {}
    starts: dict[str, int] = {}
    deck = ""
    for number, raw in enumerate(decode(data).splitlines(), 1):
        line = limits.tidy(raw)
        if not line or line.startswith("#"):
            continue
        if "\ufffd" in line or "\0" in raw:
            refuse("file.not_text", line=number)
        if heading := _HEADING.fullmatch(line):
            deck = heading[1].lower()
            if deck not in game.decks:
                refuse("file.unknown_deck", line=number, deck=deck[:40])
            if deck in decks:
                refuse("file.deck_twice", line=number, deck=deck)
            decks[deck], starts[deck] = [], number
        elif not deck or (line.startswith("[") and " " not in line.split("#")[0].strip()):
            refuse("file.no_heading", line=number)
        else:
            _add(decks[deck], line, number, names=deck in game.fixed_decks)
    if not decks:
        refuse("file.no_heading", line=1)
    for deck, cards in decks.items():
        low, high = (game.decks[deck],) * 2 if deck in game.fixed_decks else (1, limits.DECK_CARDS)
        if not low <= len(cards) <= high:
            needed = str(low) if low == high else f"{low}–{high}"
            refuse("file.deck_size", line=starts[deck], deck=deck, count=len(cards), needed=needed)
    wanted = view.table.decks | {deck: tuple(cards) for deck, cards in decks.items()}
    return ReplaceDecks(
        {deck: cards for deck, cards in wanted.items() if not _is_stock(game.key, deck, cards)}
    )


def _add(cards: list[str], card: str, line: int, *, names: bool) -> None:
    longest = _LONGEST_NAME if names else limits.PHRASE
    if len(card) > longest:
        refuse("file.entry_too_long", line=line, limit=longest)
    if len(cards) <= limits.DECK_CARDS and limits.fold(card) in map(limits.fold, cards):
        refuse("file.entry_twice", line=line)
    cards.append(card)


def _is_stock(game: str, deck: str, cards: tuple[str, ...]) -> bool:
    """A stock deck is not stored, so that it follows the table's language."""
    folded = list(map(limits.fold, cards))
    return any(folded == list(map(limits.fold, stock_decks(language, game)[deck])) for language in LANGUAGES)
