"""A GM's view of the present scene: its secret, and its checks, fights and ways on as one tap each.

Each button stands under all that it will read to the table.
"""

from collections.abc import Sequence
from functools import partial

from bot.features.adventures import preview
from bot.features.adventures.shelf import of_this_game
from bot.features.adventures.words import names, things, trial_words, way_label
from bot.play.request import Request
from bot.ui import AnyView, Button, Flow, Html, Next, Offered, Page, Step, joined, questions, said, short
from bot.ui.cards import MOST_BUTTONS, REACTIONS
from bot.ui.menus import GM_MENU
from bot.ui.questions import FOLLOW_UP, ONWARD
from bot.ui.texts import escape
from bot.ui.view import Menu
from rules.core import GM, Event, changed, refuse
from rules.core.adventure import steps
from rules.core.adventure.effects import Skipped
from rules.core.adventure.leading import FollowOutcome, LeadWay, OpenScripted, ReadParagraph
from rules.core.adventure.narrator import TrialSettled
from rules.core.adventure.steps import ReadAloud
from rules.core.adventure.writing import DropScript, MoveParagraph, ScriptDropped, ScriptLoaded, load_script
from rules.core.scenes import SceneOpened
from rules.core.script import CHOICES, OPENING, Passage, Script, ScriptScene, Way, mark_of, paragraphs

flow = Flow()

# Past this much text, a choice shows no further scene, and its next card does.
_LONGEST_PREVIEW = 2500
# Beside the ways on from a scene, and under the cover.
SCRIPT = Menu()


class _Ways:
    """The ways on from the present scene, with what each reads."""

    def __init__(self, view: AnyView, scene: ScriptScene, hero: int = 0, most: int = CHOICES * 2) -> None:
        self._view, self._scene, self._script = view, scene, steps.script_of(view.table)
        self._beat, self._most = view.state.progress.beat, most
        self._lines: list[Html] = []
        self._next_lines: list[Html] = []
        self.buttons: list[Button] = []
        self.shown: list[ScriptScene] = []
        progress, to = view.state.progress, steps.destination(view.peek)
        if way := progress.underway and progress.underway.begun and scene.way(progress.underway.way):
            self._outcomes(way, progress.underway.success)
        if to:
            self._open(to)
        if not (progress.leaving or steps.is_being_tried(view.peek)):
            for n, way in enumerate(scene.ways, OPENING):
                if (way.label or way.trial) and (scene.id, n) not in progress.spent:
                    self._choice(n, way, hero)
            if not (to or scene.ending or any(any(way.exits) for way in scene.ways)):
                following = self._script.scenes[self._script.scenes.index(scene) + 1 :][:1]
                for other in (*filter(None, map(self._script.titled, scene.mentions)), *following):
                    self._open(other)

    @property
    def lines(self) -> list[Html]:
        return [*self._lines, *self._next_lines]

    def _outcomes(self, way: Way, settled: bool | None) -> None:
        """The one that the dice gave comes first."""
        view, trial = self._view, way.trial
        for success in (False, True) if settled is False else (True, False):
            read = Passage() if not trial else trial.success if success else trial.failure
            move = FollowOutcome(self._beat, success, self._script.edition, self._then(read))
            self._lines += [view.t("adventure.outcome", success=success, to=self._to(read.to))]
            self._lines += preview.passage(view, self._scene, read)
            self._offer(view.do("button.outcome", move, success=success))

    def _choice(self, n: int, way: Way, hero: int) -> None:
        view, move = self._view, LeadWay(self._beat, n, hero, self._script.edition)
        if len(self.buttons) >= self._most:
            return
        foes = way.trial and names((*way.trial.opponents, *way.trial.reinforcements))
        lacks = steps.missing(view.peek, way)
        about = [
            way.label,
            foes or trial_words(view, way),
            view.label("adventure.needs", things=things(lacks)) if lacks else "",
        ]
        outline = view.t("adventure.outline", way=joined(about), to=self._to(*way.exits))
        # In a GM's notes a choice is only a text to read, and is named by its first words.
        self._lines.append(Html() if self._scene.veiled and not (way.trial or any(way.exits)) else outline)
        if why_not := view.why_not(move):
            self._lines.append(view.t("adventure.cannot", why=why_not))
            return
        for read in [way.passage] * (n != OPENING) + ([way.trial.onset] if way.trial else []):
            self._lines += preview.passage(view, self._scene, read)
        self._offer(Button(way_label(view, way), changed(move, then=self._then(way.passage))))

    def _open(self, scene: ScriptScene) -> None:
        if len(self.buttons) < self._most and scene not in self.shown and self._show(scene):
            move = OpenScripted(scene.id, self._script.edition, self._beat)
            self._offer(self._view.do("button.lead_on", move, title=short(scene.title, 28)))

    def _then(self, read: Passage) -> int:
        scene = self._script.titled(read.to)
        return scene.id if scene and self._show(scene) else 0

    def _show(self, scene: ScriptScene) -> bool:
        if scene not in self.shown:
            lines = [Html(), *preview.opening(self._view, scene)]
            if self.shown and sum(map(len, (*self.lines, *lines))) > _LONGEST_PREVIEW:
                return False
            self.shown.append(scene)
            self._next_lines += lines
        return True

    def _offer(self, button: Button | None) -> None:
        self.buttons += [button] if button else []

    def _to(self, *exits: str) -> str:
        return " / ".join(dict.fromkeys(to or self._view.label("adventure.stays") for to in exits))


def leading_card(view: AnyView, *, with_secrets: bool) -> Page | None:
    """Under the echo of a GM's move in their private chat."""
    if not (scene := _present(view)):
        return None
    ways = _Ways(view, scene, most=MOST_BUTTONS - 1)
    sort = way_to_sort(view, *ways.shown, scene) if ways.buttons or scene.veiled else None
    offered = [*ways.buttons, *filter(None, [sort])][: MOST_BUTTONS - 1]
    secrets = preview.secrets(view, scene) if with_secrets else ()
    return Page([*secrets, *ways.lines], [*offered, view.to("button.adventure", lead_scene())])


@flow.secret_step
def lead_scene(view: AnyView, hero: int = 0) -> Page | Step:
    if not (scene := _present(view)):
        return whole_script()
    heroes = {one.id: one.name for one in steps.heroes(view.peek)}
    hero = hero if hero in heroes else 0
    checks = len(heroes) > 1 and any(
        way.deals or (way.trial and not way.trial.opponents) for way in scene.ways
    )
    who = view.name(heroes[hero]) if hero else view.label("adventure.everyone")
    ways = _Ways(view, scene, hero)
    more = [
        view.to("button.who_rolls", pick_roller(), who=who) if checks else None,
        way_to_sort(view, *ways.shown, scene),
        *view.offered(SCRIPT),
    ]
    lines = [view.t("adventure.present", title=scene.title), *preview.secrets(view, scene), *ways.lines]
    return Page(lines, [*ways.buttons, *more], finish=view.to("button.whole_script", whole_script()))


@flow.secret_step
def pick_roller(view: AnyView) -> Page:
    heroes = [view.button(view.name(one.name), lead_scene(one.id)) for one in steps.heroes(view.peek)]
    return Page([view.t("adventure.who_rolls")], [view.to("button.everyone", lead_scene()), *heroes])


@flow.secret_step
def whole_script(view: AnyView) -> Page:
    script: Script = view.table.script or Script()
    ways = []
    for key, stock in of_this_game(view).items():
        if stock.script.title != script.title:
            ways.append(view.to("button.take_built_in", offer_built_in(key), title=stock.script.title))
    ways = [*view.offered(SCRIPT), *ways] if script.title else [*ways, *view.offered(SCRIPT)]
    if not script.title:
        return Page([view.t("adventure.none"), view.t("adventure.send_file")], ways)
    page = Page(_cover(view, script))
    if script.scenes and not _present(view):
        first = script.scenes[0]
        begin = view.do("button.begin_adventure", OpenScripted(first.id, script.edition))
        page += Page([Html(), *preview.opening(view, first)], [begin, way_to_sort(view, first)])
    page += Page([], [*ways, view.to("button.drop_script", confirm_drop())])
    return page


@flow.secret_step
def offer_built_in(view: AnyView, key: str) -> Page:
    return Page(
        [*_cover(view, _stock(view, key)), replaces(view)], [view.to("button.lead_it", take_built_in(key))]
    )


@flow.action
async def take_built_in(req: Request, key: str) -> Next:
    return req.onward(partial(load_script, _stock(req.view, key)), whole_script())


@flow.secret_step
def confirm_drop(view: AnyView) -> Page:
    asked = view.t("adventure.drop", title=steps.script_of(view.table).title)
    return Page([asked], [view.do("button.delete_for_good", DropScript(), whole_script())])


def replaces(view: AnyView) -> Html | None:
    script = view.table.script
    return view.t("adventure.replaces", n=len(script.scenes)) if script and script.scenes else None


def _cover(view: AnyView, script: Script) -> list[Html | None]:
    return [
        view.t("adventure.cover", title=script.title, n=len(script.scenes)),
        escape(script.about) or None,
        view.t("preview.secret", text=script.secret) if script.secret else None,
    ]


def _stock(view: AnyView, key: str) -> Script:
    return (of_this_game(view).get(key) or refuse("settled")).script


def _present(view: AnyView) -> ScriptScene | None:
    script, progress = view.table.script, view.state.progress
    return script.scene(progress.scene) if script and progress else None


flow.events(ScriptLoaded, ScriptDropped, role="aside")


@flow.adds(REACTIONS, 20)
def reactions(view: AnyView, events: Sequence[Event]) -> Offered:
    if _is_scripted(view, events) and not steps.is_quiet(view.peek):
        # The card asks about a wound or a fight, and has no room for the scene's ways.
        yield view.to("button.adventure", lead_scene())._replace(style="primary")


flow.add(GM_MENU, lambda view: [] if view.table.narrated else [view.to("button.adventure", lead_scene())], 20)


def way_to_sort(view: AnyView, *scenes: ScriptScene) -> Button | None:
    ids = tuple(dict.fromkeys(scene.id for scene in scenes if _paragraphs(scene)))
    return view.to("button.sort_paragraphs", sort_which(ids)) if ids else None


@flow.secret_step
def sort_which(view: AnyView, ids: tuple[int, ...]) -> Page | Step:
    scenes = [scene for scene in steps.script_of(view.table).scenes if scene.id in ids]
    if len(scenes) == 1:
        return sort_scene(scenes[0].id)
    offered = [view.button(short(scene.title, 36), sort_scene(scene.id)) for scene in scenes]
    return Page([view.t("preview.which_scene")], offered)


@flow.secret_step
def sort_scene(view: AnyView, id: int) -> Page:
    scene = steps.script_of(view.table).scene(id) or refuse("settled")
    page = Page([view.t("preview.sort", title=scene.title)], finish=view.to("button.sorted", lead_scene()))
    for n, (text, written_secret) in enumerate(_paragraphs(scene), 1):
        secret = written_secret != (mark_of(text) in scene.moved)
        button = view.do(
            "button.move_paragraph", MoveParagraph(id, mark_of(text)), "stay", n=n, secret=secret
        )
        if secret and written_secret and scene is _present(view):
            # Its opening has been read already.
            read = ReadParagraph(view.state.progress.beat, mark_of(text), steps.script_of(view.table).edition)
            button = view.do("button.read_paragraph", read, n=n)
        page += Page([view.t("preview.paragraph", n=n, secret=secret, text=text)], [button])
    return page


def _paragraphs(scene: ScriptScene) -> list[tuple[str, bool]]:
    """Each with whether it was written as a secret, so that none changes its place when it is moved."""
    first, *later = (read.text for read in scene.passages)
    texts = [(first, False), (scene.secret, True), *((text, False) for text in later)]
    return list(dict.fromkeys((one.strip(), secret) for text, secret in texts for one in paragraphs(text)))


@flow.line
def skipped(view: AnyView, event: Skipped) -> Html:
    return said(view, event, why=view.t.why(event.why))


@flow.adds(FOLLOW_UP, 20)
def ask_outcome(view: AnyView, events: Sequence[Event]) -> questions.Question | None:
    if view.reader == GM and any(isinstance(event, TrialSettled) for event in events):
        return questions.own(view, "outcome", (), lambda: leading_card(view, with_secrets=False) or Page())
    return None


@flow.adds(ONWARD, 20)
def onward(view: AnyView, events: Sequence[Event]) -> Page | None:
    opened = any(isinstance(event, SceneOpened) for event in events)
    return leading_card(view, with_secrets=opened) if _is_scripted(view, events) else None


def _is_scripted(view: AnyView, events: Sequence[Event]) -> bool:
    """Whether a GM, in private, has just moved the script on."""
    moved = any(isinstance(event, SceneOpened | ReadAloud) for event in events)
    return bool(view.reader == GM and view.state.progress and moved)
