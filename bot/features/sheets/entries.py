"""The fields that a sheet has by name: how they read, and the panel that changes them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from bot.features.sheets.sheets import SHEET
from bot.play.telling import SHEET_EDIT
from bot.ui import AnyView, Flow, Html, Page, joined, per_game, said
from bot.ui.texts import Texts, clip
from rules.core import by_id, limits
from rules.core.entries import dice_of
from rules.core.fields import EntryChanged
from rules.core.table import SheetEntry

flow = Flow()


def value_of(view: AnyView, entry: SheetEntry, longest: int = limits.NOTE) -> str:
    if entry.value is None:
        return clip(entry.text, longest) or "—"
    number = _number(view.t, entry.value, entry.top)
    return f"{number} ({clip(entry.text, longest)})" if entry.text else number


@lru_cache(4096)
def _number(t: Texts, value: int, top: int | None) -> str:
    """Every board has a few for each sheet."""
    return t.plain("number", n=value) if top is None else t.plain("entry.counter", n=value, top=top)


def short_entry(view: AnyView, entry: SheetEntry) -> str:
    return f"{entry.name} {value_of(view, entry, limits.NAME)}"


def entry_lines(view: AnyView, entries: Sequence[SheetEntry], longest: int = limits.NOTE) -> list[Html]:
    """Counters first, then numbers and dice, and last the lines of text."""
    counters = [entry for entry in entries if entry.top is not None]
    numbers = [e for e in entries if e.top is None and (e.value is not None or dice_of(e))]
    texts = (entry for entry in entries if entry.value is None and entry.text and entry not in numbers)
    return [
        *(joined(short_entry(view, entry) for entry in row) for row in (counters, numbers) if row),
        *(view.t("entry.text", name=entry.name, text=clip(entry.text, longest)) for entry in texts),
    ]


@per_game
def written_lines(view: AnyView, sheet: Any) -> Iterable[Html]:
    return entry_lines(view, sheet.entries)


@flow.adds(SHEET, 5)
def on_sheet(view: AnyView, figure: int) -> Page:
    sheet = by_id(view.state.characters, figure)
    return Page(written_lines(view, sheet) if sheet and view.knows(sheet) else ())


@flow.line
def entry_changed(view: AnyView, event: EntryChanged) -> Html:
    was, now = event.was, event.now
    if not (was and now):
        entry = was or now or SheetEntry("")
        return said(
            view, event, "written" if now else "erased", name=entry.name, now=value_of(view, entry, 300)
        )
    if was.value is None or now.value is None or was.top != now.top or was.value == now.value:
        return said(view, event, name=now.name, was=value_of(view, was, 100), now=value_of(view, now, 300))
    return said(
        view,
        event,
        "number",
        name=now.name,
        was=was.value,
        now=value_of(view, now, 40),
        by=now.value - was.value,
    )


flow.add(SHEET_EDIT, True, key=EntryChanged)
