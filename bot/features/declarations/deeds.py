"""How a game plays what a player has said that their character does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.ui import AnyView, Button, Html, Step, per_game
from rules.core import refuse


class Deed(NamedTuple):
    character: int
    text: str
    # Of locales/*/declarations, or "" if the words say too little.
    theme: str


class Proposal(NamedTuple):
    """A deed by one skill or action. With no ways, its lines say why not."""

    # With its odds, for a list.
    label: str
    lines: Sequence[Html | None]
    # Each keeps its place, with None where it is not legal.
    ways: Sequence[Button | None] = ()


@per_game
def themes(view: AnyView, fight: bool) -> Mapping[str, Sequence[str]]:
    """For each theme the skills that serve it, the best first. For a `fight`, its actions too."""
    return {}


@per_game
def choices(view: AnyView, deed: Deed) -> Sequence[str]:
    """The skills and actions that are worth listing for it."""
    return ()


@per_game
def propose(view: AnyView, deed: Deed, choice: str) -> Proposal:
    refuse("not_in_this_game")


@per_game
def other_actions(view: AnyView, character: int) -> Step | None:
    """All that the character can do in this turn of a fight."""
    return None
