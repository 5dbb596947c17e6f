from benchmarks.learning import Example, fit
from bot.features.declarations.suggester.cues import cues

TAUGHT = {"кукарекаю": "threats", "мурлычу": "talking", "чихаю": "everyday"}


def test_words_that_no_list_has_are_learnt_from_rows():
    weights = fit([Example(list(cues(text, {})), (), [theme]) for text, theme in TAUGHT.items()])
    said = {text: next(iter(weights.odds(list(cues(f"{text} громко", {})), ()))) for text in TAUGHT}
    assert said == TAUGHT
