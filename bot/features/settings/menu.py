"""The panel of a table's settings."""

from bot.features.settings.gms import all_members
from bot.features.settings.house import house_rules
from bot.features.settings.language import set_language
from bot.features.tables.opening import confirm_deleting
from bot.language.locales import LANGUAGES
from bot.ui import AnyView, Button, Flow, Html, Page, said
from bot.ui.menus import GM_MENU
from bot.ui.texts import texts
from bot.ui.view import Menu
from rules.core.house import ReminderSet, SetReminder

flow = Flow()
SETTINGS = Menu()
_REMINDER_MINUTES = (10, 60, 3 * 60, 12 * 60, 24 * 60, 72 * 60)


@flow.gm_step
def settings_menu(view: AnyView) -> Page:
    offered = [
        view.to("button.house", house_rules()) if view.state.house.__struct_fields__ else None,
        *view.offered(SETTINGS),
        view.to("button.language", pick_language()),
        view.to("button.reminders", pick_reminder()),
        None if view.table.narrated else view.to("button.gms", all_members()),
        view.to("button.delete_table", confirm_deleting()),
    ]
    return Page([view.t("settings.title")], offered)


@flow.gm_step
def pick_language(view: AnyView) -> Page:
    others = [code for code in LANGUAGES if code != view.table.language]
    offered = [Button(texts(code).plain("language.name"), set_language(code, True)) for code in others]
    return Page([view.t("language.table")], offered)


@flow.gm_step
def pick_reminder(view: AnyView) -> Page:
    offered = [view.button(duration(view, n), SetReminder(n), "back") for n in _REMINDER_MINUTES]
    never = view.do("button.no_reminders", SetReminder(0), "back")
    return Page([view.t("reminders.title")], [*offered, never])


def duration(view: AnyView, minutes: int) -> Html:
    return view.t("minutes", n=minutes) if minutes % 60 else view.t("hours", n=minutes // 60)


flow.offers(GM_MENU, 140, "button.settings", settings_menu())
flow.opens("settings", settings_menu(), rare=True, ephemeral=True)


@flow.line
def reminder_set(view: AnyView, event: ReminderSet) -> Html:
    return said(view, event, "" if event.minutes else "off", after=duration(view, event.minutes))
