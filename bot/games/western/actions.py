"""The panel of all that a character can do."""

from collections.abc import Callable
from typing import get_args

from bot.games.western import words
from bot.games.western.grit import rally_whom, recover, spend_tokens
from bot.games.western.moving import pick_way
from bot.games.western.voice import cheer, scare
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, Step, joined
from bot.ui.waiting import present_question
from rules.core import refuse, within
from rules.core.fields import SetValue
from rules.core.game import Option
from rules.western.actions import (
    AREA,
    ActionRoll,
    Shoot,
    Strike,
    able_to_attack,
    dishonour,
    unhurried,
)
from rules.western.adrenaline import turns_of_adrenaline
from rules.western.dice import Pace
from rules.western.field import TakeStance
from rules.western.prompts import Dilemma, Shop, ShotKind
from rules.western.state import Fighter, Weapon
from rules.western.table import conscious
from rules.western.targets import faced

flow = Flow()

_FREE = ("shoot", "strike", "cover", "recover", "rally", "other", "wait")
_MOST_LISTED = 12
_FOR_NICE = ("cheer", "scare", "listen", "adrenaline")


@flow.step
def pick_actor(view: WesternView) -> Page | Step:
    fighters = view.state.standing if view.by_gm else yet_to_act(view)
    if len(fighters) == 1 and not view.by_gm:
        return pick_action(fighters[0].id)
    yet_first = sorted(fighters, key=lambda fighter: "action" in fighter.done)
    return words.choose(view, "western.who", yet_first, lambda id: pick_action(id))


@flow.step
def pick_action(view: WesternView, character: int) -> Page:
    fighter = view.peek.own(character)
    id, known = fighter.id, view.knows(fighter)
    # A player who has no control is told why, in place of an empty panel.
    if conscious(fighter).panic and not view.by_gm:
        refuse("western.panicking", name=fighter.name)
    ways = {
        option.kind: way_to(view, id, option)
        for option in view.options(id, *_FREE, *(_FOR_NICE if known else ()))
        # A move to cover elsewhere has terms to show, so it is among the moves.
        if option.kind != "cover" or isinstance(option.move, TakeStance)
    }
    again, turns = view.state.house.listen_second_test, turns_of_adrenaline(fighter)
    lines = [
        words.status(view, fighter),
        view.why_not(ActionRoll(view.state.beat, id, 0, "neither")),
        view.t("western.actions.listen", character=fighter.character, again=again)
        if "listen" in ways
        else None,
        view.t("western.actions.adrenaline", turns=turns) if "adrenaline" in ways else None,
    ]
    offered = [
        view.to("western.button.spend", spend_tokens(id)) if view.state.asked(Shop, id) else None,
        view.to("western.button.choice", present_question()) if open_choice(view, id) else None,
        *map(ways.get, _FREE[:2]),
        view.to("western.button.move", pick_way(id))
        if view.options(id, "move", "prone", "retreat")
        else None,
        *map(ways.get, _FREE[2:]),
        None if known else view.to("western.button.for_tokens", secret_tokens(id)),
        *map(ways.get, _FOR_NICE),
        view.to("western.button.weapon", pick_weapon(id)),
    ]
    return Page(lines, offered)


def way_to(view: WesternView, id: int, option: Option) -> Button:
    """The move itself, or its panel if there is more to choose."""
    kind, fighter = option.kind, view.peek.character(id)
    panels: dict[str, Callable[[int], Step]] = {
        "shoot": pick_target,
        "strike": pick_victim,
        "recover": recover,
        "rally": rally_whom,
        "other": pick_pace,
        "cheer": cheer,
        "scare": scare,
    }
    key = {"shoot": "shots", "other": "other_action", "cover": "take_cover"}.get(kind, kind)
    odds = words.chance(view, fighter, "vitality" if kind == "adrenaline" else "character")
    label = view.label(f"western.button.{key}", odds=odds)
    if kind in panels:
        return Button(label, panels[kind](id))
    return Button(label, option.move, "stay" if kind == "cover" else None)


@flow.step
def secret_tokens(view: WesternView, character: int) -> Step:
    view.peek.own(character)
    view.secret()
    return pick_action(character)


@flow.step
def pick_target(view: WesternView, character: int, in_the_back: bool = False, aimed: bool = False) -> Page:
    shooter, state = able_to_attack(view.peek, character, "snap"), view.state
    shots = [
        view.do(
            "western.button.shoot_at",
            Shoot(state.beat, character, target.id, aimed, in_the_back),
            name=view.name(target.name),
            odds=words.attack_chance(view, shooter, target),
        )
        for target in faced(state, shooter) or refuse("nobody")
    ]
    lines = [
        view.t("western.shots.title", who=shooter.who),
        *(target_line(view, shooter, target, "snap") for target in faced(state, shooter)[:_MOST_LISTED]),
        view.t("western.shots.aimed") if aimed else None,
        view.t("western.shots.back") if in_the_back else None,
    ]
    switches = [
        view.to("western.button.aimed", pick_target(character, in_the_back, not aimed), on=aimed),
        view.to("western.button.in_the_back", pick_target(character, not in_the_back, aimed), on=in_the_back),
    ]
    return Page(lines, [*shots, *switches])


@flow.step
def pick_victim(view: WesternView, character: int) -> Page:
    striker, state = able_to_attack(view.peek, character, "blow"), view.state
    near = [one for one in faced(state, striker) if view.may(Strike(state.beat, character, one.id))]
    blows = [
        view.do(
            "western.button.strike_at",
            Strike(state.beat, character, target.id),
            name=view.name(target.name),
            odds=words.attack_chance(view, striker, target, "blow"),
        )
        for target in near or refuse("nobody")
    ]
    title = view.t("western.blows.title", who=striker.who, blade=striker.weapon is Weapon.BLADE)
    return Page(
        [title, *(target_line(view, striker, target, "blow") for target in near[:_MOST_LISTED])], blows
    )


def target_line(view: WesternView, attacker: Fighter, target: Fighter, kind: ShotKind) -> Html:
    situation = dishonour(view.state, attacker, target, kind)
    line = view.t("western.target", who=target.who, terms=words.attack_terms(view, attacker, target, kind))
    return joined([line, view.t(f"western.turn.{situation}") if situation else None])


@flow.step
def pick_weapon(view: WesternView, character: int) -> Page:
    fighter = view.peek.own(character)
    offered = [
        view.button(
            view.label(f"western.weapon.{int(one)}").capitalize(),
            SetValue(character, "weapon", int(one)),
            "back",
        )
        for one in Weapon
    ]
    return Page([view.t("western.weapon_title", who=fighter.who, weapon=int(fighter.weapon))], offered)


@flow.step
def pick_pace(view: WesternView, character: int, area: int | None = None) -> Page:
    fighter = unhurried(view.peek, character)
    area = view.state.house.grit if area is None else within(area, 0, AREA)
    rolls = [
        view.do(
            "western.button.pace",
            ActionRoll(view.state.beat, character, area, pace),
            pace=pace,
            odds=words.token_chance(view, fighter, area, pace),
        )
        for pace in get_args(Pace)
    ]
    title = view.t("western.other.title", who=fighter.who, area=area, needed=view.state.house.mid_from)
    return Page([title], [*rolls, view.to("western.button.area", pick_area(character), area=area)])


@flow.step
def pick_area(view: WesternView, character: int) -> Page:
    view.peek.own(character)
    areas = [view.to("western.button.area_is", pick_pace(character, n), n=n) for n in range(AREA + 1)]
    return Page([view.t("western.other.area")], areas)


def yet_to_act(view: WesternView) -> list[Fighter]:
    """A player's characters who are yet to act. With none, their own, so that the rules say why."""
    own = (view.peek.character(one.id) for one in view.table.played_by(view.actor.id))
    return [f for f in own if f.yet_to_act] or [view.my_character()]


def open_choice(view: WesternView, fighter: int) -> Dilemma | None:
    """One that decides whether there is a shot at all."""
    own = view.state.asked(Dilemma, fighter)
    return next((d for d in own if d.dishonourable or d.situation == "steel"), None)
