import pytest

from rules.core.events import GM, TABLE
from rules.core.story.clocks import (
    ClockFilled,
    MoveClock,
    RemoveClock,
    SetClockSecret,
    StartChase,
    StartClock,
)
from rules.core.things import MOST_CLOCKS


def clock(table, name):
    return table.state.story.clocks.named(name)


def test_a_clock_stops_at_either_end_and_is_announced_when_full(table):
    table.play(StartClock("Тревога", 6))
    alarm = clock(table, "тревога").id
    assert table.refusal(MoveClock(alarm, -1)) == "clock_empty"
    table.play(MoveClock(alarm, 5))
    assert not table.told(ClockFilled)
    table.play(MoveClock(alarm, 3))
    assert [(event.to, event.clock.filled) for event in table.told(ClockFilled)] == [(TABLE, 6)]
    assert table.refusal(MoveClock(alarm)) == "clock_full"
    table.play(MoveClock(alarm, -9))
    assert clock(table, "Тревога").filled == 0


def test_a_secret_clock_fills_and_goes_unheard(table):
    table.play(StartClock("Засада", 2, secret=True))
    ambush, heard = clock(table, "Засада").id, list(table.events)
    for command in (MoveClock(ambush), MoveClock(ambush), RemoveClock(ambush)):
        table.play(command)
        heard += table.events
    assert [event.to for event in heard] == [GM] * 4


def test_a_chase_is_won_by_the_first_clock_to_fill_and_its_two_go_together(table):
    table.play(StartChase("Банда", "Шериф", 4, secret=True))
    gang, sheriff = clock(table, "Банда").id, clock(table, "Шериф").id
    table.play(SetClockSecret(sheriff, False))
    assert len(table.state.story.clocks.seen_by(TABLE)) == 2
    table.play(MoveClock(sheriff, 4))
    assert table.told(ClockFilled)[0].outran == "Банда"
    table.play(MoveClock(gang, 4))
    assert table.told(ClockFilled)[0].outran == ""
    table.play(RemoveClock(gang))
    assert table.state.story.clocks.all == ()


@pytest.mark.parametrize(
    ("command", "by", "reason"),
    [
        (StartClock("Обвал", 4), "Кира", "gm_only"),
        (StartClock("ТРЕВОГА", 4), None, "clock_exists"),
        (StartClock("Обвал", 1), None, "clock_size"),
        (StartClock("Обвал", 25), None, "clock_size"),
        (StartChase("Мы", "мы", 4), None, "clock_exists"),
        (MoveClock(999), None, "no_clock"),
    ],
)
def test_refusals(table, command, by, reason):
    table.play(StartClock("Тревога", 6))
    assert (table.refusal(command, by) if by else table.refusal(command)) == reason


def test_the_limit(table):
    for n in range(MOST_CLOCKS):
        table.play(StartClock(f"Часы {n}", 4))
    assert table.refusal(StartClock("Лишние", 4)) == "too_many_clocks"
