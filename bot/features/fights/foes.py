"""Enemies as a GM types them: one a line, with a count and the game's own traits."""

from bot.language.enemies import crowd, entries, named
from bot.language.typed import Typed
from bot.ui import AnyView, per_game
from rules.core import refuse
from rules.core.script import Foe


@per_game
def read_traits(view: AnyView, entry: Typed) -> dict[str, int]:
    """Takes them out of the entry."""
    return {}


def read_foes(view: AnyView, text: str) -> tuple[Foe, ...]:
    foes: list[Foe] = []
    name, count = "", 0
    values: dict[str, int] = {}
    keys = (f"words.{view.table.game}.{trait}" for trait in (*view.game.fields.all, "ally", "unarmed"))
    traits = [key for key in keys if key in view.t]
    for entry in entries(text):
        given, many = read_traits(view, entry), crowd(entry)
        if entry.rest:
            name, count, values = entry.rest, many, given
        elif name:
            # Numbers after a comma go on describing the last one named.
            del foes[-count:]
            count, values = max(count, many), values | given
        else:
            refuse("nameless_enemy")
        foes += [Foe(each, values) for each in named(name, count, traits)]
        if len(foes) > view.game.fights.most_foes:
            refuse("too_many_enemies", limit=view.game.fights.most_foes)
    return tuple(foes)
