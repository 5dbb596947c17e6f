"""Tests, action rolls and shots as text."""

from bot.games.western import words
from bot.games.western.articles import article, explained
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, joined, said
from rules.core.history import Voided
from rules.western import actions, dice
from rules.western.side import SidePlayed
from rules.western.situations import ShotLost

flow = Flow()

Test = dice.Tested | dice.TestedInSecret | dice.TestSkipped


@flow.line
def tested(view: WesternView, event: Test) -> Html:
    contest = event.called and event.called.contest
    if isinstance(event, dice.Tested):
        if contest:
            return arithmetic(view, event, "western.contest_roll")
        return joined([_verdict(view, event), arithmetic(view, event)], "\n")
    untold = isinstance(event, dice.TestedInSecret) and (contest or event.passed is None)
    return said(view, event, "untold") if untold else _verdict(view, event)


@flow.line
def acted(view: WesternView, event: dice.ActionRolled | dice.ActedInSecret) -> Html | None:
    if isinstance(event, dice.ActionRolled):
        return said(view, event, "other" if event.deed == "other" else "", roll=token_roll(view, event))
    # The line before it has said all that the table may know.
    return None if event.deed == "other" else Html()


@flow.line
def shot(view: WesternView, event: actions.Shot) -> Html:
    """Range, angle and cover are in plain sight, whoever rolls."""
    if event.blow:
        return said(view, event, "blow")
    how = [
        view.t("western.how.shoots"),
        view.t("western.how.aimed") if event.aimed else None,
        view.t(f"western.angle.{event.angle}") if event.angle != "front" else None,
        view.t("western.how.from", n=event.metres) if event.metres else None,
        view.t("western.how.point_blank") if event.metres == 0 else None,
    ]
    return joined(
        [said(view, event, how=joined(how, " ")), view.t("western.how.covered") if event.covered else None],
        " ",
    )


def briefly(view: WesternView, event: actions.Shot, *, bare: bool) -> Html:
    terms = [
        view.t("western.metres", n=event.metres) if event.metres else view.t("western.next_to"),
        view.t(f"western.angle.{event.angle}") if event.angle != "front" else None,
        view.t("western.feature.cover") if event.covered else None,
    ]
    if event.blow:
        return said(view, event, "blow")
    key = "western.brief.bare" if bare else "western.brief.shot"
    return view.t(key, who=event.who, target=event.target, terms=joined(terms, ", "))


@flow.line
def side_played(view: WesternView, event: SidePlayed) -> Html:
    return said(view, event, "" if not event.allies else "both" if event.foes else "allies")


@flow.line
def voided(view: WesternView, event: Voided) -> Html:
    return Html()


flow.events(dice.Tested, dice.TestedInSecret, rule=lambda e: article(e.why), hint=lambda e: e.why)
explained(flow, lambda event: article(event.why), dice.TestSkipped)
flow.events(dice.ActionRolled, rule="action_roll", hint="tokens")
explained(flow, "action_roll", dice.ActedInSecret)
explained(flow, lambda event: "melee" if event.blow else "shot", actions.Shot)
explained(flow, "shot", ShotLost)


def _verdict(view: WesternView, test: Test) -> Html:
    purpose = test.called.purpose if test.called else ""
    result = view.t(
        "western.hit" if test.why in ("shot", "blow") else "western.passed", passed=bool(test.passed)
    )
    return said(view, test, what=purpose or view.t(f"western.why.{test.why}"), result=result)


def arithmetic(view: WesternView, test: dice.Tested, key: str = "western.arithmetic") -> Html:
    terms = test.terms or [("modifier", test.modifier)] * bool(test.modifier)
    return view.t(
        key,
        who=test.who,
        dice="+".join(map(str, test.faces)),
        value=test.value,
        attribute=test.attribute,
        modifier=joined((view.t(f"western.term.{term}", n=n) for term, n in terms), ""),
        total=test.total,
        target=test.target,
    )


def token_roll(view: WesternView, roll: dice.ActionRolled) -> Html:
    terms = [view.t(f"western.term.{source}", n=value) for source, value in roll.modifiers.items()]
    area = view.t(f"western.area.{roll.deed}", n=roll.area)
    text = view.t(
        "western.token_roll",
        arithmetic=joined(["+".join(map(str, roll.faces)), area, *terms], " "),
        total=roll.total,
        tokens=words.tokens(view, roll.nice, roll.damnit),
    )
    owed = (
        roll.damnit and not roll.spent and roll.deed in ("shot", "blow", "other") and not view.table.narrated
    )
    return joined([text, view.t("western.damnit_cost") if owed else None], " ")
