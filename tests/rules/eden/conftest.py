"""An Eden table with three ready heroes.

Кира: Agility, Brawl, Tech, Will. Бор: Agility, Medicine, Analysis, Persuasion.
Ян: Stealth, Hacking, Tech, Instinct. Each has a Psyche of 1 and no attribute below 1.
"""

import pytest

from rules.core.checks import Call
from rules.core.engine import awaited
from rules.core.events import seen_by
from rules.core.fields import SetValue
from rules.core.fights import AddFoes
from rules.core.house import SetRule
from rules.core.move import Move
from rules.eden import EDEN, dice
from rules.eden.attempts import Checked
from rules.eden.checks import Act
from rules.eden.combat import Attack
from rules.eden.fate import Accept, Announce, FateAnnounced
from rules.eden.treatment import Treat
from rules.eden.turn import PassTurn
from tests.rules.foes import foe
from tests.rules.harness import GM, RulesTable


class EdenTable(RulesTable):
    def __getitem__(self, name):
        return next(one for one in (*self.state.characters, *self.state.enemies) if one.name == name)

    def id(self, name):
        return self[name].id

    def house(self, **rules):
        for rule, value in rules.items():
            self.play(SetRule(rule, value))

    def given(self, name, **values):
        for value, now in values.items():
            self.play(SetValue(self.id(name), value, int(now)))

    def newest_prompt(self):
        return max(prompt.id for prompt in self.state.prompts)

    def call(self, *names, **options):
        self.play(Call(tuple(map(self.id, names)), **options))
        return self.newest_prompt()

    def announce(self, name, level, text=""):
        self.play(Announce(self.id(name), level, text))
        return self.newest_prompt()

    def wound(self, name, level):
        self.play(Announce(self.id(name), level))
        for fate in self.state.fates_of(self[name].id) if self.told(FateAnnounced) else ():
            self.play(Accept(fate.id))

    def action(self, name, **options):
        return Act(self.beat, self.id(name), **options)

    def act(self, name, *faces, **options):
        self.play(self.action(name, **options), *faces, by=name)

    def treat(self, healer, patient, *faces, **options):
        self.play(Treat(self.id(healer), self.id(patient), **options), *faces, by=healer)

    def fight(self, *foes):
        self.play(AddFoes(tuple(foe(one) if isinstance(one, str) else one for one in foes)))

    def attack(self, name, *faces, **options):
        by = name if name in self.players else GM
        self.play(Attack(self.beat, self.id(name), **options), *faces, by=by)

    def pass_turn(self):
        self.play(PassTurn(self.beat))

    def promised(self, command, by=GM):
        return command.promise(Move(self.game, self.table, self.players.get(by, by), None))

    def heard_by(self, reader, kind):
        return [event for event in seen_by(reader, self.events) if isinstance(event, kind)]

    @property
    def beat(self):
        return self.state.fight.beat if self.state.fight else 0

    @property
    def side(self):
        return self.state.fight.side

    @property
    def check(self):
        (checked,) = self.told(Checked)
        return checked

    @property
    def result(self):
        """The total of the check just made, and whether it succeeded."""
        terms, faces = self.check.terms, self.check.faces
        return dice.total(terms, faces), dice.succeeds(terms, faces)

    @property
    def waits_for(self):
        names = {actor.id: name for name, actor in self.players.items()} | {GM.id: "GM"}
        return {names[user] for user in awaited(self.game, self.table)}


@pytest.fixture
def table():
    return EdenTable(EDEN, "Кира", "Бор", "Ян")
