"""Takes the buttons that a move has made useless off the card that was tapped."""

from bot.exchange import Exchange
from bot.games import GAMES
from bot.payloads import payloads
from bot.storage.outbox import OutgoingMessage
from bot.ui import buttons
from bot.ui.buttons import Button
from bot.ui.menu import Menu
from bot.ui.view import AnyView, Screen
from rules.core.move import Command
from rules.core.refusal import Refused
from rules.core.table import AnyTable


def prune(exchange: Exchange, table: AnyTable) -> None:
    rows = exchange.keyboard
    if not rows or exchange.on_form or exchange.message_id == exchange.seat().board:
        return
    # In a group's fight every write is needed for results; an old button there answers with a toast.
    game = GAMES[table.game].game
    if not exchange.private and any(game.to_act(t.state) is not None for t in (exchange.seat().table, table)):
        return
    view = exchange.view(table).as_card()
    kept = [[button for button in row if _is_live(view, button)] for row in rows]
    if kept != rows:
        keyboard = buttons.keyboard([row for row in kept if row])
        letter = OutgoingMessage(
            "editMessageReplyMarkup", exchange.place.chat, markup=keyboard, message_id=exchange.message_id
        )
        exchange.commit.merge("later", letter)


def _is_live(view: AnyView, button: Button) -> bool:
    tapped = buttons.unpack(button.data)
    for text in (tapped.payload, tapped.then) if tapped else ():
        payload = buttons.decode(text, payloads(view.table.game))
        if isinstance(payload, Command) and (refusal := view.objection(payload)):
            return payload.shared and refusal.reason not in ("settled", "claimed")
        if isinstance(payload, Screen) and not isinstance(payload, Menu):
            try:
                payload.draw(view)
            except Refused:
                return False
    return True
