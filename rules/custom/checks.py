"""A check by the file's rolls: called by the GM, or a player's own."""

from typing import Any

from rules.core import Command, Who, by_id, limits, refuse, within
from rules.core.checks import Call, Check, Checks, answered
from rules.core.dice import Odds
from rules.core.fields import entry_of
from rules.custom import attempts
from rules.custom.effects import afford
from rules.custom.odds import chance
from rules.custom.skills import UNCHOSEN, Skill, at_best, find_skill, key_of, settled, skill_of
from rules.custom.state import Custom, CustomMove, Sheet, Terms
from rules.custom.terms import chosen, costs_of, plan_of, scope_of
from rules.custom.turns import spend_turn


class Try(Command):
    """A roll by a character's own hand."""

    character: int
    skill: str
    boosts: int

    def terms(self, move: CustomMove) -> Terms:
        raise NotImplementedError

    def promise(self, move: CustomMove) -> object:
        terms = self.terms(move)
        roll = skill_of(move.state, terms.skill).roll
        return terms, plan_of(move.state, terms), roll.boosts, roll.bands


class RollCalled(Try):
    prompt: int
    target: int = 0

    def terms(self, move: CustomMove) -> Terms:
        check = move.prompt(self.prompt, Check)
        called, skill = skill_of(move.state, check.skill), skill_of(move.state, self.skill or check.skill)
        if skill.roll is not called.roll or skill.fields[: len(called.fields)] != called.fields:
            refuse("custom.other_skill")
        skill = skill._replace(imposed=called.imposed)
        return terms_for(move, move.own(self.character), skill, self.boosts, check.difficulty, self.target)

    def play(self, move: CustomMove) -> None:
        terms, check = self.terms(move), move.prompt(self.prompt, Check)
        answered(move, check, self.character)
        attempts.make(move, move.character(self.character).who, terms, check=check.id, purpose=check.purpose)


class RollOwn(Try):
    """At the usual difficulty. On the character's turn in a fight, it is what they do with it."""

    purpose: str = ""
    target: int = 0

    def terms(self, move: CustomMove) -> Terms:
        skill = skill_of(move.state, self.skill)
        sheet = move.own(self.character)
        if not sheet.here:
            refuse("not_in_scene", name=sheet.name)
        # In a fight an attack is a `Strike`, which waits for its turn.
        if is_strike(move.state, skill):
            refuse("custom.not_your_turn", name=sheet.name)
        return terms_for(move, sheet, skill, self.boosts, skill.roll.usual, self.target)

    def play(self, move: CustomMove) -> None:
        terms, purpose = self.terms(move), limits.phrase(self.purpose)
        spend_turn(move, self.character)
        attempts.make(move, move.character(self.character).who, terms, purpose=purpose)


def terms_for(
    move: CustomMove, sheet: Sheet, skill: Skill, boosts: int, difficulty: int, target: int = 0
) -> Terms:
    """Refuses a roll that the sheet cannot make."""
    state, skill = move.state, settled(move.state, skill)
    if not sheet.can_be_asked:
        refuse("not_in_scene", name=sheet.name)
    if needs_target(_rollable(skill)) and not (target and move.character(target).can_be_asked):
        refuse("custom.attack_needs_target")
    for name in skill.fields:
        if not (sheet.run_by_gm or state.system.field(name) or entry_of(sheet, name)):
            refuse("custom.not_on_sheet", name=sheet.name, field=name)
    picked = within(boosts | skill.imposed, 0, 2 ** len(skill.roll.boosts) - 1)
    terms = Terms(sheet.id, key_of(state.system, skill._replace(imposed=0)), difficulty, picked, target)
    if any(boost.after for boost in chosen(skill.roll, picked)):
        refuse("settled")
    # The GM's own pay only from the tracks that they have.
    if (costs := costs_of(skill.roll, picked)) and (picked or not sheet.run_by_gm):
        afford(move, costs, sheet, scope_of(state, terms, skill))
    return terms


def is_strike(state: Custom, skill: Skill) -> bool:
    return bool(state.fight) and skill.roll.name in state.system.attacks and needs_target(skill)


def needs_target(skill: Skill) -> bool:
    roll = skill.roll
    effects = [effect for band in roll.bands for effect in band.effects]
    tokens = (*roll.dice, *(token for band in roll.bands for token in band.when))
    return any(effect.on_target for effect in effects) or any(str(token)[0] == "^" for token in tokens)


class CustomChecks(Checks):
    difficulties = (-999, 999)

    def has_skill(self, state: Custom, skill: str) -> bool:
        found = find_skill(state, skill)
        free = found and not any(boost.cost or boost.after for boost in chosen(found.roll, found.imposed))
        return bool(found and free and found.imposed < 2 ** len(found.roll.boosts))

    def difficulty_of(self, state: Custom, call: Call) -> int:
        roll = skill_of(state, call.skill).roll
        if call.difficulty is None or roll is UNCHOSEN:
            return call.difficulty or roll.usual
        named = [number for _, number in roll.difficulties]
        if not named:
            refuse("custom.no_difficulty", roll=roll.name)
        # Where it is only a number to reach, any will do.
        is_goal = not any(
            "$difficulty" in dice for dice in (roll.dice, *(side for _, side in roll.side_dice))
        )
        is_goal = is_goal and any(band.when[:2] == ("$total", "$difficulty") for band in roll.bands)
        return (
            call.difficulty if is_goal or len(named) == 1 else within(call.difficulty, min(named), max(named))
        )

    def able(self, state: Custom) -> list[Sheet]:
        return [sheet for sheet in state.characters if sheet.can_be_asked]

    def is_in_party(self, sheet: Sheet) -> bool:
        return sheet.here and not (sheet.run_by_gm or sheet.foe)

    def is_asked(self, move: CustomMove, check: Check, sheet: Sheet, *, hidden: bool) -> bool:
        if not sheet.can_be_asked:
            refuse("not_in_scene", name=sheet.name)
        asked = not (hidden or sheet.run_by_gm)
        if not asked:
            self._unasked(move, check, sheet)
        if (contest := move.story.contests.contest(check.id)) and not by_id(
            move.characters, contest.stakes.against
        ):
            _rollable(settled(move.state, skill_of(move.state, check.skill)))
        return asked

    def roll_unasked(self, move: CustomMove, check: Check, sheet: Sheet, *, hidden: bool) -> None:
        terms = self._unasked(move, check, sheet)
        attempts.make(
            move, sheet.who, terms, check=check.id, purpose=check.purpose, hidden=hidden or move.secret
        )

    def roll_for(self, move: CustomMove, check: Check, who: Who, bonus: int, *, hidden: bool) -> None:
        skill = skill_of(move.state, check.skill)
        skill = _rollable(at_best(move.state, skill, None))
        key = key_of(move.state.system, skill._replace(imposed=0))
        terms = Terms(who.id, key, check.difficulty, bonus=bonus)
        attempts.make(move, who, terms, check=check.id, purpose=check.purpose, hidden=hidden)

    def bonus_of(self, figure: Any) -> int:
        return int(figure.bonus)

    def odds(self, state: Custom, sheet: Sheet, skill: str, difficulty: int | None) -> Odds | None:
        found = find_skill(state, skill)
        if not found or not (found := settled(state, found)).whole or found.roll is UNCHOSEN:
            return None
        hardness = found.roll.usual if difficulty is None else difficulty
        return chance(plan_of(state, Terms(sheet.id, key_of(state.system, found), hardness, found.imposed)))

    def plain_roll(self, check: Check, sheet: Sheet) -> Command | None:
        return RollCalled(sheet.id, "", 0, check.id)

    def _unasked(self, move: CustomMove, check: Check, sheet: Sheet) -> Terms:
        skill = skill_of(move.state, check.skill)
        if sheet.run_by_gm:
            skill = at_best(move.state, skill, sheet) if skill.fields else skill
            # What the GM has called for the hero is no gift to the other side.
            skill = skill._replace(imposed=0) if move.story.contests.contest(check.id) else skill
        return terms_for(move, sheet, skill, 0, check.difficulty)


def _rollable(skill: Skill) -> Skill:
    if skill.roll is UNCHOSEN:
        refuse("custom.no_dice_yet")
    return skill if skill.whole else refuse("custom.which_field")
