"""The fight: its turn's buttons, and the GM's form for running it."""

import re
from typing import Literal, get_args

from bot.games.eden import words
from bot.games.eden.care import way_to_treat
from bot.games.eden.checks import difficulty_buttons, heroes_in_play
from bot.games.eden.rolls import Ways, legend
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, in_rows
from bot.ui.menu import Resume, Turn
from bot.ui.page import Page
from bot.ui.sheets import Sheet
from bot.ui.texts import short
from bot.ui.typed import crowd, entries, numbered
from bot.ui.view import Question, Recipe, Screen
from rules.core.engine import Play
from rules.core.refusal import refuse, within
from rules.eden.attempts import enemy_terms
from rules.eden.combat import (
    BONUS,
    ENEMIES,
    AddEnemies,
    Attack,
    EndFight,
    Ending,
    Foe,
    HideEnemyRolls,
)
from rules.eden.targets import Aim, target_of, targets
from rules.eden.dice import check_odds
from rules.eden.fate import Accept
from rules.eden.prompts import Stalemate
from rules.eden.state import HARDEST, Enemy, Hero, Wound
from rules.eden.turn import PassTurn, able

Stock = Literal["enemy", "boss", "extras"]
_STOCK_BONUS: dict[Stock, int] = {"enemy": 0, "boss": 2, "extras": 0}
_BONUS = re.compile(r"(?:(?<!\S)([+-]) ?|(\+))(\d{1,6})(?!\S)")
_DIFFICULTY = re.compile(r"(?<!\S)(\d{1,6})\+(?!\S)")


class StockEnemy(Recipe):
    """Its name comes from the table's language."""

    kind: Stock

    def command(self, view: EdenView) -> AddEnemies:
        extras = self.kind == "extras"
        names = numbered(view.label(f"eden.stock.{self.kind}"), 3 if extras else 1)
        return AddEnemies(tuple(Foe(name, _STOCK_BONUS[self.kind], extras) for name in names))


class Fights(Screen):
    def draw(self, view: EdenView) -> Page:
        fight = view.state.fight
        if fight and not view.by_gm:
            page = turn_card(view)
            return Page([*view.presenter.board(view), *page.lines], [*page.rows, view.back()])
        view.rules.gm_only()
        stock = [view.do(f"eden.button.stock.{kind}", StockEnemy(kind)) for kind in get_args(Stock)]
        page = Page(
            [
                view.t(
                    "eden.fight.on" if fight else "eden.fight.off",
                    difficulty=words.difficulty(view, view.state.difficulty),
                )
            ],
            in_rows([view.to("eden.button.enemies", AskEnemies()), *stock]),
        )
        if not fight:
            page.rows += in_rows([*difficulty_buttons(view, self), *view.back()])
            return page
        page.rows += in_rows([view.button(f"📋 {short(e.name, 16)}", Sheet(e.id)) for e in fight.enemies])
        hide = HideEnemyRolls(not fight.hidden_rolls)
        running = [
            view.do("eden.button.pass_turn", PassTurn(fight.beat)),
            view.do("eden.button.hide_rolls", hide, self, hidden=hide.hidden),
        ]
        # The other two endings come by themselves, when a side has nobody left standing.
        called = endings(view, ("enemies_yield", "heroes_yield", "goal"))
        page.rows += [*in_rows(running), *in_rows(called, 1), view.back()]
        return page


class AskEnemies(Question):
    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        return Page([view.t("eden.ask.enemies"), view.t("foes_example.eden")])

    def answer(self, view: EdenView, text: str) -> Play:
        return read_enemies(text)


def read_enemies(text: str) -> AddEnemies:
    foes: list[Foe] = []
    for entry in entries(text):
        count, extra = crowd(entry), entry.word("words.eden.extra")
        difficulty, bonus = entry.take(_DIFFICULTY), entry.take(_BONUS)
        if not entry.rest:
            refuse("nameless_enemy")
        number = within(int((bonus[1] or "+") + bonus[3]) if bonus else 0, -BONUS, BONUS)
        needed = within(int(difficulty[1]), 1, HARDEST) if difficulty else 0
        foes += [Foe(name, number, extra, needed) for name in numbered(entry.rest, count)]
    if len(foes) > ENEMIES:
        refuse("too_many_enemies", limit=ENEMIES)
    return AddEnemies(tuple(foes))


def endings(view: EdenView, kinds: tuple[Ending, ...]) -> list[Button | None]:
    beat = view.state.fight.beat if view.state.fight else 0
    return [view.do("eden.button.ending", EndFight(ending, beat), ending=ending) for ending in kinds]


def turn_card(view: EdenView) -> Page:
    state, fight = view.state, view.state.fight
    target = fight and next(iter(targets(state, fight.side)), None)
    if not fight or not target:
        return Page()
    fighters = able(state, fight.side)
    if not fighters and (stalemates := view.rules.prompts(Stalemate)):
        return Page([], [[view.to("eden.button.how_it_ends", Resume(stalemates[0].id))]])
    if fight.side == "enemies" and not view.form and any(state.fates_of(h.id) for h in heroes_in_play(view)):
        # A hero's Fate fills a phone's screen by itself, and a GM seldom rolls on before it is settled.
        return Page([], [[view.to("eden.button.enemies_go_on", Turn())]])
    page, others = Page([view.t("eden.turn.target", who=target.who)]), []
    for one in fighters:
        if state.fates_of(one.id):
            others.append(_fate_first(view, one))
        elif isinstance(one, Hero):
            page.rows += Ways("attack", fight.beat, one.id).rows(view, one, "eden.button.attack")
        else:
            name, odds = words.roller(view, one), words.chance(check_odds(enemy_terms(state, one)))
            others.append(
                view.do("eden.button.enemy_attack", Attack(fight.beat, one.id), name=name, odds=odds)
            )
    page.lines += legend(view, page.rows)
    page.rows += words.fitted([*others, way_to_treat(view, Wound.HEAVY)])
    if not page.rows:
        return Page()
    names = {one.id: words.name(view, one, 14) for one in targets(state, fight.side)}
    if len(names) > 1:
        aims = [view.do("button.aim", Aim(id), name=name) for id, name in names.items()]
        page.rows += in_rows(aims, words.names_a_row(names.values()))
    if view.rules.secret:
        page.lines.append(view.t("eden.turn.in_secret"))
    return words.with_warning(view, page)


def _fate_first(view: EdenView, one: Hero | Enemy) -> Button | None:
    """In place of the roll that it holds up, as its own card may have scrolled away."""
    fate, name = view.state.fates_of(one.id)[0], words.name(view, one)
    if isinstance(one, Hero):
        return view.to("eden.button.fate_first", Resume(fate.id), name=name)
    return view.do("eden.button.apply_first", Accept(fate.id), name=name)
