"""Where a test's reason, a cause of stress or a situation is explained, if its article has another name."""

from collections.abc import Callable
from typing import Any

from bot.ui import Flow
from rules.core import Event

_TOPICS = {
    "plain": "test", "recovery": "panic_recovery", "unarmed": "unarmed_shot", "back": "back_shot",
    "end_panic": "rally", "steady": "recover", "cheered": "cheer", "scared": "scare",
    "blow": "melee",
    "gm": "stress", "rest": "stress_relief", "strain": "rally", "idle": "adrenaline_effects",
    "adrenaline_failed": "adrenaline", "comedown": "adrenaline_end", "lull": "jitters", "sudden": "stupor",
    **dict.fromkeys(("near_miss", "wound", "ally_hurt", "enemy_hurt", "own_hand", "alone"), "stress_events"),
}  # fmt: skip


def article(topic: str) -> str:
    return _TOPICS.get(topic, topic)


def explained(flow: Flow, rule: str | Callable[[Any], str | None], *kinds: type[Event]) -> None:
    """Most articles have a hint of the same name."""
    flow.events(*kinds, rule=rule, hint=rule)
