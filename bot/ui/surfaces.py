"""Where a panel appears: ephemeral in the group, as an ordinary message for one person, or in private."""

from typing import Literal, NamedTuple

from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place
from bot.ui.caller import Caller
from bot.ui.reply import Reply
from bot.ui.texts import length, strip
from rules.core import changed

Surface = Literal["ephemeral", "ordinary", "private"]
_LONGEST_EPHEMERAL_EDIT = 1024


class Drawn(NamedTuple):
    text: str
    markup: str
    # Telegram opens the reply box only for a new message, and no edit can take that back.
    asks: bool
    # What does not fit the panel's own message.
    before: tuple[str, ...] = ()


class Surfaces:
    def __init__(self, caller: Caller, reply: Reply, *, on_panel: bool) -> None:
        """`on_panel` says that the update is a tap on the caller's own panel."""
        self._caller, self._reply = caller, reply
        self.on_panel = on_panel
        # A card has come below the panel, whose next question would go unnoticed up there.
        self.overtaken = False

    def choose(self) -> Surface | None:
        """None for an ordinary typed command: a bot that is no admin cannot answer that ephemerally."""
        caller, origin = self._caller, self._caller.origin
        if origin.in_private:
            return "private"
        if caller.surface == "private" and caller.table and origin.user in caller.table.members:
            return "private"
        if caller.surface == "ordinary" or (self.on_panel and not origin.ephemeral_id):
            return "ordinary"
        return "ephemeral" if origin.tap or origin.ephemeral_id else None

    def show(self, surface: Surface, drawn: Drawn) -> None:
        origin, reply = self._caller.origin, self._reply
        tapped: Surface = (
            "private" if origin.in_private else "ephemeral" if origin.ephemeral_id else "ordinary"
        )
        anew = origin.forces_reply
        anew |= surface != "ordinary" and bool(drawn.asks or drawn.before or self.overtaken)
        anew |= surface == "ephemeral" and length(strip(drawn.text)) > _LONGEST_EPHEMERAL_EDIT
        in_place = self.on_panel and surface == tapped and not anew
        if not in_place:
            self.remove()
        if surface == "ephemeral":
            message = reply.ephemeral(drawn.text, drawn.markup)
            if in_place:
                message = changed(
                    message, method="editEphemeralMessageText", ephemeral_id=origin.ephemeral_id
                )
            reply.commit.merge("panels", message, f"{origin.user}:{message.ephemeral_id}")
            return
        place = Place(origin.user) if surface == "private" else origin.place
        message = reply.message(place, text=drawn.text, markup=drawn.markup)
        if in_place:
            reply.commit.merge(
                "edits", changed(message, method="editMessageText", message_id=origin.message_id)
            )
        elif surface == "ordinary":
            message = changed(message, reply_to=origin.message_id if origin.typed else message.reply_to)
            reply.commit.merge("edits", message, f"panel:{origin.user}")
        else:
            notice = None if origin.in_private else reply.start_notice(origin.name)
            for text in drawn.before:
                reply.commit.post(reply.message(place, text=text, if_unreachable=notice))
            reply.commit.post(changed(message, if_unreachable=notice))

    def remove(self, *, at_once: bool = False) -> None:
        """Takes away the panel that was tapped. An ordinary one can wait for a spare write."""
        origin, commit = self._caller.origin, self._reply.commit
        if not self.on_panel:
            return
        self.on_panel = False
        chat = origin.place.chat
        if origin.ephemeral_id:
            gone = OutgoingMessage(
                "deleteEphemeralMessage", chat, receiver=origin.user, ephemeral_id=origin.ephemeral_id
            )
            commit.merge("panels", gone, f"{origin.user}:{origin.ephemeral_id}")
        else:
            queue: Literal["edits", "later"] = "edits" if at_once or origin.in_private else "later"
            commit.merge(queue, OutgoingMessage("deleteMessage", chat, message_id=origin.message_id))
