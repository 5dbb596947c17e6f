"""A player's own words as a test, or as one of a fight's actions."""

from collections.abc import Sequence

from bot.features.checks.terms import contest_terms
from bot.features.declarations.deeds import Deed, Proposal, choices, other_actions, propose, themes
from bot.games.western import words
from bot.games.western.actions import pick_action, shot_chance, way_to
from bot.games.western.check import answer_call, own_test, terms_of_test
from bot.games.western.grit import rally_distance
from bot.games.western.themes import FIGHT_THEMES, THEMES
from bot.games.western.words import WesternView
from bot.language.names import mentions
from bot.ui import Button, Flow, Step
from rules.core import Command, refuse
from rules.core.checks import Check
from rules.western.actions import MakeTest, Shoot, dishonour
from rules.western.checks import RollTest, attribute_of
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.targets import target_of

flow = Flow()

_ACTIONS = ("shoot", "cover", "recover", "rally", "cheer", "scare")


@flow.overrides(choices)
def actions_and_tests(view: WesternView, deed: Deed) -> Sequence[str]:
    return (*_ACTIONS, *ATTRIBUTES) if view.in_fight else ATTRIBUTES


@flow.overrides(propose)
def as_move(view: WesternView, deed: Deed, choice: str) -> Proposal:
    fighter = view.peek.character(deed.character)
    if attribute := attribute_of(choice):
        return _test(view, fighter, attribute, deed.text)
    options = view.options(fighter.id, choice)
    if not options:
        tried = (one.move for one in view.game.options(view.state, fighter) if one.kind == choice)
        why = next(
            map(view.why_not, tried),
            view.t("western.declared.no_ally" if choice == "rally" else "refusal.nobody"),
        )
        return Proposal("", [view.t("western.declared.impossible", action=choice), why])
    among = [view.peek.character(one.about) for one in options if one.about]
    if choice == "shoot":
        return _shot(view, fighter, _named(view, deed.text, among))
    way, line = way_to(view, fighter.id, options[0]), view.t("western.declared.action", action=choice)
    if len(meant := _named(view, deed.text, among) or among) == 1:
        way = way._replace(payload=rally_distance(fighter.id, meant[0].id))
        line = view.t("western.declared.rally", ally=meant[0].who)
    return Proposal(way.label, [line], [way._replace(then=None)])


def _test(view: WesternView, fighter: Fighter, attribute: Attribute, text: str) -> Proposal:
    """It answers the GM's call, if there is one that it suits."""
    calls = (view.peek.prompt(one.about, Check) for one in view.options(fighter.id, "called"))
    check = next((one for one in calls if one.skill in ("", attribute)), None)
    modifier = check.difficulty if check else 0
    roll: Command | Step = (
        RollTest(check.id, fighter.id, attribute) if check else MakeTest(fighter.id, attribute, purpose=text)
    )
    why_not = view.why_not(roll) if isinstance(roll, Command) else None
    # Only the panel can ask whether the test is against the unarmed target.
    if any(fighter.qualm(attribute, view.state.turn, other.id) for other in view.state.standing):
        roll = answer_call(check.id, fighter.id) if check else own_test(fighter.id, 0, False, attribute, text)
    contest = contest_terms(view, check.id) if check else None
    odds = "" if contest else words.chance(view, fighter, attribute, modifier)
    label = view.label("western.declared.roll", value=attribute, odds=odds)
    if why_not:
        return Proposal(label, [why_not])
    return Proposal(label, [contest or terms_of_test(view, attribute, modifier)], [Button(label, roll)])


def _shot(view: WesternView, shooter: Fighter, named: list[Fighter]) -> Proposal:
    state, usual = view.state, target_of(view.state, shooter)
    # «Бандита» fits the whole gang, and then the usual target is meant.
    target = (usual if not named or usual in named else named[0]) or refuse("nobody")
    shot = Shoot(state.beat, shooter.id, target.id)
    odds = shot_chance(view, shooter, target)
    label = view.label("western.button.shoot_at", name=view.name(target.name), odds=odds)
    unarmed = view.t("western.shots.unarmed", who=[target.who]) if dishonour(state, shooter, target) else None
    return Proposal(
        label, [view.t("western.declared.shot", target=target.who), unarmed], [Button(label, shot)]
    )


def _named(view: WesternView, text: str, among: Sequence[Fighter]) -> list[Fighter]:
    first = next(iter(mentions(text, view.named(among))), None)
    return [view.peek.character(person.id) for person in first.people] if first else []


flow.overrides(themes)(lambda view, fight: FIGHT_THEMES if fight else THEMES)
flow.overrides(other_actions)(lambda view, character: pick_action(character))
