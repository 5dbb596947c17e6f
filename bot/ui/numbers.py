"""Choosing a number in a panel."""

from collections.abc import Callable

from bot.ui.buttons import Button
from bot.ui.view import AnyView

_NEAREST = 12


def number_pad(
    view: AnyView, values: range, now: int, button: Callable[[str, int], Button | None]
) -> list[Button | None]:
    """A button for each value near the present one. `button` gets a label and its number."""
    near = sorted((value for value in values if value != now), key=lambda value: abs(value - now))[:_NEAREST]
    return [button(view.label("button.number", n=value), value) for value in sorted(near)]
