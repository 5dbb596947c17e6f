"""A flow: a router, and the steps of its panel. A step draws one FSM state from the draft, its arguments."""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec
from aiogram import Router
from aiogram.fsm.state import State

from bot.ui.buttons import Go, Then
from bot.ui.page import Page
from bot.ui.view import Shortcut
from rules.core.engine import Play

Draw = TypeVar("Draw", bound=Callable[..., Page | Go])
Quick = TypeVar("Quick", bound=Shortcut)


class Onward(NamedTuple):
    """A move after which the panel stays open."""

    move: Play
    then: Then


# What a handler returns: a move to make, a step to show, an answer to send, or None if it has seen to all.
Next = Play | Onward | Go | Page | None


class Step:
    def __init__(self, draw: Callable[..., Page | Go]) -> None:
        self.draw = draw

    def read(self, draft: Sequence[Any]) -> dict[str, Any] | None:
        """The draft by name, in the types that the step asks for. None if it does not fit them."""
        try:
            plain = msgspec.to_builtins(draft, enc_hook=str)
            return msgspec.structs.asdict(msgspec.convert(plain, self._shape, strict=False))
        except msgspec.ValidationError:
            return None

    @cached_property
    def _shape(self) -> Any:
        hints, (_view, *fields) = get_type_hints(self.draw), inspect.signature(self.draw).parameters.values()
        listed = [
            (f.name, hints[f.name], msgspec.NODEFAULT if f.default is f.empty else f.default) for f in fields
        ]
        return msgspec.defstruct("Draft", listed, array_like=True)


class Flow(Router):
    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self.steps: dict[str, Step] = {}
        self.shortcuts: list[type[Shortcut]] = []

    def shortcut(self, kind: type[Quick]) -> type[Quick]:
        self.shortcuts.append(kind)
        return kind

    def step(self, state: State) -> Callable[[Draw], Draw]:
        """The function refuses, as a rule would, if the step is not this person's or its subject is gone."""

        def register(draw: Draw) -> Draw:
            self.steps[str(state.state)] = Step(draw)
            return draw

        return register
