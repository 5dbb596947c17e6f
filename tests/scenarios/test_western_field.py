"""The field in the chat: laying it out, moving on it, and what it brings up."""

import io

import pytest
from PIL import Image

from rules.core.script import Place
from rules.western import ground
from rules.western.state import Stance
from tests.evening import labels
from tests.scenarios.western import mentioned

STREET = "Улица 0, Бочки 5 укрытие, Переулок 20 сбоку, Крыша 45 укрытие"
MISSES = (9, 9, 1)


@pytest.fixture
async def e(evening):
    await evening.open("western", evening.kira, evening.boris)
    return evening


@pytest.fixture
async def street(e):
    await e.gm.says(f"/field {STREET}")
    await e.gm.says("/fight Стрелок на крыше, Бандит в 15 м")
    return e


async def at(e, name):
    return ground.spot_of((await e.table()).state, await e.sheet(name)).at


def pictures(e):
    return [call for call in e.telegram.writes(e.group) if call.method == "sendPhoto"]


async def test_a_fight_meets_all_six_situations_with_no_call_from_the_gm(e):
    gm, kira, boris = e.gm, e.kira, e.boris
    await gm.says("/field Улица 0, Бочки 5 укрытие, Переулок 15 сбоку, Банк 25")
    await gm.says("/fight затишье Стрелок в переулке, Мясник с ножом, Конюх без оружия в 60 м", 1, *[20] * 4)
    assert "Кира · мандраж — ❌" in e.last().text

    await kira.shoots(at="Конюх")
    assert "Выстрел в безоружного. Кира целится, хотя Конюх не сопротивляется. Цель в 60 м" in e.last().text
    await kira.faces(*MISSES, take_stress=True)
    # The blade sprints from 25 m to 5, and the gun fires from the alley.
    await gm.fires_for_enemies(*MISSES)
    card = e.last().text
    assert "Блеск холодной стали. Мясник с клинком уже в 5 м (Бочки)" in card
    assert "Перекрёстный огонь. Стрелок (Переулок) бьёт с фланга, с 15 м. Под огнём: Кира, Борис" in card
    assert mentioned(e) == {kira.id, boris.id}
    await kira.faces(13, take_stress=False)
    await boris.faces(take_stress=True)
    await gm.ends_turn()
    assert [(await e.sheet(name)).stress for name in ("Кира", "Борис")] == [3 + 2 + 1, 2 + 1]

    # Кира, who was shot at, walks at them. Of the three, the butcher fails.
    await kira.says("/move 3", 20, 1, 20)
    assert "Психическая атака. Кира идёт шагом" in e.last().text
    await gm.says("/panic Стрелок", 1)
    await boris.shoots(at="Стрелок")
    assert "в спину. Борис целится, а Стрелок этого не видит. Цель в 15 м (Переулок)" in e.last().text
    await boris.faces(1, take_stress=False)
    await gm.ends_turn(20)
    assert "Переть на пули. Кира идёт под пули: стреляет Стрелок, в 12 м" in e.last().text
    assert await at(e, "Стрелок") == 35


@pytest.mark.parametrize(
    "typed",
    [
        STREET,
        "улица 0м\nбочки 5 м, укрытие\nпереулок: 20 метров (сбоку)\nкрыша — 45 м с укрытием.",
        "0 Улица; 5 Бочки укрытие; 20 Переулок сбоку; 45 Крыша укрытие",
        "Улица 0,Бочки 5 УКРЫТИЕ,Переулок сбоку 20,Крыша45 укрытие",
    ],
)
async def test_a_field_is_read_as_people_type_it(e, typed):
    await e.gm.says(f"/field {typed}")
    assert (await e.table()).state.field == (
        Place("Улица", 0), Place("Бочки", 5, True),
        Place("Переулок", 20, aside=True), Place("Крыша", 45, True),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("/field Улица 0, Бочки", "Не вижу метров в «Бочки»"),
        ("/field Улица 0, Бочки 5 укрытее", "«укрытее»"),
        ("/field Улица 0, Бочки 2,5", "«Бочки 2,5»"),
        ("/field Мост 0, Сарай 7,5 укрытие, Холм 30", "«Сарай 7,5 укрытие»"),
        ("/field салун", "Бой уже идёт"),
        ("/field Улица 0 Бочки 5 Крыша 45", "запятыми"),
        ("/field Улица 0", "от 2 до 12"),
        ("/field болото", "Готовые поля"),
        ("/fight Стрелок на колокольне", "«на колокольне». Есть: Улица, Бочки"),
        ("/move Бандит Колодец", "«Колодец»"),
        ("/move Крыша", "кого переставить"),
        ("/move Бандит Крыша кувырком", "«кувырком»"),
    ],
)
async def test_what_is_not_understood_is_named_and_changes_nothing(street, typed, named):
    before = (await street.table()).state
    assert named in (await street.gm.says(typed)).text
    assert (await street.table()).state == before


async def test_a_place_with_no_field_is_no_part_of_a_name(e):
    assert "поле не разложено" in (await e.gm.says("/fight Стрелок на крыше")).text
    await e.gm.says("/fight «Стрелок на крыше», Всадник на коне")
    assert len((await e.table()).state.characters) == 4


async def test_a_ready_field_is_one_tap_and_enemies_are_placed_as_they_are_typed(e):
    await e.gm.opens("/field")
    await e.gm.picks("Улица")
    await e.gm.says("/fight Стрелок на крыше меткость 12, 2 бандита за бочками, Человек в чёрном")
    assert [await at(e, name) for name in ("Стрелок", "Бандит 2", "Человек в чёрном")] == [25, 5, 20]


async def test_the_picture_comes_at_the_start_and_on_request_and_the_board_has_a_sketch(street):
    e = street
    assert len(pictures(e)) == 1
    assert "Улица 0 🤠🤠 | Бочки 5 🛡 | 15 м 👹 | Переулок 20 ↗ | Крыша 45 🛡👹" in " ".join(
        e.board().text.split()
    )
    first = e.telegram.content(await e.kira.says("/field"))
    width, height = Image.open(io.BytesIO(first)).size
    assert (width, height < 1.5 * width) == (720, True)
    await e.gm.says("/stress Стрелок 7")
    assert e.telegram.content(await e.kira.says("/field")) == first


async def test_an_option_says_where_it_ends_and_what_it_brings(street):
    e = street
    await e.gm.says("/move Кира -5")
    await e.gm.shoots(*MISSES, at="Кира", character="Бандит")
    await e.kira.presses("western.button.move", on=e.last())
    assert {"К бочкам · 10 м · под пулями: тест", "К крыше · 20 из 50 м · рукопашная, весь ход"} <= set(
        labels(e.kira.panel())
    )
    await e.kira.picks("К бочкам")
    await e.kira.shoots(9, 9, 13, at="Стрелок")
    assert "🎲 13 +8 Меткость −1 дальность −2 на бегу = 18" in e.last().text


async def test_the_common_shot_is_one_tap_and_names_range_and_cover(e):
    await e.gm.says(f"/field {STREET}")
    await e.gm.says("/fight Стрелок на крыше в укрытии")
    assert "Кира попадёт с шансом 15%, на мушке Стрелок (45 м, −2 дальность, −3 укрытие)" in e.last().text
    with e.at_most(1):
        await e.kira.shoots(9, 9, 13)
    assert "🎲 13 +8 Меткость −2 дальность −3 укрытие = 16" in e.last().text


@pytest.mark.parametrize(
    ("typed", "metres", "stance"),
    [
        ("Бочки", 5, Stance.COVER),
        ("за бочку", 5, Stance.COVER),
        ("к бочкм", 5, Stance.COVER),
        ("Кира бочки", 5, Stance.COVER),
        ("в укрытие", 5, Stance.COVER),
        ("крыша", 20, Stance.OPEN),
        ("крыша бегом", 10, Stance.OPEN),
        ("к Бандиту", 15, Stance.OPEN),
        ("назад 3 м", -3, Stance.OPEN),
        ("лечь", 0, Stance.PRONE),
    ],
)
async def test_a_player_moves_by_command(street, typed, metres, stance):
    await street.kira.says(f"/move {typed}")
    assert (await at(street, "Кира"), (await street.sheet("Кира")).stance) == (metres, stance)


async def test_the_gm_puts_anyone_anywhere_at_once_and_a_player_cannot(street):
    e = street
    await e.gm.says("/move Бандит, Кира Крыша")
    await e.kira.says("/move Борис Бочки")
    assert [await at(e, name) for name in ("Бандит", "Кира", "Борис")] == [45, 45, 0]
    assert (await e.sheet("Кира")).stride is None


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("бегу к бочкам", "К бочкам · 5 м"),
        ("прячусь за бочками", "К бочкам · 5 м"),
        ("бегу к бочкам и стреляю", "К бочкам · 5 м"),
        ("иду к переулку", "К переулку · 5 из 20 м"),
        ("обхожу с фланга", "К переулку · 20 м"),
        ("лезу на крышу", "К крыше · 20 из 45 м"),
        ("бегу к бандиту", "→ Бандит · 15 м"),
        ("прячусь в укрытие", "К бочкам · 5 м"),
        ("стреляю в бандита, который бежит к бочкам", "🔫 Бандит"),
        ("отступаю", "Назад"),
        ("ложусь на землю", "Залечь"),
        ("стреляю в стрелка на крыше", "🔫 Стрелок"),
    ],
)
async def test_words_name_a_move_and_wait_for_a_tap(street, words, label):
    await street.kira.declares(words)
    assert labels(street.last())[0].startswith(label)
    assert await at(street, "Кира") == 0


async def test_a_blow_in_words(street):
    e = street
    await e.gm.says("/move Бандит Улица")
    await e.kira.declares("бью бандита кулаком в челюсть")
    await e.kira.does_as_proposed(9, 9, 20)
    assert (await e.sheet("Бандит")).knocked_out


async def test_when_the_target_surrenders_the_old_button_does_not_wound_him(e):
    await e.gm.says("/fight Билл в 8 м, Джо")
    card = e.last()
    assert "на мушке Билл" in card.text
    await e.gm.says("/panic Билл", 1)
    await e.gm.presses("western.button.cornered", surrender=True)
    assert "на мушке Билл" not in e.last().text
    await e.kira.presses("western.button.fire", on=card)
    assert not (await e.sheet("Кира")).done


async def test_the_group_sees_that_an_enemy_has_taken_the_stress(e):
    await e.gm.says("/fight Билл")
    await e.gm.confronts("Билл", "menace")
    await e.gm.faces(take_stress=True)
    assert "Билл нервничает, но держится" in e.last().text
    assert e.kira.find("western.button.fire", on=e.last())


@pytest.mark.parametrize("question", ["тест на панику", "без соратников"])
async def test_those_yet_to_act_keep_their_shot_under_another_question(e, question):
    await e.gm.says("/fight Билл, Джо")
    await (e.gm.says("/panic Кира") if "паник" in question else e.kira.shoots(9, 9, 20))
    assert question in e.last().text
    assert "Борис попадёт с шансом 40%" in e.last().text
    await e.boris.presses("western.button.fire", *MISSES, on=e.last())
    assert (await e.sheet("Борис")).done


async def test_a_volley_with_three_hits_is_one_card_with_each_cause_before_its_sum(e):
    await e.gm.says("/fight Билл, Джо, Сэм")
    before = len(e.cards())
    await e.gm.fires_for_enemies(9, 9, 13, 9, 9, 13, 9, 9, 13)
    (card,) = e.cards()[before:]
    assert card.text.split("\n\n")[0].splitlines()[1:] == [
        "🛡 Уходят в укрытие: Билл, Джо, Сэм",
        "🔫 Билл → Кира (15 м): 🩸 лёгкое",
        "🧠 Стресс: Кира 0→2, Борис 0→2",
        "🔫 Джо → Борис (15 м): 🩸 лёгкое",
        "🧠 Стресс: Борис 2→4, Кира 2→4",
        "🔫 Сэм → Кира (15 м): 🩸 лёгкое",
        "🧠 Стресс: Кира 4→6, Борис 4→6",
    ]


async def test_a_volley_tells_its_crossfire_once_and_gives_no_tips(e):
    await e.gm.says(f"/field {STREET}")
    await e.boris.says("/move бочки")
    await e.gm.says("/fight Стрелок на крыше, 2 бандита в переулке")
    await e.gm.fires_for_enemies(*MISSES * 3)
    card = e.last().text
    assert "💡" not in card
    assert [line for line in card.splitlines() if "Бандит" in line and "мушке" not in line] == [
        "❗ Перекрёстный огонь. Бандит 1, Бандит 2 (Переулок) бьют с фланга, с 15–20 м. "
        "Под огнём: Кира, Борис",
        "🔫 Бандит 1 → Кира: мимо",
        "🔫 Бандит 2 → Борис: мимо",
    ]


@pytest.mark.parametrize("in_private", [False, True])
async def test_the_secret_dice_that_a_changed_wound_voids_are_dropped(e, in_private):
    desk = e.private(e.gm)
    await e.gm.says("/fight Билл")
    await e.gm.says("/stress Билл 7")
    before = len(e.cards(desk))
    await e.kira.shoots(9, 9, 13, 17)
    await e.gm.goes_as_gm("western.button.amend", chat=desk if in_private else None)
    await e.gm.presses("western.button.no_wound", chat=desk if in_private else None)
    await e.gm.fires_for_enemies(*MISSES)
    told = "\n".join(card.text for card in e.cards(desk)[before:])
    assert "не в счёт: Билл · тест на адреналин" in told
    assert not any(stale in told for stale in ("17 +8 Живучесть", "7 → 9", "Хватит на"))


async def test_what_a_changed_wound_voids_is_neither_revealed_nor_counted(e):
    desk = e.private(e.gm)
    await e.gm.says("/fight Билл")
    await e.gm.says("/stress Кира 7")
    await e.gm.fires_for_enemies(9, 9, 20)
    await e.gm.changes_wound("light", 3)
    rolled = e.last(desk)
    await e.gm.changes_wound("heavy")
    await e.gm.presses("button.reveal", on=rolled)
    assert "Живучесть" not in e.heard()
    await e.gm.says("/scene Двор")
    summary = next(card.text for card in e.cards() if "пик" in card.text)
    assert "пик 11 · 1 ранение" in summary


async def test_an_open_question_stays_on_the_newest_card(e):
    await e.gm.says("/fight Билл")
    await e.gm.says("/panic Кира")
    await e.boris.says("/move лечь")
    assert "Ждём ответа: Кира (тест на панику)" in e.last().text
    await e.kira.presses("western.button.answer", on=e.last())
    await e.kira.presses("western.button.roll", 13, on=e.kira.panel())
    assert not (await e.table()).state.prompts


async def test_a_typed_move_that_would_leave_the_fight_asks_first_and_a_step_back_is_none(e):
    await e.gm.says("/field Мост 0, Овраг 60 укрытие")
    await e.gm.says("/fight Снайпер")
    await e.boris.says("/move назад шагом")
    assert "Уходите?" in (await e.kira.says("/move назад")).text
    assert [(await e.sheet(name)).fled for name in ("Кира", "Борис")] == [False, False]
    await e.tap(e.kira, "уход из боя")
    assert (await e.sheet("Кира")).fled


async def test_the_shop_opens_below_the_groups_card_and_its_buttons_keep_their_places(e):
    await e.gm.says("/stress Кира 8")
    panel = await e.kira.recovers(10, 10)
    assert [m for m in e.group.seen_by(e.kira) if m.from_bot][-1] is panel
    shelf = [label[2:] for label in labels(panel)]
    assert [label[2:] for label in labels(await e.kira.buys("more", "listen"))] == shelf


async def test_a_second_tap_on_the_redrawn_shop_is_one_pick_and_says_so(e, monkeypatch):
    # However slow the machine, the second tap is a quick one.
    monkeypatch.setattr("bot.ui.panel._DOUBLE_TAP_SECONDS", 60)
    await e.kira.recovers(10, 10)
    await e.kira.buys("look")
    assert "засчитано одно" in await e.kira.picks("Оглядеться")
    assert "Осталось: 3 Nice!" in e.kira.panel().text
    monkeypatch.setattr("bot.ui.panel._DOUBLE_TAP_SECONDS", 0)
    assert "Осталось: 2 Nice!" in (await e.kira.buys("look")).text


async def test_one_tap_on_a_sheet_changes_sides(e):
    await e.gm.says("/fight Билл, Джо")
    await e.gm.says("/sheet Билл")
    await e.gm.presses("western.button.change_side", chat=e.private(e.gm))
    assert "Билл меняет сторону" in e.last().text
    assert (await at(e, "Билл"), (await e.sheet("Билл")).target) == (15, (await e.sheet("Джо")).id)


async def test_a_typed_move_that_takes_a_sprint_says_its_price(street):
    assert "уходит весь ход" in (await street.kira.says("/move переулок")).text
