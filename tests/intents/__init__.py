"""What people mean to do. Each intent finds its own buttons, so a reworded label breaks no test."""

from bot.practice import User
from tests.intents.common import CommonIntents
from tests.intents.eden import EdenIntents
from tests.intents.western import WesternIntents
from tests.intents.words import WordsIntents


class Person(CommonIntents, EdenIntents, WesternIntents, WordsIntents, User):
    """A user of the practice server, who knows their evening."""
