"""The steps of a script, which a GM takes by tapping and the narrator by itself."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.core.adventure.effects import befall, try_to
from rules.core.checks import Call, call_check
from rules.core.data import changed
from rules.core.dice import Odds
from rules.core.events import TABLE, Event
from rules.core.fights import AddFoes
from rules.core.limits import fold
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene, Unsealed, call_back, reseal
from rules.core.script import (
    OPENING,
    Deadline,
    Ending,
    Happening,
    Passage,
    Progress,
    Script,
    ScriptScene,
    Trial,
    Underway,
    Way,
)
from rules.core.story.lives import GrantGrowth, put_life
from rules.core.table import NARRATOR, AnyTable, Character
from rules.core.things import MOST_LIVED, PARTY, Lived

# A party of this size meets a fight as it is written. A lone hero makes it up with the companion.
_SMALLEST_PARTY = 2


class SceneReached(Event):
    title: str


class ReadAloud(Event):
    text: str


class AdventureEnded(Event):
    title: str
    ending: Ending


def script_of(table: AnyTable) -> Script:
    return table.script or refuse("no_adventure")


def progress_of(move: AnyMove) -> Progress:
    progress: Progress | None = move.state.progress
    return progress or refuse("no_adventure")


def present_scene(move: AnyMove) -> ScriptScene:
    return script_of(move.table).scene(progress_of(move).scene) or refuse("settled")


def heroes(move: AnyMove) -> list[Character]:
    return [character for character in move.characters if character.player and character.here]


def is_quiet(move: AnyMove) -> bool:
    return not (move.state.prompts or move.state.fight)


def is_being_tried(move: AnyMove) -> bool:
    """A check or a fight is going on, or its outcome is yet to be read. One called off is neither."""
    underway = progress_of(move).underway
    if not (underway and underway.begun):
        return False
    awaited = any(prompt.id == underway.check for prompt in move.state.prompts)
    return not underway.check or awaited or underway.success is not None


def held(move: AnyMove, name: str) -> int:
    return move.story.belongings.count(PARTY, name)


def lacking(move: AnyMove, needs: Iterable[Happening]) -> list[Happening]:
    total: dict[str, int] = {}
    for need in needs:
        total[need.name] = total.get(need.name, 0) + need.amount * (need.kind == "cost")
    return [Happening("cost", n, name) for name, n in total.items() if held(move, name) < n]


def missing(move: AnyMove, way: Way) -> list[Happening]:
    """What it needs counts once, and what it costs adds up."""
    unheld = [need for need in way.needs if held(move, need.name) < need.amount]
    return unheld or lacking(move, way.passage.happenings)


def payers(move: AnyMove, way: Way) -> list[int]:
    """The heroes who could pay its price in stress. For a way that has none, there is always somebody."""
    if not (price := sum(deal.amount for deal in way.deals)):
        return [0]
    return [hero.id for hero in heroes(move) if move.game.stage.can_pay(hero, price)]


def open_choices(move: AnyMove) -> dict[int, Way]:
    scene, spent = present_scene(move), progress_of(move).spent
    listed = enumerate(scene.choices)
    return {
        n: way
        for n, way in listed
        if (scene.id, n) not in spent and not missing(move, way) and payers(move, way)
    }


def lone_odds(move: AnyMove, way: Way) -> Odds | None:
    """Of its check, if there is only one hero to roll it."""
    party, trial = heroes(move), way.trial
    if len(party) != 1 or not trial or trial.opponents:
        return None
    odds: Odds | None = move.game.checks.odds(move.state, party[0], trial.skill, trial.difficulty)
    return odds


def enter(move: AnyMove, scene: ScriptScene) -> None:
    """What happens in a scene happens once, however often the heroes come back to it."""
    was: Progress = move.state.progress or Progress(0, 0)
    sprung = [one for one in _due(move)[:1] if fold(one.to) == fold(scene.title)]
    _turn_the_page(move, "" if scene.veiled else scene.title)
    seen = tuple(dict.fromkeys((*was.seen, scene.id)))
    deadlines = tuple(one for one in was.deadlines if one not in sprung)
    move.set(
        progress=Progress(scene.id, move.new_id(), seen, was.spent, deadlines=deadlines, looted=was.looted)
    )
    read_out(move, scene.opening.passage, (), again=scene.id in was.seen)
    if scene.ending:
        end(move, scene.ending)
    elif scene.opening.trial and (scene.id, OPENING) not in was.spent and move.table.narrated:
        advance(move, underway=Underway(OPENING))


def take(move: AnyMove, index: int, chosen: Sequence[int]) -> None:
    """`chosen` are those who roll, if there is a check and it is not for everyone."""
    way = present_scene(move).way(index) or refuse("settled")
    if way.deals:
        _pay(move, way, chosen)
    advance(move, underway=Underway(index, tuple(chosen)) if way.trial else None, leaving="")
    if index != OPENING:
        read_out(move, way.passage, ())
    if not way.trial:
        _spend(move, index, stays=not way.passage.to)


def _pay(move: AnyMove, way: Way, chosen: Sequence[int]) -> None:
    party = chosen or [hero.id for hero in heroes(move)]
    payer = move.character(party[0]) if len(party) == 1 else refuse("who_pays")
    if payer.id not in payers(move, way):
        refuse("too_dear", name=payer.name)
    for deal in way.deals:
        for command in move.game.stage.hardship(deal.kind, deal.amount, [payer.id]):
            command.play(move)


def begin_trial(move: AnyMove) -> None:
    underway, way, trial = _trial(move)
    if trial.opponents:
        more = max(len(heroes(move)) - _SMALLEST_PARTY, 0)
        AddFoes((*trial.opponents, *trial.reinforcements * more), "plain").play(move)
        advance(move, underway=Underway(underway.way, begun=True))
    else:
        everyone = tuple(hero.id for hero in heroes(move)) if move.table.narrated else ()
        rollers = everyone if trial.everyone else underway.heroes or everyone
        purpose = way.label[:1].lower() + way.label[1:] if way.label[1:2].islower() else way.label
        check = call_check(move, Call(rollers, trial.skill, trial.difficulty, purpose))
        advance(move, underway=Underway(underway.way, rollers, begun=True, check=check))
    read_out(move, trial.onset, ())


def follow_outcome(move: AnyMove, success: bool) -> None:
    underway, _, trial = _trial(move)
    passage = trial.success if success else trial.failure
    # In a check that several have made, only those who failed pay for the failure.
    bearers = [hero for hero, passed in underway.scores.items() if success or not passed]
    advance(move, underway=None)
    read_out(move, passage, bearers or underway.heroes)
    _spend(move, underway.way, stays=not passage.to)


def destination(move: AnyMove) -> ScriptScene | None:
    """A clock that has run out takes the story its own way, unless that was about to end."""
    script = script_of(move.table)
    meant, due = script.titled(progress_of(move).leaving), _due(move)
    return script.titled(due[0].to) if due and not (meant and meant.ending) else meant


def end(move: AnyMove, ending: Ending) -> None:
    advance(move, over=True, underway=None, leaving="", deadlines=())
    if move.table.narrated:
        move.tell(Unsealed(TABLE, move.table.seal.seed, move.table.seal.used))
        reseal(move)
    title = script_of(move.table).title
    move.tell(AdventureEnded(TABLE, title, ending))
    for hero in (one for one in move.characters if one.player and one.presence in ("here", "out")):
        life = move.story.lives.of(hero.id)
        put_life(move, changed(life, adventures=(*life.adventures, Lived(title, ending))[-MOST_LIVED:]))
    if move.table.narrated:
        _put_away_clocks(move)
        call_back(move)
        try_to(move, GrantGrowth().play)
    if move.table.narrated and move.table.solo:
        # Open play. Undo does not go back into the adventure.
        move.set_table(gms=(NARRATOR.id, *move.table.members), undoable=())


def _put_away_clocks(move: AnyMove) -> None:
    """An ended adventure's own."""
    wound = (one for scene in move.table.prepared for one in scene.happenings() if one.kind == "clock")
    for clock in filter(None, [move.story.clocks.named(one.name) for one in wound]):
        move.set_story(clocks=move.story.clocks.without(clock))


def read_out(move: AnyMove, passage: Passage, bearers: Sequence[int], *, again: bool = False) -> None:
    """With no bearers, what happens happens to every hero."""
    if text := present_scene(move).aloud(passage):
        move.tell(ReadAloud(TABLE, text))
    # A field lasts for a scene, so a return lays it out anew.
    happenings = [one for one in passage.happenings if not again or one.kind == "field"]
    befall(move, happenings, bearers or [hero.id for hero in heroes(move)])
    if passage.to:
        advance(move, leaving=passage.to)


def advance(move: AnyMove, **fields: Any) -> None:
    move.set(progress=changed(progress_of(move), beat=move.new_id(), **fields))


def _due(move: AnyMove) -> list[Deadline]:
    clocks = move.story.clocks
    deadlines = move.state.progress.deadlines if move.state.progress else ()
    return [one for one in deadlines if (clock := clocks.named(one.clock)) and clock.full]


def _spend(move: AnyMove, index: int, *, stays: bool) -> None:
    progress = progress_of(move)
    if stays and (progress.scene, index) not in progress.spent:
        advance(move, spent=(*progress.spent, (progress.scene, index)))


def _trial(move: AnyMove) -> tuple[Underway, Way, Trial]:
    underway = progress_of(move).underway or refuse("settled")
    way = present_scene(move).way(underway.way) or refuse("settled")
    return underway, way, way.trial or refuse("settled")


def _turn_the_page(move: AnyMove, title: str) -> None:
    """With no GM the whole adventure has one seal and one chronicle, as its scenes last a minute or two."""
    if not move.table.narrated:
        OpenScene(title).play(move)
        return
    move.game.close_scene(move)
    call_back(move)
    move.set(scene=changed(move.state.scene, title=title))
    move.tell(SceneReached(TABLE, title))
