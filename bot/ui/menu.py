"""The board, and the menu that leads to everything else."""

from bot.ui import actions
from bot.ui.buttons import Button, in_rows
from bot.ui.desk import Desk
from bot.ui.lines import scene_name
from bot.ui.page import Page
from bot.ui.settings import Settings
from bot.ui.sheets import Sheet, Sheets
from bot.ui.texts import Html, short, strip
from bot.ui.view import AnyView, Question, Screen
from rules.core import limits
from rules.core.cast import Claim, Join
from rules.core.engine import Play
from rules.core.refusal import refuse
from rules.core.scenes import OpenScene

_PROMPTS_SHOWN = 8
_COMMON_DICE = ("1d6", "2d6", "1d4", "1d10", "1d20", "1d100")


class Menu(Screen):
    def draw(self, view: AnyView) -> Page:
        page = board(view)
        undoable = view.table.undoable
        undo = view.gm_to("button.undo", actions.Undo(undoable[-1])) if undoable else None
        page.rows += in_rows([undo, view.to("button.close", actions.Close())])
        return page


class Resume(Screen):
    """A waiting choice again, for when its card has scrolled away."""

    prompt: int

    def draw(self, view: AnyView) -> Page:
        prompt = next((p for p in view.prompts if p.id == self.prompt), None) or refuse("settled")
        page = view.presenter.prompt(view, prompt)
        page.rows.append(view.back())
        return page


class Turn(Screen):
    def draw(self, view: AnyView) -> Page:
        if view.presenter.game.to_act(view.state) is None:
            refuse("no_fight")
        page = view.presenter.next_moves(view)
        return Page([*view.presenter.board(view), *page.lines], [*page.rows, view.back()])


class Seats(Screen):
    def draw(self, view: AnyView) -> Page:
        return Page([view.t("seats.title")], [*in_rows(seats(view)), view.back()])


class SceneMenu(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        scene = view.state.scene
        page = Page([view.t("scene.menu", scene=scene_name(view, scene.number, scene.title))])
        page += view.presenter.scene_settings(view)
        page.rows += in_rows(
            [view.to("button.name_scene", AskScene()), view.do("button.next_scene", OpenScene())]
        )
        page.rows.append(view.back())
        return page


class AskScene(Question):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        return Page([view.t("ask.scene")])

    def answer(self, view: AnyView, text: str) -> Play:
        return OpenScene(text)


class Story(Screen):
    def draw(self, view: AnyView) -> Page:
        number = view.state.scene.number
        offered = [
            view.to("button.log_scene", actions.SendLog(number)),
            view.to("button.log_campaign", actions.SendLog()),
            view.to("button.luck", actions.ShowLuck()),
        ]
        return Page([view.t("story.title")], [*in_rows([*offered]), view.back()])


class DiceTray(Screen):
    hidden: bool = False

    def draw(self, view: AnyView) -> Page:
        formulas = dict.fromkeys([view.presenter.game.usual_dice(view.state), *_COMMON_DICE])
        dice = [view.button(f"🎲 {formula}", actions.RollAgain(self.hidden, formula)) for formula in formulas]
        saved = view.to("button.saved_rolls", actions.SavedRolls())
        hidden = self.hidden or (view.by_gm and view.actor.behind_screen)
        return Page(
            [view.t("tray.hidden" if hidden else "tray.open")], [*in_rows([*dice], 3), [saved, *view.back()]]
        )


def board(view: AnyView) -> Page:
    scene, presenter = view.state.scene, view.presenter
    title = view.t("board.title", game=view.table.game, scene=scene_name(view, scene.number, scene.title))
    lines = [title, *presenter.board(view)]
    if not view.state.characters:
        lines.append(view.t("board.empty"))
    waiting: list[Button | None] = []
    for prompt in view.prompts[:_PROMPTS_SHOWN]:
        line = presenter.prompt(view, prompt).lines[0]
        lines.append(line if waiting else Html(f"\n{line}"))
        waiting.append(view.button(short(strip(line), 40), Resume(prompt.id)))
    fighting = presenter.game.to_act(view.state) is not None
    ways = [
        view.to("button.turn", Turn()) if fighting else None,
        *presenter.menu(view),
        view.to("button.sheets", Sheets()),
        _way_in(view),
        view.to("button.roll", DiceTray()),
        view.to("button.hidden_roll", DiceTray(hidden=True)),
        view.gm_to("button.scene", SceneMenu()),
        view.to("button.rules", actions.Contents(view.table.game)),
        view.to("button.story", Story()),
        view.gm_to("button.desk", Desk()),
        view.gm_to("button.settings", Settings()),
    ]
    return Page(lines, [*in_rows(waiting, 1), *in_rows(ways)])


def seats(view: AnyView) -> list[Button | None]:
    """These are for whoever has no character yet, so they are not checked against the GM."""
    claims = [
        view.button(view.label("button.claim", name=short(name)), Claim(id)) for id, name in _claimable(view)
    ]
    room = len(view.state.characters) < limits.CHARACTERS
    return [view.button(view.label("button.join"), Join(), style="primary") if room else None, *claims]


def _way_in(view: AnyView) -> Button | None:
    mine = view.table.character_of(view.actor.id)
    if view.form and mine and mine.presence != "away":
        return view.to("button.my_sheet", Sheet(mine.id))
    return view.to("button.join", Seats()) if _claimable(view) else seats(view)[0]


def _claimable(view: AnyView) -> list[tuple[int, str]]:
    return [(c.id, c.name) for c in view.state.characters if c.claimable]
