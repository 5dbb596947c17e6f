"""`uchast adventure check FILE`."""

from pathlib import Path

from bot.errors import OperatorError
from bot.features.adventures.format.reading import LARGEST_FILE, Faulty, read_adventure, text_of, worded
from bot.ui.registry import Registry
from bot.ui.texts import strip, texts


def check_file(path: Path, registry: Registry, language: str) -> None:
    """Prints what the file holds, or each fault as FILE:LINE: text."""
    t = texts(language)
    try:
        with path.open("rb") as file:
            read = read_adventure(text_of(file.read(LARGEST_FILE + 1)), registry, language, name=path.stem)
        (game, script, slips, notes), verdict = read, "adventure.obstacle_count"
    except OSError as error:
        raise OperatorError(f"Cannot read {path}: {error.strerror}.") from None
    except Faulty as faulty:
        slips, notes, verdict = tuple(faulty.slips), (), "adventure.fault_count"
    for line, text in worded([*slips, *notes], t):
        print(f"{path}:{line}: {strip(text)}")
    if slips:
        raise OperatorError(t.plain(verdict, n=len(worded(slips, t))))
    ways = [way for scene in script.scenes for way in scene.ways]
    trials = [way.trial for way in ways if way.trial]
    fights = sum(bool(trial.opponents) for trial in trials)
    print(t.plain("adventure.sound", title=script.title, game=game, n=len(script.scenes)))
    print(
        t.plain(
            "adventure.counts",
            choices=len(ways) - len(script.scenes),
            checks=len(trials) - fights,
            fights=fights,
            endings=sum(bool(scene.ending) for scene in script.scenes),
            secrets=bool(script.secret) + sum(bool(scene.secret) for scene in script.scenes),
        )
    )
