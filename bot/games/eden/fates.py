"""The one card of all the heroes' waiting Fates, and the panel for accepting, resisting or covering one."""

from collections.abc import Sequence

from aiogram.types import Message

from bot.features.menu.waiting import Waiting
from bot.games.eden import turns, words
from bot.games.eden.amending import EdenAmend
from bot.games.eden.rolling import EdenRoll, Roll
from bot.games.eden.states import EdenFate
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, Go, go
from bot.ui.filters import Answer
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.prose import Prose
from bot.ui.texts import Html, joined
from bot.ui.view import Shortcut
from rules.core.data import changed
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.eden.combat import EnemiesAttack
from rules.eden.fate import Accept, Cover, resulting
from rules.eden.prompts import Fate
from rules.eden.resist import BuyDown, price, useful_steps
from rules.eden.state import BREAKDOWN, OVERLOAD, Hero, Wound

flow = Flow("eden.fates")


@flow.shortcut
class MyFate(Shortcut):
    resist: bool = False

    def move(self, view: EdenView) -> Command | Go:
        fate, *others = _mine(view)
        if others or (self.resist and fate.resisted):
            return go(EdenFate.mine)
        return _resistance(fate).usual(view) if self.resist else Accept(fate.id)


def card(view: EdenView) -> Page:
    of_enemies = [fate for enemy in view.state.enemies for fate in view.state.fates_of(enemy.id)]
    if len(of_enemies) == len(view.rules.prompts(Fate)):
        return _enemies_card(view, of_enemies)
    due = _due(view)
    holders = [view.call(view.rules.character(fate.who.id)) for fate in due]
    lines: list[Html | None] = [view.t("eden.fate.title", who=holders)]
    for fate in due:
        lines += _stakes(view, fate, named=len(due) > 1, briefly=len(due) > 1)
    other = view.to("button.other", EdenFate.other)
    cover = view.to("eden.button.cover", EdenFate.cover) if any(_allies(view, fate) for fate in due) else None
    if len(due) == 1:
        (fate,) = due
        purchases = _purchases(view, fate)
        # The lightest result and the cheapest.
        softer = list(
            dict.fromkeys([*purchases[-1:], *purchases[:1]] if purchases else [_resist(view, fate)])
        )
        offered = [_accept(view, fate), *softer, cover if len(softer) == 1 else None]
    else:
        resists = any(_resist(view, fate) for fate in due)
        buys = any(_purchases(view, fate) for fate in due)
        offered = [
            view.to("eden.button.accept_mine", MyFate()),
            view.to("eden.button.resist_mine", MyFate(resist=True)) if resists else None,
            view.to("eden.button.soften", EdenFate.mine) if buys else None,
            None if resists and buys else cover,
        ]
    if fight := view.state.fight:
        lines.append(view.t(f"eden.fate.then.{fight.side}"))
    return Page(lines, [*offered, other])


def _enemies_card(view: EdenView, fates: Sequence[Fate]) -> Page:
    """At a table whose GM applies an enemy's wound. The heroes need not wait for that."""
    fate, fight = fates[0], view.state.fight
    listed = [view.t("eden.fate.named", who=f.who, fate=words.fate(view, f.level, f.text)) for f in fates]
    offered = [
        view.do("eden.button.apply", Accept(fate.id), name=view.name(fate.who.name, 9)),
        view.to("eden.button.change_fate", go(EdenAmend.fate, fate.id)),
    ]
    page = Page([view.t("eden.fate.for_gm", gm=view.call_gm()), *listed], map(view.for_gm, offered))
    if fight and fight.side == "heroes":
        turn = turns.card(view)
        page += Page(turn.lines, turn.buttons[:2])
    return page


@flow.step(EdenFate.other)
def other(view: EdenView) -> Page | Go:
    """Whatever this person can do while Fates wait."""
    due, mine, fight = _due(view), view.table.played_by(view.actor.id), view.state.fight
    if not view.by_gm and any(view.state.fates_of(one.id) for one in mine or [view.my_character()]):
        return go(EdenFate.mine)
    offered = [view.for_gm(_way_to(view, fate)) for fate in due]
    offered.append(view.for_gm(view.to("eden.button.amend", EdenAmend.which)))
    if any(view.may(Cover(fate.id, one.id)) for fate in due for one in mine):
        offered.append(view.to("eden.button.cover", EdenFate.cover))
    if fight and fight.side == "heroes":
        offered.append(view.to("eden.button.take_turn", turns.EdenTurn.who))
    elif fight and view.may(EnemiesAttack(fight.beat)):
        offered.append(view.to("eden.button.enemies_go_on", go(Waiting.question, 0)))
    first, *rest = list(filter(None, offered)) or refuse("eden.nothing_to_do")
    if not rest and isinstance(first.payload, Go):
        return first.payload
    return Page([view.t("eden.fate.other_ways"), turns.still_open(view)], offered)


@flow.step(EdenFate.mine)
def mine(view: EdenView) -> Page | Go:
    fates = _mine(view)
    if len(fates) == 1:
        return go(EdenFate.answer, fates[0].id)
    return Page([view.t("eden.for_whom")], [_way_to(view, fate) for fate in fates])


@flow.step(EdenFate.answer)
def answer(view: EdenView, prompt: int) -> Page:
    fate = view.rules.prompt(prompt, Fate)
    view.require(Accept(prompt))
    roll = _resistance(fate)
    resist = view.to(
        "eden.button.resist_how", go(EdenRoll.options, roll, roll.usual_skill(view)), odds=roll.chance(view)
    )
    at_once = _resist(view, fate)
    offered = [
        _accept(view, fate),
        *_purchases(view, fate),
        resist if at_once and _roll_matters(view, fate) else at_once,
        view.for_gm(view.to("eden.button.cover", go(EdenFate.ally, prompt))) if _allies(view, fate) else None,
        view.for_gm(view.to("eden.button.change_fate", go(EdenAmend.fate, prompt))),
    ]
    return Page(_stakes(view, fate, named=True), offered)


@flow.step(EdenFate.cover)
def cover(view: EdenView) -> Page | Go:
    due = _due(view)
    open_to_me = [fate for fate in due if _allies(view, fate)]
    if not open_to_me:
        me = view.my_character()
        view.require(Cover(next((fate for fate in due if fate.who.id != me.id), due[0]).id, me.id))
    if len(open_to_me) == 1:
        return go(EdenFate.ally, open_to_me[0].id)
    return Page(
        [view.t("eden.cover.whom")], [_way_to(view, fate, go(EdenFate.ally, fate.id)) for fate in open_to_me]
    )


@flow.step(EdenFate.ally)
def ally(view: EdenView, prompt: int) -> Page:
    fate, me = view.rules.prompt(prompt, Fate), view.table.character_of(view.actor.id)
    allies = _allies(view, fate)
    if not allies:
        view.require(Cover(prompt, view.my_character().id))
    lines = [view.t("eden.cover.title", who=fate.who, fate=words.fate(view, fate.level, fate.text))]
    offered: list[Button | None] = []
    for hero in allies:
        level = resulting(view.state, changed(fate, who=hero.who))
        lines += [] if fate.text else [view.t("eden.cover.result", who=hero.who, level=level)]
        key = "eden.button.cover_myself" if hero == me else "eden.button.cover_by"
        offered.append(view.do(key, Cover(prompt, hero.id), name=view.name(hero.name)))
    in_words = view.to("eden.button.cover_in_words", go(EdenFate.how, prompt)) if me in allies else None
    return Page(
        [*lines, view.t("eden.cover.tried" if fate.resisted else "eden.cover.may_resist")],
        [*offered, in_words],
    )


@flow.step(EdenFate.how)
def how(view: EdenView, prompt: int) -> Page:
    view.require(Cover(prompt, view.my_character().id))
    return Page([view.t("eden.ask.cover")], asks=True)


@flow.message(EdenFate.how, Answer())
async def take_how(_: Message, text: str, prompt: int, view: EdenView, prose: Prose) -> Next:
    return Cover(prompt, view.my_character().id, prose(text))


def _due(view: EdenView) -> list[Fate]:
    """Each hero's oldest."""
    oldest = [fates[0] for hero in view.state.characters if (fates := view.state.fates_of(hero.id))]
    return oldest or refuse("settled")


def _mine(view: EdenView) -> list[Fate]:
    due = {fate.who.id: fate for fate in _due(view)}
    return [due[hero.id] for hero in view.answerable(due)]


def _allies(view: EdenView, fate: Fate) -> list[Hero]:
    return [hero for hero in view.state.characters if view.may(Cover(fate.id, hero.id))]


def _resistance(fate: Fate) -> Roll:
    return Roll("resist", fate.who.id, fate.id)


def _resist(view: EdenView, fate: Fate) -> Button | None:
    roll, key = _resistance(fate), "resist" if _roll_matters(view, fate) else "resist_mine"
    return view.do(f"eden.button.{key}", roll.usual(view), odds=roll.chance(view))


def _roll_matters(view: EdenView, fate: Fate) -> bool:
    """Otherwise a failure buys as much as a success, and neither odds nor Push mean anything."""
    return max(_affordable(view, fate), default=0) > view.state.house.resist_failure_steps


def _accept(view: EdenView, fate: Fate) -> Button | None:
    key = "eden.button.accept_mine" if fate.text else "eden.button.accept"
    return view.do(key, Accept(fate.id), level=resulting(view.state, fate))


def _way_to(view: EdenView, fate: Fate, step: Go | None = None) -> Button:
    return view.to(
        "eden.button.fate_of",
        step or go(EdenFate.answer, fate.id),
        name=view.name(fate.who.name),
        level=fate.level,
    )


def _affordable(view: EdenView, fate: Fate) -> dict[int, int]:
    """The price of each number of steps that would help."""
    free = OVERLOAD - view.rules.character(fate.who.id).stress
    prices = {steps: price(fate.level, steps, view.state.house) for steps in useful_steps(view.state, fate)}
    return {steps: cost for steps, cost in prices.items() if cost <= free}


def _result(view: EdenView, fate: Fate, steps: int) -> Html:
    if fate.text or steps == fate.level:
        return view.t(f"eden.severity.{fate.level - steps}")
    return view.t(f"eden.severity.{resulting(view.state, fate, steps):d}")


def _purchases(view: EdenView, fate: Fate) -> list[Button]:
    offered = []
    for steps, cost in _affordable(view, fate).items():
        sure = steps == fate.last_cell_steps
        key = "eden.button.buy_last_cell" if sure else "eden.button.buy"
        offered.append(
            view.do(
                key, BuyDown(fate.id, steps, sure), result=_result(view, fate, steps).capitalize(), cost=cost
            )
        )
    # The answer to the warning is last, so that a card has room for it.
    return sorted(filter(None, offered), key=lambda b: isinstance(b.payload, BuyDown) and b.payload.sure)


def _stakes(view: EdenView, fate: Fate, *, named: bool, briefly: bool = False) -> list[Html | None]:
    t, result = view.t, resulting(view.state, fate)
    dying = view.rules.character(fate.who.id).wound is Wound.MORTAL
    later = view.state.fates_of(fate.who.id)[1:]
    threat = [
        t(
            "eden.fate.named" if named else "eden.fate.threat",
            who=fate.who,
            fate=words.fate(view, fate.level, fate.text),
        ),
        t("eden.fate.stacks", level=result) if result != fate.level and not fate.text else None,
        None if fate.text else t("eden.fate.may_die" if dying else f"eden.outlook.{result:d}"),
        t("eden.state.slowed") if fate.slows else None,
        t("eden.state.hindered") if fate.hinders else None,
    ]
    return [
        joined(threat),
        _ways_out(view, fate, briefly),
        t("event.eden.LastCellAsked", who=fate.who) if fate.last_cell_steps else None,
        t("eden.fate.later", fates=[words.fate(view, f.level, f.text) for f in later]) if later else None,
    ]


def _ways_out(view: EdenView, fate: Fate, briefly: bool) -> Html | None:
    """Briefly, only the best that the roll can give, so that a card for several fits a phone."""
    t, hero, roll = view.t, view.rules.character(fate.who.id), _resistance(fate)
    prices = {n: cost for n, cost in _affordable(view, fate).items() if not fate.resisted or n <= fate.steps}
    marks = {BREAKDOWN: "eden.fate.price_breakdown", OVERLOAD: "eden.fate.price_overload"}
    listed = [
        t(marks.get(hero.stress + cost, "eden.fate.price"), result=_result(view, fate, n), cost=cost)
        for n, cost in prices.items()
    ]
    if not hero.in_play or hero.wound is Wound.MORTAL:
        return None
    if fate.resisted and fate.covered and not fate.steps:
        return t("eden.fate.tried")
    if not (useful := useful_steps(view.state, fate)):
        return t("eden.fate.no_use")
    if fate.resisted and fate.steps < useful[0]:
        return t("eden.fate.failed", steps=fate.steps)
    if not listed:
        return t("eden.fate.too_dear")
    if fate.resisted:
        limit = t("eden.fate.after_failure", steps=fate.steps) if fate.steps < fate.level else None
        return joined([t("eden.fate.buy", prices=listed), limit], " ")
    if not _roll_matters(view, fate):
        return t("eden.fate.resist_anyhow", prices=listed)
    if briefly:
        return t("eden.fate.resist_briefly", odds=roll.chance(view), price=listed[-1])
    most = max((n for n in prices if n <= view.state.house.resist_failure_steps), default=0)
    key = "eden.fate.failure_gives" if most else "eden.fate.failure_gives_nothing"
    limit = t(key, result=_result(view, fate, most))
    return joined([t("eden.fate.resist", odds=roll.chance(view), prices=listed), limit], " ")
