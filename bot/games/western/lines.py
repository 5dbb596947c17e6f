"""Western's events that need more than their message in the catalog."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.games.western import words
from bot.games.western.words import WesternView
from bot.ui.lines import line_of, said
from bot.ui.texts import Html, joined
from rules.core.data import changed
from rules.core.events import Event, Who
from rules.western import (
    actions,
    adrenaline,
    checks,
    dice,
    grit,
    panic,
    sheets,
    side,
    stress,
    table,
    turn,
    volley,
)
from rules.western.prompts import Item

_Test = dice.Tested | dice.TestedInSecret | dice.TestSkipped
_E = TypeVar("_E", bound=Event)
_FROM_WOUNDS = ("wound", "own_hand", "ally_hurt", "enemy_hurt")


def line(view: WesternView, event: Event) -> Html | None:
    t = view.t
    match event:
        case dice.Tested(called=dice.Called(contest=True)):
            return _arithmetic(view, event, "western.contest_roll")
        case dice.TestedInSecret(called=dice.Called(contest=True)):
            return said(view, event, "untold")
        case dice.Tested():
            return joined([_verdict(view, event), _arithmetic(view, event)], "\n")
        case dice.TestedInSecret(passed=None):
            return said(view, event, "untold")
        case dice.TestedInSecret() | dice.TestSkipped():
            return _verdict(view, event)
        case dice.ActionRolled():
            return said(view, event, "other" if event.deed == "other" else "", roll=_token_roll(view, event))
        case dice.ActedInSecret(deed="shot" | "rally" | "recover"):
            # The line before it has said all that the table may know.
            return Html()
        case stress.StressChanged():
            variant = "scripted" if event.cause == "gm" and view.table.narrated else ""
            return said(view, event, variant, change=event.now - event.was)
        case stress.WaveringChanged(wavering=True, carried=True):
            return said(view, event, "carried")
        case table.Affected() | turn.StillAffected():
            text = words.effect_text(view, event.effect)
            later = isinstance(event, table.Affected) and event.next_turn
            return said(view, event, effect=t("western.timed", effect=text, when="next") if later else text)
        case panic.Panicked() if view.table.narrated and not view.state.fight:
            return said(view, event)
        case panic.Panicked() if event.who.id in (f.id for f in view.state.characters if f.player):
            return joined([said(view, event), t("western.panic.way_out", fight=bool(view.state.fight))], " ")
        case actions.Shot(aimed=True):
            return said(view, event, "aimed")
        case table.Harmed():
            return joined([said(view, event), t("western.by_hand", who=event.by) if event.by else None], " ")
        case volley.WoundChanged():
            return said(view, event, was=event.was or "none", now=event.now or "none")
        case turn.FightEnded(won=bool()):
            return said(view, event, "decided")
        case turn.LeftOpen(dropped=True):
            return said(view, event, "dropped")
        case checks.CheckCalled() | checks.CheckCalledOff():
            return joined([said(view, event), event.purpose], ": ")
        case actions.VerdictDeclared(verdicts=()):
            return said(view, event, "none")
        case grit.GritActionBegun() | grit.GritActionDone():
            return said(view, event, "rally" if event.ally else "recover")
        case grit.Bought():
            bought = said(view, event, "" if event.items else "nothing", items=basket_text(view, event.items))
            return joined([bought, t("western.lapsed", n=event.lapsed) if event.lapsed else None])
        case sheets.ValueSet(value="stance"):
            return said(view, event, "stance")
        case sheets.ValueSet():
            was, now = (words.value_text(view, event.value, number) for number in (event.was, event.now))
            return said(view, event, was=was, now=now)
    return None


def condensed(view: WesternView, events: Iterable[Event]) -> Iterator[Event | Html]:
    """A shot is told with its result, and stress from wounds takes as few lines as it can."""
    left = list(events)
    felt = Counter(e.who for e in left if isinstance(e, stress.StressChanged) and e.cause in _FROM_WOUNDS)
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
        elif isinstance(event, stress.StressChanged) and several:
            yield from _taken(left, table.Harmed)
            yield _stress(view, "total", [event, *_taken(left, stress.StressChanged)])
        elif isinstance(event, stress.StressChanged) and event.cause in ("ally_hurt", "enemy_hurt"):
            yield _stress(view, event.cause, [event, *_taken(left, stress.StressChanged, cause=event.cause)])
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


def basket_text(view: WesternView, items: tuple[Item, ...]) -> Html:
    counted = (
        joined([view.t(f"western.item.{item}"), f"×{n}" * (n > 1)], " ") for item, n in Counter(items).items()
    )
    return joined(counted, ", ") or view.t("western.nothing")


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


def _stress(view: WesternView, key: str, changes: list[stress.StressChanged]) -> Html:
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
