"""Western as the common rules see it."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from rules.core import changed, refuse
from rules.core.game import Game
from rules.western import targets, volley
from rules.western.adrenaline import come_down
from rules.western.checks import WesternChecks
from rules.western.compelled import watch_field
from rules.western.dice import dice_for_tests
from rules.western.field import check_field
from rules.western.grit import watch_shops
from rules.western.harm import watch_alone, watch_fallen
from rules.western.options import options
from rules.western.panic import watch_panic
from rules.western.routine import routine
from rules.western.sheets import WesternFields, new_fighter
from rules.western.stage import WesternStage
from rules.western.state import Fighter, House, Side
from rules.western.stress import STRESS
from rules.western.table import Western, WesternMove
from rules.western.turn import WesternFights, end_fight
from rules.western.upgrades import upgrade

HOUSE_LIMITS = {
    "attribute": (1, 20),
    "grit": (0, 10),
    "target": (5, 40),
    "mid_from": (3, 40),
    "high_from": (3, 40),
    **dict.fromkeys(("walk", "jog", "sprint", "close_range"), (1, 40)),
    **dict.fromkeys(("long_range", "far_range", "usual_distance", "leave_beyond"), (1, 99)),
    **{f"{term}_penalty": (0, 10) for term in ("jog", "long", "far", "cover", "low", "dodge")},
    "close_bonus": (0, 10),
    **{f"{band}_{token}": (0, 8) for band in ("low", "mid", "high") for token in ("nice", "damnit")},
}


class WesternGame(Game[Western, Fighter]):
    key = "western"
    start = Western()
    package = "rules.western"
    fields, stress, checks, fights = WesternFields(), STRESS, WesternChecks(), WesternFights()
    house_limits = HOUSE_LIMITS
    stage = WesternStage()

    def new_character(self, move: WesternMove, name: str, archetype: int) -> Fighter:
        return new_fighter(move, name)

    def figures(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {"near_miss": house.target - 1}

    def usual_dice(self, state: Western) -> str:
        return "{}d{}".format(*dice_for_tests(state.house))

    options, routine, upgrade = staticmethod(options), staticmethod(routine), staticmethod(upgrade)

    def check_house(self, state: Western) -> None:
        if state.house.mid_from >= state.house.high_from:
            refuse("bands_overlap")
        house = state.house
        if not (
            house.walk < house.jog < house.sprint and house.close_range < house.long_range < house.far_range
        ):
            refuse("western.metres_overlap")
        check_field(state.field)

    def withdraw(self, move: WesternMove, character: Fighter) -> None:
        move.set(volley=None)
        watch_fallen(move)

    def close_scene(self, move: WesternMove) -> None:
        end_fight(move)
        # The GM's dead are buried, and living foes wait in the wings.
        cast = tuple(f for f in move.characters if not (f.run_by_gm and f.presence == "gone"))
        move.set(characters=cast, prompts=(), verdicts=(), volley=None, field=())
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
        watch_field(move)
        # A run may have taken somebody off the field.
        watch_fallen(move)
        watch_shops(move)
        watch_alone(move)
        targets.watch_targets(move)
        volley.watch_volley(move)

    def without_secrets(self, state: Western) -> Western:
        return changed(state, verdicts=(), volley=None, replayed=())


WESTERN = WesternGame()
