"""What is wrong with a script as a whole: its links, its clocks and its ways to an ending."""

from collections.abc import Callable, Iterable, Iterator

from rules.core.data import Frozen
from rules.core.limits import fold
from rules.core.script import Script, ScriptScene


class Fault(Frozen):
    line: int
    reason: str
    name: str = ""


def links(scene: ScriptScene) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    yield from ((p.line, p.to) for way in scene.ways for p in way.passages if p.to)
    yield from ((one.line, one.text) for one in scene.happenings() if one.kind == "clock" and one.text)


def broken_links(script: Script, scenes: Iterable[ScriptScene]) -> list[Fault]:
    titles = {fold(scene.title) for scene in script.scenes}
    return [
        Fault(line, "no_such_scene", to)
        for scene in scenes
        for line, to in links(scene)
        if fold(to) not in titles
    ]


def faults(script: Script) -> list[Fault]:
    return [*broken_links(script, script.scenes), *_unknown_clocks(script)]


def obstacles(script: Script) -> list[Fault]:
    """To play with no GM. With none, whoever keeps choosing can always go on, and can reach an ending."""
    stuck = [Fault(s.opening.line, "no_way_on", s.title) for s in script.scenes if not _has_way_on(s)]
    onward = {fold(s.title): {fold(to) for _, to in links(s)} for s in script.scenes}
    reached = _closure(
        {fold(script.scenes[0].title)}, lambda known: set().union(*(onward.get(t, ()) for t in known))
    )
    lost = [
        Fault(s.opening.line, "unreachable", s.title) for s in script.scenes if fold(s.title) not in reached
    ]
    return [*stuck, *lost, *([] if stuck else [*_traps(script), *_whirlpools(script)])]


def _has_way_on(scene: ScriptScene) -> bool:
    """A choice that stays in the scene is made once, so there must be one that is sure to leave."""
    return bool(scene.ending) or any(all(way.exits) and not way.needs for way in scene.ways)


def _unknown_clocks(script: Script) -> Iterator[Fault]:
    happenings = [one for scene in script.scenes for one in scene.happenings()]
    made = {fold(one.name) for one in happenings if one.kind == "clock"}
    for one in happenings:
        if one.kind == "tick" and fold(one.name) not in made:
            yield Fault(one.line, "no_such_clock", one.name)


def _traps(script: Script) -> Iterator[Fault]:
    free = {
        fold(scene.title): {fold(to) for way in scene.ways if not way.needs for to in way.exits}
        for scene in script.scenes
    }
    endings = {fold(scene.title) for scene in script.scenes if scene.ending}
    safe = _closure(endings, lambda known: {title for title, exits in free.items() if exits & known})
    trapped = (scene for scene in script.scenes if fold(scene.title) not in safe)
    return (Fault(scene.opening.line, "no_ending", scene.title) for scene in trapped)


def _whirlpools(script: Script) -> Iterator[Fault]:
    """Scenes that lead to each other with no choice or roll between them."""
    straight = {fold(scene.title): fold(scene.opening.passage.to) for scene in script.scenes}
    for scene in script.scenes:
        title = fold(scene.title)
        if title in _closure({straight[title]}, lambda known: {straight.get(one, "") for one in known}):
            yield Fault(scene.opening.line, "endless", scene.title)


def _closure(start: set[str], more: Callable[[set[str]], set[str]]) -> set[str]:
    while not (found := more(start)) <= start:
        start = start | found
    return start
