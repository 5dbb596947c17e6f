"""/play: beginning an adventure with no GM, putting it aside and coming back to it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from bot.features.adventures.choosing import (
    choices_card,
    is_paused,
    laggards,
    who_is_absent,
)
from bot.features.adventures.format.reading import Adventure
from bot.features.adventures.leading import SCRIPT, lead_scene
from bot.features.adventures.shelf import built_in, of_this_game
from bot.features.heroes.growth import my_growth
from bot.features.tables.choosing import act_on, sit_down, turn_to
from bot.features.tables.opening import chat_title, clear_place, confirm_deleting, new_table_id
from bot.features.welcome.help import WELCOME
from bot.language.typed import Typed
from bot.play.request import AFTERMATH, Request
from bot.storage.tables import TableRecord
from bot.ui import AnyView, Button, Flow, Html, Next, Offered, Page, questions, short
from bot.ui.menus import MENU
from bot.ui.questions import FOLLOW_UP, ONWARD, page_of, turn_card
from bot.ui.texts import escape
from bot.ui.view import group_view
from rules.core import AnyMove, AnyTable, Character, Event, changed, refuse
from rules.core.adventure import steps
from rules.core.adventure.playing import ReadOn, SetOut, go_on_to, offer
from rules.core.cast import Join
from rules.core.diaries import with_diaries
from rules.core.engine import Outcome, open_table
from rules.core.limits import look
from rules.core.table import NARRATOR

flow = Flow()


@flow.command("play")
async def play_typed(req: Request, arguments: str) -> Next:
    view = req.view
    game = _named(view, Typed(arguments))
    if _leads(view) and not req.origin.in_private:
        return lead_scene()
    if game and req.origin.user > 0:
        return play_adventure(game)
    if _leads(view) and view.table.script:
        return lead_scene()
    own = await own_table(req)
    if own and own.table.narrated and own.table.unfinished:
        return resume_adventure()
    return lead_scene() if _leads(view) else _shelf(view)


def _named(view: AnyView, text: Typed) -> str:
    """By its title, or by its game and its number."""
    shelf = built_in(view.registry, view.t.language)
    typed = look(text.rest)
    if titled := next((key for key, one in shelf.items() if look(one.script.title) == typed), ""):
        return titled
    game = text.one_of({f"words.game.{game}": game for game in view.registry.games if game in shelf}) or ""
    sequels = {key.removeprefix(game): key for key, one in shelf.items() if one.game == game and key != game}
    named = text.named(sequels | {"1": game}) if game else []
    text.done("no_such_adventure")
    return next(iter(named), game)


@flow.action
async def list_adventures(req: Request) -> Next:
    return _shelf(req.view)


@flow.action
async def list_sequels(req: Request) -> Next:
    view = req.view
    listed = {key: one for key, one in built_in(view.registry, view.t.language).items() if key != one.game}
    return Page([view.t("adventure.sequels"), *_about(view, listed)], _buttons(view, listed))


@flow.action
async def play_adventure(req: Request, key: str, replacing: str = "") -> Next:
    view, old = req.view, await own_table(req)
    language = await req.tables.language_of(req.origin.place.chat) or req.language
    adventure = built_in(req.registry, language).get(key) or refuse("settled")
    if old and (title := at_stake(old)):
        if req.origin.user not in old.table.members and old.table.unfinished:
            refuse("adventure_underway")
        if replacing != old.table.id:
            return _ask_first(view, old, title, key, adventure)
    await _begin_anew(adventure, language, req)
    return None


def _ask_first(view: AnyView, old: TableRecord, title: str, key: str, adventure: Adventure) -> Page:
    table, new = old.table, adventure.script.title
    anew = view.to("button.start_anew", play_adventure(key, table.id), title=new)
    if not table.narrated:
        asked, keep = "adventure.campaign_here", view.to("button.keep", act_on(table.id))
    elif table.unfinished:
        asked, keep = "adventure.unfinished", view.to("button.resume", resume_adventure())
    else:
        anew = view.to("button.new_hero", play_adventure(key, table.id))
        if _goes_on(old, adventure.game):
            asked, keep = (
                "adventure.same_hero",
                view.to("button.same_hero", play_on(key), name=short(title, 20)),
            )
        else:
            asked, keep = "adventure.hero_lost", view.to("button.keep_hero", resume_adventure())
    return Page([view.t(asked, title=title)], [keep, anew._replace(style="danger")])


@flow.action
async def play_on(req: Request, key: str) -> None:
    old = await own_table(req) or refuse("no_adventure")
    adventure = built_in(req.registry, old.table.language).get(key) or refuse("settled")
    if not _goes_on(old, adventure.game):
        refuse("story_moved_on")
    await begin(adventure, old.table.language, req)


async def begin(adventure: Adventure, language: str, req: Request) -> None:
    """With the heroes who have come to an ending in this chat, if it is of their game."""
    old = await own_table(req)
    if not (old and _goes_on(old, adventure.game)):
        await _begin_anew(adventure, language, req)
        return
    req.person()
    await req.panel.close()
    req.record = old
    await req.play(partial(go_on_to, adventure.script))


async def _begin_anew(adventure: Adventure, language: str, req: Request) -> None:
    """In place of the chat's own table, if it has one. A group first gathers its party."""
    origin, old, alone = req.origin, await own_table(req), req.origin.in_private
    req.person()
    await (req.panel.forget_all() if old and old == req.record else req.panel.close())
    await clear_place(req, origin.place, old, keeping=old.table.diaries if old and alone else ())
    title = adventure.script.title if alone else chat_title(req)
    game = req.registry.games[adventure.game]
    table = open_table(game, new_table_id(), title, language, NARRATOR, req.services.dice).table
    table = changed(table, moves=0, solo=alone)
    req.record = TableRecord(with_diaries(table, old.table) if old and alone else table, origin.place)

    def first_move(move: AnyMove) -> None:
        offer(adventure.script, move)
        if alone:
            SetOut().play(move)

    await req.play(first_move)


@flow.action
async def resume_adventure(req: Request) -> Page:
    record = await own_table(req)
    if not (record and record.table.narrated):
        refuse("no_adventure")
    if req.origin.in_private:
        turn_to(req, record)
    req.record, view = record, group_view(req.registry, record.table)
    page = Page([view.t("adventure.resumed", title=steps.script_of(view.table).title)])
    if view.table.open_play:
        page = Page([view.t("open_play.title")])
    elif view.state.progress:
        scene = steps.present_scene(view.peek)
        page.lines += [
            view.t("event.core.SceneReached", title=scene.title),
            escape(scene.aloud(scene.opening.passage)),
        ]
    page.lines.append(Html())
    if waiting := list(questions.topics(view).values()):
        page += page_of(view, waiting[0])
    else:
        page += (
            turn_card(view) if view.in_fight else (questions.onward(view, ()) or refuse("nothing_waits")).page
        )
    return page


@flow.action
async def put_aside(req: Request) -> Next:
    user = req.origin.user
    if req.require_table().place.chat != user:
        refuse("settled")
    others = [seat for seat in await req.tables.of_user(user) if seat.place.chat != user]
    back = None
    if len(others) == 1:
        req.records.act_on(user, others[0].table.id)
        back = req.t("tables.chosen", title=others[0].table.title, game=others[0].table.game)
    else:
        req.records.act_on_none(user)
    return Page([req.t("adventure.put_aside"), back], [req.view.to("button.resume", resume_adventure())])


def narrators_question(view: AnyView) -> Page:
    progress = view.state.progress
    if not progress:
        ways = [Button(view.label("button.i_play"), Join()), view.do("button.begin_adventure", SetOut())]
        return Page([view.t("adventure.gather", names=[hero.who for hero in steps.heroes(view.peek)])], ways)
    if progress.paused:
        return Page([view.t("adventure.paused")], [view.do("button.read_on", ReadOn(progress.beat))])
    if not progress.over:
        return choices_card(view)
    return _ending_card(view)


def _ending_card(view: AnyView) -> Page:
    table, script = view.table, steps.script_of(view.table)
    endings = sum(bool(scene.ending) for scene in script.scenes)
    grows = any(view.story.lives.of(hero.id).growth for hero in _living(table))
    offered = [
        _sequel(view),
        view.to("button.pick_growth", my_growth()) if grows else None,
        view.to("button.open_play", resume_adventure()) if table.open_play else None,
        view.to("button.other_adventure", list_adventures()),
    ]
    lines = [
        view.t("adventure.after", n=endings) if endings > 1 else None,
        view.t("adventure.goes_on" if _living(table) else "adventure.again"),
    ]
    return Page(lines, offered)


def _sequel(view: AnyView) -> Button | None:
    """For heroes who have come to the end of the adventure before it."""
    table = view.table_if_any
    if not (table and table.script and not table.unfinished and _living(table)) or view.actor.behind_screen:
        return None
    for (_, ended), (key, following) in pairwise(of_this_game(view).items()):
        if ended.script.title == table.script.title:
            return view.to("button.sequel", play_on(key), title=following.script.title)
    return None


def offers(view: AnyView) -> list[Button]:
    return _buttons(view, _firsts(view))


def _firsts(view: AnyView) -> dict[str, Adventure]:
    return {key: one for key, one in built_in(view.registry, view.t.language).items() if key == one.game}


def _buttons(view: AnyView, listed: Mapping[str, Adventure]) -> list[Button]:
    return [
        view.to("button.play", play_adventure(key), title=one.script.title, game=one.game)
        for key, one in listed.items()
    ]


def _about(view: AnyView, listed: Mapping[str, Adventure]) -> list[Html]:
    return [
        view.t("adventure.listed", title=one.script.title, about=one.script.about) for one in listed.values()
    ]


def at_stake(old: TableRecord | None, game: str = "") -> str:
    """What a new adventure in this chat would put an end to, if anything: a title, or after an ending, names.

    With its `game`, heroes who would go on into it are not at stake.
    """
    if not old or _goes_on(old, game):
        return ""
    if not old.table.unfinished:
        return ", ".join(hero.name for hero in _living(old.table))
    return old.table.script.title if old.table.narrated and old.table.script else old.table.title


def _goes_on(old: TableRecord, game: str) -> bool:
    return not old.table.unfinished and old.table.game == game and bool(_living(old.table))


def _living(table: AnyTable) -> list[Character]:
    return list(filter(None, map(table.character_of, table.members)))


async def own_table(req: Request) -> TableRecord | None:
    """The one that is played in this chat. A group whose table has a GM has no room for another."""
    origin = req.origin
    if origin.in_private:
        seats = await req.tables.of_user(origin.user)
        return next((seat for seat in seats if seat.place.chat == origin.user), None)
    if req.table and not req.table.narrated:
        refuse("table_has_gm")
    return req.record


def _leads(view: AnyView) -> bool:
    return view.by_gm and not view.table.narrated


def _shelf(view: AnyView) -> Page:
    lead = view.to("button.lead_at_table", lead_scene()) if _leads(view) else None
    more = [_sequel(view) or view.to("button.sequels", list_sequels()), lead]
    return Page([view.t("adventure.shelf"), *_about(view, _firsts(view))], [*offers(view), *more])


@flow.adds(SCRIPT, 60)
def play_instead(view: AnyView) -> Offered:
    if not view.table.script:
        yield view.to("button.play_instead", list_adventures())


@flow.adds(AFTERMATH, 60)
async def aftermath(req: Request, outcome: Outcome) -> None:
    record = req.require_table()
    if record.place.chat == req.origin.user and record.version and req.table_here != record.table.id:
        await sit_down(req, unawares=True)


@flow.adds(WELCOME, 20)
def in_welcome(view: AnyView) -> Offered:
    table = view.table_if_any
    if table and table.open_play:
        return [
            view.to("button.open_play", resume_adventure()),
            view.to("button.other_adventure", list_adventures()),
        ]
    if table and table.narrated and table.unfinished and not view.actor.behind_screen:
        return [view.to("button.resume", resume_adventure())]
    return offers(view)


@flow.adds(MENU, 20)
def in_menu(view: AnyView) -> Offered:
    if not view.table.narrated:
        return
    here = not view.actor.behind_screen
    yield _sequel(view)
    if here and view.table.open_play:
        yield view.to("button.open_play", resume_adventure())
    elif here and view.table.unfinished:
        yield view.to("button.resume", resume_adventure())
    if laggards(view):
        yield view.to("button.absent", who_is_absent())
    if here and view.table.solo:
        yield view.to("button.put_aside", put_aside())
    yield view.to("button.other_adventure", list_adventures())
    if view.actor.id in view.table.members:
        yield view.to("button.delete_adventure", confirm_deleting())


flow.add(ONWARD, lambda view, _: narrators_question(view) if view.table.narrated else None, 10)


@flow.adds(FOLLOW_UP, 10)
def ask_the_party(view: AnyView, events: Sequence[Event]) -> questions.Question | None:
    draw = partial(narrators_question, view)
    return questions.own(view, f"onward{view.table.moves}", (), draw) if is_paused(view) else None
