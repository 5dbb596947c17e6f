"""A typed answer to a card. It stands for a tap on one of its buttons, on the terms that those showed."""

from collections.abc import Sequence
from contextlib import suppress

from aiogram.dispatcher.event.bases import skip

from bot.features.declarations.posts import keep
from bot.features.declarations.proposal import card, deed_choices, deed_for_gm, way_agreed_to
from bot.features.declarations.reading import read
from bot.features.declarations.suggester import IDLE, LONGEST_ANSWER, asks_for, button_named, is_push, is_yes
from bot.middlewares.taps import asked_by
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page, Step
from bot.ui.buttons import Payload, Tapped, encode, fits_a_card, unpack
from bot.ui.origin import Origin
from bot.ui.view import group_view
from bot.ui.waiting import present_question
from rules.core import Command, by_id, refuse
from rules.core.refusal import Refused
from rules.core.story.declarations import AllowRoll, Declared, RollAllowed, WaiveRoll, WithdrawDeclaration
from rules.core.things import Declaration

flow = Flow()


@flow.handles("text", place=-1)
async def answer_plainly(req: Request) -> Next:
    alone = req.table and req.origin.in_private and not req.actor.behind_screen
    text, parent = req.message.text or "", req.message.reply_to_message
    # A button's words may come under the hint that asked for them. A yes there could be to anything.
    hinted = (
        parent and parent.from_user and parent.from_user.id == req.bot.id and is_yes(text, IDLE[0]) is None
    )
    return await _answer(req, text) if req.origin.offered or alone or hinted else skip()


@flow.handles("/do", place=-1)
async def answer_by_command(req: Request, arguments: str) -> Next:
    return await _answer(req, arguments)


def replied_declaration(view: AnyView, origin: Origin) -> Declaration | None:
    """The open one whose card this message replies to."""
    carried = {data.partition("|")[2] for data in origin.offered}
    declared: tuple[Declaration, ...] = view.state.story.declarations.open
    ways = ((one, (deed_choices(one.id), deed_for_gm(one.id))) for one in declared)
    return next((one for one, steps in ways if carried.intersection(map(encode, steps))), None)


def answer_to(view: AnyView, declared: Declaration, text: str, labels: Sequence[str]) -> int | Command | None:
    """Its player's words under a declaration's card: the place of a button, or a move of their own."""
    if (exact := button_named(text, labels, loosely=False)) is not None:
        return exact
    agreed = way_agreed_to(view, declared.id, text)
    if is_push(text) and not asks_for(declared.text, "pushing"):
        # With no push on the card, a plain roll is not what was asked for.
        pushes = agreed in labels and agreed != way_agreed_to(view, declared.id, "")
        if agreed and pushes:
            return labels.index(agreed)
        return refuse("say_which") if is_yes(text, IDLE[0]) else None
    deed, reply = read(view, declared.character, declared.text), read(view, declared.character, text)
    # «Нет, в охранника» is a new declaration.
    if (yes := is_yes(text, deed.gist.theme)) is None or reply.named[:1] not in ((), deed.named[:1]):
        return button_named(text, labels, loosely=True)
    if not yes:
        return WithdrawDeclaration(declared.id)
    return labels.index(agreed) if agreed in labels else refuse("say_which")


async def _answer(req: Request, text: str) -> Next:
    view, replies = req.view, bool(req.origin.offered)
    if not req.table or req.message.forward_origin or len(text) > LONGEST_ANSWER:
        skip()
    declared, shown = _replied_to(req) if replies else await _newest(req)
    labels, yes = [label for label, _ in shown], is_yes(text)
    if declared and declared.held and view.by_gm and yes is not None:
        return (AllowRoll if yes else WaiveRoll)(declared.id)
    if declared and not declared.held and view.peek.character(declared.character).player == view.actor.id:
        meant = answer_to(view, declared, text, labels)
        bare = yes is not None or is_push(text) or button_named(text, labels, loosely=True) is not None
        if meant is not None and not bare:
            # What follows the yes or the no may be a part of the story.
            await keep(req, view.peek.character(declared.character).name, req.prose(text))
    elif (meant := button_named(text, labels, loosely=False)) is None and yes and not replies:
        return present_question() if view.table.solo and shown else refuse("nothing_to_confirm")
    return await asked_by(req, shown[meant][1]) if isinstance(meant, int) else meant or skip()


def _replied_to(req: Request) -> tuple[Declaration | None, list[tuple[str, Tapped]]]:
    taps = ((label, unpack(data)) for label, data in zip(req.origin.labels, req.origin.offered, strict=True))
    ours = "c", req.view.table.id, req.registry.version
    shown = [(label, tap) for label, tap in taps if tap and (tap.mode, tap.table, tap.version) == ours]
    return replied_declaration(req.view, req.origin), shown


async def _newest(req: Request) -> tuple[Declaration | None, list[tuple[str, Tapped]]]:
    """The card of the table's last move, if that was a declaration; alone, any question of the table."""
    table = req.view.table
    view, entry = group_view(req.registry, table), await req.tables.entry(table, table.moves - 1)
    ids = (
        [one.declaration for one in entry.events if isinstance(one, Declared | RollAllowed)] if entry else []
    )
    declared = by_id(view.state.story.declarations.open, ids[0]) if ids else None
    page: Page | Step = card(view, declared.id) if declared else Page()
    with suppress(Refused):
        page = page if declared or not table.solo else present_question()
        while isinstance(page, Step):
            page = page.run(req.view)

    def tap(payload: Payload) -> Tapped:
        return Tapped("c", table.id, table.moves, req.registry.version, encode(payload))

    buttons = page.buttons if isinstance(page, Page) else []
    return declared, [
        (one.label, tap(one.payload)) for one in buttons if one.payload and fits_a_card(one.payload)
    ]
