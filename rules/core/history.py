"""Moves about earlier moves. The caller fetches what they need from the journal."""

from collections.abc import Iterable, Mapping

from rules.core.data import changed
from rules.core.events import GM, TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.table import AnyTable, Entry, State, readable


class Undone(Event):
    move: int
    # How the table was told of that move. Empty if it was a secret.
    headline: str


class Revealed(Event):
    move: int


class Voided(Event):
    """An amendment has taken back these events of an earlier move, given by their places in it."""

    move: int
    events: tuple[int, ...]


def standing(number: int, entry: Entry[Event], later: Iterable[Event]) -> Entry[Event]:
    """A move of the journal, less what later events have made void."""
    void = {n for event in later if isinstance(event, Voided) and event.move == number for n in event.events}
    return (
        changed(entry, events=tuple(e for n, e in enumerate(entry.events) if n not in void))
        if void
        else entry
    )


def check_undo(move: AnyMove, number: int) -> None:
    move.gm_only()
    if not move.table.undoable:
        refuse("nothing_to_undo")
    if number != move.table.undoable[-1]:
        refuse("already_undone" if move.table.is_undone(number) else "not_the_last_move")


def undo(move: AnyMove, headlines: Mapping[int, str], before: State) -> None:
    """Takes back the last moves, which `headlines` has by their numbers, the latest first.

    Seeds and ids are outside the state, so no die is replayed and no dead button comes back.
    """
    move.state = before
    for number, headline in headlines.items():
        check_undo(move, number)
        undone = (*move.table.undone, (number, move.table.moves))
        move.set_table(undoable=move.table.undoable[:-1], undone=undone)
        move.tell(Undone(TABLE, number, headline))
    # Someone who has left the chat since then does not come back with the undo.
    seated = move.table.members.keys() | move.table.dormant.keys()
    for character in move.characters:
        if character.player and character.here and character.player not in seated:
            move.game.withdraw(move, move.update(character.id, presence="away"))


def reveal(move: AnyMove, number: int, entry: Entry[Event]) -> None:
    move.gm_only()
    if move.table.is_undone(number):
        refuse("already_undone")
    secrets = [e for e in readable(move.table, number, entry) if e.revealable and e.to == GM]
    if not secrets:
        refuse("nothing_to_reveal")
    move.tell(Revealed(TABLE, number))
    for event in secrets:
        move.tell(changed(event, to=TABLE))


def drawn_for_undone_move(table: AnyTable, moves_then: int) -> bool:
    """Whether a button drawn when the journal had this length offers a state that undo has taken back."""
    return any(undone < moves_then <= by for undone, by in table.undone)
