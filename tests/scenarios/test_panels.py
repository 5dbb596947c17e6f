"""Panels: one person's steps, on any of three surfaces."""

import time

import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer

from bot.middlewares.updates import only_reads
from tests.evening import is_panel, labels

SURFACES = ["ephemeral", "ignored", "refused", "ordinary", "private"]


async def use(e, surface, *people):
    """Gives the chat in which each person's panels will appear."""
    if surface in ("ignored", "refused"):
        e.telegram.ephemeral = surface
    for person in people if surface in ("ordinary", "private") else ():
        await e.whisper(person, "/start")
        await person.says("/panel")
        await person.presses(f"button.surface.{surface}")
    return lambda person: e.private(person) if surface == "private" else e.group


@pytest.mark.parametrize("surface", SURFACES)
async def test_from_newgame_to_a_rolled_check_with_restarts_in_the_middle_of_panels(evening, surface):
    e, gm, kira = evening, evening.gm, evening.kira
    where = await use(e, surface, gm, kira)
    await gm.says("/newgame")
    await gm.presses("game", game="eden")
    await kira.joins()
    await e.boris.joins()

    await gm.presses("button.check")
    await gm.picks("Кира", chat=where(gm))
    await e.restart()
    await gm.presses("button.check_purpose", chat=where(gm))
    await e.restart()
    await gm.answers("вскрыть <щиток>", where(gm))
    await gm.picks("5+", chat=where(gm))
    card = e.last()
    assert "вскрыть <щиток>" in card.text
    assert f"tg://user?id={kira.id}" in card.html

    await e.tap(kira, card.buttons[0].text, on=card)
    panel = kira.panel(where(kira))
    assert bool(panel.receiver) == (surface == "ephemeral")
    await e.restart()
    await kira.finishes_roll(4, skill="Техника", chat=where(kira))
    assert all(words in e.last().text for words in ("вскрыть <щиток>", "успех"))
    assert not card.buttons


@pytest.mark.parametrize("surface", ["ephemeral", "ignored"])
async def test_two_peoples_panels_never_touch(evening, surface):
    e = evening
    await use(e, surface)
    await e.open("eden")
    for person in (e.kira, e.boris):
        await person.presses("button.join")
    await e.kira.presses("button.own_character")
    hers, his = e.kira.panel(), e.boris.panel()
    shown = (his.text, labels(his))

    await e.say(e.boris, "Чужое имя", reply_to=None if hers.receiver else hers)
    assert not (await e.table()).state.characters
    await e.kira.answers("Искра")
    assert "чужая панель" in await e.forge(e.kira, e.last(), his.buttons[0].data)
    assert (his.text, labels(his)) == shown
    await e.boris.presses("button.ready_character")
    assert [(c.name, c.player) for c in (await e.table()).state.characters] == [
        ("Искра", e.kira.id),
        ("Борис", e.boris.id),
    ]


async def test_an_ephemeral_panel_costs_the_group_no_write_and_ends_on_the_sheet(evening):
    await evening.open("eden")
    written = len(evening.telegram.writes(evening.group))
    assert "/panel" in await evening.kira.presses("button.join")
    assert len(evening.telegram.writes(evening.group)) == written
    await evening.kira.presses("button.ready_character")
    assert "📋 Кира" in evening.kira.panel().text
    assert not any(map(is_panel, evening.group.seen_by(evening.boris)))


async def test_a_panel_that_goes_on_after_a_move_stays_in_sight(evening):
    e = evening
    await e.open("eden")
    await e.kira.presses("button.join")
    await e.kira.presses("button.own_character")
    question = e.kira.panel()
    await e.kira.answers("Искра")
    await e.kira.picks("Медик")
    seen = e.group.seen_by(e.kira)
    # An ephemeral reply does not say what it answers, so the question cannot be deleted.
    assert list(filter(is_panel, seen)) == [question, e.kira.panel()]
    below = seen[seen.index(e.kira.panel()) + 1 :]
    assert len(below) <= 1
    assert all(len(card.buttons) <= 2 for card in below)


@pytest.mark.parametrize(("command", "choices"), [("/меню", 4), ("/check", 3)])
async def test_an_ordinary_command_gets_a_card_whose_choices_open_the_panel(evening, command, choices):
    await evening.open("eden", evening.kira, evening.boris)
    evening.group.privacy = False
    card = await evening.gm.says(command)
    assert (len(card.buttons), card.receiver) == (choices, 0)
    await evening.tap(evening.gm, card.buttons[0].text, on=card)
    assert evening.gm.panel().receiver == evening.gm.id


async def test_commands_that_only_open_a_panel_are_registered_as_ephemeral(evening):
    await evening.telegram.wait_for(lambda: len(evening.telegram.commands) == 4)
    menu = evening.telegram.command_menu(evening.gm, evening.group)
    unseen = {command["command"] for command in menu if command.get("is_ephemeral")}
    assert {"menu", "sheet", "settings"} <= unseen
    assert not {"roll", "check", "join"} & unseen


async def test_a_refusal_of_an_unseen_command_is_unseen_too(evening):
    await evening.open("eden", evening.kira)
    answer = await evening.kira.says("/settings")
    assert "только мастер" in answer.text
    assert answer.receiver == evening.kira.id


async def test_back_retraces_the_steps_and_close_takes_the_panel_away(evening):
    gm = evening.gm
    await evening.open("eden")
    first = (await gm.opens("/settings")).text
    assert "‹ Назад" not in labels(gm.panel())
    await gm.presses("button.reminders")
    await gm.presses("button.back")
    assert gm.panel().text == first
    stale = gm.panel()
    await gm.presses("button.close")
    assert not gm.panel()
    assert "уже закрыта" in await evening.forge(gm, evening.last(), stale.buttons[0].data)


async def test_an_older_panel_still_works_beside_a_newer_one(evening):
    gm, desk = evening.gm, evening.private(evening.gm)
    await evening.open("eden")
    older = await gm.opens("/settings", desk)
    await gm.opens("/note", desk)
    await gm.presses("button.reminders", on=older)
    assert "напомнить" in older.text


async def test_a_long_list_is_leafed_through(evening):
    await evening.open("eden")
    for number in range(30):
        await evening.whisper(evening.gm, f"/note заметка-{number}!")
    desk = evening.private(evening.gm)
    assert len((await evening.gm.opens("/note", desk)).buttons) == 14
    await evening.gm.picks("заметка-29!", chat=desk)
    assert evening.gm.panel(desk).text.endswith("заметка-29!")


async def test_a_panels_button_whose_terms_have_changed_redraws_and_does_nothing(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.goes_as_gm("button.settings", "button.gms")
    await e.gm.picks("Кира")
    e.telegram.leave(e.kira, e.group)
    await e.settle()
    assert "нет за столом" in await e.gm.presses("button.add_gm")
    assert (await e.table()).gms == (e.gm.id,)
    assert "Кира" not in labels(e.gm.panel())


@pytest.mark.parametrize("surface", ["ephemeral", "ordinary", "private"])
async def test_a_refused_answer_leaves_the_question_open(evening, surface):
    await evening.open("eden")
    chat = (await use(evening, surface, evening.gm))(evening.gm)
    await evening.gm.opens("/scene", chat)
    await evening.gm.presses("button.next_scene", chat=chat)
    assert "Слишком длинно" in (await evening.gm.answers("я" * 65, chat)).text
    evening.telegram.send_sticker(evening.gm, chat, reply_to=evening.gm.panel(chat))
    await evening.settle()
    assert "Пришлите картинку" in evening.gm.panel(chat).text
    await evening.gm.answers("Мост", chat)
    assert (await evening.table()).state.scene.title == "Мост"


@pytest.mark.parametrize("meanwhile", ["a command", "a refused command", "a tap", "an hour"])
async def test_a_question_ends_when_its_asker_does_anything_else(evening, meanwhile, monkeypatch):
    gm, desk = evening.gm, evening.private(evening.gm)
    await evening.open("eden", evening.kira)
    await gm.opens("/scene", desk)
    await gm.presses("button.next_scene", chat=desk)
    if meanwhile == "a tap":
        await gm.presses("button.sheet")
    elif meanwhile == "an hour":
        later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        await gm.says("/luck" if meanwhile == "a command" else "/log вчера")
    assert (await evening.whisper(gm, "форсаж")).text.startswith("Форсаж")
    assert not (await evening.table()).state.scene.title


async def test_cancel_ends_a_question(evening):
    await evening.open("eden")
    await evening.gm.opens("/scene")
    await evening.gm.presses("button.next_scene")
    assert "больше не жду" in (await evening.gm.says("/cancel")).text
    assert "в хронику они не попали" in (await evening.gm.answers("Мост")).text
    assert not (await evening.table()).state.scene.title
    assert "не жду ответа" in (await evening.gm.says("/cancel")).text


async def test_a_secret_step_moves_to_the_private_chat(evening):
    await evening.open("eden")
    await evening.whisper(evening.gm, "/note предатель")
    await evening.gm.goes_as_gm()
    assert "в личку" in await evening.gm.presses("button.desk")
    assert not evening.gm.panel()
    await evening.gm.presses("button.notes", chat=evening.private(evening.gm))
    assert "предатель" in "".join(labels(evening.gm.panel(evening.private(evening.gm))))
    assert "предатель" not in evening.heard()


async def test_a_handler_cannot_write_past_the_commit(evening):
    async with AiohttpSession(api=TelegramAPIServer.from_base(evening.telegram.url)) as session:
        session.middleware(only_reads)
        with pytest.raises(RuntimeError, match="sendMessage"):
            await Bot(evening.telegram.token, session).send_message(evening.group.id, "text")
