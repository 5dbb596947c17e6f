"""Tests of an attribute: the card of one that the GM called, and one that nobody did."""

from collections.abc import Callable
from functools import partial

from bot.features.checks.terms import contest_terms, difficulties, own_check
from bot.features.checks.typed import asks_whom, read_terms, typed_by_player
from bot.features.scenes.panel import scene_settings
from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.language.typed import Typed, says_only
from bot.ui import Button, Flow, Html, Next, Page, joined
from bot.ui.numbers import number_pad
from rules.core import Command, Who, within
from rules.core.checks import Call, CallOff, Check
from rules.core.engine import together
from rules.western.actions import MODIFIER, Declare, MakeTest, VerdictDeclared
from rules.western.checks import RollTest, attribute_of
from rules.western.dice import dice_for_tests
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.table import conscious

flow = Flow()


@flow.question
def question(view: WesternView, check: Check) -> Page:
    fighters, attribute = [view.peek.character(id) for id in check.awaited], attribute_of(check.skill)
    contest, choose = contest_terms(view, check.id), answer_call(check.id)
    head = _head(view, [view.call(f) for f in fighters], check.purpose)
    lines = [head, contest or terms_of_test(view, attribute, check.difficulty)]
    call_off = view.for_gm(view.do("western.button.call_off", CallOff(check.id)))
    if not attribute:
        return Page(lines, [view.to("western.button.choose_attribute", choose), call_off])
    odds = {f.who: "" if contest else words.chance(view, f, attribute, check.difficulty) for f in fighters}
    alike = len(set(odds.values())) == 1
    if not alike:
        each = [view.t("western.check.odds", who=w, odds=o.removeprefix(" · ")) for w, o in odds.items() if o]
        lines.append(view.t("western.check.chances", chances=each))
    roll = view.do("western.button.roll", RollTest(check.id), odds=odds[fighters[0].who] if alike else "")
    spared = any(_spared(view, fighter, attribute) for fighter in fighters)
    for_others = view.for_gm(view.to("western.button.roll_for", choose)) if len(fighters) > 1 else None
    return Page(lines, [roll, view.to("button.other", choose) if spared else for_others, call_off])


@flow.overrides(read_terms)
def typed_terms(view: WesternView, text: Typed) -> Call:
    hidden = text.word("words.secretly")
    attribute = text.one_of({f"words.western.{a}": a for a in ATTRIBUTES})
    modifier = within(text.number() or 0, -MODIFIER, MODIFIER)
    if any(says_only(text.rest, f"words.western.{area}") for area in ("grit", "gunplay")):
        text.done("western.usage.check")
    if says_only(text.rest, "words.western.filler"):
        text.rest = ""
    return Call((), attribute or "", modifier, hidden=hidden)


@flow.overrides(typed_by_player)
def typed_test(view: WesternView, call: Call, text: Typed) -> Next:
    text.no_stranger(view.nameable())
    ids = call.characters or (view.my_character().id,)
    attribute, modifier = attribute_of(call.skill), call.difficulty or 0
    # Only the panel can ask whether the test is against the unarmed target.
    if attribute and not _spared(view, view.peek.character(ids[0]), attribute):
        return together(*(MakeTest(id, attribute, modifier, call.hidden, purpose=text.rest) for id in ids))
    return own_test(ids[0], modifier, call.hidden, attribute, text.rest)


@flow.overrides(difficulties)
def modifiers(view: WesternView, usual: bool) -> dict[int, str]:
    offered = (0, 2, -2, -4) if usual else range(-5, 6)
    return {
        n: view.label("western.button.modifier_is" if n else "western.button.no_modifier", n=n)
        for n in offered
    }


@flow.step
def answer_call(view: WesternView, prompt: int, character: int = 0) -> Page:
    check = view.peek.prompt(prompt, Check)
    rollers = view.answerable([character] if character in check.awaited else check.awaited)
    if len(rollers) > 1:
        return words.choose(view, "western.check.for_whom", rollers, lambda id: answer_call(prompt, id))
    fighter, attribute, contest = rollers[0], attribute_of(check.skill), contest_terms(view, prompt)
    terms = contest or terms_of_test(view, attribute, check.difficulty)
    roll = partial(RollTest, prompt, fighter.id)
    rolls = _rolls(view, fighter, attribute, check.difficulty, roll, with_odds=not contest)
    return Page([_head(view, fighter.who, check.purpose), terms], rolls)


@flow.step
def own_test(
    view: WesternView,
    character: int = 0,
    modifier: int = 0,
    hidden: bool = False,
    attribute: Attribute | None = None,
    purpose: str = "",
) -> Page:
    within(modifier, -MODIFIER, MODIFIER)
    terms = (modifier, hidden, attribute, purpose)
    if view.by_gm and not character:
        return words.choose(
            view, "western.check.for_whom", view.state.standing, lambda id: own_test(id, *terms)
        )
    fighter = conscious(view.peek.own(character) if character else view.my_character())
    rolls = _rolls(
        view,
        fighter,
        attribute,
        modifier,
        lambda a, foe: MakeTest(fighter.id, a, modifier, hidden, foe, purpose),
    )
    return Page(
        [_head(view, fighter.who, purpose), terms_of_test(view, attribute, modifier)],
        [*rolls, view.to("western.button.modifier", pick_modifier(fighter.id, *terms))],
    )


@flow.step
def pick_modifier(
    view: WesternView, character: int, modifier: int, hidden: bool, attribute: Attribute | None, purpose: str
) -> Page:
    def with_modifier(_: str, n: int) -> Button:
        return view.to("western.button.modifier_is", own_test(character, n, hidden, attribute, purpose), n=n)

    pad = number_pad(view, range(-MODIFIER, MODIFIER + 1), modifier, with_modifier)
    return Page([view.t("western.check.modifier")], pad)


@flow.gm_step
def declare_verdict(view: WesternView) -> Page:
    verdicts = [view.do("western.button.declare", Declare(passed), passed=passed) for passed in (True, False)]
    # Whether one is waiting may be a secret, so in the group the way to drop it is always there.
    undo = Button(view.label("western.button.undeclare"), Declare())
    return Page(
        [view.t("western.check.verdict")],
        [*verdicts, undo if view.state.verdicts or not view.actor.behind_screen else None],
    )


def terms_of_test(view: WesternView, attribute: Attribute | None, modifier: int) -> Html:
    return view.t(
        "western.check.terms",
        dice=view.t(f"western.dice.{dice_for_tests(view.state.house)[0]}"),
        attribute=view.t(f"western.value.{attribute}" if attribute else "western.check.any"),
        modifier=view.t("western.term.modifier", n=modifier) if modifier else "",
        target=view.state.house.target,
    )


def _head(view: WesternView, who: Who | list[Html], purpose: str) -> Html:
    return joined([view.t("western.prompt.check", who=who), purpose], ": ")


def _rolls(
    view: WesternView,
    fighter: Fighter,
    named: Attribute | None,
    modifier: int,
    roll: Callable[[Attribute, int], Command],
    *,
    with_odds: bool = True,
) -> list[Button | None]:
    def button(key: str, attribute: Attribute, foe: int = 0, name: str = "") -> Button | None:
        qualm = fighter.qualm(attribute, view.state.turn, foe) if foe else 0
        odds = words.chance(view, fighter, attribute, modifier + qualm) if with_odds else ""
        return view.do(key, roll(attribute, foe), value=attribute, name=view.name(name), odds=odds)

    attributes = [named] if named else ATTRIBUTES
    return [button("western.button.attribute", a) for a in attributes] + [
        button("western.button.against", a, foe.id, foe.name)
        for a in attributes
        for foe in _spared(view, fighter, a)
    ]


def _spared(view: WesternView, fighter: Fighter, attribute: Attribute) -> list[Fighter]:
    """The unarmed against whom this attribute is lower."""
    return [f for f in view.state.characters if f.here and fighter.qualm(attribute, view.state.turn, f.id)]


flow.overrides(asks_whom)(lambda view: True)
flow.overrides(own_check)(lambda view, purpose: own_test(purpose=purpose))
flow.overrides(scene_settings)(
    lambda view: Page(buttons=[view.to("western.button.verdict", declare_verdict())])
)
flow.variant(VerdictDeclared, lambda event: "" if event.verdicts else "none")
explained(flow, "test", VerdictDeclared)
