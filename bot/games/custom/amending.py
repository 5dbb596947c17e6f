"""What can be done about a roll: the GM's amendments, and what its player may still spend on it."""

from collections.abc import Sequence

from bot.features.lookup.books import show_section
from bot.games.custom import words
from bot.games.custom.results import last_roll
from bot.games.custom.words import CustomView
from bot.play.request import Request
from bot.ui import Button, Flow, Next, Offered, Page, Step, short
from bot.ui.cards import REACTIONS
from bot.ui.menus import GM_MENU, MENU
from bot.ui.waiting import RENEWAL
from rules.core import Event, by_id, refuse
from rules.custom.amending import AddToRoll, BoostAfter, Enforce, RuleOutcome, ThrowAgain, attempt_of
from rules.custom.attempts import Tested, band_of, scope_after
from rules.custom.skills import find_skill, skill_of
from rules.custom.state import Attempt

flow = Flow()


@flow.gm_step
def amend_which(view: CustomView) -> Page | Step:
    attempts = _amendable(view) or refuse("custom.too_old")
    if len(attempts) == 1:
        return amend_roll(attempts[0].id)
    offered = [view.button(short(_title(view, one), 40), amend_roll(one.id)) for one in reversed(attempts)]
    return Page([view.t("custom.amend_which")], offered)


@flow.gm_step
def amend_roll(view: CustomView, attempt: int) -> Page:
    found = attempt_of(view.peek, attempt)
    if found.hidden:
        view.secret()
    roll = skill_of(view.state, found.terms.skill).roll
    steps = (-5, 5, -10, 10) if 100 in roll.dice else (1, -1, 2, -2)
    offered = [
        *(view.do("custom.button.add", AddToRoll(attempt, n), n=n) for n in steps),
        view.do("custom.button.again", ThrowAgain(attempt)),
        view.do("custom.button.enforce", Enforce(attempt)),
        *(
            view.do("custom.button.rule_outcome", RuleOutcome(attempt, n), name=short(band.name, 22))
            for n, band in enumerate(roll.bands)
        ),
    ]
    due = (
        []
        if found.enforced
        else words.effects(view.t, band_of(roll, found).effects, scope_after(view.peek, found))
    )
    lines = [
        view.t("custom.amend", title=_title(view, found), total=found.thrown[0].total + found.added),
        view.t("custom.not_enforced", effects=due) if due else None,
    ]
    return Page(lines, offered)


@flow.step
def after_roll(view: CustomView, attempt: int) -> Page:
    found = attempt_of(view.peek, attempt)
    view.peek.own(found.terms.character)
    page = Page(
        [view.t("custom.after_roll", title=_title(view, found), total=found.thrown[0].total + found.added)]
    )
    for n, boost in enumerate(skill_of(view.state, found.terms.skill).roll.boosts):
        if way := view.do("custom.button.boost", BoostAfter(attempt, n), name=short(boost.name, 20)):
            page += Page([words.boost_line(view, found.terms, boost)], [way])
    return page if page.buttons else refuse("settled")


def _way_after(view: CustomView, attempt: Attempt) -> Button | None:
    """Its price is on the panel, so the card only leads there."""
    skill = find_skill(view.state, attempt.terms.skill)
    sheet = by_id(view.state.characters, attempt.terms.character)
    boosts = skill.roll.boosts if skill and sheet and sheet.player else ()
    left = [boost for n, boost in enumerate(boosts) if boost.after and view.may(BoostAfter(attempt.id, n))]
    if len(left) == 1:
        return view.to("custom.button.boost_after", after_roll(attempt.id), name=short(left[0].name, 18))
    return view.to("custom.button.boosts_after", after_roll(attempt.id)) if left else None


def _amendable(view: CustomView) -> list[Attempt]:
    return [attempt for attempt in view.state.attempts if _is_amendable(view, attempt)]


def _is_amendable(view: CustomView, attempt: Attempt) -> bool:
    """Not once its field has been erased."""
    return (view.actor.behind_screen or not attempt.hidden) and bool(
        find_skill(view.state, attempt.terms.skill)
    )


def _title(view: CustomView, attempt: Attempt) -> str:
    skill = skill_of(view.state, attempt.terms.skill)
    outcome = "" if attempt.contest and not skill.roll.under else band_of(skill.roll, attempt).name
    return " · ".join(filter(None, (attempt.name, words.skill_title(view.state, skill), outcome)))


@flow.adds(REACTIONS, 10)
def reactions(view: CustomView, events: Sequence[Event]) -> Offered:
    if not ((rolled := last_roll(events)) and (attempt := by_id(view.state.attempts, rolled.attempt))):
        return
    if not _is_amendable(view, attempt):
        return
    yield _way_after(view, attempt)
    if attempt.hidden and view.may(Enforce(attempt.id)):
        yield view.to("custom.button.its_effects", amend_roll(attempt.id))
    else:
        alone = sum(isinstance(event, Tested) for event in events) == 1
        yield view.for_gm(view.to("custom.button.amend", amend_roll(attempt.id) if alone else amend_which()))
    if view.state.system.edition and not view.in_fight:
        yield view.to("button.rule", rule_of(attempt.terms.skill.partition("-")[0]))


@flow.action
async def rule_of(req: Request, roll: str) -> Next:
    return show_section(skill_of(req.view.state, roll).roll.heading)


@flow.adds(MENU, 12)
def in_menu(view: CustomView) -> Offered:
    own = {sheet.id for sheet in view.table.played_by(view.actor.id)}
    last = [one for one in _amendable(view) if one.terms.character in own and not one.hidden][-1:]
    yield from (_way_after(view, attempt) for attempt in last)


@flow.adds(GM_MENU, 12)
def in_gm_menu(view: CustomView) -> Offered:
    yield view.to("custom.button.amend", amend_which()) if _amendable(view) else None


for kind in (AddToRoll, RuleOutcome, ThrowAgain, Enforce):
    flow.add(RENEWAL, lambda move: amend_roll(move.attempt), key=kind)
flow.add(RENEWAL, lambda move: after_roll(move.attempt), key=BoostAfter)
