"""A called check: who rolls, for what and at what stakes. How dice give its outcome is each game's own."""

from collections.abc import Sequence
from typing import Any

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.dice import Odds
from rules.core.events import GM, TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.story.contests import announce_stakes
from rules.core.story.people import introduce
from rules.core.table import Roster
from rules.core.things import Contest, Contests, Stakes


class Check(Roster, kw_only=True):
    # The game's own key for a skill or an attribute. With none, each picks theirs.
    skill: str = ""
    difficulty: int = 0
    purpose: str = ""
    skills_barred: bool = False
    # It was called for one character.
    alone: bool = False


class CheckCalled(Event):
    who: tuple[Who, ...]
    purpose: str = ""
    difficulty: int = 0
    skill: str = ""


class CalledOff(Event):
    purpose: str = ""


class Checks:
    """How a game rolls them. Each roll's event has a `score`."""

    skills: Sequence[str] = ()
    difficulties = (0, 0)

    def usual_difficulty(self, state: Any) -> int:
        return 0

    def has_skill(self, state: Any, skill: str) -> bool:
        return skill in self.skills

    def difficulty_of(self, state: Any, call: "Call") -> int:
        return self.usual_difficulty(state) if call.difficulty is None else call.difficulty

    def able(self, state: Any) -> Sequence[Any]:
        """Those for whom a check can wait."""
        return [character for character in state.characters if character.here]

    def is_in_party(self, sheet: Any) -> bool:
        """Whether a check for everyone is for them."""
        return not sheet.run_by_gm

    def is_asked(self, move: AnyMove, check: Check, sheet: Any, *, hidden: bool) -> bool:
        """Otherwise it is rolled for them at once. Refuses one who can do neither."""
        if not sheet.here:
            refuse("not_in_scene", name=sheet.name)
        return not hidden

    def roll_unasked(self, move: AnyMove, check: Check, sheet: Any, *, hidden: bool) -> None:
        refuse("not_in_this_game")

    def roll_for(self, move: AnyMove, check: Check, who: Who, bonus: int, *, hidden: bool) -> None:
        """For someone who is no character: an enemy, or a person of the story."""
        refuse("not_in_this_game")

    def bonus_of(self, figure: Any) -> int:
        return 0

    def odds(self, state: Any, sheet: Any, skill: str, difficulty: int | None) -> Odds | None:
        return None

    def plain_roll(self, check: Check, sheet: Any) -> Command | None:
        """The roll that has those odds, and costs nothing."""
        return None

    def let_off(self, move: AnyMove, check: Check, character: int) -> None:
        """They are no longer able."""
        answered(move, check, character)


class Call(Command):
    # Sheets, enemies or people of the story. With none, everyone who can act.
    characters: tuple[int, ...] = ()
    skill: str = ""
    # On the game's own scale. None is the usual one, or the scene's.
    difficulty: int | None = None
    purpose: str = ""
    # The GM rolls it at once, and the table sees no dice.
    hidden: bool = False
    stakes: Stakes = Stakes()

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        call_check(move, self)


class CallOff(Command):
    """Drops the answers that are still awaited."""

    prompt: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        roster = move.prompt(self.prompt, Roster)
        move.close(roster.id)
        move.tell(CalledOff(TABLE, roster.purpose if isinstance(roster, Check) else ""))


def call_check(move: AnyMove, call: Call) -> int:
    """Returns its id."""
    rules: Checks = move.game.checks
    stakes = call.stakes
    if stakes.against and (len(call.characters) != 1 or stakes.together):
        refuse("contest_is_for_two")
    if stakes.against in call.characters:
        refuse("contest_with_oneself")
    if call.skill and not rules.has_skill(move.state, call.skill):
        refuse("no_such_skill")
    named, characters = [*dict.fromkeys(call.characters), *filter(None, [stakes.against])], move.characters
    sheets = [sheet for id in named for sheet in characters if sheet.id == id]
    unseen = call.hidden or (move.secret and bool(named) and not sheets)
    rollers = [_roller(move, id, unseen) for id in named]
    announce_stakes(move, GM if unseen else TABLE, stakes, [who for who, _ in rollers])
    if not named:
        sheets = [sheet for sheet in rules.able(move.state) if rules.is_in_party(sheet)] or refuse("nobody")
    difficulty = rules.difficulty_of(move.state, call)
    check = Check(
        id=move.new_id(), waiting=(), skill=call.skill, difficulty=within(difficulty, *rules.difficulties),
        purpose=limits.phrase(call.purpose), alone=len(sheets) == 1,
    )  # fmt: skip
    if stakes != Stakes():
        contest = Contest(check.id, stakes, move.state.scene.number, check.purpose)
        move.set_story(contests=Contests((*move.story.contests.all, contest)))
    if asked := [sheet for sheet in sheets if rules.is_asked(move, check, sheet, hidden=call.hidden)]:
        move.room_to_ask()
        move.ask(changed(check, waiting=tuple(sheet.id for sheet in asked)))
        move.tell(CheckCalled(TABLE, tuple(one.who for one in asked), check.purpose, difficulty, call.skill))
    for sheet in (sheet for sheet in sheets if sheet not in asked):
        rules.roll_unasked(move, check, sheet, hidden=call.hidden)
    for who, bonus in rollers:
        if all(sheet.id != who.id for sheet in sheets):
            rules.roll_for(move, check, who, bonus, hidden=call.hidden or move.secret)
    return check.id


def answered(move: AnyMove, roster: Roster, character: int) -> None:
    if character not in roster.waiting:
        refuse("not_awaited", name=move.character(character).name)
    if waiting := tuple(other for other in roster.waiting if other != character):
        move.ask(changed(roster, waiting=waiting))
    else:
        move.close(roster.id)


def is_contest(move: AnyMove, check: Check) -> bool:
    return bool(move.story.contests.contest(check.id))


def watch_checks(move: AnyMove) -> None:
    rules: Checks = move.game.checks
    for check in move.prompts(Check):
        able = {sheet.id for sheet in rules.able(move.state)}
        for character in (one for one in check.waiting if one not in able):
            rules.let_off(move, move.prompt(check.id, Check), character)


def _roller(move: AnyMove, id: int, hidden: bool) -> tuple[Who, int]:
    """With the bonus of someone who is no character."""
    if person := move.story.people.find(id):
        return (person if hidden else introduce(move, id)).who, person.bonus
    return move.figure(id).who, move.game.checks.bonus_of(move.figure(id))
