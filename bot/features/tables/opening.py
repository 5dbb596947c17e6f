"""Opening a table, and deleting it."""

import secrets
import string
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import NamedTuple

from bot.delivery.markup import spelt_out
from bot.features.tables.takeover import take_over_table
from bot.language.typed import Typed
from bot.play.request import Request
from bot.storage.tables import Place, TableRecord
from bot.ui import AnyView, Flow, Html, Next, Page
from bot.ui.flow import Slot, once
from bot.ui.menus import main_menu
from bot.ui.reply import Reply
from bot.ui.texts import texts
from rules.core import changed, limits, refuse
from rules.core.engine import Outcome, Play, apply, open_table
from rules.core.refusal import Refusal, Refused
from rules.core.table import Note

flow = Flow()


class Edition(NamedTuple):
    """One of several ways to open a table of a game, each under a name of its own."""

    name: str
    game: str
    # The move that sets the new table up.
    setup: Callable[[Request], Awaitable[Play]] | None = None
    # It is offered for a game that the bot does not know.
    takes_any: bool = False


EDITION = Slot[Edition]()


@flow.command("newgame", "group")
async def new_game_typed(req: Request, arguments: str) -> Next:
    if req.origin.in_private:
        refuse("newgame_in_private")
    text, user = Typed(arguments), req.origin.user
    editions = _editions(req.view)
    game = text.one_of({f"words.game.{name}": name for name in editions})
    if text.rest and not _is_someone_elses(req):
        asked = req.t("newgame.unknown", piece=Typed(arguments).rest[:40])
        offered = [
            req.view.to("button.open_any", new_game(e.name, max(user, 0)))
            for e in editions.values()
            if e.takes_any
        ]
        return Page([asked], [*offered, req.view.to("button.other_games", choose_game())]).turning()
    if text.rest:
        return None
    return new_game(game) if game and user > 0 else choose_game()


@flow.action
async def choose_game(req: Request) -> Next:
    if req.origin.in_private:
        refuse("newgame_in_private")
    if not _is_someone_elses(req):
        return _game_choice(req.view, max(req.origin.user, 0), "newgame.which").turning()
    return None


@once
@flow.action
async def new_game(req: Request, game: str, user: int = 0, replacing: str = "") -> Next:
    """`user` has asked, or 0 if they wrote as the group. `replacing` is the table they agreed to wipe."""
    view, old, origin = req.view, req.record, req.origin
    if origin.in_private or game not in _editions(view):
        refuse("settled")
    if user not in (0, origin.user):
        refuse("not_your_newgame")
    if old and origin.tap and not old.table.narrated:
        view.peek.gm_only()
    if _is_someone_elses(req):
        return None
    if old and replacing != old.table.id:
        wipe = view.to("button.wipe", new_game(game, origin.user, old.table.id))._replace(style="danger")
        keep = view.to("button.keep", close_page())
        return Page([view.t("newgame.replace", game=old.table.game_title)], [keep, wipe]).turning()
    await clear_place(req, origin.place, old)
    edition, dice = _editions(view)[game], req.services.dice
    rules = req.registry.games[edition.game]
    outcome = open_table(rules, new_table_id(), chat_title(req), req.language, req.actor, dice)
    req.record = TableRecord(outcome.table, origin.place)
    if edition.setup:
        ready = apply(rules, outcome.table, req.actor, await edition.setup(req), dice)
        if isinstance(ready, Refusal):
            raise Refused(ready)
        opened, *rest = outcome.events
        outcome = Outcome(changed(ready.table, moves=1, undoable=()), (opened, *ready.events, *rest))
        req.record = TableRecord(outcome.table, origin.place)
    await req.publish(outcome)
    req.reply.drop_shared_page()
    return None


@flow.step
def confirm_deleting(view: AnyView) -> Page:
    may_wipe(view)
    delete = view.to("button.delete_for_good", delete_table())._replace(style="danger")
    return Page([view.t("delete.title")], [delete])


@flow.action
async def delete_table(req: Request) -> None:
    view = req.view
    record = req.require_table()
    may_wipe(view)
    await req.panel.forget_all()
    await clear_place(req, record.place, record)
    req.reply.post(record.place, Page([texts(record.table.language)("delete.done", name=view.actor.name)]))
    if view.actor.behind_screen:
        req.reply.say("delete.done", name=view.actor.name)


async def greet(req: Request, *, again: bool = False) -> Next:
    """A link that adds the bot to a group brings two updates, which get one greeting."""
    chat = req.origin.place.chat
    if again or not await req.tables.just_greeted(chat):
        req.records.mark_greeted(chat)
        return _game_choice(req.view, 0, "help.group").turning()
    return None


async def clear_place(
    req: Request, place: Place, old: TableRecord | None, keeping: Collection[int] = ()
) -> None:
    """Players are sent their private notes, but for those whose notes the next table is `keeping`."""
    await req.records.clear(place, old)
    for user, diary in old.table.diaries.items() if old else ():
        if old and diary.notes and user not in keeping:
            t = texts(await req.tables.language_of(user) or old.table.language)
            send_notes(req.reply, user, diary.notes, t("diary.outlives", title=old.table.title))


@flow.action
async def close_page(req: Request) -> None:
    req.reply.drop_shared_page()


def send_notes(reply: Reply, user: int, notes: Iterable[Note], caption: Html) -> None:
    text = spelt_out("\n\n".join(note.text for note in notes))
    reply.document(Place(user), "uchast-notes.txt", f"\ufeff{text}\n".encode(), Page([caption]))


def new_table_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(7))


def chat_title(req: Request) -> str:
    message, thread = req.origin.message, req.origin.place.thread
    topic = message and message.reply_to_message and message.reply_to_message.forum_topic_created
    parts = [message.chat.title if message else "", topic.name if topic else f"#{thread}" * bool(thread)]
    return limits.tidy(" / ".join(filter(None, parts)))[: limits.PHRASE]


def may_wipe(view: AnyView) -> None:
    """A table that the bot runs is its players'."""
    if not (view.table.narrated and view.actor.id in view.table.members):
        view.peek.gm_only()


@flow.action
async def more_games(req: Request, user: int) -> Next:
    return _game_choice(req.view, user, "newgame.which", further=True).turning()


def _editions(view: AnyView) -> dict[str, Edition]:
    added = view.added(EDITION)
    plain = [Edition(game, game) for game in view.registry.games if all(one.game != game for one in added)]
    return {one.name: one for one in (*plain, *added)}


def _game_choice(view: AnyView, user: int, key: str, *, further: bool = False) -> Page:
    """A card has room for four, so those that come as editions have a page of their own."""
    editions = _editions(view).values()
    front = [one.name for one in editions if one.takes_any or not one.setup]
    rest = [one.name for one in editions if one.name not in front]
    games = rest if further else front
    more = view.to("button.more_games", more_games(user)) if rest and not further else None
    return Page(
        [view.t(key), *(view.t(f"newgame.about.{game}") for game in games)],
        [*(view.to("game", new_game(game, user), game=game) for game in games), more],
    )


def _is_someone_elses(req: Request) -> bool:
    """Says so, if it is. A table that the bot runs is its players'."""
    table, user = req.table, req.origin.user
    if not table or user < 0 or user in (table.members if table.narrated else table.gms):
        return False
    if not table.unfinished:
        return False
    if table.narrated:
        refuse("adventure_underway")
    view = req.view
    ways = [view.to("button.menu", main_menu()), view.to("button.take_over", take_over_table())]
    req.reply.answer(Page([view.t("newgame.taken", name=table.members[table.gms[0]])], ways))
    return True
