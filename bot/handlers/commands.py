"""The chat commands: their spellings, and the menus that Telegram shows."""

import logging
import re
from functools import cache
from typing import NamedTuple

from bot.delivery.api import Api, Rejected
from bot.ui.locales import DEFAULT_LANGUAGE, LANGUAGES
from bot.ui.texts import texts, words
from rules.core.limits import fold

log = logging.getLogger(__name__)

_ANYWHERE = ("menu", "roll", "gmroll", "rule", "sheet", "check", "fight", "stress", "panic", "scene", "undo")
_RARER = ("log", "luck", "dice", "save", "settings", "language", "export", "import", "cancel", "help")
MENUS = {
    "all_group_chats": ("newgame", "join", *_ANYWHERE, *_RARER, "takeover"),
    "all_private_chats": (*_ANYWHERE, "note", "whisper", "tables", *_RARER),
}
_COMMAND = re.compile(r"\s*/(\w+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)


class Said(NamedTuple):
    # Empty if it is no command of ours.
    command: str
    arguments: str
    addressee: str


def read_command(text: str) -> Said | None:
    match = _COMMAND.fullmatch(text)
    return (
        Said(_spellings().get(fold(match[1]), ""), (match[3] or "").strip(), match[2] or "")
        if match
        else None
    )


async def register_menus(api: Api) -> None:
    for language in LANGUAGES:
        for scope, names in MENUS.items():
            commands = [
                {"command": name, "description": texts(language).plain(f"command.{name}")} for name in names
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


@cache
def _spellings() -> dict[str, str]:
    names = {name for menu in MENUS.values() for name in menu}
    return {spelling: name for name in names for spelling in (name, *words(f"alias.{name}"))} | {
        "start": "start"
    }
