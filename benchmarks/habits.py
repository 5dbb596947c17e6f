"""Which move a table makes next, who makes it, and by which buttons.

Its people know the rules and the menus: they look at the stored table, and tap only what leads to a move.
"""

import random
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from bot.app import REGISTRY
from bot.practice import Button, Message, User
from bot.ui import buttons
from bot.ui.buttons import Step
from bot.ui.page import Page
from bot.ui.texts import texts
from bot.ui.view import AnyView, NeedsPrivacy, View
from rules.core.command import Command
from rules.core.refusal import Refused
from rules.core.table import Actor, AnyTable
from rules.eden.prompts import Stalemate

# How much each move is liked, by its name. One that is not named is never made.
Likes = Mapping[str, float]

# fmt: off
ANSWER: Likes = {
    "RollCheck": 1, "RollTest": 1, "Accept": 4, "Resist": 1, "Cover": 0.5, "BuyDown": 4, "ResolveDying": 1,
    "TakeTrauma": 1, "Indulge": 1, "ChooseExcess": 1, "RollPressure": 1, "Decide": 1, "NameWound": 1,
    "Take": 1, "Checkout": 2, "Face": 1, "AnswerCornered": 1, "RollPanic": 1, "SayWhere": 1,
}
FIGHT: Likes = {
    "Attack": 3, "EnemiesAttack": 3, "DrawConsequence": 1, "Shoot": 2, "PlaySide": 1,
    "Recover": 0.5, "Rally": 0.5, "EndTurn": 0.3, "PassTurn": 0.3,
}
CALM: Likes = {"Call": 4, "Act": 2, "MakeTest": 2, "Treat": 1, "Clinic": 1, "Rest": 1}
# fmt: on
CALL_FOES: Likes = {"AddFoes": 1}
START_FIGHT: Likes = {"StartFight": 1}
END_FIGHT: Likes = {"EndFight": 1}
END_SCENE: Likes = {"OpenScene": 1}
REJOIN: Likes = {"Join": 1}

# The share of moves after which the GM starts a fight, and ends one that nobody has won.
_STARTS, _BREAKS_OFF = 0.35, 0.03
# The share of moves that go through a panel though a card offers one.
_OTHERWISE = 0.2
# Players push a roll, and the GM names a grave wound, far less often than the buttons are offered.
_SELDOM = 0.15
_STEPS = (
    "main_menu",
    "gm_menu",
    "present_question",
    "one_question",
    "call_whom",
    "call_terms",
    "call_skill",
    "scene_menu",
    "next_scene",
    "how_to_join",
)
_DEEPEST, _FIRST_LEAF, _PLAYERS_TRIED = 4, 11, 3


class Plan(NamedTuple):
    user: User
    message: Message
    button: Button
    # What to tap in the panel that the button opens, if it opens one.
    labels: tuple[str, ...]
    name: str
    # The step that the panel shows after the move, if it stays open.
    stays_at: Step | None = None


def wishes(table: AnyTable, players: Iterable[User], rng: random.Random) -> Iterator[Likes]:
    """What the table would like to do, best first."""
    state = table.state
    if state.prompts:
        yield ANSWER
    if not all(table.character_of(player.id) for player in players):
        yield REJOIN
    # Eden's enemies come and go with the fight. Western's are characters, and are called before it.
    standing = {fighter.run_by_gm for fighter in state.standing} if table.game == "western" else None
    if state.fight:
        stuck = any(isinstance(prompt, Stalemate) for prompt in state.prompts)
        if rng.random() > _BREAKS_OFF and (len(standing) == 2 if standing is not None else not stuck):
            yield FIGHT
        yield END_FIGHT
    elif standing == {True, False}:
        yield START_FIGHT
    elif rng.random() < _STARTS:
        yield CALL_FOES
    if any(character.player and character.here for character in state.characters):
        yield CALM
    yield END_SCENE


class Search:
    """For a liked move among the buttons in sight, and in the panels that they open."""

    def __init__(self, table: AnyTable, people: Sequence[User], likes: Likes, rng: random.Random) -> None:
        """`people` begins with the GM, who makes the moves that no player may."""
        gm, *players = people
        awaited = {id for prompt in table.state.prompts for id in prompt.awaited}
        awaited = awaited or set(REGISTRY.games[table.game].fights.to_act(table.state) or ())

        def can_wait(user: User) -> bool:
            character = table.character_of(user.id)
            return bool(character and character.id not in awaited)

        first = sorted(rng.sample(players, len(players)), key=can_wait)[:_PLAYERS_TRIED]
        users = [gm, *first] if likes is CALM and rng.random() < 0.7 else [*first, gm]
        users = [gm] if likes in (CALL_FOES, START_FIGHT, END_FIGHT, END_SCENE) else users
        t = texts(table.language)
        self._views = [(user, View(REGISTRY, table, t, Actor(user.id, user.name))) for user in users]
        self._table, self._likes, self._rng = table, likes, rng

    def plan(self, messages: Iterable[Message], pressed: Container[tuple[int, str | None]]) -> Plan | None:
        moves: list[tuple[float, Plan]] = []
        doors: list[tuple[Message, Button, Any]] = []
        for message in messages:
            for button in message.buttons:
                tapped = buttons.unpack(button.data or "")
                if not tapped or tapped.mode != "c" or (message.id, button.data) in pressed:
                    continue
                payload = REGISTRY.decode(self._table.game, tapped.payload)
                doors.append((message, button, payload))
                for user, view in self._views:
                    if liked := self._liked(view, payload):
                        moves.append((liked[0], Plan(user, message, button, (), liked[1])))
                        break
        direct = min(moves, key=lambda move: move[0])[1] if moves else None
        if direct and self._rng.random() > _OTHERWISE:
            return direct
        if direct:
            self._views = [pair for pair in self._views if pair[0] is direct.user]
        return self._through_a_panel(doors) or direct

    def go_on(self, user: User, panel: Message, step: Step) -> Plan | None:
        """In a panel that has stayed open."""
        view = View(REGISTRY, self._table, texts(self._table.language), Actor(user.id, user.name))
        if found := self._walk(view, step, set(), 1):
            (first, *labels), name, stays_at = found
            for button in panel.buttons:
                if button.text == first:
                    return Plan(user, panel, button, tuple(labels), name, stays_at)
        return None

    def _through_a_panel(self, doors: list[tuple[Message, Button, Any]]) -> Plan | None:
        for user, view in self._views:
            seen: set[str] = set()
            for message, button, payload in doors:
                if isinstance(step := _meaning(view, payload), Step) and (
                    found := self._walk(view, step, seen, 1)
                ):
                    return Plan(user, message, button, *found)
        return None

    def _walk(
        self, view: AnyView, target: Step, seen: set[str], depth: int
    ) -> tuple[tuple[str, ...], str, Step | None] | None:
        if type(target).__name__ in seen or depth > _DEEPEST:
            return None
        seen.add(type(target).__name__)
        page = _drawn(view, target)
        offered = [*page.buttons[:_FIRST_LEAF], *filter(None, [page.finish])]
        moves = [(liked, button) for button in offered if (liked := self._liked(view, button.payload))]
        if moves:
            (_, name), button = min(moves, key=lambda move: move[0])
            return (button.label,), name, target if button.then == "stay" else None
        for button in self._rng.sample(offered, len(offered)):
            step = _meaning(view, button.payload)
            if isinstance(step, Step) and (found := self._walk(view, step, seen, depth + 1)):
                return (button.label, *found[0]), found[1], found[2]
        return None

    def _liked(self, view: AnyView, payload: Any) -> tuple[float, str] | None:
        """A lot, where the least wins, and the move's name."""
        move = _meaning(view, payload)
        name = type(move).__name__
        weight = self._likes.get(name, 0) and self._likes[name] * _taste(payload, self._table)
        return (
            (self._rng.expovariate(weight), name)
            if weight and isinstance(move, Command) and view.may(move)
            else None
        )


def _meaning(view: AnyView, payload: Any) -> Any:
    with suppress(Refused, NeedsPrivacy):
        return payload.run(view) if getattr(payload, "makes_move", False) else payload
    return None


def _drawn(view: AnyView, target: Step) -> Page:
    """Empty for a step that is refused, secret, or off the way."""
    drawn: Page | Step = target
    with suppress(Refused, NeedsPrivacy):
        while isinstance(drawn, Step):
            kind = type(drawn)
            if kind.is_action or not (
                kind.__name__.startswith(_STEPS) or kind.__module__.startswith("bot.games")
            ):
                return Page()
            drawn = drawn.run(view)
        return drawn
    return Page()


def _taste(payload: Any, table: AnyTable) -> float:
    match type(payload).__name__:
        case "stock_gang":
            return int(payload.side)
        case "Rest":
            return any(character.stress and character.here for character in table.state.characters)
        case "NameWound":
            return 1 if payload.harm in ("light", "medium") else _SELDOM
    if getattr(payload, "hidden", False):
        return 0
    return _SELDOM if getattr(payload, "push", False) else 1
