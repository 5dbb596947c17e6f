"""What a feature or a game adds to the chat. Each supplies only what it has."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from aiogram.fsm.state import State
from msgspec import structs

from bot.storage.chart import Mark
from bot.ui.buttons import Button, Go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import Html, bold
from bot.ui.view import AnyView
from rules.core.engine import AnyGame, Outcome
from rules.core.events import Event, Who
from rules.core.move import Command
from rules.core.refusal import refuse

if TYPE_CHECKING:
    from bot.ui.caller import Caller
    from bot.ui.questions import Question
    from bot.ui.reply import Reply

Offered = Iterable[Button | None]


class Trace(NamedTuple):
    """What an event adds to the picture of a scene: a step in stress, or a mark."""

    who: Who
    was: int | None = None
    now: int | None = None
    mark: Mark | None = None


class Deed(NamedTuple):
    """What a player has said that their character does."""

    character: int
    text: str
    # Of locales/*/declarations, or "" if the words say too little.
    theme: str


class Attempt(NamedTuple):
    """A deed as the game would play it, by one skill or action. With no ways, its lines say why not."""

    # With its odds, for a list.
    label: str
    lines: Sequence[Html | None]
    # Each keeps its place, with None where it is not legal.
    ways: Sequence[Button | None] = ()


class Feature:
    flows: tuple[Flow, ...] = ()
    # The step that stands for each screen of the first release. It gets the screen's fields, if they fit.
    released: Mapping[str, State] = MappingProxyType({})
    # Nothing in the game follows from these events, so their card asks nothing.
    asides: tuple[type[Event], ...] = ()
    # Bookkeeping, which may also follow from a roll. A move with nothing else is an aside.
    records: tuple[type[Event], ...] = ()

    def line(self, view: AnyView, event: Event) -> Html | None:
        """The text of an event that needs more than its message in the catalog."""
        return None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        """What can be done about these results, the likeliest first. A card shows those that fit."""
        return ()

    async def aftermath(self, caller: "Caller", reply: "Reply", outcome: Outcome) -> None:
        """Messages of its own about a move. They go before its card, and the caller has the old table."""

    def follow_up(self, view: AnyView, events: Sequence[Event]) -> "Question | None":
        """A question of its own about these events, in place of the table's."""
        return None

    def onward(self, view: AnyView, events: Sequence[Event]) -> Page | None:
        """The question for a table that waits for nothing and is in no fight."""
        return None

    def board(self, view: AnyView) -> Iterable[Html]:
        return ()

    def welcome(self, view: AnyView) -> Offered:
        """What comes first under /start in a private chat, which may have no table."""
        return ()

    def menu(self, view: AnyView) -> Offered:
        """For anyone's menu."""
        return ()

    def gm_menu(self, view: AnyView) -> Offered:
        return ()

    def settings(self, view: AnyView) -> Offered:
        return ()

    def sheet(self, view: AnyView, character: int) -> Page:
        """Its part of a sheet, in a panel."""
        return Page()


class Presenter(Feature):
    game: AnyGame
    # The least top of the stress scale in a scene's picture.
    stress_scale = 0
    # Events that their question says again, so a card leaves them to it.
    restated: tuple[type[Event], ...] = ()

    def condensed(self, view: AnyView, events: Iterable[Event]) -> Iterable[Event | Html]:
        """A move's events, with ready lines in place of those that read better together."""
        return events

    def topic(self, prompt: Any) -> str:
        """Prompts of one topic are one question."""
        return str(prompt.id)

    def question(self, view: AnyView, prompts: Sequence[Any]) -> Page:
        """A topic's prompts, oldest first, with at most four buttons. The first line stands on the board."""
        return Page()

    def turn(self, view: AnyView) -> Page:
        """The question of a fight's present turn, with at most four buttons."""
        return Page()

    def holds_turn(self, prompts: Sequence[Any]) -> bool:
        """Whether the question about these comes before the turn, and its card says whose that is."""
        return False

    def board(self, view: AnyView) -> Iterable[Html]:
        return [bold(character.name) for character in view.state.characters if character.here]

    def is_routine(self, events: Sequence[Event]) -> bool:
        """Whether the secrets of this move in a fight can wait, to reach the GM with the next that cannot."""
        return False

    # Calling a check

    def skills(self, view: AnyView) -> Mapping[str, str]:
        """The name of each skill or attribute that a check can be called on, by its key in `Call`."""
        return {}

    def difficulties(self, view: AnyView) -> Mapping[int, str]:
        """The name of each difficulty in `Call`: the usual ones, then after `usual_difficulties` the rest."""
        return {}

    usual_difficulties = 4

    def own_check(self, view: AnyView, purpose: str) -> Go:
        """A player's check that nobody has called."""
        refuse("not_in_this_game")

    # Declarations

    # For each theme of locales/*/declarations, the keys of the skills that serve it, the best first.
    themes: Mapping[str, Sequence[str]] = MappingProxyType({})
    # The same with a fight's actions among the skills, if the game has any.
    fight_themes: Mapping[str, Sequence[str]] = MappingProxyType({})

    def choices(self, view: AnyView, deed: Deed) -> Sequence[str]:
        """The skills and actions that are worth listing for it."""
        return ()

    def attempt(self, view: AnyView, deed: Deed, choice: str) -> Attempt:
        refuse("not_in_this_game")

    def other_actions(self, view: AnyView, character: int) -> Go | None:
        """All that the character can do in this turn of a fight."""
        return None

    # Characters and scenes

    def creation(self, view: AnyView, character: int) -> Go | None:
        """The first step in making a new sheet one's own. The last one leads to the sheet."""
        return None

    def foes(self, text: str) -> Command:
        """Brings in the enemies that the GM has typed."""
        refuse("not_in_this_game")

    def scene_settings(self, view: AnyView) -> Page:
        """For the GM's panel of the scene."""
        return Page()

    # Rules and recaps

    def article(self, event: Event) -> str | None:
        """The rule behind an event."""
        return None

    def terms(self, event: Event) -> Iterable[str | None]:
        """A table that first meets one of these is told `hint.<game>.<term>`, if there is such a message."""
        return (self.article(event),)

    def article_values(self, house: Any, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        """For articles and hints."""
        return structs.asdict(house)

    def condition(self, view: AnyView, character: Any) -> str:
        """How a player's character is hurt, in a word or two. Nothing if they are well."""
        return ""

    def trace(self, event: Event) -> Trace | None:
        return None

    def gauges(self, state: Any) -> dict[Who, int]:
        """The stress of everyone whose stress the table may know."""
        return {}
