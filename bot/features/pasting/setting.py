"""/set and its panel: any field of a sheet, in any game."""

import re
from collections.abc import Callable
from functools import partial

from bot.features.pasting.copying import paste_onto
from bot.features.pasting.written import read_value, read_written
from bot.features.sheets.entries import short_entry, value_of
from bot.features.sheets.fields import value_text
from bot.features.sheets.naming import entry_names, field_names
from bot.features.sheets.sheets import SHEET, owns, show_sheet
from bot.language import names
from bot.language.names import Named
from bot.language.typed import Typed
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, Step, short
from bot.ui.texts import strip
from rules.core import GM, TABLE, AnyMove, Character, by_id, limits, refuse
from rules.core.engine import Play
from rules.core.entries import EraseEntry, SetEntry, ShiftEntry
from rules.core.fields import SetValue, entry_of, may_edit
from rules.core.formula import evaluate, is_formula
from rules.core.limits import fold
from rules.core.rolls import Rolled, read_formula
from rules.core.table import Figure, SheetEntry

flow = Flow()

_SHIFT = re.compile(r"([-+−–—]) ?(\d{1,6}|\d{0,2}[dдк]\d.*)", re.IGNORECASE)
_NEXT_ORDER = re.compile(r"\n|(?<=\d)[,;] ?(?=[^\W\d_][^,;:]*\d)")
_MOST_ORDERS = 20
Change = Callable[[AnyMove], None]


@flow.command("set")
async def set_typed(req: Request, arguments: str) -> Next:
    """A sign adds or takes away, and anything else is the new value."""
    view, text = req.view, Typed(arguments)
    people = {one.id: one for one in view.nameable()}
    lesser = (one for one in view.state.figures if not isinstance(one, Character))
    everyone = [*people.values(), *(Named(one.id, one.name) for one in lesser)]
    mine, replied = view.table.character_of(view.actor.id), req.replied if view.by_gm else None
    # A hero may be called «Удача».
    own_field = mine and not view.by_gm and entry_names(view, mine).at(text.rest)
    who = [] if own_field else text.several(everyone)
    rest = text.rest if who else arguments
    if not who and view.by_gm and fold(rest.partition(" ")[0]) in words("words.everyone"):
        who, rest = list(view.with_party(())) or refuse("nobody"), rest.partition(" ")[2]
    if not (who := who or list(filter(None, [replied or (mine.id if mine else 0)]))):
        if rest and view.by_gm and len(rest.split()) > 2:
            names.refuse_unknown(rest.split()[0], everyone)
        return whose_entries() if not rest else refuse("usage.whose_field" if view.by_gm else "join_first")
    if not rest:
        return sheet_entries(who[0])
    return _changes(view, who, rest)


def _changes(view: AnyView, who: list[int], text: str) -> Play | Step:
    orders = [order for order in map(limits.tidy, _NEXT_ORDER.split(text)) if order]
    if len(orders) * len(who) > _MOST_ORDERS:
        refuse("too_many_changes", limit=_MOST_ORDERS)
    changes = [_order(view, view.peek.figure(id), order) for id in who for order in orders]
    if len(changes) == 1 and isinstance(changes[0], Step):
        return changes[0]

    def play(move: AnyMove) -> None:
        for change in changes:
            refuse("usage.set", piece=text[:40]) if isinstance(change, Step) else change(move)

    return play


def _order(view: AnyView, sheet: Figure, order: str) -> Change | Step:
    view.peek.controls(sheet)
    # The name may stand last: «-2 хита».
    if turned := re.fullmatch(r"([-+−–—] ?\d\S*) (\D+)", order):
        order = f"{turned[2]} {turned[1]}"
    field = field_names(view, sheet).at(order)
    entry = entry_names(view, sheet).at(order) if isinstance(sheet, Character) else None
    if field and not (entry and entry.end > field.end) and not _is_longer_name(order[field.end :]):
        return _own_field(view, sheet, field.value, order[field.end :])
    if not isinstance(sheet, Character):
        refuse("no_such_field", name=sheet.name, piece=order[:40], known=_known(view, sheet))
    if entry and (was := entry_of(sheet, entry.value)):
        rest = order[entry.end :].strip()
        if was.value is None or not _is_longer_name(rest):
            return _change(sheet, was, rest) if rest else one_entry(sheet.id, was.name)
    return _new_entry(view, sheet, order)


def _is_longer_name(rest: str) -> bool:
    """«Сила воли 3» is not about «Сила»."""
    return bool(re.fullmatch(r" ?[^\W\d_]{2,}[^\d:=]*[ :=][-+−]?\d.*", rest)) and not is_formula(rest)


def _change(sheet: Character, was: SheetEntry, text: str) -> Change:
    if fold(text) in words("words.sheet.erase"):
        return EraseEntry(sheet.id, was.name).play
    if was.value is not None and (shift := _SHIFT.fullmatch(text.lstrip(": "))):
        sign = 1 if shift[1] == "+" else -1
        if shift[2].isdecimal():
            return ShiftEntry(sheet.id, was.name, sign * int(shift[2])).play
        return partial(_shift_by_dice, ShiftEntry(sheet.id, was.name, sign), shift[2])
    if was.value is None and _SHIFT.fullmatch(text):
        refuse("entry_is_text", name=was.name)
    text = text.lstrip(":= ")
    entry = read_value(was.name, text) or SheetEntry(was.name, text=limits.filled(text))
    if was.value is not None and entry.value is None:
        refuse("entry_is_number", name=was.name)
    return SetEntry(sheet.id, entry).play


def _shift_by_dice(by_one: ShiftEntry, dice: str, move: AnyMove) -> None:
    formula, sheet = read_formula(dice), move.own(by_one.character)
    state, told = move.state, len(move.events)
    by_one.play(move)
    move.state, move.events[told:] = state, []
    hidden = move.game.fields.audience(sheet) != TABLE
    results = evaluate(formula, lambda count, sides: move.throw(count, sides, hidden=hidden))
    move.tell(Rolled(GM if hidden else TABLE, move.actor.name, by_one.name, results))
    if results[0].total > 0:
        ShiftEntry(sheet.id, by_one.name, by_one.amount * results[0].total).play(move)


def _new_entry(view: AnyView, sheet: Character, order: str) -> Change:
    """A slip in a name must not make a second field."""
    entries = read_written(order).entries
    entry = entries[0] if len(entries) == 1 else refuse("usage.set", piece=order[:40])
    meant = "=" in order or entry.top is not None or (":" in order and entry.value is None)
    last, known = entry.name.partition(" ")[2], entry_names(view, sheet)
    if last[:1].isupper() and (known.whole(last) or field_names(view, sheet).whole(last)):
        names.refuse_unknown(entry.name.split()[0], view.nameable())
    if "=" not in order and (like := known.like(entry.name)):
        refuse("mistyped_field", piece=entry.name, like=like)
    signed = not meant and re.search(r"[-+−–—]\d[^ ]*$", order)
    if signed or not (entry.name and (entry.text or entry.value is not None)):
        refuse("no_such_field", name=sheet.name, piece=(entry.name or order)[:40], known=_known(view, sheet))
    name = entry.name[0].upper() + entry.name[1:]
    return SetEntry(sheet.id, SheetEntry(name, entry.value, entry.top, entry.text)).play


def _known(view: AnyView, sheet: Figure) -> str:
    own = (
        [entry.name for entry in sheet.entries] if isinstance(sheet, Character) and view.knows(sheet) else []
    )
    listed = [*own, *(view.label(f"{view.table.game}.value.{key}") for key in view.game.fields.of(sheet))]
    return ", ".join(listed[:12]) + "…" * (len(listed) > 12) or "—"


def _own_field(view: AnyView, sheet: Figure, key: str, text: str) -> Change:
    """One that the game keeps in its own way."""
    fields, typed = view.game.fields, fold(text).strip(":= ")
    field = fields.of(sheet)[key]
    may_edit(view.peek, sheet, field)
    if number := re.fullmatch(r"([-+−–—]?) ?(\d{1,6})", typed):
        now = int(number[2]) * (-1 if number[1] not in "+" else 1)
        if number[1] and "=" not in text:
            now = min(max(fields.value(sheet, key) + now, field.low), field.high)
        return SetValue(sheet.id, key, now).play
    for value in range(field.low, field.high + 1):
        named = value_text(view, key, value) or (
            view.t("answer", yes=bool(value)) if field.is_flag else Html()
        )
        if typed and fold(strip(named)).split()[:1] == typed.split()[:1]:
            return SetValue(sheet.id, key, value).play
    refuse("out_of_range", low=field.low, high=field.high)


@flow.step
def whose_entries(view: AnyView) -> Page:
    sheets = [one for one in view.state.characters if owns(view, one) and one.presence != "gone"]
    offered = [view.button(view.name(one.name, 18), sheet_entries(one.id)) for one in sheets]
    return Page([view.t("entries.whose")], offered or refuse("nobody" if view.by_gm else "join_first"))


@flow.step
def sheet_entries(view: AnyView, character: int) -> Page:
    sheet = _own(view, character)
    mine = [e for e in sheet.entries if view.by_gm or view.game.fields.of_entry(view.state, e).by_player]
    offered = [
        view.button(short(short_entry(view, entry), 24), one_entry(character, entry.name))
        for entry in sorted(mine, key=lambda entry: (entry.top is None, entry.value is None))
    ]
    title = view.t("entries.title" if mine else "entries.none", who=sheet.who)
    return Page([title], offered, finish=view.to("button.write_entries", write_entries(character)))


@flow.step
def one_entry(view: AnyView, character: int, name: str) -> Page:
    sheet = _own(view, character)
    entry = entry_of(sheet, name) or refuse("settled")
    may_edit(view.peek, sheet, view.game.fields.of_entry(view.state, entry))
    offered = []
    if entry.value is not None:
        field = view.game.fields.of_entry(view.state, entry)
        steps = [n for n in (-1, -2, -3, -5, 1, 2, 3, 5) if field.low <= entry.value + n <= field.high]
        offered = [
            view.do("button.shift_entry", ShiftEntry(character, name, n), "stay", name=short(name, 14), n=n)
            for n in steps
        ]
    erase = view.do("button.erase_entry", EraseEntry(character, name), "back")
    asked = "entry.ask_text" if entry.value is None else "entry.ask_number"
    title = view.t("value.title", who=sheet.who, name=entry.name, now=value_of(view, entry, 300))
    return Page([title, view.t(asked)], [*offered, erase], asks=True)


@flow.answer(one_entry)
async def take_value(req: Request, text: str, character: int, name: str) -> Next:
    sheet = _own(req.view, character)
    change = _change(sheet, entry_of(sheet, name) or refuse("settled"), limits.tidy(text))
    return req.onward(change, sheet_entries(character))


@flow.step
def write_entries(view: AnyView, character: int) -> Page:
    return Page([view.t("entries.ask", who=_own(view, character).who)], asks=True)


@flow.answer(write_entries)
async def take_entries(req: Request, text: str, character: int) -> Next:
    return req.onward(paste_onto(req.view, character, text), show_sheet(character))


def _own(view: AnyView, character: int) -> Character:
    sheet: Character = view.peek.own(character)
    if not view.knows(sheet):
        view.secret()
    return sheet


@flow.adds(SHEET, 6)
def on_sheet(view: AnyView, figure: int) -> Page:
    sheet = by_id(view.state.characters, figure)
    key = "button.own_entries" if sheet and view.game.fields.of(sheet) else "button.entries"
    return Page([], [view.to(key, sheet_entries(figure)) if sheet and owns(view, sheet) else None])
