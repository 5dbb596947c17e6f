"""Every kind of command or event that a table can meet."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType
from typing import Any

from rules.core.data import T, defined_in
from rules.core.game import Game


def kinds(base: type[T], game: Game[Any, Any] | None = None) -> tuple[type[T], ...]:
    return defined_in(base, [*_modules("rules.core"), *(_modules(game.package) if game else ())])


@cache
def _modules(package: str) -> list[ModuleType]:
    top = importlib.import_module(package)
    inside = pkgutil.walk_packages(getattr(top, "__path__", ()), f"{package}.")
    return [top, *(importlib.import_module(one.name) for one in inside)]
