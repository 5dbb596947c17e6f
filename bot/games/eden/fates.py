"""Announcing a Fate, and the card on which it is covered, resisted or accepted."""

from bot.games.eden import words
from bot.games.eden.checks import heroes_in_play, my_hero
from bot.games.eden.rolls import Ways, legend
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import joined, short
from bot.ui.view import Question, Screen
from rules.core import limits
from rules.core.engine import Play
from rules.core.refusal import refuse
from rules.eden.fate import Accept, Announce, Cover, Reword
from rules.eden.prompts import Fate
from rules.eden.resist import BuyDown, price
from rules.eden.state import Hero, Wound
from rules.eden.table import fighter
from rules.eden.turn import able
from rules.eden.wounds import after_wound

_LEVELS = (Wound.LIGHT, Wound.MEDIUM, Wound.HEAVY, Wound.MORTAL)


class Fates(Screen):
    target: int = 0

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        if not self.target:
            everyone = [*heroes_in_play(view), *able(view.state, "enemies")]
            targets = [view.button(short(one.name, 18), Fates(one.id)) for one in everyone]
            rows = in_rows([*targets]) or refuse("nobody")
            return Page([view.t("eden.fates.who")], [*rows, view.back()])
        target = fighter(view.rules, self.target)
        wounds = [view.do("eden.button.wound", Announce(target.id, level), level=level) for level in _LEVELS]
        others = [
            view.to("eden.button.consequence", AskFate(target.id, level), level=level) for level in _LEVELS
        ]
        paired = [button for pair in zip(wounds, others, strict=True) for button in pair]
        return Page([view.t("eden.fates.what", who=target.who)], [*in_rows(paired), view.back(Fates())])


class AskFate(Question):
    target: int
    level: Wound

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        return Page([view.t("eden.ask.fate", who=fighter(view.rules, self.target).who)])

    def answer(self, view: EdenView, text: str) -> Play:
        return Announce(self.target, self.level, limits.filled(limits.phrase(text)))


class ChangeFate(Screen):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        fate = view.rules.prompt(self.prompt, Fate)
        key = "eden.button.severity" if fate.text else "eden.button.wound"
        offered = [
            *(
                view.do(key, Reword(fate.id, level, fate.slows, fate.hinders), level=level)
                for level in _LEVELS
            ),
            view.do(
                "eden.button.slows",
                Reword(fate.id, fate.level, not fate.slows, fate.hinders),
                on=not fate.slows,
            ),
            view.do(
                "eden.button.hinders",
                Reword(fate.id, fate.level, fate.slows, not fate.hinders),
                on=not fate.hinders,
            ),
            view.do("eden.button.drop_fate", Reword(fate.id, Wound.NONE)),
        ]
        return Page(fate_card(view, fate).lines[:1], in_rows([*offered, *view.back()]))


class AskCover(Question):
    prompt: int

    def draw(self, view: EdenView) -> Page:
        view.require(self.answer(view, ""))
        return Page([view.t("eden.ask.cover")])

    def answer(self, view: EdenView, text: str) -> Cover:
        return Cover(self.prompt, my_hero(view).id, text)


def fate_card(view: EdenView, fate: Fate) -> Page:
    t, holder = view.t, fighter(view.rules, fate.who.id)
    result = after_wound(holder.wound, fate.level, view.state.house)
    summary = [
        t("eden.prompt.fate", who=fate.who, fate=words.fate(view, fate.level, fate.text)),
        t("eden.prompt.fate_result", level=result) if result != fate.level and not fate.text else None,
        t("eden.state.slowed") if fate.slows else None,
        t("eden.state.hindered") if fate.hinders else None,
    ]
    page = Page([joined(summary)])
    key = "eden.button.accept" if isinstance(holder, Hero) else "eden.button.apply"
    accept = view.do(key, Accept(fate.id), sign="⚠️" if fate.text else "🩸")
    change = view.gm_to("eden.button.change_fate", ChangeFate(fate.id))
    if not isinstance(holder, Hero):
        return Page(page.lines, in_rows([accept, change]))
    ways = Ways("resist", fate.id, holder.id).rows(view, holder, "eden.button.resist")
    if rolls := [button for row in ways for button in row]:
        page += Page(legend(view, ways), [*in_rows([accept, rolls[0]]), *in_rows([*rolls[1:], change], 3)])
    else:
        page.rows += [*words.fitted(_prices(view, fate)), *in_rows([accept, change])]
    if fate.resisted and fate.steps < fate.level:
        page.lines.append(t("eden.prompt.few_steps", steps=fate.steps))
    covers = [
        view.do("eden.button.cover", Cover(fate.id, ally.id), name=words.name(view, ally, 9))
        for ally in view.state.characters
    ]
    in_words = view.to("eden.button.cover_how", AskCover(fate.id)) if any(covers) else None
    page.rows += words.fitted([*covers, in_words])
    return words.with_warning(view, page)


def _prices(view: EdenView, fate: Fate) -> list[Button | None]:
    offered = []
    for steps in range(1, min(fate.steps, fate.level) + 1):
        sure = steps == fate.last_cell_steps
        key = "eden.button.buy_other" if fate.text else "eden.button.buy"
        if sure:
            key = "eden.button.buy_last_cell"
        cost = price(fate.level, steps, view.state.house)
        offered.append(view.do(key, BuyDown(fate.id, steps, sure), level=fate.level - steps, cost=cost))
    return offered
