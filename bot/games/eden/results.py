"""A roll's result: its outcome, its arithmetic, and what can be done about it."""

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui import Flow, Html, joined
from rules.eden import attempts, dice

flow = Flow()

_RULES = {"check": "check", "freeze": "trauma", "attack": "combat", "treat": "treatment", "resist": "resist"}
flow.events(attempts.Checked, attempts.CheckedInSecret, rule=lambda event: _RULES[event.purpose])
flow.events(attempts.Overcame, rule="overcome")


@flow.line
def checked(view: EdenView, event: attempts.Checked) -> Html:
    t, terms, faces = view.t, event.terms, event.faces
    if event.contest:
        rolled = t("contest.roll", who=event.who, sum=_sum(view, event))
        return joined([rolled, t("eden.amended") if event.amended else None])
    success = dice.succeeds(terms, faces)
    result = t("eden.result", sum=_sum(view, event), difficulty=terms.difficulty)
    if success != (dice.total(terms, faces) >= terms.difficulty):
        result = joined([result, t("eden.natural", die=dice.kept_die(terms, faces))])
    return joined([_attempt(view, event, success, event.reason), result], "\n")


@flow.line
def checked_in_secret(view: EdenView, event: attempts.CheckedInSecret) -> Html:
    if event.success is None:
        return view.t("eden.secret_roll", who=event.who)
    return joined([_attempt(view, event, event.success), view.t("eden.secret_dice")])


def _attempt(
    view: EdenView, event: attempts.Checked | attempts.CheckedInSecret, success: bool, reason: str = ""
) -> Html:
    own = event.purpose == "treat" and event.target == event.who
    key = "eden.attempt.purposed" if reason else f"eden.attempt.{event.purpose}" + "_self" * own
    what = view.t(key, who=event.who, target=event.target or "", success=success, reason=reason)
    return joined([what, view.t("eden.amended") if event.amended else None])


def _sum(view: EdenView, event: attempts.Checked) -> Html:
    t, terms, faces = view.t, event.terms, event.faces
    kept, base = dice.kept_die(terms, faces), faces[: dice.base_dice(terms)]
    skill = "" if terms.skill is None else words.skill(view, terms.skill)
    first = Html(kept)
    if len(base) > 1:
        why = t("eden.term.hindrance") if terms.hindered else skill
        first = t("eden.term.two_dice", kept=kept, dropped=sum(base) - kept, why=why)
    elif terms.hindered:
        first = t("eden.term.cancelled", kept=kept, skill=skill)
    addends = [
        (faces[-1] * terms.push, t("eden.term.push")),
        (int(bool(skill) and not terms.skill_die), skill),
        (terms.bonus, t("eden.attribute.2" if event.purpose == "freeze" else "eden.term.bonus")),
        (int(terms.favoured), t("eden.term.favour")),
        (-terms.penalty, t("eden.term.wound")),
    ]
    parts = [t("eden.term", sign="+" if n > 0 else "−", n=abs(n), why=why) for n, why in addends if n]
    total = dice.total(terms, faces)
    return t("eden.sum", terms=joined([first, *parts], " "), total=total) if parts else first
