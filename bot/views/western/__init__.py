"""Western in the chat."""

from bot.views.western.presenter import WesternPresenter

__all__ = ["WesternPresenter"]
