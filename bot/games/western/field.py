"""Laying out the field, and showing it: a picture, and a sketch in one line."""

from bot.features.adventures.format.places import read_places
from bot.games.western import places
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.play.request import AFTERMATH, Request
from bot.storage.chart import Plan, Row, Token
from bot.storage.tables import Place as Chat
from bot.ui import Flow, Html, Next, Page, joined, said
from bot.ui.texts import short
from bot.ui.view import group_view
from rules.core import refuse
from rules.core.engine import Outcome
from rules.core.fights import FightStarted
from rules.core.script import Place
from rules.western import ground
from rules.western.field import FieldLaid, LayField, Placed
from rules.western.state import Fighter, Side, Spot, Stance, Weapon

flow = Flow()
_MOST_SKETCHED = 5


@flow.command("field")
async def typed_field(req: Request, arguments: str) -> Next:
    view = req.view
    if arguments:
        view.peek.gm_only()
        lay = LayField(places.read_field(view, arguments))
        return confirm_field(arguments) if view.in_fight else lay
    return pick_field() if view.by_gm and not (view.state.field or view.in_fight) else show_field()


@flow.gm_step
def confirm_field(view: WesternView, text: str) -> Page:
    view.require(lay := LayField(places.read_field(view, text)))
    return Page(
        [_listed(view, lay.places), view.t("western.field.again")], [view.do("western.button.lay", lay)]
    )


@flow.gm_step
def pick_field(view: WesternView) -> Page:
    ready = {name: places.ready_field(view, name) for name in places.READY}
    names = {name: view.label(f"western.ready_name.{name}") for name in ready}
    lines = [view.t("western.field.ready", name=names[n], places=_listed(view, ready[n])) for n in ready]
    return Page(
        [view.t("western.field.pick"), *lines, view.t("western.field.again") if view.in_fight else None],
        [
            *(
                view.to("western.button.ready", lay_ready(n), name=names[n])
                for n in ready
                if ready[n] != view.state.field
            ),
            view.to("western.button.own_field", ask_field()),
            view.do("western.button.usual_field", LayField(), metres=view.state.house.usual_distance),
            view.to("western.button.picture", show_field()),
        ],
    )


@flow.gm_step
def lay_ready(view: WesternView, name: str) -> LayField:
    return LayField(places.ready_field(view, name if name in places.READY else refuse("settled")))


@flow.gm_step
def ask_field(view: WesternView) -> Page:
    return Page(
        [view.t("western.field.ask"), view.t("western.field.again") if view.in_fight else None], asks=True
    )


@flow.answer(ask_field)
async def take_field(req: Request, text: str) -> Next:
    return LayField(places.read_field(req.view, text))


@flow.action
async def show_field(req: Request) -> Next:
    _send_picture(req, req.view, req.origin.place)
    return None


@flow.adds(AFTERMATH, 15)
async def picture_at_the_start(req: Request, outcome: Outcome) -> None:
    if outcome.table.state.fight and any(isinstance(e, FightStarted | FieldLaid) for e in outcome.events):
        _send_picture(req, group_view(req.registry, outcome.table), req.require_table().place)


def _send_picture(req: Request, view: WesternView, chat: Chat) -> None:
    req.reply.file(
        chat, Page([sketch(view, most=900)]), method="sendPhoto", file_name="field.jpg", plan=plan(view)
    )


def _occupied(view: WesternView) -> dict[Spot, list[Fighter]]:
    """Every place, and every point at which somebody is, from the least metres on."""
    spots: dict[Spot, list[Fighter]] = {ground.spot_at(place): [] for place in ground.places(view.state)}
    for fighter in sorted(view.state.characters, key=lambda one: one.side):
        if fighter.here and not fighter.fled:
            spots.setdefault(ground.spot_of(view.state, fighter), []).append(fighter)
    return dict(sorted(spots.items(), key=lambda pair: (pair[0].at, pair[0].aside)))


def sketch(view: WesternView, most: int = 2000) -> Html:
    """On a long field, only the places where somebody is."""
    points, few = [], len(ground.places(view.state)) <= _MOST_SKETCHED
    for spot, fighters in _occupied(view).items():
        place = ground.place_at(view.state, spot)
        counts = {side: sum(f.side is side and f.conscious for f in fighters) for side in Side}
        marks = "".join(
            view.label(f"western.mark.{int(side)}") * (n if n < 3 else 1) + f"×{n}" * (n > 2)
            for side, n in counts.items()
        )
        if marks or (place and few):
            name = short(places.name_of(view, place), 16) if place else ""
            signs = "🛡" * place.cover + "↗" * place.aside if place else ""
            at = view.t("number" if place else "western.metres", n=spot.at)
            points.append(joined([joined([name, at], " "), signs + marks], "\N{NO-BREAK SPACE}"))
    while sum(map(len, points)) + 3 * len(points) > most:
        points.pop()
    return view.t("western.sketch", points=joined(points, " | "))


def plan(view: WesternView) -> Plan:
    """Only what the whole table knows."""
    rows = []
    for spot, fighters in _occupied(view).items():
        place = ground.place_at(view.state, spot)
        tokens = [Token(f.name, _note(view, f), f.side is Side.FOES, not f.conscious) for f in fighters]
        name, notes = (places.name_of(view, place), _features(view, place)) if place else ("", [])
        cover = bool(place and place.cover)
        rows.append(Row(spot.at, name, ", ".join(notes), cover, spot.aside, tokens))
    title = (
        view.label("western.plan.turn", turn=view.state.turn) if view.in_fight else view.label("western.plan")
    )
    return Plan(title, view.label("western.plan.unit"), rows)


def _note(view: WesternView, fighter: Fighter) -> str:
    if not fighter.conscious:
        return view.label("western.tag.down")
    notes = [
        f"western.behaviour.{fighter.panic.behaviour}" if fighter.panic else None,
        f"western.stance.{int(fighter.stance)}"
        if fighter.stance is not Stance.OPEN and not fighter.panic
        else None,
        f"western.weapon.{int(fighter.weapon)}" if fighter.weapon is not Weapon.FIREARM else None,
    ]
    return ", ".join(view.label(key) for key in notes if key)


def _features(view: WesternView, place: Place) -> list[str]:
    held = {"cover": place.cover, "aside": place.aside}
    return [view.label(f"western.feature.{name}") for name, has in held.items() if has]


def _listed(view: WesternView, field: tuple[Place, ...]) -> Html:
    def one(place: Place) -> Html:
        terms = joined([view.t("western.metres", n=place.at), *_features(view, place)], ", ")
        return view.t("western.field.place", name=places.name_of(view, place), terms=terms)

    return joined(map(one, sorted(field, key=lambda place: place.at)), ", ")


@flow.line
def laid(view: WesternView, event: FieldLaid) -> Html:
    first, last = (places.name_of(view, event.places[n]) for n in (0, -1))
    return said(view, event, places=_listed(view, event.places), first=first, last=last)


@flow.line
def placed(view: WesternView, event: Placed) -> Html:
    return said(view, event, where=places.where(view, event.place, event.at))


flow.overrides(read_places)(places.read_field)
explained(flow, "position", FieldLaid)
flow.events(Placed, rule="position")
