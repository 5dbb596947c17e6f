"""The GM sets targets before their side shoots, and plays those who cannot shoot."""

from bot.games.western import words
from bot.games.western.actions import pick_action
from bot.games.western.words import WesternView
from bot.games.western.wounds import pick_harm
from bot.ui import Flow, Page, Step
from rules.western.actions import Wait
from rules.western.side import PlaySide, brawlers, gunmen
from rules.western.situations import Confront
from rules.western.state import Fighter, Side, Weapon
from rules.western.targets import faced, target_of

flow = Flow()
# A shooter and a target.
Pairs = tuple[tuple[int, int], ...]


@flow.step
def review_targets(view: WesternView, chosen: Pairs = ()) -> Page:
    view.require(PlaySide(view.state.beat))
    aims = _aims(view, chosen)
    lines = [view.t("western.targets.pair", who=shooter.who, target=target.name) for shooter, target in aims]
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
    shooters = [f for f in gunmen(view.state) if (f.id == character if character else f.side is Side.FOES)]
    targets = [f for f in view.state.standing if any(f in faced(view.state, shooter) for shooter in shooters)]

    def aimed_at(target: int) -> Pairs:
        return tuple((dict(chosen) | {shooter.id: target for shooter in shooters}).items())

    who = [shooter.who for shooter in shooters]
    return words.choose(
        view, "western.targets.whom", targets, lambda id: review_targets(aimed_at(id)), who=who
    )


@flow.gm_step
def pick_brawler(view: WesternView) -> Page | Step:
    if len(left := brawlers(view.state)) == 1:
        return brawl(left[0].id)
    return words.choose(view, "western.who", left, lambda id: brawl(id))


@flow.gm_step
def brawl(view: WesternView, character: int) -> Page:
    fighter = view.peek.character(character)
    menaced = faced(view.state, fighter) if fighter.weapon is Weapon.BLADE else []
    return Page(
        [
            view.t("western.brawl.title", who=fighter.who),
            view.t("western.brawl.blade") if menaced else None,
        ],
        [
            *(
                view.do("western.button.blade_at", Confront(f.id, "steel", character), name=view.name(f.name))
                for f in menaced
            ),
            view.to("western.button.strike", pick_harm(0, character)),
            view.do("western.button.wait", Wait(view.state.beat, character)),
            view.to("button.other", pick_action(character)),
        ],
    )


def _aims(view: WesternView, chosen: Pairs) -> list[tuple[Fighter, Fighter]]:
    """A choice whose target has been lost gives way to the shooter's own."""
    state, aims = view.state, []
    for shooter in gunmen(state):
        picked = (enemy for enemy in faced(state, shooter) if (shooter.id, enemy.id) in chosen)
        if target := next(picked, target_of(state, shooter)):
            aims.append((shooter, target))
    return aims
