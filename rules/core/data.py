"""The base of all state, commands and events."""

from typing import Any, TypeVar, dataclass_transform

from msgspec import Struct, field, structs

T = TypeVar("T", bound=Struct)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(Struct, frozen=True, omit_defaults=True):
    """Defaults are not stored, so changing one changes stored tables: that needs a migration."""


def changed(value: T, **fields: Any) -> T:
    return structs.replace(value, **fields)


def family(base: type[T], *packages: str) -> tuple[type[T], ...]:
    """The kinds of `base` that the given packages define."""
    found: dict[type[T], None] = {}
    for kind in base.__subclasses__():
        if any(f"{kind.__module__}.".startswith(f"{package}.") for package in packages):
            found[kind] = None
        found.update(dict.fromkeys(family(kind, *packages)))
    return tuple(found)
