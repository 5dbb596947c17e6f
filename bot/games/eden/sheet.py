"""A hero's or an enemy's sheet, and the forms that change it."""

from bot.games.eden import words
from bot.games.eden.care import Stress
from bot.games.eden.lines import value_text
from bot.games.eden.rolls import own_check
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.sheets import Sheet, heading, number_pad, owns
from bot.ui.texts import joined, short, strip
from bot.ui.view import Question, Screen
from rules.core import limits
from rules.core.engine import Play
from rules.core.refusal import refuse
from rules.eden import sheets
from rules.eden.combat import RemoveEnemy, find_enemy
from rules.eden.state import ATTRIBUTES, SKILLS, Enemy, Hero
from rules.eden.table import fighter


class Skills(Screen):
    character: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(self.character)
        toggles = [
            view.move(
                f"{'✅' if skill in hero.skills else '➕'} {short(words.skill(view, skill), 16)}",
                sheets.Train(hero.id, skill, skill not in hero.skills),
                then=self,
            )
            for skill in SKILLS
        ]
        title = view.t(
            "eden.skills.title", who=hero.who, count=len(hero.skills), limit=view.state.house.trained_skills
        )
        hint = view.t("eden.skills.toggle" if all(toggles) else "eden.skills.full")
        return Page([title, hint], [*in_rows(toggles), view.back(Sheet(hero.id))])


class Archetypes(Screen):
    character: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(self.character)
        page = Page([view.t("eden.archetypes.title", who=hero.who)])
        for name in sheets.ARCHETYPES:
            skills = sheets.archetype_skills(name, view.state.house.trained_skills)
            page.lines.append(
                view.t("eden.archetypes.line", name=name, skills=[words.skill(view, s) for s in skills])
            )
        offered = [
            view.do(f"eden.archetype.{name}", sheets.TakeArchetype(hero.id, name), Sheet(hero.id))
            for name in sheets.ARCHETYPES
        ]
        page.rows += [*in_rows(offered), view.back(Sheet(hero.id))]
        return page


class Vices(Screen):
    character: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(self.character)
        offered = [
            view.move(short(vice, 32), sheets.ChooseVice(hero.id, index), then=Sheet(hero.id))
            for index, vice in enumerate(view.deck("vice")[:90])
        ]
        own = view.to("button.own_words", AskVice(hero.id))
        page = Page([view.t("eden.vices.title", who=hero.who)], words.fitted(offered))
        page.lines += [view.t("eden.vices.now", text=view.card(hero.vice))] if hero.vice else []
        page.rows.append([own, *view.back(Sheet(hero.id))])
        return page


class AskVice(Question):
    character: int

    def draw(self, view: EdenView) -> Page:
        return Page([view.t("eden.vices.title", who=view.rules.own(self.character).who)])

    def answer(self, view: EdenView, text: str) -> Play:
        return sheets.ChooseVice(self.character, text=limits.filled(text))


class Values(Screen):
    fighter: int

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        target = fighter(view.rules, self.fighter)
        offered: list[Button | None] = []
        for value, bounds in sheets.correctable(target).items():
            now = sheets.value_of(target, value)
            label = view.label("eden.button.value", value=value, now=value_text(view, value, now))
            flip = sheets.Correct(target.id, value, 1 - now)
            offered.append(
                view.move(label, flip, then=self)
                if bounds == (0, 1)
                else view.button(label, Value(target.id, value))
            )
        if isinstance(target, Hero):
            scars = target.traumas + target.ptsd
            offered += [
                view.do(
                    "eden.button.remove_scar",
                    sheets.RemoveScar(target.id, n, len(scars)),
                    self,
                    name=short(view.card(card), 16),
                )
                for n, card in enumerate(scars)
            ]
            offered.append(view.do("eden.button.give_trauma", sheets.GiveTrauma(target.id)))
        return Page(
            [view.t("values.title", who=target.who)], [*words.fitted(offered), view.back(Sheet(target.id))]
        )


class Value(Screen):
    fighter: int
    value: sheets.Value

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        target = fighter(view.rules, self.fighter)
        low, high = sheets.correctable(target).get(self.value) or refuse("settled")
        now = sheets.value_of(target, self.value)

        def button(_: str, number: int) -> Button | None:
            label = strip(value_text(view, self.value, number))
            return view.move(label, sheets.Correct(target.id, self.value, number), then=Values(target.id))

        pad = number_pad(range(low, high + 1), now, button, 2 if self.value == "wound" else 4)
        title = view.t(
            "eden.value.title", who=target.who, value=self.value, now=value_text(view, self.value, now)
        )
        return Page([title], [*pad, view.back(Values(target.id))])


class AskEnemyName(Question):
    enemy: int

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        return Page([view.t("ask.name", who=find_enemy(view.rules, self.enemy).who)])

    def answer(self, view: EdenView, text: str) -> Play:
        return sheets.RenameEnemy(self.enemy, text)


def sheet(view: EdenView, character: int) -> Page:
    target = fighter(view.rules, character)
    return _hero(view, target) if isinstance(target, Hero) else _enemy(view, target)


def _hero(view: EdenView, hero: Hero) -> Page:
    t = view.t
    lines = [heading(view, hero)]
    for attribute in ATTRIBUTES:
        skills = [words.skill(view, skill) for skill in hero.skills if skill // 4 == attribute]
        lines.append(
            t(
                "eden.sheet.attribute",
                attribute=attribute,
                value=hero.attribute(attribute),
                skills=skills or "—",
            )
        )
    lines += [
        t("eden.sheet.stress", bar=words.stress_bar(hero.stress)),
        words.conditions(view, hero) or t("eden.sheet.unhurt"),
    ]
    lines += [t("eden.sheet.vice", text=view.card(hero.vice))] if hero.vice else []
    lines += [t("eden.sheet.trauma", text=view.card(card)) for card in hero.traumas]
    lines += [t("eden.sheet.ptsd", text=view.card(card)) for card in hero.ptsd]
    if not owns(view, hero):
        return Page(lines)
    roll = own_check(view, hero.id)
    offered = [
        view.to("eden.button.check", roll) if any(roll.by_skill(view, hero)) else None,
        view.to("eden.button.stress", Stress(hero.id)),
        view.to("eden.button.skills", Skills(hero.id)),
        view.to("eden.button.archetype", Archetypes(hero.id)),
        view.to("eden.button.vice", Vices(hero.id)),
        view.gm_to("button.correct", Values(hero.id)),
    ]
    return Page(lines, in_rows(offered))


def _enemy(view: EdenView, enemy: Enemy) -> Page:
    offered = [
        view.gm_to("button.correct", Values(enemy.id)),
        view.gm_to("button.rename", AskEnemyName(enemy.id)),
        view.do("eden.button.remove_enemy", RemoveEnemy(enemy.id)),
    ]
    lines = [
        joined(["👹", words.enemy_summary(view, enemy)], " "),
        words.conditions(view, enemy) or view.t("eden.sheet.unhurt"),
    ]
    return Page(lines, in_rows(offered))
