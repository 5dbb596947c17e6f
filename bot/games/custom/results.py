"""What a roll came to, and what it did."""

from collections.abc import Sequence

from bot.features.dice.text import arithmetic
from bot.features.sheets.joining import joined_line
from bot.games.custom import words
from bot.games.custom.words import CustomView
from bot.ui import Flow, Html, joined, said
from bot.ui.lines import quoted
from rules.core import by_id
from rules.core.cast import Joined
from rules.core.checks import CheckCalled
from rules.core.formula import Result
from rules.core.story.contests import ContestDecided
from rules.core.tracks import StressChanged
from rules.custom.adopting import DiceChosen, RulesAdopted
from rules.custom.amounts import pools_of
from rules.custom.attempts import Tested
from rules.custom.effects import AmountRolled, Fell, ThresholdReached
from rules.custom.fights import FoesCame, SideChanged
from rules.custom.sheets import ReadyTaken
from rules.custom.turns import OrderSet

flow = Flow()


@flow.line
def tested(view: CustomView, event: Tested) -> Html:
    t, fields = view.t, " + ".join(event.fields)
    what = event.roll if not fields or event.fixed else f"{event.roll} ({fields})" if event.roll else fields
    mark = "none" if event.success is None else int(event.success)
    roller = (
        t("custom.versus", who=event.who, target=event.target.name)
        if event.target
        else t("custom.roller", who=event.who)
    )
    outcome = t("custom.outcome", mark=mark, name=event.band) if event.band else None
    head = quoted(view, joined([outcome, joined([roller, what], ", ")], " — "), event.purpose)
    sides = [
        joined([name, _sum(view, one)], " ")
        for name, one in zip(event.side_dice, event.thrown[1:], strict=True)
        if pools_of(one)
    ]
    total = event.thrown[0].total + event.added
    dice = [
        joined(
            [
                t("custom.dice", sum=_sum(view, event.thrown[0])),
                t("custom.added", n=event.added, total=total) if event.added else None,
            ],
            "",
        ),
        *sides,
        words.goal(t, event.goal, event.under),
        t("custom.spare", total=event.spare[0].total) if event.spare else None,
        *event.boosts,
    ]
    told = t("custom.outcome_text", text=event.text) if event.text else None
    return joined(
        [
            joined([said(view, event, event.how) if event.how != "rolled" else None, head], " "),
            joined(dice),
            told,
        ],
        "\n",
    )


def _sum(view: CustomView, result: Result) -> Html:
    return Html(words.tidied(view.t, arithmetic(view.t, result)))


@flow.line
def amount_rolled(view: CustomView, event: AmountRolled) -> Html:
    return said(view, event, dice=event.result.formula, sum=_sum(view, event.result))


@flow.line
def threshold_reached(view: CustomView, event: ThresholdReached) -> Html:
    return said(view, event) if event.text else Html()


@flow.line
def order_set(view: CustomView, event: OrderSet) -> Html:
    return said(
        view, event, order=[view.t("custom.initiative", name=who.name, n=n) for who, n in event.order]
    )


@flow.line
def charted(view: CustomView, event: StressChanged) -> Html:
    """The field's own line says it."""
    return Html()


@flow.line
def contest_decided(view: CustomView, event: ContestDecided) -> Html:
    """The totals stand just above, and in some games degrees decide."""
    verdict = said(view, event, "tie" if event.tie else "", winner=event.sides[0], loser=event.sides[1])
    return quoted(view, verdict, event.purpose)


@flow.line
def adopted(view: CustomView, event: RulesAdopted) -> Html:
    return said(view, event, "corrected" * event.corrected)


@flow.line
def foes_came(view: CustomView, event: FoesCame) -> Html:
    blank = view.t("custom.blank_foes", who=event.blank) if event.blank else None
    return joined([said(view, event, "allies" * event.allies), blank], "\n")


@flow.line
def joined_as(view: CustomView, event: Joined) -> Html:
    sheet = by_id(view.state.characters, event.who.id)
    ready = (
        view.t("custom.ready_sheet", name=sheet.ready)
        if sheet and sheet.ready not in ("", sheet.name)
        else None
    )
    return joined([joined_line(view, event), ready], " ")


def last_roll(events: Sequence[object]) -> Tested | None:
    return next((event for event in reversed(events) if isinstance(event, Tested)), None)


flow.variant(Fell, lambda event: "dead" * event.dead)
flow.variant(SideChanged, lambda event: "foe" * event.foe)
flow.variant(ReadyTaken, lambda event: "" if event.name else "blank")
flow.events(CheckCalled, role="restated")
flow.events(DiceChosen, role="record")
