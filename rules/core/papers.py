"""The files that a table has taken in: rulebooks and random tables.

The state only names them, so undo takes back adding or removing one, and a move never reads one.
"""

import re
from typing import Literal

from rules.core import limits
from rules.core.command import Command
from rules.core.data import Frozen, changed
from rules.core.events import GM, TABLE, Audience, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import MOST_PAPERS, Paper, PaperKind

LARGEST_TEXT = 2**20
SECTIONS = 3000
# So that a page fits a phone's screen or two.
PAGE = 1300
TABLES = 200
LOTS = 1000
LONGEST_LOT = 1500
# A die for the tens and a die for the units.
D66 = "1d6*10+1d6"
_DICE = re.compile(rf"|{re.escape(D66)}|[1-9]\d?d[1-9]\d{{0,5}}")


class Section(Frozen, array_like=True):
    title: str
    # The headings above its own, from the top.
    path: tuple[str, ...]
    pages: tuple[str, ...]


class Lot(Frozen):
    text: str
    # The highest roll that gives it.
    up_to: int = 0
    # For the GM alone, even when it is drawn openly.
    secret: str = ""


class RandomTable(Frozen):
    # Under it the state remembers what has been drawn.
    key: str
    title: str
    lots: tuple[Lot, ...]
    # With none, it is a deck.
    dice: str = ""
    # It is one column of another table, and is drawn by its name alone.
    column: bool = False
    # The header of its entries, by which it can be asked for too.
    also: str = ""


class Contents(Frozen):
    sections: tuple[Section, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    # Sections for the GM alone.
    secrets: tuple[Section, ...] = ()

    def paper(self, kind: PaperKind, title: str, key: str) -> Paper:
        return Paper(
            0,
            kind,
            title,
            key,
            len(self.sections),
            sum(not one.column for one in self.tables),
            len(self.secrets),
        )

    @property
    def is_sound(self) -> bool:
        """For what came in a campaign's file."""
        sections = (*self.sections, *self.secrets)
        names = [name for one in sections for name in (one.title, *one.path)]
        pages = [page for one in sections for page in one.pages]
        return (
            len(sections) <= SECTIONS
            and len(self.tables) <= TABLES
            and all(one.pages and len(one.path) < 6 for one in sections)
            and all(
                0 < len(name) <= limits.NAME
                for name in (
                    *names,
                    *(one.title for one in self.tables),
                    *(one.also for one in self.tables if one.also),
                )
            )
            and all(0 < len(page) <= PAGE for page in pages)
            and sum(map(len, pages)) <= 2 * LARGEST_TEXT
            and all(0 < len(one.lots) <= LOTS and _DICE.fullmatch(one.dice) for one in self.tables)
            and all(
                0 < len(lot.text) <= LONGEST_LOT >= len(lot.secret) for one in self.tables for lot in one.lots
            )
        )


class PaperAdded(Event):
    title: str
    kind: Literal["rules", "tables"]


class PaperRemoved(Event):
    title: str


def audience(paper: Paper) -> Audience:
    return GM if paper.kind == "tables" else TABLE


def keeper_only(move: AnyMove) -> None:
    """With no GM, the files are any player's."""
    if not (move.table.narrated and move.actor.id in move.table.members):
        move.gm_only()


def replaced_by(move: AnyMove, kind: str, title: str) -> Paper | None:
    """A game has one file, and any other takes the place of its namesake."""
    alike = (one for one in move.story.papers.all if one.kind == kind)
    return next(
        (one for one in alike if kind == "game" or limits.fold(one.title) == limits.fold(title)), None
    )


def put_paper(move: AnyMove, paper: Paper) -> None:
    keeper_only(move)
    if old := replaced_by(move, paper.kind, paper.title):
        _take_away(move, old)
    others = sum(one.kind != "game" for one in move.story.papers.all)
    if others >= MOST_PAPERS and paper.kind != "game":
        refuse("too_many_papers", limit=MOST_PAPERS)
    move.set_story(papers=move.story.papers.put(changed(paper, id=move.new_id())))


def add_paper(paper: Paper, move: AnyMove) -> None:
    old = replaced_by(move, paper.kind, paper.title)
    if old and old.key == paper.key:
        refuse("no_change")
    put_paper(move, paper)
    to = TABLE if move.table.narrated else audience(paper)
    move.tell(PaperAdded(to, paper.title, "tables" if paper.kind == "tables" else "rules"))


class RemovePaper(Command):
    paper: int

    def play(self, move: AnyMove) -> None:
        keeper_only(move)
        paper = move.story.papers.get(self.paper)
        if paper.kind == "game":
            refuse("settled")
        _take_away(move, paper)
        move.tell(PaperRemoved(TABLE if move.table.narrated else audience(paper), paper.title))


def _take_away(move: AnyMove, paper: Paper) -> None:
    move.set_story(papers=move.story.papers.without(paper))
    move.set(
        drawn={key: drawn for key, drawn in move.state.drawn.items() if not key.startswith(f"{paper.id}.")}
    )
