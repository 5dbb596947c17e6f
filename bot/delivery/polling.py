"""Long polling that confirms an update only after it is stored."""

import asyncio
import logging
from typing import Any

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.inbox import KINDS, Inbox
from bot.storage.script import patiently

log = logging.getLogger(__name__)

_WAIT_SECONDS = 25
_split = msgspec.json.Decoder(list[msgspec.Raw]).decode


async def poll(api: Api, inbox: Inbox) -> None:
    parameters: dict[str, Any] = {"timeout": _WAIT_SECONDS, "allowed_updates": KINDS}
    failures = 0
    while True:
        try:
            updates = [
                bytes(raw)
                for raw in _split(await api.raw("getUpdates", parameters, None, _WAIT_SECONDS + 10))
            ]
        except (TelegramAway, Rejected) as error:
            failures += 1
            await asyncio.sleep(_pause_after(error, failures))
            continue
        failures = 0
        # The next id after a quiet week is random and may be lower, so an offset serves for one call.
        parameters.pop("offset", None)
        if updates:
            await patiently(lambda: inbox.accept(updates))  # noqa: B023 (awaited at once)
            parameters["offset"] = msgspec.json.decode(updates[-1])["update_id"] + 1


def _pause_after(error: TelegramAway | Rejected, failures: int) -> float:
    if isinstance(error, Rejected) and error.code == 429:
        return error.retry_after
    if isinstance(error, Rejected) and error.code == 409:
        if "webhook" in error.description:
            log.error(
                "A webhook is set for this bot, so polling gets nothing. Set WEBHOOK_URL, or delete it."
            )
        else:
            log.error("Another program is polling with this BOT_TOKEN. Stop one of the two.")
        return 5
    if failures == 1:
        log.warning("Telegram does not answer; trying again until it does")
    return min(0.25 * 2.0 ** min(failures, 6), 5)
