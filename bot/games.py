"""The registry. It is the only common code that names a game."""

from bot.views.eden import EdenPresenter
from bot.views.texts import texts
from bot.views.view import AnyView, Presenter, View
from bot.views.western import WesternPresenter
from rules.core.table import AnyTable

_PRESENTERS: tuple[Presenter, ...] = (
    EdenPresenter(),
    WesternPresenter(),
)
GAMES = {presenter.game.key: presenter for presenter in _PRESENTERS}


def group_view(table: AnyTable) -> AnyView:
    return View(GAMES[table.game], table, texts(table.language))
