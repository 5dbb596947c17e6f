"""The rule behind each of Eden's events, and the terms that a table meets in it."""

from collections.abc import Iterator

from rules.core.events import Event
from rules.eden import (
    attempts,
    checks,
    combat,
    deals,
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

_PURPOSES = {
    "check": "check",
    "freeze": "trauma",
    "attack": "combat",
    "treat": "treatment",
    "resist": "resist",
}
_ARTICLES: dict[type[Event], str] = {
    attempts.Overcame: "overcome",
    checks.CheckCalled: "check",
    checks.DifficultySet: "difficulty",
    checks.Favoured: "bonus",
    checks.SkillsBarred: "skills",
    combat.EnemyLeft: "enemies",
    combat.FightStarted: "combat",
    combat.EnemiesJoined: "enemies",
    combat.FightEnded: "combat_end",
    deals.DealPriced: "bargain",
    fate.FateAnnounced: "fate",
    fate.FateChanged: "fate",
    fate.FateBefell: "fate",
    fate.FateAvoided: "fate",
    fate.Covered: "cover",
    overload.VerdictGiven: "overload",
    overload.VerdictProposed: "overload",
    pressure.PressureCalled: "pressure",
    pressure.PressureRolled: "pressure",
    resist.BoughtDown: "resist",
    resist.LastCellAsked: "overload",
    rest.Rested: "rest",
    rest.Indulged: "vice",
    rest.ExcessChosen: "excess",
    sheets.TraumaGiven: "trauma",
    stress.ConsequenceDrawn: "stress_effects",
    stress.BrokeDown: "breakdown",
    stress.Overloaded: "overload",
    turn.TurnGoes: "turn",
    wounds.Died: "death",
    wounds.Wounded: "wounds",
    wounds.Healed: "treatment",
    wounds.TraumaGained: "trauma",
}


def article(event: Event) -> str | None:
    match event:
        case attempts.Checked() | attempts.CheckedInSecret():
            return _PURPOSES[event.purpose]
        case deals.DealAsked() | deals.DealStruck() | deals.DealDropped():
            return event.kind
        case overload.VerdictGiven(verdict="rehab"):
            return "ptsd"
        case checks.CheckCalled(freeze=True):
            return "trauma"
    return _ARTICLES.get(type(event))


def terms(event: Event) -> Iterator[str]:
    match event:
        case combat.FightStarted():
            yield "turn"
        case combat.EnemiesJoined() if any(enemy.extra for enemy in event.enemies):
            yield "extra"
        case fate.FateAnnounced():
            yield "fate"
        case stress.StressChanged():
            yield "stress"
        case stress.ConsequenceDrawn():
            yield "consequence"
        case stress.BrokeDown():
            yield "breakdown"
        case wounds.Wounded():
            yield "wounds"
        case fate.Tagged():
            yield event.tag
