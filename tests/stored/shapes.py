"""The names and fields that stored data and sent buttons depend on."""

import msgspec

from bot.app import CATALOG
from rules.core.data import Frozen
from rules.core.move import Command


def fields(kind):
    return {field.name: field.required for field in msgspec.structs.fields(kind)}


def buttons():
    return {
        f"{game}.{name}": kind for game in CATALOG.games for name, kind in CATALOG.button_kinds(game).items()
    }


def stored():
    def family(base):
        return [kind for child in base.__subclasses__() for kind in (child, *family(child))]

    kinds = (
        kind
        for kind in family(Frozen)
        if kind.__module__.startswith("rules.") and not issubclass(kind, Command)
    )
    return {f"{kind.__module__.split('.')[1]}.{kind.__name__}": kind for kind in kinds}
