"""The file: each fault with its line, and text as people really write it."""

import random
import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.games.custom.format.reading import Faulty, is_a_game, read_game
from bot.games.custom.stock import STOCK, stock_text
from bot.games.custom.summary import summary
from bot.language.locales import LOCALES
from bot.language.markdown import rows_of
from bot.ui.texts import texts
from rules.core import changed
from rules.core.refusal import Refused
from rules.custom.soundness import system_is_sound
from tests.games.custom.shapes import game

GUIDE = (LOCALES.parent / "docs" / "games.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)[1]
EITHER = ("Успех | 4+ | да | ", "Провал | иначе | нет | ")


def rules(text):
    system = read_game(text, "ru").system
    return changed(system, edition=0, rolls=tuple(changed(roll, heading="") for roll in system.rolls))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("2к6 + Поле", "2к6 + Ловкасть", "mistyped_word"),
        ("2к6 + Поле", "2к6 + Мудрость", "unknown_word"),
        ("2к6 + Поле", "(2к6 + Поле", "cut_short"),
        ("2к6 + Поле", "2к6 Поле", "unexpected"),
        ("2к6 + Поле", "2к6 + Итог", "not_here"),
        ("2к6 + Поле", "99к6", "many_dice"),
        ("2к6 + Поле", "лучший из Поле", "best_of_what"),
        ("2к6 + Сила", "2к6 + Поле", "line_missing"),
        ("2к6 + Сила", "Сила + 2", "no_dice_in_it"),
        ("Поле: Навыки", "Поле: Умения", "unknown_name"),
        ("Поле: Навыки", "Кубики: 1к6", "line_twice"),
        ("Сложность: обычная 7, трудная 9", "Сложность: обычная, трудная", "odd_difficulty"),
        ("Вариант: Через", "Варинат: Через", "mistyped_word"),
        ("цена Страх +1; +2", "цена Страх +1", "odd_boost"),
        ("| Попадание | 7+ | да |", "| Попадание | 7+ | почти |", "yes_or_no"),
        ("| Попадание | 7+ |", "| Попадание | |", "outcome_lacks"),
        ("| Бегство | 5–6 |", "| Бегство | 3–4 |", "never_comes"),
        ("Здоровье цели -Оружие", "Здоровье цели -Оружие + 1", "needs_brackets"),
        ("Здоровье цели -Оружие", "Здоровье цели", "odd_effect"),
        ("| бросок Паника |", "| бросок Ужас |", "unknown_name"),
        ("| Страх заполнен |", "| заполнен |", "odd_trigger"),
        (
            "| Когда | Последствия | Описание |\n|---|---|---|\n| Страх",
            "| Когда | Последствия | Кому |\n|---|---|---|\n| Страх",
            "unknown_column",
        ),
        ("## Противник: Топляк", "## Нежить: Топляк", "sheet_heading"),
        ("## Пороги", "## Срывы", "roll_heading"),
        ("## Персонаж: Прохор", "## Пресонаж: Прохор", "mistyped_word"),
        ("- Сила: 0", "- Сила: Ловкость + 1", "named_below"),
        ("- Сила: 0", "- Сила: 0; тайное", "odd_field_option"),
        ("- Оружие: 1к4", "- Оружие: 1к4; также Сила", "named_twice"),
        ("Здоровье 4, Сила +1", "Здаровье 4, Сила +1", "mistyped_word"),
        ("Здоровье 4, Сила +1", "Здоровье 4, Оружие 3", "needs_words"),
        ("Атака: Удар", "Атака: Удор", "mistyped_word"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, reason):
    line = EXAMPLE[: EXAMPLE.index(old)].count("\n") + 1
    with pytest.raises(Faulty) as caught:
        read_game(EXAMPLE.replace(old, new, 1), "ru")
    assert (line, f"custom.{reason}") in [(at, why.reason) for at, why in caught.value.faults]
    assert all(texts("ru").why(why) for _, why in caught.value.faults)


def test_results_with_no_outcome_are_a_fault_of_the_roll():
    with pytest.raises(Faulty) as caught:
        read_game(EXAMPLE.replace("| 1–4 |", "| 1–3 |"), "ru")
    assert [why.reason for _, why in caught.value.faults] == ["custom.uncovered"]


@pytest.mark.parametrize(
    "written",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("ё", "е").replace("–", "-"),
        lambda text: (
            re.sub(r"(\d)к(\d)", r"\1d\2", text)
            .replace("Оружие: 1d4", "Оружие: 1к4")
            .replace("Оружие 1d6", "Оружие 1к6")
        ),
        lambda text: re.sub(r"(?m)^(Кубики|Поле|Сложность|Атака):", r"- **\1:**", text),
        lambda text: re.sub(r"(?m)^\|[-|]+\|\n", "", text),
        lambda text: re.sub(r"(?m)^\| | \|$", "", text).replace("Страх +1 |\n", "Страх +1 | |\n"),
        lambda text: re.sub(r"(?m)^- (?=\w+: )", "", text),
        lambda text: text.replace("## Бросок: Удар", "## 🎲 Бросок «Удар»").replace("## Бой", "## 5. БОЙ"),
        lambda text: text.replace("не меньше Сложности", ">= сложность").replace("7+", "7 и больше"),
        lambda text: text.replace("6 из 6", "6/6").replace("Страх -1", "страх −1"),
        lambda text: text.replace(" ", "\u00a0").replace("#\u00a0", "# ").replace("\n-\u00a0", "\n- "),
        lambda text: text.replace("Здоровье цели -Оружие", "у цели Здоровье - Оружие"),
    ],
)
def test_other_spellings_give_the_same_rules(written):
    assert written(EXAMPLE) != EXAMPLE
    assert rules(written(EXAMPLE)) == rules(EXAMPLE)


def test_a_labelled_line_that_does_nothing_is_pointed_out():
    read = read_game(EXAMPLE.replace("Выбывает: Здоровье", "Выбывание: Здоровье"), "ru")
    assert read.prose == ((50, "Выбывание: Здоровье 0"),)
    assert "Строка 50" in "".join(summary(texts("ru"), read))
    assert not any(read_game(stock_text(code, name), code).prose for code in ("ru", "en") for name in STOCK)


def test_two_stars_are_no_italics():
    assert rules(game("Кубики: 1к6*2+Сила*3", *EITHER)) == rules(game("Кубики: 1к6 × 2 + Сила × 3", *EITHER))


def examples(first_cell):
    """The `code` in the first column of the guide's table that has this header."""
    table = re.search(rf"\| {first_cell} \|\n\|[-|]+\n((?:\|.*\n)+)", GUIDE)[1]
    return [code for row in table.splitlines() for code in re.findall("`(.*?)`", row.split(" | ")[0])]


def test_every_example_of_the_guide_is_read():
    more = "".join(f"- {name}: 1\n" for name in ("Тело", "Защита", "Броня", "Рассудок", "Воля", "Жетоны"))
    head = "Поле: Сила\nВторое поле: Ловкость\nСложность: обычная 4\n"
    head += "Ещё кубики: Беда = 1к6\nЕщё кубики: Вызов = 1к6\n"
    panic = "## Бросок: Паника\nКубики: 1к6\n\n| Исход | Когда |\n|-|-|\n| Крик | иначе |\n"

    def read(dice="1к6", row="Да | 4+ | да | ", line="", trigger="Хиты 0"):
        triggers = f"{panic}## Пороги\n| Когда | Последствия |\n|-|-|\n| {trigger} | выбывает |"
        rows = [row] if "иначе" in row else [row, EITHER[1]]
        text = game(f"Кубики: {dice}\n{head}{line}", *rows, more=triggers)
        return read_game(text.replace("- Шрамы", f"{more}- Оружие: 1к6\n- Травмы: текст\n- Шрамы"), "ru")

    found = [read(dice=f"1к4 + {dice}") for dice in examples(r"Запись \| Что бросается") if dice != "к8"]
    found += [read(row=f"Да | {when} | да | ") for when in examples(r"Условие \| Когда верно")]
    found += [read(row=f"Да | 4+ | да | {effect}") for effect in examples(r"Запись \| Что делает")]
    found += [read(trigger=when) for when in examples(r"Когда \| Срабатывает")]
    found += [
        read(line=line) for line in re.findall(r"(?m)^Вариант: .*", GUIDE.partition("#### Варианты")[2])
    ]
    assert len(found) > 55 and all(system_is_sound(one.system) for one in found)


def test_the_rulebook_keeps_its_lines_and_loses_the_enemies():
    book = read_game(EXAMPLE, "ru").book
    assert "Топляк" not in book and "Как лечиться" in book
    assert book.count("\n") == EXAMPLE.count("\n")


def test_a_game_is_told_from_other_files():
    assert all(is_a_game(rows_of(stock_text("en", name))) for name in STOCK)
    others = [*LOCALES.glob("*/adventures/*.md"), *LOCALES.glob("*/samples/*.md")]
    assert others and not any(is_a_game(rows_of(path.read_text(encoding="utf-8"))) for path in others)


def test_a_damaged_file_is_read_or_refused_and_what_is_read_can_be_played():
    chance, pieces, read = random.Random(1), re.findall(r"\w+|\W", EXAMPLE), 0
    for _ in range(150):
        damaged = list(pieces)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(damaged))] = chance.choice(
                [*pieces, "(", "!", "0", "999999", ";", ""]
            )
        try:
            found = read_game("".join(damaged), "ru")
        except (Faulty, Refused):
            continue
        assert system_is_sound(found.system) and list(summary(texts("ru"), found))
        read += 1
    assert 15 < read < 135


def test_the_command_line_names_each_fault_or_says_what_it_read(tmp_path, capsys):
    path = Path(tmp_path, "огни.md")
    path.write_text(EXAMPLE, encoding="cp1251")
    assert main(["game", "check", str(path)]) == 0
    assert "Попадание 83%" in capsys.readouterr().out

    path.write_text(EXAMPLE.replace("7+", "семь").replace("Атака: Удар", "Атака: Пинок"), encoding="utf-8")
    assert main(["game", "check", str(path), "--language", "ru"]) == 1
    out, err = capsys.readouterr()
    assert [line.split(":")[1] for line in out.splitlines()] == ["31", "49"] and "2 ошибки" in err
