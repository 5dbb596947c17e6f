"""Ready sheets, the GM's gangs, a character's position, and changing any value."""

from typing import Any

from msgspec import structs

from rules.core.data import Frozen, changed
from rules.core.events import TABLE, Event, Who
from rules.core.limits import look
from rules.core.move import Command
from rules.core.refusal import refuse, within
from rules.western.adrenaline import end_adrenaline
from rules.western.panic import end_panic, start_panic
from rules.western.state import ATTRIBUTES, Fighter, Side, Stance, Weapon
from rules.western.stress import set_stress, update_wavering
from rules.western.table import WesternMove, acknowledge, conscious

_FLAG = (0, 1)
# A player sets these on their own sheet; the rest are the GM's to correct.
ABILITIES = {str(name): (1, 20) for name in ATTRIBUTES} | {"grit": (0, 10), "gunplay": (0, 10)}
POSITION = {
    "stance": (0, len(Stance) - 1),
    "weapon": (0, len(Weapon) - 1),
    **dict.fromkeys(("under_fire", "enemy_near", "crossfire", "advancing", "idle"), _FLAG),
}
COUNTERS = {
    "stress": (0, 99),
    **dict.fromkeys(("nice", "damnit", "fatigue", "shock", "load"), (0, 40)),
    "adrenaline": (0, 10),
}
CONDITION = {
    **dict.fromkeys(("light", "medium", "heavy", "critical"), (0, 9)),
    **dict.fromkeys(("tired", "winded", "exhausted", "knocked_out", "down", "extra", "panic", "side"), _FLAG),
}
VALUES: dict[str, tuple[int, int]] = {**ABILITIES, **POSITION, **COUNTERS, **CONDITION}
# The compulsions that taking a stance carries out.
_OBEYED = {Stance.COVER: ("take_cover", "go_to_ground"), Stance.PRONE: ("go_to_ground",)}


class Recruit(Frozen):
    name: str
    side: Side
    # What differs from a starting sheet.
    values: dict[str, int]


class GangJoined(Event):
    who: tuple[Who, ...]
    side: Side


class ValueSet(Event):
    who: Who
    value: str
    was: int
    now: int


class EffectsCleared(Event):
    who: Who


class AddGang(Command):
    recruits: tuple[Recruit, ...]

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        joined = []
        for recruit in self.recruits or refuse("empty_text"):
            if not recruit.values.keys() <= VALUES.keys() - {"panic", "side"}:
                refuse("settled")
            fighter = _called_back(move, recruit.name)
            if not fighter:
                move.add(fighter := new_fighter(move, move.free_name(recruit.name)))
            values = {v: _stored(fighter, v, within(now, *VALUES[v])) for v, now in recruit.values.items()}
            joined.append(move.update(fighter.id, side=recruit.side, **values))
        for side in Side:
            if gang := tuple(fighter.who for fighter in joined if fighter.side is side):
                move.tell(GangJoined(TABLE, gang, side))


class SetValue(Command):
    """A correction: it brings no test."""

    character: int
    value: str
    now: int

    def play(self, move: WesternMove) -> None:
        fighter, value = move.own(self.character), self.value
        if value not in ABILITIES and value not in POSITION:
            move.gm_only()
        if value in POSITION:
            may_move(move, fighter)
        was = value_of(fighter, value) if value in VALUES else refuse("settled")
        if within(self.now, *VALUES[value]) == was:
            refuse("no_change")
        if value in ABILITIES or value in COUNTERS:
            acknowledge(move, fighter, value)
        if value == "stress":
            set_stress(move, fighter, self.now, "gm")
        elif value == "stance":
            take_stance(move, fighter, Stance(self.now))
        elif value == "panic":
            if fighter.adrenaline:
                refuse("western.in_adrenaline", name=fighter.name)
            (start_panic if self.now else end_panic)(move, conscious(fighter).id)
        else:
            _set(move, fighter, value, was, self.now)


class ClearEffects(Command):
    """Also gives the character this turn's actions back."""

    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = move.character(self.character)
        if not (fighter.effects or fighter.done):
            refuse("no_change")
        move.update(fighter.id, effects=(), done=())
        move.tell(EffectsCleared(TABLE, fighter.who))


def new_fighter(move: WesternMove, name: str) -> Fighter:
    house = move.state.house
    start: dict[str, Any] = dict.fromkeys(ATTRIBUTES, house.attribute)
    start |= {"grit": house.grit, "gunplay": house.grit}
    return Fighter(id=move.new_id(), name=name, under_fire=bool(move.state.fight), **start)


def value_of(fighter: Fighter, value: str) -> int:
    return int(bool(fighter.panic) if value == "panic" else getattr(fighter, value))


def may_move(move: WesternMove, fighter: Fighter) -> None:
    """Where the panicking and the senseless are is for the GM to say."""
    if not move.by_gm and conscious(fighter).panic:
        refuse("western.moved_by_gm", name=fighter.name)


def take_stance(move: WesternMove, fighter: Fighter, stance: Stance) -> None:
    reached = _OBEYED.get(stance, ())
    effects = tuple(effect for effect in fighter.effects if effect.kind not in reached)
    advancing = fighter.advancing and stance is Stance.OPEN
    move.update(fighter.id, stance=stance, placed=True, sheltered=False, effects=effects, advancing=advancing)
    move.tell(ValueSet(TABLE, fighter.who, "stance", int(fighter.stance), int(stance)))


def _called_back(move: WesternMove, name: str) -> Fighter | None:
    """A villain in the wings keeps one sheet. One who fell has healed, and a «Bandit 2» is a new man."""
    away = (f for f in move.characters if f.run_by_gm and f.presence in ("away", "out"))
    known = next((fighter for fighter in away if look(fighter.name) == look(name)), None)
    if not known:
        return None
    fresh = changed(new_fighter(move, known.name), id=known.id)
    if known.name[-1].isdigit():
        back = fresh
    elif not (known.down or known.knocked_out):
        back = changed(known, presence="here", under_fire=fresh.under_fire)
    else:
        back = changed(fresh, **{value: getattr(known, value) for value in (*ABILITIES, "weapon", "extra")})
    return move.update(known.id, **structs.asdict(back))


def _set(move: WesternMove, fighter: Fighter, value: str, was: int, now: int) -> None:
    secret = value in ABILITIES or value in COUNTERS
    move.tell(ValueSet(fighter.audience if secret else TABLE, fighter.who, value, was, now))
    if value in ("exhausted", "knocked_out", "down", "critical") and now > was:
        end_adrenaline(move, fighter.id)
    move.update(fighter.id, **{value: _stored(fighter, value, now)})
    if value == "enemy_near":
        move.update(fighter.id, placed=True)
    if value == "adrenaline" and now:
        end_panic(move, fighter.id)
    update_wavering(move, fighter)


def _stored(fighter: Fighter, value: str, now: int) -> object:
    """The number as the field's own type: a flag, a stance, a weapon."""
    return type(getattr(fighter, value))(now)
