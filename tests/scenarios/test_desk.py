import pytest

from tests.evening import labels


async def test_a_move_made_in_private_shows_in_the_group(evening):
    await evening.open("eden", evening.kira)
    desk = evening.private(evening.gm)
    await evening.whisper(evening.gm, "/menu")
    await evening.walk(evening.gm, "Проверка", "Опасная", chat=desk)
    assert "5+" in evening.last().text
    await evening.tap(evening.kira, "без навыка", 5)
    assert "🎲 5" in evening.last().text


@pytest.mark.parametrize(
    ("game", "command", "face"),
    [
        # A short number alone could turn up in a log's checksum or clock.
        ("eden", "/roll 1d1000000", 987654),
        ("eden", "/check Кира 4 тайно", 5),
        ("western", "/check Кира сила", 17),
    ],
)
async def test_a_roll_made_in_private_is_hidden_until_the_gm_reveals_it(evening, game, command, face):
    await evening.open(game, evening.kira)
    evening.dice.will_show(face)
    hidden = await evening.whisper(evening.gm, command)
    dice = hidden.text.split("\n")[2]
    assert str(face) in dice
    assert dice in await evening.file(evening.gm, "/log")
    assert dice not in await evening.file(evening.gm, "/log", evening.group)
    assert not any(dice in message.text for message in evening.group.bot_messages)
    reveal = hidden.button("Раскрыть")
    await evening.tap(evening.gm, "Раскрыть", on=hidden)
    revealed = evening.last()
    assert revealed.text.startswith("👁")
    assert dice in revealed.text
    assert await evening.forge(evening.gm, hidden, reveal.data)
    assert evening.last() is revealed


async def test_notes_are_written_read_and_discarded_in_private(evening):
    await evening.open("eden")
    desk, heard = evening.private(evening.gm), evening.heard()
    assert "в личку" in await evening.tap(evening.gm, "Ширма")
    await evening.walk(evening.gm, "Заметки", "Добавить", chat=desk)
    await evening.whisper(evening.gm, "Бармен\nработает на <корпорацию>")
    await evening.whisper(evening.gm, "/note")
    assert "Бармен\nработает на <корпорацию>" in (await evening.walk(evening.gm, "Бармен", chat=desk)).text
    await evening.tap(evening.gm, "Удалить", chat=desk)
    assert not (await evening.table()).notes
    assert evening.heard() == heard


async def test_a_secret_typed_in_the_group_is_not_kept(evening):
    await evening.open("eden", evening.kira)
    before = await evening.snapshot()
    for command in ("/note бармен", "/whisper Кира бармен"):
        assert "видит вся группа" in (await evening.say(evening.gm, command)).text
    assert await evening.snapshot() == before


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_prepared_scene_opens_with_its_enemies_in_one_move(evening, game):
    await evening.open(game, evening.kira)
    desk = evening.private(evening.gm)
    await evening.tap(evening.gm, "Ширма")
    await evening.walk(evening.gm, "Заготовки", "Добавить", chat=desk)
    assert "до 30" in (await evening.whisper(evening.gm, "Засада\nГромила x99")).text
    await evening.whisper(evening.gm, "Засада\nГромила x2")
    assert "Засада" not in evening.heard()
    await evening.tap(evening.gm, "Ширма")
    await evening.walk(evening.gm, "Заготовки", "Засада", "Начать сцену", chat=desk)
    assert all(words in evening.board().text for words in ("Засада", "Громила 1", "Громила 2"))
    await evening.say(evening.gm, "/undo")
    assert not any(words in evening.board().text for words in ("Засада", "Громила"))


async def test_a_whisper_reaches_one_player_even_if_they_press_start_later(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.whisper(evening.gm, "/whisper")
    await evening.tap(evening.gm, "Кира", chat=evening.private(evening.gm))
    await evening.whisper(evening.gm, "за тобой следят")
    assert "Кира, у меня для вас" in evening.last().text
    assert "за тобой следят" in (await evening.whisper(evening.kira, "/start")).text
    assert "за тобой следят" in await evening.file(evening.kira, "/log")
    assert "следят" not in await evening.file(evening.boris, "/log") + evening.heard()


async def test_a_prepared_sheet_goes_to_the_first_who_takes_it(evening):
    await evening.open("eden")
    await evening.walk(evening.gm, "Листы", "Лист для игрока")
    card = await evening.answer(evening.gm, "Искра")
    take = card.button("Искра").data
    await evening.forge(evening.kira, card, take)
    assert "уже взяли" in await evening.forge(evening.boris, card, take)
    assert (await evening.sheet("Искра")).player == evening.kira.id


async def test_corrections_and_real_dice_show_in_the_log(evening):
    await evening.open("eden", evening.kira)
    await evening.say(evening.gm, "/sheet Кира")
    await evening.walk(evening.gm, "Исправить", "Стресс: 0", "3")
    await evening.say(evening.gm, "/dice 6, 5")
    assert "[6, 5] = 11" in (await evening.say(evening.kira, "/roll 2d6")).text
    assert (await evening.sheet("Кира")).stress == 3
    log = await evening.file(evening.kira, "/log", evening.group)
    assert any("✏️" in line and "Кира" in line and "3" in line[6:] for line in log.split("\n"))
    assert "Настоящие кубики: 6, 5" in log
    assert "#dice" not in log


async def test_real_dice_that_cannot_fall_are_refused_until_dropped(evening):
    await evening.open("eden", evening.kira)
    assert "Нужны числа" in (await evening.say(evening.gm, "/dice шесть")).text
    await evening.say(evening.gm, "/dice 17")
    assert "не может выпасть на к6" in (await evening.say(evening.kira, "/roll")).text
    await evening.say(evening.gm, "/dice 0")
    assert "🎲 Ещё раз" in labels(await evening.say(evening.kira, "/roll"))
