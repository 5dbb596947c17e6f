"""/language: of the table, or of a chat that has none."""

from functools import partial

from aiogram.types import CallbackQuery, Message

from bot.language.locales import LANGUAGES
from bot.language.typed import Typed
from bot.storage import tables
from bot.ui.buttons import Action, Button
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import texts
from rules.core import house
from rules.core.refusal import refuse

flow = Flow("language")


class SetLanguage(Action):
    language: str


class SetOwnLanguage(Action):
    """Of a private chat, or of a group that has no table yet."""

    language: str


@flow.message(ChatCommand("language", rare=True))
async def language_typed(_: Message, arguments: str, caller: Caller, reply: Reply) -> Next:
    kind = SetLanguage if _at_the_table(caller) else SetOwnLanguage
    names = {code: texts(code).plain("language.name") for code in LANGUAGES}
    if named := Typed(arguments).named({word: code for code in names for word in (code, names[code])}):
        return _set(kind(named[0]), caller, reply)
    asked = caller.t("language.table" if kind is SetLanguage else "language.chat")
    reply.turn(Page([asked], [Button(name, kind(code)) for code, name in names.items()]))
    return None


@flow.callback_query(Picked(SetLanguage, SetOwnLanguage))
async def set_language(
    _: CallbackQuery, button: SetLanguage | SetOwnLanguage, caller: Caller, reply: Reply
) -> Next:
    return _set(button, caller, reply)


def _set(button: SetLanguage | SetOwnLanguage, caller: Caller, reply: Reply) -> Next:
    if button.language not in LANGUAGES:
        refuse("settled")
    if isinstance(button, SetLanguage) or _at_the_table(caller):
        reply.drop_shared_page()
        return partial(house.set_language, language=button.language)
    tables.set_language(reply.commit, caller.origin.place.chat, button.language)
    reply.turn(Page([texts(button.language)("language.chosen")]))
    return None


def _at_the_table(caller: Caller) -> bool:
    """An adventure with no GM stays in the language that it was begun in."""
    return bool(caller.table and not caller.table.narrated) and not caller.actor.behind_screen
