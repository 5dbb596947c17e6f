"""Western's own part of the way from one stored format to the next."""

from typing import Any

_RULINGS = ("shots_wound", "fighters_fall", "shots_spend_damnit", "own_panic_tests")
# What format 2 kept by hand, in place of a field.
_FACTS = ("under_fire", "enemy_near", "crossfire", "advancing", "idle")
_MELEE = 3
# By side, on the usual field: its place, and 10 m from the other's.
_HOME, _NEAR, _MIDDLE = (0, 15), (5, 10), 7


def upgrade(version: int, state: Any, events: list[Any]) -> None:
    if version != 2:
        return
    if state is not None:
        state["house"] = dict.fromkeys(_RULINGS, False) | state.get("house", {})
        for holder in filter(None, (state, state.get("volley"))):
            _onto_the_field(holder, state.get("fight"))
            for prompt in holder["prompts"]:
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
        elif event["is"] == "ValueSet":
            _as_a_mark(event)


def _onto_the_field(holder: Any, fight: Any) -> None:
    """Each stands where the facts that were set for them still hold."""
    holder["prompts"] = [prompt for prompt in holder.get("prompts", ()) if prompt["is"] != "Whereabouts"]
    fighters = holder.get("characters", ())
    brawling = {one.get("side", 0) for one in fighters if one.get("stance") == _MELEE}
    for one in fighters:
        side, near, under_fire = one.get("side", 0), one.pop("enemy_near", 0), one.pop("under_fire", 0)
        one.pop("placed", None)
        if one.get("stance") == _MELEE:
            del one["stance"]
            one["spot"] = [_MIDDLE if len(brawling) > 1 else _HOME[1 - side]] if fight else None
        elif fight and near and not one.get("stance"):
            one["spot"] = [_NEAR[side]]
        if fight and under_fire:
            one["fire"] = [[0, fight.get("turn", 1)]]
        if fight and (one.get("panic") or {}).get("behaviour") == "unplaced":
            one["panic"]["behaviour"] = "runs"
        # A qualm outlasted its shot. It stays only for a shot that is still to come.
        effects = one.get("effects", ())
        due = {effect.get("against") for effect in effects if effect["kind"] == "steeled"}
        one["effects"] = [e for e in effects if e["kind"] != "qualm" or e.get("against") in due]


def _as_a_mark(event: Any) -> None:
    melee = event["value"] == "stance" and event["now"] == _MELEE
    if melee or event["value"] in _FACTS:
        fact, on, _ = event.pop("value"), bool(event.pop("now")), event.pop("was")
        event |= {"is": "Marked", "who": [event["who"]], "fact": "melee" if melee else fact, "on": on}
    elif event["value"] == "stance" and event["was"] == _MELEE:
        event["was"] = 0
