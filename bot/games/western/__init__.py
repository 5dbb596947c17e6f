"""Western in the chat."""

from bot.games.western.presenter import WesternPresenter

__all__ = ["WesternPresenter"]
