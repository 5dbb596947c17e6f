"""Eden's own part of the way from one stored format to the next."""

from typing import Any


def upgrade(version: int, state: Any, events: list[Any]) -> None:
    if version != 2:
        return
    if state is not None:
        state["house"] = {"instant_wounds": False} | state.get("house", {})
        for fight in filter(None, (state.get("fight"), state.get("won"))):
            aims = {int(id): target for id, target in fight.pop("aims", {}).items()}
            of_side = fight.pop("targets", {})
            for side, figures in (
                ("heroes", state.get("characters", ())),
                ("enemies", fight.get("enemies", ())),
            ):
                for figure in figures:
                    figure["target"] = aims.get(figure["id"], of_side.get(side, 0))
    for one in (*(state or {}).get("prompts", ()), *events):
        if one["is"] in ("Check", "CheckCalled"):
            skill = one.pop("skill", None)
            one |= {"skill": "" if skill is None else str(skill), "purpose": one.pop("reason", "")}
            one |= {"alone": True} if one.pop("solo", False) else {}
            one["is"] = one["is"].replace("Check", "Freeze") if one.pop("freeze", False) else one["is"]
        elif one["is"] == "Corrected":
            one["is"] = "ValueSet"
        elif one["is"] == "FightEnded":
            one["won"] = one["ending"] not in ("defeat", "heroes_yield")
