"""People and factions of the story: they have no sheet, but can roll and enter a fight."""

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import GM, TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse, within
from rules.core.things import BONUS, MOST_PEOPLE, STANDING, Person


class PersonDescribed(Event):
    person: Who
    line: str = ""
    faction: bool = False
    # Only when it is new to the audience.
    picture: str = ""
    veiled: bool = False
    # The line that this one has replaced.
    was: str = ""


class PersonsSecretKept(Event):
    person: Who
    secret: str
    was: str = ""


class PersonsBonusSet(Event):
    person: Who
    bonus: int


class StandingChanged(Event):
    person: Who
    was: int
    now: int


class PersonRemoved(Event):
    person: Who


class RecordPerson(Command):
    """A name that is known already is that person: what is given is changed, and the rest stays."""

    name: str
    line: str | None = None
    secret: str | None = None
    picture: str | None = None
    faction: bool | None = None
    bonus: int | None = None
    # For a new one. Someone whom the table has met cannot be hidden again.
    hidden: bool = False
    veiled: bool | None = None

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        name = limits.name(self.name)
        known = move.story.people.named(name)
        if not known and len(move.story.people.all) >= MOST_PEOPLE:
            refuse("too_many_people", limit=MOST_PEOPLE)
        was = known or Person(move.new_id(), name, hidden=self.hidden)
        given = {
            "line": self.line and limits.phrase(self.line),
            "secret": self.secret and limits.note(self.secret),
            "picture": self.picture and limits.file_id(self.picture),
            "faction": self.faction,
            "veiled": self.veiled,
            "bonus": self.bonus and within(self.bonus, -BONUS, BONUS),
        }
        now = _put(move, changed(was, **{field: new for field, new in given.items() if new is not None}))
        if now == known:
            refuse("no_change")
        if not known or (now.line, now.faction, now.picture) != (was.line, was.faction, was.picture):
            picture = now.picture if now.picture != was.picture else ""
            replaced = was.line if was.line != now.line else ""
            move.tell(PersonDescribed(now.to, now.who, now.line, now.faction, picture, now.veiled, replaced))
        if now.secret != was.secret:
            move.tell(PersonsSecretKept(GM, now.who, now.secret, was.secret))
        if now.bonus != was.bonus:
            move.tell(PersonsBonusSet(GM, now.who, now.bonus))


class IntroducePerson(Command):
    person: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        if not move.story.people.get(self.person).hidden:
            refuse("no_change")
        introduce(move, self.person)


class ShiftStanding(Command):
    person: int
    by: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        was = move.story.people.get(self.person)
        now = _put(move, changed(was, standing=min(max(was.standing + self.by, -STANDING), STANDING)))
        if now == was:
            refuse("standing_at_its_end" if self.by else "no_change")
        move.tell(StandingChanged(now.to, now.who, was.standing, now.standing))


class EnlistPerson(Command):
    """Against the party, in the present fight or a new one."""

    person: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        person = introduce(move, self.person)
        move.game.fights.enlist(move, person.name, person.bonus)


class RemovePerson(Command):
    person: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        person = move.story.people.get(self.person)
        move.set_story(people=move.story.people.without(person))
        move.tell(PersonRemoved(person.to, person.who))


def introduce(move: AnyMove, person_id: int) -> Person:
    """Whoever acts in the table's sight is met."""
    person = move.story.people.get(person_id)
    if person.hidden:
        person = _put(move, changed(person, hidden=False))
        move.tell(
            PersonDescribed(TABLE, person.who, person.line, person.faction, person.picture, person.veiled)
        )
    return person


def _put(move: AnyMove, person: Person) -> Person:
    move.set_story(people=move.story.people.put(person))
    return person
