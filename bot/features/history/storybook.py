"""/log as a page to reread: the story by evening and scene, with its words, outcomes and consequences."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from string import Template

from babel.dates import format_date

from bot.features.history.bookkeeping import is_bookkeeping
from bot.ui import AnyView
from bot.ui.lines import lines_of, scene_name
from bot.ui.texts import escape, strip
from rules.core import TABLE, Event, scenes
from rules.core.adventure.steps import ReadAloud
from rules.core.story.declarations import Declared, Described, Narrated

_HEAD = Template(Path(__file__).with_name("storybook.html").read_text(encoding="utf-8"))


@dataclass
class _Chapter:
    number: int
    title: str
    began: int
    evening: int = 0
    blocks: list[str] = field(default_factory=list)


class Storybook:
    """Fed what happened in each move, in order."""

    def __init__(self, view: AnyView, scene: int = 0, evening: int = 0) -> None:
        self._view, self._scene, self._evening = view, scene, evening
        self._secret = f"<small>{view.t('storybook.secret')}</small>"
        self._chapters = [_Chapter(1, "", 0)]
        self.size = 0

    def add(self, events: list[Event], at: int, evening: int) -> None:
        if evening != (last := self._chapters[-1]).evening:
            # A scene that was left open goes on in the next evening.
            self._chapters.append(_Chapter(last.number, last.title, at, evening))
        for (kind, secret), run in groupby(events, key=lambda event: (_kind(event), event.to != TABLE)):
            for block in self._blocks(kind, list(run), at):
                self._chapters[-1].blocks.append(f"<aside>{self._secret}{block}</aside>" if secret else block)
                self.size += len(block)

    def file(self) -> list[str]:
        """Its lines."""
        t, table = self._view.t, self._view.table
        wanted = list(filter(self._is_wanted, self._chapters))
        chapters = [chapter for chapter in wanted if chapter.blocks] or wanted[-1:] * bool(self._scene)
        links, sections = "", []
        for evening, run in groupby(enumerate(chapters, 1), key=lambda pair: pair[1].evening):
            if self._view.story.evenings.starts:
                name = t("evening.name", n=evening) if evening else t("evening.prologue")
                links += f'<li><a href="#evening-{evening}"><b>{name}</b></a></li>'
                sections.append(f'<h1 class="evening" id="evening-{evening}">{name}</h1>')
            for n, chapter in run:
                name = escape(strip(scene_name(self._view, chapter.number, chapter.title)))
                links += f'<li><a href="#scene-{n}">{name}</a></li>'
                sections += self._section(chapter, n, name)
        cast = [c.who for c in table.state.characters if c.player]
        head = _HEAD.substitute(
            language=t.language,
            title=escape(table.title),
            subtitle=t("storybook.cast" if cast else "storybook.game", game=table.game_title, cast=cast),
            contents=f"<nav><ul>{links}</ul></nav>" if len(chapters) > 1 else "",
        )
        return [head, *(sections or [f"<p>{t('storybook.empty')}</p>"]), "</body>\n</html>"]

    def _is_wanted(self, chapter: _Chapter) -> bool:
        return self._scene in (0, chapter.number) and self._evening in (0, chapter.evening)

    def _blocks(self, kind: str, events: list[Event], at: int) -> list[str]:
        if kind == "scene":
            for event in (event for event in events if isinstance(event, scenes.SceneOpened)):
                self._open(event, at)
        if not self._is_wanted(self._chapters[-1]):
            return []
        if kind == "deed":
            # What only asked a question is told by its answer.
            lines = lines_of(self._view, [e for e in events if self._view.role(e) != "restated"])
            return [f'<div class="dice">{"".join(f"<p>{line}</p>" for line in lines)}</div>'] if lines else []
        return [block for event in events for block in _words(event)]

    def _open(self, event: scenes.SceneOpened, at: int) -> None:
        """A scene that is named before its first die keeps its number, and what was said in it."""
        last = self._chapters[-1]
        if last.number == event.number:
            last.title, last.began = event.title, at
        else:
            self._chapters.append(_Chapter(event.number, event.title, at, last.evening))

    def _section(self, chapter: _Chapter, n: int, name: str) -> list[str]:
        day = format_date(datetime.fromtimestamp(chapter.began, UTC), "long", self._view.t.language)
        head = f'<section id="scene-{n}"><h2>{name}</h2><p class="date">{day}</p>'
        return [head, *chapter.blocks, "</section>"]


def _kind(event: Event) -> str:
    if is_bookkeeping(event):
        return "scene"
    return "words" if isinstance(event, Declared | Described | Narrated | ReadAloud) else "deed"


def _words(event: Event) -> list[str]:
    if isinstance(event, Declared) or (isinstance(event, Narrated) and event.speaker):
        speaker = event.who.name if isinstance(event, Declared) else event.speaker
        return [f"<blockquote><b>{escape(speaker)}</b>{escape(event.text)}</blockquote>"]
    if isinstance(event, Described | Narrated | ReadAloud):
        style = "setting" if isinstance(event, Described | ReadAloud) else "told"
        return [f'<p class="{style}">{escape(line)}</p>' for line in event.text.splitlines() if line]
    return []
