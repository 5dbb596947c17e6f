"""/npc: the people and factions of the story."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.features.story.dossier import all_people, one_person, show_person, standing_name
from bot.features.story.files import attached, send_to_table
from bot.features.story.hub import STORY
from bot.features.story.introductions import describes, faction_named, read_person
from bot.language.names import Named, refuse_unknown
from bot.language.typed import LONGEST, Typed, by_name
from bot.play.request import AFTERMATH, Request
from bot.ui import AnyView, Flow, Html, Next, Offered, joined, said
from bot.ui.cards import REACTIONS
from rules.core import GM, TABLE, Event, refuse
from rules.core.data import defined_in
from rules.core.engine import Outcome
from rules.core.refusal import Refused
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
    seen = view.story.people.seen_by(view.reader)
    found = _whole_name(text.rest, seen)
    if view.by_gm and not found:
        # The GM may name the unmet in the group, where a refusal must not list the namesakes.
        with suppress(Refused):
            found = _whole_name(text.rest, view.story.people.all)
    if found and shift:
        return ShiftStanding(found, int(shift[1]))
    if found and remove:
        return RemovePerson(found)
    if not found and view.by_gm and not (shift or remove) and faction_named(text.rest):
        return read_person(view, message, arguments, req.prose)
    if not found:
        if seen and not view.by_gm:
            refuse_unknown(text.rest, [Named(person.id, person.name) for person in seen], "unknown_person")
        refuse("record_person" if view.by_gm else "no_people", piece=text.rest[:40])
    if view.story.people.get(found).hidden and view.reader != GM:
        return IntroducePerson(found)
    return show_person(found)


def _whole_name(typed: str, known: Sequence[Person]) -> int | None:
    if exact := by_name(((person.name, person.id) for person in known), typed):
        return exact
    text = Typed(typed)
    found = text.leading([Named(person.id, person.name) for person in known])
    return None if text.rest else found


flow.events(*defined_in(Event, [people]), role="record")
flow.offers(STORY, 74, "button.people", all_people())


@flow.line
def line(view: AnyView, event: PersonDescribed | StandingChanged | PersonsSecretKept) -> Html | None:
    match event:
        case PersonDescribed():
            unmet = view.t("person.unmet") if event.to == GM else None
            was = view.t("person.was", text=event.was) if event.was else None
            return joined([joined([said(view, event), event.line], " — "), was, unmet], "\n")
        case StandingChanged():
            return said(view, event, was=standing_name(view, event.was), now=standing_name(view, event.now))
        case PersonsSecretKept(secret=""):
            return said(view, event, "none")
        case PersonsSecretKept() if event.was:
            return joined([said(view, event), view.t("person.was", text=event.was)], "\n")
    return None


@flow.adds(REACTIONS, 74)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    for event in events[:1]:
        if isinstance(event, PersonDescribed | PersonsSecretKept):
            yield view.do("button.show_table", IntroducePerson(event.person.id))
            yield view.for_gm(view.to("button.person", one_person(event.person.id)))


@flow.adds(AFTERMATH, 50)
async def aftermath(req: Request, outcome: Outcome) -> None:
    for event in outcome.events:
        if isinstance(event, PersonDescribed) and event.picture and event.to == TABLE:
            send_to_table(req, File(event.picture, veiled=event.veiled))
