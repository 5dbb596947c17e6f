"""«Поле:», and enemies who are placed on it."""

import pytest

from bot.app import REGISTRY
from bot.features.adventures.format.reading import read_adventure
from rules.core.script import Place

FIELD = "Поле: Улица 0, Переулок 20 сбоку, Крыша 45 укрытие"
FIGHT = "Бой: Стрелок на крыше, 2 бандита в переулке"


def scene(*lines):
    text = "\n".join(["# Полдень", "Игра: Вестерн", "## Улица", "Пыль.", *lines])
    return read_adventure(text, REGISTRY, "ru").script.scenes[0]


@pytest.mark.parametrize("lines", [(FIELD, FIGHT), (FIGHT, FIELD), (FIELD, "### Стрелять", FIGHT)])
def test_a_fields_enemies_are_placed_wherever_it_is_written(lines):
    read = scene(*lines)
    (field,) = read.opening.passage.happenings
    assert field.places == (Place("Улица", 0), Place("Переулок", 20, aside=True), Place("Крыша", 45, True))
    assert [(foe.name, foe.values) for foe in read.ways[-1].trial.opponents] == [
        ("Стрелок", {"at": 45}),
        ("Бандит 1", {"at": 20, "aside": 1}),
        ("Бандит 2", {"at": 20, "aside": 1}),
    ]


def test_a_ready_field_goes_by_its_name_and_prose_stays_prose():
    read = scene("Поле: салун", "Враги: Бармен за стойкой")
    assert read.opening.passage.happenings[1].opponents[0].values == {"at": 16}
    for prose in ("Поле: пшеница до горизонта", "Пол: земляной"):
        assert prose in scene(prose).opening.passage.text
