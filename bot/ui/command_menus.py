"""The menus of commands that Telegram shows."""

import logging

from aiogram.exceptions import TelegramAPIError
from aiogram.methods import SetMyCommands

from bot.delivery.api import Api
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES
from bot.language.words import messages
from bot.ui.flow import ChatCommand
from bot.ui.registry import Registry
from bot.ui.texts import texts

log = logging.getLogger(__name__)
_SCOPES = {"all_group_chats": "group", "all_private_chats": "private"}


async def register_menus(api: Api, registry: Registry) -> None:
    for language in LANGUAGES:
        for scope, listed in _SCOPES.items():
            commands = [
                {"command": name, "description": texts(language).plain(f"command.{name}")}
                | ({"is_ephemeral": True} if command.ephemeral and listed == "group" else {})
                for name, command in _in_order(registry, language)
                if command.listed in (listed, "anywhere")
            ]
            code = "" if language == DEFAULT_LANGUAGE else language
            menu = {"commands": commands, "scope": {"type": scope}, "language_code": code}
            try:
                await api.insist(SetMyCommands.model_validate(menu))
            except TelegramAPIError:
                log.warning("Telegram refused a command menu", extra={"language": language})


def _in_order(registry: Registry, language: str) -> list[tuple[str, ChatCommand]]:
    """As their descriptions stand in the catalog, the rare ones last."""
    keys = [message.id for message in messages(language)]
    listed = [(name, one) for name, one in registry.commands.items() if one.listed != "nowhere"]
    return sorted(listed, key=lambda pair: (pair[1].rare, keys.index(f"command.{pair[0]}")))
