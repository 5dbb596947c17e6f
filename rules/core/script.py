"""An adventure as it was written, and how far a table has got in it."""

import re
import zlib
from collections.abc import Iterator
from typing import Final, Literal

from msgspec import field

from rules.core.data import Frozen, by_id
from rules.core.limits import fold

SCENES = 100
CHOICES = 8
# Keyed lines that do something at one go.
EFFECTS = 12
# So that a scene, as it was written, fits one message.
SCENE_LENGTH = 3500
# In place of a choice's index: what the scene itself says and does.
OPENING: Final = -1

Ending = Literal["good", "mixed", "bad"]
# What each game works out by its own rules.
Hardship = Literal["stress", "wound", "pressure", "panic", "rest", "flashback", "bargain", "nice"]
# The price of a choice, in the stress of the one who makes it.
DEALS = ("flashback", "bargain")


class Foe(Frozen):
    name: str
    # The game's own numbers, where they are not the usual ones.
    values: dict[str, int] = field(default_factory=dict)


class Place(Frozen):
    """Of a fight's field: so many metres along its line."""

    name: str
    at: int
    cover: bool = False
    aside: bool = False


class Happening(Frozen):
    kind: Hardship | Literal["clock", "tick", "loot", "cost", "person", "enemies", "field"]
    amount: int = 0
    name: str = ""
    # A person's description, the scene that a full clock leads to, or the dice that count the loot.
    text: str = ""
    opponents: tuple[Foe, ...] = ()
    line: int = 0
    # A person's.
    secret: str = ""
    places: tuple[Place, ...] = ()


class Passage(Frozen):
    """Words to read aloud, what happens with them, and the scene that comes next, if any."""

    text: str = ""
    happenings: tuple[Happening, ...] = ()
    to: str = ""
    # Where `to` is written.
    line: int = 0


class Trial(Frozen):
    """A fight if it has opponents, and otherwise a check."""

    skill: str = ""
    difficulty: int | None = None
    everyone: bool = False
    opponents: tuple[Foe, ...] = ()
    # These come once for each hero after the second.
    reinforcements: tuple[Foe, ...] = ()
    onset: Passage = Passage()
    success: Passage = Passage()
    failure: Passage = Passage()


class Way(Frozen):
    """A choice, or with no label a scene's opening."""

    label: str = ""
    passage: Passage = Passage()
    trial: Trial | None = None
    # Belongings without which it is not offered. Those of a cost are among them.
    needs: tuple[Happening, ...] = ()
    line: int = 0
    # More words by which a player may name it.
    words: str = ""

    @property
    def passages(self) -> tuple[Passage, ...]:
        trial = self.trial
        return (self.passage, trial.onset, trial.success, trial.failure) if trial else (self.passage,)

    @property
    def deals(self) -> list[Happening]:
        return [one for one in self.passage.happenings if one.kind in DEALS]

    @property
    def is_free(self) -> bool:
        return not (self.needs or self.deals)

    @property
    def exits(self) -> tuple[str, ...]:
        """Where each of its outcomes leads. An empty one stays in the scene."""
        return (self.trial.success.to, self.trial.failure.to) if self.trial else (self.passage.to,)


class ScriptScene(Frozen):
    title: str
    opening: Way = Way()
    choices: tuple[Way, ...] = ()
    secret: str = ""
    ending: Ending | None = None
    # As it was written, for editing in the chat.
    source: str = ""
    id: int = 0
    # The scenes that its text links to.
    mentions: tuple[str, ...] = ()
    # The paragraphs that the GM has moved between what is read and what is secret, by their marks.
    moved: tuple[int, ...] = ()
    # The table is not told its title: a heading of a GM's notes may give the plot away.
    veiled: bool = False

    def aloud(self, passage: Passage) -> str:
        """A secret that the GM has moved is read with the opening."""
        shown = self._kept(self.secret, moved=True) if passage is self.opening.passage else ""
        return "\n\n".join(filter(None, (self._kept(passage.text, moved=False), shown)))

    @property
    def secrets(self) -> str:
        withheld = (self._kept(passage.text, moved=True) for passage in self.passages)
        return "\n\n".join(filter(None, (self._kept(self.secret, moved=False), *withheld)))

    def _kept(self, text: str, *, moved: bool) -> str:
        return "".join(one for one in paragraphs(text) if (mark_of(one) in self.moved) == moved).strip()

    @property
    def ways(self) -> tuple[Way, ...]:
        return (self.opening, *self.choices)

    @property
    def passages(self) -> list[Passage]:
        return [passage for way in self.ways for passage in way.passages]

    def way(self, index: int) -> Way | None:
        return self.ways[index + 1] if OPENING <= index < len(self.choices) else None

    def happenings(self) -> Iterator[Happening]:
        return (one for passage in self.passages for one in passage.happenings)


class Script(Frozen):
    """With no title, it is only the scenes that a GM has prepared in the chat."""

    title: str = ""
    about: str = ""
    secret: str = ""
    # Who gets a sheet beside a lone hero at a table with no GM.
    companion: str = ""
    scenes: tuple[ScriptScene, ...] = ()
    # A new id at every change. A button that reads aloud carries it, so it reads only what it showed.
    edition: int = 0

    def scene(self, scene_id: int) -> ScriptScene | None:
        return by_id(self.scenes, scene_id)

    def titled(self, title: str) -> ScriptScene | None:
        wanted = fold(title)
        return next((scene for scene in self.scenes if fold(scene.title) == wanted), None)


class Underway(Frozen):
    """A way that has been taken and whose trial is not settled."""

    way: int
    heroes: tuple[int, ...] = ()
    begun: bool = False
    check: int = 0
    # By character, whether their roll succeeded.
    scores: dict[int, bool] = field(default_factory=dict)
    # Known once the dice have fallen or the fight is over.
    success: bool | None = None


class Deadline(Frozen, array_like=True):
    clock: str
    to: str


class Progress(Frozen):
    scene: int
    # A new id after every step. Buttons carry it, so that one choice is never made twice.
    beat: int
    seen: tuple[int, ...] = ()
    # Pairs of a scene and a choice that cannot be made again.
    spent: tuple[tuple[int, int], ...] = ()
    underway: Underway | None = None
    # The scene to go to once nothing is awaited.
    leaving: str = ""
    deadlines: tuple[Deadline, ...] = ()
    over: bool = False
    # Where loot has been found: a scene, and the line in it.
    looted: tuple[tuple[int, int], ...] = ()
    # The narrator has told enough for one move, and goes on at a tap.
    paused: bool = False


def paragraphs(text: str) -> list[str]:
    """Each with the line ends after it. A line that stops in the middle of a sentence ends none."""
    return [one for one in re.split(r"(?:(?<=\n\n)|(?<=[.!?…»)]\n))(?!\n)", text) if one]


def mark_of(paragraph: str) -> int:
    return zlib.crc32(paragraph.strip().encode(errors="replace"))
