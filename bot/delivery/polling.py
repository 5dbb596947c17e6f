"""Long polling that confirms an update only after it is stored."""

import asyncio
import logging

import msgspec

from bot.delivery.api import Api, Rejected, TelegramAway
from bot.delivery.inbox import KINDS, Arrival, Inbox
from bot.delivery.priority import UpdatesFirst
from bot.storage.store import RedisAway

log = logging.getLogger(__name__)

_WAIT_SECONDS = 25
_GIVE_WAY_SECONDS = 0.01
# Asked for the same offset within half a second, Telegram would give the first update alone.
_REDIS_PAUSE_SECONDS = 0.6


class _Numbered(msgspec.Struct):
    update_id: int


_split = msgspec.json.Decoder(list[msgspec.Raw]).decode
_numbered = msgspec.json.Decoder(_Numbered).decode


async def poll(api: Api, inbox: Inbox, updates_first: UpdatesFirst) -> None:
    failures = offset = 0
    # Not stored yet. Polling goes on while Redis is away, so that later taps are told of it too,
    # and they are held here because Telegram soon forgets a tap.
    held: dict[int, Arrival | None] = {}
    while True:
        parameters = {"offset": offset, "timeout": 0 if held else _WAIT_SECONDS, "allowed_updates": KINDS}
        try:
            batch = _split(await api.raw("getUpdates", parameters, None, _WAIT_SECONDS + 10))
        except (TelegramAway, Rejected) as error:
            failures += 1
            await asyncio.sleep(_pause_after(error, failures))
            continue
        # The next id after a quiet week is random and may be lower, so an offset serves for one call.
        failures = offset = 0
        held |= {_numbered(raw).update_id: inbox.read(bytes(raw)) for raw in batch}
        try:
            await inbox.accept(filter(None, held.values()))
        except RedisAway:
            await asyncio.sleep(_REDIS_PAUSE_SECONDS)
            continue
        if held:
            offset = next(reversed(held)) + 1
            held.clear()
            # Those just stored begin. What arrives while they are handled then comes in one batch.
            await asyncio.sleep(0)
            await updates_first.give_way(_GIVE_WAY_SECONDS)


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
