"""A sheet by the file's groups, its counters on the board, and picking a ready character."""

from collections.abc import Iterator
from itertools import groupby

from aiogram.dispatcher.event.bases import skip

from bot.features.checks.terms import own_check
from bot.features.heroes.growth import improvement_name
from bot.features.pasting.joining import example_sheet
from bot.features.pasting.setting import one_entry, whose_entries, write_entries
from bot.features.sheets.entries import entry_lines, short_entry, written_lines
from bot.features.sheets.joining import creation
from bot.features.sheets.naming import entry_names
from bot.features.sheets.sheets import SHEET, owns, show_sheet
from bot.features.story.recap import condition
from bot.games.custom.words import CustomView
from bot.language.typed import Typed
from bot.language.words import words
from bot.play.request import Request
from bot.play.telling import SHEET_EDIT
from bot.ui import Flow, Html, Next, Offered, Page, Step, joined, said, short
from bot.ui.menus import BOARD, GM_MENU, MENU
from rules.core import refuse
from rules.core.entries import ShiftEntry
from rules.core.fields import BuildDealt, entry_of
from rules.core.table import SheetEntry
from rules.custom.fights import FIGHTS, ChangeSide, PutOut
from rules.custom.sheets import ReadyTaken, TakeReady, filled
from rules.custom.state import Sheet

flow = Flow()
_ON_THE_BOARD = 4
_IN_AN_EXAMPLE = 4


@flow.overrides(written_lines)
def by_groups(view: CustomView, sheet: Sheet) -> Iterator[Html]:
    def group_of(entry: SheetEntry) -> str:
        rule = view.state.system.field(entry.name)
        return rule.group if rule else ""

    for group, entries in groupby(sheet.entries, group_of):
        lines = entry_lines(view, list(entries))
        yield from [view.t("custom.group", name=group), *lines] if group and lines else lines


@flow.adds(SHEET)
def on_sheet(view: CustomView, character: int) -> Page:
    sheet = view.peek.character(character)
    ready = view.state.system.heroes and not sheet.run_by_gm and owns(view, sheet) and not view.in_fight
    offered = [
        view.to("custom.button.ready", pick_ready(character)) if ready else None,
        view.do(
            "custom.button.to_allies" if sheet.foe else "custom.button.to_foes", ChangeSide(character), "stay"
        ),
        view.do("custom.button.put_out", PutOut(character), name=view.name(sheet.name)),
    ]
    return Page([None if sheet.entries else view.t("custom.empty_sheet")], offered)


@flow.step
def pick_ready(view: CustomView, character: int) -> Page | Step:
    sheet, heroes, after = view.peek.own(character), view.state.system.heroes, show_sheet(character)
    if not heroes:
        return write_entries(character)
    offered = [
        view.button(short(one.name, 20), TakeReady(character, n), after) for n, one in enumerate(heroes)
    ]
    about = [
        (one.name, next((entry.text for entry in one.entries if len(entry.text) > 6), ""))
        for one in heroes[:8]
    ]
    lines = [view.t("entry.text", name=name, text=short(text, 80)) for name, text in about if text]
    own = [
        view.do("custom.button.blank", TakeReady(character, -1), after),
        view.to("button.write_entries", write_entries(character)),
    ]
    return Page([view.t("custom.which_ready", who=sheet.who), *lines], [*offered, *own])


flow.overrides(creation)(lambda view, character: pick_ready(character))
flow.overrides(improvement_name)(lambda view, key: key)
flow.add(SHEET_EDIT, True, key=ReadyTaken)


@flow.line
def dealt(view: CustomView, event: BuildDealt) -> Html:
    return said(view, event, "" if view.state.system.heroes else "blank")


@flow.overrides(example_sheet)
def example(view: CustomView) -> str:
    system = view.state.system
    if not system.fields:
        return view.label("join.example")
    ready = next(iter(system.heroes), None)
    entries = [e for e in filled(system, ready.entries if ready else ()) if e.value is not None]
    shown = [
        *[e for e in entries if e.top is None][: _IN_AN_EXAMPLE - 1],
        *[e for e in entries if e.top is not None][:1],
    ]
    name, *_, gear = view.label("join.example").split("\n")
    return "\n".join([name, *(short_entry(view, entry) for entry in shown), gear])


def _counters(view: CustomView, sheet: Sheet) -> list[str]:
    """An enemy's few numbers are worth showing, whatever they are."""
    counters = [entry for entry in sheet.entries if entry.top is not None]
    shown = counters or [entry for entry in sheet.entries if sheet.foe and entry.value is not None]
    return [short_entry(view, entry) for entry in shown[:_ON_THE_BOARD]]


@flow.adds(BOARD)
def board(view: CustomView) -> Iterator[Html]:
    fight, due = view.state.fight, FIGHTS.to_act(view.state)
    places = {id: n for n, (id, _) in enumerate(fight.order if fight else ())}
    if fight:
        yield view.t("custom.round", n=fight.round)
    for sheet in sorted(view.state.characters, key=lambda one: (places.get(one.id, len(places)), one.foe)):
        if sheet.here or (sheet.presence == "out" and not sheet.foe):
            name = view.t("custom.foe" if sheet.foe else "custom.roller", who=sheet.who)
            state = (
                view.t("custom.out") if not sheet.here else view.t("custom.due") if sheet.id in due else None
            )
            yield joined([name, *_counters(view, sheet), state])


@flow.overrides(condition)
def hurt(view: CustomView, character: Sheet) -> str:
    moved = [entry for entry in character.entries if entry.top is not None and not _is_as_new(view, entry)]
    return ", ".join(short_entry(view, entry) for entry in moved[:2])


def _is_as_new(view: CustomView, counter: SheetEntry) -> bool:
    if not (rule := view.state.system.field(counter.name)):
        return counter.value in (0, counter.top)
    return counter.value == counter.top if rule.start == rule.top else rule.start != (0,) or not counter.value


@flow.handles("/stress", place=-1)
async def stress(req: Request, arguments: str) -> Next:
    """For a sheet that has a field of that name."""
    view, text = req.view, Typed(arguments)
    who, amount = text.people(view.nameable(), req.replied if view.by_gm else None), text.number()
    who = view.with_party(who) if text.word("words.everyone") else who
    sheets = [view.peek.character(id) for id in who] or view.table.played_by(view.actor.id)[:1]
    named = {sheet.id: name for sheet in view.state.characters if (name := _stress_of(view, sheet))} or skip()
    text.done("usage.stress")
    if not sheets:
        return whose_entries() if amount is None else refuse("usage.whose_stress")
    if not (bearers := [sheet.id for sheet in sheets if sheet.id in named]):
        refuse("custom.not_on_sheet", name=sheets[0].name, field=next(iter(named.values())))
    if amount is None:
        return one_entry(bearers[0], named[bearers[0]])
    return view.those_that_apply([ShiftEntry(id, named[id], amount) for id in bearers])


def _stress_of(view: CustomView, sheet: Sheet) -> str:
    known = entry_names(view, sheet)
    entries = (entry_of(sheet, known.whole(word) or "") for word in sorted(words("words.custom.stress")))
    return next((entry.name for entry in entries if entry and entry.value is not None), "")


@flow.adds(MENU, 10)
def in_menu(view: CustomView) -> Offered:
    mine = view.table.character_of(view.actor.id)
    if mine and mine.here and view.state.system.rolls:
        yield view.to("custom.button.own_check", own_check(view, ""))


flow.add(
    GM_MENU, lambda view: [view.to("button.entries", whose_entries())] if view.state.characters else [], 11
)
