"""The suggester at a table: with its game's themes, and its GM's own skills."""

from collections.abc import Sequence

from bot.features.declarations.suggester import Suggestion, closest, suggest
from bot.ui.view import AnyView


def fitting_skills(view: AnyView, text: str) -> Suggestion:
    """By their keys in `Call`."""
    return suggest(text, view.presenter.themes)


def fitting_deed(view: AnyView, text: str, prepared: Sequence[tuple[str, str]]) -> int | None:
    """Which of some prepared deeds the words mean, if one stands out. Each is a skill's key, or "", and words."""
    return closest(text, view.presenter.themes, prepared)
