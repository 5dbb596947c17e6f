"""The base of all state, commands and events."""

from collections.abc import Iterable
from functools import cached_property
from types import ModuleType
from typing import Any, Protocol, TypeVar, dataclass_transform

from msgspec import Struct, field, msgpack, structs


class HasId(Protocol):
    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=Struct)
H = TypeVar("H", bound=HasId)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(Struct, frozen=True, omit_defaults=True):
    """Defaults are not stored, so changing one changes stored tables: that needs a migration."""


class Bulky(Frozen, dict=True):
    """A field of a state that is long and seldom changed, so that a move need not read or write it anew."""

    @cached_property
    def packed(self) -> bytes:
        """As it is stored."""
        return msgpack.encode(self)


def changed(value: T, **fields: Any) -> T:
    return structs.replace(value, **fields)


def by_id(things: Iterable[H], id: int) -> H | None:
    return next((one for one in things if one.id == id), None)


def defined_in(base: type[T], modules: Iterable[ModuleType]) -> tuple[type[T], ...]:
    """The kinds of `base` that these modules define."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and base in kind.__mro__[1:] and kind.__module__ == module.__name__
    )
