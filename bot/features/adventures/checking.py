"""`uchast adventure check FILE`."""

from collections.abc import Sequence
from pathlib import Path

from bot.errors import OperatorError
from bot.features.adventures.format.reading import Faulty, worded
from bot.features.adventures.format.scenes import Slip
from bot.features.adventures.format.telling_apart import read_file
from bot.features.files.kinds import LARGEST_FILE, as_text, sent_as
from bot.ui.registry import Registry
from bot.ui.texts import Texts, strip, texts
from rules.core import refuse
from rules.core.refusal import Refused
from rules.core.script import Script


def check_file(path: Path, registry: Registry, language: str) -> None:
    """Prints what the file holds, or each fault as FILE:LINE: text."""
    t, sent = texts(language), sent_as("", path.name)

    def report(slips: Sequence[Slip]) -> int:
        for line, text in worded(slips, t):
            print(f"{path}:{line}: {strip(text)}")
        return len(worded(slips, t))

    try:
        with path.open("rb") as file:
            if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
                refuse("file.too_large", limit=LARGEST_FILE // 1024)
        read, manner, _ = read_file(as_text(data, sent.ending), registry, language, name=sent.name)
    except OSError as error:
        raise OperatorError(f"Cannot read {path}: {error.strerror}.") from None
    except Refused as refused:
        raise OperatorError(f"{path}: {strip(t.why(refused.refusal))}") from None
    except Faulty as faulty:
        raise OperatorError(t.plain("adventure.fault_count", n=report(faulty.slips))) from None
    report(read.notes)
    if read.obstacles:
        raise OperatorError(t.plain("adventure.obstacle_count", n=report(read.obstacles)))
    script = read.script
    if manner == "script":
        print(t.plain("adventure.sound", title=script.title, game=read.game, n=len(script.scenes)))
        print(_counts(t, script))
    else:
        titles = "".join(f"\n  {scene.title}" for scene in script.scenes)
        print(t.plain("notes.found", title=script.title, n=len(script.scenes), titles=titles))
        aloud = [passage.text for scene in script.scenes for passage in scene.passages if passage.text]
        print(t.plain("notes.aloud", n=len(aloud)) if aloud else t.plain("notes.silent"), *aloud, sep="\n\n")


def _counts(t: Texts, script: Script) -> str:
    ways = [way for scene in script.scenes for way in scene.ways]
    trials = [way.trial for way in ways if way.trial]
    fights = sum(bool(trial.opponents) for trial in trials)
    return t.plain(
        "adventure.counts",
        choices=len(ways) - len(script.scenes),
        checks=len(trials) - fights,
        fights=fights,
        endings=sum(bool(scene.ending) for scene in script.scenes),
        secrets=bool(script.secret) + sum(bool(scene.secret) for scene in script.scenes),
    )
