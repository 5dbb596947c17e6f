"""What a character might do now. What is left to choose, such as a gait, is chosen after the move."""

from collections.abc import Iterator

from rules.core.checks import Check
from rules.core.game import Option
from rules.western import ground
from rules.western.actions import ActionRoll, MakeTest, Shoot, Strike, Wait
from rules.western.adrenaline import SeekAdrenaline
from rules.western.checks import RollTest
from rules.western.field import Go, TakeStance
from rules.western.grit import Rally, Recover
from rules.western.harm import Dismiss
from rules.western.prompts import Dilemma
from rules.western.situations import Face
from rules.western.state import Fighter, Stance
from rules.western.stress import Listen
from rules.western.table import Western
from rules.western.voice import Cheer, Scare


def options(state: Western, character: Fighter) -> Iterator[Option]:
    id, beat = character.id, state.beat
    for check in state.prompts:
        if isinstance(check, Check) and id in check.waiting:
            yield Option("called", RollTest(check.id, id, "character"), check.id)
    for dilemma in state.asked(Dilemma, id):
        yield Option("take_stress", Face(dilemma.id, True), dilemma.id)
        yield Option("take_test", Face(dilemma.id, False), dilemma.id)
        if dilemma.shot:
            yield Option("hold", Dismiss(dilemma.id), dilemma.id)
    for enemy in state.enemies(character):
        yield Option("shoot", Shoot(beat, id, enemy.id), enemy.id)
        yield Option("back", Shoot(beat, id, enemy.id, in_the_back=True), enemy.id)
        yield Option("strike", Strike(beat, id, enemy.id), enemy.id)
        there = ground.spot_of(state, enemy)
        yield Option("close", Go(beat, id, there.at, there.aside), enemy.id)
    # A place is known by its number, from 1.
    for number, place in enumerate(ground.places(state), 1):
        yield Option("move", Go(beat, id, place.at, place.aside), number)
    here, cover = ground.spot_of(state, character), ground.nearest_cover(state, character)
    yield Option("retreat", Go(beat, id, here.at + ground.way_out(state, character) * state.house.sprint))
    yield Option("prone", TakeStance(beat, id, Stance.PRONE))
    yield Option("act", MakeTest(id, "character"))
    yield Option("recover", Recover(beat, id))
    yield from (Option("rally", Rally(beat, id, ally.id), ally.id) for ally in state.allies(character))
    yield Option("other", ActionRoll(beat, id, 0, "neither"))
    near = cover in (None, here) or not state.fight or character.stance is Stance.COVER
    yield Option(
        "cover",
        Go(beat, id, cover.at, cover.aside) if cover and not near else TakeStance(beat, id, Stance.COVER),
    )
    yield Option("wait", Wait(beat, id))
    yield Option("cheer", Cheer(beat, id))
    yield Option("scare", Scare(beat, id))
    yield Option("listen", Listen(id))
    yield Option("adrenaline", SeekAdrenaline(id))
