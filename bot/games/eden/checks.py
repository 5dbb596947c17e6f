"""A check's typed terms, and the card of one that waits for its rolls."""

from bot.features.checks.terms import contest_terms, own_check, skills
from bot.features.checks.typed import read_terms, typed_by_player
from bot.games.eden import words
from bot.games.eden.rolling import Intent, pick_skill, roll_options
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui import Flow, Html, Next, Page, Step, joined, said
from bot.ui.lines import quoted
from rules.core import Command, refuse, within
from rules.core.checks import Call, CalledOff, CallOff, Check, CheckCalled
from rules.core.limits import phrase
from rules.eden.checks import BarSkills, Favour, Favoured, FreezeCalled, SkillsBarred, takes_skills, trained
from rules.eden.prompts import Freeze
from rules.eden.state import HARDEST, Hero

flow = Flow()


@flow.step
def my_check(view: EdenView, prompt: int, push: bool = False) -> Command | Step:
    hero, *others = view.answerable(view.peek.prompt(prompt, Check).waiting)
    return check_for_whom(prompt) if others else Intent("called", hero.id, prompt).usual(view, push)


@flow.overrides(read_terms)
def typed_terms(view: EdenView, text: Typed) -> Call:
    skill = next(iter(text.named({name: key for key, name in skills(view).items()})), "")
    named = {f"words.eden.{name}": n for name, n in words.named_difficulties(view.state.house).items()}
    number = text.number()
    difficulty = text.one_of(named) if number is None else within(number, 1, HARDEST)
    return Call((), skill, difficulty, hidden=view.by_gm and text.word("words.secretly"))


@flow.overrides(typed_by_player)
def typed_roll(view: EdenView, call: Call, text: Typed) -> Next:
    """It rolls at once only if every word is understood and no stress is spent unasked."""
    if call.difficulty or call.characters not in ((), (view.my_character().id,)):
        refuse("eden.usage.own_check")
    skill = int(call.skill) if call.skill else None
    push = text.word("words.eden.push")
    roll = own_roll(view, view.my_character(), text.rest)
    if skill is None:
        return pick_skill(roll)
    return roll_options(roll, skill) if text.rest or roll.overcomes(view) else roll.move(view, skill, push)


def own_roll(view: EdenView, hero: Hero, reason: str = "") -> Intent:
    """The check that the GM has called for this hero, or else one at the scene's difficulty."""
    called = [check for check in view.peek.prompts(Check) if hero.id in check.waiting]
    return (
        Intent("called", hero.id, called[-1].id) if called else Intent("act", hero.id, reason=phrase(reason))
    )


@flow.question
def question(view: EdenView, check: Check | Freeze) -> Page:
    t, rolls = view.t, [Intent("called", hero, check.id) for hero in check.waiting]
    key = "freeze" if isinstance(check, Freeze) else "purposed" if check.purpose else "plain"
    needed = contest_terms(view, check.id) or _needed(view, check.difficulty)
    title = t(f"eden.check.{key}", who=words.calls(view, check.waiting), reason=check.purpose)
    page, choose = Page([title, joined([needed, _about_skills(view, check)], " ")]), check_for_whom(check.id)
    if not check.skill and takes_skills(check):
        page += Page([], [view.to("eden.button.choose_and_roll", choose)])
    elif len(rolls) == 1:
        skill = rolls[0].usual_skill(view)
        other = view.to("button.other", choose) if rolls[0].has_choice_of_skill(view) else None
        page += Page(rolls[0].explained(view, skill), [*rolls[0].buttons(view, skill), other])
    else:
        page += _for_several(view, check, rolls)
    page += Page([], [view.for_gm(view.to("eden.button.check_terms", check_for_gm(check.id)))])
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
    if not check.skill:
        return None if isinstance(check, Freeze) else view.t("eden.check.any_skill")
    name = skills(view)[check.skill]
    if len(check.waiting) > 1:
        return view.t("eden.check.skill", skill=name)
    untrained = trained(view.peek.character(check.waiting[0]), check.skill) is None
    return view.t("eden.check.untrained", skill=name) if untrained else None


def _for_several(view: EdenView, check: Check, rolls: list[Intent]) -> Page:
    lines, pushes = [], False
    for roll in rolls:
        pushed = view.may(roll.usual(view, True))
        pushes |= pushed
        parts = [
            view.t("eden.check.chance", who=view.peek.character(roll.hero).who, odds=roll.chance(view)),
            view.t("eden.check.pushed_chance", odds=roll.chance(view, True)) if pushed else None,
            view.t("eden.overcoming") if roll.overcomes(view) else None,
        ]
        lines += [] if roll.contested(view) else [joined(parts)]
    offered = [
        view.to("eden.button.roll_mine", my_check(check.id)),
        view.to("eden.button.push_mine", my_check(check.id, True)) if pushes else None,
        view.to("button.other", check_for_whom(check.id)),
    ]
    price = view.t("eden.price.push_each", cost=view.state.house.push_cost) if pushes else None
    return Page([*lines, price], offered)


@flow.step
def check_for_whom(view: EdenView, prompt: int) -> Page | Step:
    heroes = view.answerable(view.peek.prompt(prompt, Check).waiting)
    return words.for_whom(view, {h.who: pick_skill(Intent("called", h.id, prompt)) for h in heroes})


@flow.gm_step
def check_for_gm(view: EdenView, prompt: int) -> Page:
    heroes = map(view.peek.character, view.peek.prompt(prompt, Check).waiting)
    offered = [
        *(view.do("eden.button.favour_for", Favour(hero.id), name=view.name(hero.name)) for hero in heroes),
        view.do("eden.button.bar_skills", BarSkills(prompt)),
        view.do("eden.button.call_off", CallOff(prompt)),
    ]
    return Page([view.t("eden.check.for_gm")], offered)


flow.overrides(own_check)(lambda view, purpose: pick_skill(own_roll(view, view.my_character(), purpose)))


@flow.line
def called(view: EdenView, event: CheckCalled | FreezeCalled) -> Html:
    told = view.t(
        "event.eden.CheckCalled", who=event.who, difficulty=words.difficulty(view, event.difficulty)
    )
    return quoted(view, told, event.purpose)


@flow.line
def called_off(view: EdenView, event: CalledOff) -> Html:
    return said(view, event)


flow.events(CheckCalled, rule="check")
flow.events(FreezeCalled, rule="trauma", role="restated")
flow.events(Favoured, rule="bonus")
flow.events(SkillsBarred, rule="skills")
