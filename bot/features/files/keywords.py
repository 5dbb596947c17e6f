"""The last part of the tables file: the words by which a declaration finds a GM's own skills."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.ui import AnyView
from rules.core import limits, refuse

HEADING = "keywords"
SKILLS = "skills"


def write(view: AnyView) -> list[str]:
    hint = (f"# {line}" for line in view.label("keywords.file_hint").splitlines())
    own = (f"{name}: {', '.join(words)}" for name, words in view.table.keywords.items())
    return ["", f"[{HEADING}]  # {view.label('keywords.title')}", *hint, *own]


def read(
    view: AnyView, lines: Iterable[tuple[int, str]] | None, skills: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """With no such part in the file, the skills that remain keep their words."""
    if lines is None:
        return {name: words for name, words in view.table.keywords.items() if name in skills}
    names = {limits.fold(name): name for name in skills}
    found: dict[str, tuple[str, ...]] = {}
    for number, line in lines:
        typed, colon, listed = line.rpartition(":")
        words = [word for part in re.split("[,;]", listed) if (word := part.strip())]
        if not (colon and words):
            refuse("file.bad_keywords", line=number)
        name = names.get(limits.fold(typed)) or refuse("file.unknown_skill", line=number, name=typed[:40])
        found[name] = tuple(dict.fromkeys([*found.get(name, ()), *words]))
        if not are_sound(found):
            refuse("file.too_many_keywords", line=number, most=limits.KEYWORDS, longest=limits.NAME)
    return found


def are_sound(keywords: Mapping[str, Sequence[str]]) -> bool:
    return all(
        0 < len(words) <= limits.KEYWORDS and all(0 < len(word) <= limits.NAME for word in words)
        for words in keywords.values()
    )
