"""The operator's settings, from the environment or a `.env` file."""

import io
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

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
    "table_openers": "people's @usernames or numeric ids, with commas between them",
    "owner_language": "a language's two letters, such as ru or en",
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
# Notepad begins a UTF-8 file with a byte order mark.
_ENCODING = "utf-8-sig"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="ignore", hide_input_in_errors=True, env_ignore_empty=True, env_file_encoding=_ENCODING
    )

    bot_token: SecretStr | None = None
    redis_url: str | None = Field(default=None, repr=False)
    data_dir: Path = Field(default_factory=lambda: user_data_path("uchast", appauthor=False))
    telegram_api_url: str = Field(default="https://api.telegram.org", repr=False)
    telegram_proxy: str | None = Field(default=None, repr=False)
    # Ids, and usernames in lower case with no @. Empty if anyone may.
    table_openers: Annotated[frozenset[str], NoDecode] = Field(default=frozenset(), repr=False)
    owner_language: str | None = Field(default=None, pattern="^[a-z]{2}$")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    send_rate_limits: bool = True
    writes_per_second: int = Field(default=30, ge=0, le=100_000)
    webhook_url: str | None = Field(default=None, repr=False)
    webhook_secret: SecretStr | None = None
    webhook_port: Port = 8080
    webhook_host: str = "0.0.0.0"
    metrics_port: Port | None = None
    metrics_host: str = "127.0.0.1"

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

    @field_validator("table_openers", mode="before")
    @classmethod
    def _openers(cls, listed: str | frozenset[str]) -> frozenset[str]:
        if not isinstance(listed, str):
            return listed
        people = [re.sub(r"^(https?://)?t\.me/", "@", one) for one in re.findall(r"[^\s,;]+", listed.lower())]
        # A lone comma must not open the bot to everyone, nor «Mark Ivanov» to two strangers.
        _require(people or not listed)
        _require(all(re.fullmatch(r"[1-9][0-9]*|@[a-z][a-z0-9_]{2,31}", one) for one in people))
        return frozenset(one.removeprefix("@") for one in people)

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
        return Path(os.path.expanduser(os.path.expandvars(folder)))  # noqa: PTH111 (pathlib raises on ~nobody)


def env_file() -> Path:
    # scripts/run names the checkout's file here, so that it works from any folder.
    return Path(os.environ.get("UCHAST_ENV_FILE") or ".env")


def load_settings(**given: Any) -> Settings:
    """What is given wins over the environment, and that over `.env`. An empty value there counts as unset."""
    file = env_file()
    _check_readable(file)
    exported = {name.lower() for name, value in os.environ.items() if value}
    try:
        settings = Settings(_env_file=file, **given)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        where = "the environment" if name in exported else file
        raise OperatorError(f"{name.upper()} must be {_EXPECTED[name]}. Correct it in {where}.") from None
    base = Path() if "data_dir" in exported else file.parent
    settings.data_dir = (base / settings.data_dir).absolute()
    return settings


def _check_readable(file: Path) -> None:
    """pydantic-settings skips a line that it cannot parse, and the bot would start on a default instead."""
    try:
        text = file.read_text(_ENCODING) if file.is_file() else ""
    except OSError as error:
        raise OperatorError(f"Cannot read {file}: {error.strerror}. Check its permissions.") from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise OperatorError(f"{file} is not in UTF-8. Open it in an editor and save it as UTF-8.")
    for entry in parse_stream(io.StringIO(text)):
        if entry.error:
            words, start = entry.original
            line = start + words.removesuffix(words.lstrip()).count("\n")
            raise OperatorError(f"{file}, line {line}: write it as NAME=value, with any quotes in pairs.")


def _address(url: str, *schemes: str) -> str:
    parts = urlsplit(url)
    _require(parts.scheme in schemes and parts.hostname and parts.port != 0)
    _require(not parts.fragment and not re.search(r"\s", url))
    return parts.scheme + url[len(parts.scheme) :]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not in the expected form")
