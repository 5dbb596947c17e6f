"""A table, and the part of it that each game fills in."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import field

from rules.core.data import Frozen, changed
from rules.core.dice import Seal, Throw
from rules.core.events import TABLE, Audience, Event, Who
from rules.core.script import Progress, Script, ScriptScene
from rules.core.things import Story

# out: until the next scene. away: until called back. gone: dead or lost, for good.
Presence = Literal["here", "out", "away", "gone"]


class Figure(Frozen, kw_only=True):
    """Anyone who has a sheet, however small."""

    id: int
    name: str
    # Whom they have picked to attack.
    target: int = 0

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


class SheetEntry(Frozen, array_like=True):
    """A field that a sheet has by name, as on paper: a number, a counter with its top, or a line of text."""

    name: str
    value: int | None = None
    top: int | None = None
    text: str = ""


class Character(Figure, kw_only=True):
    player: int | None = None
    # Prepared by the GM for any player to take.
    claimable: bool = False
    presence: Presence = "here"
    # Left by the player's own choice, so the player may come back.
    stepped_out: bool = False
    # Went away while out of the scene by the rules or the GM, so does not come back into this one.
    sits_out: bool = False
    # Its player has a character of their own besides. With no player, it is the narrator's.
    companion: bool = False
    entries: tuple[SheetEntry, ...] = ()

    @property
    def here(self) -> bool:
        return self.presence == "here"

    @property
    def run_by_gm(self) -> bool:
        return self.player is None and not self.claimable


class Prompt(Frozen, tag=True, tag_field="is", kw_only=True):
    """A choice that the table is waiting for. Its buttons carry the id, which is never used again."""

    id: int
    to: Audience = TABLE
    # All that are open of this kind are one question.
    shared: ClassVar[bool] = False
    # It comes before a fight's turn, and its card says whose that is.
    holds_turn: ClassVar[bool] = False

    @property
    def awaited(self) -> tuple[int, ...]:
        """The characters whose answer is due. With none, it is the GM's."""
        return ()


class Personal(Prompt, kw_only=True):
    who: Who


class Roster(Prompt, kw_only=True):
    """Each of these characters answers once."""

    waiting: tuple[int, ...]

    @property
    def awaited(self) -> tuple[int, ...]:
        return self.waiting


class Fight(Frozen, kw_only=True):
    # A new id whenever the fight moves on. Buttons carry it, so that one turn is never taken twice.
    beat: int


class DeckItem(Frozen, array_like=True):
    """An entry of a random table: a stock one by its index, or somebody's own words."""

    deck: str
    index: int
    text: str = ""


class Scene(Frozen):
    number: int = 1
    title: str = ""
    first_move: int = 0
    real_dice_used: bool = False


class State(Frozen, kw_only=True):
    """All that undo takes back. A game narrows the types of these, and adds its own."""

    house: Frozen = Frozen()
    characters: tuple[Character, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    scene: Scene = Scene()
    drawn: dict[str, tuple[int, ...]] = field(default_factory=dict)
    real_dice: tuple[int, ...] = ()
    story: Story = Story()
    progress: Progress | None = None
    fight: Fight | None = None

    @property
    def beat(self) -> int:
        return self.fight.beat if self.fight else 0

    @property
    def game_title(self) -> str:
        """Where the table's game has a name of its own."""
        return ""

    @property
    def figures(self) -> Sequence[Figure]:
        """A game may keep lesser ones beside its characters."""
        return self.characters

    @property
    def names(self) -> dict[str, int]:
        return {figure.name: figure.id for figure in self.figures}

    def with_figure(self, figure: Figure) -> Self:
        return changed(self, characters=tuple(figure if c.id == figure.id else c for c in self.characters))


class Note(Frozen):
    id: int
    text: str


class Diary(Frozen):
    """A player's private notes."""

    notes: tuple[Note, ...] = ()
    # The last few that were written or erased, for undo.
    touched: tuple[Note, ...] = ()
    last_move: int = 0


class DormantSeat(Frozen):
    """Anyone can write any person into a file, so an imported seat waits for its owner to turn up."""

    name: str
    gm: bool = False


S = TypeVar("S", bound=State)
E = TypeVar("E")


class OwnTitle(str):
    """Stands in a text as it is, where a key would pick a message."""


class Table(Frozen, Generic[S], kw_only=True):
    id: str
    game: str
    title: str
    language: str
    gms: tuple[int, ...]
    members: dict[int, str]
    state: S
    seal: Seal
    hidden_seal: Seal
    # Both only grow: the journal's length, and the last id given out.
    moves: int = 0
    serial: int = 0
    undoable: tuple[int, ...] = ()
    # Each pair: a move, and the move that took it back.
    undone: tuple[tuple[int, int], ...] = ()
    # Secrets of earlier moves belonged to a GM who has gone.
    secrets_from: int = 0
    decks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The GM's own words for a skill, by its name.
    keywords: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    remind_after_minutes: int = 0
    # Not members: nothing reaches them, and their private chats do not know of this table.
    dormant: dict[int, DormantSeat] = field(default_factory=dict)
    usernames: dict[int, str] = field(default_factory=dict)
    diaries: dict[int, Diary] = field(default_factory=dict)
    # Long and seldom changed, so it is stored apart from the rest.
    script: Script | None = None
    # It is played in one person's private chat.
    solo: bool = False
    # Its people's messages in the group are posts even when they are not addressed to the bot.
    recording: bool = False
    # It has had a post with no card, and so has been told how those are kept.
    has_posts: bool = False

    @property
    def game_title(self) -> str:
        """For a text's `{game:game}`."""
        return OwnTitle(self.state.game_title) or self.game

    @property
    def narrated(self) -> bool:
        return self.gms[0] == NARRATOR.id

    @property
    def open_play(self) -> bool:
        """An adventure played alone has ended, and its player is a GM beside the narrator."""
        return len(self.gms) > 1 and self.narrated

    @property
    def unfinished(self) -> bool:
        """Anything but an adventure with no GM that has come to its end."""
        return not (self.narrated and self.state.progress and self.state.progress.over)

    @property
    def prepared(self) -> tuple[ScriptScene, ...]:
        return self.script.scenes if self.script else ()

    def character_of(self, player: int) -> Character | None:
        return next((c for c in self.played_by(player) if not c.companion), None)

    def companions_of(self, player: int) -> list[Character]:
        return [c for c in self.played_by(player) if c.companion]

    def played_by(self, player: int) -> list[Character]:
        """Their own character first."""
        living = (c for c in self.state.characters if c.player == player and c.presence != "gone")
        return sorted(living, key=lambda character: character.companion)

    def is_undone(self, move: int) -> bool:
        return any(move == undone for undone, _ in self.undone)


AnyTable = Table[Any]


class Actor(Frozen):
    id: int
    name: str
    # Acting out of the table's sight, so that a GM's rolls are hidden.
    behind_screen: bool = False


# The GM of a table that the bot runs. No person has this id.
NARRATOR = Actor(-1, "")


class Entry(Frozen, Generic[E]):
    """One move in the journal. Its number is its place there."""

    at: int
    events: tuple[E, ...]
    throws: tuple[Throw, ...] = ()
    # The user who made it, unless it was a private one.
    by: int = 0


def readable(table: AnyTable, number: int, entry: Entry[Event]) -> tuple[Event, ...]:
    """An old move's events, less the secrets that left with an earlier GM."""
    return tuple(e for e in entry.events if number >= table.secrets_from or e.to == TABLE or e.private)
