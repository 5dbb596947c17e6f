"""Two players against two of the GM's bandits, all on starting sheets, at a new table."""

import pytest

from rules.core.events import seen_by
from rules.core.fields import SetValue
from rules.core.fights import AddFoes, StartFight
from rules.core.house import SetRule
from rules.core.move import Move
from rules.core.script import Place
from rules.core.tracks import AddStress
from rules.western import WESTERN, dice, ground
from rules.western.actions import ActionRoll, Shoot
from rules.western.field import Go, LayField, Put
from rules.western.grit import Checkout, Rally, Recover, Take
from rules.western.harm import ReportHarm
from rules.western.menus import Basket
from rules.western.panic import AnswerCornered, RollPanic
from rules.western.prompts import Cornered, Dilemma, PanicDue, Shop
from rules.western.situations import Confront, Face, Mark
from rules.western.state import Side, Stance
from rules.western.turn import EndTurn
from tests.rules.foes import recruit
from tests.rules.harness import GM, RulesTable

# The d20 faces on either side of 21, for an attribute of 8.
PASS, FAIL = 13, 12
MISS = 1
# The 2d10 faces that land in each band on an area of 2, wavering or not.
LOW, MID, HIGH = (1, 1), (7, 7), (10, 10)
# On at a new table. With one off, the GM does by hand what it does, or the bot rolls at once.
RULINGS = ("shots_wound", "fighters_fall", "shots_spend_damnit", "own_panic_tests")
STREET = (
    Place("Улица", 0),
    Place("Бочки", 5, True),
    Place("Переулок", 20, aside=True),
    Place("Крыша", 45, True),
)


class WesternTable(RulesTable):
    def __init__(self):
        super().__init__(WESTERN, "Кира", "Бор")
        self.recruit("Джо")
        self.recruit("Билл")

    def id(self, name):
        return self[name].id

    def recruit(self, name, side=Side.FOES, **values):
        self.play(AddFoes((recruit(name, side, values),)))

    def set(self, name, **values):
        for value, now in values.items():
            self.play(SetValue(self.id(name), value, int(now)))

    @property
    def peek(self):
        return Move(WESTERN, self.table, GM, None)

    def at(self, name):
        return ground.spot_of(self.state, self[name]).at

    def put(self, name, at, aside=False, stance=Stance.OPEN):
        self.play(Put((self.id(name),), at, aside, stance))

    def go(self, name, at, **how):
        return Go(self.state.beat, self.id(name), at, **how)

    def mark(self, name, fact, on=True):
        self.play(Mark(self.id(name), fact, on))

    def corner(self, name):
        """Panic with an enemy 10 m away."""
        self.put(name, 5)
        self.set(name, panic=True)

    def surrender(self):
        self.play(AnswerCornered(self.prompt(Cornered).id, True))

    def house(self, **rules):
        for rule, value in rules.items():
            self.play(SetRule(rule, value))

    def stress(self, name, amount, *faces):
        self.play(AddStress(self.id(name), amount), *faces)

    def harm(self, name, harm, *faces, by=None, unseen_by=()):
        unseen = tuple(map(self.id, unseen_by))
        self.play(ReportHarm(self.id(name), harm, self.id(by) if by else 0, unseen), *faces)

    @property
    def owing(self):
        """Those whose panic test waits for its player."""
        return [prompt.who.name for prompt in self.prompts(PanicDue)]

    def roll_panic(self, name, face):
        (due,) = (prompt for prompt in self.prompts(PanicDue) if prompt.who.name == name)
        self.play(RollPanic(due.id), face, by=name)

    def panic(self, name):
        """Brings a steady hero to twice their Character, and has them fail the test."""
        self.stress(name, 16)
        self.roll_panic(name, FAIL)

    def end_turn(self, *faces):
        self.play(EndTurn(self.state.beat), *faces)

    def shot(self, name, target, **how):
        return Shoot(self.state.beat, self.id(name), self.id(target), **how)

    def action(self, name, pace="neither", area=2):
        return ActionRoll(self.state.beat, self.id(name), area, pace)

    def rally(self, name, ally, **how):
        return Rally(self.state.beat, self.id(name), self.id(ally), **how)

    def recover(self, name, **how):
        return Recover(self.state.beat, self.id(name), **how)

    def roll_modifier(self, name, pace="neither"):
        """Makes an action roll, and returns all that was added to its dice and area."""
        self.play(self.action(name, pace), *MID)
        return self.told(dice.ActionRolled)[0].total - sum(MID) - 2

    def shot_modifier(self, name, target):
        self.play(self.shot(name, target), *MID, MISS)
        return self.tests("shot")[0].modifier

    def confront(self, name, situation, against=None):
        self.play(Confront(self.id(name), situation, self.id(against) if against else 0))

    def take_stress(self, *faces):
        self.play(Face(self.prompt(Dilemma).id, True), *faces)

    def refuse_stress(self, *faces):
        self.play(Face(self.prompt(Dilemma).id, False), *faces)

    @property
    def basket(self):
        return Basket(self.state, self.prompt(Shop))

    def offered(self, item):
        return any(pick.item == item for pick in self.basket.options())

    def take(self, *items):
        for item in items:
            self.play(Take(self.prompt(Shop).id, item, self.pick(item).target))

    def pick(self, item):
        return next(pick for pick in self.basket.options() if pick.item == item)

    def buy(self, *items, faces=()):
        self.take(*items)
        self.play(Checkout(self.prompt(Shop).id), *faces)

    def tests(self, why):
        return [test for test in self.told(dice.Tested) if test.why == why]

    def heard(self, reader, kind):
        return [event for event in seen_by(reader, self.events) if isinstance(event, kind)]

    def under(self, name, kind):
        return self[name].under(kind, self.state.turn)


@pytest.fixture
def table():
    return WesternTable()


@pytest.fixture
def fight(table):
    table.play(StartFight())
    return table


@pytest.fixture
def street(table):
    table.play(LayField(STREET))
    table.play(StartFight())
    return table
