"""Encourage and Frighten: who is within earshot, then the shout."""

from bot.games.western import words
from bot.games.western.states import Voice
from bot.games.western.words import WesternView
from bot.ui.buttons import go
from bot.ui.flow import Flow
from bot.ui.page import Page
from rules.western.voice import EARSHOT, Cheer, Scare, cheerable, scarable

flow = Flow("western.voice")


@flow.step(Voice.cheer)
def cheer(view: WesternView, character: int, too_far: tuple[int, ...] = ()) -> Page:
    fighter, beat = view.rules.own(character), view.state.beat
    if fighter.run_by_gm:
        view.secret()
    view.require(Cheer(beat, character))
    allies = cheerable(view.state, fighter)
    near = words.ticks(
        view, "western.button.hears", allies, too_far, lambda off: go(Voice.cheer, character, off)
    )
    hearing = [ally.who for ally in allies if ally.id not in too_far] or "—"
    return Page(
        [view.t("western.cheer.title", who=fighter.who, allies=hearing)],
        near if len(allies) > 1 or too_far else [],
        finish=view.do(
            "western.button.do_cheer", Cheer(beat, character, too_far), odds=words.chance(view, fighter)
        ),
    )


@flow.step(Voice.scare)
def scare(view: WesternView, character: int, too_far: tuple[int, ...] = ()) -> Page:
    fighter, beat = view.rules.own(character), view.state.beat
    if fighter.run_by_gm:
        view.secret()
    view.require(Scare(beat, character, 0))
    enemies = scarable(view.state, fighter)
    shouts = [
        view.do("western.button.metres", Scare(beat, character, m, too_far), metres=m)
        for m in (20, 40, EARSHOT)
    ]
    near = words.ticks(
        view, "western.button.hears", enemies, too_far, lambda off: go(Voice.scare, character, off)
    )
    hearing = [enemy.who for enemy in enemies if enemy.id not in too_far] or "—"
    return Page(
        [view.t("western.scare.title", who=fighter.who, enemies=hearing)],
        [*shouts, *(near if len(enemies) > 1 or too_far else [])],
    )
