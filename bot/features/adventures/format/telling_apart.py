"""Whether a file is a script that was written for the bot, or a GM's own notes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.features.adventures.format.lines import Line, lines_of
from bot.features.adventures.format.notes import are_notes, has_quotes, is_aloud_label, read_notes
from bot.features.adventures.format.reading import LARGEST_FILE, Adventure, Faulty, read_adventure
from bot.features.adventures.format.titles import Titles
from bot.features.papers.taking import SUREST_GUESS, like_tables, share_of
from bot.language.locales import DEFAULT_LANGUAGE, LOCALES
from bot.language.markdown import Row, rows_of, with_headings
from bot.language.words import words
from bot.ui import AnyView
from bot.ui.registry import Registry
from rules.core import refuse
from rules.core.limits import fold
from rules.core.refusal import Refusal

# What is read aloud: a script's plain text; of notes, only what says so; or that, and their quotes.
Manner = Literal["script", "notes", "quotes"]
_ROWS_READ = 1500


class Reading(NamedTuple):
    adventure: Adventure
    manner: Manner
    # In which the file can be read too.
    others: tuple[Manner, ...]


def read_file(
    text: str,
    registry: Registry,
    language: str,
    at: AnyView | None = None,
    name: str = "",
    manner: Manner | None = None,
) -> Reading:
    """Only a script can be Faulty. Notes suit any game, and have none."""
    if len(text.encode(errors="replace")) > LARGEST_FILE:
        refuse("adventure.large_file", limit=LARGEST_FILE // 1024)
    rows = rows_of(text)
    lines = list(lines_of(rows[:_ROWS_READ]))
    others: list[Manner] = ["notes", "quotes"] if has_quotes(rows) else ["notes"]
    if manner == "script" or (not manner and is_script(lines)):
        script = read_adventure(text, registry, language, at, name)
        return Reading(script, "script", tuple(others) if script.obstacles else ())
    with suppress(Faulty):
        script = read_adventure(text, registry, language, at, name)
        if not (manner or are_notes(rows, lines)):
            return Reading(script, "script", tuple(others))
        # Its author has said what to read, so the rest is not for reading.
        if not any(is_aloud_label(row.text) for row in rows):
            others.append("script")
    manner = manner or "notes"
    pictures = tuple((row.number, Refusal("adventure.picture")) for row in rows if row.pictures)
    notes = Adventure("", read_notes(rows, name, quotes=manner == "quotes"), notes=pictures)
    return Reading(notes, manner, tuple(one for one in others if one != manner))


def is_script(lines: Sequence[Line]) -> bool:
    """It names a game of ours, or leads to a scene of its own in the bot's words."""
    keyed = [line for line in lines if line.kind == "key"]
    games = (path.stem for path in (LOCALES / DEFAULT_LANGUAGE / "articles").iterdir())
    ours = {word for game in games for word in (game, *words(f"words.game.{game}"))}
    if any(line.key == "game" and fold(line.text).strip("«»\"“”.' ") in ours for line in keyed):
        return True
    titles = Titles([line for line in lines if line.level][:200])
    links = [line for line in keyed if line.key in ("next", "anyway")]
    leads = any(titles.find(to) for line in links for to in (line.text, *line.links))
    return leads and any(line.key in ("check", "fight", "ending", "loot", "clock") for line in keyed)


def likeness(rows: Sequence[Row]) -> float:
    lines = list(lines_of(rows[:_ROWS_READ]))
    headings = [row.text for row in with_headings(rows) if row.level]
    if headings and is_script(lines):
        return 1
    headed = set(re.findall(r"[^\W\d_]+", fold(" ".join(text[:100] for text in headings[:200]))))
    keyed = min(0.6, 3 * sum(line.kind == "key" for line in lines) / len(rows[:_ROWS_READ]))
    secrets = min(0.2, sum(line.kind == "secret" for line in lines) / len(rows))
    aloud = any(row.quote == "aloud" or is_aloud_label(row.text) for row in rows[:_ROWS_READ])
    cues = 12 * share_of(rows, "words.file_has.adventure")
    cues += 0.3 * bool(headings) + secrets + 0.1 * len(headed & words("words.file_has.adventure"))
    # Rumours speak of heroes and secrets too.
    return min(SUREST_GUESS, 0.05 + keyed + 0.4 * aloud + min(cues, 1) * (1 - 0.8 * like_tables(rows)))
