"""Reads a tap. A button acts only in its own release, and only on the terms that it showed."""

from bot.middlewares.conversation import follow
from bot.play.request import Request
from bot.ui import Next, Step
from bot.ui.buttons import Payload, Tapped
from bot.ui.menus import main_menu
from bot.ui.questions import topics
from bot.ui.view import View
from bot.ui.waiting import afresh, present_question
from rules.core import Command, refuse
from rules.core.history import drawn_for_undone_move
from rules.core.refusal import Refused


async def on_tap(req: Request) -> None:
    tapped = req.origin.tapped or refuse("settled")
    await req.panel.hear(may_answer=False)
    req.fsm.checkpoint()
    if tapped.version != req.registry.version:
        await _from_another_release(req)
    elif answer := await asked_by(req, tapped):
        await follow(req, answer)


async def asked_by(req: Request, tapped: Tapped) -> Next:
    """The button's step or move. None if a panel has dealt with the tap."""
    payload = await _on_panel(req, tapped) if tapped.mode == "p" else _on_card(req, tapped)
    if not payload or (isinstance(payload, Step) and not payload.makes_move):
        return payload
    return await _move_of(req, tapped, payload)


async def _from_another_release(req: Request) -> None:
    if not req.table:
        refuse("old_button_alone")
    req.reply.toast(req.t.plain("old_button"), insist=True)
    asked = list(topics(req.view).values())
    try:
        await req.panel.show(present_question(asked[0][0].id if len(asked) == 1 else 0))
    except Refused:
        await req.panel.show(main_menu())


async def _on_panel(req: Request, tapped: Tapped) -> Payload | None:
    owner, _, mark = tapped.payload.partition(":")
    if owner != str(req.origin.user):
        name = req.table.members.get(int(owner)) if req.table and owner.isdecimal() else None
        refuse("not_your_panel", name=name) if name else refuse("strangers_panel")
    return await req.panel.take_tap(tapped.panel, mark)


def _on_card(req: Request, tapped: Tapped) -> Payload:
    table, origin = req.table, req.origin
    if tapped.table and not table:
        # A button of a table that is out of reach must not act as if the chat had none.
        refuse("table_gone")
    payload = req.registry.decode(req.game, tapped.payload) or refuse("settled")
    if payload.once if isinstance(payload, Step) else not (payload.quiet or payload.shared):
        # After an undo the same button may rightly make its move again.
        undone = len(table.undone) if table and isinstance(payload, Command) else 0
        message = origin.message_id or f"{origin.user}.{origin.ephemeral_id}.{origin.sent.get('date')}"
        req.reply.commit.button = f"{message}:{tapped.stamp}:{tapped.payload}:{undone}"
    return payload


async def _move_of(req: Request, tapped: Tapped, payload: Payload) -> Next:
    view, on_panel = req.view, tapped.mode == "p"
    undone = drawn_for_undone_move(view.table, tapped.stamp)
    if undone and not on_panel:
        refuse("already_undone")
    move: Payload = payload.run(view) if isinstance(payload, Step) else payload
    if (
        isinstance(move, Command)
        and tapped.stamp not in (0, view.table.moves)
        and (promise := view.promise(payload))
    ):
        view.require(move)
        then = None if undone else await req.tables.as_it_was(view.table, tapped.stamp)
        if not then or View(view.registry, then, view.t, view.actor).promise(payload) != promise:
            if on_panel:
                await req.panel.redraw()
                return None
            req.reply.toast(view.label("terms_changed"), insist=True)
            move = afresh(view, move)
    req.reply.drop_shared_page()
    return move
