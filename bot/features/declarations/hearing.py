"""Which messages are words of the story: /do, a reply to a card, and the words after /check."""

import re

from aiogram.dispatcher.event.bases import skip

from bot.features.checks.terms import skills
from bot.features.checks.typed import AS_DEED, FROM_REPLY
from bot.features.declarations.fitting import fitting_skills
from bot.features.declarations.proposal import call_for, deed_for_gm
from bot.features.declarations.suggester import is_chatter, is_declaration, speaks_of_self
from bot.features.tables.choosing import other_seats
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Offered, Page
from bot.ui.buttons import encode
from bot.ui.menus import MENU
from bot.ui.origin import Origin
from bot.ui.prose import Prose
from bot.ui.texts import clip
from rules.core import changed, limits, refuse
from rules.core.checks import Call
from rules.core.story.declarations import DeclareDeed, Narrate, Narrated, RollsWaitSet
from rules.core.things import Declaration

flow = Flow()
_COMMAND = re.compile(r"^\s*/\S+")


@flow.command("do")
async def do(req: Request, arguments: str) -> Next:
    # Between an adventure and a group, the one that is in play is not always the one last chosen.
    others, table = await other_seats(req), req.view.table
    if (others and table.solo and not table.unfinished) or any(one.solo and one.unfinished for one in others):
        refuse("which_table")
    return _declared(req.view, req.prose(arguments)) if arguments else ask_deed()


@flow.step
def ask_deed(view: AnyView) -> Page:
    return Page([view.t("declared.ask", name=view.peek.character(_declarer(view)).name)], asks=True)


@flow.answer(ask_deed)
async def take_answer(req: Request, text: str) -> Next:
    return _declared(req.view, req.prose(text))


@flow.handles("text")
async def take_reply(req: Request) -> Next:
    table, user, text = req.table, req.origin.user, _reply_to_a_card(req) or _said_alone(req)
    if not (text and table and table.character_of(user) and is_declaration(text)):
        skip()
    # A GM who plays a character too is told from the narrator by the first person.
    return _declared(req.view, req.prose(text)) if user not in table.gms or speaks_of_self(text) else skip()


@flow.handles("text", place=1)
async def narrate(req: Request) -> None:
    view, text = req.view, _reply_to_a_card(req)
    if not (text and view.by_gm) or is_chatter(text):
        skip()
    await req.play(Narrate(req.prose(text)))
    if not view.state.story.declarations.passages:
        req.reply.say("narrated.first")


@flow.adds(AS_DEED)
def declared_by_check(view: AnyView, arguments: str) -> DeclareDeed | None:
    """A player's «/check вскрываю щиток». Words that name a skill are the game's own to read."""
    if Typed(arguments).named(dict.fromkeys(skills(view).values())):
        return None
    wordy = sum(word[0].isalpha() for word in arguments.split()) > 1
    if is_declaration(arguments) or (wordy and fitting_skills(view, arguments).sure):
        return _declared(view, arguments)
    return None


@flow.adds(FROM_REPLY)
def on_replied_words(req: Request, call: Call) -> Call:
    """A GM's /check in reply to a player or to their declaration takes their words as its purpose."""
    view, origin = req.view, req.origin
    if (declaration := replied_declaration(view, origin)) and not call.characters:
        return call_for(
            view, changed(call, characters=(declaration.character,)), call.purpose or declaration.text
        )
    parent = origin.message and origin.message.reply_to_message
    if not parent or call.purpose or call.characters != (req.replied,):
        return call
    # A reply may quote only a part of the message.
    quoted = origin.message and origin.message.quote and origin.message.quote.text
    words = limits.tidy(Prose(parent)(_COMMAND.sub("", quoted or parent.text or parent.caption or "")))
    return call_for(view, call, clip(words, limits.PHRASE)) if words else call


def replied_declaration(view: AnyView, origin: Origin) -> Declaration | None:
    """The open one whose card this message replies to."""
    payloads = {data.partition("|")[2] for data in origin.offered}
    declared: tuple[Declaration, ...] = view.state.story.declarations.open
    return next((one for one in declared if encode(deed_for_gm(one.id)) in payloads), None)


def _said_alone(req: Request) -> str:
    """At a table that is played in a private chat, all is said to the bot. A question is for the rules."""
    text, alone = (req.message.text or "").strip(), req.origin.in_private and not req.actor.behind_screen
    return text if alone and "?" not in text and speaks_of_self(text) else ""


def _declared(view: AnyView, text: str) -> DeclareDeed:
    return DeclareDeed(_declarer(view), text)


def _declarer(view: AnyView) -> int:
    if view.by_gm and not view.table.character_of(view.actor.id):
        refuse("gm_narrates")
    return int(view.my_character().id)


def _reply_to_a_card(req: Request) -> str:
    """The words, if they answer a message of the bot at the table that is no panel and no rule's page."""
    message, origin, parent = req.message, req.origin, req.message.reply_to_message
    if not (parent and parent.from_user and parent.from_user.id == req.bot.id):
        return ""
    ephemeral = origin.ephemeral_id or parent.ephemeral_message_id
    is_page = any(data[:1] in ("f", "p") for data in origin.offered)
    if req.actor.behind_screen or ephemeral or is_page or message.forward_origin:
        return ""
    return (message.text or "").strip()


flow.events(Narrated, RollsWaitSet, role="aside")


@flow.adds(MENU, 110)
def in_menu(view: AnyView) -> Offered:
    if (mine := view.table.character_of(view.actor.id)) and mine.here:
        yield view.to("button.declare", ask_deed())
