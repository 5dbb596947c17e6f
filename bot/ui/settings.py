"""/settings: house rules, language, reminders, the GMs, and the table's data."""

from bot.ui import actions
from bot.ui.buttons import Button, in_rows
from bot.ui.lines import duration, house_rule, house_value
from bot.ui.locales import LANGUAGES
from bot.ui.page import Page
from bot.ui.sheets import number_pad
from bot.ui.texts import short, strip, texts
from bot.ui.view import AnyView, Screen
from rules.core.house import ResetDecks, ResetRules, SetReminder, SetRule
from rules.core.refusal import refuse
from rules.core.roles import AppointGm, DismissGm

_REMINDER_MINUTES = (10, 60, 3 * 60, 12 * 60, 24 * 60, 72 * 60)


class Settings(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        offered = [
            view.to("button.house", HouseRules()),
            view.to("button.decks", Decks()) if view.presenter.game.decks else None,
            view.to("button.language", Languages()),
            view.to("button.reminders", Reminders()),
            view.to("button.gms", Gms()),
            view.to("button.export", actions.Export()),
            view.to("button.import", actions.Import()),
            view.to("button.delete_table", AskToDelete()),
        ]
        return Page([view.t("settings.title")], [*in_rows(offered), view.back()])


class HouseRules(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        house, game = view.state.house, view.presenter.game
        offered: list[Button | None] = []
        for rule in house.__struct_fields__:
            value = getattr(house, rule)
            mark = "" if value == getattr(game.start.house, rule) else "• "
            label = f"{mark}{strip(house_rule(view, rule))}: {house_value(view, rule, value)}"
            if rule in game.house_limits:
                offered.append(view.button(label, HouseNumber(rule)))
            else:
                offered.append(view.move(label, SetRule(rule, not value), then=self))
        offered.append(view.do("button.reset_house", ResetRules(), self))
        return Page([view.t("house.title")], [*in_rows(offered, 1), view.back(Settings())])


class HouseNumber(Screen):
    rule: str

    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        game = view.presenter.game
        low, high = game.house_limits.get(self.rule) or refuse("settled")
        now, stock = getattr(view.state.house, self.rule), getattr(game.start.house, self.rule)
        pad = number_pad(
            range(low, high + 1),
            now,
            lambda label, n: view.move(label, SetRule(self.rule, n), then=HouseRules()),
        )
        title = view.t("house.number", rule=house_rule(view, self.rule), now=now, stock=stock)
        return Page([title], [*pad, view.back(HouseRules())])


class Decks(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        offered = [
            view.to("button.get_decks", actions.SendDecks()),
            view.do("button.reset_decks", ResetDecks(), self),
        ]
        return Page([view.t("decks.title")], [*in_rows(offered, 1), view.back(Settings())])


class Languages(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        offered: list[Button | None] = [
            view.button(texts(language).plain("language.name"), actions.SetLanguage(language))
            for language in LANGUAGES
            if language != view.table.language
        ]
        return Page([view.t("language.table")], [*in_rows(offered), view.back(Settings())])


class Reminders(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        offered = [view.move(duration(view, m), SetReminder(m), then=Settings()) for m in _REMINDER_MINUTES]
        off = view.do("button.no_reminders", SetReminder(0), Settings())
        return Page(
            [view.t("reminders.title")], [*in_rows(offered, 3), *in_rows([off, *view.back(Settings())])]
        )


class Gms(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        members = view.table.members
        offered: list[Button | None] = [
            view.button(short(name, 18), GmRole(user)) for user, name in members.items()
        ]
        title = view.t("gms.title", names=[members[gm] for gm in view.table.gms])
        return Page([title], [*in_rows(offered), view.back(Settings())])


class GmRole(Screen):
    user: int

    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        name = view.table.members.get(self.user) or refuse("not_a_member")
        offered = [
            view.do("button.add_gm", AppointGm(self.user)),
            view.do("button.hand_over", AppointGm(self.user, hand_over=True)),
            view.do("button.dismiss_gm", DismissGm(self.user)),
        ]
        return Page([view.t("gms.role", name=name)], [*in_rows(offered, 1), view.back(Gms())])


class AskToDelete(Screen):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        delete = view.button(view.label("button.delete_for_good"), actions.DeleteTable(), style="danger")
        return Page([view.t("delete.title")], [[delete], view.back(Settings())])
