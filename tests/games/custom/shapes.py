"""Small games of many shapes, as a GM would write them, and a table that plays one straight on the rules."""

from functools import partial

from bot.games.custom.format.reading import read_game
from rules.core.checks import Call, Check
from rules.core.entries import SetEntry
from rules.core.fields import entry_of
from rules.core.table import SheetEntry
from rules.custom import CUSTOM
from rules.custom.adopting import adopt
from rules.custom.attempts import Tested as Rolled
from rules.custom.checks import RollCalled
from rules.custom.skills import Skill, key_of
from tests.rules.harness import RulesTable

SHEET = """# Игра
## Лист
### Навыки
- Сила: 3
- Ловкость: 2
- Стрельба: 1; основа Ловкость
### Прочее
- Чутьё: к8
- Стресс: 0 из 5
- Удача: 2 из 3
- Хиты: 6 из 6; меняет мастер
- Шрамы: текст
"""


def game(lines, *rows, more="", header="Исход | Когда | Успех | Последствия"):
    """One roll, «Ход», with these lines and these rows of outcomes."""
    table = "\n".join(f"| {row} |" for row in (header, "|".join("-" * (header.count("|") + 1)), *rows))
    return f"{SHEET}## Бросок: Ход\n{lines}\n\n{table}\n\n{more}"


class GameTable(RulesTable):
    def __init__(self, text, *names):
        super().__init__(CUSTOM, *(names or ["Кира"]))
        self.adopts(text)

    def adopts(self, text):
        self.play(partial(adopt, system=read_game(text, "ru").system))

    def key(self, *fields, roll=None):
        system = self.state.system
        return key_of(system, Skill(system.roll(roll) if roll else system.rolls[0], fields))

    def value(self, name, who="Кира"):
        entry = entry_of(self[who], name)
        return entry.text if entry.value is None else entry.value

    def sets(self, name, value, who="Кира"):
        if self.value(name, who) != value:
            self.play(SetEntry(self[who].id, SheetEntry(name, value)))

    def rolls(self, *faces, fields=(), difficulty=None, boosts=0, roll=None, who="Кира"):
        """Calls a check and answers it. Returns its result."""
        self.play(Call((self[who].id,), self.key(*fields, roll=roll), difficulty))
        return self.answers(*faces, boosts=boosts, who=who)

    def answers(self, *faces, boosts=0, who="Кира"):
        self.play(RollCalled(self[who].id, "", boosts, self.prompts(Check)[-1].id), *faces, by=who)
        return self.told(Rolled)[0]
