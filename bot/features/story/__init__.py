"""The things of a story in the chat. Each is a file with its flow and its feature, and a line here."""

from bot.features.story.belongings import BelongingsInChat
from bot.features.story.clocks import ClocksInChat
from bot.features.story.companions import CompanionsInChat
from bot.features.story.diary import DiaryInChat
from bot.features.story.handouts import HandoutsInChat
from bot.features.story.hub import StoryHub
from bot.features.story.people import PeopleInChat
from bot.features.story.recap import RecapInChat

STORY = (
    RecapInChat(),
    StoryHub(),
    ClocksInChat(),
    BelongingsInChat(),
    PeopleInChat(),
    HandoutsInChat(),
    DiaryInChat(),
    CompanionsInChat(),
)
