import pytest

from rules.core.cast import SetPresence
from rules.core.checks import Call, CallOff
from rules.core.events import GM, TABLE, seen_by
from rules.core.fights import AddFoes
from rules.core.scenes import OpenScene
from rules.core.story.clocks import MoveClock, StartClock
from rules.core.story.contests import ContestDecided, GroupDecided
from rules.core.story.people import RecordPerson
from rules.core.things import Stakes
from rules.eden import checks as eden
from rules.eden.amend import Amend
from rules.western import WESTERN
from rules.western import checks as western
from rules.western.state import Side
from tests.rules.foes import foe, recruit
from tests.rules.harness import GM_IN_PRIVATE, RulesTable


def roll(table, name, face):
    table.play(eden.RollCheck(table.state.prompts[0].id, table[name].id), face, by=name)


def alarm(table, size=6):
    table.play(StartClock("Тревога", size))
    return table.state.story.clocks.all[0].id


def filled(table):
    return table.state.story.clocks.all[0].filled


def person(table, **fields):
    table.play(RecordPerson("Мадам Ю", **fields))
    return table.state.story.people.all[0].id


@pytest.mark.parametrize(("kira", "smoke", "winner"), [(2, 1, "Кира"), (5, 6, "Дым"), (4, 4, None)])
def test_the_higher_total_wins_whatever_the_difficulty_and_a_tie_gains_nothing(table, kira, smoke, winner):
    table.play(Call((table["Кира"].id,), stakes=Stakes(table["Дым"].id, on_failure=alarm(table))))
    roll(table, "Кира", kira)
    assert not table.told(ContestDecided)
    roll(table, "Дым", smoke)
    (verdict,) = table.told(ContestDecided)
    assert (None if verdict.tie else verdict.sides[0].name) == winner
    assert verdict.totals == (max(kira, smoke), min(kira, smoke))
    assert filled(table) == (winner == "Дым")


@pytest.mark.parametrize(
    ("faces", "made_it"), [((4, 3), True), ((3, 3), False), ((4, 3, 3), False), ((4, 4, 3), True)]
)
def test_a_group_makes_it_if_at_least_half_do_and_ticks_a_clock_once(table, faces, made_it):
    names = list(table.players)[: len(faces)]
    stakes = Stakes(together=True, on_failure=alarm(table))
    table.play(Call(tuple(table[name].id for name in names), difficulty=4, stakes=stakes))
    for name, face in zip(names, faces, strict=True):
        assert not table.told(GroupDecided)
        roll(table, name, face)
    assert [verdict.success for verdict in table.told(GroupDecided)] == [made_it]
    assert filled(table) == (not made_it)


def test_a_group_does_not_wait_for_someone_who_has_left(table):
    table.play(Call(difficulty=4, stakes=Stakes(together=True)))
    roll(table, "Кира", 4)
    roll(table, "Дым", 1)
    table.play(SetPresence(table["Вера"].id, "out"))
    assert [(v.successes, v.rollers, v.success) for v in table.told(GroupDecided)] == [(1, 2, True)]


def test_a_contest_that_is_called_off_or_outlived_by_its_scene_has_no_winner(table):
    for ending in (lambda: CallOff(table.state.prompts[0].id), OpenScene):
        table.play(Call((table["Кира"].id,), stakes=Stakes(table["Дым"].id)))
        roll(table, "Кира", 6)
        table.play(ending())
        assert not table.told(ContestDecided)


def test_each_failure_ticks_and_an_amendment_takes_its_segment_back(table):
    table.play(Call(difficulty=4, stakes=Stakes(on_failure=alarm(table))))
    for name, face in (("Кира", 1), ("Дым", 6), ("Вера", 3)):
        roll(table, name, face)
    assert filled(table) == 2
    table.play(Amend(table.state.attempts[-1].id, "favour"))
    assert filled(table) == 1


def test_an_amendment_takes_nothing_from_a_clock_that_had_no_room_for_the_failure(table):
    clock = alarm(table, 2)
    table.play(MoveClock(clock, 2))
    table.play(Call((table["Кира"].id,), difficulty=4, stakes=Stakes(on_failure=clock)))
    roll(table, "Кира", 3)
    table.play(Amend(table.state.attempts[-1].id, "favour"))
    assert filled(table) == 2


def test_an_amendment_turns_a_tie_into_a_win(table):
    table.play(Call((table["Кира"].id,), stakes=Stakes(person(table, bonus=1), on_success=alarm(table))), 3)
    roll(table, "Кира", 4)
    assert table.told(ContestDecided)[0].tie
    table.play(Amend(table.state.attempts[-1].id, "favour"))
    assert (table.told(ContestDecided)[0].totals, filled(table)) == ((5, 4), 1)


def test_an_enemy_takes_part_with_its_bonus(table):
    table.play(AddFoes((foe("Барсук", 2),)))
    table.play(Call((table["Кира"].id,), stakes=Stakes(table.state.enemies[0].id)), 3)
    roll(table, "Кира", 4)
    assert [(v.sides[0].name, v.totals) for v in table.told(ContestDecided)] == [("Барсук", (5, 4))]


def test_a_hidden_contest_names_nobody_whom_the_table_has_not_met(table):
    table.play(Call((table["Кира"].id,), hidden=True, stakes=Stakes(person(table, hidden=True))), 2, 5)
    assert [verdict.to for verdict in table.told(ContestDecided)] == [GM]
    assert "Мадам" not in repr(seen_by(TABLE, table.events))


def test_a_stranger_who_rolls_behind_the_screen_stays_one_and_in_the_open_is_met(table):
    call = Call((person(table, hidden=True),))
    table.play(call, 3, by=GM_IN_PRIVATE)
    assert not seen_by(TABLE, table.events)
    table.play(call, 3)
    assert table.state.story.people.seen_by(TABLE)


def test_the_table_hears_who_won_but_not_the_total_of_a_hidden_roll():
    table = RulesTable(WESTERN, "Кира")
    table.play(AddFoes((recruit("Билл", Side.FOES, {}),)))
    table.play(Call((table["Кира"].id,), "speed", stakes=Stakes(table["Билл"].id)), 12)
    table.play(western.RollTest(table.state.prompts[0].id), 11, by="Кира")
    assert [(v.to, v.sides[0].name, v.totals) for v in table.told(ContestDecided)] == [(TABLE, "Билл", None)]


def test_refusals(table):
    kira, smoke, vera = (table[name].id for name in table.players)
    assert table.refusal(Call((kira,), stakes=Stakes(kira))) == "contest_with_oneself"
    assert table.refusal(Call((kira, vera), stakes=Stakes(smoke))) == "contest_is_for_two"
    assert table.refusal(Call((kira,), stakes=Stakes(together=True))) == "group_of_one"
    assert table.refusal(Call((kira,), stakes=Stakes(on_failure=999))) == "no_clock"
    assert table.refusal(Call((kira,), stakes=Stakes(smoke)), "Кира") == "gm_only"
