"""Telling what a text file is. A guess only picks the preview, and nothing changes without a tap."""

import asyncio
import re
from collections.abc import Sequence

from aiogram.dispatcher.event.bases import skip

from bot.features.files import decks
from bot.features.files.kinds import ENDINGS, FILE_KIND, FileKind, Sent, sent_as, text_of
from bot.features.files.receiving import document_in, named
from bot.language.markdown import rows_of, with_headings
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Next, Page
from rules.core import refuse
from rules.core.limits import fold

flow = Flow()

# What its name or title adds to a kind's likeness, and by how much the likeliest must lead.
_NAMED = 0.5
_LEAD = 0.25


@flow.handles("document")
async def take_file(req: Request) -> Next:
    """In a group, only one that its GM sends to the bot with no words: any other is a part of the story."""
    document, message, view = document_in(req), req.message, req.view
    author = message.reply_to_message and message.reply_to_message.from_user
    for_us = req.origin.in_private or (
        view.by_gm and author and author.id == req.bot.id and not message.caption
    )
    if not (for_us and named(document, *ENDINGS)):
        skip()
    sent = sent_as(document.file_id, document.file_name or "")
    text = await text_of(req, sent, document.file_size)
    if sent.ending == ".txt" and decks.looks_like_decks(view, text):
        skip()
    # A corrected file's preview looks just like that of the one before it.
    await req.panel.forget(lambda step: getattr(getattr(step, "sent", None), "name", None) == sent.name)
    ranked = await asyncio.to_thread(rank, view.added(FILE_KIND), text, sent.name)
    if kind := likeliest(ranked):
        return await kind.take(req, sent)
    return which_kind(sent, tuple(kind.key for _, kind in ranked))


def rank(kinds: Sequence[FileKind], text: str, name: str) -> list[tuple[float, FileKind]]:
    rows = rows_of(text)
    if not any(row.text for row in rows):
        refuse("file.empty")
    title = next((row.text for row in with_headings(rows) if row.level), "")
    called = set(re.findall(r"[^\W\d_]+", fold(f"{name} {title[:200]}")))
    scored = [(kind.likeness(rows), kind) for kind in kinds]
    if sure := [pair for pair in scored if pair[0] == 1]:
        return sure[:1]
    scored = [
        (score + _NAMED * bool(score and called & words(f"words.file_is.{kind.key}")), kind)
        for score, kind in scored
    ]
    return sorted(scored, key=lambda pair: -pair[0])


def likeliest(ranked: Sequence[tuple[float, FileKind]]) -> FileKind | None:
    (best, kind), *others = ranked
    return kind if best - max((score for score, _ in others), default=0) >= _LEAD else None


@flow.step
def which_kind(view: AnyView, sent: Sent, order: tuple[str, ...] = ()) -> Page:
    keys = order or [kind.key for kind in view.added(FILE_KIND)]
    offered = [view.to(f"button.file_is.{key}", take_as(sent, key)) for key in keys]
    return Page([view.t("file.which_kind", name=sent.name)], offered)


@flow.action
async def take_as(req: Request, sent: Sent, key: str) -> Next:
    if not req.panel.in_hand:
        refuse("settled")
    kind = next((kind for kind in req.view.added(FILE_KIND) if kind.key == key), None) or refuse("settled")
    return await kind.take(req, sent)


def something_else(view: AnyView, sent: Sent) -> Button:
    return view.to("button.file_is_other", which_kind(sent))
