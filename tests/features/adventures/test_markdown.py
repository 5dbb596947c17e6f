"""A GM's Markdown as it is really written: no secret is read aloud, and no prose becomes an effect."""

import pytest

from bot.app import REGISTRY
from bot.features.adventures.format.reading import read_adventure
from tests.features.adventures.samples import faults, read


def bar(text):
    """The first scene, with this text in it."""
    whole = read(f"# Ночь\nИгра: Эдем\n\n## Бар\n\nТут шумно.\n\n{text}\n\n## Склад\n\nПусто.")
    assert [scene.title for scene in whole.script.scenes] == ["Бар", "Склад"]
    return whole.script.scenes[0]


def heard(scene):
    public = [scene.aloud(passage) for way in scene.ways for passage in way.passages]
    things = [f"{one.name} {one.text} {one.opponents}" for one in scene.happenings()]
    return "\n".join([*public, *things, *(way.label for way in scene.ways)]).strip()


SECRETS = [
    "Секрет: Она сдаст героев.\nИ получит за это премию.",
    "Секрет: Она сдаст героев.\n- за премию\n- Добыча: 500 кредитов",
    "Секрет: Она сдаст героев.\n\n1. за премию\n2. за дочь",
    "Секрет: Она сдаст героев.\n\n• за премию",
    "Секрет:\nОна сдаст героев.\nЗа премию.",
    "**Секрет:**\n\nОна сдаст героев.\n\nЗа премию.",
    "**Только для мастера**\n\nОна сдаст героев.\n\nЗа премию.",
    "🔒 *Только для ведущего.*\n\nОна сдаст героев за премию.",
    "**Тайна хозяйки:**\n\nОна сдаст героев за премию.",
    "Секрет 1: она сдаст героев.\nСекрет №2 — за премию.",
    "[скрыто] Она сдаст героев за премию.",
    "Секрет: Она сдаст героев.\nВраг: где-то ждёт премию",
    "- Секрет: Она сдаст героев.\n  - за премию",
    "\\> Она сдаст героев.\nЗа премию.",
    "&gt; Она сдаст героев за премию.",
    "> Она сдаст героев:\n- за премию",
    "> [!secret]- Тайна\n> Она сдаст героев за премию.",
    "Для мастера: она сдаст героев.\nЗа премию.",
    "**Заметки мастера.** Она сдаст героев за премию.",
    "(Только для ведущего) Она сдаст героев за премию.",
    "GM only: она сдаст героев за премию.",
    "🔒 Секрет — она сдаст героев.\nЗа премию.",
    "🔒 Она сдаст героев за премию.",
    "Тайна хозяйки: она сдаст героев за премию.",
    "### Секреты\n\nОна сдаст героев.\n\n#### Почему\n\nЗа премию.",
    "## Секреты\n\nОна сдаст героев.\n\n### Почему\n\nЗа премию.",
    "### Детали для Мастера\n- Она сдаст героев.\n- Добыча: премию",
    "### Тайна хозяйки\nОна сдаст героев за премию.",
    "||Она сдаст героев\nза премию.||",
    "~~Она сдаст героев за премию.~~",
    "<details><summary>Кто она</summary>\nОна сдаст героев за премию.\n</details>",
    "| Кто | Секрет |\n|---|---|\n| Она | сдаст героев за премию |",
]


@pytest.mark.parametrize("text", SECRETS)
def test_all_of_a_secret_is_secret(text):
    scene = bar(text)
    assert heard(scene) == "Тут шумно."
    assert "сдаст" in scene.secret and "премию" in scene.secret


@pytest.mark.parametrize("gap", [" ", " (", " ["])
def test_a_secret_may_begin_in_the_middle_of_a_line(gap):
    scene = bar(f"Она улыбается.{gap}Секрет: она коп.")
    assert (heard(scene), scene.secret) == ("Тут шумно.\n\nОна улыбается.", "она коп.")


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("(Мастеру: тут дробовик.)", "тут дробовик."),
        ("[Секрет: тут дробовик].", "тут дробовик"),
        ("Тихо. Секрет: тут дробовик (заряжен)", "тут дробовик (заряжен)"),
        ("🔒 Она коп.\n\nГаснет свет.", "Она коп."),
    ],
)
def test_a_secret_has_its_own_words_and_no_others(text, secret):
    assert bar(text).secret == secret


def test_a_footnote_is_a_secret_of_the_scene_that_cites_it():
    first, second = read(
        "# Ночь\nИгра: Эдем\n## Бар\nЯщики.[^1] Бочки[^b].^[Пустые.]\n\n| Стол[^c] | Стул |\n|-|-|\n"
        "## Склад\nПусто.[^1]\n\n[^1]: Динамит\n[^b]: В них *порох*\nи фитиль.\n[^c]: Шаткий.\n[^d]: Ничья."
    ).script.scenes
    assert (heard(first), heard(second)) == ("Ящики. Бочки.\n\nСтол · Стул", "Пусто.")
    assert first.secret.split("\n") == ["Динамит", "В них порох и фитиль.", "Пустые.", "Шаткий."]
    assert second.secret == "Ничья."


def test_a_secret_ends_with_its_block_and_keyed_lines_under_it_stand():
    scene = bar("Секрет: она коп.\nДобыча: ключ\n\nГаснет свет.")
    assert (scene.secret, scene.opening.passage.text) == ("она коп.", "Тут шумно.\n\nГаснет свет.")
    assert [one.name for one in scene.happenings()] == ["ключ"]


def test_a_scene_or_a_choice_may_have_a_secret_in_its_name():
    text = "# Тайна\nИгра: Эдем\n## Тайна мельницы\n### Выведать секрет\nДальше: Секрет\n## Секрет\nКонец:"
    first, second = read(text).script.scenes
    assert (first.title, first.choices[0].label, second.title) == (
        "Тайна мельницы",
        "Выведать секрет",
        "Секрет",
    )


def test_a_persons_secret_is_theirs():
    (person,) = bar("Персонаж: Барсук — торговец. Тайна: он коп").happenings()
    assert (person.name, person.text, person.secret) == ("Барсук", "торговец.", "он коп")


@pytest.mark.parametrize(
    "comment", ["<!-- коп -->", "%% коп %%", "<!--\n\n## коп\n\n-->", "%%\nкоп\n\nкоп\n%%"]
)
def test_a_comment_is_dropped(comment):
    scene = bar(f"Она улыбается. {comment}")
    assert "коп" not in heard(scene) and "улыбается" in heard(scene)


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ("> [!read-aloud]\n> Дождь.\n> Цена: жизнь.", "Дождь.\nЦена: жизнь."),
        ("Входит [[Мадам Ю|хозяйка]].", "Входит хозяйка."),
        ("Входит [[Мадам Ю\\|хозяйка]].", "Входит хозяйка."),
        ("Дверь ведёт на [[#Склад]].", "Дверь ведёт на Склад."),
        ("**Текст:** «Уходите»", "Текст: «Уходите»"),
        ("Враг: где-то рядом", "Враг: где-то рядом"),
        ("Враг: охранник спит в будке", "Враг: охранник спит в будке"),
        ("Паника: нет", "Паника: нет"),
        ("Отдых: невозможен", "Отдых: невозможен"),
        ("Цена: высокая", "Цена: высокая"),
        ("Добыча: на усмотрение мастера", "Добыча: на усмотрение мастера"),
        ("Cost: high", "Cost: high"),
        ("| Блюдо | Цена |\n|---|---|\n| **Лапша** | 5 |", "Блюдо · Цена\nЛапша · 5"),
        ("Карта: ![схема](a.png) ![[b.png]]", "Карта:"),
        ("Очень ==важно==,<br>правда.", "Очень важно,\nправда."),
    ],
)
def test_prose_is_read_with_no_markup_and_does_nothing(text, aloud):
    scene = bar(text)
    assert scene.opening.passage.text == f"Тут шумно.\n\n{aloud}"
    assert not list(scene.happenings()) and not scene.secret


def test_what_is_left_out_or_taken_for_prose_is_named():
    notes = read("# Т\nИгра: Эдем\n## Бар\n![](a.png)\nПаника: нет").notes
    assert [(line, why.reason) for line, why in notes] == [(4, "adventure.picture"), (5, "adventure.prose")]


def test_decorated_keys_work():
    scene = bar(
        "**Участь: **лёгкая\n💰 Добыча: 20 кредитов и ключ, 2к6 патронов\n### Купить\n- [ ] Цена: 5 кредитов"
    )
    assert [(one.kind, one.name, one.text or one.amount) for one in scene.happenings()] == [
        ("wound", "", 1),
        ("loot", "кредит", 20),
        ("loot", "ключ", 1),
        ("loot", "патрон", "2к6"),
        ("cost", "кредит", 5),
    ]


@pytest.mark.parametrize(
    ("first", "second", "link"),
    [
        ("## 1. Бар", "## 2. Склад", "Склад"),
        ("## 1. Бар", "## 2. Склад", "2. Склад"),
        ("Бар\n---", "Склад\n-----", "[[#Склад|туда]]"),
        ("## Бар {#bar}", "## Склад {#store}", "[туда](#store)"),
        ("# Бар", "# Склад", "[туда](#склад)"),
        ("### Бар", "### Склад", "[[#Склад]]"),
    ],
)
def test_headings_as_editors_write_them_and_no_title(first, second, link):
    text = f"Игра: Эдем\n\n{first}\n\nШумно.\n\nДальше: {link}\n\n{second}\n\nКонец:"
    loaded = read_adventure(text, REGISTRY, "ru", name="Пятница")
    assert [scene.title for scene in loaded.script.scenes] == ["Бар", "Склад"]
    assert (loaded.script.title, loaded.script.scenes[0].opening.exits, loaded.obstacles) == (
        "Пятница",
        ("Склад",),
        (),
    )


def test_scenes_with_no_way_on_only_need_a_gm():
    text = "# Т\nИгра: Эдем\n## Бар\nДверь на [[#Крыша]].\n## Склад\nПусто.\n## Крыша\nВетер."
    assert read(text).script.scenes[0].mentions == ("Крыша",)
    assert (3, "no_way_on") in faults(text)
