"""Who runs the table."""

from rules.core import limits
from rules.core.events import TABLE, Event
from rules.core.move import AnyMove, Command
from rules.core.refusal import refuse
from rules.core.scenes import reseal


class GmsChanged(Event):
    names: tuple[str, ...]


class TakenOver(Event):
    name: str


class Imported(Event):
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


def take_over(move: AnyMove) -> None:
    """The caller has made sure that the actor is a chat admin and that every GM has gone."""
    _crown(move)
    move.set_table(notes=(), plans=(), secrets_from=move.table.moves)
    move.state = move.game.without_secrets(move.state)
    move.set(real_dice=())
    move.tell(TakenOver(TABLE, move.actor.name))


def adopt(move: AnyMove) -> None:
    """The actor has brought this table in from a file, which holds no live seed."""
    _crown(move, others=move.table.gms if move.by_gm else ())
    move.tell(Imported(TABLE, move.actor.name))
    reseal(move)


def _crown(move: AnyMove, others: tuple[int, ...] = ()) -> None:
    gms = tuple(dict.fromkeys((move.actor.id, *others)))
    move.set_table(gms=gms, members={**move.table.members, move.actor.id: move.actor.name}, undoable=())


def _set_gms(move: AnyMove, gms: tuple[int, ...]) -> None:
    if gms == move.table.gms:
        refuse("no_change")
    if len(gms) > limits.GMS:
        refuse("too_many_gms", limit=limits.GMS)
    move.set_table(gms=gms)
    move.tell(GmsChanged(TABLE, tuple(move.table.members[gm] for gm in gms)))
