"""The chat page's server side: one group, and four people who each have a private chat with the bot."""

import asyncio
import hashlib
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES, LOCALES
from bot.practice.methods import MAX_DOWNLOAD_BYTES
from bot.practice.model import Chat, File, Json, Message, User
from bot.practice.params import integer
from bot.practice.refusal import ApiError
from bot.practice.telegram import Telegram
from bot.practice.view import by_page_id, chat_view
from bot.practice.writes import MAX_PHOTO_BYTES

STATIC = Path(__file__).parent / "static"
PEOPLE = ("gm", "player1", "player2", "player3")
POLL_SECONDS = 25
MAX_QUERY = 256
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@cache
def _texts(language: str) -> Json:
    return tomllib.loads((LOCALES / language / "practice.toml").read_text(encoding="utf-8-sig"))


def _language(request: web.Request) -> str:
    language = request.query.get("lang", "")
    return language if language in LANGUAGES else DEFAULT_LANGUAGE


def _refuse(request: web.Request, reason: str) -> web.HTTPException:
    return web.HTTPBadRequest(text=_texts(_language(request))["errors"][reason])


def _named(request: web.Request, field: str, chat: Chat, user: User) -> Message | None:
    return by_page_id(chat, user, integer(dict(request.query), field) or 0)


def _json(body: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), content_type="application/json")


@web.middleware
async def _local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep other sites out: they could post from the user's browser, or point their own name at loopback."""
    host = request.headers.get("Host", "")
    name, _, port = host.lower().partition(":")
    local = name in ("127.0.0.1", "localhost") and (not port or port.isdecimal())
    if not local or request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="The practice page answers only at 127.0.0.1 or localhost, to itself.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


class Page:
    def __init__(self, telegram: Telegram) -> None:
        self._telegram = telegram
        # The results of each person's last inline query.
        self._offered: dict[int, list[Json]] = {}
        known = {user.username: user for user in telegram.users.values()}
        self._people = {
            key: known.get(f"uchast_{key}") or telegram.user(key, f"uchast_{key}") for key in PEOPLE
        }
        groups = [chat for chat in telegram.chats.values() if chat.type != "private"]
        self._group = (
            groups[0]
            if groups
            else telegram.group("", *self._people.values(), supergroup=True, bot_admin=True)
        )
        self._speak(self._people["gm"].language or DEFAULT_LANGUAGE)

    def mount(self) -> None:
        app = self._telegram.app
        app.middlewares.append(_local_only)
        app.add_routes(
            [
                web.get("/", self._index),
                web.static("/static", STATIC),
                web.get("/page/state", self._state),
                web.get("/page/file/{id}", self._download),
                web.post("/page/say", self._say),
                web.post("/page/upload", self._upload),
                web.post("/page/tap", self._tap),
                web.post("/page/inline", self._inline),
                web.post("/page/choose", self._choose),
            ]
        )

    def _speak(self, language: str) -> None:
        """The people have the names and the language of the page that last acted for them."""
        texts = _texts(language)
        self._group.title = texts["labels"]["group"]
        for key, user in self._people.items():
            user.name, user.language = texts["people"][key], language

    async def _index(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    def _view(self, language: str) -> Json:
        telegram, texts = self._telegram, _texts(language)
        chats = {"group": chat_view(telegram, self._group, list(self._people.values()))}
        chats |= {
            key: chat_view(telegram, telegram.private(user), [user]) for key, user in self._people.items()
        }
        return {
            "language": language,
            "languages": LANGUAGES,
            "labels": texts["labels"],
            "bot": {"id": telegram.bot.id, "username": telegram.bot.username},
            "people": [
                {"key": key, "id": user.id, "name": texts["people"][key], "started": user.started}
                for key, user in self._people.items()
            ],
            "chats": chats,
        }

    async def _state(self, request: web.Request) -> web.Response:
        """A long poll: it answers when the chats differ from the version that the page has."""
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                while True:
                    view = msgspec.json.encode(self._view(_language(request)))
                    version = hashlib.blake2b(view, digest_size=8).hexdigest()
                    if version != request.query.get("version"):
                        return _json({"version": version, "view": msgspec.Raw(view)})
                    await self._telegram.next_change()
        return web.Response(status=204)

    def _actor(self, request: web.Request) -> tuple[User, Chat]:
        user, place = self._people.get(request.query.get("person", "")), request.query.get("chat")
        if not user or place not in ("group", "private"):
            raise _refuse(request, "unknown")
        self._speak(_language(request))
        return user, self._group if place == "group" else self._telegram.private(user)

    async def _say(self, request: web.Request) -> web.Response:
        user, chat = self._actor(request)
        text = (await request.read()).decode(errors="replace")
        parent = _named(request, "reply", chat, user)
        try:
            self._telegram.say(
                user, chat, text, reply_to=parent, ephemeral=self._is_ephemeral(user, chat, text)
            )
        except ValueError:
            raise _refuse(request, "text_length") from None
        return _json({})

    def _is_ephemeral(self, user: User, chat: Chat, text: str) -> bool:
        command = next(iter(text.lower().split()), "").removesuffix(f"@{self._telegram.bot.username}")
        menu = self._telegram.command_menu(user, chat)
        return any(command == f"/{entry['command']}" and entry.get("is_ephemeral") for entry in menu)

    def _store(self, name: str, content: bytes) -> File:
        """Like a phone, it sends a picture as a photo if Telegram takes it as one."""
        if len(content) <= MAX_PHOTO_BYTES:
            with suppress(ApiError):
                return self._telegram.store("photo", name, content)
        return self._telegram.store("document", name, content)

    async def _upload(self, request: web.Request) -> web.Response:
        user, chat = self._actor(request)
        if not 0 < (request.content_length or 0) <= MAX_DOWNLOAD_BYTES:
            raise _refuse(request, "file_size")
        content = await request.read()
        file = self._store(request.query.get("name") or "file", content)
        parent = _named(request, "reply", chat, user)
        try:
            self._telegram.say(user, chat, request.query.get("caption", ""), reply_to=parent, file=file)
        except ValueError:
            raise _refuse(request, "text_length") from None
        return _json({})

    async def _tap(self, request: web.Request) -> web.Response:
        user, chat = self._actor(request)
        if not (message := _named(request, "message", chat, user)):
            raise _refuse(request, "deleted")
        tap = self._telegram.send_callback(user, message, request.query.get("data", ""))
        try:
            return _json(await self._telegram.toast(tap, timeout=self._telegram.answer_seconds))
        except TimeoutError:
            raise _refuse(request, "no_answer") from None

    async def _inline(self, request: web.Request) -> web.Response:
        user, _ = self._actor(request)
        query = self._telegram.inline_query(user, (await request.read()).decode(errors="replace")[:MAX_QUERY])
        try:
            answer = await self._telegram.inline_answer(query, timeout=self._telegram.answer_seconds)
        except TimeoutError:
            raise _refuse(request, "no_answer") from None
        self._offered[user.id] = answer["results"]
        return _json(answer["results"])

    async def _choose(self, request: web.Request) -> web.Response:
        user, chat = self._actor(request)
        chosen = [one for one in self._offered.get(user.id, ()) if one["id"] == request.query.get("result")]
        if not chosen:
            raise _refuse(request, "stale_result")
        self._telegram.choose(user, chat, chosen[0])
        return _json({})

    async def _download(self, request: web.Request) -> web.Response:
        if not (file := self._telegram.files.get(request.match_info["id"])):
            raise web.HTTPNotFound
        content = self._telegram.contents[file.id]
        if file.kind == "photo":
            return web.Response(body=content, content_type=file.mime_type)
        # Never shown in place: a document may be a web page with a script in it.
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=content, headers={"Content-Disposition": disposition})
