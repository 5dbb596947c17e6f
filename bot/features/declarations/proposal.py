"""A declaration's card, which proposes a way to play it, and the panels behind the card."""

from aiogram.fsm.state import State, StatesGroup

from bot.features.checks import calling
from bot.features.declarations.fitting import fitting_choices, fitting_skills
from bot.features.declarations.suggester import Suggestion
from bot.ui.buttons import Button, Go, go
from bot.ui.feature import Attempt, Deed
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import Html
from bot.ui.view import AnyView, Shortcut
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.limits import unstyled
from rules.core.move import AnyMove, Command
from rules.core.refusal import refuse
from rules.core.story.declarations import AllowRoll, Declaration, WaiveRoll, WithdrawDeclaration, fulfil

flow = Flow("proposal")
_WAYS_ON_A_CARD = 2


class Proposal(StatesGroup):
    choices = State()
    choice = State()
    gm = State()


class _Fulfil(Command):
    """A game's move that also closes the declaration. No button carries it."""

    declaration: int
    deed: Command

    def play(self, move: AnyMove) -> None:
        fulfil(move, self.declaration)
        self.deed.play(move)

    def terms(self, move: AnyMove) -> object:
        return (self.deed.terms(move),)


@flow.shortcut
class CarryOut(Shortcut):
    declaration: int
    choice: str
    way: int = 0

    def move(self, view: AnyView) -> Command | Go:
        declaration, deed, _ = _read(view, self.declaration)
        _may_roll(view, declaration)
        ways = _attempt(view, deed, self.choice).ways
        way = ways[self.way] if 0 <= self.way < len(ways) else None
        if way and isinstance(way.payload, Command):
            return _Fulfil(self.declaration, way.payload)
        return way.payload if way and isinstance(way.payload, Go) else self.afresh()

    def afresh(self) -> Go:
        return go(Proposal.choice, self.declaration, self.choice)


def card(view: AnyView, id: int) -> Page:
    declaration, deed, found = _read(view, id)
    attempts = {choice: view.presenter.attempt(view, deed, choice) for choice in found.choices[:3]}
    possible = {choice: attempt for choice, attempt in attempts.items() if any(attempt.ways)}
    if declaration.held:
        return _held(view, declaration, next(iter(possible.values()), None) if found.sure else None)
    # Two skills that are both untrained come to one roll, which is offered once.
    distinct = {tuple(attempt.ways): choice for choice, attempt in reversed(possible.items())}.values()
    offered = [_listed(id, choice, attempt) for choice, attempt in possible.items() if choice in distinct]
    lines = [view.t("declared.unsure" if offered else "declared.unknown")]
    if found.sure:
        best = attempts[found.choices[0]]
        lines = list(filter(None, best.lines))
        offered = [*_ways(id, found.choices[0], best), *offered[any(best.ways) :]]
    other = view.to("button.other" if offered else "button.declared_choose", go(Proposal.choices, id))
    gm = view.for_gm(view.to("button.gm_menu", go(Proposal.gm, id)))
    return Page(lines, [*offered[:_WAYS_ON_A_CARD], other, gm])


@flow.step(Proposal.choices)
def choices(view: AnyView, id: int) -> Page:
    declaration, deed, found = _read(view, id)
    view.rules.own(deed.character)
    withdraw = view.do("button.withdraw_declaration", WithdrawDeclaration(id))
    if declaration.held and not view.by_gm:
        return Page([_quote(view, declaration), view.t("refusal.declaration_held")], [withdraw])
    listed = view.presenter.choices(view, deed)
    ranked = dict.fromkeys([*(choice for choice in found.choices if choice in listed), *listed])
    attempts = {choice: view.presenter.attempt(view, deed, choice) for choice in ranked}
    offered = [_listed(id, choice, attempt) for choice, attempt in attempts.items() if any(attempt.ways)]
    why_not = () if offered else next((attempt.lines for attempt in attempts.values()), ())
    more = view.presenter.other_actions(view, deed.character) if view.in_fight else None
    return Page(
        [_quote(view, declaration), view.t("declared.which") if offered else None, *why_not],
        [*offered, view.to("button.other_actions", more) if more else None, withdraw],
    )


@flow.step(Proposal.choice)
def choice(view: AnyView, id: int, chosen: str) -> Page:
    declaration, deed, _ = _read(view, id)
    _may_roll(view, declaration)
    attempt = _attempt(view, deed, chosen)
    other = view.to("button.other", go(Proposal.choices, id))
    return Page([_quote(view, declaration), *attempt.lines], [*_ways(id, chosen, attempt), other])


@flow.step(Proposal.gm)
def for_gm(view: AnyView, id: int) -> Page:
    """Naming a difficulty calls an ordinary check, which takes the declaration's place."""
    view.rules.gm_only()
    declaration: Declaration = view.state.story.declarations.get(id)
    call = call_for(view, Call((declaration.character,)), declaration.text)
    page = Page(
        [], [view.do("button.allow_roll", AllowRoll(id)), view.do("button.waive_roll", WaiveRoll(id))]
    )
    terms = calling.terms(view, call) if view.may(call) else None
    page += terms if isinstance(terms, Page) else Page([_quote(view, declaration)])
    return page


def call_for(view: AnyView, call: Call, text: str) -> Call:
    """With these words for its purpose, and the skill that they plainly call for."""
    found = fitting_skills(view, text)
    skill = call.skill or (found.choices[0] if found.sure else "")
    return changed(call, skill=skill, purpose=text)


def _held(view: AnyView, declaration: Declaration, best: Attempt | None) -> Page:
    id = declaration.id
    offered = [
        view.do("button.allow_roll", AllowRoll(id)),
        view.do("button.waive_roll", WaiveRoll(id)),
        view.to("button.declared_difficulty", go(Proposal.gm, id)),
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


def _attempt(view: AnyView, deed: Deed, choice: str) -> Attempt:
    known = {*view.presenter.skills(view), *view.presenter.choices(view, deed)}
    return view.presenter.attempt(view, deed, choice) if choice in known else refuse("declaration_gone")


def _may_roll(view: AnyView, declaration: Declaration) -> None:
    view.rules.own(declaration.character)
    if declaration.held and not view.by_gm:
        refuse("declaration_held")


def _ways(id: int, choice: str, attempt: Attempt) -> list[Button]:
    return [way._replace(payload=CarryOut(id, choice, n)) for n, way in enumerate(attempt.ways) if way]


def _listed(id: int, choice: str, attempt: Attempt) -> Button:
    """It acts at once only if there is nothing more to choose or to pay."""
    if len(attempt.ways) == 1:
        return Button(attempt.label, CarryOut(id, choice))
    return Button(attempt.label, go(Proposal.choice, id, choice))


def _quote(view: AnyView, declaration: Declaration) -> Html:
    return view.t(
        "event.core.Declared", who=view.rules.character(declaration.character).who, text=declaration.text
    )
