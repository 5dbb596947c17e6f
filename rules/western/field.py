"""Laying out the field, and moving on it."""

from rules.core import TABLE, Command, Event, Who, changed, limits, refuse
from rules.core.script import Place
from rules.western import ground, strides
from rules.western.actions import Action
from rules.western.state import FARTHEST, Gait, Spot, Stance
from rules.western.table import WesternMove, conscious, free_to_choose

MOST_PLACES = 12


class FieldLaid(Event):
    places: tuple[Place, ...]


class Placed(Event):
    who: tuple[Who, ...]
    at: int
    place: Place | None
    stance: Stance


class LayField(Command):
    """With no places, the usual two. Whoever is at a place that keeps its name stays there."""

    places: tuple[Place, ...] = ()

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        check_field(self.places)
        was = move.state
        if self.places == was.field:
            refuse("no_change")
        move.set(field=self.places)
        named = {limits.fold(place.name): place for place in self.places}
        for fighter in move.characters:
            old = fighter.spot and ground.place_at(was, fighter.spot)
            new = named.get(limits.fold(old.name)) if old else None
            stance = fighter.stance if new and new.cover else Stance.OPEN
            spot = ground.spot_at(new) if new else None
            move.update(fighter.id, spot=spot, stance=stance, stride=None, sheltered=False)
        move.tell(FieldLaid(TABLE, ground.places(move.state)))


class Put(Command):
    """At once, and at no cost. In a fight that is for the GM alone."""

    characters: tuple[int, ...]
    at: int
    aside: bool = False
    stance: Stance = Stance.OPEN

    def play(self, move: WesternMove) -> None:
        if move.state.fight:
            move.gm_only()
        spot = on_the_field(move, self.at, self.aside)
        fighters = [move.own(id) for id in self.characters] or refuse("nobody")
        if self.stance is Stance.COVER and not (move.by_gm or ground.has_cover(move.state, spot)):
            refuse("western.no_cover")
        if all(
            (ground.spot_of(move.state, f), f.stance, f.fled) == (spot, self.stance, False) for f in fighters
        ):
            refuse("western.there_already", name=fighters[0].name)
        for fighter in fighters:
            if not (move.by_gm and fighter.here) and conscious(fighter).panic:
                refuse("western.panicking", name=fighter.name)
            move.update(fighter.id, spot=spot, stance=self.stance, fled=False, sheltered=False)
            if fighter.stride:
                # Their own move of this turn no longer leads anywhere.
                move.update(fighter.id, stride=changed(fighter.stride, start=spot.at, away=False))
        place = ground.place_at(move.state, spot)
        move.tell(Placed(TABLE, tuple(f.who for f in fighters), spot.at, place, self.stance))


class Go(Action):
    """Toward a spot. With no gait, at the slowest that gets there."""

    at: int
    aside: bool = False
    gait: Gait | None = None

    def act(self, move: WesternMove) -> None:
        strides.go(move, free_to_choose(move, self.character), self.leg(move))

    def leg(self, move: WesternMove) -> strides.Leg:
        goal, fighter = on_the_field(move, self.at, self.aside), move.character(self.character)
        if not move.state.fight:
            refuse("no_fight")
        return strides.chosen_leg(move.state, fighter, goal, self.gait)

    def promise(self, move: WesternMove) -> object:
        leg, state = self.leg(move), move.state
        return leg, ground.faces_bullets(state, strides.after(state, move.character(self.character), leg))


class TakeStance(Action):
    stance: Stance

    def act(self, move: WesternMove) -> None:
        fighter = free_to_choose(move, self.character)
        if fighter.stance is self.stance:
            refuse("western.stands_so", name=fighter.name, stance=int(self.stance))
        if not strides.gaits(move.state, fighter):
            refuse("western.moved", name=fighter.name)
        if self.stance is Stance.COVER:
            strides.needs_cover(move.state, fighter)
        strides.take_stance(move, fighter, self.stance)


def on_the_field(move: WesternMove, at: int, aside: bool) -> Spot:
    """Only a place can lie aside."""
    if aside and not ground.place_at(move.state, Spot(at, aside)):
        refuse("settled")
    return Spot(at, aside) if abs(at) <= FARTHEST else refuse("western.field.far", limit=FARTHEST)


def check_field(places: tuple[Place, ...]) -> None:
    if len(places) == 1 or len(places) > MOST_PLACES:
        refuse("western.field.size", limit=MOST_PLACES)
    for n, place in enumerate(places):
        limits.name(place.name)
        if abs(place.at) > FARTHEST:
            refuse("western.field.far", limit=FARTHEST)
        for other in places[:n]:
            if limits.fold(other.name) == limits.fold(place.name):
                refuse("western.field.same_name", name=place.name)
            if ground.spot_at(other) == ground.spot_at(place):
                refuse("western.field.same_spot", name=other.name, other=place.name, at=place.at)
