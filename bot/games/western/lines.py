"""Tests, action rolls and shots as text: a shot is told together with all that it brought."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.games.western import words
from bot.games.western.articles import article, explained
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, joined, said
from bot.ui.lines import condensed, line_of
from rules.core import Event, Who, changed
from rules.core.tracks import StressChanged
from rules.western import (
    actions,
    adrenaline,
    dice,
    side,
    stress,
    table,
    turn,
)
from rules.western.situations import ShotLost

flow = Flow()

_Test = dice.Tested | dice.TestedInSecret | dice.TestSkipped
_E = TypeVar("_E", bound=Event)
_FROM_WOUNDS = ("wound", "own_hand", "ally_hurt", "enemy_hurt")


@flow.line
def tested(view: WesternView, event: _Test) -> Html:
    contest = event.called and event.called.contest
    if isinstance(event, dice.Tested):
        if contest:
            return _arithmetic(view, event, "western.contest_roll")
        return joined([_verdict(view, event), _arithmetic(view, event)], "\n")
    untold = isinstance(event, dice.TestedInSecret) and (contest or event.passed is None)
    return said(view, event, "untold") if untold else _verdict(view, event)


@flow.line
def acted(view: WesternView, event: dice.ActionRolled | dice.ActedInSecret) -> Html | None:
    if isinstance(event, dice.ActionRolled):
        return said(view, event, "other" if event.deed == "other" else "", roll=_token_roll(view, event))
    # The line before it has said all that the table may know.
    return None if event.deed == "other" else Html()


flow.variant(actions.Shot, lambda event: "aimed" if event.aimed else "")
flow.events(dice.Tested, dice.TestedInSecret, rule=lambda e: article(e.why), hint=lambda e: e.why)
explained(flow, lambda event: article(event.why), dice.TestSkipped)
flow.events(dice.ActionRolled, rule="action_roll", hint="tokens")
explained(flow, "action_roll", dice.ActedInSecret)
explained(flow, "shot", actions.Shot, ShotLost)


@flow.overrides(condensed)
def told_together(view: WesternView, events: Sequence[Event]) -> Iterator[Event | Html]:
    """A shot is told with its result, and stress from wounds takes as few lines as it can."""
    left = list(events)
    felt = Counter(e.who for e in left if isinstance(e, StressChanged) and e.cause in _FROM_WOUNDS)
    several = max(felt.values(), default=0) > 1
    opened: list[table.Affected] = []
    while left:
        event = left.pop(0)
        if isinstance(event, actions.Shot):
            yield from _shot(view, event, left)
        elif isinstance(event, side.SidePlayed):
            opened = [e for e in left if isinstance(e, table.Affected) and e.effect.kind == "shots_at"]
            left[:] = [e for e in left if e not in opened]
            yield event
        elif isinstance(event, StressChanged) and several:
            yield from _taken(left, table.Harmed)
            yield _stress(view, "total", [event, *_taken(left, StressChanged)])
        elif isinstance(event, StressChanged) and event.cause in ("ally_hurt", "enemy_hurt"):
            yield _stress(view, event.cause, [event, *_taken(left, StressChanged, cause=event.cause)])
        elif isinstance(event, stress.WaveringChanged) and _rush_follows(event.who, left):
            yield changed(event, carried=True)
        elif isinstance(event, table.Affected) and event.effect.kind in ("take_cover", "dodge"):
            yield from () if _rush_follows(event.who, left) else (event,)
        # With nothing else to tell or ask, the turn's own question names the turn.
        elif not isinstance(event, turn.TurnBegan) or left or view.prompts:
            yield event
    if opened:
        each = [view.t("western.opened", who=e.who, value=e.effect.value) for e in opened]
        yield view.t("western.all_opened", each=each)


def _rush_follows(who: Who, left: list[Event]) -> bool:
    """Then the penalties of stress never get to apply."""
    return any(isinstance(event, adrenaline.AdrenalineCame) and event.who == who for event in left)


def _shot(view: WesternView, shot: actions.Shot, left: list[Event]) -> Iterator[Event | Html]:
    """Takes the shot's own events out of those that are left."""
    end = next((n for n, e in enumerate(left) if isinstance(e, _Test) and e.why == "shot"), None)
    if end is None:
        yield shot
        return
    *rolls, test = left[: end + 1]
    del left[: end + 1]
    assert isinstance(test, _Test)
    opened = None
    if left and isinstance(after := left[0], table.Affected) and after.effect.kind == "shots_at":
        opened = view.t("western.opens_up", value=after.effect.value)
        del left[0]
    head = view.t("western.shot", shot=line_of(view, shot), hit=bool(test.passed))
    for wound in _taken(left, table.Harmed, by=shot.who):
        head = view.t("western.shot_wounds", shot=head, harm=wound.harm)
    roll = next((e for e in rolls if isinstance(e, dice.ActionRolled)), None)
    yield joined([head, None if roll else opened])
    if isinstance(test, dice.Tested):
        yield _arithmetic(view, test)
    if roll:
        yield joined([_token_roll(view, roll), opened], " — ")
    yield from (event for event in rolls if event is not roll)


def _taken(left: list[Event], kind: type[_E], **fields: object) -> list[_E]:
    """Takes the events of this kind, with these fields, out of those that are left."""
    found = [e for e in left if isinstance(e, kind) and all(getattr(e, k) == v for k, v in fields.items())]
    left[:] = [event for event in left if not any(event is taken for taken in found)]
    return found


def _stress(view: WesternView, key: str, changes: list[StressChanged]) -> Html:
    first = {change.who: change.was for change in reversed(changes)}
    last = {change.who: change.now for change in changes}
    each = [
        view.t("western.witness", who=who, was=first[who], now=now)
        for who, now in last.items()
        if now != first[who]
    ]
    return view.t(f"western.witnesses.{key}", changes=each) if each else Html()


def _verdict(view: WesternView, test: _Test) -> Html:
    purpose = test.called.purpose if test.called else ""
    result = view.t("western.hit" if test.why == "shot" else "western.passed", passed=bool(test.passed))
    return said(view, test, what=purpose or view.t(f"western.why.{test.why}"), result=result)


def _arithmetic(view: WesternView, test: dice.Tested, key: str = "western.arithmetic") -> Html:
    return view.t(
        key,
        who=test.who,
        dice="+".join(map(str, test.faces)),
        value=test.value,
        attribute=test.attribute,
        modifier=view.t("western.term.modifier", n=test.modifier) if test.modifier else "",
        total=test.total,
        target=test.target,
    )


def _token_roll(view: WesternView, roll: dice.ActionRolled) -> Html:
    terms = [view.t(f"western.term.{source}", n=value) for source, value in roll.modifiers.items()]
    area = view.t(f"western.area.{roll.deed}", n=roll.area)
    text = view.t(
        "western.token_roll",
        arithmetic=joined(["+".join(map(str, roll.faces)), area, *terms], " "),
        total=roll.total,
        tokens=words.tokens(view, roll.nice, roll.damnit),
    )
    owed = roll.damnit and not roll.spent and roll.deed in ("shot", "other") and not view.table.narrated
    return joined([text, view.t("western.damnit_cost") if owed else None], " ")
