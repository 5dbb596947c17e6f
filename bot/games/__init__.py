"""The registry. It is the only common code that names a game."""

from bot.games.eden import EdenPresenter
from bot.games.western import WesternPresenter
from bot.ui.texts import texts
from bot.ui.view import AnyView, Presenter, View
from rules.core.table import AnyTable

_PRESENTERS: tuple[Presenter, ...] = (
    EdenPresenter(),
    WesternPresenter(),
)
GAMES = {presenter.game.key: presenter for presenter in _PRESENTERS}
RULES = {key: presenter.game for key, presenter in GAMES.items()}


def group_view(table: AnyTable) -> AnyView:
    return View(GAMES[table.game], table, texts(table.language))
