"""Whether a script that came in a campaign's file keeps to the limits of an adventure's own file."""

from typing import get_args

from rules.core import limits
from rules.core.adventure.faults import broken_links
from rules.core.move import AnyMove
from rules.core.script import CHOICES, SCENE_LENGTH, SCENES, Happening, Hardship, Script, ScriptScene


def is_sound(move: AnyMove) -> bool:
    table = move.table
    script = table.script or Script()
    ids = [*(scene.id for scene in table.prepared), *(note.id for note in table.notes)]
    return (
        len(script.scenes) <= SCENES
        and len(set(ids)) == len(ids)
        and all(0 < scene.id <= table.serial and _fits(move, scene) for scene in script.scenes)
        and max(len(script.title), len(script.companion)) <= limits.NAME
        and max(len(script.about), len(script.secret)) <= limits.NOTE
        and not broken_links(script, script.scenes)
    )


def _fits(move: AnyMove, scene: ScriptScene) -> bool:
    texts = [scene.secret, *(passage.text for passage in scene.passages)]
    return (
        0 < len(scene.title) <= limits.NAME
        and len(scene.choices) <= CHOICES
        and all(len(way.label) <= limits.NAME and len(way.words) <= limits.PHRASE for way in scene.ways)
        and max(len(scene.source), sum(map(len, texts))) <= SCENE_LENGTH
        and all(_is_known(move, one) for one in scene.happenings())
    )


def _is_known(move: AnyMove, one: Happening) -> bool:
    """The story's own commands refuse what is past their limits."""
    if one.kind not in get_args(Hardship):
        return True
    low, high = move.game.stage.hardships.get(one.kind, (1, 0))
    return bool(low <= one.amount <= high)
