"""Checks with more at stake than each roll: a contest, a group's common effort, a clock."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.core import limits
from rules.core.checks import Call, Stakes
from rules.core.data import Frozen, changed
from rules.core.events import GM, TABLE, Audience, Event, Score, Who
from rules.core.refusal import refuse
from rules.core.story.clocks import tick
from rules.core.story.part import Part
from rules.core.story.people import introduce

if TYPE_CHECKING:
    from rules.core.move import AnyMove


# So many are remembered after their last roll, as a roll that is amended changes the verdict.
_FINISHED_KEPT = 8


class Contest(Frozen):
    check: int
    stakes: Stakes
    scene: int
    purpose: str = ""
    scores: tuple[Score, ...] = ()
    # Whose dice the table has not seen.
    unseen: tuple[int, ...] = ()
    finished: bool = False
    # On failure and on success: the segments that its rolls come to, and those that the clock had room for.
    due: tuple[int, int] = (0, 0)
    ticked: tuple[int, int] = (0, 0)


class Contests(Part):
    all: tuple[Contest, ...] = ()

    def contest(self, check: int) -> Contest | None:
        """If this check is one side against another, so that its difficulty means nothing."""
        return next((one for one in self.all if one.check == check and one.stakes.against), None)

    def call(self, move: AnyMove, call: Call) -> None:
        """The game asks those who have a sheet, and rolls at once for the rest."""
        stakes = call.stakes
        if stakes.against and (len(call.characters) != 1 or stakes.together):
            refuse("contest_is_for_two")
        if stakes.against in call.characters:
            refuse("contest_with_oneself")
        named = [*dict.fromkeys(call.characters), *([stakes.against] if stakes.against else [])]
        sheets = tuple(id for id in named if any(character.id == id for character in move.characters))
        asked = bool(sheets) or not named
        unseen = call.hidden or (move.secret and not asked)
        rollers = [_roller(move, id, unseen) for id in named]
        _announce(move, GM if unseen else TABLE, stakes, [who for who, _ in rollers])
        check = move.game.call_check(move, changed(call, characters=sheets)) if asked else move.new_id()
        for who, bonus in rollers:
            if who.id not in sheets:
                move.game.roll_for(move, check, call, who, bonus)
        if stakes != Stakes():
            contest = Contest(check, stakes, move.state.scene.number, limits.phrase(call.purpose))
            move.set_story(contests=Contests((*self.all, contest)))

    def follow(self, move: AnyMove) -> None:
        followed = [_follow(move, one) for one in self.all if one.scene == move.state.scene.number]
        forgotten = [one for one in followed if one.finished][:-_FINISHED_KEPT]
        if (kept := tuple(one for one in followed if one not in forgotten)) != self.all:
            move.set_story(contests=Contests(kept))

    def without_secrets(self) -> Contests:
        return Contests(tuple(contest for contest in self.all if not contest.unseen))

    def is_sound(self, move: AnyMove) -> bool:
        return len(self.all) <= limits.PROMPTS + _FINISHED_KEPT and all(
            len(contest.purpose) <= limits.PHRASE
            and all(0 < len(score.who.name) <= limits.PHRASE for score in contest.scores)
            for contest in self.all
        )


class ContestCalled(Event):
    first: Who
    second: Who


class GroupCalled(Event):
    pass


class ClockStaked(Event):
    name: str
    on_success: bool


class ContestDecided(Event):
    # The winner first. With a tie, in any order.
    sides: tuple[Who, Who]
    tie: bool
    # Left out if the audience has not seen both rolls.
    totals: tuple[int, int] | None = None
    purpose: str = ""


class GroupDecided(Event):
    successes: int
    rollers: int
    purpose: str = ""

    @property
    def success(self) -> bool:
        return 2 * self.successes >= self.rollers


def _announce(move: AnyMove, to: Audience, stakes: Stakes, rollers: list[Who]) -> None:
    if stakes.against:
        move.tell(ContestCalled(to, *rollers))
    elif stakes.together:
        if len(rollers) == 1:
            refuse("group_of_one")
        move.tell(GroupCalled(to))
    for clock_id, on_success in ((stakes.on_success, True), (stakes.on_failure, False)):
        if clock_id:
            clock = move.story.clocks.get(clock_id)
            move.tell(ClockStaked(GM if clock.secret else to, clock.name, on_success))


def _roller(move: AnyMove, id: int, hidden: bool) -> tuple[Who, int]:
    """With the bonus of someone who has no sheet."""
    if person := move.story.people.find(id):
        return (person if hidden else introduce(move, id)).who, person.bonus
    for name, other in move.game.names(move.state).items():
        if other == id:
            return Who(id, name), move.game.bonus_of(move.state, id)
    refuse("no_character")


def _follow(move: AnyMove, was: Contest) -> Contest:
    scores, unseen = {score.who.id: score for score in was.scores}, set(was.unseen)
    for event in move.events:
        if (score := event.score) and score.check == was.check:
            scores[score.who.id] = score
            unseen = unseen - {score.who.id} if event.to == TABLE else unseen | {score.who.id}
    # Whoever can no longer roll, or was let off by the GM, is left out of the count.
    finished = not any(prompt.id == was.check for prompt in move.state.prompts)
    now = changed(was, scores=tuple(scores.values()), unseen=tuple(sorted(unseen)), finished=finished)
    if now == was:
        return was
    due, ticked = _judge(move, now), list(was.ticked)
    for n, clock_id in enumerate((now.stakes.on_failure, now.stakes.on_success)):
        if clock := move.story.clocks.find(clock_id):
            # An amendment takes back only what the roll really added.
            more = due[n] - was.due[n]
            ticked[n] += tick(move, clock, more if more > 0 else min(due[n] - ticked[n], 0))
    return changed(now, due=due, ticked=tuple(ticked))


def _judge(move: AnyMove, contest: Contest) -> tuple[int, int]:
    """Tells the verdict, if there is one. Returns the failures and the successes that clocks count."""
    scores, stakes = contest.scores, contest.stakes
    successes = sum(score.success for score in scores)
    to: Audience = GM if len(contest.unseen) == len(scores) else TABLE
    if not (stakes.against or stakes.together):
        return len(scores) - successes, successes
    if not contest.finished or len(scores) < (2 if stakes.against else 1):
        return 0, 0
    if stakes.together:
        verdict = GroupDecided(to, successes, len(scores), contest.purpose)
        move.tell(verdict)
        return int(not verdict.success), int(verdict.success)
    winner, loser, *_ = sorted(scores, key=lambda score: -score.total)
    tie, totals = winner.total == loser.total, (winner.total, loser.total)
    known = to == GM or not contest.unseen
    move.tell(ContestDecided(to, (winner.who, loser.who), tie, totals if known else None, contest.purpose))
    return (0, 0) if tie else (1, 0) if winner.who.id == stakes.against else (0, 1)
