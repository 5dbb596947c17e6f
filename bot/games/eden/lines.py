"""Eden's events that need more than their message in the catalog."""

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui.lines import quoted, said
from bot.ui.texts import Html, joined
from rules.core.events import Event
from rules.eden import (
    attempts,
    checks,
    combat,
    deals,
    dice,
    fate,
    overload,
    pressure,
    resist,
    rest,
    sheets,
    stress,
    targets,
    turn,
    wounds,
)


def line(view: EdenView, event: Event) -> Html | None:
    t = view.t
    match event:
        case attempts.Checked(contest=True):
            rolled = t("contest.roll", who=event.who, sum=_sum(view, event))
            return joined([rolled, t("eden.amended") if event.amended else None])
        case attempts.Checked():
            success = dice.succeeds(event.terms, event.faces)
            return joined([_attempt(view, event, success, event.reason), _arithmetic(view, event)], "\n")
        case attempts.CheckedInSecret() if event.success is None:
            return t("eden.secret_roll", who=event.who)
        case attempts.CheckedInSecret():
            return joined([_attempt(view, event, bool(event.success)), t("eden.secret_dice")])
        case checks.CheckCalled():
            return quoted(
                view, said(view, event, difficulty=words.difficulty(view, event.difficulty)), event.reason
            )
        case checks.DifficultySet():
            return said(view, event, difficulty=words.difficulty(view, event.difficulty))
        case combat.EnemiesJoined():
            return said(view, event, enemies=[words.enemy_summary(view, enemy) for enemy in event.enemies])
        case turn.TurnGoes():
            return said(view, event, "kept" if event.kept else "")
        case targets.Aimed():
            return said(view, event, "" if event.target else "any")
        case fate.FateAnnounced() | fate.FateChanged() | fate.FateBefell():
            return said(view, event, fate=words.fate(view, event.level, event.text))
        case fate.Covered():
            return quoted(view, said(view, event), event.how)
        case resist.BoughtDown():
            return said(view, event, "other" if event.text else "")
        case wounds.Wounded():
            wounded = said(view, event, "stacked" * (event.taken != event.now))
            return joined([wounded, t("eden.enemy.out" if event.out else f"eden.effect.{event.now:d}")])
        case stress.StressChanged():
            return said(view, event, change=event.now - event.was, bar=words.stress_bar(view, event.now))
        case overload.PtsdGained():
            return joined([said(view, event), *(f"• {view.card(card)}" for card in event.cards)], "\n")
        case pressure.PressureCalled():
            return joined(
                [said(view, event), t("quote", text=view.card(event.card)) if event.card else None], "\n"
            )
        case pressure.PressureRolled():
            held = pressure.withstands(event.die, event.psyche, event.difficulty)
            return said(view, event, total=event.die + event.psyche, success=held)
        case deals.DealAsked():
            return quoted(view, said(view, event), event.text)
        case deals.DealStruck():
            return quoted(view, said(view, event, event.kind), event.text)
        case rest.Indulged():
            return said(
                view,
                event,
                "one_die" if len(event.faces) == 1 else "",
                vice=view.card(event.vice) if event.vice else "—",
                relief=rest.relief(event.attribute, event.faces),
                keep=bool(event.attribute),
            )
        case sheets.SkillsChosen():
            return said(view, event, skills=[words.skill(view, skill) for skill in event.skills] or "—")
        case sheets.Corrected():
            was, now = (value_text(view, event.value, number) for number in (event.was, event.now))
            return said(view, event, was=was, now=now)
    return None


def value_text(view: EdenView, value: sheets.Value, number: int) -> Html:
    if value == "wound":
        return view.t(f"eden.level.{number}")
    if (sheets.HERO_VALUES | sheets.ENEMY_VALUES)[value] == (0, 1):
        return view.t("answer", yes=bool(number))
    if value == "difficulty":
        return Html(f"{number}+") if number else view.t("eden.as_scene")
    return view.t("eden.by_skills") if number < 0 and value != "bonus" else view.t("number", n=number)


def _attempt(
    view: EdenView, event: attempts.Checked | attempts.CheckedInSecret, success: bool, reason: str = ""
) -> Html:
    key = "eden.attempt.purposed" if reason else f"eden.attempt.{event.purpose}"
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


def _arithmetic(view: EdenView, event: attempts.Checked) -> Html:
    t, terms, faces = view.t, event.terms, event.faces
    shown, kept = _sum(view, event), dice.kept_die(terms, faces)
    natural = dice.succeeds(terms, faces) != (dice.total(terms, faces) >= terms.difficulty)
    return joined(
        [
            t("eden.result", sum=shown, difficulty=terms.difficulty),
            t("eden.natural", die=kept) if natural else None,
        ]
    )
