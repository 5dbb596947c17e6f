"""The GM's words, the chronicle as a page, and questions about the bot."""

from html.parser import HTMLParser

import pytest

from tests.evening import labels


class Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture
async def played(evening):
    await evening.open("eden", evening.kira)
    await evening.gm.says("/scene Склад\nДождь стучит по жести.")
    await evening.kira.replies("чиню генератор")
    await evening.kira.does_as_proposed(5)
    await evening.gm.replies("Лампы вспыхивают одна за другой.")
    return evening


async def test_the_page_tells_the_story_in_order_and_by_scene(played):
    await played.gm.says("/scene Побег\nВоет сирена.")
    page = Reader(await played.kira.reads_story())
    story = page.text[page.text.index("Дождь") :]
    told = ["Дождь стучит", "чиню генератор", "успех", "Лампы вспыхивают", "Сцена 2. Побег", "Воет сирена"]
    assert sorted(told, key=story.index) == told
    assert page.links == ["#scene-1", "#scene-2"]
    second = await played.kira.reads_story("/log 2")
    assert "Воет сирена" in second and "Лампы" not in second


async def test_narration_is_kept_in_the_text_file_too_and_explained_only_once(played):
    assert "/undo" in played.last().text and "Лампы" not in played.heard()
    assert await played.gm.replies("Где-то лает собака.") is None
    text = await played.file(played.kira, "/log", played.group)
    assert "Где-то лает собака." in text and "#checksum" in text


async def test_undo_takes_a_passage_out_of_the_story(played):
    assert "Убрал из хроники" in (await played.gm.undoes()).text
    page = await played.kira.reads_story()
    assert "Лампы" not in page and "успех" in page


async def test_only_what_was_addressed_to_the_bot_is_kept(played):
    await played.gm.says("Это я говорю не боту.")
    await played.gm.replies("(это вне игры, не записывай)")
    await played.kira.replies("Какие красивые лампы")
    page = await played.kira.reads_story()
    assert [words for words in ("не боту", "вне игры", "красивые") if words in page] == ["красивые"]


async def test_peoples_words_stay_text_in_the_page(evening):
    tricky = "<script>x</script> $title & <img src=x>"
    await evening.open("eden")
    await evening.kira.says("/join <u>Аня <3")
    await evening.gm.says(f"/scene </h2><hr>\n{tricky}")
    await evening.kira.declares(f"чиню {tricky}")
    await evening.kira.does_as_proposed(5)
    await evening.gm.replies(f"Так и вышло: {tricky}")
    page = Reader(await evening.kira.reads_story())
    assert page.text.count(tricky) == 4 and "<u>Аня <3" in page.text and "</h2><hr>" in page.text
    assert page.tags.isdisjoint({"script", "img", "hr", "u", "link"}) and not page.links


async def test_the_page_holds_no_secret_of_another_audience(played):
    await played.boris.says("/join")
    for player in (played.kira, played.boris):
        await played.whisper(player, "/start")
    for command in (
        "/whisper Кира за тобой хвост",
        "/check Борис тайно заметить снайпера",
        "/clock Облава 4",
    ):
        await played.whisper(played.gm, command)
    await played.whisper(played.kira, "/note Борису не верю")
    secrets = ("хвост", "снайпера", "Облава", "не верю")
    for reader, chat, known in (
        (played.gm, played.group, []),
        (played.boris, played.private(played.boris), []),
        (played.kira, played.private(played.kira), ["хвост", "не верю"]),
        (played.gm, played.private(played.gm), ["хвост", "снайпера", "Облава"]),
    ):
        page = await reader.reads_story(chat=chat)
        assert [secret for secret in secrets if secret in page] == known


async def test_the_article_on_undo_has_a_button_that_undoes(played):
    article = await played.gm.says("/rule как отменить ход")
    assert "/undo" in article.text
    await played.tap(played.gm, labels(article)[0], on=article)
    assert "Лампы" in await played.kira.reads_story()
    await played.gm.presses("button.undo_remark")
    assert "Лампы" not in await played.kira.reads_story() and not (await played.table()).undone


async def test_the_article_on_what_was_missed_has_a_button_that_tells(played):
    article = await played.kira.says("/help что я пропустила")
    await played.tap(played.kira, labels(article)[0], on=article)
    assert "Лампы вспыхивают" in played.last().text


async def test_a_stranger_asks_how_to_play_and_is_offered_an_adventure(evening):
    chat = evening.private(evening.vera)
    article = await evening.whisper(evening.vera, "как поиграть")
    assert "/play" in article.text
    await evening.tap(evening.vera, labels(article)[0], on=article, chat=chat)
    assert sum("Эдем" in label or "Вестерн" in label for label in labels(evening.last(chat))) == 2
