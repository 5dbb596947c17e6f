"""The write path: a move goes through the rules, and its state and letters into one commit."""

from bot.play.moves import play, publish

__all__ = ["play", "publish"]
