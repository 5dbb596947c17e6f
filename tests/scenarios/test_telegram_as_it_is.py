import pytest

from bot.games import GAMES
from bot.practice.model import Message
from rules.core.engine import awaited
from tests.evening import is_board, labels


async def test_each_forum_topic_is_a_table_of_its_own(evening):
    telegram, gm, kira = evening.telegram, evening.gm, evening.kira
    forum = telegram.group("Клуб", gm, kira, forum=True)
    city, prairie = telegram.topic(gm, forum, "Город"), telegram.topic(gm, forum, "Прерия")
    await evening.say(gm, "/newgame eden", forum, topic=city)
    await evening.say(gm, "/newgame western", forum, topic=prairie)
    joined = await evening.say(kira, "/join", forum, topic=city)
    assert joined.topic == city
    assert not (await evening.table(forum, prairie)).state.characters
    assert "нет стола" in (await evening.say(kira, "/join", forum)).text
    assert "Клуб / Прерия" in (await evening.whisper(gm, "/scene Салун")).text
    assert evening.last(forum).topic == prairie
    assert "больше нет" in await evening.forge(gm, evening.last(forum), joined.button("Отменить").data)
    telegram.delete(joined)
    await evening.tap(kira, "Лист", on=joined)
    assert (evening.last(forum).topic, "Кира" in evening.last(forum).text) == (city, True)


async def test_a_reply_thread_is_not_a_topic(evening):
    evening.group = evening.telegram.group("Клуб", evening.gm, evening.kira, supergroup=True)
    await evening.open("eden")
    await evening.say(evening.kira, "/join", reply_to=evening.last())
    assert await evening.sheet("Кира")


async def test_the_same_game_goes_on_in_the_supergroup(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/check Кира 4")
    table = await evening.table()
    evening.group = evening.telegram.migrate(evening.gm, evening.group)
    await evening.settle()
    assert await evening.table() == table
    await evening.say(evening.kira, "/menu")
    await evening.tap(evening.kira, "Бросок на 4+")
    assert "успех" in await evening.tap(evening.kira, "без навыка", 4)
    await evening.whisper(evening.gm, "/stress Кира 1")
    assert "стресс" in evening.last().text
    assert len(labels(await evening.whisper(evening.gm, "/tables"))) == 1
    assert sum(map(is_board, evening.group.bot_messages)) == 1


async def test_a_form_left_in_the_old_group_edits_nothing_in_the_supergroup(evening):
    await evening.open("eden", evening.kira)
    form = await evening.say(evening.gm, "/menu")
    evening.group = evening.telegram.migrate(evening.gm, evening.group)
    while evening.group.last_id < form.id:
        await evening.say(evening.kira, "/roll")
    await evening.tap(evening.gm, "Настройки", on=form)
    assert "Настройки стола" in evening.last().text
    assert not any(message.edits for message in evening.cards())


@pytest.mark.parametrize("mask", [{"as_group": True}, {"as_channel": "Вестник"}])
async def test_whoever_posts_as_a_chat_can_roll_and_plays_by_taps(evening, mask):
    await evening.say(evening.gm, "/newgame eden", **mask)
    await evening.tap(evening.gm, "Эдем")
    assert (await evening.table()).gms == (evening.gm.id,)
    assert mask.get("as_channel", "Пятница") in (await evening.say(evening.kira, "/roll", **mask)).text
    before = await evening.snapshot()
    for command in ("/join", "/undo", "/scene Мост", "/export", "/takeover", "/save удар 1d6"):
        assert "кнопки работают" in (await evening.say(evening.gm, command, **mask)).text
    assert await evening.snapshot() == before
    menu = await evening.say(evening.gm, "/menu", **mask)
    assert "только мастер" in await evening.tap(evening.kira, "Настройки", on=menu)
    await evening.tap(evening.gm, "Настройки", on=menu)
    assert "Настройки стола" in menu.text


async def test_what_is_not_meant_for_the_bot_gets_no_answer(evening):
    await evening.open("eden", evening.kira)
    telegram, card, heard = evening.telegram, evening.last(), evening.heard()
    evening.group.privacy = False
    for text in ("привет", "/roll@other_bot 1d6", "/weather", "/", "/ roll"):
        await evening.say(evening.kira, text)
    await evening.say(evening.kira, "/roll 1d6", forwarded_from=evening.boris)
    telegram.send_sticker(evening.kira, evening.group, reply_to=card)
    for user in (evening.kira, evening.gm):
        await evening.upload(user, "карта.pdf", b"%PDF", evening.group, reply_to=card)
    assert evening.heard() == heard
    assert "/help" in (await evening.say(evening.kira, "/weather@uchast_bot")).text


async def test_a_gif_is_not_taken_for_a_file(evening):
    await evening.open("eden")
    desk, file = evening.private(evening.gm), evening.telegram.store("document", "cat.mp4", b"\0")
    gif = {"animation": file.wire()["document"] | {"width": 1, "height": 1, "duration": 1}}
    evening.telegram.post(desk, Message(evening.gm.id, file=file, extra=gif))
    await evening.settle()
    assert "только текст" in evening.last(desk).text


async def test_russian_commands_work_where_telegram_delivers_them(evening):
    evening.group.privacy = False
    await evening.say(evening.gm, "/игра Эдем")
    for command, words in {
        "/вступить Искра": "Искра за столом", "/лист": "Порок", "/меню": "Сцена 1", "/помощь": "/sheet",
        "/правило форсаж": "Форсаж", "/тайно": "бросает тайно", "/отмена": "не жду",
    }.items():  # fmt: skip
        assert words in (await evening.say(evening.kira, command)).text


async def test_an_edited_roll_is_not_rolled_again(evening):
    command = evening.telegram.say(evening.kira, evening.group, "/roll 1d6")
    evening.telegram.edit(command, "/roll 1d6+5")
    await evening.settle()
    assert len(evening.cards()) == 1


@pytest.mark.parametrize("second", ["kira", "gm"])
async def test_two_taps_on_one_button_make_one_move(evening, second):
    await evening.open("eden", evening.kira)
    card = await evening.say(evening.gm, "/check Кира 4")
    moves = (await evening.table()).moves
    taps = [
        evening.telegram.tap(user, card, "без навыка") for user in (evening.kira, getattr(evening, second))
    ]
    toasts = [(await evening.telegram.toast(tap)).text for tap in taps]
    assert ["🎲" in toast for toast in toasts] == [True, False]
    assert toasts[1]
    assert (await evening.table()).moves == moves + 1


async def test_a_deleted_board_comes_back(evening):
    await evening.open("eden", evening.kira)
    evening.telegram.delete(evening.board())
    await evening.say(evening.boris, "/join")
    assert "Борис" in evening.board().text


async def test_a_question_waits_through_stickers_and_other_peoples_replies(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.kira, "/sheet")
    question = await evening.walk(evening.kira, "Имя и участие", "Переименовать")
    assert not await evening.say(evening.boris, "Чужое имя", reply_to=question)
    for send in (evening.telegram.send_sticker, evening.telegram.send_photo):
        send(evening.kira, evening.group, reply_to=question)
        await evening.settle()
        assert "нужен текст" in evening.last().text
    await evening.answer(evening.kira, "Искра")
    assert await evening.sheet("Искра")


async def test_cancel_ends_a_question(evening):
    await evening.open("eden")
    question = await evening.walk(evening.gm, "Сцена", "с названием")
    assert "больше не жду" in (await evening.say(evening.gm, "/cancel")).text
    assert not await evening.say(evening.gm, "Мост", reply_to=question)


async def test_a_kicked_bot_keeps_the_table_and_what_it_had_to_say(evening):
    await evening.open("eden", evening.kira)
    evening.telegram.kick_bot(evening.gm, evening.group)
    await evening.whisper(evening.gm, "/scene Мост")
    evening.telegram.add_bot(evening.gm, evening.group)
    await evening.settle()
    assert "Мост" in evening.last().text
    assert await evening.sheet("Кира")


async def test_a_bot_added_to_a_new_group_offers_a_game(evening):
    evening.telegram.kick_bot(evening.gm, evening.group)
    evening.telegram.add_bot(evening.gm, evening.group)
    await evening.settle()
    await evening.tap(evening.kira, "Вестерн")
    assert (await evening.table()).gms == (evening.kira.id,)


async def test_a_person_is_known_by_id_whatever_their_name_becomes(evening):
    await evening.open("eden", evening.kira)
    evening.telegram.rename(evening.kira, "Марк", "mark")
    assert "только мастер" in (await evening.say(evening.kira, "/scene Мост")).text
    await evening.say(evening.kira, "/roll")
    assert "Кира · играет Марк" in (await evening.say(evening.kira, "/sheet")).text


@pytest.mark.parametrize("game", ["eden", "western"])
@pytest.mark.parametrize("how", ["leaves the chat", "is removed"])
async def test_nothing_waits_for_a_fighter_who_goes_on_their_own_turn(evening, game, how):
    await evening.open(game, evening.kira, evening.boris, evening.vera)
    await evening.say(evening.gm, "/fight Бандит")
    if how == "is removed":
        await evening.say(evening.gm, "/sheet Кира")
        await evening.walk(evening.gm, "Имя и участие", "Закончить", "Удалить лист")
    else:
        evening.telegram.leave(evening.kira, evening.group)
        await evening.settle()
    offered = "".join(labels(await evening.walk(evening.boris, "Текущий ход")))
    assert "Борис" in offered
    assert "Кира" not in offered
    assert set(awaited(GAMES[game].game, await evening.table())) - {evening.gm.id} == {
        evening.boris.id,
        evening.vera.id,
    }


async def test_a_player_who_comes_back_finds_their_sheet(evening):
    await evening.open("western", evening.kira)
    sheet = await evening.sheet("Кира")
    evening.telegram.leave(evening.kira, evening.group)
    await evening.settle()
    assert "не за столом" in (await evening.whisper(evening.kira, "/sheet")).text
    evening.telegram.join(evening.kira, evening.group)
    await evening.say(evening.kira, "/join")
    assert await evening.sheet("Кира") == sheet
