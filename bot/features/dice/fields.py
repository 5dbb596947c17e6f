"""A formula that names a field of the sheet: «2к6+Ловкость»."""

import re

from bot.features.sheets.naming import Found, Names, entry_names, field_names
from bot.language import names
from bot.ui import AnyView
from rules.core import Character, refuse
from rules.core.entries import dice_of, modifier_of
from rules.core.fields import entry_of
from rules.core.formula import is_formula
from rules.core.formula.limits import MAX_FORMULA, MAX_LABEL

# Where an operand may begin. A dash that is set apart begins the roll's words, and a hyphen joins two.
_OPERAND = re.compile(
    r"(?:^|[+*/(<>=≤≥]|(?<=[\d)\]])[-−]|(?<= )[-−](?! )|(?<=\d )[-−](?= )) ?(?=[^\W\d_]{2})"
)
_DIE = re.compile(r" ?[dдк]\d", re.IGNORECASE)


def with_fields(view: AnyView, text: str, replied: int | None) -> str:
    """With each name's number in its place. The sheet is the one named last, or else the roller's own."""
    if len(text) > MAX_FORMULA + MAX_LABEL or not _OPERAND.search(text):
        return text
    sheet = view.table.character_of(view.actor.id)
    if view.by_gm and replied:
        sheet = view.peek.character(replied)
    named = [one for one in names.mentions(text, view.nameable()) if not one.start or one.end == len(text)]
    for mention in named[:1]:
        other = view.peek.character(names.owner(text, mention))
        if (view.by_gm or other.player == view.actor.id) and view.knows(other):
            moved = text if mention.start else f"{text[mention.end :].lstrip(' ,:')} {other.name}"
            if (filled := _filled(view, other, moved)) != moved:
                return filled
    return _filled(view, sheet, text) if sheet and view.knows(sheet) else text


def _filled(view: AnyView, sheet: Character, text: str) -> str:
    entries, fields = entry_names(view, sheet), field_names(view, sheet)
    done, end = "", 0
    for place in _OPERAND.finditer(text):
        found = _value_at(view, sheet, text, place.end(), entries, fields) if place.end() >= end else None
        if not found:
            compared = place[0].strip() in ("<", ">", "=", "≤", "≥", "+") and place.end() >= end
            if (
                compared
                and sheet.entries
                and not is_formula(done + text[end:])
                and is_formula(f"{done}{text[end : place.end()]}1")
            ):
                piece = re.split(r"[^\w]", text[place.end() :])[0]
                refuse(
                    "no_such_field",
                    name=sheet.name,
                    piece=piece,
                    known=", ".join(e.name for e in sheet.entries[:12]),
                )
            continue
        (name, value), before, after = found.value, text[end : found.start], text[found.end :]
        if isinstance(value, str):
            alone = not (place.start() or place[0] or after[:1] in ("+", "-", "*", "/"))
            value = (
                f"{value} {name}"
                if alone
                else f"({value})[{name}]"
                if re.search("[-+]", value)
                else f"{value}[{name}]"
            )
        elif die := _DIE.match(after):
            value, found = str(max(value, 0)), found._replace(end=found.end + die[0].count(" "))
        elif not (place.start() or place[0] or re.match(r" ?[-+*/]", after)):
            refuse("field_needs_dice", name=name, n=value)
        elif place[0][:1] in "<>=≤≥" and place[0]:
            value = f"{value} {name}"
        else:
            entry = entry_of(sheet, name)
            value = value if not entry or (bonus := modifier_of(entry)) is None else bonus
            value = f"{value}[{name}]" if value >= 0 else f"({value})[{name}]"
        done, end = f"{done}{before}{value}", found.end
    filled = done + text[end:]
    # A name may look like a part of a formula.
    bare = re.sub(r"\[[^\[\]]*\]", "", filled)
    return bare if end and not is_formula(filled) and is_formula(bare) else filled


def _value_at(
    view: AnyView, sheet: Character, text: str, start: int, entries: Names[str], fields: Names[str]
) -> Found[tuple[str, int | str]] | None:
    if (found := entries.at(text, start)) and (entry := entry_of(sheet, found.value)):
        dice = dice_of(entry)
        value = str(dice.root) if dice else entry.value
        return None if value is None else Found(start, found.end, (entry.name, value))
    if found := fields.at(text, start):
        name = view.label(f"{view.table.game}.value.{found.value}")
        return Found(start, found.end, (name, view.game.fields.in_formula(sheet, found.value)))
    return None
