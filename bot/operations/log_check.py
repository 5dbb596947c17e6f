"""`uchast verify`: rechecks a log's open dice against the seeds that it reveals.

#seal <sha256 of the seed>       a scene's promise, before its first die
#dice <number> d<sides>: 4 2     dice, numbered from 1 under each seal
#seed <seed> <dice given>        the promise opened
#checksum <sha256>               of every other line, so that a copy can be matched with the bot's
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bot.errors import OperatorError
from bot.operations.decoding import NotText, decode
from rules.core.dice import fair_face, fingerprint

LARGEST_LOG = 50 * 1024 * 1024

_SEAL = re.compile(r"#seal ([0-9a-f]{64})")
_DICE = re.compile(r"#dice (\d{1,9}) d([1-9]\d{0,6}):((?: \d{1,7})+)")
_SEED = re.compile(r"#seed ([0-9a-f]{64}) (\d{1,9})")
_CHECKSUM = re.compile(r"#checksum ([0-9a-f]{64})")


@dataclass
class _Scene:
    fingerprint: str
    # The line, the sides and the face of each die.
    dice: list[tuple[int, int, int]] = field(default_factory=list)
    opened: bool = False


def checksum(lines: Iterable[str]) -> str:
    """Blind to what editors change: line ends, blank lines and runs of spaces."""
    digest, before = hashlib.sha256(), ""
    for line in (" ".join(line.split()) for line in lines):
        if line and not line.startswith("#checksum"):
            digest.update((before + line).encode())
            before = "\n"
    return digest.hexdigest()


def verify_file(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_LOG:
            raise OperatorError(f"{path} is over 50 MB, which no log from the bot is.")
        return verify(decode(path.read_bytes()))
    except NotText:
        raise OperatorError(
            f"{path} is damaged, or is not text. Give the file from the button under /log."
        ) from None
    except OSError as error:
        raise OperatorError(
            f"Cannot read {path}: {error.strerror}. Give the file from the button under /log."
        ) from None


def verify(text: str) -> str:
    scenes: list[_Scene] = []
    stated = ""
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        if not raw.startswith("#"):
            continue
        live = scenes[-1] if scenes and not scenes[-1].opened else None
        if match := _SEAL.fullmatch(line):
            scenes.append(_Scene(match[1]))
        elif live and (match := _DICE.fullmatch(line)):
            if int(match[1]) != len(live.dice) + 1:
                raise OperatorError(
                    f"Line {number}: die {len(live.dice) + 1} of this scene is missing or doubled."
                )
            live.dice += [(number, int(match[2]), int(face)) for face in match[3].split()]
        elif live and (match := _SEED.fullmatch(line)):
            _check(live, match[1], int(match[2]), number)
        elif match := _CHECKSUM.fullmatch(line):
            stated = match[1]
        else:
            raise OperatorError(
                f"Line {number} is not as the bot writes it. Ask for the log again with /log."
            )
    if not scenes:
        raise OperatorError(
            "This is not a log from the bot: it has no #seal line. Give the file from the button under /log."
        )
    if stated != checksum(text.splitlines()):
        raise OperatorError("The text does not match its checksum: the log has been edited or cut short.")
    return _report(scenes, stated)


def _check(scene: _Scene, seed: str, count: int, line: int) -> None:
    if fingerprint(seed) != scene.fingerprint:
        raise OperatorError(f"Line {line}: this seed is not the one that the scene was sealed with.")
    if count != len(scene.dice):
        raise OperatorError(f"Line {line}: the seed gave {count} dice, and the log has {len(scene.dice)}.")
    for number, (place, sides, face) in enumerate(scene.dice, 1):
        if (fair := fair_face(seed, number, sides)) != face:
            raise OperatorError(f"Line {place}: die {number} is shown as {face}, but the seed gives {fair}.")
    scene.opened = True


def _report(scenes: list[_Scene], stated: str) -> str:
    lines = [
        f"Seal {scene.fingerprint[:16]}: {len(scene.dice)} dice "
        + ("match the seed." if scene.opened else "NOT CHECKED: the seed has not been revealed.")
        for scene in scenes
    ]
    return "\n".join(
        [*lines, f"Checksum {stated[:16]}.", "Compare the seals and the checksum with those in the chat."]
    )
