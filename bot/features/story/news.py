"""Which events are worth retelling, and a long stretch of them in one screen."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.features.history.bookkeeping import is_bookkeeping
from bot.features.history.reading import Happened
from bot.ui import AnyView, Html
from bot.ui.flow import MARK, Slot
from bot.ui.lines import line_of
from bot.ui.texts import clip, escape, strip
from rules.core import Event, Who, jobs
from rules.core.adventure.playing import AdventureOffered
from rules.core.adventure.steps import AdventureEnded, ReadAloud, SceneReached
from rules.core.cast import Joined, PresenceChanged
from rules.core.desk import Whispered
from rules.core.diaries import DiaryErased, DiaryWritten
from rules.core.draws import Drawn
from rules.core.fights import FightEnded
from rules.core.scenes import SceneOpened
from rules.core.story import belongings, clocks, contests, evenings, handouts, lives, people
from rules.core.story.declarations import Described, Narrated

# By the kind of event, for a game's own that are worth retelling.
NOTABLE = Slot[bool]()
LONGEST_NEWS = 80
DIGEST_LINES = 7
_DIGEST_LENGTH = 560
_ENOUGH = 3
_TURNING_POINTS = (
    SceneOpened, FightEnded, Whispered, handouts.HandedOut, clocks.ClockFilled,
    jobs.JobTaken, jobs.JobEnded,
)  # fmt: skip
_NOTABLE = (
    Described, ReadAloud, PresenceChanged, people.PersonDescribed, people.StandingChanged,
    contests.ContestDecided, contests.GroupDecided,
)  # fmt: skip
# Clocks and open checks are listed as they stand, and the rest is no news.
_LEFT_OUT = (
    clocks.ClockStarted, clocks.ChaseStarted, clocks.ClockMoved, contests.ClockStaked,
    contests.ContestCalled, contests.GroupCalled, DiaryWritten, DiaryErased,
    evenings.EveningBegan, evenings.EveningEnded, lives.PortraitSet,
)  # fmt: skip
# A digest has scenes as its headings, and the heroes in a list of their own.
_NO_STORY = (SceneOpened, SceneReached, Joined, lives.HeroTold, lives.GrowthGranted)


class News(NamedTuple):
    """Of two the greater is kept: the weightier, and then the later."""

    weight: int
    order: int
    event: Event


def news_of(view: AnyView, moves: Sequence[Sequence[Event]]) -> list[News]:
    found = (event for events in moves for event in _worth_telling(view, events))
    return [News(_weight(view, event), n, event) for n, event in enumerate(found)]


def digest(view: AnyView, story: Sequence[Happened], heading: Callable[[Happened], Html]) -> list[Html]:
    """Under their headings, the weightiest events, taken from all through it. Nothing if nothing happened."""
    found = [
        (heading(move), event, any(isinstance(one, AdventureEnded) for one in move.events))
        for move in story
        for event in _worth_telling(view, [one for one in move.events if not isinstance(one, _NO_STORY)])
    ]
    # An ending's own words come before any other scene's.
    weights = [
        _weight(view, event) + isinstance(event, Described | ReadAloud) * (1 + 3 * ends)
        for _, event, ends in found
    ]
    # Rolls and small change only fill out a stretch that has little else.
    weighty = {n for n, weight in enumerate(weights) if weight}
    left = weighty if len(weighty) >= _ENOUGH else set(range(len(found))[-DIGEST_LINES:]) | weighty
    kept, taken = list[int](), Counter[Html]()
    while left and len(kept) < DIGEST_LINES:
        # Each line under a heading counts against the next, and of equals the farthest from those kept wins.
        best = max(
            left,
            key=lambda n: (
                weights[n] - 0.7 * min(taken[found[n][0]], 2),
                min((abs(n - other) for other in kept), default=0),
                n,
            ),
        )
        left.remove(best)
        kept.append(best)
        taken[found[best][0]] += 1
    picked = [found[n][:2] for n in sorted(kept)]
    rolls = " ".join(_flat(line_of(view, event), event) for _, event in picked if event.revealable)
    # A roll has its deed for a title, so a player's post that was only that deed would repeat it.
    said = [one for _, one in picked if isinstance(one, Narrated) and one.author not in view.table.gms]
    repeats = [one for one in said if f" {one.text} " in rolls]
    picked = [(head, one) for head, one in picked if one not in repeats]
    whole = [_flat(line_of(view, event), event) for _, event in picked]
    # The short lines leave their room to the long ones.
    most = next(
        n for n in range(_DIGEST_LENGTH, 0, -10) if sum(min(len(one), n) for one in whole) <= _DIGEST_LENGTH
    )
    lines, under = [], Html()
    for (head, _), text in zip(picked, whole, strict=True):
        lines += [head] if head and head != under else []
        lines.append(escape(_at_a_pause(text, most)))
        under = head
    return lines


def has_a_story(view: AnyView, story: Sequence[Happened]) -> bool:
    """More than setting up: making heroes, handing out gear, trying the dice."""
    events = (event for move in story for event in move.events if not isinstance(event, _NO_STORY))
    return any(_weight(view, event) for event in events)


def _at_a_pause(text: str, most: int) -> str:
    """Cut after a sentence, if that keeps at least half, or else after a word."""
    if len(text) <= most:
        return text
    sentences, words = re.match(r".*[.!?…»](?= )", text[: most + 1]), text[:most].rpartition(" ")[0]
    if sentences and len(sentences[0]) >= most // 2:
        return sentences[0]
    return f"{words.rstrip(' ,;:—') if len(words) >= most // 2 else text[: most - 1]}…"


def one_line(line: Html, event: Event) -> Html:
    return escape(clip(_flat(line, event), LONGEST_NEWS))


def _flat(line: Html, event: Event) -> str:
    """A whisper's or a draw's words are on its second line, and a roll's is only its arithmetic."""
    lines = [one for one in strip(line).splitlines() if one]
    if (event.revealable and not isinstance(event, Drawn)) or isinstance(event, jobs.JobTaken):
        return "".join(lines[:1])
    return (" " if isinstance(event, Narrated | Described | ReadAloud) else " — ").join(lines)


def _worth_telling(view: AnyView, events: Sequence[Event]) -> list[Event]:
    """All of a move that is notable, or else its rolls, or its first line."""
    told = [
        event
        for event in events
        if isinstance(event, SceneOpened) or not (isinstance(event, _LEFT_OUT) or is_bookkeeping(event))
        if view.role(event) != "restated" and line_of(view, event)
    ]
    rolls = [event for event in told if event.revealable]
    return [event for event in told if _weight(view, event)] or rolls or told[:1]


def _weight(view: AnyView, event: Event) -> int:
    if isinstance(event, Narrated):
        return 3 if event.author in view.table.gms or not event.speaker else 1
    if isinstance(event, AdventureOffered | AdventureEnded):
        return 6
    if isinstance(event, _TURNING_POINTS):
        return 3
    if isinstance(event, _NOTABLE) or view.added(NOTABLE, type(event)) or view.about(MARK, event) is not None:
        return 2
    mine = None if view.shared else view.table.character_of(view.actor.id)
    return int(bool(mine and _taker(event) == mine.who))


def _taker(event: Event) -> Who | None:
    if isinstance(event, belongings.ItemGained):
        return event.owner
    return event.taker if isinstance(event, belongings.ItemHanded) else None
