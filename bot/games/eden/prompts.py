"""Each waiting choice of Eden as a line and its buttons."""

from bot.games.eden import words
from bot.games.eden.fates import fate_card
from bot.games.eden.fight import endings
from bot.games.eden.rolls import Ways, legend
from bot.games.eden.words import EdenView
from bot.ui.actions import ShowRule
from bot.ui.buttons import Button, in_rows
from bot.ui.lines import quoted
from bot.ui.menu import Menu
from bot.ui.page import Page
from bot.ui.texts import joined, short
from bot.ui.view import Question, Screen
from rules.core import limits
from rules.core.engine import Play
from rules.eden import prompts
from rules.eden.checks import BarSkills, CallOff, Favour
from rules.eden.combat import Ending
from rules.eden.deals import DEAREST, DropDeal, PayDeal, PriceDeal
from rules.eden.overload import Decide, verdicts
from rules.eden.pressure import RollPressure, pressure_odds
from rules.eden.rest import ChooseExcess, Indulge, excess_odds
from rules.eden.state import OVERLOAD
from rules.eden.wounds import ResolveDying, TakeTrauma

_WITH_NO_HERO: tuple[Ending, ...] = ("defeat", "heroes_yield", "enemies_yield", "goal")


class CalledCheck(Screen):
    """A check's card again, after the GM has changed its odds."""

    prompt: int

    def draw(self, view: EdenView) -> Page:
        check, card = view.rules.prompt(self.prompt, prompts.Check), view.as_card()
        called = view.t("event.eden.CheckCalled", difficulty=words.difficulty(view, check.difficulty))
        page = Page([quoted(view, called, check.reason)])
        page += _check(card, check)
        page.rows.append(
            [card.to("button.rule", ShowRule(view.table.game, "check")), card.to("button.menu", Menu())]
        )
        return page


class Traumas(Screen):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        hero = view.rules.own(view.rules.prompt(self.prompt, prompts.Trauma).who.id)
        names = [short(text.split(" — ")[0], 32) for text in view.deck("trauma")[:90]]
        offered = [view.move(name, TakeTrauma(self.prompt, index)) for index, name in enumerate(names)]
        return Page([view.t("eden.prompt.trauma", who=hero.who)], [*words.fitted(offered), view.back()])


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
        case prompts.Pressure():
            return _pressure(view, prompt)
        case prompts.Respite():
            return _respite(view, prompt)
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
            return Page([t("eden.prompt.stalemate")], in_rows(endings(view, _WITH_NO_HERO), 1))


def _check(view: EdenView, check: prompts.Check) -> Page:
    skill = None if check.skill is None else words.skill(view, check.skill)
    waiting = view.t("eden.prompt.check", who=words.whos(view, check.waiting), difficulty=check.difficulty)
    page = Page([joined([waiting, skill, view.t("eden.prompt.no_skills") if check.skills_barred else None])])
    heroes = [view.rules.character(hero) for hero in check.waiting]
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
        if check.skill is None and not check.skills_barred:
            page.lines.append(view.t("eden.legend.no_skill"))
        page.lines += legend(view, page.rows)
    if check.solo or check.freeze:
        more.append(view.do("eden.button.favour", Favour(heroes[0].id), CalledCheck(check.id)))
    more += [
        view.do("eden.button.bar_skills", BarSkills(check.id)),
        view.do("eden.button.call_off", CallOff(check.id)),
    ]
    page.rows += in_rows(more)
    return words.with_warning(view, page)


def _pressure(view: EdenView, pressure: prompts.Pressure) -> Page:
    rolls = [
        view.do(
            "eden.button.hero_roll",
            RollPressure(pressure.id, hero.id),
            name=words.roller(view, hero, 10),
            odds=words.chance(pressure_odds(hero, pressure.difficulty)),
        )
        for hero in map(view.rules.character, pressure.waiting)
    ]
    lines = [
        view.t("eden.prompt.pressure", who=words.whos(view, pressure.waiting)),
        view.t("eden.legend.pressure", difficulty=pressure.difficulty),
    ]
    return Page(lines, in_rows([*rolls, view.do("eden.button.call_off", CallOff(pressure.id))]))


def _respite(view: EdenView, respite: prompts.Respite) -> Page:
    rolls = []
    for hero in map(view.rules.character, respite.waiting):
        name, risk = words.roller(view, hero, 10), excess_odds(hero)
        indulge = Indulge(respite.id, hero.id)
        rolls.append(view.do("eden.button.indulge", indulge, name=name, odds=f"{risk.ways}/{risk.of}"))
    lines = [
        view.t("eden.prompt.respite", who=words.whos(view, respite.waiting)),
        view.t("eden.legend.respite"),
    ]
    return Page(lines, in_rows([*rolls, view.do("eden.button.call_off", CallOff(respite.id))]))


def _deal(view: EdenView, deal: prompts.Deal) -> Page:
    last_cell = view.rules.character(deal.who.id).stress + deal.price == OVERLOAD
    stage = "priced" if deal.priced_by_gm else deal.kind
    page = Page([view.t(f"eden.prompt.deal.{stage}", who=deal.who, kind=deal.kind, price=deal.price)])
    # The card that opens the deal has its words already.
    if deal.text and (deal.priced_by_gm or view.form):
        page.lines.append(view.t("quote", text=deal.text))
    if deal.priced_by_gm and last_cell:
        page.lines.append(view.t("event.eden.LastCellAsked", who=deal.who))
    prices = [
        view.do(
            "eden.button.agree" if n == deal.price else "eden.button.price", PriceDeal(deal.id, n), cost=n
        )
        for n in range(1, DEAREST[deal.kind] + 1)
    ]
    pay = view.do("eden.button.pay", PayDeal(deal.id, deal.price, last_cell), cost=deal.price)
    page.rows += [*in_rows(prices, 4), *in_rows([pay, view.do("eden.button.drop_deal", DropDeal(deal.id))])]
    return page
