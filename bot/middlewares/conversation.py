"""Finds the handler of a message, and carries out what a handler answers."""

import asyncio
from collections.abc import Hashable

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.filters import Command

from bot.language import names
from bot.play.request import Request
from bot.ui import Next, Page, Step
from bot.ui.flow import HANDLER
from bot.ui.lines import lines_of
from rules.core import refuse
from rules.core.events import seen_by
from rules.core.refusal import Refused

# So many, met for the first time, would hold up the event loop.
_MANY_NAMES = 20


async def on_message(req: Request) -> None:
    text, panel = req.origin.text.lstrip(), req.panel
    await panel.hear(may_answer=not text.startswith("/"))
    req.fsm.checkpoint()
    if table := req.table:
        known = [*table.state.names, *(person.name for person in table.state.story.people.all)]
        if len(known) > _MANY_NAMES:
            await asyncio.to_thread(names.learn, known)
    if text.startswith("/"):
        typed = Command.extract_command(text)
        name, arguments = req.registry.spellings.get(typed.command.casefold()), (typed.args or "").strip()
        if not (name and await handled(req, f"/{name}", arguments)):
            await handled(req, "command", typed)
    elif (message := req.message).document and await handled(req, "any document"):
        # It is no answer, whatever has been asked.
        return
    elif not (step := panel.step):
        await handled(req, message.content_type)
    else:
        try:
            key = type(step) if message.text else (type(step), "wordless")
            if not await handled(req, key, req.origin.text, *step.draft):
                refuse("words_needed")
        except Refused as refused:
            # The question stands, so that a better answer is heard.
            req.reply.start_over()
            why = req.t.why(refused.refusal)
            if await panel.go_on("stay", [why]) and not panel.in_hand:
                req.reply.answer(Page([why]))


async def handled(req: Request, key: Hashable, *arguments: object) -> bool:
    for handler in req.registry.added(req.game, HANDLER, key):
        try:
            answer = await handler(req, *arguments)
        except SkipHandler:
            continue
        await follow(req, answer)
        return True
    return False


async def follow(req: Request, answer: Next) -> None:
    while isinstance(answer, Step) and answer.is_action:
        answer = await answer.run(req)
    news = []
    if isinstance(answer, Page):
        (req.reply.turn if answer.turns else req.reply.answer)(answer)
    elif answer is not None:
        if req.origin.typed:
            req.prose.refuse_loss()
        if isinstance(answer, Step):
            req.person()
            await req.panel.show(answer)
            return
        req.require_table()
        req.person()
        outcome = await req.play(answer, brief=req.panel.then is not None)
        # In a group the card says it, but may be far above the panel.
        news = lines_of(req.view, seen_by(req.view.reader, outcome.events))[:3] if req.panel.then else []
    if req.panel.then or req.panel.in_hand:
        await req.panel.go_on(req.panel.then, news)
