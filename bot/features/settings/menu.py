"""The panel of a table's settings."""

from aiogram.fsm.state import State, StatesGroup
from aiogram.types import Message

from bot.features.settings.gms import Gms
from bot.features.settings.house import HouseRules
from bot.features.settings.language import SetLanguage
from bot.features.tables.opening import Deleting
from bot.language.locales import LANGUAGES
from bot.ui.buttons import Button, go
from bot.ui.filters import ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.texts import Html, texts
from bot.ui.view import AnyView
from rules.core.house import SetReminder

flow = Flow("settings")
_REMINDER_MINUTES = (10, 60, 3 * 60, 12 * 60, 24 * 60, 72 * 60)


class Settings(StatesGroup):
    menu = State()
    language = State()
    reminders = State()


@flow.message(ChatCommand("settings", rare=True, ephemeral=True))
async def open_settings(_: Message) -> Next:
    return go(Settings.menu)


@flow.step(Settings.menu)
def menu(view: AnyView) -> Page:
    view.rules.gm_only()
    offered = [
        view.to("button.house", HouseRules.all),
        *(button for feature in view.features for button in feature.settings(view)),
        view.to("button.language", Settings.language),
        view.to("button.reminders", Settings.reminders),
        view.to("button.gms", Gms.all),
        view.to("button.delete_table", Deleting.confirm),
    ]
    return Page([view.t("settings.title")], offered)


@flow.step(Settings.language)
def language(view: AnyView) -> Page:
    view.rules.gm_only()
    others = [code for code in LANGUAGES if code != view.table.language]
    return Page(
        [view.t("language.table")], [Button(texts(c).plain("language.name"), SetLanguage(c)) for c in others]
    )


@flow.step(Settings.reminders)
def reminders(view: AnyView) -> Page:
    view.rules.gm_only()
    offered = [
        view.button(duration(view, minutes), SetReminder(minutes), "back") for minutes in _REMINDER_MINUTES
    ]
    return Page(
        [view.t("reminders.title")], [*offered, view.do("button.no_reminders", SetReminder(0), "back")]
    )


def duration(view: AnyView, minutes: int) -> Html:
    return view.t("minutes", n=minutes) if minutes % 60 else view.t("hours", n=minutes // 60)
