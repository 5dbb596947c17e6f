"""The GM calls a test and the players roll it."""

from rules.core.cast import SetPresence
from rules.core.checks import Call, CallOff, Check
from rules.core.events import Score, Who, seen_by
from rules.western import WESTERN, dice
from rules.western.checks import RollTest
from tests.rules.harness import GM_IN_PRIVATE


def scores(table):
    return [event.score for event in table.events if event.score]


def test_each_player_rolls_their_own_and_the_result_keeps_the_purpose(table):
    table.play(Call(skill="attention", difficulty=-2, purpose="заметить засаду"))
    check = table.prompt(Check).id
    table.play(RollTest(check), 15, by="Бор")
    assert scores(table) == [Score(check, table["Бор"].who, 21, True)]
    assert table.tests("plain")[0].called.purpose == "заметить засаду"
    assert table.refusal(RollTest(check), by="Бор") == "not_yours"
    table.play(RollTest(check), 14, by="Кира")
    assert scores(table) == [Score(check, table["Кира"].who, 20, False)]
    assert not table.state.prompts


def test_with_no_attribute_the_roller_picks_one(table):
    table.set("Кира", strength=12)
    table.play(Call((table.id("Кира"),)))
    check = table.prompt(Check).id
    assert table.refusal(RollTest(check), by="Кира") == "western.which_attribute"
    table.play(RollTest(check, attribute="strength"), 9, by="Кира")
    assert scores(table)[0].total == 21


def test_the_gms_own_characters_roll_at_once_and_in_secret(table):
    table.play(Call((table.id("Кира"), table.id("Джо")), "strength"), 13)
    assert table.prompt(Check).awaited == (table.id("Кира"),)
    assert scores(table) == [Score(table.prompt(Check).id, table["Джо"].who, 21, True)]
    assert not any(event.score for event in seen_by("table", table.events))


def test_a_hidden_or_private_call_rolls_at_once_and_keeps_its_purpose_secret(table):
    kira = (table.id("Кира"),)
    table.play(Call(kira, "attention", purpose="яд", hidden=True), 13)
    assert table.heard("table", dice.TestedInSecret) == [
        dice.TestedInSecret("table", table["Кира"].who, "plain")
    ]
    table.play(Call(kira, "attention"), 13, by=GM_IN_PRIVATE)
    assert not table.state.prompts


def test_a_check_stops_waiting_for_those_who_leave_or_when_called_off(table):
    table.play(Call(skill="speed"))
    table.play(SetPresence(table.id("Бор"), "out"))
    assert table.prompt(Check).awaited == (table.id("Кира"),)
    table.play(CallOff(table.prompt(Check).id))
    assert not table.state.prompts


def test_someone_with_no_sheet_rolls_a_starting_attribute_and_a_bonus(table):
    madam = Who(0, "Мадам Ю")
    table.play(
        lambda move: WESTERN.checks.roll_for(
            move, Check(id=7, waiting=(), skill="character"), madam, 2, hidden=False
        ),
        11,
    )
    assert scores(table) == [Score(7, madam, 21, True)]
