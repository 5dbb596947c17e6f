"""The pace is pure, so ten minutes of it run on a made-up clock."""

import random
from itertools import pairwise

import pytest

from bot.delivery.pace import KINDS, Pace
from bot.storage.outbox import EXTRA, Budget

BUDGET, START = Budget(), 10**6


def paced(wants):
    """Each want is (when, what). Like wants share a write. Gives each (when asked, when written, what)."""
    wants, log, done, waiting = sorted(wants, reverse=True), [], [], {}
    for time in range(START, START + 700_001, 100):
        while wants and wants[-1][0] + START <= time:
            waiting.setdefault(wants.pop()[1], time)
        for what in ("late", "result", "aside", "board", "tidying"):
            if what in waiting and Pace(BUDGET, log, time).allowed(what, group=True) <= time:
                log = [(KINDS.get(what, EXTRA), time), *log][: BUDGET.writes]
                done.append((waiting.pop(what), time, what))
    return done


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_table_does_a_result_waits_5_s_and_a_board_30_within_the_limit(seed):
    chance, wants, time = random.Random(seed), [], 0
    while time < 600_000:
        pace = chance.choice((200, 2000, 2000, 6000, 30_000))
        for _ in range(chance.randint(1, 30)):
            time += chance.expovariate(1 / pace)
            wants += [
                (time, what) for what in ("result", "board", "aside", "tidying") if chance.random() < 0.7
            ]
    done = paced([want for want in wants if want[0] < 600_000])
    times = [written for _, written, _ in done]
    assert all(late - early >= 61_000 for early, late in zip(times, times[20:], strict=False))
    for kind, most in (("result", 4900), ("board", 30_000)):
        assert max(written - asked for asked, written, what in done if what == kind) <= most


def test_a_calm_table_waits_for_nothing():
    done = paced([(time, what) for time in range(0, 300_000, 8000) for what in ("result", "board")])
    assert {written - asked for asked, written, what in done if what == "result"} == {0}


def test_a_table_that_never_pauses_is_never_silent_for_5_s():
    done = paced([(time, "result") for time in range(0, 300_000, 100)])
    assert max(late[1] - early[1] for early, late in pairwise(done)) <= 4400
