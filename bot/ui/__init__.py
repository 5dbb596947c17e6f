"""Events and state as text and keyboards, for one audience at a time. Its everyday names are here."""

from bot.ui.buttons import Button, Step
from bot.ui.flow import Flow, Next, per_game
from bot.ui.lines import said
from bot.ui.page import Page
from bot.ui.texts import Html, joined, short
from bot.ui.view import AnyView, Offered

__all__ = [
    "AnyView", "Button", "Flow", "Html", "Next", "Offered", "Page",
    "Step", "joined", "per_game", "said", "short",
]  # fmt: skip
