"""A turn: the card with its one-tap shot, and the panel of all that a character can do."""

from typing import get_args

from bot.games.western import fight, words
from bot.games.western.panic import way_out
from bot.games.western.states import Act, Grit, Stats, Voice
from bot.games.western.words import WesternView
from bot.ui.board import GM_MENU, WAITING
from bot.ui.buttons import Go, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from bot.ui.view import Shortcut
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.western import actions
from rules.western.actions import ActionRoll, Shoot, Wait
from rules.western.adrenaline import SeekAdrenaline, turns_of_adrenaline
from rules.western.dice import Pace
from rules.western.grit import Rally, Recover
from rules.western.prompts import Dilemma, Shop
from rules.western.sheets import SetValue
from rules.western.side import brawlers, gunmen
from rules.western.state import Fighter, Stance
from rules.western.stress import Listen
from rules.western.table import conscious
from rules.western.targets import faced, target_of
from rules.western.turn import outcome
from rules.western.voice import Cheer, Scare

flow = Flow("western.turn")


@flow.shortcut
class Fire(Shortcut):
    beat: int

    def move(self, view: WesternView) -> Command | Go:
        if view.by_gm and not view.table.character_of(view.actor.id):
            return go(Act.who)
        due = _mine(view)
        hero = next((one for one in due if _quick_target(view, one)), due[0])
        if not view.in_fight:
            refuse("no_fight")
        return WAITING if _choice(view, hero.id) else Shoot(self.beat, hero.id)


def card(view: WesternView) -> Page:
    state = view.state
    heroes = [f for f in state.standing if not (f.run_by_gm or f.panic or "action" in f.done)]
    result = outcome(state)
    if not state.standing or (result and not state.enemies(state.standing[0])):
        heroes = []
    unplayed = [f.who for f in brawlers(state)] if not (gunmen(state) or view.table.narrated) else []
    if heroes:
        head = view.t("western.turn.asks", turn=state.turn, who=[view.call(hero) for hero in heroes])
    else:
        key = "gms" if gunmen(state) or unplayed or result is not None else "done"
        head = view.t(f"western.turn.{key}", turn=state.turn, gm=view.call_gm())
    passing = [f for f in state.standing if f.panic and f.panic.passing]
    lines = [
        head,
        *(_prospects(view, hero) for hero in heroes),
        view.t("western.turn.gm_too", gm=view.call_gm())
        if heroes and view.table.gms[0] in view.ringing
        else None,
        view.t("western.turn.brawlers", who=unplayed) if unplayed else None,
        view.t("western.turn.passing", who=[f.who for f in passing]) if passing else None,
        None if result is None else view.t("western.turn.decided", won=result),
    ]
    shooters = [hero for hero in heroes if _quick_target(view, hero)]
    odds = {shot_chance(view, hero, target) for hero in shooters if (target := _quick_target(view, hero))}
    fire = view.to("western.button.fire", Fire(state.beat), odds=odds.pop() if len(odds) == 1 else "")
    own = [fire] * bool(shooters) + [view.to("button.other", Act.who)] * bool(heroes)
    gms = [*fight.onward(view)[: 3 - len(own)], *(way_out(view, f) for f in passing)]
    return Page(lines, [*own, *map(view.for_gm, [*gms, view.to("button.gm_menu", GM_MENU)][: 4 - len(own)])])


@flow.step(Act.who)
def choose_actor(view: WesternView) -> Page | Go:
    fighters = view.state.standing if view.by_gm else _mine(view)
    if len(fighters) == 1 and not view.by_gm:
        return go(Act.action, fighters[0].id)
    yet_first = sorted(fighters, key=lambda fighter: "action" in fighter.done)
    return Page([view.t("western.who")], words.choose(view, yet_first, lambda id: go(Act.action, id)))


@flow.step(Act.action)
def choose_action(view: WesternView, character: int) -> Page:
    fighter, state = view.rules.own(character), view.state
    id, beat, known = fighter.id, state.beat, words.knows(view, fighter)
    # A player who has no control is told why, in place of an empty panel.
    if conscious(fighter).panic and not view.by_gm:
        refuse("western.panicking", name=fighter.name)
    lines = [words.status(view, fighter), view.why_not(ActionRoll(beat, id, 0, "neither"))]
    steps: list[tuple[str, Go, list[Command]]] = [
        ("shots", go(Act.shot, id), [Shoot(beat, id, enemy.id) for enemy in state.enemies(fighter)]),
        ("recover", go(Grit.recover, id), [Recover(beat, id)]),
        ("rally", go(Grit.ally, id), [Rally(beat, id, ally.id) for ally in state.allies(fighter)]),
        ("other_action", go(Act.other, id), [ActionRoll(beat, id, 0, "neither")]),
    ]
    shops = [shop for shop in view.rules.prompts(Shop) if shop.who.id == id]
    page = Page(lines, [view.to("western.button.spend", go(Grit.shop, id)) for _ in shops])
    page.buttons += [view.to("western.button.choice", WAITING)] if _choice(view, id) else []
    page.buttons += [
        view.to(f"western.button.{key}", to) for key, to, moves in steps if any(map(view.may, moves))
    ]
    page += Page(
        buttons=[
            view.do("western.button.take_cover", SetValue(id, "stance", int(Stance.COVER)), "stay"),
            view.to("western.button.position", go(Stats.position, id)),
            view.do("western.button.wait", Wait(beat, id)),
            None if known else view.to("western.button.for_tokens", go(Act.for_tokens, id)),
        ]
    )
    if known:
        page += _bought_with_nice(view, fighter)
    return page


@flow.step(Act.for_tokens)
def spend_secret_tokens(view: WesternView, character: int) -> Go:
    view.rules.own(character)
    view.secret()
    return go(Act.action, character)


@flow.step(Act.shot)
def choose_target(view: WesternView, character: int, in_the_back: bool = False, aimed: bool = False) -> Page:
    shooter, state = actions.able_to_shoot(view.rules, character), view.state
    shots = [
        view.do(
            "western.button.shoot_at",
            Shoot(state.beat, character, target.id, aimed, in_the_back),
            name=view.name(target.name),
            odds=shot_chance(view, shooter, target),
        )
        for target in faced(state, shooter) or refuse("nobody")
    ]
    unarmed = [target.who for target in faced(state, shooter) if actions.dishonour(state, shooter, target)]
    lines = [
        view.t("western.shots.title", who=shooter.who),
        view.t("western.shots.aimed") if aimed else None,
        view.t("western.shots.back") if in_the_back else None,
        view.t("western.shots.unarmed", who=unarmed) if unarmed and not in_the_back else None,
    ]
    switches = [
        view.to("western.button.aimed", go(Act.shot, character, in_the_back, not aimed), on=aimed),
        view.to(
            "western.button.in_the_back", go(Act.shot, character, not in_the_back, aimed), on=in_the_back
        ),
    ]
    return Page(lines, [*shots, *switches])


@flow.step(Act.other)
def choose_pace(view: WesternView, character: int, area: int | None = None) -> Page:
    fighter = actions.able_to_act(view.rules, character)
    area = view.state.house.grit if area is None else within(area, 0, actions.AREA)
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
    return Page([title], [*rolls, view.to("western.button.area", go(Act.area, character), area=area)])


@flow.step(Act.area)
def choose_area(view: WesternView, character: int) -> Page:
    view.rules.own(character)
    areas = [
        view.to("western.button.area_is", go(Act.other, character, n), n=n) for n in range(actions.AREA + 1)
    ]
    return Page([view.t("western.other.area")], areas)


def _mine(view: WesternView) -> list[Fighter]:
    """A player's characters who are yet to act. With none, their own, so that the rules say why."""
    own = (view.rules.character(one.id) for one in view.table.played_by(view.actor.id))
    return [f for f in own if f.conscious and not f.panic and "action" not in f.done] or [view.my_character()]


def _bought_with_nice(view: WesternView, fighter: Fighter) -> Page:
    id, beat = fighter.id, view.state.beat
    listen = view.do("western.button.listen", Listen(id), odds=words.chance(view, fighter))
    rush = view.do(
        "western.button.adrenaline", SeekAdrenaline(id), odds=words.chance(view, fighter, "vitality")
    )
    again, turns = view.state.house.listen_second_test, turns_of_adrenaline(fighter)
    return Page(
        [
            view.t("western.actions.listen", character=fighter.character, again=again) if listen else None,
            view.t("western.actions.adrenaline", turns=turns) if rush else None,
        ],
        [
            view.to("western.button.cheer", go(Voice.cheer, id)) if view.may(Cheer(beat, id)) else None,
            view.to("western.button.scare", go(Voice.scare, id)) if view.may(Scare(beat, id, 0)) else None,
            listen,
            rush,
        ],
    )


def _prospects(view: WesternView, hero: Fighter) -> Html:
    t, target = view.t, _quick_target(view, hero)
    if choice := _choice(view, hero.id):
        return t("western.turn.choice", who=hero.who, situation=choice.situation)
    shot = t("western.turn.no_shot", who=hero.who)
    if target:
        odds = shot_chance(view, hero, target).removeprefix(" · ")
        shot = t("western.turn.target", who=hero.who, target=target.name, odds=odds)
    notes = [
        t("western.turn.unarmed") if target and actions.dishonour(view.state, hero, target) else None,
        t("western.tag.adrenaline_for", turns=hero.adrenaline) if hero.adrenaline else None,
        t("western.turn.wavering") if hero.wavering and not hero.adrenaline else None,
        *words.effects(view, hero),
    ]
    return joined([shot, *notes])


def _choice(view: WesternView, fighter: int) -> Dilemma | None:
    """One that decides whether there is a shot at all."""
    own = (d for d in view.rules.prompts(Dilemma) if d.who.id == fighter)
    return next((d for d in own if d.dishonourable or d.situation == "steel"), None)


def _quick_target(view: WesternView, hero: Fighter) -> Fighter | None:
    return None if actions.hindrance(hero, view.state.turn) else target_of(view.state, hero)


def shot_chance(view: WesternView, shooter: Fighter, target: Fighter) -> str:
    return words.chance(view, shooter, "aim", actions.shot_modifier(shooter, target, view.state.turn))
