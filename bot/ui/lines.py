"""An event as a line of text. Most need only their message in the catalog: `event.<package>.<Class>`."""

from collections.abc import Iterable
from typing import Any

from bot.ui.dice import roll_text
from bot.ui.texts import Html, joined, texts
from bot.ui.view import AnyView
from rules.core import cast, house, rolls, scenes
from rules.core.events import Event
from rules.core.history import Undone
from rules.core.table import Card


def lines_of(view: AnyView, events: Iterable[Event]) -> list[Html]:
    return [line for event in events if (line := line_of(view, event))]


def line_of(view: AnyView, event: Event) -> Html:
    line = view.presenter.line(view, event)
    if line is None:
        line = _common(view, event)
    return said(view, event) if line is None else line


def said(view: AnyView, event: Event, variant: str = "", **more: Any) -> Html:
    kind = type(event)
    fields = {name: getattr(event, name) for name in event.__struct_fields__}
    values = {name: view.card(value) if isinstance(value, Card) else value for name, value in fields.items()}
    key = f"event.{kind.__module__.split('.')[1]}.{kind.__name__}"
    return view.t(f"{key}.{variant}" if variant else key, **(values | more))


def quoted(view: AnyView, line: Html, text: str) -> Html:
    """With somebody's own words, if there are any."""
    return joined([line, text and view.t("quote", text=text)], " ")


def scene_name(view: AnyView, number: int, title: str) -> Html:
    return view.t("scene.titled" if title else "scene.untitled", number=number, title=title)


def house_value(view: AnyView, rule: str, value: int) -> Html:
    if rule in view.presenter.game.house_limits:
        return Html(value)
    return view.t("switch", on=bool(value))


def house_rule(view: AnyView, rule: str) -> Html:
    return view.t(f"house.{view.table.game}.{rule}")


def _common(view: AnyView, event: Event) -> Html | None:
    match event:
        case rolls.Rolled():
            return roll_text(view.t, event.by, event.label, event.results)
        case rolls.RealDiceEntered(faces=()):
            return said(view, event, "none")
        case scenes.SceneOpened():
            return said(view, event, scene=scene_name(view, event.number, event.title))
        case scenes.SceneClosed(scene=scene):
            return said(view, event, scene=scene_name(view, scene.number, scene.title))
        case cast.Joined() if event.player == event.who.name:
            return said(view, event, "namesake")
        case cast.PresenceChanged():
            return said(view, event, event.presence)
        case Undone(headline=""):
            return said(view, event, "secret")
        case house.HouseRuleSet():
            return said(
                view,
                event,
                rule=house_rule(view, event.rule),
                value=house_value(view, event.rule, event.value),
            )
        case house.DecksReplaced():
            return said(view, event, decks=[view.t(f"deck.{view.table.game}.{deck}") for deck in event.decks])
        case house.LanguageSet():
            return said(view, event, language=texts(event.language)("language.name"))
        case house.ReminderSet():
            return (
                said(view, event, after=duration(view, event.minutes))
                if event.minutes
                else said(view, event, "off")
            )
    return None


def duration(view: AnyView, minutes: int) -> Html:
    return view.t("minutes", n=minutes) if minutes % 60 else view.t("hours", n=minutes // 60)
