"""What a table is asked: its prompts by topic, a fight's turn, or the way on."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.ui.flow import QUESTION, Slot, per_game
from bot.ui.page import Page
from bot.ui.texts import mention
from bot.ui.view import AnyView
from rules.core import AnyTable, Event
from rules.core.engine import answering_for
from rules.core.events import hears
from rules.core.table import Prompt

TURN = "turn"


class Question(NamedTuple):
    key: str
    page: Page
    # For each person whom it rings, what every mention of them contains.
    calls: tuple[str, ...]
    # An earlier card asks the same.
    repeats: bool = False


# A question about these events, in place of the table's.
FOLLOW_UP = Slot[Callable[[AnyView, Sequence[Event]], Question | None]]()
# The question for a table that waits for nothing and is in no fight.
ONWARD = Slot[Callable[[AnyView, Sequence[Event]], Page | None]]()


@per_game
def turn_card(view: AnyView) -> Page:
    """The question of a fight's present turn, with at most four buttons."""
    return Page()


def page_of(view: AnyView, prompts: Sequence[Prompt]) -> Page:
    return view.added(QUESTION, type(prompts[0]))[0](view, prompts[0])


def topics(view: AnyView, table: AnyTable | None = None) -> dict[str, list[Prompt]]:
    found: dict[str, list[Prompt]] = {}
    for prompt in (table or view.table).state.prompts:
        if hears(view.reader, prompt.to):
            found.setdefault(type(prompt).__name__ if prompt.shared else str(prompt.id), []).append(prompt)
    return found


def awaited_users(table: AnyTable, prompts: Iterable[Prompt]) -> list[tuple[int, int]]:
    """Each prompt's id with each user whom it waits for."""
    return [(prompt.id, user) for prompt in prompts for user in answering_for(table, prompt.awaited)]


def about(view: AnyView, topic: str, prompts: Sequence[Prompt], before: AnyTable) -> Question:
    rung = awaited_users(before, before.state.prompts)
    _ring(view, (pair[1] for pair in awaited_users(view.table, prompts) if pair not in rung))
    return _asked(view, topic, page_of(view, prompts))


def turn(view: AnyView, *, ring: bool) -> Question:
    _ring(view, answering_for(view.table, view.game.fights.to_act(view.state)) if ring else ())
    return _asked(view, TURN, turn_card(view))._replace(repeats=not ring)


def onward(view: AnyView, events: Sequence[Event]) -> Question | None:
    _ring(view, ())
    page = next(filter(None, (ask(view, events) for ask in view.added(ONWARD))), None)
    return _asked(view, f"onward{view.table.moves}", page) if page else None


def own(view: AnyView, topic: str, users: Iterable[int], draw: Callable[[], Page]) -> Question:
    """A feature's question, for which no prompt stands."""
    _ring(view, users)
    return _asked(view, topic, draw())


def _ring(view: AnyView, users: Iterable[int]) -> None:
    view.ringing = dict.fromkeys(users) if view.shared else ()


def _asked(view: AnyView, topic: str, page: Page) -> Question:
    calls = {user: f'tg://user?id={user}"' for user in view.ringing}
    text, view.ringing = "".join(page.lines), ()
    if missed := [mention(user, view.table.members[user]) for user in calls if calls[user] not in text]:
        page.lines.append(view.t("question.calls", names=missed))
    return Question(f"{view.table.id}:{topic}", page, tuple(calls.values()))
