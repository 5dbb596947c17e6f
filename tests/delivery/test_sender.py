import pytest

from bot.delivery.keyboards import markup_of
from bot.storage.commit import Commit
from bot.storage.connection import PREFIX
from bot.storage.outbox import Budget, OutgoingMessage

GO = {"text": "Дальше", "callback_data": "go"}
SEAL = {"text": "Печать", "copy_text": {"text": "ab12"}}
KEYS = markup_of([[GO]])


async def tapped(post):
    await post.send(post.message("Карта", markup=KEYS))
    return post.telegram.tap(post.kira, post.group.messages[-1], "Дальше").id


async def panel(post, text="Шаг", method="sendMessage", **fields):
    await post.send(post.message(text, method, receiver=post.kira.id, **fields), queue="panels", key="kira")


def seen(post, user):
    return [message.text for message in post.group.seen_by(user)]


async def counted(post):
    return await post.redis.llen(f"{PREFIX}writes:{post.group.id}")


async def test_a_panel_is_sent_edited_and_deleted_for_one_person_at_no_cost(post):
    post.keep_to(Budget())
    await panel(post, tap=await tapped(post))
    for step in range(25):
        await panel(post, f"Шаг {step}", "editEphemeralMessageText", ephemeral_id=1)
    assert seen(post, post.kira) == ["Карта", "Шаг 24"] and seen(post, post.boris) == ["Карта"]
    await panel(post, "", "deleteEphemeralMessage", ephemeral_id=1)
    assert seen(post, post.kira) == ["Карта"] and await counted(post) == 1


async def test_a_panel_answers_an_ephemeral_command(post):
    command = post.telegram.say(post.kira, post.group, "/menu", ephemeral=True)
    await panel(post, ephemeral_reply_to=command.ephemeral_id)
    assert seen(post, post.kira) == ["/menu", "Шаг"] and not post.group.messages


@pytest.mark.parametrize("server", ["refused", "ignored"])
async def test_a_panel_that_cannot_be_ephemeral_is_an_ordinary_write(post, server):
    post.keep_to(Budget())
    post.telegram.ephemeral = server
    await panel(post, tap=await tapped(post))
    assert seen(post, post.boris) == ["Карта", "Шаг"] and await counted(post) == 2


@pytest.mark.parametrize("fault", ["gone", "too long"])
async def test_a_failed_edit_of_a_panel_is_sent_anew_to_its_owner(post, fault):
    await panel(post, tap=(tap := await tapped(post)))
    if fault == "gone":
        post.telegram.delete(post.group.seen_by(post.kira)[-1])
    text = "я" * (1025 if fault == "too long" else 5)
    await panel(post, text, "editEphemeralMessageText", ephemeral_id=1, tap=tap)
    assert seen(post, post.kira) == ["Карта", text] and seen(post, post.boris) == ["Карта"]


@pytest.mark.parametrize("attempt", range(8))
async def test_a_deletion_that_is_repeated_after_a_crash_spares_the_next_panel(post, attempt):
    """Telegram gives the new panel the id of the deleted one. The queue's own order is arbitrary."""
    kira, commit = post.kira.id, Commit()
    new = post.message("Новая", receiver=kira, tap=await tapped(post), markup=KEYS)
    commit.merge("panels", new, f"{kira}:0")
    gone = post.message(method="deleteEphemeralMessage", receiver=kira, ephemeral_id=1)
    commit.merge("panels", gone, f"old:{kira + attempt}:1" if attempt else f"{kira}:1")
    await post.make(commit)
    await post.settle()
    assert seen(post, post.kira) == ["Карта", "Новая"]


async def test_after_a_429_panels_count(post):
    post.keep_to(Budget())
    tap = await tapped(post)
    await panel(post, tap=tap)
    post.telegram.fail(429, retry_after=0)
    await panel(post, "Шаг 2", "editEphemeralMessageText", ephemeral_id=1)
    assert seen(post, post.kira) == ["Карта", "Шаг 2"] and await counted(post) == 3
    assert await post.redis.ttl(f"{PREFIX}panels_count:{post.group.id}") > 23 * 3600


async def test_retiring_a_question_clears_its_earlier_cards_and_keeps_the_seal(post):
    def card(question, markup=KEYS):
        return post.message("Было", ask="Что делаешь?", question=question, markup=markup)

    await post.send(card("a"), card("b"))
    await post.send(card("a", markup_of([[GO, SEAL]])), "a", card("a"))
    cards = post.group.messages
    assert [[key.text for key in one.buttons] for one in cards] == [[], ["Дальше"], ["Печать"], ["Дальше"]]
    assert cards[0].text == "Было\n\nЧто делаешь?" and cards[2].buttons[0].copy == "ab12"


async def test_a_card_that_was_redrawn_no_longer_belongs_to_its_question(post):
    await post.send(post.message(ask="Кто?", question="a", markup=KEYS))
    card = post.group.messages[0]
    await post.send(post.message("Итог", "editMessageText", markup=KEYS, message_id=card.id), "a")
    assert card.text == "Итог" and card.buttons


async def test_a_message_too_old_to_delete_loses_its_buttons_and_its_pin(post):
    post.telegram.promote_bot(post.kira, post.group)
    await post.send(post.message("Доска", markup=KEYS), queue="later", key="board:t")
    board = post.group.pinned
    board.date -= 49 * 3600
    await post.send(post.message(method="deleteMessage", message_id=board.id), queue="later")
    assert post.group.messages == [board] and not board.buttons and not post.group.pinned


async def test_the_author_is_told_once_in_private_that_a_topic_is_gone(post):
    telegram = post.telegram
    telegram.press_start(post.kira)
    topic = telegram.topic(post.kira, post.group, "Игра")
    telegram.delete_topic(post.group, topic)
    lost = post.message(
        "Ход", thread=topic, if_unreachable=OutgoingMessage("sendMessage", post.kira.id, text="Темы нет")
    )
    await post.send(lost, lost)
    assert [message.text for message in telegram.private(post.kira).bot_messages] == ["Темы нет"]


async def test_a_keyboard_too_heavy_keeps_its_first_rows_its_last_and_the_formatting(post):
    rows = [[{"text": f"{number} " + "я" * 40, "callback_data": "d" * 60}] for number in range(60)]
    await post.send(post.message("<b>Кто?</b>", markup=markup_of([*rows, [GO]])))
    sent = post.group.messages[0]
    assert sent.entities and sent.buttons[0].text.startswith("0 ") and sent.buttons[-1].text == "Дальше"
    assert [call.description for call in post.telegram.bugs] == ["Bad Request: reply markup is too long"]
    post.telegram.calls.clear()


async def test_a_mention_outlives_a_hundred_bold_words(post):
    await post.send(post.message("<b>а</b> " * 100, ask='<a href="tg://user?id=1">Кира</a>?'))
    assert [entity["type"] for entity in post.group.messages[0].entities] == ["text_link"]


async def test_a_picture_goes_by_its_file_id_and_a_lost_one_by_its_name(post):
    picture = post.telegram.send_photo(post.kira, post.group).file
    await post.send(
        *(post.message("Вот", "sendPhoto", file_id=id, file_name="карта") for id in (picture.id, "x"))
    )
    assert [(sent.file, sent.text) for sent in post.group.bot_messages] == [
        (picture, "Вот"),
        (None, "⚠️ карта\nВот"),
    ]
    post.telegram.calls.clear()
