"""A move's events in the order that a table would tell them: each shot, and then what it brought."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.games.western.lines import Test, arithmetic, briefly, token_roll
from bot.games.western.situations import crossfire_line
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, joined
from bot.ui.cards import MANY_EVENTS, is_long
from bot.ui.lines import condensed, line_of
from rules.core import Event, Who, changed
from rules.core.fights import FightEnded
from rules.core.tracks import StressChanged
from rules.western import actions, adrenaline, dice, harm, side, stress, strides, table, turn
from rules.western.state import Stance
from rules.western.threats import Arose

flow = Flow()

_E = TypeVar("_E", bound=Event)
_FROM_WOUNDS = ("wound", "own_hand", "ally_hurt", "enemy_hurt")
_NEXT_CAUSE = (actions.Shot, table.Harmed, table.Grazed, turn.TurnBegan)


@flow.overrides(condensed)
def told_together(view: WesternView, events: Sequence[Event]) -> Iterator[Event | Html]:
    left = list(events)
    fallen = {event.who for event in events if isinstance(event, harm.WentDown)}
    # The ranges and angles that the crossfire's line has given.
    given: set[tuple[int, str]] = set()
    while left:
        event = left.pop(0)
        if isinstance(event, actions.Shot):
            yield from _shot(view, event, left, bare=(event.metres, event.angle) in given)
        elif isinstance(event, Arose) and event.situation == "crossfire":
            fires = [event, *(e for e in left if isinstance(e, Arose) and e.situation == "crossfire")]
            left[:] = [e for e in left if e not in fires]
            given = {(one.metres, one.angle) for one in fires}
            yield crossfire_line(view, fires)
        elif isinstance(event, side.SidePlayed):
            # How far each has opened up is in the odds of the heroes' shots.
            left[:] = [e for e in left if not (isinstance(e, table.Affected) and e.effect.kind == "shots_at")]
            yield event
        elif isinstance(event, strides.TookStance) and event.stance is Stance.COVER and not event.drive:
            others = _run_of(left, strides.TookStance, stance=Stance.COVER, drive="")
            yield view.t("western.all_hide", who=[e.who for e in (event, *others)]) if others else event
        elif isinstance(event, dice.TestedInSecret) and event.why in ("steel", "menace") and left[:1]:
            yield from _nerves(view, event, left)
        elif isinstance(event, StressChanged) and event.cause in (*_FROM_WOUNDS, "crossfire"):
            yield _stress(view, event, left)
        elif isinstance(event, stress.WaveringChanged):
            yield from _wavering(
                view, [event, *_run_of(left, stress.WaveringChanged, wavering=event.wavering)], left, fallen
            )
        elif isinstance(event, table.Affected) and event.effect.kind in ("take_cover", "dodge"):
            obeyed = any(
                isinstance(e, strides.Moved | strides.TookStance) and e.who == event.who for e in left
            )
            yield from () if obeyed or _rush_follows(event.who, left) else (event,)
        # With nothing else to tell or ask, the turn's own question names the turn.
        elif not isinstance(event, turn.TurnBegan) or left or view.prompts:
            yield event


@flow.overrides(is_long)
def fills_the_screen(view: WesternView, events: Sequence[Event]) -> bool:
    return len(events) > MANY_EVENTS or sum(isinstance(event, actions.Shot) for event in events) > 1


def _wavering(
    view: WesternView, run: list[stress.WaveringChanged], left: list[Event], fallen: set[Who]
) -> Iterator[Event | Html]:
    """Those who begin to waver together take one line. Of one who falls it is no news."""
    told = [changed(e, carried=e.carried or _rush_follows(e.who, left)) for e in run if e.who not in fallen]
    plain = [event for event in told if event.wavering and not event.carried]
    if len(plain) > 1:
        yield view.t("western.all_waver", who=[event.who for event in plain])
    yield from (event for event in told if len(plain) < 2 or event not in plain)


def _rush_follows(who: Who, left: list[Event]) -> bool:
    """Then the penalties of stress never get to apply."""
    return any(isinstance(event, adrenaline.AdrenalineCame) and event.who == who for event in left)


def _shot(view: WesternView, shot: actions.Shot, left: list[Event], *, bare: bool) -> Iterator[Event | Html]:
    """Takes the shot's own events out of those that are left, and brings forward what its bullet did."""
    end = next((n for n, e in enumerate(left) if isinstance(e, Test) and e.why in ("shot", "blow")), None)
    if end is None:
        yield shot
        return
    *rolls, test = left[: end + 1]
    del left[: end + 1]
    assert isinstance(test, Test)
    opened = None
    if left and isinstance(after := left[0], table.Affected) and after.effect.kind == "shots_at":
        opened = view.t("western.opens_up", value=after.effect.value)
        del left[0]
    head = view.t("western.shot", shot=line_of(view, shot), hit=bool(test.passed))
    brought = _landing(shot, left)
    # One of a volley takes as little of the screen as it can.
    brief = isinstance(test, dice.TestedInSecret)
    if brief:
        head = view.t(
            "western.brief.hit" if test.passed else "western.brief.miss", shot=briefly(view, shot, bare=bare)
        )
    if brought and isinstance(wound := brought[0], table.Harmed):
        head = (
            view.t("western.brief.wound", shot=briefly(view, shot, bare=bare), harm=wound.harm)
            if brief
            else view.t("western.shot_wounds", shot=head, harm=wound.harm)
        )
        falls = [event for event in brought if isinstance(event, harm.WentDown)]
        brought = [*falls, *(event for event in brought[1:] if event not in falls)]
    if brief and brought and isinstance(brought[0], table.Grazed | harm.WentDown):
        grazed = isinstance(brought.pop(0), table.Grazed)
        head = joined([head, view.t("western.brief.grazed" if grazed else "western.brief.falls")], ", ")
    left[:0] = brought
    roll = next((e for e in rolls if isinstance(e, dice.ActionRolled)), None)
    yield joined([head, None if roll else opened])
    if isinstance(test, dice.Tested):
        yield arithmetic(view, test)
    if roll:
        yield joined([token_roll(view, roll), opened], " — ")
    yield from (event for event in rolls if event is not roll)


def _landing(shot: actions.Shot, left: list[Event]) -> list[Event]:
    """This shot's is the first, or there is none."""
    starts = [n for n, event in enumerate(left) if isinstance(event, table.Harmed | table.Grazed)]
    if not starts or getattr(left[starts[0]], "by", None) != shot.who:
        return []
    onward = (
        strides.Moved,
        strides.TookStance,
        table.Harmed,
        table.Grazed,
        turn.TurnEnded,
        FightEnded,
        actions.Shot,
        side.SidePlayed,
    )
    end = next((n for n in range(starts[0] + 1, len(left)) if isinstance(left[n], onward)), len(left))
    found = left[starts[0] : end]
    del left[starts[0] : end]
    return found


def _run_of(left: list[Event], kind: type[_E], **fields: object) -> list[_E]:
    """Takes those that come next, for as long as they are of this kind and have these fields."""
    found = []
    while (
        left and isinstance(event := left[0], kind) and all(getattr(event, k) == v for k, v in fields.items())
    ):
        found.append(event)
        del left[0]
    return found


def _nerves(view: WesternView, first: dice.TestedInSecret, left: list[Event]) -> Iterator[Event | Html]:
    """Several who keep their nerve take one line."""
    others = _run_of(left, dice.TestedInSecret, why=first.why, passed=True) if first.passed else []
    yield view.t("western.all_withstand", who=[e.who for e in (first, *others)]) if others else first


def _stress(view: WesternView, first: StressChanged, left: list[Event]) -> Event | Html:
    """One wound's stress, or one turn's crossfire, for everyone in a line. Nobody is in it twice."""
    causes = _FROM_WOUNDS if first.cause in _FROM_WOUNDS else (first.cause,)
    changes, named = [first], {first.who}
    for event in list(left):
        if isinstance(event, _NEXT_CAUSE):
            break
        if isinstance(event, StressChanged) and event.cause in causes:
            if event.cause == "wound" or event.who in named:
                break
            named.add(event.who)
            changes.append(event)
            left.remove(event)
    if len(changes) == 1:
        return first
    each = [view.t("western.witness", who=one.who, was=one.was, now=one.now) for one in changes]
    kinds = {one.cause for one in changes}
    key = first.cause if kinds in ({"ally_hurt"}, {"enemy_hurt"}, {"crossfire"}) else "wound"
    return view.t(f"western.witnesses.{key}", changes=each)
