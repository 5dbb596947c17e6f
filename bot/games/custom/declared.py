"""The roll that a player's own words name, by the file's words and its fields' names."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import lru_cache

from aiogram.dispatcher.event.bases import skip

from bot.features.checks.terms import skills
from bot.features.declarations.aims import attack, whom
from bot.features.declarations.deeds import MEANINGS, PROPOSALS, Choice, Deed, Meaning, Proposal, own_skills
from bot.features.declarations.fitting import fitting_skills, keywords, themes
from bot.features.declarations.hearing import ask_deed
from bot.features.declarations.suggester import Fits, theme_of
from bot.games.custom import words
from bot.games.custom.rolling import Intent, roll_how
from bot.games.custom.turns import attack_name
from bot.games.custom.words import CustomView
from bot.play.request import Request
from bot.ui import Flow, joined, short
from rules.core.checks import Check
from rules.core.fields import entry_of
from rules.custom.checks import is_strike, needs_target
from rules.custom.fights import FIGHTS, attacks_of
from rules.custom.skills import Skill, find_skill, key_of, settled, skill_of, strength

flow = Flow()
_ATTACKS = ("shooting", "melee", "attacking")
# So many of a skill's words are asked for their themes.
_TELLING = 3
_MOST_LISTED = 6


@flow.handles("/do", "/check", "text", ask_deed, place=-5)
async def learn_words(req: Request, *_: str) -> None:
    """Read for the first time, a table's words would hold up the event loop."""
    view = req.view
    if view.table.character_of(view.actor.id) and not (learnt := _learnt(view.table.id, _amount(view))):
        await asyncio.to_thread(fitting_skills, view, "?")
        learnt.append(True)
    skip()


def _amount(view: CustomView) -> tuple[int, int]:
    return view.state.system.edition, sum(len(one.entries) for one in view.state.characters if not one.foe)


@lru_cache(64)
def _learnt(table: str, amount: tuple[int, int]) -> list[bool]:
    return []


@flow.overrides(keywords)
@lru_cache(8)
def own_words(view: CustomView) -> dict[str, Sequence[str]]:
    system = view.state.system
    given, found = dict(system.words), dict[str, Sequence[str]]()
    for key, name in skills(view).items():
        fields = settled(view.state, skill_of(view.state, key)).fields if system.roll(name) else ()
        found[key] = (
            name,
            *given.get(name, ()),
            *(word for one in fields if one != name and not given.get(name) for word in given.get(one, ())),
        )
    for roll in filter(None, map(system.roll, system.attacks if view.in_fight else ())):
        found[key_of(system, Skill(roll))] = (roll.name, *given.get(roll.name, ()))
    return found


@flow.overrides(themes)
@lru_cache(8)
def own_themes(view: CustomView) -> Fits:
    """A skill serves the themes of its name and of its first words, and of the earlier ones the better."""
    fits, listed = dict[str, dict[str, None]](), own_words(view)
    for place in range(_TELLING + 1):
        for key, phrases in listed.items():
            for theme in filter(None, map(_theme, phrases[place : place + 1])):
                fits.setdefault(theme, {})[key] = None
    return {theme: list(keys) for theme, keys in fits.items()}


@lru_cache(4096)
def _theme(word: str) -> str:
    return theme_of(word)


@flow.adds(MEANINGS, 30)
def as_attack(view: CustomView, deed: Deed) -> Meaning | None:
    if not (view.in_fight and view.state.system.attacks):
        return None
    skill = find_skill(view.state, deed.skill) if deed.skill else None
    if deed.gist.theme in _ATTACKS or (
        skill and skill.roll.name in view.state.system.attacks and needs_target(skill)
    ):
        return attack(view, deed, "attack")
    # Force that is used on an enemy is a blow, whatever the tool.
    foes = FIGHTS.targets(view.state, view.peek.character(deed.character))
    return (
        attack(view, deed, "attack")
        if deed.gist.theme in ("force", "throwing") and whom(deed, foes)
        else None
    )


@flow.adds(PROPOSALS, 10)
def propose(view: CustomView, deed: Deed, choice: Choice) -> Proposal | None:
    if not (intent := next(_intents(view, deed, choice), None)):
        return None
    skill, move = intent.picked(view), intent.move(view)
    title = attack_name(view, intent) if intent.target else words.skill_title(view.state, skill)
    if view.state.system.rolls and (not skill.whole or (needs_target(skill) and not intent.target)):
        label = view.label("custom.button.choose_and_roll")
        line = view.t("custom.which_field", who=view.peek.character(deed.character).who)
        return Proposal(title or label, [line], [view.button(label, roll_how(*intent))], at_once=False)
    if why_not := view.why_not(move):
        return Proposal("", [why_not])
    target = view.peek.figure(intent.target).name if intent.target else None
    page, label = intent.page(view), f"{short(title, 18)}{f' → {view.name(target)}' if target else ''}"
    heading = joined([view.t("custom.proposed", title=title), target], " → ")
    more = view.to("custom.button.boosts_after", roll_how(*intent)) if intent.has_choice(view) else None
    called = view.t("custom.declared_as_called") if choice.kind == "called" else None
    return Proposal(intent.label(view, label), [called, heading, *page.lines], [*page.buttons, more])


def _intents(view: CustomView, deed: Deed, choice: Choice) -> Iterator[Intent]:
    state, sheet = view.state, view.peek.character(deed.character)
    named = find_skill(state, choice.skill) if choice.skill else None
    if choice.kind == "called":
        called = skill_of(state, view.peek.prompt(choice.about, Check).skill)
        open_to = named and named.roll is called.roll and not settled(state, called).whole
        yield Intent(sheet.id, choice.skill if open_to and not called.fields else "", choice.about)
    elif choice.kind == "attack" or (choice.kind == "act" and named and is_strike(state, named)):
        fields = settled(state, named).fields if named else ()
        fitting = sorted(
            attacks_of(state, sheet),
            key=lambda one: (
                not (named and one.roll is named.roll),
                not set(one.fields).intersection(fields),
            ),
        )
        target = choice.about or next(iter(FIGHTS.targets(state, sheet)), sheet).id
        yield from (Intent(sheet.id, key_of(state.system, one), target=target) for one in fitting)
    if choice.kind in ("act", "attack"):
        aimed = whom(deed, state.characters) if named and needs_target(named) else []
        target = aimed[0] if len(aimed) == 1 else 0
        yield Intent(sheet.id, choice.skill if named else "", target=target, purpose=deed.text)


@flow.overrides(own_skills)
def best_skills(view: CustomView, character: int) -> Sequence[str]:
    """The strongest, and then a way to all the rest."""
    sheet, state = view.peek.character(character), view.state

    def might(key: str) -> int:
        return sum(strength(entry_of(sheet, name)) for name in skill_of(state, key).fields)

    return [*sorted(skills(view), key=might, reverse=True)[:_MOST_LISTED], ""]
