import pytest

from tests.evening import labels

NAMES = ["Аня <3", "<b>Бор", 'О\'Нил "Док" 🤠', "{name} &amp; %s"]


@pytest.mark.parametrize("game", ["eden", "western"])
@pytest.mark.parametrize("name", NAMES)
async def test_a_name_is_shown_as_typed_everywhere(evening, game, name):
    user = evening.person(name)
    evening.group = evening.telegram.group(name, evening.gm, user)
    await evening.open(game)
    for who, command in (
        (user, "/join"), (user, "/sheet"), (user, "/roll"), (user, "/luck"), (user, "/join"),
        (evening.gm, f"/stress {name} 2"), (evening.gm, "/undo"), (evening.gm, f"/scene {name}"),
    ):  # fmt: skip
        assert name in (await evening.say(who, command)).text, command
    assert name in evening.board().text
    assert name in await evening.tap(user, "Ещё раз")
    assert (await evening.whisper(evening.gm, f"/whisper {name} {name}")).text.count(name) == 3
    assert name in await evening.file(evening.gm, "/log")


async def test_namesakes_can_be_told_apart(evening):
    await evening.open("eden")
    await evening.say(evening.kira, "/join Пётр")
    await evening.say(evening.boris, "/join петр")
    assert "Пётр" in (await evening.say(evening.gm, "/sheet Пе\u0308тр")).text
    await evening.say(evening.gm, "/stress петр 2 3")
    assert [(c.name, c.stress) for c in (await evening.table()).state.characters] == [
        ("Пётр", 0),
        ("петр 2", 3),
    ]


async def test_texts_past_their_limits_are_refused_with_the_limit(evening):
    await evening.open("eden")
    before = await evening.snapshot()
    assert "64 символов" in (await evening.say(evening.kira, "/join " + "я" * 65)).text
    assert "1000 символов" in (await evening.whisper(evening.gm, "/note " + "я" * 1001)).text
    assert "до 30" in (await evening.say(evening.gm, "/fight Бандит x31")).text
    assert "пусто" in (await evening.whisper(evening.gm, "/note \u200b\n\u200b")).text
    assert await evening.snapshot() == before


async def test_a_table_at_its_limits_is_still_shown(evening):
    await evening.open("eden")
    for number in range(61):
        evening.telegram.say(evening.telegram.user(f"Я{number} " + "<🤠" * 30), evening.group, "/join")
    for number in range(51):
        evening.telegram.say(evening.gm, evening.private(evening.gm), f"/note \u200b\n{number}" + "&" * 990)
    await evening.settle()
    assert "не больше 60" in evening.last().text
    assert "не больше 50" in evening.last(evening.private(evening.gm)).text
    assert all(labels(await evening.whisper(evening.gm, "/note")))
    await evening.gm.opens("/sheet")
    await evening.gm.picks("Я59 ")
    await evening.say(evening.gm, "/fight Бандит x30")
    await evening.gm.goes_as_gm("button.scene", "button.next_scene", "button.untitled_scene")
    assert "Сцена 2" in evening.board().text


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_name_reaches_its_owner_by_a_word_a_case_a_username_or_a_reply(evening, game):
    e, pavel = evening, evening.person("Павел", "pasha")
    await e.open(game, pavel)
    await e.kira.says("/join Кира Вольф")
    for typed in ("Кира", "Кире", "вольф", "Павлу", "@Pasha"):
        await e.gm.says(f"/stress {typed} 1")
    await e.say(e.gm, "/stress 1", reply_to=e.telegram.say(pavel, e.group, "держусь"))
    assert [c.stress for c in (await e.table()).state.characters] == [3, 3]
    assert "Кира Вольф" in (await e.whisper(e.gm, "/whisper Кире за тобой следят")).text


@pytest.mark.parametrize("game", ["eden", "western"])
@pytest.mark.parametrize(
    "typed", ["/check Кирра 5", "/check Степан", "/stress Степан 2", "/panic Степан", "/sheet Степан"]
)
async def test_an_unknown_name_never_turns_into_everyone(evening, game, typed):
    await evening.open(game, evening.kira, evening.boris)
    before = await evening.snapshot()
    assert f"«{typed.split()[1]}»" in (await evening.gm.says(typed)).text
    assert await evening.snapshot() == before


async def test_a_name_that_nobody_could_read_is_not_accepted(evening):
    await evening.open("eden")
    assert "не прочесть" in (await evening.kira.says("/join ★★★")).text
    assert not (await evening.table()).state.characters


@pytest.mark.parametrize("name", ["Все", "тайно"])
async def test_a_word_of_the_commands_is_no_name(evening, name):
    await evening.open("eden")
    assert "Выберите другое" in (await evening.kira.says(f"/join {name}")).text
    assert not (await evening.table()).state.characters


async def test_whoever_has_no_letters_in_their_telegram_name_can_still_join(evening):
    fox = evening.person("🦊")
    evening.telegram.join(fox, evening.group)
    await evening.open("eden")
    await fox.joins()
    assert (await evening.table()).character_of(fox.id)


@pytest.mark.parametrize(("game", "terms"), [("eden", "5"), ("western", "сила")])
async def test_a_reply_to_someone_with_no_character_is_not_a_check_for_everyone(evening, game, terms):
    await evening.open(game, evening.kira, evening.boris)
    remark = evening.telegram.say(evening.vera, evening.group, "лезу в окно")
    assert "Кто бросает" in (await evening.say(evening.gm, f"/check {terms}", reply_to=remark)).text
    assert not (await evening.table()).state.prompts


async def test_a_reply_to_the_gms_own_words_may_be_a_check_for_everyone(evening):
    await evening.open("eden", evening.kira, evening.boris)
    remark = evening.telegram.say(evening.gm, evening.group, "Пол рушится")
    assert "Кира, Борис" in (await evening.say(evening.gm, "/check 5", reply_to=remark)).text


async def test_an_unknown_taker_is_named_wherever_they_stand(evening):
    await evening.open("eden", evening.kira)
    for typed in ("/give Олегу нож", "/give нож Олегу"):
        assert "«Олегу»" in (await evening.gm.says(typed)).text
