"""Which messages are words of the story: /do, /say, a reply to the bot, and the words after /check."""

import asyncio
import re
from functools import partial

from aiogram.dispatcher.event.bases import skip

from bot.features.checks.calling import call_whom
from bot.features.checks.terms import skills
from bot.features.checks.typed import AS_DEED, FROM_REPLY
from bot.features.declarations.answers import replied_declaration
from bot.features.declarations.deeds import ABOUT_THE_SCENE
from bot.features.declarations.fitting import fitting_skills
from bot.features.declarations.meaning import deed_in
from bot.features.declarations.posts import keep, voiced
from bot.features.declarations.proposal import call_for
from bot.features.declarations.suggester import (
    LONGEST_TITLE,
    gist_of,
    is_aside,
    is_declaration,
    is_interjection,
    speaks_of_self,
)
from bot.features.tables.choosing import other_seats
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Offered, Page
from bot.ui.buttons import fits_a_card
from bot.ui.menus import MENU
from bot.ui.prose import Prose
from bot.ui.texts import clip
from bot.ui.waiting import present_question
from rules.core import changed, limits, refuse
from rules.core.checks import Call
from rules.core.story.declarations import DeclareDeed, RollsWaitSet

flow = Flow()
_COMMAND = re.compile(r"^\s*/\S+")
# In words. Nobody looks a rule up with so many.
_A_POST = 15


@flow.command("do")
async def do(req: Request, arguments: str) -> Next:
    await _sure_of_table(req)
    return await take_deed(req, arguments) if arguments else ask_deed()


@flow.step
def ask_deed(view: AnyView) -> Page:
    return Page([view.t("declared.ask", name=view.peek.character(_declarer(view)).name)], asks=True)


@flow.answer(ask_deed)
async def take_deed(req: Request, text: str) -> Next:
    req.person()
    view, words = req.view, req.prose(text)
    character = _declarer(view)
    deed = await _deed_in(view, character, words)
    await keep(req, view.peek.character(character).name, words, deed)
    if deed:
        return None
    check = call_whom(Call(purpose=words))
    roll = view.to("button.roll_after_all", check if fits_a_card(check) else call_whom())
    way_on = view.to("button.waiting", present_question()) if view.table.narrated else roll
    return Page([view.t("declared.told")], [way_on])


async def _deed_in(view: AnyView, character: int, text: str) -> DeclareDeed | None:
    """A long post takes too long to read on the event loop."""
    find = partial(deed_in, view, character, text)
    return await asyncio.to_thread(find) if len(text) > LONGEST_TITLE else find()


@flow.command("say")
async def say(req: Request, arguments: str) -> Next:
    await _sure_of_table(req)
    return await take_words(req, arguments) if arguments else ask_words()


@flow.step
def ask_words(view: AnyView) -> Page:
    return Page([view.t("say.ask_gm" if view.actor.id in view.table.gms else "say.ask")], asks=True)


@flow.answer(ask_words)
async def take_words(req: Request, text: str) -> Next:
    await keep(req, *voiced(req.view, req.prose(text)))
    return None


@flow.handles("text", "photo", "video", "animation", "voice", "audio", "document", place=10)
async def hear(req: Request) -> None:
    """Words with no command. A guess may add a card; only a mark or a bare «ок» leaves them out."""
    message, table, view = req.message, req.table, req.view
    text = (message.text or message.caption or "").strip()
    if not (table and text) or req.actor.behind_screen or message.forward_origin or message.via_bot:
        skip()
    parent = message.reply_to_message
    replies = bool(parent and parent.from_user and parent.from_user.id == req.bot.id)
    if is_aside(text) or is_interjection(text):
        return None if replies else skip()
    if req.origin.ephemeral_id:
        # Its author may have counted on nobody else seeing it.
        refuse("said_unseen")
    if replies or (req.origin.in_private and _reads_as_story(view, text)):
        await _keep_with_deed(req, req.prose(text))
    elif table.recording and req.origin.user in table.members:
        await keep(req, *voiced(view, req.prose(text)))
    else:
        skip()
    return None


async def _keep_with_deed(req: Request, words: str) -> None:
    view = req.view
    (speaker, text), mine = voiced(view, words), view.table.character_of(view.actor.id)
    # A GM who plays a character too is told from the narrator by the first person.
    acts = not view.by_gm or (not speaker and speaks_of_self(limits.unstyled(text)))
    if not (mine and acts and (deed := await _deed_in(view, mine.id, text))):
        await keep(req, speaker, text)
    elif why_not := view.why_not(deed):
        await keep(req, mine.name, text)
        req.reply.answer(Page([why_not]))
    else:
        await keep(req, mine.name, text, deed)


def _reads_as_story(view: AnyView, text: str) -> bool:
    """At a table that is played in a private chat all is said to the bot, questions about the rules too."""
    if text.startswith(("—", "–", "- ", "«", '"')) or len(text.split()) >= _A_POST * (1 + ("?" in text)):
        return True
    if any(concerns(view, text) for concerns in view.added(ABOUT_THE_SCENE)):
        return True
    told = text.endswith((".", "!", "…", "»")) and " " in text
    gist = gist_of(text)
    # A rule is looked up by a noun or an infinitive.
    acts = any(
        word.is_verb and word.known and (word.negated or "INFN" not in word.tags) for word in gist.sentence
    )
    return (
        "?" not in text
        and not gist.asks
        and (told or acts or (speaks_of_self(text) and is_declaration(text)))
    )


async def _sure_of_table(req: Request) -> None:
    """Between an adventure and a group, the one that is in play is not always the one last chosen."""
    others, table = await other_seats(req), req.view.table
    # Open play after an ending is the kind that can be undone.
    over = table.solo and not (table.unfinished or table.undoable)
    if (others and over) or any(one.solo and one.unfinished for one in others):
        refuse("which_table")


@flow.adds(AS_DEED)
def declared_by_check(view: AnyView, arguments: str) -> DeclareDeed | None:
    """A player's «/check вскрываю щиток». Words that name a skill are the game's own to read."""
    if Typed(arguments).named(dict.fromkeys(skills(view).values())):
        return None
    wordy = sum(word[0].isalpha() for word in arguments.split()) > 1
    if is_declaration(arguments) or (wordy and fitting_skills(view, arguments).sure):
        return DeclareDeed(_declarer(view), arguments)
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
    text = parent.text or parent.caption or ""
    prose = Prose(text, parent.entities or parent.caption_entities or ())
    words = limits.tidy(prose(_COMMAND.sub("", quoted or text)))
    return call_for(view, call, clip(words, limits.PHRASE)) if words else call


def _declarer(view: AnyView) -> int:
    if view.by_gm and not view.table.character_of(view.actor.id):
        refuse("gm_narrates")
    return int(view.my_character().id)


flow.events(RollsWaitSet, role="aside")


@flow.adds(MENU, 110)
def in_menu(view: AnyView) -> Offered:
    if (mine := view.table.character_of(view.actor.id)) and mine.here:
        yield view.to("button.declare", ask_deed())
    if view.actor.id in view.table.members:
        yield view.to("button.say", ask_words())
