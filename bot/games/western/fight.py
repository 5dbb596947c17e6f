"""Bringing in the GM's people, starting a fight, moving it on and ending it."""

from typing import get_args

from aiogram.types import Message

from bot.games.western.states import Enemies, Grit, Gunfight
from bot.games.western.typed import read_gang
from bot.games.western.words import WesternView
from bot.language.enemies import numbered
from bot.language.typed import Typed, says_only
from bot.ui.buttons import Button, go
from bot.ui.filters import Answer, AtTable, ChatCommand
from bot.ui.flow import Flow, Next, Onward
from bot.ui.page import Page
from bot.ui.view import Shortcut
from rules.core.engine import together
from rules.core.refusal import refuse, within
from rules.western.prompts import Hit, Shop
from rules.western.sheets import AddGang, Recruit
from rules.western.side import PlaySide, brawlers, gunmen
from rules.western.state import Side
from rules.western.turn import EndFight, EndTurn, Opening, StartFight, outcome, unsettled

flow = Flow("western.fight")
_OPENINGS: dict[str, Opening] = {"words.western.lull": "lull", "words.western.sudden": "sudden"}


@flow.shortcut
class StockGang(Shortcut):
    side: Side
    count: int

    once = True

    def move(self, view: WesternView) -> AddGang:
        names = numbered(view.label(f"western.stock.{int(self.side)}"), within(self.count, 1, 3))
        return AddGang(tuple(Recruit(name, self.side, {}) for name in names))


def onward(view: WesternView) -> list[Button | None]:
    """The GM's likeliest moves in this turn."""
    state = view.state
    ending = [end_button(view, whole_fight=True)] if outcome(state) is not None else []
    if len({fighter.side for fighter in state.standing}) < 2:
        return ending
    if shooters := gunmen(state):
        key = "side" if any(shooter.side is Side.FOES for shooter in shooters) else "allies"
        return [
            *ending,
            view.do(f"western.button.{key}", PlaySide(state.beat)) or end_button(view, whole_fight=False),
        ]
    brawl = [view.to("western.button.brawl", Enemies.brawlers)] if brawlers(state) else []
    return [*ending, *brawl, end_button(view, whole_fight=False)]


def end_button(view: WesternView, *, whole_fight: bool) -> Button | None:
    """Over something that is still open, it asks first."""
    if not whole_fight:
        # What is bought for this turn has to land in it.
        for shop in view.rules.prompts(Shop):
            return view.to(
                "western.button.shopping", go(Grit.shop, shop.who.id), name=view.name(shop.who.name)
            )
    key, end = _ending(view, whole_fight)
    if unsettled(view.state):
        return view.to(key, go(Gunfight.ending, view.state.beat, whole_fight))
    return view.do(key, end)


@flow.message(ChatCommand("fight"), AtTable("western"))
async def typed_fight(_: Message, view: WesternView, arguments: str) -> Next:
    """An opening alone starts the fight. A gang joins it, and starts it if there is none."""
    view.rules.gm_only()
    if not arguments:
        return go(Gunfight.setup)
    if says_only(arguments, "words.end"):
        return (
            go(Gunfight.ending, view.state.beat, True)
            if view.state.fight and unsettled(view.state)
            else EndFight()
        )
    text = Typed(arguments)
    opening = text.one_of(_OPENINGS)
    if opening and not text.rest:
        return StartFight(opening)
    gang = read_gang(text.rest if opening else arguments)
    return gang if view.state.fight else together(gang, StartFight(opening or "plain"))


@flow.step(Gunfight.setup)
def set_up(view: WesternView) -> Page:
    view.rules.gm_only()
    state = view.state
    sides = [
        view.t("western.fight.side", side=side, who=[f.who for f in state.standing if f.side is side] or "—")
        for side in Side
    ]
    gangs = [
        view.to("western.button.gang", Gunfight.gang),
        *(
            Button(view.label("western.button.stock_foes", n=n), StockGang(Side.FOES, n), "stay")
            for n in (1, 3)
        ),
        Button(view.label("western.button.stock_ally"), StockGang(Side.POSSE, 1), "stay"),
    ]
    if state.fight:
        return Page([view.t("western.fight.on"), *sides], [*gangs, end_button(view, whole_fight=True)])
    starts = [
        view.do("western.button.start", StartFight(opening), opening=opening) for opening in get_args(Opening)
    ]
    return Page([view.t("western.fight.off"), *sides, view.t("western.fight.openings")], [*gangs, *starts])


@flow.step(Gunfight.gang)
def ask_gang(view: WesternView) -> Page:
    view.rules.gm_only()
    warning = None if view.actor.behind_screen else view.t("western.ask.gang_in_public")
    return Page([view.t("western.ask.gang"), view.t("foes_example.western"), warning], asks=True)


@flow.message(Gunfight.gang, Answer())
async def bring_gang(_: Message, text: str) -> Next:
    return Onward(read_gang(text), go(Gunfight.setup))


@flow.step(Gunfight.ending)
def confirm_ending(view: WesternView, beat: int, whole_fight: bool) -> Page:
    view.rules.gm_only()
    if beat != view.state.beat:
        refuse("western.turn_over")
    _, end = _ending(view, whole_fight)
    view.require(end)
    still_open = [
        view.t("western.open", who=prompt.who, what="wound" if isinstance(prompt, Hit) else prompt.situation)
        for prompt in unsettled(view.state)
    ]
    return Page(
        [
            view.t("western.ending.title") if still_open else None,
            *still_open,
            view.t("western.ending", fight=whole_fight),
        ],
        [view.do("western.button.end_anyway", end)],
    )


def _ending(view: WesternView, whole_fight: bool) -> tuple[str, EndFight | EndTurn]:
    beat = view.state.beat
    return (
        ("western.button.end_fight", EndFight(beat))
        if whole_fight
        else ("western.button.next_turn", EndTurn(beat))
    )
