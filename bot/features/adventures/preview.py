"""What a GM sees above a button that reads from a script: all that the table will hear, and the secrets."""

from collections.abc import Iterator

from bot.features.adventures.words import names
from bot.features.story.items import with_count
from bot.ui import AnyView, Html, joined
from rules.core.adventure.effects import is_gms
from rules.core.script import Happening, Passage, ScriptScene


def opening(view: AnyView, scene: ScriptScene) -> Iterator[Html]:
    progress = view.state.progress
    again = bool(progress and scene.id in progress.seen)
    yield view.t("preview.veiled" if scene.veiled else "preview.scene", title=scene.title)
    yield from passage(view, scene, scene.opening.passage, again=again)
    if scene.ending:
        yield view.t("event.core.AdventureEnded", ending=scene.ending)
    yield from secrets(view, scene)


def passage(view: AnyView, scene: ScriptScene, read: Passage, *, again: bool = False) -> Iterator[Html]:
    """It promises neither loot that has been found nor a person whom the GM has already."""
    if text := scene.aloud(read):
        yield view.t("preview.aloud", text=text)
    if again and read.happenings:
        yield view.t("preview.again")
        return
    looted = view.state.progress.looted if view.state.progress else ()
    kept = [one for one in read.happenings if one.kind == "person" and is_gms(one, view.peek)]
    if shown := [one for one in read.happenings if one not in kept and (scene.id, one.line) not in looted]:
        yield view.t("preview.effects", effects=joined((_effect(view, one) for one in shown), "; "))
    yield from (view.t("preview.person_kept", name=one.name) for one in kept)


def secrets(view: AnyView, scene: ScriptScene) -> Iterator[Html]:
    if scene.secrets:
        yield view.t("preview.secret", text=scene.secrets)


def _effect(view: AnyView, one: Happening) -> Html:
    thing = ""
    if one.kind in ("loot", "cost"):
        thing = f"{one.name} ×{one.text}" if one.text else with_count(one.name, one.amount)
    who = joined([one.name, one.text], " — ")
    said = view.t(
        f"effect.{one.kind}", name=one.name, n=one.amount, thing=thing, who=who, foes=names(one.opponents)
    )
    return view.t("preview.persons_secret", effect=said, secret=one.secret) if one.secret else said
