"""The form for a plain test of an attribute."""

from typing import Literal

from bot.games.western import words
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import short, signed
from bot.ui.view import Screen
from rules.core.refusal import refuse, within
from rules.western.actions import MODIFIER, Declare, MakeTest
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.table import conscious


class Tests(Screen):
    character: int = 0
    modifier: int = 0
    hidden: bool = False
    # Typed with no name, so that picking one rolls.
    attribute: Attribute | Literal[""] = ""

    def draw(self, view: WesternView) -> Page:
        within(self.modifier, -MODIFIER, MODIFIER)
        if view.by_gm and not self.character:
            return self._who(view)
        fighter = conscious(view.rules.own(self.character) if self.character else words.my_fighter(view))
        id, modifier = fighter.id, self.modifier
        tests = [self._roll(view, view.label(f"western.value.{a}"), fighter, a) for a in ATTRIBUTES]
        with_qualms = [
            self._roll(
                view,
                view.label("western.button.against", attribute=a, name=short(foe.name)),
                fighter,
                a,
                foe.id,
            )
            for a in ATTRIBUTES
            for foe in spared(view, fighter, a)
        ]
        steps = [
            view.button(signed(step), Tests(id, modifier + step, self.hidden))
            for step in (-3, -2, -1, 1, 2, 3)
            if abs(modifier + step) <= MODIFIER
        ]
        secretly = None if self.hidden else view.gm_to("western.button.secretly", Tests(id, modifier, True))
        key = "western.tests.modified" if modifier else "western.tests.title"
        qualms = [words.effect_text(view, effect) for effect in fighter.effects if effect.kind == "qualm"]
        return Page(
            [
                view.t(key, who=fighter.who, modifier=modifier),
                *(view.t("western.tests.qualm", effect=q) for q in qualms),
            ],
            [*in_rows(tests), *in_rows(with_qualms, 1), steps, *in_rows([secretly, *view.back()])],
        )

    def is_secret(self, view: WesternView) -> bool:
        return self.hidden

    def _who(self, view: WesternView) -> Page:
        people = [
            self._roll(view, words.label(f, 12), f, self.attribute)
            if self.attribute and not spared(view, f, self.attribute)
            else view.button(words.label(f), Tests(f.id, self.modifier, self.hidden))
            for f in view.state.standing or refuse("nobody")
        ]
        if self.attribute:
            return Page(
                [view.t("western.tests.whose", value=self.attribute)], [*in_rows(people), view.back()]
            )
        verdicts = [view.do("western.button.declare", Declare(p), passed=p) for p in (True, False)]
        more = [*verdicts, view.do("western.button.undeclare", Declare()), *view.back()]
        return Page([view.t("western.tests.who")], [*in_rows(people), *in_rows(more)])

    def _roll(
        self, view: WesternView, label: str, fighter: Fighter, attribute: Attribute, against: int = 0
    ) -> Button | None:
        modifier = self.modifier + fighter.qualm(attribute, view.state.turn, against)
        test = MakeTest(fighter.id, attribute, self.modifier, self.hidden, against)
        return view.move(label + words.chance(view, fighter, attribute, modifier), test)


def spared(view: WesternView, fighter: Fighter, attribute: Attribute) -> list[Fighter]:
    """The unarmed against whom this attribute is lower."""
    return [f for f in view.state.characters if f.here and fighter.qualm(attribute, view.state.turn, f.id)]
