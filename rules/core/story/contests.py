"""Checks with more at stake than each roll: a contest, a group's common effort, a clock."""

from rules.core.data import changed
from rules.core.events import GM, TABLE, Audience, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.story.clocks import tick
from rules.core.things import FINISHED_KEPT, Contest, Contests, Stakes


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


def watch_contests(move: AnyMove) -> None:
    contests = move.story.contests.all
    followed = [_follow(move, one) for one in contests if one.scene == move.state.scene.number]
    forgotten = [one for one in followed if one.finished][:-FINISHED_KEPT]
    if (kept := tuple(one for one in followed if one not in forgotten)) != contests:
        move.set_story(contests=Contests(kept))


def announce_stakes(move: AnyMove, to: Audience, stakes: Stakes, rollers: list[Who]) -> None:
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
