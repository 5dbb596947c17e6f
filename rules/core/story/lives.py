"""A hero as a person: who they are, their past, their goal, their face, and how they grow."""

from typing import Literal

from rules.core import limits
from rules.core.command import Command
from rules.core.data import changed
from rules.core.events import TABLE, Event, Who
from rules.core.move import AnyMove
from rules.core.refusal import refuse
from rules.core.things import MOST_GROWTH, File, Life, Lives

Facet = Literal["line", "past", "goal"]


class HeroTold(Event):
    who: Who
    facet: Facet
    # With none, it has been erased.
    text: str = ""
    was: str = ""


class PortraitSet(Event):
    who: Who
    file: File | None = None


class GrowthGranted(Event):
    who: tuple[Who, ...]


class Grew(Event):
    who: Who
    # The game's own key for what is better now.
    key: str
    # Its new value, if it is a number.
    now: int | None = None


class TellOfHero(Command):
    character: int
    facet: Facet
    text: str = ""

    def play(self, move: AnyMove) -> None:
        hero, life = move.own(self.character), move.story.lives.of(self.character)
        text = self.text and (limits.note if self.facet == "past" else limits.phrase)(self.text)
        if text == (was := getattr(life, self.facet)):
            refuse("no_change")
        put_life(move, changed(life, **{self.facet: text}))
        move.tell(HeroTold(TABLE, hero.who, self.facet, text, was))


class SetPortrait(Command):
    character: int
    file: File | None = None

    def play(self, move: AnyMove) -> None:
        hero, life = move.own(self.character), move.story.lives.of(self.character)
        if self.file == life.portrait:
            refuse("no_change")
        if self.file and self.file.name:
            refuse("picture_needed")
        if self.file:
            limits.file_id(self.file.id)
        put_life(move, changed(life, portrait=self.file))
        move.tell(PortraitSet(TABLE, hero.who, self.file))


class GrantGrowth(Command):
    """Each one's player then says what it goes to. With no characters, it is for the party."""

    characters: tuple[int, ...] = ()

    def play(self, move: AnyMove) -> None:
        move.gm_only()
        named = [move.character(id) for id in dict.fromkeys(self.characters)]
        party = [one for one in move.characters if one.player and one.presence in ("here", "out")]
        heroes = named or [one for one in party if not _hindrance(move, one.id)] or party or refuse("nobody")
        for hero in heroes:
            if why := _hindrance(move, hero.id):
                refuse(why, name=hero.name, limit=MOST_GROWTH)
            life = move.story.lives.of(hero.id)
            put_life(move, changed(life, growth=life.growth + 1))
        move.tell(GrowthGranted(TABLE, tuple(hero.who for hero in heroes)))


class Grow(Command):
    """Takes a growth that was granted. A `gift` is the GM's granting and choosing at once."""

    character: int
    key: str
    gift: bool = False

    def play(self, move: AnyMove) -> None:
        hero, life = move.own(self.character), move.story.lives.of(self.character)
        if self.gift:
            move.gm_only()
        elif life.growth:
            put_life(move, changed(life, growth=life.growth - 1))
        else:
            refuse("no_growth", name=hero.name)
        if move.state.fight and not move.by_gm:
            refuse("growth_in_a_fight")
        if self.key not in move.game.stage.improvements(move, hero):
            refuse("cannot_improve", name=hero.name)
        now = move.game.stage.improve(move, hero, self.key)
        move.tell(Grew(move.game.fields.audience(hero), hero.who, self.key, now))


def put_life(move: AnyMove, life: Life) -> None:
    others = (one for one in move.story.lives.all if one.id != life.id)
    move.set_story(lives=Lives((*others, *[life] * (life != Life(life.id)))))


def watch_lives(move: AnyMove) -> None:
    """A deleted sheet takes its life with it."""
    if lives := move.story.lives.all:
        sheets = {character.id for character in move.characters}
        if (kept := tuple(life for life in lives if life.id in sheets)) != lives:
            move.set_story(lives=Lives(kept))


def _hindrance(move: AnyMove, character: int) -> str:
    hero = move.character(character)
    if hero.presence == "gone" or not move.game.stage.improvements(move, hero):
        return "cannot_grow"
    return "too_much_growth" if move.story.lives.of(character).growth >= MOST_GROWTH else ""
