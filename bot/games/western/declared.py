"""The move that a player's own words name in Western, and its terms."""

from bot.features.checks.terms import contest_terms
from bot.features.declarations.aims import attack, whom, whom_in_the_deed
from bot.features.declarations.deeds import (
    MEANINGS,
    PROPOSALS,
    Choice,
    Deed,
    Meaning,
    Proposal,
    other_actions,
    own_skills,
)
from bot.features.declarations.fitting import themes
from bot.features.declarations.suggester import IDLE, asks_for, theme_of
from bot.games.western import places, words
from bot.games.western.actions import pick_action, way_to
from bot.games.western.check import answer_call, own_test, terms_of_test
from bot.games.western.grit import rally_terms
from bot.games.western.moving import heading_of, take_gait
from bot.games.western.moving import way as moving_way
from bot.games.western.situations import answer_to
from bot.games.western.themes import ACTIONS, THEMES
from bot.games.western.words import WesternView
from bot.language.morphology import readings
from bot.language.typed import Typed
from bot.language.words import words as spellings
from bot.ui import Button, Flow, Step
from rules.core import Command, changed
from rules.core.checks import Check
from rules.western import ground
from rules.western.actions import MakeTest, Shoot, Strike, dishonour
from rules.western.checks import RollTest, attribute_of
from rules.western.field import Go
from rules.western.prompts import Dilemma, ShotKind
from rules.western.state import ATTRIBUTES, Fighter, Weapon

flow = Flow()

# Themes that are no more than a way of getting somewhere.
_ON_THE_MOVE = (*IDLE, "running", "jumping", "climbing", "dodging", "sneaking", "cover")


@flow.adds(MEANINGS, 10)
def as_answer(view: WesternView, deed: Deed) -> Meaning | None:
    if not (dilemmas := view.state.asked(Dilemma, deed.character)):
        return None
    theme, stress, test = (
        deed.gist.theme,
        Choice("take_stress", dilemmas[0].id),
        Choice("take_test", dilemmas[0].id),
    )
    verbs = [word for word in deed.gist.sentence if word.is_verb] if dilemmas[0].shot else []
    if any(theme_of(word.text) == "shooting" for word in verbs):
        holds = any(word.negated for word in verbs)
        return Meaning([Choice("hold", dilemmas[0].id)] if holds else [stress, test], sure=holds)
    if theme in ("accepting", "testing"):
        both = [stress, test] if theme == "accepting" else [test, stress]
        return Meaning(both, sure=True)
    return Meaning([test, stress]) if theme in ("nerve", "endurance", "recovering") else None


@flow.adds(MEANINGS, 25)
def as_move(view: WesternView, deed: Deed) -> Meaning | None:
    """In «бегу к бочкам и стреляю» the move comes first, as the shot is one tap after it."""
    if not view.in_fight or (deed.gist.is_idle and not deed.gist.own):
        return None
    state, fighter, text = view.state, view.peek.character(deed.character), Typed(deed.text)
    lemmas = {reading.lemma for word in deed.gist.sentence for reading in readings(word.text)}
    # In «стреляю в бегущего к бочкам» it is somebody else who goes.
    first = next((word for word in deed.gist.sentence if word.is_verb), None)
    doing = {reading.lemma for reading in readings(first.text)} if first else lemmas
    goes, bare = not doing.isdisjoint(spellings("words.western.going")), deed.gist.theme in _ON_THE_MOVE
    if (first and first.negated) or not (goes or bare):
        return None
    found, field = places.find(view, deed.text), ground.places(state)
    if found.places and (goes or not deed.gist.is_idle or len(deed.gist.sentence) <= 2):
        here = [ground.spot_at(place) for place in found.places] == [ground.spot_of(state, fighter)]
        if here:
            return Meaning([Choice("cover")], sure=True) if bare else None
        choices = [Choice("move", field.index(place) + 1) for place in found.places]
        return Meaning(choices, len(choices) == 1, view.t("western.declared.which_way"))
    if not bare:
        # «Подбегаю к бандиту и бью ножом», from too far for the blow to take the run in.
        foes = whom(deed, state.enemies(fighter)) if deed.gist.theme == "melee" else []
        too_far = len(foes) == 1 and not view.may(Strike(state.beat, fighter.id, foes[0]))
        return Meaning([Choice("close", foes[0])], sure=True) if too_far else None
    if text.word("words.western.prone") and not deed.gist.aim and not text.word("words.western.at_cover"):
        return Meaning([Choice("prone")], sure=True)
    if not goes or deed.gist.theme == "cover" or text.word("words.western.in_cover"):
        return None
    if text.word("words.western.backward") or not lemmas.isdisjoint(spellings("words.western.leaving")):
        return Meaning([Choice("retreat")], sure=True)
    if named := whom(deed, state.enemies(fighter)):
        return Meaning(
            [Choice("close", id) for id in named], len(named) == 1, view.t("western.declared.which_way")
        )
    if not lemmas.isdisjoint(spellings("words.western.flanking")):
        sides = [Choice("move", n) for n, place in enumerate(field, 1) if place.aside]
        return Meaning(
            sides,
            len(sides) == 1,
            view.t("western.declared.which_way" if sides else "western.declared.no_flank"),
        )
    return None


@flow.adds(MEANINGS, 30)
def as_action(view: WesternView, deed: Deed) -> Meaning | None:
    kind, aim = ACTIONS.get(deed.gist.theme), deed.gist.aim
    if deed.gist.theme == "medicine" and aim and not deed.named:
        return None
    return _action(view, deed, kind) if view.in_fight and kind else None


def _action(view: WesternView, deed: Deed, kind: str) -> Meaning:
    armed = view.peek.character(deed.character).weapon is Weapon.FIREARM
    if kind == "strike" or (kind == "shoot" and not armed and deed.gist.theme != "shooting"):
        return attack(view, deed._replace(skill="strength"), "strike") or Meaning()
    if kind == "shoot":
        kind = "back" if asks_for(deed.text, "behind") else kind
        return attack(view, deed._replace(skill="aim"), kind) or Meaning()
    if kind != "rally":
        return Meaning([Choice(kind)], sure=True)
    allies = view.state.allies(view.peek.character(deed.character))
    panicking = [one for one in allies if one.panic]
    named = whom(deed, panicking) or whom_in_the_deed(deed, allies)
    meant = named or [one.id for one in panicking] or whom(deed, allies) or [one.id for one in allies]
    line = view.t("western.declared.which_ally" if meant else "western.declared.no_ally")
    return Meaning([Choice(kind, id) for id in meant], len(meant) == 1, line)


@flow.adds(PROPOSALS, 10)
def propose(view: WesternView, deed: Deed, choice: Choice) -> Proposal | None:
    fighter, (kind, about, _) = view.peek.character(deed.character), choice
    if kind in ("act", "called"):
        return _test(view, fighter, choice, deed.text)
    listed = view.game.options(view.state, fighter)
    if not (option := next((one for one in listed if (one.kind, one.about) == (kind, about)), None)):
        return None
    if isinstance(option.move, Go):
        gait = take_gait(Typed(deed.text))
        named = changed(option.move, gait=gait)
        option = option._replace(move=named if view.may(named) else option.move)
    if why_not := view.why_not(option.move):
        return Proposal("", [view.t("western.declared.impossible", action=kind), why_not])
    line = view.t("western.declared.action", action=kind)
    if isinstance(option.move, Shoot | Strike):
        return _attack(view, fighter, option.move)
    if isinstance(option.move, Go):
        shown = moving_way(view, option.move, heading_of(view, kind, about, option.move))
        verbs = sum(word.is_verb for word in deed.gist.sentence)
        lines = [shown.line, view.t("western.declared.move_first") if verbs > 1 else None]
        return Proposal(shown.label, lines, [Button(shown.label, option.move)])
    if kind in ("prone", "hold"):
        label = view.label("western.button.stance.2" if kind == "prone" else "western.button.hold")
        return Proposal(label, [line], [Button(label, option.move)])
    if kind in ("take_stress", "take_test"):
        dilemma = view.peek.prompt(about, Dilemma)
        way, line = (
            answer_to(view, dilemma, kind == "take_stress"),
            view.t(f"western.stakes.{dilemma.situation}"),
        )
    elif kind == "rally":
        way = way_to(view, fighter.id, option)._replace(payload=rally_terms(fighter.id, about))
        ally = view.peek.character(about)
        label = view.label("western.declared.rally_whom", name=view.name(ally.name))
        return Proposal(label, [view.t("western.declared.rally", ally=ally.who)], [way])
    else:
        way = way_to(view, fighter.id, option)._replace(then=None)
    return Proposal(way.label if way else "", [line], [way])


def _test(view: WesternView, fighter: Fighter, choice: Choice, text: str) -> Proposal:
    check = view.peek.prompt(choice.about, Check) if choice.kind == "called" else None
    attribute = attribute_of(check.skill if check and check.skill else choice.skill)
    modifier = check.difficulty if check else 0
    contest = contest_terms(view, check.id) if check else None
    roll: Command | Step = (
        answer_call(check.id, fighter.id) if check else own_test(fighter.id, 0, False, attribute, text)
    )
    # Only the panel can ask for the attribute, or whether the test is against the unarmed target.
    if attribute and not any(
        fighter.qualm(attribute, view.state.turn, one.id) for one in view.state.standing
    ):
        roll = (
            RollTest(check.id, fighter.id, attribute)
            if check
            else MakeTest(fighter.id, attribute, purpose=text)
        )
    if isinstance(roll, Command) and (why_not := view.why_not(roll)):
        return Proposal("", [why_not])
    odds = words.chance(view, fighter, attribute, modifier) if attribute and not contest else ""
    label = view.label(
        "western.declared.roll" if attribute else "western.button.choose_attribute",
        value=attribute,
        odds=odds,
    )
    title = view.t("declared.title", text=check.purpose) if check and check.purpose else ""
    lines = [
        view.t("western.declared.called", title=title) if check else None,
        contest or terms_of_test(view, attribute, modifier),
    ]
    listed = view.label("western.declared.as_called", odds=odds) if check and check.skill else label
    return Proposal(listed, lines, [Button(label, roll)])


def _attack(view: WesternView, attacker: Fighter, move: Shoot | Strike) -> Proposal:
    target, back = view.peek.character(move.target), isinstance(move, Shoot) and move.in_the_back
    kind: ShotKind = "snap" if isinstance(move, Shoot) else "blow"
    label = view.label(
        "western.button.shoot_at" if kind == "snap" else "western.button.strike_at",
        name=view.name(target.name),
        odds=words.attack_chance(view, attacker, target, kind),
    )
    key = "back" if back else "shot" if kind == "snap" else "blow"
    situation = dishonour(view.state, attacker, target, kind)
    lines = [
        view.t(
            f"western.declared.{key}",
            target=target.who,
            terms=words.attack_terms(view, attacker, target, kind),
        ),
        view.t("western.shots.back") if back or situation == "back" else None,
        view.t("western.shots.unarmed", who=target.who, yielded=target.surrendered)
        if situation == "unarmed" and not back
        else None,
    ]
    return Proposal(label, lines, [Button(label, move)])


flow.overrides(themes)(lambda view: THEMES)
flow.overrides(own_skills)(lambda view, character: ATTRIBUTES)
flow.overrides(other_actions)(lambda view, character: pick_action(character))
