"""A whole adventure, or one scene typed in the chat: what it says, or every fault in it with its line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.adventures.format.lines import Line, lines_of
from bot.features.adventures.format.scenes import Slip, added, read_scene
from bot.features.adventures.format.titles import Titles
from bot.features.adventures.format.values import Values
from bot.features.tables.opening import EDITION
from bot.language.locales import LANGUAGES
from bot.language.markdown import rows_of
from bot.language.slips import likest
from bot.language.words import words
from bot.ui import AnyView, Html
from bot.ui.registry import Registry
from bot.ui.texts import Texts
from bot.ui.view import group_view
from rules.core import changed, limits, refuse
from rules.core.adventure.faults import Fault, broken_links, faults, obstacles
from rules.core.dice import Seal
from rules.core.limits import fold
from rules.core.refusal import Refusal, Refused
from rules.core.script import SCENE_LENGTH, SCENES, Script, ScriptScene
from rules.core.table import NARRATOR, Table

LARGEST_FILE = 256 * 1024
_MOST_LINES = 10_000
_TITLE, _SCENE = 1, 2


class Adventure(NamedTuple):
    game: str
    script: Script
    # Why it cannot be played with no GM. A GM can lead it all the same.
    obstacles: tuple[Slip, ...] = ()
    # What was left out, or taken for prose.
    notes: tuple[Slip, ...] = ()


class Faulty(Exception):
    def __init__(self, slips: Sequence[Slip]) -> None:
        self.slips = sorted(slips, key=lambda slip: slip[0])


def worded(slips: Sequence[Slip], t: Texts) -> list[tuple[int, Html]]:
    told = ((line, t.why(why)) for line, why in sorted(slips, key=lambda slip: slip[0]))
    return list(dict.fromkeys(told))


def read_adventure(
    text: str, registry: Registry, language: str, at: AnyView | None = None, name: str = ""
) -> Adventure:
    """`at` is the table that it may be for: its game and its names of skills serve. `name` is the file's."""
    slips: list[Slip] = []
    raw, lines, notes = _split(text, slips)
    level = _scene_level(lines)
    starts = [n for n, line in enumerate(lines) if line.level == level]
    usual = at.table.game if at and at.table_if_any else ""
    game, script = _read_head(lines[: starts[0]] if starts else lines, registry, usual, slips)
    if not 0 < len(starts) <= SCENES:
        reason = "adventure.many_scenes" if starts else "adventure.no_scenes"
        raise Faulty(
            [*slips, (lines[starts[SCENES]].number if starts else 1, Refusal(reason, {"limit": SCENES}))]
        )
    if not game:
        raise Faulty(slips)
    terms, titles = _values(registry, game, language, at), Titles([lines[start] for start in starts])
    scenes: dict[str, ScriptScene] = {}
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        heading, last = lines[start], lines[end].number - 1 if end < len(lines) else len(raw)
        source = "\n".join(raw[heading.number - 1 : last]).strip()
        scene = read_scene(heading, _body(lines[start + 1 : end], level, slips), source, terms, titles, slips)
        if scenes.setdefault(fold(scene.title), scene) is not scene:
            slips.append((heading.number, Refusal("scene_exists", {"title": scene.title})))
    title = script.title or limits.tidy(name)[: limits.NAME] or next(iter(scenes.values())).title
    script = changed(script, title=title, scenes=tuple(scenes.values()))
    if slips := slips + _slips(faults(script), script):
        raise Faulty(slips)
    in_the_way = _slips(obstacles(script), script)
    if _takes_any(registry, game):
        in_the_way.append((1, Refusal("adventure.game_from_file")))
    return Adventure(game, script, tuple(in_the_way), tuple(notes))


def read_typed_scene(text: str, view: AnyView) -> ScriptScene:
    """Its first line is its title. With a GM to lead it, it needs no way on."""
    slips: list[Slip] = []
    raw, lines, _ = _split("## " + text.strip().lstrip("# "), slips)
    if not (lines and lines[0].level):
        raise Faulty([(1, Refusal("adventure.no_scenes"))])
    script = view.table.script or Script()
    terms = _values(view.registry, view.table.game, view.t.language, view)
    titles = Titles(lines[:1], (scene.title for scene in script.scenes))
    scene = read_scene(lines[0], _body(lines[1:], _SCENE, slips), "\n".join(raw), terms, titles, slips)
    known = changed(script, scenes=(*script.scenes, scene))
    if slips := slips + _slips(broken_links(known, [scene]), known):
        raise Faulty(slips)
    return scene


def _split(text: str, slips: list[Slip]) -> tuple[list[str], list[Line], list[Slip]]:
    raw = [line.rstrip() for line in re.split("\r\n|[\n\r\u2028\u2029]", text)]
    if len(raw) > _MOST_LINES:
        raise Faulty([(_MOST_LINES + 1, Refusal("adventure.many_lines", {"limit": _MOST_LINES}))])
    if long := next((n for n, line in enumerate(raw, 1) if len(line) > SCENE_LENGTH), 0):
        raise Faulty([(long, Refusal("adventure.long_scene", {"limit": SCENE_LENGTH}))])
    try:
        rows = rows_of("\n".join(raw))
    except Refused as refused:
        at = int(refused.refusal.details.get("line", 1))
        comment = refused.refusal.reason == "file.open_comment"
        why = (
            Refusal("adventure.open_comment")
            if comment
            else Refusal("adventure.long_scene", {"limit": SCENE_LENGTH})
        )
        raise Faulty([(at, why)]) from None
    lines = list(lines_of(rows))
    notes = [(row.number, Refusal("adventure.picture")) for row in rows if row.pictures]
    for line in lines:
        if line.kind == "misspelt":
            slips.append((line.number, Refusal("adventure.misspelt", {"word": line.word, "key": line.key})))
        elif line.kind == "text" and line.key:
            notes.append((line.number, Refusal("adventure.prose", {"piece": line.text[: limits.NAME]})))
    return raw, lines, notes


def _scene_level(lines: Sequence[Line]) -> int:
    """A file with no `##` has its scenes at whatever level it does use."""
    levels = [line.level for line in lines if line.level]
    if levels.count(_TITLE) > 1 and _SCENE not in levels:
        return _TITLE
    return min((level for level in levels if level > _TITLE), default=_SCENE)


def _body(lines: Sequence[Line], scene_level: int, slips: list[Slip]) -> list[Line]:
    stray = [line for line in lines if 0 < line.level <= scene_level]
    slips += [(line.number, Refusal("adventure.stray_heading")) for line in stray]
    return [line for line in lines if not 0 < line.level <= scene_level]


def _read_head(lines: Sequence[Line], registry: Registry, game: str, slips: list[Slip]) -> tuple[str, Script]:
    script = Script()
    for line in lines:
        try:
            if line.level == _TITLE and not script.title:
                # What stands above the title is a notes app's own.
                script = changed(script, title=limits.title(line.text), about="")
            elif line.kind == "text":
                script = changed(script, about=added(script.about, line))
            elif line.kind == "secret":
                script = changed(script, secret=added(script.secret, line))
            elif line.key == "companion":
                script = changed(script, companion=limits.name(line.text.rstrip(".")))
            elif line.key == "game":
                game = _game(line.text, registry, game)
            else:
                refuse("adventure.stray_heading" if line.level else "adventure.before_scenes", word=line.word)
        except Refused as refused:
            slips.append((line.number, refused.refusal))
    lacks = {
        "adventure.no_game": not (game or any(line.key == "game" for line in lines)),
        "adventure.long_head": max(len(script.about), len(script.secret)) > limits.NOTE,
    }
    slips += [(1, Refusal(reason, {"limit": limits.NOTE})) for reason, found in lacks.items() if found]
    return game, script


def _game(text: str, registry: Registry, usual: str) -> str:
    """A table that can play any game takes any name for its own."""
    word = fold(text).strip("«»\"“”.' ")
    named = (game for game in registry.games if word == game or word in words(f"words.game.{game}"))
    return next(named, usual * _takes_any(registry, usual)) or refuse("adventure.no_game")


def _takes_any(registry: Registry, game: str) -> bool:
    return any(one.takes_any and one.game == game for one in registry.added("", EDITION))


def _values(registry: Registry, game: str, language: str, at: AnyView | None) -> Values:
    """Enemies are tried at an empty table, so that nothing in today's game makes a fault of them."""
    empty = Table(
        id="", game=game, title="", language=language, gms=(NARRATOR.id,), members={},
        state=registry.games[game].start, seal=Seal(""), hidden_seal=Seal(""),
    )  # fmt: skip
    tables = [changed(empty, language=one) for one in (language, *LANGUAGES)]
    if at and at.table_if_any and at.table.game == game:
        own = changed(empty, decks=at.table.decks, state=at.game.bare(at.state))
        tables.insert(0, own)
    return Values([group_view(registry, table) for table in tables])


def _slips(found: Sequence[Fault], script: Script) -> list[Slip]:
    titles, slips = [scene.title for scene in script.scenes], []
    for fault in found:
        near = likest(fault.name, titles, 70) if fault.reason == "no_such_scene" else ""
        reason = "misspelt_scene" if near else fault.reason
        slips.append((fault.line, Refusal(f"adventure.{reason}", {"name": fault.name, "near": near})))
    return slips
