"""A player says what they do, and the bot proposes. Кира has Сноровка, Драка, Техника and Воля."""

import pytest

from rules.eden.state import Wound
from tests.evening import labels


@pytest.fixture
async def eden(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.says("/scene Склад")
    return evening


@pytest.fixture
async def gunfight(evening):
    await evening.open("western", evening.kira, evening.boris)
    await evening.gm.says("/fight Бандит х2, Шериф")
    return evening


async def open_declarations(evening):
    return [one.text for one in (await evening.table()).state.story.declarations.open]


async def by_reply(evening, text):
    assert "Что делаете?" in evening.last().text
    return await evening.kira.replies(text)


async def by_menu(evening, text):
    await evening.kira.goes("button.declare")
    await evening.kira.answers(text)
    return evening.last()


async def by_do(evening, text):
    return await evening.kira.declares(text)


async def by_check(evening, text):
    return await evening.kira.says(f"/check {text}")


@pytest.mark.parametrize("say", [by_reply, by_menu, by_do, by_check])
async def test_the_card_quotes_the_words_and_proposes_a_skill_with_its_odds(eden, say):
    card = await say(eden, "чиню генератор")
    # 3+ on a d6 with +1 is five faces of six.
    assert "«чиню генератор»" in card.text and "Техника" in card.text and "83%" in labels(card)[0]
    assert (await eden.table()).seal.used == 0 and (await eden.sheet("Кира")).stress == 0
    with eden.at_most(taps=1):
        await eden.kira.does_as_proposed(2)
    assert "чиню генератор — успех" in eden.last().text and "2 + 1 Техника" in eden.last().text
    assert await open_declarations(eden) == []


async def test_a_skill_that_fits_but_is_untrained_adds_nothing_and_another_is_a_tap_away(eden):
    card = await eden.kira.declares("вскрываю щиток и замыкаю камеры")
    assert "Взлом" in card.text and "67%" in labels(card)[0]
    await eden.kira.presses("button.other")
    await eden.kira.picks("Техника")
    await eden.kira.presses("eden.button.push", 1, 1, on=eden.kira.panel())
    assert "Техника" in eden.last().text and (await eden.sheet("Кира")).stress == 2


async def test_words_that_name_no_move_are_told_and_a_roll_is_still_a_tap_away(eden):
    await eden.kira.declares("кукарекаю")
    assert "бросок тут не нужен" in eden.last().text and not any("%" in one for one in labels(eden.last()))
    await eden.kira.presses("button.roll_after_all")
    assert sum("%" in label for label in labels(eden.kira.panel())) == 5


async def test_the_card_is_its_players_and_rolls_once(eden):
    card = await eden.kira.declares("чиню генератор")
    roll = card.buttons[0].data
    assert "Кира" in await eden.forge(eden.boris, card, roll)
    await eden.kira.does_as_proposed(4)
    before = await eden.snapshot()
    await eden.forge(eden.kira, card, roll)
    assert await eden.snapshot() == before


async def test_a_card_whose_odds_have_changed_rolls_nothing_and_shows_the_new_ones(eden):
    card = await eden.kira.declares("чиню генератор")
    await eden.gm.goes_as_gm("button.scene", "eden.button.scene_difficulty")
    await eden.gm.picks("5+")
    await eden.tap(eden.kira, labels(card)[0], on=card)
    assert (await eden.table()).seal.used == 0 and "50%" in labels(eden.kira.panel())[0]


async def test_two_players_declare_at_once_and_a_second_thought_replaces_the_first(eden):
    await eden.kira.declares("бью охранника")
    await eden.boris.declares("прячусь")
    await eden.kira.declares("чиню генератор")
    assert await open_declarations(eden) == ["прячусь", "чиню генератор"]
    await eden.gm.says("/scene Побег")
    assert await open_declarations(eden) == []


async def test_the_gm_changes_the_difficulty_before_the_roll(eden):
    card = await eden.kira.declares("чиню генератор")
    await eden.gm.presses("button.gm_menu", on=card)
    await eden.gm.picks("5+")
    assert await open_declarations(eden) == []
    await eden.kira.presses("eden.button.roll", 3)
    assert "чиню генератор — провал" in eden.last().text and "3 + 1 Техника = 4, нужно 5+" in eden.last().text


async def test_the_gm_says_that_no_roll_is_needed(eden):
    card = await eden.kira.declares("чиню генератор")
    roll = card.buttons[0].data
    await eden.gm.presses("button.gm_menu", on=card)
    await eden.gm.presses("button.waive_roll")
    assert "без броска" in eden.last().text
    await eden.forge(eden.kira, card, roll)
    assert (await eden.table()).seal.used == 0


async def test_a_setting_makes_the_roll_wait_for_the_gm(eden):
    await eden.gm.opens("/settings")
    await eden.gm.presses("button.rolls_wait")
    card = await eden.kira.declares("чиню генератор")
    assert f"tg://user?id={eden.gm.id}" in eden.heard() and not eden.kira.find("eden.button.roll", on=card)
    await eden.kira.presses("button.allow_roll", on=card)
    assert (await eden.table()).state.story.declarations.open[0].held
    await eden.gm.presses("button.allow_roll", on=card)
    await eden.kira.does_as_proposed(6)
    assert "успех" in eden.last().text


@pytest.mark.parametrize(
    ("game", "command", "expected"),
    [
        ("eden", "/check 5", ("Атлетика", "хотя бы 5")),
        ("western", "/check", ("Сила",)),
        ("western", "/check скорость", ("Скорость",)),
    ],
)
async def test_the_gm_calls_a_check_by_replying_to_a_players_words(evening, game, command, expected):
    await evening.open(game, evening.kira, evening.boris)
    said = evening.telegram.say(evening.boris, evening.group, "Выбиваю дверь плечом")
    card = await evening.gm.replies(command, to=said)
    assert all(part in card.text for part in ("Борис", "Выбиваю дверь плечом", *expected))
    assert "Кира" not in card.text


@pytest.mark.parametrize(("game", "skill"), [("eden", "Атлетика"), ("western", "Сила")])
async def test_the_gm_calls_a_check_by_replying_to_a_declarations_card(evening, game, skill):
    await evening.open(game, evening.kira, evening.boris)
    await evening.kira.declares("выбиваю дверь")
    card = await evening.gm.replies("/check")
    assert all(part in card.text for part in ("Кира", "выбиваю дверь", skill)) and "Борис" not in card.text
    assert await open_declarations(evening) == []


async def test_alone_in_a_private_chat_a_deed_needs_no_command_and_a_question_still_finds_its_rule(evening):
    chat = evening.private(evening.vera)
    await evening.whisper(evening.vera, "/play eden")
    assert (
        "«осматриваюсь по сторонам»" in (await evening.whisper(evening.vera, "осматриваюсь по сторонам")).text
    )
    await evening.whisper(evening.vera, "что такое форсаж")
    assert evening.last(chat).text.startswith("Форсаж")


async def test_in_a_fight_the_words_name_the_target_and_the_patient(eden):
    await eden.gm.announces("Кира", Wound.LIGHT)
    await eden.kira.accepts()
    await eden.gm.says("/fight Барсук, Шериф")
    await eden.boris.replies("перевязываю Киру")
    await eden.boris.does_as_proposed(6)
    assert (await eden.sheet("Кира")).wound is Wound.NONE
    await eden.kira.declares("стреляю в шерифа из-за бочки")
    await eden.kira.does_as_proposed(4)
    assert [bool(enemy.wound) for enemy in (await eden.table()).state.enemies] == [False, True]


async def test_a_reply_to_a_turn_shoots_the_named_enemy(gunfight):
    card = await gunfight.kira.replies("стреляю в шерифа из-за бочки")
    assert "Шериф" in labels(card)[0] and "%" in labels(card)[0]
    await gunfight.kira.does_as_proposed()
    assert (
        "Кира стреляет с 15 м, на мушке Шериф" in gunfight.last().text
        and "action" in (await gunfight.sheet("Кира")).done
    )


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("ныряю за стойку", "western.button.take_cover"),
        ("перевожу дух", "western.button.recover"),
        ("трясу Бориса за плечи", "western.button.rally"),
    ],
)
async def test_a_fights_other_actions_are_found(gunfight, words, key):
    card = await gunfight.kira.replies(words)
    assert gunfight.kira.find(key, on=card) == card.buttons[0]


async def test_an_action_that_is_out_of_reach_says_why(gunfight):
    assert "2 Nice!" in (await gunfight.kira.replies("подбадриваю своих")).text


async def test_western_proposes_an_attribute_and_the_words_are_the_tests_purpose(evening):
    await evening.open("western", evening.kira)
    await evening.kira.declares("ищу следы у ручья")
    await evening.kira.does_as_proposed(20)
    assert "Внимание" in evening.last().text and "ищу следы у ручья" in evening.last().text


async def test_chatter_gets_no_answer_and_is_not_kept(eden):
    before, card = await eden.snapshot(), eden.last()
    for person, text in (
        (eden.kira, "ахаха"),
        (eden.kira, "ок"),
        (eden.gm, "ок"),
        (eden.vera, "// стреляю в него"),
    ):
        assert await person.replies(text, to=card) is None
    said = eden.telegram.say(eden.boris, eden.group, "стреляю в охранника")
    assert await eden.kira.replies("а я чиню генератор", to=said) is None
    assert await eden.snapshot() == before


async def test_words_stay_text_and_a_deed_is_only_a_clause_of_them(eden):
    assert (
        "<b>чиню</b> генератор & <a href='x'>"
        in (await eden.kira.declares("<b>чиню</b> генератор & <a href='x'>")).text
    )
    await eden.kira.declares("чиню " * 100)
    assert len((await open_declarations(eden))[0]) <= 300
    before = await eden.snapshot()
    assert "/join" in (await eden.vera.declares("чиню")).text
    assert "для игроков" in (await eden.gm.declares("чиню")).text
    assert await eden.snapshot() == before


SKILLS = [
    "Пилотаж",
    "Атлетика",
    "Драка",
    "Скрытность",
    "Медицина",
    "Хакинг",
    "Техника",
    "Анализ",
    "Воля",
    "Убеждение",
    "Обман",
    "Чутьё",
]
OWN_SKILLS = "[skills]\n" + "\n".join(SKILLS)


async def test_a_gms_own_skill_is_found_by_its_keywords_or_its_name(eden):
    await eden.upload(eden.gm, "t.txt", f"{OWN_SKILLS}\n[keywords]\nпилотаж: взлетаю, мёртвая петля".encode())
    assert "Пилотаж даёт +1" in (await eden.kira.declares("делаю мёртвую петлю")).text
    assert "Хакинг" in (await eden.kira.declares("ломаю сервер")).text
    # The skill that stood in its place took shooting away with it.
    assert "Пилотаж" not in (await eden.kira.declares("стреляю")).text
    await eden.upload(eden.gm, "t.txt", "[vice]\nЧай".encode())
    assert (await eden.table()).keywords == {"Пилотаж": ("взлетаю", "мёртвая петля")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Магия: колдую", "«Магия»"), ("Взлом дека", "двоеточие"), ("Взлом: " + "я" * 65, "64")],
)
async def test_bad_keywords_are_refused_by_their_line(eden, line, cause):
    before = await eden.snapshot()
    answer = await eden.upload(eden.gm, "t.txt", f"[keywords]\n{line}".encode())
    assert "Строка 2" in answer.text and cause in answer.text and await eden.snapshot() == before
