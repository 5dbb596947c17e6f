"""Words of the story: what a player says that their character does, and what the GM tells."""

from rules.core import limits
from rules.core.command import Command
from rules.core.data import by_id, changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import Declaration

LONGEST_PASSAGE = 4096


class Declared(Event):
    who: Who
    text: str
    declaration: int


class RollAllowed(Event):
    who: Who
    text: str
    declaration: int


class RollWaived(Event):
    who: Who
    text: str


class DeclarationWithdrawn(Event):
    who: Who
    text: str


class RollsWaitSet(Event):
    on: bool


class Narrated(Event):
    text: str

    said_in_chat = True


class Described(Event):
    text: str


class DeclareDeed(Command):
    character: int
    text: str

    def play(self, move: AnyMove) -> None:
        character, text = move.own(self.character), limits.filled(limits.phrase(self.text))
        if not character.here:
            refuse("declarer_away", name=character.name)
        now = move.story.declarations
        held = now.wait_for_gm and not (move.by_gm or move.table.narrated)
        declaration = Declaration(move.new_id(), character.id, text, held)
        _set(move, open=(*(one for one in now.open if one.character != character.id), declaration))
        move.tell(Declared(TABLE, character.who, text, declaration.id))


class AllowRoll(Command):
    declaration: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        now = move.story.declarations
        held = now.get(self.declaration)
        if not held.held:
            refuse("no_change")
        _set(move, open=tuple(changed(one, held=False) if one is held else one for one in now.open))
        move.tell(RollAllowed(TABLE, move.character(held.character).who, held.text, held.id))


class WaiveRoll(Command):
    declaration: int

    def play(self, move: AnyMove) -> None:
        declaration = _close(move, self.declaration)
        if declaration.held:
            move.gm_only()
        move.tell(RollWaived(TABLE, move.character(declaration.character).who, declaration.text))


class WithdrawDeclaration(Command):
    declaration: int

    def play(self, move: AnyMove) -> None:
        declaration = _close(move, self.declaration)
        move.tell(DeclarationWithdrawn(TABLE, move.character(declaration.character).who, declaration.text))


class SetRollsWait(Command):
    on: bool

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if self.on == move.story.declarations.wait_for_gm:
            refuse("no_change")
        _set(move, wait_for_gm=self.on)
        move.tell(RollsWaitSet(TABLE, self.on))


class Narrate(Command):
    text: str
    # A scene's description, which its card repeats.
    describes: bool = False

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        text = limits.filled("\n".join(map(limits.tidy, self.text.splitlines())).strip())
        if len(text) > LONGEST_PASSAGE:
            refuse("too_long", limit=LONGEST_PASSAGE)
        if not self.describes:
            # Counting them makes each a step for undo, which is how a GM takes one out of the chronicle.
            _set(move, passages=move.story.declarations.passages + 1)
        move.tell(Described(TABLE, text) if self.describes else Narrated(TABLE, text))


def fulfil(move: AnyMove, declaration: int) -> None:
    """The move that carries it out follows."""
    if _close(move, declaration).held and not move.by_gm:
        refuse("declaration_held")


def _close(move: AnyMove, id: int) -> Declaration:
    now = move.story.declarations
    declaration = now.get(id)
    move.own(declaration.character)
    _set(move, open=tuple(one for one in now.open if one is not declaration))
    return declaration


def _stands(move: AnyMove, declaration: Declaration) -> bool:
    """It lapses with its scene, when the character rolls some other way, or is asked something new."""
    before, now, id = move.table.state, move.state, declaration.character
    if declaration not in before.story.declarations.open:
        return True
    character = by_id(move.characters, id)
    if not (character and character.here) or now.scene.number != before.scene.number:
        return False
    old = {prompt.id for prompt in before.prompts}
    asked = any(id in prompt.awaited and prompt.id not in old for prompt in now.prompts)
    rolled = move.actor.id == character.player and any(
        event.revealable and getattr(event, "who", None) == character.who for event in move.events
    )
    return not (asked or rolled)


def _set(move: AnyMove, **fields: object) -> None:
    move.set_story(declarations=changed(move.story.declarations, **fields))


def watch_declarations(move: AnyMove) -> None:
    declared = move.story.declarations.open
    if (kept := tuple(one for one in declared if _stands(move, one))) != declared:
        _set(move, open=kept)
