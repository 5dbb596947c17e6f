"""/settings: house rules, language, reminders and the GMs."""

from types import MappingProxyType

from bot.features.settings import gms, house, language, menu
from bot.features.settings.gms import Gms
from bot.features.settings.house import HouseRules, rule_name, rule_value
from bot.features.settings.menu import Settings, duration
from bot.ui.feature import Feature, Offered
from bot.ui.lines import said
from bot.ui.texts import Html, texts
from bot.ui.view import AnyView
from rules.core.events import Event
from rules.core.house import DecksReplaced, HouseRuleSet, LanguageSet, ReminderSet, RulingsOffered


class TableSettings(Feature):
    flows = (menu.flow, house.flow, gms.flow, language.flow)
    released = MappingProxyType(
        {
            "Settings": Settings.menu,
            "Languages": Settings.language,
            "Reminders": Settings.reminders,
            "HouseRules": HouseRules.all,
            "HouseNumber": HouseRules.number,
            "Gms": Gms.all,
            "GmRole": Gms.role,
        }
    )

    def line(self, view: AnyView, event: Event) -> Html | None:
        match event:
            case HouseRuleSet():
                return said(
                    view,
                    event,
                    rule=rule_name(view, event.rule),
                    value=rule_value(view, event.rule, event.value),
                )
            case RulingsOffered():
                return said(
                    view, event, rules=[view.t("quote", text=rule_name(view, rule)) for rule in event.rules]
                )
            case DecksReplaced():
                return said(
                    view, event, decks=[view.t(f"deck.{view.table.game}.{deck}") for deck in event.decks]
                )
            case LanguageSet():
                return said(view, event, language=texts(event.language)("language.name"))
            case ReminderSet():
                return said(view, event, "" if event.minutes else "off", after=duration(view, event.minutes))
        return None

    def gm_menu(self, view: AnyView) -> Offered:
        yield view.to("button.settings", Settings.menu)
