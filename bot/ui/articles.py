"""Rule articles and their contents. These work with no table, so they need no View."""

import re
from collections.abc import Sequence

from bot.features.lookup.search import Article, library
from bot.games import GAMES
from bot.ui import actions, buttons
from bot.ui.buttons import Action, Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import Html, Texts, stock_decks
from rules.core.table import AnyTable

_RUNNERS_UP = 3


def loose(label: str, action: Action, table: AnyTable | None = None, *, form: bool = True) -> Button:
    """A button that needs no table, though it may remember one."""
    return Button(label, buttons.pack("f" if form else "c", table.id if table else "", 0, action))


def article_text(t: Texts, article: Article, table: AnyTable | None) -> Html:
    """By the table's house rules if it plays that game. Otherwise by the book's, saying whose rule it is."""
    presenter, decks = GAMES[article.game], stock_decks(t.language, article.game)
    if table and table.game == article.game:
        return Html(article.render(presenter.article_values(table.state.house, {**decks, **table.decks})))
    title, _, body = article.render(presenter.article_values(presenter.game.start.house, decks)).partition(
        "\n"
    )
    return Html(f"{title}\n{t('rule.of_game', game=article.game)}\n{body}")


def article_page(t: Texts, found: Sequence[Article], table: AnyTable | None) -> Page:
    best, shelf = found[0], library(t.language)
    related = [article for id in best.related if (article := shelf.article(best.game, id))]
    others = list(dict.fromkeys([*found[1 : 1 + _RUNNERS_UP], *related]))[:6]
    links: list[Button | None] = [
        loose(
            a.title if a.game == best.game else t.plain("button.other_game", title=a.title, game=a.game),
            actions.ShowRule(a.game, a.id),
            table,
        )
        for a in others
    ]
    contents = loose(t.plain("button.contents"), actions.Contents(best.game), table)
    return Page([article_text(t, best, table)], [*in_rows(links), [contents]])


def not_found(t: Texts, table: AnyTable | None) -> Page:
    contents = actions.Contents(table.game if table else "")
    return Page([t("rule.not_found")], [[loose(t.plain("button.contents"), contents, table)]])


def contents_page(t: Texts, place: actions.Contents, table: AnyTable | None) -> Page:
    if place.game not in GAMES:
        games: list[Button | None] = [
            loose(t.plain("game", game=g), actions.Contents(g), table) for g in GAMES
        ]
        return Page([t("rule.which_game")], in_rows(games))
    sections = library(t.language).contents(place.game)
    back = actions.Contents()
    if 0 <= place.section < len(sections):
        section, back = sections[place.section], actions.Contents(place.game)
        title = t("rule.section", game=place.game, title=section.title)
        links = [(a.title, actions.ShowRule(a.game, a.id)) for a in section.articles]
        rows = in_rows([loose(label, link, table) for label, link in links])
    else:
        title = t("rule.contents", game=place.game)
        rows = in_rows(
            [loose(s.title, actions.Contents(place.game, n), table) for n, s in enumerate(sections)]
        )
    return Page([title], [*rows, [loose(t.plain("button.back"), back, table)]])


def in_stock_words(t: Texts, query: str, table: AnyTable | None) -> str:
    """The articles' keywords know the stock names, not those that a table has put in their place."""
    if not table:
        return query
    for deck in GAMES[table.game].game.fixed_decks & table.decks.keys():
        for own, stock in zip(table.decks[deck], stock_decks(t.language, table.game)[deck], strict=True):
            query = re.sub(rf"\b{re.escape(own)}\b", stock, query, flags=re.IGNORECASE)
    return query
