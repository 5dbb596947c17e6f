"""/rule, plain words in a private chat, and inline mode."""

from aiogram import Router
from aiogram.types import CallbackQuery, InlineQuery, Message

from bot.exchange import Exchange
from bot.features.lookup.search import Article, library
from bot.games import GAMES
from bot.handlers.commands import Said
from bot.handlers.routing import asked, pressed
from bot.ui import actions, articles
from bot.ui.texts import clip, strip
from rules.core.refusal import refuse

_INLINE_RESULTS = 50


def router() -> Router:
    router = Router(name="rules")
    router.message.register(look_up, asked("rule"))
    router.message.register(look_up_words, _in_private)
    router.callback_query.register(show_rule, pressed(actions.ShowRule))
    router.callback_query.register(contents, pressed(actions.Contents))
    router.inline_query.register(inline)
    return router


async def look_up(_: Message, exchange: Exchange, arguments: str) -> None:
    t, table = exchange.t, exchange.table
    if not arguments:
        exchange.reply(articles.contents_page(t, actions.Contents(table.game if table else ""), table))
    elif found := _search(exchange, arguments):
        exchange.reply(articles.article_page(t, found, table))
    else:
        exchange.reply(articles.not_found(t, table))


async def look_up_words(message: Message, exchange: Exchange) -> None:
    if message.text:
        await look_up(message, exchange, message.text)
    elif message.sticker or message.photo or message.voice or message.video or message.animation:
        exchange.say("only_words")


async def show_rule(_: CallbackQuery, exchange: Exchange, button: actions.ShowRule) -> None:
    article = library(exchange.language).article(button.game, button.article) or refuse("settled")
    exchange.show(articles.article_page(exchange.t, [article], exchange.table))


async def contents(_: CallbackQuery, exchange: Exchange, button: actions.Contents) -> None:
    exchange.show(articles.contents_page(exchange.t, button, exchange.table))


async def inline(query: InlineQuery, exchange: Exchange) -> None:
    """Telegram does not say which chat it is for, so the person's own table comes first, then any game."""
    await exchange.load()
    t, table, shelf = exchange.t, exchange.table, library(exchange.language)
    if query.query.strip():
        found = _search(exchange, query.query) or shelf.search(query.query, list(GAMES))
    else:
        lists = [
            [a for section in shelf.contents(game) for a in section.articles] for game in _games(exchange)
        ]
        found = [article for listed in lists for article in listed[: _INLINE_RESULTS // len(lists)]]
    results = []
    for article in found:
        text = articles.article_text(t, article, table)
        results.append(
            {
                "type": "article",
                "id": f"{article.game}.{article.id}",
                "title": t.plain("button.other_game", title=article.title, game=article.game),
                "description": clip(" ".join(strip(text).split("\n")[1:]), 120),
                "input_message_content": {"message_text": str(text), "parse_mode": "HTML"},
            }
        )
    exchange.inline_answer = {
        "inline_query_id": query.id,
        "results": results,
        "is_personal": True,
        "cache_time": 10,
    }


def _games(exchange: Exchange) -> list[str]:
    return [exchange.table.game] if exchange.table else list(GAMES)


def _search(exchange: Exchange, query: str) -> list[Article]:
    return library(exchange.language).search(
        articles.in_stock_words(exchange.t, query, exchange.table), _games(exchange)
    )


async def _in_private(_: Message, exchange: Exchange, said: Said | None) -> bool:
    return exchange.private and not said
