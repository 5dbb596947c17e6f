"""Rest, indulging a vice, and Excess."""

from collections.abc import Sequence

from bot.features.evenings.keeping import way_to_rest
from bot.features.story.bag import lose_money
from bot.features.story.dossier import whose_anger
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Flow, Html, Next, Offered, Page, Step, said
from bot.ui.view import percent
from rules.core import Command, Event, limits
from rules.core.checks import CallOff
from rules.core.dice import Odds
from rules.eden.prompts import Excess, Respite
from rules.eden.rest import (
    Abstain,
    ChooseExcess,
    ExcessChosen,
    Indulge,
    Indulged,
    Rest,
    Rested,
    excess_odds,
    relief,
)
from rules.eden.state import Hero

flow = Flow()
# Places in the stock table of Excess.
_ANGER, _MONEY = 0, 2


@flow.step
def my_vice(view: EdenView, prompt: int, indulge: bool = True) -> Command | Step:
    hero, *others = view.answerable(view.peek.prompt(prompt, Respite).waiting)
    if others:
        return vice_for_whom(prompt)
    return (Indulge if indulge else Abstain)(prompt, hero.id)


@flow.step
def pick_rest(view: EdenView) -> Page:
    view.require(Rest())
    offered = [view.do("eden.button.hour_rest", Rest()), view.do("eden.button.long_rest", Rest(long=True))]
    return Page([view.t("eden.rest.title")], offered)


@flow.question
def respite(view: EdenView, prompt: Respite) -> Page:
    heroes = [view.peek.character(hero) for hero in prompt.waiting]
    lines = [
        view.t("eden.prompt.respite", who=[view.call(hero) for hero in heroes]),
        *(outlook(view, h) for h in heroes),
    ]
    offered = [
        view.to("eden.button.indulge", my_vice(prompt.id)),
        view.to("eden.button.abstain", my_vice(prompt.id, indulge=False)),
        view.for_gm(view.do("eden.button.end_rest", CallOff(prompt.id))),
    ]
    return Page([*lines, view.t("eden.respite.excess")], offered)


@flow.step
def vice_for_whom(view: EdenView, prompt: int) -> Page:
    heroes = view.answerable(view.peek.prompt(prompt, Respite).waiting)
    offered = [
        view.do(key, kind(prompt, hero.id), name=view.name(hero.name, 9))
        for hero in heroes
        for key, kind in (("eden.button.indulge_for", Indulge), ("eden.button.abstain_for", Abstain))
    ]
    return Page([view.t("eden.for_whom"), *(outlook(view, hero) for hero in heroes)], offered)


def outlook(view: EdenView, hero: Hero) -> Html:
    risk = excess_odds(hero)
    safe = percent(Odds(risk.of - risk.ways, risk.of))
    return view.t("eden.respite.hero", who=hero.who, stress=hero.stress, odds=safe)


@flow.question
def excess_card(view: EdenView, prompt: Excess) -> Page:
    choose = view.for_gm(view.to("eden.button.choose", pick_excess(prompt.id)))
    return Page([view.t("eden.prompt.excess", who=prompt.who, gm=view.call_gm())], [choose])


def after_excess(view: EdenView, events: Sequence[Event]) -> Offered:
    """Ways to record what it has cost. A consequence in someone's own words may cost either."""
    for event in events:
        if isinstance(event, ExcessChosen):
            if event.card.text or event.card.index == _ANGER:
                yield view.for_gm(view.to("button.anger", whose_anger()))
            if event.card.text or event.card.index == _MONEY:
                yield view.for_gm(view.to("button.lose_money", lose_money(event.who.id)))


@flow.step
def pick_excess(view: EdenView, prompt: int) -> Page:
    view.require(ChooseExcess(prompt))
    options = list(enumerate(view.peek.prompt(prompt, Excess).options, 1))
    lines = [
        view.t("eden.ask.excess"),
        *(view.t("eden.listed", n=n, text=view.text_of(c)) for n, c in options),
    ]
    offered = [view.do("eden.button.option", ChooseExcess(prompt, n - 1), n=n) for n, _ in options]
    return Page(lines, offered, finish=view.to("button.own_words", word_excess(prompt)))


@flow.step
def word_excess(view: EdenView, prompt: int) -> Page:
    view.require(ChooseExcess(prompt))
    return Page([view.t("eden.ask.excess")], asks=True)


@flow.answer(word_excess)
async def take_wording(req: Request, text: str, prompt: int) -> Next:
    return ChooseExcess(prompt, text=limits.filled(text))


@flow.line
def indulged(view: EdenView, event: Indulged) -> Html:
    vice, eased = view.text_of(event.vice) if event.vice else "—", relief(event.attribute, event.faces)
    return said(
        view, event, "one_die" * (len(event.faces) == 1), vice=vice, relief=eased, keep=bool(event.attribute)
    )


flow.overrides(way_to_rest)(lambda view: view.do("eden.button.long_rest", Rest(long=True)))
flow.events(Rested, rule="rest")
flow.events(Indulged, rule="vice")
flow.events(ExcessChosen, rule="excess")
