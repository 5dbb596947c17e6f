import pytest

from rules.core.fights import AddFoes, EndFight, StartFight
from rules.core.tracks import AddStress, StressChanged
from rules.western import WESTERN, dice
from rules.western.actions import Declare, MakeTest
from rules.western.adrenaline import AdrenalineEnded, EndAdrenaline, SeekAdrenaline
from rules.western.harm import ReportAlone, ReportHarm, ReportNearMiss
from rules.western.panic import CallPanicTest, CallRecovery
from rules.western.sheets import ClearEffects
from rules.western.situations import Confront
from rules.western.stress import Listen, Rest
from rules.western.turn import EndTurn, StillAffected, TurnBegan
from rules.western.voice import Cheer, Scare
from tests.rules.western.conftest import FAIL, MID, PASS


def actions(table, name, ally="Бор", enemy="Джо"):
    return [table.shot(name, enemy), table.action(name), table.rally(name, ally), table.recover(name)]


def simple_actions(table, name):
    return [Cheer(table.state.beat, table.id(name)), Scare(table.state.beat, table.id(name))]


def test_only_the_gm_runs_the_fight_and_says_what_happened(fight):
    kira = fight.id("Кира")
    moves = [StartFight(), EndTurn(fight.state.beat), EndFight(), Rest(), Declare(True), AddFoes(())]
    moves += [AddStress(kira, -1), ReportHarm(kira, "light"), Confront(kira, "steel")]
    moves += [MakeTest(kira, "aim", hidden=True), ReportAlone(kira), ReportNearMiss(kira)]
    moves += [CallPanicTest(kira), CallRecovery(kira), EndAdrenaline(kira), ClearEffects(kira)]
    assert {fight.refusal(move, by="Кира") for move in moves} == {"gm_only"}


@pytest.mark.parametrize(
    ("cast", "reason"), [(("Кира", "Бор", "Джо"), "not_yours"), (("Джо", "Билл", "Кира"), "gm_only")]
)
def test_a_character_is_moved_by_its_player_or_the_gm(fight, cast, reason):
    name = cast[0]
    fight.set(name, stress=9, nice=3)
    moves = actions(fight, *cast) + simple_actions(fight, name)
    moves += [Listen(fight.id(name)), SeekAdrenaline(fight.id(name)), MakeTest(fight.id(name), "aim")]
    assert {fight.refusal(move, by="Бор") for move in moves} == {reason}
    assert {fight.refusal(move) for move in moves} == {None}


def test_everyone_has_one_action_a_turn_in_any_order(fight):
    fight.play(fight.action("Билл"), *MID)
    fight.play(fight.action("Кира"), *MID)
    assert {fight.refusal(move) for move in actions(fight, "Кира")} == {"western.acted"}
    assert WESTERN.fights.to_act(fight.state) == (fight.id("Бор"), fight.id("Джо"))
    fight.end_turn()
    assert {fight.refusal(move) for move in actions(fight, "Кира")} == {None}


def test_a_button_of_an_earlier_turn_is_refused(fight):
    old = [*actions(fight, "Кира"), *simple_actions(fight, "Кира"), EndTurn(fight.state.beat)]
    fight.end_turn()
    assert {fight.refusal(move) for move in old} == {"turn_over"}
    assert fight.state.turn == 2


def test_a_button_of_an_earlier_fight_is_refused(fight):
    old = EndTurn(fight.state.beat)
    fight.play(EndFight())
    assert fight.refusal(old) == fight.refusal(EndFight()) == "no_fight"
    fight.play(StartFight())
    assert fight.refusal(old) == "turn_over"
    assert fight.refusal(StartFight()) == "in_a_fight"


def test_one_tap_settles_the_turn_in_order(fight):
    fight.set("Билл", panic=True)
    fight.end_turn()
    fight.set("Кира", adrenaline=1)
    fight.play(fight.go("Кира", -5))
    fight.mark("Бор", "crossfire")
    fight.mark("Джо", "advancing")
    fight.end_turn(PASS, FAIL)
    steps = fight.told(dice.Tested | StressChanged | AdrenalineEnded | TurnBegan)
    told = [getattr(step, "why", getattr(step, "cause", type(step))) for step in steps]
    assert told == ["advance", "crossfire", "idle", "recovery", AdrenalineEnded, TurnBegan, "comedown"]


def test_a_new_turn_tells_what_each_is_forced_to_do(fight):
    fight.confront("Кира", "steel")
    fight.refuse_stress(FAIL)
    fight.end_turn()
    assert [(e.who.name, e.effect.kind) for e in fight.told(StillAffected)] == [("Кира", "run_from_steel")]


def test_the_fights_end_clears_its_effects_and_questions(fight):
    fight.confront("Кира", "menace")
    fight.refuse_stress(FAIL)
    fight.confront("Кира", "steel")
    fight.play(EndFight())
    assert not (fight["Кира"].effects or fight["Кира"].fire or fight.state.prompts)
