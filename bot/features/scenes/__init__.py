"""Scenes, and the seal of each one's dice."""

from collections.abc import Sequence
from types import MappingProxyType

from bot.features.scenes import panel
from bot.features.scenes.panel import Scenes
from bot.ui.buttons import Button
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said, scene_name
from bot.ui.texts import Html
from bot.ui.view import AnyView
from rules.core.events import Event
from rules.core.scenes import SceneClosed, SceneOpened, Sealed, Unsealed


class SceneChanges(Feature):
    flows = (panel.flow,)
    released = MappingProxyType({"SceneMenu": Scenes.menu, "AskScene": Scenes.title})

    def line(self, view: AnyView, event: Event) -> Html | None:
        match event:
            case SceneOpened():
                return said(view, event, scene=scene_name(view, event.number, event.title))
            case SceneClosed(scene=scene):
                return said(view, event, scene=scene_name(view, scene.number, scene.title))
            case Sealed() | Unsealed():
                return Html()
        return None

    def reactions(self, view: AnyView, events: Sequence[Event]) -> Offered:
        """A seal and its key are published in buttons, where they are in nobody's way."""
        for event in events if view.shared and not view.table.narrated else ():
            if isinstance(event, Sealed):
                yield Button(view.label("button.seal"), copy=event.fingerprint)
            if isinstance(event, Unsealed):
                yield Button(view.label("button.seal_key"), copy=event.seed)

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.scene", Scenes.menu)
