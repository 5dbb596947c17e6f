"""Long queues are filled and emptied with the limits off, as they would take minutes at Telegram's pace."""

import signal

from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget
from bot.ui.texts import texts
from tests.guarantees.load import Party, parties, roll_in
from tests.guarantees.rig import until

BUDGET = Budget()
say = texts("ru").plain


def sent(rig, chat, since=0):
    return [call for call in rig.telegram.writes(chat) if call.time > since]


async def with_limits(rig):
    await rig.restart(signal.SIGKILL, send_rate_limits="on")
    rig.telegram.flood.on = True
    return rig.telegram.calls[-1].time


async def drain(rig):
    await rig.bot.stop(signal.SIGKILL)
    rig.telegram.flood.on = False
    await rig.start()
    await rig.settle()


async def test_a_busy_a_hung_and_a_blocked_chat_delay_no_other(rig):
    """Takes 20 s, the real time-out of a call."""
    telegram = rig.telegram
    busy, hung, blocked, calm = await parties(rig, 4)
    start = await with_limits(rig)
    stuck = telegram.hang(chat=hung.group)
    telegram.block(blocked.gm)
    hung.roll()
    hung.roll()
    blocked.roll(hidden=True)
    for _ in range(25):
        busy.roll()
    await telegram.wait_for(lambda: stuck.hits and busy.shown())
    calm.roll()
    await telegram.wait_for(calm.shown)
    assert not hung.shown() and not blocked.shown()

    await telegram.wait_for(lambda: len(busy.shown()) == 25 and len(hung.shown()) == 2, timeout=60)
    assert len(sent(rig, busy.group, start)) < 10
    assert not [call for call in telegram.calls if call.status == 429]

    telegram.unblock(blocked.gm)
    await drain(rig)
    for party in (busy, hung, blocked, calm):
        assert await party.faults() == []


async def test_answers_that_cannot_merge_all_go_out_with_no_429(evening):
    evening.telegram.flood.minute = 1
    await evening.restart(Budget(window_ms=1020, burst_window_ms=52, share=0, per_second=0))
    evening.telegram.flood.on = True
    # With no table, a roll is an answer and no move.
    for number in range(45):
        evening.telegram.say(evening.gm, evening.group, f"/roll 4d1000 n_{number}")
    await evening.settle()
    assert [roll_in(card.text).label for card in evening.cards()] == [f"n_{number}" for number in range(45)]
    assert not [call for call in evening.telegram.calls if call.status == 429]


async def test_results_that_can_go_precede_a_new_panel_then_the_board_and_toasts_wait_for_none(rig):
    telegram = rig.telegram
    await rig.open("eden", rig.kira)
    card, board = await rig.say(rig.kira, "/roll d6"), rig.board()
    held = telegram.hang(method="sendMessage")
    telegram.say(rig.kira, rig.group, "/roll d6 первый")
    await telegram.wait_for(lambda: held.hits)
    first = len(telegram.calls)
    telegram.say(rig.vera, rig.group, "/join")
    assert "🎲" in (await telegram.toast(telegram.tap(rig.kira, card, card.buttons[0]))).text
    telegram.say(rig.gm, rig.group, "/menu", ephemeral=True)
    await rig.handled()
    held.clear()
    await rig.settle()
    writes = [call for call in telegram.calls[first:] if call.chat_id == rig.group.id]
    order = ["panel" if call.ephemeral else int(call.params.get("message_id", 0)) for call in writes]
    assert order == [0, 0, "panel", board.id] and "Вера" in board.text


async def test_one_players_spam_is_turned_away_and_the_table_plays_on(rig):
    party = await Party(rig).open()
    spammer, other = party.players
    await with_limits(rig)
    held = rig.telegram.hang(chat=party.group)
    for _ in range(200):
        party.roll(spammer)
    del party.asked[BUDGET.share :]
    party.roll(other)
    party.roll()
    await rig.handled()
    assert held.hits
    await drain(rig)
    assert await party.faults() == []
    assert [card.text for card in rig.cards(party.group)].count(say("refusal.hasty")) == 1


async def test_a_full_inbox_refuses_a_tap_and_holds_up_no_other_table(rig):
    telegram = rig.telegram
    stuck, other = await parties(rig, 2)
    stuck.roll()
    await rig.settle()
    card = rig.last(stuck.group)
    telegram.hang(method="getChatMember")
    telegram.say(stuck.players[0], stuck.group, "/takeover")
    for _ in range(1999):
        telegram.say(stuck.players[0], stuck.group, "/help")
    toast = await telegram.toast(telegram.tap(stuck.gm, card, card.buttons[0]))
    assert toast.text == say("refusal.queue_full")
    other.roll()
    await telegram.wait_for(other.shown)
    assert len(await stuck.made()) == 1


async def test_a_full_queue_refuses_a_move_before_it_is_made(rig):
    telegram = rig.telegram
    moved, kicked, parked = await parties(rig, 3)
    moved.roll()
    await rig.settle()

    telegram.kick_bot(kicked.gm, kicked.group)
    for number in range(BUDGET.group_queue):
        telegram.say(kicked.gm, kicked.private, f"/scene Сцена{number}")
    telegram.block(parked.gm)
    for _ in range(BUDGET.private_queue):
        parked.roll(hidden=True)
    await rig.settle()
    held = telegram.hang(chat=moved.group, times=None)
    for _ in range(BUDGET.group_queue):
        moved.roll()
    await rig.handled()
    await with_limits(rig)

    card = rig.last(moved.group)
    toast = await telegram.toast(telegram.tap(moved.gm, card, card.buttons[0]))
    assert toast.text == say("refusal.queue_full")
    moved.group, old = telegram.migrate(moved.gm, moved.group), moved.group
    held_too = telegram.hang(chat=moved.group, times=None)
    await rig.handled()
    telegram.say(moved.gm, moved.group, "/roll 4d1000 refused")

    before = (await rig.table(kicked.group)).moves
    asked = telegram.say(kicked.gm, kicked.private, "/scene Лишняя")
    await telegram.next_message(kicked.private, say("refusal.queue_full"), after=asked)
    assert (await rig.table(kicked.group)).moves == before

    asked = telegram.say(parked.gm, parked.group, "/gmroll 4d1000 refused")
    await telegram.next_message(parked.group, say("refusal.gm_unreachable"), after=asked)
    await until(lambda: rig.redis.hget(f"{PREFIX}post:{parked.gm.id}", "parked"))
    # Even a refused move finds out that the chat is open again.
    parked.gm.blocked = False
    telegram.say(parked.gm, parked.group, "/gmroll 4d1000 refused")
    await telegram.wait_for(parked.shown)

    telegram.add_bot(kicked.gm, kicked.group)
    await rig.handled()
    await rig.bot.stop(signal.SIGKILL)
    held.clear()
    held_too.clear()
    await drain(rig)
    assert await parked.faults() == []
    assert [roll_in(card.text), *moved.shown()] == await moved.made()
    assert len(moved.shown()) == BUDGET.group_queue and rig.last(old) is card
    assert rig.last(moved.group).text == say("refusal.queue_full")
    heard = rig.heard(kicked.group)
    places = [heard.index(f"Сцена{number}") for number in range(BUDGET.group_queue)]
    assert places == sorted(places) and "Лишняя" not in heard
