"""A campaign of three evenings, with a restart, a player leaving and one joining."""

import pytest

from tests.evening import labels


def chronicle(e, chat=None):
    file = next(m for m in reversed(e.cards(chat)) if m.file)
    return e.telegram.content(file).decode()


async def first_evening(e):
    await e.open("eden", e.kira, e.boris)
    await e.whisper(e.boris, "/start")
    opened = await e.gm.says("/evening")
    assert "Вечер 1" in opened.text and "В прошлый раз" not in opened.text
    await e.kira.says("/hero Кто: курьер без адреса\nЦель: найти сестру")
    await e.gm.says("/scene Бар «Неон»\nДождь стучит по вывеске.")
    await e.gm.says("/npc Мадам Ю: хозяйка бара")
    await e.gm.says("/say Мадам Ю: Чип лежит на складе у Барсука.")
    await e.whisper(e.gm, "/npc Мадам Ю: Тайна: работает на Синдикат")
    await e.whisper(e.gm, "/whisper Борис Мадам Ю тебе подмигнула")
    await e.whisper(e.gm, "/clock Предательство 4")
    await e.gm.says("/clock Облава 6")
    await e.gm.says("/clock Облава +2")
    await e.gm.says("/stress Кира 3")


async def test_three_evenings(evening):
    e = evening
    await first_evening(e)
    await e.gm.says("/evening конец")
    ended, page = e.last(), chronicle(e)
    assert "Вечер 1 окончен" in ended.text and len(ended.buttons) <= 4
    assert "Чип лежит" in page and "Синдикат" not in page and "подмигнула" not in page
    await e.kira.presses("button.growth_for_all", on=ended)
    assert not (await e.table()).state.story.lives.of((await e.sheet("Кира")).id).growth
    with e.at_most(1):
        await e.gm.presses("button.growth_for_all", on=ended)
    before = (await e.sheet("Кира")).skills
    await e.kira.presses("button.pick_growth")
    await e.kira.picks("Взлом")
    assert {*(await e.sheet("Кира")).skills} == {*before, 5}
    await e.gm.presses("eden.button.long_rest", on=ended)
    await e.kira.presses("eden.button.indulge", 2)
    assert (await e.sheet("Кира")).stress == 1

    await e.restart()
    opened = await e.gm.says("/evening")
    for told in ("Вечер 2", "В прошлый раз", "Бар «Неон»", "Чип лежит", "Облава — 2 из 6", "найти сестру"):
        assert told in opened.text
    assert not any(secret in opened.text for secret in ("Синдикат", "Предательство", "подмигнула"))
    await e.gm.says("/scene Склад\nПахнет озоном.")
    await e.gm.says("/say За ящиками мелькает зонтик Мадам Ю.")
    await e.gm.says("/fight Барсук")
    await e.kira.presses("eden.button.attack", 1)
    await e.gm.presses("eden.button.enemies_attack", 3)
    await e.kira.presses("eden.button.accept")
    e.telegram.leave(e.boris, e.group)
    await e.settle()
    await e.gm.says("/evening конец")
    assert "Пахнет озоном" in chronicle(e) and "Чип лежит" not in chronicle(e)

    opened = await e.gm.says("/evening")
    assert "Пахнет озоном" in opened.text and "Чип лежит" not in opened.text
    assert "Кира — 🩸 лёгкое ранение" in opened.text and "Борис — вне игры" in opened.text
    assert "против вас: Барсук" in opened.text
    await e.vera.says("/join")
    recap = (await e.vera.says("/recap")).text
    for told in ("Вечер 1", "Чип лежит", "Вечер 2", "зонтик", "курьер без адреса", "Облава"):
        assert told in recap
    assert "Синдикат" not in recap and len(recap) < 1200

    await e.vera.says("/log")
    whole = chronicle(e)
    order = [whole.rindex(words) for words in ("Вечер 1<", "Чип лежит", "Вечер 2<", "Пахнет озоном")]
    assert order == sorted(order)
    await e.vera.says("/log вечер 1")
    assert "Чип лежит" in chronicle(e) and "озоном" not in chronicle(e)

    was = (await e.table()).state.story
    await e.upload(e.gm, "game.json", (await e.file(e.gm, "/export")).encode())
    await e.gm.presses("button.wipe_and_import", chat=e.private(e.gm))
    assert (await e.table()).state.story == was and was.evenings.number == 3


@pytest.mark.parametrize(
    "asked", ["/log когда мы видели Мадам Ю", "/recap мадам ю", "Когда мы видели мадам Ю?", "/log Мадам"]
)
async def test_each_finds_only_what_they_may_see(evening, asked):
    e = evening
    await first_evening(e)
    found = {who.name: (await e.whisper(who, asked)).text for who in (e.gm, e.kira, e.boris)}
    if asked.startswith("/"):
        found["group"] = (await e.gm.says(asked)).text
    assert all("Чип лежит" in text and "Вечер 1 · Бар «Неон»" in text for text in found.values())
    assert [name for name, text in found.items() if "Синдикат" in text] == ["Марк"]
    assert [name for name, text in found.items() if "подмигнула" in text] == ["Марк", "Борис"]


async def test_the_search_knows_forms_and_slips_and_not_what_was_taken_back(evening):
    e = evening
    await first_evening(e)
    await e.gm.says("/npc Лишний: по ошибке")
    await e.gm.undoes()
    for word in ("барсук", "склады", "Барсукк", "чипом"):
        assert "Чип лежит" in (await e.kira.says(f"/log {word}")).text, word
    for word in ("Лишний", "Синдикат", "Предательство"):
        assert "такого нет" in (await e.kira.says(f"/log {word}")).text
    assert "Этих слов рядом не нашлось: дракон" in (await e.kira.says("/log барсук дракон")).text
    assert "не больше 8" in (await e.kira.says("/log а1 а2 а3 а4 а5 а6 а7 а8 а9")).text


async def test_an_evening_is_the_gms_can_be_undone_and_is_never_begun_by_a_slip(evening):
    e = evening
    await e.open("western", e.kira)
    await e.gm.says("/say Поезд опаздывает.")
    for person, typed in ((e.kira, "/evening"), (e.kira, "/evening конец"), (e.gm, "/evening канец")):
        await person.says(typed)
        assert not (await e.table()).state.story.evenings.starts
    await e.gm.says("/evening конец")
    assert "Поезд опаздывает" in chronicle(e) and any("Отдых" in label for label in labels(e.last()))
    assert "уже закончен" in (await e.gm.says("/evening конец")).text
    await e.gm.says("/evening")
    asked = await e.gm.opens("/evening")
    assert "Идёт вечер 2" in asked.text
    await e.gm.undoes()
    evenings = (await e.table()).state.story.evenings
    assert (evenings.number, evenings.over) == (1, True)


async def test_someone_who_has_not_joined_is_told_the_story_from_its_first_scene(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.says("/say Город спит.")
    assert "Что было до сих пор" in (await evening.vera.says("/recap")).text
    assert "После вашего последнего хода" in (await evening.kira.says("/recap")).text


@pytest.mark.parametrize("game", ["eden", "d100", "free"])
async def test_setting_up_is_no_story_to_retell(evening, game):
    e = evening
    await e.open(game, e.kira)
    await e.gm.says("/give Кира фонарь")
    await e.kira.says("/roll 2d6")
    assert "В прошлый раз" not in (await e.gm.says("/evening")).text
    assert "Играем в игру" not in (await e.vera.says("/recap всё")).text


async def test_last_time_tells_what_was_drawn_and_a_rolled_deed_once(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.says("/evening")
    name = (await evening.gm.says("/draw имена")).text.splitlines()[1]
    await evening.kira.replies("да", to=await evening.kira.declares("чиню генератор"))
    await evening.gm.says("/evening конец")
    opening = (await evening.gm.says("/evening")).text
    assert name in opening and opening.count("чиню генератор") == 1
