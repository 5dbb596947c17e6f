"""The one card of all the waiting Fates."""

from collections.abc import Sequence

from bot.games.eden import turns, words
from bot.games.eden.amending import amend_fate, amend_which
from bot.games.eden.fates import (
    accept_button,
    cover_whom,
    due_fates,
    my_fates,
    own_fates,
    purchase_buttons,
    resist_button,
    resistance,
    stakes,
    way_to,
    who_can_cover,
)
from bot.games.eden.turns import pick_actor
from bot.games.eden.words import EdenView
from bot.ui import Flow, Html, Page, Step, said
from bot.ui.lines import quoted
from bot.ui.waiting import one_question
from rules.core import Command, refuse
from rules.eden.combat import EnemiesAttack
from rules.eden.fate import (
    Accept,
    Cover,
    Covered,
    FateAnnounced,
    FateAvoided,
    FateBefell,
    FateChanged,
    Tagged,
)
from rules.eden.prompts import Fate
from rules.eden.resist import BoughtDown, LastCellAsked

flow = Flow()


@flow.step
def my_fate(view: EdenView, resist: bool = False) -> Command | Step:
    fate, *others = own_fates(view)
    if others or (resist and not resist_button(view, fate)):
        return my_fates()
    return resistance(fate).usual(view) if resist else Accept(fate.id)


@flow.question
def card(view: EdenView, _: Fate) -> Page:
    of_enemies = [fate for enemy in view.state.enemies for fate in view.state.fates_of(enemy.id)]
    if len(of_enemies) == len(view.peek.prompts(Fate)):
        return _enemies_card(view, of_enemies)
    due = due_fates(view)
    lines: list[Html | None] = [
        view.t("eden.fate.title", who=words.calls(view, (fate.who.id for fate in due)))
    ]
    for fate in due:
        lines += stakes(view, fate, named=len(due) > 1, briefly=len(due) > 1)
    coverable = any(who_can_cover(view, fate) for fate in due)
    cover = view.to("eden.button.cover", cover_whom()) if coverable else None
    if len(due) == 1:
        (fate,) = due
        purchases = purchase_buttons(view, fate)
        # The lightest result and the cheapest.
        ends = [*purchases[-1:], *purchases[:1]]
        softer = list(dict.fromkeys(ends if purchases else [resist_button(view, fate)]))
        offered = [accept_button(view, fate), *softer, cover if len(softer) == 1 else None]
    else:
        resists = any(resist_button(view, fate) for fate in due)
        buys = any(purchase_buttons(view, fate) for fate in due)
        offered = [
            view.to("eden.button.accept_mine", my_fate()),
            view.to("eden.button.resist_mine", my_fate(resist=True)) if resists else None,
            view.to("eden.button.soften", my_fates()) if buys else None,
            None if resists and buys else cover,
        ]
    if fight := view.state.fight:
        lines.append(view.t(f"eden.fate.then.{fight.side}"))
    return Page(lines, [*offered, view.to("button.other", while_fates_wait())])


def _enemies_card(view: EdenView, fates: Sequence[Fate]) -> Page:
    """At a table whose GM applies an enemy's wound. The heroes need not wait for that."""
    fate, fight = fates[0], view.state.fight
    listed = [view.t("eden.fate.named", who=f.who, fate=words.fate(view, f)) for f in fates]
    offered = [
        view.do("eden.button.apply", Accept(fate.id), name=view.name(fate.who.name, 9)),
        view.to("eden.button.change_fate", amend_fate(fate.id)),
    ]
    page = Page([view.t("eden.fate.for_gm", gm=view.call_gm()), *listed], map(view.for_gm, offered))
    if fight and fight.side == "heroes":
        turn = turns.card(view)
        page += Page(turn.lines, turn.buttons[:2])
    return page


@flow.step
def while_fates_wait(view: EdenView) -> Page | Step:
    """Whatever this person can do while Fates wait."""
    due, mine, fight = due_fates(view), view.table.played_by(view.actor.id), view.state.fight
    if not view.by_gm and any(view.state.fates_of(one.id) for one in mine or [view.my_character()]):
        return my_fates()
    offered = [view.for_gm(way_to(view, fate)) for fate in due]
    offered.append(view.for_gm(view.to("eden.button.amend", amend_which())))
    if any(view.may(Cover(fate.id, one.id)) for fate in due for one in mine):
        offered.append(view.to("eden.button.cover", cover_whom()))
    if fight and fight.side == "heroes":
        offered.append(view.to("eden.button.take_turn", pick_actor()))
    elif fight and view.may(EnemiesAttack(fight.beat)):
        offered.append(view.to("eden.button.enemies_go_on", one_question(0)))
    first, *rest = list(filter(None, offered)) or refuse("eden.nothing_to_do")
    if not rest and isinstance(first.payload, Step):
        return first.payload
    return Page([view.t("eden.fate.other_ways"), words.still_open(view)], offered)


@flow.line
def fate_told(view: EdenView, event: FateAnnounced | FateChanged | FateBefell) -> Html:
    return said(view, event, fate=words.fate(view, event))


@flow.line
def covered(view: EdenView, event: Covered) -> Html:
    return quoted(view, said(view, event), event.how)


flow.variant(BoughtDown, lambda event: "other" if event.text else "")


flow.events(FateAnnounced, rule="fate", hint="fate", role="restated")
flow.events(FateChanged, FateBefell, FateAvoided, rule="fate")
flow.events(Covered, rule="cover")
flow.events(BoughtDown, rule="resist")
flow.events(LastCellAsked, rule="overload", role="restated")
flow.events(Tagged, hint=lambda event: event.tag)
