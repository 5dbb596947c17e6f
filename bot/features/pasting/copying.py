"""A sheet pasted from paper: what the game knows goes to its fields, and gear to the bag."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial

from bot.features.pasting.written import Written, joined_texts, read_written
from bot.features.sheets.entries import entry_lines
from bot.features.sheets.naming import entry_names, field_names
from bot.features.story.items import Things, is_money, listed_items
from bot.language.names import refuse_keyword
from bot.language.words import words
from bot.ui import AnyView, Flow, Html, joined, per_game, said
from bot.ui.flow import Slot
from bot.ui.texts import clip
from bot.ui.view import View
from rules.core import AnyMove, Command, changed, limits, refuse
from rules.core.adventure.effects import try_to
from rules.core.adventure.narrator import as_gm
from rules.core.cast import Join
from rules.core.engine import Play
from rules.core.entries import checked
from rules.core.fields import ENTRIES_EACH, SetValue, SheetCopied
from rules.core.limits import fold
from rules.core.refusal import Refusal, Refused
from rules.core.story.belongings import GiveItem
from rules.core.table import SheetEntry
from rules.core.things import KINDS_EACH

flow = Flow()

# A feature's own move for a line of a sheet, such as a hero's goal.
PASTED = Slot[Callable[[AnyView, int, SheetEntry], Command | None]]()
_MOST_LINES = 2 * ENTRIES_EACH
_MOST_TOLD = 8


@per_game
def read_own(view: AnyView, character: int, entries: list[SheetEntry]) -> list[tuple[str, Command]]:
    """Takes out what the game keeps in a way of its own. Each move comes with the words that it is for."""
    return []


def is_a_sheet(text: str) -> bool:
    """More than a name."""
    return "\n" in text.strip() or bool(re.search(r"[,;:] ?\D+\d", text))


def join_with(view: AnyView, text: str) -> Play:
    """Its first line is the name, unless that is a field already."""
    first, _, rest = text.strip().partition("\n")
    if not rest:
        first, rest = re.split("[,;:]", first, maxsplit=1)
    written = _read(rest)
    head = read_written(first)
    if head.gear or not head.entries or any(e.name and (e.value is not None or e.text) for e in head.entries):
        first, written = "", _read(text)
    name, *about = re.split(r", | [-–—] ", limits.unstyled(first).strip("*#_ "), maxsplit=1)
    written.entries[:0] = [SheetEntry("", text=words) for words in about]
    for entry in written.entries:
        if fold(entry.name) in words("words.sheet.name") and entry.text and not name:
            name = entry.text
            written.entries.remove(entry)
    refuse_keyword(name)

    def play(move: AnyMove) -> None:
        known = move.table.character_of(move.actor.id)
        Join(name).play(move)
        sheet = changed(move.table, state=move.state).character_of(move.actor.id) or refuse("join_first")
        _Copying(view, move, sheet.id, new=not known).copy(written)

    return play


def paste_onto(view: AnyView, character: int, text: str) -> Play:
    written = _read(text)
    return lambda move: _Copying(view, move, move.own(character).id, new=False).copy(written)


def gear_of(lines: Sequence[str]) -> Iterator[tuple[str, int] | tuple[str, Refusal]]:
    """Each thing with its count, or the words that could not be read."""
    things = Things()
    for line in lines:
        try:
            parts = listed_items(line, things)
        except Refused as refused:
            yield line, refused.refusal
            continue
        for part in parts:
            try:
                if len(things) > KINDS_EACH:
                    refuse("too_many_items", limit=KINDS_EACH)
                name, count = things.read(part)
                things.add(name)
                yield name, count
            except Refused as refused:
                yield part, refused.refusal


def _read(text: str) -> Written:
    written = read_written(text)
    if len(written.entries) + len(written.gear) > _MOST_LINES:
        refuse("sheet_too_long", limit=ENTRIES_EACH)
    return written


class _Copying:
    def __init__(self, view: AnyView, move: AnyMove, character: int, *, new: bool) -> None:
        self._view: AnyView = View(view.registry, changed(move.table, state=move.state), view.t, view.actor)
        self._move, self._sheet, self._new = move, move.character(character), new
        self._keys, self._names = field_names(view, self._sheet), entry_names(self._view, self._sheet)
        # The game's own fields that had these values already, and so get no line of their own.
        self._as_they_were: list[SheetEntry] = []
        self._left_out: list[tuple[str, Refusal]] = []

    def copy(self, written: Written) -> None:
        move, view, fields = self._move, self._view, self._move.game.fields
        entries, gear = list(written.entries), list(written.gear)
        for line, command in read_own(view, self._sheet.id, entries):
            self._try(line, command.play)
        plain = []
        for entry in joined_texts(entries, view.label("sheet.notes")):
            taken = (read(view, self._sheet.id, entry) for read in view.added(PASTED))
            if name := self._names.whole(entry.name):
                plain.append(changed(entry, name=name))
            elif entry.value is not None and (key := self._keys.whole(entry.name)):
                self._try(_shown(entry), partial(self._set, key, entry.value))
            elif own := next(filter(None, taken), None):
                self._try(_shown(entry), own.play)
            elif entry.value is not None and entry.top is None and is_money(entry.name):
                gear += [f"{entry.value} {entry.name.lower()}"] if entry.value else []
            else:
                plain.append(entry)
        kept: list[SheetEntry] = []
        for entry in plain:
            self._try(_shown(entry), partial(self._check, entry, kept))
        fields.copy(move, move.character(self._sheet.id), kept, new=self._new)
        for name, count in gear_of(gear):
            if isinstance(count, Refusal):
                self._left_out.append((name, count))
            else:
                self._try(name, partial(self._give, name, count))
        ruled = fields.of(self._sheet) or fields.other_names(move.state)
        strange = (
            e
            for e in kept
            if ruled and not (fields.is_fixed(move.state, e) or e.name == view.label("sheet.notes"))
        )
        now = {fold(entry.name): entry for entry in move.character(self._sheet.id).entries}
        move.tell(
            SheetCopied(
                fields.audience(self._sheet),
                self._sheet.who,
                (*self._as_they_were, *(now[fold(entry.name)] for entry in kept)),
                tuple(map(self._unknown, strange)),
                tuple((clip(line, limits.NAME), why) for line, why in self._left_out),
            )
        )

    def _unknown(self, entry: SheetEntry) -> str:
        like = self._names.like(entry.name)
        if not like and (key := self._keys.like(entry.name)):
            like = self._view.label(f"{self._view.table.game}.value.{key}")
        slip = like and fold(like) != fold(entry.name)
        return self._view.label("sheet.perhaps", name=entry.name, like=like) if slip else entry.name

    def _try(self, line: str, play: Callable[[AnyMove], None]) -> None:
        if (why := try_to(self._move, play)) and why.reason != "no_change":
            self._left_out.append((line, why))

    def _check(self, entry: SheetEntry, kept: list[SheetEntry], move: AnyMove) -> None:
        with as_gm(move) if self._new else nullcontext():
            kept.append(checked(move, self._sheet, move.game.fields.from_paper(move.state, entry)))

    def _set(self, key: str, value: int, move: AnyMove) -> None:
        if move.game.fields.value(move.character(self._sheet.id), key) != value:
            with as_gm(move) if self._new and key == "stress" else nullcontext():
                SetValue(self._sheet.id, key, value).play(move)
        else:
            self._as_they_were.append(SheetEntry(self._view.label(f"{move.table.game}.value.{key}"), value))

    def _give(self, name: str, count: int, move: AnyMove) -> None:
        """A new character brings their things along. Later only the GM gives any."""
        if (lacking := count - move.story.belongings.count(self._sheet.id, name)) > 0:
            with as_gm(move) if self._new else nullcontext():
                GiveItem(self._sheet.id, name, lacking).play(move)


def _shown(entry: SheetEntry) -> str:
    return f"{entry.name} {entry.text if entry.value is None else entry.value}"


@flow.line
def copied(view: AnyView, event: SheetCopied) -> Html:
    unread = [view.t("sheet.left_out", line=line, why=view.t.why(why)) for line, why in event.left_out]
    if len(unread) > _MOST_TOLD:
        unread[_MOST_TOLD:] = [
            view.t("sheet.more_left_out", lines=[line for line, _ in event.left_out[_MOST_TOLD:]])
        ]
    return joined(
        [
            said(view, event, "" if event.entries else "plain"),
            *entry_lines(view, event.entries, limits.PHRASE),
            view.t("sheet.unknown", names=event.unknown) if event.unknown else None,
            view.t("sheet.noted")
            if any(e.name == view.label("sheet.notes") for e in event.entries)
            else None,
            *unread,
        ],
        "\n",
    )
