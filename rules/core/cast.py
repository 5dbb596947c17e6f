"""Who plays whom, and who is in the scene."""

from rules.core.command import Command
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.table import Character, Presence


class Joined(Event):
    who: Who
    player: str
    # For the next scene.
    waits: bool = False


class SheetPrepared(Event):
    who: Who


class Renamed(Event):
    who: Who
    was: str


class PresenceChanged(Event):
    who: Who
    presence: Presence


class Removed(Event):
    who: Who


class Join(Command):
    name: str = ""

    shared = True

    def play(self, move: AnyMove) -> None:
        mine = move.table.character_of(move.actor.id)
        if mine and mine.presence == "away":
            _seat(move, mine.id)
            for companion in move.table.companions_of(move.actor.id):
                if companion.presence == "away" and not companion.stepped_out:
                    set_presence(move, companion.id, "out" if companion.sits_out else "here")
            return
        _has_no_character(move)
        _seat(move, new_sheet(move, self.name or move.actor.name).id)


class PrepareSheet(Command):
    name: str

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        sheet = move.update(new_sheet(move, self.name).id, claimable=True, presence="away")
        move.tell(SheetPrepared(TABLE, sheet.who))


class Claim(Command):
    character: int

    shared = True

    def play(self, move: AnyMove) -> None:
        if not move.character(self.character).claimable:
            refuse("claimed")
        _has_no_character(move)
        _seat(move, self.character)


class Rename(Command):
    character: int
    name: str

    def play(self, move: AnyMove) -> None:
        was = move.own(self.character).name
        move.update(self.character, name="")
        move.tell(Renamed(TABLE, move.update(self.character, name=move.free_name(self.name)).who, was))


class SetPresence(Command):
    character: int
    presence: Presence

    def play(self, move: AnyMove) -> None:
        character = move.own(self.character)
        if (self.presence == "here" and not character.stepped_out) or character.presence == "gone":
            move.gm_only()
        if character.presence == self.presence:
            refuse("no_change")
        if character.claimable:
            refuse("unclaimed", name=character.name)
        revived = character.presence == "gone" and not character.companion
        if revived and character.player and move.table.character_of(character.player):
            refuse("player_has_another")
        if self.presence == "here" and not move.by_gm and move.actor.id not in move.table.members:
            refuse("join_first")
        set_presence(move, self.character, self.presence)
        chose = character.player == move.actor.id and (character.here or character.stepped_out)
        move.update(self.character, stepped_out=chose and self.presence in ("out", "away"))


class Remove(Command):
    character: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        character = move.character(self.character)
        move.game.withdraw(move, move.update(character.id, presence="gone"))
        move.set(characters=tuple(c for c in move.characters if c.id != character.id))
        move.tell(Removed(TABLE, character.who))


class LeaveChat(Command):
    """The actor is no longer in the chat. The sheet waits for their return."""

    def play(self, move: AnyMove) -> None:
        if move.actor.id not in move.table.members:
            refuse("no_change")
        if move.by_gm:
            _send_away(move, move.actor.id)
        else:
            unseat(move, move.actor.id)


def set_presence(move: AnyMove, character_id: int, presence: Presence) -> None:
    was = move.character(character_id)
    sits_out = presence == "away" and (was.sits_out or (was.presence == "out" and not was.stepped_out))
    character = move.update(character_id, presence=presence, stepped_out=False, sits_out=sits_out)
    move.tell(PresenceChanged(TABLE, character.who, presence))
    if presence != "here":
        move.game.withdraw(move, character)


def unseat(move: AnyMove, user: int) -> None:
    _send_away(move, user)
    move.set_table(members={other: name for other, name in move.table.members.items() if other != user})


def _send_away(move: AnyMove, player: int) -> None:
    for character in move.table.played_by(player):
        if character.presence != "away":
            set_presence(move, character.id, "away")


def _has_no_character(move: AnyMove) -> None:
    if mine := move.table.character_of(move.actor.id):
        refuse("already_playing", name=mine.name)


def new_sheet(move: AnyMove, name: str) -> Character:
    # Archetypes go round, so that a new party can do different things.
    archetype = sum(not c.run_by_gm for c in move.characters) % move.game.archetypes
    sheet: Character = move.game.new_character(move, move.free_name(name), archetype)
    move.add(sheet)
    move.game.outfit(move, sheet)
    return sheet


def _seat(move: AnyMove, character_id: int) -> None:
    presence: Presence = "out" if move.character(character_id).sits_out else "here"
    character = move.update(
        character_id,
        player=move.actor.id,
        claimable=False,
        presence=presence,
        stepped_out=False,
        sits_out=False,
    )
    move.set_table(members={**move.table.members, move.actor.id: move.actor.name})
    move.tell(Joined(TABLE, character.who, move.actor.name, waits=presence == "out"))
