"""Heroes as people: their lives, growth, shared money and changing sides."""

import pytest

from rules.core.things import PARTY
from tests.evening import labels


async def life(e, name="Кира"):
    return (await e.table()).state.story.lives.of((await e.sheet(name)).id)


async def purses(e):
    state = (await e.table()).state
    names = {PARTY: "общее", **{c.id: c.name for c in state.characters}}
    return {names[item.owner]: item.count for item in state.story.belongings.all}


@pytest.mark.parametrize("game", ["eden", "western", "free"])
async def test_a_sheet_has_a_line_a_past_a_goal_and_a_portrait(evening, game):
    e = evening
    await e.open(game, e.kira, e.boris)
    await e.kira.says(
        "/hero Кто: врач <без> диплома\nпрошлое — Выросла в порту.\nСбежала.\nЦЕЛЬ: найти сестру"
    )
    picture = await e.kira.sends_picture("/hero")
    now = await life(e)
    assert (now.line, now.past, now.goal) == (
        "врач <без> диплома",
        "Выросла в порту.\nСбежала.",
        "найти сестру",
    )
    assert now.portrait.id == picture
    sheet = await e.boris.opens("/sheet Кира")
    assert all(words in sheet.text for words in ("врач <без> диплома", "Сбежала", "найти сестру"))
    await e.boris.presses("button.see_portrait")
    assert e.last().file.id == picture

    await e.upload(e.kira, "README.md", b"# text", caption="/hero")
    await e.boris.says("/hero Кира цель: сдаться")
    assert "300" in (await e.kira.says("/hero цель: " + "очень " * 60)).text
    assert await life(e) == now
    assert "найти сестру" in (await e.gm.says("/hero Кира цель: отомстить")).text
    await e.gm.undoes()
    assert await life(e) == now
    await e.gm.removes("Кира")
    assert not (await e.table()).state.story.lives.all


async def test_words_with_no_label_are_asked_about(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.kira.opens("/hero цель вернуть долг")
    assert not (await life(e)).line
    await e.kira.presses("button.life.goal")
    assert (await life(e)).goal == "вернуть долг"
    await e.kira.opens("/sheet")
    await e.kira.presses("button.life")
    await e.kira.presses("button.life.line")
    await e.kira.answers("курьер")
    assert (await life(e)).line == "курьер"


async def test_a_fifth_skill_is_one_pick_and_stays_when_one_is_swapped(evening):
    e = evening
    await e.open("eden", e.kira)
    four = {*(await e.sheet("Кира")).skills}
    await e.kira.opens("/sheet")
    await e.kira.presses("eden.button.skills")
    assert not e.kira.find("eden.button.add_skill", on=e.kira.panel())
    await e.gm.opens("/sheet Кира")
    await e.gm.presses("eden.button.skills")
    await e.gm.presses("eden.button.add_skill")
    await e.gm.picks("Взлом")
    assert {*(await e.sheet("Кира")).skills} == four | {5}
    await e.kira.presses("eden.button.swap_skill")
    await e.kira.picks("Взлом")
    await e.kira.picks("Обман")
    assert {*(await e.sheet("Кира")).skills} == four | {10}


async def test_growth_is_granted_in_one_step_and_taken_once(evening):
    e = evening
    await e.open("western", e.kira, e.boris)
    await e.kira.says("/grow Меткость")
    await e.gm.says("/grow Кира ловкость")
    assert (await e.sheet("Кира")).aim == 8
    await e.gm.says("/grow всем")
    for _ in range(2):
        await e.kira.says("/grow меткость")
    await e.gm.says("/grow Кире Сила")
    kira = await e.sheet("Кира")
    assert (kira.aim, kira.strength, (await life(e)).growth, (await life(e, "Борис")).growth) == (9, 9, 0, 1)
    await e.gm.undoes()
    assert (await e.sheet("Кира")).strength == 8
    for _ in range(4):
        await e.gm.says("/grow Борис")
    assert "в запасе уже 5" in (await e.gm.says("/grow Борис")).text


@pytest.mark.parametrize(
    ("who", "typed", "expected"),
    [
        ("Кира", "/split 100 кредитов", {"Кира": 33, "Борис": 33, "Вера": 33, "общее": 21}),
        ("Кира", "/split кредиты", {"Кира": 40, "Борис": 40, "Вера": 40}),
        ("Кира", "/split Кире и Борису 50", {"Кира": 25, "Борис": 25, "общее": 70}),
        ("Кира", "/split 500 кредитов", {"общее": 120}),
        ("Кира", "/split 2 кредита", {"общее": 120}),
        ("Марк", "/give всем поровну 10 кредитов", {"Кира": 3, "Борис": 3, "Вера": 3, "общее": 121}),
        ("Марк", "/give из общего 30 кредитов поровну", {"Кира": 10, "Борис": 10, "Вера": 10, "общее": 90}),
        # From the bag, or new money? It asks.
        ("Марк", "/split 90 кредитов", {"общее": 120}),
    ],
)
async def test_money_is_split_evenly(evening, who, typed, expected):
    e = evening
    await e.open("eden", e.kira, e.boris, e.vera)
    await e.gm.says("/give общее 120 кредитов")
    await e[who].says(typed)
    assert await purses(e) == expected


async def test_an_enemy_changes_sides_with_his_wound_and_back(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/fight Барсук +1, Пёс")
    await e.kira.presses("eden.button.attack", 4)
    assert not any("сторону" in label for label in labels(await e.kira.opens("/sheet Барсук")))
    await e.gm.opens("/sheet Барсук")
    await e.gm.presses("eden.button.to_heroes")
    state = (await e.table()).state
    assert [enemy.name for enemy in state.enemies] == ["Пёс"] and (await e.sheet("Барсук")).wound == 1
    await e.gm.opens("/sheet Барсук")
    await e.gm.presses("eden.button.to_enemies")
    assert [(one.name, one.bonus, one.wound) for one in (await e.table()).state.enemies][1] == (
        "Барсук",
        1,
        1,
    )
    await e.gm.undoes()
    await e.gm.opens("/sheet Пёс")
    await e.gm.presses("eden.button.to_heroes")
    assert not (await e.table()).state.fight


@pytest.mark.parametrize("name", ["Мадам Ю", "мадам"])
@pytest.mark.parametrize(
    ("button", "named"), [("button.say_unnamed", False), ("button.introduce_and_say", True)]
)
async def test_a_hidden_persons_name_is_not_posted_unasked(evening, name, button, named):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden", e.kira)
    await e.whisper(e.gm, "/npc Мадам Ю: хозяйка")
    await e.whisper(e.gm, f"/say {name}: Убирайтесь.")
    assert "Убирайтесь" not in e.heard()
    await e.gm.presses(button, chat=desk)
    assert "Убирайтесь" in e.heard() and ("адам" in e.heard()) == named
    assert ("адам" in await e.file(e.kira, "/log")) == named


async def test_a_deed_that_the_rules_refuse_is_no_part_of_the_chronicle(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/fight Барсук")
    await e.kira.presses("eden.button.attack", 1)
    await e.kira.says("/do стреляю в Барсука из-за стойки")
    await e.gm.says("/scene Утро")
    assert "такого нет" in (await e.kira.says("/log стойка")).text
    await e.kira.says("/do взламываю терминал")
    await e.gm.says("/scene День")
    assert "взламываю" in (await e.kira.says("/log терминал")).text


async def test_a_pasted_sheet_has_its_life_and_grows_in_a_game_from_a_file(evening):
    e = evening
    await e.open("d100")
    await e.kira.says("/join Харви\nВнимательность 60\nЦель: дописать статью\nПрошлое: репортёр")
    told = await life(e, "Харви")
    assert (told.goal, told.past) == ("дописать статью", "репортёр")
    assert "65" in (await e.gm.says("/grow Харви Внимательность")).text
