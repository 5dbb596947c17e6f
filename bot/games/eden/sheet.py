"""A hero's or an enemy's sheet, and choosing skills and a vice."""

from collections.abc import Iterable

from bot.features.heroes.growth import improvement_name
from bot.features.sheets.fields import edit_fields
from bot.features.sheets.joining import creation
from bot.features.sheets.sheets import SHEET, owns, show_sheet
from bot.features.story.news import NOTABLE
from bot.features.stress.marking import stress_of
from bot.games.eden import words
from bot.games.eden.corrections import rename_enemy
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.play.telling import SHEET_EDIT
from bot.ui import Button, Flow, Html, Next, Page, Step, joined, said, short
from rules.core import Command, limits, refuse
from rules.core.story.lives import Grow
from rules.eden.combat import RemoveEnemy
from rules.eden.sheets import (
    ARCHETYPES,
    ChooseSkills,
    ChooseVice,
    SkillsChosen,
    ViceChosen,
    archetype_skills,
    skills_allowed,
)
from rules.eden.sides import ChangedSides, ChangeSides
from rules.eden.state import ATTRIBUTES, SKILLS, Enemy, Hero
from rules.eden.table import fighter

flow = Flow()


@flow.adds(SHEET)
def sheet(view: EdenView, character: int) -> Page:
    target = fighter(view.peek, character)
    return _hero(view, target) if isinstance(target, Hero) else _enemy(view, target)


def _hero(view: EdenView, hero: Hero) -> Page:
    t, lines = view.t, []
    for attribute in ATTRIBUTES:
        value, skills = (
            hero.attribute(attribute),
            _names(view, (s for s in hero.skills if s // 4 == attribute)),
        )
        lines.append(t("eden.sheet.attribute", attribute=attribute, value=value, skills=skills))
    lines += [
        t("eden.sheet.stress", bar=words.stress_bar(view, hero.stress)),
        words.conditions(view, hero) or t("eden.sheet.unhurt"),
    ]
    lines += [t("eden.sheet.vice", text=view.text_of(hero.vice))] if hero.vice else []
    lines += [t("eden.sheet.trauma", text=view.text_of(card)) for card in hero.traumas]
    lines += [t("eden.sheet.ptsd", text=view.text_of(card)) for card in hero.ptsd]
    offered = [
        view.to("button.stress", stress_of(hero.id)) if hero.in_play else None,
        view.to("eden.button.skills", pick_archetype(hero.id))
        if view.by_gm or not view.state.fight
        else None,
        view.to("eden.button.vice", pick_vice(hero.id)),
        view.for_gm(view.to("button.correct", edit_fields(hero.id))),
        view.for_gm(view.do("eden.button.to_enemies", ChangeSides(hero.id, False))),
    ]
    return Page(lines, offered if owns(view, hero) else ())


def _enemy(view: EdenView, enemy: Enemy) -> Page:
    offered = [
        view.to("button.correct", edit_fields(enemy.id)),
        view.to("button.rename", rename_enemy(enemy.id)),
        view.do("eden.button.to_heroes", ChangeSides(enemy.id, True)),
        view.do("eden.button.remove_enemy", RemoveEnemy(enemy.id)),
    ]
    lines = [
        joined(["👹", words.enemy_summary(view, enemy)], " "),
        words.conditions(view, enemy) or view.t("eden.sheet.unhurt"),
    ]
    return Page(lines, map(view.for_gm, offered))


@flow.step
def pick_archetype(view: EdenView, character: int, new: bool = False) -> Page | Step:
    hero, after = view.peek.own(character), _after_skills(character, new)
    if new and view.state.fight and not view.by_gm:
        return after
    page = Page([view.t("eden.archetypes.title", who=hero.who)])
    for name in ARCHETYPES:
        skills = archetype_skills(name, skills_allowed(hero, view.state.house))
        line = view.t("eden.archetypes.line", name=name, skills=_names(view, skills))
        page += Page(
            [line], [view.button(view.label(f"eden.archetype.{name}"), _training(hero, skills, after), after)]
        )
    if not new:
        page.buttons[:0] = [view.to("eden.button.add_skill", add_skill(character))] * any(
            _additions(view, hero)
        )
        page.buttons += [view.to("eden.button.swap_skill", swap_skill(character))] * bool(hero.skills)
    page.finish = view.to("eden.button.own_skills", pick_skills(character, new))
    return page


@flow.step
def add_skill(view: EdenView, character: int) -> Page:
    hero = view.peek.own(character)
    return Page(
        [view.t("eden.skills.add", who=hero.who, skills=_names(view, hero.skills))], _additions(view, hero)
    )


def _additions(view: EdenView, hero: Hero, dropped: int | None = None) -> list[Button | None]:
    """A growth that waits pays for one more than is allowed."""
    kept = tuple(skill for skill in hero.skills if skill != dropped)
    offered = []
    for skill in (skill for skill in SKILLS if skill not in hero.skills):
        label, after = short(words.skill(view, skill), 16), show_sheet(hero.id)
        grown = view.button(label, Grow(hero.id, str(skill)), after) if dropped is None else None
        offered.append(grown or view.button(label, ChooseSkills(hero.id, (*kept, skill)), after))
    return offered


@flow.step
def swap_skill(view: EdenView, character: int) -> Page:
    hero = view.peek.own(character)
    offered = [
        view.button(short(words.skill(view, one), 16), in_place_of(character, one)) for one in hero.skills
    ]
    return Page([view.t("eden.skills.swap", who=hero.who)], offered)


@flow.step
def in_place_of(view: EdenView, character: int, skill: int) -> Page:
    hero = view.peek.own(character)
    if skill not in hero.skills:
        refuse("settled")
    kept = tuple(one for one in hero.skills if one != skill)
    drop = view.do("eden.button.only_drop", ChooseSkills(character, kept), show_sheet(character))
    asked = view.t("eden.skills.instead", skill=words.skill(view, skill))
    return Page([asked], _additions(view, hero, skill), finish=view.for_gm(drop))


@flow.overrides(improvement_name)
def skill_name(view: EdenView, key: str) -> str:
    return words.skill(view, int(key))


@flow.step
def pick_skills(view: EdenView, character: int, new: bool = False, picked: tuple[int, ...] = ()) -> Page:
    """A player's last pick makes the move. The GM may give any number."""
    hero, after = view.peek.own(character), _after_skills(character, new)
    limit = skills_allowed(hero, view.state.house)
    last = len(picked) + 1 >= limit and not view.by_gm
    page = Page([view.t("eden.skills.title", who=hero.who, count=len(picked), limit=limit)])
    for skill in (skill for skill in SKILLS if skill not in picked):
        more = (*picked, skill)
        way = _training(hero, more, after) if last else pick_skills(character, new, more)
        page += Page([], [view.button(short(words.skill(view, skill), 16), way, after)])
    if picked:
        page += Page([view.t("eden.skills.picked", skills=_names(view, picked))])
    if picked and view.by_gm:
        page.finish = view.button(view.label("eden.button.done"), _training(hero, picked, after), after)
    return page


def _training(hero: Hero, skills: tuple[int, ...], after: Step) -> Command | Step:
    return after if {*skills} == {*hero.skills} else ChooseSkills(hero.id, skills)


def _names(view: EdenView, skills: Iterable[int]) -> list[str] | str:
    return [words.skill(view, skill) for skill in skills] or "—"


def _after_skills(character: int, new: bool) -> Step:
    return pick_vice(character) if new else show_sheet(character)


@flow.step
def pick_vice(view: EdenView, character: int) -> Page:
    hero, after = view.peek.own(character), show_sheet(character)
    offered = [
        view.button(
            short(text, 32),
            after if view.peek.deck_item("vice", n) == hero.vice else ChooseVice(hero.id, n),
            after,
        )
        for n, text in enumerate(view.deck("vice"))
    ]
    now = view.t("eden.vices.now", text=view.text_of(hero.vice)) if hero.vice else None
    own = view.to("button.own_words", word_vice(character))
    return Page([view.t("eden.vices.title", who=hero.who), now], offered, finish=own)


@flow.step
def word_vice(view: EdenView, character: int) -> Page:
    return Page([view.t("eden.vices.title", who=view.peek.own(character).who)], asks=True)


@flow.answer(word_vice)
async def take_vice(req: Request, text: str, character: int) -> Next:
    return req.onward(ChooseVice(character, text=limits.filled(text)), show_sheet(character))


flow.overrides(creation)(lambda view, character: pick_archetype(character, new=True))


@flow.line
def skills_chosen(view: EdenView, event: SkillsChosen) -> Html:
    return said(view, event, skills=_names(view, event.skills))


flow.add(NOTABLE, True, key=ChangedSides)
flow.variant(ChangedSides, lambda event: "" if event.ally else "foe")
flow.add(SHEET_EDIT, True, key=SkillsChosen)
flow.add(SHEET_EDIT, True, key=ViceChosen)
