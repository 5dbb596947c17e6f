"""The bot says no more than the story needs, and asks for no tap or die that changes nothing."""

import re

import pytest

from bot.app import REGISTRY
from rules.eden.state import Wound
from tests.evening import labels

games = pytest.mark.parametrize("game", ("eden", "western"))


@games
async def test_a_new_table_is_offered_only_to_join_and_its_board_leads_to_undo(evening, game):
    e = evening
    await e.open(game)
    assert len(e.last().buttons) == 1 and e.gm.find("button.join", on=e.last())
    await e.kira.says("/join")
    await e.gm.says("/stress Кира 2")
    await e.gm.presses("button.gm_menu", on=e.board())
    await e.gm.presses("button.undo", on=e.gm.panel())
    assert (await e.sheet("Кира")).stress == 0


async def make_own(e, game):
    await e.open(game)
    await e.kira.presses("button.join")
    await e.kira.presses("button.own_character")
    await e.kira.answers("Молли")


async def test_an_eden_hero_is_announced_once_and_later_changes_each_time(evening):
    e = evening
    await make_own(e, "eden")
    told = len(e.cards())
    await e.kira.presses("eden.archetype.medic")
    await e.kira.picks(e.kira.panel().buttons[0].text)
    assert (await e.sheet("Молли")).vice and len(e.cards()) == told
    assert sum("Молли" in card.text for card in e.cards()) == 1
    await e.gm.says("/check Молли 4")
    await e.kira.rolls(5)
    told = len(e.cards())
    await e.kira.opens("/sheet")
    await e.kira.presses("eden.button.skills")
    await e.kira.presses("eden.archetype.shadow")
    assert len(e.cards()) == told + 1


async def test_a_western_hero_is_announced_once(evening):
    e = evening
    await make_own(e, "western")
    told, before = len(e.cards()), await e.sheet("Молли")
    await e.kira.picks("Сила")
    await e.kira.presses("button.number", n=before.strength + 1)
    assert (await e.sheet("Молли")).strength == before.strength + 1 and len(e.cards()) == told


@games
async def test_a_scene_is_summed_up_only_for_those_whom_it_marked(evening, game):
    e = evening
    await e.open(game, e.kira, e.boris)
    await e.gm.says("/scene Разговор")
    await e.gm.says("/scene Погоня")
    assert not any(card.file or "итоги" in card.text for card in e.cards())
    await e.gm.says("/stress Кира 2")
    await e.gm.says("/scene Привал")
    (chart,) = (card for card in e.cards() if card.file)
    assert "Кира: стресс 0 → 2" in chart.text and "Борис" not in chart.text


async def to_a_check(e, game):
    """Plays alone until a choice shows odds."""
    chat = e.private(e.kira)
    await e.whisper(e.kira, f"/play {game}")
    while not (odds := [label for label in labels(e.last(chat)) if "%" in label]):
        await e.tap(e.kira, labels(e.last(chat))[0], chat=chat)
    return chat, odds[0]


@games
async def test_a_lone_heros_check_is_one_tap(evening, game):
    chat, choice = await to_a_check(evening, game)
    await evening.tap(evening.kira, choice, 5, chat=chat)
    assert (await evening.table(chat)).seal.used


async def test_a_lone_hero_can_still_push_and_reach_the_menu(evening):
    e = evening
    chat, _ = await to_a_check(e, "eden")
    await e.kira.presses("button.other", chat=chat)
    assert e.kira.find("button.menu", on=e.kira.panel(chat))
    await e.kira.presses("button.way_slowly.eden", chat=chat)
    await e.kira.presses("eden.button.push", 3, 3, chat=chat)
    assert (await e.sheet("Кира", chat)).stress == 2


async def test_a_choice_whose_odds_have_changed_rolls_nothing(evening):
    e = evening
    chat, choice = await to_a_check(e, "western")
    card = e.last(chat)
    await e.kira.opens("/sheet", chat)
    await e.kira.presses("western.button.abilities", chat=chat)
    for label in labels(e.kira.panel(chat))[:6]:
        await e.kira.picks(label, chat=chat)
        await e.kira.presses("button.number", n=int(re.search(r"\d+", label)[0]) - 1, chat=chat)
    before = await e.table(chat)
    await e.tap(e.kira, choice, on=card)
    assert await e.table(chat) == before


@pytest.mark.parametrize(("level", "rolls"), [(Wound.LIGHT, False), (Wound.MEDIUM, True)])
async def test_resist_asks_for_a_die_only_if_a_success_buys_more(evening, level, rolls):
    e = evening
    await e.open("eden", e.kira)
    card = await e.gm.announces("Кира", level)
    assert labels(card)[1] == ("💪 Стойкость · 83%" if rolls else "💪 Без вреда · 1 стресс")
    if not rolls:
        await e.kira.buys_down("без вреда")
        hero = await e.sheet("Кира")
        assert (hero.wound, hero.stress, (await e.table()).seal.used) == (0, 1, 0)


@games
async def test_a_bare_command_shows_its_first_choices(evening, game):
    e = evening
    await e.open(game, e.kira, e.boris)
    card = await e.gm.says("/stress")
    await e.tap(e.gm, "Борис", on=card)
    assert "Борис" in e.gm.panel().text
    for name in REGISTRY.commands.keys() - {"play", "newgame", "undo"}:
        answer = await e.say(e.gm, f"/{name}", ephemeral=False)
        assert not answer or not re.fullmatch(r"\W*(Выбрать|Другое)…", " ".join(labels(answer))), name


@games
async def test_help_says_when_it_does_not_know(evening, game):
    e = evening
    await e.open(game, e.kira)
    for question in ("как купить машину", "как убрать уведомления", "почему бот тормозит"):
        assert (await e.kira.says(f"/help {question}")).text.startswith("Этого я не знаю")
    assert (await e.kira.says("/help что такое часы")).text.startswith("Часы и погони")
    assert (await e.kira.says("/help что такое стресс")).text.startswith("Стресс")
