"""A local Bot API server, and a chat page to play on without Telegram."""

from bot.practice.model import Button, Call, Chat, Message, Tap, Toast, User
from bot.practice.telegram import Telegram

__all__ = ["Button", "Call", "Chat", "Message", "Tap", "Telegram", "Toast", "User"]
