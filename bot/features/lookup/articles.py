"""Rule articles and their contents. They work with no table too."""

from collections.abc import Sequence

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery

from bot.features.lookup.search import GUIDE, Article, library
from bot.ui.buttons import Action, Button, Go, go
from bot.ui.filters import Picked
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import Html, bold, stock_decks
from bot.ui.view import AnyView
from rules.core.refusal import refuse

flow = Flow("articles")
_LINKS_ON_A_CARD, _LINKS_IN_A_PANEL = 3, 6


class ShowRule(Action):
    game: str
    article: str


class Rules(StatesGroup):
    games = State()
    contents = State()
    section = State()
    article = State()


@flow.step(Rules.games)
def games(view: AnyView) -> Page:
    offered = [view.to("game", go(Rules.contents, game), game=game) for game in view.catalog.games]
    return Page([view.t("rule.which_game")], [*offered, _to_guide(view)])


@flow.step(Rules.contents)
def contents(view: AnyView, game: str = "", number: int = -1) -> Page | Go:
    game = game or (view.table_if_any.game if view.table_if_any else "")
    if game == GUIDE:
        return go(Rules.section, GUIDE, 0)
    if game not in view.catalog.games:
        return go(Rules.games)
    if number >= 0:
        return go(Rules.section, game, number)
    sections = library(view.t.language).contents(game)
    offered = [view.button(part.title, go(Rules.section, game, n)) for n, part in enumerate(sections)]
    return Page([view.t("rule.contents", game=game)], [*offered, _to_guide(view)])


@flow.step(Rules.section)
def section(view: AnyView, game: str, number: int) -> Page:
    sections = library(view.t.language).contents(game)
    part = sections[number] if 0 <= number < len(sections) else refuse("settled")
    offered = [view.button(a.title, go(Rules.article, a.game, a.id)) for a in part.articles]
    title = bold(part.title) if game == GUIDE else view.t("rule.section", game=game, title=part.title)
    return Page([title], offered)


@flow.step(Rules.article)
def article(view: AnyView, game: str, name: str) -> Page:
    found = find(view, game, name)
    links = [view.button(a.title, go(Rules.article, a.game, a.id)) for a in _neighbours(view, [found])]
    return Page(
        [article_text(view, found)],
        [
            _does_it(view, found),
            *links[:_LINKS_IN_A_PANEL],
            view.to("button.contents", go(Rules.contents, game)),
        ],
    )


@flow.callback_query(Picked(ShowRule))
async def show_rule(_: CallbackQuery, button: ShowRule, view: AnyView, reply: Reply) -> Next:
    if not reply.on_shared_page:
        return go(Rules.article, button.game, button.article)
    reply.turn(article_card(view, [find(view, button.game, button.article)]))
    return None


def find(view: AnyView, game: str, name: str) -> Article:
    return library(view.t.language).article(game, name) or refuse("settled")


def article_card(view: AnyView, found: Sequence[Article]) -> Page:
    """The best article for everyone to read, and buttons that turn it to the runners-up."""
    best = found[0]
    does = _does_it(view, best)
    links = [
        view.button(a.title if a.game == best.game else titled(view, a), ShowRule(a.game, a.id))
        for a in _neighbours(view, found)[: _LINKS_ON_A_CARD - bool(does)]
    ]
    return Page(
        [article_text(view, best)], [does, *links, view.to("button.contents", go(Rules.contents, best.game))]
    )


def titled(view: AnyView, found: Article) -> str:
    """Among articles of several games."""
    of_game = found.game != GUIDE
    return view.label("button.other_game", title=found.title, game=found.game) if of_game else found.title


def article_text(view: AnyView, found: Article) -> Html:
    """By the table's house rules if it plays that game. Otherwise by the book's, saying whose rule it is."""
    if found.game == GUIDE:
        return Html(found.render({}))
    presenter, table = view.catalog.games[found.game], view.table_if_any
    decks = stock_decks(view.t.language, found.game)
    if table and table.game == found.game:
        return Html(found.render(presenter.article_values(table.state.house, {**decks, **table.decks})))
    title, _, body = found.render(presenter.article_values(presenter.game.start.house, decks)).partition("\n")
    return Html(f"{title}\n{view.t('rule.of_game', game=found.game)}\n{body}")


def _neighbours(view: AnyView, found: Sequence[Article]) -> list[Article]:
    best, shelf = found[0], library(view.t.language)
    related = [article for name in best.related if (article := shelf.article(best.game, name))]
    return list(dict.fromkeys([*found[1 : 1 + _LINKS_ON_A_CARD], *related]))


def _does_it(view: AnyView, found: Article) -> Button | None:
    payload = view.catalog.decode("", found.opens) if found.opens else None
    return Button(found.button, payload) if payload else None


def _to_guide(view: AnyView) -> Button | None:
    return view.button(library(view.t.language).contents(GUIDE)[0].title, go(Rules.section, GUIDE, 0))
