"""The panel of the story's people: the list, one person, and what the GM may change."""

from typing import Literal

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.features.checks.calling import Calling
from bot.features.story.files import attached, send_file
from bot.features.story.hub import behind_the_screen, story
from bot.features.story.introductions import read_person, with_picture
from bot.ui.buttons import Action, Go, go
from bot.ui.caller import Caller
from bot.ui.filters import Answer, Picked
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.reply import Reply, headed
from bot.ui.texts import Html, joined, short
from bot.ui.view import AnyView
from rules.core import limits
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.story import people
from rules.core.story.handouts import File
from rules.core.story.people import (
    EnlistPerson,
    IntroducePerson,
    Person,
    RecordPerson,
    RemovePerson,
    ShiftStanding,
)

flow = Flow("dossier")
Field = Literal["line", "secret", "picture"]


class People(StatesGroup):
    all = State()
    one = State()
    new = State()
    edit = State()
    field = State()
    anger = State()


class ShowPerson(Action):
    person: int


@flow.callback_query(Picked(ShowPerson))
async def show(
    _: Message | CallbackQuery, button: ShowPerson, view: AnyView, caller: Caller, reply: Reply
) -> None:
    person = _seen(view, button.person)
    if person.picture:
        send_file(view, reply, caller.origin.place, File(person.picture, veiled=person.veiled))
    seen = view if view.actor.behind_screen or not view.by_gm else view.catalog.group_view(view.table)
    edit = seen.for_gm(view.to("button.person", go(People.one, person.id)))
    reply.answer(headed(view, Page(_about(view, person), [edit])))


@flow.step(People.all)
def everyone(view: AnyView, secrets: bool = False) -> Page:
    if secrets:
        view.gm_secret()
    offered = [
        view.to("button.person_named", go(People.one, p.id), faction=p.faction, name=short(p.name, 18))
        for p in story(view).people.seen_by(view.reader)
    ]
    title = view.t("people.title" if offered else "people.none")
    offered += filter(None, [view.for_gm(view.to("button.new_faction", go(People.new, True)))])
    return Page(
        [title],
        [*offered, behind_the_screen(view, go(People.all, True))],
        finish=view.for_gm(view.to("button.new_person", People.new)),
    )


@flow.step(People.one)
def one_person(view: AnyView, person: int) -> Page:
    if view.by_gm and story(view).people.get(person).hidden:
        view.secret()
    found = _seen(view, person)
    picture = view.to("button.picture", ShowPerson(person)) if found.picture else None
    offered = [
        view.do("button.show_table", IntroducePerson(person), "stay"),
        *(view.do("button.standing", ShiftStanding(person, by), "stay", better=by > 0) for by in (1, -1)),
        view.for_gm(view.to("button.person_rolls", go(Calling.terms, Call((person,))))),
        None if found.faction else view.do("button.enlist", EnlistPerson(person)),
        picture,
        view.for_gm(view.to("button.person_edit", go(People.edit, person))),
    ]
    return Page(_about(view, found), offered)


@flow.step(People.edit)
def edit(view: AnyView, person: int) -> Page:
    view.gm_secret()
    found = _seen(view, person)
    same = RecordPerson(found.name)
    offered = [
        *(
            view.to(f"button.person_{field}", go(People.field, person, field))
            for field in ("line", "secret", "picture")
        ),
        *(
            view.do("button.person_bonus", changed(same, bonus=found.bonus + by), "stay", n=found.bonus + by)
            for by in (1, -1)
        ),
        view.do(
            "button.person_kind", changed(same, faction=not found.faction), "stay", faction=not found.faction
        ),
        view.do("button.discard", RemovePerson(person), go(People.all)),
    ]
    return Page(_about(view, found), offered)


@flow.step(People.field)
def ask_field(view: AnyView, person: int, field: Field) -> Page:
    view.gm_secret()
    found = _seen(view, person)
    erase = view.do("button.erase", changed(RecordPerson(found.name), **{field: ""}), "back")
    return Page([view.t(f"ask.person_{field}", who=found.who)], [erase], asks=True)


@flow.message(People.field, Answer(wordless=True))
async def take_field(
    message: Message, text: str, person: int, field: Field, view: AnyView, prose: Prose
) -> Next:
    if field != "picture" and attached(message):
        refuse("words_needed")
    same = RecordPerson(_seen(view, person).name)
    record = (
        with_picture(same, message)
        if field == "picture"
        else changed(same, **{field: limits.filled(prose(text))})
    )
    return Onward(record if record != same else refuse("picture_needed"), go(People.edit, person))


@flow.step(People.new)
def new_person(view: AnyView, faction: bool = False, angry: bool = False) -> Page:
    view.rules.gm_only()
    return Page([view.t("ask.faction" if faction else "ask.person")], asks=True)


@flow.message(People.new, Answer(wordless=True))
async def take_person(
    message: Message, text: str, faction: bool, angry: bool, view: AnyView, prose: Prose
) -> Next:
    record = read_person(view, message, text, prose)
    record = changed(record, faction=True) if faction else record
    if not angry:
        return record

    def anger(move: AnyMove) -> None:
        if not move.story.people.named(record.name):
            changed(record, hidden=False).play(move)
        ShiftStanding((move.story.people.named(record.name) or refuse("no_person")).id, -1).play(move)

    return anger


@flow.step(People.anger)
def anger(view: AnyView) -> Page | Go:
    """For a rule that costs the party its good name."""
    view.rules.gm_only()
    known = sorted(story(view).people.seen_by(view.reader), key=lambda person: not person.faction)
    offered = [view.button(short(person.name, 18), ShiftStanding(person.id, -1)) for person in known]
    new = go(People.new, True, True)
    return (
        Page([view.t("people.whose_anger")], offered, finish=view.to("button.new_faction", new))
        if known
        else new
    )


def _seen(view: AnyView, person: int) -> Person:
    return next((p for p in story(view).people.seen_by(view.reader) if p.id == person), None) or refuse(
        "no_person"
    )


def _about(view: AnyView, person: Person) -> list[Html | None]:
    return [
        joined(
            [view.t("event.core.PersonDescribed", person=person.who, faction=person.faction), person.line],
            " — ",
        ),
        view.t("person.standing", standing=standing_name(view, person.standing)),
        view.t("person.unmet") if person.hidden else None,
        view.t("person.secret", secret=person.secret) if person.secret else None,
        view.t("person.bonus", bonus=person.bonus) if person.bonus else None,
    ]


def standing_name(view: AnyView, standing: int) -> Html:
    return view.t(f"standing.{standing + people.STANDING}")
