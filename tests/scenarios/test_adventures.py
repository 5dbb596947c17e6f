"""Adventures through the chat: alone, in a group with no GM, and with one."""

import random

import pytest

from bot.operations.log_check import verify
from bot.storage.connection import PREFIX
from tests.evening import labels
from tests.features.adventures.samples import HEIST, line_of

TITLES = {"ru": {"eden": "Антоновка", "western": "Пианино"}, "en": {"eden": "Windfall", "western": "Piano"}}
THE_END = {"ru": "Конец приключения", "en": "The end of the adventure"}


async def to_the_end(evening, person, chat, language="ru"):
    for _ in range(120):
        card = evening.last(chat)
        if THE_END[language] in card.text:
            return
        assert len(card.buttons) <= 4
        await evening.tap(person, card.buttons[0].text, on=card)
    raise AssertionError(f"no end after: {card.text}")


async def plays_heist_alone(evening, person):
    chat = evening.private(person)
    await evening.upload(person, "heist.md", HEIST.encode())
    await person.presses("button.play_alone", chat=chat)
    return chat


async def leads_heist(evening):
    await evening.open("eden", evening.kira, evening.boris)
    desk = evening.private(evening.gm)
    await evening.upload(evening.gm, "Сейф.txt", HEIST.encode())
    await evening.gm.presses("button.lead_it", chat=desk)
    await evening.gm.presses("button.begin_adventure", chat=desk)
    return desk


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_newcomer_rolls_in_three_taps_and_buttons_alone_lead_to_the_end(evening, game, language):
    vera, chat = evening.vera, evening.private(evening.vera)
    await evening.whisper(vera, f"/language {language}")
    welcome = await evening.whisper(vera, "/start")
    assert TITLES[language]["eden"] in welcome.buttons[0].text
    with evening.at_most(3):
        await evening.tap(vera, TITLES[language][game], chat=chat)
        await evening.tap(vera, "🎲", chat=chat)
        await evening.tap(vera, "🎲", chat=chat)
    assert evening.dice.rolled
    await to_the_end(evening, vera, chat, language)
    table = await evening.table(chat)
    assert list(table.members) == [vera.id]
    assert not await evening.redis.keys(f"{PREFIX}*:-1")
    assert {call.chat_id for call in evening.telegram.calls if call.method == "sendMessage"} == {chat.id}
    assert not any(scene.secret[:30] in evening.heard(chat) for scene in table.script.scenes if scene.secret)


async def test_playing_alone_leaves_a_gms_table_alone(evening):
    await evening.open("eden", evening.kira)
    gm, before, said = evening.gm, await evening.table(), len(evening.cards())
    chat = await plays_heist_alone(evening, gm)
    await gm.presses("button.other", chat=chat)
    await gm.picks("навык: Вскрыть замок", chat=chat)
    await gm.goes("button.put_aside", chat=chat)
    assert (await evening.table(chat)).id == before.id
    await evening.restart()

    await evening.whisper(gm, "/play")
    assert "вскрыть замок" in evening.last(chat).text
    assert (await evening.table(chat)).solo
    await to_the_end(evening, gm, chat)
    assert (await evening.table(chat)).solo
    assert await evening.table() == before
    assert len(evening.cards()) == said


async def test_an_unfinished_adventure_is_not_lost_to_a_tap(evening):
    vera = evening.vera
    chat = await plays_heist_alone(evening, vera)
    await vera.goes("button.put_aside", chat=chat)
    assert await evening.table(chat) is None
    asked = await evening.whisper(vera, "/play вестерн")
    assert "не закончено" in asked.text
    await vera.presses("button.start_anew", chat=chat)
    assert (await evening.table(chat)).game == "western"
    assert len(await evening.redis.keys(f"{PREFIX}table:*")) == 1

    await vera.goes("button.delete_adventure", "button.delete_for_good", chat=chat)
    assert not await evening.redis.keys(f"{PREFIX}table:*")


async def test_own_words_are_matched_to_a_choice_and_only_proposed(evening):
    vera = evening.vera
    chat = await plays_heist_alone(evening, vera)
    card = await evening.whisper(vera, "/do взламываю замок отмычкой")
    assert "Вскрыть замок" in card.buttons[0].text
    assert not any("Подкупить" in label for label in labels(card))
    assert not (await evening.table(chat)).state.prompts
    card = await evening.whisper(vera, "Я подкупаю сторожа")
    assert "Подкупить" in card.buttons[0].text
    assert "Форсаж" in (await evening.whisper(vera, "форсаж")).text
    card = await evening.whisper(vera, "/do переплываю реку")
    assert sum("Вскрыть" in label or "Подкупить" in label for label in labels(card)) == 2


async def test_what_needs_a_gm_is_refused_in_words(evening):
    await plays_heist_alone(evening, evening.vera)
    for command in ("/export", "/undo", "/scene Крыша"):
        assert "игру ведёт бот" in (await evening.whisper(evening.vera, command)).text


async def test_the_dice_of_a_finished_adventure_can_be_verified(evening):
    vera = evening.vera
    chat = await plays_heist_alone(evening, vera)
    await to_the_end(evening, vera, chat)
    log = await evening.file(vera, "/log")
    assert f"{len(evening.dice.rolled)} dice match the seed" in verify(log)
    assert "Пахнет мокрым картоном" in log
    assert "Сторож куплен" not in log


async def test_a_scene_that_opens_on_a_wound_still_gives_the_gm_its_ways(evening):
    await evening.open("eden", evening.kira)
    gm, desk = evening.gm, evening.private(evening.gm)
    await evening.upload(gm, "heist.md", HEIST.replace("Добыча: 5 кредитов", "Участь: лёгкая").encode())
    for key in ("button.lead_it", "button.begin_adventure", "button.adventure"):
        await gm.presses(key, chat=desk)
    assert "Сторож куплен" in gm.panel(desk).text


async def test_the_script_does_not_ride_in_the_table(evening):
    await evening.whisper(evening.vera, "/play эдем")
    key = f"{PREFIX}table:{(await evening.table(evening.private(evening.vera))).id}"
    assert "Ефим".encode() not in await evening.redis.hget(key, "data")
    assert await evening.redis.hstrlen(key, "data") < 2000


async def test_a_group_with_no_gm(evening):
    kira, boris = evening.kira, evening.boris
    await kira.says("/play")
    await evening.tap(kira, "Антоновка")
    await boris.presses("button.i_play")
    await kira.presses("button.begin_adventure")
    assert [hero.name for hero in (await evening.table()).state.characters] == ["Кира", "Борис"]
    assert "идёт приключение" in (await evening.vera.says("/play вестерн")).text

    await evening.tap(boris, "Накрыть дрон")
    await kira.goes("button.absent", "button.go_on_without")
    assert "Проходная" in evening.last().text
    await evening.tap(evening.vera, "Заплатить")
    assert (await evening.sheet("Вера")).here


async def test_a_table_with_a_gm_is_not_taken_by_play(evening):
    await evening.open("eden", evening.kira)
    before = await evening.table()
    assert "ведёт мастер" in (await evening.kira.says("/play эдем")).text
    assert await evening.table() == before


async def test_a_gm_leads_a_file_one_tap_a_step(evening):
    gm, desk = evening.gm, await leads_heist(evening)
    assert "Пахнет мокрым картоном" in evening.heard()
    assert "Сторож куплен" in evening.last(desk).text

    with evening.at_most(1):
        await evening.tap(gm, "Вскрыть замок", chat=desk)
    await evening.tap(evening.kira, "Бросить", 6)
    await evening.tap(evening.boris, "Бросить", 1)
    assert "это успех" in evening.last(desk).text
    assert "Замок щёлкает" not in evening.heard()
    # The GM's word stands above the dice.
    await gm.presses("button.outcome", chat=desk, success=False)
    assert "Лает собака" in evening.heard()
    assert not (await evening.table()).state.fight

    await evening.tap(gm, "Барсук", chat=desk)
    await evening.tap(evening.kira, "Атаковать", 6)
    await gm.presses("button.outcome", chat=desk, success=True)
    assert "Конец приключения" in "".join(card.text for card in evening.cards()[-2:])
    assert not any(secret in evening.heard() for secret in ("Сторож куплен", "сам хозяин", "Облава"))


async def test_undo_takes_back_a_step_of_the_script(evening):
    gm, desk = evening.gm, await leads_heist(evening)
    before = (await evening.table()).state
    await evening.tap(gm, "Подкупить", chat=desk)
    await gm.says("/undo")
    assert (await evening.table()).state == before


async def test_a_script_goes_through_export_and_import(evening):
    await leads_heist(evening)
    before, file = await evening.table(), await evening.file(evening.gm, "/export")
    other = evening.telegram.group("Суббота", evening.gm)
    await evening.upload(evening.gm, "campaign.json", file.encode(), other, caption="/import")
    after = await evening.table(other)
    assert (after.script, after.state.progress) == (before.script, before.state.progress)


async def test_a_faulty_file_names_its_lines_and_changes_nothing(evening):
    await evening.open("eden")
    before, text = await evening.snapshot(), HEIST.replace("Дальше: Куш", "Дальше: <b>Рай")
    answer = await evening.upload(evening.gm, "heist.md", text.encode())
    assert f"Строка {line_of(text, 'Рай')}. Нет сцены «<b>Рай»" in answer.text
    assert await evening.snapshot() == before


async def test_a_scene_written_in_the_chat_keeps_its_prose_and_can_be_edited(evening):
    await evening.open("eden", evening.kira)
    gm, desk = evening.gm, evening.private(evening.gm)
    await gm.opens("/play")
    await gm.presses("button.all_scenes", chat=desk)
    await gm.presses("button.add", chat=desk)
    await gm.answers("Причал\nТуман, чайки, ржавые краны.\nПроверка: Магия", desk)
    assert "Строка 3. Нет навыка" in gm.panel(desk).text
    await gm.answers("Причал\nТуман, чайки, ржавые краны.", desk)
    await gm.presses("button.edit_plan", chat=desk)
    await gm.answers("## Причал\nТуман, чайки, ржавые краны.\nВраги: Барсук +1", desk)
    await gm.presses("button.open_plan", chat=desk)
    table = await evening.table()
    assert [enemy.name for enemy in table.state.enemies] == ["Барсук"]
    assert [scene.title for scene in table.prepared] == ["Причал"]
    assert "Туман, чайки" in evening.heard()


async def test_a_gm_picks_the_built_in_one_and_a_linked_scene_cannot_be_deleted(evening):
    await evening.open("western", evening.kira)
    gm, desk = evening.gm, evening.private(evening.gm)
    await gm.goes_as_gm("button.adventure", "button.take_built_in", "button.lead_it", chat=desk)
    await gm.presses("button.all_scenes", chat=desk)
    await gm.picks("Мост", chat=desk)
    assert "ведёт сцена «Двор вдовы»" in await gm.presses("button.discard", chat=desk)


@pytest.mark.parametrize(("game", "alone"), [("eden", True), ("western", False)])
async def test_tapping_anything_never_calls_a_gm_or_stalls_the_story(evening, game, alone):
    chance, people = random.Random(3), [evening.kira, evening.boris][: 2 - alone]
    chat = evening.private(evening.kira) if alone else evening.group
    await evening.kira.says(f"/play {game}", chat=chat)
    for _ in range(80):
        person = chance.choice(people)
        if chance.random() < 0.1:
            await person.says(chance.choice(["/menu", "/sheet", "/check", "/do стреляю", "/play"]), chat=chat)
        message = chance.choice([m for m in chat.seen_by(person) if m.from_bot and m.buttons][-2:])
        button = chance.choice(message.buttons)
        if button.data and "Удалить" not in button.text:
            await evening.tap(person, button.text, on=message)
    assert "user?id=-1" not in evening.heard(chat)
    assert not any("🎩" in label for card in evening.cards(chat) for label in labels(card))
    for person in people:
        await person.says("/join", chat=chat)
    assert (await evening.kira.says("/play", chat=chat)).buttons
