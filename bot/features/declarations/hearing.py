"""Which messages are words of the story: /do, a reply to a card, and the words after /check."""

import re
from typing import Any

from aiogram import Bot
from aiogram.filters import Filter
from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.declarations.fitting import fitting_skills
from bot.features.declarations.proposal import Proposal, call_for
from bot.features.declarations.suggester import is_chatter, is_declaration, speaks_of_self
from bot.features.tables.choosing import other_seats
from bot.language.typed import Typed
from bot.play.moves import Moves
from bot.ui.buttons import encode, go
from bot.ui.caller import Caller
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.origin import Origin
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from bot.ui.texts import clip
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.refusal import refuse
from rules.core.story.declarations import Declaration, DeclareDeed, Narrate

flow = Flow("hearing")
_DO = ChatCommand("do")
_COMMAND = re.compile(r"^\s*/\S+")


class Doing(StatesGroup):
    what = State()


class Declaring(Filter):
    """Gives the handler the words as `deed`. After a bare /do they are empty."""

    async def __call__(
        self, message: Message, bot: Bot, caller: Caller, panel: Panel
    ) -> bool | dict[str, Any]:
        if isinstance(typed := await _DO(message, bot), dict):
            return {"deed": typed["arguments"]}
        table, user = caller.table, caller.origin.user
        text = _reply_to_a_card(message, bot, caller, panel) or _said_alone(message, caller, panel)
        if not (text and table and table.character_of(user) and is_declaration(text)):
            return False
        # A GM who plays a character too is told from the narrator by the first person.
        return {"deed": text} if user not in table.gms or speaks_of_self(text) else False


@flow.message(_DO)
async def do(_: Message, arguments: str, view: AnyView, caller: Caller, prose: Prose) -> Next:
    # Between an adventure and a group, the one that is in play is not always the one last chosen.
    others, table = await other_seats(caller), view.table
    if (others and table.solo and not table.unfinished) or any(one.solo and one.unfinished for one in others):
        refuse("which_table")
    return _declared(view, prose(arguments)) if arguments else go(Doing.what)


@flow.step(Doing.what)
def what(view: AnyView) -> Page:
    return Page([view.t("declared.ask", name=view.rules.character(_declarer(view)).name)], asks=True)


@flow.message(Doing.what, Answer())
async def take_answer(_: Message, text: str, view: AnyView, prose: Prose) -> Next:
    return _declared(view, prose(text))


@flow.message(Declaring())
async def take_reply(_: Message, deed: str, view: AnyView, prose: Prose) -> Next:
    return _declared(view, prose(deed))


async def _narrates(message: Message, bot: Bot, caller: Caller, panel: Panel) -> bool | dict[str, Any]:
    text, table = _reply_to_a_card(message, bot, caller, panel), caller.table
    return (
        {"text": text}
        if text and table and caller.origin.user in table.gms and not is_chatter(text)
        else False
    )


@flow.message(_narrates)
async def narrate(_: Message, text: str, view: AnyView, moves: Moves, reply: Reply, prose: Prose) -> None:
    await moves.play(Narrate(prose(text)))
    if not view.state.story.declarations.passages:
        reply.say("narrated.first")


def declared_by_check(view: AnyView, arguments: str) -> DeclareDeed | None:
    """A player's «/check вскрываю щиток». Words that name a skill are the game's own to read."""
    if view.by_gm or Typed(arguments).named(dict.fromkeys(view.presenter.skills(view).values())):
        return None
    wordy = sum(word[0].isalpha() for word in arguments.split()) > 1
    if is_declaration(arguments) or (wordy and fitting_skills(view, arguments).sure):
        return _declared(view, arguments)
    return None


def on_replied_words(view: AnyView, origin: Origin, replied: int | None, call: Call) -> Call:
    """A GM's /check in reply to a player or to their declaration takes their words as its purpose."""
    if (declaration := replied_declaration(view, origin)) and not call.characters:
        return call_for(
            view, changed(call, characters=(declaration.character,)), call.purpose or declaration.text
        )
    parent = origin.message and origin.message.reply_to_message
    if not parent or call.purpose or call.characters != (replied,):
        return call
    # A reply may quote only a part of the message.
    quoted = origin.message and origin.message.quote and origin.message.quote.text
    words = limits.tidy(Prose(parent)(_COMMAND.sub("", quoted or parent.text or parent.caption or "")))
    return call_for(view, call, clip(words, limits.PHRASE)) if words else call


def replied_declaration(view: AnyView, origin: Origin) -> Declaration | None:
    """The open one whose card this message replies to."""
    payloads = {data.partition("|")[2] for data in origin.offered}
    declared: tuple[Declaration, ...] = view.state.story.declarations.open
    return next((one for one in declared if encode(go(Proposal.gm, one.id)) in payloads), None)


def _said_alone(message: Message, caller: Caller, panel: Panel) -> str:
    """At a table that is played in a private chat, all is said to the bot. A question is for the rules."""
    text = (message.text or "").strip()
    alone = caller.origin.in_private and caller.table and not (caller.actor.behind_screen or panel.answered)
    return text if alone and not text.startswith("/") and "?" not in text and speaks_of_self(text) else ""


def _declared(view: AnyView, text: str) -> DeclareDeed:
    return DeclareDeed(_declarer(view), text)


def _declarer(view: AnyView) -> int:
    if view.by_gm and not view.table.character_of(view.actor.id):
        refuse("gm_narrates")
    return int(view.my_character().id)


def _reply_to_a_card(message: Message, bot: Bot, caller: Caller, panel: Panel) -> str:
    """The words, if they answer a message of the bot at the table that is no panel and no rule's page."""
    parent, origin, text = message.reply_to_message, caller.origin, (message.text or "").strip()
    if not (parent and parent.from_user and parent.from_user.id == bot.id) or text.startswith("/"):
        return ""
    aside = caller.actor.behind_screen or origin.ephemeral_id or parent.ephemeral_message_id or panel.answered
    return "" if aside or message.forward_origin or any(d[:1] in ("f", "p") for d in origin.offered) else text
