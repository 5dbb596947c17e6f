"""How a game's file was read, and how it differs from the rules that a table has."""

from collections.abc import Iterator, Mapping

from bot.games.custom import words
from bot.games.custom.format.reading import GameFile, sample
from bot.ui import Html, joined, short
from bot.ui.texts import Texts, strip
from bot.ui.view import percent
from rules.core.limits import fold
from rules.custom.attempts import goal_of
from rules.custom.odds import chance, chances
from rules.custom.skills import skill_of
from rules.custom.system import System, Trigger
from rules.custom.terms import plan_of

_MOST_LISTED = 30


def warnings(t: Texts, read: GameFile) -> list[Html]:
    system = read.system
    lines = [t("custom.prose", line=line, piece=piece) for line, piece in read.prose[:_MOST_LISTED]]
    brought = [
        *(one.effects for one in system.triggers),
        *(b.effects for roll in system.rolls for b in roll.bands),
    ]
    fells = any(effect.kind in ("out", "dead") for effects in brought for effect in effects)
    return lines + [t("custom.nobody_falls")] * bool(system.attacks and not fells)


def _trigger(t: Texts, trigger: Trigger) -> str:
    brings = strip(joined(words.effects(t, trigger.effects, lambda _: None), ", "))
    return f"{trigger.written} ({brings})" if brings else trigger.written


def summary(t: Texts, read: GameFile) -> Iterator[Html]:
    """Each roll is as the first ready character would make it, so that its author can check the odds."""
    system = read.system
    yield t("custom.sound", title=system.title)
    yield from warnings(t, read)
    listed = {
        "fields": [field.name for field in system.fields],
        "heroes": [one.name for one in system.heroes],
        "foes": [one.name for one in system.foes],
        "triggers": [_trigger(t, one) for one in system.triggers],
        "attacks": list(system.attacks),
        "panic": [system.panic] * bool(system.panic),
        "tables": list(read.tables[:_MOST_LISTED]),
        "book": [short(title, 30) for title in read.chapters[:_MOST_LISTED]],
        "words": [name for name, _ in system.words],
    }
    yield from (t("custom.listed", what=what, names=names) for what, names in listed.items() if names)
    yield t("custom.order", order=system.order)
    if system.rolls:
        yield t("custom.samples", name=system.heroes[0].name) if system.heroes else t("custom.samples.blank")
    for roll in system.rolls:
        state, terms = sample(system, roll)
        plan, fields = plan_of(state, terms), " + ".join(skill_of(state, terms.skill).fields)
        odds, each = chance(plan), chances(plan)
        line = [
            t("custom.sample", name=roll.name),
            fields if fields != roll.name else None,
            words.terms_line(t, roll, plan),
            words.goal(t, goal_of(roll, plan.whens), roll.under),
            t("custom.sample_odds", odds=percent(odds)) if odds else None,
        ]
        bands = joined(f"{band.name} {percent(odds)}" for band, odds in zip(roll.bands, each, strict=False))
        yield joined([joined(line), t("custom.outlook", list=bands) if each else t("custom.no_odds")], "\n")


def changes(t: Texts, was: System, now: System) -> list[Html]:
    lines = []
    renamed = {
        fold(alias): field.name
        for field in now.fields
        if not was.field(field.name)
        for alias in field.aliases
    }
    moved = {
        one.name: renamed[fold(one.name)]
        for one in was.fields
        if fold(one.name) in renamed and not now.field(one.name)
    }
    for one in (one for one in was.fields if not now.field(one.name)):
        older = (field for field in map(now.field, one.aliases) if field and not was.field(field.name))
        for field in older:
            moved.setdefault(one.name, field.name)
    if moved:
        lines.append(t("custom.changes.renamed", names=[f"{old} → {new}" for old, new in moved.items()]))
    for (what, before), after in zip(_parts(t, was).items(), _parts(t, now).values(), strict=True):
        apart = (*moved, *moved.values()) if what == "fields" else ()
        differing = {
            "added": [name for name in after if name not in before and name not in apart],
            "changed": [name for name in after if before.get(name, after[name]) != after[name]],
            "dropped": [name for name in before if name not in after and name not in apart],
        }
        lines += [
            t(f"custom.changes.{how}", what=what, names=names) for how, names in differing.items() if names
        ]
    gone = [one.name for one in was.fields if not now.field(one.name) and one.name not in moved]
    if gone and any(not was.field(one.name) and one.name not in moved.values() for one in now.fields):
        lines.append(t("custom.changes.if_renamed", name=gone[0]))
    if (was.order, was.initiative, was.lowest_first) != (now.order, now.initiative, now.lowest_first):
        lines.append(t("custom.changes.fight"))
    return lines or [t("custom.changes.none")]


def _parts(t: Texts, system: System) -> dict[str, Mapping[str, object]]:
    return {
        "fields": {field.name: field for field in system.fields},
        "rolls": {roll.name: roll for roll in system.rolls},
        "triggers": {_trigger(t, one): one.text for one in system.triggers},
        "attacks": dict.fromkeys(system.attacks),
        "heroes": {one.name: one for one in system.heroes},
        "foes": {one.name: one for one in system.foes},
        "words": dict(system.words),
    }
