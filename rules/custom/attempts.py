"""Making a roll, judging it, and bringing about its outcome in a way that can be taken back."""

from typing import Literal

from rules.core import GM, TABLE, Event, Who, by_id, changed
from rules.core.events import Score
from rules.core.fields import entry_of
from rules.core.formula import Result
from rules.core.table import SheetEntry
from rules.custom.amounts import Scope, throw, value_of
from rules.custom.effects import Rose, bring, write
from rules.custom.odds import Plan, facts_of
from rules.custom.skills import Skill, settled, skill_of
from rules.custom.state import ATTEMPTS_KEPT, Attempt, Change, CustomMove, Sheet, Terms
from rules.custom.system import Band, RollRule
from rules.custom.terms import chosen, costs_of, knowing, plan_of, scope_of

How = Literal["rolled", "amended", "boosted"]


class Tested(Event, kw_only=True):
    who: Who
    attempt: int
    roll: str
    fields: tuple[str, ...] = ()
    # The roll leaves no choice of them.
    fixed: bool = False
    thrown: tuple[Result, ...]
    side_dice: tuple[str, ...] = ()
    spare: tuple[Result, ...] = ()
    added: int = 0
    # What the total was set against: a difficulty, the target's defence or the field itself.
    goal: int | None = None
    under: bool = False
    band: str = ""
    text: str = ""
    success: bool | None = None
    # What decides a contest.
    points: int = 0
    check: int = 0
    purpose: str = ""
    target: Who | None = None
    boosts: tuple[str, ...] = ()
    how: How = "rolled"

    revealable = True

    @property
    def amendable(self) -> int:
        return self.attempt

    @property
    def score(self) -> Score | None:
        return Score(self.check, self.who, self.points, bool(self.success)) if self.check else None


def make(
    move: CustomMove, who: Who, terms: Terms, *, check: int = 0, purpose: str = "", hidden: bool = False
) -> None:
    """It is rolled by the sheet as it was before its price is paid."""
    # A trial move ends here: nothing below refuses, and a roll that has come to no dice would not end it.
    _ = move.dice
    plan, skill = plan_of(move.state, terms), skill_of(move.state, terms.skill)
    scope = scope_of(move.state, terms, skill)
    thrown, spare = cast(move, plan, who.id, hidden=hidden)
    attempt = Attempt(
        id=move.new_id(), name=who.name, terms=terms, whens=plan.whens, thrown=thrown, spare=spare, band=-1,
        check=check, purpose=purpose, hidden=hidden, contest=bool(move.story.contests.contest(check)),
    )  # fmt: skip
    attempt = judged(attempt)
    tell(move, attempt, "rolled")
    bring(move, costs_of(skill.roll, terms.boosts), who.id, terms.target, scope, skill.roll.name)
    keep(move, attempt if hidden else enforced(move, attempt))


def cast(
    move: CustomMove, plan: Plan, roller: int, *, hidden: bool
) -> tuple[tuple[Result, ...], tuple[Result, ...]]:
    """The throw that counts, and the other if there are two."""
    player = sheet.player if (sheet := by_id(move.characters, roller)) else None

    def once() -> tuple[Result, ...]:
        return tuple(
            throw(dice, lambda count, sides: move.throw(count, sides, hidden=hidden, player=player))
            for dice in plan.dice
        )

    def worth(thrown: tuple[Result, ...]) -> tuple[bool, int, int]:
        return plan.worth(plan.band(facts_of(thrown, plan.whens)), thrown[0].total)

    if not plan.twice:
        return once(), ()
    counted, other = sorted((once(), once()), key=worth, reverse=plan.twice > 0)
    return counted, other


def judged(attempt: Attempt) -> Attempt:
    facts = facts_of(attempt.thrown, attempt.whens, attempt.added)
    return changed(attempt, band=Plan((), attempt.whens, ()).band(facts), ruled=False)


def tell(move: CustomMove, attempt: Attempt, how: How) -> None:
    terms, skill = attempt.terms, skill_of(move.state, attempt.terms.skill)
    roll, band, target = skill.roll, band_of(skill.roll, attempt), by_id(move.characters, terms.target)
    total = attempt.thrown[0].total + attempt.added
    # Where a lower total is better, the sides of a contest compare their degrees of success.
    degree = sum(bool(one.success) for one in roll.bands[attempt.band :]) if band.success else 0
    moot = attempt.contest and not roll.under
    move.tell(
        Tested(
            to=GM if attempt.hidden else TABLE, who=Who(terms.character, attempt.name), attempt=attempt.id,
            roll="" if skill.fields and roll is move.state.system.rolls[0] else roll.name,
            fixed=roll is not move.state.system.rolls[0] and settled(move.state, Skill(roll)).whole,
            fields=skill.fields, thrown=attempt.thrown, side_dice=tuple(name for name, _ in roll.side_dice),
            spare=attempt.spare, added=attempt.added, goal=None if moot else goal_of(roll, attempt.whens),
            under=roll.under, band="" if moot else band.name, text="" if attempt.contest else band.text,
            success=None if moot else band.success, points=degree if roll.under else total,
            check=attempt.check, purpose=attempt.purpose, target=target.who if target else None,
            boosts=tuple(boost.name for boost in chosen(roll, terms.boosts)), how=how,
        )
    )  # fmt: skip


def goal_of(roll: RollRule, whens: tuple[tuple[int | str, ...], ...]) -> int | None:
    """The number that the total must come to, if the last of the successes asks for no more than that."""
    last = next((when for when, band in zip(whens[::-1], roll.bands[::-1], strict=True) if band.success), ())
    if last[:1] != ("$total",) or last[-1] not in (("<=", "<") if roll.under else (">=", ">")):
        return None
    if any(isinstance(token, str) and token[0] in "$#%" for token in last[1:]):
        return None
    return value_of(last[1:-1]) + {">": 1, "<": -1}.get(str(last[-1]), 0)


def band_of(roll: RollRule, attempt: Attempt) -> Band:
    return roll.bands[attempt.band] if attempt.band >= 0 else Band("", ())


def scope_after(move: CustomMove, attempt: Attempt) -> Scope:
    skill = skill_of(move.state, attempt.terms.skill)
    amounts = [effect.amount for band in skill.roll.bands for effect in band.effects]
    facts = facts_of(attempt.thrown, amounts, attempt.added)
    return knowing(scope_of(move.state, attempt.terms, skill), facts)


def enforced(move: CustomMove, attempt: Attempt) -> Attempt:
    """A contest has a winner, and no outcome of its own."""
    terms, before = attempt.terms, move.state
    band = band_of(skill_of(before, terms.skill).roll, attempt)
    if attempt.contest or not band.effects:
        return changed(attempt, enforced=True)
    bring(move, band.effects, terms.character, terms.target, scope_after(move, attempt), band.name)
    changes = (_change(was, move.character(was.id)) for was in before.characters)
    asked = tuple(check.id for check in move.state.prompts if check not in before.prompts)
    return changed(attempt, enforced=True, changes=tuple(filter(None, changes)), asked=asked)


def taken_back(move: CustomMove, attempt: Attempt) -> Attempt:
    """By as much as it changed, so that what has happened to the sheet since stays."""
    for prompt in attempt.asked:
        move.close(prompt)
    for change in (change for change in attempt.changes if by_id(move.characters, change.character)):
        for was, then in change.entries:
            sheet = move.character(change.character)
            if (now := entry_of(sheet, was.name)) and (back := _back(move, was, then, now)) != now:
                write(move, sheet, back)
        sheet = move.character(change.character)
        replaced = sheet.presence == "gone" and changed(move.table, state=move.state).character_of(
            sheet.player or 0
        )
        if change.presence and sheet.presence != "away" and not (replaced and not sheet.companion):
            move.update(sheet.id, presence=change.presence, fallen=change.presence == "out")
            if change.presence == "here" and not sheet.here:
                move.tell(Rose(TABLE, sheet.who))
                move.set(fight=move.state.fight or move.state.last_fight)
    return changed(attempt, enforced=False, changes=(), asked=())


def keep(move: CustomMove, attempt: Attempt) -> None:
    kept = {one.id: one for one in (*move.state.attempts, attempt)}
    move.set(attempts=tuple(kept.values())[-ATTEMPTS_KEPT:])


def _change(was: Sheet, now: Sheet) -> Change | None:
    if was is now:
        return None
    entries = tuple(pair for pair in zip(was.entries, now.entries, strict=True) if pair[0] != pair[1])
    return Change(was.id, entries, was.presence if was.presence != now.presence else None)


def _back(move: CustomMove, was: SheetEntry, then: SheetEntry, now: SheetEntry) -> SheetEntry:
    if now == then:
        return was
    if was.value is None or then.value is None or now.value is None:
        return now
    field = move.game.fields.of_entry(move.state, now)
    return SheetEntry(
        now.name, min(max(now.value + was.value - then.value, field.low), field.high), now.top, now.text
    )
