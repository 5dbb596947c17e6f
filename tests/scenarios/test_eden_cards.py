"""Eden's cards and forms always show a way on, and say what a tap costs or why there is none."""

import pytest

from rules.eden.state import Wound
from tests.evening import labels


async def wound(e, name, level):
    await e.tap(e.gm, "⚠️ Участь", on=await e.say(e.gm, "/menu"))
    await e.walk(e.gm, name, f"🩸 {level}", "Принять")


@pytest.mark.parametrize("way", ["🧠 Стресс", "⚠️ Участь", "🎲 Проверка"])
async def test_a_form_with_nobody_to_put_on_it_says_so(evening, way):
    await evening.open("eden")
    assert "никого нет" in await evening.tap(evening.gm, way, on=evening.board())
    assert "никого нет" in (await evening.say(evening.gm, "/panic")).text


async def test_an_enemy_held_up_by_a_forgotten_fate_has_it_on_the_turns_card(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.say(e.gm, "/fight Барсук")
    await e.tap(e.kira, "⚔️ Кира", 2)
    await e.tap(e.boris, "⚔️ Борис", 1)
    await e.tap(e.gm, "Барсук: применить Участь", on=e.last())
    assert "Барсук: лёгкое ранение · −1 к проверкам" in e.last().text
    assert "👹 Барсук 3/6" in labels(e.last())


async def test_a_hero_held_up_by_a_forgotten_fate_has_it_on_the_turns_card(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.say(e.gm, "/fight Барсук")
    await e.tap(e.gm, "Начинают враги")
    await e.tap(e.gm, "👹 Барсук", 3)
    assert "⚡ — с Форсажем, за 2 стресса" in e.last().text
    assert len(e.last().rows) <= 4
    with e.at_most(2):
        await e.tap(e.gm, "Враги ходят дальше")
        await e.tap(e.gm, "👹 Барсук", 1, on=e.last())
    await e.tap(e.kira, "Кира: сначала Участь", on=e.last())
    await e.tap(e.kira, "Принять", on=e.last())
    assert "⚔️ Кира 4/6" in labels(e.last())


async def test_the_next_attack_is_not_wasted_on_an_extra_who_is_about_to_go_out(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    first = await e.say(e.gm, "/fight Охранник х2 статист")
    await e.tap(e.kira, "⚔️ Кира", 4)
    assert "уже не цель" in await e.tap(e.boris, "🎯 Охранник 1", on=first)
    await e.tap(e.boris, "⚔️ Борис", 4)
    assert e.last().text.startswith("⚔️ Борис → Охранник 2")


async def test_barring_skills_wipes_no_result(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.say(e.gm, "/check")
    await e.tap(e.gm, "Опасная")
    await e.tap(e.kira, "🎲 Кира", 4)
    await e.tap(e.gm, "Без навыков")
    assert "🎲 4, нужно 5+" in e.cards()[-2].text
    assert "⚠️ Участь" in labels(e.cards()[-2])
    assert labels(e.last())[:3] == ["🎲 Борис 2/6", "⚡ 30/36", "✖️ Не бросать"]


async def test_a_check_keeps_its_reason_and_its_rule_after_the_gms_bonus(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.say(e.gm, "/check Кира 5 дверь")
    await e.tap(e.gm, "+1 к броску")
    assert "опасная 5+ «дверь»" in e.last().text
    assert {"🎲 Техника 4/6", "📖 Правило"} <= set(labels(e.last()))


async def test_a_heavy_wound_says_what_it_does_and_leads_to_treatment_or_the_reason_against(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await wound(e, "Кира", "тяжёлое")
    assert "Кира: тяжёлое ранение · не может действовать" in e.last().text
    await e.tap(e.kira, "💊 Лечить")
    assert "Кира не может действовать" in e.last().text
    await e.tap(e.boris, "💊 Лечить")
    await e.tap(e.boris, "💊 Кира 3/6", 1)
    await e.tap(e.boris, "Лечение", on=e.board())
    assert "Борис: попытка с этой раной в этой сцене уже была" in e.last().text
    card = await e.say(e.gm, "/fight Барсук")
    assert "Превозмочь — 2 стресса" in card.text


async def test_only_those_who_can_roll_are_offered_for_a_check(evening):
    e = evening
    await e.open("eden", e.kira, e.boris, e.vera)
    await wound(e, "Вера", "смертельное")
    assert (await e.sheet("Вера")).wound is Wound.MORTAL
    assert not any("Вера" in label for label in labels(await e.say(e.gm, "/check")))
    assert "не может действовать" in (await e.say(e.vera, "/stress")).text


async def test_a_hero_in_overload_is_told_what_the_table_waits_for(evening):
    await evening.open("eden", evening.kira, evening.boris)
    assert "📖 Правило" in labels(await evening.say(evening.gm, "/stress Кира 2"))
    await evening.say(evening.gm, "/stress Кира 7")
    for command in ("/stress", "/check"):
        assert "Кира в Перегрузке" in (await evening.say(evening.kira, command)).text


async def test_a_failed_resist_names_its_limit_as_a_house_rule(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.walk(e.gm, "Участь", "Кира", "🩸 тяжёлое")
    await e.tap(e.kira, "Стойкость", 1)
    assert "домашнее правило" in e.last().text
    assert labels(e.last())[:2] == ["💪 среднее: 🧠2", "🩸 Принять"]


async def test_names_that_begin_alike_or_end_in_a_number_stay_apart_on_buttons(evening):
    e = evening
    await e.open("eden")
    await e.say(e.kira, "/join Александра")
    await e.say(e.boris, "/join Александр")
    card = await e.say(e.gm, "/fight Дрон х2")
    assert {"⚔️ Александра 5/6", "⚔️ Александр 5/6"} <= set(labels(card))
    await e.tap(e.gm, "Начинают враги")
    assert labels(e.last())[:2] == ["👹 Дрон 1: 4/6", "👹 Дрон 2: 4/6"]


async def test_no_trauma_is_cut_short_and_gunfire_rolls_psyche(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.say(e.gm, "/sheet Кира")
    form = await e.walk(e.gm, "Исправить", "➕ Травма", "Выбрать")
    assert ["Повреждение голосовых связок"] in [[button.text for button in row] for row in form.rows]
    await e.tap(e.kira, "ПТСР")
    await e.say(e.gm, "/stress Кира")
    assert labels(await e.walk(e.gm, "Стрельба"))[0] == "🎲 Психика 5/6"
