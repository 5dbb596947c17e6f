"""`uchast setup`: from nothing to a checked `.env`, and the links to play."""

import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

import uvloop
from aiogram.types import User, WebhookInfo
from pydantic import ValidationError

from bot.errors import OperatorError
from bot.operations.doctor import Trouble, reach
from bot.owner.env_file import write_env
from bot.owner.service import has_units, write_units
from bot.owner.terminal import Terminal, means
from bot.settings import Settings, env_file, load_settings

_TOKEN = re.compile(r"[0-9]{5,}:[A-Za-z0-9_-]+")
_NONE = ("-", "—", "–")


class Flags(NamedTuple):
    """None is a flag that was not given."""

    token: str | None
    proxy: str | None
    api_url: str | None
    openers: str | None
    service: bool


class _Refused(Exception):
    """With the key of the text that says why."""


def set_up(terminal: Terminal, flags: Flags) -> None:
    """Nothing is written until Telegram has accepted the token."""
    rerun, has_service = env_file().exists(), has_units(env_file())
    try:
        setup = _Setup(terminal, flags)
        me, webhook = setup.connect()
        terminal.say("setup.found", name=me.first_name, username=me.username)
        if terminal.asks and flags.openers is None:
            setup.ask_openers()
        may_offer = terminal.asks and _has_systemd() and not has_service
        service = flags.service or (may_offer and terminal.confirm("setup.ask_service"))
    except KeyboardInterrupt:
        print()
        terminal.say("terminal.ended")
        raise
    setup.save()
    setup.advise(me, webhook)
    if service:
        setup.make_service()
    elif has_service:
        terminal.say("setup.has_service")
    else:
        terminal.say("setup.start")
        if rerun:
            terminal.say("setup.restart")
    terminal.say("setup.links", username=me.username)


class _Setup:
    def __init__(self, terminal: Terminal, flags: Flags) -> None:
        self._terminal = terminal
        # What is to be written, by the setting's name.
        self._values: dict[str, str] = {}
        self._settings = Settings.model_construct()
        given = {
            "bot_token": sys.stdin.read() if flags.token == "-" else flags.token,
            "telegram_proxy": flags.proxy,
            "telegram_api_url": flags.api_url,
        }
        try:
            for name, typed in given.items():
                if typed is not None:
                    self._take(name, typed)
            self._load()
            if flags.openers is not None:
                self._take("table_openers", flags.openers)
        except _Refused as refused:
            raise terminal.error(refused.args[0]) from None
        self._values["owner_language"] = terminal.text("terminal.code")

    def _load(self) -> None:
        taken = {name: getattr(self._settings, name) for name in self._values}
        try:
            self._settings = load_settings(**taken)
        except OperatorError:
            # A token that was mistyped into the file is what setup is for. Any other fault comes again.
            self._settings = load_settings(**{"bot_token": None} | taken)

    def connect(self) -> tuple[User, WebhookInfo]:
        terminal = self._terminal
        if terminal.asks:
            terminal.say(
                "setup.has_token" if self._settings.bot_token else "setup.botfather", file=env_file()
            )
            self._ask("bot_token", "setup.ask_token", optional=bool(self._settings.bot_token))
        elif not self._settings.bot_token:
            raise terminal.error("setup.no_token")
        while True:
            if terminal.asks:
                terminal.say("setup.checking")
            if not isinstance(found := uvloop.run(reach(self._settings)), Trouble):
                return found
            why = terminal.text(
                f"trouble.{found.name}", host=urlsplit(self._settings.telegram_api_url).hostname
            )
            of_token = found in (Trouble.bad_token, Trouble.no_such_bot)
            if not terminal.asks:
                raise terminal.error("setup.failed" if of_token else "setup.try_proxy", why=why)
            print(why)
            if of_token:
                self._ask("bot_token", "setup.ask_token", optional=False)
            else:
                terminal.say("setup.proxy")
                self._ask("telegram_proxy", "setup.ask_proxy", optional=True)

    def ask_openers(self) -> None:
        listed = _listed(self._settings.table_openers)
        self._terminal.say("setup.openers_now" if listed else "setup.openers", listed=listed)
        self._ask("table_openers", "setup.change_openers" if listed else "setup.ask_openers", optional=True)

    def save(self) -> None:
        """With the settings that only this shell has: a service must use what has been checked."""
        names = {name.upper() for name in Settings.model_fields}
        exported = {
            name.upper(): value for name, value in os.environ.items() if name.upper() in names and value
        }
        if "DATA_DIR" in exported and env_file().absolute().parent != Path.cwd():
            # In the file, a relative path would count from another folder.
            exported["DATA_DIR"] = str(self._settings.data_dir)
        values = exported | {name.upper(): value for name, value in self._values.items()}
        try:
            write_env(env_file(), values)
        except OSError as error:
            raise self._terminal.error("setup.cannot_write", file=env_file(), why=error.strerror) from None
        self._terminal.say("setup.saved", file=env_file().absolute())
        listed = _listed(self._settings.table_openers)
        self._terminal.say("setup.only" if listed else "setup.anyone", listed=listed.replace(",", ", "))
        if shadowed := [name for name in exported if values[name] != exported[name]]:
            self._terminal.say("setup.shadowed", names=" ".join(shadowed))

    def advise(self, me: User, webhook: WebhookInfo) -> None:
        settings = self._settings
        due = {
            "no_groups": me.can_join_groups is False,
            "no_inline": not me.supports_inline_queries,
            "webhook": bool(webhook.url and not settings.webhook_url),
            "no_redis": not (
                settings.redis_url or shutil.which("redis-server") or shutil.which("valkey-server")
            ),
        }
        for key in filter(due.__getitem__, due):
            self._terminal.say(f"advice.{key}")

    def make_service(self) -> None:
        backups = self._settings.data_dir / "backups"
        try:
            folder = write_units(env_file(), backups)
        except OSError as error:
            raise self._terminal.error(
                "setup.cannot_write", file=error.filename, why=error.strerror
            ) from None
        self._terminal.say("setup.service", folder=folder, backups=backups)

    def _ask(self, name: str, question: str, *, optional: bool) -> None:
        while True:
            typed = self._terminal.ask(question, hidden=name == "bot_token")
            try:
                if typed or not optional:
                    self._take(name, typed)
                return
            except _Refused as refused:
                self._terminal.say(refused.args[0])

    def _take(self, name: str, typed: str) -> None:
        typed = typed.strip().strip("\"'«»`")
        if name == "bot_token":
            # It may come with the words around it, or be pasted again as nothing has been shown.
            tokens = set(_TOKEN.findall(re.sub(r"^(.{20,})\1+$", r"\1", typed)))
            value = tokens.pop() if len(tokens) == 1 else "?"
        elif name == "table_openers":
            value = _openers(typed, _listed(self._settings.table_openers))
        else:
            value = "" if typed in _NONE else _proxy(typed) if name == "telegram_proxy" else typed
        settings = self._settings.model_copy()
        try:
            Settings.__pydantic_validator__.validate_assignment(
                settings, name, value or Settings.model_fields[name].default
            )
        except ValidationError:
            raise _Refused(f"refused.{name}") from None
        self._settings = settings
        self._values[name] = _listed(settings.table_openers) if name == "table_openers" else value


def _proxy(typed: str) -> str:
    """People pass proxies around as Telegram's own links."""
    if "://" not in typed and re.fullmatch(r"(\S+@)?[\w.-]+:[0-9]+", typed):
        raise _Refused("refused.no_scheme")
    if not (link := re.fullmatch(r"(?:tg://|(?:https?://)?t\.me/)(socks|proxy)\?(.*)", typed)):
        return typed
    if link[1] == "proxy":
        raise _Refused("refused.mtproto")
    fields = {name: quote(value, safe="") for name, value in parse_qsl(link[2])}
    login = f"{fields['user']}:{fields.get('pass', '')}@" if "user" in fields else ""
    return f"socks5://{login}{fields.get('server', '')}:{fields.get('port', '')}"


def _openers(typed: str, listed: str) -> str:
    # Telegram's ids have at most ten digits so far.
    if re.search(r"(?<![\w@])[0-9]{11}|[0-9][ (-]+[0-9]{3}[ )-]", typed):
        raise _Refused("refused.phone")
    if typed.startswith("+"):
        # With no list they may already, and one of them alone would shut the owner out.
        return listed and f"{listed},{typed.replace('+', ' ')}"
    return "" if means("anyone", typed) else typed


def _listed(openers: frozenset[str]) -> str:
    return ",".join(one if one.isdecimal() else f"@{one}" for one in sorted(openers))


def _has_systemd() -> bool:
    return sys.platform == "linux" and bool(shutil.which("systemctl"))
