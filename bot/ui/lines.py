"""An event as text. Most need only a message: `event.<game>.<Class>`, or else `event.core.<Class>`."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.ui.flow import LINE, VARIANT, per_game
from bot.ui.texts import Html, escape, joined
from bot.ui.view import AnyView
from rules.core import Event
from rules.core.table import DeckItem


def lines_of(view: AnyView, events: Iterable[Event]) -> list[Html]:
    parts = condensed(view, [event for event in events if not event.said_in_chat])
    return [line for part in parts if (line := line_of(view, part) if isinstance(part, Event) else part)]


@per_game
def condensed(view: AnyView, events: Sequence[Event]) -> Iterable[Event | Html]:
    """A move's events, with ready lines in place of those that read better together."""
    return events


def line_of(view: AnyView, event: Event) -> Html:
    line = next((own(view, event) for own in view.added(LINE, type(event))), None)
    return said(view, event, view.about(VARIANT, event) or "") if line is None else line


def said(view: AnyView, event: Event, variant: str = "", **more: Any) -> Html:
    fields = {name: getattr(event, name) for name in event.__struct_fields__}
    values = {
        name: view.text_of(value) if isinstance(value, DeckItem) else value for name, value in fields.items()
    }
    name = ".".join(filter(None, (type(event).__name__, variant)))
    own = f"event.{view.table.game}.{name}"
    return view.t(own if own in view.t else f"event.core.{name}", **(values | more))


def quoted(view: AnyView, line: Html, text: str) -> Html:
    """With somebody's own words, if there are any."""
    return joined([line, text and view.t("quote", text=text)], " ")


def scene_name(view: AnyView, number: int, title: str) -> Html:
    if title and view.table.narrated:
        # All its scenes have the one number.
        return escape(title)
    return view.t("scene.titled" if title else "scene.untitled", number=number, title=title)
