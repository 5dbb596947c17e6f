"""One character's roll: its buttons, and the panel in which they pick its fields and what to spend."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.features.checks.terms import own_check
from bot.features.sheets.entries import value_of
from bot.games.custom import words
from bot.games.custom.words import CustomView
from bot.ui import Button, Flow, Html, Page, Step, joined, short
from bot.ui.lines import quoted
from rules.core import refuse
from rules.core.checks import Check, is_contest
from rules.core.fields import entry_of
from rules.core.limits import phrase
from rules.custom.checks import RollCalled, RollOwn, Try, needs_target
from rules.custom.fights import Strike
from rules.custom.skills import UNCHOSEN, Skill, key_of, narrowed, settled, skill_of, strength
from rules.custom.state import Terms
from rules.custom.system import Boost
from rules.custom.terms import chosen

flow = Flow()


class Intent(NamedTuple):
    """An answer to a called check, an attack on a target, or with neither a check of one's own."""

    character: int
    skill: str
    prompt: int = 0
    target: int = 0
    boosts: int = 0
    purpose: str = ""

    def move(self, view: CustomView) -> Try:
        if self.prompt:
            return RollCalled(self.character, self.skill, self.boosts, self.prompt, self.target)
        if self.target and view.in_fight and self.picked(view).roll.name in view.state.system.attacks:
            return Strike(self.character, self.skill, self.boosts, view.state.beat, self.target)
        return RollOwn(self.character, self.skill, self.boosts, self.purpose, self.target)

    def terms(self, view: CustomView) -> Terms:
        return _terms(view, self.move(view))

    def picked(self, view: CustomView) -> Skill:
        called = view.peek.prompt(self.prompt, Check).skill if self.prompt else ""
        imposed = skill_of(view.state, called).imposed
        return settled(view.state, skill_of(view.state, self.skill or called))._replace(imposed=imposed)

    def contested(self, view: CustomView) -> bool:
        return bool(self.prompt) and is_contest(view.peek, view.peek.prompt(self.prompt, Check))

    def label(self, view: CustomView, label: str) -> str:
        return words.with_odds(view, label, self.terms(view), contest=self.contested(view))

    def button(self, view: CustomView, label: str = "") -> Button | None:
        if not view.may(move := self.move(view)):
            return None
        return Button(self.label(view, label or view.label("custom.button.roll")), move)

    def lines(self, view: CustomView) -> list[Html | None]:
        return words.explained(view, self.terms(view), contest=self.contested(view))

    def boosts_left(self, view: CustomView) -> Iterator[tuple[Boost, "Intent"]]:
        """Those that a legal roll can take now, each with the roll that has it."""
        terms = self.terms(view)
        for n, boost in enumerate(skill_of(view.state, terms.skill).roll.boosts):
            more = self._replace(boosts=self.boosts | 1 << n)
            taken = boost.after or terms.boosts >> n & 1
            if not taken and (not boost.cost or view.may(more.move(view))):
                yield boost, more

    def page(self, view: CustomView) -> Page:
        """For a card: the plain roll, and the first that has a price."""
        page = Page(self.lines(view), [self.button(view)])
        for boost, more in [
            pair for pair in self.boosts_left(view) if pair[0].cost and self.is_helped_by(view, pair[1])
        ][:1]:
            line = words.boost_line(view, self.terms(view), boost)
            page += Page(
                [line], [more.button(view, view.label("custom.button.boost", name=short(boost.name, 16)))]
            )
        return page

    def is_helped_by(self, view: CustomView, more: "Intent") -> bool:
        return words.plan_for(view, self.terms(view)) != words.plan_for(view, more.terms(view))

    def has_choice(self, view: CustomView) -> bool:
        left = [boost for boost, _ in self.boosts_left(view)]
        return len(left) > 1 or any(not boost.cost for boost in left)


@lru_cache(16)
def _terms(view: CustomView, move: Try) -> Terms:
    return move.terms(view.peek)


@flow.step
def roll_how(
    view: CustomView,
    character: int,
    skill: str,
    prompt: int = 0,
    target: int = 0,
    boosts: int = 0,
    purpose: str = "",
) -> Page | Step:
    intent, sheet = Intent(character, skill, prompt, target, boosts, purpose), view.peek.own(character)
    picked = intent.picked(view)
    if picked.roll is UNCHOSEN:
        refuse("custom.no_dice_yet")
    if not picked.whole:
        return roll_on(*intent)
    if needs_target(picked) and not target:
        return roll_at(*intent)
    view.require(intent.move(view))
    terms, title = intent.terms(view), words.skill_title(view.state, picked)
    heading = joined(
        [
            view.t("custom.title", who=sheet.who, title=title),
            view.peek.figure(target).name if target else None,
        ],
        " → ",
    )
    page = Page([quoted(view, heading, purpose), *intent.lines(view)], [intent.button(view)])
    left = dict(intent.boosts_left(view))
    for n, boost in enumerate(picked.roll.boosts):
        if (taken := bool(boosts >> n & 1)) or boost in left:
            toggled = roll_how(*intent._replace(boosts=boosts ^ 1 << n))
            tick = view.to("button.tick", toggled, on=taken, name=short(boost.name, 18))
            line = words.boost_line(view, terms, boost)
            idle = not taken and not intent.is_helped_by(view, left[boost])
            page += Page([view.t("custom.changes_nothing", line=line) if idle else line], [tick])
    page += Page(words.boost_line(view, terms, boost) for boost in chosen(picked.roll, picked.imposed))
    return page


@flow.step
def roll_at(
    view: CustomView,
    character: int,
    skill: str,
    prompt: int = 0,
    target: int = 0,
    boosts: int = 0,
    purpose: str = "",
) -> Page:
    """For a roll that is made on somebody, as healing is."""
    intent, sheet = Intent(character, skill, prompt, target, boosts, purpose), view.peek.own(character)
    sheets = sorted(view.state.characters, key=lambda one: (one.foe != sheet.foe, one.id == character))
    aimed = {one.name: intent._replace(target=one.id) for one in sheets if one.can_be_asked}
    offered = [
        view.button(view.name(name, 18), roll_how(*one))
        for name, one in aimed.items()
        if view.may(one.move(view))
    ]
    if not offered:
        view.require(next(iter(aimed.values()), intent).move(view))
    title = words.skill_title(view.state, intent.picked(view))
    return Page([view.t("custom.on_whom", who=sheet.who, title=title)], offered)


@flow.step
def roll_on(
    view: CustomView,
    character: int,
    skill: str,
    prompt: int = 0,
    target: int = 0,
    boosts: int = 0,
    purpose: str = "",
) -> Page:
    """A check of one's own may also be any other of the game's rolls."""
    intent, sheet = Intent(character, skill, prompt, target, boosts, purpose), view.peek.own(character)
    state, picked = view.state, intent.picked(view)._replace(imposed=0)
    ways = [] if picked.whole else narrowed(state, picked, sheet)
    offered = []
    for way in sorted(ways, key=lambda way: -strength(entry_of(sheet, way.fields[-1]))):
        entry = entry_of(sheet, name := way.fields[-1])
        label = f"{short(name, 16)} {value_of(view, entry, 10) if entry else ''}".strip()
        offered.append(view.button(label, roll_how(*intent._replace(skill=key_of(state.system, way)))))
    if not (skill or prompt):
        others = [
            Skill(roll)
            for roll in state.system.rolls[not picked.whole :]
            if roll.name not in state.system.attacks or not needs_target(Skill(roll))
        ]
        offered[:0] = [
            view.to(
                "custom.button.other_roll",
                roll_how(*intent._replace(skill=key_of(state.system, one))),
                name=short(one.roll.name, 18),
            )
            for one in others
        ]
    key = "custom.which_second" if picked.fields and ways else "custom.which_field"
    return Page([quoted(view, view.t(key, who=sheet.who), purpose)], offered or refuse("custom.no_numbers"))


@flow.overrides(own_check)
def own_roll(view: CustomView, purpose: str) -> Step:
    mine = view.my_character()
    if called := [check for check in view.state.prompts if mine.id in check.waiting]:
        return roll_how(mine.id, "", called[-1].id)
    if not view.state.system.rolls:
        refuse("custom.no_dice_yet")
    return roll_on(mine.id, "", purpose=phrase(purpose))
