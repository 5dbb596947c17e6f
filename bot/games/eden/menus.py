"""Eden's part of the menus, and the buttons under a result. The likeliest come first."""

from collections.abc import Sequence

from bot.features.checks.terms import own_check
from bot.features.lookup.articles import rule_article
from bot.features.stress.marking import stress_of, whose_stress
from bot.games.eden import amending, care, rest
from bot.games.eden.amending import amend_fate, amend_roll, amend_which, announce_whom
from bot.games.eden.care import pick_healer, pick_patient
from bot.games.eden.enemies import fight_menu
from bot.games.eden.rest import pick_rest
from bot.games.eden.words import EdenView
from bot.ui import Flow, Offered
from bot.ui.cards import REACTIONS, first_article
from bot.ui.menus import GM_MENU, MENU
from rules.core import Event
from rules.core.fights import FightStarted
from rules.core.tracks import StressChanged
from rules.eden.attempts import Checked
from rules.eden.state import Hero, Wound
from rules.eden.stress import DrawConsequence
from rules.eden.turn import PassTurn
from rules.eden.wounds import Wounded

flow = Flow()


@flow.adds(REACTIONS, 10)
def reactions(view: EdenView, events: Sequence[Event]) -> Offered:
    fight = view.state.fight
    if fight and any(isinstance(event, FightStarted) for event in events):
        yield view.for_gm(view.do("eden.button.enemies_first", PassTurn(fight.beat)))
    yield from rest.after_excess(view, events)
    rolls = [event for event in events if isinstance(event, Checked)]
    wounds = [event for event in events if isinstance(event, Wounded)]
    if rolls and any(attempt.id == rolls[-1].attempt for attempt in view.state.attempts):
        yield view.for_gm(view.to("eden.button.amend", amend_roll(rolls[-1].attempt)))
    elif wounds and (blows := [b for b in view.state.blows if b.before.id == wounds[-1].who.id]):
        yield view.for_gm(view.to("eden.button.amend", amend_fate(blows[0].fate.id)))
    rises = [event for event in events if isinstance(event, StressChanged)]
    for rise in rises:
        key = "eden.button.draw" if len(rises) == 1 else "eden.button.draw_for"
        yield view.do(key, DrawConsequence(rise.who.id, rise.rise), name=view.name(rise.who.name))
    if not fight and (wounds or any(roll.purpose == "treat" for roll in rolls)):
        yield care.way_to_treat(view, Wound.LIGHT)
    # Stress has no article as an event, or a pushed roll's card would lead to it and not to the roll's.
    if rises and not first_article(view, events):
        yield view.to("button.rule", rule_article(view.game.key, "stress"))


@flow.adds(MENU, 10)
def in_menu(view: EdenView) -> Offered:
    mine = view.table.character_of(view.actor.id)
    if isinstance(mine, Hero) and mine.in_play:
        yield view.to("eden.button.own_check", own_check(view, ""))
        yield view.to("eden.button.spend", stress_of(mine.id))
        yield (view.to("eden.button.to_treat", pick_patient(mine.id)) if care.wounded(view) else None)


@flow.adds(GM_MENU, 10)
def in_gm_menu(view: EdenView) -> Offered:
    yield view.to("eden.button.fight", fight_menu())
    yield view.to("eden.button.announce", announce_whom())
    yield view.to("eden.button.amend", amend_which()) if amending.amendable(view) else None
    yield view.to("button.stress", whose_stress())
    yield view.to("eden.button.to_treat", pick_healer()) if care.wounded(view) else None
    yield None if view.state.fight else view.to("eden.button.rest", pick_rest())
