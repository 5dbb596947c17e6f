"""A script's parts in words: for a player's button, and for the GM's eyes."""

from collections.abc import Iterable, Sequence

from bot.features.adventures.format.reading import Faulty, worded
from bot.features.adventures.format.scenes import Slip
from bot.features.checks.terms import difficulties, skills
from bot.features.story.items import with_count
from bot.ui import AnyView, Html, Page, short
from bot.ui.texts import Texts
from rules.core.script import Foe, Happening, Way

_LONGEST_LABEL = 34
_MOST_FAULTS = 15


def way_label(view: AnyView, way: Way, detail: str = "") -> str:
    kind = "plain" if not way.trial else "fight" if way.trial.opponents else "check"
    words = short(way.label or trial_words(view, way), _LONGEST_LABEL)
    return " · ".join(filter(None, (view.label(f"adventure.way.{kind}", label=words), detail)))


def trial_words(view: AnyView, way: Way) -> str:
    if not (trial := way.trial):
        return ""
    if trial.opponents:
        return names(trial.opponents)
    named = difficulties(view, False)
    difficulty = "" if trial.difficulty is None else named.get(trial.difficulty, str(trial.difficulty))
    return ", ".join(filter(None, (skills(view).get(trial.skill), difficulty)))


def things(needs: Iterable[Happening]) -> str:
    return ", ".join(with_count(need.name, need.amount) for need in needs)


def price(way: Way) -> str:
    paid = things(one for one in way.passage.happenings if one.kind == "cost")
    return paid and f"−{paid}"


def slip_lines(t: Texts, slips: Sequence[Slip], most: int = _MOST_FAULTS) -> list[Html]:
    first = sorted(slips, key=lambda slip: slip[0])[:most]
    listed = [t("adventure.fault", line=line, text=text) for line, text in worded(first, t)]
    return listed + ([t("adventure.more_faults", n=len(slips) - most)] if len(slips) > most else [])


def faults_page(t: Texts, faulty: Faulty) -> Page:
    return Page([t("adventure.faults"), *slip_lines(t, faulty.slips)])


def names(opponents: Iterable[Foe]) -> str:
    return ", ".join(opponent.name for opponent in opponents)
