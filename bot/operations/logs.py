"""JSON lines on stderr that hold no secret and nothing that a player wrote.

Our own loggers may pass `extra` fields. What libraries and exceptions say is left out, as it may quote a
request; where they said it is kept.
"""

import json
import logging
import re
import sys
import threading
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import parse_qs, unquote, urlsplit

from bot.errors import OperatorError
from bot.settings import Settings

log = logging.getLogger(__name__)

_HIDDEN = "***"
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_LOOKS_SECRET = r"(?<=://)[^/\s]*(?=@)|[0-9]+(?::|%3A)[A-Za-z0-9_-]{30,}"
# asyncio follows these words with the repr of a task or a callback.
_ASYNCIO_HEADING = re.compile(r"(Task|Future) exception was never retrieved|Exception in callback|Task was.*")


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below WARNING, libraries only narrate each request.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # its report of a bad call would print the arguments
    sys.excepthook = lambda _type, error, _stack: log.critical("Stopped by a bug", exc_info=error)
    sys.unraisablehook = lambda args: log.error("A clean-up failed", exc_info=args.exc_value)
    threading.excepthook = lambda args: log.error("A thread failed", exc_info=args.exc_value)


class _Formatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        known = sorted(_secrets(settings), key=len, reverse=True)
        self._secret = re.compile("|".join([_LOOKS_SECRET, *map(re.escape, known)]))

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
        }
        if record.name.partition(".")[0] == "bot":
            entry["message"] = self._message(record)
            for name, value in vars(record).items():
                if name not in _STANDARD_FIELDS:
                    entry.setdefault(name, self._plain(value))
        else:
            heading = _ASYNCIO_HEADING.match(str(record.msg)) if record.name == "asyncio" else None
            entry["message"] = heading[0] if heading else "A library's message, withheld"
            entry["where"] = f"{record.filename}:{record.lineno} in {record.funcName}"
        if record.exc_info and record.exc_info[1] is not None:
            entry["exception"] = _describe(record.exc_info[1], set())
        return json.dumps(entry, ensure_ascii=False)

    def _message(self, record: logging.LogRecord) -> object:
        message = self._plain(record.msg)
        if isinstance(message, str) and record.args:
            args = self._plain(record.args)
            return self._plain(message % (tuple(args) if isinstance(args, list) else args))
        return message

    def _plain(self, value: object) -> object:
        """Any other object shows as its type: the repr of an update or an error quotes a player."""
        match value:
            case None | int() | float():
                return value
            case str() | OperatorError():
                return self._secret.sub(_HIDDEN, str(value))
            case list() | tuple():
                return [self._plain(item) for item in value]
            case Mapping():
                return {str(self._plain(key)): self._plain(item) for key, item in value.items()}
        return type(value).__name__


def _describe(error: BaseException, seen: set[int]) -> dict[str, object]:
    seen.add(id(error))
    entry: dict[str, object] = {
        "type": f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins."),
        "frames": [
            f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ],
    }
    if isinstance(error, OSError) and isinstance(error.errno, int):
        entry["errno"] = error.errno
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    causes = [cause for cause in (*grouped, error.__cause__ or error.__context__) if cause is not None]
    if described := [_describe(cause, seen) for cause in causes if id(cause) not in seen]:
        entry["causes"] = described
    return entry


def _secrets(settings: Settings) -> set[str]:
    found = set()
    if settings.bot_token:
        token = settings.bot_token.get_secret_value()
        found |= {token, token.partition(":")[2]}
    if settings.webhook_secret:
        found.add(settings.webhook_secret.get_secret_value())
    for url in settings.redis_url, settings.telegram_api_url, settings.telegram_proxy, settings.webhook_url:
        parts = urlsplit(url or "")
        if parts.password:
            found |= {parts.password, unquote(parts.password)}
        found.update(parse_qs(parts.query).get("password", []))
    return found
