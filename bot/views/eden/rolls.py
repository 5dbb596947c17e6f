"""Roll buttons, each with its exact odds, and the form with every way to make one roll."""

from typing import Literal

from bot.views.buttons import Button, Row, in_rows
from bot.views.eden import words
from bot.views.eden.words import EdenView
from bot.views.page import Page
from bot.views.texts import short
from bot.views.view import Screen
from rules.core.move import Command
from rules.eden import state as eden
from rules.eden.attempts import hero_terms
from rules.eden.checks import Act, Favour, RollCheck, called_terms
from rules.eden.combat import Attack
from rules.eden.dice import check_odds
from rules.eden.prompts import Check, Fate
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


class Ways(Screen):
    """`about` is the prompt, or the fight's beat."""

    kind: Kind
    about: int
    character: int
    push: bool = False

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(self.character)
        rolls = self.by_skill(view, hero)
        if not any(rolls):
            view.require(self._move(view, hero, None, self.push)[0])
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
        difficulty = words.difficulty(view, self._move(view, hero, None, False)[1].difficulty)
        lines = [view.t(f"eden.ways.{self.kind}", who=hero.who, difficulty=difficulty)]
        if self.push:
            lines.append(view.t("eden.ways.pushed", cost=view.state.house.push_cost))
        if hero.wound is Wound.HEAVY and self.kind != "resist":
            lines.append(view.t("eden.ways.overcoming"))
        return words.with_warning(view, Page(lines, [*in_rows(rolls), *in_rows([*more, *view.back()])]))

    def by_skill(self, view: EdenView, hero: Hero) -> list[Button | None]:
        return [
            self.roll(view, hero, skill, "eden.button.skill_roll", self.push, name=_skill_name(view, skill))
            for skill in (*hero.skills, None)
        ]

    def rows(self, view: EdenView, hero: Hero, key: str, named_skill: int | None = None) -> list[Row]:
        """The usual roll, the same with Push, and the way to the rest."""
        wanted = _USUAL_SKILLS.get(self.kind, (named_skill,))
        skill = next((skill for skill in wanted if skill in hero.skills), None)
        if hero.wound is Wound.HEAVY and self.kind != "resist":
            key = "eden.button.overcome"
        plain = self.roll(
            view, hero, skill, key, False, name=short(hero.name, 7 if key != "eden.button.overcome" else 14)
        )
        if not plain:
            return []
        pushed_key, more_key = _LABELS.get(self.kind, ("eden.button.pushed_roll", "eden.button.ways"))
        pushed, more = self.roll(view, hero, skill, pushed_key, True), view.to(more_key, self)
        if len(plain.label) > _THIRD_OF_A_ROW:
            return [[plain], *in_rows([pushed, more])]
        return in_rows([plain, pushed, more], 3)

    def roll(
        self, view: EdenView, hero: Hero, skill: int | None, key: str, push: bool, name: str = ""
    ) -> Button | None:
        command, terms = self._move(view, hero, skill, push)
        return view.do(key, command, name=name, odds=words.chance(check_odds(terms)))

    def _move(self, view: EdenView, hero: Hero, skill: int | None, push: bool) -> tuple[Command, Terms]:
        state, overcome = view.state, hero.wound is Wound.HEAVY
        if self.kind == "called":
            check = view.rules.prompt(self.about, Check)
            command = RollCheck(check.id, hero.id, skill, push, overcome and not check.freeze)
            return command, called_terms(state, check, hero, skill, push)
        if self.kind == "resist":
            return Resist(view.rules.prompt(self.about, Fate).id, skill, push), resist_terms(
                state, hero, skill, push
            )
        move = Attack if self.kind == "attack" else Act
        return move(self.about, hero.id, skill, push, overcome), hero_terms(
            state, hero, state.difficulty, skill, push
        )


def own_check(view: EdenView, hero: int) -> Ways:
    return Ways("act", view.state.fight.beat if view.state.fight else 0, hero)


def _skill_name(view: EdenView, skill: int | None) -> str:
    return view.label("eden.no_skill") if skill is None else short(words.skill(view, skill), 12)
