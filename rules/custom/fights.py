"""A fight by the file: its enemies, and attacks. What a hit does is its outcome's effect."""

import re
from collections.abc import Sequence

from rules.core import TABLE, Command, Event, Who, limits, refuse, within
from rules.core.fields import LARGEST_ENTRY
from rules.core.fights import FightEnded, Fights, FightStarted, in_fight, legal_target
from rules.core.limits import fold
from rules.core.script import Foe
from rules.core.table import SheetEntry
from rules.custom import attempts
from rules.custom.checks import Try, terms_for
from rules.custom.effects import fall
from rules.custom.sheets import seat
from rules.custom.skills import Skill, at_best, narrowed, skill_of, strength
from rules.custom.state import Battle, Custom, CustomMove, Sheet, Terms
from rules.custom.turns import spend_turn, watch_fight

MOST_FOES = 30
# In a `Foe`'s values, beside the numbers of its fields: a counter's top, and a field's dice.
TOP, DICE = "/", "="


class FoesCame(Event):
    who: tuple[Who, ...]
    allies: bool = False
    # Those whom neither the file nor the GM has given any numbers.
    blank: tuple[Who, ...] = ()


class TurnPassed(Event):
    who: tuple[Who, ...]


class SideChanged(Event):
    who: Who
    foe: bool


class Strike(Try):
    beat: int
    target: int

    def terms(self, move: CustomMove) -> Terms:
        sheet, skill = _on_turn(move, self.beat, self.character), skill_of(move.state, self.skill)
        if skill.roll.name not in move.state.system.attacks:
            refuse("no_such_skill")
        target = legal_target(move, sheet, self.target)
        return terms_for(move, sheet, skill, self.boosts, skill.roll.usual, target.id)

    def play(self, move: CustomMove) -> None:
        terms = self.terms(move)
        spend_turn(move, self.character)
        move.update(self.character, target=0 if move.character(self.character).run_by_gm else self.target)
        attempts.make(move, move.character(self.character).who, terms)


class PassTurn(Command):
    """With no character, for all whose turn it is."""

    beat: int
    character: int = 0

    def play(self, move: CustomMove) -> None:
        in_fight(move, self.beat)
        if not self.character:
            move.gm_only()
        sheets = [_on_turn(move, self.beat, self.character)] if self.character else due(move)
        for sheet in sheets:
            spend_turn(move, sheet.id)
        move.tell(TurnPassed(TABLE, tuple(sheet.who for sheet in sheets)))


class GmsAttack(Command):
    """Each of the GM's whose turn it is makes their best attack."""

    beat: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        in_fight(move, self.beat)
        for sheet in self._attackers(move):
            spend_turn(move, sheet.id)
            if move.character(sheet.id).here and (target := FIGHTS.target_of(move.state, sheet)):
                skill = attacks_of(move.state, sheet)[0]
                terms = terms_for(move, move.character(sheet.id), skill, 0, skill.roll.usual, target.id)
                attempts.make(move, sheet.who, terms)

    def promise(self, move: CustomMove) -> object:
        return [(one.id, FIGHTS.target_of(move.state, one).id) for one in self._attackers(move)]

    def _attackers(self, move: CustomMove) -> list[Sheet]:
        gms = [sheet for sheet in due(move) if sheet.run_by_gm and attacks_of(move.state, sheet)]
        return gms or refuse("turn_over")


class PutOut(Command):
    """For an enemy whom no threshold fells."""

    character: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        sheet = move.character(self.character)
        fall(move, sheet if sheet.run_by_gm and sheet.here else refuse("settled"), dead=False)


class ChangeSide(Command):
    character: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        sheet = move.character(self.character)
        if not (sheet.run_by_gm and sheet.here):
            refuse("settled")
        move.tell(SideChanged(TABLE, sheet.who, move.update(sheet.id, foe=not sheet.foe, target=0).foe))


def due(move: CustomMove) -> list[Sheet]:
    return [move.character(id) for id in FIGHTS.to_act(move.state)]


def attacks_of(state: Custom, sheet: Sheet) -> list[Skill]:
    """The strongest first."""
    found: list[Skill] = []
    for roll in filter(None, map(state.system.roll, state.system.attacks)):
        ways = narrowed(state, Skill(roll), sheet) if roll.places else [Skill(roll)]
        found += [at_best(state, way, sheet) for way in ways]

    entries = {fold(entry.name): entry for entry in sheet.entries}

    def might(skill: Skill) -> int:
        return sum(strength(entries.get(fold(name))) for name in skill.fields)

    return sorted((skill for skill in found if skill.whole), key=might, reverse=True)


def _on_turn(move: CustomMove, beat: int, character: int) -> Sheet:
    in_fight(move, beat)
    sheet = move.own(character)
    return (
        sheet if character in FIGHTS.to_act(move.state) else refuse("custom.not_your_turn", name=sheet.name)
    )


class CustomFights(Fights):
    most_foes = MOST_FOES

    def side(self, figure: Sheet) -> bool:
        return figure.foe

    def to_act(self, state: Custom) -> tuple[int, ...]:
        fight = state.fight
        return tuple(id for id in fight.due if id not in fight.acted) if fight else ()

    def usual_target(self, state: Custom, attacker: Sheet) -> Sheet | None:
        """The GM's spread their blows."""
        targets = self.targets(state, attacker)
        turn = attacker.id + state.fight.round if state.fight and attacker.run_by_gm else 0
        return targets[turn % len(targets)] if targets else None

    def muster(self, move: CustomMove, foes: Sequence[Foe]) -> None:
        if not move.state.fight:
            dismiss(move, standing_too=False)
        if sum(sheet.foe and sheet.here for sheet in move.characters) + len(foes) > MOST_FOES:
            refuse("too_many_enemies", limit=MOST_FOES)
        came = [_bring_in(move, foe) for foe in foes]
        kinds = {fold(one.name) for one in move.state.system.foes}
        blank = [
            sheet.who
            for sheet, foe in zip(came, foes, strict=True)
            if kinds and not foe.values and _kind(foe) not in kinds
        ]
        for allies in (False, True):
            if who := tuple(sheet.who for sheet in came if sheet.foe != allies):
                move.tell(FoesCame(TABLE, who, allies, tuple(one for one in blank if one in who)))

    def begin(self, move: CustomMove, opening: str) -> None:
        sides = {sheet.foe for sheet in self.standing(move.state)}
        if len(sides) < 2:
            refuse("nobody" if True in sides else "custom.no_foes")
        move.set(fight=Battle(beat=0), last_fight=None)
        move.tell(FightStarted(TABLE, opening))
        watch_fight(move)

    def end(self, move: CustomMove, ending: str) -> None:
        move.set(fight=None)
        move.tell(FightEnded(TABLE))
        dismiss(move, standing_too=True)


def dismiss(move: CustomMove, *, standing_too: bool) -> None:
    """Enemies last for a fight."""
    kept = (one for one in move.characters if not one.foe or (one.here and not standing_too))
    move.set(characters=tuple(kept), last_fight=None)


def _kind(foe: Foe) -> str:
    return fold(re.sub(r" \d+$", "", foe.name))


def _bring_in(move: CustomMove, foe: Foe) -> Sheet:
    values, kind = dict(foe.values), _kind(foe)
    ally, bonus = values.pop("ally", 0), within(values.pop("bonus", 0), -99, 99)
    known = next((one.entries for one in move.state.system.foes if fold(one.name) == kind), ())
    kinds = [] if values or known else move.state.system.foes
    for like in (one.name for one in kinds if set(kind.split()) < set(fold(one.name).split())):
        refuse("custom.like_a_foe", name=foe.name, like=like)
    given = []
    for key, number in values.items():
        name, _, dice = key.partition(DICE)
        if not key.endswith(TOP):
            top = values.get(name + TOP)
            within(max(abs(number), top or 0), 0, LARGEST_ENTRY)
            given.append(SheetEntry(limits.name(name), None if dice else number, top, dice))
    sheet = Sheet(id=move.new_id(), name=move.free_name(foe.name), foe=not ally, bonus=bonus)
    move.add(sheet)
    seat(move, sheet.id, [*known, *given], minor=True)
    return move.character(sheet.id)


FIGHTS = CustomFights()
