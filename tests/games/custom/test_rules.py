"""Prices, effects, thresholds, turns, amending and a corrected file, straight on the rules."""

import pytest

from bot.games.custom.stock import stock_text
from rules.core import GM, TABLE, changed
from rules.core.cast import Join, Remove, SetPresence
from rules.core.checks import Call, Check
from rules.core.entries import EraseEntry, SetEntry, ShiftEntry
from rules.core.fights import AddFoes, FightEnded
from rules.core.scenes import OpenScene
from rules.core.script import Foe
from rules.core.story.contests import ContestDecided
from rules.core.story.lives import Grow
from rules.core.table import Actor, SheetEntry
from rules.core.things import Stakes
from rules.custom.amending import AddToRoll, BoostAfter, Enforce, RuleOutcome, ThrowAgain
from rules.custom.checks import RollCalled, RollOwn
from rules.custom.fights import FIGHTS, GmsAttack, PassTurn, Strike
from rules.custom.soundness import is_sound
from tests.games.custom.shapes import GameTable, game

ROWS = ("Успех | 4+ | да | ", "Провал | иначе | нет | Стресс +2; Хиты -1к4")
BOOSTS = "Вариант: Рывок; цена Удача -2; +2\nВариант: Ещё раз; цена Удача -1; переброс\n"
BOOSTS += "Вариант: Чудо; цена Стресс +1; +1; после броска"


def triggers(*rows):
    return "## Пороги\n| Когда | Последствия |\n|-|-|\n" + "".join(f"| {row} |\n" for row in rows)


@pytest.fixture
def table():
    return GameTable(
        game(f"Кубики: 1к6\n{BOOSTS}", *ROWS, more=triggers("Хиты 0 | выбывает")), "Кира", "Борис"
    )


def test_a_price_is_paid_and_one_that_cannot_be_is_refused(table):
    assert table.rolls(2, boosts=1).band == "Успех"
    assert table.value("Удача") == 0
    assert table.refusal(RollOwn(table["Кира"].id, table.key(), 1), by="Кира") == "custom.cannot_pay"


def test_what_is_spent_after_the_dice_takes_the_old_effects_back(table):
    rolled = table.rolls(3, 2)
    assert (table.value("Стресс"), table.value("Хиты")) == (2, 4)
    assert table.refusal(BoostAfter(rolled.attempt, 2), by="Борис") == "not_yours"
    table.play(BoostAfter(rolled.attempt, 2), by="Кира")
    assert (table.value("Стресс"), table.value("Хиты")) == (1, 6)
    assert table.refusal(BoostAfter(rolled.attempt, 2), by="Кира") == "settled"


def test_an_amendment_keeps_what_has_happened_to_the_sheet_since(table):
    rolled = table.rolls(1, 3)
    table.play(ShiftEntry(table["Кира"].id, "Хиты", -1))
    table.play(AddToRoll(rolled.attempt, 1))
    assert table.value("Хиты") == 2, "the outcome stays, and so does its damage"
    table.play(ThrowAgain(rolled.attempt), 5)
    assert (table.value("Стресс"), table.value("Хиты")) == (0, 5)
    assert table.refusal(RuleOutcome(rolled.attempt, 1), by="Кира") == "gm_only"


def test_a_hidden_roll_changes_nothing_until_the_gm_says(table):
    table.play(Call((table["Кира"].id,), table.key(), hidden=True), 1)
    assert {event.to for event in table.events} == {GM} and table.value("Стресс") == 0
    attempt = table.state.attempts[-1].id
    assert table.refusal(BoostAfter(attempt, 1), by="Кира") == "custom.too_old"
    table.play(Enforce(attempt), 2)
    assert {event.to for event in table.events} == {TABLE} and table.value("Хиты") == 4
    assert not table.game.without_secrets(table.state).attempts


def test_whoever_falls_rises_when_healed_and_falls_again_at_the_next_blow(table):
    table.sets("Хиты", 0)
    assert table["Кира"].presence == "out"
    table.sets("Хиты", 1)
    assert table["Кира"].here
    table.sets("Хиты", 0)
    table.play(OpenScene())
    table.rolls(1, 1)
    assert table["Кира"].presence == "out"


def test_the_files_fields_keep_their_bounds_kinds_and_rights(table):
    kira = table["Кира"].id
    for command, reason in (
        (ShiftEntry(kira, "Хиты", -1), "gm_only"),
        (SetEntry(kira, SheetEntry("Стресс", 6)), "counter_out_of_range"),
        (SetEntry(kira, SheetEntry("Сила", text="много")), "entry_is_number"),
        (EraseEntry(kira, "Сила"), "entry_is_fixed"),
    ):
        assert table.refusal(command, by="Кира") == reason


def test_thresholds_that_feed_each_other_come_to_an_end():
    table = GameTable(
        game("Кубики: 1к6", *ROWS, more=triggers("Сила растёт | Ловкость +1", "Ловкость растёт | Сила +1"))
    )
    table.sets("Сила", 4)
    assert (table.value("Сила"), table.value("Ловкость")) == (5, 3)


def test_two_fields_and_a_skills_base_make_a_pool():
    lines = "Кубики: (Поле + Основа + Второе поле) к6 успехи от 5\nПоле: Стрельба\nВторое поле: Сила, Удача"
    table = GameTable(game(lines, "Успех | 1+ | да | Удача +Итог - 1", "Провал | иначе | нет | "))
    table.sets("Удача", 0)
    assert table.rolls(5, 6, 5, 1, 1, 1, fields=("Стрельба", "Сила")).points == 3
    assert table.value("Удача") == 2


def test_a_contest_under_a_skill_goes_to_the_higher_degree():
    table = GameTable(stock_text("ru", "d100"), "Кира", "Борис")
    table.sets("Слух", 90)
    table.sets("Слух", 20, "Борис")
    table.play(Call((table["Кира"].id,), table.key("Слух"), stakes=Stakes(table["Борис"].id)))
    table.answers(10, who="Борис")
    table.answers(15)
    assert table.told(ContestDecided)[0].sides[0].name == "Кира"


def test_growth_is_a_step_of_the_games_own_size():
    for name, field, step in (("d100", "Слух", 5), ("2d6", "Ум", 1)):
        table = GameTable(stock_text("ru", name))
        was = table.value(field)
        table.play(Grow(table["Кира"].id, field, gift=True))
        assert table.value(field) == was + step


@pytest.fixture
def fight():
    """Кира 15, the looter 10, Борис 5. They joined before the rules came, so their sheets are blank."""
    table = GameTable(stock_text("ru", "d20"), "Кира", "Борис")
    table.play(AddFoes((Foe("Мародёр"),), "plain"), 15, 5, 9)
    return table


def acting(table):
    return [sheet.name for sheet in table.state.characters if sheet.id in FIGHTS.to_act(table.state)]


def strike(table, who="Кира"):
    return Strike(table[who].id, table.key("Сила", roll="Атака"), 0, table.state.beat, table["Мародёр"].id)


def test_turns_go_by_initiative_round_after_round(fight):
    assert fight.refusal(strike(fight, "Борис"), by="Борис") == "custom.not_your_turn"
    fight.play(strike(fight), 11, 2, by="Кира")
    assert (fight.value("Хиты", "Мародёр"), acting(fight)) == (4, ["Мародёр"])
    fight.play(GmsAttack(fight.state.beat), 1)
    assert acting(fight) == ["Борис"] and not fight.state.prompts, "an enemy has no stress"
    fight.play(RollOwn(fight["Борис"].id, fight.key("Сила"), 0), 15, by="Борис")
    assert (acting(fight), fight.state.fight.round) == (["Кира"], 2)


@pytest.mark.parametrize("leaving", [lambda id: SetPresence(id, "away"), Remove])
def test_nothing_waits_for_one_who_leaves_on_their_turn(fight, leaving):
    fight.play(leaving(fight["Кира"].id))
    assert acting(fight) == ["Мародёр"]


def test_a_newcomer_rolls_initiative_and_takes_nobodys_turn(fight):
    fight.play(Join("Вера"), 20, by=Actor(7, "Вера"))
    assert acting(fight) == ["Кира"]
    fight.play(PassTurn(fight.state.beat, fight["Кира"].id), by="Кира")
    assert acting(fight) == ["Вера"]


def test_amending_the_last_blow_brings_the_fight_back(fight):
    fight.play(strike(fight), 20, 3, 3, by="Кира")
    assert fight.told(FightEnded)[0].won
    fight.play(RuleOutcome(fight.state.attempts[-1].id, 3))
    assert (fight.value("Хиты", "Мародёр"), acting(fight)) == (6, ["Мародёр"])


def test_a_corrected_file_loses_no_value_and_keeps_the_check_that_waits():
    text = game("Кубики: 1к6 + Поле\nПоле: Навыки", "Успех | 4+ | да | ", "Провал | иначе | нет | ")
    table = GameTable(text)
    for name, value in (
        ("Сила", 9),
        ("Ловкость", 7),
        ("Стрельба", 6),
        ("Стресс", 4),
        ("Хиты", 5),
        ("Удача", 1),
    ):
        table.sets(name, value)
    table.play(Call((table["Кира"].id,), table.key("Ловкость")))
    for old, new in (
        ("Сила: 3", "Мощь: 1; от 0 до 5; также Сила"),
        ("- Стрельба: 1; основа Ловкость\n", "- Слух: Ловкость + 1\n"),
        ("0 из 5", "0 из 8"),
        ("6 из 6", "3 из 3"),
        ("2 из 3", "к6"),
    ):
        text = text.replace(old, new)
    table.adopts(text)
    assert {entry.name: (entry.value, entry.top) for entry in table["Кира"].entries if entry.value} == {
        "Мощь": (9, None), "Ловкость": (7, None), "Стрельба": (6, None), "Слух": (8, None),
        "Стресс": (4, 8), "Хиты": (5, 5), "Удача 2": (1, 3),
    }  # fmt: skip
    table.play(RollCalled(table["Кира"].id, "", 0, table.prompt(Check).id), 1, by="Кира")


@pytest.mark.parametrize("dice", [("+",), (1, 2), (1, 6, 0, "dkh0"), ("#2",), ("$nothing",), ()])
def test_rules_that_came_in_a_campaign_are_checked(table, dice):
    system = table.state.system
    assert is_sound(table.state)
    assert not is_sound(
        changed(table.state, system=changed(system, rolls=(changed(system.rolls[0], dice=dice),)))
    )


def test_one_who_falls_still_makes_the_roll_that_the_fall_brings_and_no_other():
    table = GameTable(game("Кубики: 1к6", *ROWS, more=triggers("Хиты 0 | бросок Ход", "Хиты 0 | выбывает")))
    table.play(Call((table["Кира"].id,), table.key(), purpose="прежняя"))
    table.sets("Хиты", 0)
    assert table["Кира"].presence == "out" and not table.prompt(Check).purpose
    assert table.answers(5).band == "Успех"
    assert table.refusal(RollOwn(table["Кира"].id, table.key(), 0), by="Кира") == "not_in_scene"


def test_each_filling_of_a_track_brings_its_own_roll():
    table = GameTable(stock_text("ru", "pool"))
    for _ in range(2):
        table.sets("Стресс", 9)
    assert len(table.prompts(Check)) == 2


def test_a_roll_with_a_price_of_its_own_cannot_be_made_without_it():
    table = GameTable(game("Кубики: 1к6\nЦена: Удача -2", *ROWS))
    table.rolls(6)
    assert table.value("Удача") == 0
    assert table.refusal(RollOwn(table["Кира"].id, table.key(), 0), by="Кира") == "custom.cannot_pay"


def test_the_lowest_initiative_may_go_first():
    table = GameTable(game("Кубики: 1к6", *ROWS, more="## Бой\nОчерёдность: 1к10, по возрастанию"))
    table.play(AddFoes((Foe("Пёс"),), "plain"), 9, 2)
    assert acting(table) == ["Пёс"]


def test_a_part_of_an_enemys_name_is_not_taken_for_another_enemy():
    table = GameTable(game("Кубики: 1к6", *ROWS, more="## Противник: Ледяная тварь\nСила 5"))
    assert table.refusal(AddFoes((Foe("Тварь"),))) == "custom.like_a_foe"


def test_going_back_to_an_older_file_brings_names_and_tops_back():
    text = game("Кубики: 1к6", *ROWS)
    table = GameTable(text)
    table.sets("Хиты", 3)
    table.sets("Стресс", 4)
    before = table["Кира"].entries
    table.adopts(text.replace("Хиты: 6 из 6", "Жизнь: 6 из 6; также Хиты").replace("0 из 5", "0 из 3"))
    table.adopts(text)
    assert table["Кира"].entries == before
