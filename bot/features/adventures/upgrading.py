"""Up to format 2 a table kept plans, each a title and typed enemies. They become scenes of its script."""

from typing import Any

import msgspec

from bot.features.adventures.format.reading import Faulty, read_typed_scene
from bot.storage.formats import Part, shape
from bot.ui.registry import Registry
from bot.ui.view import group_view
from rules.core import changed, limits
from rules.core.engine import AnyGame
from rules.core.script import ScriptScene


def plans_to_scenes(registry: Registry, game: AnyGame, part: Part, plain: Any) -> None:
    if part != "table" or not (plans := plain.pop("plans", None)):
        return
    view = group_view(
        registry, changed(msgspec.convert(plain, shape(game, part), str_keys=True), script=None)
    )
    script = plain["script"] = plain.get("script") or {}
    scenes = script.setdefault("scenes", [])
    for plan in plans:
        title = limits.distinct(plan["title"], [scene["title"] for scene in scenes])
        foes = ", ".join(filter(str.strip, plan.get("foes", "").splitlines()))
        line = view.label("plan.enemies_line", foes=foes) if foes else ""
        try:
            scene = read_typed_scene(f"## {view.label('button.scene')}\n{line}", view)
        except Faulty:
            # The GM still has the words, and is told what is wrong with them on editing the scene.
            scene = ScriptScene("", secret=line)
        scene = changed(scene, id=plan["id"], title=title, source=f"## {title}\n{line}".strip())
        scenes.append(msgspec.to_builtins(scene, enc_hook=str))
