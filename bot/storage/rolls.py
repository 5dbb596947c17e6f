"""Formulas kept for people: their named rolls, and those too long for a «roll again» button."""

import hashlib

from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.script import Script

_BUTTON_SECONDS = 180 * 24 * 3600


def key_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def keep_for_button(commit: Commit, text: str) -> str:
    commit.write("SET", f"formula:{key_of(text)}", text, "EX", _BUTTON_SECONDS)
    return key_of(text)


async def kept_for_button(script: Script, key: str) -> str | None:
    text = await script.command("GET", f"{PREFIX}formula:{key}")
    return text.decode() if text else None


async def saved_by(script: Script, user: int) -> dict[str, str]:
    saved = await script.command("HGETALL", f"{PREFIX}rolls:{user}")
    return {name.decode(): formula.decode() for name, formula in sorted(saved.items())}


def save(commit: Commit, user: int, name: str, formula: str) -> None:
    commit.write("HSET", f"rolls:{user}", name, formula)


def forget(commit: Commit, user: int, name: str) -> None:
    commit.write("HDEL", f"rolls:{user}", name)
