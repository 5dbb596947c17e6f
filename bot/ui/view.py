"""One audience's view of a table: its words, and the buttons that it may be offered."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from bot.language.names import Named
from bot.ui.buttons import Button, Payload, Step, Then
from bot.ui.flow import ROLE, Role, Slot
from bot.ui.registry import Registry
from bot.ui.texts import Html, Texts, bold, mention, short, stock_decks, texts
from rules.core import GM, TABLE, AnyTable, Character, Command, Event, refuse
from rules.core.dice import Odds
from rules.core.engine import Play, legal_options, objection, together
from rules.core.events import Audience, hears
from rules.core.game import Game, Option
from rules.core.move import C, Move
from rules.core.refusal import Refusal, Refused
from rules.core.table import NARRATOR, Actor, DeckItem, Figure, Prompt, S, Table
from rules.core.things import Story

T = TypeVar("T")
_LEADING_SIGN = re.compile(r"^[^\w\s]+ ")


class NeedsPrivacy(Exception):
    """The step holds a secret, so its panel moves to the private chat."""


class View(Generic[S, C]):
    def __init__(
        self, registry: "Registry", table: Table[S] | None, t: Texts, actor: Actor | None = None
    ) -> None:
        """With no actor it is for the whole group, and offers whatever anyone there could do."""
        self.registry = registry
        self.table_if_any = table
        self.t = t
        self.shared = actor is None
        self.actor = actor or Actor(self.table.gms[0], "")
        self.by_gm = bool(table and self.actor.id in table.gms)
        self.reader: Audience = (GM if self.by_gm else self.actor.id) if self.actor.behind_screen else TABLE
        # The users whose phones the question being drawn should ring.
        self.ringing: Collection[int] = ()
        # The words under which the message in hand mentions users.
        self.mentioned: Mapping[int, str] = {}

    @cached_property
    def table(self) -> Table[S]:
        return self.table_if_any or refuse("no_table_in_private" if self.actor.behind_screen else "no_table")

    @cached_property
    def state(self) -> S:
        return self.table.state

    @property
    def story(self) -> Story:
        return self.state.story

    @cached_property
    def game(self) -> Game[S, C]:
        return self.registry.games[self.table.game]

    def added(self, slot: Slot[T], key: Hashable = None) -> Sequence[T]:
        """What the common flows and this table's game have added there."""
        return self.registry.added(self.table_if_any.game if self.table_if_any else "", slot, key)

    def offered(self, menu: "Menu") -> list[Button]:
        return [button for offers in self.added(menu) for button in offers(self) if button]

    def role(self, event: Event) -> Role | None:
        return next(iter(self.added(ROLE, type(event))), None)

    def about(self, slot: Slot[Callable[[Any], T | None]], event: Event) -> T | None:
        return next((told(event) for told in self.added(slot, type(event))), None)

    @cached_property
    def peek(self) -> Move[S, C]:
        """For reading the table and checking rights in the rules' own way. It is never applied."""
        return Move(self.game, self.table, self.actor, None)

    @property
    def prompts(self) -> list[Prompt]:
        return [prompt for prompt in self.state.prompts if hears(self.reader, prompt.to)]

    @property
    def in_fight(self) -> bool:
        return bool(self.state.fight)

    def secret(self) -> None:
        """What follows is drawn only in the person's private chat."""
        if not self.actor.behind_screen:
            raise NeedsPrivacy

    def gm_secret(self) -> None:
        self.peek.gm_only()
        self.secret()

    # People

    def my_character(self) -> C:
        return cast(C, self.table.character_of(self.actor.id) or refuse("join_first"))

    def answerable(self, characters: Iterable[int]) -> list[C]:
        """Those of the awaited whom this person may answer for: their own, or for a GM with none, all."""
        awaited = [self.peek.character(id) for id in characters]
        own = [character for character in awaited if character.player == self.actor.id]
        if own or (self.by_gm and awaited):
            return own or awaited
        if not self.by_gm:
            self.my_character()
        names = ", ".join(character.name for character in awaited)
        refuse("not_yours" if awaited else "settled", name=names)

    def named(self, characters: Iterable[Character]) -> list[Named]:
        """For finding them in what people type."""
        users = [(c, 0 if c.companion else c.player or 0) for c in characters]
        return [
            Named(c.id, c.name, self.table.usernames.get(u, ""), self.mentioned.get(u, "")) for c, u in users
        ]

    def nameable(self) -> list[Named]:
        """A player's dead character is left out, as their new one may have the same name."""
        return self.named(c for c in self.state.characters if c.presence != "gone" or c.run_by_gm)

    def with_party(self, named: Iterable[int]) -> tuple[int, ...]:
        party = (c.id for c in self.state.characters if c.here and self.game.checks.is_in_party(c))
        return tuple(dict.fromkeys((*named, *party)))

    def knows(self, sheet: Figure) -> bool:
        """Whether it may show the sheet's secret numbers, or anything worked out from them."""
        return hears(self.reader, self.game.fields.audience(sheet))

    def call(self, character: Character) -> Html:
        """The name in a question: a mention, the first time that its player is asked."""
        user = character.player or 0
        return mention(user, character.name) if user in self.ringing else bold(character.name)

    def call_gm(self) -> Html:
        gm, word = self.table.gms[0], self.t.plain("gm")
        return mention(gm, word) if gm in self.ringing else Html(word)

    def name(self, name: str, most: int = 12) -> str:
        """For a button: cut short, unless it could then be taken for someone else's."""
        cut = short(name, most)
        others = self.state.names if cut != name else ()
        return name if any(other != name and short(other, most) == cut for other in others) else cut

    # What the rules allow

    def objection(self, command: Command) -> Refusal | None:
        return objection(self.game, self.table, self.actor, command)

    def may(self, command: Command) -> bool:
        return self.objection(command) is None

    def options(self, character: int, *kinds: str) -> list[Option]:
        """The moves that this person can make for the character now."""
        return legal_options(self.game, self.table, self.actor, self.peek.character(character), *kinds)

    def require(self, command: Command) -> None:
        """For a step that leads to this move: if that would be refused, so is the step."""
        if refusal := self.objection(command):
            raise Refused(refusal)

    def why_not(self, command: Command) -> Html | None:
        refusal = self.objection(command)
        return self.t.why(refusal) if refusal else None

    def those_that_apply(self, commands: Sequence[Command]) -> Play:
        """One move for several characters, which is refused only if it suits none of them."""
        return together(*(list(filter(self.may, commands)) or commands))

    def promise(self, payload: Payload) -> object:
        """What this button promises this person now, or None if nothing."""
        try:
            move = payload.run(self) if isinstance(payload, Step) and payload.makes_move else payload
            promise = move.promise(self.peek) if isinstance(move, Command) else None
        except Refused:
            return None
        return None if promise is None else (move, promise, self.state.house)

    # Buttons. A label is a message's key and its values, or with `button`, ready words.

    def label(self, key: str, /, **values: Any) -> str:
        return self.t.plain(key, **values)

    def button(self, label: str, payload: Payload, then: Then = None, *, style: str = "") -> Button | None:
        """None for a move that is not legal now."""
        if isinstance(payload, Command) and not self.may(payload):
            return None
        return Button(label, payload, then, style=style)

    def do(self, key: str, command: Command, then: Then = None, /, **values: Any) -> Button | None:
        return Button(self.label(key, **values), command, then) if self.may(command) else None

    def to(self, key: str, payload: Step, /, **values: Any) -> Button:
        return Button(self.label(key, **values), payload)

    def for_gm(self, button: Button | None) -> Button | None:
        """Hidden from a player's own panel, and marked with the hat on a card that everyone sees."""
        if not (button and self.by_gm) or self.actor.id == NARRATOR.id:
            return None
        return button._replace(label=self.hatted(button.label)) if self.shared else button

    def hatted(self, label: str) -> str:
        return self.label("button.for_gm", label=_LEADING_SIGN.sub("", label))

    # Random tables

    def deck(self, name: str) -> Sequence[str]:
        return self.table.decks.get(name) or stock_decks(self.t.language, self.table.game)[name]

    def text_of(self, card: DeckItem) -> str:
        return card.text or stock_decks(self.t.language, self.table.game)[card.deck][card.index]


AnyView = View[Any, Any]
Offered = Iterable[Button | None]
Menu = Slot[Callable[[AnyView], Offered]]


def group_view(registry: Registry, table: AnyTable) -> AnyView:
    return View(registry, table, texts(table.language))


def percent(odds: Odds) -> str:
    """Only what is certain, or impossible, is shown so."""
    rounded = round(100 * odds.ways / odds.of)
    return f"{min(max(rounded, 1), 99) if 0 < odds.ways < odds.of else rounded}%"
