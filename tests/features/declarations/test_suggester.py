import tomllib

import pytest

from benchmarks.declarations import SETS, marks, read, suggested
from bot.features.declarations.suggester import (
    is_aside,
    is_declaration,
    is_interjection,
    load_vocabularies,
    load_weights,
    suggest,
)
from bot.features.declarations.suggester.clues import MANNERS
from bot.games.eden import themes as eden_themes
from bot.games.eden.themes import SKILL_NAMES, THEMES
from bot.games.western import themes as western_themes
from bot.language.locales import LOCALES

HACKING = str(SKILL_NAMES.index("hacking"))


def first(text):
    return next((SKILL_NAMES[int(key)] for key in suggest(text, THEMES).choices), None)


@pytest.mark.parametrize(
    "text",
    [
        "взламываю",
        "ВЗЛОМАЮ",
        "пытаюсь взломать",
        "Кира взламывает",
        "взлмываю",
        "взламываааю",
        "хакну",
        "I hack it",
    ],
)
def test_every_form_and_slip_of_a_verb_is_the_same_deed(text):
    assert first(text) == "hacking"


@pytest.mark.parametrize(
    ("text", "skill"),
    [
        ("не стреляю, а уговариваю его", "persuasion"),
        ("не уговариваю его, а стреляю", "agility"),
        ("I don't shoot, I hide", "stealth"),
        ("пока Борис стреляет, чиню лифт", "tech"),
        ("пока он стреляет чиню лифт", "tech"),
        ("вру, чтобы он не стрелял", "deceit"),
        ("уговариваю его спрыгнуть", "persuasion"),
        ("подпрыгиваю и бью его", "brawl"),
        ("стараюсь не паниковать", "will"),
        ("бросаю взгляд на зал", "instinct"),
        ("ломаю ему руку", "brawl"),
        ("ломаю дверь", "athletics"),
        ("ломаю сервер", "hacking"),
    ],
)
def test_the_main_verb_decides_with_its_object_and_a_negated_one_does_not(text, skill):
    assert first(text) == skill


@pytest.mark.parametrize("text", ["", "…", "🎲🎲", "кукарекаю", "12345", "<b></b>", "ъ" * 5000])
def test_words_that_say_nothing_give_no_sure_suggestion(text):
    assert not suggest(text, THEMES).sure


def test_a_question_does_not_unseat_a_plain_deed():
    assert first("может, выстрелю?") == "agility"


def test_a_tables_own_keyword_outweighs_the_vocabulary_unless_it_is_negated():
    own = {"own": ("взламываю разум",)}
    assert suggest("взломаю его разум", THEMES, own).choices[0] == "own"
    assert suggest("взломаю его сервер", THEMES, own).choices[0] == HACKING
    assert "own" not in suggest("не взламываю разум", THEMES, own).choices


CHATTER = """
ахаха; ок; лол; +; ну ты даёшь; ща подумаю; я отойду на 5 минут; жду; не знаю что делать; а чей ход?;
красава!; стреляй!; попал!; пойду чай налью; ору с тебя; ненавижу эти кубы; согласен; ржу не могу;
хороший удар; не понимаю правила; lol; nice shot; I don't know; brb; haha good one; whose turn is it?;
I agree; кто следующий; ещё немного; сколько там времени; так держать; до утра; come on; how many?
"""


@pytest.mark.parametrize("text", [text.strip() for text in CHATTER.split(";")])
def test_table_talk_is_no_declaration(text):
    assert not is_declaration(text)


@pytest.mark.parametrize(
    "text", ["иду к двери", "вскрыть щиток", "можно я выстрелю?", "ну я бью", "I open the door"]
)
def test_a_deed_is_a_declaration_even_if_no_skill_is_known_for_it(text):
    assert is_declaration(text)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        *(
            (text, True)
            for text in ("ахаха", "Оооок)", "ну ок", "👍", "(он так сказал)", "// я за чаем", "[ooc] hi")
        ),
        *(
            (text, False)
            for text in ("кидай ещё раз", "Щиток искрит.", "Нет.", "плачу", "Эхо", "3", "ну, он спит")
        ),
    ],
)
def test_only_an_aside_or_a_bare_interjection_is_no_part_of_the_story(text, left_out):
    assert (is_aside(text) or is_interjection(text)) == left_out


def test_the_languages_and_the_games_agree_on_the_themes():
    maps = [eden_themes.THEMES, western_themes.THEMES, western_themes.ACTIONS]
    (spoken,) = {one.themes for one in load_vocabularies()}
    assert all(themes.keys() <= spoken for themes in maps)
    assert {*load_weights().themes} == spoken - {*MANNERS}
    assert eden_themes.THEMES.keys() == western_themes.THEMES.keys()


@pytest.mark.parametrize(
    "path", sorted(LOCALES.glob("*/declarations/*.toml")), ids=lambda path: f"{path.parts[-3]}/{path.name}"
)
def test_a_vocabulary_holds_only_words(path):
    themes = {} if path.stem == "grammar" else tomllib.loads(path.read_text(encoding="utf-8"))
    signs = {sign for theme in themes.values() for words in theme.values() for sign in words}
    assert all(sign.isalpha() or sign in " \n,|'" for sign in signs)


def test_the_tuning_set_stays_above_the_targets():
    marked = [marks(row, *suggested(row)) for row in read(SETS / "tuning.tsv")]
    assert sum(row["first"] for row in marked) >= 0.97 * len(marked) > 1000
    assert sum(row["in three"] for row in marked) >= 0.99 * len(marked)
