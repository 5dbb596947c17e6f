"""A picture or a file with a whisper, a note or a scene, and the list of all that was handed out."""

from collections.abc import Sequence

from aiogram import F
from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.desk.notes import Notes
from bot.features.desk.whispers import Whispers, listener_of, listeners
from bot.features.scenes.panel import Scenes
from bot.features.story.files import Attached, attached, send_file
from bot.features.story.hub import Thing, behind_the_screen, players_secret, story
from bot.language.typed import Typed
from bot.storage.tables import Place
from bot.ui.buttons import Action, Button, go
from bot.ui.caller import Caller
from bot.ui.feature import Offered
from bot.ui.filters import Answer, ChatCommand, Picked
from bot.ui.flow import Flow, Next
from bot.ui.lines import said
from bot.ui.page import Page
from bot.ui.panel import Panel
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from bot.ui.texts import Html, joined, short
from bot.ui.view import AnyView
from rules.core.engine import Outcome, together
from rules.core.events import GM, TABLE, Event
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene
from rules.core.story.handouts import File, HandedOut, HandOut, Handout, HandoutRemoved, RemoveHandout

flow = Flow("handouts")


class Handouts(StatesGroup):
    all = State()
    one = State()
    new = State()
    share = State()
    whisper = State()


class SendHandout(Action):
    handout: int


class HandoutsInChat(Thing):
    flows = (flow,)
    records = (HandedOut, HandoutRemoved)

    def entry(self, view: AnyView) -> Button | None:
        return view.to("button.handouts", Handouts.all)

    def line(self, view: AnyView, event: Event) -> Html | None:
        if not isinstance(event, HandedOut):
            return None
        variant = "whisper" if event.reader else "kept" if event.to == GM else ""
        return joined([said(view, event, variant, file=_file_name(view, event.file)), event.text], "\n")

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        for event in events:
            if isinstance(event, HandedOut) and event.to == GM:
                yield view.to("button.handouts", Handouts.all)

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        record = caller.require_table()
        for event in outcome.events:
            if isinstance(event, HandedOut) and event.to == TABLE:
                send_file(caller.catalog.group_view(record.table), reply, record.place, event.file)
            elif isinstance(event, HandedOut) and isinstance(event.to, int):
                send_file(await caller.private_view(event.to), reply, Place(event.to), event.file)


def _file_name(view: AnyView, file: File) -> str:
    return file.name or view.label("file.picture")


def _taken(message: Message, view: AnyView, reply: Reply) -> File:
    view.rules.gm_only()
    file = attached(message) or refuse("file_needed")
    if message.media_group_id:
        reply.say("handout.one_of_album")
    return file


def _in_private(view: AnyView) -> None:
    view.rules.gm_only()
    if not view.actor.behind_screen:
        refuse("said_in_public")


@flow.message(ChatCommand("scene"), Attached())
@flow.message(Scenes.title, Attached(), Answer(wordless=True))
async def with_scene(
    message: Message, view: AnyView, reply: Reply, prose: Prose, arguments: str = "", text: str = ""
) -> Next:
    title, _, description = (arguments or text).partition("\n")
    return together(
        OpenScene(title), HandOut(_taken(message, view, reply), prose(description.strip()), to_table=True)
    )


@flow.message(ChatCommand("note", "private"), Attached())
@flow.message(Notes.new, Attached(), Answer(wordless=True))
async def with_note(
    message: Message, view: AnyView, reply: Reply, prose: Prose, arguments: str = "", text: str = ""
) -> Next:
    if not view.by_gm:
        refuse("diary_takes_words")
    _in_private(view)
    return HandOut(_taken(message, view, reply), prose(arguments or text))


@flow.message(ChatCommand("whisper", "private"), Attached())
async def with_whisper(message: Message, arguments: str, view: AnyView, reply: Reply, prose: Prose) -> Next:
    _in_private(view)
    file, text = _taken(message, view, reply), Typed(arguments)
    if not arguments:
        return go(Handouts.whisper, file, "")
    listener = listener_of(view, text)
    return HandOut(file, prose(text.rest), listener)


@flow.message(Whispers.text, Attached(), Answer(wordless=True))
async def with_whisper_text(
    message: Message, text: str, character: int, view: AnyView, reply: Reply, prose: Prose
) -> Next:
    return go(Handouts.whisper, _taken(message, view, reply), prose(text), character)


@flow.message(Handouts.new, Answer(wordless=True))
async def take_file(message: Message, text: str, view: AnyView, reply: Reply, prose: Prose) -> Next:
    return go(Handouts.share, _taken(message, view, reply), prose(text))


async def _unasked_at_the_desk(message: Message, view: AnyView, panel: Panel) -> bool:
    bare = not (panel.answered or (message.caption or "").lstrip().startswith("/"))
    return bare and view.by_gm and view.actor.behind_screen


@flow.message(F.photo, _unasked_at_the_desk)
async def bare_picture(message: Message, view: AnyView, prose: Prose) -> Next:
    """An album comes as separate messages, and one panel could ask only about the last of them."""
    file, caption = attached(message) or refuse("file_needed"), prose(message.caption or "")
    return HandOut(file, caption) if message.media_group_id else go(Handouts.share, file, caption)


@flow.step(Handouts.all)
def all_handouts(view: AnyView, secrets: bool = False) -> Page:
    if secrets:
        players_secret(view)
    offered = [
        view.to(
            "button.handout",
            go(Handouts.one, one.id) if view.by_gm else SendHandout(one.id),
            open=TABLE in one.shown_to,
            title=short(one.text.split("\n")[0] or one.file.name or view.label("handout.numbered", n=n), 30),
        )
        for n, one in enumerate(story(view).handouts.seen_by(view.reader), 1)
    ]
    title, private = view.t("handouts.title" if offered else "handouts.none"), go(Handouts.all, True)
    own = None if view.actor.behind_screen or view.table.narrated else view.to("button.only_mine", private)
    more = behind_the_screen(view, private) or own
    return Page([title], [*offered, more], finish=view.for_gm(view.to("button.add", Handouts.new)))


@flow.step(Handouts.one)
def one_handout(view: AnyView, handout: int) -> Page:
    view.rules.gm_only()
    found = _seen(view, handout)
    page = _choices(view, found.file, found.text)
    page += Page(
        [],
        [
            view.to("button.handout_see", SendHandout(handout)),
            view.do("button.discard", RemoveHandout(handout), "back"),
        ],
    )
    return page


@flow.step(Handouts.new)
def new_handout(view: AnyView) -> Page:
    view.gm_secret()
    return Page([view.t("ask.handout")], asks=True)


@flow.step(Handouts.share)
def share(view: AnyView, file: File, caption: str) -> Page:
    view.gm_secret()
    view.require(HandOut(file, caption))
    page = _choices(view, file, caption)
    page += Page([], [view.do("button.handout_keep", HandOut(file, caption))])
    return page


@flow.step(Handouts.whisper)
def whisper(view: AnyView, file: File, caption: str, character: int = 0) -> Page:
    view.gm_secret()
    view.require(HandOut(file, caption))
    offered = [
        view.do("button.handout_to", HandOut(file, caption, c.id), name=view.name(c.name, 16))
        for c in listeners(view)
        if character in (0, c.id)
    ]
    return Page([view.t("handout.to_whom", file=_file_name(view, file))], offered or refuse("nobody"))


@flow.callback_query(Picked(SendHandout))
async def send_again(
    _: CallbackQuery, button: SendHandout, view: AnyView, caller: Caller, reply: Reply
) -> None:
    found = _seen(view, button.handout)
    send_file(view, reply, caller.origin.place, found.file)
    if found.text:
        reply.post(caller.origin.place, Page([joined([found.text])]))


def _choices(view: AnyView, file: File, text: str) -> Page:
    offered = [
        view.do("button.show_table", HandOut(file, text, to_table=True)),
        view.to("button.whisper", go(Handouts.whisper, file, text)),
    ]
    return Page([view.t("handout.what_now", file=_file_name(view, file)), joined([text]) or None], offered)


def _seen(view: AnyView, handout: int) -> Handout:
    seen = story(view).handouts.seen_by(view.reader)
    return next((one for one in seen if one.id == handout), None) or refuse("no_handout")
