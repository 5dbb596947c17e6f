import random

import pytest

from bot.delivery.keyboards import markup_of, rows_of
from bot.delivery.merging import next_message
from bot.storage.commit import Commit
from bot.storage.outbox import RETIRE, Budget, OutgoingMessage, Waiting
from rules.core.data import changed

KIRA, DYM = '<a href="tg://user?id=1">Кира</a>', '<a href="tg://user?id=2">Дым</a>'
SEAL = {"text": "Печать", "copy_text": {"text": "ab12"}}


def card(text, question="", *, keys=(), **fields):
    markup = markup_of([[{"text": question or text, "callback_data": "go"}, *keys]])
    fields = {"chat": -1, "ask": question and f"{question}?", "merges": True} | fields
    return OutgoingMessage("sendMessage", text=text, markup=markup, question=question, **fields)


def merged(*messages, authors=None):
    """The message's text, its buttons, and which of those given it stands for."""
    waiting = [Waiting(one, authors[n] if authors else 0, str(n)) for n, one in enumerate(messages)]
    message, covers = next_message(waiting)
    labels = [key["text"] for row in rows_of(message.markup) for key in row]
    return message.body.split("\n\n"), labels, [int(one.receipt) for one in covers]


def test_results_go_in_order_under_the_newest_question():
    assert merged(card("1", "a"), card("2", "b", settles=("a",)), card("3")) == (
        ["1", "2", "3", "b?"],
        ["b"],
        [0, 1, 2],
    )


def test_two_open_questions_take_two_messages():
    assert merged(card("1", "a"), card("2"), card("3", "b")) == (["1", "2", "a?"], ["a"], [0, 1])
    retired = OutgoingMessage(RETIRE, -1, question="a")
    assert merged(card("1", "a"), card("2", "b"), retired) == (["1", "2", "b?"], ["b"], [0, 1, 2])


def test_a_question_that_an_earlier_message_asks_gives_way_to_a_new_one():
    again = card("2", "a", repeats=True)
    assert (
        merged(again, card("3", "b"))
        == merged(again, card("3", "b", repeats=True))
        == (["2", "3", "b?"], ["b"], [0, 1])
    )
    assert merged(card("1", "a"), again, card("3", "b")) == (["1", "2", "a?"], ["a"], [0, 1])


def test_a_dropped_question_still_rings_whoever_it_called():
    first = card("1", "a", ask=f"{KIRA}, {DYM}, что делаете?\nЦель: бандит", calls=(KIRA, DYM))
    assert merged(first, card("2", "a"))[0] == ["1", f"{KIRA}, {DYM}, что делаете?", "2", "a?"]
    assert merged(first, card(KIRA, "a", ask=DYM))[0] == ["1", KIRA, DYM]


def test_a_seal_outlives_its_card():
    assert merged(card("1", keys=[SEAL]), card("2"))[1] == ["2", "Печать"]


@pytest.mark.parametrize(
    "other",
    [{"merges": False}, {"thread": 7}, {"method": "sendPhoto"}, {"text": "я" * 3999}],
)
def test_what_cannot_merge_keeps_its_place(other):
    assert merged(card("1"), changed(card("2"), **other), card("3")) == (["1"], ["1"], [0])


def test_merged_replies_stay_in_their_thread():
    waiting = [Waiting(card("1", reply_to=parent), 0, "") for parent in (5, 6, 0)]
    assert next_message(waiting)[0].reply_to == 6


def test_no_more_than_a_hundred_entities_are_merged():
    assert merged(*[card("<b>я</b>" * 40)] * 3)[2] == [0, 1]


def test_someone_who_waits_for_many_answers_gets_them_last():
    answer = card("справка", merges=False, reply_to=5)
    assert merged(answer, answer, card("1"), answer, card("2"), authors=[9, 9, 1, 9, 2])[2] == [2, 4]
    assert merged(answer, card("1"), authors=[9, 1])[2] == [0]


@pytest.mark.parametrize("seed", range(3))
async def test_a_backlog_loses_no_result_no_seal_and_no_open_question(post, seed):
    post.keep_to(Budget(window_ms=122, burst_window_ms=6, per_second=0))
    chance, commit, asking = random.Random(seed), Commit(), set()
    for number in range(60):
        settled = tuple(question for question in sorted(asking) if chance.random() < 0.4 and number < 50)
        question = chance.choice(("", "", "a", "b", "c"))
        for old in settled:
            commit.retire(post.group.id, old)
        asking = (asking - set(settled) | {question}) - {""}
        seal = {"text": "Печать", "copy_text": {"text": str(number)}}
        keys = [seal] * (number % 7 == 0)
        commit.post(card(f"№{number}", question, chat=post.group.id, settles=settled, keys=keys))
    await post.make(commit)
    await post.settle()
    sent = post.group.messages
    assert len(sent) < 30
    assert [word for one in sent for word in one.text.split() if "№" in word] == [f"№{n}" for n in range(60)]
    buttons = [button for one in sent for button in one.buttons]
    assert sorted(int(button.copy) for button in buttons if button.copy) == list(range(0, 60, 7))
    assert {button.text for button in buttons} & set("abc") == asking


async def test_a_player_past_the_rate_is_turned_away_and_told_once(post):
    post.keep_to(budget := Budget(share=100))
    receipts = []
    for author in [post.kira.id] * (budget.rate + 2) + [post.boris.id]:
        commit = Commit(author, post.group.id)
        commit.post(card("1", chat=post.group.id))
        receipts.append(await commit.make(post.script, budget))
    verdicts = [(receipt.verdict, receipt.told) for receipt in receipts[budget.rate - 1 :]]
    assert verdicts == [("done", False), ("hasty", False), ("hasty", True), ("done", False)]


async def test_the_whole_bots_budget_serves_tables_in_turn_and_boards_last(post):
    post.keep_to(Budget(per_second=20))
    chats, commit = [post.telegram.group("Стол", post.kira) for _ in range(14)], Commit()
    for chat in chats[:-1]:
        for text in ("1", "2"):
            commit.post(OutgoingMessage("sendMessage", chat.id, text=text))
    commit.merge("later", OutgoingMessage("sendMessage", chats[-1].id, text="доска"), "board:t")
    await post.make(commit)
    await post.telegram.wait_for(lambda: chats[-1].messages)
    calls = post.telegram.calls
    assert [call.params["text"] for call in calls].index("доска") >= 13
    assert calls[26].time - calls[0].time > 1
