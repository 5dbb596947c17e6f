"""An event as a line of text. Most need only their message in the catalog: `event.<game or core>.<Class>`."""

from collections.abc import Iterable
from typing import Any

from bot.ui.texts import Html, escape, joined
from bot.ui.view import AnyView
from rules.core.events import Event
from rules.core.table import Card


def lines_of(view: AnyView, events: Iterable[Event]) -> list[Html]:
    parts = view.presenter.condensed(view, [event for event in events if not event.said_in_chat])
    return [line for part in parts if (line := line_of(view, part) if isinstance(part, Event) else part)]


def line_of(view: AnyView, event: Event) -> Html:
    for feature in view.features:
        if (line := feature.line(view, event)) is not None:
            return line
    return said(view, event)


def said(view: AnyView, event: Event, variant: str = "", **more: Any) -> Html:
    kind = type(event)
    fields = {name: getattr(event, name) for name in event.__struct_fields__}
    values = {name: view.card(value) if isinstance(value, Card) else value for name, value in fields.items()}
    key = f"event.{'core' if kind in view.catalog.common_events else view.table.game}.{kind.__name__}"
    return view.t(f"{key}.{variant}" if variant else key, **(values | more))


def quoted(view: AnyView, line: Html, text: str) -> Html:
    """With somebody's own words, if there are any."""
    return joined([line, text and view.t("quote", text=text)], " ")


def scene_name(view: AnyView, number: int, title: str) -> Html:
    if title and view.table.narrated:
        # All its scenes have the one number.
        return escape(title)
    return view.t("scene.titled" if title else "scene.untitled", number=number, title=title)
