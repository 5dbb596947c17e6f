"""Taps that make a move or open a panel, and a person's say over their panels."""

from bot.features.panels import preferences, taps
from bot.ui.feature import Feature


class Panels(Feature):
    flows = (taps.flow, preferences.flow)
