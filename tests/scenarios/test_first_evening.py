"""A group's first evening, whichever way Telegram's unknowns fall.

Here every pair of switches is played. EVERY_SWITCH=1 plays every combination of them.
"""

import itertools
import logging
import os

import pytest

from bot.practice import Telegram
from bot.storage.outbox import Budget
from bot.ui import unseen
from tests.evening import Evening, is_board

SWITCHES = {
    "chat": ("topic kept", "topic in_reply", "topic lost", "thread", "thread as topic"),
    "ephemeral": ("on", "ignored", "refused"),
    "old_app": (False, True),
    "answer_spends_tap": (False, True),
    "counts_ephemeral": (False, True),
    "counts_reactions": (False, True),
}
MINUTE = 0.3


def combinations():
    every = list(itertools.product(*SWITCHES.values()))
    if os.getenv("EVERY_SWITCH"):
        return every
    pairs = {one: set(itertools.combinations(enumerate(one), 2)) for one in every}
    chosen, missing = [], set().union(*pairs.values())
    while missing:
        chosen.append(max(every, key=lambda one: len(pairs[one] & missing)))
        missing -= pairs[chosen[-1]]
    return chosen


class FirstEvening(Evening):
    """In a topic, or in a supergroup where people send the menu's commands as replies."""

    topic = None

    async def say(self, user, text, chat=None, **how):
        if chat in (None, self.group) and not how.get("reply_to"):
            command = self.registry.commands.get(text.split()[0][1:])
            how = {"topic": self.topic, "ephemeral": bool(command and command.ephemeral)}
            if how["ephemeral"] and not self.topic:
                how["reply_to"] = self.last()
        return await super().say(user, text, chat, **how)


@pytest.fixture
async def e(redis_url, caplog, monkeypatch, request):
    on = dict(zip(SWITCHES, request.param, strict=True))
    monkeypatch.setattr(unseen, "_SOONEST", 0)
    async with Telegram(flood_limits=True, minute=MINUTE) as telegram:
        e = FirstEvening(telegram, redis_url)
        kind, _, how = on["chat"].partition(" ")
        e.group = telegram.group("Клуб", e.gm, e.kira, e.boris, supergroup=True, forum=kind == "topic")
        if kind == "topic":
            e.topic, telegram.ephemeral_topic = telegram.topic(e.gm, e.group, "Игра"), how
        telegram.threads_as_topics = how == "as topic"
        telegram.ephemeral, telegram.answer_spends_tap = on["ephemeral"], on["answer_spends_tap"]
        telegram.flood.counts_ephemeral = on["counts_ephemeral"]
        telegram.flood.counts_reactions = on["counts_reactions"]
        e.boris.old_app = on["old_app"]
        await e.start(Budget(window_ms=int(MINUTE * 1017), burst_window_ms=int(MINUTE * 52), per_second=0))
        yield e
        await e.stop()
    assert not telegram.bugs
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.mark.parametrize("e", combinations(), indirect=True, ids=str)
async def test_from_adding_the_bot_to_a_check_a_post_and_a_fight(e):
    gm, kira, boris, server = e.gm, e.kira, e.boris, e.telegram.ephemeral
    await e.say(gm, "/start@uchast_bot play")
    await e.tap(gm, "Эдем")
    opening = e.last()

    await kira.presses("button.join", on=opening)
    assert bool(kira.panel().receiver) == (server == "on")
    await kira.presses("button.own_character")
    await kira.answers("Искра")
    await kira.presses("button.close", on=kira.panel())
    await boris.presses("button.join", on=opening)
    if boris.old_app and server == "on":
        await boris.presses("button.join", on=opening)
        await boris.presses("button.plain_panel")
    await boris.presses("button.ready_character")

    await gm.goes_as_gm("button.check")
    await gm.picks("Борис")
    await gm.presses("button.check_purpose", on=gm.panel())
    await gm.answers("вскрыть щиток")
    await gm.picks("5+")
    assert e.with_button("").rang == [boris.id]
    await boris.rolls(4, skill="Сноровка")
    [result] = [card for card in e.cards() if "вскрыть щиток — успех" in card.text]

    post = e.telegram.say(gm, e.group, "Свет гаснет, и в коридоре слышны шаги.", reply_to=result)
    await e.settle()
    # One that meets a 429 is given up.
    assert post.reaction == "✍" or e.telegram.flood.counts_reactions
    await e.say(gm, "/fight Бандит")
    await kira.attacks(6)
    assert "Свет гаснет" in (await e.say(boris, "/recap")).text

    table = await e.table(topic=e.topic or 0)
    assert [one.name for one in table.state.characters] == ["Искра", "Борис"]
    said = [message for message in (*e.group.messages, *e.group.ephemeral.values()) if message.from_bot]
    assert {message.topic for message in said} == {e.topic}
    assert sum(map(is_board, said)) == 1
    assert any("Бандит" in card.text and "🎲 6" in card.text for card in e.cards())
    # An older server gives no warning that it will post a question to everyone.
    assert server == "ignored" or not any(card.force_reply for card in e.cards())
