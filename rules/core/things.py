"""What a story has in any game, as data. A file of `story/` has each thing's moves."""

from bisect import bisect_right
from collections.abc import Collection
from typing import ClassVar, Generic, Literal, Self

from msgspec import structs

from rules.core import limits
from rules.core.data import Frozen, H, by_id, changed
from rules.core.events import GM, TABLE, Audience, Score, Who, hears
from rules.core.refusal import refuse
from rules.core.script import Ending

MOST_CLOCKS = 12
SMALLEST, LARGEST = 2, 24
# So many contests are remembered after their last roll, as a roll that is amended changes the verdict.
FINISHED_KEPT = 8
# In place of a character's id: the party's common bag.
PARTY = 0
KINDS_EACH = 30
KINDS_IN_ALL = 300
MOST_OF_A_KIND = 1_000_000_000
MOST_PEOPLE = 50
# From enmity, through 0 for indifference, to alliance.
STANDING = 3
BONUS = 3
MOST_HANDOUTS = 40
# Beside the file of its game.
MOST_PAPERS = 10
PaperKind = Literal["game", "rules", "tables"]
MOST_EVENINGS = 500
# Granted to one hero, and not yet taken.
MOST_GROWTH = 5
# So many of a hero's adventures are remembered on the sheet.
MOST_LIVED = 10


class Part(Frozen):
    def without_secrets(self) -> Self:
        """For a new GM who took the table over."""
        return self

    def is_sound(self, characters: Collection[int]) -> bool:
        """Whether what came from a file is within its limits, and names only what exists."""
        raise NotImplementedError

    @property
    def ids(self) -> list[int]:
        """Those that it has taken from the table's serial."""
        return []


class Listed(Part, Generic[H]):
    all: tuple[H, ...] = ()
    # The refusal for an id that is not among them.
    missing: ClassVar[str]

    def find(self, id: int) -> H | None:
        return by_id(self.all, id)

    def get(self, id: int) -> H:
        return self.find(id) or refuse(self.missing)

    def put(self, thing: H) -> Self:
        """In place of the one with its id, or else last."""
        return changed(self, all=tuple({one.id: one for one in (*self.all, thing)}.values()))

    def without(self, thing: H) -> Self:
        return changed(self, all=tuple(one for one in self.all if one.id != thing.id))

    @property
    def ids(self) -> list[int]:
        return [one.id for one in self.all]


class Stakes(Frozen, array_like=True):
    # The other side of a contest.
    against: int = 0
    # The rollers succeed or fail as one.
    together: bool = False
    # Clocks. One segment for a contest or a group, and otherwise one for each roller.
    on_failure: int = 0
    on_success: int = 0


class Clock(Frozen):
    id: int
    name: str
    size: int
    filled: int = 0
    secret: bool = False
    # The other clock of a chase. The two are shown, hidden and removed together.
    rival: int = 0

    @property
    def to(self) -> Audience:
        return GM if self.secret else TABLE

    @property
    def full(self) -> bool:
        return self.filled == self.size


class Clocks(Listed[Clock]):
    missing = "no_clock"

    def named(self, name: str) -> Clock | None:
        return next((clock for clock in self.all if limits.look(clock.name) == limits.look(name)), None)

    def seen_by(self, reader: Audience) -> list[Clock]:
        return [clock for clock in self.all if hears(reader, clock.to)]

    def without_secrets(self) -> "Clocks":
        return Clocks(tuple(self.seen_by(TABLE)))

    def is_sound(self, characters: Collection[int]) -> bool:
        return len(self.all) <= MOST_CLOCKS and all(
            0 < len(clock.name) <= limits.NAME
            and SMALLEST <= clock.size <= LARGEST
            and 0 <= clock.filled <= clock.size
            and (not clock.rival or any((r.id, r.secret) == (clock.rival, clock.secret) for r in self.all))
            for clock in self.all
        )


class Contest(Frozen):
    check: int
    stakes: Stakes
    scene: int
    purpose: str = ""
    scores: tuple[Score, ...] = ()
    # Whose dice the table has not seen.
    unseen: tuple[int, ...] = ()
    finished: bool = False
    # On failure and on success: the segments that its rolls come to, and those that the clock had room for.
    due: tuple[int, int] = (0, 0)
    ticked: tuple[int, int] = (0, 0)


class Contests(Part):
    all: tuple[Contest, ...] = ()

    def contest(self, check: int) -> Contest | None:
        """If this check is one side against another, so that its difficulty means nothing."""
        return next((one for one in self.all if one.check == check and one.stakes.against), None)

    def without_secrets(self) -> "Contests":
        return Contests(tuple(contest for contest in self.all if not contest.unseen))

    def is_sound(self, characters: Collection[int]) -> bool:
        return len(self.all) <= limits.PROMPTS + FINISHED_KEPT and all(
            len(contest.purpose) <= limits.PHRASE
            and all(0 < len(score.who.name) <= limits.PHRASE for score in contest.scores)
            for contest in self.all
        )


class Item(Frozen, array_like=True):
    owner: int
    name: str
    count: int


class Belongings(Part):
    all: tuple[Item, ...] = ()

    def of(self, owner: int) -> list[Item]:
        return [item for item in self.all if item.owner == owner]

    def find(self, owner: int, name: str) -> Item | None:
        wanted = limits.fold(name)
        return next((item for item in self.of(owner) if limits.fold(item.name) == wanted), None)

    def count(self, owner: int, name: str) -> int:
        item = self.find(owner, name)
        return item.count if item else 0

    def is_sound(self, characters: Collection[int]) -> bool:
        kinds = {
            (item.owner, limits.fold(item.name)) for item in self.all if item.owner in (PARTY, *characters)
        }
        return len(kinds) == len(self.all) <= KINDS_IN_ALL and all(
            0 < len(item.name) <= limits.NAME
            and 0 < item.count <= MOST_OF_A_KIND
            and len(self.of(item.owner)) <= KINDS_EACH
            for item in self.all
        )


class Person(Frozen):
    id: int
    name: str
    line: str = ""
    secret: str = ""
    standing: int = 0
    # A Telegram file id.
    picture: str = ""
    faction: bool = False
    # The table has not met them yet.
    hidden: bool = False
    # To their rolls. The table learns it only from one made in the open.
    bonus: int = 0
    # The picture came under a spoiler.
    veiled: bool = False

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def to(self) -> Audience:
        return GM if self.hidden else TABLE


class People(Listed[Person]):
    missing = "no_person"

    def named(self, name: str) -> Person | None:
        return next((person for person in self.all if limits.look(person.name) == limits.look(name)), None)

    def seen_by(self, reader: Audience) -> list[Person]:
        """Whoever is not the GM gets them with nothing of the GM's in them."""
        known = [person for person in self.all if hears(reader, person.to)]
        return known if reader == GM else [changed(person, secret="", bonus=0) for person in known]

    def without_secrets(self) -> "People":
        return People(tuple(self.seen_by(TABLE)))

    def is_sound(self, characters: Collection[int]) -> bool:
        return len(self.all) <= MOST_PEOPLE and all(
            0 < len(person.name) <= limits.NAME
            and len(person.line) <= limits.PHRASE
            and len(person.secret) <= limits.NOTE
            and abs(person.standing) <= STANDING
            and abs(person.bonus) <= BONUS
            and (not person.picture or limits.is_file_id(person.picture))
            for person in self.all
        )


class File(Frozen):
    id: str
    # A picture has none.
    name: str = ""
    # It came under a spoiler.
    veiled: bool = False


class Handout(Frozen):
    id: int
    file: File
    text: str = ""
    shown_to: tuple[Audience, ...] = ()


class Handouts(Listed[Handout]):
    missing = "no_handout"

    def seen_by(self, reader: Audience) -> list[Handout]:
        return [one for one in self.all if any(hears(reader, to) for to in (GM, *one.shown_to))]

    def without_secrets(self) -> "Handouts":
        return Handouts(tuple(changed(one, shown_to=(TABLE,)) for one in self.seen_by(TABLE)))

    def is_sound(self, characters: Collection[int]) -> bool:
        return len(self.all) <= MOST_HANDOUTS and all(
            limits.is_file_id(one.file.id)
            and len(one.file.name) <= limits.NAME
            and len(one.text) <= limits.NOTE
            for one in self.all
        )


class Excerpt(Frozen):
    """What the rest of a long post adds to the sentence that holds its deed."""

    # Its likeliest themes, in per cent.
    themes: tuple[tuple[str, int], ...]
    # For each name in it, the likeliest target first, the figures that the name fits.
    named: tuple[tuple[int, ...], ...] = ()


class Declaration(Frozen):
    id: int
    character: int
    text: str
    # It is not rolled until the GM says so.
    held: bool = False
    excerpt: Excerpt | None = None


class Declarations(Part):
    # At most one a character. Nobody has to act on one, so it is no prompt.
    open: tuple[Declaration, ...] = ()
    wait_for_gm: bool = False

    def get(self, id: int) -> Declaration:
        return by_id(self.open, id) or refuse("declaration_gone")

    def is_sound(self, characters: Collection[int]) -> bool:
        declared = [one.character for one in self.open]
        fit = all(0 < len(one.text) <= limits.PHRASE for one in self.open)
        return fit and len(set(declared).intersection(characters)) == len(declared)

    @property
    def ids(self) -> list[int]:
        return [one.id for one in self.open]


class Paper(Frozen):
    """A file that the table has taken in. What it says is stored apart, under `key`."""

    id: int
    kind: PaperKind
    title: str
    key: str
    sections: int = 0
    tables: int = 0
    # The sections that are the GM's.
    secrets: int = 0


class Papers(Listed[Paper]):
    missing = "no_paper"

    def without_secrets(self) -> "Papers":
        return Papers(tuple(changed(paper, secrets=0) for paper in self.all if paper.kind != "tables"))

    def is_sound(self, characters: Collection[int]) -> bool:
        own = sum(paper.kind != "game" for paper in self.all)
        titled = all(0 < len(paper.title) <= limits.NAME for paper in self.all)
        return titled and own <= MOST_PAPERS and len(self.all) <= own + 1


class Evenings(Part):
    # The first move of each.
    starts: tuple[int, ...] = ()
    over: bool = False

    @property
    def number(self) -> int:
        return len(self.starts)

    @property
    def going(self) -> bool:
        return bool(self.starts) and not self.over

    def of_move(self, move: int) -> int:
        """0 before the first."""
        return bisect_right(self.starts, move)

    def is_sound(self, characters: Collection[int]) -> bool:
        in_order = sorted({*self.starts}) == [*self.starts] and min(self.starts, default=0) >= 0
        return in_order and self.number <= MOST_EVENINGS


class Lived(Frozen, array_like=True):
    title: str
    ending: Ending


class Life(Frozen):
    # Its character's.
    id: int
    line: str = ""
    past: str = ""
    goal: str = ""
    portrait: File | None = None
    # Granted, and not yet taken.
    growth: int = 0
    adventures: tuple[Lived, ...] = ()


class Lives(Part):
    all: tuple[Life, ...] = ()

    def of(self, character: int) -> Life:
        return by_id(self.all, character) or Life(character)

    def is_sound(self, characters: Collection[int]) -> bool:
        return len({life.id for life in self.all}.intersection(characters)) == len(self.all) and all(
            max(len(life.line), len(life.goal)) <= limits.PHRASE
            and len(life.past) <= limits.NOTE
            and 0 <= life.growth <= MOST_GROWTH
            and len(life.adventures) <= MOST_LIVED
            and all(len(one.title) <= limits.NAME for one in life.adventures)
            and (
                not life.portrait
                or (limits.is_file_id(life.portrait.id) and len(life.portrait.name) <= limits.NAME)
            )
            for life in self.all
        )


class Job(Part):
    """A drawn job, and the chase that decides it."""

    # The party's clock. With none, there is no job.
    clock: int = 0
    contact: str = ""
    task: str = ""
    place: str = ""
    snag: str = ""

    def is_sound(self, characters: Collection[int]) -> bool:
        told = (self.contact, self.task, self.place, self.snag)
        return max(map(len, told)) <= limits.NOTE


class Story(Frozen):
    clocks: Clocks = Clocks()
    contests: Contests = Contests()
    belongings: Belongings = Belongings()
    people: People = People()
    handouts: Handouts = Handouts()
    declarations: Declarations = Declarations()
    papers: Papers = Papers()
    evenings: Evenings = Evenings()
    lives: Lives = Lives()
    job: Job = Job()

    @property
    def parts(self) -> dict[str, Part]:
        return structs.asdict(self)

    def without_secrets(self) -> "Story":
        return structs.replace(self, **{name: part.without_secrets() for name, part in self.parts.items()})
