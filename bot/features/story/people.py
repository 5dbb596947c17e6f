"""/npc: the people and factions of the story."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.features.story.dossier import all_people, one_person, show_person, standing_name
from bot.features.story.files import attached, send_file
from bot.features.story.hub import STORY
from bot.features.story.introductions import describes, faction_named, read_person
from bot.language.names import Named, refuse_unknown
from bot.language.typed import LONGEST, Typed, by_name
from bot.play.request import AFTERMATH, Request
from bot.ui.cards import REACTIONS
from bot.ui.flow import Flow, Next
from bot.ui.lines import said
from bot.ui.texts import Html, joined
from bot.ui.view import AnyView, Offered, group_view
from rules.core.data import defined_in
from rules.core.engine import Outcome
from rules.core.events import GM, TABLE, Event
from rules.core.refusal import Refused, refuse
from rules.core.story import people
from rules.core.story.people import (
    IntroducePerson,
    PersonDescribed,
    PersonsSecretKept,
    RemovePerson,
    ShiftStanding,
    StandingChanged,
)
from rules.core.things import File, Person

flow = Flow()
_SHIFT = re.compile(r":? ([+-]\d)$")


@flow.command("npc")
async def npc_typed(req: Request, arguments: str) -> Next:
    view = req.view
    message = req.message
    if not arguments:
        return refuse("npc_usage") if attached(message) else all_people()
    text = Typed(arguments[:LONGEST])
    shift = text.take(_SHIFT)
    if describes(text.rest) or describes(arguments.replace(":", "")) or (view.by_gm and attached(message)):
        return read_person(view, message, arguments, req.prose)
    remove = text.word("words.remove")
    found = _whole_name(text.rest, view.peek.story.people.seen_by(view.reader))
    if view.by_gm and not found:
        found = _unmet(text.rest, view.peek.story.people.all)
    if found and shift:
        return ShiftStanding(found, int(shift[1]))
    if found and remove:
        return RemovePerson(found)
    if not found and view.by_gm and not (shift or remove) and faction_named(text.rest):
        return read_person(view, message, arguments, req.prose)
    if not found:
        named = [Named(person.id, person.name) for person in view.peek.story.people.seen_by(view.reader)]
        if named and not view.by_gm:
            refuse_unknown(text.rest, named, "unknown_person")
        refuse("record_person" if view.by_gm else "no_people", piece=text.rest[:40])
    if view.peek.story.people.get(found).hidden and view.reader != GM:
        return IntroducePerson(found)
    return show_person(found)


def _whole_name(typed: str, known: Sequence[Person]) -> int | None:
    if exact := by_name(((person.name, person.id) for person in known), typed):
        return exact
    text = Typed(typed)
    found = text.leading([Named(person.id, person.name) for person in known])
    return None if text.rest else found


def _unmet(typed: str, everyone: Sequence[Person]) -> int | None:
    """The GM may name them in the group, where a refusal must not list the namesakes."""
    with suppress(Refused):
        return _whole_name(typed, everyone)
    return None


flow.events(*defined_in(Event, [people]), role="record")


flow.offers(STORY, 74, "button.people", all_people())


@flow.line
def line(view: AnyView, event: PersonDescribed | StandingChanged | PersonsSecretKept) -> Html | None:
    match event:
        case people.PersonDescribed():
            unmet = view.t("person.unmet") if event.to == GM else None
            was = view.t("person.was", text=event.was) if event.was else None
            return joined([joined([said(view, event), event.line], " — "), was, unmet], "\n")
        case people.StandingChanged():
            return said(view, event, was=standing_name(view, event.was), now=standing_name(view, event.now))
        case people.PersonsSecretKept(secret=""):
            return said(view, event, "none")
        case people.PersonsSecretKept() if event.was:
            return joined([said(view, event), view.t("person.was", text=event.was)], "\n")
    return None


@flow.adds(REACTIONS, 74)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    for event in events[:1]:
        if isinstance(event, people.PersonDescribed | people.PersonsSecretKept):
            yield view.do("button.show_table", IntroducePerson(event.person.id))
            yield view.for_gm(view.to("button.person", one_person(event.person.id)))


@flow.adds(AFTERMATH, 50)
async def aftermath(req: Request, outcome: Outcome) -> None:
    record = req.require_table()
    for event in outcome.events:
        if isinstance(event, people.PersonDescribed) and event.picture and event.to == TABLE:
            send_file(
                group_view(req.registry, record.table),
                req.reply,
                record.place,
                File(event.picture, veiled=event.veiled),
            )
