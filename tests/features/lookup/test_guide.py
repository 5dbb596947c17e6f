import pytest

from bot.app import REGISTRY
from bot.features.lookup.search import GUIDE, library
from bot.language.locales import LANGUAGES


def articles(language):
    return library(language).contents(GUIDE)[0].articles


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_article_has_a_button_that_the_bot_knows_and_fits_a_phone(language):
    for article in articles(language):
        assert REGISTRY.decode("", article.opens), article.id
        assert len(article.title) <= 22 and len(article.render({})) <= 900
        assert all(library(language).article(GUIDE, name) for name in article.related)


def test_the_languages_agree():
    assert len({tuple((a.id, a.opens, a.related) for a in articles(language)) for language in LANGUAGES}) == 1


@pytest.mark.parametrize("game", REGISTRY.games)
@pytest.mark.parametrize(
    ("language", "query", "article"),
    [
        ("ru", "как поиграть", "playing"),
        ("ru", "а можно поиграть одному?", "playing"),
        ("ru", "как начать", "playing"),
        ("ru", "как отменить ход", "undoing"),
        ("ru", "как атменить ход", "undoing"),
        ("ru", "я случайно нажал не ту кнопку", "undoing"),
        ("ru", "что я пропустила", "catching_up"),
        ("ru", "что было пока меня не было", "catching_up"),
        ("ru", "как мне описать действие", "own_words"),
        ("ru", "бот читает наш чат?", "chronicle"),
        ("ru", "как завести часы", "clocks"),
        ("ru", "как сделать групповую проверку", "contests"),
        ("ru", "как устроить состязание между игроками", "contests"),
        ("ru", "где мои вещи", "belongings"),
        ("ru", "как записать нпс", "people"),
        ("ru", "как показать игрокам карту", "handouts"),
        ("ru", "хочу собаку спутника", "companions"),
        ("ru", "как оставить заметку", "own_notes"),
        ("ru", "что такое часы", "clocks"),
        ("ru", "кто такие лица", "people"),
        ("ru", "для чего нужны вещи", "belongings"),
        ("ru", "что такое шёпот", "whispers"),
        ("ru", "как работает отмена хода", "undoing"),
        ("ru", "что значит табло", "waiting"),
        ("ru", "что означает печать кубиков", "seal"),
        ("ru", "как закончить вечер", "evenings"),
        ("ru", "как искать в хронике", "searching"),
        ("ru", "как поставить портрет", "lives"),
        ("ru", "как дать рост", "growth"),
        ("ru", "как поделить деньги", "sharing"),
        ("ru", "враг перешёл на нашу сторону", "turncoats"),
        ("ru", "что делать после финала", "open_play"),
        ("ru", "что такое оракул", "oracle"),
        ("ru", "как взять заказ", "jobs"),
        ("ru", "как перенести персонажа", "bringing"),
        ("en", "tell me about whispers", "whispers"),
        ("en", "explain clocks", "clocks"),
        ("en", "what is the seal", "seal"),
        ("en", "how do I play", "playing"),
        ("en", "what did I miss", "catching_up"),
        ("en", "how do clocks work", "clocks"),
    ],
)
def test_a_question_about_the_bot_finds_its_article(game, language, query, article):
    assert [found.id for found in library(language).search(query, [game])[:1]] == [article]
