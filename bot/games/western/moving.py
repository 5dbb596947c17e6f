"""Moving: each way says where it ends and what it brings."""

import re
from typing import NamedTuple

from bot.games.western import places, words
from bot.games.western.articles import explained
from bot.games.western.field import show_field, sketch
from bot.games.western.words import WesternView
from bot.language.names import Named, mentions, owner
from bot.language.typed import Typed
from bot.language.words import words as spellings
from bot.play.request import Request
from bot.ui import Button, Flow, Html, Next, Page, Step, joined, said
from rules.core import Command, changed, refuse
from rules.core.limits import fold
from rules.core.script import Place
from rules.western import ground, strides
from rules.western.field import Go, Put, TakeStance
from rules.western.state import Fighter, Gait, Spot, Stance
from rules.western.strides import GAITS, LeftField, Moved, TookStance
from rules.western.table import free_to_choose
from rules.western.targets import target_of
from rules.western.threats import threatened

flow = Flow()
_STANCES = {
    "words.western.prone": Stance.PRONE,
    "words.western.in_cover": Stance.COVER,
    "words.western.stand": Stance.OPEN,
}


class Way(NamedTuple):
    label: str
    line: Html


def way(view: WesternView, go: Go, heading: str) -> Way:
    """The label has room for the weightiest of what the move brings, and the line says it all."""
    state, fighter = view.state, view.peek.character(go.character)
    leg, whole = go.leg(view.peek), abs(go.at - ground.spot_of(state, fighter).at)
    there = strides.after(state, fighter, leg)
    then = state.with_figure(there)
    target, threats = target_of(then, there), threatened(then, there)
    angle = ground.angle_of(then, there, target) if target else "front"
    held = {
        "leaves": strides.leaves(state, fighter, leg),
        "advance": ground.faces_bullets(then, there),
        "melee": ground.in_melee(then, there),
        "sprint": leg.gait == "sprint",
        "flank": angle == "flank",
        "rear": angle == "rear",
        "cover": leg.stance is Stance.COVER,
        "jog": leg.gait == "jog",
        "steel": "steel" in threats,
        "menace": "menace" in threats,
        "open": leg.stance is Stance.OPEN,
    }
    brings, penalty = [name for name, holds in held.items() if holds], -state.house.jog_penalty
    short = leg.end != Spot(go.at, go.aside)
    metres = (
        view.t("western.metres_of", n=leg.metres, whole=whole)
        if short
        else view.t("western.metres", n=leg.metres)
    )
    # A whole turn is too high a price to leave unsaid, and is told with what it buys.
    named = [name for name in brings if name != "sprint"][:1] + ["sprint"] * held["sprint"]
    first = ", ".join(
        view.label(f"western.brings.{name}", n=penalty) for name in named if name != "open" or len(named) == 1
    )
    every = [view.t(f"western.brings.{name}", n=penalty) for name in brings]
    end = _end(view, ground.place_at(state, leg.end), leg.end.at)
    return Way(
        view.label("western.button.go", heading=heading, metres=metres, brings=first),
        view.t("western.way", gait=leg.gait, metres=metres, end=end, brings=joined(every)),
    )


def _end(view: WesternView, place: Place | None, at: int) -> str:
    """«к бочкам», or the mark in the open."""
    if not place:
        return view.label("western.to_point", at=at)
    heading = places.toward(view, place)
    return heading[0].lower() + heading[1:]


def heading_of(view: WesternView, kind: str, about: int, go: Go) -> str:
    place = ground.place_at(view.state, Spot(go.at, go.aside))
    if kind == "close":
        return view.label("western.toward_as_is", name=view.name(view.peek.character(about).name))
    return places.toward(view, place) if place and kind != "retreat" else view.label("western.back")


@flow.step
def pick_mover(view: WesternView) -> Page | Step:
    own = [view.peek.character(one.id) for one in view.table.played_by(view.actor.id)]
    if view.by_gm:
        present = (one for one in view.state.characters if one.here)
        return words.choose(view, "western.move.who", present, lambda id: put_where(id))
    free = [one for one in own if one.conscious and not one.panic and strides.gaits(view.state, one)]
    if len(free) > 1:
        return words.choose(view, "western.who", free, lambda id: pick_way(id))
    return pick_way((free or [view.my_character()])[0].id)


@flow.step
def pick_way(view: WesternView, character: int, gait: Gait | None = None) -> Page | Step:
    state, fighter = view.state, free_to_choose(view.peek, character)
    if not state.fight:
        return put_where(character)
    left = strides.gaits(state, fighter) or refuse("western.moved", name=fighter.name)
    gait = gait if gait in left else None
    ways: dict[Spot, tuple[Go, Way]] = {}
    for kind in ("move", "close", "retreat"):
        for option in (one for one in view.game.options(state, fighter) if one.kind == kind):
            assert isinstance(option.move, Go)
            go = changed(option.move, gait=gait)
            if (goal := Spot(go.at, go.aside)) not in ways and view.may(go):
                ways[goal] = go, way(view, go, heading_of(view, kind, option.about, go))
    stances = [
        view.do(f"western.button.stance.{int(stance)}", TakeStance(state.beat, character, stance))
        for stance in (Stance.COVER, Stance.PRONE)
    ]
    gaits = [
        view.to("western.button.gait", pick_way(character, one), gait=one or "any")
        for one in (None, *left)
        if one != gait and len(left) > 1
    ]
    house = state.house
    lines = [
        view.t("western.move.title", who=fighter.who, position=words.position(view, fighter, full=True)),
        sketch(view, most=400),
        view.t(
            "western.move.gaits", walk=house.walk, jog=house.jog, sprint=house.sprint, n=-house.jog_penalty
        )
        if len(left) > 1
        else view.t("western.move.walk_only", walk=house.walk),
        view.t("western.move.gait", gait=gait) if gait else None,
    ]
    offered = [stances[0], *(Button(shown.label, go) for go, shown in ways.values()), stances[1]]
    return Page(lines, [*offered, *gaits, view.to("western.button.picture", show_field())])


@flow.step
def put_where(view: WesternView, character: int) -> Page:
    fighter, state = view.peek.own(character), view.state
    if state.fight:
        view.peek.gm_only()
    here = ground.spot_of(state, fighter)
    offered = [
        view.do(
            "western.button.put",
            Put((character,), p.at, p.aside),
            name=view.name(places.name_of(view, p), 16),
            at=p.at,
        )
        for p in ground.places(state)
        if ground.spot_at(p) != here or fighter.fled
    ]
    stances = [
        view.do(f"western.button.stance.{int(s)}", Put((character,), here.at, here.aside, s)) for s in Stance
    ]
    by_rules = state.fight and fighter.conscious and not fighter.panic and strides.gaits(state, fighter)
    return Page(
        [
            view.t("western.put.title", who=fighter.who, position=words.position(view, fighter, full=True)),
            sketch(view, most=400),
        ],
        [*offered, *stances, view.to("western.button.by_rules", pick_way(character)) if by_rules else None],
    )


@flow.step
def confirm_leaving(view: WesternView, character: int, at: int, gait: Gait | None) -> Page:
    view.require(go := Go(view.state.beat, character, at, gait=gait))
    title = view.t(
        "western.move.leaving", who=view.peek.character(character).who, n=view.state.house.leave_beyond
    )
    return Page(
        [title],
        [
            Button(way(view, go, view.label("western.back")).label, go),
            view.to("western.button.move", pick_way(character)),
        ],
    )


def take_gait(text: Typed) -> Gait | None:
    return text.one_of({f"words.western.{gait}": gait for gait in GAITS})


@flow.command("move")
async def typed_move(req: Request, arguments: str) -> Next:
    """The GM puts those whom they name there at once, unless they name a gait too."""
    view: WesternView = req.view
    if not arguments:
        return pick_mover()
    text = Typed(re.sub(r"→|->", " ", arguments))
    movers, gait = _take_movers(view, text), take_gait(text)
    if not movers:
        if view.by_gm and not view.table.character_of(view.actor.id):
            refuse("western.move_whom", piece=arguments[:40])
        fighter = view.my_character()
    else:
        fighter = view.peek.own(movers[0])
    puts = not view.in_fight or (view.by_gm and bool(movers) and not gait)
    if not text.rest:
        return put_where(fighter.id) if puts else pick_way(fighter.id, gait)
    goal, stance = _destination(view, fighter, text)
    if puts:
        spot = goal or ground.spot_of(view.state, fighter)
        return Put(tuple(movers or [fighter.id]), spot.at, spot.aside, stance or Stance.OPEN)
    moves = [_own_move(view, view.peek.character(id), goal, stance, gait) for id in movers or [fighter.id]]
    if (
        isinstance(go := moves[0], Go)
        and len(moves) == 1
        and view.may(go)
        and strides.leaves(view.state, fighter, go.leg(view.peek))
    ):
        return confirm_leaving(fighter.id, go.at, gait)
    return moves[0] if len(moves) == 1 else view.those_that_apply(moves)


def _own_move(
    view: WesternView, fighter: Fighter, goal: Spot | None, stance: Stance | None, gait: Gait | None
) -> Command:
    here, beat = ground.spot_of(view.state, fighter), view.state.beat
    if stance is Stance.COVER:
        goal = goal or ground.nearest_cover(view.state, fighter)
    if goal and goal != here:
        return (
            refuse("western.one_move")
            if stance is Stance.PRONE
            else Go(beat, fighter.id, goal.at, goal.aside, gait)
        )
    if stance is None and (fighter.stance is Stance.COVER or not ground.has_cover(view.state, here)):
        refuse("western.there_already", name=fighter.name)
    return TakeStance(beat, fighter.id, Stance.COVER if stance is None else stance)


def _present(view: WesternView) -> list[Named]:
    return view.named(one for one in view.state.characters if one.here)


def _take_movers(view: WesternView, text: Typed) -> list[int]:
    """The names that it begins with. One after «к», or a player's name for somebody else, is where to go."""
    movers: list[int] = []
    if view.by_gm and (side := text.one_of({"words.western.heroes": 0, "words.western.foes": 1})) is not None:
        return [one.id for one in view.state.standing if one.side == side] or refuse("nobody")
    own, end = {one.id for one in view.table.played_by(view.actor.id)}, 0
    for mention in mentions(text.rest, _present(view)):
        gap = fold(text.rest[end : mention.start]).strip()
        listed = (gap == "," or gap in spellings("words.names.and")) if movers else not gap
        id = owner(text.rest, mention) if listed else 0
        # «Кира Бочки» from another player is refused as not theirs, and «Кира» alone is where they go.
        if not listed or not (view.by_gm or id in own or places.find(view, text.rest[mention.end :]).places):
            break
        movers.append(id)
        end = mention.end
    text.rest = text.rest[end:].strip(" ,:")
    return movers


def _destination(view: WesternView, fighter: Fighter, text: Typed) -> tuple[Spot | None, Stance | None]:
    state, whole, here = view.state, text.rest, ground.spot_of(view.state, fighter)
    goal: Spot | None = None
    if (found := places.find(view, whole)).places:
        goal = ground.spot_at(places.only(view, found, whole))
        text.rest = f"{whole[: found.start]} {whole[found.end :]}".strip()
    elif named := text.people(_present(view)):
        goal = ground.spot_of(state, view.peek.character(named[0]))
    elif step := text.one_of({"words.western.backward": 1, "words.western.forward": -1}):
        metres = text.take(places.metres_pattern(unit=False))
        far = abs(int(metres[1])) if metres else state.house.sprint if step > 0 else state.house.walk
        goal = Spot(here.at + step * ground.way_out(state, fighter) * far)
    elif metres := text.take(places.metres_pattern(unit=False)):
        goal = Spot(int(metres[1]))
    stance = text.one_of(_STANCES)
    while text.word("words.western.at") or text.word("words.western.to") or text.word("words.names.articles"):
        pass
    if goal is None and stance is None:
        places.only(view, found, whole)
    text.done("western.usage.move")
    return goal, stance


@flow.line
def moved(view: WesternView, event: Moved) -> Html:
    verb = view.t(f"western.drive.{event.drive}") if event.drive else view.t(f"western.goes.{event.gait}")
    # A typed /move picks its own gait, so its player is told the price.
    played = any(one.id == event.who.id and one.player for one in view.state.characters)
    costs = event.drive in ("steel", "wavering") if event.drive else played
    return joined(
        [
            said(view, event, verb=verb, where=_end(view, event.place, event.at)),
            view.t("western.took.1") if event.stance is Stance.COVER else None,
            view.t("western.upon", who=event.upon) if event.upon else None,
            view.t("western.whole_turn") if event.gait == "sprint" and costs else None,
        ],
        ", ",
    )


flow.variant(TookStance, lambda event: "forced" if event.drive else "")
explained(flow, "moving", Moved, TookStance)
flow.events(LeftField, rule="moving")
