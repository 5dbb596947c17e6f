"""The HTTP session that every call to Telegram goes over."""

from typing import Any

from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer

from bot.settings import Settings


class Session(AiohttpSession):
    def __init__(self, settings: Settings, timeout: float = 60) -> None:
        # A chat sends one message at a time, so no limit here: a hung call must not hold up another chat.
        server = TelegramAPIServer.from_base(settings.telegram_api_url)
        super().__init__(settings.telegram_proxy, limit=0, api=server, timeout=timeout)

    def _setup_proxy_connector(self, proxy: Any) -> None:
        """aiogram's own forgets its certificates and the limit."""
        direct = self._connector_init
        super()._setup_proxy_connector(proxy)
        self._connector_init = direct | self._connector_init
