"""The operator's settings, from the environment or a `.env` file."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import OperatorError

Port = Annotated[int, Field(ge=1, le=65535)]

# Completes "NAME must be ...". Errors never repeat a value: a secret may be pasted on the wrong line.
_EXPECTED = {
    "bot_token": "the token from @BotFather: digits, a colon, then letters and digits",
    "redis_url": "redis://[:password@]host[:port][/number], rediss://... or unix:///path, "
    "with any of /?#@ in the password percent-encoded",
    "data_dir": "the path of a folder, in letters that the system's locale has",
    "telegram_api_url": "an address like http://localhost:8081",
    "telegram_proxy": "socks5://, socks4:// or http:// followed by [user:password@]host:port",
    "log_level": "DEBUG, INFO, WARNING, ERROR or CRITICAL",
    "send_rate_limits": "on or off",
    "writes_per_second": "a whole number, or 0 for no limit",
    "webhook_url": "an address like https://bot.example.org/telegram",
    "webhook_secret": "up to 256 Latin letters, digits, _ and -",
    "webhook_port": "a port from 1 to 65535",
    "webhook_host": "a host name or an IP address, without a port",
    "metrics_port": "a port from 1 to 65535",
    "metrics_host": "a host name or an IP address, without a port",
}
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060"))
_LINE = re.compile(r"(?:(?:export|set)\s+)?(\w+)(?:\s*[=:]|\s|$)(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""(?:"(.*?)"|'(.*?)'|«(.*?)»|[“„](.*?)[”“]|‘(.*?)’)\s*(?:#.*)?""")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", hide_input_in_errors=True)

    bot_token: SecretStr | None = None
    redis_url: str | None = Field(default=None, repr=False)
    data_dir: Path = Field(default_factory=lambda: user_data_path("uchast", appauthor=False))
    telegram_api_url: str = Field(default="https://api.telegram.org", repr=False)
    telegram_proxy: str | None = Field(default=None, repr=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    send_rate_limits: bool = True
    writes_per_second: int = Field(default=30, ge=0, le=100_000)
    webhook_url: str | None = Field(default=None, repr=False)
    webhook_secret: SecretStr | None = None
    webhook_port: Port = 8080
    webhook_host: str = "0.0.0.0"
    metrics_port: Port | None = None
    metrics_host: str = "127.0.0.1"

    @model_validator(mode="before")
    @classmethod
    def _empty_is_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        cleaned = {name: _clean(value) if isinstance(value, str) else value for name, value in values.items()}
        return {name: value for name, value in cleaned.items() if value not in ("", None)}

    @field_validator("bot_token")
    @classmethod
    def _token(cls, token: SecretStr | None) -> SecretStr | None:
        _require(token is None or re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token.get_secret_value()))
        return token

    @field_validator("webhook_secret")
    @classmethod
    def _secret(cls, secret: SecretStr | None) -> SecretStr | None:
        _require(secret is None or re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()))
        return secret

    @field_validator("redis_url")
    @classmethod
    def _redis(cls, url: str | None) -> str | None:
        if url is None or url.startswith("unix:///"):
            return url
        url = _address(re.sub(r"(?i)^valkey", "redis", url), "redis", "rediss")
        # redis-py would take any other path for database 0.
        _require(re.fullmatch(r"/?[0-9]*/?", urlsplit(url).path))
        return url

    @field_validator("telegram_api_url")
    @classmethod
    def _api(cls, url: str) -> str:
        return _address(url, "http", "https").rstrip("/")

    @field_validator("webhook_url")
    @classmethod
    def _webhook(cls, url: str | None) -> str | None:
        return url and _address(url, "http", "https")

    @field_validator("telegram_proxy")
    @classmethod
    def _proxy(cls, url: str | None) -> str | None:
        if url is None:
            return None
        # aiogram always lets the proxy resolve names, which is what socks5h asks for.
        url = _address(re.sub(r"(?i)^socks5h", "socks5", url), "socks5", "socks4", "http")
        _require(urlsplit(url).port)
        return url

    @field_validator("webhook_host", "metrics_host")
    @classmethod
    def _host(cls, host: str) -> str:
        _require(re.fullmatch(r"[\w.:%-]+", host) and host.count(":") != 1)
        return host

    @field_validator("log_level", mode="before")
    @classmethod
    def _level(cls, level: str) -> str:
        return "WARNING" if level.upper() == "WARN" else level.upper()

    @field_validator("data_dir")
    @classmethod
    def _folder(cls, folder: Path) -> Path:
        os.fsencode(folder)  # raises a ValueError for Cyrillic in an ASCII locale
        return _expand(folder).absolute()


def load_settings() -> Settings:
    """The environment wins over `.env`; an empty value in either counts as unset."""
    # scripts/run names the checkout's file here, so that it works from any folder.
    file = Path(os.environ.get("UCHAST_ENV_FILE") or ".env")
    values: dict[str, Any] = _read_env_file(file)
    if "data_dir" in values:
        values["data_dir"] = file.parent / _expand(values["data_dir"])
    exported = {name.lower(): value for name, value in os.environ.items() if _clean(value)}
    values |= {name: exported[name] for name in _EXPECTED if name in exported}
    try:
        return Settings(**values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        where = "the environment" if name in exported else file
        raise OperatorError(f"{name.upper()} must be {_EXPECTED[name]}. Correct it in {where}.") from None


def _read_env_file(file: Path) -> dict[str, str]:
    # Line by line, unlike python-dotenv: a stray quote under another program's key must not swallow ours,
    # and $ or \ in a password or a path must stay as typed.
    try:
        raw = file.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise OperatorError(f"Cannot read {file}: {error.strerror}. Check its permissions.") from None
    values = {}
    for number, line in enumerate(_lines(raw), start=1):
        match = _LINE.fullmatch(line.translate(_INVISIBLE).strip())
        if not match or (name := match[1].lower()) not in _EXPECTED:
            continue
        value = match[2].strip()
        if not _QUOTED.fullmatch(value):
            if value.startswith(tuple("\"'«“„‘")):
                raise OperatorError(f"{file}, line {number}: the quotes of {name.upper()} do not pair up.")
            value = re.sub(r"\s#.*", "", match[2])
        if value := _clean(value):
            values[name] = value
    return values


def _lines(raw: bytes) -> list[str]:
    encoding = json.detect_encoding(raw)
    if not encoding.startswith("utf-8"):
        return raw.decode(encoding, errors="replace").splitlines()
    lines = []
    for line in raw.splitlines():
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1251", errors="replace"))
    return lines


def _clean(value: str) -> str:
    """`docker run --env-file` passes quotes and carriage returns on, so the environment needs this too."""
    value = value.translate(_INVISIBLE).strip()
    quoted = _QUOTED.fullmatch(value)
    return "".join(quoted.groups("")).strip() if quoted else value


def _expand(folder: Path | str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(folder)))  # noqa: PTH111 (pathlib raises on ~nobody)


def _address(url: str, *schemes: str) -> str:
    parts = urlsplit(url)
    _require(parts.scheme in schemes and parts.hostname and parts.port != 0)
    _require(not parts.fragment and not re.search(r"\s", url))
    return parts.scheme + url[len(parts.scheme) :]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not in the expected form")
