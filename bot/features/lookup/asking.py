"""/rule, plain words in a private chat, a rule's link, and inline mode."""

import re
from typing import Any

from aiogram.dispatcher.event.bases import skip
from aiogram.types import InlineQuery

from bot.features.lookup.articles import (
    article_card,
    article_text,
    find,
    rule_contents,
    show_rule,
    titled,
    to_guide,
    with_articles,
)
from bot.features.lookup.books import Passage, first_sections, page_text, read_on, search_books
from bot.features.lookup.search import GUIDE, Article, library
from bot.features.lookup.search.book import SURE
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, short
from bot.ui.texts import clip, stock_decks, strip
from rules.core.limits import look

flow = Flow()
_INLINE_RESULTS = 50
_FROM_BOOKS, _LINKS = 5, 3


@flow.handles("/help", place=-1)
async def help_with_words(req: Request, arguments: str) -> Next:
    view = req.view
    if answer := await _answer(req, arguments or skip(), wary=True):
        return answer
    return Page([view.t("help.not_known")], [to_guide(view), view.to("button.rules", rule_contents())])


@flow.command("rule")
async def look_up(req: Request, query: str) -> Next:
    view = req.view
    contents = view.to("button.contents", rule_contents())
    if not query:
        return rule_contents() if view.actor.id > 0 else Page([view.t("rule.which_game")], [contents])
    return await _answer(req, query) or Page([view.t("rule.not_found")], [contents])


async def _answer(req: Request, query: str, *, wary: bool = False) -> Page | None:
    view = req.view
    articles, passages = _search(view, query, wary=wary), await search_books(req, query, _FROM_BOOKS)
    if wary and not (passages and _is_sure(passages[0])):
        passages = []
    links = [view.to("button.book", one.step, title=short(one.section.title, 30)) for one in passages]
    if not (passages and _comes_first(view, query, passages[0], articles)):
        return article_card(view, articles, links[:1]) if articles else None
    paper, section, hit = passages[0]
    on = read_on(view, paper.id, hit.section, hit.page, len(section.pages))
    stock = [view.button(one.title, show_rule(one.game, one.id)) for one in articles[:1]]
    offered = [*filter(None, (on, *links[1:3], *stock, *links[3:]))][: _LINKS + 1]
    if len(offered) <= _LINKS:
        offered.append(view.to("button.contents", rule_contents()))
    return Page([page_text(view, paper, hit.section, section, hit.page)], offered).turning()


def _is_sure(passage: Passage) -> bool:
    return passage.hit.titled or passage.hit.explains >= SURE


def _comes_first(view: AnyView, query: str, passage: Passage, articles: list[Article]) -> bool:
    """A table's own rule comes before ours, unless ours fits the question better."""
    if passage.hit.titled or not articles:
        return True
    if look(query) == look(articles[0].title):
        return False
    return _is_sure(passage) or (articles[0].game != GUIDE and not finds_a_rule(view, query))


@flow.handles("/start", place=-1)
async def follow_link(req: Request, arguments: str) -> Next:
    linked = re.fullmatch(r"rule-(\w+)-(\w+)", arguments) or skip()
    return article_card(req.view, [find(req.view, linked[1], linked[2])])


@flow.handles("text", "sticker", "photo", "voice", "video", "animation", place=100)
async def look_up_words(req: Request) -> Next:
    if not req.origin.in_private:
        skip()
    return await look_up(req, req.message.text) if req.message.text else Page([req.t("only_words")])


@flow.handles("inline_query")
async def inline(req: Request, query: InlineQuery) -> None:
    """Telegram does not say which chat it is for, so the person's own table comes first, then any game."""
    view = req.view
    shelf = library(view.t.language)
    if query.query.strip():
        found, passages = _search(view, query.query), await search_books(req, query.query, _FROM_BOOKS)
        first = bool(passages) and _comes_first(view, query.query, passages[0], found)
        found = found if found or passages else shelf.search(query.query, with_articles(view))
    else:
        passages, first = await first_sections(req, _INLINE_RESULTS // 2), True
        lists = [[a for section in shelf.contents(game) for a in section.articles] for game in _games(view)]
        found = [article for listed in lists for article in listed[: _INLINE_RESULTS // len(lists)]]
    ours = [_inline_result(f"{a.game}.{a.id}", titled(view, a), article_text(view, a), 1) for a in found]
    own = [
        _inline_result(
            f"{paper.id}.{hit.section}",
            section.title,
            page_text(view, paper, hit.section, section, hit.page),
            2,
        )
        for paper, section, hit in passages
    ]
    req.reply.inline_answer = {
        "inline_query_id": query.id,
        "results": ([*own, *ours] if first else [*ours, *own])[:_INLINE_RESULTS],
        "is_personal": True,
        "cache_time": 10,
    }


def _inline_result(id: str, title: str, text: Html, head_lines: int) -> dict[str, Any]:
    return {
        "type": "article",
        "id": id,
        "title": title,
        "description": clip(" ".join(strip(text).split("\n")[head_lines:]), 120),
        "input_message_content": {"message_text": str(text), "parse_mode": "HTML"},
    }


def finds_a_rule(view: AnyView, query: str) -> bool:
    return bool(_search(view, query, wary=True))


def _games(view: AnyView) -> list[str]:
    return [view.table.game] if view.table_if_any else with_articles(view)


def _search(view: AnyView, query: str, *, wary: bool = False) -> list[Article]:
    """The articles' keywords know the stock names, not those that a table has put in their place."""
    if table := view.table_if_any:
        for deck in view.game.fixed_decks & table.decks.keys():
            stock_names = stock_decks(view.t.language, table.game)[deck]
            for own, stock in zip(table.decks[deck], stock_names, strict=True):
                query = re.sub(rf"\b{re.escape(own)}\b", stock, query, flags=re.IGNORECASE)
    return library(view.t.language).search(query, _games(view), wary=wary)
