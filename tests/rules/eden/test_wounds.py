import pytest

from rules.core.checks import Check
from rules.core.house import SetRule
from rules.core.scenes import OpenScene
from rules.eden.checks import CallFreeze, RollCheck, SetDifficulty
from rules.eden.prompts import Dying, Fate, Trauma
from rules.eden.sheets import GiveTrauma
from rules.eden.state import AGILITY, WILL, Wound
from rules.eden.wounds import ResolveDying, TakeTrauma
from tests.rules.foes import foe

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound
# In the book's list, after eight physical Traumas, a phobia and paranoia.
PTSD = 10


def wound_from_a_total_of(table, total):
    table.fight(foe("Барсук", bonus=total - 3))
    table.pass_turn()
    table.attack("Барсук", 3)
    return table.prompt(Fate).level


def give_trauma(table, **choice):
    table.play(GiveTrauma(table.id("Кира")))
    table.play(TakeTrauma(table.prompt(Trauma).id, **choice), by="Кира")


@pytest.mark.parametrize(
    ("total", "level"),
    [(3, LIGHT), (5, LIGHT), (6, MEDIUM), (7, MEDIUM), (8, HEAVY), (9, HEAVY), (10, MORTAL), (12, MORTAL)],
)
def test_the_loser_is_wounded_by_the_winners_total(table, total, level):
    assert wound_from_a_total_of(table, total) is level


@pytest.mark.parametrize(("total", "level"), [(3, LIGHT), (4, MEDIUM), (5, HEAVY), (6, MORTAL)])
def test_the_bands_are_a_setting(table, total, level):
    table.house(medium_from=4, heavy_from=5, mortal_from=6)
    assert wound_from_a_total_of(table, total) is level


def test_the_bands_may_not_overlap(table):
    assert table.refusal(SetRule("medium_from", 8)) == "bands_overlap"


@pytest.mark.parametrize("equal_only", [False, True])
@pytest.mark.parametrize(
    ("held", "taken", "usual", "with_the_setting"),
    [
        (LIGHT, LIGHT, MEDIUM, MEDIUM),
        (LIGHT, MEDIUM, MEDIUM, MEDIUM),
        (LIGHT, HEAVY, HEAVY, HEAVY),
        (LIGHT, MORTAL, MORTAL, MORTAL),
        (MEDIUM, LIGHT, HEAVY, MEDIUM),
        (MEDIUM, MEDIUM, HEAVY, HEAVY),
        (MEDIUM, HEAVY, HEAVY, HEAVY),
        (MEDIUM, MORTAL, MORTAL, MORTAL),
        (HEAVY, LIGHT, HEAVY, HEAVY),
        (HEAVY, MEDIUM, HEAVY, HEAVY),
        (HEAVY, HEAVY, MORTAL, MORTAL),
        (HEAVY, MORTAL, MORTAL, MORTAL),
        (MORTAL, LIGHT, MORTAL, MORTAL),
        (MORTAL, MORTAL, MORTAL, MORTAL),
    ],
)
def test_wounds_add_up(table, held, taken, usual, with_the_setting, equal_only):
    if equal_only:
        table.house(equal_stacking=True)
    table.wound("Кира", held)
    table.wound("Кира", taken)
    assert table["Кира"].wound is (with_the_setting if equal_only else usual)


def test_penalties_do_not_add(table):
    table.wound("Кира", LIGHT)
    table.wound("Кира", MEDIUM)
    table.act("Кира", 5)
    assert table.result == (3, True)


def test_slowed_is_a_tag_with_no_number(table):
    table.given("Кира", slowed=True)
    table.act("Кира", 3)
    assert table.result == (3, True)


@pytest.mark.parametrize("level", [HEAVY, MORTAL])
def test_from_a_heavy_wound_on_nobody_can_act(table, level):
    table.wound("Кира", level)
    assert table.refusal(table.action("Кира"), by="Кира") == "eden.cannot_act"


def test_a_new_wound_in_mortal_danger_asks_the_gm_once_and_kills_nobody(table):
    table.wound("Кира", MORTAL)
    assert not table.prompts(Dying)
    table.wound("Кира", LIGHT)
    table.wound("Кира", MORTAL)
    assert (table["Кира"].presence, table.waits_for) == ("here", {"GM"})
    assert table.refusal(ResolveDying(table.prompt(Dying).id, saved=True), by="Кира") == "gm_only"


def test_the_scenes_end_asks_the_gm_and_the_dead_are_gone(table):
    table.wound("Кира", MORTAL)
    table.play(OpenScene())
    table.play(ResolveDying(table.prompt(Dying).id, saved=False))
    assert (table["Кира"].presence, table.state.prompts) == ("gone", ())


def test_the_saved_have_a_heavy_wound_and_a_trauma(table):
    table.wound("Кира", MORTAL)
    table.play(OpenScene())
    dying = table.prompt(Dying).id
    table.play(ResolveDying(dying, saved=True))
    assert (table["Кира"].wound, table.prompt(Trauma).who.name) == (HEAVY, "Кира")
    assert table.refusal(ResolveDying(dying, saved=False)) == "settled"


def test_a_trauma_is_picked_typed_or_drawn(table):
    give_trauma(table, index=0)
    give_trauma(table, text="дрожь в руках")
    give_trauma(table)
    picked, typed, drawn = table["Кира"].traumas
    assert (picked.index, typed.text) == (0, "дрожь в руках")
    assert drawn.index in range(1, 14)


def test_a_trauma_is_the_players_choice_and_never_one_already_held(table):
    give_trauma(table, index=3)
    table.play(GiveTrauma(table.id("Кира")))
    trauma = table.prompt(Trauma).id
    assert table.refusal(TakeTrauma(trauma, 4), by="Бор") == "not_yours"
    assert table.refusal(TakeTrauma(trauma, 3), by="Кира") == "eden.trauma_held"
    assert table.refusal(TakeTrauma(trauma, 14), by="Кира") == "out_of_range"


@pytest.mark.parametrize(("die", "result"), [(2, (4, False)), (3, (5, True))])
def test_gunfire_calls_for_a_die_plus_psyche_against_the_scenes_difficulty(table, die, result):
    give_trauma(table, index=PTSD)
    table.given("Кира", psyche=2)
    table.play(SetDifficulty(5))
    table.play(CallFreeze(table.id("Кира")))
    check = table.prompt(Check).id
    assert table.refusal(RollCheck(check, table.id("Кира"), WILL), by="Кира") == "eden.skills_barred"
    table.play(RollCheck(check, table.id("Кира")), die, by="Кира")
    assert table.result == result


def test_only_the_ptsd_trauma_freezes_and_it_is_not_the_ptsd_of_overload(table):
    give_trauma(table, index=0)
    assert table.refusal(CallFreeze(table.id("Кира"))) == "eden.no_ptsd_trauma"
    give_trauma(table, index=PTSD)
    assert (table["Кира"].ptsd, table["Кира"].rehabilitated) == ((), False)


def test_overcome_buys_one_roll_with_no_penalty_for_two_stress(table):
    table.wound("Кира", HEAVY)
    table.act("Кира", 2, skill=AGILITY, overcome=True)
    assert (table.result, table["Кира"].stress, table["Кира"].wound) == ((3, True), 2, HEAVY)
    assert table.refusal(table.action("Кира"), by="Кира") == "eden.cannot_act"


def test_overcome_works_once_a_scene(table):
    table.wound("Кира", HEAVY)
    table.act("Кира", 2, overcome=True)
    assert table.refusal(table.action("Кира", overcome=True), by="Кира") == "eden.overcame_already"
    table.play(OpenScene())
    assert table.refusal(table.action("Кира", overcome=True), by="Кира") is None


@pytest.mark.parametrize("level", [MEDIUM, MORTAL])
def test_only_a_heavy_wound_is_overcome(table, level):
    table.wound("Кира", level)
    assert table.refusal(table.action("Кира", overcome=True), by="Кира") == "eden.nothing_to_overcome"


@pytest.mark.parametrize(
    ("stress", "push", "reason"),
    [(6, False, None), (7, False, "eden.last_cell"), (4, True, None), (5, True, "eden.last_cell")],
)
def test_overcome_cannot_fill_the_ninth_cell(table, stress, push, reason):
    table.given("Кира", wound=HEAVY, stress=stress)
    assert table.refusal(table.action("Кира", overcome=True, push=push), by="Кира") == reason
