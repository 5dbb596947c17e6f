"""What a button promises changes exactly when its card has become untrue."""

from rules.core.fights import ANY_BEAT, Aim, EndFight
from rules.eden.checks import Favour, RollCheck
from rules.eden.combat import Attack, EnemiesAttack
from rules.eden.fate import Accept, Reword
from rules.eden.state import Wound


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


def test_an_attack_outlasts_a_companions_hit_but_not_ones_own(table):
    table.fight("Барсук", "Крот")
    kira, bor = (Attack(ANY_BEAT, table.id(name)) for name in ("Кира", "Бор"))
    was = table.promised(kira), table.promised(bor)
    table.play(kira, 3, by="Кира")
    assert table.promised(kira) != was[0]
    assert table.promised(bor) == was[1]


def test_the_gms_buttons_promise_targets_and_what_is_left_open(table):
    table.fight("Барсук")
    table.pass_turn()
    attack, end = EnemiesAttack(table.beat), EndFight("goal")
    was = table.promised(attack), table.promised(end)
    table.play(Aim(table.id("Ян")))
    table.announce("Кира", Wound.LIGHT)
    assert table.promised(attack) != was[0]
    assert table.promised(end) != was[1]
