from rules.core.cast import Remove
from rules.core.scenes import OpenScene
from rules.eden.amend import Amend
from rules.eden.checks import SetDifficulty
from rules.eden.fate import Accept, Cover, Reword
from rules.eden.prompts import Dying, Fate, Trauma
from rules.eden.resist import BuyDown, Resist
from rules.eden.state import AGILITY, Wound
from rules.eden.wounds import TakeTrauma
from tests.rules.foes import foe

TOO_LATE = "eden.too_late_to_amend"


def favour(table):
    return Amend(table.check.attempt, "favour")


def strike(table):
    return Amend(table.check.attempt, "strike")


def test_a_four_with_a_skill_and_a_light_wound_fails_at_dangerous_until_the_gms_plus_one(table):
    table.play(SetDifficulty(5))
    table.wound("Кира", Wound.LIGHT)
    table.act("Кира", 4, skill=AGILITY)
    assert table.result == (4, False)
    table.play(favour(table))
    assert (table.result, table.check.amended) == ((5, True), True)


def test_the_plus_one_is_the_gms_to_give_and_comes_once(table):
    table.act("Кира", 1)
    button = favour(table)
    assert table.refusal(button, by="Кира") == "gm_only"
    table.play(button)
    assert table.refusal(button) == "no_change"


def test_a_struck_skill_is_taken_off_the_same_dice_and_a_push_is_not_paid_again(table):
    table.act("Кира", 1, 1, skill=AGILITY, push=True)
    table.play(strike(table))
    assert (table.result, table["Кира"].stress) == ((2, False), 2)


def test_a_struck_skill_loses_its_second_die(table):
    table.house(skill_die=True)
    table.act("Кира", 1, 6, 1, skill=AGILITY, push=True)
    table.play(strike(table))
    assert table.result == (2, False)


def test_a_struck_skill_no_longer_cancels_hindrance(table):
    table.house(skill_die=True)
    table.given("Кира", hindered=True)
    table.act("Кира", 5, 3, skill=AGILITY, push=True)
    table.play(strike(table), 1)
    assert table.result == (4, True)


def test_a_result_stands_after_the_rollers_next_roll_but_not_after_anothers(table):
    table.act("Кира", 2)
    button = favour(table)
    table.act("Бор", 2)
    assert table.refusal(button) is None
    table.act("Кира", 2)
    assert table.refusal(button) == TOO_LATE


def test_a_result_stands_once_the_scene_ends_or_the_roller_is_removed(table):
    table.act("Кира", 2)
    kira = favour(table)
    table.act("Бор", 2)
    bor = favour(table)
    table.play(Remove(table.id("Кира")))
    assert table.refusal(kira) == TOO_LATE
    table.play(OpenScene())
    assert table.refusal(bor) == TOO_LATE


def test_a_miss_made_a_hit_wounds_and_wins_the_turn_back(table):
    table.fight("Барсук")
    table.attack("Кира", 2)
    table.play(favour(table))
    assert (table.side, table["Барсук"].wound) == ("heroes", Wound.LIGHT)


def test_a_hit_made_a_miss_takes_back_a_wound_that_waits_for_the_gm_and_hands_the_turn_over(table):
    table.house(instant_wounds=False)
    table.fight("Барсук")
    table.attack("Кира", 2, skill=AGILITY)
    old = Accept(table.prompt(Fate).id)
    table.play(strike(table))
    assert (table.side, table.prompts(Fate), table.refusal(old)) == ("enemies", [], "settled")


def test_a_better_hit_wounds_deeper(table):
    table.fight("Барсук")
    table.attack("Кира", 5)
    table.play(favour(table))
    assert table["Барсук"].wound is Wound.MEDIUM


def test_an_attack_stands_after_the_next_action(table):
    table.fight("Барсук")
    table.attack("Кира", 2)
    button = favour(table)
    table.attack("Барсук", 1)
    assert table.refusal(button) == TOO_LATE


def test_an_attack_stands_once_its_wound_is_applied_covered_or_resisted(table):
    table.fight("Барсук")
    table.pass_turn()
    for answer, faces in (Accept, ()), (lambda fate: Cover(fate, table.id("Бор")), ()), (Resist, (3,)):
        table.attack("Барсук", 3)
        button = favour(table)
        table.play(answer(table.newest_prompt()), *faces)
        assert table.refusal(button) == TOO_LATE


def test_an_attack_stands_once_the_gm_has_reworded_its_wound(table):
    table.fight("Барсук")
    table.attack("Кира", 3)
    button = favour(table)
    table.play(Reword(table.state.blows[-1].fate.id, Wound.MEDIUM, slows=True))
    assert table.refusal(button) == TOO_LATE


def test_a_miss_stands_once_its_target_is_out(table):
    table.house(instant_wounds=False)
    table.fight(foe("Охранник", extra=True))
    table.attack("Кира", 3)
    table.attack("Бор", 2)
    button = favour(table)
    table.fight("Барсук")
    table.play(Accept(table.prompt(Fate).id))
    assert table.refusal(button) == TOO_LATE


def test_a_failed_resist_made_a_success_buys_any_number_of_steps(table):
    fate = table.announce("Кира", Wound.MEDIUM)
    table.play(Resist(fate), 2, by="Кира")
    button = favour(table)
    table.play(button)
    table.play(BuyDown(fate, 2), by="Кира")
    assert (table["Кира"].wound, table.refusal(button)) == (Wound.NONE, TOO_LATE)


def test_a_failed_treatment_made_a_success_heals(table):
    table.wound("Кира", Wound.MEDIUM)
    table.treat("Бор", "Кира", 1)
    table.play(favour(table))
    assert table["Кира"].wound is Wound.LIGHT


def test_a_treatment_made_better_heals_no_further(table):
    table.wound("Кира", Wound.MEDIUM)
    table.treat("Бор", "Кира", 5)
    table.play(favour(table))
    assert table["Кира"].wound is Wound.LIGHT


def test_an_operation_made_a_failure_takes_the_trauma_back(table):
    table.wound("Кира", Wound.MORTAL)
    table.treat("Бор", "Кира", 5)
    table.play(strike(table))
    assert (table["Кира"].wound, table.state.prompts) == (Wound.MORTAL, ())


def test_an_operation_made_a_failure_brings_back_the_question_of_death(table):
    table.wound("Кира", Wound.MORTAL)
    table.wound("Кира", Wound.LIGHT)
    table.treat("Бор", "Кира", 5)
    assert not table.prompts(Dying)
    table.play(strike(table))
    assert table.prompt(Dying).who.name == "Кира"


def test_an_operation_stands_once_its_trauma_is_chosen(table):
    table.wound("Кира", Wound.MORTAL)
    table.treat("Бор", "Кира", 5)
    button = strike(table)
    table.play(TakeTrauma(table.prompt(Trauma).id), by="Кира")
    assert table.refusal(button) == TOO_LATE


def test_a_treatment_stands_once_the_patient_has_rolled_on_the_strength_of_it(table):
    table.wound("Кира", Wound.HEAVY)
    table.treat("Бор", "Кира", 4)
    button = strike(table)
    table.act("Кира", 5)
    assert table.refusal(button) == TOO_LATE
