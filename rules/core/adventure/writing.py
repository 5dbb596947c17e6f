"""Changing a table's script. It is kept apart from the state, so undo leaves it alone."""

from collections.abc import Iterable

from rules.core.adventure.faults import links
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import GM, Event
from rules.core.limits import fold
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.script import SCENES, Script, ScriptScene, mark_of, paragraphs


class ScriptLoaded(Event):
    title: str


class ScriptDropped(Event):
    pass


def leads(move: AnyMove) -> None:
    """In open play the script is still the narrator's."""
    move.gm_only()
    if move.table.narrated:
        refuse("not_in_open_play")


def put_script(move: AnyMove, script: Script) -> None:
    """Scenes get ids of the table's, so that no button of an earlier script can open one."""
    _keep(move, script, [changed(scene, id=move.new_id()) for scene in script.scenes])
    move.set(progress=None)


def load_script(script: Script, move: AnyMove) -> None:
    leads(move)
    put_script(move, script)
    move.tell(ScriptLoaded(GM, script.title))


class DropScript(Command):
    def play(self, move: AnyMove) -> None:
        leads(move)
        if not move.table.script:
            refuse("no_adventure")
        move.set_table(script=None)
        move.set(progress=None)
        move.tell(ScriptDropped(GM))


class MoveParagraph(Command):
    """From what is read aloud to the secrets, or back."""

    scene: int
    mark: int

    quiet = True

    def play(self, move: AnyMove) -> None:
        leads(move)
        script = move.table.script or refuse("no_adventure")
        scene = script.scene(self.scene) or refuse("settled")
        texts = (scene.secret, *(passage.text for passage in scene.passages))
        marks = {mark_of(one) for text in texts for one in paragraphs(text)}
        moved = changed(scene, moved=tuple(sorted(({*scene.moved} ^ {self.mark}) & marks)))
        _keep(move, script, [moved if one is scene else one for one in script.scenes])


def put_scene(move: AnyMove, scene: ScriptScene) -> int:
    """In place of the scene with its id, or with no id, after the others. Returns the id."""
    leads(move)
    script = move.table.script or Script()
    namesake, old = script.titled(scene.title), script.scene(scene.id)
    if namesake and namesake is not old:
        refuse("scene_exists", title=namesake.title)
    if not old and len(script.scenes) >= SCENES:
        refuse("too_many_plans", limit=SCENES)
    if old and not namesake:
        _nothing_leads_to(script, old)
    scene = changed(
        scene, id=scene.id or move.new_id(), moved=old.moved if old else (), veiled=bool(old and old.veiled)
    )
    scenes = {one.id: one for one in script.scenes} | {scene.id: scene}
    _keep(move, script, scenes.values())
    if old and (progress := move.state.progress) and progress.scene == scene.id:
        # Its choices may have other numbers now.
        spent = tuple(pair for pair in progress.spent if pair[0] != scene.id)
        move.set(progress=changed(progress, beat=move.new_id(), underway=None, leaving="", spent=spent))
    return scene.id


def remove_scene(move: AnyMove, scene_id: int) -> bool:
    script = move.table.script
    if not (script and (scene := script.scene(scene_id))):
        return False
    leads(move)
    _nothing_leads_to(script, scene)
    _keep(move, script, [one for one in script.scenes if one is not scene])
    return True


def _keep(move: AnyMove, script: Script, scenes: Iterable[ScriptScene]) -> None:
    edition = move.new_id()
    move.set_table(script=changed(script, scenes=tuple(scenes), edition=edition))


def _nothing_leads_to(script: Script, scene: ScriptScene) -> None:
    for other in script.scenes:
        if other is not scene and any(fold(to) == fold(scene.title) for _, to in links(other)):
            refuse("scene_linked", title=scene.title, other=other.title)
