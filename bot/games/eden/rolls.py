"""Roll buttons, each with its exact odds, and the form with every way to make one roll."""

from typing import Literal

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, Row, in_rows
from bot.ui.page import Legend, Page
from bot.ui.texts import Html, short
from bot.ui.view import Screen
from rules.core.move import Command
from rules.eden import state as eden
from rules.eden.attempts import hero_terms
from rules.eden.checks import Act, Favour, RollCheck, called_terms
from rules.eden.combat import Attack
from rules.eden.dice import check_odds
from rules.eden.prompts import Check
from rules.eden.resist import Resist, resist_terms
from rules.eden.state import Hero, Terms, Wound

Kind = Literal["called", "act", "attack", "resist"]

# What the one-tap button assumes. The GM can strike it out, and the form offers the rest.
_USUAL_SKILLS: dict[Kind, tuple[int, ...]] = {
    "attack": (eden.AGILITY, eden.BRAWL),
    "resist": (eden.ATHLETICS, eden.AGILITY, eden.BRAWL, eden.WILL),
}
_LABELS: dict[Kind, tuple[str, str]] = {
    "attack": ("eden.button.pushed_roll", "eden.button.other_ways"),
    "resist": ("eden.button.resist_pushed", "eden.button.resist_ways"),
}
_THIRD_OF_A_ROW = 16
_PUSH = "⚡"


class Ways(Screen):
    """`about` is the prompt, or the fight's beat."""

    kind: Kind
    about: int
    character: int
    push: bool = False

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(self.character)
        rolls = self.by_skill(view, hero)
        plain, terms = self.move(view, hero, None, self.push)
        if not any(rolls):
            view.require(plain)
        other = Ways(self.kind, self.about, self.character, not self.push)
        switch = "eden.button.no_push" if self.push else "eden.button.push"
        more = [
            view.to(switch, other, cost=view.state.house.push_cost)
            if any(other.by_skill(view, hero))
            else None,
            view.do("eden.button.favour", Favour(hero.id), self),
            view.to("eden.button.other_action", Ways("act", self.about, hero.id))
            if self.kind == "attack"
            else None,
        ]
        difficulty = words.difficulty(view, terms.difficulty)
        lines = [view.t(f"eden.ways.{self.kind}", who=hero.who, difficulty=difficulty)]
        if any(rolls[:-1]):
            lines.append(view.t("eden.ways.which_skill"))
        if self.push:
            lines.append(view.t("eden.ways.pushed", cost=view.state.house.push_cost))
        if self.overcomes(view, hero):
            lines.append(view.t("eden.ways.overcoming"))
        return words.with_warning(view, Page(lines, [*in_rows(rolls), *in_rows([*more, *view.back()])]))

    def by_skill(self, view: EdenView, hero: Hero) -> list[Button | None]:
        names: dict[int | None, str] = {skill: short(words.skill(view, skill), 12) for skill in hero.skills}
        names[None] = view.label("eden.attribute.2" if self._freezing(view) else "eden.no_skill")
        return [
            self.roll(view, hero, skill, "eden.button.skill_roll", self.push, names[skill]) for skill in names
        ]

    def rows(self, view: EdenView, hero: Hero, key: str, named_skill: int | None = None) -> list[Row]:
        """The usual roll, the same with Push, and the way to the rest."""
        wanted = _USUAL_SKILLS.get(self.kind, (named_skill,))
        skill = next((skill for skill in wanted if skill in hero.skills), None)
        if self.overcomes(view, hero):
            plain = self.roll(view, hero, skill, "eden.button.overcome", False, words.roller(view, hero))
        else:
            plain = self.roll(view, hero, skill, key, False, words.roller(view, hero, 7))
        if not plain:
            return []
        pushed_key, more_key = _LABELS.get(self.kind, ("eden.button.pushed_roll", "eden.button.ways"))
        barred = self.kind == "called" and view.rules.prompt(self.about, Check).skills_barred
        others = [self.roll(view, hero, skill, pushed_key, True), None if barred else view.to(more_key, self)]
        if len(plain.label) > _THIRD_OF_A_ROW:
            return [[plain], *in_rows(others)]
        return in_rows([plain, *others], 3)

    def overcomes(self, view: EdenView, hero: Hero) -> bool:
        return hero.wound is Wound.HEAVY and self.kind != "resist" and not self._freezing(view)

    def roll(
        self, view: EdenView, hero: Hero, skill: int | None, key: str, push: bool, name: str = ""
    ) -> Button | None:
        command, terms = self.move(view, hero, skill, push)
        return view.do(key, command, name=name, odds=words.chance(check_odds(terms)))

    def move(self, view: EdenView, hero: Hero, skill: int | None, push: bool) -> tuple[Command, Terms]:
        state, overcome = view.state, self.overcomes(view, hero)
        if self.kind == "called":
            terms = called_terms(state, view.rules.prompt(self.about, Check), hero, skill, push)
            return RollCheck(self.about, hero.id, skill, push, overcome), terms
        if self.kind == "resist":
            return Resist(self.about, skill, push), resist_terms(state, hero, skill, push)
        terms = hero_terms(state, hero, state.difficulty, skill, push)
        return (Attack if self.kind == "attack" else Act)(self.about, hero.id, skill, push, overcome), terms

    def _freezing(self, view: EdenView) -> bool:
        return self.kind == "called" and view.rules.prompt(self.about, Check).freeze


def own_check(view: EdenView, hero: int) -> Ways:
    """The check that the GM has called for this hero, or else one at the scene's difficulty."""
    called = [check for check in view.rules.prompts(Check) if hero in check.waiting]
    if called:
        return Ways("called", called[-1].id, hero)
    return Ways("act", view.state.fight.beat if view.state.fight else 0, hero)


def legend(view: EdenView, rows: list[Row]) -> list[Html]:
    """What these one-tap rolls cost in stress, as their labels have no room for it."""
    labels = [button.label for row in rows for button in row]
    overcome = view.label("eden.button.overcome", name="", odds="").strip()
    lines = []
    if any(_PUSH in label for label in labels):
        lines.append(view.t("eden.legend.push", cost=view.state.house.push_cost))
    if any(label.startswith(overcome) for label in labels):
        lines.append(view.t("eden.legend.overcome"))
    return [Legend(line) for line in lines]
