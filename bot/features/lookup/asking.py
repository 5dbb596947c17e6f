"""/rule, plain words in a private chat, a rule's link, and inline mode."""

import re
from typing import Any

from aiogram.types import InlineQuery, Message

from bot.features.lookup.articles import Rules, article_card, article_text, find, titled
from bot.features.lookup.search import Article, library
from bot.ui.buttons import go
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.reply import Reply
from bot.ui.texts import clip, stock_decks, strip
from bot.ui.view import AnyView

flow = Flow("asking")
_INLINE_RESULTS = 50


async def _links_a_rule(_: Message, arguments: str) -> bool | dict[str, Any]:
    linked = re.fullmatch(r"rule-(\w+)-(\w+)", arguments)
    return {"game": linked[1], "name": linked[2]} if linked else False


async def _has_words(_: Message, arguments: str) -> bool:
    return bool(arguments)


async def _plain_in_private(message: Message, caller: Caller) -> bool:
    return caller.origin.in_private and not (message.text or "").lstrip().startswith("/")


@flow.message(ChatCommand("help", rare=True), _has_words)
@flow.message(ChatCommand("rule"))
async def look_up(_: Message, arguments: str, view: AnyView, reply: Reply) -> Next:
    return _answer(arguments, view, reply)


def _answer(query: str, view: AnyView, reply: Reply) -> Next:
    contents = view.to("button.contents", Rules.contents)
    if not query:
        return go(Rules.contents) if view.actor.id > 0 else Page([view.t("rule.which_game")], [contents])
    if not (found := _search(view, query)):
        return Page([view.t("rule.not_found")], [contents])
    reply.turn(article_card(view, found))
    return None


@flow.message(ChatCommand("start", "nowhere"), _links_a_rule)
async def follow_link(_: Message, game: str, name: str, view: AnyView, reply: Reply) -> None:
    reply.turn(article_card(view, [find(view, game, name)]))


@flow.message(_plain_in_private)
async def look_up_words(message: Message, view: AnyView, reply: Reply) -> Next:
    if message.text:
        return _answer(message.text, view, reply)
    wordless = message.sticker or message.photo or message.voice or message.video or message.animation
    return Page([view.t("only_words")]) if wordless else None


@flow.inline_query()
async def inline(query: InlineQuery, view: AnyView, reply: Reply) -> None:
    """Telegram does not say which chat it is for, so the person's own table comes first, then any game."""
    shelf = library(view.t.language)
    if query.query.strip():
        found = _search(view, query.query) or shelf.search(query.query, list(view.catalog.games))
    else:
        lists = [[a for section in shelf.contents(game) for a in section.articles] for game in _games(view)]
        found = [article for listed in lists for article in listed[: _INLINE_RESULTS // len(lists)]]
    results = [_inline_result(view, article) for article in found]
    reply.inline_answer = {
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


def _games(view: AnyView) -> list[str]:
    return [view.table.game] if view.table_if_any else list(view.catalog.games)


def _search(view: AnyView, query: str) -> list[Article]:
    """The articles' keywords know the stock names, not those that a table has put in their place."""
    if table := view.table_if_any:
        for deck in view.presenter.game.fixed_decks & table.decks.keys():
            for own, stock in zip(
                table.decks[deck], stock_decks(view.t.language, table.game)[deck], strict=True
            ):
                query = re.sub(rf"\b{re.escape(own)}\b", stock, query, flags=re.IGNORECASE)
    return library(view.t.language).search(query, _games(view))
