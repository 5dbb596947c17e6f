"""A GM reads nothing to the table unseen, and a script makes nothing up and drops nothing in silence."""

import random
import re
from copy import copy

import pytest

from rules.core.things import PARTY
from tests.evening import labels
from tests.features.adventures.samples import HEIST
from tests.features.adventures.test_markdown import SECRETS


async def leads(e, text, game="eden", *, begin=True, aloud=True):
    if not await e.table():
        await e.open(game, e.kira, e.boris)
    desk = e.private(e.gm)
    await e.upload(e.gm, "ночь.md", text.encode())
    if aloud and e.gm.find("button.manner.script", on=e.last(desk)):
        await e.gm.presses("button.manner.script", chat=desk)
    await e.gm.presses("button.lead_it", chat=desk)
    if begin:
        await e.gm.presses("button.begin_adventure", chat=desk)
    return desk


async def bag(e):
    return {item.name: item.count for item in (await e.table()).state.story.belongings.of(PARTY)}


async def reopens(e, title):
    desk = e.private(e.gm)
    await e.gm.goes_as_gm("button.adventure", "button.all_scenes", chat=desk)
    await e.gm.picks(title, chat=desk)
    await e.gm.presses("button.open_plan", chat=desk)


async def test_plain_notes_are_led_one_tap_a_scene_each_under_its_preview(evening):
    e = evening
    desk = await leads(e, "## Бар\nШумно.\n## Склад\nПусто.\n> Тут засада.\n## Крыша\nВетер.")
    for title, text in (("Склад", "Пусто."), ("Крыша", "Ветер.")):
        assert f"Стол услышит:{text}" in e.last(desk).text and text not in e.heard()
        with e.at_most(1):
            await e.tap(e.gm, title, chat=desk)
        assert text in e.heard()
    assert "засада" in e.heard(desk) and "засада" not in e.heard()


async def test_a_paragraph_moves_either_way_and_an_older_button_reads_nothing(evening):
    e = evening
    desk = await leads(e, "## Бар\nШумно.\n## Склад\nПусто.\n\nСторож — коп.\n\n> Пахнет озоном.")
    card = e.last(desk)
    await e.gm.presses("button.sort_paragraphs", chat=desk)
    await e.gm.picks("Склад", chat=desk)
    await e.gm.presses("button.move_paragraph", chat=desk, n=2, secret=False)
    await e.gm.presses("button.move_paragraph", chat=desk, n=3, secret=True)
    assert "изменился" in await e.tap(e.gm, "Склад", on=card)
    await e.gm.presses("button.sorted", chat=desk)
    await e.gm.picks("Склад", chat=desk)
    assert "озоном" in e.heard() and "Пусто" in e.heard() and "коп" not in e.heard()


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_a_gm_taps_the_table_hears_only_what_stood_over_the_button(evening, seed):
    """Each piece of the file has a number of its own, and secrets are written in every way."""
    e, chance, numbers = evening, random.Random(seed), iter(range(1000, 9999))

    def prose():
        secret = chance.choice([one for one in SECRETS if "#" not in one]).replace(
            "сдаст", f"сдаст тайна{next(numbers)}"
        )
        return (
            f"\nслово{next(numbers)}.\n\n{secret}\n\nПерсонаж: Гость{next(numbers)} — слово{next(numbers)}\n"
        )

    def to():
        return f"Сцена{1000 + chance.randrange(6)}"

    scenes = [
        f"## Сцена{1000 + n}{prose()}Часы: Шум 3 → {to()}\n"
        f"### Идти{next(numbers)}{prose()}Часы: Шум +1\nДальше: {to()}\n"
        f"### Лезть{next(numbers)}\nПроверка: Взлом\nУспех: слово{next(numbers)}\nДальше: {to()}\n"
        f"Провал:{prose()}Дальше: {to()}\n"
        for n in range(6)
    ]
    desk, read = await leads(e, "\n".join(scenes), begin=False), 0
    for _ in range(45):
        state, known = (await e.table()).state, set(re.findall(r"[а-я]\d{4}\b", e.heard()))
        if state.prompts:
            await e.tap(e.gm, "Бросить", on=e.with_button("Бросить")) if len(
                state.prompts[0].waiting
            ) == 1 else await e.tap(e.kira, "Бросить")
            continue
        shown = e.cards(desk)
        card = next(one for one in reversed(shown) if one.buttons)
        ways = [b for b in card.buttons if re.match("➡️|📣|🎲|Идти|▶️", b.text)]
        if not ways:
            await e.gm.opens("/play", desk)
            continue
        await e.tap(e.gm, chance.choice(ways).text, on=card)
        new = set(re.findall(r"[а-я]\d{4}\b", e.heard())) - known
        above = "".join(one.text for one in shown[shown.index(card) - 1 :] if one is card or not one.buttons)
        read += len(new)
        assert [piece for piece in new if piece not in above] == []
    assert read > 20 and "тайна" in e.heard(desk) and "тайна" not in e.heard()


async def test_a_preview_too_long_for_one_message_is_shown_whole(evening):
    first, second = "а" * 3000 + "конец1", "б" * 3000 + "конец2"
    desk = await leads(evening, f"## Бар\n> {first}\n## Склад\n{second}")
    start = len(evening.cards(desk))
    await evening.gm.opens("/play", desk)
    shown = "".join(card.text for card in evening.cards(desk)[start:])
    assert first in shown and second in shown


async def test_with_no_gm_loading_shows_what_counts_as_secret(evening):
    asked = await evening.upload(evening.vera, "heist.md", HEIST.encode())
    assert "Двор: Сторож куплен." in asked.text and "картоном" not in asked.text


async def test_a_scripts_person_leaves_the_gms_own_alone(evening):
    e = evening
    await e.open("eden", e.kira)
    await e.whisper(e.gm, "/npc Сторож: бывший коп. Тайна: ждёт брата")
    before = (await e.table()).state.story.people
    desk = await leads(e, HEIST, begin=False)
    promised, _, rest = e.last(desk).text.partition("Стол увидит")[2].partition("\n")
    assert promised and "Сторож" not in promised and "«Сторож» уже есть в ваших записях" in rest
    await e.gm.presses("button.begin_adventure", chat=desk)
    assert (await e.table()).state.story.people == before
    assert "оставил его как есть" in e.heard(desk) and "Сторож" not in e.heard()


async def test_a_price_that_the_party_cannot_pay_is_not_offered(evening):
    desk = await leads(evening, HEIST.replace("Цена: 3", "Цена: 30"))
    card = evening.last(desk)
    assert "нужно 30, а в общих вещах 5" in card.text and not any(
        "Подкупить" in label for label in labels(card)
    )
    await evening.gm.says("/give общее 25 кредитов")
    await evening.gm.opens("/play", desk)
    await evening.gm.picks("Подкупить", chat=desk)
    assert await bag(evening) == {}


async def test_loot_is_found_once(evening):
    e = evening
    desk = await leads(
        e, "## Бар\nДобыча: 5 кредитов\n### Стянуть\nДобыча: нож\nДальше: Двор\n## Двор\nТихо."
    )
    for _ in range(2):
        await e.tap(e.gm, "Стянуть", chat=desk)
        await reopens(e, "Бар")
    assert await bag(e) == {"кредит": 5, "нож": 1}


async def test_a_check_is_opened_once_unless_it_is_called_off(evening):
    e = evening
    desk = await leads(e, HEIST)
    card = e.with_button("Вскрыть замок", desk)
    before = copy(card)
    await e.tap(e.gm, "Вскрыть замок", on=card)
    assert "уже идёт" in await e.tap(e.gm, "Вскрыть замок", on=before)
    assert not any("Вскрыть" in label for label in labels(await e.gm.opens("/play", desk)))
    await e.gm.presses("eden.button.check_terms")
    await e.gm.presses("eden.button.call_off")
    assert any("Вскрыть" in label for label in labels(await e.gm.opens("/play", desk)))


async def test_a_scenes_summary_has_its_own_stress_and_not_the_next_ones(evening):
    e = evening
    desk = await leads(e, "## Бар\nСтресс: +1\n## Склад\nСтресс: +3\n## Крыша\nВетер.")
    await e.tap(e.gm, "Склад", chat=desk)
    await e.tap(e.gm, "Крыша", chat=desk)
    summaries = [card.text for card in e.cards() if card.file]
    assert [re.search(r"Кира\D+(\d) → (\d)", text).groups() for text in summaries] == [("0", "1"), ("1", "4")]


async def test_a_line_past_a_limit_is_named(evening):
    e = evening
    await e.open("western", e.kira)
    for n in range(12):
        await e.gm.says(f"/clock Часы{'абвгдежзиклм'[n]} 4")
    await e.gm.says("/fight Ковбой х30, Пастух х27")
    desk = await leads(e, "## Бар\nЧасы: Тревога 4\n### Драться\nБой: Бандит х5", "western")
    assert "«Тревога» не сработала. Часов может быть не больше 12" in e.heard(desk)
    assert "Листов за столом может быть не больше 60" in (await e.gm.opens("/play", desk)).text


async def test_with_no_gm_a_fight_that_cannot_be_set_up_is_named(evening):
    fight = "Бой: Ковбой х30\nПобеда: Да.\nПоражение: Нет.\nВ любом случае: Финал"
    text = f"Игра: Вестерн\n## Бар\nВраги: Пастух х30\n{fight}\n## Финал\nКонец:"
    chat = evening.private(evening.vera)
    await evening.upload(evening.vera, "a.md", text.encode())
    await evening.vera.presses("button.play_alone", chat=chat)
    assert "не больше 60" in evening.heard(chat)


async def test_a_lost_fight_that_leads_back_to_itself_ends_the_story(evening):
    fight = "Бой: Зверь +9\nПобеда: Да.\nДальше: Свет\nПоражение: Нет.\nДальше: Яма"
    text = f"Игра: Эдем\n## Яма\nУчасть: смертельная\n{fight}\n## Свет\nКонец:"
    vera, chat = evening.vera, evening.private(evening.vera)
    await evening.upload(vera, "a.md", text.encode())
    await vera.presses("button.play_alone", chat=chat)
    for _ in range(12):
        said, card = len(evening.cards(chat)), evening.last(chat)
        await evening.tap(vera, card.buttons[0].text, on=card)
        assert len(evening.cards(chat)) - said <= 3


async def test_a_long_chain_of_scenes_is_told_a_few_at_a_tap(evening):
    scenes = "".join(f"## С{n}\nСтресс: +1\nСтресс: -1\nДальше: С{n + 1}\n" for n in range(10))
    vera, chat = evening.vera, evening.private(evening.vera)
    await evening.upload(vera, "a.md", f"Игра: Вестерн\n{scenes}## С10\nКонец:".encode())
    await vera.presses("button.play_alone", chat=chat)
    await evening.whisper(vera, "/roll")
    assert "С4" not in evening.heard(chat)
    for _ in range(2):
        await vera.presses("button.read_on", chat=chat)
    assert "Конец приключения" in evening.last(chat).text


async def test_the_sample_of_notes_is_led_and_the_table_hears_only_what_is_marked(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("western", e.kira)
    await e.gm.opens("/play", desk)
    await e.gm.presses("button.sample_file", chat=desk)
    await leads(e, e.telegram.content(e.last(desk)).decode())
    await e.tap(e.gm, "Часовня", chat=desk)
    assert "платье" not in e.heard()
    await e.tap(e.gm, "На месте колокола", chat=desk)
    await e.gm.says("/draw деревня", 2)
    await e.gm.says("/recap")
    assert all(words in e.heard() for words in ("Паром стоит", "мокрые следы", "платье", "завелись деньги"))
    assert not any(words in e.heard() for words in ("камышах", "старосты", "Часовня", "Переправа", "правда"))
    other = e.telegram.group("Суббота", e.gm)
    await e.upload(e.gm, "c.json", (await e.file(e.gm, "/export")).encode(), other, caption="/import")
    assert (await e.table(other)).script == (await e.table()).script


async def test_a_scene_of_notes_is_edited_with_its_secrets_and_its_title_kept(evening):
    e = evening
    desk = await leads(e, "## Мэр — убийца\nИгроки не знают.\nЧитать вслух: Цена: 5 монет", begin=False)
    (before,) = (await e.table()).prepared
    await e.gm.presses("button.all_scenes", chat=desk)
    await e.gm.picks("Мэр", chat=desk)
    await e.gm.presses("button.edit_plan", chat=desk)
    await e.gm.answers(before.source + " и нож", desk)
    (after,) = (await e.table()).prepared
    assert (after.secret, after.opening.passage.text, after.veiled) == (
        before.secret,
        "Цена: 5 монет и нож",
        True,
    )


async def test_a_gm_says_that_their_quotes_are_read_aloud(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden")
    await e.upload(e.gm, "сессия.md", "## Бар\n> Дождь.\n\nИгроки не знают, что она коп.".encode())
    for key in ("button.manner.quotes", "button.lead_it", "button.begin_adventure"):
        await e.gm.presses(key, chat=desk)
    assert "Дождь" in e.heard() and "коп" not in e.heard()


async def test_a_paragraph_of_the_present_scene_is_read_at_a_tap(evening):
    e = evening
    desk = await leads(e, "## Бар\nИгроки не знают, что она коп.\n\nГаснет свет.", aloud=False)
    await e.gm.presses("button.sort_paragraphs", chat=desk)
    await e.gm.presses("button.read_paragraph", chat=desk, n=2)
    assert "Гаснет свет" in e.last().text and "коп" not in e.heard()


async def test_plain_prose_is_the_gms_until_they_say_otherwise(evening):
    await leads(
        evening, "# Сессия\n## Убийца — дворецкий\nНож в колодце.\nВраги: Пёс\n## Сад\nТихо.", aloud=False
    )
    assert "Сцена 2" in evening.heard() and not re.search("дворецкий|колодце|Пёс", evening.heard())


async def test_a_faulty_script_can_be_led_as_notes(evening):
    e, desk = evening, evening.private(evening.gm)
    await e.open("eden")
    await e.upload(e.gm, "сейф.md", HEIST.replace("Взлом", "Магия").encode())
    for key in ("button.manner.notes", "button.lead_it", "button.begin_adventure"):
        await e.gm.presses(key, chat=desk)
    assert "картоном" in e.heard(desk) and "картоном" not in e.heard()
