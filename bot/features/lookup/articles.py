"""Rule articles and their contents. They work with no table too."""

from collections.abc import Sequence

from bot.features.lookup.books import to_books
from bot.features.lookup.search import GUIDE, Article, library
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Offered, Page, Step
from bot.ui.cards import REACTIONS, first_article
from bot.ui.menus import MENU
from bot.ui.texts import bold, stock_decks
from rules.core import Event, refuse

flow = Flow()
_LINKS_ON_A_CARD, _LINKS_IN_A_PANEL = 3, 6


@flow.step
def rule_games(view: AnyView) -> Page:
    offered = [view.to("game", rule_contents(game), game=game) for game in with_articles(view)]
    return Page([view.t("rule.which_game")], [*offered, to_guide(view)])


@flow.step
def rule_contents(view: AnyView, game: str = "") -> Page | Step:
    game = game or (view.table_if_any.game if view.table_if_any else "")
    if game == GUIDE:
        return rule_section(GUIDE, 0)
    if game not in view.registry.games:
        return rule_games()
    sections = library(view.t.language).contents(game)
    offered = [view.button(part.title, rule_section(game, n)) for n, part in enumerate(sections)]
    own = to_books(view) if view.table_if_any and game == view.table.game else []
    title = view.t("rule.contents", game=game) if sections else view.t("book.shelf" if own else "book.none")
    return Page([title], [*own, *offered, to_guide(view)])


def with_articles(view: AnyView) -> list[str]:
    return [game for game in view.registry.games if library(view.t.language).contents(game)]


@flow.step
def rule_section(view: AnyView, game: str, number: int) -> Page:
    sections = library(view.t.language).contents(game)
    part = sections[number] if 0 <= number < len(sections) else refuse("settled")
    offered = [view.button(a.title, rule_article(a.game, a.id)) for a in part.articles]
    title = bold(part.title) if game == GUIDE else view.t("rule.section", game=game, title=part.title)
    return Page([title], offered)


@flow.step
def rule_article(view: AnyView, game: str, name: str) -> Page:
    found = find(view, game, name)
    links = [view.button(a.title, rule_article(a.game, a.id)) for a in _neighbours(view, [found])]
    contents = view.to("button.contents", rule_contents(game))
    return Page([article_text(view, found)], [_does_it(view, found), *links[:_LINKS_IN_A_PANEL], contents])


@flow.action
async def show_rule(req: Request, game: str, article: str) -> Next:
    if not req.reply.on_shared_page:
        return rule_article(game, article)
    return article_card(req.view, [find(req.view, game, article)])


def find(view: AnyView, game: str, name: str) -> Article:
    return library(view.t.language).article(game, name) or refuse("settled")


def article_card(view: AnyView, found: Sequence[Article], more: Sequence[Button | None] = ()) -> Page:
    """The best article for everyone to read, and buttons that turn it to the runners-up."""
    best = found[0]
    does = _does_it(view, best)
    links = [
        view.button(a.title if a.game == best.game else titled(view, a), show_rule(a.game, a.id))
        for a in _neighbours(view, found)
    ]
    links = [*more, *links][: _LINKS_ON_A_CARD - bool(does)]
    contents = view.to("button.contents", rule_contents(best.game))
    return Page([article_text(view, best)], [does, *links, contents]).turning()


def titled(view: AnyView, found: Article) -> str:
    """Among articles of several games."""
    of_game = found.game != GUIDE
    return view.label("button.other_game", title=found.title, game=found.game) if of_game else found.title


def article_text(view: AnyView, found: Article) -> Html:
    """By the table's house rules if it plays that game. Otherwise by the book's, saying whose rule it is."""
    if found.game == GUIDE:
        return Html(found.render({}))
    game, table = view.registry.games[found.game], view.table_if_any
    decks = stock_decks(view.t.language, found.game)
    if table and table.game == found.game:
        return Html(found.render(game.figures(table.state.house, {**decks, **table.decks})))
    title, _, body = found.render(game.figures(game.start.house, decks)).partition("\n")
    return Html(f"{title}\n{view.t('rule.of_game', game=found.game)}\n{body}")


def _neighbours(view: AnyView, found: Sequence[Article]) -> list[Article]:
    best, shelf = found[0], library(view.t.language)
    related = [article for name in best.related if (article := shelf.article(best.game, name))]
    return list(dict.fromkeys([*found[1 : 1 + _LINKS_ON_A_CARD], *related]))


def _does_it(view: AnyView, found: Article) -> Button | None:
    payload = view.registry.decode("", found.opens) if found.opens else None
    return Button(found.button, payload) if payload else None


def to_guide(view: AnyView) -> Button | None:
    return view.button(library(view.t.language).contents(GUIDE)[0].title, rule_section(GUIDE, 0))


@flow.adds(REACTIONS, 120)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    if article := first_article(view, events):
        yield view.to("button.rule", rule_article(view.table.game, article))


flow.offers(MENU, 120, "button.rules", rule_contents())
