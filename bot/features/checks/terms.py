"""A check's terms in words, as a game names them."""

from collections.abc import Mapping

from bot.ui import AnyView, Flow, Html, Step, joined, per_game, said
from bot.ui.lines import quoted
from rules.core import refuse
from rules.core.checks import CalledOff, CheckCalled
from rules.core.story.contests import ContestDecided, GroupDecided

flow = Flow()


@per_game
def skills(view: AnyView) -> Mapping[str, str]:
    """The name of each skill or attribute that a check can be called on, by its key."""
    return {key: view.label(f"{view.table.game}.value.{key}") for key in view.game.checks.skills}


@per_game
def difficulties(view: AnyView, usual: bool) -> Mapping[int, str]:
    """The name of each that is offered: the few usual ones, or all."""
    return {}


@per_game
def difficulties_for(view: AnyView, skill: str, usual: bool) -> Mapping[int, str]:
    """For a game whose rolls each have a scale of their own."""
    return difficulties(view, usual)


@per_game
def skill_name(view: AnyView, key: str) -> str:
    return skills(view).get(key, "")


@per_game
def own_check(view: AnyView, purpose: str) -> Step:
    """A player's check that nobody has called."""
    refuse("not_in_this_game")


def contest_terms(view: AnyView, check: int) -> Html | None:
    """For a game's question, in place of the difficulty and the odds. None if the check is no contest."""
    if not (contest := view.peek.story.contests.contest(check)):
        return None
    seen = [score.total for score in contest.scores if score.who.id not in contest.unseen]
    return view.t("contest.to_beat", total=seen[0]) if seen else view.t("contest.terms")


@flow.line
def group_decided(view: AnyView, event: GroupDecided) -> Html:
    return said(view, event, success=event.success)


@flow.line
def contest_decided(view: AnyView, event: ContestDecided) -> Html:
    line = said(view, event, "tie" if event.tie else "", winner=event.sides[0], loser=event.sides[1])
    if event.totals:
        line = view.t("contest.totals", verdict=line, first=event.totals[0], second=event.totals[1])
    return quoted(view, line, event.purpose)


@flow.line
def called(view: AnyView, event: CheckCalled | CalledOff) -> Html:
    return joined([said(view, event), event.purpose], ": ")


flow.events(CheckCalled, role="restated")
