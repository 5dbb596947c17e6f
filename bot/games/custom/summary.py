"""How a game's file was read, and how it differs from the rules that a table has."""

from collections.abc import Iterator, Mapping

from bot.games.custom import words
from bot.games.custom.format.reading import GameFile, sample
from bot.ui import Html, joined
from bot.ui.texts import Texts
from bot.ui.view import percent
from rules.core.limits import fold
from rules.custom.attempts import goal_of
from rules.custom.odds import chance, chances
from rules.custom.skills import skill_of
from rules.custom.system import System
from rules.custom.terms import plan_of


def summary(t: Texts, read: GameFile) -> Iterator[Html]:
    """Each roll is as the first ready character would make it, so that its author can check the odds."""
    system = read.system
    yield t("custom.sound", title=system.title)
    listed = {
        "fields": [field.name for field in system.fields],
        "heroes": [one.name for one in system.heroes],
        "foes": [one.name for one in system.foes],
        "triggers": list(dict.fromkeys(one.field for one in system.triggers)),
        "attacks": list(system.attacks),
        "panic": [system.panic] * bool(system.panic),
        "tables": list(read.tables[:30]),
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
    if moved:
        lines.append(t("custom.changes.renamed", names=[f"{old} → {new}" for old, new in moved.items()]))
    for (what, before), after in zip(_parts(was).items(), _parts(now).values(), strict=True):
        apart = (*moved, *moved.values()) if what == "fields" else ()
        differing = {
            "added": [name for name in after if name not in before and name not in apart],
            "changed": [name for name in after if before.get(name, after[name]) != after[name]],
            "dropped": [name for name in before if name not in after and name not in apart],
        }
        lines += [
            t(f"custom.changes.{how}", what=what, names=names) for how, names in differing.items() if names
        ]
    if (was.order, was.initiative, was.attacks) != (now.order, now.initiative, now.attacks):
        lines.append(t("custom.changes.fight"))
    return lines or [t("custom.changes.none")]


def _parts(system: System) -> dict[str, Mapping[str, object]]:
    return {
        "fields": {field.name: field for field in system.fields},
        "rolls": {roll.name: roll for roll in system.rolls},
        "triggers": {
            one.field: [t for t in system.triggers if t.field == one.field] for one in system.triggers
        },
        "heroes": {one.name: one for one in system.heroes},
        "foes": {one.name: one for one in system.foes},
        "words": dict(system.words),
    }
