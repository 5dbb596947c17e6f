"""Western in an adventure: its hardships, and the companion whom the narrator plays."""

from collections.abc import Sequence
from types import MappingProxyType

from rules.core.adventure.script import Opponent, Trial
from rules.core.adventure.stage import Stage
from rules.core.dice import Odds
from rules.core.move import Command
from rules.western.actions import MODIFIER
from rules.western.dice import open_odds
from rules.western.grit import Rally, Take
from rules.western.harm import HARMS, ReportHarm
from rules.western.menus import Basket
from rules.western.panic import CallPanicTest
from rules.western.prompts import Pick, Shop
from rules.western.sheets import AddGang, Recruit
from rules.western.state import ATTRIBUTES, Fighter, Side
from rules.western.stress import MOST_AT_ONCE, AddStress, Rest
from rules.western.table import Western, WesternMove
from rules.western.turn import EndFight, StartFight, outcome

# So far past their Character, a hero needs the companion more than the fight does.
_SHAKEN_BY = 4


class WesternStage(Stage):
    hardships = MappingProxyType(
        {"stress": (-MOST_AT_ONCE, MOST_AT_ONCE), "wound": (1, 4), "panic": (0, 0), "rest": (0, 0)}
    )
    difficulties = (-MODIFIER, MODIFIER)

    def opponents(self, command: AddGang) -> tuple[Opponent, ...]:
        return tuple(
            Opponent(one.name, one.values | ({"ally": 1} if one.side is Side.POSSE else {}))
            for one in command.recruits
        )

    def muster(self, opponents: Sequence[Opponent]) -> AddGang:
        return AddGang(tuple(map(_recruit, opponents)))

    def start_fight(self, move: WesternMove) -> None:
        if not move.state.fight:
            StartFight().play(move)

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        match kind:
            case "stress":
                return [AddStress(hero, amount) for hero in heroes]
            case "wound":
                # Everyone sees it, so a wound each would cost a party far more stress than a lone hero.
                return [ReportHarm(heroes[0], HARMS[amount - 1])]
            case "panic":
                return [CallPanicTest(hero) for hero in heroes]
        return [Rest()]

    def odds(self, state: Western, hero: Fighter, trial: Trial) -> Odds | None:
        attribute = next((one for one in ATTRIBUTES if one == trial.skill), None)
        return open_odds(state, hero, attribute, trial.difficulty or 0) if attribute else None

    def routine(self, state: Western) -> Command | None:
        for shop in state.prompts:
            if isinstance(shop, Shop) and shop.ally and _is_companion(state, shop.who.id):
                offered = Basket(state, shop).options()
                helpful = [pick for pick in (Pick("end_panic"), Pick("more")) if pick in offered]
                return Take(shop.id, helpful[0].item) if helpful else None
        if not state.fight or state.prompts or outcome(state) is not None:
            return None
        heroes = [fighter for fighter in state.standing if fighter.player]
        if not heroes:
            return EndFight(state.beat)
        if any("action" not in hero.done and not hero.panic for hero in heroes):
            return None
        free = (f for f in state.standing if not f.panic and "action" not in f.done)
        companion = next((fighter for fighter in free if _is_companion(state, fighter.id)), None)
        shaken = next(filter(_is_shaken, heroes), None)
        return Rally(state.beat, companion.id, shaken.id) if companion and shaken else None


def _is_companion(state: Western, fighter_id: int) -> bool:
    return any(f.id == fighter_id and f.run_by_gm and f.side is Side.POSSE for f in state.characters)


def _is_shaken(hero: Fighter) -> bool:
    return bool(hero.panic) or (hero.stress >= hero.character + _SHAKEN_BY and not hero.adrenaline)


def _recruit(opponent: Opponent) -> Recruit:
    values = dict(opponent.values)
    return Recruit(opponent.name, Side.POSSE if values.pop("ally", 0) else Side.FOES, values)
