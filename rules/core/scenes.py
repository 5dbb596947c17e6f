"""One scene is always open. Each has its own seed, shown when it closes."""

from rules.core import limits
from rules.core.command import Command
from rules.core.dice import Seal, fingerprint
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.table import Scene


class SceneOpened(Event):
    number: int
    title: str


class SceneClosed(Event):
    scene: Scene


class Sealed(Event):
    fingerprint: str


class Unsealed(Event):
    seed: str
    dice: int


class OpenScene(Command):
    title: str = ""

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        title = limits.phrase(self.title, limits.NAME)
        scene: Scene = move.state.scene
        # Naming a scene in which no die has fallen yet is its real beginning.
        rolled = scene.real_dice_used or move.table.seal.used or move.table.hidden_seal.used
        unplayed = bool(title) and not (scene.title or rolled)
        if not unplayed:
            move.game.close_scene(move)
            move.tell(SceneClosed(TABLE, scene))
        move.tell(Unsealed(TABLE, move.table.seal.seed, move.table.seal.used))
        call_back(move)
        number = scene.number if unplayed else scene.number + 1
        move.set(scene=Scene(number, title, move.table.moves))
        move.tell(SceneOpened(TABLE, number, title))
        reseal(move)


def call_back(move: AnyMove) -> None:
    """Those who were out for a scene are in the next one."""
    for character in move.characters:
        if character.presence == "out":
            move.update(character.id, presence="here", stepped_out=False)
        elif character.sits_out:
            move.update(character.id, sits_out=False)


def reseal(move: AnyMove) -> None:
    move.set_table(seal=Seal(move.dice.new_seed()), hidden_seal=Seal(move.dice.new_seed()))
    move.tell(Sealed(TABLE, fingerprint(move.table.seal.seed)))
