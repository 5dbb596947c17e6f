import pytest

from rules.core.checks import Call
from rules.core.events import GM, TABLE
from rules.core.move import RealDiceUsed
from rules.core.rolls import EnterRealDice
from rules.core.tracks import StressChanged
from rules.eden.amend import Amend
from rules.eden.attempts import Checked, CheckedInSecret
from rules.eden.combat import Attack, HideEnemyRolls
from rules.eden.fate import FateAnnounced
from rules.eden.pressure import CallPressure, PressureRolled, RollPressure
from rules.eden.rest import Indulge, Indulged, Rest
from rules.eden.state import AGILITY, MEDICINE
from tests.rules.harness import GM_IN_PRIVATE


def who_sees(table, kind):
    readers = {"table": TABLE, "gm": GM, "Кира": table.players["Кира"].id}
    return {name for name, reader in readers.items() if table.heard_by(reader, kind)}


def enemies_turn(table, *, hidden):
    table.fight("Барсук")
    table.pass_turn()
    if hidden:
        table.play(HideEnemyRolls(True))


def test_enemy_rolls_are_open_until_the_gm_hides_them(table):
    enemies_turn(table, hidden=False)
    table.attack("Барсук", 4)
    assert who_sees(table, Checked) == {"table", "gm", "Кира"}
    assert table.refusal(HideEnemyRolls(True), by="Кира") == "gm_only"


@pytest.mark.parametrize(("die", "hit"), [(4, True), (2, False)])
def test_of_a_hidden_attack_the_table_learns_the_outcome_and_no_dice(table, die, hit):
    enemies_turn(table, hidden=True)
    table.attack("Барсук", die)
    assert (who_sees(table, Checked), who_sees(table, CheckedInSecret)) == ({"gm"}, {"table", "Кира"})
    assert table.told(CheckedInSecret)[0].success is hit
    assert bool(table.heard_by(TABLE, FateAnnounced)) is hit


def test_hidden_dice_come_from_the_seed_that_is_never_shown(table):
    enemies_turn(table, hidden=True)
    table.attack("Барсук", 4)
    assert (table.table.seal.used, table.table.hidden_seal.used) == (0, 1)


def test_real_dice_used_for_a_hidden_roll_stay_hidden(table):
    enemies_turn(table, hidden=True)
    table.play(EnterRealDice((4,)), by=GM_IN_PRIVATE)
    table.attack("Барсук")
    assert who_sees(table, RealDiceUsed) == {"gm"}


def test_heroes_roll_in_the_open_all_the_same(table):
    enemies_turn(table, hidden=True)
    table.attack("Барсук", 1)
    table.attack("Кира", 4)
    assert "table" in who_sees(table, Checked)


def test_an_attack_rolled_in_the_gms_private_chat_is_hidden(table):
    enemies_turn(table, hidden=False)
    table.play(Attack(table.beat, table.id("Барсук")), 4, by=GM_IN_PRIVATE)
    assert who_sees(table, Checked) == {"gm"}


def test_a_secret_check_hides_even_its_outcome_and_from_the_hero_too(table):
    assert table.refusal(Call((table.id("Кира"),), hidden=True), by="Кира") == "gm_only"
    table.play(Call((table.id("Кира"),), str(AGILITY), 5, hidden=True), 4)
    assert (table.result, who_sees(table, Checked)) == ((5, True), {"gm"})
    assert table.told(CheckedInSecret)[0].success is None


def test_a_secret_check_is_no_action_and_counts_no_untrained_skill(table):
    table.fight("Барсук")
    table.play(Call((table.id("Кира"),), str(MEDICINE), hidden=True), 2)
    assert (table.result, table.side) == ((2, False), "heroes")


def test_an_amended_hidden_attack_stays_hidden_and_is_not_told_as_a_second_attack(table):
    enemies_turn(table, hidden=True)
    table.attack("Барсук", 2)
    table.play(Amend(table.check.attempt, "favour"))
    (told,) = table.heard_by(TABLE, CheckedInSecret)
    assert (who_sees(table, Checked), told.success, told.amended) == ({"gm"}, True, True)


def test_an_amended_secret_check_tells_the_table_nothing(table):
    table.play(Call((table.id("Кира"),), hidden=True), 2)
    table.play(Amend(table.check.attempt, "favour"))
    assert who_sees(table, object) == {"gm"}


def test_pressure_and_a_vice_rolled_in_private_show_the_table_only_the_stress(table):
    table.play(CallPressure(3, (table.id("Кира"),)))
    table.play(RollPressure(table.newest_prompt(), table.id("Кира")), 1, by=GM_IN_PRIVATE)
    assert who_sees(table, PressureRolled) == {"gm"}
    assert table.heard_by(TABLE, StressChanged)
    table.play(Rest(long=True))
    table.play(Indulge(table.newest_prompt(), table.id("Кира")), 2, by=GM_IN_PRIVATE)
    assert who_sees(table, Indulged) == {"gm"}
    assert table.heard_by(TABLE, StressChanged)
