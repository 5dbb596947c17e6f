"""What each hero who is yet to act can do in one tap. It stands under the turn's question and any other."""

from collections.abc import Sequence

from bot.games.western import words
from bot.games.western.actions import open_choice, pick_actor, yet_to_act
from bot.games.western.moving import pick_mover, pick_way
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, Step, joined
from bot.ui.cards import MOST_BUTTONS
from bot.ui.waiting import present_question
from rules.core import Command, refuse
from rules.core.refusal import Refused
from rules.core.table import Personal, Prompt
from rules.western import actions, ground
from rules.western.actions import Shoot, Strike
from rules.western.prompts import Alone, Cornered, Dilemma, Hit, PanicDue, Shop, ShotKind
from rules.western.state import Fighter, Weapon
from rules.western.targets import target_of

flow = Flow()
_WAITS = {PanicDue: "panic", Cornered: "cornered", Shop: "shop", Hit: "wound", Alone: "alone"}
_MOST_NAMED = 6


@flow.step
def quick_shot(view: WesternView, beat: int) -> Command | Step:
    if view.by_gm and not view.table.character_of(view.actor.id):
        return pick_actor()
    due = yet_to_act(view)
    hero = next((one for one in due if _quick_target(view, one)), due[0])
    if not view.in_fight:
        refuse("no_fight")
    if open_choice(view, hero.id):
        return present_question()
    return (Strike if _kind(hero) == "blow" else Shoot)(beat, hero.id)


@flow.step
def quick_move(view: WesternView) -> Page | Step:
    """A GM who taps the players' button moves somebody by the rules."""
    if not view.by_gm:
        return pick_mover()
    free = (one for one in view.state.standing if not (one.panic or one.gait(view.state.turn)))
    return words.choose(view, "western.who", free, lambda id: pick_way(id))


def due_to_act(view: WesternView) -> list[Fighter]:
    state = view.state
    opposed = state.fight and any(f.run_by_gm or state.enemies(f) for f in state.standing)
    return [f for f in state.standing if opposed and f.yet_to_act and not f.run_by_gm]


def attack_button(view: WesternView, heroes: list[Fighter]) -> Button | None:
    able = [(hero, target) for hero in heroes if (target := _quick_target(view, hero))]
    odds = {words.attack_chance(view, hero, target, _kind(hero)) for hero, target in able}
    kinds = {_kind(hero) for hero, _ in able}
    key = "fire" if kinds == {"snap"} else "hit" if kinds == {"blow"} else "fire_or_hit"
    button = view.to(
        f"western.button.{key}", quick_shot(view.state.beat), odds=min(odds) if len(odds) == 1 else ""
    )
    return button if able else None


def still_asked(view: WesternView, but: Sequence[Prompt] = ()) -> Html | None:
    """The questions whose cards are above the newest."""
    waiting = [
        view.t(
            "western.waits.one",
            who=one.who,
            what=one.situation if isinstance(one, Dilemma) else _WAITS[type(one)],
        )
        for one in view.prompts
        if isinstance(one, Personal) and one not in but
    ]
    return view.t("western.waits", each=waiting[:_MOST_NAMED]) if waiting else None


def with_turn(view: WesternView, page: Page, *shown: Prompt) -> Page:
    """A question that comes up in the middle of a turn leaves the others their move."""
    asked = {id for prompt in view.state.prompts for id in prompt.awaited}
    heroes = [hero for hero in due_to_act(view) if hero.id not in asked and view.state.enemies(hero)]
    page.lines += filter(None, [still_asked(view, shown)])
    if heroes:
        # The players' buttons come before the GM's, who finds the whole question under «Чей ход?».
        room = MOST_BUTTONS if view.shared else MOST_BUTTONS + 2
        del page.buttons[room - 1 :]
        page.lines += [
            Html(),
            view.t("western.turn.meanwhile", turn=view.state.turn, who=[view.call(h) for h in heroes]),
        ]
        page.lines += [prospects(view, hero) for hero in heroes]
        more = [attack_button(view, heroes), view.to("western.button.actions", pick_actor())]
        page.buttons += [button for button in more if button][: room - len(page.buttons)]
    return page


def prospects(view: WesternView, hero: Fighter) -> Html:
    t, state, target, kind = view.t, view.state, _quick_target(view, hero), _kind(hero)
    if choice := open_choice(view, hero.id):
        return t("western.turn.choice", who=hero.who, situation=choice.situation)
    if target:
        odds = words.attack_chance(view, hero, target, kind).removeprefix(" · ")
        key = "western.turn.blow" if kind == "blow" else "western.turn.target"
        shot = t(
            key,
            who=hero.who,
            target=target.name,
            odds=odds,
            terms=words.attack_terms(view, hero, target, kind, brief=True),
        )
    elif kind == "blow" and not actions.hindrance(state, hero, kind) and (far := target_of(state, hero)):
        shot = t("western.turn.too_far", who=hero.who, target=far.name, n=ground.distance(state, hero, far))
    elif hero.under("hold_fire", state.turn):
        return t("western.turn.holds_fire", who=hero.who)
    else:
        shot = t("western.turn.no_shot", who=hero.who)
    situation = target and actions.dishonour(state, hero, target, kind)
    notes = [
        t(f"western.turn.{situation}") if situation else None,
        t("western.tag.adrenaline_for", turns=hero.adrenaline) if hero.adrenaline else None,
        t("western.tag.wavering") if hero.wavering and not hero.adrenaline else None,
        *words.effects(view, hero),
    ]
    return joined([shot, *notes])


def _kind(hero: Fighter) -> ShotKind:
    return "snap" if hero.weapon is Weapon.FIREARM else "blow"


def _quick_target(view: WesternView, hero: Fighter) -> Fighter | None:
    if actions.hindrance(view.state, hero, _kind(hero)) or not (target := target_of(view.state, hero)):
        return None
    try:
        actions.within_reach(view.state, hero, target, _kind(hero))
    except Refused:
        return None
    return target
