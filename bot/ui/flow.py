"""A flow: all that one file adds to the chat, each thing registered beside its code."""

import inspect
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import wraps
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar, cast, get_args

import msgspec

from bot.language.words import words
from bot.storage.chart import Mark
from bot.ui.buttons import Step
from bot.ui.page import Page
from bot.ui.texts import Html
from rules.core import Command, Event
from rules.core.engine import Play

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

# A handler's answer: a move to make, a step to go to, a page to send, or nothing.
Next = Play | Step | Page | None
Handler = Callable[..., Awaitable[Next]]
Listed = Literal["anywhere", "group", "private", "nowhere"]
# aside: its card asks nothing. record: bookkeeping, an aside if alone. restated: its question says it again.
Role = Literal["aside", "record", "restated"]


class Slot(Generic[T]):
    """Something that flows add to, defined beside the code that uses what they add."""


class ChatCommand(NamedTuple):
    """As Telegram's menus show it. An `ephemeral` one only opens a panel."""

    name: str
    listed: Listed
    rare: bool
    ephemeral: bool


STEP = Slot[type[Step]]()
COMMAND = Slot[ChatCommand]()
# By "/command", by the step whose question it answers, or by a kind of message or update.
HANDLER = Slot[Handler]()
# By the kind of event or prompt.
LINE = Slot[Callable[[Any, Any], Html | None]]()
QUESTION = Slot[Callable[[Any, Any], Page]]()
RULE = Slot[Callable[[Any], str | None]]()
VARIANT = Slot[Callable[[Any], str | None]]()
HINT = Slot[Callable[[Any], str | None]]()
MARK = Slot[Callable[[Any], Mark | None]]()
ROLE = Slot[Role]()
_OVERRIDE = Slot[Callable[..., Any]]()


class Added(NamedTuple):
    slot: Slot[Any]
    key: Hashable
    # Among those of one slot and key, the lowest first. Only a game's may take another's place.
    place: int
    value: Any


class Flow:
    def __init__(self) -> None:
        self.added: list[Added] = []

    def add(self, slot: Slot[T], value: T, place: int = 0, key: Hashable = None) -> None:
        self.added.append(Added(slot, key, place, value))

    def adds(self, slot: Slot[F], place: int = 0) -> Callable[[F], F]:
        return lambda function: self._register(function, slot, [None], place)

    def offers(self, slot: Slot[Any], place: int, label: str, step: Step) -> None:
        """A button that is always in this menu."""
        self.add(slot, lambda view: [view.to(label, step)], place)

    def overrides(self, default: F) -> Callable[[F], F]:
        """A game's own way with a `per_game` function."""
        return lambda function: self._register(function, _OVERRIDE, [default])

    # Steps. Calling one gives a value for a button, which runs the function when it is tapped.

    def step(self, function: Callable[Concatenate[Any, P], Page | Step | Command]) -> Callable[P, Step]:
        """From a view, it draws a page, hands over to another step, or makes up the tapper's move.

        It refuses, as a rule would, if the step is not this person's or its subject is gone.
        """
        return self._step(function)

    def gm_step(self, function: Callable[Concatenate[Any, P], Page | Step | Command]) -> Callable[P, Step]:
        """It is refused to players."""
        return self.step(_after(lambda view: view.peek.gm_only(), function))

    def secret_step(self, function: Callable[Concatenate[Any, P], Page | Step]) -> Callable[P, Step]:
        """A GM's step that is drawn only in their private chat."""
        return self.step(_after(lambda view: view.gm_secret(), function))

    def action(self, function: Callable[Concatenate[Any, P], Awaitable[Next]]) -> Callable[P, Step]:
        """A step that needs more than the table, so it is given the request."""
        return self._step(function)

    # Handlers. Each is given the request, and may `skip()` to the one in the next place.

    def command(
        self, name: str, listed: Listed = "anywhere", *, rare: bool = False, ephemeral: bool = False
    ) -> Callable[[F], F]:
        """The handler is given the words after it."""
        self.add(COMMAND, ChatCommand(name, listed, rare, ephemeral), key=name)
        return self.handles(f"/{name}")

    def opens(self, name: str, step: Step, listed: Listed = "anywhere", **menu: bool) -> None:
        """A command that takes no words."""

        @self.command(name, listed, **menu)
        async def handler(_request: Any, _arguments: str) -> Next:
            return step

    def answer(
        self, step: Callable[P, Step], *, wordless: bool = False
    ) -> Callable[[Callable[Concatenate[Any, str, P], Awaitable[Next]]], Handler]:
        """For words typed in answer to the step, or with `wordless`, for a picture or a file as well."""
        return self.handles(step, *([(step, "wordless")] * wordless))

    def attachment(
        self, step: Callable[P, Step]
    ) -> Callable[[Callable[Concatenate[Any, str, P], Awaitable[Next]]], Handler]:
        """For a picture or a file in answer to a step of another flow, which asks for words."""
        return self.handles(step, (step, "wordless"), place=-1)

    def handles(self, *keys: Hashable, place: int = 0) -> Callable[[F], F]:
        return lambda handler: self._register(handler, HANDLER, keys, place)

    # What the rules tell and ask. The function's second parameter says of which kinds.

    def line(self, function: F) -> F:
        """For events that need more than their message in the catalog. None gives that message."""
        return self._register(function, LINE, _kinds(function))

    def variant(self, kind: type[Event], pick: Callable[[Any], str]) -> None:
        """For an event with several messages in the catalog. "" picks the plain one."""
        self.add(VARIANT, pick, key=kind)

    def question(self, function: F) -> F:
        """A prompt's card, with at most four buttons. Its first line stands on the board."""
        return self._register(function, QUESTION, _kinds(function))

    def events(
        self,
        *kinds: type[Event],
        role: Role | None = None,
        rule: str | Callable[[Any], str | None] = "",
        hint: str | Callable[[Any], str | None] = "",
        mark: Mark | Callable[[Any], Mark | None] | None = None,
    ) -> None:
        """Their rule's article, the `hint.<game>.<name>` for a table that first meets one, a chart's mark."""
        told: list[tuple[Slot[Any], Any]] = [(RULE, rule), (HINT, hint), (MARK, mark)]
        for kind in kinds:
            if role:
                self.add(ROLE, role, key=kind)
            for slot, value in told:
                if value:
                    self.add(slot, value if callable(value) else lambda _, fixed=value: fixed, key=kind)

    def _register(self, function: F, slot: Slot[Any], keys: Iterable[Hashable], place: int = 0) -> F:
        self.added += [Added(slot, key, place, function) for key in keys]
        return function

    def _step(self, function: Callable[..., Any]) -> Callable[..., Step]:
        signature = inspect.signature(function)
        _, *draft = signature.parameters.values()
        fields = [
            (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default) for p in draft
        ]
        gives = get_args(signature.return_annotation) or (signature.return_annotation,)
        is_action = inspect.iscoroutinefunction(function)
        namespace = {
            "function": staticmethod(function),
            "is_action": is_action,
            "makes_move": not is_action and any(issubclass(kind, Command) for kind in gives),
        }
        kind = msgspec.defstruct(
            function.__name__, fields, bases=(Step,), module=function.__module__, namespace=namespace
        )
        return self._register(cast(type[Step], kind), STEP, [function.__name__])


def once(step: F) -> F:
    """A second tap on the same button of a card does nothing."""
    cast(type[Step], step).once = True
    return step


def per_game(default: F) -> F:
    """A function of a view, which a game's flow may override."""

    @wraps(default)
    def dispatch(view: Any, *arguments: Any) -> Any:
        own = view.added(_OVERRIDE, dispatch)
        return (own[0] if own else default)(view, *arguments)

    return cast(F, dispatch)


def spellings(command: ChatCommand) -> set[str]:
    return {command.name, *(() if command.listed == "nowhere" else words(f"alias.{command.name}"))}


def _after(guard: Callable[[Any], None], function: F) -> F:
    @wraps(function)
    def guarded(view: Any, *draft: Any) -> Any:
        guard(view)
        return function(view, *draft)

    return cast(F, guarded)


def _kinds(function: Callable[..., Any]) -> tuple[type, ...]:
    hint = list(inspect.signature(function).parameters.values())[1].annotation
    return get_args(hint) or (hint,)
