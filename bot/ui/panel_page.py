"""A step's page as a message: at most fourteen buttons, with the ways back, on and out."""

import zlib
from collections.abc import Sequence

from bot.ui import buttons
from bot.ui.buttons import Button, Tapped
from bot.ui.page import Page
from bot.ui.reply import headed
from bot.ui.surfaces import Drawn, Surface
from bot.ui.view import AnyView

MOST_BUTTONS = 14
OPEN, PLAIN, BACK, MORE, MENU, CLOSE = "open", "plain", "back", "more", "menu", "close"
_WAYS = {BACK: "button.back", MENU: "button.menu", CLOSE: "button.close"}


def render(view: AnyView, page: Page, panel: int, leaf: int, surface: Surface, ways: Sequence[str]) -> Drawn:
    room, shown, more = MOST_BUTTONS - len(ways) - bool(page.finish), page.buttons, []
    if len(shown) > room:
        leaves = -(-len(shown) // (room - 1))
        shown = shown[leaf % leaves * (room - 1) :][: room - 1]
        more = [(Button(view.label("button.more" if (leaf + 1) % leaves else "button.from_the_top")), MORE)]
    marked = [
        *((button, mark_of(button)) for button in shown),
        *more,
        *([(page.finish, mark_of(page.finish))] if page.finish else []),
        *((Button(view.label(_WAYS[way])), way) for way in ways),
    ]
    keys = [(button, button_data(view, panel, mark)) for button, mark in marked]
    how = view.t("ask.in_private" if surface == "private" else "ask.by_reply") if page.asks else None
    # In an ordinary message it would open everyone's reply box.
    markup = buttons.keyboard(keys, len(ways), force_reply=page.asks and surface != "ordinary")
    whole = headed(view, Page([*page.lines, how]))
    # In private there is room for all of it, and a GM may be about to read it aloud.
    *before, text = whole.texts() if surface == "private" else [whole.text()]
    return Drawn(text, markup, page.asks, tuple(before))


def mark_of(button: Button) -> str:
    return f"{zlib.crc32(repr((str(button.label), button.payload)).encode(errors='replace')):x}"


def button_data(view: AnyView, panel: int, mark: str) -> str:
    table, stamp = (view.table.id, view.table.moves) if view.table_if_any else ("", 0)
    return Tapped("p", table, stamp, view.registry.version, f"{view.actor.id}:{mark}", panel).data()
