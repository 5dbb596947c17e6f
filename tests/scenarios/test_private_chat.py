"""A private chat stays at the table that its owner last chose, and a player's notes outlive any table."""

from copy import copy

import pytest

from bot.storage import quota
from bot.storage.connection import PREFIX
from tests.scenarios.test_adventures import plays_heist_alone, to_the_end


async def notes(e, person, chat=None):
    diary = (await e.table(chat)).diaries.get(person.id)
    return [note.text for note in diary.notes] if diary else []


async def test_after_an_ending_nothing_goes_to_the_group_unasked(evening):
    e, kira = evening, evening.kira
    await e.open("eden", kira)
    chat = await plays_heist_alone(e, kira)
    await to_the_end(e, kira, chat)
    asked = await e.whisper(kira, "/do иду к Тасе")
    assert "какого стола" in asked.text and "Тасе" not in e.heard()
    await e.tap(kira, "Пятница", on=asked)
    assert e.heard().count("иду к Тасе") == 1
    assert await e.table(chat) == await e.table()


@pytest.mark.parametrize("finished", [True, False])
async def test_joining_a_group_is_choosing_it_and_says_so(evening, finished):
    e, kira = evening, evening.kira
    chat = await plays_heist_alone(e, kira)
    if finished:
        await to_the_end(e, kira, chat)
    await e.open("western", kira)
    assert "Вы сели за стол Пятница" in e.last(chat).text
    assert "Меткость" in (await kira.opens("/sheet", chat)).text
    await e.whisper(kira, "/note шериф врёт")
    assert await notes(e, kira) == ["шериф врёт"]
    await e.whisper(kira, "/do иду к Тасе")
    assert ("Тасе" in e.heard()) == finished


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("/note капитан врёт", "капитан"), ("/whisper Кира тише", "тише"), ("/stress Кира 2", "стресс +2")],
)
async def test_a_gm_who_plays_alone_is_one_tap_from_the_desk(evening, typed, kept):
    e = evening
    await e.open("eden", e.kira)
    chat = await plays_heist_alone(e, e.gm)
    solo = await e.table(chat)
    asked = await e.whisper(e.gm, typed)
    assert "вся группа" not in asked.text and await e.table(chat) == solo
    await e.tap(e.gm, "Пятница", on=asked)
    assert kept in await e.file(e.gm, "/log")


async def test_a_move_on_an_older_solo_card_says_that_it_turns_the_chat(evening):
    e, kira = evening, evening.kira
    await e.open("eden", kira)
    chat = await plays_heist_alone(e, kira)
    card = e.last(chat)
    assert "/tables" in (await e.whisper(kira, "/whisper да тут")).text
    await e.tap(kira, "Пятница", on=await e.whisper(kira, "/tables"))
    before = copy(card)
    await e.tap(kira, "Вскрыть замок", on=card)
    assert "уже идёт" in await e.tap(kira, "Вскрыть замок", on=before)
    assert e.heard(chat).count("команды в этом чате теперь относятся к нему") == 1
    await e.tap(kira, "Вернуться: Пятница", chat=chat)
    assert await e.table(chat) == await e.table()


async def test_a_deleted_table_does_not_hand_the_chat_to_another(evening):
    e, kira = evening, evening.kira
    await e.open("eden", kira)
    chat = await plays_heist_alone(e, kira)
    await e.whisper(kira, "/note код 451")
    await kira.goes("button.delete_adventure", "button.delete_for_good", chat=chat)
    (file,) = (card for card in e.cards(chat) if card.file)
    assert "код 451" in e.telegram.content(file).decode()
    assert "какого стола" in (await e.whisper(kira, "/do бегу")).text and "бегу" not in e.heard()


async def test_being_made_a_gm_turns_nobodys_chat(evening):
    e, kira = evening, evening.kira
    await e.open("eden", kira)
    other = e.telegram.group("Суббота", e.boris, kira)
    await e.boris.says("/newgame western", chat=other)
    await kira.says("/join", chat=other)
    await e.gm.goes_as_gm("button.settings", "button.gms")
    await e.gm.picks("Кира")
    await e.gm.presses("button.add_gm")
    assert (await e.table(e.private(kira))).title == "Суббота"


async def test_notes_go_on_into_the_next_adventure(evening):
    e, vera = evening, evening.vera
    chat = await plays_heist_alone(e, vera)
    adventure = e.last(chat)
    await e.whisper(vera, "/note код 451")
    await e.tap(vera, adventure.buttons[0].text, on=adventure)
    await to_the_end(e, vera, chat)
    await e.whisper(vera, "/play вестерн")
    await e.whisper(vera, "/note ещё одна")
    assert await notes(e, vera, chat) == ["код 451", "ещё одна"]


async def test_play_asks_before_it_erases_a_campaign_in_the_private_chat(evening):
    e = evening
    await e.open("eden", e.kira)
    file = await e.file(e.gm, "/export")
    chat = await plays_heist_alone(e, e.gm)
    await e.upload(e.gm, "campaign.json", file.encode())
    await e.gm.presses("button.wipe_and_import", chat=chat)
    campaign = await e.table(chat)
    assert "стёрта" in (await e.whisper(e.gm, "/play эдем")).text
    assert await e.table(chat) == campaign


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_players_notes_survive_a_restore_and_the_gm_is_told_who_is_awaited(evening, elsewhere):
    e, kira = evening, evening.kira
    await e.open("eden", kira, e.boris)
    await e.whisper(kira, "/note не верю мастеру")
    file, chat = (
        await e.file(e.gm, "/export"),
        e.telegram.group("Суббота", e.gm, kira) if elsewhere else e.group,
    )
    await e.gm.says("/import", chat=chat)
    await e.upload(e.gm, "campaign.json", file.encode())
    if not elsewhere:
        await e.gm.presses("button.wipe_and_import", chat=e.private(e.gm))
    for typed in ("/whisper", "/whisper Кира тише"):
        assert "ещё не появились: Кира, Борис" in (await e.whisper(e.gm, typed)).text
    assert await notes(e, kira, chat) == ["не верю мастеру"]
    assert "не верю" not in await e.file(e.gm, "/log") + await e.file(e.gm, "/export") + e.heard(chat)
    await kira.says("/menu", chat=chat)
    assert any("не верю" in button.text for button in (await kira.opens("/note", e.private(kira))).buttons)


async def test_one_person_opens_only_so_many_tables(evening):
    e = evening
    groups = [e.telegram.group(f"Чат {n}", e.gm) for n in range(quota.TABLES + 1)]
    for group in groups:
        answer = await e.gm.says("/newgame eden", chat=group)
    assert "предел" in answer.text and len(await e.redis.keys(f"{PREFIX}table:*")) == quota.TABLES
    await e.gm.says("/newgame western", chat=groups[0])
    await e.gm.presses("button.wipe", chat=groups[0])
    assert (await e.table(groups[0])).game == "western"
    await e.gm.goes_as_gm("button.settings", "button.delete_table", "button.delete_for_good", chat=groups[1])
    await e.gm.says("/newgame eden", chat=groups[-1])
    assert await e.table(groups[-1])


async def test_past_the_quota_of_bytes_nothing_is_lost_and_no_more_is_taken(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.redis.hset(f"{PREFIX}opened:{e.gm.id}", "another", quota.MEGABYTES * 2**20)
    answers = [(await e.gm.says("/roll")).text for _ in range(20)]
    assert "предел" in answers[-1] and (await e.table()).moves == 20
    assert "Кира" in await e.file(e.gm, "/export")
