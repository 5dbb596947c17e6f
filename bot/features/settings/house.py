"""Changing a table's house rules."""

from bot.ui import AnyView, Flow, Html, Page, said
from bot.ui.numbers import number_pad
from rules.core import refuse
from rules.core.house import HouseRuleSet, ResetRules, SetRule

flow = Flow()


@flow.gm_step
def house_rules(view: AnyView) -> Page:
    house, game, offered = view.state.house, view.game, []
    for rule in house.__struct_fields__:
        value = getattr(house, rule)
        key = "button.house_rule" if value == getattr(game.start.house, rule) else "button.house_rule_changed"
        label = view.label(key, rule=rule_name(view, rule), value=rule_value(view, rule, value))
        change = house_number(rule) if rule in game.house_limits else SetRule(rule, not value)
        offered.append(view.button(label, change, "stay"))
    return Page([view.t("house.title")], offered, finish=view.do("button.reset_house", ResetRules(), "stay"))


@flow.gm_step
def house_number(view: AnyView, rule: str) -> Page:
    game = view.game
    low, high = game.house_limits.get(rule) or refuse("settled")
    now, stock = getattr(view.state.house, rule), getattr(game.start.house, rule)
    pad = number_pad(
        view, range(low, high + 1), now, lambda label, n: view.button(label, SetRule(rule, n), "back")
    )
    return Page([view.t("house.number", rule=rule_name(view, rule), now=now, stock=stock)], pad)


def rule_name(view: AnyView, rule: str) -> Html:
    return view.t(f"house.{view.table.game}.{rule}")


def rule_value(view: AnyView, rule: str, value: int) -> Html:
    return Html(value) if rule in view.game.house_limits else view.t("switch", on=bool(value))


@flow.line
def rule_set(view: AnyView, event: HouseRuleSet) -> Html:
    return said(
        view, event, rule=rule_name(view, event.rule), value=rule_value(view, event.rule, event.value)
    )
