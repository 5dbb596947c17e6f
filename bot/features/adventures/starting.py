"""/play: beginning an adventure with no GM, putting it aside and coming back to it."""

from aiogram.types import CallbackQuery, Message

from bot.features.adventures.choosing import choices_card
from bot.features.adventures.format.reading import Adventure
from bot.features.adventures.leading import Leading
from bot.features.adventures.shelf import built_in
from bot.features.tables.choosing import ActOn, ListTables, turn_to
from bot.features.tables.opening import chat_title, clear_place, new_table_id
from bot.language.typed import Typed
from bot.play.moves import Moves
from bot.play.services import Services
from bot.storage import tables
from bot.storage.tables import TableRecord
from bot.ui import questions
from bot.ui.board import MENU
from bot.ui.buttons import Action, Button, go
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.reply import Reply
from bot.ui.texts import Html, escape
from bot.ui.view import AnyView
from rules.core.adventure import steps
from rules.core.adventure.playing import ReadOn, SetOut, offer
from rules.core.cast import Join
from rules.core.data import changed
from rules.core.diaries import with_diaries
from rules.core.engine import open_table
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.table import NARRATOR

flow = Flow("adventure_starting")


class PlayAdventure(Action):
    game: str
    # The table of an unfinished one, which they have agreed to give up.
    replacing: str = ""


class ListAdventures(Action):
    pass


class ResumeAdventure(Action):
    pass


class PutAside(Action):
    pass


@flow.message(ChatCommand("play"))
async def play_typed(
    message: Message,
    arguments: str,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
    panel: Panel,
) -> Next:
    text, view, table = Typed(arguments), caller.view(), caller.table
    game = text.one_of({f"words.game.{game}": game for game in caller.catalog.games})
    text.done("no_such_adventure")
    leads = bool(table and view.by_gm and not table.narrated)
    if leads and not caller.origin.in_private:
        return go(Leading.scene)
    if game and caller.origin.user > 0:
        started: Next = await play(message, PlayAdventure(game), caller, reply, moves, services, panel)
        return started
    if leads and view.table.script:
        return go(Leading.scene)
    own = await own_table(caller)
    if own and own.table.narrated and own.table.unfinished:
        return await _resume(caller, reply)
    return _shelf(view)


@flow.callback_query(Picked(ListAdventures))
async def list_adventures(_: CallbackQuery, view: AnyView) -> Next:
    return _shelf(view)


@flow.callback_query(Picked(PlayAdventure))
async def play(
    _: Message | CallbackQuery,
    button: PlayAdventure,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
    panel: Panel,
) -> Next:
    view, old = caller.view(), await own_table(caller)
    language = await caller.tables.language_of(caller.origin.place.chat) or caller.language
    adventure = built_in(caller.catalog, language).get(button.game) or refuse("settled")
    if old and (title := at_stake(old)):
        if caller.origin.user not in old.table.members:
            refuse("adventure_underway")
        if button.replacing != old.table.id:
            anew = view.to(
                "button.start_anew", PlayAdventure(button.game, old.table.id), title=adventure.script.title
            )
            asked = view.t(
                "adventure.unfinished" if old.table.narrated else "adventure.campaign_here", title=title
            )
            keep = (
                view.to("button.resume", ResumeAdventure())
                if old.table.narrated
                else view.to("button.keep", ActOn(old.table.id))
            )
            return Page([asked], [keep, anew._replace(style="danger")])
    await begin(adventure, language, caller, reply, moves, services, panel)
    return None


async def begin(
    adventure: Adventure,
    language: str,
    caller: Caller,
    reply: Reply,
    moves: Moves,
    services: Services,
    panel: Panel,
) -> None:
    """In place of the chat's own table, if it has one. A group first gathers its party."""
    origin, old, alone = caller.origin, await own_table(caller), caller.origin.in_private
    caller.person()
    await (panel.forget_all() if old and old == caller.record else panel.close())
    await clear_place(caller, reply, origin.place, old, keeping=old.table.diaries if old and alone else ())
    title = adventure.script.title if alone else chat_title(caller)
    game = caller.catalog.rules[adventure.game]
    table = open_table(game, new_table_id(), title, language, NARRATOR, services.dice).table
    table = changed(table, moves=0, solo=alone)
    caller.record = TableRecord(with_diaries(table, old.table) if old and alone else table, origin.place)

    def first_move(move: AnyMove) -> None:
        offer(adventure.script, move)
        if alone:
            SetOut().play(move)

    await moves.play(first_move)


@flow.callback_query(Picked(ResumeAdventure))
async def resume(_: CallbackQuery, caller: Caller, reply: Reply) -> Next:
    return await _resume(caller, reply)


async def _resume(caller: Caller, reply: Reply) -> Page:
    record = await own_table(caller)
    if not (record and record.table.narrated):
        refuse("no_adventure")
    if caller.origin.in_private:
        turn_to(caller, reply, record)
    caller.record, view = record, caller.catalog.group_view(record.table)
    page = Page([view.t("adventure.resumed", title=steps.script_of(view.table).title)])
    if view.state.progress:
        scene = steps.present_scene(view.rules)
        page.lines += [
            view.t("event.core.SceneReached", title=scene.title),
            escape(scene.opening.passage.text),
        ]
    page.lines.append(Html())
    if waiting := list(questions.topics(view).values()):
        page += view.presenter.question(view, waiting[0])
    else:
        page += view.presenter.turn(view) if view.in_fight else narrators_question(view)
    return page


@flow.callback_query(Picked(PutAside))
async def put_aside(_: CallbackQuery, caller: Caller, reply: Reply) -> Next:
    user = caller.origin.user
    if caller.require_table().place.chat != user:
        refuse("settled")
    others = [seat for seat in await caller.tables.of_user(user) if seat.place.chat != user]
    back = None
    if len(others) == 1:
        tables.act_on(reply.commit, user, others[0].table.id)
        back = caller.t("tables.chosen", title=others[0].table.title, game=others[0].table.game)
    else:
        tables.act_on_none(reply.commit, user)
    return Page(
        [caller.t("adventure.put_aside"), back], [caller.view().to("button.resume", ResumeAdventure())]
    )


def narrators_question(view: AnyView) -> Page:
    progress = view.state.progress
    if not progress:
        ways = [Button(view.label("button.i_play"), Join()), view.do("button.begin_adventure", SetOut())]
        return Page([view.t("adventure.gather", names=[hero.who for hero in steps.heroes(view.rules)])], ways)
    if progress.paused:
        return Page([view.t("adventure.paused")], [view.do("button.read_on", ReadOn(progress.beat))])
    if not progress.over:
        return choices_card(view)
    endings = sum(bool(scene.ending) for scene in steps.script_of(view.table).scenes)
    elsewhere = view.to("button.my_tables", ListTables()) if view.table.solo else None
    return Page(
        [view.t("adventure.after", n=endings)], [*offers(view), elsewhere, view.to("button.menu", MENU)]
    )


def offers(view: AnyView) -> list[Button]:
    return [
        view.to("button.play", PlayAdventure(game), title=adventure.script.title, game=game)
        for game, adventure in built_in(view.catalog, view.t.language).items()
    ]


def at_stake(old: TableRecord | None) -> str:
    """The title of what a new adventure in this chat would put an end to, if anything."""
    if not (old and old.table.unfinished):
        return ""
    return old.table.script.title if old.table.narrated and old.table.script else old.table.title


async def own_table(caller: Caller) -> TableRecord | None:
    """The one that is played in this chat. A group whose table has a GM has no room for another."""
    origin = caller.origin
    if origin.in_private:
        seats = await caller.tables.of_user(origin.user)
        return next((seat for seat in seats if seat.place.chat == origin.user), None)
    if caller.table and not caller.table.narrated:
        refuse("table_has_gm")
    return caller.record


def _shelf(view: AnyView) -> Page:
    listed = built_in(view.catalog, view.t.language).values()
    about = [view.t("adventure.listed", title=one.script.title, about=one.script.about) for one in listed]
    leads = view.table_if_any and view.by_gm and not view.table.narrated
    lead = view.to("button.lead_at_table", Leading.scene) if leads else None
    return Page([view.t("adventure.shelf"), *about], [*offers(view), lead])
