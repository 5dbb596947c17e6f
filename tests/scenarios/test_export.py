import gzip
import json

import msgspec
import pytest

from bot.features.files.campaign import read_campaign
from bot.operations.log_check import verify
from bot.storage.formats import FORMAT
from bot.ui.buttons import Tapped, encode
from rules.core.data import changed
from rules.core.events import TABLE, Who
from rules.core.roles import AppointGm
from rules.core.tracks import StressChanged
from tests.scenarios.random_player import RandomPlayer


async def exported(evening, game="eden"):
    await evening.open(game, evening.kira)
    await evening.whisper(evening.gm, "/note предатель")
    await evening.whisper(evening.gm, "/roll 1d6 засада")
    await evening.say(evening.kira, "/roll 2d6")
    await evening.say(evening.gm, "/scene Мост")
    await evening.say(evening.gm, "/check Кира 4" if game == "eden" else "/fight Бандит")
    return await evening.file(evening.gm, "/export")


async def send(evening, text, encoding="utf-8"):
    return await evening.upload(evening.gm, "campaign.json", text.encode(encoding))


async def test_an_export_asked_for_in_the_group_goes_to_the_gm_in_private(evening):
    await evening.open("eden")
    await evening.gm.opens("/settings")
    await evening.gm.presses("button.export")
    assert json.loads(evening.telegram.content(evening.last(evening.private(evening.gm))))["format"] == FORMAT
    assert "в личку" in (await evening.say(evening.gm, "/export")).text
    assert not any(message.file for message in evening.group.messages)


@pytest.mark.parametrize("game", ["eden", "western"])
@pytest.mark.parametrize("other_server", [False, True])
async def test_a_campaign_is_restored_whole_with_new_seeds_and_plays_on(evening, game, other_server):
    file = await exported(evening, game)
    old, story = await evening.table(), await evening.file(evening.gm, "/log")
    if other_server:
        await evening.redis.flushall()
        await evening.restart()
    evening.group = evening.telegram.group("Суббота", evening.gm, evening.kira)
    link = (await evening.say(evening.gm, "/import")).buttons[0].url
    assert "Пришлите файл" in (await evening.whisper(evening.gm, f"/start {link.split('=')[1]}")).text
    await send(evening, file)
    await evening.kira.opens("/menu")
    new = await evening.table()
    renewed = {name: getattr(new, name) for name in ("id", "seal", "hidden_seal")}
    assert new == changed(old, title="Суббота", moves=old.moves + 1, undoable=(), **renewed)
    assert all(value != getattr(old, name) for name, value in renewed.items())
    log = await evening.file(evening.gm, "/log")
    assert story.split("\n", 1)[1].split("\n#checksum")[0] in log
    assert "2 dice match" in verify(log)
    await (evening.kira.rolls() if game == "eden" else evening.kira.shoots())
    assert (await evening.table()).seal.used > new.seal.used
    assert "предатель" not in evening.heard()


async def test_an_import_over_a_game_needs_its_gms_confirmation(evening):
    file = await exported(evening)
    await evening.say(evening.boris, "/join")
    before, desk = await evening.snapshot(), evening.private(evening.gm)
    assert "только мастер" in (await evening.upload(evening.kira, "campaign.json", file.encode())).text
    await evening.whisper(evening.gm, "/note")
    await evening.tap(evening.gm, "Добавить", chat=desk)
    assert "будет стёрта" in (await send(evening, file)).text
    await evening.tap(evening.gm, "Оставить", chat=desk)
    assert (await evening.whisper(evening.gm, "форсаж")).text.startswith("Форсаж")
    assert await evening.snapshot() == before
    await send(evening, file.replace("\n", "\r\n\r\n"), "utf-16")
    await evening.tap(evening.gm, "Стереть", chat=desk)
    assert [c.name for c in (await evening.table()).state.characters] == ["Кира"]
    assert "Борис" not in evening.board().text


async def test_whoever_brings_a_file_to_a_new_chat_is_its_gm(evening):
    file = (await exported(evening)).encode()
    other = evening.telegram.group("Суббота", evening.vera)
    assert "в той группе" in (await evening.upload(evening.vera, "campaign.json", file)).text
    await evening.upload(evening.vera, "campaign.json", file, other, caption="/import")
    assert (await evening.table(other)).gms == (evening.vera.id,)
    assert "Пятница" in (await evening.whisper(evening.gm, "/note")).text


async def test_keeping_the_old_game_ends_the_import(evening):
    file, desk = await exported(evening), evening.private(evening.gm)
    await evening.gm.says("/import")
    asked = await send(evening, file)
    wipe, before = asked.buttons[1].data, await evening.snapshot()
    await evening.gm.presses("button.keep", chat=desk)
    assert "Импорт отменён" in asked.text
    assert "устарело" in await evening.forge(evening.gm, asked, wipe)
    assert "Я сейчас не жду" in (await evening.whisper(evening.gm, "/cancel")).text
    assert await evening.snapshot() == before


async def test_an_imported_seat_is_dormant_until_its_owner_acts_in_that_chat(evening):
    gm, kira, vera = evening.gm, evening.kira, evening.vera
    file = (await exported(evening)).encode()
    await evening.whisper(kira, "/start")
    other = evening.telegram.group("Суббота", vera, kira)
    heard = evening.heard(evening.private(kira))
    await evening.upload(vera, "campaign.json", file, other, caption="/import")
    copy = await evening.table(other)
    assert (copy.members.keys(), copy.dormant.keys()) == ({vera.id}, {gm.id, kira.id})
    await evening.forge(
        vera,
        evening.last(other),
        Tapped("c", copy.id, 0, evening.registry.version, encode(AppointGm(kira.id))).data(),
    )
    await evening.whisper(vera, "/whisper Кира приходи")
    assert (await evening.table(other)).gms == (vera.id,)
    assert evening.heard(evening.private(kira)) == heard
    await kira.says("/gmroll 1d1000000", 654321, chat=evening.private(kira))
    assert "654321" in evening.heard(evening.private(gm))
    assert "654321" not in evening.heard(evening.private(vera))
    await evening.whisper(kira, "/tables")
    assert "Суббота" not in evening.heard(evening.private(kira))
    await kira.says("/roll", chat=other)
    assert (await evening.table(other)).members.keys() == {vera.id, kira.id}
    assert "Пятница" in (await evening.whisper(kira, "/sheet")).text


async def test_a_roll_that_was_not_revealed_can_be_after_an_import(evening):
    gm, desk = evening.gm, evening.private(evening.gm)
    await evening.open("eden", evening.kira)
    await gm.says("/roll 1d1000000 засада", 654321, chat=desk)
    await gm.says("/roll 1d6 погода", chat=desk)
    await gm.presses("button.reveal", chat=desk)
    file = await evening.file(gm, "/export")
    evening.group = evening.telegram.group("Суббота", gm, evening.kira)
    await gm.says("/import")
    await send(evening, file)
    assert "654321" not in evening.heard()
    await gm.presses("button.unrevealed", chat=desk)
    assert ("засада" in gm.panel(desk).text, "погода" in gm.panel(desk).text) == (True, False)
    await gm.presses("button.reveal_this", chat=desk)
    assert "654321" in evening.last().text
    await gm.goes("button.hidden_roll", "button.unrevealed")
    assert "Нераскрытых бросков нет" in gm.panel(desk).text


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_whatever_random_play_leads_to_is_taken_back(evening, game):
    players = [evening.kira, evening.boris]
    await evening.open(game, *players)
    await evening.whisper(evening.gm, "/fight Барсук, Пёс")
    player = RandomPlayer(evening, players, seed=13)
    for _ in range(6):
        for _ in range(20):
            await player.step()
        # Asked for in the group, as random play may have begun an adventure in the private chat.
        await evening.gm.says("/export")
        file = evening.telegram.content(evening.last(evening.private(evening.gm)))
        campaign = read_campaign(evening.registry, file)
        assert campaign.table.state == (await evening.table()).state


async def test_a_packed_campaign_is_imported_like_a_plain_one(evening):
    packed = gzip.compress((await exported(evening)).encode())
    other = evening.telegram.group("Суббота", evening.gm)
    await evening.gm.says("/import", chat=other)
    await evening.upload(evening.gm, "UCHAST-EDEN.JSON.GZ", packed)
    assert (await evening.table(other)).state == (await evening.table()).state


async def test_an_import_begun_in_the_group_is_cancelled_there(evening):
    await evening.say(evening.gm, "/import")
    assert "больше не жду" in (await evening.say(evening.gm, "/cancel")).text
    assert "в той группе" in (await send(evening, "{}")).text


async def test_a_fault_gets_its_place_and_cause_and_changes_nothing(evening):
    file = await exported(evening)
    before = await evening.snapshot()

    def with_value(*path, value):
        node = whole = json.loads(file)
        for step in path[:-1]:
            node = node[step]
        node[path[-1]] = value
        return json.dumps(whole)

    huge_stress = msgspec.to_builtins(StressChanged(TABLE, Who(1, "Кира"), 0, 10**7))
    hero = ("table", "state", "characters", 0)
    for text, words in {
        file.replace('"table": {', '"table": {,'): "в строке 2 нарушен формат",
        file[: len(file) // 2]: "нарушен формат JSON",
        '{"name": "package"}': "не файл кампании",
        with_value("format", value=FORMAT + 1): "более новой версией",
        with_value("table", "game", value="chess"): "«chess»",
        with_value(*hero, "stress", value="много"): "$.table.state.characters[0].stress (Expected `int`",
        with_value(*hero, "stress", value=99): "$.table.state.characters[0] выходит за пределы",
        with_value("table", "secrets_from", value=10**30): "$.table",
        with_value("table", "gms", value=[]): "$.table.gms",
        with_value("journal", 1, "events", value=[{"is": "Dragon"}]): "$.journal[1].events[0]",
        with_value("journal", 1, "events", value=[huge_stress]): "$.journal[1] выходит за пределы",
        with_value("journal", 1, "throws", value=[[6, [], 1]]): "$.journal[1] выходит за пределы",
        with_value("journal", value=[]): "$.table.moves",
        "[" * 100_000: "больше 20 уровней",
    }.items():
        assert words in (await send(evening, text)).text
    assert await evening.snapshot() == before


async def test_a_file_past_the_size_limit_is_not_even_fetched(evening):
    await evening.open("eden")
    assert "больше 20480 КБ" in (await send(evening, " " * (20 * 2**20 + 1))).text
    assert not any(call.method == "getFile" for call in evening.telegram.calls)
