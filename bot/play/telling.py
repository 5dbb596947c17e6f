"""Who is told what about a move. Every audience gets its events through the one filter."""

from collections.abc import Sequence

from bot.exchange import Exchange, headed
from bot.games import group_view
from bot.play.pruning import prune
from bot.ui import cards
from bot.ui.actions import RollAgain
from bot.ui.lines import lines_of
from bot.ui.page import Page
from bot.ui.texts import Html
from bot.ui.view import AnyView, Screen
from rules.core.engine import Outcome
from rules.core.events import GM, TABLE, Audience, Event, hears, seen_by
from rules.core.history import Undone
from rules.core.refusal import Refused
from rules.core.table import AnyTable, Prompt


async def tell(exchange: Exchange, outcome: Outcome, then: Screen | None, again: RollAgain | None) -> None:
    was, table, events, actor = exchange.seat(), outcome.table, outcome.events, exchange.actor
    prompts = _to_show(was.table, outcome)
    here = exchange.view(table, form=False)
    # A form can take a small change in its stride. Dice and new choices need a card.
    known = {prompt.id for prompt in was.table.state.prompts}
    small = then and not outcome.rolled and all(prompt.id in known for prompt in prompts)
    stayed = bool(
        then and small and exchange.message_id and _stay(exchange, table, then, seen_by(here.reader, events))
    )
    if not events:
        return

    group = group_view(table)
    if exchange.private:
        if page := _page(group, events, prompts, again, brief=stayed):
            exchange.post(was.place, page)
        if not stayed and (page := _page(here, events, prompts, again)):
            exchange.conclude(headed(here, page), rolled=outcome.rolled)
    elif not stayed:
        if page := _page(group, events, prompts, again):
            exchange.conclude(page, rolled=outcome.rolled)
        else:
            exchange.drop_form()

    secrets = [event for event in events if event.to != TABLE]
    secret_prompts = [prompt for prompt in prompts if prompt.to != TABLE]
    if secrets or secret_prompts:
        for user in dict.fromkeys(
            [*table.gms, *(event.to for event in secrets if isinstance(event.to, int))]
        ):
            if not (exchange.private and user == actor.id):
                view = await exchange.private_view(table, user)
                if page := _page(view, secrets, secret_prompts, again, whole=False):
                    exchange.whisper(view, page)
    if exchange.tapped:
        # A toast is seen by the tapper alone, so a GM's may hold the secret.
        exchange.toast = cards.toast(here, seen_by(GM if here.by_gm else actor.id, events))
        if not stayed:
            prune(exchange, table)


def _to_show(before: AnyTable, outcome: Outcome) -> list[Prompt]:
    """Undo kills the buttons drawn since, so after one every waiting choice is offered again."""
    undone = any(isinstance(event, Undone) for event in outcome.events)
    return [prompt for prompt in outcome.table.state.prompts if undone or prompt not in before.state.prompts]


def _page(
    view: AnyView,
    events: Sequence[Event],
    prompts: Sequence[Prompt],
    again: RollAgain | None,
    *,
    whole: bool = True,
    brief: bool = False,
) -> Page | None:
    reader: Audience = view.reader
    seen = seen_by(reader, events)
    if brief:
        page = Page(lines_of(view, seen))
    else:
        page = cards.card(view, seen, [p for p in prompts if hears(reader, p.to)], whole=whole, again=again)
    return page if page.lines else None


def _stay(exchange: Exchange, table: AnyTable, screen: Screen, events: Sequence[Event]) -> bool:
    view = exchange.view(table)
    try:
        if screen.is_secret(view) and view.reader != GM:
            return False
        page = screen.draw(view)
    except Refused:
        return False
    news = lines_of(view, events)
    exchange.redraw(headed(view, Page([*news, Html(), *page.lines] if news else page.lines, page.rows)))
    return True
