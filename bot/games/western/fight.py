"""Bringing in the GM's people, starting a fight, moving it on and ending it."""

import re

from bot.features.fights.foes import read_foes, read_traits
from bot.features.fights.typed import fight_panel, way_to_end
from bot.games.western.articles import article, explained
from bot.games.western.field import pick_field, sketch
from bot.games.western.grit import spend_tokens
from bot.games.western.places import take_place
from bot.games.western.words import WesternView
from bot.language.enemies import numbered
from bot.language.typed import Typed
from bot.language.words import words as spellings
from bot.play.request import Request
from bot.ui import Button, Flow, Next, Page
from bot.ui.flow import once
from rules.core import refuse, within
from rules.core.fights import AddFoes, EndFight, FightEnded, FightStarted, StartFight, at_beat
from rules.core.script import Foe
from rules.western.prompts import Shop
from rules.western.sheets import ABILITIES
from rules.western.side import PlaySide, unplayed
from rules.western.state import Side, Stance, Weapon
from rules.western.turn import EndTurn, LeftOpen, TurnEnded, outcome, subject, unsettled

flow = Flow()


@once
@flow.step
def stock_gang(view: WesternView, side: Side, count: int) -> AddFoes:
    names = numbered(view.label(f"western.stock.{int(side)}"), within(count, 1, 3))
    return AddFoes(tuple(Foe(name, {"ally": 1} if side is Side.POSSE else {}) for name in names))


def onward(view: WesternView) -> list[Button | None]:
    """The GM's likeliest moves in this turn."""
    state = view.state
    ending = [end_button(view, whole_fight=True)] if outcome(state) is not None else []
    if len({fighter.side for fighter in state.standing}) < 2:
        return ending
    if shooters := unplayed(state):
        key = "side" if any(shooter.side is Side.FOES for shooter in shooters) else "allies"
        volley = view.do(f"western.button.{key}", PlaySide(state.beat))
        return [*ending, volley or end_button(view, whole_fight=False)]
    return [*ending, end_button(view, whole_fight=False)]


def end_button(view: WesternView, *, whole_fight: bool) -> Button | None:
    """Over something that is still open, it asks first."""
    # What is bought for this turn has to land in it.
    if not whole_fight and (shops := view.peek.prompts(Shop)):
        buyer = shops[0].who
        return view.to("western.button.shopping", spend_tokens(buyer.id), name=view.name(buyer.name))
    key = "western.button.end_fight" if whole_fight else "western.button.next_turn"
    if unsettled(view.state):
        return view.to(key, confirm_ending(view.state.beat, whole_fight))
    return view.do(key, _ending(view.state.beat, whole_fight))


@flow.gm_step
def set_up_fight(view: WesternView) -> Page:
    state = view.state
    sides = [
        view.t("western.fight.side", side=side, who=[f.who for f in state.standing if f.side is side] or "—")
        for side in Side
    ]
    sides.append(sketch(view, most=400))
    gangs = [
        view.to("western.button.field", pick_field()),
        view.to("western.button.gang", ask_gang()),
        *(
            Button(view.label("western.button.stock_foes", n=n), stock_gang(Side.FOES, n), "stay")
            for n in (1, 3)
        ),
        Button(view.label("western.button.stock_ally"), stock_gang(Side.POSSE, 1), "stay"),
    ]
    if state.fight:
        return Page([view.t("western.fight.on"), *sides], [*gangs, end_button(view, whole_fight=True)])
    starts = [
        view.do("western.button.start", StartFight(opening), opening=opening)
        for opening in ("plain", *view.game.fights.openings)
    ]
    return Page([view.t("western.fight.off"), *sides, view.t("western.fight.openings")], [*gangs, *starts])


@flow.gm_step
def ask_gang(view: WesternView) -> Page:
    warning = None if view.actor.behind_screen else view.t("western.ask.gang_in_public")
    return Page([view.t("western.ask.gang"), view.t("foes_example.western"), warning], asks=True)


@flow.answer(ask_gang)
async def bring_gang(req: Request, text: str) -> Next:
    return req.onward(AddFoes(read_foes(req.view, text)), set_up_fight())


@flow.gm_step
def confirm_ending(view: WesternView, beat: int, whole_fight: bool) -> Page:
    at_beat(view.peek, beat)
    view.require(end := _ending(beat, whole_fight))
    still_open = [view.t("western.open", who=one.who, what=subject(one)) for one in unsettled(view.state)]
    title = view.t("western.ending.title") if still_open else None
    return Page(
        [title, *still_open, view.t("western.ending", fight=whole_fight)],
        [view.do("western.button.end_anyway", end)],
    )


def _ending(beat: int, whole_fight: bool) -> EndFight | EndTurn:
    return EndFight(beat=beat) if whole_fight else EndTurn(beat)


@flow.overrides(read_traits)
def traits(view: WesternView, entry: Typed) -> dict[str, int]:
    values = {}
    for ability, field in ABILITIES.items():
        names = "|".join(map(re.escape, sorted(spellings(f"words.western.{ability}"), key=len, reverse=True)))
        if match := entry.take(
            re.compile(rf"(?<!\S)(?:{names})\.? ?[:=]? ?(-?\d{{1,6}})(?!\S)", re.IGNORECASE)
        ):
            values[ability] = int(match[1])
            if not field.low <= values[ability] <= field.high:
                refuse("western.ability_range", value=ability, low=field.low, high=field.high)
    weapon = entry.one_of({"words.western.blade": Weapon.BLADE, "words.western.unarmed": Weapon.UNARMED})
    values |= {trait: 1 for trait in ("extra", "ally") if entry.word(f"words.western.{trait}")}
    if entry.word("words.western.hiding"):
        values["stance"] = int(Stance.COVER)
    return values | take_place(view, entry) | ({"weapon": int(weapon)} if weapon else {})


@flow.overrides(way_to_end)
def end_typed(view: WesternView) -> Next:
    return confirm_ending(view.state.beat, True) if view.state.fight and unsettled(view.state) else EndFight()


flow.overrides(fight_panel)(lambda view: set_up_fight())
flow.variant(FightEnded, lambda event: "" if event.won is None else "decided")
flow.variant(LeftOpen, lambda event: "dropped" if event.dropped else "")
flow.events(FightStarted, rule=lambda e: "turn" if e.opening == "plain" else article(e.opening), hint="turn")
explained(flow, "turn", FightEnded, TurnEnded)
