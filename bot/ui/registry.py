"""All that the flows of a bot have added, ready for looking up."""

import importlib
import pkgutil
import zlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, TypeVar

import msgspec

from bot.storage.formats import FORMAT
from bot.ui import buttons
from bot.ui.buttons import Payload
from bot.ui.flow import COMMAND, STEP, Added, ChatCommand, Flow, Slot, spellings
from rules.core import Command
from rules.core.engine import AnyGame
from rules.core.mechanics import kinds

T = TypeVar("T")
_Place = tuple[Slot[Any], Hashable, int]


class Registry:
    """A game is given by its key, and "" stands for a chat that has no table."""

    def __init__(self, common: Sequence[Flow], games: Mapping[AnyGame, Sequence[Flow]]) -> None:
        self.common, self.flows = common, games
        self.games = {game.key: game for game in games}
        self.commands: dict[str, ChatCommand] = {}
        self.payloads: dict[str, dict[str, type[Payload]]] = {}
        self._added: dict[tuple[str, Slot[Any], Hashable], list[Any]] = {}
        shared = _by_place(common)
        for game, flows in [(None, ()), *games.items()]:
            self._gather(game, (shared | _by_place(flows)).values())
        self.spellings = {word: name for name, one in self.commands.items() for word in spellings(one)}
        shapes = [
            (game, name, [(field.name, str(field.type)) for field in msgspec.structs.fields(kind)])
            for game, known in self.payloads.items()
            for name, kind in known.items()
        ]
        # Every button carries it. It changes by itself when what a button can carry does.
        self.version = f"{zlib.crc32(repr((FORMAT, sorted(shapes))).encode()) & 0xFFFF:x}"

    def added(self, game: str, slot: Slot[T], key: Hashable = None) -> Sequence[T]:
        return self._added.get((game, slot, key), ())

    def read(self, game: str, plain: Sequence[Any]) -> Payload | None:
        """From its name and its fields. None for what no button of ours carries."""
        try:
            return msgspec.convert(plain, self.payloads[game][plain[0]], strict=False)
        except (KeyError, msgspec.ValidationError):
            return None

    def decode(self, game: str, text: str) -> Payload | None:
        return self.read(game, buttons.split(text))

    def _gather(self, game: AnyGame | None, added: Iterable[Added]) -> None:
        key = game.key if game else ""
        # A base of other commands is no move itself.
        self.payloads[key] = {one.__name__: one for one in kinds(Command, game) if not one.__subclasses__()}
        for one in sorted(added, key=lambda one: one.place):
            self._added.setdefault((key, one.slot, one.key), []).append(one.value)
            if one.slot is STEP:
                self.payloads[key][one.value.__name__] = one.value
            elif one.slot is COMMAND:
                self.commands[one.value.name] = one.value


def flows_in(*packages: ModuleType) -> list[Flow]:
    """The `flow` of each module in them."""
    found = (one for top in packages for one in pkgutil.walk_packages(top.__path__, f"{top.__name__}."))
    modules = [importlib.import_module(one.name) for one in found]
    return [module.flow for module in modules if isinstance(getattr(module, "flow", None), Flow)]


def _by_place(flows: Iterable[Flow]) -> dict[_Place, Added]:
    found: dict[_Place, Added] = {}
    for one in (one for flow in flows for one in flow.added):
        if (other := found.setdefault((one.slot, one.key, one.place), one)) is not one:
            raise TypeError(
                f"{one.value} and {other.value} both take place {one.place} of {one.key or 'a slot'}"
            )
    return found
