from functools import partial

from rules.core.adventure.playing import ChooseWay, GoOnWithout, SetOut, offer
from rules.core.adventure.steps import AdventureEnded, ReadAloud, SceneReached
from rules.core.cast import Join
from rules.core.checks import Check
from rules.core.engine import awaited, open_table
from rules.core.table import NARRATOR, Actor
from rules.core.things import PARTY
from rules.eden import EDEN
from rules.eden.checks import RollCheck
from rules.eden.combat import Attack
from rules.eden.fate import Accept, Cover
from rules.eden.prompts import Fate
from rules.eden.state import Wound
from rules.eden.wounds import TakeTrauma
from tests.features.adventures.samples import HEIST, read
from tests.rules.harness import RulesTable


class Narrated(RulesTable):
    def __init__(self, text, *names):
        super().__init__(EDEN)
        self.table = open_table(EDEN, "t", "", "ru", NARRATOR, self.dice).table
        self.players = {name: Actor(100 + n, name) for n, name in enumerate(names)}
        self.play(partial(offer, read(text).script), by=names[0])
        for name in names[1:]:
            self.play(Join(), by=name)
        self.play(SetOut(), by=names[0])

    def choose(self, way, by="Кира"):
        self.play(ChooseWay(self.state.progress.beat, way), by=by)

    def roll(self, face, by="Кира"):
        self.play(RollCheck(self.prompt(Check).id, self[by].id), face, by=by)

    def attack(self, *faces, by="Кира"):
        self.play(Attack(self.state.fight.beat, self[by].id), *faces, by=by)

    @property
    def reached(self):
        return [event.title for event in self.told(SceneReached)]


def test_only_a_lone_hero_gets_the_companion_and_the_narrator_has_no_seat():
    alone, two = Narrated(HEIST, "Кира"), Narrated(HEIST, "Кира", "Дым")
    assert [hero.name for hero in alone.state.characters] == ["Кира", "Чиж"]
    assert [hero.name for hero in two.state.characters] == ["Кира", "Дым"]
    assert alone.table.members == {100: "Кира"}


def test_whoever_chooses_a_check_rolls_it_and_a_failure_moves_the_story_on():
    table = Narrated(HEIST, "Кира", "Дым")
    stale = ChooseWay(table.state.progress.beat, 1)
    table.choose(0, by="Дым")
    assert awaited(EDEN, table.table) == (101,)
    assert table.refusal(stale, by="Кира") == "trial_underway"
    table.roll(4, by="Дым")
    assert table.told(ReadAloud)[0].text == "Лает собака."
    assert (table.reached, table.state.story.clocks.named("Тревога").filled) == (["Склад"], 1)
    assert [enemy.name for enemy in table.state.enemies] == ["Барсук"]


def test_a_price_is_paid_and_a_choice_that_cannot_be_paid_for_is_refused():
    table = Narrated(HEIST, "Кира")
    table.choose(1)
    assert table.state.story.belongings.count(PARTY, "кредит") == 2
    poor = Narrated(HEIST.replace("5 кредитов", "2 кредита"), "Кира")
    assert poor.refusal(ChooseWay(poor.state.progress.beat, 1), by="Кира")


def test_a_choice_that_stays_in_the_scene_is_made_once():
    table = Narrated(HEIST.replace("Тревога +2", "Тревога +1"), "Кира")
    table.choose(2)
    assert table.refusal(ChooseWay(table.state.progress.beat, 2), by="Кира")
    assert not table.refusal(ChooseWay(table.state.progress.beat, 1), by="Кира")


def test_a_full_clock_takes_the_story_its_own_way_but_not_from_an_ending():
    table = Narrated(HEIST, "Кира")
    table.choose(2)
    assert (table.reached, table.told(AdventureEnded)[0].ending) == (["Облава"], "bad")
    table = Narrated(HEIST.replace("Сейф ваш.", "Сейф ваш.\nЧасы: Тревога +2"), "Кира")
    table.choose(1)
    table.attack(6)
    assert table.reached == ["Куш"]


def test_reinforcements_come_for_each_hero_after_the_second():
    table = Narrated(HEIST, "Кира", "Дым", "Вера", "Ёж")
    table.choose(1)
    assert [enemy.name for enemy in table.state.enemies] == ["Барсук", "Хорёк", "Хорёк 2"]


def test_enemies_strike_by_themselves_and_the_companion_covers():
    table = Narrated(HEIST, "Кира")
    table.choose(1)
    # The hero misses and the enemy hits. His next blow misses, and then so does the companion, and he again.
    table.attack(1, 3, 1, 1, 1)
    assert (table["Кира"].wound, table["Чиж"].wound) == (Wound.NONE, Wound.LIGHT)
    assert awaited(EDEN, table.table) == (100,)


def test_the_story_waits_for_a_fate_which_the_hero_may_ask_the_companion_to_take():
    table = Narrated(HEIST.replace("Он отворачивается.", "Участь: средняя"), "Кира")
    table.choose(1)
    assert not table.reached
    table.play(Cover(table.prompt(Fate).id, table["Чиж"].id), by="Кира")
    assert (table["Чиж"].wound, table.reached) == (Wound.MEDIUM, ["Склад"])


def test_a_mortal_wound_leaves_a_hero_able_to_go_on():
    table = Narrated(HEIST.replace("Часы: Тревога +2", "Рана: смертельная"), "Кира")
    table.choose(2)
    table.play(Accept(table.prompt(Fate).id), by="Кира")
    table.play(TakeTrauma(table.state.prompts[0].id), by="Кира")
    assert (table["Кира"].wound, len(table["Кира"].traumas)) == (Wound.MEDIUM, 1)


def test_a_check_for_everyone_needs_half_and_costs_those_who_failed():
    text = HEIST.replace("опасная", "опасная, все").replace("Часы: Тревога +1", "Стресс: +1")
    table = Narrated(text, "Кира", "Дым", "Вера")
    table.choose(0)
    for name, face in (("Кира", 6), ("Дым", 1), ("Вера", 1)):
        table.roll(face, by=name)
    assert [hero.stress for hero in table.state.characters] == [0, 1, 1]


def test_an_absent_player_holds_nobody_up():
    table = Narrated(HEIST, "Кира", "Дым")
    assert table.refusal(GoOnWithout(table["Дым"].id), by="Кира") == "not_awaited"
    table.choose(0, by="Дым")
    table.play(GoOnWithout(table["Дым"].id), by="Кира")
    assert (table.reached, awaited(EDEN, table.table)) == (["Склад"], (100,))
