"""The tables at which the lines of benchmarks/moves are said. The speaker is always Борис.

A situation that ends in `.b` or `.c` has other people, enemies, checks and scenes. No tuning row is at `.c`.
"""

from collections.abc import Callable
from functools import cache, partial

from bot.app import REGISTRY
from bot.features.adventures.format.reading import read_adventure
from rules.core import AnyTable
from rules.core.adventure.playing import SetOut, offer
from rules.core.cast import Join
from rules.core.checks import Call
from rules.core.engine import Outcome, Play, apply, open_table
from rules.core.fields import SetValue
from rules.core.fights import AddFoes
from rules.core.script import Foe
from rules.core.table import NARRATOR, Actor
from rules.core.tracks import AddStress
from rules.eden.fate import Announce
from rules.eden.rest import Rest
from rules.eden.state import Wound
from rules.eden.treatment import Treat
from rules.eden.turn import PassTurn
from rules.western.situations import Confront

GM, BORIS = Actor(1, "Марк"), Actor(2, "Борис")
_ENDING = "\n## Конец\nВсё.\nФинал: хороший\n"
_SCENES = {
    "eden": """# Неон
Игра: Эдем
## Вход
У входа в клуб «Неон» скучает охранник. За углом висит пожарная лестница, на стене мигает щиток сигнализации.
Добыча: 50 кредитов
### Заплатить
Цена: 20 кредитов
Дальше: Конец
### Заболтать охранника
Проверка: Обман
Дальше: Конец
### Влезть по лестнице
Проверка: Атлетика
Дальше: Конец
### Отключить сигнализацию
Проверка: Взлом
Дальше: Конец""",
    "western": """# Каньон
Игра: Вестерн
## Мост
Мост через каньон сгорел. Внизу шумит река, у костра дремлет старый паромщик, а на север уходит козья тропа.
Добыча: 10 долларов
### Нанять паромщика
Цена: 5 долларов
Дальше: Конец
### Переплыть реку
Проверка: Живучесть
Дальше: Конец
### Пойти по тропе
Дальше: Конец
### Припугнуть старика
Проверка: Характер
Дальше: Конец""",
    "eden.b": """# Архив
Игра: Эдем
## Приёмная
В приёмной архива дремлет ночная дежурная.
Над сейфом горит глазок камеры, а под потолком чернеет вентиляция.
Добыча: 90 кредитов
### Подкупить дежурную
Цена: 30 кредитов
Дальше: Конец
### Прокрасться к сейфу
Проверка: Скрытность
Дальше: Конец
### Ослепить камеру
Проверка: Взлом
Дальше: Конец
### Вернуться к лифту
Дальше: Конец""",
    "western.b": """# Прииск
Игра: Вестерн
## Завал
Вход в штольню завален брёвнами.
Рядом сидит пьяный старатель с ящиком динамита, а по грязи к лесу тянутся следы копыт.
Добыча: 10 долларов
### Купить динамит
Цена: 4 доллара
Дальше: Конец
### Разобрать завал
Проверка: Сила
Дальше: Конец
### Прочесть следы
Проверка: Внимание
Дальше: Конец
### Разговорить старателя
Проверка: Характер
Дальше: Конец""",
    "eden.c": """# Причал
Игра: Эдем
## Склад
У ворот склада спорят двое грузчиков.
За сетчатым забором гудит сломанный погрузчик, а дальше, у воды, светится окно закусочной.
Добыча: 90 кредитов
### Уговорить грузчиков
Проверка: Убеждение
Дальше: Конец
### Перелезть через забор
Проверка: Атлетика
Дальше: Конец
### Починить погрузчик
Проверка: Техника
Дальше: Конец
### Зайти в закусочную
Дальше: Конец""",
    "western.c": """# Станция
Игра: Вестерн
## Перрон
Поезд уже трогается. В окошке кассы зевает кассир.
У коновязи бьёт копытом чужой жеребец, а через улицу открыта гостиница.
Добыча: 10 долларов
### Купить билет
Цена: 3 доллара
Дальше: Конец
### Догнать поезд
Проверка: Скорость
Дальше: Конец
### Пригрозить кассиру
Проверка: Характер
Дальше: Конец
### Остаться в гостинице
Дальше: Конец""",
}
_OTHERS = {
    "Кира": ("Лиса", "Нина"),
    "Дым": ("Ворон", "Грач"),
    "Дрон 1": ("Киборг 1", "Наёмник 1"),
    "Дрон 2": ("Киборг 2", "Наёмник 2"),
    "Барсук": ("Мадам Ю", "Кречет"),
    "Охранник": ("Снайпер", "Водитель"),
    **{f"Бандит {n}": (f"Конокрад {n}", f"Ковбой {n}") for n in (1, 2, 3)},
    "Шериф": ("Рыжий Джо", "Хромой Дик"),
    "Картёжник": ("Бармен", "Кучер"),
    "уговорить сторожа": ("перепрыгнуть на соседнюю крышу", "взломать терминал охраны"),
    "выследить конокрада": ("обыскать комнату судьи", "заметить засаду в ущелье"),
}


class _Ones:
    def face(self, seed: str, number: int, sides: int) -> int:
        return 1

    def new_seed(self) -> str:
        return "00" * 32


class _Setting:
    def __init__(self, game: str, gm: Actor, cast: str) -> None:
        self._cast = cast
        self._game = REGISTRY.games[game]
        self.table: AnyTable = open_table(self._game, "t", "Стол", "ru", gm, _Ones()).table

    def play(self, move: Play, by: Actor = GM) -> None:
        outcome = apply(self._game, self.table, by, move, _Ones())
        assert isinstance(outcome, Outcome), outcome
        self.table = outcome.table

    def named(self, name: str) -> str:
        return _OTHERS[name]["bc".index(self._cast)] if self._cast and name in _OTHERS else name

    def id(self, name: str) -> int:
        return int(self.table.state.names[self.named(name)])

    def fight(self, *names: str) -> None:
        self.play(AddFoes(tuple(Foe(self.named(name)) for name in names), "plain"))


@cache
def table_for(situation: str) -> AnyTable:
    game, name, *cast = situation.split(".")
    setting = _Setting(game, NARRATOR if name == "choice" else GM, "".join(cast))
    if name == "choice":
        script = read_adventure(_SCENES[".".join((game, *cast))] + _ENDING, REGISTRY, "ru").script
        setting.play(partial(offer, script), BORIS)
        setting.play(SetOut(), BORIS)
        return setting.table
    for player in (BORIS, Actor(3, setting.named("Кира")), Actor(4, setting.named("Дым"))):
        setting.play(Join(), player)
    set_up: Callable[[_Setting, str], None] = _eden if game == "eden" else _western
    set_up(setting, name)
    return setting.table


def _eden(it: _Setting, name: str) -> None:
    boris, kira = it.id("Борис"), it.id("Кира")
    if name in ("hurt", "tried"):
        it.play(SetValue(kira, "wound", Wound.MEDIUM))
    if name == "tried":
        it.play(Treat(boris, kira))
    if name == "called":
        it.play(Call((boris,), purpose=it.named("уговорить сторожа")))
    if name == "rest":
        it.play(AddStress(boris, 4))
        it.play(Rest(long=True))
    if name in ("fight", "ally_fate", "own_fate"):
        it.play(SetValue(kira, "wound", Wound.LIGHT))
        it.fight("Дрон 1", "Дрон 2", "Барсук", "Охранник")
        it.play(SetValue(it.id("Охранник"), "wound", Wound.HEAVY))
    if name.endswith("fate"):
        it.play(PassTurn(it.table.state.beat))
        it.play(Announce(kira if name == "ally_fate" else boris, Wound.MEDIUM))


def _western(it: _Setting, name: str) -> None:
    boris = it.id("Борис")
    if name == "called":
        it.play(Call((boris,), "attention", purpose=it.named("выследить конокрада")))
    if name in ("fight", "dilemma"):
        it.fight("Бандит 1", "Бандит 2", "Бандит 3", "Шериф", "Картёжник")
        it.play(SetValue(it.id("Картёжник"), "knocked_out", 1))
        it.play(SetValue(it.id("Кира"), "panic", 1))
        it.play(AddStress(boris, 2))
        it.play(SetValue(boris, "nice", 3))
    if name == "dilemma":
        it.play(Confront(boris, "menace"))
