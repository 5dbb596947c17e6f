"""Ready sheets, the GM's gangs, and changing any value."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from rules.core import TABLE, Command, Event, Who, changed, refuse, within
from rules.core.events import Audience
from rules.core.fields import Field, Fields, as_stored
from rules.core.limits import look
from rules.core.script import Foe
from rules.western import ground
from rules.western.adrenaline import end_adrenaline
from rules.western.panic import end_panic, start_panic
from rules.western.state import ATTRIBUTES, FARTHEST, Fighter, Side, Spot, Stance, Weapon
from rules.western.stress import STRESS, update_wavering
from rules.western.table import WesternMove, conscious

ABILITIES = {
    **{str(name): Field(1, 20, "abilities", by_player=True, secret=True) for name in ATTRIBUTES},
    **dict.fromkeys(("grit", "gunplay"), Field(0, 10, "abilities", by_player=True, secret=True)),
}
VALUES = {
    **ABILITIES,
    "stance": Field(0, len(Stance) - 1, "position"),
    "weapon": Field(0, len(Weapon) - 1, "position", by_player=True),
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


class GangJoined(Event):
    who: tuple[Who, ...]
    side: Side


class EffectsCleared(Event):
    who: Who


def bring_in(move: WesternMove, foes: Sequence[Foe]) -> None:
    """A foe's values are what differs from a starting sheet. An `ally` is on the players' side.

    `at` and `aside` say where they stand.
    """
    joined = []
    for foe in foes:
        given = dict(foe.values)
        side = Side.POSSE if given.pop("ally", 0) else Side.FOES
        spot = _spot(move, given.pop("at", None), given.pop("aside", 0))
        if not given.keys() <= VALUES.keys() - {"panic", "side"}:
            refuse("settled")
        if not (fighter := _called_back(move, foe.name)):
            move.add(fighter := new_fighter(move, move.free_name(foe.name)))
        values = {
            v: as_stored(fighter, v, within(n, VALUES[v].low, VALUES[v].high)) for v, n in given.items()
        }
        joined.append(move.update(fighter.id, side=side, spot=spot, **values))
    for side in Side:
        if gang := tuple(fighter.who for fighter in joined if fighter.side is side):
            move.tell(GangJoined(TABLE, gang, side))


class WesternFields(Fields):
    all = VALUES

    def audience(self, sheet: Fighter) -> Audience:
        return sheet.audience

    def is_sound(self, sheet: Fighter) -> bool:
        return super().is_sound(sheet) and abs(sheet.spot.at if sheet.spot else 0) <= 2 * FARTHEST

    def value(self, sheet: Fighter, key: str) -> int:
        return int(bool(sheet.panic)) if key == "panic" else super().value(sheet, key)

    def change(self, move: WesternMove, sheet: Fighter, key: str, now: int) -> None:
        """A correction brings no test."""
        if key == "weapon" and not move.by_gm and conscious(sheet).panic:
            refuse("western.panicking", name=sheet.name)
        if key == "stress":
            STRESS.put(move, sheet, now, "gm")
        elif key == "panic":
            if sheet.adrenaline:
                refuse("western.in_adrenaline", name=sheet.name)
            (start_panic if now else end_panic)(move, conscious(sheet).id)
        else:
            super().change(move, sheet, key, now)
            if key == "side" and move.state.fight:
                # A turncoat stays where they are, and is nobody's old enemy.
                move.update(sheet.id, spot=ground.spot_of(move.table.state, sheet), fire=(), target=0)
            if key in ("exhausted", "knocked_out", "down", "critical") and now > self.value(sheet, key):
                end_adrenaline(move, sheet.id)
            if key == "stance":
                move.update(sheet.id, sheltered=False)
            if key == "adrenaline" and now:
                end_panic(move, sheet.id)
            update_wavering(move, sheet)


class ClearEffects(Command):
    """Also gives the character this turn's action and move back."""

    character: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = move.character(self.character)
        if not (fighter.effects or fighter.done or fighter.gait(move.state.turn)):
            refuse("no_change")
        move.update(fighter.id, effects=(), done=(), stride=None, bolts=False)
        move.tell(EffectsCleared(TABLE, fighter.who))


def new_fighter(move: WesternMove, name: str) -> Fighter:
    house = move.state.house
    start: dict[str, Any] = dict.fromkeys(ATTRIBUTES, house.attribute)
    start |= {"grit": house.grit, "gunplay": house.grit}
    return Fighter(id=move.new_id(), name=name, **start)


def _spot(move: WesternMove, at: int | None, aside: int) -> Spot | None:
    if at is None:
        return None
    spot = Spot(within(at, -FARTHEST, FARTHEST), bool(aside))
    return spot if ground.place_at(move.state, spot) else Spot(at)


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
        back = changed(known, presence="here", fled=False)
    else:
        back = changed(fresh, **{value: getattr(known, value) for value in (*ABILITIES, "weapon", "extra")})
    return move.update(known.id, **structs.asdict(back))
