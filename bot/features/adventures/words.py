"""A script's parts in words: for a player's button, and for the GM's eyes."""

from collections.abc import Iterable, Sequence

from bot.features.adventures.format.reading import Faulty
from bot.features.adventures.format.scenes import Slip
from bot.features.checks.terms import difficulties, skills
from bot.features.story.items import with_count
from bot.ui import AnyView, Html, Page, joined, short
from bot.ui.texts import Texts
from rules.core.refusal import Refusal
from rules.core.script import Foe, Happening, Way

_LONGEST_LABEL = 34
_MOST_ALIKE = 30


def way_label(view: AnyView, way: Way, detail: str = "") -> str:
    kind = "plain" if not way.trial else "fight" if way.trial.opponents else "check"
    kind = way.deals[0].kind if way.deals else kind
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


def price(view: AnyView, way: Way) -> str:
    paid = things(one for one in way.passage.happenings if one.kind == "cost")
    stress = sum(deal.amount for deal in way.deals)
    return ", ".join(
        filter(None, (paid and f"−{paid}", view.label("effect.stress", n=stress) if stress else ""))
    )


def slip_lines(t: Texts, slips: Sequence[Slip]) -> list[Html]:
    """Every kind of fault once, worded for its first line, with the other lines that have it."""
    kinds: dict[str, list[Slip]] = {}
    for slip in sorted(slips, key=lambda slip: slip[0]):
        kinds.setdefault(slip[1].reason, []).append(slip)
    listed = []
    for (line, why), *rest in kinds.values():
        others = list(dict.fromkeys(_where(*slip) for slip in rest if slip != (line, why)))
        more = [t("adventure.more_faults", n=len(others) - _MOST_ALIKE)] * (len(others) > _MOST_ALIKE)
        alike = others and t("adventure.alike", lines=joined([*others[:_MOST_ALIKE], *more], ", "))
        listed.append(joined([t("adventure.fault", line=line, text=t.why(why)), alike or None], " "))
    return listed


def _where(line: int, why: Refusal) -> str:
    named = (why.details.get(key) for key in ("name", "piece", "word", "title"))
    return next((f"{line} («{short(str(name), 20)}»)" for name in named if name), str(line))


def faults_page(t: Texts, faulty: Faulty) -> Page:
    return Page([t("adventure.faults"), *slip_lines(t, faulty.slips)])


def names(opponents: Iterable[Foe]) -> str:
    return ", ".join(opponent.name for opponent in opponents)
