"""What a table is asked: its prompts by topic, a fight's turn, or the way on."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.ui.page import Page
from bot.ui.texts import mention
from bot.ui.view import AnyView
from rules.core.engine import answering_for
from rules.core.events import Event, hears
from rules.core.table import AnyTable, Prompt

TURN = "turn"


class Question(NamedTuple):
    key: str
    page: Page
    # For each person whom it rings, what every mention of them contains.
    calls: tuple[str, ...]
    # An earlier card asks the same.
    repeats: bool = False


def topics(view: AnyView, table: AnyTable | None = None) -> dict[str, list[Prompt]]:
    found: dict[str, list[Prompt]] = {}
    for prompt in (table or view.table).state.prompts:
        if hears(view.reader, prompt.to):
            found.setdefault(view.presenter.topic(prompt), []).append(prompt)
    return found


def awaited_users(table: AnyTable, prompts: Iterable[Prompt]) -> list[tuple[int, int]]:
    """Each prompt's id with each user whom it waits for."""
    return [(prompt.id, user) for prompt in prompts for user in answering_for(table, prompt.awaited)]


def about(view: AnyView, topic: str, prompts: Sequence[Prompt], before: AnyTable) -> Question:
    rung = awaited_users(before, before.state.prompts)
    _ring(view, (pair[1] for pair in awaited_users(view.table, prompts) if pair not in rung))
    return _asked(view, topic, view.presenter.question(view, prompts))


def turn(view: AnyView, *, ring: bool) -> Question:
    _ring(view, answering_for(view.table, view.presenter.game.to_act(view.state) or ()) if ring else ())
    return _asked(view, TURN, view.presenter.turn(view))._replace(repeats=not ring)


def onward(view: AnyView, events: Sequence[Event]) -> Question | None:
    _ring(view, ())
    page = next(filter(None, (feature.onward(view, events) for feature in view.features)), None)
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
