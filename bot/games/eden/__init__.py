from bot.ui.feature import Presenter
from rules.eden import EDEN


class EdenPresenter(Presenter):
    game = EDEN
