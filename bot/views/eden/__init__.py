"""Eden in the chat."""

from bot.views.eden.presenter import EdenPresenter

__all__ = ["EdenPresenter"]
