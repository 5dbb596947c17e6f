"""Western's typed commands, with the slips that people make."""

import pytest

from rules.western.state import Side, Weapon
from tests.scenarios.western import mentioned


@pytest.fixture
async def e(evening):
    await evening.open("western", evening.kira, evening.boris)
    return evening


async def test_what_was_typed_is_kept_while_the_name_is_picked(e):
    private = e.private(e.gm)
    await e.gm.opens("/check внимание -2 тайно")
    await e.gm.picks("Кира")
    await e.gm.presses("western.button.modifier_is", 17, chat=private, n=-2)
    assert "🎲 17 +8 Внимание −2 поправка = 23" in e.last(private).text
    await e.gm.opens("/panic тайно")
    await e.gm.picks("Кира", 17)
    assert "🎲 17" not in e.heard()


async def test_a_test_for_an_attribute_is_read_as_people_say_it(e):
    await e.gm.says("/check Кира на внимание")
    await e.kira.tests(13)
    assert e.last().text.startswith("Кира · тест — ✅ успех\n🎲 13 +8 Внимание = 21")


async def test_the_rest_of_the_words_are_the_purpose_that_the_result_keeps(e):
    call = await e.gm.says("/check все вним −2 заметить засаду")
    assert {e.kira.id, e.boris.id} == mentioned(e)
    assert "заметить засаду" in call.text
    await e.boris.tests(15)
    assert "Борис · заметить засаду — ✅ успех" in e.last().text


async def test_with_no_attribute_named_each_picks_their_own(e):
    await e.gm.says("/check все")
    await e.kira.tests(13, attribute="Сила")
    await e.boris.tests(12, attribute="Скорость")
    assert "🎲 12 +8 Скорость = 20" in e.last().text
    assert not (await e.table()).state.prompts


async def test_a_player_rolls_their_own_test_at_once_and_so_does_the_gm_in_private(e):
    assert "Кира · выбить дверь — ✅" in (await e.kira.says("/check сила выбить дверь", 13)).text
    await e.gm.says("/check Кира внимание", 17, chat=e.private(e.gm))
    assert "🎲 17" in e.last(e.private(e.gm)).text
    assert "🎲 17" not in e.heard()


async def test_a_number_may_stick_to_the_name(e):
    await e.say(e.gm, "/stress кира+3")
    await e.say(e.gm, "/stress Кира-1")
    assert (await e.sheet("Кира")).stress == 2


async def test_one_to_whom_it_cannot_apply_does_not_hold_up_everyone(e):
    await e.say(e.gm, "/stress Кира 3")
    await e.say(e.gm, "/stress всем -1")
    assert (await e.sheet("Кира")).stress == 2
    await e.say(e.gm, "/panic Кира")
    await e.kira.tests(1)
    await e.say(e.gm, "/panic все")
    await e.boris.tests(1)
    assert "Борис теряет голову — это паника" in e.last().text
    assert "все уже в панике" in (await e.say(e.gm, "/panic")).text


async def test_numbers_after_a_comma_describe_the_last_one_named(e):
    await e.say(e.gm, "/fight Джо, характер 10, меткость 12, союзник, Бандит, х2, с топорами, статисты")
    joe, bandit = await e.sheet("Джо"), await e.sheet("Бандит 2")
    assert (joe.character, joe.aim, joe.side) == (10, 12, Side.POSSE)
    assert (bandit.character, bandit.weapon, bandit.side) == (8, Weapon.BLADE, Side.FOES)
    assert (bandit.extra, joe.extra) == (True, False)
    assert len((await e.table()).state.characters) == 5


async def test_a_fight_can_be_ended_by_a_word(e):
    await e.say(e.gm, "/fight Билл")
    assert "Бой окончен" in (await e.say(e.gm, "/fight конец")).text


async def test_a_slip_is_named_and_changes_nothing(e):
    before = (await e.table()).state
    for typed, answer in {
        "/fight Билл хар 25": "Характер: нужно число от 1 до 20",
        "/fight характер 10": "должно быть имя",
        "/stress 2": "Кому и сколько",
        "/stress Кира Борис": "Кому и сколько",
        "/stress Кира -1": "и так без стресса",
        "/stress Кира 0": "число прибавляется к стрессу",
        "/check Кира сила 21": "от −20 до 20",
        "/check Кира закалка": "Сила или Меткость",
    }.items():
        assert answer in (await e.say(e.gm, typed)).text
    assert (await e.table()).state == before


async def test_a_name_is_found_in_its_usual_cases_and_a_count_may_come_first(e):
    before = (await e.sheet("Кира")).stress
    await e.say(e.gm, "/stress Кире+2")
    assert (await e.sheet("Кира")).stress == before + 2
    assert "Ковбой 1, Ковбой 2" in (await e.say(e.gm, "/fight 2 ковбоя")).text
