"""`uchast doctor --live` names each switch of the practice server as it is set."""

import asyncio
import contextlib
import re

import pytest

from bot.errors import OperatorError
from bot.owner import visit
from bot.owner.live import check_live
from bot.owner.terminal import Terminal
from bot.practice import Telegram
from tests.evening import Evening
from tests.operating.helpers import TOKEN, eventually

SAYS = Terminal("en")
AS_DOCUMENTED = {
    "chat": "topic",
    "admin": "no",
    "panel": "seen",
    "edit": "yes",
    "topic": "kept",
    "order": "any",
    "reply": "unseen",
    "reactions": "yes",
    "panels_count": "no",
    "reactions_count": "no",
}
NO_PANEL = dict.fromkeys(("edit", "topic", "order", "panels_count")) | {"reply": "ordinary"}


class Check:
    def __init__(self, evening, capsys):
        self.e, self._capsys, self.printed = evening, capsys, ""
        telegram = evening.telegram
        self.group = telegram.group("Тайный клуб", evening.gm, evening.kira, forum=True)
        self.topic = telegram.topic(evening.gm, self.group, "Город")

    def output(self):
        self.printed += self._capsys.readouterr().out
        return self.printed

    async def begin(self):
        self.task = asyncio.create_task(check_live(self.e.settings, SAYS, pause=0))
        self.command = (await eventually(lambda: re.search(r"/start@\w+ \w+", self.output())))[0]
        self.e.telegram.say(self.e.gm, self.group, self.command, topic=self.topic)

    async def follow(self):
        """Does what the newest request in sight asks. Gives the report."""
        telegram, owner, done = self.e.telegram, self.e.gm, set()
        while not self.task.done():
            await asyncio.sleep(0.01)
            asking = [message for message in self.group.seen_by(owner) if message.buttons]
            if asking and (message := asking[-1]).text not in done:
                done.add(message.text)
                if "Reply" in message.text:
                    telegram.say(owner, self.group, "да", reply_to=message)
                else:
                    await telegram.toast(telegram.tap(owner, message, message.buttons[0]))
        await self.task
        return self.output().partition("Report")[2]

    def left_behind(self):
        return [m for m in (*self.group.messages, *self.group.ephemeral.values()) if m.from_bot or m.reaction]


@pytest.fixture
async def check(redis_url, capsys):
    async with Telegram(TOKEN) as telegram:
        yield Check(Evening(telegram, redis_url), capsys)
        assert not telegram.bugs


def lines(found):
    results = {subject: f"{subject}_{result}" if result else "unknown" for subject, result in found.items()}
    return [f"  {SAYS.text(f'subject.{name}')}: {SAYS.text(f'found.{key}')}" for name, key in results.items()]


@pytest.mark.parametrize(
    ("switches", "differs"),
    [
        ({}, {}),
        ({"ephemeral": "ignored"}, NO_PANEL | {"panel": "public"}),
        ({"ephemeral": "refused"}, NO_PANEL | {"panel": "refused"}),
        ({"old_app": True}, NO_PANEL | {"panel": "unseen"}),
        ({"ephemeral_topic": "in_reply"}, {"topic": "in_reply"}),
        ({"ephemeral_topic": "lost"}, {"topic": "lost"}),
        ({"answer_spends_tap": True}, {"order": "panel_first"}),
        ({"forum": False}, {"chat": "supergroup", "topic": "none"}),
        ({"forum": False, "threads_as_topics": True}, {"chat": "supergroup", "topic": "false"}),
        ({"forum": False, "type": "group"}, {"chat": "group", "topic": None}),
        ({"bot_status": "administrator", "admins_lack": ("is_anonymous",)}, {"admin": "yes", "order": None}),
        ({"members_hidden": True}, {}),
        ({"forbids_reactions": True}, {"reactions": "no", "reactions_count": None}),
        ({"on": True}, {}),
        ({"on": True, "counts_ephemeral": True}, {"panels_count": "yes"}),
        ({"on": True, "counts_reactions": True}, {"reactions_count": "yes"}),
    ],
    ids=str,
)
async def test_the_report_says_what_telegram_did_and_nothing_is_left(check, switches, differs):
    telegram, owner = check.e.telegram, check.e.gm
    telegram.flood.minute = 2
    for name, value in switches.items():
        holder, *_ = [one for one in (telegram, telegram.flood, check.group, owner) if hasattr(one, name)]
        setattr(holder, name, value)
    check.topic = check.topic if check.group.forum else None
    await check.begin()
    report = await check.follow()
    assert report.splitlines()[1:] == [*lines(AS_DOCUMENTED | differs), SAYS.text("live.clean")]
    assert SAYS.text("live.mind" if "panel" in differs else "live.fine") in check.output()
    assert not re.search(rf"\d{{4}}|{owner.name}|{check.group.title}|uchast_bot", report)
    assert not check.left_behind() and not telegram.updates.pending


async def test_moves_made_meanwhile_wait_for_the_bot_and_only_the_owner_is_heeded(check):
    e = check.e
    e.telegram.say(e.boris, e.group, "/roll 1d6 пока бот спал")
    e.telegram.say(e.gm, check.group, "/start@uchast_bot check12")
    await check.begin()
    card = await e.telegram.next_message(check.group)
    assert "whoever began" in (await e.telegram.toast(e.telegram.tap(e.kira, card, card.buttons[0]))).text
    assert "without the right code" in check.output()
    assert not check.group.ephemeral
    await check.follow()
    await e.start()
    await e.settle()
    await e.stop()
    assert ["пока бот спал" in card.text for card in e.cards()] == [True]
    assert not check.left_behind()


async def test_it_keeps_away_from_a_running_bot(check):
    await check.e.start()
    with pytest.raises(OperatorError, match="The bot is running"):
        await check_live(check.e.settings, SAYS)
    await check.e.stop()


@pytest.mark.parametrize("how", ["Ctrl+C", "silence"])
async def test_a_check_that_is_left_half_way_cleans_up_and_reports_what_it_has(check, how, monkeypatch):
    await check.begin()
    card = await check.e.telegram.next_message(check.group)
    if how == "silence":
        monkeypatch.setattr(visit, "PATIENCE_SECONDS", 0.5)
    check.e.telegram.tap(check.e.gm, card, card.buttons[0])
    await check.e.telegram.wait_for(lambda: card.edits)
    if how == "Ctrl+C":
        check.task.cancel()
    with contextlib.suppress(asyncio.CancelledError), pytest.raises(OperatorError, match="Nothing happened"):
        await check.task
    assert "cut short" in check.output() and "All is well" not in check.output()
    assert "Panels: not checked" in check.output() and not check.left_behind()
