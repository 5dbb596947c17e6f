"""A picture or a file with a whisper, a note or a scene, and the list of all that was handed out."""

from collections.abc import Sequence

from aiogram.dispatcher.event.bases import skip

from bot.features.desk.notes import NOTES, new_note
from bot.features.desk.whispers import listener_of, listeners, typed_in_private, whisper_what
from bot.features.scenes.panel import next_scene
from bot.features.story.files import attached, send_file, send_to_table
from bot.features.story.hub import STORY, behind_the_screen, players_secret
from bot.language.typed import Typed
from bot.play.request import AFTERMATH, Request
from bot.storage.tables import Place
from bot.ui import AnyView, Button, Flow, Html, Next, Offered, Page, joined, said, short
from bot.ui.cards import REACTIONS
from rules.core import GM, TABLE, Event, by_id, refuse
from rules.core.engine import Outcome, together
from rules.core.scenes import OpenScene
from rules.core.story.handouts import HandedOut, HandOut, HandoutRemoved, RemoveHandout
from rules.core.things import File, Handout

flow = Flow()


def _file_name(view: AnyView, file: File) -> str:
    return file.name or view.label("file.picture")


def _taken(req: Request, file: File) -> File:
    req.view.peek.gm_only()
    if req.message.media_group_id:
        req.reply.say("handout.one_of_album")
    return file


@flow.handles("/scene", place=-1)
@flow.attachment(next_scene)
async def with_scene(req: Request, text: str) -> Next:
    file, (title, _, description) = attached(req.message) or skip(), text.partition("\n")
    handout = HandOut(_taken(req, file), req.prose(description.strip()), to_table=True)
    return together(OpenScene(title), handout)


@flow.handles("/note", place=-2)
@flow.attachment(new_note)
async def with_note(req: Request, text: str) -> Next:
    file = attached(req.message) or skip()
    if not req.view.by_gm:
        refuse("diary_takes_words")
    typed_in_private(req.view)
    return HandOut(_taken(req, file), req.prose(text))


@flow.handles("/whisper", place=-1)
async def with_whisper(req: Request, arguments: str) -> Next:
    file, text = attached(req.message) or skip(), Typed(arguments)
    typed_in_private(req.view)
    if not arguments:
        return whisper_handout(_taken(req, file), "")
    listener = listener_of(req.view, text)
    return HandOut(_taken(req, file), req.prose(text.rest), listener)


@flow.attachment(whisper_what)
async def with_whisper_text(req: Request, text: str, character: int) -> Next:
    return whisper_handout(_taken(req, attached(req.message) or skip()), req.prose(text), character)


@flow.handles("photo")
async def bare_picture(req: Request) -> Next:
    """An album comes as separate messages, and one panel could ask only about the last of them."""
    file = (req.view.by_gm and req.actor.behind_screen and attached(req.message)) or skip()
    caption = req.prose(req.message.caption or "")
    return HandOut(file, caption) if req.message.media_group_id else share_handout(file, caption)


@flow.step
def all_handouts(view: AnyView, secrets: bool = False) -> Page:
    if secrets:
        players_secret(view)
    offered = [
        view.to(
            "button.handout",
            one_handout(one.id) if view.by_gm else send_handout(one.id),
            open=TABLE in one.shown_to,
            title=short(one.text.split("\n")[0] or one.file.name or view.label("handout.numbered", n=n), 30),
        )
        for n, one in enumerate(view.story.handouts.seen_by(view.reader), 1)
    ]
    title, private = view.t("handouts.title" if offered else "handouts.none"), all_handouts(True)
    own = None if view.actor.behind_screen or view.table.narrated else view.to("button.only_mine", private)
    more = behind_the_screen(view, private) or own
    return Page([title], [*offered, more], finish=view.for_gm(view.to("button.add", new_handout())))


@flow.gm_step
def one_handout(view: AnyView, handout: int) -> Page:
    found = _seen(view, handout)
    see = view.to("button.handout_see", send_handout(handout))
    discard = view.do("button.discard", RemoveHandout(handout), "back")
    return _choices(view, found.file, found.text, see, discard)


@flow.secret_step
def new_handout(view: AnyView) -> Page:
    return Page([view.t("ask.handout")], asks=True)


@flow.answer(new_handout, wordless=True)
async def take_file(req: Request, text: str) -> Next:
    return share_handout(_taken(req, attached(req.message) or refuse("file_needed")), req.prose(text))


@flow.secret_step
def share_handout(view: AnyView, file: File, caption: str) -> Page:
    view.require(HandOut(file, caption))
    return _choices(view, file, caption, view.do("button.handout_keep", HandOut(file, caption)))


@flow.secret_step
def whisper_handout(view: AnyView, file: File, caption: str, character: int = 0) -> Page:
    view.require(HandOut(file, caption))
    offered = [
        view.do("button.handout_to", HandOut(file, caption, c.id), name=view.name(c.name, 16))
        for c in listeners(view)
        if character in (0, c.id)
    ]
    return Page([view.t("handout.to_whom", file=_file_name(view, file))], offered or refuse("nobody"))


@flow.action
async def send_handout(req: Request, handout: int) -> None:
    found = _seen(req.view, handout)
    send_file(req.view, req.reply, req.origin.place, found.file)
    if found.text:
        req.reply.post(req.origin.place, Page([joined([found.text])]))


def _choices(view: AnyView, file: File, text: str, *more: Button | None) -> Page:
    offered = [
        view.do("button.show_table", HandOut(file, text, to_table=True)),
        view.to("button.whisper", whisper_handout(file, text)),
        *more,
    ]
    return Page([view.t("handout.what_now", file=_file_name(view, file)), joined([text]) or None], offered)


def _seen(view: AnyView, handout: int) -> Handout:
    return by_id(view.story.handouts.seen_by(view.reader), handout) or refuse("no_handout")


flow.events(HandedOut, HandoutRemoved, role="record")
flow.offers(STORY, 75, "button.handouts", all_handouts())
flow.add(NOTES, lambda view: [view.to("button.handouts", all_handouts())] if view.story.handouts.all else [])


@flow.line
def line(view: AnyView, event: HandedOut) -> Html | None:
    variant = "whisper" if event.reader else "kept" if event.to == GM else ""
    return joined([said(view, event, variant, file=_file_name(view, event.file)), event.text], "\n")


@flow.adds(REACTIONS, 75)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    for event in events:
        if isinstance(event, HandedOut) and event.to == GM:
            yield view.to("button.handouts", all_handouts())


@flow.adds(AFTERMATH, 40)
async def aftermath(req: Request, outcome: Outcome) -> None:
    for event in outcome.events:
        if isinstance(event, HandedOut) and event.to == TABLE:
            send_to_table(req, event.file)
        elif isinstance(event, HandedOut) and isinstance(event.to, int):
            send_file(await req.private_view(event.to), req.reply, Place(event.to), event.file)
