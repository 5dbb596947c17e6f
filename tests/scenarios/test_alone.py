"""Alone, the story goes on: two adventures, open play, a drawn job, and a hero brought to a group."""

import random
import re

import pytest

from bot.features.files.campaign import read_campaign
from tests.evening import labels
from tests.scenarios.test_adventures import to_the_end

SHORT = """# Порог
Игра: {game}
## Дверь
Заперто.
Добыча: 7 кредитов, ключ
Стресс: +3
### Уйти
Дальше: Улица
## Улица
Светает.
Конец: хороший
"""


async def to_open_play(e, person, game="eden"):
    chat = e.private(person)
    await e.upload(person, "порог.md", SHORT.format(game=game).encode())
    await person.presses("button.play_alone", chat=chat)
    await e.tap(person, "Уйти", chat=chat)
    await person.presses("button.open_play", chat=chat)
    return chat


async def test_one_hero_goes_through_two_adventures_and_a_drawn_job(evening):
    e, vera, chat = evening, evening.vera, evening.private(evening.vera)
    await e.whisper(vera, "/play эдем")
    await e.whisper(vera, "/hero цель: свой сад")
    await e.whisper(vera, "/play")
    await to_the_end(e, vera, chat)
    ending = e.last(chat)
    await vera.presses("button.pick_growth", on=ending)
    await vera.picks("Взлом", chat=chat)
    await vera.opens("/sheet", chat)
    for key in ("button.correct", "eden.button.scars", "eden.button.give_trauma"):
        await vera.presses(key, chat=chat)
    await e.tap(vera, "Наугад", chat=chat)
    await e.whisper(vera, "/give мне зонтик")
    first, hero = await e.table(chat), await e.sheet("Вера", chat)
    assert len(hero.skills) == 5 and hero.traumas

    await e.restart()
    await vera.goes("button.sequel", chat=chat)
    second, carried = await e.table(chat), await e.sheet("Вера", chat)
    assert (second.id, second.script.title, second.open_play) == (first.id, "Пчела на зеро", False)
    assert (carried.id, carried.skills, carried.traumas, carried.vice) == (
        hero.id,
        hero.skills,
        hero.traumas,
        hero.vice,
    )
    assert (carried.wound, carried.stress) == (0, 0)
    assert second.state.story.belongings == first.state.story.belongings
    assert [c.name for c in second.state.characters if c.here] == ["Вера", "Тася"]
    assert "игру ведёт бот" in (await e.whisper(vera, "/undo")).text
    await e.whisper(vera, "/play")
    await to_the_end(e, vera, chat)
    assert "Мнемо-прорыв обходится" in e.heard(chat)

    await vera.presses("button.open_play", chat=chat)
    await vera.presses("button.job", chat=chat)
    before = (await e.table(chat)).state.story
    assert [(clock.filled, clock.size) for clock in before.clocks.all] == [(0, 4), (0, 4)]
    for _ in range(4):
        await e.whisper(vera, "/do взламываю замок")
        await e.tap(vera, e.last(chat).buttons[0].text, 6, on=e.last(chat))
    story = (await e.table(chat)).state.story
    assert "» сделано" in e.last(chat).text and not story.clocks.all
    assert story.lives.of(hero.id).growth == before.lives.of(hero.id).growth + 1
    assert [one.title for one in story.lives.of(hero.id).adventures] == ["Антоновка", "Пчела на зеро"]
    told = (await e.whisper(vera, "/recap всё")).text
    assert told.index("Антоновка") < told.index("Пчела на зеро") and told.count("Конец приключения") == 2
    assert "Лапшичная\n" in (await e.whisper(vera, "/log кастрюля")).text and "погоня" not in e.heard(chat)
    assert "Свободная игра\n" in (await e.whisper(vera, "/log взламываю")).text
    page = e.telegram.content(await e.whisper(vera, "/log")).decode()
    assert page.index("Лапшичная") < page.index("Крыша прачечной") < page.index("» сделано")
    await vera.undoes(chat)
    assert (await e.table(chat)).state.story.clocks.all[0].filled == 3


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_in_open_play_the_bot_plays_the_enemies_and_undo_and_export_work(evening, game):
    e, vera = evening, evening.vera
    chat = await to_open_play(e, vera, game)
    calm = (await e.table(chat)).state
    await e.whisper(vera, "/fight Бандит статист")
    await vera.undoes(chat)
    assert (await e.table(chat)).state == calm
    await e.whisper(vera, "/fight Бандит")
    for _ in range(80):
        if not ((state := (await e.table(chat)).state).fight or state.prompts):
            break
        assert not e.last(chat).buttons[0].text.startswith("🎩"), e.last(chat).text
        await e.tap(vera, e.last(chat).buttons[0].text, on=e.last(chat))
    assert not state.fight and "Что дальше?" in e.last(chat).text

    saved = await e.file(vera, "/export")
    await vera.goes("button.delete_adventure", "button.delete_for_good", chat=chat)
    await e.upload(vera, "game.json", saved.encode())
    back = await e.table(chat)
    assert (back.state.characters, back.state.story) == (state.characters, state.story)
    assert back.open_play and back.solo


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("дверь заперта?", [50], ["дверь заперта? — да.", "50%"]),
        ("дверь заперта?", [51], ["дверь заперта? — нет."]),
        ("Вряд ли, дверь заперта?", [26], ["🔮 дверь заперта? — нет.", "25%"]),
        ("дверь заперта? скорее всего", [75], ["дверь заперта? — да.", "75%"]),
        ("70% он врёт?", [66, 1], ["он врёт? — да.", "Поворот", "кто-то ещё"]),
        ("дверь заперта скорее всего", [100, 2], ["дверь заперта — нет.", "Шанс 75%", "Поворот"]),
        ("заряд выше 30%", [], ["Выберите шанс"]),
        ("дверь вряд ли заперта?", [], ["Выберите шанс"]),
        ("кто за дверью?", [], ["только «да» или «нет»"]),
        ("кто-то за дверью?", [1], ["— да."]),
        ("100% дождь?", [], ["99"]),
    ],
)
async def test_the_oracle(evening, typed, faces, told):
    await evening.open("eden", evening.kira)
    answer = (await evening.kira.says(f"/oracle {typed}", *faces)).text
    assert all(words in answer for words in told) and ("Поворот" in answer) == (len(faces) == 2)


async def test_a_hero_is_not_lost_to_another_adventure_unasked(evening):
    e, vera = evening, evening.vera
    chat = await to_open_play(e, vera)
    table = await e.table(chat)
    assert "пропадёт" in (await e.whisper(vera, "/play вестерн")).text
    asked = await e.whisper(vera, "/play эдем 2")
    assert await e.table(chat) == table
    await vera.presses("button.same_hero", on=asked)
    assert (await e.table(chat)).id == table.id
    await vera.presses("button.same_hero", on=asked)
    assert "Пчела на зеро" in e.heard(chat) and (await e.table(chat)).state.scene.number == 2


async def test_a_hero_comes_to_a_group_only_as_its_gm_was_shown_and_has_agreed(evening):
    e, vera = evening, evening.vera
    chat = await to_open_play(e, vera)
    await e.whisper(vera, "/hero прошлое: ушла через дверь")
    await e.open("eden", e.kira)
    asked = await vera.says("/bring")
    assert "ушла через дверь" in asked.text and "ключ" in asked.text and asked.rang == [e.gm.id]
    await vera.presses("button.admit", on=asked)
    await e.whisper(vera, "/give мне 1000 кредитов")
    assert "изменился" in await e.gm.presses("button.admit", on=asked)
    assert len((await e.table()).state.characters) == 1
    await vera.undoes(chat)

    await vera.presses("button.join")
    await vera.presses("button.bring")
    await e.gm.presses("button.admit")
    hero, story = await e.sheet("Вера"), (await e.table()).state.story
    assert (hero.player, hero.stress, hero.skills) == (vera.id, 0, (await e.sheet("Вера", chat)).skills)
    assert [item.count for item in story.belongings.of(hero.id)] == [7, 1]
    assert story.lives.of(hero.id).past == "ушла через дверь"
    assert "Лист" in labels(e.last())[0]
    await e.gm.undoes()
    assert len((await e.table()).state.characters) == 1
    assert "такого пока нет" in (await e.boris.says("/bring")).text


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_no_tap_in_open_play_fails_or_spoils_the_export(evening, game):
    e, vera, chance = evening, evening.vera, random.Random(game)
    chat, kept_off = await to_open_play(e, vera, game), re.compile("Удалить|риключение|Отложить|Язык|Закрыть")
    typed = (
        "/menu",
        "/job",
        "/fight Бандит",
        "/settings",
        "/sheet",
        "/evening",
        "/oracle",
        "/undo",
        "/scene Двор",
    )
    for n in range(220):
        card = e.last(chat)
        offered = [one for one in card.buttons if one.data and not kept_off.search(one.text)]
        if offered and n % 7:
            await e.forge(vera, card, chance.choice(offered).data)
        else:
            await e.whisper(vera, chance.choice(typed))
    table = await e.table(chat)
    assert table.open_play and table.moves > 20
    assert read_campaign(e.registry, (await e.file(vera, "/export")).encode()).table.state == table.state


async def test_the_second_western_shows_the_field_crossfire_and_frightening(evening):
    e, vera, chat = evening, evening.vera, evening.private(evening.vera)
    await e.whisper(vera, "/play сорок фуражек")
    await e.tap(vera, "Отдать ящику", 20, chat=chat)
    # Everyone misses in the first turn, so both scouts still stand when the one at the side fires.
    e.dice.will_show(*[2] * 40)
    await e.forge(vera, e.last(chat), e.last(chat).buttons[0].data)
    e.dice.script.clear()
    assert "ерекрёстный огонь" in e.heard(chat)
    while not (await e.table(chat)).state.fight or (await e.table(chat)).state.scene.title != "Кладбище":
        await e.tap(vera, e.last(chat).buttons[0].text, on=e.last(chat))
    assert any(message.file for message in e.cards(chat))
    await vera.presses("button.other", chat=chat)
    await vera.presses("western.button.scare", chat=chat)
    await vera.picks("Крикнуть", chat=chat)
    assert (await e.sheet("Вера", chat)).nice == 2


DEAL = """Игра: Эдем
## Дверь
Стресс: +5
### Повезёт
Сделка: 4
Дальше: Улица
### Вспомнить
Мнемо-прорыв: 2
Дальше: Улица
### Уйти
Дальше: Улица
## Улица
Конец:
"""


async def test_a_party_pays_for_a_deal_by_the_one_who_chose_it(evening):
    e = evening
    await e.say(e.kira, "/play эдем 2")
    await e.boris.presses("button.i_play")
    await e.kira.presses("button.begin_adventure")
    await e.tap(e.kira, "шатёр")
    await e.tap(e.kira, "Бросить")
    await e.tap(e.boris, "Вспомнить")
    assert [(await e.sheet(name)).stress for name in ("Кира", "Борис")] == [1, 2]


async def test_a_deal_that_would_fill_the_last_cell_is_not_offered(evening):
    e, chat = evening, evening.private(evening.vera)
    await e.upload(e.vera, "a.md", DEAL.encode())
    await e.vera.presses("button.play_alone", chat=chat)
    card = e.last(chat)
    assert "Повезёт — стресс +4: столько уже не выдержать" in card.text
    assert labels(card)[:2] == ["🧠 Вспомнить · стресс +2", "Уйти"]


async def test_a_gm_says_who_pays_for_a_deal(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden", e.kira, e.boris)
    await e.upload(e.gm, "a.md", DEAL.encode())
    for key in ("button.lead_it", "button.begin_adventure"):
        await e.gm.presses(key, chat=desk)
    assert "платит стрессом один герой" in (await e.gm.opens("/play", desk)).text
    await e.gm.presses("button.who_rolls", chat=desk)
    await e.gm.picks("Борис", chat=desk)
    await e.gm.picks("Вспомнить", chat=desk)
    assert [(await e.sheet(name)).stress for name in ("Кира", "Борис")] == [5, 7]


async def test_a_group_with_no_gm_goes_on_to_the_sequel_with_its_heroes(evening):
    e = evening
    await e.say(e.kira, "/play вестерн")
    await e.kira.presses("button.begin_adventure")
    await to_the_end(e, e.kira, e.group)
    hero = await e.sheet("Кира")
    assert not (await e.table()).open_play
    await e.boris.presses("button.sequel")
    assert (await e.table()).script.title == "Пианино к полудню"
    await e.kira.presses("button.sequel")
    assert (await e.table()).script.title == "Сорок фуражек" and (await e.sheet("Кира")).id == hero.id


async def test_a_question_in_open_play_is_offered_to_the_oracle_unless_it_is_about_the_rules(evening):
    chat = await to_open_play(evening, evening.vera)
    assert "Форсаж" in (await evening.whisper(evening.vera, "как работает форсаж?")).text
    await evening.whisper(evening.vera, "а дождь кончился?")
    await evening.vera.presses("button.ask_oracle", 70, chat=chat, n=75)
    assert "а дождь кончился? — да." in evening.last(chat).text
