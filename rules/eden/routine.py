"""The GM's part at a table that has none. It kills nobody, and takes no choice from a player."""

from rules.core import Command
from rules.core.fights import EndFight
from rules.eden.combat import EnemiesAttack
from rules.eden.deals import PriceDeal
from rules.eden.fate import Accept
from rules.eden.fights import FIGHTS
from rules.eden.prompts import Deal, Dying, EdenPrompt, Excess, Fate, Stalemate, Trauma
from rules.eden.rest import ChooseExcess
from rules.eden.state import OVERLOAD, Hero
from rules.eden.table import Eden
from rules.eden.wounds import ResolveDying, TakeTrauma

BARGAIN_PRICE = 3


def routine(state: Eden) -> Command | None:
    for prompt in state.prompts:
        if answer := _answer(state, prompt):
            return answer
    if state.fight and state.fight.side == "enemies" and not FIGHTS.left_open(state):
        return EnemiesAttack(state.fight.beat)
    return None


def _answer(state: Eden, prompt: EdenPrompt) -> Command | None:
    match prompt:
        case Fate() if not _has_player(state, prompt.who.id):
            return Accept(prompt.id)
        case Trauma() if not _has_player(state, prompt.who.id):
            return TakeTrauma(prompt.id)
        case Dying():
            return ResolveDying(prompt.id, saved=True)
        case Deal() if not prompt.priced_by_gm:
            stress = next(hero.stress for hero in state.characters if hero.id == prompt.who.id)
            return PriceDeal(prompt.id, min(prompt.price or BARGAIN_PRICE, OVERLOAD - stress))
        case Excess():
            return ChooseExcess(prompt.id)
        case Stalemate():
            return EndFight("defeat")
    return None


def _has_player(state: Eden, fighter_id: int) -> bool:
    one = state.fighter(fighter_id)
    return isinstance(one, Hero) and one.player is not None and one.presence != "away"
