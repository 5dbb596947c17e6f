"""Keeping words of the story, and their author's correcting them."""

from collections.abc import Iterable
from functools import partial

from aiogram.filters import Command

from bot.features.declarations.suggester import is_aside
from bot.features.history.posts import KEPT, find_post, take_out
from bot.play.request import Request
from bot.storage.outbox import OutgoingMessage
from bot.ui import AnyView, Flow, Html, Page
from bot.ui.lines import line_of
from bot.ui.texts import escape, texts
from bot.ui.view import group_view
from rules.core import TABLE, AnyMove, limits
from rules.core.story.declarations import DeclareDeed, Narrated, Retold, post, retell
from rules.core.story.people import introduce
from rules.core.things import Person

flow = Flow()
# So that a line fits a message even if it is all emoji, which Telegram counts twice.
_LONGEST_LINE = 1900


def voiced(view: AnyView, words: str) -> tuple[str, str]:
    """Who speaks, and what. The GM speaks as somebody only by the very name of one whom the table knows."""
    if not view.by_gm:
        mine = view.table.character_of(view.actor.id)
        return mine.name if mine else view.actor.name, words
    known = [*(person.name for person in view.story.people.seen_by(TABLE)), *view.state.names]
    return _spoken_by(known, words) or ("", words)


def _spoken_by(known: Iterable[str], words: str) -> tuple[str, str] | None:
    name, _, speech = words.partition(":")
    # A style that runs over the colon, such as a spoiler, must not be cut in two.
    whole = limits.SPOILER not in name and not any(name.count(style) % 2 for style in limits.STYLES)
    if not (whole and speech.strip() and len(name) <= limits.NAME):
        return None
    return next(((one, speech.strip()) for one in known if limits.look(one) == limits.look(name)), None)


def _unmet(view: AnyView, words: str) -> tuple[Person, str] | None:
    """Someone whom the table has not met, if the GM's words begin with their name, or a part of it."""
    name, _, speech = words.partition(":")
    if not (view.by_gm and speech.strip() and len(name) <= limits.NAME):
        return None
    typed = set(limits.look(name).split())
    for person in view.story.people.all:
        own = set(limits.look(person.name).split())
        if person.hidden and typed and (typed <= own or own <= typed):
            return person, speech.strip()
    return None


@flow.secret_step
def unmet_speaker(view: AnyView, person: int, speech: str, message: int) -> Page:
    offered = [
        view.to("button.introduce_and_say", say_as(person, speech, message, True)),
        view.to("button.say_unnamed", say_as(person, speech, message, False)),
    ]
    return Page([view.t("say.unmet", name=view.story.people.get(person).name, text=speech)], offered)


@flow.action
async def say_as(req: Request, person: int, speech: str, message: int, named: bool) -> None:
    view = req.view
    view.peek.gm_only()
    found = view.story.people.get(person)
    speaker = found.name if named else texts(view.table.language).plain("say.unnamed")

    def play(move: AnyMove) -> None:
        if named:
            introduce(move, person)
        post(move, speech, speaker, (req.origin.user, message), None)

    await req.play(play)
    _pass_on(req, Narrated(TABLE, speech, speaker))
    req.reply.react(req.origin.user, message, KEPT)
    req.reply.say("narrated.passed_on", title=view.table.title)


async def keep(req: Request, speaker: str, text: str, deed: DeclareDeed | None = None) -> None:
    origin, was = req.origin, req.require_table().table
    unseen = req.actor.behind_screen or origin.ephemeral_id
    if unseen and not speaker and (unmet := _unmet(req.view, text)):
        req.panel.then = unmet_speaker(unmet[0].id, unmet[1], origin.message_id * origin.in_private)
        return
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
    if req.actor.behind_screen and not speaker and (unmet := _unmet(view, words)):
        speaker, speech = told.speaker, unmet[1]
    if (speaker, speech) != (told.speaker, told.text):
        await req.play(partial(retell, number=number, told=told, text=speech, speaker=speaker))


flow.events(Narrated, Retold, role="aside")
flow.variant(Narrated, lambda event: "spoken" if event.speaker else "")
flow.variant(Retold, lambda event: "" if event.text else "out")
