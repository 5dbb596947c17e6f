"""What types cannot tell about an imported campaign: that its parts fit together and can be shown."""

from contextlib import suppress
from datetime import UTC, datetime

from bot.features.files import keywords
from bot.features.settings.menu import SETTINGS
from bot.features.sheets.sheets import show_sheet
from bot.language.locales import LANGUAGES
from bot.ui import AnyView, questions
from bot.ui.board import board
from bot.ui.lines import lines_of
from bot.ui.menus import GM_MENU, MENU
from bot.ui.questions import page_of, turn_card
from bot.ui.registry import Registry
from bot.ui.texts import texts
from bot.ui.view import View
from rules.core import AnyTable, Event, limits, refuse
from rules.core.adventure.soundness import is_sound as script_is_sound
from rules.core.engine import AnyGame, settle
from rules.core.move import Move
from rules.core.refusal import Refused
from rules.core.table import NARRATOR, Actor, Entry
from rules.core.tracks import StressChanged

_MOST_STRESS = 10_000


def check_table(registry: Registry, table: AnyTable, entries: int) -> AnyView:
    """Returns its GM's view, in which everything is drawn."""
    game, state = registry.games[table.game], table.state
    ids = [one.id for one in (*state.characters, *state.prompts, *table.notes)]
    ids += [id for part in state.story.parts.values() for id in part.ids]
    players = [c.player for c in state.characters if c.player and c.presence != "gone" and not c.companion]
    house = {
        rule: low <= getattr(state.house, rule) <= high for rule, (low, high) in game.house_limits.items()
    }
    sound = {
        "language": table.language in LANGUAGES,
        "gms": 0 < len(table.gms) <= limits.GMS and set(table.gms[table.open_play :]) <= table.members.keys(),
        "solo": table.solo == table.open_play and not (table.solo and (table.unfinished or not table.script)),
        "members": all(
            0 < user < 2**53 and len(name) <= limits.PHRASE for user, name in table.members.items()
        ),
        "dormant": all(
            0 < user < 2**53 and user not in table.members and len(seat.name) <= limits.PHRASE
            for user, seat in table.dormant.items()
        ),
        "moves": table.moves == entries,
        "serial": len(set(ids)) == len(ids)
        and all(0 < id <= table.serial for id in ids)
        and table.serial < 10**7,
        "notes": len(table.notes) <= limits.NOTES
        and all(0 < len(n.text) <= limits.NOTE for n in table.notes),
        "decks": all(_deck_fits(game, deck, cards) for deck, cards in table.decks.items()),
        "keywords": keywords.are_sound(table.keywords) and len(table.keywords) <= game.decks.get("skills", 0),
        "remind_after_minutes": 0 <= table.remind_after_minutes < 10**6,
        "diaries": not table.diaries,
        "script": script_is_sound(Move(game, table, NARRATOR, None)),
        **{
            f"state.story.{name}": part.is_sound([c.id for c in state.characters])
            for name, part in state.story.parts.items()
        },
        "state.scene": 0 <= state.scene.first_move <= entries,
        "state.real_dice": all(face > 0 for face in state.real_dice),
        "state.characters": len(state.characters) <= limits.CHARACTERS and len(set(players)) == len(players),
        **{f"state.house.{rule}": fits for rule, fits in house.items()},
        **{
            f"state.characters[{n}]": 0 < len(c.name) <= limits.NAME + 8 and game.fields.is_sound(c)
            for n, c in enumerate(state.characters)
        },
    }
    for place, fits in sound.items():
        if not fits:
            refuse("file.inconsistent", place=f"$.table.{place}")
    view: AnyView = View(registry, table, texts(table.language), Actor(table.gms[-1], "", behind_screen=True))
    with suppress(Refused):
        _show(view)
        return view
    refuse("file.inconsistent", place="$.table.state")


def check_entry(view: AnyView, entry: Entry[Event]) -> None:
    datetime.fromtimestamp(entry.at, UTC)
    if any(not 0 < min(throw.faces) <= max(throw.faces) <= throw.sides <= 10**6 for throw in entry.throws):
        raise ValueError("no such face")
    # Stress is drawn a cell a point, so it is checked before it is shown.
    changes = (event for event in entry.events if isinstance(event, StressChanged))
    if any(abs(stress) > _MOST_STRESS for change in changes for stress in (change.was, change.now)):
        raise ValueError("no such stress")
    lines_of(view, entry.events)


def _deck_fits(game: AnyGame, deck: str, cards: tuple[str, ...]) -> bool:
    low, high = game.deck_sizes(deck)
    fit = all(0 < len(card) <= limits.PHRASE for card in cards)
    return deck in game.decks and low <= len(cards) <= high and fit


def _show(view: AnyView) -> None:
    """Draws all that the game and each feature draw of a table."""
    view.game.check_house(view.state)
    settle(View(view.registry, view.table, view.t, view.actor).peek)
    board(view)
    if view.in_fight:
        turn_card(view)
    for prompts in questions.topics(view).values():
        page_of(view, prompts)
    for menu in (MENU, GM_MENU, SETTINGS):
        view.offered(menu)
    for character in view.state.characters:
        show_sheet(character.id).run(view)
