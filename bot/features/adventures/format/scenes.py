"""One scene's lines into a scene of a script."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from bot.features.adventures.format import values
from bot.features.adventures.format.lines import Line
from bot.features.adventures.format.titles import Titles, unnumbered
from bot.features.adventures.format.values import Values
from rules.core import changed, limits, refuse
from rules.core.refusal import Refusal, Refused
from rules.core.script import (
    CHOICES,
    EFFECTS,
    SCENE_LENGTH,
    Ending,
    Happening,
    Passage,
    Place,
    ScriptScene,
    Trial,
    Way,
)

# A fault, by its line.
Slip = tuple[int, Refusal]
_Part = Literal["passage", "onset", "success", "failure"]


def added(text: str, line: Line) -> str:
    return ("\n\n" if line.apart else "\n").join(filter(None, (text, line.text)))


def read_scene(
    heading: Line, lines: Sequence[Line], source: str, terms: Values, titles: Titles, slips: list[Slip]
) -> ScriptScene:
    if len(source) > SCENE_LENGTH:
        slips.append((heading.number, Refusal("adventure.long_scene", {"limit": SCENE_LENGTH})))
        # No value is looked for in so long a text.
        return ScriptScene(titles.of(heading)[: limits.NAME], Way(line=heading.number))
    draft = _SceneDraft(heading, terms, titles)
    for line in (heading, *_fields_first(lines)):
        try:
            draft.hear(line)
        except Refused as refused:
            slips.append((line.number, refused.refusal))
    mentioned = (titles.find(to) for line in lines if line.kind != "key" for to in line.links)
    scene = ScriptScene(
        draft.title,
        draft.ways[0].done(),
        tuple(way.done() for way in draft.ways[1:]),
        draft.secret,
        draft.ending,
        source,
        mentions=tuple(dict.fromkeys(filter(None, mentioned))),
    )
    if scene.ending and (scene.choices or scene.opening.trial or scene.opening.passage.to):
        slips.append((heading.number, Refusal("adventure.ending_goes_on")))
    if scene.choices and all(scene.opening.exits):
        slips.append((scene.choices[0].line, Refusal("adventure.idle_choices")))
    return scene


def _fields_first(lines: Sequence[Line]) -> list[Line]:
    """Wherever a way's field is written, its enemies are placed on it and its fight begins there."""
    ways = accumulate(int(line.kind == "heading") for line in lines)
    ranked = (
        (way, line.kind != "heading", (line.kind, line.key) != ("key", "field"), line)
        for way, line in zip(ways, lines, strict=True)
    )
    return [one[-1] for one in sorted(ranked, key=lambda one: one[:-1])]


class _WayDraft:
    def __init__(self, line: int, label: str = "") -> None:
        self.way = Way(label, line=line)
        self.trial: Trial | None = None
        self.places: tuple[Place, ...] = ()
        self.parts: dict[_Part, Passage] = {"passage": Passage()}
        self.part: _Part = "passage"

    def say(self, line: Line) -> None:
        passage = self.parts[self.part]
        self.parts[self.part] = changed(passage, text=added(passage.text, line))

    def happen(self, line: Line, *happenings: Happening) -> None:
        passage, placed = self.parts[self.part], (changed(one, line=line.number) for one in happenings)
        self.parts[self.part] = changed(passage, happenings=(*passage.happenings, *placed))
        if len({one.line for one in self.parts[self.part].happenings}) == EFFECTS + 1:
            refuse("adventure.many_effects", limit=EFFECTS)

    def lead(self, line: Line, to: str) -> None:
        part = self.part if line.key == "next" and self.part != "onset" else "passage"
        if self.parts[part].to:
            refuse("adventure.twice", word=line.word)
        self.parts[part] = changed(self.parts[part], to=to, line=line.number)

    def begin(self, part: _Part, line: Line) -> None:
        if part in self.parts:
            refuse("adventure.second_trial" if part == "onset" else "adventure.twice", word=line.word)
        self.part, self.parts[part] = part, Passage()
        if "onset" not in self.parts:
            refuse("adventure.no_trial", word=line.word)

    def done(self) -> Way:
        """A link that belongs to neither outcome serves each that has none of its own."""
        first, onset = self.parts["passage"], self.parts.get("onset")
        if onset is None:
            return changed(self.way, passage=first)
        success, failure = (
            passage if passage.to else changed(passage, to=first.to, line=first.line)
            for passage in (self.parts.get("success", Passage()), self.parts.get("failure", Passage()))
        )
        trial = changed(self.trial or Trial(), onset=onset, success=success, failure=failure)
        return changed(self.way, passage=changed(first, to=""), trial=trial)


class _SceneDraft:
    def __init__(self, heading: Line, terms: Values, titles: Titles) -> None:
        self._heading, self._terms, self._titles = heading, terms, titles
        self.title, self.secret = titles.of(heading)[: limits.NAME], ""
        self.ending: Ending | None = None
        self.ways = [_WayDraft(heading.number)]

    def hear(self, line: Line) -> None:
        if line is self._heading:
            self.title = limits.title(self._titles.of(line))
        elif line.kind == "heading":
            self.ways.append(_WayDraft(line.number, limits.title(unnumbered(line.text))))
            if len(self.ways) == CHOICES + 2:
                refuse("adventure.many_choices", limit=CHOICES)
        elif line.kind == "text":
            self.ways[-1].say(line)
        elif line.kind == "secret":
            self.secret = added(self.secret, line)
        else:
            self._keyed(self.ways[-1], line)

    def _keyed(self, way: _WayDraft, line: Line) -> None:
        places = way.places or self.ways[0].places
        match line.key:
            case "ending" if way is self.ways[0]:
                self.ending = "mixed"
                self.ending = values.ending(line.text)
            case "next" | "anyway":
                way.lead(line, self._titles.link(line.text, line.links))
            case "check":
                way.begin("onset", line)
                way.trial = self._terms.check(line.text)
            case "fight":
                way.begin("onset", line)
                way.trial = Trial(opponents=self._terms.opponents(line.text, places))
            case "reinforcements" if way.part == "onset" and (not way.trial or way.trial.opponents):
                more = self._terms.opponents(line.text, places)
                way.trial = way.trial and changed(way.trial, reinforcements=way.trial.reinforcements + more)
            case "success" | "failure" as outcome:
                way.begin(outcome, line)
                way.say(line)
            case "needs" | "cost" if way is not self.ways[0] and way.part == "passage":
                needs = [
                    changed(item, kind="cost", line=line.number) for item in self._terms.items(line.text)
                ]
                way.way = changed(way.way, needs=(*way.way.needs, *needs))
                way.happen(line, *needs * (line.key == "cost"))
            case "words" if way is not self.ways[0]:
                way.way = changed(
                    way.way, words=limits.phrase(", ".join(filter(None, (way.way.words, line.text))))
                )
            case "clock":
                way.happen(line, values.clock(line.text, self._titles))
            case "loot":
                way.happen(line, *self._terms.items(line.text, may_roll=True))
            case "person":
                way.happen(line, values.person(line.text))
            case "field" if way.places:
                refuse("adventure.twice", word=line.word)
            case "field":
                way.happen(line, field := self._terms.field(line.text))
                way.places = field.places
            case "enemies":
                way.happen(line, Happening("enemies", opponents=self._terms.opponents(line.text, places)))
            case "flashback" | "bargain" as deal if way is not self.ways[0] and way.part == "passage":
                way.happen(line, self._terms.hardship(deal, line.text, line.word))
            case "stress" | "wound" | "pressure" | "panic" | "rest" | "nice" as kind:
                way.happen(line, self._terms.hardship(kind, line.text, line.word))
            case _:
                refuse("adventure.misplaced", word=line.word, key=line.key)
