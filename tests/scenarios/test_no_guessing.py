"""A guess may not spend, delete, reveal or drop anything."""

import pytest

from bot.delivery.markup import length
from tests.evening import labels


async def things(e):
    return {item.name: item.count for item in (await e.table()).state.story.belongings.all}


GIFTS = {
    "минус 50 кредитов": {"кредит": 50},
    "кредиты -50": {"кредит": 50},
    "кредиты +50": {"кредит": 150},
    "ещё 50 кредитов": {"кредит": 150},
    "50 кредитов за работу": {"кредит": 150},
    "2 млн кредитов": {"кредит": 2_000_100},
    "2 тыс. 500 кредитов": {"кредит": 2600},
    "1,5к кредитов": {"кредит": 1600},
    "полтора миллиона кредитов": {"кредит": 1_500_100},
    "сотку кредитов": {"кредит": 200},
    "1.500 кредитов": {"кредит": 1600},
    "ключ от комнаты 12": {"кредит": 100, "ключ от комнаты 12": 1},
    "патроны для ружья: 20": {"кредит": 100, "патрон для ружья": 20},
    "- нож\n- лом": {"кредит": 100, "нож": 1, "лом": 1},
    "«пачка кредитов», чемодан с долларами": {"кредит": 100, "«пачка кредитов»": 1, "чемодан с долларами": 1},
    "credit card, фальшивый доллар": {"кредит": 100, "credit card": 1, "фальшивый доллар": 1},
    "кредитов 5к": {"кредит": 5100},
    "патроны 20": {"кредит": 100, "патрон": 20},
    "меч +1, меч 1к8": {"кредит": 100, "меч +1": 1, "меч 1к8": 1},
}


async def test_an_amount_is_the_one_that_was_meant(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.says("/give Кира 100 кредитов")
    for typed, expected in GIFTS.items():
        await evening.gm.says(f"/give Кира {typed}")
        assert await things(evening) == expected, typed
        await evening.gm.says("/undo")
    for typed in (
        "10-20 кредитов",
        "около 50 кредитов",
        "половину кредитов",
        "несколько гранат",
        "50% кредитов",
        "полмиллиона кредитов",
        "2 3 ножа",
        "-1к6 кредитов",
    ):
        assert "Не понял, сколько" in (await evening.gm.says(f"/give Кира {typed}")).text, typed
        assert await things(evening) == {"кредит": 100}


async def test_a_gift_makes_up_no_thing(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/give Кира 100 кредитов, 2 стима, ключ от комнаты")
    before = await things(e)
    for typed, cause in (
        ("50 кредитов штраф", "деньги это или вещь"),
        ("полтинник кредитов", "деньги это или вещь"),
        ("50 credits fine", "деньги это или вещь"),
        ("50 кридитов", "уже есть «кредит»"),
        ("кридиты", "уже есть «кредит»"),
        ("ключ от комнаты 12", "количество или часть названия"),
        ("патроны для ружья 20", "количество или часть названия"),
        ("1.500 кг муки", "Не понял, сколько"),
        ("лом\n- стим", "Не понял, сколько"),
        ("-лом", "не нашёл ничего с названием «лом»"),
    ):
        assert cause in (await e.gm.says(f"/give Кира {typed}")).text, typed
        assert await things(e) == before
    await e.gm.says("/give Кира -стим, ключ от комнаты №12")
    assert await things(e) == before | {"стим": 1, "ключ от комнаты №12": 1}


async def test_words_that_fit_two_things_spend_neither(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.gm.says("/give Кира пистолет (6 патронов), 9 мм пистолет, ключ от комнаты, ключ-карта")
    before = await things(e)
    for typed, offered in (
        ("пистолет", "«пистолет (6 патронов)», «9 мм пистолет»"),
        ("ключ", "«ключ от комнаты», «ключ-карта»"),
        ("карта", "«ключ-карта»"),
    ):
        assert f"Похожее: {offered}." in (await e.kira.says(f"/spend {typed}")).text
        assert await things(e) == before


async def test_a_gift_may_be_rolled(evening):
    await evening.open("eden", evening.kira)
    assert "[3, 4]" in (await evening.gm.says("/give Кира 2к6*10 кредитов", 3, 4)).text
    assert await things(evening) == {"кредит": 70}


async def test_a_thing_that_is_only_like_the_words_is_asked_about(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/give Кира пистолет (6 патронов), ключ от склада, дымовая граната")
    before = await things(e)
    for typed in ("/spend 1 патрон", "/drop склад", "/give Борис патрон"):
        assert "ничего не изменилось" in (await e.kira.says(typed)).text
        assert await things(e) == before
    await e.kira.opens("/spend патрон")
    await e.kira.picks("пистолет")
    await e.kira.presses("button.bag_spend")
    await e.kira.says("/spend гранату, ключ")
    assert await things(e) == {}


async def test_a_refusal_gives_the_true_reason(evening):
    e = evening
    await e.open("eden", e.kira, e.boris)
    await e.gm.says("/give Борис нож")
    assert "только у другого персонажа: Борис" in (await e.kira.says("/spend нож")).text
    assert "(Кира)" in (await e.gm.says("/give Кира -1 нож")).text
    assert "/join" in (await e.vera.says("/give Кира нож")).text


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_enemies_get_names_and_nothing_else_does(evening, game):
    e = evening
    await e.open(game, e.kira)
    await e.gm.says("/fight 2 охранника статисты, трое боевых дронов и Барсук, собаки х2")
    state = (await e.table()).state
    foes = state.enemies if game == "eden" else state.characters[1:]
    assert [(foe.name, foe.extra) for foe in foes] == [
        ("Охранник 1", True), ("Охранник 2", True), *((f"Боевой дрон {n}", False) for n in (1, 2, 3)),
        ("Барсук", False), ("Собака 1", False), ("Собака 2", False),
    ]  # fmt: skip
    for typed, piece in (
        ("Билл ловкость 12", "ловкость 12"),
        ("Пёс стастист", "стастист"),
        ("1к6 крыс", "1к6"),
        ("охранники 2", "2"),
        ("охрана 2 человека", "2"),
        ("несколько крыс", "несколько"),
    ):
        assert f"Не понял «{piece}»" in (await e.gm.says(f"/fight {typed}")).text
        assert (await e.table()).state == state


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("охранники 2 шт", "Охранник"),
        ("охранники (2 шт.)", "Охранник"),
        ("2 штуки охранников", "Охранник"),
        ("2 пьяных матроса с ножами", "Пьяный матрос с ножами"),
        ("2 больших злых пса", "Большой злой пёс"),
        ("2 учёных института", "Учёный института"),
    ],
)
async def test_a_crowd_is_named_as_one_of_it(evening, typed, name):
    await evening.open("eden", evening.kira)
    await evening.gm.says(f"/fight {typed}")
    assert [foe.name for foe in (await evening.table()).state.enemies] == [f"{name} 1", f"{name} 2"]


async def test_new_words_for_a_person_say_what_they_replace(evening):
    e = evening
    await e.open("eden")
    await e.gm.says("/npc Мадам Ю: хозяйка бара")
    assert "«хозяйка бара»" in (await e.gm.says("/npc Мадам Ю: новые слова")).text
    await e.gm.says("/undo")
    await e.whisper(e.gm, "/npc Барсук: торговец. Для мастера: он коп")
    assert [(one.line, one.secret) for one in (await e.table()).state.story.people.all] == [
        ("хозяйка бара", ""),
        ("торговец.", "он коп"),
    ]


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_an_unknown_or_secret_name_does_not_become_a_checks_purpose(evening, game):
    e = evening
    await e.open(game, e.kira)
    await e.whisper(e.gm, "/clock Предательство 4")
    for typed in (
        "взломать, провал Засада",
        "взломать, часы засада",
        "при провале засада",
        "успех Засада",
        "против Засады",
        "заметить Предательство",
    ):
        await e.whisper(e.gm, f"/check Кира {typed}")
        assert not (await e.table()).state.prompts, typed
    assert "асад" not in e.heard() and "Предател" not in e.heard()
    for purpose in ("перепрыгнуть провал в полу", "украсть часы мэра"):
        assert purpose in (await e.gm.says(f"/check Кира {purpose}")).text


class TestUndo:
    @pytest.fixture
    async def e(self, evening):
        await evening.open("eden", evening.kira, evening.boris)
        await evening.gm.says("/stress Кира 3")
        return evening

    @pytest.mark.parametrize("typed", ["/whisper Кира тише", "/note тише", "/gmroll d6 тише"])
    @pytest.mark.parametrize("in_private", [True, False])
    async def test_after_a_secret_it_names_both_in_private(self, e, typed, in_private):
        desk = e.private(e.gm)
        await e.whisper(e.gm, typed)
        await e.gm.says("/undo", chat=desk if in_private else None)
        assert "тише" in e.last(desk).text and "стресс +3" in e.last(desk).text and "тише" not in e.heard()
        assert (await e.sheet("Кира")).stress == 3
        await e.gm.presses("button.undo_that", chat=desk)
        assert (await e.sheet("Кира")).stress == 0

    async def test_after_a_remark_it_asks(self, e):
        await e.gm.replies("ой, ошибся")
        asked = await e.gm.says("/undo")
        assert "ой, ошибся" in asked.text and "стресс +3" in asked.text and not (await e.table()).undone
        await e.gm.presses("button.undo_both")
        assert (await e.sheet("Кира")).stress == 0

    async def test_after_a_players_own_move_it_asks(self, e):
        await e.boris.says("/companion Пёс")
        assert "Пёс" in (await e.gm.says("/undo")).text
        await e.tap(e.gm, "включая мой")
        assert [(hero.name, hero.stress) for hero in (await e.table()).state.characters] == [
            ("Кира", 0),
            ("Борис", 0),
        ]

    async def test_deleting_an_adventure_is_not_announced_as_undone(self, e):
        desk = e.private(e.gm)
        await e.gm.goes_as_gm(
            "button.adventure", "button.take_built_in", "button.lead_it", "button.begin_adventure", chat=desk
        )
        await e.gm.goes_as_gm(
            "button.adventure",
            "button.whole_script",
            "button.drop_script",
            "button.delete_for_good",
            chat=desk,
        )
        assert "отменить нельзя:\n▸ 🔒 Приключение убрано" in (await e.whisper(e.gm, "/undo")).text
        assert not (await e.table()).undone


def styled(text, words, kind, **more):
    return {
        "entities": [
            {"type": kind, "offset": length(text[: text.rindex(words)]), "length": length(words), **more}
        ]
    }


def under(message, kind):
    units = message.text.encode("utf-16-le")
    spans = [one for one in message.entities if one["type"] == kind]
    return [
        units[2 * one["offset"] : 2 * (one["offset"] + one["length"])].decode("utf-16-le") for one in spans
    ]


class TestEntities:
    @pytest.fixture
    async def e(self, evening):
        await evening.open("eden", evening.kira, evening.boris)
        await evening.whisper(evening.kira, "/start")
        return evening

    @pytest.mark.parametrize("kind", ["spoiler", "strikethrough", "bold", "italic", "underline", "code"])
    async def test_a_style_stays_on_its_words(self, e, kind):
        for person, text, chat, heard_in in (
            (e.gm, "/whisper Кира 🙂 он  <коп> точно", e.private(e.gm), e.private(e.kira)),
            (e.gm, "/scene Бар\nТихо, и он <коп> точно", None, None),
            (e.kira, "/do вру: он <коп> точно", None, None),
            (e.kira, "/roll d20 он <коп> точно", None, None),
            (e.gm, "/check Кира понять: он <коп> точно", None, None),
            (e.gm, "/npc Барсук: он <коп> точно", None, None),
        ):
            seen = len(e.cards(heard_in))
            await e.say(person, text, chat, **styled(text, "<коп>", kind))
            assert any("<коп>" in under(card, kind) for card in e.cards(heard_in)[seen:]), text

    async def test_a_link_keeps_its_address(self, e):
        text = "/whisper Кира вот карта города"
        await e.say(
            e.gm, text, e.private(e.gm), **styled(text, "карта", "text_link", url="https://example.org/m")
        )
        assert "вот карта (https://example.org/m) города" in e.last(e.private(e.kira)).text

    async def test_a_spoiler_stays_shut_in_the_recap_and_on_a_button(self, e):
        text = "/whisper Кира он коп"
        await e.say(e.gm, text, e.private(e.gm), **styled(text, "коп", "spoiler"))
        assert under(await e.whisper(e.kira, "/recap"), "spoiler") == ["коп"]
        assert "он ||коп||" in await e.file(e.kira, "/log")
        await e.say(e.gm, "/note он коп", e.private(e.gm), **styled("/note он коп", "коп", "spoiler"))
        assert any("он ▒▒▒" in label for label in labels(await e.gm.opens("/note", e.private(e.gm))))

    async def test_behind_the_screen_a_spoiler_or_a_quote_is_the_secret(self, e):
        desk, text = e.private(e.gm), "/npc Барсук: торговец и коп"
        await e.say(e.gm, text, desk, **styled(text, "и коп", "spoiler"))
        text = "/npc Хорь: торговец\nи коп"
        await e.say(e.gm, text, desk, **styled(text, "и коп", "blockquote"))
        people = (await e.table()).state.story.people.all
        assert [(one.line, one.secret) for one in people] == [("торговец", "и коп")] * 2
        for kind in ("spoiler", "blockquote"):
            await e.gm.goes_as_gm("button.adventure", "button.all_scenes", "button.add", chat=desk)
            text = f"Бар {kind}\nШумно.\nОна коп."
            await e.say(e.gm, text, desk, **styled(text, "Она коп.", kind))
        assert [(one.opening.passage.text, one.secret) for one in (await e.table()).script.scenes] == [
            ("Шумно.", "Она коп.")
        ] * 2

    @pytest.mark.parametrize(
        ("text", "words", "kind"),
        [
            ("/stress Кира Борис 2", "Кира", "strikethrough"),
            ("/fight Барсук, Снайпер", "Снайпер", "spoiler"),
            ("/give Кира карта", "карта", "text_link"),
        ],
    )
    async def test_what_cannot_be_kept_is_refused(self, e, text, words, kind):
        before = await e.table()
        answer = await e.say(
            e.gm, text, e.private(e.gm), **styled(text, words, kind, url="https://example.org")
        )
        assert "простым текстом" in answer.text and await e.table() == before

    async def test_a_mention_with_no_username_names_that_persons_character(self, e):
        await e.vera.says("/join Тень")
        text = "/stress Борис Петров 2"
        await e.say(e.gm, text, **styled(text, "Борис Петров", "text_mention", user=e.vera.wire()))
        assert [hero.stress for hero in (await e.table()).state.characters] == [0, 0, 2]

    @pytest.mark.parametrize("caption", ["/scene Башня", "/npc Барсук: торговец"])
    async def test_a_picture_stays_under_its_spoiler(self, e, caption):
        picture = e.telegram.send_photo(e.gm, e.private(e.gm)).file
        await e.say(e.gm, caption, file=picture, veiled=True)
        assert any(card.extra.get("has_media_spoiler") for card in e.cards())
