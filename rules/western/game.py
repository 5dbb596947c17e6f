"""Western as the common rules see it."""

from rules.core.cast import SetPresence
from rules.core.checks import Call
from rules.core.data import changed
from rules.core.events import Who
from rules.core.game import Game
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western import (
    actions,
    adrenaline,
    checks,
    dice,
    grit,
    harm,
    panic,
    sheets,
    side,
    situations,
    stress,
    table,
    targets,
    turn,
    voice,
    volley,
)
from rules.western.adrenaline import come_down
from rules.western.dice import dice_for_tests
from rules.western.grit import watch_shops
from rules.western.harm import watch_alone, watch_fallen
from rules.western.panic import watch_panic
from rules.western.routine import routine
from rules.western.sheets import CONDITION, COUNTERS, VALUES, new_fighter, value_of
from rules.western.stage import WesternStage
from rules.western.state import ATTRIBUTES, Fighter, House, Side
from rules.western.table import Western, WesternMove
from rules.western.turn import end_fight

HOUSE_LIMITS = {
    "attribute": (1, 20),
    "grit": (0, 10),
    "target": (5, 40),
    "mid_from": (3, 40),
    "high_from": (3, 40),
    **{f"{band}_{token}": (0, 8) for band in ("low", "mid", "high") for token in ("nice", "damnit")},
}


class WesternGame(Game[Western, Fighter]):
    key = "western"
    start = Western(
        house=House(shots_wound=True, fighters_fall=True, shots_spend_damnit=True, own_panic_tests=True)
    )
    mechanics = (
        actions, adrenaline, checks, dice, grit, harm, panic, sheets, side, situations, stress, table,
        targets, turn, voice, volley,
    )  # fmt: skip
    house_limits = HOUSE_LIMITS
    stage = WesternStage()

    def new_character(self, move: WesternMove, name: str, archetype: int) -> Fighter:
        return new_fighter(move, name)

    def usual_dice(self, state: Western) -> str:
        return "{}d{}".format(*dice_for_tests(state.house))

    def call_check(self, move: WesternMove, call: Call) -> int:
        return checks.call_check(move, call)

    def roll_for(self, move: WesternMove, check: int, call: Call, who: Who, bonus: int) -> None:
        checks.roll_for(move, check, call, who, bonus)

    def enlist(self, move: WesternMove, name: str, bonus: int) -> None:
        """A sheet that the GM has under this name is theirs, with its wounds."""
        known = next((f for f in move.characters if f.name == name and f.run_by_gm), None)
        if known and known.here and move.state.fight:
            refuse("fighting_already", name=name)
        if known and not known.here:
            SetPresence(known.id, "here").play(move)
        if not known:
            values: dict[str, int] = dict.fromkeys(ATTRIBUTES, max(move.state.house.attribute + bonus, 1))
            sheets.AddGang((sheets.Recruit(name, Side.FOES, values),)).play(move)
        if not move.state.fight:
            turn.StartFight().play(move)

    def routine(self, state: Western) -> Command | None:
        return routine(state)

    def check_house(self, state: Western) -> None:
        if state.house.mid_from >= state.house.high_from:
            refuse("bands_overlap")

    def is_sound(self, character: Fighter) -> bool:
        # Play can take stress and tokens past what the GM may type.
        grows = (*COUNTERS, *CONDITION)
        return all(
            low <= value_of(character, value) <= (10_000 if value in grows else high)
            for value, (low, high) in VALUES.items()
        )

    def withdraw(self, move: WesternMove, character: Fighter) -> None:
        move.set(volley=None)
        watch_fallen(move)

    def close_scene(self, move: WesternMove) -> None:
        end_fight(move)
        # The GM's dead are buried, and living foes wait in the wings.
        cast = tuple(f for f in move.characters if not (f.run_by_gm and f.presence == "gone"))
        move.set(characters=cast, prompts=(), verdicts=(), volley=None)
        for fighter in cast:
            move.update(fighter.id, nice=0, damnit=0, unafraid=())
            if fighter.run_by_gm and fighter.side is Side.FOES:
                move.update(fighter.id, presence="away")

    def settle(self, move: WesternMove) -> None:
        # With no turns to wait for, the price of adrenaline is due at once.
        if not move.state.fight:
            come_down(move)
        watch_fallen(move)
        watch_panic(move)
        watch_shops(move)
        watch_alone(move)
        checks.watch_checks(move)
        targets.watch_targets(move)
        volley.watch_volley(move)

    def without_secrets(self, state: Western) -> Western:
        return changed(state, verdicts=(), volley=None, replayed=())

    def to_act(self, state: Western) -> tuple[int, ...] | None:
        if not state.fight:
            return None
        return tuple(f.id for f in state.standing if "action" not in f.done and not f.panic)

    def turn(self, state: Western) -> int:
        return state.beat


WESTERN = WesternGame()
