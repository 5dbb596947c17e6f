"""/grow: the GM grants growth, and the hero's player says what it goes to."""

from collections.abc import Sequence

from bot.features.sheets.sheets import SHEET, owns, show_sheet
from bot.features.story.hub import STORY
from bot.language.names import refuse_unknown
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Offered, Page, Step, per_game, said, short
from bot.ui.cards import REACTIONS
from rules.core import Event, by_id, refuse
from rules.core.engine import together
from rules.core.story.lives import GrantGrowth, Grew, Grow, GrowthGranted

flow = Flow()


@per_game
def improvement_name(view: AnyView, key: str) -> str:
    return view.label(f"{view.table.game}.value.{key}")


@flow.command("grow", rare=True)
async def grow_typed(req: Request, arguments: str) -> Next:
    """The GM's «всем», «Кира» or «Кира Взлом». A player's own words name what their growth goes to."""
    view, text = req.view, Typed(arguments)
    if not arguments:
        return growth()
    everyone = text.word("words.everyone")
    named = text.people(view.nameable(), req.replied if view.by_gm else None)
    if not text.rest:
        return (
            GrantGrowth(view.with_party(named) if everyone and named else named) if view.by_gm else growth()
        )
    mine = view.table.character_of(view.actor.id)
    if not (named or everyone or mine):
        refuse_unknown(text.rest.split()[0], view.nameable(), "grow_usage") if view.by_gm else refuse(
            "join_first"
        )
    heroes = view.with_party(named) if everyone else named or (view.my_character().id,)
    keys = [key for id in heroes for key in view.game.stage.improvements(view.peek, view.peek.character(id))]
    known = {improvement_name(view, key): key for key in keys}
    meant = text.named(known)
    if text.rest or len(meant) != 1:
        refuse("grow_what", piece=text.rest[:40] or arguments[:40], known=", ".join(known) or "—")
    waits = {id: bool(view.story.lives.of(id).growth) for id in heroes}
    return together(*(Grow(id, meant[0], gift=view.by_gm and not waits[id]) for id in heroes))


@flow.step
def growth(view: AnyView) -> Step:
    mine = view.table.character_of(view.actor.id)
    return who_grows() if view.by_gm and not (mine and view.story.lives.of(mine.id).growth) else my_growth()


@flow.gm_step
def who_grows(view: AnyView) -> Page:
    view.require(GrantGrowth())
    heroes = [one for one in view.state.characters if one.player]
    offered = [view.button(view.name(one.name, 18), GrantGrowth((one.id,))) for one in heroes]
    return Page([view.t("growth.whom")], [view.do("button.growth_for_all", GrantGrowth()), *offered])


@flow.step
def my_growth(view: AnyView) -> Page | Step:
    due = [one for one in view.state.characters if view.story.lives.of(one.id).growth and owns(view, one)]
    due = [one for one in due if one.player == view.actor.id] or due
    if not due:
        refuse("settled") if view.by_gm else refuse("no_growth", name=view.my_character().name)
    if len(due) == 1:
        return pick_growth(due[0].id)
    return Page(
        [view.t("growth.whose")], [view.button(view.name(one.name, 18), pick_growth(one.id)) for one in due]
    )


@flow.step
def pick_growth(view: AnyView, character: int) -> Page:
    hero, more = view.peek.own(character), view.story.lives.of(character).growth > 1
    keys = view.game.stage.improvements(view.peek, hero) or refuse("cannot_grow", name=hero.name)
    view.require(Grow(character, keys[0]))
    then = show_sheet(character) if more else None
    offered = [
        view.button(short(improvement_name(view, key), 18), Grow(character, key), then) for key in keys
    ]
    own = f"growth.pick.{view.table.game}"
    return Page([view.t(own if own in view.t else "growth.pick", who=hero.who)], offered)


@flow.adds(SHEET, 71)
def on_sheet(view: AnyView, character: int) -> Page:
    if not (hero := by_id(view.state.characters, character)):
        return Page()
    if waiting := view.story.lives.of(character).growth:
        pick = view.to("button.pick_growth", pick_growth(character)) if owns(view, hero) else None
        return Page([view.t("growth.waits", n=waiting)], [pick])
    return Page(
        [], [view.for_gm(view.do("button.grant_growth", GrantGrowth((character,)))) if hero.player else None]
    )


@flow.adds(STORY, 78)
def in_story(view: AnyView) -> Offered:
    waits = any(view.story.lives.of(one.id).growth for one in view.table.played_by(view.actor.id))
    return [view.to("button.growth", growth())] if waits or view.may(GrantGrowth()) else []


@flow.adds(REACTIONS, 78)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    if any(isinstance(event, GrowthGranted) for event in events):
        yield view.to("button.pick_growth", my_growth())


@flow.line
def grew(view: AnyView, event: Grew) -> Html:
    return said(view, event, "" if event.now is None else "number", name=improvement_name(view, event.key))


flow.events(GrowthGranted, role="record")
