"""A whole campaign as versioned JSON, less its live seeds. Writing or reading one is work for a thread."""

import itertools
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from bot.features.files.campaign_check import check_entry, check_table
from bot.features.files.packing import LARGEST_UNPACKED, MEGABYTE, pack, unpack
from bot.features.files.values import Path, first_fault
from bot.storage import formats
from bot.storage.papers import pack as pack_paper
from bot.storage.past import Journal
from bot.ui.registry import Registry
from rules.core import GM, AnyTable, Event, Frozen, changed, refuse
from rules.core.dice import Seal
from rules.core.engine import AnyGame
from rules.core.papers import Contents
from rules.core.refusal import Refused
from rules.core.table import Entry, readable
from rules.core.things import Papers

T = TypeVar("T")
_Text = bytes | bytearray

MOST_MOVES = 500_000
# Only these parts become Python's objects, one at a time, and those are many times the size of their text.
_LARGEST = {"table": 2 * MEGABYTE, "entry": MEGABYTE // 4}
_LARGEST_PAPER = 6 * MEGABYTE
# No campaign is nested deeper, and the JSON library gives up long after.
_DEEPEST = 20
_PAUSE_SECONDS = 0.3
_KIND = "uchast campaign"


class _Head(Frozen):
    kind: str = ""
    format: int = 0


class _File(_Head, kw_only=True, forbid_unknown_fields=True):
    table: Raw
    journal: Raw
    papers: Raw = Raw(b"[]")


class _Game(Frozen):
    game: str


class Campaign(Frozen):
    table: AnyTable
    journal: Journal
    has_hidden_rolls: bool
    # Its rulebooks and random tables as they are stored, by their keys.
    papers: dict[str, bytes]


def write_campaign(
    table: AnyTable, journal: Iterable[tuple[int, Entry[Event]]], papers: Sequence[Contents] = ()
) -> bytes:
    public = changed(table, seal=Seal(""), hidden_seal=Seal(""), undoable=(), diaries={})
    text = msgspec.json.format(msgspec.json.encode(public), indent=1)
    if table.moves > MOST_MOVES or len(text) > _LARGEST["table"]:
        refuse("file.too_large_to_export")
    entries: list[bytes] = []
    size = 0
    for number, entry in journal:
        kept = [event for event in readable(table, number, entry) if not event.private]
        entries.append(b",\n" * bool(entries) + msgspec.json.encode(changed(entry, events=kept)))
        if (size := size + len(entries[-1])) > LARGEST_UNPACKED:
            refuse("file.too_large_to_export")
    head = b'{"kind": "%s", "format": %d,\n"table": %s,\n"journal": [\n' % (
        _KIND.encode(),
        formats.FORMAT,
        text,
    )
    tail = [b',\n"papers": ', msgspec.json.encode(papers)] if papers else []
    return pack([head, *entries, b"\n]", *tail, b"}\n"])


def read_campaign(registry: Registry, sent: bytes) -> Campaign:
    """Checks all of it, and refuses with the place and the cause."""
    data = unpack(sent)
    with _reading("$", data):
        head = _go_through(_go_through(data, Raw), _Head)
        if head.kind != _KIND or head.format < 1:
            refuse("file.not_a_campaign")
        if head.format > formats.FORMAT:
            refuse("newer_format")
        file = _go_through(data, _File)
    with _reading("$.journal"):
        journal = _moves(file.journal)
    with _reading("$.table"):
        key = _go_through(file.table, _Game).game
        game = registry.games.get(key) or refuse("file.unknown_game", game=key[:40])
        table = _read_part(data, file.table, game, "table", file.format, "$.table")
        view = check_table(registry, table, len(journal))
    with _reading("$.papers"):
        table, papers = _with_papers(table, file.papers)
    entries, hidden = Journal(), False
    for number, raw in enumerate(journal):
        with _reading(place := f"$.journal[{number}]"):
            entry = _read_part(data, raw, game, "entry", file.format, place)
            check_entry(view, entry)
            hidden = hidden or any(event.revealable and event.to == GM for event in entry.events)
            entries.add(formats.dump(entry))
    # The chat that it comes to has not been told of any recording.
    return Campaign(changed(table, recording=False), entries, hidden, papers)


def _with_papers(table: AnyTable, written: Raw) -> tuple[AnyTable, dict[str, bytes]]:
    """Their keys are worked out anew: one that the file gave could be that of another table's text."""
    named, papers, stored = table.state.story.papers.all, [], {}
    if len(written) > len(named) * _LARGEST_PAPER + 2:
        raise ValueError("too long")
    for paper, raw in zip(named, _go_through(written, list[Raw]) if named else (), strict=True):
        if len(raw) > _LARGEST_PAPER or not (contents := _go_through(raw, Contents)).is_sound:
            raise ValueError("past the limits")
        key, stored[key] = pack_paper(contents)
        papers.append(changed(contents.paper(paper.kind, paper.title, key), id=paper.id))
    story = changed(table.state.story, papers=Papers(tuple(papers)))
    return changed(table, state=changed(table.state, story=story)), stored


def _moves(journal: Raw) -> list[Raw]:
    """Counted first, as a list of millions would fill the memory before its length could be checked."""
    counter = itertools.count(1)

    class Counted(Frozen):
        def __post_init__(self) -> None:
            if next(counter) > MOST_MOVES:
                refuse("file.too_many_moves", limit=MOST_MOVES)

    _go_through(journal, list[Counted])
    return _go_through(journal, list[Raw])


def _go_through(text: _Text | Raw, kind: type[T]) -> T:
    """One call holds the GIL throughout, so other tables get a turn before each."""
    time.sleep(_PAUSE_SECONDS * len(text) / LARGEST_UNPACKED)
    return msgspec.json.decode(text, type=kind)


def _read_part(data: _Text, raw: Raw, game: AnyGame, part: formats.Part, version: int, place: str) -> Any:
    if len(raw) > _LARGEST[part]:
        refuse("file.inconsistent", place=place)
    written = msgspec.json.decode(raw)
    read = formats.upgrade(game, part, version, written)
    if fault := first_fault(written, read):
        place += "".join(f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in fault.path)
        if fault.kind == "unknown_field":
            refuse("file.unknown_field", place=place, line=_line_of(data, bytes(raw), fault.path))
        refuse("file.inconsistent", place=place)
    return read


def _line_of(data: _Text, part: bytes, path: Path) -> int:
    """Where the field at the end of `path` is written."""
    start = data.find(part)
    for step in path[:-1]:
        children: Any = msgspec.json.decode(part, type=dict[str, Raw] | list[Raw])
        child = bytes(children[step])
        start, part = start + part.find(child), child
    field = re.search(re.escape(msgspec.json.encode(path[-1])) + rb"\s*:", part)
    return data.count(b"\n", 0, start + (field.start() if field else 0)) + 1


@contextmanager
def _reading(place: str, source: _Text = b"") -> Iterator[None]:
    try:
        yield
    except RecursionError:
        refuse("file.too_deep", limit=_DEEPEST)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        refuse("file.bad_value", place=place + path.rstrip("`")[:80], cause=cause[:120])
    except msgspec.DecodeError as error:
        byte = re.search(r"byte (\d+)", str(error))
        refuse("file.bad_json", line=source.count(b"\n", 0, int(byte[1]) if byte else len(source)) + 1)
    except Refused:
        raise
    except (LookupError, ValueError, TypeError, ArithmeticError, OSError, StopIteration, AssertionError):
        refuse("file.inconsistent", place=place)
