"""Where Telegram may differ from what its documentation suggests."""

import itertools
import logging
import time

import pytest

from bot.operations import metrics
from bot.ui.texts import texts
from tests.evening import is_panel, labels

RU = texts("ru")


async def forum_with(e, *games):
    e.group = e.telegram.group("Клуб", e.gm, e.kira, e.boris, forum=True)
    topics = [e.telegram.topic(e.gm, e.group, name) for name in ("Город", "Прерия")[: len(games)]]
    for game, topic in zip(games, topics, strict=True):
        await e.say(e.gm, f"/newgame {game}", topic=topic)
    return topics


@pytest.mark.parametrize("topic_is", ["kept", "in_reply", "lost"])
async def test_an_unseen_command_in_a_forum_finds_its_senders_table(evening, topic_is):
    e = evening
    e.telegram.ephemeral_topic = topic_is
    _, prairie = await forum_with(e, "eden", "western")
    await e.say(e.kira, "/join", topic=prairie)
    menu = await e.say(e.kira, "/menu", topic=prairie)
    assert (menu.topic, menu.receiver, "Вестерн" in menu.text) == (prairie, e.kira.id, True)
    await e.tap(e.kira, "Мой лист", on=menu)
    assert "📋 Кира" in e.kira.panel().text


async def test_someone_at_two_tables_is_asked_and_their_answer_goes_to_the_one_that_asked(evening):
    e = evening
    e.telegram.ephemeral_topic = "lost"
    city, prairie = await forum_with(e, "eden", "western")
    for topic, name in ((prairie, "Прерия"), (city, "Город")):
        asked = await e.say(e.gm, "/menu", topic=topic)
        assert (asked.text, asked.topic, len(asked.buttons)) == (RU.plain("forum.which_table"), topic, 2)
        await e.tap(e.gm, name, on=asked)
        assert e.gm.panel().topic == topic
    for key in ("button.gm_menu", "button.scene", "button.next_scene"):
        await e.gm.presses(key, on=e.gm.panel())
    await e.gm.answers("Мост")
    titles = [(await e.table(topic=topic)).state.scene.title for topic in (city, prairie)]
    assert titles == ["Мост", ""]


async def test_where_topics_are_named_a_command_in_the_general_one_is_answered_there(evening):
    e = evening
    (city,) = await forum_with(e, "eden")
    await e.say(e.gm, "/menu", topic=city)
    asked = await e.say(e.gm, "/menu")
    assert (asked.text, asked.topic) == (RU.plain("forum.which_table"), None)
    await e.say(e.boris, "/newgame western")
    menu = await e.say(e.gm, "/menu")
    assert (menu.topic, "Вестерн" in menu.text) == (None, True)


async def test_a_reply_thread_that_claims_to_be_a_topic_is_none(evening):
    e = evening
    e.telegram.threads_as_topics = True
    e.group = e.telegram.group("Клуб", e.gm, e.kira, supergroup=True)
    await e.open("eden", e.kira)
    menu = await e.say(e.kira, "/menu", reply_to=e.last())
    assert e.telegram.wire(menu)["is_topic_message"]
    await e.tap(e.kira, "Мой лист", on=menu)
    assert "📋 Кира" in e.kira.panel().text


async def test_a_panel_is_sent_before_its_tap_is_answered(evening):
    e = evening
    e.telegram.answer_spends_tap = True
    await e.open("eden")
    e.telegram.hang(0.6, method="sendMessage")
    assert await e.kira.presses("button.join") == RU.plain("panel.opened")
    assert e.kira.panel().receiver == e.kira.id


@pytest.mark.parametrize("server", ["refused", "ignored"])
async def test_a_question_that_goes_public_keeps_its_buttons(evening, server):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.goes_as_gm("button.scene")
    e.telegram.ephemeral = server
    assert await e.gm.presses("button.next_scene") == ""
    question = e.gm.panel()
    # An older server gives no warning that it will post to everyone.
    assert (question.receiver, question.force_reply) == (0, server == "ignored")
    await e.gm.presses("button.back", on=question)
    assert e.gm.find("button.next_scene", on=e.gm.panel()) and not e.gm.panel().force_reply


async def test_a_panel_that_goes_public_is_not_said_to_be_unseen_and_is_logged_once(evening, caplog):
    def counted():
        return metrics.REFUSALS.labels("sendEphemeralMessage")._value.get()

    caplog.set_level(logging.INFO, "bot")
    e, before = evening, counted()
    e.telegram.ephemeral = "refused"
    await e.open("eden")
    e.telegram.answer_seconds = 0
    e.telegram.tap(e.kira, e.last(), e.kira.find("button.join", on=e.last()))
    await e.telegram.wait_for(
        lambda: any(c.method == "answerCallbackQuery" and c.status for c in e.telegram.calls)
    )
    e.telegram.answer_seconds = 15
    assert await e.boris.presses("button.join") == ""
    assert counted() - before == 2
    refused = sorted((r.method, r.why) for r in caplog.records if r.message == "Telegram refused a call")
    assert [method for method, _ in refused] == [
        "answerCallbackQuery",
        "pinChatMessage",
        "sendEphemeralMessage",
    ]
    assert "bot_not_admin" in refused[-1][1]


@pytest.mark.parametrize(("players", "more_messages"), [(5, 0), (7, 1), (11, 2)])
async def test_a_check_rings_everyone_once(evening, players, more_messages):
    e = evening
    party = [e.person(f"Игрок <{number}>") for number in range(players)]
    await e.open("eden", *party)
    before = len(e.cards())
    await e.gm.says("/check все 5")
    card, *calls = e.cards()[before:]
    assert sorted(user for message in (card, *calls) for user in message.rang) == [one.id for one in party]
    assert [call.reply_to for call in calls] == [card.id] * more_messages


@pytest.mark.parametrize("server", ["on", "refused"])
async def test_a_closed_topics_game_goes_on_in_the_general_one(evening, server):
    e = evening
    e.telegram.ephemeral = server
    (topic,) = await forum_with(e, "eden")
    await e.say(e.kira, "/join", topic=topic)
    e.telegram.close_topic(e.gm, e.group, topic)
    await e.whisper(e.gm, "/check Кира 4")
    assert e.last().topic is None
    await e.kira.presses("eden.button.choose_and_roll")
    assert (e.kira.panel().topic, bool(e.kira.panel().receiver)) == (None, server == "on")
    result = await e.kira.finishes_roll(4, skill="")
    assert (result.topic, "успех" in result.text) == (None, True)

    await e.say(e.gm, "/scene Мост", reply_to=result)
    assert (await e.table(topic=topic)).state.scene.title == "Мост"
    offer = await e.say(e.gm, "/scene Крыша")
    await e.tap(e.gm, "Город", on=offer)
    assert (await e.table()).state.scene.title == "Мост"


async def test_a_command_in_reply_to_content_that_aiogram_cannot_parse_is_carried_out(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    novelty = e.telegram.send_novelty(e.kira, e.group)
    await e.say(e.gm, "/check 5", reply_to=novelty)
    assert e.last().rang == [e.kira.id]
    e.telegram.send_novelty(e.kira, e.private(e.kira))
    await e.settle()


async def test_an_administrator_who_lacks_a_field_is_still_one(evening):
    e = evening
    e.telegram.admins_lack = ("can_send_welcome_messages", "can_post_stories")
    e.telegram.kick_bot(e.gm, e.group)
    e.telegram.add_bot(e.gm, e.group, admin=True)
    await e.settle()
    await e.tap(e.gm, "Эдем")
    e.telegram.make_admin(e.kira, e.group)
    e.telegram.leave(e.gm, e.group)
    await e.kira.says("/takeover")
    assert (await e.table()).gms == (e.kira.id,)


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return wait


def offers(e):
    return [message for message in e.cards() if "не видно панель" in message.text]


async def test_someone_who_sees_no_panel_is_offered_a_plain_one(evening, wait):
    e, kira = evening, evening.kira
    kira.old_app = True
    await e.open("eden")
    card = e.last()
    await kira.presses("button.join", on=card)
    assert not kira.panel()
    for _ in range(2):
        wait(3)
        await kira.presses("button.join", on=card)
    [offer] = offers(e)
    assert offer.rang == [kira.id]
    assert "панель" in await e.boris.presses("button.plain_panel", on=offer)
    await kira.presses("button.plain_panel", on=offer)
    await kira.presses("button.ready_character", on=offer)
    assert await e.sheet("Кира")
    await kira.presses("button.menu", on=e.board())
    assert is_panel(e.last()) and "✖️ Закрыть" in labels(e.last())


async def test_someone_who_sees_them_is_left_alone(evening, wait):
    e, kira = evening, evening.kira
    await e.open("eden", kira)
    await kira.presses("button.menu", on=e.board())
    wait(600)
    await kira.presses("button.menu", on=e.board())
    await kira.picks("Мой лист")
    for _ in range(2):
        wait(3)
        await kira.presses("button.menu", on=e.board())
    assert not offers(e)


async def profile_after_a_start(e):
    for _ in range(2):
        asked = len(e.telegram.calls)
        await e.restart()
        await e.telegram.wait_for(
            lambda asked=asked: any(
                call.method == "getMyDefaultAdministratorRights" and call.done
                for call in e.telegram.calls[asked:]
            )
        )
    return e.telegram.profile


async def test_the_bot_describes_itself_in_both_languages(evening):
    profile = await profile_after_a_start(evening)
    assert set(profile) == set(itertools.product(("description", "short_description"), ("", "en")))
    assert "ролевые игры" in profile["description", ""] and "role-playing" in profile["description", "en"]
    assert (await evening.telegram.wait_for(lambda: evening.telegram.suggested_rights))["can_pin_messages"]


async def test_what_the_owner_has_set_stays(evening):
    await evening.stop()
    evening.telegram.profile = {("description", ""): "Бот нашего клуба"}
    evening.telegram.suggested_rights = {"can_delete_messages": True}
    profile = await profile_after_a_start(evening)
    assert [text for (field, _), text in profile.items() if field == "description"] == ["Бот нашего клуба"]
    assert profile["short_description", "en"]
    assert evening.telegram.suggested_rights == {"can_delete_messages": True}


async def test_only_those_whom_the_owner_lists_open_tables(evening):
    e = evening
    e.telegram.rename(e.gm, "Марк", "Mark_GM")
    e.settings.table_openers = frozenset({"mark_gm", str(e.vera.id)})
    await e.restart()
    assert str(e.kira.id) in (await e.kira.says("/newgame eden")).text
    await e.open("eden", e.kira)
    campaign = await e.file(e.gm, "/export")
    elsewhere = e.telegram.group("Чужие", e.kira, e.vera)
    before = await e.snapshot()
    for command in ("/import", "/newgame"):
        assert str(e.kira.id) in (await e.say(e.kira, command, elsewhere)).text
    assert str(e.boris.id) in (await e.whisper(e.boris, "/play")).text
    assert (
        str(e.kira.id)
        in (await e.upload(e.kira, "игра.json", campaign.encode(), elsewhere, caption="/import")).text
    )
    shelf = await e.say(e.kira, "/play", elsewhere)
    assert str(e.kira.id) in await e.tap(e.kira, shelf.buttons[0].text, on=shelf)
    welcome = await e.whisper(e.boris, "/start")
    await e.tap(e.boris, welcome.buttons[0].text, on=welcome)
    assert f"<code>{e.boris.id}</code>" in e.last(e.private(e.boris)).html
    assert await e.snapshot() == before
    await e.say(e.vera, "/newgame western", elsewhere)
    assert (await e.table(elsewhere)).gms == (e.vera.id,)
