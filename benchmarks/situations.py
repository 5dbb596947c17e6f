"""The tables at which the lines of benchmarks/moves are said. The speaker is always Борис."""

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
}


class _Ones:
    def face(self, seed: str, number: int, sides: int) -> int:
        return 1

    def new_seed(self) -> str:
        return "00" * 32


class _Setting:
    def __init__(self, game: str, gm: Actor) -> None:
        self._game = REGISTRY.games[game]
        self.table: AnyTable = open_table(self._game, "t", "Стол", "ru", gm, _Ones()).table

    def play(self, move: Play, by: Actor = GM) -> None:
        outcome = apply(self._game, self.table, by, move, _Ones())
        assert isinstance(outcome, Outcome), outcome
        self.table = outcome.table

    def id(self, name: str) -> int:
        return int(self.table.state.names[name])

    def fight(self, *names: str) -> None:
        self.play(AddFoes(tuple(map(Foe, names)), "plain"))


@cache
def table_for(situation: str) -> AnyTable:
    game, _, name = situation.partition(".")
    setting = _Setting(game, NARRATOR if name == "choice" else GM)
    if name == "choice":
        script = read_adventure(_SCENES[game] + _ENDING, REGISTRY, "ru").script
        setting.play(partial(offer, script), BORIS)
        setting.play(SetOut(), BORIS)
        return setting.table
    for player in (BORIS, Actor(3, "Кира"), Actor(4, "Дым")):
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
        it.play(Call((boris,), purpose="уговорить сторожа"))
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
        it.play(Call((boris,), "attention", purpose="выследить конокрада"))
    if name in ("fight", "dilemma"):
        it.fight("Бандит 1", "Бандит 2", "Бандит 3", "Шериф", "Картёжник")
        it.play(SetValue(it.id("Картёжник"), "knocked_out", 1))
        it.play(SetValue(it.id("Кира"), "panic", 1))
        it.play(AddStress(boris, 2))
        it.play(SetValue(boris, "nice", 3))
    if name == "dilemma":
        it.play(Confront(boris, "menace"))
