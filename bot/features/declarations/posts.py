"""Keeping words of the story, and their author's correcting them."""

from functools import partial

from aiogram.filters import Command

from bot.features.declarations.suggester import is_aside
from bot.features.history.posts import KEPT, find_post, take_out
from bot.play.request import Request
from bot.storage.outbox import OutgoingMessage
from bot.ui import AnyView, Flow, Html, Page
from bot.ui.lines import line_of
from bot.ui.texts import escape
from bot.ui.view import group_view
from rules.core import TABLE, limits
from rules.core.story.declarations import DeclareDeed, Narrated, Retold, post, retell

flow = Flow()
# So that a line fits a message even if it is all emoji, which Telegram counts twice.
_LONGEST_LINE = 1900


def voiced(view: AnyView, words: str) -> tuple[str, str]:
    """Who speaks, and what. The GM speaks as somebody only by the very name of one whom the table knows."""
    if not view.by_gm:
        mine = view.table.character_of(view.actor.id)
        return mine.name if mine else view.actor.name, words
    name, _, speech = words.partition(":")
    # A style that runs over the colon, such as a spoiler, must not be cut in two.
    whole = limits.SPOILER not in name and not any(name.count(style) % 2 for style in limits.STYLES)
    if whole and speech.strip() and len(name) <= limits.NAME:
        known = [*(person.name for person in view.story.people.seen_by(TABLE)), *view.state.names]
        if speaker := next((one for one in known if limits.look(one) == limits.look(name)), ""):
            return speaker, speech.strip()
    return "", words


async def keep(req: Request, speaker: str, text: str, deed: DeclareDeed | None = None) -> None:
    origin, was = req.origin, req.require_table().table
    unseen = req.actor.behind_screen or origin.ephemeral_id
    # A deed's card has its words.
    if unseen and not (deed and deed.text == text):
        _pass_on(req, Narrated(TABLE, text, speaker))
    message = origin.place.chat, origin.message_id
    await req.play(partial(post, text=text, speaker=speaker, message=message, deed=deed))
    req.reply.react(*message, KEPT)
    if req.actor.behind_screen and not deed:
        req.reply.say("narrated.passed_on", title=was.title)
    if not (deed or was.has_posts):
        record = req.require_table()
        told = group_view(req.registry, was).t("narrated.first_alone" if was.solo else "narrated.first")
        req.reply.post(record.place, Page([told]))


def _pass_on(req: Request, said: Narrated) -> None:
    """To the table, which has not seen it typed."""
    record = req.require_table()
    first, *rest = [piece for line in said.text.splitlines() for piece in _pieces(limits.tidy(line))] or [""]
    head = line_of(group_view(req.registry, record.table), Narrated(TABLE, first, said.speaker))
    unheard = OutgoingMessage(
        "sendMessage", req.origin.user, text=req.t("table_unreachable", title=record.table.title)
    )
    lines: list[Html] = [head, *map(escape, rest)]
    req.reply.post(record.place, Page(lines), if_unreachable=unheard if req.origin.in_private else None)


def _pieces(line: str) -> list[str]:
    """Cut between words. A style that is on at a cut goes on after it."""
    if len(line) <= _LONGEST_LINE:
        return [line]
    cut = line.rfind(" ", _LONGEST_LINE // 2, _LONGEST_LINE) + 1 or _LONGEST_LINE
    styles = "".join(style for style in limits.STYLES if line.count(style, 0, cut) % 2)
    return [line[:cut], *_pieces(styles + line[cut:])]


@flow.handles("edited_message")
async def correct(req: Request) -> None:
    """Only the chronicle changes: a deed that the words have declared stands as its card shows it."""
    message = req.message
    if not (req.table and (found := await find_post(req, message))):
        return
    (number, told), text = found, (message.text or message.caption or "").strip()
    if text.startswith("/") and not is_aside(text):
        typed = Command.extract_command(text)
        if req.registry.spellings.get(typed.command.casefold()) not in ("do", "say"):
            return
        text = (typed.args or "").strip()
    if not text or (is_aside(text) and not is_aside(told.text)):
        await take_out(req, number, told)
        return
    view, words = req.view, req.prose(text)
    speaker, speech = voiced(view, words)
    mine = view.table.character_of(view.actor.id)
    if not view.by_gm or (not speaker and mine and told.speaker == mine.name):
        speaker = told.speaker
    if (speaker, speech) != (told.speaker, told.text):
        await req.play(partial(retell, number=number, told=told, text=speech, speaker=speaker))


flow.events(Narrated, Retold, role="aside")
flow.variant(Narrated, lambda event: "spoken" if event.speaker else "")
flow.variant(Retold, lambda event: "" if event.text else "out")
