"""Western's own part of the way from one stored format to the next."""

from typing import Any

_RULINGS = ("shots_wound", "fighters_fall", "shots_spend_damnit", "own_panic_tests")


def upgrade(version: int, state: Any, events: list[Any]) -> None:
    if version != 2:
        return
    if state is not None:
        state["house"] = dict.fromkeys(_RULINGS, False) | state.get("house", {})
        for prompt in (*state.get("prompts", ()), *(state.get("volley") or {}).get("prompts", ())):
            if prompt["is"] == "Check":
                prompt["waiting"] = [id for id, _name in prompt["waiting"]]
                prompt |= {
                    "skill": prompt.pop("attribute", None) or "",
                    "difficulty": prompt.pop("modifier", 0),
                }
    for event in events:
        if event["is"] == "CheckCalledOff":
            event["is"] = "CalledOff"
        elif event["is"] == "Aimed":
            event["who"] = [event["who"]]
