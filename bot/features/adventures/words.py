"""A script's parts in words: for a player's button, and for the GM's eyes."""

from collections.abc import Iterable, Iterator

from bot.features.adventures.format.reading import Faulty
from bot.features.story.items import with_count
from bot.ui.page import Page
from bot.ui.texts import Html, Texts, clip, escape, joined, short
from bot.ui.view import AnyView
from rules.core.adventure.script import Happening, Opponent, ScriptScene, Way

_LONGEST_LABEL = 34
_MOST_FAULTS = 15
_LONGEST_SHOWN = 1500


def way_label(view: AnyView, way: Way, detail: str = "") -> str:
    kind = "plain" if not way.trial else "fight" if way.trial.opponents else "check"
    words = short(way.label or trial_words(view, way), _LONGEST_LABEL)
    return " · ".join(filter(None, (view.label(f"adventure.way.{kind}", label=words), detail)))


def trial_words(view: AnyView, way: Way) -> str:
    if not (trial := way.trial):
        return ""
    if trial.opponents:
        return _names(trial.opponents)
    named = view.presenter.difficulties(view)
    difficulty = "" if trial.difficulty is None else named.get(trial.difficulty, str(trial.difficulty))
    return ", ".join(filter(None, (view.presenter.skills(view).get(trial.skill), difficulty)))


def things(needs: Iterable[Happening]) -> str:
    return ", ".join(with_count(need.name, need.amount) for need in needs)


def price(way: Way) -> str:
    paid = things(one for one in way.passage.happenings if one.kind == "cost")
    return paid and f"−{paid}"


def paragraphs(text: str) -> Html:
    return escape(clip(text, _LONGEST_SHOWN))


def outline(view: AnyView, scene: ScriptScene) -> Iterator[Html]:
    """What only the GM knows of a scene: its secret, and where each way leads."""
    if scene.secret:
        yield view.t("adventure.secret", text=clip(scene.secret, _LONGEST_SHOWN))
    for way in scene.ways:
        if way.label or way.trial or way.passage.to:
            exits = dict.fromkeys(to or view.label("adventure.stays") for to in way.exits)
            needs = way.needs and view.label("adventure.needs", things=things(way.needs))
            about = [way.label, trial_words(view, way), needs or ""]
            yield view.t("adventure.outline", way=joined(about), to=" / ".join(exits))


def enemies(view: AnyView, scene: ScriptScene) -> Html | None:
    coming = [opponent for one in scene.opening.passage.happenings for opponent in one.opponents]
    return view.t("adventure.enemies", names=clip(_names(coming), _LONGEST_SHOWN)) if coming else None


def fault_page(t: Texts, faulty: Faulty) -> Page:
    found = faulty.worded(t)
    listed = [t("adventure.fault", line=line, text=text) for line, text in found[:_MOST_FAULTS]]
    more = t("adventure.more_faults", n=len(found) - _MOST_FAULTS) if len(found) > _MOST_FAULTS else None
    return Page([t("adventure.faults"), *listed, more])


def _names(opponents: Iterable[Opponent]) -> str:
    return ", ".join(opponent.name for opponent in opponents)
