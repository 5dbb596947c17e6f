"""A player's second character, drone or dog: a whole sheet, which that player moves."""

from rules.core.cast import new_sheet
from rules.core.command import Command
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse

COMPANIONS_EACH = 2


class CompanionJoined(Event):
    who: Who
    owner: Who


class LeadTaken(Event):
    who: Who


class AddCompanion(Command):
    # The player's own character.
    owner: int
    name: str

    def play(self, move: AnyMove) -> None:
        owner = move.own(self.owner)
        if not owner.player or move.table.character_of(owner.player) != owner:
            refuse("companion_needs_player")
        if owner.player not in move.table.members:
            refuse("not_a_member")
        if len(move.table.companions_of(owner.player)) >= COMPANIONS_EACH:
            refuse("too_many_companions", limit=COMPANIONS_EACH)
        sheet = move.update(new_sheet(move, self.name).id, player=owner.player, companion=True)
        move.tell(CompanionJoined(TABLE, sheet.who, owner.who))


class TakeLead(Command):
    """The companion and the player's own character change places: a move that names nobody is its move."""

    companion: int

    def play(self, move: AnyMove) -> None:
        companion = move.own(self.companion)
        if not (companion.companion and companion.player):
            refuse("no_change")
        if not companion.here:
            refuse("not_in_scene", name=companion.name)
        if was := move.table.character_of(companion.player):
            move.update(was.id, companion=True)
        move.update(companion.id, companion=False)
        move.tell(LeadTaken(TABLE, companion.who))
