"""Eden's commands as people really type them."""

import pytest

from tests.evening import labels


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira, evening.boris)
    return evening


@pytest.mark.parametrize(
    ("arguments", "stress"),
    [
        ("Кире 2", [2, 0]),
        ("борису +1", [0, 1]),
        ("Кира+2", [2, 0]),
        ("всем 2", [2, 2]),
        ("Кира, Борис 1", [1, 1]),
    ],
)
async def test_stress_for_one_some_or_all(e, arguments, stress):
    await e.say(e.gm, f"/stress {arguments}")
    assert [hero.stress for hero in (await e.table()).state.characters] == stress


async def test_a_hero_with_no_stress_does_not_keep_the_rest_from_shedding_theirs(e):
    await e.say(e.gm, "/stress Кира 3")
    await e.say(e.gm, "/stress всем -1")
    assert [hero.stress for hero in (await e.table()).state.characters] == [2, 0]


async def test_a_declined_name_never_wins_over_someone_elses_own(e):
    await e.say(e.vera, "/join Кир")
    await e.say(e.gm, "/stress Кира 3")
    assert [hero.stress for hero in (await e.table()).state.characters] == [3, 0, 0]


async def test_a_check_takes_a_name_and_a_difficulty_in_any_usual_case(e):
    assert (
        "Кира, проверка!\nОпасная сложность — нужно набрать хотя бы 5"
        in (await e.say(e.gm, "/check Кире опасную")).text
    )


async def test_a_players_own_check_answers_the_one_that_the_gm_called(e):
    await e.say(e.gm, "/check Кира 5")
    assert "Драка · 50%" in labels(await e.kira.opens("/check"))
    e.dice.will_show(1, 2)
    card = await e.say(e.kira, "/check драка с Форсажем")
    assert "🎲 1 + 2 Форсаж + 1 Драка = 4, нужно 5+" in card.text
    assert (await e.table()).state.prompts == ()


async def test_a_player_who_names_only_a_purpose_is_asked_for_the_skill(e):
    assert "Какой навык поможет?" in (await e.kira.opens("/check дверь")).text
    assert "Кира · дверь — успех" in (await e.kira.finishes_roll(2, skill="Драка")).text


@pytest.mark.parametrize(
    ("who", "command", "answer"),
    [
        ("gm", "/stress 2", "Кому и сколько?"),
        ("gm", "/stress Борис -1", "и так без стресса"),
        ("gm", "/panic Кира 6", "от 1 до 5"),
        ("kira", "/stress 2", "/stress без числа"),
        ("kira", "/check 5", "назначает мастер"),
    ],
)
async def test_a_slip_is_answered_with_the_next_step_and_changes_nothing(e, who, command, answer):
    before = (await e.table()).state
    assert answer in (await e.say(getattr(e, who), command)).text
    assert (await e.table()).state == before


async def test_fight_end_offers_the_endings_and_is_no_enemys_name(e):
    await e.say(e.gm, "/fight Барсук")
    await e.gm.opens("/fight КОНЕЦ")
    assert [enemy.name for enemy in (await e.table()).state.fight.enemies] == ["Барсук"]
    await e.gm.presses("eden.button.ending", ending="goal")
    assert not (await e.table()).state.fight


async def test_a_check_called_in_a_fight_explains_push_once(e):
    await e.say(e.gm, "/fight Барсук")
    for command in ("/check 5 Кира Взлом", "/check 4 Драка"):
        assert (await e.say(e.gm, command)).text.count("Форсаж — ещё кубик") == 1
