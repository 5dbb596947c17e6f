"""Makes one message of the results that wait at the head of an outbox."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bot.delivery import keyboards
from bot.delivery.markup import LONGEST_TEXT, MOST_ENTITIES, entities, length, strip
from bot.storage.outbox import RETIRE, OutgoingMessage, Queued
from rules.core import changed


class Merged(NamedTuple):
    message: OutgoingMessage
    # What it stands for in full.
    covers: Sequence[Queued]
    # Cards whose results it tells, and whose questions are yet to be asked.
    put_off: Sequence[Queued] = ()


def next_message(waiting: list[Queued], *, pressed: bool = False) -> Merged:
    """When `pressed`, no second write can follow soon, so this one takes every result that it can."""
    if len(waiting) == 1:
        return Merged(waiting[0].message, waiting)
    waiting = (pressed and _results(waiting)) or _in_turn(waiting)
    # Marks go with the card after them. Left behind, one could retire a question that it asks anew.
    start = next(number for number, one in enumerate(waiting) if one.message.method != RETIRE)
    first = waiting[start].message
    run = list(takewhile(lambda one: _joins(one.message, first), waiting))
    # A longer run may do where a shorter one does not: its last move may answer a question.
    for size in range(len(run), start + 1, -1):
        if merged := _merged(run[:size], pressed):
            return merged
    return Merged(first, waiting[: start + 1])


def _results(waiting: list[Queued]) -> list[Queued]:
    """Those of the first table that has any. They pass pictures, files, answers and other topics."""
    if not (cards := [one.message for one in waiting if one.message.merges]):
        return []
    topic = cards[0].thread
    passed = {card.question for card in cards if card.thread != topic}
    return [
        one
        for one in waiting
        if (one.message.merges and one.message.thread == topic)
        or (one.message.method == RETIRE and one.message.question not in passed)
    ]


def _in_turn(waiting: list[Queued]) -> list[Queued]:
    """Someone who waits for several answers gets them after everybody else. Results keep their order."""

    def is_answer(one: Queued) -> bool:
        return bool(one.message.reply_to and not one.message.merges)

    answers = Counter(one.author for one in waiting if is_answer(one))
    others = [one for one in waiting if not (is_answer(one) and answers[one.author] > 1)]
    return others if any(one.message.method != RETIRE for one in others) else waiting


def _joins(message: OutgoingMessage, first: OutgoingMessage) -> bool:
    return message.method == RETIRE or (
        message.merges
        and message.method == "sendMessage"
        and (message.chat, message.thread) == (first.chat, first.thread)
    )


def _merged(run: list[Queued], pressed: bool) -> Merged | None:
    """None if that would lose an open question, or be more than Telegram takes."""
    asking = _still_asking(run)
    # A question with no result of its own has nothing else to show, and may have been put off already.
    asked = next((one for one in asking if not one.message.text), asking[-1] if asking else None)
    later = [one for one in asking if one is not asked]
    if later and not (pressed and all(one.message.ask for one in later)):
        return None
    cards = [one.message for one in run if one.message.method != RETIRE]
    message = _as_one(cards, asked.message if asked else None, [one.message for one in later])
    body = message.body
    if not 0 < length(strip(body)) <= LONGEST_TEXT or entities(body) > MOST_ENTITIES:
        return None
    if not keyboards.fits(keyboards.rows_of(message.markup)):
        return None
    covers = [one for one in run if not any(one is other for other in later)]
    return Merged(message, covers, [one for one in later if one.message.text])


def _still_asking(run: list[Queued]) -> list[Queued]:
    """The newest card of each question that is open after the run, oldest first."""
    asking: dict[str, Queued] = {}
    for one in run:
        message = one.message
        for question in (message.question, *message.settles):
            asking.pop(question, None)
        if message.question and message.method != RETIRE:
            asking[message.question] = one
    cards = [one.message for one in run if one.message.method != RETIRE]
    # Rather than take a second message, a question that the chat has buttons for already is not repeated.
    for question in list(asking):
        if len(asking) > 1 and all(card.repeats for card in cards if card.question == question):
            del asking[question]
    return list(asking.values())


def _as_one(
    cards: list[OutgoingMessage], asking: OutgoingMessage | None, later: list[OutgoingMessage]
) -> OutgoingMessage:
    """Every card's result, then one card's question. The `later` ones will follow with theirs."""
    newest = asking or cards[-1]
    ask, parts = asking.ask if asking else "", [card.text for card in cards]
    for number, card in reversed(list(enumerate(cards))):
        said = "\n".join([*parts, ask, *(other.ask for other in later)])
        if unheard := [call for call in card.calls if call not in said]:
            calling = [line for line in card.ask.split("\n") if any(call in line for call in unheard)]
            parts[number] = "\n\n".join(filter(None, (card.text, "\n".join(calling))))
    rows = keyboards.rows_of(newest.markup) if asking or not newest.question else []
    for card in (card for card in cards if card not in later):
        rows += [row for row in keyboards.lasting(card.markup) if not all(_has(rows, key) for key in row)]
    return changed(
        newest,
        text="\n\n".join(filter(None, parts)),
        ask=ask,
        # Under a channel's post, a message that is no reply lands outside the comments.
        reply_to=next((card.reply_to for card in reversed(cards) if card.reply_to), 0),
        question=asking.question if asking else "",
        markup=keyboards.markup_of(rows),
    )


def _has(rows: list[keyboards.Row], key: object) -> bool:
    return any(key in row for row in rows)
