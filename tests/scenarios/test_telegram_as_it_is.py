import pytest

from bot.app import REGISTRY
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
    assert "больше нет" in await evening.forge(gm, evening.last(forum), joined.button("Лист").data)
    telegram.delete(joined)
    await evening.tap(kira, "Лист", on=joined)
    assert (kira.panel(forum).topic, "Кира" in kira.panel(forum).text) == (city, True)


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
    await evening.kira.goes("button.waiting")
    await evening.kira.presses("eden.button.choose_and_roll")
    assert "успех" in (await evening.kira.finishes_roll(4, skill="")).text
    await evening.whisper(evening.gm, "/stress Кира 1")
    assert "стресс" in evening.last().text
    assert len(labels(await evening.whisper(evening.gm, "/tables"))) == 1
    assert sum(map(is_board, evening.group.bot_messages)) == 1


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
    for person in (evening.kira, evening.gm):
        await person.presses("button.menu", on=menu)
        assert bool(person.find("button.gm_menu", on=person.panel())) == (person is evening.gm)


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
    card = await evening.say(evening.gm, "/check Кира 4 Драка")
    moves = (await evening.table()).moves
    taps = [
        evening.telegram.tap(user, card, card.buttons[0]) for user in (evening.kira, getattr(evening, second))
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
        await evening.gm.removes("Кира")
    else:
        evening.telegram.leave(evening.kira, evening.group)
        await evening.settle()
    offered = (await evening.boris.goes("button.waiting")).text
    assert "Борис" in offered
    assert "Кира" not in offered
    assert set(awaited(REGISTRY.games[game], await evening.table())) - {evening.gm.id} == {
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


async def test_a_panel_left_in_the_old_group_edits_nothing_in_the_supergroup(evening):
    evening.telegram.ephemeral = "ignored"
    await evening.open("eden", evening.kira)
    panel = await evening.gm.opens("/settings")
    evening.group = evening.telegram.migrate(evening.gm, evening.group)
    while evening.group.last_id < panel.id:
        await evening.say(evening.kira, "/roll")
    await evening.gm.presses("button.reminders", on=panel)
    assert "напомнить" in evening.last().text
    assert not any(message.edits for message in evening.cards())


async def test_a_link_that_adds_the_bot_is_greeted_once(evening):
    evening.telegram.kick_bot(evening.gm, evening.group)
    evening.telegram.start_group(evening.gm, evening.group, "play")
    await evening.settle()
    assert len(evening.cards()) == 1


async def forum_with(evening, *games):
    telegram = evening.telegram
    evening.group = forum = telegram.group("Клуб", evening.gm, evening.kira, forum=True)
    await evening.whisper(evening.gm, "/start")
    topics = [telegram.topic(evening.gm, forum, f"Тема {game}") for game in games]
    for game, topic in zip(games, topics, strict=True):
        await evening.say(evening.gm, f"/newgame {game}", topic=topic)
    return topics


async def test_the_one_table_of_a_forum_goes_on_when_topics_are_switched_off(evening):
    (topic,) = await forum_with(evening, "eden")
    table = await evening.table(topic=topic)
    evening.telegram.topics_off(evening.group)
    assert "Кира за столом" in (await evening.kira.says("/join")).text
    assert (await evening.table()).id == table.id


async def test_of_several_such_tables_a_gm_is_asked_which(evening):
    await forum_with(evening, "eden", "western")
    evening.telegram.topics_off(evening.group)
    assert "перенести" in (await evening.kira.says("/join")).text
    assert "только мастер" in await evening.tap(evening.kira, "Вестерн")
    await evening.tap(evening.gm, "Вестерн")
    assert (await evening.table()).game == "western"


async def test_a_gm_whose_topic_is_gone_is_told_and_moves_the_table(evening):
    (topic,) = await forum_with(evening, "eden")
    evening.telegram.delete_topic(evening.group, topic)
    await evening.whisper(evening.gm, "/scene Мост")
    assert "не увидели" in evening.heard(evening.private(evening.gm))
    other = evening.telegram.topic(evening.gm, evening.group, "Новая")
    await evening.say(evening.gm, "/tables", topic=other)
    await evening.tap(evening.gm, "Эдем")
    await evening.whisper(evening.gm, "/scene Крыша")
    assert (evening.last().topic, evening.board().topic) == (other, other)


async def test_a_command_under_a_channels_post_is_answered_in_that_thread(evening):
    evening.group = evening.telegram.group("Обсуждение", evening.gm, evening.kira, supergroup=True)
    await evening.open("eden")
    post = evening.telegram.channel_post(evening.group, "Сегодня играем")
    for command in ("/roll", "/join", "/rule форсаж"):
        assert (await evening.say(evening.kira, command, reply_to=post)).thread == post.id
    await evening.kira.presses("button.again")
    assert evening.last().thread == post.id


async def test_outside_such_a_thread_a_card_quotes_no_old_command(evening):
    evening.group = evening.telegram.group("Клуб", evening.gm, evening.kira, supergroup=True)
    await evening.open("eden", evening.kira)
    assert not (await evening.gm.calls_check("Кира", difficulty=5)).reply_to
    assert not (await evening.kira.rolls(3)).reply_to
