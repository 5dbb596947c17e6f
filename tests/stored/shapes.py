"""The names and fields that stored data and sent buttons depend on."""

import msgspec

from bot.games import GAMES
from bot.payloads import payloads
from rules.core.data import Frozen
from rules.core.move import Command


def fields(kind):
    return {field.name: field.required for field in msgspec.structs.fields(kind)}


def buttons():
    return {f"{game}.{name}": kind for game in GAMES for name, kind in payloads(game).items()}


def stored():
    kinds = (kind for kind in family(Frozen, "rules") if not issubclass(kind, Command))
    return {f"{kind.__module__.split('.')[1]}.{kind.__name__}": kind for kind in kinds}
