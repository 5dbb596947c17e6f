"""A declaration's card, which proposes a way to play it, and the panels behind the card."""

from collections.abc import Sequence
from functools import partial

from bot.features.checks.calling import call_terms
from bot.features.checks.terms import skills
from bot.features.declarations.deeds import Deed, Proposal, choices, other_actions, propose
from bot.features.declarations.fitting import fitting_choices, fitting_skills
from bot.features.declarations.suggester import Suggestion
from bot.features.settings.menu import SETTINGS
from bot.play.request import AFTERMATH, Request
from bot.ui import AnyView, Button, Flow, Html, Offered, Page, Step, questions
from bot.ui.questions import FOLLOW_UP, ONWARD
from bot.ui.waiting import RENEWAL
from rules.core import AnyMove, Command, Event, changed, refuse
from rules.core.checks import Call
from rules.core.engine import Outcome, answering_for
from rules.core.limits import unstyled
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
_WAYS_ON_A_CARD = 2


class _Fulfil(Command):
    """A game's move that also closes the declaration. No button carries it."""

    declaration: int
    choice: str
    deed: Command

    def play(self, move: AnyMove) -> None:
        fulfil(move, self.declaration)
        self.deed.play(move)

    def promise(self, move: AnyMove) -> object:
        return (self.deed.promise(move),)


@flow.step
def carry_out(view: AnyView, declaration: int, choice: str, way: int = 0) -> Command | Step:
    declared, deed, _ = _read(view, declaration)
    _may_roll(view, declared)
    ways = _proposal(view, deed, choice).ways
    payload = next((one.payload for n, one in enumerate(ways) if one and n == way), None)
    if isinstance(payload, Command):
        return _Fulfil(declaration, choice, payload)
    return payload or deed_choice(declaration, choice)


def card(view: AnyView, id: int) -> Page:
    declaration, deed, found = _read(view, id)
    proposals = {choice: propose(view, deed, choice) for choice in found.choices[:3]}
    possible = {choice: proposal for choice, proposal in proposals.items() if any(proposal.ways)}
    if declaration.held:
        return _held(view, declaration, next(iter(possible.values()), None) if found.sure else None)
    # Two skills that are both untrained come to one roll, which is offered once.
    distinct = {tuple(proposal.ways): choice for choice, proposal in reversed(possible.items())}.values()
    offered = [_listed(id, choice, proposal) for choice, proposal in possible.items() if choice in distinct]
    lines = [view.t("declared.unsure" if offered else "declared.unknown")]
    if found.sure:
        best = proposals[found.choices[0]]
        lines = list(filter(None, best.lines))
        offered = [*_ways(id, found.choices[0], best), *offered[any(best.ways) :]]
    other = view.to("button.other" if offered else "button.declared_choose", deed_choices(id))
    gm = view.for_gm(view.to("button.gm_menu", deed_for_gm(id)))
    return Page(lines, [*offered[:_WAYS_ON_A_CARD], other, gm])


@flow.step
def deed_choices(view: AnyView, id: int) -> Page:
    declaration, deed, found = _read(view, id)
    view.peek.own(deed.character)
    withdraw = view.do("button.withdraw_declaration", WithdrawDeclaration(id))
    if declaration.held and not view.by_gm:
        return Page([_quote(view, declaration), view.t("refusal.declaration_held")], [withdraw])
    listed = choices(view, deed)
    ranked = dict.fromkeys([*(choice for choice in found.choices if choice in listed), *listed])
    proposals = {choice: propose(view, deed, choice) for choice in ranked}
    offered = [_listed(id, choice, proposal) for choice, proposal in proposals.items() if any(proposal.ways)]
    why_not = () if offered else next((proposal.lines for proposal in proposals.values()), ())
    more = other_actions(view, deed.character) if view.in_fight else None
    return Page(
        [_quote(view, declaration), view.t("declared.which") if offered else None, *why_not],
        [*offered, view.to("button.other_actions", more) if more else None, withdraw],
    )


@flow.step
def deed_choice(view: AnyView, id: int, chosen: str) -> Page:
    declaration, deed, _ = _read(view, id)
    _may_roll(view, declaration)
    proposal = _proposal(view, deed, chosen)
    other = view.to("button.other", deed_choices(id))
    return Page([_quote(view, declaration), *proposal.lines], [*_ways(id, chosen, proposal), other])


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


def _read(view: AnyView, id: int) -> tuple[Declaration, Deed, Suggestion]:
    declaration: Declaration = view.state.story.declarations.get(id)
    found = fitting_choices(view, declaration.text)
    return declaration, Deed(declaration.character, unstyled(declaration.text), found.theme), found


def _proposal(view: AnyView, deed: Deed, choice: str) -> Proposal:
    known = {*skills(view), *choices(view, deed)}
    return propose(view, deed, choice) if choice in known else refuse("declaration_gone")


def _may_roll(view: AnyView, declaration: Declaration) -> None:
    view.peek.own(declaration.character)
    if declaration.held and not view.by_gm:
        refuse("declaration_held")


def _ways(id: int, choice: str, proposal: Proposal) -> list[Button]:
    return [way._replace(payload=carry_out(id, choice, n)) for n, way in enumerate(proposal.ways) if way]


def _listed(id: int, choice: str, proposal: Proposal) -> Button:
    """It acts at once only if there is nothing more to choose or to pay."""
    if len(proposal.ways) == 1:
        return Button(proposal.label, carry_out(id, choice))
    return Button(proposal.label, deed_choice(id, choice))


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


flow.add(RENEWAL, lambda move: deed_choice(move.declaration, move.choice), key=_Fulfil)
