"""The pace is pure Lua, so ten minutes of it run in Redis on a made-up clock."""

import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
import redis

from bot import storage
from bot.storage.outbox import Budget

# Each want is {when, what}. Like wants share a write. Gives {when asked, when written, what} for each.
DRIVER = """
local limits, wants, log, done, waiting, next = cjson.decode(ARGV[1]), cjson.decode(ARGV[2]), {}, {}, {}, 1
local kinds = {result = RESULT, late = RESULT, board = BOARD}
for time = 1e6, 1e6 + 700000, 100 do
  while wants[next] and wants[next][1] + 1e6 <= time do
    waiting[wants[next][2]] = waiting[wants[next][2]] or time
    next = next + 1
  end
  for _, what in ipairs({'late', 'result', 'aside', 'board', 'tidying'}) do
    if waiting[what] and when_allowed(what, true, log, limits, time) <= time then
      table.insert(log, 1, (kinds[what] or EXTRA) .. time)
      log[limits.writes + 1] = nil
      done[#done + 1], waiting[what] = {waiting[what], time, what}, nil
    end
  end
end
return done
"""
NAMES = ("window", "writes", "spare", "burst_window", "burst", "gap", "board_gap")


@pytest.fixture
def paced(redis_url):
    source = Path(storage.__file__).with_name("pace.lua").read_text() + DRIVER
    limits = json.dumps(dict(zip(NAMES, map(int, Budget().limits.split()), strict=False)))
    with redis.Redis.from_url(redis_url, decode_responses=True) as client:
        yield lambda wants: client.eval(source, 0, limits, json.dumps(sorted(wants)))


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_table_does_a_result_waits_5_s_and_a_board_30_within_the_limit(paced, seed):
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


def test_a_calm_table_waits_for_nothing(paced):
    done = paced([(time, what) for time in range(0, 300_000, 8000) for what in ("result", "board")])
    assert {written - asked for asked, written, what in done if what == "result"} == {0}


def test_a_table_that_never_pauses_is_never_silent_for_5_s(paced):
    done = paced([(time, "result") for time in range(0, 300_000, 100)])
    assert max(late[1] - early[1] for early, late in pairwise(done)) <= 4400
