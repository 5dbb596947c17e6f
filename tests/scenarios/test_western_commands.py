"""Western's typed commands, with the slips that people make."""

import pytest

from rules.western.state import Side, Weapon


@pytest.fixture
async def e(evening):
    await evening.open("western", evening.kira, evening.boris)
    return evening


async def test_what_was_typed_is_kept_while_the_name_is_picked(e):
    private = e.private(e.gm)
    await e.say(e.gm, "/check внимание -2 тайно")
    await e.tap(e.gm, "Кира 30%", 17, chat=private)
    assert "🎲 17 +8 Внимание −2 поправка = 23" in e.last(private).text
    await e.say(e.gm, "/panic тайно")
    await e.tap(e.gm, "Кира", 17)
    assert "🎲 17" not in e.heard()


async def test_a_test_for_an_attribute_is_read_as_people_say_it(e):
    e.dice.will_show(13)
    assert "🎲 13 +8 Внимание = 21" in (await e.say(e.gm, "/check Кира на внимание")).text


async def test_a_number_may_stick_to_the_name(e):
    await e.say(e.gm, "/stress кира+3")
    await e.say(e.gm, "/stress Кира-1")
    assert (await e.sheet("Кира")).stress == 2


async def test_one_to_whom_it_cannot_apply_does_not_hold_up_everyone(e):
    await e.say(e.gm, "/stress Кира 3")
    await e.say(e.gm, "/stress всем -1")
    assert (await e.sheet("Кира")).stress == 2
    e.dice.will_show(1, 1)
    await e.say(e.gm, "/panic Кира")
    assert "Борис — паника" in (await e.say(e.gm, "/panic все")).text
    assert "все уже в панике" in (await e.say(e.gm, "/panic")).text


async def test_numbers_after_a_comma_describe_the_last_one_named(e):
    await e.say(e.gm, "/fight Джо, характер 10, меткость 12, союзник, Бандит, х2, с топорами")
    joe, bandit = await e.sheet("Джо"), await e.sheet("Бандит 2")
    assert (joe.character, joe.aim, joe.side) == (10, 12, Side.POSSE)
    assert (bandit.character, bandit.weapon, bandit.side) == (8, Weapon.BLADE, Side.FOES)
    assert len((await e.table()).state.characters) == 5


async def test_a_fight_can_be_ended_by_a_word(e):
    await e.say(e.gm, "/fight Билл")
    assert "Бой окончен" in (await e.say(e.gm, "/fight конец")).text


async def test_a_slip_is_named_and_changes_nothing(e):
    before = (await e.table()).state
    for typed, answer in {
        "/fight Билл хар 25": "Характер: нужно число от 1 до 20",
        "/fight характер 10": "должно быть имя",
        "/stress 2": "Нужны имя и число",
        "/stress Кира Борис": "Нужны имя и число",
        "/stress Кира -1": "стресса и так нет",
        "/stress Кира 0": "число прибавляется к стрессу",
        "/check все": "Назовите атрибут",
        "/check Кира закалка": "Сила или Меткость",
    }.items():
        assert answer in (await e.say(e.gm, typed)).text
    assert (await e.table()).state == before


async def test_a_name_is_found_in_its_usual_cases_and_a_count_may_come_first(e):
    before = (await e.sheet("Кира")).stress
    await e.say(e.gm, "/stress Кире+2")
    assert (await e.sheet("Кира")).stress == before + 2
    assert "ковбоя 1, ковбоя 2" in (await e.say(e.gm, "/fight 2 ковбоя")).text
