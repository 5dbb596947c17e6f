"""One move, one message: what happened, the choices that it opened, and what can come next."""

from collections.abc import Sequence

from bot.ui import actions
from bot.ui.buttons import LONGEST_DATA, Button, Row, encode, in_rows
from bot.ui.lines import line_of, lines_of
from bot.ui.menu import Menu, seats
from bot.ui.page import Page
from bot.ui.sheets import Sheet
from bot.ui.texts import Html, clip, strip
from bot.ui.view import AnyView
from rules.core import cast, desk, engine, history, rolls, scenes
from rules.core.events import GM, Event
from rules.core.move import RealDiceUsed
from rules.core.table import Prompt

LONGEST_TOAST = 200
_PROMPTS_SHOWN = 6
# Nothing in the game follows from these, so their card carries none of its moves.
_ASIDES = (
    rolls.Rolled, rolls.RolledInSecret, rolls.RealDiceEntered, history.Revealed,
    desk.Whispered, desk.Noted, desk.Planned, desk.Discarded,
)  # fmt: skip


def card(
    view: AnyView,
    events: Sequence[Event],
    prompts: Sequence[Prompt],
    *,
    whole: bool,
    again: actions.RollAgain | None,
) -> Page:
    """`whole` is false for a card that holds only the secret part of a move made elsewhere."""
    restated = view.presenter.restated if 0 < len(prompts) <= _PROMPTS_SHOWN else ()
    page = Page(lines_of(view, (event for event in events if not isinstance(event, restated))))
    if not (events or prompts):
        return page
    for prompt in prompts[-_PROMPTS_SHOWN:]:
        page += view.presenter.prompt(view, prompt)
    number = view.table.moves - 1
    own: list[Button | None] = []
    if view.reader == GM and any(event.revealable and event.to == GM for event in events):
        own.append(view.to("button.reveal", actions.Reveal(number)))
    if again and any(isinstance(event, rolls.Rolled) for event in events):
        own.append(view.to("button.again", again))
    if not any(isinstance(event, _ASIDES) for event in events):
        page.rows += view.presenter.reactions(view, events)
        own += _welcome(view, events)
        if any(isinstance(event, scenes.SceneOpened) for event in events) and not _is_new(events):
            page += view.presenter.scene_settings(view)
        if whole:
            if not (prompts and view.presenter.turn_waits_for_prompts):
                page += view.presenter.next_moves(view)
            page.rows += [*in_rows(own), _footer(view, events, number)]
            return page
    page.rows += in_rows(own)
    return page


def toast(view: AnyView, events: Sequence[Event]) -> str:
    """From the first roll on, as the dice are what the tapper is waiting for."""
    first = next((n for n, event in enumerate(events) if event.revealable), 0)
    return clip("\n".join(strip(line) for line in lines_of(view, events[first : first + 3])), LONGEST_TOAST)


def headline(view: AnyView, events: Sequence[Event]) -> str:
    lines = (line_of(view, event) for event in events if not isinstance(event, RealDiceUsed))
    return clip(strip(next((line for line in lines if line), Html())).split("\n")[0], LONGEST_TOAST)


def fits_a_button(payload: actions.RollAgain) -> bool:
    return len(encode(payload).encode(errors="replace")) <= LONGEST_DATA - 16


def _welcome(view: AnyView, events: Sequence[Event]) -> list[Button | None]:
    """The way in for players, and for the GM the way to the first roll."""
    joined = [event for event in events if isinstance(event, cast.Joined)]
    if joined or _is_new(events) or any(isinstance(event, cast.SheetPrepared) for event in events):
        sheets = [view.to("button.sheet", Sheet(event.who.id)) for event in joined]
        return [*seats(view), *sheets, *(view.presenter.menu(view)[:2] if joined else ())]
    if any(isinstance(event, scenes.SceneOpened) for event in events):
        return view.presenter.menu(view)[:2]
    return []


def _is_new(events: Sequence[Event]) -> bool:
    return any(isinstance(event, engine.TableOpened) for event in events)


def _footer(view: AnyView, events: Sequence[Event], number: int) -> Row:
    articles = [article for event in events if (article := view.presenter.article(event))]
    undoable = view.table.undoable
    # An undo's own card offers the next step back.
    undo = undoable and (undoable[-1] == number or any(isinstance(event, history.Undone) for event in events))
    row = [
        view.to("button.rule", actions.ShowRule(view.table.game, articles[0])) if articles else None,
        view.gm_to("button.undo", actions.Undo(undoable[-1])) if undo else None,
        view.to("button.menu", Menu()),
    ]
    return [button for button in row if button]
