"""The GM's forms: what happened, situations and stress."""

from typing import Literal

from bot.games.western import words
from bot.games.western.sheet import position_button
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, Row, in_rows
from bot.ui.page import Page
from bot.ui.texts import signed
from bot.ui.view import Screen
from rules.core.refusal import refuse
from rules.western.adrenaline import EndAdrenaline
from rules.western.harm import HARMS, NameWound, ReportAlone, ReportHarm, ReportNearMiss
from rules.western.panic import CallPanicTest, CallRecovery
from rules.western.prompts import Hit
from rules.western.sheets import SetValue
from rules.western.situations import Confront
from rules.western.state import Fighter
from rules.western.stress import AddStress, Rest
from rules.western.table import conscious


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
        near_miss = view.do("western.button.near_miss", ReportNearMiss(victim.id))
        rows = [
            *words.ticks(view, "western.button.by", "by", view.state.enemies(victim), many=False),
            *_witnesses(view, victim),
            *words.fitted([*harms, near_miss, *view.back(Harms())]),
        ]
        return Page([view.t("western.harm.title", who=victim.who)], rows)


class Witnesses(Screen):
    prompt: int

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        victim = view.rules.character(view.rules.prompt(self.prompt, Hit).who.id)
        wounds = wound_buttons(view, self.prompt, selected=True)
        rows = [*_witnesses(view, victim), *words.fitted([*wounds, *view.back()])]
        return Page([view.t("western.witnesses.title", who=victim.who)], rows)


class Nerves(Screen):
    character: int = 0

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        if not self.character:
            rest = view.do("western.button.rest", Rest())
            return Page(
                [view.t("western.nerves.who")],
                [*words.choose(view, view.state.standing, Nerves), *in_rows([rest, *view.back()])],
            )
        fighter = conscious(view.rules.character(self.character))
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
            position_button(view, fighter),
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
    hidden: bool = False

    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        tests = [
            view.move(words.label(f, 12) + words.chance(view, f), CallPanicTest(f.id, self.hidden))
            for f in view.state.standing or refuse("nobody")
        ]
        rows = in_rows(tests) or refuse("western.nobody_to_panic")
        return Page([view.t("western.panics.title")], [*rows, view.back()])


def wound_buttons(view: WesternView, hit: int, *, selected: bool = False) -> list[Button | None]:
    return [
        view.move(view.label("western.button.harm", harm=h), NameWound(hit, h), selected=selected)
        for h in HARMS
    ]


def _witnesses(view: WesternView, victim: Fighter) -> list[Row]:
    return words.ticks(
        view, "western.button.unseen", "unseen_by", [f for f in view.state.standing if f.id != victim.id]
    )
