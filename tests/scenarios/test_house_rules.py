import pytest

from bot.app import REGISTRY
from bot.ui.texts import texts
from tests.evening import labels


@pytest.mark.parametrize("game", ("eden", "western"))
async def test_every_house_rule_is_changed_and_reset_by_buttons_and_harms_nobody(evening, game):
    gm = evening.gm
    await evening.open(game, evening.kira)
    await gm.says("/stress Кира 2")
    start = (await evening.table()).state
    await gm.opens("/settings")
    await gm.presses("button.house")
    for rule in start.house.__struct_fields__:
        name = texts("ru").plain(f"house.{game}.{rule}")
        await gm.picks(f"{name}:")
        if rule in REGISTRY.games[game].house_limits:
            await gm.presses("button.number")
        state = (await evening.table()).state
        assert getattr(state.house, rule) != getattr(start.house, rule)
        assert state.characters == start.characters
        assert name in evening.last().text
        await gm.presses("button.reset_house")
        assert (await evening.table()).state == start


async def test_odds_and_articles_follow_an_eden_table(evening):
    await evening.open("eden", evening.kira)
    assert " 0%" in (await evening.gm.says("/check Кира 8 Драка")).buttons[0].text
    await evening.gm.sets_house_rule("naturals")
    await evening.gm.sets_house_rule("push_cost", 3)
    card = await evening.gm.says("/check Кира 8 Драка")
    assert "17%" in card.buttons[0].text
    assert "3 стресса" in card.text
    assert "Цена в стрессе — 3" in (await evening.say(evening.kira, "/rule форсаж")).text
    assert "Цена в стрессе — 2" in (await evening.whisper(evening.vera, "форсаж")).text


async def test_odds_articles_and_the_usual_die_follow_a_western_table(evening):
    await evening.open("western", evening.kira)
    await evening.gm.sets_house_rule("two_d10")
    await evening.gm.sets_house_rule("target", 25)
    # With 8 in the attribute 17 is needed, and 10 of 100 pairs of d10 make it.
    assert "10%" in (await evening.say(evening.gm, "/fight Бандит")).text
    article = (await evening.say(evening.kira, "/rule тест атрибута")).text
    assert all(words in article for words in ("Бросьте 2к10", "набрать 25"))
    assert "2d10" in (await evening.say(evening.kira, "/roll")).text


async def test_a_value_that_would_cross_its_neighbour_is_not_offered(evening):
    await evening.open("eden")
    await evening.gm.goes_as_gm("button.settings", "button.house")
    await evening.gm.picks("Тяжёлое ранение от")
    assert labels(evening.gm.panel())[:-2] == ["Ставим 7", "Ставим 9"]


async def test_a_hindered_hero_keeps_the_die_with_the_worse_outcome(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.corrects("Кира", hindered=True)
    await evening.say(evening.gm, "/check Кира 4")
    assert "провал" in (await evening.kira.rolls(6, 2)).text
