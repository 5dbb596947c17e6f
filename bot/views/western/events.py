"""The GM's forms: what happened, situations, stress and tests."""

from typing import Literal

from bot.views.buttons import Row, in_rows
from bot.views.page import Page
from bot.views.texts import signed
from bot.views.view import Screen
from bot.views.western import words
from bot.views.western.words import WesternView
from rules.western.actions import Declare, MakeTest
from rules.western.adrenaline import EndAdrenaline
from rules.western.harm import HARMS, NameWound, ReportAlone, ReportHarm, ReportNearMiss
from rules.western.panic import CallPanicTest, CallRecovery
from rules.western.prompts import Hit
from rules.western.sheets import SetValue
from rules.western.situations import Confront
from rules.western.state import ATTRIBUTES, Fighter
from rules.western.stress import AddStress, Rest


class Harms(Screen):
    victim: int = 0

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        if not self.victim:
            present = [fighter for fighter in view.state.characters if fighter.here]
            return Page([view.t("western.harm.who")], [*words.choose(view, present, Harms), view.back()])
        victim = view.rules.character(self.victim)
        harms = [
            view.move(view.label("western.button.harm", harm=h), ReportHarm(victim.id, h), selected=True)
            for h in HARMS
        ]
        rows = [
            *words.ticks(view, "western.button.by", "by", view.state.enemies(victim), many=False),
            *_witnesses(view, victim),
            *in_rows(harms, 3),
            *in_rows([view.do("western.button.near_miss", ReportNearMiss(victim.id)), *view.back(Harms())]),
        ]
        return Page([view.t("western.harm.title", who=victim.who)], rows)


class Witnesses(Screen):
    prompt: int

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        victim = view.rules.character(view.rules.prompt(self.prompt, Hit).who.id)
        rows = [*_witnesses(view, victim), *wound_buttons(view, self.prompt, selected=True), view.back()]
        return Page([view.t("western.witnesses.title", who=victim.who)], rows)


class Nerves(Screen):
    character: int = 0

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        if not self.character:
            rest = view.do("western.button.rest", Rest())
            return Page(
                [view.t("western.who")],
                [*words.choose(view, view.state.standing, Nerves), *in_rows([rest, *view.back()])],
            )
        fighter = view.rules.character(self.character)
        id, odds = fighter.id, words.chance(view, fighter)
        amounts = [view.move(signed(n), AddStress(id, n)) for n in (-2, -1, 1, 2, 3, 4, 5)]
        has_enemies = bool(view.state.enemies(fighter)) and not fighter.panic
        offered = [
            view.do("western.button.panic", CallPanicTest(id), odds=odds),
            view.do("western.button.recovery", CallRecovery(id), odds=odds),
            view.do("western.button.steel", Confront(id, "steel")),
            view.do("western.button.menace", Confront(id, "menace")),
            view.do(
                "western.button.crossfire",
                SetValue(id, "crossfire", not fighter.crossfire),
                on=not fighter.crossfire,
            ),
            view.do(
                "western.button.advancing",
                SetValue(id, "advancing", not fighter.advancing),
                on=not fighter.advancing,
            ),
            view.to("western.button.unarmed", Dishonour(id, "unarmed")) if has_enemies else None,
            view.to("western.button.back", Dishonour(id, "back")) if has_enemies else None,
            view.do("western.button.alone", ReportAlone(id)),
            view.do("western.button.end_adrenaline", EndAdrenaline(id)),
        ]
        bar = words.stress_bar(fighter) if words.knows(view, fighter) else ""
        return Page(
            [view.t("western.nerves.title", who=fighter.who, bar=bar)],
            [*in_rows(amounts, 7), *in_rows([*offered, *view.back(Nerves())])],
        )


class Dishonour(Screen):
    character: int
    situation: Literal["unarmed", "back"]

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        fighter = view.rules.character(self.character)
        targets = [
            view.move(words.label(e), Confront(fighter.id, self.situation, e.id))
            for e in view.state.enemies(fighter)
        ]
        title = view.t("western.dishonour.title", who=fighter.who, situation=self.situation)
        return Page([title], [*in_rows(targets), view.back(Nerves(fighter.id))])


class Panics(Screen):
    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        tests = [
            view.move(words.label(f, 12) + words.chance(view, f), CallPanicTest(f.id))
            for f in view.state.standing
        ]
        return Page([view.t("western.panics.title")], [*in_rows(tests), view.back()])


class Tests(Screen):
    character: int = 0
    modifier: int = 0
    hidden: bool = False

    def draw(self, view: WesternView) -> Page:
        if view.by_gm and not self.character:
            verdicts = [
                view.do("western.button.declare", Declare(passed), passed=passed) for passed in (True, False)
            ]
            more = [*verdicts, view.do("western.button.undeclare", Declare()), *view.back()]
            return Page(
                [view.t("western.tests.who")],
                [*words.choose(view, view.state.standing, Tests), *in_rows(more)],
            )
        fighter = view.rules.own(self.character) if self.character else words.my_fighter(view)
        id, modifier = fighter.id, self.modifier
        tests = [
            view.do(
                "western.button.test",
                MakeTest(id, a, modifier, self.hidden),
                attribute=a,
                odds=words.chance(view, fighter, a, modifier),
            )
            for a in ATTRIBUTES
        ]
        modifiers = [
            view.button(signed(n), Tests(id, n, self.hidden))
            for n in (-5, -3, -1, 0, 1, 3, 5)
            if n != modifier
        ]
        secretly = None if self.hidden else view.gm_to("western.button.secretly", Tests(id, modifier, True))
        title = view.t("western.tests.title", who=fighter.who, modifier=modifier)
        return Page([title], [*in_rows(tests), modifiers, *in_rows([secretly, *view.back()])])

    def is_secret(self, view: WesternView) -> bool:
        return self.hidden


def wound_buttons(view: WesternView, hit: int, *, selected: bool = False) -> list[Row]:
    return in_rows(
        [
            view.move(view.label("western.button.harm", harm=h), NameWound(hit, h), selected=selected)
            for h in HARMS
        ],
        3,
    )


def _witnesses(view: WesternView, victim: Fighter) -> list[Row]:
    return words.ticks(
        view, "western.button.unseen", "unseen_by", [f for f in view.state.standing if f.id != victim.id]
    )
