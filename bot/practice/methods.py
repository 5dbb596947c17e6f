"""The Bot API methods that cost no write: look-ups, answers to queries, the menus and the profile."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.practice import keyboards
from bot.practice.markup import units
from bot.practice.model import Json, Toast, present
from bot.practice.params import flag, integer, mapping, objects, string
from bot.practice.refusal import impossible, malformed
from bot.practice.world import World
from bot.practice.writes import formatted, open_chat

MAX_TOAST = 200
MAX_RESULTS = 50
MAX_COMMANDS = 100
MAX_DOWNLOAD_BYTES = 20 * 2**20
MAX_PROFILE = {"description": 512, "short_description": 120}
_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"
_WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")


def get_me(world: World, params: Json) -> Json:
    return world.bot.wire() | {
        "can_join_groups": True,
        "can_read_all_group_messages": any(not chat.privacy for chat in world.chats.values()),
        "supports_inline_queries": True,
    }


def get_file(world: World, params: Json) -> Json:
    if not (file := world.files.get(string(params, "file_id"))):
        raise malformed("invalid file_id")
    if file.size > MAX_DOWNLOAD_BYTES and not world.local_files:
        raise impossible("file is too big")
    path = f"{file.kind}s/{file.id}"
    if world.local_files:
        path = str(world.local_files / file.id)
        (world.local_files / file.id).write_bytes(world.contents[file.id])
    return {"file_id": file.id, "file_unique_id": file.id[:16], "file_size": file.size, "file_path": path}


def get_chat_member(world: World, params: Json) -> Json:
    chat = open_chat(world, params)
    if not (user := world.users.get(integer(params, "user_id") or 0)):
        raise impossible("member not found")
    if user is world.bot:
        return world.wire_member(user, chat.bot_status)
    if world.members_hidden and chat.type != "private" and chat.bot_status != "administrator":
        raise impossible("CHAT_ADMIN_REQUIRED")
    return world.wire_member(user, "member" if user.id == chat.id else chat.members.get(user.id, "left"))


def answer_callback_query(world: World, params: Json) -> bool:
    text, now = string(params, "text"), time.monotonic()
    if units(text) > MAX_TOAST:
        raise malformed("MESSAGE_TOO_LONG")
    tap = world.taps.pop(string(params, "callback_query_id"), None)
    if not tap or now - tap.time > world.answer_seconds:
        raise impossible(_TOO_OLD)
    tap.toast, tap.answered = Toast(text, flag(params, "show_alert"), string(params, "url") or None), now
    if world.answer_spends_tap:
        world.invitations.pop((tap.chat_id, tap.update["callback_query"]["from"]["id"], tap.id), None)
    world.wake(tap.chat_id)
    return True


def answer_inline_query(world: World, params: Json) -> bool:
    results = objects(params, "results")
    if len(results) > MAX_RESULTS:
        raise malformed("RESULTS_TOO_MUCH")
    ids = [string(result, "id") for result in results]
    if not all(1 <= len(result_id.encode()) <= 64 for result_id in ids):
        raise malformed("RESULT_ID_INVALID")
    if len(set(ids)) < len(ids):
        raise malformed("RESULT_ID_DUPLICATE")
    shown = []
    for result in results:
        if not string(result, "title"):
            raise malformed("ARTICLE_TITLE_EMPTY")
        keyboards.inline_keyboard(result.get("reply_markup"))
        shown.append(
            result | {"text": formatted(mapping(result, "input_message_content"), "message_text")[0]}
        )
    query = world.inline_queries.pop(string(params, "inline_query_id"), None)
    if not query or time.monotonic() - query.time > world.answer_seconds:
        raise impossible(_TOO_OLD)
    cache_time = integer(params, "cache_time")
    query.answer = {
        "results": shown,
        "is_personal": flag(params, "is_personal"),
        "cache_time": 300 if cache_time is None else cache_time,
    }
    return True


def set_message_reaction(world: World, params: Json) -> bool:
    """Telegram does not say whether it counts as a write."""
    chat, emojis = open_chat(world, params), [string(one, "emoji") for one in objects(params, "reaction")]
    if not (message := chat.by_id.get(integer(params, "message_id") or 0)):
        raise impossible("message to react not found")
    if len(emojis) > 1:
        raise malformed("REACTIONS_TOO_MANY")
    if emojis and chat.forbids_reactions:
        raise impossible("REACTION_INVALID")
    if world.flood.counts_reactions:
        world.flood.spend(chat, time.monotonic())
    message.reaction = "".join(emojis)
    world.changed(chat.id)
    return True


def _scope(world: World, scope: Json) -> str:
    kind = string(scope, "type") if scope else "default"
    if kind in _WIDE_SCOPES:
        return kind
    if kind in ("chat", "chat_administrators"):
        return f"{kind} {open_chat(world, scope).id}"
    if kind == "chat_member":
        return f"{kind} {open_chat(world, scope).id} {integer(scope, 'user_id')}"
    raise malformed("can't parse BotCommandScope: Unsupported type specified")


def _language(params: Json) -> str:
    if not re.fullmatch("([a-z]{2})?", language := string(params, "language_code")):
        raise malformed("invalid language code specified")
    return language


def get_profile(field: str, world: World, params: Json) -> Json:
    return {field: world.profile.get((field, _language(params)), "")}


def set_profile(field: str, world: World, params: Json) -> bool:
    if units(text := string(params, field)) > MAX_PROFILE[field]:
        raise malformed(f"BOT_{field.upper()}_INVALID")
    world.profile[field, _language(params)] = text
    return True


def get_suggested_rights(world: World, params: Json) -> Json:
    return {"can_manage_chat": False, "can_pin_messages": False} | world.suggested_rights


def set_suggested_rights(world: World, params: Json) -> bool:
    world.suggested_rights = mapping(params, "rights")
    return True


def set_my_commands(world: World, params: Json) -> bool:
    commands, language = objects(params, "commands"), _language(params)
    if len(commands) > MAX_COMMANDS:
        raise malformed("BOT_COMMANDS_TOO_MUCH")
    menu = []
    for command in commands:
        name, description = (
            string(command, "command").removeprefix("/"),
            string(command, "description").strip(),
        )
        if not re.fullmatch("[a-z0-9_]{1,32}", name):
            raise malformed("BOT_COMMAND_INVALID")
        if not 1 <= len(description) <= 256:
            raise malformed("BOT_COMMAND_DESCRIPTION_INVALID")
        hidden = flag(command, "is_ephemeral") and world.ephemeral != "ignored"
        menu.append(present(command=name, description=description, is_ephemeral=hidden or None))
    world.commands[f"{_scope(world, mapping(params, 'scope'))}/{language}"] = menu
    world.changed()
    return True


METHODS: dict[str, Callable[[World, Json], Any]] = {
    "getMe": get_me,
    "getFile": get_file,
    "getChatMember": get_chat_member,
    "answerCallbackQuery": answer_callback_query,
    "answerInlineQuery": answer_inline_query,
    "setMessageReaction": set_message_reaction,
    "setMyCommands": set_my_commands,
    "getMyDescription": partial(get_profile, "description"),
    "setMyDescription": partial(set_profile, "description"),
    "getMyShortDescription": partial(get_profile, "short_description"),
    "setMyShortDescription": partial(set_profile, "short_description"),
    "getMyDefaultAdministratorRights": get_suggested_rights,
    "setMyDefaultAdministratorRights": set_suggested_rights,
}
