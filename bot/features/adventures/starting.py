"""/play: beginning an adventure with no GM, with new heroes or with those who have come to an ending."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from bot.features.adventures.format.reading import Adventure
from bot.features.adventures.leading import SCRIPT, lead_scene
from bot.features.adventures.resuming import own_table, resume_adventure
from bot.features.adventures.shelf import built_in, of_this_game
from bot.features.tables.choosing import act_on
from bot.features.tables.opening import chat_title, clear_place, new_table_id
from bot.features.welcome.help import WELCOME
from bot.language.typed import Typed
from bot.play.request import Request
from bot.storage.tables import TableRecord
from bot.ui import AnyView, Button, Flow, Html, Next, Offered, Page, short
from rules.core import AnyMove, AnyTable, Character, changed, refuse
from rules.core.adventure.playing import SetOut, go_on_to, offer
from rules.core.diaries import with_diaries
from rules.core.engine import open_table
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


def sequel_button(view: AnyView) -> Button | None:
    """For heroes who have come to the end of the adventure before it."""
    table = view.table_if_any
    if not (table and table.script and not table.unfinished and living(table)) or view.actor.behind_screen:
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
        return ", ".join(hero.name for hero in living(old.table))
    return old.table.script.title if old.table.narrated and old.table.script else old.table.title


def _goes_on(old: TableRecord, game: str) -> bool:
    return not old.table.unfinished and old.table.game == game and bool(living(old.table))


def living(table: AnyTable) -> list[Character]:
    return list(filter(None, map(table.character_of, table.members)))


def _leads(view: AnyView) -> bool:
    return view.by_gm and not view.table.narrated


def _shelf(view: AnyView) -> Page:
    lead = view.to("button.lead_at_table", lead_scene()) if _leads(view) else None
    free = view.table_if_any and view.table.open_play
    back = view.to("button.open_play", resume_adventure()) if free else None
    more = [sequel_button(view) or view.to("button.sequels", list_sequels()), lead or back]
    return Page([view.t("adventure.shelf"), *_about(view, _firsts(view))], [*offers(view), *more])


@flow.adds(SCRIPT, 60)
def play_instead(view: AnyView) -> Offered:
    if not view.table.script:
        yield view.to("button.play_instead", list_adventures())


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
