from io import BytesIO

import pytest
from PIL import Image


def files(chat):
    return [message.file.id for message in chat.bot_messages if message.file]


async def test_a_whispered_picture_can_be_had_again_by_its_reader_alone(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.whisper(e.kira, "/start")
    picture = await e.gm.sends_picture("письмо")
    await e.gm.presses("button.whisper", chat=e.private(e.gm))
    await e.gm.picks("Кира", chat=e.private(e.gm))
    await e.kira.goes("button.plot", "button.handouts", "button.only_mine")
    await e.kira.picks("письмо", chat=e.private(e.kira))
    assert files(e.private(e.kira)) == [picture, picture]
    assert "пока нет" in (await e.boris.goes("button.plot", "button.handouts", chat=e.private(e.boris))).text
    assert picture not in e.heard()


async def test_a_whispered_picture_waits_for_a_player_who_has_not_pressed_start(evening):
    await evening.open("eden", evening.kira)
    picture = await evening.gm.sends_picture("/whisper Кира")
    assert "не доставлен" in evening.heard(evening.private(evening.gm))
    await evening.whisper(evening.kira, "/start")
    assert files(evening.private(evening.kira)) == [picture]


async def test_a_picture_answers_the_question_of_a_scene_and_a_reply_to_one_attaches_it(evening):
    e = evening
    await e.open("eden", e.kira)
    panel = await e.gm.goes_as_gm("button.scene", "button.next_scene")
    plan = await e.gm.sends_picture("Башня", e.group, reply_to=panel)
    assert (files(e.group), (await e.table()).state.scene.title) == ([plan], "Башня")
    sent = e.telegram.send_photo(e.gm, e.group)
    await e.say(e.gm, "/npc Мадам Ю: хозяйка бара", reply_to=sent)
    assert (await e.table()).state.story.people.all[0].picture == sent.file.id


async def test_what_cannot_be_kept_is_said(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden", e.kira)
    await e.gm.goes_as_gm("button.desk", "button.notes", "button.add", chat=desk)
    e.telegram.send_sticker(e.gm, desk)
    await e.settle()
    assert "сохранить не могу" in e.gm.panel(desk).text
    await e.gm.sends_picture("/whisper Кира письмо", e.group)
    assert "видит вся группа" in e.last().text
    assert not (await e.table()).state.story.handouts.all


async def test_a_file_that_telegram_no_longer_knows_is_named(evening):
    await evening.open("eden", evening.kira)
    picture = await evening.gm.sends_picture("/scene Башня", evening.group)
    del evening.telegram.files[picture]
    await evening.kira.goes("button.plot", "button.handouts")
    await evening.kira.picks("Картинка 1")
    assert "прислать его заново" in evening.last().text
    (refused,) = evening.telegram.bugs
    evening.telegram.calls.remove(refused)


async def album(evening, chat, caption):
    """Telegram delivers it as a message for each picture, with the caption on the first."""
    dot = BytesIO()
    Image.new("L", (1, 1)).save(dot, "PNG")
    pictures = [evening.telegram.store("photo", f"{n}.png", dot.getvalue()) for n in range(3)]
    for picture, text in zip(pictures, (caption, "", ""), strict=True):
        evening.telegram.say(evening.gm, chat, text, file=picture, album=pictures[0].id)
    await evening.settle()
    return [picture.id for picture in pictures]


@pytest.mark.parametrize("caption", ["", "планы", "/note планы", "/whisper Кира"])
async def test_no_picture_of_an_album_sent_in_private_is_lost(evening, caption):
    await evening.open("eden", evening.kira)
    pictures = await album(evening, evening.private(evening.gm), caption)
    assert [one.file.id for one in (await evening.table()).state.story.handouts.all] == pictures
    assert not files(evening.group)


async def test_an_album_in_the_group_gives_one_picture_and_says_so(evening):
    await evening.open("eden", evening.kira)
    first, *_ = await album(evening, evening.group, "/scene Башня")
    assert files(evening.group) == [first]
    assert "только одного вложения" in evening.heard()
