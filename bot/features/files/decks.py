"""A table's skill names and random tables as a text file: a [heading], then one entry a line."""

import re
from collections.abc import Collection

from bot.features.files import keywords
from bot.features.files.receiving import read_text
from bot.language.locales import LANGUAGES
from bot.language.slips import likest
from bot.ui import AnyView
from bot.ui.texts import stock_decks
from rules.core import limits, refuse
from rules.core.house import ReplaceDecks

LARGEST_FILE = 256 * 1024
_LONGEST_NAME = 24
_ALIKE = 75
_HEADING = re.compile(r"\[\s*(\w+)\s*\]\s*(?:#.*)?")


def write_decks(view: AnyView) -> bytes:
    lines = [f"# {line}" for line in view.label("decks.file_head").splitlines()]
    for deck in view.game.decks:
        lines += ["", f"[{deck}]  # {view.label(f'deck.{view.table.game}.{deck}')}", *view.deck(deck)]
    lines += keywords.write(view)
    return "\ufeff{}\n".format("\n".join(lines)).encode()


def looks_like_decks(view: AnyView, text: str) -> bool:
    """It has one of their headings, or too little to be anything else."""
    lines = [line for line in map(str.strip, text[:20_000].splitlines()) if line and not line.startswith("#")]
    known = {keywords.HEADING, *(deck for game in view.registry.games.values() for deck in game.decks)}
    headed = any((heading := _HEADING.fullmatch(line)) and heading[1].lower() in known for line in lines)
    return headed or (len(text.strip().splitlines()) < 2 and "," not in text)


def read_decks(view: AnyView, data: bytes) -> ReplaceDecks:
    """A deck that the file leaves out stays as it is."""
    game = view.game
    decks: dict[str, list[str]] = {}
    starts: dict[str, int] = {}
    titles = [view.label(f"deck.{game.key}.{deck}") for deck in game.decks]
    worded: list[tuple[int, str]] | None = None
    deck = ""
    for number, raw in enumerate(read_text(data).splitlines(), 1):
        line = limits.tidy(raw)
        if not line or line.startswith("#"):
            continue
        if "\ufffd" in line:
            refuse("file.not_text", line=number)
        if heading := _HEADING.fullmatch(line):
            deck = heading[1].lower()
            if deck == keywords.HEADING:
                worded = worded or []
                continue
            if deck not in game.decks:
                refuse("file.unknown_deck", line=number, deck=deck[:40])
            if deck in decks:
                refuse("file.deck_twice", line=number, deck=deck)
            decks[deck], starts[deck] = [], number
        elif _meant_as_heading(line, [*game.decks, keywords.HEADING], titles):
            refuse("file.bad_heading", line=number, text=line[:40])
        elif not deck:
            refuse("file.no_heading", line=number)
        elif worded is not None and deck == keywords.HEADING:
            worded.append((number, line))
        else:
            _add(decks[deck], line, number, names=deck in game.fixed_decks)
    if not decks and worded is None:
        refuse("file.no_heading", line=1)
    for deck, cards in decks.items():
        low, high = game.deck_sizes(deck)
        if not low <= len(cards) <= high:
            needed = str(low) if low == high else f"{low}–{high}"
            refuse("file.deck_size", line=starts[deck], deck=deck, count=len(cards), needed=needed)
    wanted = view.table.decks | {deck: tuple(cards) for deck, cards in decks.items()}
    return ReplaceDecks(
        {deck: cards for deck, cards in wanted.items() if not _is_stock(game.key, deck, cards)},
        keywords.read(view, worded, wanted.get(keywords.SKILLS) or view.deck(keywords.SKILLS)),
    )


def _meant_as_heading(line: str, decks: Collection[str], titles: list[str]) -> bool:
    """`[vice] пороки`, `[stress 2]` and `vice:` are, but an entry may open with a tag: `[редко] Чай`."""
    bare = line.split("#")[0].strip()
    if re.sub(r"[\W_]", "", bare).lower() in decks:
        return True
    if tagged := re.fullmatch(r"[^\w\[]*\[([^\]]*)\](.*)", bare):
        tag = limits.fold(tagged[1])
        alike = bool(likest(tag, [limits.fold(name) for name in (*decks, *titles)], _ALIKE))
        return alike or not re.search(r"\w", tagged[2])
    return bare.startswith("[")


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
