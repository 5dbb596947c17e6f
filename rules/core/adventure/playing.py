"""The players' moves in an adventure that has no GM."""

from rules.core.adventure import steps
from rules.core.adventure.effects import try_to
from rules.core.adventure.narrator import as_gm
from rules.core.adventure.writing import put_script
from rules.core.carrying import mended
from rules.core.cast import Join, set_presence
from rules.core.checks import Check
from rules.core.command import Command
from rules.core.data import changed
from rules.core.dice import fingerprint
from rules.core.events import TABLE, Event, Who
from rules.core.limits import look
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene, SceneClosed, SceneOpened, Sealed
from rules.core.script import Script
from rules.core.table import NARRATOR, Character


class AdventureOffered(Event):
    title: str
    about: str


class CameAlong(Event):
    who: Who


class TimePassed(Event):
    pass


class WayChosen(Event):
    who: Who
    label: str


def offer(script: Script, move: AnyMove) -> None:
    """The first move of a table that the narrator runs. The actor is its first hero."""
    move.tell(SceneOpened(TABLE, 1, script.title))
    move.tell(Sealed(TABLE, fingerprint(move.table.seal.seed)))
    put_script(move, script)
    move.tell(AdventureOffered(TABLE, script.title, script.about))
    Join().play(move)


def go_on_to(script: Script, move: AnyMove) -> None:
    """The next adventure at the same table. Time has passed: wounds have healed, and scars have not."""
    if move.table.unfinished or not move.table.character_of(move.actor.id):
        refuse("join_first" if not move.table.unfinished else "story_moved_on")
    if not steps.is_quiet(move):
        refuse("settle_first")
    if move.story.job.clock:
        refuse("job_first")
    move.set_table(gms=(NARRATOR.id,), undoable=())
    move.by_gm = False
    with as_gm(move):
        OpenScene(script.title).play(move)
    # The ending has been told, and its scene needs no closing words.
    move.events = [event for event in move.events if not isinstance(event, SceneClosed)]
    if move.table.solo:
        move.set_table(title=script.title)
    for sheet in move.characters:
        if sheet.player and sheet.presence != "gone":
            move.state = move.state.with_figure(mended(move, sheet, sheet.id))
        elif sheet.run_by_gm and sheet.presence != "gone":
            _part_with(move, sheet, script.companion)
    put_script(move, script)
    move.tell(AdventureOffered(TABLE, script.title, script.about))
    move.tell(TimePassed(TABLE))
    SetOut().play(move)


def _part_with(move: AnyMove, sheet: Character, companion: str) -> None:
    """The narrator's people wait in the wings. The same companion is called back if the hero is alone."""
    if sheet.companion and look(sheet.name) == look(companion):
        move.state = move.state.with_figure(changed(mended(move, sheet, sheet.id), presence="away"))
    elif move.story.belongings.of(sheet.id):
        move.update(sheet.id, presence="away")
    else:
        move.set(characters=tuple(one for one in move.characters if one.id != sheet.id))


class SetOut(Command):
    def play(self, move: AnyMove) -> None:
        script = steps.script_of(move.table)
        if move.state.progress or not move.table.narrated:
            refuse("settled")
        _take_a_seat(move)
        with as_gm(move):
            if script.companion and len(steps.heroes(move)) == 1:
                move.tell(CameAlong(TABLE, _companion(move, script.companion).who))
            steps.enter(move, script.scenes[0])


def _companion(move: AnyMove, name: str) -> Character:
    for one in move.characters:
        if one.companion and one.run_by_gm and one.presence == "away" and look(one.name) == look(name):
            back: Character = move.update(one.id, presence="here")
            return back
    new: Character = move.game.new_character(move, move.free_name(name), 1 % move.game.archetypes)
    move.add(changed(new, companion=True))
    return new


class ChooseWay(Command):
    """Whoever chooses a check rolls it: a lone hero `at_once`, on the odds that the choice showed."""

    beat: int
    way: int
    at_once: bool = False

    def play(self, move: AnyMove) -> None:
        progress = steps.progress_of(move)
        if not move.table.narrated or progress.beat != self.beat or progress.over:
            refuse("trial_underway" if steps.is_being_tried(move) else "story_moved_on")
        if progress.underway or progress.paused or not steps.is_quiet(move):
            refuse("settle_first")
        way = steps.open_choices(move).get(self.way) or refuse("story_moved_on")
        # A card is drawn in the narrator's name, and its buttons are tried so.
        if move.by_gm:
            return
        shown = steps.lone_odds(move, way) if self.at_once else None
        hero = _take_a_seat(move)
        move.tell(WayChosen(TABLE, hero, way.label))
        with as_gm(move):
            steps.take(move, self.way, (hero.id,))
            begun = shown and steps.is_quiet(move) and not try_to(move, steps.begin_trial)
        # If what has befallen them on the way changes the terms, the check is asked as any other.
        if begun and len(move.state.prompts) == 1 and steps.lone_odds(move, way) == shown:
            for check in move.prompts(Check):
                if roll := move.game.checks.plain_roll(check, move.character(hero.id)):
                    try_to(move, roll.play)

    def promise(self, move: AnyMove) -> object:
        way = steps.open_choices(move).get(self.way) if self.at_once else None
        return steps.lone_odds(move, way) if way else None


class ReadOn(Command):
    beat: int

    def play(self, move: AnyMove) -> None:
        progress = steps.progress_of(move)
        if not (progress.paused and progress.beat == self.beat):
            refuse("story_moved_on")
        _take_a_seat(move)
        steps.advance(move, paused=False)


class GoOnWithout(Command):
    """With no GM to answer for an absent player, any other may leave them behind until they come back."""

    character: int

    def play(self, move: AnyMove) -> None:
        absent = move.character(self.character)
        if not move.table.narrated or not absent.player or absent.player == move.actor.id:
            refuse("settled")
        mine = move.table.character_of(move.actor.id) or refuse("join_first")
        awaited = [hero for prompt in move.state.prompts for hero in prompt.awaited]
        if steps.is_quiet(move) and absent.here and not mine.here:
            awaited.append(absent.id)
        if absent.presence == "away" or absent.id not in (*awaited, *move.game.fights.to_act(move.state)):
            refuse("not_awaited", name=absent.name)
        set_presence(move, absent.id, "away")


def _take_a_seat(move: AnyMove) -> Who:
    """Choosing is joining, and coming back."""
    if move.by_gm:
        return Who(0, "")
    mine = _mine(move)
    if not mine or mine.presence == "away":
        Join().play(move)
    mine = _mine(move) or refuse("join_first")
    if not mine.here:
        # Whoever the rules have put out comes back early only if there is nobody else to go on.
        if (other := next(iter(steps.heroes(move)), None)) and not mine.stepped_out:
            own = (hero for hero in steps.heroes(move) if hero.player == mine.player)
            return (next(own, None) or refuse("sits_out", name=mine.name, other=other.name)).who
        set_presence(move, mine.id, "here")
    return mine.who


def _mine(move: AnyMove) -> Character | None:
    """The move's own table is the one before it, and they may have joined since."""
    return changed(move.table, state=move.state).character_of(move.actor.id)
