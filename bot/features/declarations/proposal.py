"""A declaration's card, which proposes a way to play it, and the panels behind the card."""

from collections.abc import Sequence
from functools import partial

from bot.features.checks.calling import call_terms
from bot.features.declarations.deeds import Choice, Deed, Meaning, Proposal, other_actions, own_skills
from bot.features.declarations.fitting import fitting_skills
from bot.features.declarations.meaning import called_checks, meaning_of, propose
from bot.features.declarations.reading import read
from bot.features.settings.menu import SETTINGS
from bot.play.request import AFTERMATH, Request
from bot.ui import AnyView, Button, Flow, Html, Offered, Page, Step, questions
from bot.ui.cards import MOST_BUTTONS
from bot.ui.questions import FOLLOW_UP, ONWARD
from bot.ui.waiting import RENEWAL, present_question
from rules.core import AnyMove, Command, Event, changed, refuse
from rules.core.checks import Call
from rules.core.engine import Outcome, answering_for
from rules.core.scenes import SceneOpened
from rules.core.story.declarations import (
    AllowRoll,
    Declared,
    RollAllowed,
    SetRollsWait,
    WaiveRoll,
    WithdrawDeclaration,
    fulfil,
)
from rules.core.things import Declaration

flow = Flow()
_ON_A_CARD = 3


class _Fulfil(Command):
    """A game's move that also closes the declaration. No button carries it."""

    declaration: int
    choice: Choice
    deed: Command

    def play(self, move: AnyMove) -> None:
        fulfil(move, self.declaration)
        self.deed.play(move)

    def promise(self, move: AnyMove) -> object:
        return (self.deed.promise(move),)


@flow.step
def do_deed(view: AnyView, id: int, kind: str, about: int, skill: str, way: int = 0) -> Command | Step:
    (declaration, deed, _), choice = _read(view, id), Choice(kind, about, skill)
    _may_roll(view, declaration)
    ways = propose(view, deed, choice).ways
    payload = next((one.payload for n, one in enumerate(ways) if one and n == way), None)
    if isinstance(payload, Command):
        return _Fulfil(id, choice, payload)
    return payload or deed_choice(id, *choice)


def card(view: AnyView, id: int) -> Page:
    return _card(view, id)[0]


def way_agreed_to(view: AnyView, id: int, reply: str) -> str | None:
    """The label of the button that this yes stands for, if the card asks for one. It may add a push."""
    page, awaits_yes = _card(view, id, reply)
    return page.buttons[0].label if awaits_yes else None


def _card(view: AnyView, id: int, reply: str = "") -> tuple[Page, bool]:
    """With whether it asks a question that a yes can answer."""
    declaration, deed, meaning = _read(view, id)
    deed = deed._replace(text=f"{deed.text}. {reply}") if reply else deed
    proposals = {choice: propose(view, deed, choice) for choice in meaning.choices[:_ON_A_CARD]}
    # Two skills that are both untrained come to one roll, which is offered once.
    legal = {tuple(one.ways): (choice, one) for choice, one in reversed(proposals.items()) if any(one.ways)}
    listed = [pair for pair in proposals.items() if pair in legal.values()]
    if declaration.held and listed:
        return _held(view, declaration, listed[0][1] if meaning.sure else None), False
    other = view.to("button.other", deed_choices(id))
    gm = view.for_gm(view.to("button.gm_menu", deed_for_gm(id)))
    if not proposals:
        return Page([meaning.line or view.t("declared.unknown")], [_way_on(view), other, gm]), False
    choice, best = next(iter(proposals.items()))
    if not any(best.ways) and (meaning.sure or not listed):
        return Page(best.lines, [_way_on(view), other, gm]), False
    if meaning.sure:
        lines = [*best.lines, view.t("declared.so") if best.at_once else None]
        return Page(lines, [*_ways(id, choice, best)[:2], other, gm]), best.at_once
    checks = len(listed) == 1 or all(choice.kind in ("act", "called") for choice in proposals)
    offered = [_listed(id, *pair, at_once=True) for pair in listed[: _ON_A_CARD - checks]]
    no_roll = view.do("button.waive_roll", WaiveRoll(id)) if checks else None
    # A less likely reading must not pass for the move that the rules refuse.
    why_not = () if any(best.ways) or meaning.line else best.lines
    asked = "declared.instead" if why_not else "declared.unsure" if listed[1:] else "declared.maybe"
    page = Page([*why_not, meaning.line or view.t(asked)], [*offered, no_roll, other, gm])
    del page.buttons[MOST_BUTTONS:]
    return page, len(listed) == 1 and not (meaning.line or why_not)


@flow.step
def deed_choices(view: AnyView, id: int) -> Page:
    declaration, deed, meaning = _read(view, id)
    view.peek.own(deed.character)
    withdraw = view.do("button.withdraw_declaration", WithdrawDeclaration(id))
    if declaration.held and not view.by_gm:
        return Page([_quote(view, declaration), view.t("refusal.declaration_held")], [withdraw])
    proposals = {choice: propose(view, deed, choice) for choice in _all_choices(view, deed, meaning)}
    legal = {one.label: _listed(id, choice, one) for choice, one in proposals.items() if any(one.ways)}
    why_not = () if legal else next((proposal.lines for proposal in proposals.values()), ())
    more = other_actions(view, deed.character) if view.in_fight else None
    others = [
        view.to("button.other_actions", more) if more else None,
        view.for_gm(view.to("button.declared_difficulty", deed_for_gm(id))),
        view.do("button.waive_roll", WaiveRoll(id)),
    ]
    lines = [_quote(view, declaration), view.t("declared.which") if legal else None, *why_not]
    return Page(lines, [*legal.values(), *others, withdraw])


@flow.step
def deed_choice(view: AnyView, id: int, kind: str, about: int, skill: str) -> Page:
    (declaration, deed, _), choice = _read(view, id), Choice(kind, about, skill)
    _may_roll(view, declaration)
    proposal, other = propose(view, deed, choice), view.to("button.other", deed_choices(id))
    return Page([_quote(view, declaration), *proposal.lines], [*_ways(id, choice, proposal), other])


@flow.gm_step
def deed_for_gm(view: AnyView, id: int) -> Page:
    """Naming a difficulty calls an ordinary check, which takes the declaration's place."""
    declaration: Declaration = view.state.story.declarations.get(id)
    call = call_for(view, Call((declaration.character,)), declaration.text)
    page = Page(
        [], [view.do("button.allow_roll", AllowRoll(id)), view.do("button.waive_roll", WaiveRoll(id))]
    )
    terms = call_terms(call).run(view) if view.may(call) else None
    page += terms if isinstance(terms, Page) else Page([_quote(view, declaration)])
    return page


def call_for(view: AnyView, call: Call, text: str) -> Call:
    """With these words for its purpose, and the skill that they plainly call for."""
    found = fitting_skills(view, text)
    skill = call.skill or (found.choices[0] if found.sure else "")
    return changed(call, skill=skill, purpose=text)


def _held(view: AnyView, declaration: Declaration, best: Proposal | None) -> Page:
    id = declaration.id
    offered = [
        view.do("button.allow_roll", AllowRoll(id)),
        view.do("button.waive_roll", WaiveRoll(id)),
        view.to("button.declared_difficulty", deed_for_gm(id)),
    ]
    return Page(
        [
            view.t("declared.ask_gm", gm=view.call_gm()),
            view.t("declared.likely", label=best.label) if best else None,
        ],
        [*map(view.for_gm, offered), view.do("button.withdraw_declaration", WithdrawDeclaration(id))],
    )


def _read(view: AnyView, id: int) -> tuple[Declaration, Deed, Meaning]:
    declaration: Declaration = view.state.story.declarations.get(id)
    deed = read(view, declaration.character, declaration.text, declaration.excerpt)
    return declaration, deed, meaning_of(view, deed) or Meaning()


def _all_choices(view: AnyView, deed: Deed, meaning: Meaning) -> list[Choice]:
    """What the words may mean, then the likeliest roll by each of the character's skills."""
    first = next(iter(meaning.choices), Choice("act"))
    if first.kind == "way":
        return list(meaning.choices)
    roll = first if first.kind in ("called", "attack", "resist") else Choice("act")
    skills = sorted(own_skills(view, deed.character), key=lambda skill: skill not in deed.skills.choices[:3])
    called = [Choice("called", check.id, check.skill) for check in called_checks(view, deed.character)]
    rolls = [roll._replace(skill=skill) for skill in skills]
    return [*meaning.choices, *rolls, *(called if roll.kind != "called" else ())]


def _way_on(view: AnyView) -> Button | None:
    return view.to("button.waiting", present_question()) if view.prompts or view.in_fight else None


def _may_roll(view: AnyView, declaration: Declaration) -> None:
    view.peek.own(declaration.character)
    if declaration.held and not view.by_gm:
        refuse("declaration_held")


def _ways(id: int, choice: Choice, proposal: Proposal) -> list[Button]:
    return [way._replace(payload=do_deed(id, *choice, n)) for n, way in enumerate(proposal.ways) if way]


def _listed(id: int, choice: Choice, proposal: Proposal, *, at_once: bool = False) -> Button:
    """In a panel, it acts at once only if there is nothing more to choose."""
    at_once = proposal.at_once and not proposal.pushed and (at_once or len(proposal.ways) == 1)
    return Button(proposal.label, (do_deed if at_once else deed_choice)(id, *choice))


def _quote(view: AnyView, declaration: Declaration) -> Html:
    return view.t(
        "event.core.Declared", who=view.peek.character(declaration.character).who, text=declaration.text
    )


@flow.adds(FOLLOW_UP, 110)
def follow_up(view: AnyView, events: Sequence[Event]) -> questions.Question | None:
    event = next((event for event in events if isinstance(event, Declared | RollAllowed)), None)
    if not event:
        return None
    id, draw = event.declaration, partial(card, view, event.declaration)
    if view.state.story.declarations.get(id).held:
        return questions.own(view, _topic(id), answering_for(view.table, ()), draw)
    # Whoever has just spoken is looking at the chat.
    rung = answering_for(view.table, (event.who.id,)) if isinstance(event, RollAllowed) else ()
    return questions.own(view, _topic(id), rung, draw)


@flow.adds(ONWARD, 110)
def onward(view: AnyView, events: Sequence[Event]) -> Page | None:
    played = any(character.player and character.here for character in view.state.characters)
    opened = any(isinstance(event, SceneOpened) for event in events)
    return Page([view.t("declared.what_now")]) if played and opened and view.shared else None


@flow.adds(AFTERMATH, 20)
async def aftermath(req: Request, outcome: Outcome) -> None:
    record = req.require_table()
    before, now = (table.state.story.declarations.open for table in (record.table, outcome.table))
    # In a fight every write is needed for results.
    for declaration in (one for one in before if one not in now and not req.view.in_fight):
        req.reply.retire(_topic(declaration.id))


@flow.adds(SETTINGS, 110)
def in_settings(view: AnyView) -> Offered:
    waits = view.state.story.declarations.wait_for_gm
    yield view.do("button.rolls_wait", SetRollsWait(not waits), "stay", on=waits)


def _topic(declaration: int) -> str:
    return f"declared{declaration}"


flow.add(RENEWAL, lambda move: deed_choice(move.declaration, *move.choice), key=_Fulfil)
