"""/stress, and the panel in which the GM marks it."""

from typing import Any

from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, Step, joined, per_game, said
from bot.ui.menus import GM_MENU
from bot.ui.texts import strip
from bot.ui.view import Menu
from rules.core import changed, refuse
from rules.core.tracks import AddStress, StressChanged, Track

flow = Flow()

_AMOUNTS = (1, 2, 3, 4, -1, -2)
# What the GM can do to everyone's stress at once.
FOR_EVERYONE = Menu()


@per_game
def around_stress(view: AnyView, sheet: Any) -> Page:
    """How a character's stress stands, and what else can be done about it."""
    return Page([view.t("button.stress_of", name=sheet.who, n=sheet.stress)])


@flow.command("stress")
async def stress_typed(req: Request, arguments: str) -> Next:
    view, text = req.view, Typed(arguments)
    _track(view)
    who, amount = text.people(view.nameable(), req.replied if view.by_gm else None), text.number()
    who = view.with_party(who) if text.word("words.everyone") else who
    text.done("usage.stress")
    if amount is None and len(who) < 2:
        return stress_of(*who) if who else whose_stress()
    if not view.by_gm:
        refuse("usage.own_stress")
    if amount is None or not who:
        refuse("usage.whose_stress")
    return view.those_that_apply([AddStress(id, amount) for id in who])


@flow.step
def whose_stress(view: AnyView) -> Page | Step:
    _track(view)
    if not view.by_gm:
        return stress_of(view.my_character().id)
    offered = [
        view.to("button.stress_of", stress_of(sheet.id), name=view.name(sheet.name), n=sheet.stress)
        if view.knows(sheet)
        else view.button(view.name(sheet.name, 18), stress_of(sheet.id))
        for sheet in view.state.characters
        if sheet.here and view.may(AddStress(sheet.id, 1))
    ]
    finish = next(iter(view.offered(FOR_EVERYONE)), None)
    return Page([view.t("stress.who")], offered or refuse("nobody"), finish=finish)


@flow.step
def stress_of(view: AnyView, character: int) -> Page:
    track, sheet = _track(view), view.peek.own(character)
    track.bearer(sheet)
    amounts = [n for n in _AMOUNTS if not view.knows(sheet) or track.after(sheet, n) == sheet.stress + n]
    page = Page([], [view.button(_label(view, track, sheet, n), AddStress(character, n)) for n in amounts])
    page += around_stress(view, sheet)
    return page


@flow.line
def stress_changed(view: AnyView, event: StressChanged) -> Html:
    return said(view, event, change=event.now - event.was)


def _track(view: AnyView) -> Track:
    track = view.game.stress or refuse("not_in_this_game")
    if not track.spendable:
        view.peek.gm_only()
    return track


def _label(view: AnyView, track: Track, sheet: Any, amount: int) -> str:
    """With the threshold that it would bring, if the game has a name for that."""
    risen = changed(sheet, stress=sheet.stress + amount)
    reached = (
        f"{view.table.game}.threshold.{one.name}"
        for one in track.thresholds
        if one.holds(risen, view.state.house)
    )
    names = [view.t(key) for key in reached if key in view.t and amount > 0 and view.knows(sheet)]
    return strip(joined([view.t("button.add_stress", n=amount), *names], ": "))


# A game may put its own GM's menu in this place.
flow.add(GM_MENU, lambda view: [view.to("button.stress", whose_stress())] if view.game.stress else [], 10)
