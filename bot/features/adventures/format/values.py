"""What stands after a key, in a game's own terms."""

import re
from collections.abc import Sequence
from typing import NoReturn, get_args

from bot.features.adventures.format.places import laid_out, read_places
from bot.features.adventures.format.titles import ARROW, Titles
from bot.features.checks.terms import difficulties, skills
from bot.features.fights.foes import read_foes
from bot.features.story.introductions import without_secret
from bot.features.story.items import Things, listed_items, rolled
from bot.language.slips import likest
from bot.language.typed import Typed
from bot.language.words import words
from bot.ui import AnyView
from rules.core import limits, refuse, within
from rules.core.fights import AddFoes
from rules.core.limits import fold
from rules.core.script import Ending, Foe, Happening, Hardship, Place, Trial
from rules.core.things import KINDS_EACH, LARGEST, MOST_OF_A_KIND, SMALLEST

_CLOCK = re.compile(r"(.+?)[ ,:]+([-+−–—]?) ?(\d{1,6})")
_DASH = re.compile(r"\s+[-–—]+\s+|:\s+")
_MOST_ENEMIES = 500
_WOUNDS = ("light", "medium", "heavy", "gravest")


class Values:
    def __init__(self, views: Sequence[AnyView]) -> None:
        """A file may name a skill as any of these tables does. Faults are worded as the first would."""
        self._view, self._stage = views[0], views[0].game.stage
        self._skills = {name: key for view in views[::-1] for key, name in skills(view).items()}
        self._things = Things()
        self._enemies = 0
        named = [(name, n) for view in views[::-1] for n, name in difficulties(view, False).items()]
        firsts = [(re.findall(r"[^\W\d_]+", name)[:1], n) for name, n in named]
        # A word that many difficulties begin with names none of them.
        self._difficulties = {w[0]: n for w, n in firsts if w and all(o == n for v, o in firsts if v == w)}

    def check(self, text: str) -> Trial:
        typed = Typed(re.sub(r"[(),;.]", " ", text))
        skills, everyone = typed.named(self._skills), typed.word("words.adventure.everyone")
        named, number = typed.named(self._difficulties), typed.number()
        if not skills:
            self._unknown_skill(typed.rest or text)
        typed.word("words.adventure.filler")
        if typed.rest or len(skills) > 1 or len(named) > 1:
            refuse(
                "adventure.odd_check", piece=(typed.rest or text)[: limits.NAME], game=self._view.table.game
            )
        if number is not None:
            return Trial(skills[0], within(number, *self._view.game.checks.difficulties), everyone)
        return Trial(skills[0], next(iter(named), None), everyone)

    def field(self, text: str) -> Happening:
        return Happening("field", places=read_places(self._view, text))

    def opponents(self, text: str, places: tuple[Place, ...]) -> tuple[Foe, ...]:
        opponents = read_foes(laid_out(self._view, places), text.rstrip("."))
        self._enemies += len(opponents)
        if self._enemies > _MOST_ENEMIES:
            refuse("adventure.many_enemies", limit=_MOST_ENEMIES)
        self._view.require(AddFoes(opponents))
        return opponents

    def hardship(self, kind: Hardship, text: str, word: str) -> Happening:
        if kind not in self._stage.hardships:
            refuse("adventure.not_in_game", word=word, game=self._view.table.game)
        (low, high), typed = self._stage.hardships[kind], Typed(text.rstrip("."))
        if kind == "wound":
            level = typed.one_of({f"words.adventure.{name}": n for n, name in enumerate(_WOUNDS, 1)})
            return Happening(kind, level if level and not typed.rest else refuse("adventure.odd_wound"))
        if kind == "rest":
            return Happening(kind, high if typed.word("words.adventure.long_rest") else 0)
        if low == high:
            return Happening(kind)
        amount = typed.number()
        if not amount or typed.rest:
            refuse("adventure.number_needed", word=word)
        return Happening(kind, within(amount, low, high))

    def items(self, text: str, *, may_roll: bool = False) -> list[Happening]:
        """A thing keeps the name under which the file first has it, whatever its number and case."""
        found = []
        # Past the limit the file is refused, and reading more names would only take time.
        for part in listed_items(text, self._things) if len(self._things) <= KINDS_EACH else ():
            formula, part = rolled(part) if may_roll else ("", part)
            name, count = self._things.read(part)
            self._things.add(name)
            if len(self._things) > KINDS_EACH:
                refuse("too_many_items", limit=KINDS_EACH)
            found.append(Happening("loot", within(count, 1, MOST_OF_A_KIND), name, formula))
        return found

    def _unknown_skill(self, piece: str) -> NoReturn:
        near = likest(piece.partition(" ")[0].capitalize(), self._skills.keys(), 60)
        known = ", ".join(skills(self._view).values())
        refuse("adventure.no_such_skill", piece=piece[: limits.NAME], skills=near or known)


def clock(text: str, titles: Titles) -> Happening:
    setting, *to = ARROW.split(limits.phrase(text), 1)
    match = _CLOCK.fullmatch(setting.rstrip(". "))
    if not match or (match[2] and to):
        refuse("adventure.odd_clock")
    name, number = limits.name(match[1]), int(match[3])
    if match[2]:
        return Happening("tick", within(number, 1, LARGEST) * (1 if match[2] == "+" else -1), name)
    return Happening(
        "clock", within(number, SMALLEST, LARGEST), name, titles.link(to[0].strip()) if to else ""
    )


def person(text: str) -> Happening:
    text, secret = without_secret(text)
    name, *line = _DASH.split(text, 1)
    name = limits.name(name.rstrip(". ") if secret and not line else name)
    return Happening("person", name=name, text=limits.phrase("".join(line)), secret=secret or "")


def ending(text: str) -> Ending:
    word = fold(text).rstrip(".!")
    named = next((one for one in get_args(Ending) if word in words(f"words.adventure.{one}")), None)
    return named or (refuse("adventure.odd_ending") if word else "mixed")
