"""Changing a sheet's fields: a flag by one tap, a number from a pad."""

from typing import Any

from bot.features.sheets.sheets import SHEET
from bot.play.telling import SHEET_EDIT
from bot.ui import AnyView, Button, Flow, Html, Page, per_game, said
from bot.ui.numbers import number_pad
from bot.ui.texts import strip
from rules.core import TABLE, Character, refuse
from rules.core.fields import ChangedInSecret, Field, SetValue, ValueSet, may_edit
from rules.core.table import Figure

flow = Flow()


@per_game
def value_text(view: AnyView, key: str, number: int) -> Html | None:
    """For a number that has a name."""
    return None


@per_game
def around_fields(view: AnyView, sheet: Any, group: str) -> Page:
    """What else the panel of a group says and offers."""
    return Page()


@flow.step
def edit_fields(view: AnyView, figure: int, group: str = "") -> Page:
    sheet = view.peek.figure(figure)
    if not (keys := _open_to(view, sheet, group)):
        view.peek.controls(sheet)
        view.peek.gm_only()
    offered = [field_button(view, sheet, key) for key in keys or refuse("settled")]
    more = around_fields(view, sheet, group)
    return Page(
        [view.t("values.title", who=sheet.who), *more.lines], [*offered, *more.buttons], finish=more.finish
    )


@flow.step
def edit_field(view: AnyView, figure: int, key: str) -> Page:
    sheet = view.peek.figure(figure)
    field, now = _editable(view, sheet, key), view.game.fields.value(sheet, key)

    def button(label: str, number: int) -> Button | None:
        named = strip(value_text(view, key, number) or Html())
        return view.button(
            named.capitalize() if named[:1].isalpha() else label, SetValue(figure, key, number), "back"
        )

    title = view.t("value.title", who=sheet.who, name=_name(view, key), now=_shown(view, field, key, now))
    return Page([title], number_pad(view, range(field.low, field.high + 1), now, button))


def field_button(view: AnyView, sheet: Figure, key: str) -> Button | None:
    field, now = _editable(view, sheet, key), view.game.fields.value(sheet, key)
    label = view.label("button.value", name=_name(view, key), now=_shown(view, field, key, now))
    return view.button(
        label, SetValue(sheet.id, key, 1 - now) if field.is_flag else edit_field(sheet.id, key), "stay"
    )


@flow.line
def value_set(view: AnyView, event: ValueSet) -> Html:
    field = view.game.fields.all[event.value]
    was, now = (_shown(view, field, event.value, number) for number in (event.was, event.now))
    own = f"event.{view.table.game}.ValueSet.{event.value}" in view.t
    return said(view, event, event.value * own, name=_name(view, event.value), was=was, now=now)


@flow.line
def changed_in_secret(view: AnyView, event: ChangedInSecret) -> Html:
    return said(view, event, name=_name(view, event.value) if event.value else view.t("sheet.notes"))


def _editable(view: AnyView, sheet: Figure, key: str) -> Field:
    field = view.game.fields.of(sheet).get(key) or refuse("settled")
    may_edit(view.peek, sheet, field)
    if field.secret and view.game.fields.audience(sheet) != TABLE:
        view.secret()
    return field


def _name(view: AnyView, key: str) -> Html:
    return view.t(f"{view.table.game}.value.{key}")


def _shown(view: AnyView, field: Field, key: str, number: int) -> Html:
    plain = view.t("answer", yes=bool(number)) if field.is_flag else view.t("number", n=number)
    return value_text(view, key, number) or plain


@flow.adds(SHEET)
def on_sheet(view: AnyView, figure: int) -> Page:
    """For a game that does not draw its sheet in a way of its own."""
    sheet, fields = view.peek.figure(figure), view.game.fields
    known = {key: field for key, field in fields.of(sheet).items() if view.knows(sheet) or not field.secret}
    lines = [
        view.t("button.value", name=_name(view, key), now=_shown(view, field, key, fields.value(sheet, key)))
        for key, field in known.items()
    ]
    return Page(
        lines, [view.to("button.correct", edit_fields(figure)) if _open_to(view, sheet, "") else None]
    )


def _open_to(view: AnyView, sheet: Figure, group: str) -> list[str]:
    own = isinstance(sheet, Character) and sheet.player == view.actor.id
    fields = view.game.fields.of(sheet).items()
    return [
        key for key, field in fields if field.group == group and (view.by_gm or (own and field.by_player))
    ]


flow.add(SHEET_EDIT, True, key=ValueSet)
