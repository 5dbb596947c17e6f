"""The GM sees what their side is about to do, and overrules any of it."""

from bot.games.western import places, words
from bot.games.western.actions import pick_action
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, Page
from rules.western import ground
from rules.western.side import PlaySide, unplayed, usual_leg
from rules.western.state import Fighter, Side, Weapon
from rules.western.targets import faced, target_of

flow = Flow()
# A shooter and a target.
Pairs = tuple[tuple[int, int], ...]


@flow.step
def review_targets(view: WesternView, chosen: Pairs = ()) -> Page:
    view.require(PlaySide(view.state.beat))
    aims = _aims(view, chosen)
    lines = [_plan(view, shooter, target) for shooter, target in aims]
    each = [
        view.to("western.button.retarget", retarget(chosen, shooter.id), name=view.name(shooter.name))
        for shooter, _ in aims
    ]
    several = sum(shooter.side is Side.FOES for shooter, _ in aims) > 1
    volley = PlaySide(view.state.beat, tuple((shooter.id, target.id) for shooter, target in aims))
    return Page(
        [view.t("western.targets.title"), *lines],
        [view.to("western.button.all_at_one", retarget(chosen)) if several else None, *each],
        finish=view.do("western.button.volley", volley),
    )


@flow.step
def retarget(view: WesternView, chosen: Pairs, character: int = 0) -> Page:
    """With no character, for all the enemies."""
    view.require(PlaySide(view.state.beat))
    shooters = [f for f in unplayed(view.state) if (f.id == character if character else f.side is Side.FOES)]
    targets = [f for f in view.state.standing if any(f in faced(view.state, shooter) for shooter in shooters)]

    def aimed_at(target: int) -> Pairs:
        return tuple((dict(chosen) | {shooter.id: target for shooter in shooters}).items())

    who = [shooter.who for shooter in shooters]
    page = words.choose(
        view, "western.targets.whom", targets, lambda id: review_targets(aimed_at(id)), who=who
    )
    page.buttons += [view.to("western.button.by_hand", pick_action(character))] * bool(character)
    return page


def _plan(view: WesternView, fighter: Fighter, target: Fighter) -> Html:
    state, leg = view.state, usual_leg(view.state, fighter, target)
    here = ground.spot_of(state, fighter)
    end = leg.end if leg else here
    if fighter.weapon is Weapon.FIREARM:
        deed = "shoots"
    else:
        deed = (
            "strikes"
            if end == ground.spot_of(state, target) and not (leg and leg.gait == "sprint")
            else "closes"
        )
    first = view.t("western.targets.hides") if leg else None
    if leg and end != here:
        first = view.t(
            "western.targets.goes",
            gait=leg.gait,
            where=places.where(view, ground.place_at(state, end), end.at),
        )
    then = view.t(f"western.targets.{deed}", target=target.name)
    return view.t("western.targets.pair", who=fighter.who, plan=[part for part in (first, then) if part])


def _aims(view: WesternView, chosen: Pairs) -> list[tuple[Fighter, Fighter]]:
    """A choice whose target has been lost gives way to the shooter's own."""
    state, aims = view.state, []
    for shooter in unplayed(state):
        picked = (enemy for enemy in faced(state, shooter) if (shooter.id, enemy.id) in chosen)
        if target := next(picked, target_of(state, shooter)):
            aims.append((shooter, target))
    return aims
