import pytest

from tests.evening import labels


async def test_a_move_made_in_private_shows_in_the_group(evening):
    await evening.open("eden", evening.kira)
    assert (
        "хотя бы 5"
        in (await evening.gm.calls_check("Кира", difficulty=5, chat=evening.private(evening.gm))).text
    )
    await evening.kira.rolls(5)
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
    dice = next(line for line in hidden.text.split("\n")[2:] if str(face) in line).split(" · правило")[0]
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
    gm, desk, written = evening.gm, evening.private(evening.gm), len(evening.telegram.writes(evening.group))
    await gm.goes_as_gm("button.desk", "button.notes", "button.add", chat=desk)
    await evening.whisper(gm, "Бармен\nработает на <корпорацию>")
    await gm.picks("Бармен", chat=desk)
    assert "Бармен\nработает на <корпорацию>" in gm.panel(desk).text
    await gm.presses("button.discard", chat=desk)
    assert "/undo этого не вернёт" in gm.panel(desk).text
    assert (await evening.table()).notes
    await gm.presses("button.delete_for_good", chat=desk)
    assert not (await evening.table()).notes
    assert len(evening.telegram.writes(evening.group)) == written


async def test_a_secret_typed_in_the_group_is_not_kept(evening):
    await evening.open("eden", evening.kira)
    before = await evening.snapshot()
    for command in ("/note бармен", "/whisper Кира бармен"):
        assert "видит вся группа" in (await evening.say(evening.gm, command)).text
    assert await evening.snapshot() == before


async def test_a_whisper_reaches_one_player_even_if_they_press_start_later(evening):
    await evening.open("eden", evening.kira, evening.boris)
    gm, desk, heard = evening.gm, evening.private(evening.gm), evening.heard()
    await gm.opens("/whisper", desk)
    await gm.picks("Кира", chat=desk)
    await evening.whisper(gm, "за тобой следят")
    await gm.presses("button.send_whisper", chat=desk)
    assert any("пока не доставлен" in message.text for message in evening.cards(desk)[-2:])
    assert evening.heard() == heard

    assert "за тобой следят" in (await evening.whisper(evening.kira, "/start")).text
    assert "за тобой следят" in await evening.file(evening.kira, "/log")
    assert "следят" not in await evening.file(evening.boris, "/log") + evening.heard()


async def test_the_gm_is_told_of_each_whisper_that_waits(evening):
    await evening.open("eden", evening.kira)
    for words in ("за тобой следят", "их двое"):
        await evening.whisper(evening.gm, f"/whisper Кире {words}")
    assert sum("пока не доставлен" in card.text for card in evening.cards(evening.private(evening.gm))) == 2


async def test_a_whisper_to_two_is_sent_to_neither(evening):
    await evening.open("eden", evening.kira, evening.boris)
    before = await evening.snapshot()
    assert "кто-то один" in (await evening.whisper(evening.gm, "/whisper Кире и Борису бегите")).text
    assert await evening.snapshot() == before


async def test_a_prepared_sheet_goes_to_the_first_who_takes_it(evening):
    await evening.open("eden")
    await evening.gm.goes_as_gm("button.sheets", "button.prepare")
    await evening.gm.answers("Искра")
    for person in (evening.kira, evening.boris):
        await person.presses("button.join")
    await evening.kira.presses("button.claim")
    assert "Условия успели измениться" in await evening.boris.presses("button.claim")
    assert (await evening.sheet("Искра")).player == evening.kira.id


async def test_corrections_and_real_dice_show_in_the_log(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.corrects("Кира", stress=3)
    assert "Кира" in evening.last().text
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


async def test_a_hidden_check_keeps_its_purpose_and_is_revealed_as_amended(evening):
    gm, desk = evening.gm, evening.private(evening.gm)
    await evening.open("eden", evening.kira)
    first = await gm.says("/check тайно Кира 5 заметит ли снайпера", 4, chat=desk)
    assert all(words in first.text for words in ("заметит ли снайпера", "провал"))
    await gm.amends("favour", desk)
    await gm.presses("button.reveal", on=first)
    assert all(words in evening.last().text for words in ("заметит ли снайпера", "успех"))


async def test_a_player_is_asked_before_leaving_the_scene_and_can_come_back(evening):
    kira = evening.kira
    await evening.open("eden", kira)
    await kira.opens("/sheet")
    await kira.presses("button.name_and_presence")
    await kira.presses("button.presence.out")
    assert "Вернуться можно" in kira.panel().text
    assert (await evening.sheet("Кира")).here
    await kira.presses("button.leave")
    assert not (await evening.sheet("Кира")).here
    await kira.presses("button.presence.here")
    assert (await evening.sheet("Кира")).here
