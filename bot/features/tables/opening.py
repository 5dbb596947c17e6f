"""Opening a table, and deleting it."""

import secrets
import string
from collections.abc import Collection

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.delivery.markup import spelt_out
from bot.features.tables.takeover import TakeOver
from bot.language.typed import Typed
from bot.play.moves import Moves
from bot.play.services import Services
from bot.storage import tables
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui.board import MENU
from bot.ui.buttons import Action, Close
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply
from bot.ui.texts import Html, texts
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.engine import open_table
from rules.core.refusal import refuse
from rules.core.table import Diary

flow = Flow("opening")


class NewGame(Action):
    game: str
    # Who asked, or 0 if they wrote as the group. `replacing` is the table that they agreed to wipe.
    user: int = 0
    replacing: str = ""
    once = True


class NewTable(Action):
    """A bare /newgame, as a button."""


class DeleteTable(Action):
    pass


class Deleting(StatesGroup):
    confirm = State()


@flow.message(ChatCommand("newgame", "group"))
async def new_game_typed(
    message: Message, arguments: str, caller: Caller, reply: Reply, moves: Moves, services: Services
) -> None:
    if caller.origin.in_private:
        refuse("newgame_in_private")
    text, user = Typed(arguments), caller.origin.user
    game = text.one_of({f"words.game.{game}": game for game in caller.catalog.games})
    text.done("no_such_game")
    if game and user > 0:
        await new_game(message, NewGame(game), caller, reply, moves, services)
    elif not _is_someone_elses(caller, reply):
        # Whoever posts as the group has no id of their own until they tap.
        reply.turn(_game_choice(caller.view(), max(user, 0), "newgame.which"))


@flow.callback_query(Picked(NewTable))
async def choose_game(_: CallbackQuery, caller: Caller, reply: Reply) -> None:
    if caller.origin.in_private:
        refuse("newgame_in_private")
    if not _is_someone_elses(caller, reply):
        reply.turn(_game_choice(caller.view(), caller.origin.user, "newgame.which"))


@flow.callback_query(Picked(NewGame))
async def new_game(
    _: Message | CallbackQuery,
    button: NewGame,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
) -> None:
    view, old, origin = caller.view(), caller.record, caller.origin
    if origin.in_private or button.game not in caller.catalog.games:
        refuse("settled")
    if button.user not in (0, origin.user):
        refuse("not_your_newgame")
    if old and origin.tap and not old.table.narrated:
        view.rules.gm_only()
    if _is_someone_elses(caller, reply):
        return
    if old and button.replacing != old.table.id:
        wipe = view.to("button.wipe", NewGame(button.game, origin.user, old.table.id))._replace(
            style="danger"
        )
        reply.turn(
            Page([view.t("newgame.replace", game=old.table.game)], [view.to("button.keep", Close()), wipe])
        )
        return
    await clear_place(caller, reply, origin.place, old)
    game = caller.catalog.rules[button.game]
    outcome = open_table(
        game, new_table_id(), chat_title(caller), caller.language, caller.actor, services.dice
    )
    caller.record = TableRecord(outcome.table, origin.place)
    await moves.publish(outcome)
    reply.drop_shared_page()


@flow.step(Deleting.confirm)
def confirm_deleting(view: AnyView) -> Page:
    _may_delete(view)
    return Page(
        [view.t("delete.title")], [view.to("button.delete_for_good", DeleteTable())._replace(style="danger")]
    )


@flow.callback_query(Picked(DeleteTable))
async def delete(_: CallbackQuery, view: AnyView, caller: Caller, reply: Reply, panel: Panel) -> None:
    record = caller.require_table()
    _may_delete(view)
    await panel.forget_all()
    await clear_place(caller, reply, record.place, record)
    reply.post(record.place, Page([texts(record.table.language)("delete.done", name=view.actor.name)]))
    if view.actor.behind_screen:
        reply.say("delete.done", name=view.actor.name)


async def greet(caller: Caller, reply: Reply, *, again: bool = False) -> None:
    """A link that adds the bot to a group brings two updates, which get one greeting."""
    chat = caller.origin.place.chat
    if again or not await caller.tables.just_greeted(chat):
        tables.mark_greeted(reply.commit, chat)
        reply.turn(_game_choice(caller.view(), 0, "help.group"))


async def clear_place(
    caller: Caller, reply: Reply, place: Place, old: TableRecord | None, keeping: Collection[int] = ()
) -> None:
    """Players are sent their private notes, but for those whose notes the next table is `keeping`."""
    if place.chat != caller.origin.user:
        tables.expect_table_at(reply.commit, place, old.table.id if old else "")
    if old:
        await caller.tables.delete(reply.commit, old)
        for user, diary in old.table.diaries.items():
            if diary.notes and user not in keeping:
                t = texts(await caller.tables.language_of(user) or old.table.language)
                send_notes(reply, user, diary, t("diary.outlives", title=old.table.title))
        if old.board:
            reply.commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=old.board))


def send_notes(reply: Reply, user: int, diary: Diary, caption: Html) -> None:
    text = spelt_out("\n\n".join(note.text for note in diary.notes))
    reply.document(Place(user), "uchast-notes.txt", f"\ufeff{text}\n".encode(), Page([caption]))


def new_table_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(7))


def chat_title(caller: Caller) -> str:
    message, thread = caller.origin.message, caller.origin.place.thread
    topic = message and message.reply_to_message and message.reply_to_message.forum_topic_created
    parts = [message.chat.title if message else "", topic.name if topic else f"#{thread}" * bool(thread)]
    return limits.tidy(" / ".join(filter(None, parts)))[: limits.PHRASE]


def _may_delete(view: AnyView) -> None:
    if not (view.table.narrated and view.actor.id in view.table.members):
        view.rules.gm_only()


def _game_choice(view: AnyView, user: int, key: str) -> Page:
    games = view.catalog.games
    return Page(
        [view.t(key), *(view.t(f"newgame.about.{game}") for game in games)],
        [view.to("game", NewGame(game, user), game=game) for game in games],
    )


def _is_someone_elses(caller: Caller, reply: Reply) -> bool:
    """Says so, if it is. A table that the bot runs is its players'."""
    table, user = caller.table, caller.origin.user
    if not table or user < 0 or user in (table.members if table.narrated else table.gms):
        return False
    if table.narrated and table.state.progress and table.state.progress.over:
        return False
    if table.narrated:
        refuse("adventure_underway")
    view = caller.view()
    ways = [view.to("button.menu", MENU), view.to("button.take_over", TakeOver())]
    reply.answer(Page([view.t("newgame.taken", name=table.members[table.gms[0]])], ways))
    return True
