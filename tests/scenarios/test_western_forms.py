"""Western's cards and panels: each leads somewhere, says why not, and has its rule."""

import tomllib
from typing import get_args

import pytest

from bot.app import REGISTRY
from bot.language.locales import LOCALES
from bot.ui.flow import RULE
from rules.core.events import TABLE, Who
from rules.core.tracks import StressChanged
from rules.western import dice, stress
from rules.western.state import Stance
from tests.evening import labels


@pytest.fixture
async def e(evening):
    await evening.open("western", evening.kira, evening.boris)
    return evening


async def kira_panics(e):
    await e.gm.says("/panic Кира")
    await e.kira.tests(1)


async def test_testing_speed_offers_the_penalty_against_an_unarmed_target(e):
    await e.gm.says("/fight Конюх без оружия")
    await e.gm.confronts("Кира", "unarmed")
    await e.kira.faces(3, take_stress=False)
    await e.gm.says("/check Кира скорость")
    await e.kira.presses("button.other")
    assert {"Скорость · 40%", "Скорость → Конюх · 25%"} <= set(labels(e.kira.panel()))
    await e.kira.picks("Скорость → Конюх", 15)
    assert "🎲 15 +8 Скорость −3 поправка = 20" in e.last().text


async def test_a_panicking_player_is_told_why_and_comes_round_out_of_fire(e):
    await e.gm.says("/fight Билл")
    moves = await e.kira.acts("move")
    await kira_panics(e)
    assert "в панике" in await e.tap(e.kira, "Залечь", on=moves)
    assert "в панике" in await e.kira.presses("button.other", on=e.last())
    sheet = await e.kira.opens("/sheet")
    assert not any(e.kira.find(f"western.button.{key}", on=sheet) for key in ("weapon", "actions"))
    await e.gm.ends_turn()
    await e.gm.ends_turn(13)
    assert "Кира берёт себя в руки: паника проходит" in e.last().text


async def test_outside_a_fight_the_card_offers_the_way_out_of_panic_and_of_adrenaline(e):
    await kira_panics(e)
    for face in (12, 13):
        await e.gm.presses("western.button.recovery", face, on=e.last(), odds=" · 40%")
    assert not (await e.sheet("Кира")).panic
    await e.gm.says("/stress Борис 7")
    await e.gm.wounds("Борис", "light", 13)
    await e.gm.presses("western.button.end_adrenaline", on=e.last())
    assert (await e.sheet("Борис")).stress == 7 + 2 + 2


async def test_one_who_is_driven_to_cover_gets_there_with_no_tap(e):
    await e.gm.says("/fight Билл")
    await e.gm.says("/stress Кира 9")
    assert "Кира не выдерживает и уходит в укрытие" in (await e.gm.says("/stress Кира 1")).text
    kira = await e.sheet("Кира")
    assert (kira.stance, kira.effects) == (Stance.COVER, ())


async def test_a_hidden_shop_that_holds_up_the_turn_can_be_reached_from_the_group(e):
    private = e.private(e.gm)
    await e.gm.says("/fight Билл")
    await e.gm.recovers(10, 10, character="Билл")
    assert e.gm.find("western.button.checkout", on=e.gm.panel(private))
    assert "только мастер" in await e.kira.presses("western.button.shopping", name="Билл")
    await e.gm.presses("western.button.shopping", name="Билл")
    await e.gm.checks_out(chat=private)
    assert e.gm.find("western.button.next_turn", on=e.last())
    assert "4 Nice!" not in e.heard()


async def test_the_actions_panel_says_why_no_action_is_left_and_what_tokens_buy(e):
    await e.gm.says("/fight Билл")
    await e.gm.says("/stress Кира 9")
    await e.kira.shoots(10, 10, 1)
    panel = await e.kira.acts()
    assert "действие в этом ходу вы уже потратили" in panel.text
    assert "при провале — паника" in panel.text
    assert "4 хода без паники и штрафов, потом +2 стресса" in panel.text
    assert {"Прислушаться к себе · 40% · 2 Nice!", "🔥 Адреналин · 40% · 3 Nice!"} <= set(labels(panel))


@pytest.mark.parametrize("key", ["shots", "rally", "other_action"])
async def test_a_panel_whose_moves_have_gone_is_redrawn_with_the_reason(e, key):
    await e.gm.says("/fight Билл")
    panel = await e.kira.acts()
    await e.kira.shoots(5, 5, 1)
    await e.kira.presses(f"western.button.{key}", on=panel)
    assert "уже потратили" in e.kira.panel().text


@pytest.mark.parametrize("command", ["/check", "/stress", "/panic"])
async def test_with_nobody_in_the_scene_no_empty_panel_opens(evening, command):
    await evening.open("western")
    assert "никого нет" in (await evening.gm.says(command)).text


async def test_the_running_result_is_no_more_than_the_stress_held(e):
    await e.gm.says("/stress Кира 3")
    assert "Стресс упадёт на 3, с 3 до 0" in (await e.kira.recovers(10, 10)).text


async def test_each_target_has_its_own_odds_and_the_choice_is_the_choosers_alone(e):
    await e.gm.says("/fight Билл, Джо, Конюх без оружия")
    await e.kira.shoots(at="Конюх")
    await e.kira.faces(3, 5, 5, 1, take_stress=False)
    await e.gm.ends_turn()
    await e.gm.says("/move Конюх укрытие")
    assert "Кира попадёт с шансом 25%, на мушке Конюх" in e.last().text
    assert "Борис попадёт с шансом 40%, на мушке Джо" in e.last().text
    assert {"🔫 Билл · 40%", "🔫 Конюх · 25%"} <= set(labels(await e.kira.acts("shots")))


async def test_a_shot_whose_target_has_fallen_shows_the_new_one_and_does_not_fire(e):
    await e.gm.says("/fight Билл, Джо")
    card = e.last()
    await e.kira.shoots(9, 9, 20, at="Джо")
    rolled = len(e.dice.rolled)
    await e.boris.presses("western.button.fire", on=card)
    assert len(e.dice.rolled) == rolled
    assert not (await e.sheet("Борис")).done


async def test_when_one_side_has_fallen_the_card_offers_to_end_the_fight(e):
    await e.gm.says("/fight Билл")
    assert not e.gm.find("western.button.end_fight", on=e.last())
    await e.kira.shoots(5, 5, 20)
    await e.gm.presses("western.button.end_fight", on=e.last())
    assert not (await e.table()).state.fight
    assert "победа" in e.last().text


@pytest.mark.parametrize(
    ("situation", "answers", "rule"),
    [
        ("steel", [], "steel"),
        ("menace", ["take_stress"], "menace"),
        ("back", ["exemptions", "exempt"], "back_shot"),
    ],
)
async def test_a_situation_leads_to_its_own_rule(e, situation, answers, rule):
    await e.gm.says("/stress Кира 1")
    await e.gm.goes_as_gm("western.button.fight")
    await e.gm.presses("western.button.stock_foes", n=1)
    await e.gm.confronts("Кира", situation)
    for key in answers:
        await e.gm.presses(f"western.button.{key}")
    assert e.kira.find("button.rule", on=e.last()).data.endswith(rule)


async def test_a_gang_typed_into_the_panel_joins_after_a_slip_and_the_panel_goes_on(e):
    await e.gm.opens("/fight")
    await e.gm.presses("western.button.gang")
    await e.gm.answers("Билл хар 25")
    assert "нужно число от 1 до 20" in e.gm.panel().text
    await e.gm.answers("Билл, Бандит х2 статист")
    await e.gm.presses("western.button.start", opening="plain")
    assert [(await e.sheet(name)).extra for name in ("Билл", "Бандит 2")] == [False, True]
    assert (await e.table()).state.fight


async def test_the_gm_unticks_a_witness(e):
    await e.gm.goes_as_gm("western.button.harms")
    await e.gm.picks("Кира")
    await e.gm.presses("western.button.witnesses")
    await e.gm.presses("western.button.sees", name="Борис")
    await e.gm.checks_out()
    await e.gm.presses("western.button.harm", harm="light")
    assert [(await e.sheet(name)).stress for name in ("Кира", "Борис")] == [2, 0]


async def test_a_player_sets_a_modifier_for_their_own_test(e):
    await e.kira.opens("/check")
    await e.kira.presses("western.button.modifier")
    await e.kira.presses("western.button.modifier_is", n=-4)
    assert "Сила · 20%" in labels(e.kira.panel())


async def test_a_choice_at_the_start_of_a_turn_does_not_keep_the_others_from_acting(e):
    await e.gm.says("/fight Билл")
    await e.gm.confronts("Кира", "advancing")
    await e.gm.ends_turn(1)
    await e.boris.presses("western.button.fire", 5, 5, 1, on=e.last())
    assert "Борис стреляет с 15 м, на мушке Билл" in e.last().text


@pytest.mark.parametrize(("situation", "price"), [("unarmed", 2), ("back", 3)])
async def test_a_dishonourable_shot_that_the_gm_called_is_one_shot_paid_once(e, situation, price):
    await e.gm.says("/fight Билл, Конюх без оружия")
    await e.gm.confronts("Кира", situation, "Конюх")
    await e.kira.faces(take_stress=True)
    await e.kira.shoots(9, 9, 1)
    assert "Кира стреляет с 15 м, на мушке Конюх: ❌ мимо" in e.last().text
    assert (await e.sheet("Кира")).stress == price


async def test_one_who_failed_before_a_blade_is_offered_no_shot_at_its_holder(e):
    await e.gm.says("/fight Мясник нож, Билл")
    await e.gm.confronts("Кира", "steel")
    await e.kira.faces(12, take_stress=False)
    await e.gm.ends_turn()
    assert "Кира попадёт с шансом 35%, на мушке Билл (35 м" in e.last().text
    assert not any("Мясник" in label for label in labels(await e.kira.acts("shots")))


async def test_a_double_tap_in_the_shop_is_one_pick(e):
    panel = await e.kira.recovers(10, 10)
    look = next(button for button in panel.buttons if "Оглядеться" in button.text)
    for _ in range(2):
        await e.forge(e.kira, panel, look.data)
    assert "Осталось: 3 Nice!\nВзято: оглядеться\n" in e.kira.panel().text


@pytest.mark.parametrize(("held", "offered"), [(4, False), (5, True)])
async def test_removing_one_more_is_offered_only_if_there_is_one_more(e, held, offered):
    await e.gm.says(f"/stress Кира {held}")
    assert any("ещё 1 стресс" in label for label in labels(await e.kira.recovers(10, 10))) == offered


async def test_stress_past_character_under_adrenaline_announces_no_penalty(e):
    await e.gm.opens("/sheet Кира")
    await e.gm.presses("western.button.counters")
    await e.gm.picks("Адреналин")
    await e.gm.presses("button.number", n=3)
    card = await e.gm.says("/stress Кира 9")
    assert "штрафа нет" in card.text
    assert "−2" not in card.text


async def test_a_wound_that_brings_wavering_and_adrenaline_at_once_announces_no_penalty(e):
    await e.gm.says("/stress Кира 7")
    await e.gm.wounds("Кира", "light", 13)
    assert "штрафа нет" in e.last().text
    assert "−2 к броскам" not in e.last().text


@pytest.mark.parametrize(
    ("key", "fate"),
    [("next_turn", "с этим ещё предстоит разобраться"), ("end_fight", "выбирать уже не нужно")],
)
async def test_ending_a_turn_or_a_fight_says_what_is_open_and_asks_first(e, key, fate):
    await e.gm.sets_house_rule("shots_wound")
    await e.gm.says("/fight Билл")
    await e.boris.shoots(9, 9, 20)
    await e.gm.confronts("Кира", "menace")
    await e.gm.goes_as_gm(*["western.button.fight_on"] * (key == "end_fight"), f"western.button.{key}")
    assert "• Билл: рана не названа\n• Кира: психическая атака" in e.gm.panel().text
    assert (await e.table()).state.turn == 1
    await e.gm.presses("western.button.end_anyway")
    assert f"Кира, {fate}: психическая атака" in e.last().text
    assert "Билл, с этим ещё предстоит разобраться: рана не названа" in e.last().text


async def test_a_change_of_an_enemys_stress_is_acknowledged_with_no_number(e):
    await e.gm.says("/fight Билл")
    told = (await e.gm.says("/stress Билл 7")).text.split("\n")[0]
    assert told == "🔒 Билл · Стресс: мастер вносит изменение."
    assert "0 → 7" in e.last(e.private(e.gm)).text


@pytest.mark.parametrize(("held", "bar"), [(8, "▰▰▰▰▱▱▱▱"), (15, "▰▰▰▰▰▰▰▱"), (16, "▰▰▰▰▰▰▰▰")])
async def test_the_bar_is_full_only_where_panic_tests_begin(e, held, bar):
    await e.gm.says(f"/stress Кира {held}")
    assert f"стресс {held} {bar}" in e.board().text


def test_every_reason_for_a_test_and_every_cause_of_stress_has_an_article():
    who = Who(1, "Кира")
    events = [
        *(dice.TestedInSecret(TABLE, who, why) for why in get_args(dice.Why)),
        *(StressChanged(TABLE, who, 0, 1, cause) for cause in get_args(stress.Cause)),
    ]
    written = tomllib.loads((LOCALES / "ru/articles/western.toml").read_text(encoding="utf-8"))["articles"]
    assert {REGISTRY.added("western", RULE, type(event))[0](event) for event in events} <= set(written)


async def test_the_gm_sees_the_plan_and_plays_one_of_them_by_hand(e):
    await e.gm.says("/fight Билл, Мясник с ножом в 8 м")
    plan = await e.gm.goes_as_gm("western.button.targets")
    assert "Билл: в укрытие, стреляет, на мушке Кира" in plan.text
    assert "Мясник: бегом → Ближний край (0 м), бьёт, под ударом Борис" in plan.text
    await e.gm.picks("Мясник")
    await e.gm.presses("western.button.by_hand")
    await e.gm.presses("western.button.wait")
    await e.gm.fires_for_enemies(5, 5, 1)
    assert "Мясник" not in e.last().text.split("\n\n")[0]
    assert "Кира попадёт с шансом 40%, на мушке Мясник" in e.last().text


@pytest.mark.parametrize("situation", ["steel", "back"])
async def test_a_shot_that_waits_on_a_choice_leads_to_the_choice(e, situation):
    await e.gm.says("/fight Билл")
    await e.gm.confronts("Кира", situation)
    await e.boris.shoots(9, 9, 1)
    assert "Кира, сначала сделайте выбор" in e.last().text
    await e.kira.shoots()
    await e.kira.presses("western.button.take_stress", on=e.kira.panel())
    await e.kira.shoots(9, 9, 1)
    assert "Кира стреляет с 15 м, на мушке Билл" in e.last().text


async def test_a_blades_holder_cannot_be_shot_before_the_choice_is_made(e):
    await e.gm.says("/fight Билл с ножом, Джо")
    await e.gm.confronts("Кира", "steel")
    offered = labels(await e.kira.acts("shots"))
    assert "🔫 Джо · 40%" in offered
    assert "🔫 Билл · 40%" not in offered


async def test_a_called_test_whose_odds_have_changed_shows_the_new_ones_and_does_not_roll(e):
    card = await e.gm.says("/check Кира Сила")
    await e.gm.sets_house_rule("two_d10")
    await e.kira.presses("western.button.roll", on=card)
    assert not e.dice.rolled
    # 13 or more on 2d10 comes up 36 times in 100.
    assert "🎲 Бросить · 36%" in labels(e.kira.panel())
