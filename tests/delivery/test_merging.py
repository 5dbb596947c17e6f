import random

import pytest

from bot.delivery.keyboards import markup_of, rows_of
from bot.delivery.merging import next_message
from bot.storage.commit import Commit
from bot.storage.outbox import RETIRE, Budget, OutgoingMessage, Queued, pack, unpack
from rules.core.data import changed

KIRA, DYM = '<a href="tg://user?id=1">Кира</a>', '<a href="tg://user?id=2">Дым</a>'
SEAL = {"text": "Печать", "copy_text": {"text": "ab12"}}


def card(text, question="", *, keys=(), **fields):
    markup = markup_of([[{"text": question or text, "callback_data": "go"}, *keys]])
    fields = {"chat": -1, "ask": question and f"{question}?", "merges": True} | fields
    return OutgoingMessage("sendMessage", text=text, markup=markup, question=question, **fields)


def in_line(*messages, authors=None):
    return [Queued(one, pack(one, authors[n] if authors else 0)) for n, one in enumerate(messages)]


def merged(*messages, authors=None, pressed=False):
    """The message's text, its buttons, and which of those given it stands for."""
    waiting = in_line(*messages, authors=authors)
    message, covers, _ = next_message(waiting, pressed=pressed)
    labels = [key["text"] for row in rows_of(message.markup) for key in row]
    return message.body.split("\n\n"), labels, [waiting.index(one) for one in covers]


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


def test_with_one_write_left_every_result_goes_and_an_older_question_follows_alone():
    waiting = in_line(
        card("1", "a", ask=f"{KIRA}?", calls=(KIRA,), settles=("z",)), card("2"), card("3", "b")
    )
    message, covers, (put_off,) = next_message(waiting, pressed=True)
    assert (message.body, message.question, covers) == ("1\n\n2\n\n3\n\nb?", "b", waiting[1:])
    assert unpack(put_off.question_alone()) == card("", "a", ask=f"{KIRA}?", calls=(KIRA,))


def test_a_question_that_was_put_off_comes_before_newer_ones():
    waiting = (card("", "a"), card("", "b"), card("1", "c"))
    assert merged(*waiting, pressed=True) == (["1", "a?"], ["a"], [0])
    assert [one.message.question for one in next_message(in_line(*waiting), pressed=True).put_off] == ["c"]


def test_a_question_that_is_answered_before_it_is_sent_is_left_out():
    assert merged(card("", "a"), card("1", settles=("a",))) == (["1"], ["1"], [0, 1])


def test_a_question_that_is_part_of_a_long_text_is_never_put_off():
    assert merged(card("1", "a", ask=""), card("2", "b"), pressed=True) == (["1"], ["a"], [0])


@pytest.mark.parametrize(
    "other", [{"merges": False}, {"merges": False, "method": "sendPhoto"}, {"thread": 7}]
)
def test_with_one_write_left_results_pass_what_cannot_merge(other):
    between, retired = changed(card("2", "b"), **other), OutgoingMessage(RETIRE, -1, question="a")
    assert merged(card("1", "a"), between, retired, card("3"), pressed=True) == (["1", "3"], ["3"], [0, 2, 3])


@pytest.mark.parametrize("pressed", [False, True])
def test_a_mark_is_never_passed_by_a_card_that_asks_its_question_anew(pressed):
    """Left behind, it would take the buttons off that card."""
    answer, retired = card("справка", merges=False, reply_to=5), OutgoingMessage(RETIRE, -1, question="a")
    assert merged(answer, answer, retired, card("1", "a"), pressed=pressed) == (["1", "a?"], ["a"], [2, 3])


def test_another_topics_card_is_still_retired_after_it_is_passed():
    retired = OutgoingMessage(RETIRE, -1, question="b")
    assert merged(card("1"), card("2", "b", thread=7), retired, card("3"), pressed=True)[2] == [0, 3]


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
    assert next_message(in_line(*(card("1", reply_to=parent) for parent in (5, 6, 0)))).message.reply_to == 6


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
        if chance.random() < 0.1:
            commit.post(post.message("справка"))
        for old in settled:
            commit.retire(post.group.id, old)
        asking = (asking - set(settled) | {question}) - {""}
        seal = {"text": "Печать", "copy_text": {"text": str(number)}}
        keys = [seal] * (number % 7 == 0)
        commit.post(card(f"№{number}", question, chat=post.group.id, settles=settled, keys=keys))
    await post.make(commit)
    await post.settle()
    sent = post.group.messages
    assert sum("№" in one.text for one in sent) < 30
    assert [word for one in sent for word in one.text.split() if "№" in word] == [f"№{n}" for n in range(60)]
    buttons = [button for one in sent for button in one.buttons]
    assert sorted(int(button.copy) for button in buttons if button.copy) == list(range(0, 60, 7))
    assert {button.text for button in buttons} & set("abc") == asking


async def run_short_of_writes(post):
    """After one write, a budget this small has only the promised ones left."""
    post.keep_to(Budget(window_ms=6100, writes=6, burst_window_ms=310, per_second=0))
    await post.send(post.message("было"))
    post.group.by_id.clear()


async def test_a_group_short_of_writes_gets_its_results_at_once_and_the_rest_after(post):
    await run_short_of_writes(post)
    chat, picture = post.group.id, post.message("итоги", "sendDocument", file=b"1", file_name="log.txt")
    await post.send(picture, card("1", "a", chat=chat), card("2", "b", chat=chat), card("3", chat=chat))
    shown = [(one.text, [button.text for button in one.buttons]) for one in post.group.messages]
    assert shown[0] == ("1\n\n2\n\n3\n\nb?", ["b"])
    assert sorted(shown[1:]) == [("a?", ["a"]), ("итоги", [])]


@pytest.mark.parametrize("sends", [1, 2], ids=["with the results in flight", "with the question in flight"])
async def test_a_question_that_was_put_off_outlives_the_sender(post, sends):
    await run_short_of_writes(post)
    telegram, commit = post.telegram, Commit()
    for text, question in (("1", "a"), ("2", "b")):
        commit.post(card(text, question, chat=post.group.id))
    *_, unanswered = [telegram.hang(pause, after=True) for pause in (0, None)[-sends:]]
    await post.make(commit)
    await telegram.wait_for(lambda: unanswered.hits)
    await post.tasks.finish(0)
    post.keep_to(post.budget)
    post.sender.lanes.wake(post.group.id)
    await post.settle()
    assert post.group.messages[0].text == "1\n\n2\n\nb?"
    asking = {(one.text[-2:], one.buttons[0].text) for one in post.group.messages}
    assert asking == {("a?", "a"), ("b?", "b")} and len(post.group.messages) <= 3 + (sends == 1)


async def test_a_rested_group_gets_a_picture_before_the_card_that_follows_it(post):
    post.keep_to(Budget())
    picture = post.message("итоги", "sendDocument", file=b"1", file_name="log.txt")
    await post.send(picture, card("1", chat=post.group.id))
    assert [one.text for one in post.group.messages] == ["итоги", "1"]


async def test_a_player_past_the_rate_is_turned_away_and_told_once(post):
    post.keep_to(budget := Budget(share=100))
    receipts = []
    for author in [post.kira.id] * (budget.rate + 2) + [post.boris.id]:
        commit = Commit(author, post.group.id)
        commit.post(card("1", chat=post.group.id))
        receipts.append(await commit.make(post.store, budget))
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
