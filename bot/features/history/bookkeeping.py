"""The running of a table, which is no part of its story."""

from rules.core import Event, cast, desk, engine, fields, history, house, move, papers, roles, rolls, scenes
from rules.core.adventure import writing
from rules.core.data import defined_in
from rules.core.story import declarations, people

_KINDS: tuple[type[Event], ...] = (
    *defined_in(Event, (engine, fields, history, house, move, papers, roles, scenes, writing)),
    cast.Renamed, cast.SheetPrepared, desk.Discarded, desk.Planned, people.PersonsBonusSet,
    rolls.RealDiceEntered, declarations.DeclarationWithdrawn, declarations.RecordingSet, declarations.Retold,
    declarations.RollAllowed, declarations.RollsWaitSet, declarations.RollWaived,
)  # fmt: skip


def is_bookkeeping(event: Event) -> bool:
    # A game keeps the edits of its sheets, and the taking up of its rules, in files of these names.
    return isinstance(event, _KINDS) or type(event).__module__.endswith((".sheets", ".adopting"))
