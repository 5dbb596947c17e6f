"""apply(table, command, dice): a new table and events, or a refusal."""

from collections.abc import Callable
from typing import Any

from rules.core import limits
from rules.core.adventure.narrator import follow_script
from rules.core.checks import watch_checks
from rules.core.command import Command
from rules.core.data import Frozen, changed
from rules.core.dice import Dice, Seal, Throw, fingerprint
from rules.core.events import TABLE, Event
from rules.core.game import Game, Option
from rules.core.jobs import follow_job
from rules.core.move import AnyMove, Move, ReachedDice
from rules.core.refusal import Refusal, Refused
from rules.core.rolls import Roll
from rules.core.scenes import SceneOpened, Sealed
from rules.core.story.belongings import watch_belongings
from rules.core.story.contests import watch_contests
from rules.core.story.declarations import watch_declarations
from rules.core.story.lives import watch_lives
from rules.core.table import NARRATOR, Actor, AnyTable, Character, Table

AnyGame = Game[Any, Any]
# A rule that needs more than a button may carry (a journal entry, an admin's rights) comes as a function.
Play = Command | Callable[[AnyMove], None]


class TableOpened(Event):
    gm: str


class Outcome(Frozen):
    table: AnyTable
    events: tuple[Event, ...]
    throws: tuple[Throw, ...] = ()
    rolled: bool = False


def open_table(game: AnyGame, table_id: str, title: str, language: str, gm: Actor, dice: Dice) -> Outcome:
    table = Table(
        id=table_id,
        game=game.key,
        title=title,
        language=language,
        gms=(gm.id,),
        members={} if gm == NARRATOR else {gm.id: gm.name},
        state=game.start,
        seal=Seal(dice.new_seed()),
        hidden_seal=Seal(dice.new_seed()),
        moves=1,
    )
    sealed = Sealed(TABLE, fingerprint(table.seal.seed))
    return Outcome(table, (TableOpened(TABLE, gm.name), SceneOpened(TABLE, 1, ""), sealed))


def apply(game: AnyGame, table: AnyTable, actor: Actor, play: Play, dice: Dice) -> Outcome | Refusal:
    move: AnyMove = Move(game, table, actor, dice)
    try:
        (play.play if isinstance(play, Command) else play)(move)
        settle(move)
        follow_script(move, settle)
        follow_job(move)
    except Refused as refused:
        return refused.refusal
    after = changed(move.table, state=move.state)
    if after.members.get(actor.id, actor.name) != actor.name:
        after = changed(after, members={**after.members, actor.id: actor.name})
    if move.events:
        after = changed(after, moves=table.moves + 1)
        # A test that changed nothing is a step too, or undoing it would take back the move before.
        counts = move.state != table.state or (move.rolled and not isinstance(play, Roll))
        # Undo would bring back the place in a script, and not the script.
        counts = counts and after.script is table.script
        # A move that rewrote the undo list itself is no step in it.
        if counts and after.undoable == table.undoable and not _takes_over(table, after):
            after = changed(after, undoable=(*table.undoable, table.moves)[-limits.UNDO_DEPTH :])
    return Outcome(after, tuple(move.events), tuple(move.throws), move.rolled)


def together(*commands: Command) -> Play:
    """Several commands as one move: one card, and one step for undo."""

    def play(move: AnyMove) -> None:
        for command in commands:
            command.play(move)

    return play


def objection(game: AnyGame, table: AnyTable, actor: Actor, command: Command) -> Refusal | None:
    """Why the move would be refused. Views offer only what has none, so no rule is written twice."""
    try:
        command.play(Move(game, table, actor, None))
    except Refused as refused:
        return refused.refusal
    except ReachedDice:
        pass
    return None


def legal_options(
    game: AnyGame, table: AnyTable, actor: Actor, character: Character, *kinds: str
) -> list[Option]:
    """The one list of the moves that a character can make now, for cards, panels and typed words alike."""
    listed = (option for option in game.options(table.state, character) if not kinds or option.kind in kinds)
    return [option for option in listed if not objection(game, table, actor, option.move)]


def awaited(game: AnyGame, table: AnyTable) -> tuple[int, ...]:
    """The users whom the table is waiting for."""
    groups = [prompt.awaited for prompt in table.state.prompts]
    if not groups and table.state.fight:
        groups = [game.fights.to_act(table.state)]
    return tuple(dict.fromkeys(user for group in groups for user in answering_for(table, group)))


def answering_for(table: AnyTable, characters: tuple[int, ...]) -> tuple[int, ...]:
    """Their players, and the GM for the rest or for none. Nobody waits for the bot."""
    players = {c.id: c.player for c in table.state.characters if c.player in table.members}
    users = (players.get(character) or table.gms[0] for character in characters or (0,))
    return tuple(user for user in dict.fromkeys(users) if user != NARRATOR.id)


def settle(move: AnyMove) -> None:
    move.game.settle(move)
    for watch in (watch_checks, watch_contests, watch_belongings, watch_declarations, watch_lives):
        watch(move)


def _takes_over(before: AnyTable, after: AnyTable) -> bool:
    return after.secrets_from != before.secrets_from or after.open_play != before.open_play
