"""What a hero's stress can be spent on, and what it brings."""

from bot.features.stress.marking import around_stress
from bot.games.eden import words
from bot.games.eden.deals import pick_flashback, word_deal
from bot.games.eden.words import EdenView
from bot.ui import Flow, Html, Page, said
from rules.core.tracks import StressChanged
from rules.eden.checks import CallFreeze
from rules.eden.deals import AskDeal
from rules.eden.state import Hero
from rules.eden.stress import BrokeDown, ConsequenceDrawn, DrawConsequence, Overloaded

flow = Flow()


@flow.overrides(around_stress)
def ways_to_spend(view: EdenView, sheet: Hero) -> Page:
    deals = view.options(sheet.id, "bargain")
    offered = [
        view.to("eden.button.flashback", pick_flashback(sheet.id)) if deals else None,
        view.to("eden.button.bargain", word_deal(sheet.id, 0)) if deals else None,
        view.do("eden.button.draw", DrawConsequence(sheet.id, sheet.rises[-1])) if sheet.rises else None,
        view.do("eden.button.freeze", CallFreeze(sheet.id)),
    ]
    if not (view.by_gm or any(offered)):
        view.require(AskDeal(sheet.id))
    title = view.t("eden.stress.title", who=sheet.who, bar=words.stress_bar(view, sheet.stress))
    return Page([title, view.t("eden.stress.deals") if deals else None], offered)


@flow.line
def stress_changed(view: EdenView, event: StressChanged) -> Html:
    return said(view, event, change=event.now - event.was, bar=words.stress_bar(view, event.now))


flow.events(StressChanged, hint="stress")
flow.events(ConsequenceDrawn, rule="stress_effects", hint="consequence")
flow.events(BrokeDown, rule="breakdown", hint="breakdown", mark="break")
flow.events(Overloaded, rule="overload", mark="break")
