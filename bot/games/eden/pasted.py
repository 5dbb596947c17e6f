"""Skills and a vice in a sheet that is pasted from paper."""

import re

from bot.features.pasting.copying import read_own
from bot.features.sheets.naming import Names, without
from bot.games.eden.words import EdenView
from bot.language.words import words
from bot.ui import Flow
from rules.core import Command, changed
from rules.core.limits import fold
from rules.core.table import SheetEntry
from rules.eden.sheets import ChooseSkills, ChooseVice

flow = Flow()


@flow.overrides(read_own)
def skills_and_vice(view: EdenView, character: int, entries: list[SheetEntry]) -> list[tuple[str, Command]]:
    deck = view.deck("skills")
    known, skills, moves = Names((name, n) for n, name in enumerate(deck)), [], list[tuple[str, Command]]()
    for entry in list(entries):
        listed = fold(entry.name) in words("words.sheet.lists") or fold(entry.name) in words(
            "words.eden.attributes"
        )
        line = entry.text if listed else entry.name if entry.text == "" else "" if entry.name else entry.text
        found = list(known.among(line))
        rest = re.sub(r"^\W+|\W+$", "", without(line, found))
        if fold(entry.name) in words("words.eden.vice") and entry.text:
            entries.remove(entry)
            stock = [n for n, vice in enumerate(view.deck("vice")) if fold(vice) == fold(entry.text)]
            moves.append(
                (entry.text, ChooseVice(character, next(iter(stock), 0), "" if stock else entry.text))
            )
        elif found and (listed or not rest):
            # «Взлом 0» is one that the hero lacks.
            skills += [one.value for one in found if listed or entry.value != 0]
            left = rest and fold(rest) not in words("words.names.and")
            kept = [changed(entry, text=rest if left else "")] if left or (listed and entry.value) else []
            at = entries.index(entry)
            entries[at : at + 1] = kept
    if skills:
        return [(", ".join(deck[n] for n in skills), ChooseSkills(character, tuple(skills))), *moves]
    return moves
