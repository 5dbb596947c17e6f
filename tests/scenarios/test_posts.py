"""Words of the story: kept, acknowledged, corrected, and read again."""

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from rules.core import limits
from tests.evening import labels
from tests.operating.helpers import value_at
from tests.scenarios.test_narration import Reader


@pytest.fixture
async def e(evening):
    await evening.open("eden", evening.kira, evening.boris)
    await evening.gm.says("/scene Склад\nДождь стучит по жести.")
    evening.card = evening.last()
    await evening.gm.replies("Темно.")
    return evening


async def posts(e, user, text, chat=None, **how):
    """A reply to the scene's card, unless told otherwise. Returns the person's own message."""
    sent = e.telegram.say(user, chat or e.group, text, **(how or {"reply_to": e.card}))
    await e.settle()
    return sent


async def edits(e, message, text):
    e.telegram.edit(message, text)
    await e.settle()


async def story(e):
    return Reader(await e.boris.reads_story()).text


def replies():
    """Each holds a word that is no interjection, and begins with neither a bracket nor a slash."""
    words = "охранник спит там никого нет плачу стреляю я ок ахаха бот кубы чай ? : — ( <b> & 🙂 да open 3"
    piece = st.sampled_from(words.split()) | st.text("абвгдxyz.,!", min_size=1, max_size=8)
    anchor = st.sampled_from(["Охранник", "плачу", "нет", "стреляю", "кидай", "что", "Мадам Ю:", "I"])
    text = st.builds(
        lambda a, rest, n: " ".join([a, *rest * n])[:4096].strip(),
        anchor,
        st.lists(piece, max_size=8),
        st.sampled_from([1, 1, 1, 200]),
    )
    found = []

    @seed(23)
    @settings(
        max_examples=60,
        database=None,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.sampled_from(["Марк", "Кира", "Борис", "Вера"]), text, st.integers(0, 99))
    def gather(who, text, parent):
        found.append((who, text, parent))

    gather()
    return found


@pytest.mark.parametrize(
    "opening", [("/newgame eden",), ("/newgame western", "/fight Бандит"), ("/play eden",)]
)
async def test_no_reply_to_the_bot_is_lost(evening, opening):
    e = evening
    await e.gm.says(opening[0])
    await e.kira.says("/join")
    for command in (*opening[1:], "/rule стресс"):
        await e.gm.says(command)
    sent = []
    for who, text, parent in replies():
        cards = e.group.bot_messages
        sent.append(await posts(e, e[who], text, reply_to=cards[parent % len(cards)]))
    log = limits.tidy(await e.file(e.kira, "/log", e.group))
    assert [one.text for one in sent if one.text not in log or one.reaction != "✍"] == []


async def test_a_post_costs_the_group_no_message_even_where_reactions_are_forbidden(e):
    cards = len(e.cards())
    assert (await posts(e, e.gm, "Охранник спит.")).reaction == "✍"
    e.group.forbids_reactions = True
    tried = len([call for call in e.telegram.calls if call.method == "setMessageReaction"])
    assert not (await posts(e, e.gm, "Там никого нет.")).reaction
    assert len([call for call in e.telegram.calls if call.method == "setMessageReaction"]) == tried + 1
    assert len(e.cards()) == cards and "Там никого нет." in await story(e)


async def test_a_caption_is_kept(e):
    await e.gm.sends_picture("Вот план склада.", e.group, e.card)
    assert "Вот план склада." in await story(e)


async def test_an_edit_corrects_a_post_and_an_aside_takes_it_out(e):
    said = await posts(e, e.gm, "Охранник спит.")
    await edits(e, said, "Охранник дремлет.")
    for text in (await story(e), await e.file(e.gm, "/log"), (await e.kira.says("/recap")).text):
        assert "дремлет" in text and "спит" not in text
    await edits(e, said, "(Охранник дремлет.)")
    assert not said.reaction and "Охранник" not in await story(e) + await e.file(e.gm, "/log")


async def test_an_edit_plays_nothing(e):
    said, aside = await posts(e, e.kira, "Здесь сыро."), await posts(e, e.kira, "(секунду)")
    cards, state = len(e.cards()), (await e.table()).state
    for text in ("/roll 1d6", "чиню генератор"):
        await edits(e, said, text)
        await edits(e, aside, text)
    assert len(e.cards()) == cards and (await e.table()).state == state
    assert (await story(e)).count("чиню генератор") == 1


async def test_posts_neither_age_nor_push_a_move_out_of_reach(e):
    old = await posts(e, e.kira, "Здесь сыро.")
    card = await e.kira.declares("чиню генератор")
    undoable = (await e.table()).undoable
    for n in range(105):
        await posts(e, e.gm, f"Капля {n}.")
    assert (await e.table()).undoable == undoable
    await e.tap(e.kira, labels(card)[0], 5, on=card)
    assert "только её автор" in (await e.boris.replies("/undo", to=old)).text
    assert "Убрал" in (await e.kira.replies("/undo", to=old)).text
    assert "нечего" in (await e.gm.replies("/undo", to=old)).text
    assert "сыро" not in await story(e) and not (await e.table()).undone


async def test_a_players_bare_undo_offers_their_last_post(e):
    await e.kira.says("/say Здесь сыро.")
    await e.kira.presses("button.undo_post", on=await e.kira.says("/undo"))
    assert "сыро" not in await story(e)


async def test_say_rolls_nothing_and_the_gm_speaks_only_as_someone_whom_the_table_knows(e):
    await e.gm.says("/npc Мадам Ю: хозяйка")
    await e.whisper(e.gm, "/npc Крот: предатель")
    assert await e.kira.says("/say стреляю в потолок") is None
    for words in ("мадам ю: Убирайтесь.", "На двери надпись: закрыто.", "крот: тише"):
        assert await e.gm.says(f"/say {words}") is None
    page = await e.kira.reads_story()
    assert "<b>Мадам Ю</b>Убирайтесь." in page and "<b>Кира</b>стреляю в потолок" in page
    assert ">На двери надпись: закрыто.<" in page and "Крот" not in page


async def test_words_typed_out_of_the_tables_sight_reach_it_once_and_whole(e):
    long = " ".join(f"слово{n}" for n in range(1000))[:4090].strip()
    cards = len(e.cards())
    await e.whisper(e.gm, f"/say {long}")
    assert " ".join(card.text for card in e.cards()[cards:]).split()[1:] == long.split()
    await e.kira.goes("button.say")
    await e.kira.answers("Здесь сыро.")
    assert sum("Здесь сыро." in card.text for card in e.cards()) == 1


async def test_recording_is_off_until_announced_and_says_what_it_needs(e):
    async def stored():
        return str([await value_at(e.redis, key) for key in await e.redis.keys()])

    await e.gm.opens("/settings")
    await e.gm.presses("button.recording")
    assert "Сделайте меня администратором" in e.last().text
    await e.gm.presses("button.recording")
    e.telegram.promote_bot(e.gm, e.group)
    await e.settle()
    before = await stored()
    await e.kira.says("Разговор до записи.")
    assert await stored() == before
    await e.gm.presses("button.recording")
    assert "всё, что пишут" in e.last().text and "Сделайте" not in e.last().text
    for person, words in ((e.kira, "стреляю в лампу"), (e.kira, "(я за чаем)"), (e.vera, "Я мимо шла.")):
        assert await person.says(words) is None
    page = await story(e)
    assert [words for words in ("до записи", "в лампу", "чаем", "мимо") if words in page] == ["в лампу"]


async def test_alone_in_private_prose_is_kept_and_a_question_finds_its_rule(evening):
    await evening.whisper(evening.vera, "/play eden")
    await evening.whisper(evening.vera, "Дождь всё не кончается.")
    assert (await evening.whisper(evening.vera, "форсаж")).text.startswith("Форсаж")
    page = await evening.vera.reads_story(chat=evening.private(evening.vera))
    assert "Дождь всё не кончается." in page and "форсаж</blockquote>" not in page


async def test_the_page_holds_what_happened(e):
    long = "Чиню дверь. " + "Руки дрожат от холода. " * 30
    for words in ("бью охранника", long, "прячусь за ящиком"):
        await e.kira.declares(words)
    await e.kira.presses("button.other")
    await e.kira.presses("button.withdraw_declaration")
    await e.gm.says("/dice 1")
    await e.kira.declares("чиню генератор")
    await e.kira.does_as_proposed()
    text = await story(e)
    assert long.strip() in text and "чиню генератор" in text
    assert not any(words in text for words in ("бью охранника", "прячусь", "кубик"))


async def test_the_page_has_an_amended_roll_once(e):
    await e.kira.declares("чиню генератор")
    await e.kira.does_as_proposed(2)
    await e.gm.amends("strike")
    text = await story(e)
    assert "провал" in text and "успех" not in text and "успех" in await e.file(e.gm, "/log")


async def test_recap_has_the_scene_and_whole_narration_after_a_plain_roll(e):
    long = "Лампы вспыхивают одна за другой. " * 20 + "В углу кто-то есть."
    await posts(e, e.gm, long)
    await e.kira.says("/roll 1d6")
    text = (await e.kira.says("/recap")).text
    assert "Дождь стучит по жести." in text and long in text
    await e.kira.declares("чиню генератор")
    text = (await e.kira.says("/recap")).text
    assert "Дождь стучит по жести." in text and "Лампы" not in text


@pytest.mark.parametrize(
    ("first", "stays"),
    [
        ("плачу охраннику", True),
        ("угрожаю охраннику: «Пропусти, хуже будет»", True),
        ("чиню генератор", False),
    ],
)
async def test_the_next_deed_replaces_only_what_was_surely_a_declaration(e, first, stays):
    await e.kira.declares(first)
    await e.kira.declares("лезу через забор")
    await e.kira.does_as_proposed(5)
    told = await story(e)
    assert "лезу через забор" in told and (first in told) == stays
