"""Western's events that need more than their message in the catalog."""

from collections import Counter

from bot.games.western import words
from bot.games.western.words import WesternView
from bot.ui.lines import said
from bot.ui.texts import Html, joined
from rules.core.events import TABLE, Event
from rules.western import actions, dice, grit, harm, sheets, stress, table, turn
from rules.western.prompts import Item


def line(view: WesternView, event: Event) -> Html | None:
    t = view.t
    match event:
        case dice.Tested():
            return _tested(view, event)
        case dice.TestedInSecret(passed=None):
            return said(view, event, "untold")
        case dice.TestedInSecret() | dice.TestSkipped():
            return said(view, event, result=_result(view, event.why, bool(event.passed)))
        case dice.ActionRolled():
            return _action_rolled(view, event)
        case dice.ActedInSecret(deed="shot" | "rally" | "recover"):
            # The line before it has said all that the table may know.
            return Html()
        case stress.StressChanged():
            return said(view, event, change=event.now - event.was)
        case table.Affected() | turn.StillAffected():
            text = words.effect_text(view, event.effect)
            later = isinstance(event, table.Affected) and event.next_turn
            return said(
                view, event, effect=t("western.timed", effect=text, next_turn=True) if later else text
            )
        case harm.Harmed():
            return joined([said(view, event), t("western.by_hand", who=event.by) if event.by else None], " ")
        case actions.VerdictDeclared(verdicts=()):
            return said(view, event, "none")
        case grit.GritActionBegun() | grit.GritActionDone():
            return said(view, event, "rally" if event.ally else "recover")
        case grit.Bought():
            bought = said(view, event, "" if event.items else "nothing", items=basket_text(view, event.items))
            lapsed = t("western.lapsed", n=event.lapsed) if event.lapsed else None
            return joined([bought, lapsed])
        case sheets.ValueSet():
            was, now = (words.value_text(view, event.value, number) for number in (event.was, event.now))
            return said(view, event, was=was, now=now)
    return None


def tokens(view: WesternView, nice: int, damnit: int) -> Html:
    held = joined(
        [
            view.t("western.nice", n=nice) if nice else None,
            view.t("western.damnit", n=damnit) if damnit else None,
        ],
        ", ",
    )
    return held or view.t("western.no_tokens")


def basket_text(view: WesternView, items: tuple[Item, ...]) -> Html:
    counted = (
        joined([view.t(f"western.item.{item}"), f"×{n}" * (n > 1)], " ") for item, n in Counter(items).items()
    )
    return joined(counted, ", ") or view.t("western.nothing")


def _tested(view: WesternView, test: dice.Tested) -> Html:
    # An open roll stands under the line that names who acts. A hidden one may reach the GM alone.
    return said(
        view,
        test,
        "announced" if test.why == "shot" and test.to == TABLE else "",
        dice="+".join(map(str, test.faces)),
        modifier=view.t("western.term.modifier", n=test.modifier) if test.modifier else "",
        total=test.total,
        result=_result(view, test.why, test.total >= test.target),
    )


def _action_rolled(view: WesternView, roll: dice.ActionRolled) -> Html:
    terms = [view.t(f"western.term.{source}", n=value) for source, value in roll.modifiers.items()]
    area = view.t(f"western.area.{roll.deed}", n=roll.area)
    text = said(
        view,
        roll,
        "announced" if roll.deed != "other" and roll.to == TABLE else "",
        arithmetic=joined(["+".join(map(str, roll.faces)), area, *terms], " "),
        total=roll.total,
        tokens=tokens(view, roll.nice, roll.damnit),
    )
    owed = roll.damnit and roll.deed in ("shot", "other")
    return joined([text, view.t("western.damnit_cost") if owed else None], " ")


def _result(view: WesternView, why: str, passed: bool) -> Html:
    return view.t("western.hit" if why == "shot" else "western.passed", passed=passed)
