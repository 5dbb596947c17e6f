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
    turn,
    wounds,
)


def line(view: EdenView, event: Event) -> Html | None:
    t = view.t
    match event:
        case attempts.Checked():
            return joined([_attempt(view, event), _arithmetic(view, event)], "\n")
        case attempts.CheckedInSecret():
            outcome = (
                t("eden.secret_roll")
                if event.success is None
                else t("eden.secret_outcome", success=event.success)
            )
            return joined([_attempt(view, event), outcome], "\n")
        case checks.CheckCalled():
            called = said(
                view, event, "freeze" * event.freeze, difficulty=words.difficulty(view, event.difficulty)
            )
            return quoted(view, called, event.reason)
        case checks.DifficultySet() | combat.FightStarted():
            return said(view, event, difficulty=words.difficulty(view, event.difficulty))
        case combat.EnemiesJoined():
            return said(view, event, enemies=[words.enemy_summary(view, enemy) for enemy in event.enemies])
        case turn.TurnGoes():
            return said(view, event, "kept" if event.kept else "")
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
            return said(view, event, change=event.now - event.was, bar=words.stress_bar(event.now))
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


def _attempt(view: EdenView, event: attempts.Checked | attempts.CheckedInSecret) -> Html:
    what = view.t(f"eden.attempt.{event.purpose}", who=event.who, target=event.target or "")
    return joined([what, view.t("eden.amended") if event.amended else None])


def _arithmetic(view: EdenView, event: attempts.Checked) -> Html:
    t, terms, faces = view.t, event.terms, event.faces
    kept, base = dice.kept_die(terms, faces), faces[: dice.base_dice(terms)]
    skill = "" if terms.skill is None else words.skill(view, terms.skill)
    first = Html(kept)
    if len(base) > 1:
        why = t("eden.term.hindrance") if terms.hindered else skill
        first = t("eden.term.two_dice", kept=kept, dropped=sum(base) - kept, why=why)
    elif terms.hindered:
        first = t("eden.term.cancelled", kept=kept, skill=skill)
    parts = [
        t("eden.term.push", die=faces[-1]) if terms.push else None,
        t("eden.term.skill", skill=skill) if skill and not terms.skill_die else None,
        t(f"eden.term.{'psyche' if event.purpose == 'freeze' else 'bonus'}", n=terms.bonus)
        if terms.bonus
        else None,
        t("eden.term.favour") if terms.favoured else None,
        t("eden.term.wound", n=-terms.penalty) if terms.penalty else None,
    ]
    total, success = dice.total(terms, faces), dice.succeeds(terms, faces)
    sum_text = (
        t("eden.sum", terms=joined([first, *parts], " "), total=total)
        if any(parts) or terms.hindered
        else first
    )
    result = t("eden.result", sum=sum_text, difficulty=terms.difficulty, success=success)
    natural = t("eden.natural", die=kept) if success != (total >= terms.difficulty) else None
    frozen = t("eden.frozen") if event.purpose == "freeze" and not success else None
    return joined([result, natural, frozen])
