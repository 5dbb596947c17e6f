"""Finding a post in the journal, and taking it out of the chronicle."""

from aiogram.dispatcher.event.bases import skip
from aiogram.types import Message

from bot.features.history.revisions import Revisions
from bot.play.request import Request
from bot.ui import Flow, Next, Page
from rules.core import AnyMove, refuse
from rules.core.engine import Play
from rules.core.story.declarations import Narrated, retell

flow = Flow()
KEPT = "✍"
# Between Telegram's clock and ours.
_SKEW_SECONDS = 24 * 3600


async def find_post(req: Request, message: Message) -> tuple[int, Narrated] | None:
    """Its move, and how it reads now. The search goes back no further than the message's own day."""
    revisions, wanted = Revisions(), (message.chat.id, message.message_id)
    async for number, entry in req.tables.latest_first(req.view.table):
        if not message.message_id or entry.at < message.date.timestamp() - _SKEW_SECONDS:
            break
        revisions.note(number, entry.events)
        for event in entry.events:
            if isinstance(event, Narrated) and event.message == wanted:
                return (number, now) if (now := revisions.retold(number, event)) else None
    return None


async def post_of(req: Request, move: int) -> Narrated:
    table, revisions = req.view.table, Revisions()
    entry = await req.tables.entry(table, move) or refuse("not_a_post")
    told = next((event for event in entry.events if isinstance(event, Narrated)), None) or refuse(
        "not_a_post"
    )
    async for number, later in req.tables.journal(table, move):
        revisions.note(number, later.events)
    return revisions.retold(move, told) or refuse("not_a_post")


async def take_out(req: Request, number: int, told: Narrated, along_with: Play | None = None) -> None:
    def play(move: AnyMove) -> None:
        if callable(along_with):
            along_with(move)
        retell(move, number, told)

    await req.play(play)
    req.reply.react(*told.message, "")


@flow.action
async def undo_post(req: Request, move: int) -> Next:
    await take_out(req, move, await post_of(req, move))
    return Page([req.t("narrated.taken_out")])


@flow.handles("/undo", place=-2)
async def undo_in_reply(req: Request, _: str) -> Next:
    """In reply to the bot or to a command, it is about the table's last move."""
    parent = req.message.reply_to_message
    if not (req.table and parent and parent.from_user) or parent.from_user.id == req.bot.id:
        skip()
    if found := await find_post(req, parent):
        return undo_post(found[0])
    words = parent.text or parent.caption or ""
    typed = req.registry.spellings.get(words[1:].partition(" ")[0].partition("@")[0].casefold())
    if not words or parent.is_automatic_forward or (words.startswith("/") and typed not in (None, "say")):
        skip()
    refuse("not_a_post")
