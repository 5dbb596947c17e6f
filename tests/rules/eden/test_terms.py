"""What a button promises changes exactly when its card has become untrue."""

from rules.eden.checks import Favour, RollCheck
from rules.eden.combat import EndFight, EnemiesAttack
from rules.eden.fate import Accept, Reword
from rules.eden.state import AGILITY, Wound
from rules.eden.targets import Aim
from rules.eden.usual import MyAcceptance, MyAttack, MyRoll


def test_a_roll_promises_its_price_and_its_odds(table):
    button = RollCheck(table.call("Кира"), table.id("Кира"), push=True)
    seen = [table.promised(button)]
    table.house(push_cost=4)
    seen.append(table.promised(button))
    table.play(Favour(table.id("Кира")))
    assert table.promised(button) not in seen
    assert seen[0] != seen[1]


def test_accepting_promises_the_wound(table):
    fate = table.announce("Кира", Wound.MEDIUM)
    was = table.promised(Accept(fate))
    table.announce("Кира", Wound.LIGHT)
    assert table.promised(Accept(fate)) == was
    table.play(Reword(fate, Wound.MORTAL))
    assert table.promised(Accept(fate)) != was


def test_a_doubled_tap_does_not_accept_the_next_fate(table):
    table.announce("Кира", Wound.LIGHT, "тревога")
    table.announce("Кира", Wound.LIGHT, "тревога")
    was = table.promised(MyAcceptance(), by="Кира")
    table.play(MyAcceptance(), by="Кира")
    assert table.promised(MyAcceptance(), by="Кира") != was
    assert table.refusal(MyAcceptance(), by="Бор") == "eden.no_fate"


def test_the_shared_attack_outlasts_a_companions_hit_but_not_ones_own(table):
    table.fight("Барсук", "Крот")
    kira, bor = (table.promised(MyAttack(), by=name) for name in ("Кира", "Бор"))
    table.play(MyAttack(), 2, by="Кира")
    assert (table.check.terms.skill, table["Барсук"].wound) == (AGILITY, Wound.LIGHT)
    assert table.promised(MyAttack(), by="Кира") != kira
    assert table.promised(MyAttack(), by="Бор") == bor
    assert table.refusal(MyAttack()) == "eden.players_button"


def test_the_shared_roll_uses_the_named_skill_if_the_tapper_has_it(table):
    button = MyRoll(table.call(skill=AGILITY))
    table.play(button, 2, by="Кира")
    assert table.result == (3, True)
    table.play(button, 2, by="Ян")
    assert table.result == (2, False)


def test_the_gms_buttons_promise_targets_and_what_is_left_open(table):
    table.fight("Барсук")
    table.pass_turn()
    attack, end = EnemiesAttack(table.beat), EndFight("goal")
    was = table.promised(attack), table.promised(end)
    table.play(Aim(table.id("Ян")))
    table.announce("Кира", Wound.LIGHT)
    assert table.promised(attack) != was[0]
    assert table.promised(end) != was[1]
