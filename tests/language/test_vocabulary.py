import pytest

from bot.language.forms import Language
from bot.language.locales import LOCALES
from bot.language.vocabulary import Vocabulary

RUSSIAN, ENGLISH = Language(LOCALES / "ru"), Language(LOCALES / "en")


def vocabulary(*words):
    listed = Vocabulary(RUSSIAN)
    for word in words:
        listed.add(word, word)
    return listed


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        (RUSSIAN, "Бьюююю - и ВСЁ!", "бью — и все !"),
        (RUSSIAN, "обьясни за\u0301мок", "объясни замок"),
        (RUSSIAN, "кто-то, 1d6 и –2", "кто то , 1d6 и - 2"),
        (ENGLISH, "I'll shoooot, don’t", "i shoot , dont"),
    ],
)
def test_a_text_is_cut_into_plain_words_and_signs(language, text, tokens):
    assert language.tokens(text) == tokens.split()


@pytest.mark.parametrize("typed", ["стойкасть", "стойксоть", "стокость", "стойкосьтю"])
def test_a_slip_stands_for_the_listed_word(typed):
    assert vocabulary("стойкость", "стоянка").corrected(typed, bold=False) == "стойкость"


@pytest.mark.parametrize("typed", ["стоимость", "ст", "стойкость" * 40])
def test_another_word_is_no_slip(typed):
    assert vocabulary("стойкость").corrected(typed, bold=True) is None


def test_a_short_word_is_corrected_only_where_it_is_expected():
    listed = vocabulary("тест")
    assert listed.corrected("тнст", bold=True) is None
    listed.favoured.add("тест")
    assert (listed.corrected("тнст", bold=False), listed.corrected("тнст", bold=True)) == (None, "тест")


def test_other_forms_and_kin_share_a_term():
    listed = vocabulary("отрава", "союзни*", "танк")
    assert (listed.known("отравой"), listed.known("союзницей")) == ("отрава", "союзни*")
    assert (listed.kin("отравили", 5), listed.kin("затанкую", 4)) == ("отрава", "танк")
