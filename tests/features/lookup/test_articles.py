"""Every article, in every language, under every setting."""

import itertools
import re
from xml.etree import ElementTree

import pytest

from bot.features.lookup.search import library
from bot.features.lookup.search.articles import CHOICE, PLACEHOLDER
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES, LOCALES

DEFAULTS = {
    "eden": {
        "trained_skills": 4,
        "easy": 2,
        "deadly": 6,
        "naturals": False,
        "skill_die": False,
        "medium_from": 6,
        "heavy_from": 8,
        "mortal_from": 10,
        "equal_stacking": False,
        "push_cost": 2,
        "resist_flat": False,
        "resist_failure_steps": 1,
        "instant_wounds": True,
        **{f"skill{number}": f"Skill {number}" for number in range(12)},
    },
    "western": {
        "attribute": 8,
        "grit": 2,
        "two_d10": False,
        "target": 21,
        "near_miss": 20,
        "mid_from": 13,
        "high_from": 18,
        "low_nice": 0,
        "low_damnit": 2,
        "mid_nice": 2,
        "mid_damnit": 1,
        "high_nice": 4,
        "high_damnit": 0,
        "listen_second_test": False,
        "panic_above": False,
        "shots_wound": True,
        "fighters_fall": True,
        "shots_spend_damnit": True,
        "own_panic_tests": True,
        "walk": 5,
        "jog": 10,
        "sprint": 20,
        "jog_penalty": 2,
        "usual_distance": 15,
        "leave_beyond": 50,
        "close_range": 5,
        "close_bonus": 2,
        "long_range": 20,
        "long_penalty": 1,
        "far_range": 40,
        "far_penalty": 2,
        "cover_penalty": 3,
        "low_penalty": 1,
        "dodge_penalty": 3,
    },
}
PHONE_SCREEN = 900
BUTTON = 22

every_book = pytest.mark.parametrize(("language", "game"), list(itertools.product(LANGUAGES, DEFAULTS)))


def articles(language, game):
    return [article for section in library(language).contents(game) for article in section.articles]


def every_setting(game):
    flags = [name for name, value in DEFAULTS[game].items() if isinstance(value, bool)]
    for chosen in itertools.product([False, True], repeat=len(flags)):
        yield DEFAULTS[game] | dict(zip(flags, chosen, strict=True))


def names(article):
    return {
        *PLACEHOLDER.findall(article.template),
        *(name for name, _, _ in CHOICE.findall(article.template)),
    }


def render(game, id, language="ru", **settings):
    return library(language).article(game, id).render(DEFAULTS[game] | settings)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_game_is_checked_here(language):
    assert {path.stem for path in (LOCALES / language / "articles").iterdir()} == set(DEFAULTS)


@every_book
def test_languages_agree_on_ids_links_and_values(language, game):
    def outline(language):
        return [(article.id, article.related, names(article)) for article in articles(language, game)]

    assert outline(language) == outline(DEFAULT_LANGUAGE)


@every_book
def test_languages_agree_on_which_articles_hold_house_rules(language, game):
    def marked(language):
        # Only the example's heading is bold on a line of its own, unless there is a house rule.
        heading = re.compile(r"^<b>[^<]+</b>$", re.MULTILINE)
        return [len(heading.findall(article.template)) for article in articles(language, game)]

    assert marked(language) == marked(DEFAULT_LANGUAGE)


@every_book
def test_ids_and_titles_fit_buttons(language, game):
    titles = [article.title for article in articles(language, game)]
    assert len(set(titles)) == len(titles)
    for section in library(language).contents(game):
        assert section.articles
        assert len(section.title) <= BUTTON
        for article in section.articles:
            assert re.fullmatch(r"[a-z_]{1,20}", article.id)
            assert len(article.title) <= BUTTON


@every_book
def test_related_articles_exist(language, game):
    ids = {article.id for article in articles(language, game)}
    for article in articles(language, game):
        assert article.related
        assert set(article.related) <= ids - {article.id}


@every_book
def test_an_article_is_valid_html_that_fits_a_phone(language, game):
    for values, article in itertools.product(every_setting(game), articles(language, game)):
        html = article.render(values)
        tree = ElementTree.fromstring(f"<p>{html}</p>")
        text = "".join(tree.itertext())
        assert html.splitlines()[0] == f"<b>{article.title}</b>"
        assert {element.tag for element in tree.iterfind(".//*")} <= {"b", "i"}
        assert len(text) <= PHONE_SCREEN, article.id
        assert not re.search(r"[][{}|]|\n\n\n|  |True|False", text), article.id


@every_book
def test_every_setting_shows_in_some_article(language, game):
    assert set().union(*map(names, articles(language, game))) == set(DEFAULTS[game])


def test_an_article_gives_the_numbers_of_the_table():
    assert "Цена в стрессе — 3." in render("eden", "push", push_cost=3)
    assert "набрать 25 или больше" in render("western", "test", target=25, near_miss=24)


def test_examples_follow_the_settings():
    # Heavy to medium costs 2 and medium to light 1; at the flat price, 1 each.
    assert "платит 3 стресса" in render("eden", "resist")
    assert "платит 2 стресса" in render("eden", "resist", resist_flat=True)
    # Twice Character 8 is 16.
    assert "вырос до 16" in render("western", "panic")
    assert "вырос до 17" in render("western", "panic", panic_above=True)


@pytest.mark.parametrize(("language", "label"), [("ru", "Домашнее правило"), ("en", "House rule")])
def test_a_ruling_stands_under_its_label(language, label):
    book, house = render("eden", "push", language, push_cost=7).split(label)
    assert "7" not in book
    assert "7" in house
    assert label not in render("western", "menace", language)


def test_a_skill_name_stays_text():
    html = render("eden", "treatment", skill4="<b>{easy} & [naturals?a|b]")
    assert "&lt;b&gt;{easy} &amp; [naturals?a|b]" in html


def test_unknown_ids_give_nothing():
    assert library("ru").article("eden", "adrenaline") is None
    assert library("ru").article("chess", "turn") is None
    assert library("ru").contents("chess") == []
