"""A hero's or an enemy's sheet, and choosing skills and a vice."""

from collections.abc import Iterable

from bot.features.sheets.fields import edit_fields
from bot.features.sheets.joining import creation
from bot.features.sheets.sheets import SHEET, owns, show_sheet
from bot.features.stress.marking import stress_of
from bot.games.eden import words
from bot.games.eden.corrections import rename_enemy
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.play.telling import SHEET_EDIT
from bot.ui import Flow, Html, Next, Page, Step, joined, said, short
from rules.core import Command, limits
from rules.eden.combat import RemoveEnemy
from rules.eden.sheets import ARCHETYPES, ChooseSkills, ChooseVice, SkillsChosen, ViceChosen, archetype_skills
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
    ]
    return Page(lines, offered if owns(view, hero) else ())


def _enemy(view: EdenView, enemy: Enemy) -> Page:
    offered = [
        view.to("button.correct", edit_fields(enemy.id)),
        view.to("button.rename", rename_enemy(enemy.id)),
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
        skills = archetype_skills(name, view.state.house.trained_skills)
        line = view.t("eden.archetypes.line", name=name, skills=_names(view, skills))
        page += Page(
            [line], [view.button(view.label(f"eden.archetype.{name}"), _training(hero, skills, after), after)]
        )
    page.finish = view.to("eden.button.own_skills", pick_skills(character, new))
    return page


@flow.step
def pick_skills(view: EdenView, character: int, new: bool = False, picked: tuple[int, ...] = ()) -> Page:
    """A player's last pick makes the move. The GM may give any number."""
    hero, after = view.peek.own(character), _after_skills(character, new)
    limit = view.state.house.trained_skills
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


flow.add(SHEET_EDIT, True, key=SkillsChosen)
flow.add(SHEET_EDIT, True, key=ViceChosen)
