from bot.ui.feature import Presenter
from rules.western import WESTERN


class WesternPresenter(Presenter):
    game = WESTERN
