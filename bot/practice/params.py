"""A request's parameters, the same whichever way the body was encoded."""

import binascii
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import msgspec
from aiohttp import web

from bot.practice.model import Json
from bot.practice.refusal import ApiError, malformed

_STRUCTURED = (
    "reply_markup",
    "reply_parameters",
    "allowed_updates",
    "commands",
    "reaction",
    "scope",
    "results",
    "rights",
    "ephemeral_message_parameters",
)
_INTEGER = re.compile(r"-?[0-9]{1,19}")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


async def read_params(request: web.Request) -> Json:
    params: Json = dict(request.query)
    try:
        if request.content_type == "application/json":
            params |= msgspec.json.decode(await request.read() or b"{}", type=dict)
        elif request.content_type == "multipart/form-data":
            for name, value in (await request.post()).items():
                if isinstance(value, web.FileField):
                    with value.file:
                        params[name] = Upload(unquote(value.filename), value.file.read())
                else:
                    params[name] = value if isinstance(value, str) else value.decode()
        else:
            params.update(_form(await request.read()))
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large", bug=True) from None
    except UnicodeError:
        raise malformed("strings must be encoded in UTF-8") from None
    except (ValueError, msgspec.MsgspecError):
        raise malformed("can't parse request body") from None
    for name in _STRUCTURED:
        if isinstance(params.get(name), str):
            try:
                params[name] = msgspec.json.decode(params[name])
            except msgspec.DecodeError:
                what = "reply keyboard markup" if name == "reply_markup" else name.replace("_", " ")
                raise malformed(f"can't parse {what} JSON object") from None
    return params


def _form(body: bytes) -> Json:
    """`parse_qsl` takes a step in Python for each escape, and Cyrillic is nothing but escapes."""
    pairs = (field.partition(b"=") for field in body.split(b"&"))
    return {_unescape(name): _unescape(value) for name, _, value in pairs if value}


def _unescape(text: bytes) -> str:
    # Quoted-printable is the same escaping with = for %, and its decoder is in C.
    return binascii.a2b_qp(text.replace(b"=", b"%3D").replace(b"%", b"=").replace(b"+", b" ")).decode()


def integer(params: Json, name: str) -> int | None:
    """Like Telegram, take what is not a number for a missing one."""
    value = str(params.get(name))
    return int(value) if _INTEGER.fullmatch(value) else None


def string(params: Json, name: str) -> str:
    value = params.get(name)
    return "" if value is None else str(value)


def flag(params: Json, name: str) -> bool:
    return string(params, name).lower() in ("true", "yes", "1")


def mapping(params: Json, name: str) -> Json:
    value = params.get(name) or {}
    if not isinstance(value, dict):
        raise malformed(f"object expected as {name.replace('_', ' ')}")
    return value


def objects(params: Json, name: str) -> list[Json]:
    value: Any = params.get(name) or []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise malformed(f"expected an Array of objects as {name}")
    return value
