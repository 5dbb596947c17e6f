"""/npc: the people and factions of the story."""

import re
from collections.abc import Sequence
from contextlib import suppress

from aiogram.types import Message

from bot.features.story import dossier
from bot.features.story.dossier import People, ShowPerson, show, standing_name
from bot.features.story.files import attached, send_file
from bot.features.story.hub import Thing, story
from bot.features.story.introductions import describes, faction_named, read_person
from bot.language.names import Named, refuse_unknown
from bot.language.typed import LONGEST, Typed, by_name
from bot.ui.buttons import Button, go
from bot.ui.caller import Caller
from bot.ui.feature import Offered
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.lines import said
from bot.ui.prose import Prose
from bot.ui.reply import Reply
from bot.ui.texts import Html, joined
from bot.ui.view import AnyView
from rules.core.data import defined_in
from rules.core.engine import Outcome
from rules.core.events import GM, TABLE, Event
from rules.core.refusal import Refused, refuse
from rules.core.story import people
from rules.core.story.handouts import File
from rules.core.story.people import (
    IntroducePerson,
    Person,
    RemovePerson,
    ShiftStanding,
)

flow = Flow("people")
_SHIFT = re.compile(r":? ([+-]\d)$")


class PeopleInChat(Thing):
    flows = (flow, dossier.flow)
    records = defined_in(Event, [people])

    def entry(self, view: AnyView) -> Button | None:
        return view.to("button.people", People.all)

    def line(self, view: AnyView, event: Event) -> Html | None:
        match event:
            case people.PersonDescribed():
                unmet = view.t("person.unmet") if event.to == GM else None
                was = view.t("person.was", text=event.was) if event.was else None
                return joined([joined([said(view, event), event.line], " — "), was, unmet], "\n")
            case people.StandingChanged():
                return said(
                    view, event, was=standing_name(view, event.was), now=standing_name(view, event.now)
                )
            case people.PersonsSecretKept(secret=""):
                return said(view, event, "none")
            case people.PersonsSecretKept() if event.was:
                return joined([said(view, event), view.t("person.was", text=event.was)], "\n")
        return None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        for event in events[:1]:
            if isinstance(event, people.PersonDescribed | people.PersonsSecretKept):
                yield view.do("button.show_table", IntroducePerson(event.person.id))
                yield view.for_gm(view.to("button.person", go(People.one, event.person.id)))

    async def aftermath(self, caller: Caller, reply: Reply, outcome: Outcome) -> None:
        record = caller.require_table()
        for event in outcome.events:
            if isinstance(event, people.PersonDescribed) and event.picture and event.to == TABLE:
                send_file(
                    caller.catalog.group_view(record.table),
                    reply,
                    record.place,
                    File(event.picture, veiled=event.veiled),
                )


@flow.message(ChatCommand("npc"))
async def npc_typed(
    message: Message, arguments: str, view: AnyView, caller: Caller, reply: Reply, prose: Prose
) -> Next:
    if not arguments:
        return refuse("npc_usage") if attached(message) else go(People.all)
    text = Typed(arguments[:LONGEST])
    shift = text.take(_SHIFT)
    if describes(text.rest) or describes(arguments.replace(":", "")) or (view.by_gm and attached(message)):
        return read_person(view, message, arguments, prose)
    remove = text.word("words.remove")
    found = _whole_name(text.rest, story(view).people.seen_by(view.reader))
    if view.by_gm and not found:
        found = _unmet(text.rest, story(view).people.all)
    if found and shift:
        return ShiftStanding(found, int(shift[1]))
    if found and remove:
        return RemovePerson(found)
    if not found and view.by_gm and not (shift or remove) and faction_named(text.rest):
        return read_person(view, message, arguments, prose)
    if not found:
        named = [Named(person.id, person.name) for person in story(view).people.seen_by(view.reader)]
        if named and not view.by_gm:
            refuse_unknown(text.rest, named, "unknown_person")
        refuse("record_person" if view.by_gm else "no_people", piece=text.rest[:40])
    if story(view).people.get(found).hidden and view.reader != GM:
        return IntroducePerson(found)
    await show(message, ShowPerson(found), view, caller, reply)
    return None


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
