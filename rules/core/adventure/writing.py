"""Changing a table's script. It is kept apart from the state, so undo leaves it alone."""

from rules.core.adventure.faults import links
from rules.core.adventure.script import SCENES, Script, ScriptScene
from rules.core.data import changed
from rules.core.events import GM, Event
from rules.core.limits import fold
from rules.core.move import AnyMove, Command
from rules.core.refusal import refuse


class ScriptLoaded(Event):
    title: str


class ScriptDropped(Event):
    pass


def put_script(move: AnyMove, script: Script) -> None:
    """Scenes get ids of the table's, so that no button of an earlier script can open one."""
    move.set_table(script=changed(script, scenes=tuple(changed(s, id=move.new_id()) for s in script.scenes)))
    move.set(progress=None)


def load_script(script: Script, move: AnyMove) -> None:
    move.gm_only()
    put_script(move, script)
    move.tell(ScriptLoaded(GM, script.title))


class DropScript(Command):
    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if not move.table.script:
            refuse("no_adventure")
        move.set_table(script=None)
        move.set(progress=None)
        move.tell(ScriptDropped(GM))


def put_scene(move: AnyMove, scene: ScriptScene) -> int:
    """In place of the scene or the plan with its id, or with no id, after the others. Returns the id."""
    move.gm_only()
    script = move.table.script or Script()
    namesake, old = script.titled(scene.title), script.scene(scene.id)
    if namesake and namesake is not old:
        refuse("scene_exists", title=namesake.title)
    if not old and len(script.scenes) >= SCENES:
        refuse("too_many_plans", limit=SCENES)
    if old and not namesake:
        _nothing_leads_to(script, old)
    scene = changed(scene, id=scene.id or move.new_id())
    scenes = {one.id: one for one in script.scenes} | {scene.id: scene}
    plans = tuple(plan for plan in move.table.plans if plan.id != scene.id)
    move.set_table(script=changed(script, scenes=tuple(scenes.values())), plans=plans)
    if old and (progress := move.state.progress) and progress.scene == scene.id:
        # Its choices may have other numbers now.
        spent = tuple(pair for pair in progress.spent if pair[0] != scene.id)
        move.set(progress=changed(progress, beat=move.new_id(), underway=None, leaving="", spent=spent))
    return scene.id


def remove_scene(move: AnyMove, scene_id: int) -> bool:
    script = move.table.script
    if not (script and (scene := script.scene(scene_id))):
        return False
    _nothing_leads_to(script, scene)
    move.set_table(script=changed(script, scenes=tuple(one for one in script.scenes if one is not scene)))
    return True


def _nothing_leads_to(script: Script, scene: ScriptScene) -> None:
    for other in script.scenes:
        if other is not scene and any(fold(to) == fold(scene.title) for _, to in links(other)):
            refuse("scene_linked", title=scene.title, other=other.title)
