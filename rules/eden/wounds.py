"""How wounds land and add up, mortal danger, and the Traumas that it leaves."""

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.cast import set_presence
from rules.core.table import DeckItem
from rules.eden.prompts import Dying, Fate, Trauma
from rules.eden.state import Enemy, Hero, House, Wound
from rules.eden.table import EdenMove, drop_prompts, fighter, update_fighter

# The Trauma that makes a hero freeze at gunfire, in the stock table.
PTSD_TRAUMA = DeckItem("trauma", 10)


class Wounded(Event):
    who: Who
    taken: Wound
    now: Wound
    # An enemy that this wound has put out of the fight.
    out: bool = False


class Healed(Event):
    who: Who
    was: Wound
    now: Wound


class Died(Event):
    who: Who


class TraumaGained(Event):
    who: Who
    card: DeckItem


class ResolveDying(Command):
    prompt: int
    saved: bool

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        hero = move.character(move.prompt(self.prompt, Dying).who.id)
        if self.saved:
            heal(move, hero, Wound.HEAVY)
        else:
            move.tell(Died(TABLE, hero.who))
            set_presence(move, hero.id, "gone")


class TakeTrauma(Command):
    """By its place in the table, in the player's own words, or with neither, at random."""

    prompt: int
    index: int | None = None
    text: str = ""

    def play(self, move: EdenMove) -> None:
        hero = move.own(move.prompt(self.prompt, Trauma).who.id)
        card: DeckItem | None
        if self.text:
            card = DeckItem("trauma", -1, limits.filled(limits.phrase(self.text)))
        elif self.index is not None:
            card = move.deck_item("trauma", within(self.index, 0, move.deck_size("trauma") - 1))
        else:
            card = move.draw("trauma", held=hero.traumas)
        if card is None or card in hero.traumas:
            refuse("eden.trauma_held", name=hero.name)
        move.close(self.prompt)
        move.update(hero.id, traumas=(*hero.traumas, card))
        move.tell(TraumaGained(TABLE, hero.who, card))


def wound_for(total: int, house: House) -> Wound:
    """What the loser of an exchange takes from the winner's total."""
    starts = house.medium_from, house.heavy_from, house.mortal_from
    return Wound(1 + sum(total >= start for start in starts))


def after_wound(held: Wound, taken: Wound, house: House) -> Wound:
    if taken > held:
        return taken
    if taken is Wound.NONE or held is Wound.MORTAL:
        return held
    if taken < held and (house.equal_stacking or held is Wound.HEAVY):
        return held
    return Wound(held + 1)


def penalty(wound: Wound) -> int:
    return min(int(wound), 2)


def take_wound(move: EdenMove, victim_id: int, taken: Wound) -> None:
    victim = fighter(move, victim_id)
    now = after_wound(victim.wound, taken, move.state.house)
    set_wound(move, victim, now)
    out = isinstance(victim, Enemy) and victim.can_act and not fighter(move, victim_id).can_act
    if out:
        drop_prompts(move, Fate, victim_id)
    move.tell(Wounded(TABLE, victim.who, taken, now, out))
    if isinstance(victim, Hero) and victim.wound is Wound.MORTAL:
        ask_if_dead(move, victim)


def set_wound(move: EdenMove, victim: Hero | Enemy, level: Wound) -> None:
    update_fighter(move, victim.id, wound=level)
    if isinstance(victim, Hero):
        move.update(victim.id, needs_clinic=level >= Wound.HEAVY or (victim.needs_clinic and bool(level)))
        if level < Wound.MORTAL:
            drop_prompts(move, Dying, victim.id)


def ask_if_dead(move: EdenMove, hero: Hero) -> None:
    if not move.state.about(Dying, hero.id):
        move.ask(Dying(id=move.new_id(), who=hero.who))


def heal(move: EdenMove, hero: Hero, level: Wound) -> int:
    """Returns the id of the Trauma prompt that surviving mortal danger opens, or 0."""
    set_wound(move, hero, level)
    move.tell(Healed(TABLE, hero.who, hero.wound, level))
    return ask_trauma(move, hero) if hero.wound is Wound.MORTAL else 0


def ask_trauma(move: EdenMove, hero: Hero) -> int:
    trauma = Trauma(id=move.new_id(), who=hero.who)
    move.ask(trauma)
    return trauma.id
