"""The GM's panel for a check: who, then the skill and the purpose if they matter, and last the difficulty."""

from collections.abc import Iterator, Sequence

from bot.features.checks import stakes
from bot.features.checks.terms import difficulties_for, own_check, skill_name, skills
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Offered, Page, Step, short
from bot.ui.cards import REACTIONS
from bot.ui.menus import GM_MENU
from rules.core import Character, Event, Who, changed, limits, refuse
from rules.core.cast import Joined
from rules.core.checks import Call
from rules.core.scenes import SceneOpened

flow = Flow()
_BLANK = Call()


@flow.step
def call_whom(view: AnyView, call: Call = _BLANK) -> Page | Step:
    """A player who gets here makes a check of their own."""
    if not view.by_gm:
        return own_check(view, call.purpose)
    able = _able(view, call)
    if len(able) == 1:
        return call_terms(changed(call, characters=(able[0].id,)))
    everyone = changed(call, characters=())
    offered = [
        view.to("button.everyone", call_terms(everyone)) if view.may(everyone) else None,
        *(view.button(view.name(c.name, 18), call_terms(changed(call, characters=(c.id,)))) for c in able),
        view.to("button.several", call_several(everyone)) if len(able) > 2 else None,
    ]
    return Page([view.t("check.who")], offered)


@flow.step
def call_several(view: AnyView, call: Call) -> Page:
    ticks = []
    for character in _able(view, call):
        ticked = character.id in call.characters
        others = changed(call, characters=tuple(sorted({*call.characters} ^ {character.id})))
        ticks.append(
            view.to("button.tick", call_several(others), on=ticked, name=view.name(character.name, 16))
        )
    onward = view.to("button.onward", call_terms(call)) if call.characters else None
    return Page([view.t("check.several")], ticks, finish=onward)


@flow.step
def call_terms(view: AnyView, call: Call) -> Page | Step:
    if not view.may(call) and _may_call(view, call):
        return call_skill(call)
    view.require(call)
    secretly = changed(call, hidden=not call.hidden)
    # In a contest only the other side's total matters.
    usual = {} if call.stakes.against else difficulties_for(view, call.skill, True)
    offered = [
        *(view.button(name, changed(call, difficulty=number)) for number, name in usual.items()),
        None if usual else view.do("button.call_check", call),
        view.to("button.other_difficulty", call_difficulty(call))
        if usual and usual != difficulties_for(view, call.skill, False)
        else None,
        view.to("button.check_skill", call_skill(call)) if skills(view) else None,
        view.to("button.check_purpose", call_purpose(call)),
        *_stakes(view, call),
        view.to("button.check_hidden", call_terms(secretly), hidden=secretly.hidden)
        if _may_call(view, secretly)
        else None,
    ]
    page = _summary(view, call)
    page += Page([view.t("check.how_hard", hidden=call.hidden) if usual else None], offered)
    return page


@flow.step
def call_difficulty(view: AnyView, call: Call) -> Page:
    view.require(call)
    page, offered = _summary(view, call), sorted(difficulties_for(view, call.skill, False).items())
    page += Page(
        [view.t("check.how_hard", hidden=call.hidden)],
        [view.button(name, changed(call, difficulty=number)) for number, name in offered],
    )
    return page


@flow.gm_step
def call_skill(view: AnyView, call: Call) -> Page:
    offered = [
        view.button(short(name, 18), call_terms(changed(call, skill=key)))
        for key, name in skills(view).items()
        if key != call.skill
    ]
    anything = view.to("button.any_skill", call_terms(changed(call, skill=""))) if call.skill else None
    return Page([view.t("check.which_skill")], [*offered, anything])


@flow.gm_step
def call_purpose(view: AnyView, call: Call) -> Page:
    if call.hidden:
        view.secret()
    return Page([view.t("check.ask_purpose")], asks=True)


@flow.answer(call_purpose)
async def take_purpose(req: Request, text: str, call: Call) -> Next:
    return call_terms(changed(call, purpose=limits.filled(limits.phrase(req.prose(text)))))


def _summary(view: AnyView, call: Call) -> Page:
    if call.hidden:
        view.secret()
    rollers = stakes.rollers(view, call, *call.characters)
    skill = skill_name(view, call.skill)
    return Page(
        [
            view.t("check.summary", who=rollers or view.t("check.everyone")),
            *stakes.summary(view, call),
            view.t("check.summary_skill", skill=skill) if skill else None,
            view.t("check.summary_purpose", text=call.purpose) if call.purpose else None,
        ]
    )


def _able(view: AnyView, call: Call) -> list[Character]:
    view.peek.gm_only()
    present: list[Character] = [character for character in view.state.characters if character.here]
    return [c for c in present if _may_call(view, changed(call, characters=(c.id,)))] or refuse("nobody")


def _may_call(view: AnyView, call: Call) -> bool:
    """A roll that the GM makes at once may need its skill named first."""
    first = next(iter(skills(view)), "")
    return view.may(call) or view.may(changed(call, skill=call.skill or first))


@flow.adds(REACTIONS, 30)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    if view.state.characters and any(isinstance(event, Joined | SceneOpened) for event in events):
        yield view.for_gm(view.to("button.check", call_whom()))


@flow.adds(GM_MENU, 30)
def in_gm_menu(view: AnyView) -> Offered:
    yield view.to("button.check", call_whom())._replace(style="" if view.in_fight else "primary")


def _stakes(view: AnyView, call: Call) -> Iterator[Button]:
    if len(call.characters) == 1:
        if _rivals(view, call):
            yield view.to("button.against", call_against(call))
    else:
        together = not call.stakes.together
        yield view.to("button.together", _back(call, together=together, against=0), on=together)
    if view.peek.story.clocks.seen_by(view.reader):
        yield view.to("button.stake_clock", call_clock(call))


@flow.gm_step
def call_against(view: AnyView, call: Call) -> Page:
    offered = [view.button(short(who.name, 18), _back(call, against=who.id)) for who in _rivals(view, call)]
    nobody = view.to("button.no_contest", _back(call, against=0)) if call.stakes.against else None
    return Page([view.t("check.against_whom")], [*offered, nobody])


@flow.gm_step
def call_clock(view: AnyView, call: Call) -> Page:
    offered, clocks = [], view.peek.story.clocks
    for one in clocks.seen_by(view.reader):
        if one.id < one.rival:
            chase = call_terms(changed(call, stakes=stakes.ticking(call.stakes, one)))
            offered.append(
                view.to(
                    "button.stake_chase",
                    chase,
                    first=short(one.name),
                    second=short(clocks.get(one.rival).name),
                )
            )
        elif not (one.rival or one.full):
            offered.append(
                view.to(
                    "button.stake", _back(call, on_failure=one.id), on_success=False, name=short(one.name)
                )
            )
            offered.append(
                view.to("button.stake", _back(call, on_success=one.id), on_success=True, name=short(one.name))
            )
    if call.stakes.on_failure or call.stakes.on_success:
        offered.append(view.to("button.no_clock", _back(call, on_failure=0, on_success=0)))
    return Page([view.t("check.which_clock")], offered)


def _rivals(view: AnyView, call: Call) -> list[Who]:
    present = [character.who for character in view.state.characters if character.here]
    return [who for who in (*stakes.outsiders(view, view.reader), *present) if who.id not in call.characters]


def _back(call: Call, **changes: int | bool) -> Step:
    return call_terms(changed(call, stakes=changed(call.stakes, **changes)))
