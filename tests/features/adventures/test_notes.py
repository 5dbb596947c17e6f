"""A GM's own notes: all of them load, and only what says so is read aloud."""

import io
import random
import zipfile

import pytest

from bot.app import REGISTRY
from bot.features.adventures.format.notes import read_notes
from bot.features.adventures.format.telling_apart import read_file
from bot.features.adventures.words import slip_lines
from bot.features.files.kinds import FILE_KIND, as_text, sent_as
from bot.features.files.sorting import likeliest, rank
from bot.language.locales import LANGUAGES, LOCALES
from bot.language.markdown import rows_of
from bot.ui.texts import strip, texts
from rules.core.refusal import Refusal, Refused
from rules.core.script import CHOICES, SCENE_LENGTH, SCENES
from tests.features.adventures.samples import HEIST
from tests.features.adventures.test_markdown import SECRETS


def notes(text, manner="notes"):
    return read_file(text, REGISTRY, "ru", name="Пятница", manner=manner).adventure.script


def aloud(script):
    return [passage.text for scene in script.scenes for passage in scene.passages if passage.text]


def everything(script):
    return "\n".join(
        [script.secret, *(f"{one.title}\n{one.secret}" for one in script.scenes), *aloud(script)]
    )


@pytest.mark.parametrize(
    "text",
    [
        "> [!read-aloud]\n> Дождь.",
        "> [!quote] Зачитать игрокам\n> Дождь.",
        "> [!READALOUD|wide]+\n> Дождь.",
        "**Читать вслух:** Дождь.",
        "- **Read-aloud** — Дождь.",
        "**Read Aloud**\n\n> Дождь.",
        "> **Read aloud:** *Дождь.*",
        "Тихо. Read or paraphrase the following to get the adventure under way.\n\n> Дождь.",
        "> [!read-aloud] Засада у входа\n> Дождь.",
        "```ad-readaloud\ntitle: Засада\nДождь.\n```",
        "Читать вслух:\n*Дождь.*\nОн кислотный.",
        "| Читать вслух: Дождь. |\n|-|",
        "Читать вслух: [[Погода/Дождь#Кислота]].",
        "Читать вслух: Дождь.\nОн кислотный.",
        "Читать вслух: Дождь. // кислотный",
        "**Зачитать игрокам:** Дождь. (Если спросят — он кислотный.)",
        "> [!read-aloud]\n> Дождь.\n> [Пауза.]",
        "### Boxed text\n\nДождь.",
        "*(Зачитать)*\nДождь.",
        "::: read-aloud\nДождь.\n:::",
        "```ad-readaloud\ncollapse: open\nДождь.\n```",
        "{{descriptive\nДождь.\n}}",
        "Читать вслух: Дождь. Секрет: он кислотный.",
        "> [!read-aloud]\n> Дождь. ||Кислотный.||\n>\n> Для мастера: кислотный.\n>\n> Очень.",
        "> [!read-aloud]\n> Дождь.\n\n> Он кислотный.",
        "> [!read-aloud]\n> Дождь.\n> > [!note]\n> > Он кислотный.",
    ],
)
def test_only_what_says_so_is_read(text):
    script = notes(f"## Бар\nХозяйка — коп.\n\n{text}\n\nОна сдаст героев.\n## Склад\nЗасада.")
    assert aloud(script) == ["Дождь."]
    assert all(word in everything(script) for word in ("коп", "сдаст", "Засада"))


def test_quotes_are_read_under_a_title_with_a_mystery_but_not_a_callouts_title():
    text = "# Тайна мельницы\n## Двор\n> [!quote] Описание\n> Дождь.\n## Секреты\n> Он кислотный."
    assert aloud(notes(text, "quotes")) == ["Дождь."]


@pytest.mark.parametrize(
    "text",
    ["Не читать вслух: она коп.", "Вслух она говорит другое: она коп.", "Do not read aloud:\n\nОна коп."],
)
def test_words_that_only_resemble_the_label(text):
    assert aloud(notes(f"## Бар\n{text}")) == []


def test_a_reading_in_quotation_marks_ends_with_them():
    assert aloud(notes("## Бар\nЗачитать: «Бегите». Написал это Барсук.")) == ["«Бегите»."]
    assert aloud(notes("## Бар\nЗачитать: «Бегите», — шепчет он. Темно.")) == [
        "«Бегите», — шепчет он. Темно."
    ]


def test_an_unmarked_title_is_no_scene():
    script = notes("СЕССИЯ 5\n\nБАР\nШумно.\n\nСКЛАД\nПусто.")
    assert (script.title, [scene.title for scene in script.scenes]) == ("СЕССИЯ 5", ["БАР", "СКЛАД"])


def test_a_text_with_a_condition_waits_for_its_own_tap():
    (scene,) = notes("## Бар\nЕсли откроют сейф, прочтите вслух: Пусто.").scenes
    assert (scene.opening.passage.text, scene.choices[0].passage.text) == ("", "Пусто.")
    assert "Если откроют сейф" in scene.secret


@pytest.mark.parametrize("secret", [one for one in SECRETS if not one.startswith(("> Она", "\\>", "&gt;"))])
def test_with_quotes_read_aloud_a_marked_secret_still_is_one(secret):
    assert aloud(notes(f"## Бар\n> Дождь.\n\nТихо.\n\n{secret}", "quotes")) == ["Дождь."]


@pytest.mark.parametrize(
    "secret",
    [
        "> **DM note:** коп\n>\n> коп",
        "### Secrets\n> коп",
        "**Секрет:**\n\n> коп\n>\n> коп",
        "> [!tip]\n> коп",
    ],
)
def test_and_so_is_a_quote_under_a_label(secret):
    assert aloud(notes(f"## Бар\n> Дождь.\n\n{secret}", "quotes")) == ["Дождь."]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("---\ntags: [a]\n---\n#игры #ночь\n\nВетер. ^a1b2c3", "Ветер."),
        ("Ветер `=this.file.name`<% tp.date.now() %>.\n```dataview\nLIST\n```", "Ветер ."),
        ("```mermaid\nA --> B\n```\nМесто:: [[Город/Порт#Склад|склад]]", "Место: склад"),
        ("<aside>\n💡 **Ветер**\n\n</aside>", "💡 Ветер"),
        ("Ветер\\! 2\\. Дождь ![][image1]\n\n[image1]: <data:image/png;base64,AAAA>", "Ветер! 2. Дождь"),
        ('{% hint style="info" %}\nВетер\n{% endhint %}\n{: .no_toc }', "Ветер"),
        (
            "<table><tr><th>а</th><th>б</th></tr>\n<tr><td><b>1</b></td>\n<td><p>2</p></td></tr></table>",
            "а · б\n1 · 2",
        ),
        ("<style>p {color: red}</style><ul><li>раз</li><li>два</li></ul>", "— раз\n— два"),
        ("- [?] `INPUT[text:a]`[[День <% n %>]] `dice: 2d6|avg`", "— День 2d6"),
        ("<%*\nlet a = b\n\nif (a > 1) {}\n-%>\n&#xNAN;_Ветер_ `dice: [](a.md#^b)`", "Ветер"),
        ("- [x] раз\n    - [ ] два\n\n\\page", "— раз\n  — два"),
    ],
)
def test_what_editors_export_leaves_no_markup(text, plain):
    assert notes(as_text(text.encode(), ".md")).scenes[0].secret == plain


@pytest.mark.parametrize(
    "headings",
    [("**Бар**", "**Склад**"), ("БАР", "СКЛАД"), ("Сцена 1. Бар", "Сцена 2: Склад"), ("Бар", "Склад")],
)
def test_headings_that_are_not_marked(headings):
    scenes = notes("{}\nТут шумно.\n\n{}\nТут пусто.".format(*headings)).scenes
    assert [(one.title, one.secret) for one in scenes] == [
        (headings[0].strip("*"), "Тут шумно."),
        (headings[1].strip("*"), "Тут пусто."),
    ]


def test_which_headings_begin_a_scene():
    room = "Фонтан посреди зала. " * 10
    text = f"# Башня\n## Акт 1\n### Двор\n### Зал\n{room}\n"
    text += f"## Подвал\n{room}\n### Ундины\nТри.\n### Сцена 2\nБой."
    scenes = notes(text).scenes
    assert [scene.title for scene in scenes] == ["Двор", "Зал", "Подвал", "Сцена 2"]
    assert "Ундины" in scenes[2].secret


def test_a_word_file():
    def paragraph(text, style=""):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    hidden = "</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>Скрыто."
    body = (
        paragraph("Бар", "Heading1") + paragraph(f"Читать вслух: 1 &lt; 2.{hidden}") + paragraph("Она коп.")
    )
    body += (
        paragraph("Склад", "Heading1")
        + f"<w:tbl><w:tr><w:tc>{paragraph('нож')}</w:tc><w:tc>{paragraph('5')}</w:tc></w:tr></w:tbl>"
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        )
    script = notes(as_text(file.getvalue(), ".docx"))
    assert [(one.title, one.secret) for one in script.scenes] == [
        ("Бар", "Скрыто.\n\nОна коп."),
        ("Склад", "нож · 5"),
    ]
    assert aloud(script) == ["1 < 2."]
    with pytest.raises(Refused):
        as_text(file.getvalue()[:-30], ".docx")


def test_a_files_name_is_without_what_apps_add_to_it():
    assert sent_as("", f"Ночь в_баре {'a1' * 16}.md.txt").name == "Ночь в баре"


@pytest.mark.parametrize("seed", range(12))
def test_any_notes_load_whole_and_within_a_scripts_limits(seed):
    chance, numbers = random.Random(seed), iter(range(10_000, 99_999))

    def words(most):
        return " ".join(f"с{next(numbers)}" for _ in range(chance.randint(1, most)))

    shapes = [
        lambda: f"{'#' * chance.randint(1, 5)} {chance.choice(['Бой', 'Итог:', '!', 'очень ' * 20])}",
        lambda: words(chance.choice([5, 50, 700])) + ".",
        lambda: "\n".join(f"- {words(2)}" for _ in range(40)),
        lambda: f"Читать вслух: {words(chance.choice([3, 400]))}",
        lambda: f"> {words(9)}",
        lambda: f"Дальше: {words(2)}\nПроверка: {words(1)}",
    ]
    text = "\n\n".join(chance.choice(shapes)() for _ in range(120))
    script = notes(text, chance.choice(["notes", "quotes"]))
    assert set(everything(script).split()) >= {word for word in text.split() if word[1:2].isdigit()}
    assert len({scene.title for scene in script.scenes}) == len(script.scenes) <= SCENES
    for scene in script.scenes:
        assert len(scene.title) <= 64 and len(scene.choices) <= CHOICES and len(scene.source) <= SCENE_LENGTH


@pytest.mark.parametrize(
    ("text", "manner"),
    [
        (HEIST, "script"),
        ("Игра: Эдем\n## Бар\nИгроки пьют.", "script"),
        ("Игра: D&D\n## Бар\nХозяйка лжёт игрокам.\nДобыча: 5 монет\nДальше: как пойдёт", "notes"),
        ("## Бар\n- она коп\n- он вор\n- оба врут", "notes"),
    ],
)
def test_a_script_is_told_from_notes(text, manner):
    assert read_file(text, REGISTRY, "ru").manner == manner


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("samples/notes", "adventure"),
        ("samples/tables", "tables"),
        ("adventures/eden", "adventure"),
        ("tables/eden", "tables"),
    ],
)
def test_our_own_files_are_told_apart(language, file, kind):
    text = (LOCALES / language / f"{file}.md").read_text(encoding="utf-8")
    assert likeliest(rank(REGISTRY.added("", FILE_KIND), text, "1")).key == kind


def test_faults_of_one_kind_are_told_together():
    slips = [(n, Refusal("adventure.no_such_scene", {"name": f"С{n}"})) for n in range(1, 51)]
    first, second = map(strip, slip_lines(texts("ru"), [*slips, (60, Refusal("adventure.odd_clock"))]))
    assert (
        first.startswith("Строка 1. Нет сцены «С1»") and "2 («С2»), 3 («С3»)" in first and "ещё 19" in first
    )
    assert second.startswith("Строка 60. Часы")


@pytest.mark.parametrize(
    "text",
    [
        "Мэр ждёт судью.\n\nМэр: Свидетель мёртв.\n\nСудья: Кто знает?\n\nМэр: Никто.",
        "> [!tip] Начало\n\n- Паром\n  - паромщик продал их\n- Мельница\n  - в подвале тело\n- Трактир",
    ],
)
def test_paragraphs_and_outlines_are_not_taken_for_tables_unasked(text):
    kind = likeliest(rank(REGISTRY.added("", FILE_KIND), text, "1"))
    assert kind is None or kind.key == "adventure"


def test_a_fence_of_any_plugin_is_left_out_and_one_of_text_is_kept():
    rows = rows_of("```family-tree\nid: 7\n```\n```text\nЗаписка\n```\n```secret\nЯд\n```")
    assert [(row.text, row.pictures, row.quote) for row in rows] == [
        ("", 1, ""),
        ("Записка", 0, ""),
        ("Яд", 0, "secret"),
    ]


def test_a_bold_line_far_down_is_not_the_title():
    assert read_notes(rows_of("- а\n- б\n- в\n\n**Склад**\n\nПусто."), "Пятница").title == "Пятница"


def test_a_subheading_is_not_cut_from_its_text():
    text = f"## Город\n{'Шумно. ' * 100}\n### Мэр\n{'Лжёт. ' * 200}\n## Лес\nТихо."
    town, mayor, _ = read_notes(rows_of(text), "Файл").scenes
    assert "Мэр" not in town.secret and mayor.title == "Мэр" and mayor.secret.startswith("Лжёт.")
