"""Eden in the chat."""

from bot.games.eden.presenter import EdenPresenter

__all__ = ["EdenPresenter"]
