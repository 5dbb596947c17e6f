"""The games and features of a bot, and finding a step or a kind of button among them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from aiogram.filters import Filter
from aiogram.fsm.state import State

from bot.ui import buttons
from bot.ui.buttons import Go, go
from bot.ui.feature import Feature, Presenter
from bot.ui.filters import ChatCommand, Picked
from bot.ui.flow import Flow, Step
from bot.ui.texts import texts
from bot.ui.view import AnyView, Shortcut, View
from rules.core.data import Frozen
from rules.core.events import Event
from rules.core.mechanics import kinds
from rules.core.move import Command
from rules.core.table import AnyTable

F = TypeVar("F", bound=Filter)
T = TypeVar("T")


class _AtTable(NamedTuple):
    steps: dict[str, Step]
    buttons: dict[str, type[Frozen]]
    released: dict[str, State]


class Catalog:
    def __init__(self, games: Sequence[Presenter], features: Sequence[Feature]) -> None:
        self.games = {presenter.game.key: presenter for presenter in games}
        self.features = features
        self.rules = {key: presenter.game for key, presenter in self.games.items()}
        self.asides = tuple(kind for feature in (*games, *features) for kind in feature.asides)
        self.records = tuple(kind for feature in features for kind in feature.records)
        self.common_events = frozenset(kinds(Event))
        listed = _filters(_flows((*games, *features)), ChatCommand)
        self.commands = {command.name: command for command in sorted(listed, key=lambda c: c.rare)}
        self._at = {"": _gather(features, None)} | {p.game.key: _gather((p, *features), p) for p in games}

    def group_view(self, table: AnyTable) -> AnyView:
        return View(self, table, texts(table.language))

    def step(self, game: str, name: str) -> Step | None:
        return self._at[game].steps.get(name)

    def button_kinds(self, game: str) -> dict[str, type[Frozen]]:
        """With "", for a chat that has no table."""
        return self._at[game].buttons

    def decode(self, game: str, payload: str) -> Frozen | None:
        """The one reader of a card's button, however old. None for what no button of ours carries."""
        (name, fields), known = buttons.split(payload), self._at[game]
        if kind := known.buttons.get(name):
            try:
                return msgspec.convert([name, *fields], kind, strict=False)
            except msgspec.ValidationError:
                return None
        state = known.released.get(name)
        target = go(state) if state else Go(name.replace(".", ":"))
        if not (step := known.steps.get(target.step)):
            return None
        drafts = (fields, []) if state else (fields,)
        return next((Go(target.step, tuple(draft)) for draft in drafts if step.read(draft) is not None), None)


def _gather(features: Sequence[Feature], presenter: Presenter | None) -> _AtTable:
    flows = _flows(features)
    handled = [kind for picked in _filters(flows, Picked) for kind in picked.kinds]
    offered = [
        *kinds(Command, presenter.game if presenter else None),
        *handled,
        *(k for f in flows for k in f.shortcuts),
    ]
    return _AtTable(
        _unique(pair for flow in flows for pair in flow.steps.items()),
        _unique((kind.__name__, kind) for kind in offered if kind not in (Command, Shortcut, Go)),
        {name: state for feature in reversed(features) for name, state in feature.released.items()},
    )


def _flows(features: Iterable[Feature]) -> list[Flow]:
    return [flow for feature in features for flow in feature.flows]


def _filters(flows: Iterable[Flow], kind: type[F]) -> Iterator[F]:
    for flow in flows:
        for handler in (*flow.message.handlers, *flow.callback_query.handlers):
            yield from (f.callback for f in handler.filters or () if isinstance(f.callback, kind))


def _unique(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, value in pairs:
        if found.setdefault(name, value) is not value:
            raise TypeError(f"Two buttons or steps are called {name}")
    return found
