"""A card: what happened, then at most one question, under at most four buttons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.ui.buttons import Button
from bot.ui.flow import HINT, RULE, Slot, per_game
from bot.ui.lines import line_of, lines_of
from bot.ui.questions import Question
from bot.ui.reply import LONGEST_TOAST
from bot.ui.texts import Html, clip, stock_decks, strip
from bot.ui.view import AnyView, Offered
from rules.core import Event
from rules.core.move import RealDiceUsed

MOST_BUTTONS = 4
_MOST_HINTS = 2
MANY_EVENTS = 15
# What can be done about a move's results. A card shows the first that fit.
REACTIONS = Slot[Callable[[AnyView, Sequence[Event]], Offered]]()


class Card(NamedTuple):
    lines: list[Html]
    buttons: list[Button]
    question: Question | None = None


def cards(
    view: AnyView, events: Sequence[Event], questions: Sequence[Question], hints: Sequence[Html] = ()
) -> list[Card]:
    """The first question shares the card of the events, and each other has its own."""
    told = (event for event in events if not (questions and view.role(event) == "restated"))
    lines = [*lines_of(view, told), *hints]
    reactions = [button for offers in view.added(REACTIONS) for button in offers(view, events) if button]
    # These must stay in the chat, and an answered question's buttons do not.
    lasting = [button for button in reactions if button.style == "primary"]
    offered = list(dict.fromkeys([*lasting, *reactions]))
    rest = [Card([], question.page.buttons[:MOST_BUTTONS], question) for question in questions]
    if lasting and len(questions) == 1 and not questions[0].page.buttons:
        return [Card([*lines, Html(), *questions[0].page.lines], offered[:MOST_BUTTONS])]
    if not rest or lasting:
        return [Card(lines, offered[:MOST_BUTTONS]), *rest] if lines else rest
    taken = {button.payload for button in rest[0].buttons}
    buttons = [*rest[0].buttons, *(button for button in offered if button.payload not in taken)]
    return [Card(lines, buttons[:MOST_BUTTONS], questions[0]), *rest[1:]]


def hints(view: AnyView, events: Sequence[Event], met: Sequence[str]) -> dict[str, Html]:
    """A line for each notion in these events that the table has not met yet."""
    game, notions = view.table.game, dict.fromkeys(view.about(HINT, event) for event in events)
    new = [name for name in notions if name and name not in met and f"hint.{game}.{name}" in view.t]
    # On a card that is long already they wait for a shorter one.
    if not new or (is_long(view, events) and not view.table.narrated):
        return {}
    # With no GM there is nobody else to explain.
    most = _MOST_HINTS * (2 if view.table.narrated else 1)
    values = view.game.figures(view.state.house, {**stock_decks(view.t.language, game), **view.table.decks})
    return {name: view.t("hint", text=view.t(f"hint.{game}.{name}", **values)) for name in new[:most]}


@per_game
def is_long(view: AnyView, events: Sequence[Event]) -> bool:
    return len(events) > MANY_EVENTS


def first_article(view: AnyView, events: Sequence[Event]) -> str | None:
    return next(filter(None, (view.about(RULE, event) for event in events)), None)


def toast(view: AnyView, events: Sequence[Event]) -> str:
    """From the first roll on, as the dice are what the tapper is waiting for."""
    first = next((n for n, event in enumerate(events) if event.revealable), 0)
    return "\n".join(strip(line) for line in lines_of(view, events[first : first + 3]))


def headline(view: AnyView, events: Sequence[Event]) -> str:
    lines = (line_of(view, event) for event in events if not isinstance(event, RealDiceUsed))
    return clip(strip(next((line for line in lines if line), Html())).split("\n")[0], LONGEST_TOAST)
