"""Each waiting choice of Eden as a line and its buttons."""

from bot.views.buttons import Button, in_rows
from bot.views.eden import words
from bot.views.eden.fates import fate_card
from bot.views.eden.fight import endings
from bot.views.eden.rolls import Ways
from bot.views.eden.words import EdenView
from bot.views.page import Page
from bot.views.texts import joined, short
from bot.views.view import Question, Screen
from rules.core import limits
from rules.core.engine import Play
from rules.eden import prompts
from rules.eden.checks import BarSkills, CallOff, Favour
from rules.eden.deals import DEAREST, DropDeal, PayDeal, PriceDeal
from rules.eden.overload import Decide, verdicts
from rules.eden.pressure import RollPressure, pressure_odds
from rules.eden.rest import ChooseExcess, Indulge, excess_odds
from rules.eden.state import OVERLOAD
from rules.eden.wounds import ResolveDying, TakeTrauma


class CalledCheck(Screen):
    """A check's card again, after the GM has changed its odds."""

    prompt: int

    def draw(self, view: EdenView) -> Page:
        return _check(view.as_card(), view.rules.prompt(self.prompt, prompts.Check))


class Traumas(Screen):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(view.rules.prompt(self.prompt, prompts.Trauma).who.id)
        names = [short(text.split(" — ")[0], 22) for text in view.deck("trauma")[:90]]
        offered = [view.move(name, TakeTrauma(self.prompt, index)) for index, name in enumerate(names)]
        return Page([view.t("eden.prompt.trauma", who=hero.who)], [*in_rows(offered), view.back()])


class AskTrauma(Question):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(view.rules.prompt(self.prompt, prompts.Trauma).who.id)
        return Page([view.t("eden.ask.trauma", who=hero.who)])

    def answer(self, view: EdenView, text: str) -> Play:
        return TakeTrauma(self.prompt, text=limits.filled(text))


class AskExcess(Question):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        view.require(ChooseExcess(self.prompt))
        return Page([view.t("eden.ask.excess")])

    def answer(self, view: EdenView, text: str) -> Play:
        return ChooseExcess(self.prompt, text=limits.filled(text))


def prompt_card(view: EdenView, prompt: prompts.EdenPrompt) -> Page:
    t = view.t
    match prompt:
        case prompts.Check():
            return _check(view, prompt)
        case prompts.Fate():
            return fate_card(view, prompt)
        case prompts.Deal():
            return _deal(view, prompt)
        case prompts.Pressure() | prompts.Respite():
            return _roster(view, prompt)
        case prompts.Dying():
            offered = [
                view.do("eden.button.dying", ResolveDying(prompt.id, s), saved=s) for s in (True, False)
            ]
            return Page([t("eden.prompt.dying", who=prompt.who)], in_rows(offered))
        case prompts.Trauma():
            offered = [
                view.to("eden.button.pick_trauma", Traumas(prompt.id)),
                view.do("eden.button.random_trauma", TakeTrauma(prompt.id)),
                view.to("button.own_words", AskTrauma(prompt.id)),
            ]
            return Page([t("eden.prompt.trauma", who=prompt.who)], in_rows(offered, 3))
        case prompts.Overload():
            offered = [
                view.do("eden.button.verdict", Decide(prompt.id, v), verdict=v) for v in verdicts(prompt)
            ]
            stage = "second" if prompt.second else "proposed" if prompt.proposal else "first"
            return Page(
                [t(f"eden.prompt.overload.{stage}", who=prompt.who, verdict=prompt.proposal)],
                in_rows(offered),
            )
        case prompts.Excess():
            options = list(enumerate(prompt.options, 1))
            offered = [view.move(str(n), ChooseExcess(prompt.id, n - 1)) for n, _ in options]
            lines = [
                t("eden.prompt.excess", who=prompt.who),
                *(joined([f"{n}.", view.card(c)], " ") for n, c in options),
            ]
            return Page(
                lines,
                [*in_rows(offered, 4), *in_rows([view.gm_to("button.own_words", AskExcess(prompt.id))])],
            )
        case prompts.Stalemate():
            return Page([t("eden.prompt.stalemate")], in_rows(endings(view), 1))


def _check(view: EdenView, check: prompts.Check) -> Page:
    skill = None if check.skill is None else words.skill(view, check.skill)
    waiting = view.t("eden.prompt.check", who=words.whos(view, check.waiting), difficulty=check.difficulty)
    page = Page([joined([waiting, skill, view.t("eden.prompt.no_skills") if check.skills_barred else None])])
    heroes = [view.rules.character(hero) for hero in check.waiting]
    again = CalledCheck(check.id)
    more: list[Button | None] = []
    if (check.solo or check.freeze) and check.skill is None:
        (hero,) = heroes
        page.rows += in_rows(Ways("called", check.id, hero.id).by_skill(view, hero))
        pushed = Ways("called", check.id, hero.id, push=True)
        more.append(
            view.to("eden.button.push", pushed, cost=view.state.house.push_cost)
            if any(pushed.by_skill(view, hero))
            else None
        )
        if not hero.can_act and not check.freeze:
            page.lines.append(view.t("eden.ways.overcoming"))
    else:
        for hero in heroes:
            page.rows += Ways("called", check.id, hero.id).rows(
                view, hero, "eden.button.hero_roll", check.skill
            )
        page.lines.append(view.t("eden.check.legend", cost=view.state.house.push_cost))
    if check.solo or check.freeze:
        more.append(view.do("eden.button.favour", Favour(heroes[0].id), again))
    more += [
        view.do("eden.button.bar_skills", BarSkills(check.id), again),
        view.do("eden.button.call_off", CallOff(check.id)),
    ]
    page.rows += in_rows(more)
    return words.with_warning(view, page)


def _roster(view: EdenView, roster: prompts.Pressure | prompts.Respite) -> Page:
    rolls = []
    for hero in map(view.rules.character, roster.waiting):
        name = short(hero.name, 10)
        if isinstance(roster, prompts.Pressure):
            odds = words.chance(pressure_odds(hero, roster.difficulty))
            rolls.append(
                view.do("eden.button.hero_roll", RollPressure(roster.id, hero.id), name=name, odds=odds)
            )
        else:
            risk = excess_odds(hero)
            rolls.append(
                view.do(
                    "eden.button.indulge",
                    Indulge(roster.id, hero.id),
                    name=name,
                    odds=f"{risk.ways}/{risk.of}",
                )
            )
    key = "eden.prompt.pressure" if isinstance(roster, prompts.Pressure) else "eden.prompt.respite"
    done = view.do("eden.button.call_off", CallOff(roster.id))
    return Page([view.t(key, who=words.whos(view, roster.waiting))], in_rows([*rolls, done]))


def _deal(view: EdenView, deal: prompts.Deal) -> Page:
    last_cell = view.rules.character(deal.who.id).stress + deal.price == OVERLOAD
    stage = "priced" if deal.priced_by_gm else deal.kind
    page = Page([view.t(f"eden.prompt.deal.{stage}", who=deal.who, kind=deal.kind, price=deal.price)])
    if deal.priced_by_gm and last_cell:
        page.lines.append(view.t("event.eden.LastCellAsked", who=deal.who))
    prices = [
        view.do("eden.button.price", PriceDeal(deal.id, n), cost=n) for n in range(1, DEAREST[deal.kind] + 1)
    ]
    pay = view.do("eden.button.pay", PayDeal(deal.id, deal.price, last_cell), cost=deal.price)
    page.rows += [*in_rows([pay, view.do("eden.button.drop_deal", DropDeal(deal.id))]), *in_rows(prices, 4)]
    return page
