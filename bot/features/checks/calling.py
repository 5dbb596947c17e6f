"""The GM's panel for a check: who, then the skill and the purpose if they matter, and last the difficulty."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.checks import stakes
from bot.language.typed import Typed
from bot.ui.buttons import Go, go
from bot.ui.caller import Caller
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.texts import short
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.refusal import refuse
from rules.core.table import Character

flow = Flow("calling")
_BLANK = Call()


class Calling(StatesGroup):
    who = State()
    several = State()
    terms = State()
    skill = State()
    purpose = State()
    difficulty = State()


@flow.message(ChatCommand("check"))
@stakes.with_stakes
async def check(_: Message, arguments: str, view: AnyView, caller: Caller, replied: int | None) -> Next:
    """For a game that reads no words of its own here."""
    if not view.by_gm:
        return view.presenter.own_check(view, arguments)
    if not (arguments or replied):
        return go(Calling.who)
    text, people = Typed(arguments), view.named(c for c in view.state.characters if c.presence != "gone")
    who, hidden = text.people(people, replied), text.word("words.secretly")
    text.word("words.everyone")
    skills = text.named({name: key for key, name in view.presenter.skills(view).items()})
    number = text.number()
    text.no_stranger(people)
    return Call(who, skills[0] if skills else "", number, text.rest, hidden)


@flow.step(Calling.who)
def who(view: AnyView, call: Call = _BLANK) -> Page | Go:
    """A player who gets here makes a check of their own."""
    if not view.by_gm:
        return view.presenter.own_check(view, call.purpose)
    able = _able(view, call)
    if len(able) == 1:
        return go(Calling.terms, changed(call, characters=(able[0].id,)))
    everyone = changed(call, characters=())
    offered = [
        view.to("button.everyone", go(Calling.terms, everyone)) if view.may(everyone) else None,
        *(
            view.button(view.name(c.name, 18), go(Calling.terms, changed(call, characters=(c.id,))))
            for c in able
        ),
        view.to("button.several", go(Calling.several, everyone)) if len(able) > 2 else None,
    ]
    return Page([view.t("check.who")], offered)


@flow.step(Calling.several)
def several(view: AnyView, call: Call) -> Page:
    ticks = []
    for character in _able(view, call):
        ticked = character.id in call.characters
        others = changed(call, characters=tuple(sorted({*call.characters} ^ {character.id})))
        ticks.append(
            view.to("button.tick", go(Calling.several, others), on=ticked, name=view.name(character.name, 16))
        )
    onward = view.to("button.onward", go(Calling.terms, call)) if call.characters else None
    return Page([view.t("check.several")], ticks, finish=onward)


@flow.step(Calling.terms)
def terms(view: AnyView, call: Call) -> Page | Go:
    if not view.may(call) and _may_call(view, call):
        return go(Calling.skill, call)
    view.require(call)
    presenter, secretly = view.presenter, changed(call, hidden=not call.hidden)
    # In a contest only the other side's total matters.
    difficulties = [] if call.stakes.against else list(presenter.difficulties(view).items())
    usual = difficulties[: presenter.usual_difficulties]
    offered = [
        *(view.button(name, changed(call, difficulty=number)) for number, name in usual),
        None if usual else view.do("button.call_check", call),
        view.to("button.other_difficulty", go(Calling.difficulty, call)) if difficulties != usual else None,
        view.to("button.check_skill", go(Calling.skill, call)) if presenter.skills(view) else None,
        view.to("button.check_purpose", go(Calling.purpose, call)),
        *stakes.ways(view, call),
        view.to("button.check_hidden", go(Calling.terms, secretly), hidden=secretly.hidden)
        if _may_call(view, secretly)
        else None,
    ]
    page = _summary(view, call)
    page += Page([view.t("check.how_hard", hidden=call.hidden) if usual else None], offered)
    return page


@flow.step(Calling.difficulty)
def difficulty(view: AnyView, call: Call) -> Page:
    view.require(call)
    page, offered = _summary(view, call), sorted(view.presenter.difficulties(view).items())
    page += Page(
        [view.t("check.how_hard", hidden=call.hidden)],
        [view.button(name, changed(call, difficulty=number)) for number, name in offered],
    )
    return page


@flow.step(Calling.skill)
def skill(view: AnyView, call: Call) -> Page:
    view.rules.gm_only()
    offered = [
        view.button(short(name, 18), go(Calling.terms, changed(call, skill=key)))
        for key, name in view.presenter.skills(view).items()
        if key != call.skill
    ]
    anything = view.to("button.any_skill", go(Calling.terms, changed(call, skill=""))) if call.skill else None
    return Page([view.t("check.which_skill")], [*offered, anything])


@flow.step(Calling.purpose)
def purpose(view: AnyView, call: Call) -> Page:
    view.rules.gm_only()
    if call.hidden:
        view.secret()
    return Page([view.t("check.ask_purpose")], asks=True)


@flow.message(Calling.purpose, Answer())
async def take_purpose(_: Message, text: str, call: Call, prose: Prose) -> Next:
    return go(Calling.terms, changed(call, purpose=limits.filled(limits.phrase(prose(text)))))


def _summary(view: AnyView, call: Call) -> Page:
    if call.hidden:
        view.secret()
    rollers = stakes.rollers(view, call, *call.characters)
    skill = view.presenter.skills(view).get(call.skill)
    return Page(
        [
            view.t("check.summary", who=rollers or view.t("check.everyone")),
            *stakes.summary(view, call),
            view.t("check.summary_skill", skill=skill) if skill else None,
            view.t("check.summary_purpose", text=call.purpose) if call.purpose else None,
        ]
    )


def _able(view: AnyView, call: Call) -> list[Character]:
    view.rules.gm_only()
    present: list[Character] = [character for character in view.state.characters if character.here]
    return [c for c in present if _may_call(view, changed(call, characters=(c.id,)))] or refuse("nobody")


def _may_call(view: AnyView, call: Call) -> bool:
    """A roll that the GM makes at once may need its skill named first."""
    first = next(iter(view.presenter.skills(view)), "")
    return view.may(call) or view.may(changed(call, skill=call.skill or first))
