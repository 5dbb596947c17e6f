"""Sheets, house rules and the fight: all that a Western table remembers."""

from enum import IntEnum
from typing import Literal

from rules.core import GM, TABLE, Character, Frozen
from rules.core.events import Audience
from rules.core.table import Fight

Attribute = Literal["character", "vitality", "attention", "speed", "strength", "aim"]
ATTRIBUTES: tuple[Attribute, ...] = ("character", "vitality", "attention", "speed", "strength", "aim")
Gait = Literal["walk", "jog", "sprint"]
# In metres from 0, either way.
FARTHEST = 500
Harm = Literal["light", "medium", "heavy", "critical", "knockout", "killed"]
_RUSH: dict[Attribute, int] = {"attention": 3, "speed": 3, "strength": 2}


class Side(IntEnum):
    POSSE = 0
    FOES = 1


class Stance(IntEnum):
    OPEN = 0
    COVER = 1
    PRONE = 2


class Weapon(IntEnum):
    FIREARM = 0
    BLADE = 1
    UNARMED = 2


class House(Frozen):
    attribute: int = 8
    grit: int = 2
    two_d10: bool = False
    target: int = 21
    mid_from: int = 13
    high_from: int = 18
    low_nice: int = 0
    low_damnit: int = 2
    mid_nice: int = 2
    mid_damnit: int = 1
    high_nice: int = 4
    high_damnit: int = 0
    listen_second_test: bool = False
    panic_above: bool = False
    shots_wound: bool = True
    fighters_fall: bool = True
    shots_spend_damnit: bool = True
    own_panic_tests: bool = True
    # The field: metres, and what is added to or taken from a test.
    walk: int = 5
    jog: int = 10
    sprint: int = 20
    jog_penalty: int = 2
    close_range: int = 5
    close_bonus: int = 2
    long_range: int = 20
    long_penalty: int = 1
    far_range: int = 40
    far_penalty: int = 2
    cover_penalty: int = 3
    low_penalty: int = 1
    dodge_penalty: int = 3
    usual_distance: int = 15
    leave_beyond: int = 50


class Spot(Frozen, array_like=True):
    """A place of the field, or a point in the open."""

    at: int
    aside: bool = False


class Stride(Frozen, array_like=True):
    """A move that has been made."""

    turn: int
    start: int
    gait: Gait
    forced: bool = False
    # With their back to the enemy.
    away: bool = False
    # Those who had them under fire as they set off.
    under_fire: tuple[int, ...] = ()


class Fire(Frozen, array_like=True):
    by: int
    turn: int


# What a character is made to do, as against what changes a number.
Compulsion = Literal["take_cover", "dodge", "run_from_steel", "go_to_ground", "hold_fire"]
EffectKind = Literal["rolls", "first_roll", "shots_at", "exposed", "deaf", "qualm", "steeled"] | Compulsion


class Effect(Frozen):
    kind: EffectKind
    first_turn: int
    # None: until the fight or the scene ends.
    last_turn: int | None
    value: int = 0
    against: int = 0

    def holds(self, turn: int) -> bool:
        return self.first_turn <= turn and (self.last_turn is None or turn <= self.last_turn)


# unplaced: there is no fight and no enemy, so the GM tells what it looks like.
Behaviour = Literal["flees", "cornered", "surrenders", "lies_low", "runs", "stopped", "unplaced"]


class Panic(Frozen):
    since_turn: int
    behaviour: Behaviour
    # A recovery test has been passed: it ends once out of fire.
    passing: bool = False

    @property
    def running(self) -> bool:
        return self.behaviour in ("flees", "runs")


class Fighter(Character, kw_only=True):
    side: Side = Side.POSSE
    character: int
    vitality: int
    attention: int
    speed: int
    strength: int
    aim: int
    grit: int
    # The area of a shot's action roll. Its chapter is not ours, so it starts where Grit does.
    gunplay: int
    stress: int = 0
    fatigue: int = 0
    shock: int = 0
    load: int = 0
    nice: int = 0
    damnit: int = 0
    # How many wounds of each level.
    light: int = 0
    medium: int = 0
    heavy: int = 0
    critical: int = 0
    tired: bool = False
    winded: bool = False
    exhausted: bool = False
    knocked_out: bool = False
    # Out of the fight from wounds. An extra goes down at the first.
    down: bool = False
    extra: bool = False

    stance: Stance = Stance.OPEN
    weapon: Weapon = Weapon.FIREARM
    # None: where their side starts.
    spot: Spot | None = None
    stride: Stride | None = None
    # The latest shot at them by each enemy.
    fire: tuple[Fire, ...] = ()
    # They have named their target themselves, so a better shot does not take its place.
    insists: bool = False
    # They have left the field, until the fight ends.
    fled: bool = False
    # They have yet to run from a blade.
    bolts: bool = False
    # The threats that they have met in this fight, each with its enemy.
    met: tuple[tuple[str, int], ...] = ()
    # These three last for a turn. `advancing` is the GM's word, in place of what the field says.
    crossfire: bool = False
    advancing: bool | None = None
    idle: bool = False
    # In cover since this turn began.
    sheltered: bool = False
    crossfire_turns: int = 0

    # A test has dropped the wavering tag until the next rise.
    steadied: bool = False
    panic: Panic | None = None
    # Turns left. The turn in which it came does not count.
    adrenaline: int = 0
    adrenaline_fresh: bool = False
    adrenaline_tried: bool = False
    comedown: bool = False
    effects: tuple[Effect, ...] = ()

    done: tuple[Literal["action", "cheer", "scare"], ...] = ()
    cheered: tuple[int, ...] = ()
    cheered_last_turn: tuple[int, ...] = ()
    unafraid: tuple[int, ...] = ()
    alone: Literal["no", "asked", "counted"] = "no"

    @property
    def conscious(self) -> bool:
        return self.here and not (self.knocked_out or self.down or self.fled)

    @property
    def yet_to_act(self) -> bool:
        return self.conscious and not self.panic and "action" not in self.done

    @property
    def surrendered(self) -> bool:
        return bool(self.panic and self.panic.behaviour == "surrenders")

    @property
    def over_limit(self) -> bool:
        return self.stress > self.character

    @property
    def wavering(self) -> bool:
        return self.over_limit and not self.steadied

    @property
    def wounds(self) -> int:
        return self.light + self.medium + self.heavy + self.critical

    @property
    def audience(self) -> Audience:
        """Who may know this sheet's numbers."""
        return GM if self.run_by_gm else TABLE

    @property
    def felt_load(self) -> int:
        return max(self.load - bool(self.adrenaline), 0)

    @property
    def feels_tired(self) -> bool:
        return self.tired and not self.adrenaline

    @property
    def feels_winded(self) -> bool:
        """Under adrenaline, tired counts as no worse than this."""
        return self.winded or (self.tired and not self.feels_tired)

    def effect(self, kind: EffectKind, turn: int, against: int = 0) -> int:
        return sum(e.value for e in self.effects if e.kind == kind and e.holds(turn) and e.against == against)

    def under(self, kind: EffectKind, turn: int) -> bool:
        return any(e.kind == kind and e.holds(turn) for e in self.effects)

    def gait(self, turn: int) -> Gait | None:
        """Of this turn's move, if they have made it."""
        return self.stride.gait if self.stride and self.stride.turn == turn else None

    def shooters(self, turn: int) -> list[int]:
        """Those who have them under fire."""
        return [fire.by for fire in self.fire if fire.turn >= turn - 1]

    def runs_away(self, turn: int) -> bool:
        if self.panic:
            return self.panic.running
        return bool(self.stride and self.stride.turn == turn and self.stride.away)

    def yields(self, turn: int) -> bool:
        return self.surrendered or self.runs_away(turn)

    def runs_from(self, other: int, turn: int) -> bool:
        return any(e.kind == "run_from_steel" and e.holds(turn) and e.against == other for e in self.effects)

    def qualm(self, attribute: Attribute, turn: int, against: int) -> int:
        """The penalty for shooting at this unarmed target."""
        return self.effect("qualm", turn, against) if attribute in ("aim", "speed") else 0

    def value(self, attribute: Attribute, turn: int) -> int:
        """The attribute as it counts now."""
        base: int = getattr(self, attribute)
        rush = _RUSH.get(attribute, 0) if self.adrenaline else 0
        return base + rush + (self.effect("deaf", turn) if attribute == "attention" else 0)


class Gunfight(Fight, kw_only=True):
    turn: int = 1
    # The sides that have had more than one standing, so that someone can be left alone.
    crowded: tuple[Side, ...] = ()
    # By side, +1 or −1: the way in which it has been facing.
    facing: tuple[int, int] | None = None
