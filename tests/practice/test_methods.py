import asyncio
import io

import pytest
from aiogram.exceptions import (
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramRetryAfter,
    TelegramServerError,
)
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllGroupChats,
    BufferedInputFile,
    ForceReply,
    InlineQueryResultArticle,
    InputTextMessageContent,
    ReplyParameters,
)
from PIL import Image

from bot.practice import Toast


def keyboard(*rows):
    return {"inline_keyboard": list(rows)}


def key(data="x"):
    return {"text": "Да", "callback_data": data}


def link(url):
    return {"text": "Туда", "url": url}


async def test_only_the_right_token_and_known_methods_are_answered(telegram, bot, http):
    me = await bot.get_me()
    assert (me.id, me.can_read_all_group_messages, me.supports_inline_queries) == (bot.id, False, True)
    wrong = await http.get(f"{telegram.url}/bot1:wrong/getMe")
    assert (wrong.status, (await wrong.json())["description"]) == (401, "Unauthorized")
    assert (await http.get(f"{telegram.url}/bot{telegram.token}/sendNothing")).status == 404


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"text": "🎲" * 2048 + "x"}, "message is too long"),
        ({"text": "<b> </b>"}, "text must be non-empty"),
        ({"text": ""}, "message text is empty"),
        ({"text": "Аня <3 !"}, 'can\'t parse entities: Unsupported start tag "3" at byte offset 7'),
        ({"text": "<b>Бор"}, "Can't find end tag"),
        ({"text": "<b><i>x</b></i>"}, "Unmatched end tag"),
        ({"text": "x</b>"}, "Unexpected end tag"),
        ({"text": "a<br>b"}, "Unsupported start tag"),
        ({"text": "a <"}, "Unclosed start tag"),
        ({"reply_markup": keyboard([key("я" * 32 + "x")])}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard([key("")])}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard([key()] * 9)}, "reply markup is too long"),
        ({"reply_markup": keyboard(*[[key()]] * 101)}, "reply markup is too long"),
        ({"reply_markup": keyboard([{"text": "Да"}])}, "Text buttons are unallowed"),
        ({"reply_markup": keyboard([key() | {"style": "pink"}])}, "style"),
        ({"reply_markup": keyboard([link("javascript:1")])}, "Wrong HTTP URL"),
        ({"reply_markup": keyboard([link("https://t.me/uchast_bot?start=a:b")])}, "START_PARAM_INVALID"),
        ({"reply_markup": "{"}, "can't parse reply keyboard markup"),
    ],
)
async def test_a_malformed_message_is_refused_as_a_bug(telegram, http, group, fields, problem):
    body = {"chat_id": group.id, "text": "x", "parse_mode": "HTML"} | fields
    response = await http.post(f"{telegram.url}/bot{telegram.token}/sendMessage", json=body)
    assert response.status == 400
    assert problem in (await response.json())["description"]
    assert (len(telegram.bugs), group.messages) == (1, [])


async def test_a_message_at_every_limit_is_accepted(bot, group):
    full = keyboard(*[[key("я" * 32)] * 8] * 11, [key()] * 8, [key()] * 4)
    await bot.send_message(group.id, f"<b>{'🎲' * 2047}&lt;&amp;</b>", reply_markup=full)
    [message] = group.messages
    assert (message.text, len(message.buttons)) == ("🎲" * 2047 + "<&", 100)


async def test_entities_count_utf16_units_of_the_trimmed_text(bot, group):
    source = "\n🎲 <b>a<i>&#1103;</i></b> & <blockquote expandable>/go <code>/no</code></blockquote> "
    sent = await bot.send_message(group.id, source)
    assert sent.text == "🎲 aя & /go /no"
    assert [(e.type, e.offset, e.length) for e in sent.entities] == [
        ("bold", 3, 2),
        ("italic", 4, 1),
        ("expandable_blockquote", 8, 7),
        ("bot_command", 8, 3),
        ("code", 12, 3),
    ]


async def test_the_bot_writes_only_where_it_is_welcome(telegram, bot, anna, group):
    with pytest.raises(TelegramForbiddenError, match="can't initiate conversation"):
        await bot.send_message(anna.id, "тайна")
    telegram.press_start(anna)
    await bot.send_message(anna.id, "тайна")
    telegram.block(anna)
    with pytest.raises(TelegramForbiddenError, match="blocked by the user"):
        await bot.send_message(anna.id, "тайна")
    anna.deactivated = True
    with pytest.raises(TelegramForbiddenError, match="user is deactivated"):
        await bot.send_message(anna.id, "тайна")
    telegram.kick_bot(anna, group)
    with pytest.raises(TelegramForbiddenError, match="kicked from the group chat"):
        await bot.send_message(group.id, "x")
    assert (len(telegram.private(anna).bot_messages), telegram.bugs) == (1, [])


async def test_an_edit_must_change_something_and_drops_buttons_it_does_not_repeat(telegram, bot, group):
    sent = await bot.send_message(group.id, "a", reply_markup=keyboard([key()]))
    with pytest.raises(TelegramBadRequest, match="message is not modified"):
        await sent.edit_text("a", reply_markup=sent.reply_markup)
    await sent.edit_reply_markup(reply_markup=keyboard([key("y")]))
    [message] = group.messages
    assert message.button("Да").data == "y"
    await sent.edit_text("<i>b</i>")
    assert (message.text, message.html, message.buttons) == ("b", "<i>b</i>", [])
    await sent.delete()
    with pytest.raises(TelegramBadRequest, match="message to edit not found"):
        await sent.edit_text("c")
    assert (len(telegram.writes(group)), telegram.bugs) == (4, [])


async def test_a_force_reply_cannot_be_edited(bot, group):
    sent = await bot.send_message(group.id, "Имя?", reply_markup=ForceReply())
    with pytest.raises(TelegramBadRequest, match="can't be edited"):
        await sent.edit_text("x")


async def test_a_reply_needs_its_message_unless_told_otherwise(bot, group):
    with pytest.raises(TelegramBadRequest, match="message to be replied not found"):
        await bot.send_message(group.id, "x", reply_parameters=ReplyParameters(message_id=9))
    lenient = ReplyParameters(message_id=9, allow_sending_without_reply=True)
    assert (await bot.send_message(group.id, "x", reply_parameters=lenient)).reply_to_message is None


async def test_pinning_and_deleting_others_messages_take_an_admin(telegram, bot, take, anna, group):
    board, said = await bot.send_message(group.id, "Сцена"), telegram.say(anna, group, "привет")
    with pytest.raises(TelegramBadRequest, match="not enough rights"):
        await board.pin()
    with pytest.raises(TelegramBadRequest, match="can't be deleted"):
        await bot.delete_message(group.id, said.id)
    telegram.promote_bot(anna, group)
    await board.pin()
    assert group.pinned.text == (await take())[-1].message.pinned_message.text == "Сцена"
    await board.unpin()
    assert group.pinned is None


async def test_members_have_their_statuses(telegram, bot, anna):
    admin, player, stranger = (telegram.user(name) for name in "АБВ")
    chat = telegram.group("Стол", anna, admin, player)
    telegram.make_admin(admin, chat)
    statuses = [
        (await bot.get_chat_member(chat.id, user.id)).status for user in (anna, admin, player, stranger)
    ]
    assert statuses == ["creator", "administrator", "member", "left"]


async def test_files_keep_their_bytes_and_names(telegram, bot, group):
    sent = await bot.send_document(
        group.id, BufferedInputFile(b"\0\xff", "наш стол.json"), caption="x" * 1024
    )
    assert (sent.document.file_name, telegram.content(group.messages[0])) == ("наш стол.json", b"\0\xff")
    with pytest.raises(TelegramBadRequest, match="caption is too long"):
        await bot.send_document(group.id, sent.document.file_id, caption="x" * 1025)
    Image.new("RGB", (30, 20)).save(png := io.BytesIO(), "PNG")
    [size] = (await bot.send_photo(group.id, BufferedInputFile(png.getvalue(), "a.png"))).photo
    assert (size.width, size.height) == (30, 20)
    with pytest.raises(TelegramBadRequest, match="IMAGE_PROCESS_FAILED"):
        await bot.send_photo(group.id, BufferedInputFile(b"no picture", "a.png"))


async def test_a_tap_is_answered_briefly_once_and_in_time(telegram, bot, anna, group):
    await bot.send_message(group.id, "a", reply_markup=keyboard([key()]))
    tap, late = (telegram.tap(anna, group.messages[0], "Да") for _ in range(2))
    with pytest.raises(TelegramBadRequest, match="MESSAGE_TOO_LONG"):
        await bot.answer_callback_query(tap.id, "я" * 201)
    toast, _ = await asyncio.gather(telegram.toast(tap), bot.answer_callback_query(tap.id, "я" * 200, True))
    assert toast == Toast("я" * 200, alert=True, url=None)
    with pytest.raises(TelegramBadRequest, match="query is too old"):
        await bot.answer_callback_query(tap.id)
    late.time -= 16
    with pytest.raises(TelegramBadRequest, match="query is too old"):
        await bot.answer_callback_query(late.id)


async def test_an_inline_answer_holds_fifty_results(telegram, bot, take, anna):
    query = telegram.inline_query(anna, "раны")
    [update] = await take()
    content = InputTextMessageContent(message_text="<b>Раны</b>")
    results = [
        InlineQueryResultArticle(id=str(n), title="Раны", input_message_content=content) for n in range(51)
    ]
    with pytest.raises(TelegramBadRequest, match="RESULTS_TOO_MUCH"):
        await bot.answer_inline_query(update.inline_query.id, results)
    await bot.answer_inline_query(update.inline_query.id, results[:50])
    answer = await telegram.inline_answer(query)
    assert (len(answer["results"]), answer["results"][0]["text"], answer["cache_time"]) == (50, "Раны", 300)


async def test_command_menus_go_by_scope_then_language(telegram, bot, anna, group):
    def menu(name):
        return [BotCommand(command=name, description="…")]

    await bot.set_my_commands(menu("any"))
    await bot.set_my_commands(menu("russian"), language_code="ru")
    await bot.set_my_commands(menu("group"), BotCommandScopeAllGroupChats())
    ann = telegram.user("Ann", language="en")
    places = [(anna, group), (anna, telegram.private(anna)), (ann, telegram.private(ann))]
    assert [telegram.command_menu(*place)[0]["command"] for place in places] == ["group", "russian", "any"]
    for name in ("бросок", "Roll", "x" * 33):
        with pytest.raises(TelegramBadRequest, match="BOT_COMMAND_INVALID"):
            await bot.set_my_commands(menu(name))


async def test_writes_of_all_kinds_share_the_flood_limit(telegram, bot, anna):
    telegram.flood.on, telegram.flood.minute = True, 3600
    forum = telegram.group("Ф", anna, forum=True, bot_admin=True)
    for name in "АБ":
        sent = await bot.send_message(forum.id, "a", message_thread_id=telegram.topic(anna, forum, name))
        for write in (sent.edit_text("b"), sent.pin(), sent.unpin(), sent.delete()):
            await write
    with pytest.raises(TelegramRetryAfter, match="retry after"):
        await bot.send_message(forum.id, "x")
    assert (len(telegram.writes(forum)), forum.messages) == (10, [])


async def test_a_fault_strikes_before_or_after_the_effect(telegram, bot, group):
    telegram.fail(429, method="sendMessage", chat=group, retry_after=7)
    telegram.fail(500, method="sendMessage", after=True)
    await bot.get_me()
    with pytest.raises(TelegramRetryAfter, match="retry after 7"):
        await bot.send_message(group.id, "lost")
    with pytest.raises(TelegramServerError):
        await bot.send_message(group.id, "kept")
    await bot.send_message(group.id, "fine")
    assert [message.text for message in group.messages] == ["kept", "fine"]
    assert [(call.status, call.done) for call in telegram.calls[1:]] == [
        (429, False),
        (500, True),
        (200, True),
    ]


async def test_a_hanging_call_goes_on_when_cleared(telegram, bot, group):
    fault = telegram.hang(chat=group)
    sending = asyncio.create_task(bot.send_message(group.id, "late"))
    await telegram.wait_for(lambda: fault.hits)
    assert group.messages == []
    fault.clear()
    assert (await telegram.next_message(group)).text == (await sending).text == "late"


async def test_an_outage_ends_the_long_poll_and_loses_no_update(telegram, bot, take, anna, group):
    poll = asyncio.create_task(bot.get_updates(timeout=20))
    await telegram.bot_listening()
    telegram.outage(True)
    telegram.say(anna, group, "/a")
    for call in (poll, bot.get_me()):
        with pytest.raises(TelegramServerError, match="Bad Gateway"):
            await call
    telegram.outage(False)
    assert [update.message.text for update in await take()] == ["/a"]
