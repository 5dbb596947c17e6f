"""Ready sheets, the GM's gangs, a character's position, and changing any value."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from rules.core import TABLE, Command, Event, Who, changed, refuse, within
from rules.core.events import Audience
from rules.core.fields import Field, Fields, ValueSet, as_stored
from rules.core.limits import look
from rules.core.script import Foe
from rules.western.adrenaline import end_adrenaline
from rules.western.panic import end_panic, start_panic
from rules.western.state import ATTRIBUTES, Fighter, Side, Stance, Weapon
from rules.western.stress import STRESS, update_wavering
from rules.western.table import WesternMove, conscious

ABILITIES = {
    **{str(name): Field(1, 20, "abilities", by_player=True, secret=True) for name in ATTRIBUTES},
    **dict.fromkeys(("grit", "gunplay"), Field(0, 10, "abilities", by_player=True, secret=True)),
}
_FACT = Field(group="position", by_player=True)
VALUES = {
    **ABILITIES,
    "stance": changed(_FACT, high=len(Stance) - 1),
    "weapon": changed(_FACT, high=len(Weapon) - 1),
    **dict.fromkeys(("under_fire", "enemy_near", "crossfire", "advancing", "idle"), _FACT),
    **{
        counter: Field(
            0, {"stress": 99, "adrenaline": 10}.get(counter, 40), "counters", secret=True, grows=True
        )
        for counter in ("stress", "nice", "damnit", "fatigue", "shock", "load", "adrenaline")
    },
    **dict.fromkeys(("light", "medium", "heavy", "critical"), Field(0, 9, "wounds", grows=True)),
    **dict.fromkeys(("down", "extra"), Field(group="wounds")),
    **dict.fromkeys(
        ("tired", "winded", "exhausted", "knocked_out", "panic", "side"), Field(group="condition")
    ),
}
# The compulsions that taking a stance carries out.
_OBEYED = {Stance.COVER: ("take_cover", "go_to_ground"), Stance.PRONE: ("go_to_ground",)}


class GangJoined(Event):
    who: tuple[Who, ...]
    side: Side


class EffectsCleared(Event):
    who: Who


def bring_in(move: WesternMove, foes: Sequence[Foe]) -> None:
    """A foe's values are what differs from a starting sheet. An `ally` is on the players' side."""
    joined = []
    for foe in foes:
        given = dict(foe.values)
        side = Side.POSSE if given.pop("ally", 0) else Side.FOES
        if not given.keys() <= VALUES.keys() - {"panic", "side"}:
            refuse("settled")
        if not (fighter := _called_back(move, foe.name)):
            move.add(fighter := new_fighter(move, move.free_name(foe.name)))
        values = {
            v: as_stored(fighter, v, within(n, VALUES[v].low, VALUES[v].high)) for v, n in given.items()
        }
        joined.append(move.update(fighter.id, side=side, **values))
    for side in Side:
        if gang := tuple(fighter.who for fighter in joined if fighter.side is side):
            move.tell(GangJoined(TABLE, gang, side))


class WesternFields(Fields):
    all = VALUES

    def audience(self, sheet: Fighter) -> Audience:
        return sheet.audience

    def value(self, sheet: Fighter, key: str) -> int:
        return int(bool(sheet.panic)) if key == "panic" else super().value(sheet, key)

    def change(self, move: WesternMove, sheet: Fighter, key: str, now: int) -> None:
        """A correction brings no test."""
        if VALUES[key].group == "position":
            may_move(move, sheet)
        if key == "stress":
            STRESS.put(move, sheet, now, "gm")
        elif key == "stance":
            take_stance(move, sheet, Stance(now))
        elif key == "panic":
            if sheet.adrenaline:
                refuse("western.in_adrenaline", name=sheet.name)
            (start_panic if now else end_panic)(move, conscious(sheet).id)
        else:
            super().change(move, sheet, key, now)
            if key in ("exhausted", "knocked_out", "down", "critical") and now > self.value(sheet, key):
                end_adrenaline(move, sheet.id)
            if key == "enemy_near":
                move.update(sheet.id, placed=True)
            if key == "adrenaline" and now:
                end_panic(move, sheet.id)
            update_wavering(move, sheet)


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
