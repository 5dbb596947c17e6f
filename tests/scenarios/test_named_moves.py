"""Words become the move that they name. Борис has Сноровка and Медицина."""

import pytest

from rules.eden.prompts import Deal
from rules.eden.state import Wound
from rules.western.prompts import Dilemma
from tests.evening import labels


@pytest.fixture
async def eden(evening):
    await evening.open("eden", evening.kira, evening.boris)
    return evening


@pytest.fixture
async def fight(eden):
    await eden.gm.says("/fight Дрон х2, Охранник статист")
    return eden


@pytest.fixture
async def gunfight(evening):
    await evening.open("western", evening.kira, evening.boris)
    await evening.gm.says("/fight Бандит х3")
    return evening


@pytest.fixture
async def at_the_gate(evening):
    """Alone in private, before a watchman who can be paid."""
    await evening.whisper(evening.vera, "/play eden")
    await evening.tap(evening.vera, "Выдать яблоко", 6, chat=evening.private(evening.vera))
    assert "Сурен" in evening.heard(evening.private(evening.vera))
    return evening


async def hurts(evening, name, wound=Wound.LIGHT):
    await evening.gm.announces(name, wound)
    await evening[name].accepts()


async def dice_used(evening, chat=None):
    return (await evening.table(chat)).seal.used


def has_odds(card):
    return any("%" in label for label in labels(card))


async def test_covering_takes_the_allys_fate(fight):
    await fight.gm.announces("Кира", Wound.MEDIUM)
    card = await fight.boris.replies("Я прикрываю Киру")
    assert "Прикрытие" in card.text and not has_odds(card)
    await fight.boris.does_as_proposed()
    assert [fate.who.name for fate in (await fight.table()).state.prompts] == ["Борис"]


async def test_covering_with_no_fate_says_why(fight):
    card = await fight.boris.declares("прикрываю Киру")
    assert "прикрывать некого" in card.text and not has_odds(card)


async def test_dodging_ones_own_fate_is_resistance(fight):
    await fight.gm.announces("Кира", Wound.HEAVY)
    assert "Стойкость" in (await fight.kira.replies("уворачиваюсь")).text
    await fight.kira.does_as_proposed(6)
    assert (await fight.table()).state.prompts[0].resisted


async def test_an_attack_under_ones_own_fate_gets_the_reason_and_no_roll(fight):
    await fight.gm.announces("Кира", Wound.HEAVY)
    card = await fight.kira.replies("стреляю в Охранника")
    assert "Участь" in card.text and not has_odds(card)


async def test_a_bandage_heals_the_one_who_is_hurt(eden):
    await hurts(eden, "Кира")
    await eden.boris.declares("перевязываю ей плечо")
    await eden.boris.does_as_proposed(6)
    assert (await eden.sheet("Кира")).wound is Wound.NONE


async def test_a_second_try_at_treatment_meets_the_rule(eden):
    await hurts(eden, "Кира")
    await eden.boris.declares("перевязываю Киру")
    await eden.boris.does_as_proposed(1)
    card = await eden.boris.declares("снова перевязываю Киру")
    assert "раз за сцену" in card.text and not has_odds(card)


async def test_remembering_a_hidden_key_is_a_flashback(eden):
    await eden.kira.declares("вспоминаю, что припрятала ключ")
    await eden.kira.does_as_proposed()
    (deal,) = (await eden.table()).state.prompts
    assert isinstance(deal, Deal) and (deal.kind, deal.price) == ("flashback", 1) and "ключ" in deal.text


async def test_cards_at_a_rest_are_the_vice(eden):
    await eden.gm.says("/stress Кира 4")
    await eden.gm.calls_rest(long=True)
    await eden.kira.replies("всю неделю играю в карты")
    await eden.kira.does_as_proposed(3)
    assert (await eden.sheet("Кира")).stress == 1


@pytest.mark.parametrize("words", ["стреляю в лампу", "стреляю в Кирку", "стреляю в Киру"])
async def test_a_shot_at_what_is_no_enemy_is_asked_about(fight, words):
    card = await fight.boris.declares(words)
    assert "Так?" not in card.text and "?" in card.text and "Дрон" not in labels(card)[0]


async def test_a_shot_at_one_who_is_out_hits_nobody_else(fight):
    await fight.boris.declares("стреляю в охранника")
    await fight.boris.does_as_proposed(6)
    card = await fight.boris.declares("стреляю в охранника")
    assert "уже не сражается" in card.text and not any("Дрон" in label for label in labels(card))


@pytest.mark.parametrize("words", ["стреляю во второго дрона", "во второго дрона", "палю по Дрону 2"])
async def test_a_number_picks_among_namesakes(fight, words):
    await fight.boris.declares(words)
    await fight.boris.does_as_proposed(4)
    assert [one.name for one in (await fight.table()).state.enemies if one.wound] == ["Дрон 2"]


async def test_namesakes_are_asked_about_and_a_typed_answer_picks(fight):
    card = await fight.boris.declares("стреляю в дрона")
    assert "Дрон 1" in labels(card)[0] and "Дрон 2" in labels(card)[1]
    assert "Что именно" in (await fight.boris.replies("да", to=card)).text
    fight.dice.will_show(4)
    await fight.boris.replies("во второго", to=card)
    assert [one.name for one in (await fight.table()).state.enemies if one.wound] == ["Дрон 2"]


async def test_a_shot_in_the_back_is_the_dishonourable_one(gunfight):
    await gunfight.kira.replies("стреляю в спину Бандиту 3")
    await gunfight.kira.does_as_proposed()
    (dilemma,) = (await gunfight.table()).state.prompts
    assert isinstance(dilemma, Dilemma) and (dilemma.situation, dilemma.against.name) == ("back", "Бандит 3")


async def test_a_shot_has_no_look_alike_test_beside_it(gunfight):
    card = await gunfight.kira.replies("стреляю в Бандита 2")
    assert [label for label in labels(card) if "%" in label] == labels(card)[:1] and "Бандит 2" in labels(
        card
    )[0]


async def test_another_deed_than_the_called_check_is_asked_about(eden):
    await eden.gm.says("/check Борис уговорить сторожа")
    assert "Это она или отдельный бросок?" in (await eden.boris.declares("вскрываю замок")).text
    await eden.boris.does_as_proposed(4)
    assert len((await eden.table()).state.prompts) == 1
    await eden.boris.declares("уламываю старика")
    await eden.boris.does_as_proposed(4)
    assert not (await eden.table()).state.prompts


@pytest.mark.parametrize("words", ["надеваю куртку", "курю у двери"])
async def test_an_everyday_deed_is_told_with_no_roll(eden, words):
    assert not has_odds(await eden.kira.declares(words))
    assert await eden.kira.replies(words) is None
    assert (await eden.kira.reads_story()).count(words) == 2


@pytest.mark.parametrize(
    ("answer", "dice", "stress"), [("да", 1, 0), ("Бросить", 1, 0), ("с форсажем", 2, 2)]
)
async def test_a_typed_yes_or_a_buttons_words_is_that_tap(eden, answer, dice, stress):
    card = await eden.kira.declares("чиню генератор")
    await eden.kira.replies(answer, to=card)
    assert (await dice_used(eden), (await eden.sheet("Кира")).stress) == (dice, stress)


@pytest.mark.parametrize("answer", ["нет", "да не", "а что это", "да?", "без форсажа", "да ты шутишь"])
async def test_no_die_falls_on_anything_but_a_yes(eden, answer):
    await eden.kira.replies(answer, to=await eden.kira.declares("чиню генератор"))
    assert await dice_used(eden) == 0


async def test_only_its_player_says_yes_and_only_to_the_terms_shown(eden):
    card = await eden.kira.declares("чиню генератор")
    await eden.boris.replies("да", to=card)
    await eden.gm.replies("да", to=card)
    await eden.gm.goes_as_gm("button.scene", "eden.button.scene_difficulty")
    await eden.gm.picks("5+")
    await eden.kira.replies("да", to=card)
    assert await dice_used(eden) == 0


async def test_the_deed_of_a_long_post_is_its_title_and_is_never_taken_as_sure(eden):
    opening = "Дождь идёт третий день, и в ангаре пахнет мокрой пылью. Где-то наверху гудит монорельс. " * 3
    card = await eden.kira.declares(f"{opening}Я снимаю кожух и чиню генератор. Руки в масле по локоть.")
    assert "чиню генератор" in card.text and "Дождь" not in card.text and "Так?" not in card.text


async def test_with_no_gm_words_find_the_choice_and_a_yes_makes_it(at_the_gate):
    e, chat = at_the_gate, at_the_gate.private(at_the_gate.vera)
    assert "Заплатить" in (await e.whisper(e.vera, "сую охраннику двадцатку")).text
    await e.whisper(e.vera, "да")
    assert "прячет деньги" in e.heard(chat)


async def test_with_no_gm_a_choice_answers_to_its_label_and_to_its_authors_words(at_the_gate):
    e, chat = at_the_gate, at_the_gate.private(at_the_gate.vera)
    assert "Похоже, ваш выбор — Отдать ему яблоко" in (await e.whisper(e.vera, "угощаю его")).text
    await e.whisper(e.vera, "нет")
    await e.whisper(e.vera, "Заплатить")
    assert "прячет деньги" in e.heard(chat)


@pytest.mark.parametrize("words", ["что ест вахтёр?", "осматриваюсь"])
async def test_with_no_gm_a_question_gets_what_was_read_aloud_and_no_secret(at_the_gate, words):
    card = await at_the_gate.whisper(at_the_gate.vera, words)
    assert "из тюбика" in card.text and "Кречет" not in card.text


async def test_a_typed_yes_that_opens_a_panel_leaves_it_working(gunfight):
    await gunfight.kira.replies("да", to=await gunfight.kira.replies("перевожу дух"))
    await gunfight.kira.presses("western.button.recover_here")
    assert "action" in (await gunfight.sheet("Кира")).done


async def test_covering_under_ones_own_fate_is_not_taken_for_resistance(fight):
    for name in ("Кира", "Борис"):
        await fight.gm.announces(name, Wound.HEAVY)
    card = await fight.boris.declares("закрываю Киру своим телом")
    await fight.boris.replies("да", to=card)
    assert "Стойкость" not in card.text and await dice_used(fight) == 0


async def test_a_yes_picks_no_price(eden):
    await eden.kira.replies("да", to=await eden.kira.declares("вспоминаю, что припрятала ключ"))
    assert not (await eden.table()).state.prompts


async def test_a_cover_that_was_made_stays_in_the_chronicle(fight):
    await fight.gm.announces("Кира", Wound.HEAVY)
    await fight.boris.declares("заслоняю Киру грудью")
    await fight.boris.does_as_proposed()
    await fight.boris.declares("уворачиваюсь")
    assert "заслоняю Киру грудью" in await fight.boris.reads_story()


async def test_push_in_the_words_is_what_a_yes_confirms(eden):
    card = await eden.kira.declares("чиню генератор с форсажем")
    assert "Форсаж" in labels(card)[0]
    await eden.kira.replies("да", to=card)
    assert (await eden.sheet("Кира")).stress == 2


async def test_a_word_under_a_question_answers_it(eden):
    await eden.gm.announces("Кира", Wound.HEAVY)
    assert "Принять" in labels(await eden.kira.replies("принимаю"))[0]
    await eden.kira.does_as_proposed()
    await eden.gm.says("/check Борис медицина")
    await eden.boris.replies("кидаю кубик")
    assert await dice_used(eden) == 1


async def test_a_check_of_nerve_is_not_offered_in_place_of_a_waiting_pressure_roll(eden):
    await eden.gm.says("/panic 4 Борис")
    assert not has_odds(await eden.boris.declares("стискиваю зубы и терплю"))


async def test_a_waiting_test_does_not_swallow_a_fights_action(gunfight):
    await gunfight.gm.says("/check всем характер")
    assert "Борис" in labels(await gunfight.kira.declares("трясу Бориса за плечи"))[0] + gunfight.last().text
    assert "Тест мастера" not in " ".join(labels(gunfight.last())) and "чувства" in gunfight.last().text


@pytest.mark.parametrize("words", ["где я?", "что мне делать", "не заплачу"])
async def test_alone_words_that_ask_for_no_rule_get_the_scenes_choices(at_the_gate, words):
    card = await at_the_gate.whisper(at_the_gate.vera, words)
    assert any("Заплатить" in label for label in labels(card))


async def test_a_yes_with_a_remark_rolls_and_the_remark_stays_in_the_story(eden):
    card = await eden.kira.declares("чиню генератор")
    await eden.kira.replies("Да, молча и гордо", to=card)
    assert await dice_used(eden) == 1 and "молча и гордо" in await eden.kira.reads_story()


@pytest.mark.parametrize(
    "answer", ["да, но сначала закурю", "да, если он спит", "ок, лучше убегаю", "что такое форсаж", "да, нет"]
)
async def test_a_yes_with_a_condition_or_another_deed_rolls_nothing(eden, answer):
    await eden.kira.replies(answer, to=await eden.kira.declares("чиню генератор"))
    assert await dice_used(eden) == 0


@pytest.mark.parametrize(
    ("deed", "answer", "stress"),
    [("чиню генератор", "да, и докинь куб", 2), ("чиню генератор с форсажем", "бросай, без форсажа", 0)],
)
async def test_the_answer_has_the_last_word_on_a_push(eden, deed, answer, stress):
    await eden.kira.replies(answer, to=await eden.kira.declares(deed))
    assert await dice_used(eden) and (await eden.sheet("Кира")).stress == stress


async def test_a_gms_narration_that_begins_with_a_yes_allows_no_roll(eden):
    await eden.gm.goes_as_gm("button.settings", "button.rolls_wait")
    card = await eden.kira.declares("чиню генератор")
    await eden.gm.replies("Да, он весь в копоти", to=card)
    assert (await eden.table()).state.story.declarations.open[0].held
    assert "весь в копоти" in await eden.kira.reads_story()


async def test_a_posts_target_is_found_in_another_sentence(fight):
    post = (
        "Кира отстреливается скупо, по одному. Охранник вышел из-за колонны и скалит золотые зубы. "
        "Десять лет я ждал этой минуты. Поднимаю пистолет двумя руками и стреляю."
    )
    assert "Охранник" in labels(await fight.boris.declares(post))[0]


async def test_an_enemy_with_no_number_does_not_take_his_namesakes_name(evening):
    await evening.open("western", evening.kira)
    for words in ("/fight Снайпер, Бандит", "/fight 3 бандита"):
        await evening.gm.says(words)
    assert "Бандит 3" in labels(await evening.kira.declares("стреляю в третьего бандита"))[0]


async def test_a_yes_takes_the_one_price_of_a_resistance_that_needs_no_roll(fight):
    await fight.gm.announces("Кира", Wound.LIGHT)
    await fight.kira.replies("да", to=await fight.kira.declares("уворачиваюсь"))
    kira = await fight.sheet("Кира")
    assert (kira.wound, kira.stress, await dice_used(fight)) == (Wound.NONE, 1, 0)


async def test_a_yes_makes_the_one_move_that_a_long_post_is_offered(eden):
    opening = "Дождь идёт третий день, и в ангаре пахнет мокрой пылью. Где-то наверху гудит монорельс. " * 2
    await eden.kira.replies("ну давай", to=await eden.kira.declares(f"{opening}Я чиню генератор."))
    assert await dice_used(eden) == 1


async def test_a_buttons_words_work_under_the_hint_that_asked_for_them(fight):
    hint = await fight.boris.replies("да", to=await fight.boris.declares("стреляю в дрона"))
    fight.dice.will_show(4)
    await fight.boris.replies("во второго", to=hint)
    assert [one.name for one in (await fight.table()).state.enemies if one.wound] == ["Дрон 2"]


async def test_a_no_under_anothers_card_is_no_deed(fight):
    card = await fight.kira.declares("стреляю в охранника")
    await fight.boris.replies("нет", to=card)
    assert len((await fight.table()).state.story.declarations.open) == 1


async def test_a_yes_with_a_push_that_the_card_does_not_show_rolls_nothing(gunfight):
    await gunfight.kira.replies("да, с форсажем", to=await gunfight.kira.declares("стреляю в Бандита 2"))
    assert await dice_used(gunfight) == 0


@pytest.mark.parametrize("words", ["не стреляю", "нет, не буду стрелять в спину"])
async def test_a_dishonourable_shot_can_be_thought_better_of_in_words(gunfight, words):
    await gunfight.kira.replies("стреляю в спину Бандиту 3")
    await gunfight.kira.does_as_proposed()
    card = await gunfight.kira.declares(words)
    assert labels(card)[0] == "✖️ Не стрелять"
    await gunfight.tap(gunfight.kira, "Не стрелять", on=card)
    assert "Кира опускает оружие" in gunfight.last().text and not (await gunfight.table()).state.prompts


async def test_to_shoot_all_the_same_is_asked_its_price(gunfight):
    await gunfight.kira.replies("стреляю в спину Бандиту 3")
    await gunfight.kira.does_as_proposed()
    assert "Взять стресс" in labels(await gunfight.kira.declares("да плевать, стреляю"))[0]


@pytest.mark.parametrize("words", ["бью второго бандита ножом", "режу Бандита 2", "второму прикладом в зубы"])
async def test_a_blow_is_never_taken_for_a_shot(gunfight, words):
    far = await gunfight.kira.declares(words)
    assert "15 м" in far.text and "на мушке" not in far.text
    await gunfight.gm.says("/move Бандит 2 5 м")
    assert labels(await gunfight.kira.declares(words))[0].startswith("👊 Бандит 2")


@pytest.mark.parametrize(
    ("words", "heading"),
    [("отползаю назад", "Назад · 5"), ("подбегаю ко второму бандиту и бью ножом", "Бандит 2 · 15 м")],
)
async def test_the_way_there_comes_before_the_deed(gunfight, words, heading):
    assert heading in labels(await gunfight.kira.declares(words))[0]


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_a_terse_deed_is_offered_its_roll_in_either_game(evening, game):
    await evening.open(game, evening.kira)
    for words in ("взламываю сейф", "взламываю люк", "прыгаю с моста"):
        assert "%" in labels(await evening.kira.declares(words))[0], words


async def test_a_hero_treats_their_own_wound_under_one_name(evening):
    await evening.open("eden", evening.kira)
    await hurts(evening, "Кира")
    assert "Вы лечите свою рану" in (await evening.kira.declares("бинтую себе руку")).text
    await evening.kira.does_as_proposed(1)
    assert "Кира лечит свою рану — провал" in evening.last().text
