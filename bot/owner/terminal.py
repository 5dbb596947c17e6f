"""Questions and answers in the owner's language. The texts are in `locales/<lang>/owner.toml`."""

import getpass
import os
import shlex
import sys
from functools import cache
from pathlib import Path

from bot.errors import OperatorError
from bot.language.locales import LANGUAGES, LOCALES, read


class Terminal:
    def __init__(self, language: str | None, *, fallback: str = "en", asks: bool = False) -> None:
        """With no language, the system's if we have it. One that `asks` offers the others."""
        self.asks = asks
        system = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
        self._texts = _texts(next(one for one in (language, system[:2], fallback) if one in LANGUAGES))
        if asks and not language:
            self._choose_language()

    def text(self, key: str, **values: object) -> str:
        section, _, name = key.partition(".")
        return self._texts[section][name].format(uchast=as_typed(), **values)

    def say(self, key: str, **values: object) -> None:
        print(self.text(key, **values))

    def error(self, key: str, **values: object) -> OperatorError:
        return OperatorError(self.text(key, **values))

    def ask(self, key: str, *, hidden: bool = False, **values: object) -> str:
        prompt = self.text(key, **values)
        try:
            return (getpass.getpass(prompt) if hidden else input(prompt)).strip()
        except UnicodeError:
            # As when half of a Cyrillic letter has been rubbed out.
            self.say("terminal.garbled")
            return self.ask(key, hidden=hidden, **values)
        except EOFError:
            print()
            raise self.error("terminal.ended") from None

    def confirm(self, key: str) -> bool:
        """No, unless they say yes."""
        while True:
            answer = self.ask(key)
            for meaning in ("yes", "no"):
                if means(meaning, answer):
                    return meaning == "yes"
            self.say("terminal.yes_or_no")

    def _choose_language(self) -> None:
        offered = sorted(map(_texts, LANGUAGES), key=lambda texts: texts != self._texts)
        names = [texts["terminal"]["language"] for texts in offered]
        listed = ", ".join(f"{number} — {name}" for number, name in enumerate(names, 1))
        while True:
            answer = self.ask("terminal.choose", listed=listed).casefold() or "1"
            for number, texts in enumerate(offered, 1):
                known = texts["terminal"]
                if answer in (str(number), known["code"]) or known["language"].casefold().startswith(answer):
                    self._texts = texts
                    return


def means(meaning: str, answer: str) -> bool:
    """In any language."""
    answer = answer.casefold().rstrip(".!")
    return any(answer in _texts(language)["terminal"][meaning].split(",") for language in LANGUAGES)


@cache
def _texts(language: str) -> dict[str, dict[str, str]]:
    return read(LOCALES / language / "owner.toml", dict[str, dict[str, str]])


def own_command() -> list[str]:
    """What runs this program from any folder. scripts/run names itself, as it also installs upgrades."""
    script = os.environ.get("UCHAST_COMMAND")
    return [script] if script else [sys.executable, "-P", "-m", "bot"]


def as_typed() -> str:
    if not (script := os.environ.get("UCHAST_COMMAND")):
        return "uchast"
    near = os.path.relpath(script)
    return shlex.quote(near if len(near) < len(script) and Path(near).parent.name else script)
