"""Starting and ending a fight, and bringing in the GM's people."""

import re
from typing import get_args

from bot.games.western import words
from bot.games.western.actions import Actors, shot_buttons
from bot.games.western.events import Harms, Nerves
from bot.games.western.prompts import shop_buttons
from bot.games.western.words import WesternView
from bot.ui.buttons import in_rows
from bot.ui.page import Page
from bot.ui.texts import words as spellings
from bot.ui.typed import Typed, crowd, entries, numbered
from bot.ui.view import Question, Recipe, Screen
from rules.core.engine import Play
from rules.core.refusal import refuse, within
from rules.western.sheets import ABILITIES, AddGang, Recruit
from rules.western.state import Side, Weapon
from rules.western.turn import EndFight, EndTurn, Opening, StartFight


class StockGang(Recipe):
    """Its names come from the table's language."""

    side: Side
    count: int

    def command(self, view: WesternView) -> AddGang:
        names = numbered(view.label(f"western.stock.{int(self.side)}"), within(self.count, 1, 3))
        return AddGang(tuple(Recruit(name, self.side, {}) for name in names))


class Fights(Screen):
    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        gangs = [
            view.to("western.button.gang", AskGang()),
            *(view.do("western.button.stock_foes", StockGang(Side.FOES, n), self, n=n) for n in (1, 3)),
            view.do("western.button.stock_ally", StockGang(Side.POSSE, 1), self),
        ]
        starts = [
            view.do("western.button.start", StartFight(opening), opening=opening)
            for opening in get_args(Opening)
        ]
        end = view.do("western.button.end_fight", EndFight(view.state.beat))
        standing = [words.label(fighter, 64) for fighter in view.state.standing]
        title = view.t(
            "western.fight.on" if view.state.fight else "western.fight.off", standing=standing or "—"
        )
        return Page([title], [*in_rows(gangs), *in_rows([*starts, end], 1), view.back()])


class AskGang(Question):
    def draw(self, view: WesternView) -> Page:
        view.rules.gm_only()
        warning = [] if view.actor.behind_screen else [view.t("western.ask.gang_in_public")]
        return Page([view.t("western.ask.gang"), view.t("foes_example.western"), *warning])

    def answer(self, view: WesternView, text: str) -> Play:
        return read_gang(text)


def read_gang(text: str) -> AddGang:
    recruits: list[Recruit] = []
    name, count, side = "", 0, Side.FOES
    values: dict[str, int] = {}
    for entry in entries(text):
        given, many, ally = _values(entry), crowd(entry), entry.word("words.western.ally")
        if entry.rest:
            name, count, side, values = entry.rest, many, Side.FOES, given
        elif name:
            # Numbers after a comma go on describing the last one named.
            del recruits[-count:]
            count, values = max(count, many), values | given
        else:
            refuse("nameless_enemy")
        side = Side.POSSE if ally else side
        recruits += [Recruit(each, side, values) for each in numbered(name, count)]
    return AddGang(tuple(recruits))


def turn_card(view: WesternView) -> Page:
    state = view.state
    if not state.fight:
        return Page()
    page = shot_buttons(view)
    contested = len({fighter.side for fighter in state.standing if not fighter.panic}) > 1
    running = [
        view.to("western.button.actions", Actors()),
        view.gm_to("western.button.harms", Harms()),
        view.gm_to("western.button.nerves", Nerves()),
        # The turn cannot end while anyone shops, so these stand in its button's place.
        *shop_buttons(view),
        view.do("western.button.next_turn", EndTurn(state.beat), turn=state.turn + 1),
        None if contested else view.do("western.button.end_fight", EndFight(state.beat)),
    ]
    page.rows += in_rows(running)
    return page


def _values(entry: Typed) -> dict[str, int]:
    values = {}
    for ability, (low, high) in ABILITIES.items():
        names = "|".join(map(re.escape, sorted(spellings(f"words.western.{ability}"), key=len, reverse=True)))
        if match := entry.take(
            re.compile(rf"(?<!\S)(?:{names})\.? ?[:=]? ?(-?\d{{1,6}})(?!\S)", re.IGNORECASE)
        ):
            values[ability] = int(match[1])
            if not low <= values[ability] <= high:
                refuse("western.ability_range", value=ability, low=low, high=high)
    weapon = entry.one_of({"words.western.blade": Weapon.BLADE, "words.western.unarmed": Weapon.UNARMED})
    return values | ({"weapon": int(weapon)} if weapon else {})
