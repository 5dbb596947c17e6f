"""A table's own rulebook: searched with no keywords, and by nobody else."""

import json

import pytest

from bot.features.lookup import books
from bot.storage.backup import backup, restore
from bot.storage.connection import open_redis
from bot.storage.papers import Recent
from rules.core.engine import apply
from rules.core.papers import Section
from rules.core.roles import take_over
from rules.core.table import Actor
from tests.evening import labels
from tests.scenarios.test_draws import SAMPLE, adds

BOOK = """# Правила Топи

## Путешествия

### Переправа

Чтобы перейти болото, персонаж делает бросок Ловкости. При провале он теряет сапог. ||Ответ: квак.||

### Привал

Отряд может отдохнуть на сухой кочке. Каждый восстанавливает <2> единицы {сил}. <!-- черновик -->

## Бой

### Утопление

Персонаж под водой задерживает дыхание на три раунда, а затем теряет сознание.

### Стресс

В Топи стресс растёт от каждого комариного укуса.

### Пиявки

""" + "\n\n".join(f"Пиявка номер {n} сидит тихо и ждёт своего часа в тёплой мутной луже." for n in range(40))
BOOK += "\n\nСнять её можно только солью."


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira)
    await adds(evening, BOOK, "топь.md")
    return evening


async def inline(e, person, query):
    return await e.telegram.inline_answer(e.telegram.inline_query(person, query))


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("переправы", "Переправа"),
        ("пирепрва", "Переправа"),
        ("gthtghfdf", "Переправа"),
        ("как перейти через болота", "Переправа"),
        ("сколько можно не дышать под водой", "Утопление"),
        ("отдых на кочках", "Привал"),
        ("стресс", "Стресс"),
    ],
)
async def test_a_section_is_found_by_its_words_in_any_form(e, query, title):
    first, second, *_ = (await e.kira.says(f"/rule {query}")).text.split("\n")
    assert first == title and second.startswith("Правила Топи ›")


async def test_of_two_books_the_one_with_the_very_word_answers(e):
    await adds(e, "# Правила ужаса\n## Бросок кубика\nПерсонаж теряет рассудок при провале.", "правила.md")
    assert (await e.kira.says("/rule рассудок")).text.startswith("Бросок кубика")


async def test_the_games_own_articles_are_still_found(e):
    assert (await e.kira.says("/rule форсаж")).text.startswith("Форсаж")
    assert "Стресс" in labels(await e.kira.says("/rule стресс"))
    assert "Ничего не нашлось" in (await e.kira.says("/rule ипотека")).text


async def test_its_text_stays_text_and_its_spoilers_and_comments_are_left_out(e):
    assert "<2> единицы {сил}" in (await e.kira.says("/rule привал")).text
    await e.kira.says("/rule переправа")
    assert "квак" not in e.heard() and "черновик" not in e.heard()


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret] Мастеру\n> Приходит демон.",
        "Секрет: приходит демон.\n- демон злой",
        "**Для мастера**\n\nПриходит демон.",
        "||Приходит демон.||",
        "### Только для мастера\nПриходит демон.\n#### Демон\nЗлой.",
        "## Демон (игрокам не читать)\nПриходит.",
    ],
)
async def test_what_is_marked_as_the_gms_is_found_by_them_alone_in_private(e, secret):
    desk = e.private(e.gm)
    await e.upload(
        e.gm, "сон.md", f"# Сны\n## Ночлег\nСпят до утра.\n\n{secret}\n\n## Утро\nВстают.".encode()
    )
    if e.gm.find("button.file_is_other", on=e.last(desk)):
        await e.gm.presses("button.file_is_other", chat=desk)
    for key in ("button.file_is.rules", "button.add_paper"):
        await e.gm.presses(key, chat=desk)
    assert "демон" in (await e.whisper(e.gm, "/rule демон")).text.lower()
    for person, typed in ((e.gm, "демон"), (e.kira, "демон"), (e.kira, "ночлег"), (e.kira, "утро")):
        await person.says(f"/rule {typed}")
    await e.whisper(e.kira, "/rule демон")
    public = e.heard() + e.heard(e.private(e.kira)) + str(await inline(e, e.gm, "демон"))
    assert "Спят до утра" in public and "Встают" in public and "демон" not in public.lower()


async def test_a_pdf_is_refused_with_what_to_do(e):
    assert "Сохраните текст как .docx" in (await e.upload(e.gm, "правила.pdf", b"%PDF-1.4")).text


async def test_a_long_section_opens_at_the_page_that_answers_and_can_be_leafed(e):
    card = await e.kira.says("/rule как снять пиявку")
    assert "Пиявки · 3/3" in card.text and "солью" in card.text
    await e.kira.presses("button.book_start", on=card)
    assert "Пиявки · 1/3" in card.text


async def test_it_has_contents(e):
    await e.kira.opens("/rule")
    await e.kira.picks("Правила Топи")
    await e.kira.picks("Утопление")
    assert "три раунда" in e.kira.panel().text


async def test_another_table_and_a_stranger_find_nothing_of_it(e):
    other = e.telegram.group("Суббота", e.vera, e.kira)
    await e.say(e.vera, "/newgame eden", other)
    card = await e.kira.says("/rule как снять пиявку")
    assert "сапог" in str(await inline(e, e.kira, "переправа"))
    assert "сапог" not in str(await inline(e, e.vera, "переправа"))
    await e.say(e.kira, "/rule переправа", other)
    await e.whisper(e.vera, "/rule переправа")
    await e.forge(e.vera, e.last(other), card.buttons[0].data)
    assert not any(word in e.heard(other) + e.heard(e.private(e.vera)) for word in ("сапог", "луже"))


async def test_rules_and_tables_go_through_an_export(e):
    await adds(e, SAMPLE)
    file, other = await e.file(e.gm, "/export"), e.telegram.group("Суббота", e.gm)
    edited = json.loads(file)
    edited["papers"][0]["sections"][0][2] = ["я" * 2000]
    refused = await e.upload(e.gm, "c.json", json.dumps(edited).encode(), other, caption="/import")
    assert "$.papers" in refused.text
    await e.upload(e.gm, "c.json", file.replace("сапог", "лапоть").encode(), other, caption="/import")
    await e.restart()
    assert "лапоть" in (await e.say(e.gm, "/rule переправа", other)).text
    assert "сапог" in (await e.say(e.gm, "/rule переправа")).text
    assert "вороны" in (await e.gm.says("/draw встречи", 1, chat=other)).text


async def test_only_the_gm_adds_one_and_undo_takes_it_back(e):
    assert "только мастер" in (await e.upload(e.kira, "правила.md", BOOK.encode())).text
    await e.gm.undoes()
    assert "Ничего не нашлось" in (await e.kira.says("/rule пиявки")).text


async def test_a_text_that_nothing_names_any_more_is_deleted(e):
    await e.gm.undoes()
    await adds(e, BOOK + " И уксусом.", "топь.md")
    fields = await e.redis.hkeys(f"uchast:table:{(await e.table()).id}")
    assert sum(field.startswith(b"paper:") for field in fields) == 1


async def test_a_file_past_the_limit_is_refused(e):
    assert "больше 1 МБ" in (await e.upload(e.gm, "правила.md", b"word\n\n" * 180_000)).text


async def test_a_file_that_could_be_anything_is_asked_about(e):
    asked = await e.upload(e.gm, "1.md", "Топь велика.\n\nВ ней сыро.".encode())
    assert "Что в файле" in asked.text
    await e.gm.presses("button.file_is.rules", on=asked)
    assert "Прочесть их сможет любой" in e.last(e.private(e.gm)).text


def test_only_the_latest_indexes_are_kept():
    for n in range(100):
        assert books._search(f"key{n}", [Section("Ford", (), (f"word{n}",))], f"word{n}", 3)
    assert len(books.INDEXES) == 32
    large = Recent(32, 10)
    for key in "abc":
        large.put(key, key, 4)
    assert [large.get(key) for key in "abc"] == [None, "b", "c"]


async def test_a_backup_holds_the_book(e, tmp_path):
    await e.stop()
    await backup(e.settings, tmp_path / "backup")
    async with open_redis(e.settings) as redis:
        await redis.flushall()
    await restore(e.settings, tmp_path / "backup")
    await e.start()
    assert "сапог" in (await e.kira.says("/rule переправа")).text


async def test_whoever_takes_the_table_over_gets_its_rules_and_not_the_old_gms_tables(e):
    await adds(e, SAMPLE)
    table = await e.table()
    taken = apply(e.registry.games["eden"], table, Actor(e.vera.id, "Вера"), take_over, e.dice).table
    assert [paper.title for paper in taken.state.story.papers.all] == ["Правила Топи"]
