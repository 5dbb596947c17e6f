"""The menus of commands that Telegram shows."""

import logging

from bot.delivery.api import Api, Rejected
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES
from bot.ui.catalog import Catalog
from bot.ui.texts import texts

log = logging.getLogger(__name__)
_SCOPES = {"all_group_chats": "group", "all_private_chats": "private"}


async def register_menus(api: Api, catalog: Catalog) -> None:
    for language in LANGUAGES:
        for scope, listed in _SCOPES.items():
            commands = [
                {"command": name, "description": texts(language).plain(f"command.{name}")}
                | ({"is_ephemeral": True} if command.ephemeral and listed == "group" else {})
                for name, command in catalog.commands.items()
                if command.listed in (listed, "anywhere")
            ]
            code = "" if language == DEFAULT_LANGUAGE else language
            try:
                await api.insist(
                    "setMyCommands", commands=commands, scope={"type": scope}, language_code=code
                )
            except Rejected as rejected:
                log.warning(
                    "Telegram refused a command menu", extra={"language": language, "code": rejected.code}
                )
