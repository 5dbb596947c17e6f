import re

from bot.features.lookup.search import library
from tests.evening import labels


def title(message):
    return message.text.split("\n")[0]


async def inline(evening, user, words):
    return await evening.telegram.inline_answer(evening.telegram.inline_query(user, words))


async def test_a_rule_comes_at_once_and_its_buttons_turn_the_same_message(evening):
    await evening.open("eden")
    article = await evening.say(evening.kira, "/rule форсаж")
    assert title(article) == "Форсаж"
    other = article.buttons[0].text
    await evening.tap(evening.boris, other, on=article)
    assert title(article) == other
    assert evening.last() is article


async def test_runners_up_are_buttons(evening):
    await evening.open("eden")
    article = await evening.say(evening.kira, "/rule ранение")
    assert (title(article), labels(article)[0]) == ("Ранения", "Накопление ран")
    assert len(article.buttons) == 4


async def test_a_table_searches_only_its_own_game(evening):
    await evening.open("western")
    answer = await evening.say(evening.kira, "/rule форсаж")
    assert "Эдем" not in answer.text + "".join(labels(answer))
    assert title(answer) != "Форсаж"


async def test_with_no_table_both_games_are_searched_and_named(evening):
    assert "Игра «Эдем»" in (await evening.say(evening.kira, "/rule форсаж")).text
    assert "Игра «Вестерн»" in (await evening.say(evening.kira, "/rule адреналин")).text
    both = await evening.say(evening.kira, "/rule стресс")
    assert all(game in both.text + "".join(labels(both)) for game in ("Эдем", "Вестерн"))


async def test_plain_words_are_a_search_in_private_and_chatter_in_a_group(evening):
    assert title(await evening.whisper(evening.kira, "ajhcf;")) == "Форсаж"
    card = await evening.say(evening.kira, "/roll")
    assert not await evening.say(evening.kira, "форсаж", reply_to=card)


async def test_a_subject_that_the_game_lacks_offers_the_contents(evening):
    await evening.open("eden")
    answer = await evening.say(evening.kira, "/rule рецепт борща")
    assert answer.text.startswith("Ничего не нашлось")
    await evening.tap(evening.kira, "Оглавление")
    assert "Эдем: оглавление" in evening.kira.panel().text


async def test_the_contents_lead_to_an_article_and_back(evening):
    kira = evening.kira
    await kira.says("/rule")
    await kira.presses("game", game="western")
    panel = kira.panel()
    await kira.picks(panel.buttons[0].text)
    first = panel.buttons[0].text
    await kira.picks(first)
    assert title(kira.panel()) == first
    await kira.presses("button.back")
    await kira.presses("button.back")
    assert "Вестерн: оглавление" in kira.panel().text
    assert labels(evening.last()) == ["Эдем", "Вестерн", "🤖 О боте"]


async def test_a_result_has_a_button_to_its_rule_and_stays(evening):
    await evening.open("western", evening.kira)
    await evening.gm.says("/check Кира сила")
    await evening.kira.tests(20)
    result = evening.last()
    await evening.kira.presses("button.rule")
    assert "тест" in title(evening.kira.panel()).lower()
    assert "🎲" in result.text
    assert evening.last() is result


async def test_a_result_with_no_room_for_that_button_links_its_rule(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.says("/fight Бандит")
    await evening.kira.attacks(1)
    await evening.gm.plays_enemies(6)
    payload = re.search(r"start=([\w-]+)", evening.last().html)[1]
    article = library("ru").article(*payload.split("-")[1:])
    assert title(await evening.whisper(evening.vera, f"/start {payload}")) == article.title


async def test_inline_mode_answers_anyone_and_is_never_shared_between_people(evening):
    answer = await inline(evening, evening.vera, "форсаж")
    assert answer["is_personal"]
    assert answer["results"][0]["title"] == "Форсаж · Эдем"
    assert answer["results"][0]["text"].startswith("Форсаж\n")
    assert not (await inline(evening, evening.vera, "рецепт борща"))["results"]
    assert {r["id"].split(".")[0] for r in (await inline(evening, evening.vera, ""))["results"]} == {
        "eden",
        "western",
    }


async def test_inline_mode_prefers_ones_own_table_and_then_tries_the_other_game(evening):
    await evening.open("western", evening.kira)
    assert (await inline(evening, evening.kira, "стресс"))["results"][0]["id"].startswith("western.")
    assert (await inline(evening, evening.kira, "форсаж"))["results"][0]["title"] == "Форсаж · Эдем"
