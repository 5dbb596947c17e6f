"""Eden in an adventure: its hardships, and the companion whom the narrator plays."""

from collections.abc import Sequence
from types import MappingProxyType

from rules.core import Command, Event
from rules.core.fights import EndFight
from rules.core.stage import Stage
from rules.core.tracks import AddStress
from rules.eden import turn
from rules.eden.attempts import Checked
from rules.eden.combat import Attack
from rules.eden.deals import DEAREST, StrikeDeal
from rules.eden.dice import succeeds
from rules.eden.fate import Announce, Cover
from rules.eden.overload import Decide
from rules.eden.pressure import DIFFICULTIES, CallPressure
from rules.eden.prompts import Fate, Overload
from rules.eden.rest import Rest
from rules.eden.state import AGILITY, OVERLOAD, SKILLS, Hero, Wound
from rules.eden.table import Eden, EdenMove
from rules.eden.wounds import heal


class PatchUp(Command):
    """With no GM there is no clinic, and a hero who cannot act would have nothing left to play."""

    character: int

    def play(self, move: EdenMove) -> None:
        move.gm_only()
        heal(move, move.character(self.character), Wound.MEDIUM)


class EdenStage(Stage):
    hardships = MappingProxyType(
        {
            "stress": (-OVERLOAD, OVERLOAD),
            "wound": (Wound.LIGHT, Wound.MORTAL),
            "pressure": (DIFFICULTIES[0], DIFFICULTIES[-1]),
            "rest": (0, 1),
            **{kind: (1, dearest) for kind, dearest in DEAREST.items()},
        }
    )

    lasting = ("skills", "set_attributes", "traumas", "ptsd", "rehabilitated", "vice")

    def improvements(self, move: EdenMove, sheet: Hero) -> list[str]:
        return [str(skill) for skill in SKILLS if skill not in sheet.skills]

    def improve(self, move: EdenMove, sheet: Hero, key: str) -> None:
        move.update(sheet.id, skills=tuple(sorted((*sheet.skills, int(key)))))

    def hardship(self, kind: str, amount: int, heroes: Sequence[int]) -> Sequence[Command]:
        match kind:
            case "stress":
                return [AddStress(hero, amount) for hero in heroes]
            case "wound":
                return [Announce(hero, Wound(amount)) for hero in heroes]
            case "pressure":
                return [CallPressure(amount, tuple(heroes))]
            case "flashback" | "bargain":
                return [StrikeDeal(hero, kind, amount) for hero in heroes]
        return [Rest(long=bool(amount))]

    def can_pay(self, sheet: Hero, stress: int) -> bool:
        return sheet.conscious and sheet.stress + stress < OVERLOAD

    def deed_done(self, event: Event) -> bool | None:
        if isinstance(event, Checked) and event.purpose == "check" and not event.amended:
            return succeeds(event.terms, event.faces)
        return None

    def routine(self, state: Eden) -> Command | None:
        players = {hero.id for hero in state.characters if hero.player}
        for prompt in state.prompts:
            if isinstance(prompt, Overload) and not players.intersection(prompt.awaited):
                return Decide(prompt.id, "asylum" if prompt.second else prompt.proposal or "rehab")
        if state.fight:
            return _in_a_fight(state, players)
        laid_up = (hero for hero in state.characters if hero.wound >= Wound.HEAVY and hero.presence != "gone")
        return None if state.prompts else next((PatchUp(hero.id) for hero in laid_up), None)


def _in_a_fight(state: Eden, players: set[int]) -> Command | None:
    """The companion strikes after the heroes, and while unhurt takes a blow that was meant for one."""
    assert state.fight
    companion = next((hero for hero in state.characters if hero.run_by_gm and hero.can_act), None)
    if companion and not (companion.wound or state.fates_of(companion.id)):
        for fate in state.prompts:
            if isinstance(fate, Fate) and fate.who.id in players and not (fate.covered or fate.resisted):
                return Cover(fate.id, companion.id)
    if state.prompts:
        return None
    able = {hero.id for hero in turn.able(state, "heroes")} & players
    if not able:
        return EndFight("defeat")
    acted = set(state.fight.acted)
    if companion and state.fight.side == "heroes" and able <= acted and companion.id not in acted:
        return Attack(state.fight.beat, companion.id, AGILITY if AGILITY in companion.skills else None)
    return None
