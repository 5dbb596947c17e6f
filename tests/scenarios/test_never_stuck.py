"""Whoever the table waits for has a button that works."""

import random

import pytest

from bot.app import REGISTRY
from rules.core.engine import awaited
from tests.evening import labels
from tests.scenarios.random_player import RandomPlayer

SKILLS = {"eden": "Драка", "western": "Сила"}
# These move the table on for anyone, so they prove nothing.
NO_ANSWER = ("Отменить", "Меню", "Правило", "Закрыть", "Назад", "Мастеру…", "Положение", "Позиция")


async def answers(e, person, message, chance, depth=4):
    """Tries the message's buttons, and those of the panels that they open, until one makes a move."""
    before = await e.table()
    offered = [b for b in message.buttons if b.data and not any(word in b.text for word in NO_ANSWER)]
    is_gm = person.id in before.gms
    for button in sorted(offered, key=lambda b: (b.text.startswith("🎩") != is_gm, chance.random())):
        if button not in message.buttons or not e.group.holds(message):
            break
        shown = (panel := person.panel()) and (panel.serial, panel.text)
        await e.forge(person, message, button.data)
        if (await e.table()).state != before.state:
            return True
        opened = (panel := person.panel()) and (panel.serial, panel.text) != shown
        if opened and depth and await answers(e, person, panel, chance, depth - 1):
            return True
    return False


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(
    ("game", "with_gm"),
    [("eden", True), ("eden", False), ("western", True), ("western", False), ("d20", True)],
)
async def test_random_play_with_companions(evening, game, with_gm, players):
    e, chance, people = evening, random.Random(players), [evening.kira, evening.boris][:players]
    if with_gm:
        await e.open(game, *people)
    else:
        await e.kira.says(f"/play {game}")
        for person in people[1:]:
            await person.says("/join")
    for person in people:
        await person.says(f"/companion Пёс {person.name}")
    if not with_gm:
        await e.kira.presses("button.begin_adventure")
    turns, wanderer = 0, RandomPlayer(e, people, seed=players)
    for number in range(70):
        table = await e.table()
        if not table.unfinished:
            await e.kira.says(f"/play {game}")
            await e.kira.presses("button.new_hero")
            await e.kira.says("/companion Пёс")
            await e.kira.presses("button.begin_adventure")
        elif with_gm and number % 5 == 0:
            hero = chance.choice(table.state.characters[: 2 * players]).name
            typed = [
                f"/stress {hero} 5",
                f"/check {hero} {SKILLS.get(game, 'Ловкость')}",
                "/fight Бандит х2",
                f"/check все {SKILLS.get(game, 'Ловкость')}",
            ]
            await e.gm.says(chance.choice(typed))
        elif users := awaited(REGISTRY.games[table.game], table):
            person, turns = e.telegram.users[chance.choice(users)], turns + 1
            done = await answers(e, person, e.last(), chance)
            for _ in range(0 if done else 4):
                # Its card may be further up, and «Что ждёт» brings it back.
                panel = await person.goes("button.waiting")
                if done := bool(panel) and await answers(e, person, panel, chance):
                    break
            assert done, (person.name, e.last().text, labels(e.last()), table.state.prompts)
        elif with_gm:
            await wanderer.step() if number % 3 == 0 else None
        else:
            assert await answers(e, chance.choice(people), e.last(), chance), e.last().text
    assert turns > 10


async def test_the_western_card_asks_a_companion_and_its_buttons_act_for_it(evening):
    e = evening
    await e.open("western", e.kira)
    await e.kira.says("/companion Пёс")
    await e.gm.says("/fight Билл")
    await e.kira.presses("western.button.fire", 5, 5, 1)
    await e.kira.presses("button.other")
    assert "Пёс" in e.kira.panel().text
    await e.kira.presses("western.button.fire", 5, 5, 1)
    assert "action" in (await e.sheet("Пёс")).done


async def test_ones_own_companion_decides_an_overload_with_no_gm(evening):
    climb = "### Лезть\nПроверка: Взлом\nПровал: Ох.\nСтресс: +9\nВ любом случае: Свет"
    text = f"Игра: Эдем\n## Яма\n{climb}\n## Свет\nКонец:"
    vera, chat = evening.vera, evening.private(evening.vera)
    await evening.upload(vera, "a.md", text.encode())
    await vera.presses("button.play_alone", chat=chat)
    await evening.whisper(vera, "/companion Пёс")
    await evening.tap(vera, "Лезть", chat=chat)
    await evening.tap(vera, "Бросить", 1, chat=chat)
    await evening.tap(vera, "Реабилитация", chat=chat)
    assert "Конец приключения" in evening.last(chat).text


async def test_a_miss_with_a_check_open_says_that_the_turn_has_passed_and_calls_the_gm(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/fight Барсук")
    turn = e.last()
    await e.gm.says("/check все Взлом")
    seen = len(e.cards())
    await e.tap(e.kira, "Атаковать", 1, on=turn)
    assert any("Ход врагов" in card.text and f"user?id={e.gm.id}" in card.html for card in e.cards()[seen:])


async def test_leaving_and_joining_does_not_shorten_a_rehabilitation(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/stress Кира 9")
    await e.tap(e.gm, "Реабилитация")
    e.telegram.leave(e.kira, e.group)
    await e.settle()
    assert "со следующей сцены" in (await e.kira.says("/join")).text
    assert (await e.sheet("Кира")).presence == "out"
    await e.gm.says("/scene Утро")
    assert (await e.sheet("Кира")).here
