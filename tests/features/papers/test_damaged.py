"""Whatever a file holds, it is read within the limits or refused in words."""

import random
from contextlib import suppress

import pytest

from bot.app import REGISTRY
from bot.features.adventures.format.telling_apart import read_file
from bot.features.files.kinds import FILE_KIND
from bot.features.files.sorting import rank
from bot.features.lookup.search.book import BookIndex
from bot.features.papers.taking import read_paper
from rules.core.formula import parse
from rules.core.refusal import Refused
from rules.core.script import SCENE_LENGTH

PIECES = (
    *(
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        "\n# ",
        "\n### ",
        "\n- ",
        "\n  - ",
        "\n1. ",
        "\n2. ",
        "\n> ",
        "\n```\n",
        "\n---\n",
    ),
    *(
        "|",
        "\n|d6|а|\n|-|-|\n",
        "|1|б|\n",
        "|2-6|в|\n",
        "|0|г|\n",
        "|7+|д|\n",
        "\n1-3 ",
        "\n4+ ",
        "\n<0 ",
        "d0",
        "99d9",
    ),
    *(
        "<tr>",
        "</tr>",
        "<td>",
        "</td>",
        "</th>",
        "<li>",
        "</ul>",
        "<h2>",
        "<details>",
        "</details>",
        "<s>",
        "<br>",
    ),
    *(
        "||",
        "~~",
        "**",
        "[[",
        "]]",
        "[^1]",
        "\n[^1]: ",
        "^[",
        "]",
        "^abc",
        "![](a)",
        "\n::: ",
        "\n!!! note\n",
        "`",
    ),
    *("слово ", "Секрет: ", "Читать вслух: ", "(ложь)", "таблица ", "!", ":", " ", "я" * 70, "\0"),
)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read_or_refused(seed):
    chance, read = random.Random(seed), 0
    for _ in range(100):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 40)))
        with suppress(Refused):
            rank(REGISTRY.added("", FILE_KIND), text, "")
        for kind in ("rules", "tables"):
            with suppress(Refused):
                title, contents, _ = read_paper(kind, text, "")
                assert contents.is_sound and 0 < len(title) <= 64, text
                assert all(parse(table.dice) for table in contents.tables if table.dice), text
                if contents.sections and not read % 20:
                    assert len(BookIndex(contents.sections).search(text, 3)) <= 3
                read += 1
        with suppress(Refused):
            scenes = read_file(text, REGISTRY, "ru", manner="quotes").adventure.script.scenes
            assert scenes and all(
                0 < len(one.title) <= 64 and len(one.source) <= SCENE_LENGTH for one in scenes
            ), text
    assert read > 50
