"""What Telegram shows of the bot before anyone starts it. Whatever its owner has set there stays."""

import contextlib
from typing import Any

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES
from bot.ui.texts import texts

_DESCRIPTIONS = {"description": "MyDescription", "short_description": "MyShortDescription"}
# Pinning the board is all that the bot has use for.
_RIGHTS = {"can_manage_chat": True, "can_pin_messages": True}


async def fill_profile(api: Api) -> None:
    """What fails is tried again at the next start."""
    with contextlib.suppress(Rejected, TelegramAway):
        for field, method in _DESCRIPTIONS.items():
            await _describe(api, field, method)
        if not any((await _read(api, "getMyDefaultAdministratorRights")).values()):
            await api.raw("setMyDefaultAdministratorRights", {"rights": _RIGHTS})


async def _describe(api: Api, field: str, method: str) -> None:
    ours = {
        "" if language == DEFAULT_LANGUAGE else language: texts(language).plain(f"profile.{field}")
        for language in LANGUAGES
    }
    shown = {code: (await _read(api, f"get{method}", language_code=code))[field] for code in {"", *LANGUAGES}}
    # Ours in one language would hide, from its speakers, what the owner wrote for all.
    if set(shown.values()) <= {"", *ours.values()}:
        for code, text in ours.items():
            if shown[code] != text:
                await api.raw(f"set{method}", {field: text, "language_code": code})


async def _read(api: Api, method: str, **parameters: str) -> dict[str, Any]:
    return msgspec.json.decode(await api.raw(method, parameters), type=dict)
