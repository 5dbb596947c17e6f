"""Encourage and Frighten: who is within earshot, then the shout."""

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui import Flow, Html, Page
from rules.western import ground
from rules.western.state import Fighter
from rules.western.voice import Cheer, Cheered, Scare, Scared, cheerable, scarable

flow = Flow()


@flow.step
def cheer(view: WesternView, character: int) -> Page:
    fighter = _speaker(view, character)
    view.require(shout := Cheer(view.state.beat, character))
    allies = _hearing(view, fighter, cheerable(view.state, fighter))
    return Page(
        [view.t("western.cheer.title", who=fighter.who, allies=allies)],
        [view.do("western.button.do_cheer", shout, odds=words.chance(view, fighter))],
    )


@flow.step
def scare(view: WesternView, character: int) -> Page:
    fighter = _speaker(view, character)
    view.require(shout := Scare(view.state.beat, character))
    enemies = _hearing(view, fighter, scarable(view.state, fighter))
    return Page(
        [view.t("western.scare.title", who=fighter.who, enemies=enemies)],
        [view.do("western.button.do_scare", shout)],
    )


def _speaker(view: WesternView, character: int) -> Fighter:
    fighter = view.peek.own(character)
    if fighter.run_by_gm:
        view.secret()
    return fighter


def _hearing(view: WesternView, speaker: Fighter, others: list[Fighter]) -> list[Html]:
    return [view.t("western.who_at", who=f.who, n=ground.distance(view.state, speaker, f)) for f in others]


explained(flow, "cheer", Cheered)
explained(flow, "scare", Scared)
