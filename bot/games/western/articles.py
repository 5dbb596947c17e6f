"""The rule article behind each of Western's events."""

from rules.core.events import Event
from rules.western import (
    actions,
    adrenaline,
    dice,
    grit,
    harm,
    panic,
    sheets,
    situations,
    stress,
    table,
    turn,
    voice,
    volley,
)

# A test's reason, a cause of stress, a situation or an effect, where its article has another name.
_TOPICS = {
    "plain": "test", "recovery": "panic_recovery", "unarmed": "unarmed_shot", "back": "back_shot",
    "end_panic": "rally", "steady": "recover", "cheered": "cheer", "scared": "scare",
    "gm": "stress", "rest": "stress_relief", "strain": "rally", "idle": "adrenaline_effects",
    "adrenaline_failed": "adrenaline", "comedown": "adrenaline_end", "lull": "jitters", "sudden": "stupor",
    **dict.fromkeys(("near_miss", "wound", "ally_hurt", "enemy_hurt", "own_hand", "alone"), "stress_events"),
}  # fmt: skip
_ARTICLES: dict[type[Event], str] = {
    actions.Shot: "shot",
    actions.VerdictDeclared: "test",
    adrenaline.AdrenalineCame: "adrenaline_effects",
    adrenaline.AdrenalineEnded: "adrenaline_end",
    dice.ActedInSecret: "action_roll",
    dice.ActionRolled: "action_roll",
    table.Harmed: "stress_events",
    harm.WentDown: "wounds",
    volley.WoundChanged: "wounds",
    table.Grazed: "stress_events",
    harm.LeftAlone: "stress_events",
    panic.PanicTestDue: "panic",
    panic.Panicked: "panic",
    panic.PanicGoesOn: "panic",
    panic.PanicEnded: "panic_recovery",
    situations.ShotLost: "shot",
    stress.Rested: "stress_relief",
    stress.WaveringChanged: "wavering",
    turn.FightStarted: "turn",
    turn.FightEnded: "turn",
    turn.TurnEnded: "turn",
    voice.Cheered: "cheer",
    voice.Scared: "scare",
}


def article(event: Event) -> str | None:
    topic: str
    match event:
        case dice.Tested() | dice.TestedInSecret() | dice.TestSkipped():
            topic = event.why
        case stress.StressChanged():
            topic = event.cause
        case actions.DilemmaFaced() | situations.Exempted() if event.situation:
            topic = event.situation
        case turn.FightStarted() if event.opening != "plain":
            topic = event.opening
        case grit.GritActionBegun() | grit.GritActionDone() | grit.Bought():
            topic = "rally" if event.ally else "recover"
        case table.Affected() if event.effect.kind == "go_to_ground":
            topic = "advance"
        case sheets.ValueSet() if event.value in sheets.POSITION:
            return {"crossfire": "crossfire", "advancing": "advance"}.get(event.value, "position")
        case _:
            return _ARTICLES.get(type(event))
    return _TOPICS.get(topic, topic)


def terms(event: Event) -> tuple[str | None, ...]:
    """What a newcomer may need explained in this event."""
    match event:
        case dice.ActionRolled():
            return ("tokens",)
        case turn.FightStarted():
            return ("turn",)
        case stress.StressChanged():
            return ("stress",)
        case dice.Tested(why="shot") | dice.TestedInSecret(why="shot") | actions.Shot():
            return ("shot",)
        case dice.Tested() | dice.TestedInSecret():
            return (event.why,)
        case panic.Panicked() | panic.PanicGoesOn() | panic.PanicTestDue():
            return ()
    return (article(event),)
