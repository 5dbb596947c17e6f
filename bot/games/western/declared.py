"""The move that a player's own words name in Western, and its terms."""

from bot.features.checks.terms import contest_terms
from bot.features.declarations.aims import against_a_foe, attack, whom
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
from bot.features.declarations.suggester import suggest
from bot.games.western import words
from bot.games.western.actions import pick_action, shot_chance, way_to
from bot.games.western.check import answer_call, own_test, terms_of_test
from bot.games.western.grit import rally_distance
from bot.games.western.situations import answer_to
from bot.games.western.themes import FIGHT_THEMES, THEMES
from bot.games.western.words import WesternView
from bot.language.typed import Typed
from bot.ui import Button, Flow, Step
from rules.core import Command
from rules.core.checks import Check
from rules.western.actions import MakeTest, Shoot, dishonour
from rules.western.checks import RollTest, attribute_of
from rules.western.prompts import Dilemma
from rules.western.state import ATTRIBUTES, Fighter

flow = Flow()

_ACTIONS = ("cover", "recover", "rally", "cheer", "scare", "wait")


@flow.adds(MEANINGS, 10)
def as_answer(view: WesternView, deed: Deed) -> Meaning | None:
    if deed.gist.is_idle or not (dilemmas := view.state.asked(Dilemma, deed.character)):
        return None
    theme, stress, test = (
        deed.gist.theme,
        Choice("take_stress", dilemmas[0].id),
        Choice("take_test", dilemmas[0].id),
    )
    if theme in ("accepting", "testing"):
        both = [stress, test] if theme == "accepting" else [test, stress]
        return Meaning(both, sure=not {"accepting", "testing"} <= deed.gist.themes.keys())
    if not theme and "accepting" in deed.gist.themes:
        return Meaning([stress, test])
    return Meaning([test, stress]) if theme in ("", "nerve", "endurance", "recovering") else None


@flow.adds(MEANINGS, 30)
def as_action(view: WesternView, deed: Deed) -> Meaning | None:
    if deed.gist.theme != "force" and against_a_foe(view, deed):
        shot = _action(view, deed, "shoot")
        return Meaning(shot.choices, line=None if shot.sure else shot.line)
    if not (view.in_fight and deed.gist.theme in FIGHT_THEMES):
        return None
    found = suggest(deed.text, FIGHT_THEMES)
    if found.choices[0] in ATTRIBUTES and (found.sure or view.prompts):
        return None
    meanings = [_action(view, deed, kind) for kind in found.choices[:3]]
    if found.sure or not meanings[0].sure:
        return meanings[0]
    return Meaning([choice for meaning in meanings if meaning.sure for choice in meaning.choices])


def _action(view: WesternView, deed: Deed, kind: str) -> Meaning:
    if kind == "shoot":
        kind = "back" if Typed(deed.text).word("words.western.in_the_back") else kind
        return attack(view, deed._replace(skills=deed.skills._replace(choices=("aim",))), kind) or Meaning()
    if kind != "rally":
        return Meaning([Choice(kind) if kind in _ACTIONS else Choice("act", 0, kind)], sure=True)
    allies = view.state.allies(view.peek.character(deed.character))
    meant = whom(deed, allies) or [one.id for one in allies if one.panic] or [one.id for one in allies]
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
    if why_not := view.why_not(option.move):
        return Proposal("", [view.t("western.declared.impossible", action=kind), why_not])
    line = view.t("western.declared.action", action=kind)
    if isinstance(option.move, Shoot):
        return _shot(view, fighter, option.move)
    if kind in ("take_stress", "take_test"):
        dilemma = view.peek.prompt(about, Dilemma)
        way, line = (
            answer_to(view, dilemma, kind == "take_stress"),
            view.t(f"western.stakes.{dilemma.situation}"),
        )
    elif kind == "rally":
        way = way_to(view, fighter.id, option)._replace(payload=rally_distance(fighter.id, about))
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


def _shot(view: WesternView, shooter: Fighter, shot: Shoot) -> Proposal:
    target, back = view.peek.character(shot.target), shot.in_the_back
    label = view.label(
        "western.button.shoot_at", name=view.name(target.name), odds=shot_chance(view, shooter, target)
    )
    unarmed = (
        view.t("western.shots.unarmed", who=[target.who]) if dishonour(view.state, shooter, target) else None
    )
    lines = [
        view.t("western.declared.back" if back else "western.declared.shot", target=target.who),
        view.t("western.shots.back") if back else unarmed,
    ]
    return Proposal(label, lines, [Button(label, shot)])


flow.overrides(themes)(lambda view: THEMES)
flow.overrides(own_skills)(lambda view, character: ATTRIBUTES)
flow.overrides(other_actions)(lambda view, character: pick_action(character))
