"""The state of a Western table, and who may act in it."""

from typing import TypeVar

from rules.core import TABLE, Event, Frozen, Who, refuse
from rules.core.move import Move
from rules.core.script import Place
from rules.core.table import Personal, State
from rules.western.prompts import Dilemma, Shop, WesternPrompt
from rules.western.state import Effect, EffectKind, Fighter, Gunfight, Harm, House

P = TypeVar("P", bound=Personal)


class Injury(Frozen):
    who: Who
    by: Who
    # None: the GM has ruled that the bullet did no harm.
    harm: Harm | None
    # It only passed close.
    grazed: bool = False


class Result(Frozen, array_like=True):
    """How a test came out."""

    character: int
    why: str
    passed: bool
    # Where it was told: the move, and the places of its events there.
    move: int = 0
    events: tuple[int, ...] = ()


class Volley(Frozen):
    """The latest shots' wounds and the table just before them, kept while the GM may still change one."""

    id: int
    wounds: tuple[Injury, ...]
    characters: tuple[Fighter, ...]
    prompts: tuple[WesternPrompt, ...]
    # The tests that the wounds brought. A change does not roll them again.
    results: tuple[Result, ...] = ()
    # Where all else that they brought was told.
    move: int = 0
    events: tuple[int, ...] = ()


class Western(State, kw_only=True):
    house: House = House()
    characters: tuple[Fighter, ...] = ()
    prompts: tuple[WesternPrompt, ...] = ()
    fight: Gunfight | None = None
    # It lasts for the scene. With none, a fight has the usual one.
    field: tuple[Place, ...] = ()
    # The GM's word on the next tests, in place of dice.
    verdicts: tuple[bool, ...] = ()
    volley: Volley | None = None
    # Empty between moves: the results that a replayed volley has not used yet.
    replayed: tuple[Result, ...] = ()

    @property
    def turn(self) -> int:
        """0 outside a fight."""
        return self.fight.turn if self.fight else 0

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.characters if fighter.conscious]

    def allies(self, fighter: Fighter) -> list[Fighter]:
        return [f for f in self.characters if f.side == fighter.side and f.id != fighter.id and f.conscious]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.characters if other.side != fighter.side and other.conscious]

    def asked(self, kind: type[P], fighter_id: int) -> list[P]:
        return [prompt for prompt in self.prompts if isinstance(prompt, kind) and prompt.who.id == fighter_id]


WesternMove = Move[Western, Fighter]


class Affected(Event):
    who: Who
    effect: Effect
    next_turn: bool = False


class Harmed(Event):
    who: Who
    harm: Harm
    by: Who | None = None


class Grazed(Event):
    """A bullet passed close."""

    who: Who
    by: Who | None = None


def conscious(fighter: Fighter) -> Fighter:
    if not fighter.here:
        refuse("not_in_scene", name=fighter.name)
    if fighter.knocked_out:
        refuse("western.knocked_out", name=fighter.name)
    if fighter.down:
        refuse("western.down", name=fighter.name)
    if fighter.fled:
        refuse("western.fled", name=fighter.name)
    return fighter


def in_control(move: WesternMove, fighter_id: int) -> Fighter:
    """The actor's own character, free to choose what to do."""
    fighter = conscious(move.own(fighter_id))
    if fighter.panic:
        refuse("western.panicking", name=fighter.name)
    if move.state.asked(Shop, fighter.id):
        refuse("western.shopping", name=fighter.name)
    return fighter


def free_to_choose(move: WesternMove, fighter_id: int) -> Fighter:
    """One in control, who is not in the middle of a dishonourable shot."""
    fighter = in_control(move, fighter_id)
    if any(dilemma.dishonourable for dilemma in move.state.asked(Dilemma, fighter.id)):
        refuse("western.choose_first", name=fighter.name)
    return fighter


def take_action(move: WesternMove, fighter: Fighter, kind: str = "action") -> None:
    """Outside a fight there are no turns to count."""
    if move.state.fight:
        move.update(fighter.id, done=(*move.character(fighter.id).done, kind))


def strained(move: WesternMove, fighter_id: int) -> Fighter:
    """One in control who is past their Character, with no adrenaline to carry them."""
    fighter = in_control(move, fighter_id)
    if fighter.adrenaline:
        refuse("western.in_adrenaline", name=fighter.name)
    if not fighter.over_limit:
        refuse("western.not_over_limit", name=fighter.name)
    return fighter


def spend_nice(move: WesternMove, fighter: Fighter, price: int) -> None:
    if fighter.nice < price:
        refuse("western.needs_nice", price=price)
    move.update(fighter.id, nice=fighter.nice - price)


def affect(
    move: WesternMove, fighter_id: int, kind: EffectKind, value: int = 0, *, next_turn: bool = False
) -> None:
    """For this turn or the next. Outside a fight the next is a fight's first, and this one is only told."""
    turn = move.state.turn + next_turn
    add_effect(move, fighter_id, Effect(kind, turn, turn, value))


def add_effect(move: WesternMove, fighter_id: int, effect: Effect) -> None:
    fighter = move.character(fighter_id)
    if effect.last_turn != 0 and (effect.value or effect not in fighter.effects):
        move.update(fighter_id, effects=(*fighter.effects, effect))
    move.tell(Affected(TABLE, fighter.who, effect, effect.first_turn > move.state.turn))
