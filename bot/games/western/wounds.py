"""The GM says who was hurt and how, or changes the wound that a shot named."""

from collections.abc import Callable
from functools import partial

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.prospects import with_turn
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, Step, joined, said
from rules.core import Command, refuse
from rules.western.harm import (
    HARMS,
    Dismiss,
    Dismissed,
    LeftAlone,
    NameWound,
    ReportAlone,
    ReportHarm,
    ReportNearMiss,
    WentDown,
)
from rules.western.prompts import Alone, Hit
from rules.western.state import Harm
from rules.western.table import Grazed, Harmed, Volley
from rules.western.volley import ChangeWound, TestsDropped, WoundChanged

flow = Flow()


@flow.question
def hit_question(view: WesternView, hit: Hit) -> Page:
    usual = [view.do("western.button.harm", NameWound(hit.id, harm), harm=harm) for harm in HARMS[:3]]
    return Page(
        [view.t("western.prompt.hit", gm=view.call_gm(), who=hit.who, by=hit.by)],
        map(view.for_gm, [*usual, view.to("button.other", pick_harm(hit.who.id, hit=hit.id))]),
    )


@flow.question
def alone_question(view: WesternView, alone: Alone) -> Page:
    answers = [
        view.do("western.button.is_alone", ReportAlone(alone.who.id)),
        view.do("western.button.not_alone", Dismiss(alone.id)),
    ]
    title = view.t("western.prompt.alone", gm=view.call_gm(), who=alone.who)
    return with_turn(view, Page([title], map(view.for_gm, answers)), alone)


def amend_button(view: WesternView) -> Button | None:
    volley = view.state.volley
    return view.to("western.button.amend", pick_wound(volley.id)) if volley else None


@flow.step
def pick_harm(
    view: WesternView, victim: int = 0, by: int = 0, unseen_by: tuple[int, ...] = (), hit: int = 0
) -> Page:
    if hit:
        by = view.peek.prompt(hit, Hit).by.id
    view.peek.gm_only()
    if not victim:
        present = [fighter for fighter in view.state.characters if fighter.here]
        present = view.state.enemies(view.peek.character(by)) if by else present
        return words.choose(view, "western.harm.who", present, lambda id: pick_harm(id, by))
    fighter = view.peek.character(victim)
    names = {f.id: f.who for f in view.state.characters}
    unseen = [names[id] for id in unseen_by if id in names]
    lines = [
        view.t("western.harm.title", who=fighter.who),
        view.t("western.harm.by", who=names[by]) if by in names else None,
        view.t("western.harm.unseen", who=unseen) if unseen else view.t("western.harm.seen"),
    ]
    if hit:
        offered = _harms(view, lambda harm: NameWound(hit, harm, unseen_by))
        offered.append(view.do("western.button.no_wound", Dismiss(hit)))
    else:
        offered = _harms(view, lambda harm: ReportHarm(victim, harm, by, unseen_by))
        offered.append(view.do("western.button.near_miss", ReportNearMiss(victim)))
        if view.state.enemies(fighter):
            offered.append(view.to("western.button.attacker", pick_attacker(victim, by, unseen_by)))
    witnesses = view.to("western.button.witnesses", pick_witnesses(victim, by, unseen_by, hit))
    return Page(lines, [*offered, witnesses])


@flow.gm_step
def pick_attacker(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...]) -> Page:
    enemies = view.state.enemies(view.peek.character(victim))
    page = words.choose(view, "western.harm.attacker", enemies, lambda id: pick_harm(victim, id, unseen_by))
    if by:
        page.buttons.append(view.to("western.button.nobodys", pick_harm(victim, 0, unseen_by)))
    return page


@flow.gm_step
def pick_witnesses(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...], hit: int) -> Page:
    others = [fighter for fighter in view.state.standing if fighter.id != victim]
    ticks = words.ticks(
        view, "western.button.sees", others, unseen_by, lambda off: pick_witnesses(victim, by, off, hit)
    )
    done = view.to("western.button.checkout", pick_harm(victim, by, unseen_by, hit))
    return Page([view.t("western.harm.witnesses")], ticks, finish=done)


@flow.step
def pick_wound(view: WesternView, volley: int) -> Page | Step:
    wounds = {n: wound for n, wound in enumerate(_volley(view, volley).wounds) if not wound.grazed}
    if len(wounds) == 1:
        return change_wound(volley, *wounds)
    offered = [
        view.to(
            "western.button.wound_of",
            change_wound(volley, n),
            name=view.name(w.who.name),
            harm=w.harm or "none",
        )
        for n, w in wounds.items()
    ]
    return Page([view.t("western.amend.which")], offered)


@flow.step
def change_wound(view: WesternView, volley: int, number: int) -> Page:
    wound = dict(enumerate(_volley(view, volley).wounds)).get(number) or refuse("settled")
    change = partial(ChangeWound, volley, number)
    return Page(
        [view.t("western.amend.title", who=wound.who, by=wound.by, harm=wound.harm or "none")],
        [*_harms(view, change), view.do("western.button.no_wound", change(None))],
    )


def _harms(view: WesternView, move: Callable[[Harm], Command]) -> list[Button | None]:
    return [view.do("western.button.harm", move(harm), harm=harm) for harm in HARMS]


def _volley(view: WesternView, id: int) -> Volley:
    view.peek.gm_only()
    volley = view.state.volley
    return volley if volley and volley.id == id else refuse("western.wound_stands")


@flow.line
def harmed(view: WesternView, event: Harmed) -> Html:
    return joined([said(view, event), view.t("western.by_hand", who=event.by) if event.by else None], " ")


@flow.line
def wound_changed(view: WesternView, event: WoundChanged) -> Html:
    return said(view, event, was=event.was or "none", now=event.now or "none")


@flow.line
def tests_dropped(view: WesternView, event: TestsDropped) -> Html:
    tests = [view.t("western.voided_test", who=who, why=why) for who, why in event.tests]
    return said(view, event, tests=tests)


flow.events(Harmed, mark="wound")
flow.variant(Dismissed, lambda event: "held_fire" if event.held_fire else "")
explained(flow, "stress_events", Harmed, Grazed, LeftAlone)
explained(flow, "wounds", WentDown, WoundChanged)
