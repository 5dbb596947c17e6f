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
    yield from ((p.line, p.to) for p in scene.passages if p.to)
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

    def of_scenes(reason: str, has_it: Callable[[ScriptScene], bool]) -> list[Fault]:
        return [Fault(scene.opening.line, reason, scene.title) for scene in script.scenes if has_it(scene)]

    first, endings = script.scenes[0].title, {scene.title for scene in script.scenes if scene.ending}
    anyhow = _reach(script, lambda scene: (to for _, to in links(scene)))
    for_free = _reach(script, lambda scene: (to for way in scene.ways if way.is_free for to in way.exits))
    # With no choice or roll on the way.
    straight = _reach(script, lambda scene: [scene.opening.passage.to])
    stuck = of_scenes("no_way_on", lambda scene: not _has_way_on(scene))
    lost = of_scenes("unreachable", lambda scene: scene.title != first and scene.title not in anyhow[first])
    trapped = of_scenes("no_ending", lambda scene: not (scene.ending or endings & for_free[scene.title]))
    endless = of_scenes("endless", lambda scene: scene.title in straight[scene.title])
    return [*stuck, *lost] if stuck else [*lost, *trapped, *endless]


def _has_way_on(scene: ScriptScene) -> bool:
    """A choice that stays in the scene is made once, so there must be one that is sure to leave."""
    return bool(scene.ending) or any(all(way.exits) and way.is_free for way in scene.ways)


def _unknown_clocks(script: Script) -> Iterator[Fault]:
    happenings = [one for scene in script.scenes for one in scene.happenings()]
    made = {fold(one.name) for one in happenings if one.kind == "clock"}
    for one in happenings:
        if one.kind == "tick" and fold(one.name) not in made:
            yield Fault(one.line, "no_such_clock", one.name)


def _reach(script: Script, exits: Callable[[ScriptScene], Iterable[str]]) -> dict[str, set[str]]:
    """By each scene's title, all that such exits lead to, however far on."""
    titles = {fold(scene.title): scene.title for scene in script.scenes}
    reach = {scene.title: {titles.get(fold(to), "") for to in exits(scene)} for scene in script.scenes}
    for title, beyond in reach.items():
        for reached in reach.values():
            if title in reached:
                reached |= beyond
    return reach
