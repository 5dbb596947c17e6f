"""The panel of the story's people: the list, one person, and what the GM may change."""

from typing import Literal, get_args

from bot.features.checks.calling import call_terms
from bot.features.story.files import attached, send_file
from bot.features.story.hub import behind_the_screen
from bot.features.story.introductions import read_person, with_picture
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, Step, joined, short
from bot.ui.reply import headed
from bot.ui.view import group_view
from rules.core import AnyMove, by_id, changed, limits, refuse
from rules.core.checks import Call
from rules.core.story.people import EnlistPerson, IntroducePerson, RecordPerson, RemovePerson, ShiftStanding
from rules.core.things import STANDING, File, Person

flow = Flow()
Field = Literal["line", "secret", "picture"]


@flow.action
async def show_person(req: Request, person: int) -> None:
    view = req.view
    found = _seen(view, person)
    if found.picture:
        send_file(view, req.reply, req.origin.place, File(found.picture, veiled=found.veiled))
    seen = view if view.actor.behind_screen or not view.by_gm else group_view(view.registry, view.table)
    edit = seen.for_gm(view.to("button.person", one_person(found.id)))
    req.reply.answer(headed(view, Page(_about(view, found), [edit])))


@flow.step
def all_people(view: AnyView, secrets: bool = False) -> Page:
    if secrets:
        view.gm_secret()
    offered = [
        view.to("button.person_named", one_person(p.id), faction=p.faction, name=short(p.name, 18))
        for p in view.story.people.seen_by(view.reader)
    ]
    title = view.t("people.title" if offered else "people.none")
    new_faction = view.for_gm(view.to("button.new_faction", new_person(True)))
    ways = [new_faction, behind_the_screen(view, all_people(True))]
    return Page([title], [*offered, *ways], finish=view.for_gm(view.to("button.new_person", new_person())))


@flow.step
def one_person(view: AnyView, person: int) -> Page:
    if view.by_gm and view.story.people.get(person).hidden:
        view.secret()
    found = _seen(view, person)
    offered = [
        view.do("button.show_table", IntroducePerson(person), "stay"),
        *(view.do("button.standing", ShiftStanding(person, by), "stay", better=by > 0) for by in (1, -1)),
        view.for_gm(view.to("button.person_rolls", call_terms(Call((person,))))),
        None if found.faction else view.do("button.enlist", EnlistPerson(person)),
        view.to("button.picture", show_person(person)) if found.picture else None,
        view.for_gm(view.to("button.person_edit", edit_person(person))),
    ]
    return Page(_about(view, found), offered)


@flow.secret_step
def edit_person(view: AnyView, person: int) -> Page:
    found = _seen(view, person)
    same = RecordPerson(found.name)
    offered = [
        *(view.to(f"button.person_{field}", describe_person(person, field)) for field in get_args(Field)),
        *(
            view.do("button.person_bonus", changed(same, bonus=found.bonus + by), "stay", n=found.bonus + by)
            for by in (1, -1)
        ),
        view.do(
            "button.person_kind", changed(same, faction=not found.faction), "stay", faction=not found.faction
        ),
        view.do("button.discard", RemovePerson(person), all_people()),
    ]
    return Page(_about(view, found), offered)


@flow.secret_step
def describe_person(view: AnyView, person: int, field: Field) -> Page:
    found = _seen(view, person)
    erase = view.do("button.erase", changed(RecordPerson(found.name), **{field: ""}), "back")
    return Page([view.t(f"ask.person_{field}", who=found.who)], [erase], asks=True)


@flow.answer(describe_person, wordless=True)
async def take_field(req: Request, text: str, person: int, field: Field) -> Next:
    if field != "picture" and attached(req.message):
        refuse("words_needed")
    same = RecordPerson(_seen(req.view, person).name)
    if field == "picture":
        record = with_picture(same, req.message)
    else:
        record = changed(same, **{field: limits.filled(req.prose(text))})
    return req.onward(record if record != same else refuse("picture_needed"), edit_person(person))


@flow.gm_step
def new_person(view: AnyView, faction: bool = False, angry: bool = False) -> Page:
    return Page([view.t("ask.faction" if faction else "ask.person")], asks=True)


@flow.answer(new_person, wordless=True)
async def take_person(req: Request, text: str, faction: bool = False, angry: bool = False) -> Next:
    record = read_person(req.view, req.message, text, req.prose)
    record = changed(record, faction=True) if faction else record
    if not angry:
        return record

    def anger(move: AnyMove) -> None:
        if not move.story.people.named(record.name):
            changed(record, hidden=False).play(move)
        ShiftStanding((move.story.people.named(record.name) or refuse("no_person")).id, -1).play(move)

    return anger


@flow.gm_step
def whose_anger(view: AnyView) -> Page | Step:
    """For a rule that costs the party its good name."""
    known = sorted(view.story.people.seen_by(view.reader), key=lambda person: not person.faction)
    offered = [view.button(short(person.name, 18), ShiftStanding(person.id, -1)) for person in known]
    new = new_person(True, True)
    if not known:
        return new
    return Page([view.t("people.whose_anger")], offered, finish=view.to("button.new_faction", new))


def _seen(view: AnyView, person: int) -> Person:
    return by_id(view.story.people.seen_by(view.reader), person) or refuse("no_person")


def _about(view: AnyView, person: Person) -> list[Html | None]:
    name = view.t("event.core.PersonDescribed", person=person.who, faction=person.faction)
    return [
        joined([name, person.line], " — "),
        view.t("person.standing", standing=standing_name(view, person.standing)),
        view.t("person.unmet") if person.hidden else None,
        view.t("person.secret", secret=person.secret) if person.secret else None,
        view.t("person.bonus", bonus=person.bonus) if person.bonus else None,
    ]


def standing_name(view: AnyView, standing: int) -> Html:
    return view.t(f"standing.{standing + STANDING}")
