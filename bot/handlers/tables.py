"""A table's life: opening it, its language, taking it over, deleting it, and choosing among several."""

import re
import secrets
import string
import time
from functools import partial

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.delivery.api import Rejected
from bot.exchange import Exchange
from bot.games import GAMES
from bot.handlers.routing import asked, pressed
from bot.play import play, publish
from bot.storage import tables
from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui import actions
from bot.ui.articles import loose
from bot.ui.buttons import in_rows
from bot.ui.locales import LANGUAGES
from bot.ui.menu import Menu
from bot.ui.page import Page
from bot.ui.texts import short, texts
from bot.ui.typed import Typed
from rules.core import house, limits, roles
from rules.core.engine import open_table
from rules.core.refusal import refuse

GONE_AFTER_DAYS = 14
_NEVER_HERE = re.compile(r"(user|member)\snot\sfound|participant_id_invalid")


def router() -> Router:
    router = Router(name="tables")
    router.message.register(new_game_typed, asked("newgame"))
    router.message.register(language_typed, asked("language"))
    router.message.register(take_over, asked("takeover"))
    router.message.register(list_tables, asked("tables"))
    router.callback_query.register(new_game, pressed(actions.NewGame))
    router.callback_query.register(set_language, pressed(actions.SetLanguage, actions.SetOwnLanguage))
    router.callback_query.register(take_over, pressed(actions.TakeOver))
    router.callback_query.register(list_tables, pressed(actions.ListTables))
    router.callback_query.register(act_on, pressed(actions.ActOn))
    router.callback_query.register(delete, pressed(actions.DeleteTable))
    return router


def game_choice(exchange: Exchange, user: int, key: str = "newgame.which") -> Page:
    t = exchange.t
    games = [loose(t.plain("game", game=game), actions.NewGame(game, user)) for game in GAMES]
    return Page([t(key), *(t(f"newgame.about.{game}") for game in GAMES)], in_rows([*games]))


async def new_game_typed(message: Message, exchange: Exchange, arguments: str) -> None:
    if exchange.private:
        refuse("newgame_in_private")
    text = Typed(arguments)
    game = text.one_of({f"words.game.{game}": game for game in GAMES})
    text.done("no_such_game")
    if game and exchange.actor.id > 0:
        await new_game(message, exchange, actions.NewGame(game))
    elif not _is_someone_elses(exchange):
        # Whoever posts as the group has no id of their own until they tap.
        exchange.reply(game_choice(exchange, max(exchange.actor.id, 0)))


async def new_game(_: Message | CallbackQuery, exchange: Exchange, button: actions.NewGame) -> None:
    exchange.refuse_if_table_gone()
    actor, old, t = exchange.actor, exchange.stored, exchange.t
    if exchange.private or button.game not in GAMES:
        refuse("settled")
    if button.user not in (0, actor.id):
        refuse("not_your_newgame")
    if old and exchange.tapped:
        exchange.view().rules.gm_only()
    if _is_someone_elses(exchange):
        return
    if old and button.replacing != old.table.id:
        wipe = loose(t.plain("button.wipe"), actions.NewGame(button.game, actor.id, old.table.id))
        keep = loose(t.plain("button.keep"), actions.Close())
        exchange.show(
            Page([t("newgame.replace", game=old.table.game)], [[keep], [wipe._replace(style="danger")]])
        )
        return
    await clear_place(exchange, exchange.place, old)
    dice = exchange.services.dice
    outcome = open_table(
        GAMES[button.game].game, new_table_id(), chat_title(exchange), exchange.language, actor, dice
    )
    exchange.stored = TableRecord(outcome.table, exchange.place)
    await publish(exchange, outcome)


async def clear_place(exchange: Exchange, place: Place, old: TableRecord | None) -> None:
    tables.expect_table_at(exchange.commit, place, old.table.id if old else "")
    if old:
        await exchange.services.tables.delete(exchange.commit, old)
        if old.board:
            exchange.commit.merge("later", OutgoingMessage("deleteMessage", place.chat, message_id=old.board))


def new_table_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(7))


def chat_title(exchange: Exchange) -> str:
    message = exchange.message
    topic = message and message.reply_to_message and message.reply_to_message.forum_topic_created
    topic_name = topic.name if topic else f"#{exchange.place.thread}" * bool(exchange.place.thread)
    return limits.tidy(" / ".join(filter(None, [message.chat.title if message else "", topic_name])))[
        : limits.PHRASE
    ]


async def delete(_: CallbackQuery, exchange: Exchange) -> None:
    stored = exchange.seat()
    exchange.view().rules.gm_only()
    await clear_place(exchange, stored.place, stored)
    exchange.conclude(Page([exchange.t("delete.done", name=exchange.actor.name)]))
    if exchange.private:
        exchange.post(
            stored.place, Page([texts(stored.table.language)("delete.done", name=exchange.actor.name)])
        )


async def take_over(_: Message | CallbackQuery, exchange: Exchange) -> None:
    stored, actor, api = exchange.seat(), exchange.person(), exchange.services.api
    if exchange.private:
        refuse("takeover_in_private")
    if actor.id in stored.table.gms:
        refuse("already_gm")

    async def status(user: int) -> str:
        try:
            member = await api.call("getChatMember", chat_id=stored.place.chat, user_id=user)
        except Rejected as rejected:
            # A GM who came with an imported campaign may never have been in this chat.
            if _NEVER_HERE.search(rejected.description):
                return "left"
            raise
        return "left" if member.get("is_member") is False else str(member["status"])

    if await status(actor.id) not in ("creator", "administrator"):
        refuse("admins_only")
    if time.time() - stored.gm_seen < GONE_AFTER_DAYS * 24 * 3600:
        for gm in stored.table.gms:
            if await status(gm) not in ("left", "kicked"):
                refuse("gm_is_here", days=GONE_AFTER_DAYS)
    await play(exchange, roles.take_over)


async def language_typed(message: Message, exchange: Exchange, arguments: str) -> None:
    kind = actions.SetLanguage if exchange.stored and not exchange.private else actions.SetOwnLanguage
    if language := Typed(arguments).named(
        {w: code for code in LANGUAGES for w in (code, texts(code).plain("language.name"))}
    ):
        await set_language(message, exchange, kind(language[0]))
        return
    offered = [loose(texts(code).plain("language.name"), kind(code)) for code in LANGUAGES]
    exchange.reply(
        Page(
            [exchange.t("language.table" if kind is actions.SetLanguage else "language.chat")],
            in_rows([*offered]),
        )
    )


async def set_language(
    _: Message | CallbackQuery, exchange: Exchange, button: actions.SetLanguage | actions.SetOwnLanguage
) -> None:
    if button.language not in LANGUAGES:
        refuse("settled")
    exchange.refuse_if_table_gone()
    if isinstance(button, actions.SetLanguage) or (exchange.stored and not exchange.private):
        await play(exchange, partial(house.set_language, language=button.language))
        return
    tables.set_language(exchange.commit, exchange.place.chat, button.language)
    exchange.conclude(Page([texts(button.language)("language.chosen")]))


async def list_tables(_: Message | CallbackQuery, exchange: Exchange) -> None:
    if not exchange.private:
        refuse("tables_in_private")
    t, user = exchange.t, exchange.actor.id
    seats = [seat.table for seat in await exchange.services.tables.of_user(user)] or refuse(
        "no_table_in_private"
    )
    rows = [
        [
            loose(
                t.plain(
                    "button.table",
                    active=table.id == exchange.table_here,
                    title=short(table.title, 24),
                    game=table.game,
                ),
                actions.ActOn(),
                table,
            )
        ]
        for table in seats
    ]
    exchange.show(Page([t("tables.title")], rows))


async def act_on(_: CallbackQuery, exchange: Exchange) -> None:
    view = exchange.view()
    if not exchange.private:
        refuse("tables_in_private")
    tables.act_on(exchange.commit, exchange.actor.id, view.table.id)
    exchange.show(
        Page(
            [view.t("tables.chosen", title=view.table.title, game=view.table.game)],
            [[view.to("button.menu", Menu())]],
        )
    )


def _is_someone_elses(exchange: Exchange) -> bool:
    """Says so, if it is."""
    table = exchange.table
    if not table or exchange.actor.id in table.gms or exchange.actor.id < 0:
        return False
    view = exchange.view(form=False)
    ways = [view.to("button.menu", Menu()), view.to("button.take_over", actions.TakeOver())]
    exchange.reply(Page([view.t("newgame.taken", name=table.members[table.gms[0]])], [ways]))
    return True
