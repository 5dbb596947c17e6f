"""Wires the bot together, runs it, and stops it cleanly."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator
from functools import cache, partial

from aiogram import Bot
from aiogram.exceptions import TelegramAPIError
from aiogram.methods import GetMe
from aiohttp import web
from redis.asyncio import Redis

from bot import features, ui
from bot.delivery import webhook
from bot.delivery.api import Api
from bot.delivery.heartbeat import Heartbeat
from bot.delivery.inbox import Inbox
from bot.delivery.lanes import Tasks
from bot.delivery.polling import poll
from bot.delivery.priority import UpdatesFirst
from bot.delivery.sender import Sender
from bot.errors import OperatorError
from bot.features.adventures.shelf import built_in
from bot.features.adventures.upgrading import plans_to_scenes
from bot.features.declarations.suggester import load_vocabularies, load_weights
from bot.features.lookup.search import library
from bot.games import custom, eden, western
from bot.games.custom import anywhere
from bot.games.custom.checking import check_game_file as check_game_file
from bot.games.custom.stock import FREE, stock_game
from bot.language.locales import LANGUAGES
from bot.language.morphology import load_dictionary
from bot.middlewares.updates import Updates, only_reads
from bot.operations import metrics
from bot.operations.session import Session
from bot.play.board import draw_board
from bot.play.reminders import remind
from bot.play.services import FairDice, Services
from bot.settings import Settings
from bot.storage import formats
from bot.storage.connection import open_redis
from bot.storage.formats import check_format
from bot.storage.outbox import UNLIMITED, Budget
from bot.storage.store import Store, patiently
from bot.storage.tables import Tables
from bot.ui.command_menus import register_menus
from bot.ui.notices import Screens
from bot.ui.profile import fill_profile
from bot.ui.registry import Registry, flows_in
from rules.core.dice import Dice
from rules.custom import CUSTOM
from rules.eden import EDEN
from rules.western import WESTERN

log = logging.getLogger(__name__)

_STOP_SECONDS = 5

REGISTRY = Registry(
    flows_in(ui, features, anywhere),
    {EDEN: flows_in(eden), WESTERN: flows_in(western), CUSTOM: flows_in(custom)},
)


formats.UPGRADES[2].append(partial(plans_to_scenes, REGISTRY))


async def serve(settings: Settings) -> None:
    """Until SIGTERM or SIGINT."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    # Once, so that a second signal cannot cut the shutdown short. `task.cancelling()` would not tell:
    # it also counts a time-out that is just ending.
    stop = cache(task.cancel)
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop)
    _token(settings)
    budget = Budget(per_second=settings.writes_per_second) if settings.send_rate_limits else UNLIMITED
    with contextlib.suppress(asyncio.CancelledError):
        async with open_redis(settings) as redis, running(settings, redis, FairDice(), budget) as failure:
            # What start-up made lives for good, and collecting it again and again would stall taps.
            gc.freeze()
            gc.set_threshold(10_000)
            # A thread that is drawing a chart gives way to the event loop after 0.5 ms, not 5.
            sys.setswitchinterval(0.0005)
            await failure
    log.info("Stopped")


@contextlib.asynccontextmanager
async def running(
    settings: Settings, redis: Redis, dice: Dice, budget: Budget, registry: Registry = REGISTRY
) -> AsyncIterator[asyncio.Future[None]]:
    """The whole bot. The future that it gives fails if the bot cannot go on."""
    token, store = _token(settings), Store(redis, kept := redis.client())
    # Or the first person to need one of these would hold up every table.
    load_dictionary()
    load_vocabularies()
    load_weights()
    for game in registry.games.values():
        formats.prepare(game)
    for language in LANGUAGES:
        built_in(registry, language)
        library(language)
        stock_game(language, FREE)
    failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    # A lane that fails is taken up again. With a loop gone, the bot would live on deaf.
    work, loops = Tasks(failure, OperatorError), Tasks(failure, Exception)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(kept.aclose)
        await patiently(store.check_script)
        await patiently(lambda: check_format(store))
        session = Session(settings)
        # aiogram's own closing only adds a sleep, which aiohttp no longer needs.
        await stack.enter_async_context(await session.create_session())
        session.middleware(only_reads)
        api = Api(session, token)
        if settings.metrics_port:
            app = metrics.metrics_app(lambda: store.away_since is None)
            await stack.enter_async_context(
                _listening(app, settings.metrics_host, settings.metrics_port, "METRICS")
            )
        me = await _introduce(api)
        updates_first = UpdatesFirst()
        sender = Sender(api, store, budget, work, updates_first, partial(draw_board, registry))
        tables, openers = Tables(store, registry.games), settings.table_openers
        services = Services(*me, registry, api, store, tables, sender, work, budget, dice, openers)
        inbox = Inbox(
            api,
            store,
            services.bot_id,
            work,
            updates_first,
            Updates(services, Bot(token, session)).handle,
            Screens(),
        )
        heartbeat = Heartbeat(store, inbox, sender, partial(remind, services))

        async def stop() -> None:
            await loops.finish(0)
            inbox.lanes.close()
            sender.lanes.close()
            await work.finish(_STOP_SECONDS)
            await heartbeat.resign()

        stack.push_async_callback(stop)
        # Telegram lets one process poll, so whatever another left unfinished is ours at once.
        await patiently(lambda: heartbeat.beat(alone=not settings.webhook_url))
        loops.start(heartbeat.run())
        if settings.webhook_url:
            secret = webhook.secret_of(settings, token)
            app = webhook.webhook_app(inbox, settings.webhook_url, secret)
            await stack.enter_async_context(
                _listening(app, settings.webhook_host, settings.webhook_port, "WEBHOOK")
            )
            await webhook.register(api, settings.webhook_url, secret)
        else:
            loops.start(poll(api, inbox, updates_first))
        loops.start(register_menus(api, registry))
        loops.start(fill_profile(api))
        log.info(
            "Serving",
            extra={"bot": services.username, "mode": "webhook" if settings.webhook_url else "polling"},
        )
        yield failure


def _token(settings: Settings) -> str:
    if not settings.bot_token:
        raise OperatorError("BOT_TOKEN is not set. Run `uchast setup`, or try `uchast practice`.")
    return settings.bot_token.get_secret_value()


async def _introduce(api: Api) -> tuple[int, str]:
    try:
        me = await api.insist(GetMe())
    except TelegramAPIError:
        raise OperatorError("Telegram knows no such bot. Check BOT_TOKEN and TELEGRAM_API_URL.") from None
    return me.id, me.username or ""


@contextlib.asynccontextmanager
async def _listening(app: web.Application, host: str, port: int, setting: str) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError:
            raise OperatorError(
                f"Cannot listen on {host}:{port}. Change {setting}_PORT or {setting}_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()
