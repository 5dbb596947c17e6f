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


async def test_named_rolls_are_rolled_and_forgotten_by_taps(anywhere):
    kira = anywhere.kira
    await kira.says("/save атака 1d20+5")
    await kira.opens("/save")
    assert "«атака»" in await kira.picks("атака")
    await kira.opens("/save")
    await kira.presses("button.forget_some")
    listed = kira.panel()
    assert "панел" in await anywhere.forge(anywhere.boris, anywhere.last(), listed.buttons[0].data)
    assert "Отменить это нельзя" in listed.text
    assert "Удалено: атака — 1d20+5" in await kira.picks("атака")
    assert "пока нет" in listed.text
    assert not any("атака" in label for label in labels(listed))


async def test_a_named_roll_from_the_hidden_tray_stays_hidden(evening):
    await evening.open("eden", evening.kira)
    await evening.whisper(evening.kira, "/save кража 1d1000000")
    await evening.kira.goes("button.hidden_roll", "button.saved_rolls")
    assert "654321" not in await evening.kira.picks("кража", 654321)
    assert "654321" in evening.last(evening.private(evening.gm)).text
    assert "бросает тайно" in evening.last().text
    assert "654321" not in evening.heard()


async def test_what_follows_a_named_roll_acts_on_all_of_it(evening):
    await evening.open("eden")
    await evening.kira.says("/save удар 1d20+5 мечом")
    await evening.kira.says("/save урон 2к6+3")
    assert (await roll(evening, "/roll удар +2", 10)).text == "🎲 Кира · 1d20+7 «мечом»\n[10] + 7 = 17"
    for typed in ("/roll урон *2", "/roll урон*2"):
        assert (await roll(evening, typed, 1, 4)).text.endswith("= 16")
    assert (await roll(evening, "/roll удар с помехой", 15, 3)).text.endswith("= 8")


async def test_saving_over_a_name_shows_what_was_replaced(evening):
    assert "заменён" not in (await evening.kira.says("/save удар 1d20+5")).text
    assert "заменён. Он был таким: 1d20+5" in (await evening.kira.says("/save Удар 1d4")).text


@pytest.mark.parametrize(
    ("choice", "typed", "lines"), [("Глок 17 — 2к6", "глок 17", 1), ("Глок — 17 2к6", "глок", 17)]
)
async def test_a_number_between_a_name_and_its_dice_is_asked_about(evening, choice, typed, lines):
    asked = await evening.kira.says("/save Глок 17 2к6")
    assert "не ваш" in await evening.tap(evening.boris, choice)
    assert not await evening.snapshot()
    await evening.tap(evening.kira, choice)
    assert asked.text.startswith(f"Сохранено: {choice}")
    assert (await roll(evening, f"/roll {typed}")).text.count(" = ") == lines


async def test_a_number_that_can_belong_to_one_side_only_is_not_asked_about(evening):
    for typed, saved in {
        "Глок 17 = 2к6": "Глок 17 — 2к6",
        "статы: 6 4d6d1": "статы — 6 4d6d1",
        "залп 2 к 6": "залп — 2 к 6",
        "АК 47 3к6": "АК 47 — 3к6",
        "меч 5 + 1к8": "меч — 5 + 1к8",
    }.items():
        assert (await evening.kira.says(f"/save {typed}")).text.startswith(f"Сохранено: {saved}.")


async def test_a_command_run_together_with_its_dice_rolls_unless_it_is_another_bots(anywhere):
    anywhere.group.privacy = False
    for typed, formula in {
        "/roll2d6": "2d6",
        "/rd20": "1d20",
        "/RD20+1 атака": "1d20+1 «атака»",
        "/rd20@uchast_bot": "1d20",
        "/бросок2к6": "2d6",
    }.items():
        assert (await roll(anywhere, typed)).text.split("\n")[0] == f"🎲 Кира · {formula}"
    assert "1d20" not in (await roll(anywhere, "/grd20")).text
    for typed in ("/rd20@other_bot", "/roll2d6@other_bot", "/rdfeed", "/r2"):
        assert await roll(anywhere, typed) is None


async def test_no_term_hides_in_the_words(evening):
    await evening.open("eden")
    answer = await roll(evening, "/roll 1к8 меч + 1к6 огонь + 3", 5, 2)
    assert answer.text.endswith("[5] меч + [2] огонь + 3 = 10")
    answer = await roll(evening, "/roll 6d10>=7", 1, 1, 1, 1, 1, 2)
    assert "= 7 · нужно ≥ 7 · ✅ успех" in answer.text
    assert (await roll(evening, answer.text[answer.text.index("/roll") :], 7, 1, 9, 6, 1, 2)).text.endswith(
        "2 успеха"
    )
    assert "«r2» похоже на правило броска" in (await roll(evening, "/roll 4d6 r2")).text


async def test_a_roll_that_cannot_be_saved_gets_its_cause(evening):
    for typed, cause in {
        "1d20": "Сначала название",
        "удар мечом": "Сначала название",
        "удар 1d20 и 1к6": "похоже на кубики",
        "огненный шар 1d0": "ноль граней",
        f"{'я' * 33} 1d6": "32",
    }.items():
        assert cause in (await evening.say(evening.kira, f"/save {typed}")).text
    assert not await evening.snapshot()
    for number in range(31):
        answer = await evening.say(evening.kira, f"/save удар{'ы' * (number % 9)}{'а' * (number // 9)} 1d6")
    assert "не больше 30" in answer.text
