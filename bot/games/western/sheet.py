"""A Western sheet."""

from bot.features.sheets.fields import around_fields, edit_fields
from bot.features.sheets.joining import creation
from bot.features.sheets.sheets import SHEET, show_sheet
from bot.games.western import words
from bot.games.western.actions import pick_action, pick_weapon
from bot.games.western.moving import put_where
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, Page, joined
from rules.core.fields import SetValue
from rules.western.panic import panic_level
from rules.western.sheets import ClearEffects
from rules.western.state import ATTRIBUTES, Fighter

flow = Flow()
_GROUPS = ("abilities", "counters", "wounds", "condition")


@flow.adds(SHEET)
def sheet(view: WesternView, character: int) -> Page:
    fighter = view.peek.character(character)
    if fighter.run_by_gm and view.by_gm:
        view.secret()
    facts = [
        words.tags(view, fighter),
        words.position(view, fighter, full=True),
        *words.effects(view, fighter),
    ]
    lines = [*(_numbers(view, fighter) if view.knows(fighter) else ()), *filter(None, facts)]
    if not view.by_gm and fighter.player != view.actor.id:
        return Page(lines)
    free = fighter.conscious and (view.by_gm or not fighter.panic)
    groups = [group for group in _GROUPS if view.by_gm or group == "abilities"]
    return Page(
        lines,
        [
            view.to("western.button.actions", pick_action(character)) if free else None,
            view.to("western.button.weapon", pick_weapon(character)) if free or view.by_gm else None,
            view.to("western.button.put_anyone", put_where(character))
            if view.by_gm and fighter.here
            else None,
            view.do("western.button.change_side", SetValue(character, "side", 1 - fighter.side)),
            *(view.to(f"western.button.{group}", edit_fields(character, group)) for group in groups),
        ],
    )


def _numbers(view: WesternView, fighter: Fighter) -> list[Html]:
    t, turn = view.t, view.state.turn
    abilities = [t("western.sheet.value", value=a, n=fighter.value(a, turn)) for a in ATTRIBUTES]
    areas = [t("western.sheet.value", value=area, n=getattr(fighter, area)) for area in ("grit", "gunplay")]
    return [
        joined(abilities[:3]),
        joined(abilities[3:]),
        joined(areas),
        joined([words.stress_bar(view, fighter), words.tokens(view, fighter.nice, fighter.damnit)]),
        t(
            "western.sheet.limits",
            wavers=fighter.character + 1,
            panics=panic_level(fighter, view.state.house),
        ),
        t("western.sheet.counters", fatigue=fighter.fatigue, shock=fighter.shock, load=fighter.felt_load),
    ]


@flow.overrides(around_fields)
def around(view: WesternView, sheet: Fighter, group: str) -> Page:
    clear = view.do("western.button.clear_effects", ClearEffects(sheet.id), "stay")
    return Page(
        [view.t("western.values.abilities") if group == "abilities" else None],
        [clear if group == "condition" else None],
        finish=view.to("western.button.checkout", show_sheet(sheet.id)),
    )


flow.overrides(creation)(lambda view, character: edit_fields(character, "abilities"))
