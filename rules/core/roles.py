"""Who runs the table, and who sits at it."""

from rules.core import limits
from rules.core.cast import LeaveChat, unseat
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.scenes import reseal
from rules.core.table import NARRATOR, Actor, AnyTable, DormantSeat


class GmsChanged(Event):
    names: tuple[str, ...]


class TakenOver(Event):
    name: str


class Imported(Event):
    name: str
    # Those whose seats wait for them.
    awaited: tuple[str, ...] = ()


class Unseated(Event):
    name: str


class AppointGm(Command):
    user: int
    hand_over: bool = False

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if self.user not in move.table.members:
            refuse("not_a_member")
        gms = [gm for gm in move.table.gms if gm != self.user]
        if self.hand_over:
            _set_gms(move, (self.user, *(gm for gm in gms if gm != move.actor.id)))
        elif self.user in move.table.gms:
            refuse("no_change")
        else:
            _set_gms(move, (*gms, self.user))


class DismissGm(Command):
    user: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if move.table.gms == (self.user,):
            refuse("last_gm")
        if self.user == move.table.gms[0] != move.actor.id:
            refuse("first_gm")
        _set_gms(move, tuple(gm for gm in move.table.gms if gm != self.user))


class Unseat(Command):
    """The person loses the table in their private chat. Their sheet waits until they join again."""

    user: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if self.user not in move.table.members:
            refuse("not_a_member")
        if self.user in move.table.gms:
            DismissGm(self.user).play(move)
        move.tell(Unseated(TABLE, move.table.members[self.user]))
        unseat(move, self.user)


def depart(move: AnyMove) -> None:
    """The actor has left the chat. Only a sole GM keeps the table, until it is taken over."""
    if move.by_gm and len(move.table.gms) > 1:
        _set_gms(move, tuple(gm for gm in move.table.gms if gm != move.actor.id))
        move.by_gm = False
    LeaveChat().play(move)


def take_over(move: AnyMove) -> None:
    """The caller has made sure that the actor is a chat admin and that every GM has gone."""
    gone = [gm for gm in move.table.gms if gm != move.actor.id]
    # The narrator's script is nobody's secret, so a GM can take it up where it stands.
    script, progress = (move.table.script, move.state.progress) if move.table.narrated else (None, None)
    move.set_table(
        gms=(move.actor.id,),
        members={**move.table.members, move.actor.id: move.actor.name},
        dormant={user: DormantSeat(seat.name) for user, seat in move.table.dormant.items()},
        undoable=(),
        notes=(),
        script=script,
        secrets_from=move.table.moves,
    )
    move.state = move.game.without_secrets(move.state)
    move.set(progress=progress, real_dice=(), story=move.story.without_secrets())
    move.tell(TakenOver(TABLE, move.actor.name))
    for gm in gone:
        unseat(move, gm)


def adopt(move: AnyMove) -> None:
    """The actor has brought this table in from a file, which holds no live seed."""
    table, actor = move.table, move.actor
    seats = table.dormant | {
        user: DormantSeat(name, user in table.gms) for user, name in table.members.items()
    }
    # Fellow GMs stay so only if one of them has brought the file.
    by_gm = actor.id in seats and seats[actor.id].gm
    others = {user: changed(seat, gm=seat.gm and by_gm) for user, seat in seats.items() if user != actor.id}
    gms = (NARRATOR.id, actor.id) if table.solo else (actor.id,)
    move.set_table(gms=gms, members={actor.id: actor.name}, dormant=others, undoable=())
    awaited = tuple(seat.name for seat in others.values())
    move.tell(Imported(TABLE, actor.name, awaited))
    reseal(move)


def woken(table: AnyTable, actor: Actor) -> AnyTable:
    """The table once this person has acted in its chat: the same object, unless their seat was dormant."""
    seat = table.dormant.get(actor.id)
    if not seat or actor.behind_screen:
        return table
    promoted = seat.gm and actor.id not in table.gms and len(table.gms) < limits.GMS
    return changed(
        table,
        gms=(*table.gms, actor.id) if promoted else table.gms,
        members={**table.members, actor.id: actor.name},
        dormant={user: other for user, other in table.dormant.items() if user != actor.id},
    )


def _set_gms(move: AnyMove, gms: tuple[int, ...]) -> None:
    if move.table.narrated:
        refuse("not_in_open_play")
    if gms == move.table.gms:
        refuse("no_change")
    if len(gms) > limits.GMS:
        refuse("too_many_gms", limit=limits.GMS)
    move.set_table(gms=gms)
    move.tell(GmsChanged(TABLE, tuple(move.table.members[gm] for gm in gms)))
