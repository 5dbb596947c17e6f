"""People and factions of the story: they have no sheet, but can roll and enter a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.core import limits
from rules.core.command import Command
from rules.core.data import Frozen, changed
from rules.core.events import GM, TABLE, Audience, Event, Who, hears
from rules.core.refusal import refuse, within
from rules.core.story.part import Part

if TYPE_CHECKING:
    from rules.core.move import AnyMove


MOST_PEOPLE = 50
# From enmity, through 0 for indifference, to alliance.
STANDING = 3
BONUS = 3


class Person(Frozen):
    id: int
    name: str
    line: str = ""
    secret: str = ""
    standing: int = 0
    # A Telegram file id.
    picture: str = ""
    faction: bool = False
    # The table has not met them yet.
    hidden: bool = False
    # To their rolls. The table learns it only from one made in the open.
    bonus: int = 0
    # The picture came under a spoiler.
    veiled: bool = False

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    @property
    def to(self) -> Audience:
        return GM if self.hidden else TABLE


class People(Part):
    all: tuple[Person, ...] = ()

    def find(self, person: int) -> Person | None:
        return next((one for one in self.all if one.id == person), None)

    def get(self, person: int) -> Person:
        return self.find(person) or refuse("no_person")

    def named(self, name: str) -> Person | None:
        return next((person for person in self.all if limits.look(person.name) == limits.look(name)), None)

    def seen_by(self, reader: Audience) -> list[Person]:
        """Whoever is not the GM gets them with nothing of the GM's in them."""
        known = [person for person in self.all if hears(reader, person.to)]
        return known if reader == GM else [changed(person, secret="", bonus=0) for person in known]

    def without_secrets(self) -> People:
        return People(tuple(self.seen_by(TABLE)))

    def is_sound(self, move: AnyMove) -> bool:
        return len(self.all) <= MOST_PEOPLE and all(
            0 < len(person.name) <= limits.NAME
            and len(person.line) <= limits.PHRASE
            and len(person.secret) <= limits.NOTE
            and abs(person.standing) <= STANDING
            and abs(person.bonus) <= BONUS
            and (not person.picture or limits.is_file_id(person.picture))
            for person in self.all
        )

    @property
    def ids(self) -> list[int]:
        return [person.id for person in self.all]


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
            move.tell(
                PersonDescribed(
                    now.to,
                    now.who,
                    now.line,
                    now.faction,
                    picture,
                    now.veiled,
                    was.line * (was.line != now.line),
                )
            )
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
        move.game.enlist(move, person.name, person.bonus)


class RemovePerson(Command):
    person: int

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        person = move.story.people.get(self.person)
        move.set_story(people=People(tuple(one for one in move.story.people.all if one != person)))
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
    people = {one.id: one for one in move.story.people.all} | {person.id: person}
    move.set_story(people=People(tuple(people.values())))
    return person
