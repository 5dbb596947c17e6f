"""A hero's or an enemy's sheet, and choosing skills and a vice."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.sheets.sheets import Sheets, owns
from bot.games.eden import words
from bot.games.eden.corrections import EdenCorrect
from bot.games.eden.stress import EdenStress
from bot.games.eden.words import EdenView
from bot.ui.buttons import Go, go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.texts import joined, short
from rules.core import limits
from rules.core.move import Command
from rules.eden.combat import RemoveEnemy
from rules.eden.sheets import ARCHETYPES, ChooseSkills, ChooseVice, TakeArchetype, archetype_skills
from rules.eden.state import ATTRIBUTES, SKILLS, Enemy, Hero
from rules.eden.table import fighter

flow = Flow("eden.sheet")


class EdenSheet(StatesGroup):
    archetype = State()
    skills = State()
    vice = State()
    wording = State()


def sheet(view: EdenView, character: int) -> Page:
    target = fighter(view.rules, character)
    return _hero(view, target) if isinstance(target, Hero) else _enemy(view, target)


def _hero(view: EdenView, hero: Hero) -> Page:
    t, lines = view.t, []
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
        t("eden.sheet.stress", bar=words.stress_bar(view, hero.stress)),
        words.conditions(view, hero) or t("eden.sheet.unhurt"),
    ]
    lines += [t("eden.sheet.vice", text=view.card(hero.vice))] if hero.vice else []
    lines += [t("eden.sheet.trauma", text=view.card(card)) for card in hero.traumas]
    lines += [t("eden.sheet.ptsd", text=view.card(card)) for card in hero.ptsd]
    offered = [
        view.to("eden.button.stress", go(EdenStress.hero, hero.id)) if hero.in_play else None,
        view.to("eden.button.skills", go(EdenSheet.archetype, hero.id))
        if view.by_gm or not view.state.fight
        else None,
        view.to("eden.button.vice", go(EdenSheet.vice, hero.id)),
        view.for_gm(view.to("button.correct", go(EdenCorrect.values, hero.id))),
    ]
    return Page(lines, offered if owns(view, hero) else ())


def _enemy(view: EdenView, enemy: Enemy) -> Page:
    offered = [
        view.to("button.correct", go(EdenCorrect.values, enemy.id)),
        view.to("button.rename", go(EdenCorrect.name, enemy.id)),
        view.do("eden.button.remove_enemy", RemoveEnemy(enemy.id)),
    ]
    lines = [
        joined(["👹", words.enemy_summary(view, enemy)], " "),
        words.conditions(view, enemy) or view.t("eden.sheet.unhurt"),
    ]
    return Page(lines, map(view.for_gm, offered))


@flow.step(EdenSheet.archetype)
def archetype(view: EdenView, character: int, new: bool = False) -> Page | Go:
    hero, after = view.rules.own(character), _after_skills(character, new)
    if new and view.state.fight and not view.by_gm:
        return after
    page = Page([view.t("eden.archetypes.title", who=hero.who)])
    for name in ARCHETYPES:
        skills = archetype_skills(name, view.state.house.trained_skills)
        take: Command | Go = after if skills == hero.skills else TakeArchetype(hero.id, name)
        line = view.t("eden.archetypes.line", name=name, skills=[words.skill(view, s) for s in skills])
        page += Page([line], [view.button(view.label(f"eden.archetype.{name}"), take, after)])
    page.finish = view.to("eden.button.own_skills", go(EdenSheet.skills, character, new))
    return page


@flow.step(EdenSheet.skills)
def skills(view: EdenView, character: int, new: bool = False, picked: tuple[int, ...] = ()) -> Page:
    """A player's last pick makes the move. The GM may give any number."""
    hero, limit, after = (
        view.rules.own(character),
        view.state.house.trained_skills,
        _after_skills(character, new),
    )

    def chosen(skills: tuple[int, ...]) -> Command | Go:
        return after if {*skills} == {*hero.skills} else ChooseSkills(character, skills)

    last = len(picked) + 1 >= limit and not view.by_gm
    offered = [
        view.button(
            short(words.skill(view, skill), 16),
            chosen((*picked, skill)) if last else go(EdenSheet.skills, character, new, (*picked, skill)),
            after,
        )
        for skill in SKILLS
        if skill not in picked
    ]
    lines = [
        view.t("eden.skills.title", who=hero.who, count=len(picked), limit=limit),
        view.t("eden.skills.picked", skills=[words.skill(view, skill) for skill in picked])
        if picked
        else None,
    ]
    done = (
        view.button(view.label("eden.button.done"), chosen(picked), after) if picked and view.by_gm else None
    )
    return Page(lines, offered, finish=done)


def _after_skills(character: int, new: bool) -> Go:
    return go(EdenSheet.vice if new else Sheets.sheet, character)


@flow.step(EdenSheet.vice)
def vice(view: EdenView, character: int) -> Page:
    hero, after = view.rules.own(character), go(Sheets.sheet, character)
    offered = [
        view.button(
            short(text, 32),
            after if view.rules.card("vice", n) == hero.vice else ChooseVice(hero.id, n),
            after,
        )
        for n, text in enumerate(view.deck("vice"))
    ]
    now = view.t("eden.vices.now", text=view.card(hero.vice)) if hero.vice else None
    own = view.to("button.own_words", go(EdenSheet.wording, character))
    return Page([view.t("eden.vices.title", who=hero.who), now], offered, finish=own)


@flow.step(EdenSheet.wording)
def wording(view: EdenView, character: int) -> Page:
    return Page([view.t("eden.vices.title", who=view.rules.own(character).who)], asks=True)


@flow.message(EdenSheet.wording, Answer())
async def take_vice(_: Message, text: str, character: int) -> Next:
    return Onward(ChooseVice(character, text=limits.filled(text)), go(Sheets.sheet, character))
