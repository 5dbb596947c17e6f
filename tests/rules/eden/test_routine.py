"""What the common rules ask of Eden: called checks, and the GM's part at a table with none."""

from rules.core.checks import Call, Check
from rules.core.events import TABLE, Who, seen_by
from rules.core.fights import FightEnded
from rules.core.scenes import OpenScene
from rules.eden import EDEN
from rules.eden.amend import Amend
from rules.eden.checks import RollCheck
from rules.eden.deals import AskDeal
from rules.eden.fate import Accept
from rules.eden.lapses import Lapsed
from rules.eden.overload import Decide
from rules.eden.prompts import Deal, Overload, Trauma
from rules.eden.state import AGILITY, Wound


def run(table, *faces):
    table.play(EDEN.stage.routine(table.state) or EDEN.routine(table.state), *faces)


def test_a_called_check_keeps_its_purpose_and_scores(table):
    table.play(Call((table.id("Кира"),), str(AGILITY), 5, "перепрыгнуть"))
    check = table.prompt(Check)
    table.play(RollCheck(check.id, table.id("Кира"), int(check.skill)), 3, by="Кира")
    table.play(Amend(table.check.attempt, "favour"))
    score = table.check.score
    assert (table.check.reason, score.check, score.total, score.success) == (
        "перепрыгнуть",
        check.id,
        5,
        True,
    )
    assert table.refusal(Call(skill="12")) == "no_such_skill"


def test_a_check_of_ones_own_keeps_its_purpose_and_has_no_score(table):
    table.act("Кира", 3, reason="осмотреться")
    assert (table.check.reason, table.check.score) == ("осмотреться", None)


def test_someone_with_no_sheet_rolls_with_a_bonus(table):
    table.play(
        lambda move: EDEN.checks.roll_for(
            move, Check(id=7, waiting=(), difficulty=5), Who(99, "Ю"), 2, hidden=False
        ),
        3,
    )
    assert (table.check.score.check, table.result) == (7, (5, True))


def test_a_secret_check_keeps_its_purpose_from_the_table_and_through_an_amendment(table):
    table.play(Call((table.id("Кира"),), "", 5, "снайпер", hidden=True), 4)
    first = table.check
    assert "снайпер" not in repr(seen_by(TABLE, table.events))
    table.play(Amend(table.check.attempt, "favour"))
    assert (table.check.amendable, table.check.reason, table.result) == (
        first.amendable,
        "снайпер",
        (5, True),
    )


def test_a_new_scene_says_what_it_drops(table):
    table.call("Кира")
    table.play(AskDeal(table.id("Бор")), by="Бор")
    table.play(OpenScene())
    assert [(e.question, e.who[0].name) for e in table.told(Lapsed)] == [
        ("check", "Кира"),
        ("bargain", "Бор"),
    ]


def test_the_enemies_attack_once_the_players_have_settled_their_fates(table):
    table.fight("Барсук")
    assert EDEN.routine(table.state) is None
    table.attack("Кира", 1)
    run(table, 3)
    assert (EDEN.routine(table.state), table.waits_for) == (None, {"Кира"})
    table.play(Accept(table.newest_prompt()), by="Кира")
    run(table, 1)
    assert (table.side, table.check.target.name) == ("heroes", "Бор")


def test_the_dying_are_saved_and_a_hopeless_fight_is_lost(table):
    table.fight("Барсук")
    for name in table.players:
        table.given(name, wound=Wound.MORTAL, overcame=True)
    run(table)
    assert table.told(FightEnded)[0].won is False
    table.play(OpenScene())
    for _ in table.players:
        run(table)
    assert (len(table.prompts(Trauma)), table["Ян"].wound, EDEN.routine(table.state)) == (
        3,
        Wound.HEAVY,
        None,
    )


def test_companions_decide_an_overload_and_with_none_it_is_rehabilitation(table):
    table.given("Кира", stress=9)
    assert (EDEN.routine(table.state), table.waits_for) == (None, {"Бор", "Ян"})
    table.play(Decide(table.prompt(Overload).id, "finish"), by="Бор")
    run(table)
    assert table["Кира"].presence == "gone"
    table.given("Бор", stress=9)
    table.given("Ян", stress=9)
    run(table, 1)
    assert table["Бор"].rehabilitated


def test_a_flashback_costs_what_was_offered_and_a_bargain_three(table):
    table.play(AskDeal(table.id("Кира"), 2), by="Кира")
    run(table)
    table.play(AskDeal(table.id("Кира")), by="Кира")
    run(table)
    assert (table["Кира"].stress, table.prompt(Deal).price, table.waits_for) == (2, 3, {"Кира"})
