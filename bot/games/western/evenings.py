"""The rest that an evening's end offers."""

from bot.features.evenings.keeping import way_to_rest
from bot.ui import Flow
from rules.western.stress import Rest

flow = Flow()

flow.overrides(way_to_rest)(lambda view: view.do("western.button.rest", Rest()))
