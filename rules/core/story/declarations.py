"""Words of the story: what a player says that their character does, and what the GM tells."""

from rules.core import limits
from rules.core.command import Command
from rules.core.data import by_id, changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import Declaration, Excerpt

LONGEST_PASSAGE = 4096
# A message's styles and the addresses behind its words come on top of what Telegram counts.
_LONGEST_STYLED = 4 * LONGEST_PASSAGE


class Declared(Event):
    who: Who
    text: str
    declaration: int
    # The rules had no way to do it, so it is no part of the story unless something comes of it.
    refused: bool = False
    # The words were spoken aloud, or may need no roll at all, so a later deed does not replace them.
    told: bool = False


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
    """A post: words of the story, a player's or the GM's. It changes no state, so it is no step for undo."""

    text: str
    # Empty for the GM's own voice.
    speaker: str = ""
    author: int = 0
    # The chat and the id of the message that it was typed in.
    message: tuple[int, int] = (0, 0)

    said_in_chat = True


class Retold(Event):
    """The post of that move now reads so. With no text, it has been taken out."""

    move: int
    text: str = ""
    speaker: str = ""

    said_in_chat = True


class RecordingSet(Event):
    on: bool
    # Telegram does not show the bot the group's messages.
    deaf: bool = False


class Described(Event):
    text: str


class DeclareDeed(Command):
    character: int
    text: str
    excerpt: Excerpt | None = None
    refused: bool = False
    told: bool = False

    def play(self, move: AnyMove) -> None:
        character, text = move.own(self.character), limits.filled(limits.phrase(self.text))
        if not character.here:
            refuse("declarer_away", name=character.name)
        now = move.story.declarations
        held = now.wait_for_gm and not (move.by_gm or move.table.narrated)
        declaration = Declaration(move.new_id(), character.id, text, held, self.excerpt)
        _set(move, open=(*(one for one in now.open if one.character != character.id), declaration))
        move.tell(Declared(TABLE, character.who, text, declaration.id, self.refused, self.told))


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


class Describe(Command):
    """A scene's description, which its card repeats."""

    text: str

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if len(text := _passage(self.text)) > LONGEST_PASSAGE:
            refuse("too_long", limit=LONGEST_PASSAGE)
        move.tell(Described(TABLE, limits.filled(text)))


def post(move: AnyMove, text: str, speaker: str, message: tuple[int, int], deed: DeclareDeed | None) -> None:
    move.tell(Narrated(TABLE, limits.filled(_passage(text)), speaker, move.actor.id, message))
    if deed:
        deed.play(move)
    else:
        move.set_table(has_posts=True)


def retell(move: AnyMove, number: int, told: Narrated, text: str = "", speaker: str = "") -> None:
    """For its author, or the GM."""
    if told.author != move.actor.id and not move.by_gm:
        refuse("not_your_post")
    move.tell(Retold(TABLE, number, _passage(text), speaker))


def set_recording(move: AnyMove, on: bool, deaf: bool) -> None:
    move.gm_only()
    if on == move.table.recording:
        refuse("no_change")
    move.set_table(recording=on)
    move.tell(RecordingSet(TABLE, on, deaf))


def _passage(text: str) -> str:
    return "\n".join(map(limits.tidy, text.splitlines())).strip()[:_LONGEST_STYLED]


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
