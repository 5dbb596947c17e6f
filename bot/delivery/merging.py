"""Makes one message of the results that wait at the head of an outbox."""

from collections import Counter

from bot.delivery import keyboards
from bot.delivery.markup import LONGEST_TEXT, MOST_ENTITIES, entities, length, strip
from bot.storage.outbox import RETIRE, OutgoingMessage, Waiting
from rules.core.data import changed


def next_message(waiting: list[Waiting]) -> tuple[OutgoingMessage, list[Waiting]]:
    """The message to send, and all that it stands for."""
    if len(waiting) == 1:
        return waiting[0].message, waiting
    waiting = _in_turn(waiting)
    first = waiting[0].message
    run = 0
    while run < len(waiting) and _joins(waiting[run].message, first):
        run += 1
    # A longer run may do where a shorter one does not: its last move may answer a question.
    for size in range(run, 1, -1):
        if merged := _merged([one.message for one in waiting[:size]]):
            return merged, waiting[:size]
    return first, waiting[:1]


def _in_turn(waiting: list[Waiting]) -> list[Waiting]:
    """Someone who waits for several answers gets them after everybody else. Results keep their order."""

    def is_answer(one: Waiting) -> bool:
        return bool(one.message.reply_to and not one.message.merges)

    answers = Counter(one.author for one in waiting if is_answer(one))
    others = [one for one in waiting if not (is_answer(one) and answers[one.author] > 1)]
    while others and others[0].message.method == RETIRE:
        del others[0]
    return others or waiting


def _joins(message: OutgoingMessage, first: OutgoingMessage) -> bool:
    return message.method == RETIRE or (
        message.merges
        and message.method == "sendMessage"
        and (message.chat, message.thread) == (first.chat, first.thread)
    )


def _merged(run: list[OutgoingMessage]) -> OutgoingMessage | None:
    """None if that would lose an open question, or be more than Telegram takes."""
    asking: dict[str, OutgoingMessage] = {}
    for message in run:
        for question in (message.question,) if message.method == RETIRE else message.settles:
            asking.pop(question, None)
        if message.question and message.method != RETIRE:
            asking[message.question] = message
    cards = [message for message in run if message.method != RETIRE]
    # Rather than take a second message, a question that the chat has buttons for already is not repeated.
    for question in list(asking):
        if len(asking) > 1 and all(card.repeats for card in cards if card.question == question):
            del asking[question]
    if len(asking) > 1:
        return None
    newest = next(iter(asking.values()), cards[-1])
    if newest is not cards[-1] and cards[-1].ask and not cards[-1].question:
        return None

    answered = bool(newest.question and not asking)
    ask = "" if answered else newest.ask
    parts = [card.text for card in cards]
    for number, card in reversed(list(enumerate(cards))):
        if card is newest and not answered:
            continue
        said = "\n".join([*parts, ask])
        if not card.question:
            parts[number] = card.body
        elif unheard := [call for call in card.calls if call not in said]:
            calling = [line for line in card.ask.split("\n") if any(call in line for call in unheard)]
            parts[number] = "\n\n".join(filter(None, (card.text, "\n".join(calling))))

    rows = [] if answered else keyboards.rows_of(newest.markup)
    for card in cards:
        rows += [row for row in keyboards.lasting(card.markup) if not all(_has(rows, key) for key in row)]
    merged = changed(
        newest,
        text="\n\n".join(filter(None, parts)),
        ask=ask,
        # Under a channel's post, a message that is no reply lands outside the comments.
        reply_to=next((card.reply_to for card in reversed(cards) if card.reply_to), 0),
        question="" if answered else newest.question,
        markup=keyboards.markup_of(rows),
    )
    body = merged.body
    fits = (
        0 < length(strip(body)) <= LONGEST_TEXT and entities(body) <= MOST_ENTITIES and keyboards.fits(rows)
    )
    return merged if fits else None


def _has(rows: list[keyboards.Row], key: object) -> bool:
    return any(key in row for row in rows)
