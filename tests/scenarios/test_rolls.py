import pytest

from tests.evening import labels


@pytest.fixture(params=["with no table", "at a table"])
async def anywhere(request, evening):
    if request.param == "at a table":
        await evening.open("eden")
    return evening


async def roll(evening, text, *faces, user=None):
    evening.dice.will_show(*faces)
    return await evening.say(user or evening.kira, text)


async def test_dice_are_read_as_people_type_them(anywhere):
    anywhere.group.privacy = False
    for typed, formula in {
        "/roll 2к6": "2d6",
        "/roll Д20": "1d20",
        "/roll 1D20+4": "1d20+4",
        "/ROLL d6": "1d6",
        "/r  2 к 6 — 1": "2d6−1",
        "/Бросок d%": "1d100",
        "/roll@Uchast_Bot 3d4": "3d4",
    }.items():
        head = (await roll(anywhere, typed)).text.split("\n")[0]
        assert head.replace(" ", "").replace("-", "−") == f"🎲Кира·{formula}"


async def test_a_formula_that_cannot_be_rolled_gets_its_cause(anywhere):
    before = await anywhere.snapshot()
    for formula, cause in {
        "9999999d999999999": "предел — 1000",
        "1d1000001": "предел — 1000000",
        "1d6" + "+1" * 100: "длиннее 200",
        "1d1!": "не может взрываться",
        "1d0": "ноль граней",
        "1d6/0": "деление на ноль",
        "<b>2d6": "/roll 2к6",
    }.items():
        assert cause in (await roll(anywhere, f"/roll {formula}")).text
    assert await anywhere.snapshot() == before


async def test_hundreds_of_dice_fit_one_message_with_their_total(anywhere):
    for formula, count, sides in (("500d100", 500, 100), ("1000d1000000", 1000, 10**6)):
        answer = await roll(anywhere, f"/roll {formula}")
        assert answer is anywhere.last()
        assert count <= int(answer.text.split(" = ")[-1]) <= count * sides


async def test_a_result_shows_its_arithmetic_label_and_threshold(evening):
    await evening.open("eden")
    answer = await roll(evening, "/roll 2к6+1 >= 8 прыжок <i>", 3, 4)
    assert "«прыжок <i>»" in answer.text
    assert "[3, 4] + 1 = 8 · нужно ≥ 8 · ✅ успех" in answer.text


@pytest.mark.parametrize(("game", "usual"), [("eden", "1d6"), ("western", "1d20")])
async def test_a_bare_roll_is_the_tables_usual_die(evening, game, usual):
    assert "1d6" in (await roll(evening, "/roll")).text
    await evening.open(game)
    assert usual in (await roll(evening, "/roll")).text


@pytest.mark.parametrize("label", ["удар: 5|6, 100%", "очень длинная подпись " * 4])
async def test_roll_again_is_a_new_message_by_whoever_tapped(anywhere, label):
    first = await roll(anywhere, f"/roll 2d6+1 # {label}")
    text = first.text
    await anywhere.restart()
    assert "Борис" in await anywhere.tap(anywhere.boris, "Ещё раз")
    assert anywhere.last().text.split("\n")[0] == text.split("\n")[0].replace("Кира", "Борис")
    assert first.text == text


async def test_a_hidden_roll_reaches_only_the_gm(evening):
    await evening.open("eden", evening.kira)
    notice = await roll(evening, "/gr 1d1000000 засада", 654321)
    assert "Кира бросает тайно" in notice.text
    assert "654321" in evening.last(evening.private(evening.gm)).text
    for chat in (evening.group, evening.private(evening.kira)):
        assert "654321" not in evening.heard(chat)
        assert "засада" not in evening.heard(chat)


async def test_the_dice_tray_rolls_in_secret_in_two_taps(evening):
    await evening.open("eden", evening.kira)
    await evening.kira.goes("button.hidden_roll")
    assert "97" not in await evening.tap(evening.kira, "1d100", 97)
    assert evening.last(evening.private(evening.gm)).text.endswith("97")
    assert "бросает тайно" in evening.last().text


async def test_with_no_table_a_hidden_roll_goes_to_whoever_asked(evening):
    await evening.whisper(evening.kira, "/start")
    assert "1d20" not in (await roll(evening, "/gmroll к20")).text
    assert "1d20" in evening.last(evening.private(evening.kira)).text


async def test_a_gm_who_never_pressed_start_gets_the_same_roll_on_arriving(evening):
    await evening.say(evening.gm, "/newgame eden")
    await roll(evening, "/gmroll 1d1000000", 654321, user=evening.gm)
    assert evening.with_button("Открыть личку").buttons[0].url.startswith("https://t.me/uchast_bot?start=")
    assert "654321" not in evening.heard()
    await evening.restart()
    assert "654321" in (await evening.whisper(evening.gm, "/start")).text


async def test_a_players_private_roll_is_no_part_of_the_game(evening):
    await evening.open("eden", evening.kira)
    before, heard = await evening.snapshot(), evening.heard()
    assert "3d8" in (await evening.whisper(evening.kira, "/roll 3d8")).text
    assert (await evening.snapshot(), evening.heard()) == (before, heard)


async def test_a_named_roll_is_saved_added_to_and_replaced(evening):
    await evening.open("eden")
    await evening.whisper(evening.kira, "/save Тёмный удар 1к20 + 5")
    answer = await roll(evening, "/roll темный УДАР +2", 10)
    assert "«Тёмный удар»" in answer.text
    assert answer.text.endswith("= 17")
    await evening.say(evening.kira, "/save темный удар = 1d4+1")
    assert (await roll(evening, "/roll тёмный удар", 3)).text.endswith("= 4")
    assert "кубик" in (await roll(evening, "/roll тёмный удар", user=evening.boris)).text


async def test_named_rolls_are_rolled_and_forgotten_by_taps(evening):
    await evening.say(evening.kira, "/save атака 1d20+5")
    await evening.say(evening.kira, "/save")
    assert "«атака»" in await evening.tap(evening.kira, "атака")
    listed = await evening.say(evening.kira, "/save")
    assert "не ваш" in await evening.tap(evening.boris, "Удалить")
    await evening.tap(evening.kira, "Удалить")
    assert "пока нет" in listed.text
    assert not labels(listed)


async def test_a_roll_that_cannot_be_saved_gets_its_cause(evening):
    for typed, cause in {
        "1d20": "Сначала название",
        "удар мечом": "Сначала название",
        "огненный шар 1d0": "ноль граней",
        f"{'я' * 33} 1d6": "32",
    }.items():
        assert cause in (await evening.say(evening.kira, f"/save {typed}")).text
    assert not await evening.snapshot()
    for number in range(31):
        answer = await evening.say(evening.kira, f"/save удар{'ы' * (number % 9)}{'а' * (number // 9)} 1d6")
    assert "не больше 30" in answer.text
