"""What else the GM can do about somebody's nerves, and how their changes are told."""

from bot.features.stress.marking import FOR_EVERYONE, around_stress
from bot.games.western import words
from bot.games.western.articles import article, explained
from bot.games.western.panic import way_out
from bot.games.western.situations import pick_situation
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, Page, said
from rules.core.tracks import StressChanged
from rules.western.adrenaline import AdrenalineCame, AdrenalineEnded, EndAdrenaline
from rules.western.panic import CallPanicTest
from rules.western.state import Fighter
from rules.western.stress import Rest, Rested, WaveringChanged

flow = Flow()


@flow.overrides(around_stress)
def nerves(view: WesternView, sheet: Fighter) -> Page:
    offered = [
        view.to("western.button.situation", pick_situation(sheet.id)),
        view.do("western.button.panic", CallPanicTest(sheet.id), odds=words.chance(view, sheet)),
        way_out(view, sheet),
        view.do("western.button.end_adrenaline", EndAdrenaline(sheet.id), name=view.name(sheet.name)),
    ]
    return Page([words.status(view, sheet), view.t("western.nerves.title")], offered)


@flow.line
def stress_changed(view: WesternView, event: StressChanged) -> Html:
    scripted = event.cause == "gm" and view.table.narrated
    return said(view, event, "scripted" * scripted, change=event.now - event.was)


flow.variant(WaveringChanged, lambda event: "carried" if event.wavering and event.carried else "")
flow.add(FOR_EVERYONE, lambda view: [view.do("western.button.rest", Rest())])
flow.events(StressChanged, rule=lambda event: article(event.cause), hint="stress")
flow.events(WaveringChanged, mark=lambda event: "break" if event.wavering else None)
explained(flow, "wavering", WaveringChanged)
explained(flow, "stress_relief", Rested)
explained(flow, "adrenaline_effects", AdrenalineCame)
explained(flow, "adrenaline_end", AdrenalineEnded)
