"""What a game is asked about a player's words: the moves that they may name, and each one's terms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.features.declarations.suggester import Gist, Suggestion
from bot.ui import AnyView, Button, Html, Step, per_game
from bot.ui.flow import Slot


class Deed(NamedTuple):
    character: int
    text: str
    gist: Gist
    skills: Suggestion
    # The best of them for the theme that is being tried.
    skill: str
    # For each name in the words, the likeliest target first, the figures that the name fits.
    named: Sequence[Sequence[int]]
    # The bot has picked these words out of a longer post, so it is never sure of them.
    excerpt: bool


class Choice(NamedTuple):
    """One of the game's options, by its kind and what it is about, with the skill to roll it by."""

    kind: str
    about: int = 0
    skill: str = ""


class Meaning(NamedTuple):
    """With no choices, its line says why not."""

    choices: Sequence[Choice] = ()
    sure: bool = False
    # The question, if it is not the usual one.
    line: Html | None = None


class Proposal(NamedTuple):
    """With no ways, its lines say why not."""

    # With its odds, for a list.
    label: str
    lines: Sequence[Html | None]
    # Each keeps its place, with None where it is not legal.
    ways: Sequence[Button | None] = ()
    # There is no price to choose, so a yes or a tap on the label takes the first way.
    at_once: bool = True
    # The words have asked for a way that costs more than the label shows.
    pushed: bool = False


# They are asked for each likely theme, and the first that makes anything of it has the say.
MEANINGS = Slot[Callable[[AnyView, Deed], Meaning | None]]()
# The first that knows the choice's kind.
PROPOSALS = Slot[Callable[[AnyView, Deed, Choice], Proposal | None]]()
# Whether bare words in a private chat are about the story rather than the rules.
ABOUT_THE_SCENE = Slot[Callable[[AnyView, str], bool]]()


@per_game
def own_skills(view: AnyView, character: int) -> Sequence[str]:
    """Those that are worth listing for a check."""
    return ()


@per_game
def other_actions(view: AnyView, character: int) -> Step | None:
    """All that the character can do in this turn of a fight."""
    return None
