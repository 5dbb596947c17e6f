"""The panel for accepting, resisting or covering a Fate."""

from bot.games.eden import words
from bot.games.eden.amending import amend_fate
from bot.games.eden.rolling import Intent
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Button, Flow, Html, Next, Page, Step, joined
from rules.core import changed, refuse
from rules.eden.fate import Accept, Cover, resulting
from rules.eden.prompts import Fate
from rules.eden.resist import BuyDown, affordable, steps_on_offer, useful_steps
from rules.eden.state import BREAKDOWN, OVERLOAD, Hero, Wound

flow = Flow()


@flow.step
def my_fates(view: EdenView) -> Page | Step:
    fates = own_fates(view)
    if len(fates) == 1:
        return answer_fate(fates[0].id)
    return Page([view.t("eden.for_whom")], [way_to(view, fate) for fate in fates])


@flow.step
def answer_fate(view: EdenView, prompt: int) -> Page:
    fate = view.peek.prompt(prompt, Fate)
    view.require(Accept(prompt))
    roll = resistance(fate)
    resist = view.to("eden.button.resist_how", roll.panel(view), odds=roll.chance(view))
    offered = [
        accept_button(view, fate),
        *purchase_buttons(view, fate),
        resist if resist_button(view, fate) else None,
        view.for_gm(view.to("eden.button.cover", cover_by(prompt))) if who_can_cover(view, fate) else None,
        view.for_gm(view.to("eden.button.change_fate", amend_fate(prompt))),
    ]
    return Page(stakes(view, fate, named=True), offered)


@flow.step
def cover_whom(view: EdenView) -> Page | Step:
    due = due_fates(view)
    open_to_me = [fate for fate in due if who_can_cover(view, fate)]
    if not open_to_me:
        me = view.my_character()
        view.require(Cover(next((fate for fate in due if fate.who.id != me.id), due[0]).id, me.id))
    if len(open_to_me) == 1:
        return cover_by(open_to_me[0].id)
    return Page([view.t("eden.cover.whom")], [way_to(view, fate, cover_by(fate.id)) for fate in open_to_me])


@flow.step
def cover_by(view: EdenView, prompt: int) -> Page:
    fate, me = view.peek.prompt(prompt, Fate), view.table.character_of(view.actor.id)
    allies = who_can_cover(view, fate)
    if not allies:
        view.require(Cover(prompt, view.my_character().id))
    lines = [view.t("eden.cover.title", who=fate.who, fate=words.fate(view, fate))]
    offered: list[Button | None] = []
    for hero in allies:
        level = resulting(view.state, changed(fate, who=hero.who))
        lines += [] if fate.text else [view.t("eden.cover.result", who=hero.who, level=level)]
        key = "eden.button.cover_myself" if hero == me else "eden.button.cover_by"
        offered.append(view.do(key, Cover(prompt, hero.id), name=view.name(hero.name)))
    lines.append(view.t("eden.cover.tried" if fate.resisted else "eden.cover.may_resist"))
    offered.append(view.to("eden.button.cover_in_words", cover_how(prompt)) if me in allies else None)
    return Page(lines, offered)


@flow.step
def cover_how(view: EdenView, prompt: int) -> Page:
    view.require(Cover(prompt, view.my_character().id))
    return Page([view.t("eden.ask.cover")], asks=True)


@flow.answer(cover_how)
async def take_how(req: Request, text: str, prompt: int) -> Next:
    return Cover(prompt, req.view.my_character().id, req.prose(text))


def due_fates(view: EdenView) -> list[Fate]:
    """Each hero's oldest."""
    oldest = [fates[0] for hero in view.state.characters if (fates := view.state.fates_of(hero.id))]
    return oldest or refuse("settled")


def own_fates(view: EdenView) -> list[Fate]:
    due = {fate.who.id: fate for fate in due_fates(view)}
    return [due[hero.id] for hero in view.answerable(due)]


def who_can_cover(view: EdenView, fate: Fate) -> list[Hero]:
    return [
        hero
        for hero in view.state.characters
        if any(one.about == fate.id for one in view.options(hero.id, "cover"))
    ]


def resistance(fate: Fate) -> Intent:
    return Intent("resist", fate.who.id, fate.id)


def resist_button(view: EdenView, fate: Fate) -> Button | None:
    roll = resistance(fate)
    return (
        None
        if _on_offer(view, fate)
        else view.do("eden.button.resist", roll.usual(view), odds=roll.chance(view))
    )


def _on_offer(view: EdenView, fate: Fate) -> int:
    return steps_on_offer(view.state, view.peek.character(fate.who.id), fate)


def accept_button(view: EdenView, fate: Fate) -> Button | None:
    key = "eden.button.accept_mine" if fate.text else "eden.button.accept"
    return view.do(key, Accept(fate.id), level=resulting(view.state, fate))


def way_to(view: EdenView, fate: Fate, step: Step | None = None) -> Button:
    step = step or answer_fate(fate.id)
    return view.to("eden.button.fate_of", step, name=view.name(fate.who.name), level=fate.level)


def _affordable(view: EdenView, fate: Fate) -> dict[int, int]:
    return affordable(view.state, view.peek.character(fate.who.id), fate)


def _result(view: EdenView, fate: Fate, steps: int) -> Html:
    level = fate.level - steps if fate.text or steps == fate.level else resulting(view.state, fate, steps)
    return view.t(f"eden.severity.{level:d}")


def purchase_buttons(view: EdenView, fate: Fate) -> list[Button]:
    offered, prices = [], _affordable(view, fate)
    # The answer to the warning is last, so that a card has room for it.
    for steps in sorted(prices, key=lambda steps: steps == fate.last_cell_steps):
        sure, result = steps == fate.last_cell_steps, _result(view, fate, steps).capitalize()
        key = "eden.button.buy_last_cell" if sure else "eden.button.buy"
        offered.append(view.do(key, BuyDown(fate.id, steps, sure), result=result, cost=prices[steps]))
    return list(filter(None, offered))


def stakes(view: EdenView, fate: Fate, *, named: bool, briefly: bool = False) -> list[Html | None]:
    t, result = view.t, resulting(view.state, fate)
    dying = view.peek.character(fate.who.id).wound is Wound.MORTAL
    later = view.state.fates_of(fate.who.id)[1:]
    threat = [
        t("eden.fate.named" if named else "eden.fate.threat", who=fate.who, fate=words.fate(view, fate)),
        t("eden.fate.stacks", level=result) if result != fate.level and not fate.text else None,
        None if fate.text else t("eden.fate.may_die" if dying else f"eden.outlook.{result:d}"),
        t("eden.state.slowed") if fate.slows else None,
        t("eden.state.hindered") if fate.hinders else None,
    ]
    return [
        joined(threat),
        _ways_out(view, fate, briefly),
        t("event.eden.LastCellAsked", who=fate.who) if fate.last_cell_steps else None,
        t("eden.fate.later", fates=[words.fate(view, f) for f in later]) if later else None,
    ]


def _ways_out(view: EdenView, fate: Fate, briefly: bool) -> Html | None:
    """Briefly, only the best that the roll can give, so that a card for several fits a phone."""
    t, hero, roll = view.t, view.peek.character(fate.who.id), resistance(fate)
    steps = _on_offer(view, fate)
    decided = fate.resisted or steps
    prices = {n: cost for n, cost in _affordable(view, fate).items() if not decided or n <= steps}
    marks = {BREAKDOWN: "eden.fate.price_breakdown", OVERLOAD: "eden.fate.price_overload"}
    listed = [
        t(marks.get(hero.stress + cost, "eden.fate.price"), result=_result(view, fate, n), cost=cost)
        for n, cost in prices.items()
    ]
    if not hero.conscious:
        return None
    if fate.resisted and fate.covered and not fate.steps:
        return t("eden.fate.tried")
    if not (useful := useful_steps(view.state, fate)):
        return t("eden.fate.no_use")
    if (fate.resisted or (steps and _affordable(view, fate))) and steps < useful[0]:
        return t("eden.fate.failed", steps=steps)
    if not listed:
        return t("eden.fate.too_dear")
    if fate.resisted:
        limit = t("eden.fate.after_failure", steps=fate.steps) if fate.steps < fate.level else None
        return joined([t("eden.fate.buy", prices=listed), limit], " ")
    if decided:
        return t("eden.fate.resist_anyhow", prices=listed)
    if briefly:
        return t("eden.fate.resist_briefly", odds=roll.chance(view), price=listed[-1])
    most = max((n for n in prices if n <= view.state.house.resist_failure_steps), default=0)
    key = "eden.fate.failure_gives" if most else "eden.fate.failure_gives_nothing"
    limit = t(key, result=_result(view, fate, most))
    return joined([t("eden.fate.resist", odds=roll.chance(view), prices=listed), limit], " ")
