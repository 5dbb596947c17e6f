import time

import pytest

from bot.storage.connection import PREFIX
from tests.evening import labels


async def role_of(gm, name):
    await gm.goes_as_gm("button.settings", "button.gms")
    await gm.picks(name)
    return gm.panel()


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_player_cannot_type_the_gms_moves(evening, game):
    await evening.open(game, evening.kira, evening.boris)
    before = await evening.snapshot()
    for command in (
        "/scene Мост", "/fight Бандит", "/stress Борис 2", "/undo", "/dice 6", "/settings", "/export",
        "/import", "/whisper",
    ):  # fmt: skip
        for chat in (evening.group, evening.private(evening.kira)):
            assert "мастер" in (await evening.say(evening.kira, command, chat)).text, command
    assert await evening.snapshot() == before


async def test_a_button_says_whose_it_is_and_the_gm_may_answer_for_anyone(evening):
    await evening.open("eden", evening.kira, evening.boris)
    card = await evening.say(evening.gm, "/check Кира 4")
    assert "Кира" in await evening.tap(evening.boris, card.buttons[0].text)
    assert evening.last() is card
    assert "успех" in (await evening.gm.rolls(4)).text


async def test_a_second_newgame_wipes_nothing_without_the_gms_confirmation(evening):
    evening.telegram.promote_bot(evening.gm, evening.group)
    await evening.open("eden", evening.kira)
    before = await evening.snapshot()
    assert "её ведёт Марк" in (await evening.say(evening.kira, "/newgame western")).text
    await evening.say(evening.gm, "/newgame western")
    assert await evening.tap(evening.kira, "Стереть")
    await evening.tap(evening.gm, "Оставить")
    assert await evening.snapshot() == before
    old_board = evening.board()
    await evening.say(evening.gm, "/newgame western")
    await evening.tap(evening.gm, "Стереть")
    table = await evening.table()
    assert (table.game, table.state.characters) == ("western", ())
    assert "больше нет" in await evening.boris.presses("button.menu", on=old_board)
    assert old_board not in evening.group.messages
    assert "Вестерн" in evening.group.pinned.text


async def test_the_game_is_chosen_by_whoever_asked(evening):
    await evening.say(evening.gm, "/newgame")
    assert "кто отправил" in await evening.tap(evening.kira, "Эдем")
    await evening.tap(evening.gm, "Эдем")
    assert (await evening.table()).gms == (evening.gm.id,)


async def test_a_second_gm_gets_the_secrets_but_cannot_unseat_the_first(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.whisper(evening.kira, "/start")
    await role_of(evening.gm, "Кира")
    await evening.gm.presses("button.add_gm")
    await evening.say(evening.boris, "/gmroll 1d6 карман")
    assert all("карман" in evening.heard(evening.private(gm)) for gm in (evening.gm, evening.kira))
    panel = await role_of(evening.kira, "Марк")
    assert not any(evening.kira.find(key, on=panel) for key in ("button.dismiss_gm", "button.unseat"))
    await role_of(evening.gm, "Кира")
    await evening.gm.presses("button.dismiss_gm")
    assert "только мастер" in (await evening.whisper(evening.kira, "/whisper")).text


async def test_the_gm_hands_the_table_over(evening):
    await evening.open("eden", evening.kira)
    await role_of(evening.gm, "Кира")
    await evening.gm.presses("button.hand_over")
    assert (await evening.table()).gms == (evening.kira.id,)
    assert "только мастер — Кира" in (await evening.say(evening.gm, "/scene Мост")).text


async def test_only_an_admin_takes_over_and_only_from_a_gm_who_has_gone(evening):
    await evening.open("eden", evening.kira)
    evening.telegram.make_admin(evening.vera, evening.group)
    assert "только администратор" in (await evening.say(evening.kira, "/takeover")).text
    assert "Мастер ещё в чате" in (await evening.say(evening.vera, "/takeover")).text
    table = await evening.table()
    await evening.redis.hset(f"{PREFIX}table:{table.id}", "gm_seen", int(time.time()) - 15 * 24 * 3600)
    await evening.say(evening.vera, "/newgame")
    await evening.tap(evening.vera, "Принять стол")
    assert "Вера, администратор чата, принимает стол" in evening.last().text


async def test_a_takeover_gives_the_sheets_but_not_the_old_secrets(evening):
    await evening.open("eden", evening.kira)
    for command in ("/note предатель", "/whisper Кира предатель", "/roll 1d6 предатель"):
        hidden = await evening.whisper(evening.gm, command)
    sheet = await evening.sheet("Кира")
    evening.telegram.leave(evening.gm, evening.group)
    evening.telegram.make_admin(evening.vera, evening.group)
    await evening.say(evening.vera, "/takeover")
    assert await evening.sheet("Кира") == sheet
    for command in ("/log", "/export"):
        assert "предатель" not in await evening.file(evening.vera, command)
    notes = await evening.whisper(evening.vera, "/note")
    assert "нечего" in await evening.forge(evening.vera, notes, hidden.button("Раскрыть").data)
    assert "нечего" in (await evening.say(evening.vera, "/undo")).text
    assert "предатель" not in evening.heard(evening.private(evening.vera)) + evening.heard()
    for command in ("/export", "/log", "/menu", "/scene Мост"):
        assert "не за столом" in (await evening.whisper(evening.gm, command)).text
    assert "больше нет" in await evening.gm.presses("button.reveal", on=hidden)


async def test_a_gm_of_two_tables_always_sees_which_one_the_private_chat_acts_on(evening):
    await evening.open("eden")
    saturday, desk = evening.telegram.group("Суббота", evening.gm), evening.private(evening.gm)
    await evening.say(evening.gm, "/newgame western", saturday)
    assert (await evening.whisper(evening.gm, "/note раз")).text.startswith("🎭 Суббота · Вестерн")
    assert "✅ Суббота · Вестерн" in labels(await evening.whisper(evening.gm, "/tables"))
    await evening.tap(evening.gm, "Пятница", chat=desk)
    assert (await evening.whisper(evening.gm, "/note два")).text.startswith("🎭 Пятница · Эдем")
    assert [note.text for note in (await evening.table()).notes] == ["два"]


async def test_the_link_to_the_private_chat_turns_it_to_that_table_for_members_only(evening):
    await evening.open("eden")
    await evening.say(evening.gm, "/newgame western", evening.telegram.group("Суббота", evening.gm))
    payload = (await evening.say(evening.gm, "/help")).button("Открыть личку").url.split("=")[1]
    await evening.whisper(evening.gm, f"/start {payload}")
    assert "Пятница" in (await evening.whisper(evening.gm, "/note раз")).text
    assert "Пятница" not in (await evening.whisper(evening.vera, f"/start {payload}")).text


@pytest.mark.parametrize("answer", ["no such member", "left"])
async def test_a_gm_whom_telegram_cannot_vouch_for_is_not_taken_for_gone(evening, answer):
    """It says «left» of an anonymous admin too."""
    await evening.open("eden")
    evening.telegram.promote_bot(evening.gm, evening.group)
    evening.telegram.make_admin(evening.vera, evening.group)
    if answer == "left":
        evening.group.members[evening.gm.id] = "left"
    else:
        del evening.telegram.users[evening.gm.id]
    assert "Не могу убедиться" in (await evening.vera.says("/takeover")).text
    assert (await evening.table()).gms == (evening.gm.id,)


async def test_a_gm_who_left_and_came_back_is_here(evening):
    await evening.open("eden")
    evening.telegram.make_admin(evening.vera, evening.group)
    evening.telegram.leave(evening.gm, evening.group)
    evening.telegram.join(evening.gm, evening.group)
    assert "Мастер ещё в чате" in (await evening.vera.says("/takeover")).text


async def test_someone_unseated_loses_the_table_in_private(evening):
    await evening.open("eden", evening.kira)
    await role_of(evening.gm, "Кира")
    await evening.gm.presses("button.unseat")
    assert "не за столом" in (await evening.whisper(evening.kira, "/log")).text
