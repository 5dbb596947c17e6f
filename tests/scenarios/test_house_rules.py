import pytest

from bot.games import GAMES
from tests.evening import labels


async def choose(evening, *path):
    await evening.say(evening.gm, "/settings")
    return await evening.walk(evening.gm, "Домашние правила", *path)


@pytest.mark.parametrize("game", GAMES)
async def test_every_house_rule_is_changed_and_reset_by_buttons_and_harms_nobody(evening, game):
    await evening.open(game, evening.kira)
    await evening.say(evening.gm, "/stress Кира 2")
    start, form = (await evening.table()).state, await choose(evening)
    for place, rule in enumerate(start.house.__struct_fields__):
        await evening.tap(evening.gm, labels(form)[place], on=form)
        if rule in GAMES[game].game.house_limits:
            await evening.tap(evening.gm, labels(form)[0], on=form)
        state = (await evening.table()).state
        assert getattr(state.house, rule) != getattr(start.house, rule)
        assert state.characters == start.characters
        assert [label.startswith("•") for label in labels(form)].index(True) == place
        await evening.tap(evening.gm, "Вернуть обычные", on=form)
        assert (await evening.table()).state == start


async def test_odds_and_articles_follow_an_eden_table(evening):
    await evening.open("eden", evening.kira)
    assert "0/6" in (await evening.say(evening.gm, "/check Кира 7")).button("без навыка").text
    await choose(evening, "6 — успех", "Цена Форсажа", "3")
    card = await evening.say(evening.gm, "/check Кира 7")
    assert "1/6" in card.button("без навыка").text
    assert "3" in card.button("Форсаж").text
    assert "Цена в стрессе — 3" in (await evening.say(evening.kira, "/rule форсаж")).text
    assert "Цена в стрессе — 2" in (await evening.whisper(evening.vera, "форсаж")).text


async def test_odds_articles_and_the_usual_die_follow_a_western_table(evening):
    await evening.open("western", evening.kira)
    await choose(evening, "Тест на 2к10", "Тест пройден от", "25")
    # With 8 in the attribute 17 is needed, and 10 of 100 pairs of d10 make it.
    assert "🔫 Кира 10%" in labels(await evening.say(evening.gm, "/fight Бандит"))
    article = (await evening.say(evening.kira, "/rule тест атрибута")).text
    assert all(words in article for words in ("Бросьте 2к10", "набрать 25"))
    assert "2d10" in (await evening.say(evening.kira, "/roll")).text


async def test_a_value_that_would_cross_its_neighbour_is_not_offered(evening):
    await evening.open("eden")
    assert labels(await choose(evening, "Тяжёлое ранение от")) == ["7", "9", "‹ Назад"]


async def test_a_hindered_hero_keeps_the_die_with_the_worse_outcome(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/sheet Кира")
    await evening.walk(evening.gm, "Исправить", "Помеха")
    await evening.say(evening.gm, "/check Кира 4")
    assert "провал" in await evening.tap(evening.kira, "без навыка", 6, 2)
