"""The live check's stay in a group: it writes there, waits for its owner, and leaves nothing behind."""

import asyncio
import contextlib
import re
import secrets
from collections.abc import Callable
from typing import Any

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.inbox import KINDS, Inbox
from bot.delivery.keyboards import markup_of
from bot.delivery.topics import topic_of

Json = dict[str, Any]

PATIENCE_SECONDS = 300
_POLL_SECONDS = 20
_CLEANING_SECONDS = 90


class Visit:
    def __init__(self, api: Api, inbox: Inbox, not_yours: str) -> None:
        """Updates that are not the check's go into the `inbox`, for the bot's next start."""
        self._api, self._inbox, self._not_yours = api, inbox, not_yours
        self.code = f"check{secrets.token_hex(3)}"
        # The command that began it.
        self.command: Json = {}
        self._offset = 0
        self._ours: list[Json] = []
        self._sent: list[Json] = []

    @property
    def chat(self) -> int:
        return int(self.command["chat"]["id"])

    @property
    def owner(self) -> int:
        return int(self.command["from"]["id"])

    async def call(self, method: str, **parameters: Any) -> Any:
        return msgspec.json.decode(await self._api.raw(method, parameters))

    # Writing

    async def send(
        self, text: str, keys: dict[str, str], *, tap: Json | None = None, asks: bool = False
    ) -> Json:
        """`keys` are labels by name. In answer to a `tap`, it is for the owner alone."""
        fields: Json = {"chat_id": self.chat, "text": text}
        if keys:
            fields["reply_markup"] = msgspec.json.decode(self._keyboard(keys)) | {"force_reply": asks}
        if topic := topic_of(self.command):
            fields["message_thread_id"] = topic
        if tap:
            fields["ephemeral_message_parameters"] = {
                "receiver_user_id": self.owner,
                "callback_query_id": tap["id"],
            }
        # In the command's reply thread, which an ephemeral message may take for a topic.
        fields["reply_parameters"] = {
            "message_id": self.command["message_id"],
            "allow_sending_without_reply": True,
        }
        self._sent.append(await self.call("sendMessage", **fields))
        return self._sent[-1]

    async def edit(self, message: Json, text: str, keys: dict[str, str]) -> None:
        method = "editEphemeralMessageText" if "ephemeral_message_id" in message else "editMessageText"
        await self.call(method, **self._address(message), text=text, reply_markup=self._keyboard(keys))

    async def react(self, emoji: str) -> None:
        """To the check's first card, so the reaction goes when that does."""
        reaction = [{"type": "emoji", "emoji": emoji}]
        await self.call("setMessageReaction", **self._address(self._sent[0]), reaction=reaction)

    async def answer(self, tap: Json, text: str = "") -> None:
        with contextlib.suppress(Rejected):
            await self.call("answerCallbackQuery", callback_query_id=tap["id"], text=text)

    async def leave(self) -> bool:
        """Whether all that it sent is gone."""
        with contextlib.suppress(TelegramAway, Rejected):
            if self._offset:
                # Or the bot would get the check's own updates at its next start.
                await self._api.raw("getUpdates", {"offset": self._offset, "limit": 1})
        with contextlib.suppress(TelegramAway, Rejected, TimeoutError):
            async with asyncio.timeout(_CLEANING_SECONDS):
                while self._sent:
                    await self.delete_last()
        return not self._sent

    async def delete_last(self) -> None:
        message = self._sent[-1]
        method = "deleteEphemeralMessage" if "ephemeral_message_id" in message else "deleteMessage"
        try:
            await self.call(method, **self._address(message))
        except Rejected as rejected:
            if rejected.code == 429:
                await asyncio.sleep(rejected.retry_after)
                return
            if "not found" not in rejected.description:
                raise
        self._sent.pop()

    def _address(self, message: Json) -> Json:
        if number := message.get("ephemeral_message_id"):
            return {"chat_id": self.chat, "receiver_user_id": self.owner, "ephemeral_message_id": number}
        return {"chat_id": self.chat, "message_id": message["message_id"]}

    def _keyboard(self, keys: dict[str, str]) -> str:
        return markup_of(
            [[{"text": label, "callback_data": f"{self.code}:{key}"}] for key, label in keys.items()]
        )

    # Waiting. Each raises TimeoutError if the owner does nothing.

    async def begin(self, complain: Callable[[str], None]) -> None:
        """The command must come with the code, from a person, in a group."""
        while True:
            message = (await self._next())["message"]
            if self.code not in message["text"]:
                complain("wrong_code")
            elif message["chat"]["id"] > 0 or "sender_chat" in message:
                complain("misplaced")
            else:
                self.command = message
                return

    async def tap(self, *keys: str, or_words: bool = False) -> tuple[str, Json]:
        """The tapped key and the tap, still unanswered. Words come with no key."""
        while True:
            update = await self._next()
            if tap := update.get("callback_query"):
                key = tap["data"].partition(":")[2]
                if key in keys and tap["from"]["id"] == self.owner:
                    return key, tap
                await self.answer(tap, "" if tap["from"]["id"] == self.owner else self._not_yours)
            elif or_words and self.code not in update["message"].get("text", ""):
                return "", update["message"]

    async def _next(self) -> Json:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._ours:
                asked = {"offset": self._offset, "timeout": _POLL_SECONDS, "allowed_updates": KINDS}
                answer = await self._api.raw("getUpdates", asked, timeout=_POLL_SECONDS + 10)
                for raw in msgspec.json.decode(answer, type=list[msgspec.Raw]):
                    update = msgspec.json.decode(raw)
                    if self._is_ours(update):
                        self._ours.append(update)
                    elif arrival := self._inbox.read(bytes(raw)):
                        await self._inbox.accept([arrival])
                    self._offset = update["update_id"] + 1
        return self._ours.pop(0)

    def _is_ours(self, update: Json) -> bool:
        message = update.get("message", {})
        if self.code in update.get("callback_query", {}).get("data", "") + message.get("text", ""):
            return True
        if not self.command and re.fullmatch(r"/start@\w+(\s+check\w*)?\s*", message.get("text", "")):
            return True
        if not (self.command and message) or (message["chat"]["id"], message["from"]["id"]) != (
            self.chat,
            self.owner,
        ):
            return False
        parent = message.get("reply_to_message", {}).get("message_id")
        unseen = "ephemeral_message_id" in message and not message.get("text", "").startswith("/")
        return unseen or any(parent == sent["message_id"] != 0 for sent in self._sent)
