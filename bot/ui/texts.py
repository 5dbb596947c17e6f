"""Messages from the Babel catalogs.

A message is Telegram HTML, and the values put into it are escaped. Its placeholders:

    {name}          a value: text, a number, a character (in bold), or several of them
    {n:+}           a number with its sign
    {level:wound}   the message `wound.<level>`
    {n:#turns}      the plural message `turns`, for this number
"""

import gettext
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from string import Formatter
from typing import Any

from bot.delivery.markup import Html, clip, escape, length, strip
from bot.language.locales import LOCALES
from bot.language.words import messages
from rules.core import Who
from rules.core.refusal import Refusal
from rules.core.table import OwnTitle

__all__ = [
    "Html", "Texts", "bold", "clip", "escape", "joined", "length", "link", "mention", "short", "signed",
    "stock_decks", "strip", "texts",
]  # fmt: skip

_Template = list[tuple[str, str | None, str | None, str | None]]
_SEVERAL = (tuple, list)


class Texts:
    def __init__(self, language: str) -> None:
        self.language = language
        self._forms: dict[str, list[_Template]] = {}
        self._fixed: dict[str, Html] = {}
        self._labels: dict[str, str] = {}
        self._form_for = gettext.c2py(messages(language).plural_expr)
        for message in messages(language):
            key = message.id if isinstance(message.id, str) else message.id[0]
            forms = [message.string] if isinstance(message.string, str) else message.string or ()
            if key:
                self._forms[key] = [list(Formatter().parse(form)) for form in forms]

    def __call__(self, key: str, /, **values: Any) -> Html:
        """A plural message takes its number as `n`."""
        if not values and key in self._fixed:
            return self._fixed[key]
        forms = self._forms[key]
        template = forms[self._form_for(abs(values["n"]))] if len(forms) > 1 else forms[0]
        parts = [text + self._fill(values[name], how) if name else text for text, name, how, _ in template]
        message = Html("".join(parts))
        if not values:
            self._fixed[key] = message
        return message

    def __contains__(self, key: str) -> bool:
        return key in self._forms

    def plain(self, key: str, /, **values: Any) -> str:
        """For buttons and toasts, which have no markup."""
        if values:
            return strip(self(key, **values))
        if key not in self._labels:
            self._labels[key] = strip(self(key))
        return self._labels[key]

    def why(self, refusal: Refusal) -> Html:
        return self(f"refusal.{refusal.reason}", **refusal.details)

    def _fill(self, value: Any, how: str | None) -> str:
        if type(value) is Html and not how:
            return value
        if isinstance(value, _SEVERAL):
            return ", ".join(self._fill(one, how) for one in value)
        if isinstance(value, Who):
            return bold(value.name)
        if not how or type(value) is OwnTitle:
            return str(value).replace("-", "−") if isinstance(value, int) else escape(value)
        if how == "+":
            return signed(value)
        if how[0] == "#":
            return self(how[1:], n=value)
        return self(f"{how}.{int(value) if isinstance(value, int) else value}")


@cache
def texts(language: str) -> Texts:
    return Texts(language)


@cache
def stock_decks(language: str, game: str) -> dict[str, list[str]]:
    path = LOCALES / language / "decks" / f"{game}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def bold(text: str) -> Html:
    return Html(f"<b>{escape(text)}</b>")


def link(url: str, text: str) -> Html:
    return Html(f'<a href="{url}">{escape(text)}</a>')


def mention(user: int, name: str) -> Html:
    return link(f"tg://user?id={user}", name)


def joined(parts: Iterable[str | None], between: str = " · ") -> Html:
    return Html(between.join([escape(part) for part in parts if part]))


def signed(number: int) -> str:
    return f"{int(number):+}".replace("-", "−")


def short(text: str, most: int = 12) -> str:
    """For a button. The end stays too, as that is where namesakes differ."""
    if len(text) <= most:
        return text
    number = re.search(r" \d+$", text)
    tail = number[0] if number else ""
    return f"{text[: most - 1 - len(tail)].rstrip()}…{tail}"
