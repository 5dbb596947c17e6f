import asyncio

import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramConflictError, TelegramMigrateToChat
from aiogram.types import InaccessibleMessage, InlineKeyboardButton, InlineKeyboardMarkup
from aiohttp import web
from aiohttp.test_utils import TestServer


def texts(updates):
    return [update.message.text for update in updates]


async def test_an_update_comes_again_until_an_offset_confirms_it(telegram, bot, anna, group):
    for text in ("/a", "/b", "/c"):
        telegram.say(anna, group, text)
    first = await bot.get_updates(limit=2)
    assert texts(first) == ["/a", "/b"]
    assert texts(await bot.get_updates(offset=first[0].update_id)) == ["/a", "/b", "/c"]
    assert texts(await bot.get_updates(offset=first[1].update_id)) == ["/b", "/c"]
    assert texts(await bot.get_updates(offset=-1)) == ["/c"]
    assert texts(await bot.get_updates()) == ["/c"]


async def test_a_second_poller_ends_the_first_and_gets_the_update(telegram, bot, anna, group):
    first = asyncio.create_task(bot.get_updates(timeout=20))
    await telegram.bot_listening()
    second = asyncio.create_task(bot.get_updates(timeout=20))
    with pytest.raises(TelegramConflictError, match="terminated by other getUpdates request"):
        await first
    telegram.say(anna, group, "/a")
    assert texts(await second) == ["/a"]


async def test_a_redelivered_update_passes_the_offset_once(telegram, bot, take, anna, group):
    telegram.say(anna, group, "/a")
    [update] = await take()
    telegram.redeliver()
    [again] = await bot.get_updates(offset=update.update_id + 1)
    assert again.update_id == update.update_id
    assert await bot.get_updates(offset=update.update_id + 1) == []


async def test_after_a_quiet_week_a_lower_id_still_arrives(telegram, bot, take, anna, group):
    telegram.say(anna, group, "/a")
    [old] = await take()
    telegram.quiet_week()
    telegram.say(anna, group, "/b")
    [new] = await bot.get_updates(offset=old.update_id + 1)
    assert new.update_id < old.update_id


async def test_allowed_updates_are_remembered(telegram, bot, take, anna, group):
    await bot.get_updates(allowed_updates=["message"])
    telegram.edit(telegram.say(anna, group, "/a"), "/b")
    assert [update.event_type for update in await take()] == ["message"]


async def test_a_tap_expires_before_a_message(telegram, bot, take, anna, group):
    telegram.updates.keep_tap_seconds = 0
    telegram.send_callback(anna, telegram.say(anna, group, "/a"), "x")
    assert [update.event_type for update in await take()] == ["message"]


async def test_privacy_mode_passes_commands_replies_and_service_lines(telegram, bot, take, anna, group):
    await bot.send_message(group.id, "Кто?")
    for text in ("болтовня", "/бросок", "см. /roll", "/roll@other_bot", "/roll", "/r@Uchast_Bot d6"):
        telegram.say(anna, group, text)
    telegram.say(anna, group, "Я", reply_to=group.bot_messages[0])
    telegram.say(telegram.user("Other", "other_bot", is_bot=True), group, "/roll@uchast_bot")
    telegram.say(anna, group, "/after_another_bot")
    telegram.leave(anna, group)
    updates = await take()
    assert texts(updates) == ["/roll", "/r@Uchast_Bot d6", "Я", None]
    assert [(e.type, e.offset, e.length) for e in updates[1].message.entities] == [("bot_command", 0, 13)]
    assert updates[3].message.left_chat_member.id == anna.id


@pytest.mark.parametrize("options", [{"privacy": False}, {"bot_admin": True}])
async def test_without_privacy_the_bot_hears_everything(telegram, take, anna, options):
    telegram.say(anna, telegram.group("Стол", anna, **options), "/бросок")
    [update] = await take()
    assert (update.message.text, update.message.entities) == ("/бросок", None)


async def test_a_topic_differs_from_a_thread_of_replies(telegram, bot, take, anna):
    forum, plain = telegram.group("Ф", anna, forum=True), telegram.group("С", anna, supergroup=True)
    topic = telegram.topic(anna, forum, "Эдем")
    telegram.say(anna, forum, "/a", topic=topic)
    root = telegram.say(anna, plain, "корень")
    telegram.say(anna, plain, "/b", reply_to=telegram.say(anna, plain, "ответ", reply_to=root))
    _, in_topic, in_thread = (update.message for update in await take())
    assert (in_topic.message_thread_id, in_topic.is_topic_message) == (topic, True)
    assert in_topic.reply_to_message.forum_topic_created.name == "Эдем"
    assert (in_thread.message_thread_id, in_thread.is_topic_message) == (root.id, None)
    await in_topic.answer("тут")
    assert forum.bot_messages[0].topic == topic
    telegram.delete_topic(forum, topic)
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await in_topic.answer("тут")


async def test_migration_gives_two_updates_and_closes_the_old_id(telegram, bot, take, anna, group):
    new = telegram.migrate(anna, group)
    left, came = (update.message for update in await take())
    assert (left.chat.id, left.migrate_to_chat_id) == (group.id, new.id)
    assert (came.chat.id, came.migrate_from_chat_id) == (new.id, group.id)
    with pytest.raises(TelegramMigrateToChat) as refusal:
        await bot.send_message(group.id, "x")
    assert refusal.value.migrate_to_chat_id == new.id


async def test_every_kind_of_message_is_a_valid_update(telegram, bot, take, anna):
    chat = telegram.group("Стол", anna, supergroup=True, privacy=False)
    telegram.say(anna, chat, "a", as_group=True)
    telegram.say(anna, chat, "b", as_channel="Канал")
    telegram.say(anna, chat, "c", forwarded_from=telegram.user("Бор"))
    telegram.send_sticker(anna, chat)
    telegram.send_photo(anna, chat, "/roll")
    telegram.rename(anna, "Анна")
    telegram.send_document(anna, chat, "стол.json", b"{}")
    as_group, as_channel, forwarded, sticker, photo, document = (update.message for update in await take())
    assert (as_group.sender_chat.id, as_group.from_user.username) == (chat.id, "GroupAnonymousBot")
    assert as_channel.sender_chat.type == "channel"
    assert forwarded.forward_origin.sender_user.first_name == "Бор"
    assert sticker.content_type == "sticker"
    assert (photo.content_type, photo.caption_entities[0].type) == ("photo", "bot_command")
    assert (document.from_user.first_name, document.from_user.username) == ("Анна", None)
    assert (await bot.download(document.document)).read() == b"{}"


async def test_the_bot_learns_of_its_own_status(telegram, take, anna):
    chat = telegram.group("Стол", anna, supergroup=True)
    telegram.kick_bot(anna, chat)
    telegram.say(anna, chat, "/unheard")
    telegram.add_bot(anna, chat)
    telegram.promote_bot(anna, chat)
    telegram.block(anna)
    updates = await take()
    changes = [update.my_chat_member for update in updates if update.my_chat_member]
    assert [c.new_chat_member.status for c in changes] == ["kicked", "member", "administrator", "kicked"]
    assert not any(update.message.text for update in updates if update.message)


async def test_a_tap_carries_its_message_unless_that_is_deleted(telegram, bot, take, anna, group):
    keyboard = InlineKeyboardMarkup(inline_keyboard=[[InlineKeyboardButton(text="🎲 Да", callback_data="y")]])
    await bot.send_message(group.id, "<b>Ход</b>", reply_markup=keyboard)
    [card] = group.bot_messages
    telegram.tap(anna, card, "Да")
    telegram.delete(card)
    telegram.tap(anna, card, "Да")
    live, gone = (update.callback_query for update in await take())
    assert (live.data, live.message.html_text) == ("y", "<b>Ход</b>")
    assert live.message.reply_markup.inline_keyboard[0][0].callback_data == "y"
    assert isinstance(gone.message, InaccessibleMessage)


async def test_a_webhook_retries_in_order_and_one_chat_holds_up_no_other(telegram, bot, anna, group):
    accepted, secrets = [], set()

    async def receive(request):
        text = (await request.json())["message"]["text"]
        secrets.add(request.headers["X-Telegram-Bot-Api-Secret-Token"])
        if text == "/a" and not refused:
            refused.append(text)
            return web.Response(status=500)
        if text == "/a":
            await other_chat_served.wait()
        accepted.append(text)
        other_chat_served.set()
        return web.Response()

    refused, other_chat_served = [], asyncio.Event()
    app = web.Application()
    app.router.add_post("/hook", receive)
    async with TestServer(app) as server:
        telegram.say(anna, group, "/a")
        await bot.set_webhook(str(server.make_url("/hook")), secret_token="s3cret")
        telegram.say(anna, group, "/b")
        telegram.press_start(anna)
        await telegram.all_confirmed()
        assert (accepted, secrets) == (["/start", "/a", "/b"], {"s3cret"})
        assert "500" in (await bot.get_webhook_info()).last_error_message
        with pytest.raises(TelegramConflictError, match="while webhook is active"):
            await bot.get_updates()
        await bot.delete_webhook()
        assert await bot.get_updates() == []


async def test_a_hasty_poll_of_the_same_offset_gives_one_update(telegram, bot, group, anna):
    for _ in range(3):
        telegram.say(anna, group, "/roll")
    assert [len(await bot.get_updates()) for _ in range(2)] == [3, 1]


async def test_a_startgroup_link_brings_the_bot_and_then_a_start(telegram, group, anna, take):
    group.bot_status = "left"
    telegram.start_group(anna, group, "eden")
    updates = await take()
    assert updates[0].my_chat_member and updates[-1].message.text == "/start@uchast_bot eden"


async def test_only_a_reply_lands_among_the_comments_of_a_post(telegram, bot, anna, take):
    linked = telegram.group("Обсуждение", anna, supergroup=True)
    post = telegram.channel_post(linked, "Анонс")
    telegram.say(anna, linked, "/roll", reply_to=post)
    [update] = await take()
    assert (update.message.message_thread_id, update.message.is_topic_message) == (post.id, None)
    await update.message.answer("мимо")
    await update.message.reply("в ветку")
    assert [message.thread for message in linked.bot_messages] == [None, post.id]


async def test_with_topics_off_no_message_has_one(telegram, bot, anna, take):
    forum = telegram.group("Клуб", anna, forum=True)
    topic = telegram.topic(anna, forum, "Игра")
    telegram.topics_off(forum)
    telegram.say(anna, forum, "/roll")
    assert not (await take())[-1].message.chat.is_forum
    with pytest.raises(TelegramBadRequest, match="thread not found"):
        await bot.send_message(forum.id, "Ход", message_thread_id=topic)


async def test_members_may_be_hidden_from_a_bot_that_is_no_admin(telegram, bot, group, anna):
    telegram.members_hidden = True
    with pytest.raises(TelegramBadRequest, match="CHAT_ADMIN_REQUIRED"):
        await bot.get_chat_member(group.id, anna.id)
    telegram.promote_bot(anna, group)
    assert (await bot.get_chat_member(group.id, anna.id)).status == "creator"
