"""Tests of an attribute: the card of one that the GM called, and one that nobody did."""

from collections.abc import Callable
from typing import Literal

from aiogram.types import Message

from bot.features.checks.calling import Calling
from bot.features.checks.stakes import contest_terms, with_stakes
from bot.features.declarations.hearing import declared_by_check, on_replied_words
from bot.games.western import words
from bot.games.western.states import Trial
from bot.games.western.typed import people
from bot.games.western.words import WesternView
from bot.language.typed import says_only
from bot.ui.buttons import Button, go
from bot.ui.caller import Caller
from bot.ui.filters import AtTable, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.numbers import number_pad
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from rules.core.checks import Call
from rules.core.engine import together
from rules.core.move import Command
from rules.core.refusal import within
from rules.western.actions import MODIFIER, Declare, MakeTest
from rules.western.checks import CallOff, RollCheck
from rules.western.prompts import Check
from rules.western.state import ATTRIBUTES, Attribute, Fighter
from rules.western.table import conscious

flow = Flow("western.check")


def question(view: WesternView, check: Check) -> Page:
    fighters, attribute = [view.rules.character(id) for id in check.awaited], check.attribute
    head = joined([view.t("western.prompt.check", who=[view.call(f) for f in fighters]), check.purpose], ": ")
    contest = contest_terms(view, check.id)
    page = Page([head, contest or terms_of_test(view, attribute, check.modifier)])
    choose = go(Trial.called, check.id)
    if attribute:
        odds = {f.who: "" if contest else words.chance(view, f, attribute, check.modifier) for f in fighters}
        alike = len(set(odds.values())) == 1
        if not alike:
            each = [
                view.t("western.check.odds", who=who, odds=o.removeprefix(" · "))
                for who, o in odds.items()
                if o
            ]
            page.lines.append(view.t("western.check.chances", chances=each))
        spared = any(_spared(view, fighter, attribute) for fighter in fighters)
        for_others = view.for_gm(view.to("western.button.roll_for", choose)) if len(fighters) > 1 else None
        buttons = [
            view.do("western.button.roll", RollCheck(check.id), odds=odds[fighters[0].who] if alike else ""),
            view.to("button.other", choose) if spared else for_others,
        ]
    else:
        buttons = [view.to("western.button.choose_attribute", choose)]
    page += Page(buttons=[*buttons, view.for_gm(view.do("western.button.call_off", CallOff(check.id)))])
    return page


@flow.message(ChatCommand("check"), AtTable("western"))
@with_stakes
async def typed_check(
    _: Message, caller: Caller, view: WesternView, arguments: str, replied: int | None
) -> Next:
    """The GM calls a test, and a player makes their own. Words that are nothing else are its purpose."""
    if declared := declared_by_check(view, arguments):
        return declared
    text, named = people(view, arguments, replied if view.by_gm else None)
    hidden = text.word("words.secretly")
    attribute = text.one_of({f"words.western.{a}": a for a in ATTRIBUTES})
    modifier = within(text.number() or 0, -MODIFIER, MODIFIER)
    if any(says_only(text.rest, f"words.western.{area}") for area in ("grit", "gunplay")):
        text.done("western.usage.check")
    text.no_stranger(view.named(view.state.characters))
    purpose = "" if says_only(text.rest, "words.western.filler") else text.rest
    if view.by_gm:
        call = Call(tuple(fighter.id for fighter in named), attribute or "", modifier, purpose, hidden)
        call = on_replied_words(view, caller.origin, replied, call)
        return (
            call
            if call.characters and (call.skill or not hidden)
            else go(Calling.terms if call.characters else Calling.who, call)
        )
    fighter = named[0] if named else view.my_character()
    # Only the panel can ask whether the test is against the unarmed target.
    if attribute and not _spared(view, fighter, attribute):
        return together(
            *(MakeTest(f.id, attribute, modifier, hidden, 0, purpose) for f in named or [fighter])
        )
    return go(Trial.own, fighter.id, modifier, hidden, attribute or "", purpose)


@flow.step(Trial.called)
def answer_call(view: WesternView, prompt: int, character: int = 0) -> Page:
    check = view.rules.prompt(prompt, Check)
    rollers = view.answerable([character] if character in check.awaited else check.awaited)
    if len(rollers) > 1:
        return Page(
            [view.t("western.check.for_whom")],
            words.choose(view, rollers, lambda id: go(Trial.called, prompt, id)),
        )
    fighter, contest = rollers[0], contest_terms(view, prompt)
    return Page(
        [
            joined([view.t("western.prompt.check", who=fighter.who), check.purpose], ": "),
            contest or terms_of_test(view, check.attribute, check.modifier),
        ],
        _rolls(
            view,
            fighter,
            check.attribute,
            check.modifier,
            lambda a, foe: RollCheck(prompt, fighter.id, a, foe),
            with_odds=not contest,
        ),
    )


@flow.step(Trial.own)
def own_test(
    view: WesternView,
    character: int = 0,
    modifier: int = 0,
    hidden: bool = False,
    attribute: Attribute | Literal[""] = "",
    purpose: str = "",
) -> Page:
    within(modifier, -MODIFIER, MODIFIER)
    if view.by_gm and not character:
        everyone = words.choose(
            view, view.state.standing, lambda id: go(Trial.own, id, modifier, hidden, attribute, purpose)
        )
        return Page([view.t("western.check.for_whom")], everyone)
    fighter = conscious(view.rules.own(character) if character else view.my_character())
    rolls = _rolls(
        view,
        fighter,
        attribute or None,
        modifier,
        lambda a, foe: MakeTest(fighter.id, a, modifier, hidden, foe, purpose),
    )
    return Page(
        [
            joined([view.t("western.prompt.check", who=fighter.who), purpose], ": "),
            terms_of_test(view, attribute or None, modifier),
        ],
        [
            *rolls,
            view.to(
                "western.button.modifier",
                go(Trial.modifier, fighter.id, modifier, hidden, attribute, purpose),
            ),
        ],
    )


@flow.step(Trial.modifier)
def choose_modifier(
    view: WesternView, character: int, modifier: int, hidden: bool, attribute: str, purpose: str
) -> Page:
    def with_modifier(_: str, n: int) -> Button:
        return view.to(
            "western.button.modifier_is", go(Trial.own, character, n, hidden, attribute, purpose), n=n
        )

    return Page(
        [view.t("western.check.modifier")],
        number_pad(view, range(-MODIFIER, MODIFIER + 1), modifier, with_modifier),
    )


@flow.step(Trial.verdict)
def declare_verdict(view: WesternView) -> Page:
    view.rules.gm_only()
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
        dice=words.test_dice(view),
        attribute=view.t(f"western.value.{attribute}" if attribute else "western.check.any"),
        modifier=view.t("western.term.modifier", n=modifier) if modifier else "",
        target=view.state.house.target,
    )


def _rolls(
    view: WesternView,
    fighter: Fighter,
    named: Attribute | None,
    modifier: int,
    roll: Callable[[Attribute, int], Command],
    *,
    with_odds: bool = True,
) -> list[Button | None]:
    attributes, turn = [named] if named else ATTRIBUTES, view.state.turn

    def odds(attribute: Attribute, more: int = 0) -> str:
        return words.chance(view, fighter, attribute, modifier + more) if with_odds else ""

    plain = [view.do("western.button.attribute", roll(a, 0), value=a, odds=odds(a)) for a in attributes]
    return plain + [
        view.do(
            "western.button.against",
            roll(a, foe.id),
            value=a,
            name=view.name(foe.name),
            odds=odds(a, fighter.qualm(a, turn, foe.id)),
        )
        for a in attributes
        for foe in _spared(view, fighter, a)
    ]


def _spared(view: WesternView, fighter: Fighter, attribute: Attribute) -> list[Fighter]:
    """The unarmed against whom this attribute is lower."""
    return [f for f in view.state.characters if f.here and fighter.qualm(attribute, view.state.turn, f.id)]
