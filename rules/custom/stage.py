"""A game from a file in an adventure and a campaign: its stress, its panic test and its growth."""

from collections.abc import Sequence
from types import MappingProxyType

from rules.core import Command, refuse
from rules.core.checks import Call
from rules.core.entries import ShiftEntry
from rules.core.fields import entry_of, store
from rules.core.stage import Stage
from rules.core.table import SheetEntry
from rules.custom.skills import Skill, choices, key_of, rolls_of
from rules.custom.state import CustomMove, Sheet

_PERCENTILE_STEP = 5


class MarkStress(Command):
    character: int
    amount: int

    def play(self, move: CustomMove) -> None:
        move.gm_only()
        ShiftEntry(self.character, move.state.system.stress, self.amount).play(move)


class CallPanic(Command):
    characters: tuple[int, ...]

    def play(self, move: CustomMove) -> None:
        system = move.state.system
        roll = system.roll(system.panic) or refuse("not_in_this_game")
        Call(self.characters, key_of(system, Skill(roll))).play(move)


class CustomStage(Stage):
    hardships = MappingProxyType({"stress": (-40, 40), "panic": (0, 0)})

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        return (
            [MarkStress(hero, amount) for hero in heroes] if kind == "stress" else [CallPanic(tuple(heroes))]
        )

    def improvements(self, move: CustomMove, sheet: Sheet) -> Sequence[str]:
        """The plain numbers that are rolled on, by their names."""
        state = move.state
        rolled = (
            name
            for roll in rolls_of(state.system)
            for n in range(len(roll.places))
            for name in choices(state, roll, n, sheet)
        )
        entries = filter(None, (entry_of(sheet, name) for name in dict.fromkeys(rolled)))
        return [
            entry.name
            for entry in entries
            if entry.top is None
            and entry.value is not None
            and entry.value < move.game.fields.of_entry(state, entry).high
        ]

    def improve(self, move: CustomMove, sheet: Sheet, key: str) -> int | None:
        was, roll = entry_of(sheet, key) or refuse("settled"), rolls_of(move.state.system)[0]
        step = _PERCENTILE_STEP if roll.under and 100 in roll.dice else 1
        now: int = min((was.value or 0) + step, move.game.fields.of_entry(move.state, was).high)
        store(move, sheet.id, [SheetEntry(was.name, now)])
        return now
