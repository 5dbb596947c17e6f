"""One audience's view of a table: its words, and the buttons that it may be offered."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from bot.storage.chart import Mark
from bot.ui import buttons
from bot.ui.buttons import Action, Button, Mode, Row
from bot.ui.page import Page
from bot.ui.texts import Html, Texts, stock_decks
from rules.core.data import Frozen
from rules.core.engine import AnyGame, Play, objection, together
from rules.core.events import GM, TABLE, Audience, Event, Who, hears
from rules.core.game import C
from rules.core.move import Command, Move
from rules.core.refusal import Refusal, Refused
from rules.core.table import Actor, Card, Prompt, S, Table


class Screen(Frozen, tag=True, array_like=True):
    """A form: a message that edits itself as one person works through it."""

    # It is drawn only in a GM's private chat.
    secret: ClassVar[bool] = False

    def draw(self, view: Any) -> Page:
        """Refuses, as a rule would, if it is not this person's or its subject is gone."""
        raise NotImplementedError

    def is_secret(self, view: Any) -> bool:
        return self.secret

    def keeps_selection(self) -> bool:
        """Whether what was ticked on the screen before it still counts."""
        return False


class Question(Screen):
    """A screen that is answered in words."""

    def answer(self, view: Any, text: str) -> Play:
        raise NotImplementedError


class Recipe(Action):
    """A move that is too long for a button, or needs the table's language, so is made up when tapped."""

    once = True

    def command(self, view: Any) -> Command:
        raise NotImplementedError


class Select(Action):
    """Fills a field of the form's next move. It answers with a toast and writes nothing."""

    field: str
    value: int
    many: bool = True


class Trace(NamedTuple):
    """What an event adds to the picture of a scene: a step in stress, or a mark."""

    who: Who
    was: int | None = None
    now: int | None = None
    mark: Mark | None = None


class View(Generic[S, C]):
    def __init__(
        self,
        presenter: "Presenter",
        table: Table[S],
        t: Texts,
        actor: Actor | None = None,
        *,
        form: bool = False,
    ) -> None:
        """With no actor it is for the whole group, and offers whatever anyone there could do."""
        self.presenter = presenter
        self.table = table
        self.state = table.state
        self.t = t
        self.actor = actor or Actor(table.gms[0], "")
        self.form = form
        # For reading the table and checking rights in the rules' own way. It is never applied.
        self.rules: Move[S, C] = Move(presenter.game, table, self.actor, None)
        self.by_gm = self.rules.by_gm
        self.reader: Audience = (GM if self.by_gm else self.actor.id) if self.actor.behind_screen else TABLE

    @property
    def prompts(self) -> list[Prompt]:
        return [prompt for prompt in self.state.prompts if hears(self.reader, prompt.to)]

    def objection(self, move: Command | Recipe) -> Refusal | None:
        command = move if isinstance(move, Command) else move.command(self)
        return objection(self.presenter.game, self.table, self.actor, command)

    def may(self, move: Command | Recipe) -> bool:
        return self.objection(move) is None

    def require(self, command: Command) -> None:
        """For a screen that leads to this move: if that would be refused, so is the screen."""
        if refusal := self.objection(command):
            raise Refused(refusal)

    def why_not(self, command: Command) -> Html | None:
        refusal = self.objection(command)
        return self.t(f"refusal.{refusal.reason}", **refusal.details) if refusal else None

    def those_that_apply(self, commands: Sequence[Command]) -> Play:
        """One move for several characters, which is refused only if it suits none of them."""
        return together(*(list(filter(self.may, commands)) or commands))

    def as_card(self) -> "View[S, C]":
        """For redrawing a card, which in a group stays everyone's whoever tapped it."""
        return View(self.presenter, self.table, self.t, self.actor if self.actor.behind_screen else None)

    def move(
        self,
        label: str,
        command: Command,
        *,
        then: Screen | None = None,
        selected: bool = False,
        style: str = "",
    ) -> Button | None:
        """None unless the move is legal now. With `then`, the message stays and shows that screen."""
        return (
            self.button(label, command, then=then, selected=selected, style=style)
            if self.may(command)
            else None
        )

    def button(
        self,
        label: str,
        payload: Frozen | str,
        *,
        then: Screen | None = None,
        selected: bool = False,
        style: str = "",
    ) -> Button:
        mode: Mode = ("F" if selected else "f") if self.form else ("C" if selected else "c")
        # Only moves go stale. Without stamps, a board's buttons stay the same from move to move.
        stale = isinstance(payload, Recipe) or (isinstance(payload, Command) and not payload.shared)
        stamp = self.table.moves if stale else 0
        return Button(label, buttons.pack(mode, self.table.id, stamp, payload, then), style=style)

    def label(self, key: str, /, **values: Any) -> str:
        return self.t.plain(key, **values)

    def to(self, key: str, payload: Frozen, /, **values: Any) -> Button:
        return self.button(self.label(key, **values), payload)

    def gm_to(self, key: str, payload: Screen | Action, /, **values: Any) -> Button | None:
        return self.to(key, payload, **values) if self.by_gm else None

    def do(
        self, key: str, command: Command | Recipe, then: Screen | None = None, /, **values: Any
    ) -> Button | None:
        return self.button(self.label(key, **values), command, then=then) if self.may(command) else None

    def back(self, screen: Screen | str = "Menu") -> Row:
        """The menu goes by its name, as its module imports every screen that leads back to it."""
        return [self.button(self.label("button.back"), screen)]

    def deck(self, name: str) -> Sequence[str]:
        return self.table.decks.get(name) or stock_decks(self.t.language, self.table.game)[name]

    def card(self, card: Card) -> str:
        return card.text or stock_decks(self.t.language, self.table.game)[card.deck][card.index]


AnyView = View[Any, Any]


class Presenter(ABC):
    """What a game tells the common bot code about showing it."""

    game: AnyGame
    # The least top of the stress scale in a scene's picture.
    stress_scale: int
    # The fields that a Select may fill, and who may fill them.
    selectable: Mapping[str, Literal["gm", "anyone"]]
    # Events that their prompt says again, so a card leaves them to it.
    restated: tuple[type[Event], ...] = ()
    turn_waits_for_prompts = False

    def line(self, view: AnyView, event: Event) -> Html | None:
        """The text of an event that needs more than its message in the catalog."""
        return None

    @abstractmethod
    def board(self, view: AnyView) -> Iterator[Html]: ...

    @abstractmethod
    def menu(self, view: AnyView) -> list[Button | None]:
        """The ways into this game's forms."""

    @abstractmethod
    def prompt(self, view: AnyView, prompt: Any) -> Page:
        """Its first line also stands on the board."""

    @abstractmethod
    def reactions(self, view: AnyView, events: Sequence[Event]) -> list[Row]:
        """What can be done about these results."""

    @abstractmethod
    def next_moves(self, view: AnyView) -> Page:
        """In a fight, the moves of the present turn."""

    @abstractmethod
    def sheet(self, view: AnyView, character: int) -> Page: ...

    def sheet_is_secret(self, view: AnyView, character: int) -> bool:
        return False

    def scene_settings(self, view: AnyView) -> Page:
        return Page()

    @abstractmethod
    def typed(self, view: AnyView, command: str, arguments: str) -> Screen | Play:
        """/check, /fight, /stress or /panic."""

    @abstractmethod
    def foes(self, text: str) -> Command:
        """Brings in the enemies that the GM has typed."""

    @abstractmethod
    def quiet_toast(self, view: AnyView, command: Any) -> str: ...

    @abstractmethod
    def article(self, event: Event) -> str | None:
        """The rule behind an event."""

    @abstractmethod
    def article_values(
        self, house: Any, decks: Mapping[str, Sequence[str]]
    ) -> dict[str, int | bool | str]: ...

    @abstractmethod
    def trace(self, event: Event) -> Trace | None: ...

    @abstractmethod
    def gauges(self, state: Any) -> dict[Who, int]:
        """The stress of everyone whose stress the table may know."""
