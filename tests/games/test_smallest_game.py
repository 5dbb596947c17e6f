"""A game supplies only what it has."""

from contextlib import suppress

import pytest
from babel.messages import Message

from bot.app import REGISTRY
from bot.features.files.campaign import read_campaign
from bot.language.locales import LANGUAGES
from bot.language.words import messages
from bot.ui.buttons import Step
from bot.ui.menus import main_menu
from bot.ui.page import Page
from bot.ui.registry import Registry
from bot.ui.texts import texts
from bot.ui.view import View
from rules.core.refusal import Refused
from rules.core.table import Actor
from tests.games.coin import MESSAGES, Coin, flow


@pytest.fixture
async def e(evening, monkeypatch):
    for language in LANGUAGES:
        for key, text in MESSAGES.items():
            monkeypatch.setitem(texts(language)._forms, key, [[(text, None, None, None)]])
            monkeypatch.setitem(messages(language)._messages, key, Message(key, text))
    evening.registry = Registry(REGISTRY.common, {**REGISTRY.flows, Coin(): [flow]})
    await evening.restart()
    await evening.open("монета")
    return evening


async def test_the_game_is_joined_played_undone_and_logged(e):
    await e.kira.joins()
    await e.boris.joins()
    card = await e.gm.calls_check("Кира", purpose="пройти по карнизу")
    assert f"tg://user?id={e.kira.id}" in card.html

    await e.tap(e.kira, "Бросить", 2)
    assert e.last().text == "Кира · орёл"
    assert not card.buttons

    await e.gm.says("/undo")
    await e.tap(e.kira, "Бросить", 1)
    assert "решка" in e.last().text
    await e.gm.says("/scene Крыша")
    assert "Крыша" in e.board().text
    assert "Борис" in e.board().text


async def test_the_common_panels_open_and_what_it_lacks_is_refused(e):
    await e.kira.joins()
    for person, command in ((e.kira, "/menu"), (e.kira, "/sheet"), (e.gm, "/settings"), (e.gm, "/scene")):
        assert await person.opens(command)
    assert "В этой игре такого нет" in (await e.kira.says("/check")).text


async def test_its_sheet_stress_and_fight_need_no_flow_of_their_own(e):
    await e.kira.joins()
    await e.kira.opens("/sheet")
    for label in ("Исправить", "Удача: 0", "Ставим 1"):
        await e.tap(e.kira, label)
    await e.gm.says("/fight Шулер")
    assert "0 → 2" in (await e.gm.says("/stress Шулер 2")).text
    assert "Стресс +1: бегство" in [button.text for button in (await e.gm.opens("/stress Шулер")).buttons]

    # Tails, and her luck of 1 makes it heads.
    await e.tap(e.kira, "Ударить: Шулер", 1)
    assert ((await e.sheet("Шулер")).stress, (await e.sheet("Шулер")).presence) == (3, "out")
    assert "Бой окончен" in (await e.gm.says("/fight конец")).text
    assert not (await e.table()).state.fight


async def test_a_contest_a_hidden_check_and_an_export_work_for_it(e):
    await e.kira.joins()
    await e.whisper(e.gm, "/start")
    await e.gm.says("/npc Барсук: торговец")
    await e.gm.says("/clock Тревога 4")
    e.dice.will_show(2)
    await e.gm.says("/check Кира против Барсука часы Тревога")
    await e.tap(e.kira, "Бросить", 1)
    assert (await e.table()).state.story.clocks.named("Тревога").filled == 1

    told = len(e.group.bot_messages)
    await e.whisper(e.gm, "/check Кира тайно")
    assert "Кира · " in e.heard(e.private(e.gm))
    assert len(e.group.bot_messages) == told
    assert (
        read_campaign(e.registry, (await e.file(e.gm, "/export")).encode()).table.state
        == (await e.table()).state
    )


async def test_every_step_that_the_menus_lead_to_is_drawn(e):
    await e.kira.joins()
    await e.boris.joins()
    await e.gm.says("/fight Шулер")
    view = View(e.registry, await e.table(), texts("ru"), Actor(e.gm.id, e.gm.name, behind_screen=True))
    steps, drawn = [main_menu()], set()
    while steps:
        step = steps.pop()
        if isinstance(step, Step) and not (step.is_action or type(step) in drawn):
            with suppress(Refused):
                page = step.run(view)
                drawn.add(type(step))
                steps += (
                    [b.payload for b in (*page.buttons, page.finish) if b]
                    if isinstance(page, Page)
                    else [page]
                )
    assert {"write_plan", "edit_field", "call_against", "stress_of"} <= {kind.__name__ for kind in drawn}
