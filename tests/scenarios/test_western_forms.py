"""Western's cards and forms: each leads somewhere, says why not, and has its rule."""

import tomllib
from typing import get_args

import pytest

from bot.games.western.articles import article
from bot.ui.locales import LOCALES
from rules.core.events import TABLE, Who
from rules.western import dice, stress
from rules.western.state import Stance
from tests.evening import labels


@pytest.fixture
async def e(evening):
    await evening.open("western", evening.kira, evening.boris)
    return evening


async def rolled(evening, text, *faces):
    evening.dice.will_show(*faces)
    return await evening.say(evening.gm, text)


async def rule_title(evening):
    await evening.tap(evening.gm, "📖 Правило", on=evening.last())
    return evening.last().text.split("\n")[0]


async def test_testing_speed_offers_the_penalty_against_an_unarmed_target(e):
    await e.say(e.gm, "/fight Конюх без оружия")
    await e.tap(e.kira, "🔫 Кира")
    await e.tap(e.kira, "Тест 40%", 3, 5, 5, 1)
    form = await e.say(e.gm, "/check Кира скорость")
    assert "−3 к Меткости и Скорости, цель — Конюх" in form.text
    assert {"Скорость 40%", "Скорость → Конюх 25%", "Меткость → Конюх 25%"} <= set(labels(form))
    await e.tap(e.gm, "Скорость → Конюх", 15)
    assert "🎲 15 +8 Скорость −3 поправка = 20" in e.last().text


async def test_a_panicking_player_is_told_why_and_the_gm_ends_it_with_one_tap(e):
    await e.say(e.gm, "/fight Билл")
    position = await e.walk(e.kira, "Действия", "Позиция")
    await rolled(e, "/panic Кира", 1)
    assert "позицию меняет мастер" in await e.tap(e.kira, "Под огнём", on=position)
    assert "в панике" in await e.tap(e.kira, "Действия")
    assert not {"📍 Позиция", "🤠 Действия"} & set(labels(await e.say(e.kira, "/sheet")))
    await e.tap(e.gm, "Ход 2")
    await e.tap(e.gm, "Ход 3", 13)
    assert "пройдёт вне обстрела" in e.board().text
    assert "позицию меняет мастер" in await e.tap(e.kira, "Кира: вне обстрела")
    await e.tap(e.gm, "Кира: вне обстрела")
    assert "Кира: паника проходит" in e.last().text


async def test_outside_a_fight_the_card_offers_the_way_out_of_panic_and_of_adrenaline(e):
    await rolled(e, "/panic Кира", 1)
    await e.tap(e.gm, "Кира: выйти из паники 40%", 12)
    await e.tap(e.gm, "Кира: выйти из паники 40%", 13, on=e.last())
    assert not (await e.sheet("Кира")).panic
    await e.say(e.gm, "/stress Борис 7")
    await e.walk(e.gm, "Ранение", "Борис")
    await e.tap(e.gm, "Лёгкое", 13)
    await e.tap(e.gm, "Борис: конец адреналина")
    assert (await e.sheet("Борис")).stress == 7 + 2 + 2


async def test_one_who_is_driven_to_cover_gets_there_with_one_tap(e):
    await e.say(e.gm, "/fight Билл")
    await e.say(e.gm, "/stress Кира 9")
    await e.say(e.gm, "/stress Кира 1")
    await e.tap(e.kira, "Кира: в укрытие")
    kira = await e.sheet("Кира")
    assert (kira.stance, kira.effects) == (Stance.COVER, ())


async def test_a_hidden_shop_that_holds_up_the_turn_can_be_reached_from_the_group(e):
    private = e.private(e.gm)
    await e.say(e.gm, "/fight Билл")
    await e.walk(e.gm, "Действия", "Билл")
    await e.tap(e.gm, "Прийти в себя", 10, 10, chat=private)
    assert "‹ Вернуть" not in labels(e.last(private))
    assert "только мастер" in await e.tap(e.kira, "⏳ Билл: фишки")
    await e.tap(e.gm, "⏳ Билл: фишки")
    await e.tap(e.gm, "Готово", chat=private)
    assert "⏭ Ход 2" in labels(e.last())
    assert "Nice!" not in e.heard()


async def test_the_actions_form_says_why_no_action_is_left_and_what_tokens_buy(e):
    await e.say(e.gm, "/fight Билл")
    await e.say(e.gm, "/stress Кира 9")
    await e.tap(e.kira, "🔫 Кира", 10, 10, 1)
    form = await e.walk(e.kira, "Действия")
    assert "действие в этом ходу уже было" in form.text
    assert "провал — паника" in form.text
    assert {"👍👍 Прислушаться к себе 40%", "👍👍👍 Адреналин 40%"} <= set(labels(form))


async def test_a_form_whose_moves_have_gone_is_refused_with_the_reason(e):
    await e.say(e.gm, "/fight Билл")
    form = await e.walk(e.kira, "Действия")
    await e.tap(e.kira, "🔫 Кира", 5, 5, 1)
    for label in ("Выстрел", "Привести", "Другое действие"):
        assert "уже было" in await e.tap(e.kira, label, on=form)


@pytest.mark.parametrize("command", ["/check", "/stress", "/panic"])
async def test_with_nobody_in_the_scene_no_empty_form_opens(evening, command):
    await evening.open("western")
    assert "никого нет" in (await evening.say(evening.gm, command)).text


async def test_the_running_result_is_no_more_than_the_stress_held(e):
    await e.say(e.gm, "/stress Кира 3")
    await e.walk(e.kira, "Действия")
    await e.tap(e.kira, "Прийти в себя", 10, 10)
    assert "Снимется стресса: 3" in e.last().text


async def test_picking_a_target_tells_the_odds_against_it(e):
    await e.say(e.gm, "/fight Билл, Конюх без оружия")
    await e.tap(e.kira, "🎯 Конюх")
    await e.tap(e.kira, "🔫 Кира")
    await e.tap(e.kira, "Тест 40%", 3, 5, 5, 1)
    await e.tap(e.gm, "Ход 2")
    assert "🔫 Кира 25%" in labels(e.last())
    assert await e.tap(e.kira, "🎯 Билл") == "🎯 Цель: Билл, шанс попасть 40%"


async def test_when_one_side_has_fallen_the_card_offers_to_end_the_fight(e):
    assert "🏁 Закончить бой" not in labels(await e.say(e.gm, "/fight Билл"))
    await e.tap(e.kira, "🔫 Кира", 5, 5, 20)
    await e.tap(e.gm, "Смерть")
    await e.tap(e.gm, "Закончить бой", on=e.last())
    assert not (await e.table()).state.fight


async def test_long_labels_stand_two_to_a_row(e):
    card = await e.say(e.gm, "/fight Одноглазый Билл, Бандит х2")
    assert [len(row) for row in card.rows if row[0].text == "🎯 Одноглазый Билл"] == [2]


@pytest.mark.parametrize(
    ("path", "title"),
    [
        (("Блеск стали",), "Блеск холодной стали"),
        (("Психическая атака", "Стресс +1"), "Психическая атака"),
        (("Перекрёстный",), "Перекрёстный огонь"),
        (("В спину", "Билл", "Только оглушить"), "Выстрел в спину"),
    ],
)
async def test_a_situation_leads_to_its_own_rule(e, path, title):
    await e.say(e.gm, "/fight Билл")
    await e.say(e.gm, "/stress Кира")
    await e.walk(e.gm, *path)
    assert title in await rule_title(e)


async def test_modifiers_add_up(e):
    await e.say(e.kira, "/check")
    assert "Сила 20%" in labels(await e.walk(e.kira, "−3", "−1"))


async def test_a_choice_at_the_start_of_a_turn_does_not_keep_the_others_from_acting(e):
    await e.say(e.gm, "/fight Билл")
    await e.walk(e.kira, "Действия", "Позиция", "Прёт на пули")
    await e.tap(e.gm, "Ход 2", 1)
    await e.tap(e.boris, "Текущий ход", on=e.last())
    await e.tap(e.boris, "🔫 Борис", 5, 5, 1)
    assert "Борис → Билл" in e.last().text


def test_every_reason_for_a_test_and_every_cause_of_stress_has_an_article():
    who = Who(1, "Кира")
    events = [
        *(dice.TestedInSecret(TABLE, who, why) for why in get_args(dice.Why)),
        *(stress.StressChanged(TABLE, who, 0, 1, cause) for cause in get_args(stress.Cause)),
    ]
    written = tomllib.loads((LOCALES / "ru/articles/western.toml").read_text(encoding="utf-8"))["articles"]
    assert set(map(article, events)) <= set(written)
