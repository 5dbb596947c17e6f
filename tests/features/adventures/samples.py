from bot.app import REGISTRY
from bot.features.adventures.format.reading import Faulty, read_adventure

HEIST = """# Сейф

Игра: Эдем
Спутник: Чиж

Ночь, склад и один сейф.

> Заказчик — сам хозяин.

## Двор

Пахнет мокрым картоном.

> Сторож куплен.

Персонаж: Сторож — спит в будке
Часы: Тревога 2 → Облава
Добыча: 5 кредитов

### Вскрыть замок
Проверка: Взлом, опасная
Успех: Замок щёлкает.
Дальше: Склад
Провал: Лает собака.
Часы: Тревога +1
Дальше: Склад

### Подкупить сторожа
Цена: 3 кредита
Он отворачивается.
Дальше: Склад

### Пошуметь
Часы: Тревога +2

## Склад

Кто-то уже здесь.

Бой: Барсук статист
Подмога: Хорёк статист
Победа: Сейф ваш.
Дальше: Куш
Поражение: Темнота.
Дальше: Облава

## Куш

Вы богаты.

Конец: хороший

## Облава

Сирены.

Конец: плохой
"""


def read(text):
    return read_adventure(text, REGISTRY, "ru")


def faults(text):
    try:
        slips = read(text).obstacles
    except Faulty as faulty:
        slips = faulty.slips
    return sorted((line, why.reason.removeprefix("adventure.")) for line, why in slips)


def line_of(text, words):
    return next(n for n, line in enumerate(text.split("\n"), 1) if words in line)
