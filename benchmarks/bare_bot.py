"""The floor for any aiogram product: answer a tap and edit one message, or reply to a /roll.

With REDIS_URL set, it makes one write there before it answers.
"""

import os
import random

import uvloop
from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.filters import Command
from aiogram.types import CallbackQuery, Message


async def main() -> None:
    redis = None
    if url := os.environ.get("REDIS_URL"):
        from redis.asyncio import Redis  # the plain bot's memory must not include it

        redis = Redis.from_url(url)
    dispatcher = Dispatcher()

    @dispatcher.callback_query()
    async def tapped(tap: CallbackQuery) -> None:
        assert isinstance(tap.message, Message)
        if redis:
            await redis.set(f"tap:{tap.message.chat.id}", tap.id)
        await tap.answer()
        await tap.message.edit_text(f"Tap {tap.id}", reply_markup=tap.message.reply_markup)

    @dispatcher.message(Command("roll"))
    async def rolled(message: Message) -> None:
        await message.answer(f"2d6 = {random.randint(1, 6) + random.randint(1, 6)}")

    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"]))
    await dispatcher.start_polling(Bot(os.environ["BOT_TOKEN"], session))


if __name__ == "__main__":
    # The same event loop as ours, which aiogram also picks when it is installed.
    uvloop.run(main())
