"""A player's own words as a test, or as one of a fight's actions."""

from collections.abc import Sequence

from bot.features.checks.stakes import contest_terms
from bot.games.western import words
from bot.games.western.check import terms_of_test
from bot.games.western.states import Act, Grit, Trial, Voice
from bot.games.western.turn import shot_chance
from bot.games.western.words import WesternView
from bot.language.names import mentions
from bot.ui.buttons import Button, Go, go
from bot.ui.feature import Attempt, Deed
from bot.ui.texts import Html
from rules.core.move import Command
from rules.western.actions import MakeTest, Shoot, dishonour
from rules.western.checks import RollCheck
from rules.western.grit import Rally, Recover
from rules.western.prompts import Check
from rules.western.sheets import SetValue
from rules.western.state import ATTRIBUTES, Attribute, Fighter, Stance
from rules.western.targets import faced, target_of
from rules.western.voice import Cheer, Scare

_ACTIONS = ("shoot", "cover", "recover", "rally", "cheer", "scare")


def choices(view: WesternView, deed: Deed) -> Sequence[str]:
    return (*_ACTIONS, *ATTRIBUTES) if view.in_fight else ATTRIBUTES


def attempt(view: WesternView, deed: Deed, choice: str) -> Attempt:
    fighter, beat = view.rules.character(deed.character), view.state.beat
    id = fighter.id
    match choice:
        case "shoot":
            return _shot(view, fighter, deed.text)
        case "cover":
            return _action(
                view, choice, "western.button.take_cover", SetValue(id, "stance", int(Stance.COVER))
            )
        case "recover":
            return _action(view, choice, "western.button.recover", Recover(beat, id), go(Grit.recover, id))
        case "rally":
            return _rally(view, fighter, deed.text)
        case "cheer":
            return _action(view, choice, "western.button.cheer", Cheer(beat, id), go(Voice.cheer, id))
        case "scare":
            return _action(view, choice, "western.button.scare", Scare(beat, id, 0), go(Voice.scare, id))
    return _test(view, fighter, next(one for one in ATTRIBUTES if one == choice), deed.text)


def other_actions(view: WesternView, character: int) -> Go:
    return go(Act.action, character)


def _test(view: WesternView, fighter: Fighter, attribute: Attribute, text: str) -> Attempt:
    """It answers the GM's call, if there is one that it suits."""
    calls = (
        c for c in view.rules.prompts(Check) if fighter.id in c.awaited and c.attribute in (None, attribute)
    )
    check = next(calls, None)
    modifier = check.modifier if check else 0
    roll: Command | Go = (
        RollCheck(check.id, fighter.id, attribute) if check else MakeTest(fighter.id, attribute, purpose=text)
    )
    why_not = view.why_not(roll) if isinstance(roll, Command) else None
    # Only the panel can ask whether the test is against the unarmed target.
    if any(fighter.qualm(attribute, view.state.turn, other.id) for other in view.state.standing):
        roll = (
            go(Trial.called, check.id, fighter.id)
            if check
            else go(Trial.own, fighter.id, 0, False, attribute, text)
        )
    contest = contest_terms(view, check.id) if check else None
    odds = "" if contest else words.chance(view, fighter, attribute, modifier)
    label = view.label("western.declared.roll", value=attribute, odds=odds)
    if why_not:
        return Attempt(label, [why_not])
    return Attempt(label, [contest or terms_of_test(view, attribute, modifier)], [Button(label, roll)])


def _shot(view: WesternView, shooter: Fighter, text: str) -> Attempt:
    state, usual = view.state, target_of(view.state, shooter)
    named = _named(view, text, faced(state, shooter))
    # «Бандита» fits the whole gang, and then the usual target is meant.
    target = usual if not named or usual in named else named[0]
    shot = Shoot(state.beat, shooter.id, target.id if target else 0)
    if not (target and view.may(shot)):
        return _impossible(view, "shoot", view.why_not(shot))
    odds = shot_chance(view, shooter, target)
    label = view.label("western.button.shoot_at", name=view.name(target.name), odds=odds)
    unarmed = view.t("western.shots.unarmed", who=[target.who]) if dishonour(state, shooter, target) else None
    return Attempt(
        label, [view.t("western.declared.shot", target=target.who), unarmed], [Button(label, shot)]
    )


def _rally(view: WesternView, fighter: Fighter, text: str) -> Attempt:
    allies, beat = view.state.allies(fighter), view.state.beat
    meant = _named(view, text, allies) or allies
    if not meant:
        return _impossible(view, "rally", view.t("western.declared.no_ally"))
    move = Rally(beat, fighter.id, meant[0].id)
    if len(meant) > 1:
        return _action(view, "rally", "western.button.rally", move, go(Grit.ally, fighter.id))
    found = _action(view, "rally", "western.button.rally", move, go(Grit.distance, fighter.id, meant[0].id))
    return (
        found._replace(lines=[view.t("western.declared.rally", ally=meant[0].who)]) if found.ways else found
    )


def _action(view: WesternView, action: str, key: str, move: Command, step: Go | None = None) -> Attempt:
    """`step` is its panel, if there is more to choose before the move."""
    if why_not := view.why_not(move):
        return _impossible(view, action, why_not)
    label = view.label(key)
    return Attempt(label, [view.t("western.declared.action", action=action)], [Button(label, step or move)])


def _impossible(view: WesternView, action: str, why: Html | None) -> Attempt:
    return Attempt("", [view.t("western.declared.impossible", action=action), why])


def _named(view: WesternView, text: str, among: Sequence[Fighter]) -> list[Fighter]:
    first = next(iter(mentions(text, view.named(among))), None)
    return [view.rules.character(person.id) for person in first.people] if first else []
