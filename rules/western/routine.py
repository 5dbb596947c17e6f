"""What the bot does in the GM's place at a table that has none."""

from rules.core import Command
from rules.core.checks import Check
from rules.core.fields import SetValue
from rules.core.fights import EndFight
from rules.western.adrenaline import EndAdrenaline
from rules.western.checks import RollTest
from rules.western.grit import Checkout, Take
from rules.western.harm import NameWound, ReportAlone
from rules.western.menus import Basket
from rules.western.panic import AnswerCornered
from rules.western.prompts import Alone, Choice, Cornered, Dilemma, Hit, Shop, WesternPrompt
from rules.western.side import PlaySide, unplayed
from rules.western.situations import Face
from rules.western.state import Fighter
from rules.western.table import Western
from rules.western.turn import EndTurn, outcome


def routine(state: Western) -> Command | None:
    answers = (_answer(state, prompt) for prompt in state.prompts)
    recoveries = (_recovery(state, fighter) for fighter in state.characters if fighter.here)
    return next(filter(None, (*answers, *recoveries)), None) or (_fight(state) if state.fight else None)


def _answer(state: Western, prompt: WesternPrompt) -> Command | None:
    """A hit is a medium wound. The GM's people take the test rather than the stress, and surrender."""
    gms = [f.id for f in state.characters if f.run_by_gm and f.id in prompt.awaited]
    match prompt:
        case Hit():
            return NameWound(prompt.id, "medium")
        case Alone():
            return ReportAlone(prompt.who.id)
        case Dilemma() if gms:
            return Face(prompt.id, take_stress=False)
        case Cornered() if gms:
            return AnswerCornered(prompt.id, surrender=True)
        case Check() if gms:
            return RollTest(prompt.id, gms[0], "character")
        case Shop() if gms:
            basket = Basket(state, prompt)
            owed = next((pick for pick in basket.options() if basket.menu[pick.item].damnit), None)
            return Take(prompt.id, owed.item, owed.target) if owed else Checkout(prompt.id)
    return None


def _recovery(state: Western, fighter: Fighter) -> Command | None:
    """Outside a fight, time heals."""
    if state.fight:
        return None
    if fighter.knocked_out and not fighter.run_by_gm:
        return SetValue(fighter.id, "knocked_out", 0)
    if fighter.adrenaline:
        return EndAdrenaline(fighter.id)
    return SetValue(fighter.id, "panic", 0) if fighter.panic else None


def _fight(state: Western) -> Command | None:
    heroes = [fighter for fighter in state.standing if not (fighter.run_by_gm or fighter.panic)]
    if outcome(state) is not None:
        return EndFight(beat=state.beat)
    if any(isinstance(p, Choice) for p in state.prompts) or any("action" not in f.done for f in heroes):
        return None
    return PlaySide(state.beat) if unplayed(state) else EndTurn(state.beat)
