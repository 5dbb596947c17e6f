async def notes(evening):
    return [note.text for note in (await evening.table()).diaries[evening.kira.id].notes]


async def test_a_player_writes_erases_undoes_and_downloads_by_buttons(evening):
    kira, own = evening.kira, evening.private(evening.kira)
    await evening.open("eden", kira)
    await evening.whisper(kira, "/start")
    await kira.goes("button.plot", "button.diary")
    await kira.presses("button.add", chat=own)
    await kira.answers("Борис <b>врёт", own)
    await kira.picks("врёт", chat=own)
    await kira.presses("button.discard", chat=own)
    assert await notes(evening) == []
    await kira.presses("button.diary_undo", chat=own)
    await kira.presses("button.diary_file", chat=own)
    assert evening.telegram.content(evening.last(own)).decode("utf-8-sig") == "Борис <b>врёт\n"
    assert "врёт" not in evening.heard() + evening.heard(evening.private(evening.gm))


async def test_undo_in_private_takes_back_a_note_only_if_it_was_the_last_move(evening):
    await evening.open("eden", evening.kira)
    await evening.whisper(evening.kira, "/note раз")
    await evening.whisper(evening.kira, "/note два")
    assert "два" in (await evening.whisper(evening.kira, "/undo")).text
    await evening.gm.says("/clock Тревога 4")
    assert "только мастер" in (await evening.whisper(evening.kira, "/undo")).text
    assert await notes(evening) == ["раз"]


async def test_a_note_typed_in_the_group_or_sent_with_a_picture_is_refused(evening):
    await evening.open("eden", evening.kira)
    assert "видит вся группа" in (await evening.kira.says("/note Борис врёт")).text
    await evening.kira.sends_picture("/note улика")
    assert "только текст" in evening.last(evening.private(evening.kira)).text
    assert not (await evening.table()).diaries


async def test_the_notes_work_at_a_table_that_is_played_in_the_private_chat(evening):
    kira, own = evening.kira, evening.private(evening.kira)
    for typed in ("/play eden", "/note догадка", "/note"):
        await evening.whisper(kira, typed)
    await kira.picks("догадка", chat=own)
    assert "удалена" in await kira.presses("button.discard", chat=own)
