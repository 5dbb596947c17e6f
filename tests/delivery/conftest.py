import asyncio
from functools import partial

import pytest
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from redis.asyncio import Redis

from bot.app import REGISTRY
from bot.delivery.api import Api
from bot.delivery.lanes import Tasks
from bot.delivery.priority import UpdatesFirst
from bot.delivery.sender import Sender
from bot.play.board import draw_board
from bot.practice import Telegram
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import UNLIMITED, OutgoingMessage
from bot.storage.store import Store


class Post:
    """The sender alone, between a real Redis and our Bot API server."""

    def __init__(self, telegram, redis, session):
        self.telegram, self.redis, self.session = telegram, redis, session
        self.api, self.store = Api(session, telegram.token), Store(redis)
        self.tasks = Tasks(asyncio.get_running_loop().create_future(), Exception)
        self.kira, self.boris = telegram.user("Кира"), telegram.user("Борис")
        self.group = telegram.group("Стол", self.kira, self.boris, forum=True)
        self.keep_to(UNLIMITED)

    def keep_to(self, budget):
        self.budget = budget
        self.sender = Sender(
            self.api, self.store, budget, self.tasks, UpdatesFirst(), partial(draw_board, REGISTRY)
        )

    def message(self, text="", method="sendMessage", **fields):
        return OutgoingMessage(method, self.group.id, text=text, **fields)

    async def make(self, commit):
        receipt = await commit.make(self.store, self.budget)
        self.sender.deliver(receipt.mail)
        return receipt.verdict

    async def settle(self):
        async with asyncio.timeout(20):
            while await self.redis.exists(PREFIX + "lanes"):
                await asyncio.sleep(0.002)

    async def send(self, *messages, queue=None, key=""):
        """In one commit. A string retires that question."""
        commit = Commit()
        for message in messages:
            if isinstance(message, str):
                commit.retire(self.group.id, message)
            elif queue:
                commit.merge(queue, message, key)
            else:
                commit.post(message)
        await self.make(commit)
        await self.settle()


@pytest.fixture
async def post(redis_url):
    async with Telegram() as telegram, Redis.from_url(redis_url) as redis:
        async with AiohttpSession(api=TelegramAPIServer.from_base(telegram.url)) as session:
            post = Post(telegram, redis, session)
            yield post
            await post.tasks.finish(0)
        assert not telegram.bugs
