"""A game supplies only what it has."""

import pytest
from babel.messages import Message

from bot.app import CATALOG
from bot.language.locales import LANGUAGES
from bot.language.words import messages
from bot.ui.catalog import Catalog
from bot.ui.texts import texts
from tests.games.coin import MESSAGES, CoinPresenter


@pytest.fixture
async def e(evening, monkeypatch):
    for language in LANGUAGES:
        for key, text in MESSAGES.items():
            monkeypatch.setitem(texts(language)._forms, key, [[(text, None, None, None)]])
            monkeypatch.setitem(messages(language)._messages, key, Message(key, text))
    evening.catalog = Catalog((*CATALOG.games.values(), CoinPresenter()), CATALOG.features)
    await evening.restart()
    await evening.open("монета")
    return evening


async def test_a_game_with_no_stress_is_joined_played_undone_and_logged(e):
    await e.kira.joins()
    await e.boris.joins()
    card = await e.gm.calls_check("Кира", purpose="пройти по карнизу")
    assert f"tg://user?id={e.kira.id}" in card.html

    await e.tap(e.kira, "Бросить", 2)
    assert e.last().text == "Кира · пройти по карнизу · орёл"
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
