"""The mechanics that every game has, and every kind of command or event that a table can meet."""

from typing import Any

from rules.core import (
    cast,
    checks,
    companions,
    desk,
    diaries,
    engine,
    history,
    house,
    move,
    roles,
    rolls,
    scenes,
    story,
)
from rules.core.adventure import effects, leading, narrator, playing, steps, writing
from rules.core.data import T, defined_in
from rules.core.game import Game

COMMON = (
    cast,
    checks,
    companions,
    desk,
    diaries,
    engine,
    history,
    house,
    move,
    roles,
    rolls,
    scenes,
    *story.MODULES,
)
ADVENTURE = (effects, leading, narrator, playing, steps, writing)


def kinds(base: type[T], game: Game[Any, Any] | None = None) -> tuple[type[T], ...]:
    return defined_in(base, (*COMMON, *ADVENTURE, *(game.mechanics if game else ())))
