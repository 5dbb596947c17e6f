"""/check, and the card of a check that waits for its rolls."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.checks.calling import Calling
from bot.features.checks.stakes import contest_terms, with_stakes
from bot.features.declarations.hearing import declared_by_check, on_replied_words, replied_declaration
from bot.games.eden import words
from bot.games.eden.rolling import EdenRoll, Roll
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui.buttons import Go, go
from bot.ui.caller import Caller
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from bot.ui.view import Shortcut
from rules.core.checks import Call
from rules.core.limits import phrase
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.eden.attempts import stress_cost
from rules.eden.checks import BarSkills, CallOff, Favour
from rules.eden.prompts import Check
from rules.eden.state import HARDEST, SKILLS, Hero

flow = Flow("eden.checks")


class EdenCheck(StatesGroup):
    who = State()
    gm = State()


@flow.shortcut
class MyCheck(Shortcut):
    prompt: int
    push: bool = False

    def move(self, view: EdenView) -> Command | Go:
        hero, *others = view.answerable(view.rules.prompt(self.prompt, Check).waiting)
        return (
            go(EdenCheck.who, self.prompt)
            if others
            else Roll("called", hero.id, self.prompt).usual(view, self.push)
        )


@flow.message(ChatCommand("check"))
@with_stakes
async def check(_: Message, caller: Caller, arguments: str, view: EdenView, replied: int | None) -> Next:
    if view.by_gm and not (arguments or replied or replied_declaration(view, caller.origin)):
        return go(Calling.who)
    if declared := declared_by_check(view, arguments):
        return declared
    text, people = Typed(arguments), words.nameable(view)
    heroes = text.people(people, replied if view.by_gm else None)
    skill = next(iter(text.named({words.skill(view, skill): skill for skill in SKILLS})), None)
    named = {f"words.eden.{name}": n for name, n in words.named_difficulties(view.state.house).items()}
    number = text.number()
    difficulty = text.one_of(named) if number is None else within(number, 1, HARDEST)
    if not view.by_gm:
        if difficulty or heroes not in ((), (view.my_character().id,)):
            refuse("eden.usage.own_check")
        return _typed_by_player(view, text, skill)
    hidden = text.word("words.secretly")
    everyone = text.word("words.everyone")
    text.no_stranger(people)
    call = Call(heroes, "" if skill is None else str(skill), difficulty, text.rest, hidden)
    if not (heroes or everyone) and caller.origin.replies_to_another:
        # Somebody was meant, who has no character.
        return go(Calling.who, call)
    return on_replied_words(view, caller.origin, replied, call)


def _typed_by_player(view: EdenView, text: Typed, skill: int | None) -> Next:
    """It rolls at once only if every word is understood and no stress is spent unasked."""
    push = text.word("words.eden.push")
    roll = own_roll(view, view.my_character(), text.rest)
    if skill is None:
        return go(EdenRoll.skill, roll)
    return (
        go(EdenRoll.options, roll, skill)
        if text.rest or roll.overcomes(view)
        else roll.move(view, skill, push)
    )


def own_roll(view: EdenView, hero: Hero, reason: str = "") -> Roll:
    """The check that the GM has called for this hero, or else one at the scene's difficulty."""
    called = [check for check in view.rules.prompts(Check) if hero.id in check.waiting]
    return Roll("called", hero.id, called[-1].id) if called else Roll("act", hero.id, reason=phrase(reason))


def question(view: EdenView, check: Check) -> Page:
    t, rolls = view.t, [Roll("called", hero, check.id) for hero in check.waiting]
    key = "freeze" if check.freeze else "purposed" if check.reason else "plain"
    called = [view.call(view.rules.character(hero)) for hero in check.waiting]
    page = Page(
        [
            t(f"eden.check.{key}", who=called, reason=check.reason),
            joined(
                [
                    contest_terms(view, check.id) or _needed(view, check.difficulty),
                    _about_skills(view, check),
                ],
                " ",
            ),
        ]
    )
    choose = go(EdenCheck.who, check.id)
    if check.skill is None and not (check.skills_barred or check.freeze):
        page += Page([], [view.to("eden.button.choose_and_roll", choose)])
    elif len(rolls) == 1:
        skill = rolls[0].usual_skill(view)
        other = view.to("button.other", choose) if rolls[0].has_choice_of_skill(view) else None
        page += Page(rolls[0].explained(view, skill), [*rolls[0].buttons(view, skill), other])
    else:
        page += _for_several(view, check, rolls)
    page += Page([], [view.for_gm(view.to("eden.button.check_terms", go(EdenCheck.gm, check.id)))])
    return page


def _needed(view: EdenView, number: int) -> Html:
    name = words.difficulty_name(view, number)
    if not name:
        return view.t("eden.check.number", number=number)
    return view.t(
        "eden.check.difficulty", name=view.label(f"eden.difficulty_name.{name}").capitalize(), number=number
    )


def _about_skills(view: EdenView, check: Check) -> Html | None:
    if check.skills_barred:
        return view.t("eden.check.no_skills")
    if check.skill is None:
        return None if check.freeze else view.t("eden.check.any_skill")
    name = words.skill(view, check.skill)
    if len(check.waiting) > 1:
        return view.t("eden.check.skill", skill=name)
    return (
        None
        if check.skill in view.rules.character(check.waiting[0]).skills
        else view.t("eden.check.untrained", skill=name)
    )


def _for_several(view: EdenView, check: Check, rolls: list[Roll]) -> Page:
    lines, pushes = [], False
    for roll in rolls:
        pushed = view.may(roll.usual(view, True))
        pushes |= pushed
        parts = [
            view.t("eden.check.chance", who=view.rules.character(roll.hero).who, odds=roll.chance(view)),
            view.t("eden.check.pushed_chance", odds=roll.chance(view, True)) if pushed else None,
            view.t("eden.overcoming") if roll.overcomes(view) else None,
        ]
        lines += [] if roll.contested(view) else [joined(parts)]
    offered = [
        view.to("eden.button.roll_mine", MyCheck(check.id)),
        view.to("eden.button.push_mine", MyCheck(check.id, True)) if pushes else None,
        view.to("button.other", go(EdenCheck.who, check.id)),
    ]
    return Page(
        [*lines, view.t("eden.price.push_each", cost=stress_cost(view.state, True)) if pushes else None],
        offered,
    )


@flow.step(EdenCheck.who)
def who(view: EdenView, prompt: int) -> Page | Go:
    heroes = view.answerable(view.rules.prompt(prompt, Check).waiting)
    return words.for_whom(view, {h.who: go(EdenRoll.skill, Roll("called", h.id, prompt)) for h in heroes})


@flow.step(EdenCheck.gm)
def for_gm(view: EdenView, prompt: int) -> Page:
    view.rules.gm_only()
    heroes = map(view.rules.character, view.rules.prompt(prompt, Check).waiting)
    offered = [
        *(view.do("eden.button.favour_for", Favour(hero.id), name=view.name(hero.name)) for hero in heroes),
        view.do("eden.button.bar_skills", BarSkills(prompt)),
        view.do("eden.button.call_off", CallOff(prompt)),
    ]
    return Page([view.t("eden.check.for_gm")], offered)
