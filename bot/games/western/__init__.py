"""Western in the chat: a file a flow."""

from bot.games.western.presenter import WesternPresenter

__all__ = ["WesternPresenter"]
