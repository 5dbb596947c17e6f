"""«Поле:», which each game reads in its own way, and the enemies who are placed on it."""

from bot.ui import AnyView, per_game
from bot.ui.view import View
from rules.core import changed, refuse
from rules.core.move import AnyMove, Move
from rules.core.script import Place


@per_game
def read_places(view: AnyView, text: str) -> tuple[Place, ...]:
    refuse("not_in_this_game")


def laid_out(view: AnyView, places: tuple[Place, ...]) -> AnyView:
    """The view of a table that has this field."""
    if not places:
        return view
    move: AnyMove = Move(view.game, view.table, view.actor, None)
    view.game.stage.lay_out(places).play(move)
    return View(view.registry, changed(view.table, state=move.state), view.t, view.actor)
