"""One audience's view of a table: its words, and the buttons that it may be offered."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, cast

from aiogram.fsm.state import State

from bot.language.names import Named
from bot.ui.buttons import Action, Button, Go, Then, go
from bot.ui.texts import Html, Texts, bold, mention, short, stock_decks
from rules.core.dice import Odds
from rules.core.engine import Play, objection, together
from rules.core.events import GM, TABLE, Audience, hears
from rules.core.game import C
from rules.core.move import Command, Move
from rules.core.refusal import Refusal, Refused, refuse
from rules.core.table import Actor, Card, Character, Prompt, S, Table

if TYPE_CHECKING:
    from bot.ui.catalog import Catalog
    from bot.ui.feature import Feature, Presenter

_LEADING_SIGN = re.compile(r"^[^\w\s]+ ")


class Shortcut(Action):
    """A button whose move is made up at the tap: for the tapper's character, in the table's language."""

    def move(self, view: Any) -> Command | Go:
        raise NotImplementedError

    def afresh(self) -> Go | None:
        """The step that shows its new terms, if that is not one of the table's questions."""
        return None


class NeedsPrivacy(Exception):
    """The step holds a secret, so its panel moves to the private chat."""


class View(Generic[S, C]):
    def __init__(
        self, catalog: "Catalog", table: Table[S] | None, t: Texts, actor: Actor | None = None
    ) -> None:
        """With no actor it is for the whole group, and offers whatever anyone there could do."""
        self.catalog = catalog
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

    @cached_property
    def presenter(self) -> "Presenter":
        return self.catalog.games[self.table.game]

    @cached_property
    def features(self) -> Sequence["Feature"]:
        """The game first."""
        return (self.presenter, *self.catalog.features)

    @cached_property
    def rules(self) -> Move[S, C]:
        """For reading the table and checking rights in the rules' own way. It is never applied."""
        return Move(self.presenter.game, self.table, self.actor, None)

    @property
    def prompts(self) -> list[Prompt]:
        return [prompt for prompt in self.state.prompts if hears(self.reader, prompt.to)]

    @property
    def in_fight(self) -> bool:
        return self.presenter.game.to_act(self.state) is not None

    def secret(self) -> None:
        """What follows is drawn only in the person's private chat."""
        if not self.actor.behind_screen:
            raise NeedsPrivacy

    def gm_secret(self) -> None:
        self.rules.gm_only()
        self.secret()

    # People

    def my_character(self) -> C:
        return cast(C, self.table.character_of(self.actor.id) or refuse("join_first"))

    def answerable(self, characters: Iterable[int]) -> list[C]:
        """Those of the awaited whom this person may answer for: their own, or for a GM with none, all."""
        awaited = [self.rules.character(id) for id in characters]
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
        others = self.presenter.game.names(self.state) if cut != name else ()
        return name if any(other != name and short(other, most) == cut for other in others) else cut

    # What the rules allow

    def objection(self, command: Command) -> Refusal | None:
        return objection(self.presenter.game, self.table, self.actor, command)

    def may(self, command: Command) -> bool:
        return self.objection(command) is None

    def require(self, command: Command) -> None:
        """For a step that leads to this move: if that would be refused, so is the step."""
        if refusal := self.objection(command):
            raise Refused(refusal)

    def why_not(self, command: Command) -> Html | None:
        refusal = self.objection(command)
        return self.t(f"refusal.{refusal.reason}", **refusal.details) if refusal else None

    def those_that_apply(self, commands: Sequence[Command]) -> Play:
        """One move for several characters, which is refused only if it suits none of them."""
        return together(*(list(filter(self.may, commands)) or commands))

    def terms(self, payload: object) -> object:
        """What this button promises this person now, or None if nothing."""
        try:
            command = payload.move(self) if isinstance(payload, Shortcut) else payload
            terms = command.terms(self.rules) if isinstance(command, Command) else None
        except Refused:
            return None
        return None if terms is None else (command, terms, self.state.house)

    # Buttons. A label is a message's key and its values, or with `button`, ready words.

    def label(self, key: str, /, **values: Any) -> str:
        return self.t.plain(key, **values)

    def button(
        self, label: str, payload: Command | Action | Go | State, then: Then = None, *, style: str = ""
    ) -> Button | None:
        """None for a move that is not legal now."""
        if isinstance(payload, Command) and not self.may(payload):
            return None
        return Button(label, go(payload) if isinstance(payload, State) else payload, then, style=style)

    def do(self, key: str, command: Command, then: Then = None, /, **values: Any) -> Button | None:
        return Button(self.label(key, **values), command, then) if self.may(command) else None

    def to(self, key: str, payload: Action | Go | State, /, **values: Any) -> Button:
        return Button(self.label(key, **values), go(payload) if isinstance(payload, State) else payload)

    def for_gm(self, button: Button | None) -> Button | None:
        """Hidden from a player's own panel, and marked with the hat on a card that everyone sees."""
        if not (button and self.by_gm) or self.table.narrated:
            return None
        return button._replace(label=self.hatted(button.label)) if self.shared else button

    def hatted(self, label: str) -> str:
        return self.label("button.for_gm", label=_LEADING_SIGN.sub("", label))

    # Random tables

    def deck(self, name: str) -> Sequence[str]:
        return self.table.decks.get(name) or stock_decks(self.t.language, self.table.game)[name]

    def card(self, card: Card) -> str:
        return card.text or stock_decks(self.t.language, self.table.game)[card.deck][card.index]


AnyView = View[Any, Any]


def percent(odds: Odds) -> str:
    """Only what is certain, or impossible, is shown so."""
    rounded = round(100 * odds.ways / odds.of)
    return f"{min(max(rounded, 1), 99) if 0 < odds.ways < odds.of else rounded}%"
