"""Western in an adventure: its hardships, and the companion whom the narrator plays."""

from collections.abc import Sequence
from types import MappingProxyType

from rules.core import Command, Event, Who, within
from rules.core.fights import EndFight
from rules.core.refusal import Refused
from rules.core.script import Place
from rules.core.stage import Stage
from rules.core.tracks import MOST_AT_ONCE, AddStress
from rules.western.dice import Tested
from rules.western.field import LayField
from rules.western.grit import Rally, Take, meeting
from rules.western.ground import only_dodges
from rules.western.harm import HARMS, ReportHarm
from rules.western.menus import Basket
from rules.western.panic import CallPanicTest
from rules.western.prompts import Pick, Shop
from rules.western.sheets import ABILITIES
from rules.western.state import Fighter, Side
from rules.western.stress import Rest, update_wavering
from rules.western.table import Western, WesternMove
from rules.western.turn import outcome

# So far past their Character, a hero needs the companion more than the fight does.
_SHAKEN_BY = 4
_MOST_NICE = 6


class Heartened(Event):
    who: Who
    nice: int


class Hearten(Command):
    """Nice! that the story gives, and no roll."""

    character: int
    nice: int

    def play(self, move: WesternMove) -> None:
        move.gm_only()
        fighter = move.character(self.character)
        move.update(fighter.id, nice=fighter.nice + within(self.nice, 1, _MOST_NICE))
        move.tell(Heartened(fighter.audience, fighter.who, self.nice))


class WesternStage(Stage):
    hardships = MappingProxyType(
        {
            "stress": (-MOST_AT_ONCE, MOST_AT_ONCE),
            "wound": (1, 4),
            "panic": (0, 0),
            "rest": (0, 0),
            "nice": (1, _MOST_NICE),
        }
    )

    lasting = (*ABILITIES, "weapon")

    def improvements(self, move: WesternMove, sheet: Fighter) -> list[str]:
        return [key for key, field in ABILITIES.items() if getattr(sheet, key) < field.high]

    def improve(self, move: WesternMove, sheet: Fighter, key: str) -> int:
        now: int = getattr(sheet, key) + 1
        move.update(sheet.id, **{key: now})
        update_wavering(move, sheet)
        return now

    def deed_done(self, event: Event) -> bool | None:
        return event.passed if isinstance(event, Tested) and event.why == "plain" else None

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        match kind:
            case "stress":
                return [AddStress(hero, amount) for hero in heroes]
            case "wound":
                # Everyone sees it, so a wound each would cost a party far more stress than a lone hero.
                return [ReportHarm(heroes[0], HARMS[amount - 1])]
            case "nice":
                return [Hearten(hero, amount) for hero in heroes]
            case "panic":
                return [CallPanicTest(hero) for hero in heroes]
        return [Rest()]

    def lay_out(self, places: tuple[Place, ...]) -> Command:
        return LayField(places)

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
            return EndFight(beat=state.beat)
        if any("action" not in hero.done and not hero.panic for hero in heroes):
            return None
        free = (f for f in state.standing if not f.panic and "action" not in f.done)
        companion = next((fighter for fighter in free if _is_companion(state, fighter.id)), None)
        shaken = next(
            (h for h in heroes if _is_shaken(h) and companion and _reaches(state, companion, h)), None
        )
        return Rally(state.beat, companion.id, shaken.id) if companion and shaken else None


def _is_companion(state: Western, fighter_id: int) -> bool:
    return any(f.id == fighter_id and f.run_by_gm and f.side is Side.POSSE for f in state.characters)


def _reaches(state: Western, companion: Fighter, hero: Fighter) -> bool:
    try:
        meeting(state, companion, hero)
    except Refused:
        return False
    return companion.gait(state.turn) != "jog" and not only_dodges(state, companion)


def _is_shaken(hero: Fighter) -> bool:
    return bool(hero.panic) or (hero.stress >= hero.character + _SHAKEN_BY and not hero.adrenaline)
