"""What a GM sees above a button that reads from a script: all that the table will hear, and the secrets."""

from collections.abc import Iterator

from aiogram.fsm.state import State, StatesGroup

from bot.features.adventures.words import names
from bot.features.story.items import with_count
from bot.ui.buttons import Button, Go, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from bot.ui.texts import Html, joined, short
from bot.ui.view import AnyView
from rules.core.adventure import steps
from rules.core.adventure.script import Happening, Passage, ScriptScene, mark_of, paragraphs
from rules.core.adventure.writing import MoveParagraph
from rules.core.refusal import refuse

flow = Flow("adventure_preview")


class Sorting(StatesGroup):
    scenes = State()
    scene = State()


def opening(view: AnyView, scene: ScriptScene) -> Iterator[Html]:
    progress = view.state.progress
    again = bool(progress and scene.id in progress.seen)
    yield view.t("preview.scene", title=scene.title)
    if text := scene.aloud(scene.opening.passage):
        yield view.t("preview.aloud", text=text)
    if happenings := scene.opening.passage.happenings:
        yield view.t("preview.again") if again else _effects(view, happenings)
    if scene.ending:
        yield view.t("event.core.AdventureEnded", ending=scene.ending)
    yield from secrets(view, scene)


def passage(view: AnyView, scene: ScriptScene, read: Passage) -> Iterator[Html]:
    if text := scene.aloud(read):
        yield view.t("preview.aloud", text=text)
    if read.happenings:
        yield _effects(view, read.happenings)


def secrets(view: AnyView, scene: ScriptScene) -> Iterator[Html]:
    if scene.secrets:
        yield view.t("preview.secret", text=scene.secrets)


def way_to_sort(view: AnyView, *scenes: ScriptScene) -> Button | None:
    ids = tuple(dict.fromkeys(scene.id for scene in scenes if _paragraphs(scene)))
    return view.to("button.sort_paragraphs", go(Sorting.scenes, ids)) if ids else None


@flow.step(Sorting.scenes)
def which_scene(view: AnyView, ids: tuple[int, ...]) -> Page | Go:
    view.gm_secret()
    scenes = [scene for scene in steps.script_of(view.table).scenes if scene.id in ids]
    if len(scenes) == 1:
        return go(Sorting.scene, scenes[0].id)
    offered = [view.button(short(scene.title, 36), go(Sorting.scene, scene.id)) for scene in scenes]
    return Page([view.t("preview.which_scene")], offered)


@flow.step(Sorting.scene)
def sort(view: AnyView, id: int) -> Page:
    view.gm_secret()
    scene = steps.script_of(view.table).scene(id) or refuse("settled")
    page = Page(
        [view.t("preview.sort", title=scene.title)], finish=view.to("button.sorted", Go("Leading:scene"))
    )
    for n, (text, written_secret) in enumerate(_paragraphs(scene), 1):
        secret = written_secret != (mark_of(text) in scene.moved)
        page += Page(
            [view.t("preview.paragraph", n=n, secret=secret, text=text)],
            [view.do("button.move_paragraph", MoveParagraph(id, mark_of(text)), "stay", n=n, secret=secret)],
        )
    return page


def _paragraphs(scene: ScriptScene) -> list[tuple[str, bool]]:
    """Each with whether it was written as a secret, so that none changes its place when it is moved."""
    first, *later = (read.text for way in scene.ways for read in way.passages)
    texts = [(first, False), (scene.secret, True), *((text, False) for text in later)]
    return list(dict.fromkeys((one.strip(), secret) for text, secret in texts for one in paragraphs(text)))


def _effects(view: AnyView, happenings: tuple[Happening, ...]) -> Html:
    return view.t("preview.effects", effects=joined((_effect(view, one) for one in happenings), "; "))


def _effect(view: AnyView, one: Happening) -> Html:
    thing = ""
    if one.kind in ("loot", "cost"):
        thing = f"{one.name} ×{one.text}" if one.text else with_count(one.name, one.amount)
    who = joined([one.name, one.text], " — ")
    said = view.t(
        f"effect.{one.kind}", name=one.name, n=one.amount, thing=thing, who=who, foes=names(one.opponents)
    )
    return view.t("preview.persons_secret", effect=said, secret=one.secret) if one.secret else said
