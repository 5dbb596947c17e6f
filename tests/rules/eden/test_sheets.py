import tomllib
from pathlib import Path

import pytest

from rules.core.cast import Claim, Join, PrepareSheet, SetPresence
from rules.core.fields import SetValue
from rules.core.house import ReplaceDecks, ResetRules, SetRule
from rules.core.table import Actor
from rules.eden import EDEN
from rules.eden.prompts import Trauma
from rules.eden.sheets import (
    ARCHETYPES,
    ChooseSkills,
    ChooseVice,
    GiveTrauma,
    RemoveScar,
    RenameEnemy,
    archetype_skills,
)
from rules.eden.state import AGILITY, ATTRIBUTES, DECEIT, MEDICINE, PSYCHE, Wound
from rules.eden.wounds import TakeTrauma

NEWCOMER = Actor(200, "Лис")


def test_a_new_character_is_unhurt_and_calm_with_four_skills_and_a_vice(table):
    kira = table["Кира"]
    assert (len(kira.skills), kira.wound, kira.stress) == (4, Wound.NONE, 0)
    assert kira.traumas == kira.ptsd == ()
    assert kira.vice.deck == "vice"


@pytest.mark.parametrize("count", [1, 3, 6, 12])
def test_the_number_of_trained_skills_is_a_setting(table, count):
    table.house(trained_skills=count)
    table.play(Join(), by=NEWCOMER)
    assert len(set(table["Лис"].skills)) == count


def test_every_archetype_trains_its_own_four_skills(table):
    sets = {table["Кира"].skills}
    for archetype in list(ARCHETYPES)[1:]:
        table.play(ChooseSkills(table.id("Кира"), archetype_skills(archetype, 4)), by="Кира")
        sets.add(table["Кира"].skills)
    assert [len(set(skills)) for skills in sets] == [4] * EDEN.archetypes


def test_a_player_drops_a_skill_before_training_a_fifth(table):
    kira, four = table.id("Кира"), table["Кира"].skills
    assert table.refusal(ChooseSkills(kira, (*four, MEDICINE)), by="Кира") == "eden.too_many_skills"
    swap = ChooseSkills(kira, tuple(MEDICINE if skill == AGILITY else skill for skill in four))
    table.play(swap, by="Кира")
    assert MEDICINE in table["Кира"].skills
    assert table.refusal(swap, by="Кира") == "no_change"


def test_an_attribute_equals_its_number_of_trained_skills(table):
    assert [table["Кира"].attribute(attribute) for attribute in ATTRIBUTES] == [2, 1, 1]
    table.play(ChooseSkills(table.id("Кира"), (*table["Кира"].skills, DECEIT)))
    assert table["Кира"].attribute(PSYCHE) == 2


def test_the_gm_may_set_an_attribute_and_let_it_follow_the_skills_again(table):
    table.given("Кира", psyche=0)
    assert table["Кира"].attribute(PSYCHE) == 0
    table.given("Кира", psyche=-1)
    assert table["Кира"].attribute(PSYCHE) == 1


def test_skill_names_are_a_setting_but_there_are_always_twelve(table):
    names = tuple(f"Навык {number}" for number in range(12))
    assert table.refusal(ReplaceDecks({"skills": names[:11]})) == "out_of_range"
    table.play(ReplaceDecks({"skills": names}))
    assert table.table.decks["skills"] == names


def test_a_vice_is_picked_or_typed(table):
    table.play(ChooseVice(table.id("Кира"), text="  ночные   гонки "), by="Кира")
    assert table["Кира"].vice.text == "ночные гонки"
    table.play(ChooseVice(table.id("Кира"), 2), by="Кира")
    assert table["Кира"].vice.index == 2


def test_a_sheet_is_its_players_to_tune_and_the_gms_to_correct(table):
    kira = table.id("Кира")
    for command in (
        ChooseSkills(kira, ()),
        ChooseSkills(kira, archetype_skills("medic", 4)),
        ChooseVice(kira, text="кофе"),
    ):
        assert table.refusal(command, by="Бор") == "not_yours"
    for command in SetValue(kira, "stress", 1), GiveTrauma(kira), SetRule("naturals", 1):
        assert table.refusal(command, by="Кира") == "gm_only"


@pytest.mark.parametrize(("value", "now"), [("stress", 10), ("stress", -1), ("wound", 5), ("psyche", 7)])
def test_a_correction_stays_on_the_scale(table, value, now):
    assert table.refusal(SetValue(table.id("Кира"), value, now)) == "out_of_range"


def test_a_prepared_sheet_goes_to_the_first_who_claims_it(table):
    table.play(PrepareSheet("Сова"))
    table.play(Claim(table.id("Сова")), by=NEWCOMER)
    assert table["Сова"].player == NEWCOMER.id
    assert table["Сова"].can_act
    assert table.refusal(Claim(table.id("Сова")), by=Actor(201, "Рысь")) == "claimed"


def test_the_player_of_a_lost_character_starts_another(table):
    assert table.refusal(Join("Сова"), by="Кира") == "already_playing"
    table.play(SetPresence(table.id("Кира"), "gone"))
    table.play(Join("Сова"), by="Кира")
    assert table["Сова"].player == table.players["Кира"].id


def test_a_doubled_button_removes_one_scar(table):
    for index in 0, 1:
        table.play(GiveTrauma(table.id("Кира")))
        table.play(TakeTrauma(table.prompt(Trauma).id, index))
    button = RemoveScar(table.id("Кира"), 0, of=2)
    table.play(button)
    assert [trauma.index for trauma in table["Кира"].traumas] == [1]
    assert table.refusal(button) == "settled"


def test_an_enemy_is_renamed_and_has_no_stress(table):
    table.fight("Барсук")
    table.play(RenameEnemy(table.id("Барсук"), "Крот"))
    assert table.refusal(SetValue(table.id("Крот"), "stress", 1)) == "settled"


def test_house_rules_go_back_to_the_defaults(table):
    table.house(push_cost=1, naturals=True)
    table.play(ResetRules())
    assert (table.state.house.push_cost, table.state.house.naturals) == (2, False)


def test_the_random_tables_are_as_large_as_the_rules_ask():
    least = {"breakdown": 8, "ptsd": 12, "trauma": 8 + 6}
    least |= {f"stress{level}": 6 for level in range(1, 8)} | {f"pressure{n}": 3 for n in range(1, 6)}
    assert all(EDEN.decks[deck] >= size for deck, size in least.items())


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_stock_tables_have_the_sizes_that_the_rules_draw_from(language):
    path = Path(__file__).parents[3] / "locales" / language / "decks" / "eden.toml"
    decks = tomllib.loads(path.read_text(encoding="utf-8"))
    # Skill names can be replaced like a table, but are never drawn.
    drawn = {deck: size for deck, size in EDEN.decks.items() if deck != "skills"}
    assert {deck: len(decks[deck]) for deck in drawn} == drawn


def test_in_a_fight_only_the_gm_changes_skills(table):
    table.fight("Барсук")
    forget = ChooseSkills(table.id("Кира"), table["Кира"].skills[1:])
    assert (table.refusal(forget, by="Кира"), table.refusal(forget)) == ("eden.skills_in_a_fight", None)


def test_skills_are_chosen_at_once_and_only_the_gm_gives_more_than_the_limit(table):
    five = ChooseSkills(table.id("Кира"), (0, 1, 2, 3, 4))
    assert (table.refusal(five, by="Кира"), table.refusal(five)) == ("eden.too_many_skills", None)
    table.play(ChooseSkills(table.id("Кира"), (11, 3, 3, 5)), by="Кира")
    assert table["Кира"].skills == (3, 5, 11)
