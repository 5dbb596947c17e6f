import random
import re
from pathlib import Path

import msgspec
import pytest

from bot.app import REGISTRY
from bot.cli import main
from bot.features.adventures.format.reading import Faulty, read_adventure, worded
from bot.features.adventures.format.telling_apart import read_file
from bot.features.adventures.shelf import built_in
from bot.features.files.kinds import as_text
from bot.ui.texts import texts
from rules.core.refusal import Refused
from rules.core.script import Foe
from tests.features.adventures.samples import HEIST, faults, line_of, read


def meaning(script, leaving=("line", "source")):
    def kept(value):
        if isinstance(value, dict):
            return {key: kept(one) for key, one in value.items() if key not in leaving}
        return [kept(one) for one in value] if isinstance(value, tuple | list) else value

    return kept(msgspec.to_builtins(script))


def test_a_file_says_what_it_means():
    game, script, *_ = read(HEIST)
    yard, store, prize, raid = script.scenes
    assert (game, script.title, script.companion) == ("eden", "Сейф", "Чиж")
    assert (script.about, script.secret) == ("Ночь, склад и один сейф.", "Заказчик — сам хозяин.")
    assert (yard.opening.passage.text, yard.secret) == ("Пахнет мокрым картоном.", "Сторож куплен.")
    assert [(one.kind, one.name, one.amount, one.text) for one in yard.opening.passage.happenings] == [
        ("person", "Сторож", 0, "спит в будке"),
        ("clock", "Тревога", 2, "Облава"),
        ("loot", "кредит", 5, ""),
    ]
    lock, bribe, noise = yard.choices
    assert (lock.trial.skill, lock.trial.difficulty, lock.trial.failure.text) == ("5", 5, "Лает собака.")
    assert [(need.name, need.amount) for need in bribe.needs] == [("кредит", 3)]
    assert (lock.exits, bribe.exits, noise.exits) == (("Склад", "Склад"), ("Склад",), ("",))
    assert store.opening.trial.opponents == (Foe("Барсук", {"extra": 1}),)
    assert (store.opening.exits, prize.ending, raid.ending) == (("Куш", "Облава"), "good", "bad")


KEY = re.compile(r"^(\w+):", re.MULTILINE)
SPELLINGS = {
    "bold keys": lambda text: KEY.sub(r"**\1:**", text),
    "keys in a list": lambda text: KEY.sub(r"- \1:", text),
    "a notes app's bullets": lambda text: KEY.sub(r"• \1:", text),
    "capitals and spaces": lambda text: KEY.sub(lambda key: f"{key[1].upper()} :  ", text),
    "indents": lambda text: KEY.sub(r"\t\1:", text),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "rules between scenes": lambda text: text.replace("\n\n## ", "\n---\n## "),
    "tight headings": lambda text: text.replace("## ", "##"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "wiki links": lambda text: re.sub(r"Дальше: (.*)", r"Дальше: [[\1]]", text),
    "markdown links": lambda text: re.sub(r"Дальше: (.*)", r"Дальше: [\1](#x).", text),
    "a typed arrow": lambda text: text.replace("→", "->"),
    "secrets by key": lambda text: text.replace("\n> ", "\nСекрет: "),
    "front matter": lambda text: "---\ntags: игры\n---\n" + text,
    "english keys": lambda text: text.replace("Проверка: Взлом, опасная", "Check: hacking (5+)"),
    "one link for both": lambda text: text.replace("Дальше: Склад\nПровал", "Провал").replace(
        "+1\nДальше", "+1\nВ любом случае"
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_ordinary_spellings_read_like_the_clean_one(spelling):
    assert meaning(read(SPELLINGS[spelling](HEIST)).script) == meaning(read(HEIST).script)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_saved_on_windows(encoding):
    saved = HEIST.replace("→", "->").replace("\n", "\r\n").encode(encoding)
    assert meaning(read(as_text(saved, ".md")).script) == meaning(read(HEIST).script)


@pytest.mark.parametrize(
    ("old", "new", "where", "reason"),
    [
        ("Дальше: Куш", "Дальше: Рай", "Рай", "no_such_scene"),
        ("Дальше: Куш", "Дальше: Кушш", "Кушш", "misspelt_scene"),
        ("→ Облава", "→ Тюрьма", "Тюрьма", "no_such_scene"),
        ("Дальше: Куш", "Дальше: Облава", "## Куш", "unreachable"),
        ("Взлом, опасная", "Магия, опасная", "Магия", "no_such_skill"),
        ("Взлом, опасная", "Взлом, жуткая", "жуткая", "odd_check"),
        ("Взлом, опасная", "Взлом 40", "Взлом 40", "out_of_range"),
        ("Конец: хороший", "", "## Куш", "no_way_on"),
        ("Темнота.\nДальше: Облава", "Темнота.", "## Склад", "no_way_on"),
        ("Конец: хороший", "### Ждать\nДальше: Куш", "## Куш", "no_ending"),
        ("Конец: хороший", "Конец: сносный", "сносный", "odd_ending"),
        ("Конец: хороший", "Конец:\nДальше: Двор", "## Куш", "ending_goes_on"),
        ("Тревога +1", "Сирена +1", "Сирена +1", "no_such_clock"),
        ("Тревога +1", "тикают", "тикают", "odd_clock"),
        ("Проверка:", "Праверка:", "Праверка", "misspelt"),
        ("Сирены.", "Паника: тест", "Паника", "not_in_game"),
        ("Сирены.", "Рана: страшная", "Рана", "odd_wound"),
        ("Сирены.", "Стресс: много", "Стресс", "number_needed"),
        ("Сирены.", "Цена: 1 кредит", "Цена: 1", "misplaced"),
        ("Сирены.", "# Глава 2", "Глава", "stray_heading"),
        ("Сирены.", "я" * 3600, "яяя", "long_scene"),
        ("Сирены.", "я\n" * 1800, "## Облава", "long_scene"),
        ("Сирены.", "Стресс: +1\n" * 12 + "Стресс: +2", "Стресс: +2", "many_effects"),
        ("Сирены.", "<!-- потом", "потом", "open_comment"),
        ("Он отворачивается.", "Успех: Да.", "Да.", "no_trial"),
        ("Он отворачивается.", "Дальше: Двор\nДальше: Куш\n###  Иначе", "Дальше: Куш", "twice"),
        ("Добыча: 5 кредитов", "Дальше: Склад", "### Вскрыть", "idle_choices"),
        ("Барсук статист", "Барсук +50", "Барсук", "out_of_range"),
        ("Конец: плохой", "Конец: плохой\n## КУШ", "КУШ", "scene_exists"),
        ("Игра: Эдем", "Игра: Шахматы", "Шахматы", "no_game"),
        ("Спутник: Чиж", "Добыча: нож", "нож", "before_scenes"),
    ],
)
def test_one_slip_is_one_fault_on_its_line(old, new, where, reason):
    text = HEIST.replace(old, new, 1)
    assert faults(text) == [(line_of(text, where), reason)]


def test_scenes_that_lead_round_with_no_choice():
    text = HEIST.replace("Конец: хороший", "Дальше: Куш")
    assert (line_of(text, "## Куш"), "endless") in faults(text)


def test_all_faults_come_at_once():
    text = HEIST.replace("Взлом", "Магия").replace("Дальше: Куш", "Дальше: Рай").replace("Чиж", "")
    assert [reason for _, reason in faults(text)] == ["empty_text", "no_such_skill", "no_such_scene"]


def test_limits():
    scenes = "".join(f"## С{n}\nКонец:\n" for n in range(101))
    assert faults(f"# Т\nИгра: Эдем\n{scenes}") == [(203, "many_scenes")]
    choices = "".join(f"### В{n}\nДальше: Б\n" for n in range(9))
    assert faults(f"# Т\nИгра: Эдем\n## А\n{choices}## Б\nКонец:") == [(20, "many_choices")]
    crowds = "".join(f"## С{n}\nВраги: Крыса х30\nДальше: С{n + 1}\n" for n in range(17))
    assert faults(f"# Т\nИгра: Эдем\n{crowds}## С17\nКонец:") == [(52, "many_enemies")]
    for data in (b"a" * (256 * 1024 + 1), b"\x89PNG\0\0\xff\xd8\0"):
        with pytest.raises(Refused):
            read_file(as_text(data, ".md"), REGISTRY, "ru")


def test_a_damaged_file_is_read_or_refused_in_words():
    chance, pieces = (
        random.Random(1),
        ["#", "## ", "> ", ":", "→", "```", "\n", "-", "\0", "&#10;", "<b>", "0"],
    )
    refused = 0
    for _ in range(150):
        text = HEIST
        for _ in range(4):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 1, 12]) :]
        try:
            read(text)
        except Faulty as faulty:
            refused += 1
            assert all(
                0 < line <= text.count("\n") + 1 and why for line, why in worded(faulty.slips, texts("en"))
            )
    assert 0 < refused < 150


@pytest.mark.parametrize("game", built_in(REGISTRY, "ru"))
def test_a_built_in_adventure_is_the_same_in_both_languages(game):
    ru, en = (built_in(REGISTRY, language)[game].script for language in ("ru", "en"))
    words = (
        "line",
        "source",
        "text",
        "title",
        "label",
        "name",
        "to",
        "secret",
        "about",
        "companion",
        "words",
    )
    assert meaning(ru, words) == meaning(en, words)

    def exits(script):
        titles = [scene.title for scene in script.scenes]
        return [to and titles.index(to) for scene in script.scenes for way in scene.ways for to in way.exits]

    assert exits(ru) == exits(en)
    assert len(ru.scenes) >= 8 + 3
    assert sum(bool(scene.ending) for scene in ru.scenes) >= 3


@pytest.mark.parametrize("page", ["gm.md", "adventures.md"])
def test_the_adventures_in_the_docs_are_sound(page):
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    (sample,) = re.findall(r"```markdown\n(# .*?)```", text, re.DOTALL)
    assert len(read_adventure(sample, REGISTRY, "en").script.scenes) >= 3


def test_the_command_line(tmp_path, capsys):
    path = tmp_path / "heist.md"
    path.write_text(HEIST, encoding="utf-8")
    assert main(["adventure", "check", str(path)]) == 0
    assert "4 scenes, no faults.\nChoices: 3, checks: 1, fights: 1, endings: 2" in capsys.readouterr().out
    path.write_text(HEIST.replace("Взлом", "Взлон"), encoding="utf-8")
    assert main(["adventure", "check", "--language", "ru", str(path)]) == 1
    assert capsys.readouterr().out.startswith(f"{path}:{line_of(HEIST, 'Взлом')}: Нет навыка")
    assert main(["adventure", "check", str(tmp_path / "none.md")]) == 1
    assert "Cannot read" in capsys.readouterr().err
