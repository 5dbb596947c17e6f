"""A game from a file as the common rules see it."""

from collections.abc import Iterator

from rules.core import Command, changed, refuse
from rules.core.fields import check_room
from rules.core.game import Game, Option
from rules.core.limits import fold
from rules.custom.checks import CustomChecks, RollCalled
from rules.custom.fights import FIGHTS, GmsAttack, PassTurn, Strike, attacks_of, dismiss
from rules.custom.sheets import CustomFields, equip, filled
from rules.custom.skills import Skill, at_best, find_skill, key_of, rolls_of
from rules.custom.soundness import is_sound
from rules.custom.stage import CustomStage
from rules.custom.state import Custom, CustomMove, Sheet
from rules.custom.system import Ready, System
from rules.custom.turns import watch_fight


class CustomGame(Game[Custom, Sheet]):
    key = "custom"
    start = Custom()
    package = "rules.custom"
    fields, checks, fights = CustomFields(), CustomChecks(), FIGHTS
    stage = CustomStage()

    def new_character(self, move: CustomMove, name: str, archetype: int) -> Sheet:
        return Sheet(id=move.new_id(), name=name)

    def outfit(self, move: CustomMove, character: Sheet) -> None:
        system = move.state.system
        ready = ready_for(system, character.name, sum(not one.run_by_gm for one in move.characters))
        check_room(move, move.update(character.id, entries=filled(system, ready.entries)).entries)
        equip(move, character.id, ready)

    def bare(self, state: Custom) -> Custom:
        return Custom(system=state.system)

    def usual_dice(self, state: Custom) -> str:
        dice = rolls_of(state.system)[0].dice
        plain = dice[3:4] == ("d",) and all(isinstance(token, int) and token > 0 for token in dice[:2])
        return f"{dice[0]}d{dice[1]}" if plain else super().usual_dice(state)

    def options(self, state: Custom, character: Sheet) -> Iterator[Option]:
        def key(skill: Skill) -> str:
            return key_of(state.system, at_best(state, skill, character))

        checks = [check for check in state.prompts if character.id in check.waiting]
        keys = {one: key(skill) for one in {c.skill for c in checks} if (skill := find_skill(state, one))}
        for check in (check for check in checks if check.skill in keys):
            yield Option("called", RollCalled(character.id, keys[check.skill], 0, check.id), check.id)
        if character.id in FIGHTS.to_act(state):
            for skill in attacks_of(state, character)[:1]:
                for foe in FIGHTS.targets(state, character):
                    yield Option("attack", Strike(character.id, key(skill), 0, state.beat, foe.id), foe.id)
            yield Option("wait", PassTurn(state.beat, character.id))

    def routine(self, state: Custom) -> Command | None:
        due = [sheet for sheet in state.characters if sheet.id in FIGHTS.to_act(state)]
        if not due or state.prompts or not all(sheet.run_by_gm for sheet in due):
            return None
        return GmsAttack(state.beat) if any(attacks_of(state, one) for one in due) else PassTurn(state.beat)

    def check_house(self, state: Custom) -> None:
        if not is_sound(state):
            refuse("settled")

    def close_scene(self, move: CustomMove) -> None:
        if move.state.fight:
            FIGHTS.end(move, "")
        dismiss(move, standing_too=True)
        move.set(prompts=(), attempts=(), characters=tuple(changed(c, fallen=False) for c in move.characters))

    def settle(self, move: CustomMove) -> None:
        watch_fight(move)

    def without_secrets(self, state: Custom) -> Custom:
        return changed(state, attempts=tuple(one for one in state.attempts if not one.hidden))


def ready_for(system: System, name: str, turn: int) -> Ready:
    """The one of that name, or else they go round."""
    named = (one for one in system.heroes if fold(name) in (fold(one.name), fold(one.name).split()[0]))
    return next(named, system.heroes[turn % len(system.heroes)]) if system.heroes else Ready("")


CUSTOM = CustomGame()
