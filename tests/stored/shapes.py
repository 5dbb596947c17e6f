"""The names and fields that stored data depends on."""

import msgspec

from rules.core.command import Command
from rules.core.data import Frozen


def fields(kind):
    return {field.name: field.required for field in msgspec.structs.fields(kind)}


def stored():
    def family(base):
        return [kind for child in base.__subclasses__() for kind in (child, *family(child))]

    kinds = (
        kind
        for kind in family(Frozen)
        if kind.__module__.startswith("rules.") and not issubclass(kind, Command)
    )
    return {f"{kind.__module__.split('.')[1]}.{kind.__name__}": kind for kind in kinds}
