"""A player's second character, drone or dog: a whole sheet, which that player moves."""

from rules.core.cast import new_sheet
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove, Command
from rules.core.refusal import refuse

COMPANIONS_EACH = 2


class CompanionJoined(Event):
    who: Who
    owner: Who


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
