"""/rule, plain words in a private chat, a rule's link, and inline mode."""

import re
from typing import Any

from aiogram.dispatcher.event.bases import skip
from aiogram.types import InlineQuery

from bot.features.lookup.articles import article_card, article_text, find, rule_contents, titled, to_guide
from bot.features.lookup.search import Article, library
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page
from bot.ui.texts import clip, stock_decks, strip

flow = Flow()
_INLINE_RESULTS = 50


@flow.handles("/help", place=-1)
async def help_with_words(req: Request, arguments: str) -> Next:
    view = req.view
    if found := _search(view, arguments or skip(), wary=True):
        return article_card(view, found)
    return Page([view.t("help.not_known")], [to_guide(view), view.to("button.rules", rule_contents())])


@flow.command("rule")
async def look_up(req: Request, query: str) -> Next:
    view = req.view
    contents = view.to("button.contents", rule_contents())
    if not query:
        return rule_contents() if view.actor.id > 0 else Page([view.t("rule.which_game")], [contents])
    if not (found := _search(view, query)):
        return Page([view.t("rule.not_found")], [contents])
    return article_card(view, found)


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
        found = _search(view, query.query) or shelf.search(query.query, list(view.registry.games))
    else:
        lists = [[a for section in shelf.contents(game) for a in section.articles] for game in _games(view)]
        found = [article for listed in lists for article in listed[: _INLINE_RESULTS // len(lists)]]
    results = [_inline_result(view, article) for article in found]
    req.reply.inline_answer = {
        "inline_query_id": query.id,
        "results": results,
        "is_personal": True,
        "cache_time": 10,
    }


def _inline_result(view: AnyView, article: Article) -> dict[str, Any]:
    text = article_text(view, article)
    return {
        "type": "article",
        "id": f"{article.game}.{article.id}",
        "title": titled(view, article),
        "description": clip(" ".join(strip(text).split("\n")[1:]), 120),
        "input_message_content": {"message_text": str(text), "parse_mode": "HTML"},
    }


def finds_a_rule(view: AnyView, query: str) -> bool:
    return bool(_search(view, query, wary=True))


def _games(view: AnyView) -> list[str]:
    return [view.table.game] if view.table_if_any else list(view.registry.games)


def _search(view: AnyView, query: str, *, wary: bool = False) -> list[Article]:
    """The articles' keywords know the stock names, not those that a table has put in their place."""
    if table := view.table_if_any:
        for deck in view.game.fixed_decks & table.decks.keys():
            stock_names = stock_decks(view.t.language, table.game)[deck]
            for own, stock in zip(table.decks[deck], stock_names, strict=True):
                query = re.sub(rf"\b{re.escape(own)}\b", stock, query, flags=re.IGNORECASE)
    return library(view.t.language).search(query, _games(view), wary=wary)
