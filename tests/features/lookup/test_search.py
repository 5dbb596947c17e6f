import random
import shutil

import pytest

from bot.features.lookup.search import Library, library
from bot.features.lookup.search.files import GameFile
from bot.language.locales import LANGUAGES, LOCALES, read

BOTH = ("eden", "western")


def found(query, games=BOTH, language="ru"):
    return [(article.game, article.id) for article in library(language).search(query, games)]


@pytest.mark.parametrize(
    ("query", "game", "id"),
    [
        ("стойкостью", "eden", "resist"),
        ("ЛЕГКОЕ   ранение?!", "eden", "wound_light"),
        ("тяже\u0308лое ранение", "eden", "wound_heavy"),
        ("стойкасть", "eden", "resist"),
        ("форсжа", "eden", "push"),
        ("превозмо", "eden", "overcome"),
        ("калеблица", "western", "wavering"),
        ("предание параку", "eden", "vice"),
        ("стойкось", "eden", "resist"),
        ("персонож", "western", "character"),
        ("тяжелоеранение", "eden", "wound_heavy"),
        ("ретконнуть", "eden", "flashback"),
        ("привожу в чувство", "western", "rally"),
        ("ghbrhsnbt", "eden", "cover"),
        ("Ajhcf:", "eden", "push"),
        ("xnj lftn nice", "western", "tokens"),
        ("спасбросок", "eden", "resist"),
        ("как затанковать", "eden", "cover"),
        ("чем помочь другу, которого сейчас подстрелят", "eden", "cover"),
        ("откуда у меня −2", "western", "wavering"),
        ("враг идёт на меня", "western", "menace"),
        ("иду на врага", "western", "advance"),
    ],
)
def test_hurried_russian_finds_the_rule(query, game, id):
    assert found(query, [game])[0] == (game, id)


@pytest.mark.parametrize(
    ("query", "id"),
    [("resisting", "resist"), ("flashbak", "flashback"), ("сщмук", "cover"), ("I can't act", "wound_heavy")],
)
def test_hurried_english_finds_the_rule(query, id):
    assert found(query, ["eden"], "en")[0] == ("eden", id)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOTH)
def test_an_exact_title_always_wins(language, game):
    shelf = library(language)
    for section in shelf.contents(game):
        for article in section.articles:
            assert shelf.search(article.title.upper(), [game])[0] == article
            assert shelf.search(article.title, BOTH)[0].title == article.title


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOTH)
def test_a_title_survives_nine_slips_in_ten(language, game):
    shelf, dice = library(language), random.Random(5)
    outcomes = []
    for article in (article for section in shelf.contents(game) for article in section.articles):
        title = article.title
        for at in dice.choices(range(1, len(title) - 1), k=3):
            head, letter, tail = title[:at], title[at], title[at + 1 :]
            slips = [head + tail, head + letter * 2 + tail, head + tail[0] + letter + tail[1:]]
            outcomes += [shelf.search(slip, [game])[:1] == [article] for slip in slips]
    assert sum(outcomes) >= 0.9 * len(outcomes)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOTH)
def test_every_keyword_offers_its_article(language, game):
    """Catches a keyword that a stop word, a synonym or an absent subject has swallowed."""
    file = read(LOCALES / language / "articles" / f"{game}.toml", GameFile)
    lost = []
    for id, entry in file.articles.items():
        for keyword in entry.keywords.split(","):
            query = " ".join(place.split("|")[0] for place in keyword.split())
            if (game, id) not in found(query, [game], language):
                lost.append((id, query))
    assert lost == []


@pytest.mark.parametrize(
    "query",
    ["", " ", "?!", "как это", "стоимость", "урон от заклинания", "класс брони", "как поднять уровень", "🎲"],
)
def test_a_subject_that_the_games_lack_finds_nothing(query):
    assert found(query) == []


def test_a_table_does_not_get_the_rules_of_another_game():
    assert found("адреналин", ["eden"]) == []
    assert found("форсаж", ["western"]) == []
    assert found("стресс", []) == found("стресс", ["chess"]) == []


def test_with_no_table_both_games_answer():
    assert found("стресс")[:2] == [("eden", "stress"), ("western", "stress")]


@pytest.mark.parametrize(("name", "game"), [("в Эдеме", "eden"), ("вестерн", "western"), ("eden", "eden")])
def test_the_name_of_a_game_narrows_the_search(name, game):
    assert found(f"стресс {name}")[0] == (game, "stress")
    assert {game for game, _ in found(f"стресс {name}")} == {game}
    assert {game for game, _ in found(name)} == {game}


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_text_gives_at_most_five_different_articles(language):
    dice = random.Random(5)
    pieces = [
        *"ёйqж[]<>&{}|*+-−.,'\"\\ \n\t\0²½İßﷺ🎲\ud800\u0301",
        "стресс ",
        "panic ",
        "эдем ",
        "9" * 50,
        "я" * 400,
    ]
    for _ in range(500):
        results = found("".join(dice.choices(pieces, k=dice.randrange(40))), language=language)
        assert len(set(results)) == len(results) <= 5


def test_a_new_language_and_game_are_only_files_even_if_saved_on_windows(tmp_path):
    (tmp_path / "articles").mkdir()
    for name in ("language.toml", "lookup.toml", "guide.toml"):
        shutil.copy(LOCALES / "en" / name, tmp_path)
    (tmp_path / "articles" / "chess.toml").write_text(
        """
        names = "chess"
        absent = ""
        sections = { moves = "Moves" }
        [articles.castling]
        section = "moves"
        title = "Castling"
        related = []
        rule = "The king moves {squares} squares."
        example = "O-O"
        keywords = "king rook"
        """,
        encoding="utf-8-sig",
        newline="\r\n",
    )
    [article] = Library(tmp_path).search("swap the rook and the king", ["chess"])
    assert article.render({"squares": 2}).startswith("<b>Castling</b>\nThe king moves 2 squares.")
