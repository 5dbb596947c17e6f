"""Encourage and Frighten: who is within earshot, then the shout."""

from collections.abc import Callable

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Page, Step
from rules.core import Who
from rules.western.state import Fighter
from rules.western.voice import EARSHOT, Cheer, Cheered, Scare, Scared, cheerable, scarable

flow = Flow()


@flow.step
def cheer(view: WesternView, character: int, too_far: tuple[int, ...] = ()) -> Page:
    fighter, beat = _speaker(view, character), view.state.beat
    view.require(Cheer(beat, character))
    hearing, ticks = _earshot(view, cheer, character, cheerable(view.state, fighter), too_far)
    shout = view.do(
        "western.button.do_cheer", Cheer(beat, character, too_far), odds=words.chance(view, fighter)
    )
    return Page([view.t("western.cheer.title", who=fighter.who, allies=hearing or "—")], ticks, finish=shout)


@flow.step
def scare(view: WesternView, character: int, too_far: tuple[int, ...] = ()) -> Page:
    fighter, beat = _speaker(view, character), view.state.beat
    view.require(Scare(beat, character, 0))
    hearing, ticks = _earshot(view, scare, character, scarable(view.state, fighter), too_far)
    shouts = [
        view.do("western.button.metres", Scare(beat, character, m, too_far), metres=m)
        for m in (20, 40, EARSHOT)
    ]
    return Page([view.t("western.scare.title", who=fighter.who, enemies=hearing or "—")], [*shouts, *ticks])


def _speaker(view: WesternView, character: int) -> Fighter:
    fighter = view.peek.own(character)
    if fighter.run_by_gm:
        view.secret()
    return fighter


def _earshot(
    view: WesternView,
    step: Callable[[int, tuple[int, ...]], Step],
    speaker: int,
    others: list[Fighter],
    too_far: tuple[int, ...],
) -> tuple[list[Who], list[Button]]:
    ticks = words.ticks(view, "western.button.hears", others, too_far, lambda off: step(speaker, off))
    return [f.who for f in others if f.id not in too_far], ticks if len(others) > 1 or too_far else []


explained(flow, "cheer", Cheered)
explained(flow, "scare", Scared)
