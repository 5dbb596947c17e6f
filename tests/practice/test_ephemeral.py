import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramNotFound, TelegramRetryAfter


@pytest.fixture
def whisper(telegram, bot, group, anna):
    """Sends Anna an ephemeral message, after a tap of hers unless told otherwise."""

    async def whisper(text="Шаг", *, tapped=True, **how):
        if not group.messages:
            await bot.send_message(group.id, "Карта")
        tap = telegram.send_callback(anna, group.messages[0], "go").id if tapped else None
        to = {"receiver_user_id": anna.id, "callback_query_id": tap}
        return await bot.send_message(group.id, text, ephemeral_message_parameters=to, **how)

    return whisper


async def test_only_an_admin_may_write_unasked_or_late(telegram, group, anna, whisper):
    with pytest.raises(TelegramBadRequest, match="BOT_NOT_ADMIN"):
        await whisper(tapped=False)
    telegram.ephemeral_seconds = 0
    with pytest.raises(TelegramBadRequest, match="BOT_NOT_ADMIN"):
        await whisper()
    telegram.promote_bot(anna, group)
    sent = await whisper(tapped=False)
    assert (sent.message_id, sent.receiver_user.id, len(telegram.writes(group))) == (0, anna.id, 1)


async def test_an_id_is_reused_and_an_edit_has_its_limits(bot, group, anna, whisper):
    assert [(await whisper()).ephemeral_message_id for _ in range(2)] == [1, 2]
    first = {"chat_id": group.id, "receiver_user_id": anna.id, "ephemeral_message_id": 1}
    assert await bot.edit_ephemeral_message_text(text="я" * 1024, **first)
    with pytest.raises(TelegramBadRequest, match="TOO_LONG"):
        await bot.edit_ephemeral_message_text(text="я" * 1025, **first)
    asking = {"inline_keyboard": [[{"text": "a", "callback_data": "a"}]], "force_reply": True}
    with pytest.raises(TelegramBadRequest, match="force_reply"):
        await bot.edit_ephemeral_message_text(text="я", reply_markup=asking, **first)
    await bot.delete_ephemeral_message(**first)
    assert (await whisper("Новый")).ephemeral_message_id == 1
    assert [message.text for message in group.seen_by(anna)] == ["Карта", "Шаг", "Новый"]


async def test_a_typed_reply_is_ephemeral_and_does_not_say_what_it_answers(
    telegram, group, anna, whisper, take
):
    await whisper()
    telegram.say(anna, group, "Кира", reply_to=group.seen_by(anna)[-1])
    reply = (await take())[-1].message
    assert (reply.message_id, reply.ephemeral_message_id, reply.reply_to_message) == (0, 2, None)


async def test_an_older_server_posts_to_everyone(telegram, bot, group, anna, whisper):
    telegram.ephemeral = "ignored"
    assert (await whisper()).message_id == group.messages[-1].id == 2
    with pytest.raises(TelegramNotFound):
        await bot.delete_ephemeral_message(chat_id=group.id, receiver_user_id=anna.id, ephemeral_message_id=1)


async def test_they_count_toward_the_limit_only_if_told_to(telegram, whisper):
    telegram.flood.on = True
    for _ in range(25):
        await whisper()
    telegram.flood.counts_ephemeral = True
    with pytest.raises(TelegramRetryAfter):
        for _ in range(25):
            await whisper()
