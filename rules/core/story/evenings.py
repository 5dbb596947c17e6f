"""Evenings of play. Each lasts until the next begins, so the rest and growth that follow it are its own."""

from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import MOST_EVENINGS, Evenings


class EveningBegan(Event):
    number: int

    # It is told in a message of its own, with the story that the journal has.
    said_in_chat = True


class EveningEnded(Event):
    number: int

    said_in_chat = True


def begin_evening(move: AnyMove, number: int) -> None:
    """The number is what its button showed, so two taps do not begin two evenings."""
    starts = _evenings(move).starts
    if number != len(starts) + 1:
        refuse("settled")
    if number > MOST_EVENINGS:
        refuse("too_many_evenings", limit=MOST_EVENINGS)
    move.set_story(evenings=Evenings((*starts, move.table.moves)))
    move.tell(EveningBegan(TABLE, number))


def end_evening(move: AnyMove, number: int) -> None:
    """If none was begun, all that has been played is the first."""
    evenings = _evenings(move)
    starts = evenings.starts or (0,)
    if evenings.over or number != len(starts):
        refuse("evening_is_over", number=number)
    move.set_story(evenings=Evenings(starts, over=True))
    move.tell(EveningEnded(TABLE, number))


def may_keep_time(move: AnyMove) -> None:
    """With no GM, any player does."""
    if not (move.table.narrated and move.actor.id in move.table.members):
        move.gm_only()


def _evenings(move: AnyMove) -> Evenings:
    may_keep_time(move)
    return move.story.evenings
