"""Eden's cards and panels always show a way on, and say what a tap costs or why there is none."""

import pytest

from bot.ui.texts import texts
from rules.eden.state import Wound
from tests.evening import labels

NONE, LIGHT, MEDIUM, HEAVY, MORTAL = Wound


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira, evening.boris)
    return evening


async def wound(e, name, level):
    await e.gm.announces(name, level)
    return await e[name].accepts()


@pytest.mark.parametrize("way", ["button.stress", "eden.button.announce", "button.check"])
async def test_a_panel_with_nobody_to_put_on_it_says_so(evening, way):
    await evening.open("eden")
    await evening.gm.goes_as_gm()
    assert "никого нет" in await evening.gm.presses(way)
    assert "никого нет" in (await evening.gm.says("/panic")).text


async def test_a_gms_tap_on_an_old_attack_button_is_answered_when_no_hero_can_act(evening):
    await evening.open("eden", evening.kira)
    turn = await evening.gm.says("/fight Барсук")
    await evening.gm.removes("Кира")
    toast = await evening.gm.presses("eden.button.attack", on=turn)
    assert toast == texts("ru").plain("refusal.settled")


async def test_no_purchase_is_offered_that_leaves_the_same_wound(e):
    await wound(e, "Кира", MEDIUM)
    await e.gm.announces("Кира", HEAVY)
    assert "без вреда за 4 стресса. При провале смягчить не выйдет." in e.last().text
    await e.kira.resists(1)
    assert "после провала снимают только 1 ступень" in e.last().text
    await e.gm.says("/stress Кира 7")
    assert not e.kira.find("eden.button.buy", on=e.last())


async def test_resist_is_not_offered_when_nothing_useful_could_be_paid_for(e):
    await wound(e, "Кира", MEDIUM)
    await e.gm.says("/stress Кира 7")
    card = await e.gm.announces("Кира", HEAVY)
    assert "стресс ушёл бы за 9" in card.text
    assert not e.kira.find("eden.button.resist", on=card)


async def test_two_waiting_wounds_land_oldest_first(e):
    await e.gm.announces("Кира", LIGHT)
    assert "Следом: среднее ранение" in (await e.gm.announces("Кира", MEDIUM)).text
    await e.kira.accepts()
    await e.kira.accepts()
    assert (await e.sheet("Кира")).wound is MEDIUM


async def test_an_old_accept_shows_the_changed_wound_and_does_not_apply_it(e):
    await e.gm.says("/fight Барсук")
    old = await e.gm.announces("Кира", MEDIUM)
    accept = e.kira.find("eden.button.accept", on=old)
    await e.gm.changes_fate(MORTAL)
    await e.forge(e.kira, old, accept.data)
    assert "смертельная опасность" in e.kira.panel().text
    assert (await e.sheet("Кира")).wound is NONE


async def test_an_old_push_shows_the_new_price_and_does_not_charge_it(e):
    card = await e.gm.says("/check 5 Кира Взлом")
    push = e.kira.find("eden.button.push", on=card)
    await e.gm.sets_house_rule("push_cost", 4)
    await e.forge(e.kira, card, push.data)
    assert "ещё кубик за 4 стресса" in e.kira.panel().text
    assert (await e.sheet("Кира")).stress == 0


async def test_push_with_a_heavy_wound_shows_its_whole_price(e):
    await wound(e, "Кира", HEAVY)
    assert "вместе с Превозмочь это 4 стресса (станет 4 из 9)" in (await e.gm.says("/check Кира Драка")).text
    await e.kira.rolls(1, 1, push=True)
    assert (await e.sheet("Кира")).stress == 4


async def test_a_cover_after_the_holders_resist_is_told_that_it_was_already_tried(e):
    await e.gm.announces("Кира", HEAVY)
    await e.kira.resists(6)
    card = await e.boris.covers()
    assert "Против этой Участи Стойкость уже бросали" in card.text
    assert "провал" not in card.text


async def test_a_new_wound_of_a_treated_level_gives_the_true_reason(e):
    await wound(e, "Кира", LIGHT)
    await e.boris.treats("Кира", 6)
    await wound(e, "Кира", LIGHT)
    panel = await e.boris.goes("eden.button.to_treat")
    assert "Борис лечит только раз за сцену, даже если оно новое" in panel.text


async def test_an_hours_rest_leaves_vice_rolls_open_and_a_player_declines_theirs(e):
    await e.gm.says("/stress всем 4")
    await e.gm.calls_rest(long=True)
    await e.gm.calls_rest()
    await e.kira.presses("eden.button.abstain")
    await e.boris.presses("eden.button.indulge", 3)
    assert [hero.stress for hero in (await e.table()).state.characters] == [4, 1]


async def test_the_ninth_cells_warning_says_what_will_happen_and_can_be_declined(e):
    await e.gm.says("/stress Кира 8")
    assert "без вреда за 1 стресс (Перегрузка!)" in (await e.gm.announces("Кира", LIGHT)).text
    assert "выбывает из сцены и может погибнуть" in (await e.kira.buys_down("без вреда")).text
    await e.kira.accepts()
    assert ((await e.sheet("Кира")).stress, (await e.sheet("Кира")).wound) == (8, LIGHT)


async def test_an_enemys_own_difficulty_says_whose_roll_needs_it(e):
    card = await e.gm.says("/fight Громила 5+")
    assert "Громила (попадает на 5+)" in card.text
    assert "Кира попадёт с шансом 83%, под ударом Громила" in card.text


async def test_ending_a_fight_or_a_turn_says_which_fate_is_open(e):
    await e.gm.says("/fight Барсук")
    await e.gm.announces("Кира", LIGHT)
    assert "Ещё не решена Участь: Кира" in (await e.gm.opens("/fight")).text
    await e.gm.presses("eden.button.pass_turn")
    assert "Ещё не решена Участь: Кира" in e.last().text
    assert "Ещё не решена Участь: Кира" in (await e.gm.opens("/fight конец")).text
    await e.gm.presses("eden.button.ending", ending="goal")
    assert (await e.kira.accepts()).text.startswith("🩸 Кира: лёгкое")


async def test_barring_skills_wipes_no_result(e):
    await e.gm.calls_check(difficulty=5)
    await e.kira.rolls(4)
    await e.gm.presses("eden.button.check_terms")
    await e.gm.presses("eden.button.bar_skills")
    assert "🎲 4, нужно 5+" in e.cards()[-2].text
    assert labels(e.last())[:2] == ["🎲 Бросить · 33%", "⚡ С Форсажем · 83%"]


async def test_a_check_keeps_its_purpose_after_the_gms_bonus(e):
    await e.gm.says("/check Кира 5 Техника дверь")
    await e.gm.presses("eden.button.check_terms")
    await e.gm.presses("eden.button.favour_for")
    assert "проверка: дверь" in e.last().text
    assert labels(e.last())[0] == "🎲 Бросить · 67%"


async def test_a_heavy_wound_says_what_it_does_and_leads_to_treatment_or_the_reason_against(e):
    card = await wound(e, "Кира", HEAVY)
    assert "Кира: тяжёлое ранение · не может действовать" in card.text
    await e.kira.presses("eden.button.to_treat", on=card)
    assert "Кира не может действовать" in e.kira.panel().text
    await e.boris.presses("eden.button.to_treat", on=card)
    assert e.boris.find("eden.button.treat", on=e.boris.panel(), name="Кира", odds="50%")
    assert "придётся Превозмочь: 2 стресса" in (await e.gm.says("/fight Барсук")).text


async def test_only_those_who_can_roll_are_offered_for_a_check(e):
    await e.vera.says("/join")
    await wound(e, "Вера", MORTAL)
    assert not any("Вера" in label for label in labels(await e.gm.opens("/check")))
    assert "не может действовать" in (await e.vera.says("/stress")).text


async def test_a_hero_in_overload_is_told_what_the_table_waits_for(e):
    assert e.gm.find("button.rule", on=await e.gm.says("/stress Кира 2"))
    await e.gm.says("/stress Кира 7")
    for command in ("/stress", "/check"):
        assert "Кира в Перегрузке" in (await e.kira.says(command)).text


async def test_a_failed_resist_names_its_limit_as_a_house_rule(e):
    await e.gm.announces("Кира", HEAVY)
    card = await e.kira.resists(1)
    assert "домашнее правило" in card.text
    assert labels(card)[:2] == ["🩸 Принять: тяжёлое", "💪 Среднее · 2 стресса"]


async def test_names_that_begin_alike_stay_apart_on_buttons(e):
    await e.gm.says("/fight Штурмовой дрон охраны, Штурмовой дрон осады")
    await e.kira.presses("button.other")
    assert labels(e.kira.panel())[:2] == ["⚔️ Штурмовой дрон охраны", "⚔️ Штурмовой дрон осады"]


async def test_no_trauma_is_cut_short_and_gunfire_rolls_psyche(e):
    await e.gm.opens("/sheet Кира")
    for key in ("button.correct", "eden.button.scars", "eden.button.give_trauma"):
        await e.gm.presses(key)
    await e.kira.presses("eden.button.choose")
    assert ["Повреждение голосовых связок"] in [[b.text for b in row] for row in e.kira.panel().rows]
    await e.kira.picks("ПТСР")
    await e.gm.opens("/stress Кира")
    await e.gm.presses("eden.button.freeze")
    assert "Кира слышит стрельбу и замирает\n🎲 1 + 1 Психика = 2" in (await e.kira.rolls(1)).text


async def test_a_death_asks_first(e):
    await wound(e, "Кира", MORTAL)
    await wound(e, "Кира", LIGHT)
    await e.gm.presses("eden.button.dies")
    assert (await e.sheet("Кира")).presence == "here"
    await e.gm.presses("eden.button.sure")
    assert (await e.sheet("Кира")).presence == "gone"


async def test_a_consequence_that_is_no_wound_is_announced_in_words_and_softened(e):
    await e.gm.goes_as_gm("eden.button.announce")
    await e.gm.picks("Кира")
    await e.gm.presses("eden.button.consequence")
    await e.gm.presses("eden.button.severity", level=HEAVY)
    await e.gm.answers("тревога")
    await e.kira.resists(6)
    assert "Кира принимает свою Участь: «тревога» (лёгкое)" in (await e.kira.buys_down("лёгкое")).text
    assert ((await e.sheet("Кира")).wound, (await e.sheet("Кира")).stress) == (NONE, 3)


async def test_a_resist_that_no_roll_can_spoil_is_bought_with_no_roll(e):
    card = await e.gm.announces("Кира", LIGHT)
    assert "без броска" in card.text
    await e.kira.presses("button.other")
    assert labels(card)[1] == labels(e.kira.panel())[1] == "💪 Без вреда · 1 стресс"
    await e.kira.picks("Без вреда")
    assert not e.dice.rolled
    assert ((await e.sheet("Кира")).wound, (await e.sheet("Кира")).stress) == (NONE, 1)


async def test_an_old_purchase_buys_nothing_once_the_roll_matters(e):
    card = await e.gm.announces("Кира", LIGHT)
    buy = e.kira.find("eden.button.buy", on=card)
    await e.gm.sets_house_rule("resist_failure_steps", 0)
    assert "Сначала бросьте" in await e.forge(e.kira, card, buy.data)
    assert (await e.sheet("Кира")).stress == 0
    assert not e.dice.rolled


async def test_a_wound_that_adds_nothing_says_so(e):
    await wound(e, "Кира", HEAVY)
    assert "ранение останется прежним" in (await e.gm.announces("Кира", MEDIUM)).text


async def test_the_blow_that_ends_a_fight_keeps_no_turn(e):
    await e.gm.says("/fight Барсук статист")
    card = await e.kira.attacks(6)
    assert "Бой окончен" in card.text
    assert "Ход" not in card.text


@pytest.mark.parametrize(
    ("die", "offered"),
    [(2, ["Без навыка → 2, провал"]), (3, []), (4, ["Дать +1 → среднее"]), (5, ["Без навыка → лёгкое"])],
)
async def test_only_an_amendment_that_changes_the_outcome_is_offered(e, die, offered):
    await e.gm.says("/fight Барсук")
    await e.kira.attacks(die)
    await e.gm.presses("eden.button.amend")
    assert [label for label in labels(e.gm.panel()) if "→" in label] == offered


async def test_an_excess_is_read_whole_and_chosen_by_its_number(e):
    await e.gm.says("/stress Кира 1")
    await e.gm.calls_rest(long=True)
    await e.kira.presses("eden.button.indulge", 6)
    await e.gm.presses("eden.button.choose")
    third = e.gm.panel().text.split("\n3. ")[1]
    await e.gm.presses("eden.button.option", n=3)
    assert third in e.last().text


async def test_enemies_that_cannot_miss_come_with_a_way_to_end_their_turn(e):
    await e.gm.says("/fight Главарь +2")
    card = await e.kira.attacks(1)
    assert "не промахиваются" in card.text
    await e.gm.presses("eden.button.pass_turn", on=card)
    await e.kira.attacks(3)
    assert "не промахиваются" not in (await e.kira.attacks(1)).text


async def test_a_card_for_several_gives_each_only_the_best_price_and_a_panel_gives_all(e):
    await e.gm.announces("Кира", HEAVY)
    card = await e.gm.announces("Борис", MEDIUM)
    assert "(шанс 83%): без вреда за 4 стресса." in card.text
    assert "(шанс 83%): без вреда за 2 стресса." in card.text
    await e.kira.presses("button.other")
    assert "среднее за 2 стресса, лёгкое за 3 стресса" in e.kira.panel().text
