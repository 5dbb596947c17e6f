"""Which of the buttons in a chat its people tap next, and who does.

They know the rules, so they look at the stored table and leave alone what it would refuse.
"""

import random
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from bot.games import GAMES
from bot.payloads import payloads
from bot.practice import Button, Message, User
from bot.ui import buttons
from bot.ui.view import Recipe
from rules.core.engine import objection
from rules.core.move import Command, Move
from rules.core.table import Actor, AnyTable
from rules.eden.checks import CallCheck

# How much each button is liked, by the name that it carries. One that is not named is never tapped.
Likes = Mapping[str, float]

# fmt: off
ANSWER: Likes = {
    "RollCheck": 1, "Accept": 4, "Resist": 1, "Cover": 0.5, "BuyDown": 4, "ResolveDying": 1,
    "EndFight": 1, "TakeTrauma": 1, "Indulge": 1, "ChooseExcess": 1, "RollPressure": 1, "Decide": 1,
    "NameWound": 1, "Take": 1, "Checkout": 2, "Face": 1, "AnswerCornered": 1, "Dismiss": 0.3, "Resume": 1,
}
FIGHT: Likes = {
    "Attack": 3, "Shoot": 3, "Aim": 0.15, "DrawConsequence": 3, "EndTurn": 0.5,
    "Actors": 1, "Recover": 1, "Rallies": 1, "Rally": 1, "Turn": 1,
}
CALM: Likes = {
    "Checks": 4, "CallCheck": 1, "Care": 1, "Treat": 1, "Clinic": 1, "Rest": 1,
    "Tests": 4, "MakeTest": 1, "Nerves": 1, "Actors": 1, "Recover": 1,
}
# fmt: on
CALL_FOES: Likes = {"Fights": 1, "StockEnemy": 1, "StockGang": 1}
START_FIGHT: Likes = {"Fights": 1, "StartFight": 1}
END_FIGHT: Likes = {"Fights": 1, "EndFight": 1}
END_SCENE: Likes = {"SceneMenu": 1, "OpenScene": 1}
REJOIN: Likes = {"Join": 1}
READ_LOG: Likes = {"Story": 1, "SendLog": 1}

# The share of moves after which the GM starts a fight, and ends one that nobody has won.
_STARTS, _BREAKS_OFF = 0.35, 0.03
# Players push a roll, and the GM names a grave wound, far less often than the buttons are offered.
_SELDOM = 0.15


class Choice(NamedTuple):
    user: User
    message: Message
    button: Button
    name: str
    is_move: bool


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
        if rng.random() > _BREAKS_OFF and (standing is None or len(standing) == 2):
            yield FIGHT
        yield END_FIGHT
    elif standing == {True, False}:
        yield START_FIGHT
    elif rng.random() < _STARTS:
        yield CALL_FOES
    if any(character.player and character.here for character in state.characters):
        yield CALM
    yield END_SCENE


def choose(
    table: AnyTable,
    people: list[User],
    message: Message,
    likes: Likes,
    tried: Container[tuple[int, str]],
    rng: random.Random,
) -> Choice | None:
    """`people` begins with the GM, who opens most forms and makes the moves that no player may."""
    offered: list[tuple[float, Button, Any]] = []
    for button in message.buttons:
        tapped = buttons.unpack(button.data or "")
        if not tapped or (message.id, button.data) in tried:
            continue
        if liked := likes.get(tapped.payload.partition(":")[0]):
            payload = buttons.decode(tapped.payload, payloads(table.game))
            if weight := liked * _taste(payload, table):
                offered.append((rng.expovariate(weight), button, payload))
    for _, button, payload in sorted(offered, key=lambda offer: offer[0]):
        if user := _who_taps(payload, table, people, rng):
            return Choice(
                user, message, button, type(payload).__name__, isinstance(payload, Command | Recipe)
            )
    return None


def _who_taps(payload: Any, table: AnyTable, people: list[User], rng: random.Random) -> User | None:
    (gm, *players), game, name = people, GAMES[table.game].game, type(payload).__name__
    if name in ("Actors", "Tests"):
        to_act = game.to_act(table.state)
        free = [c.player for c in table.state.standing if not c.panic and (to_act is None or c.id in to_act)]
        return rng.choice([user for user in players if user.id in free] or [None])
    if name == "Checks" and objection(game, table, Actor(gm.id, gm.name), CallCheck()):
        return None
    if not isinstance(payload, Command):
        return gm
    for user in players if name == "Join" else (*players, gm):
        actor = Actor(user.id, user.name)
        if objection(game, table, actor, payload):
            continue
        if name == "Aim":
            trial: Move[Any, Any] = Move(game, table, actor, None)
            payload.play(trial)
            if trial.state == table.state:
                return None
        return user
    return None


def _taste(payload: Any, table: AnyTable) -> float:
    match type(payload).__name__:
        case "StockGang":
            return int(payload.side)
        case "SendLog":
            return not payload.scene
        case "Resume":
            return any(prompt.id == payload.prompt for prompt in table.state.prompts)
        case "Nerves" | "Rest":
            return any(character.stress and character.here for character in table.state.characters)
        case "Care":
            return any(hero.here and (hero.stress or not hero.can_act) for hero in table.state.characters)
        case "NameWound":
            return 1 if payload.harm in ("light", "medium") else _SELDOM
    return _SELDOM if getattr(payload, "push", False) else 1
