"""The GM says who was hurt and how, or changes the wound that a shot named."""

from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, Step
from bot.ui.flow import Flow
from bot.ui.lines import said
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from rules.core.refusal import refuse
from rules.western.harm import (
    HARMS,
    Dismiss,
    LeftAlone,
    NameWound,
    ReportAlone,
    ReportHarm,
    ReportNearMiss,
    WentDown,
)
from rules.western.prompts import Alone, Hit
from rules.western.table import Grazed, Harmed, Volley
from rules.western.volley import ChangeWound, WoundChanged

flow = Flow()


@flow.question
def hit_question(view: WesternView, hit: Hit) -> Page:
    usual = [view.do("western.button.harm", NameWound(hit.id, harm), harm=harm) for harm in HARMS[:3]]
    return Page(
        [view.t("western.prompt.hit", gm=view.call_gm(), who=hit.who, by=hit.by)],
        map(view.for_gm, [*usual, view.to("button.other", name_wound(hit.id))]),
    )


@flow.question
def alone_question(view: WesternView, alone: Alone) -> Page:
    answers = [
        view.do("western.button.is_alone", ReportAlone(alone.who.id)),
        view.do("western.button.not_alone", Dismiss(alone.id)),
    ]
    return Page([view.t("western.prompt.alone", gm=view.call_gm(), who=alone.who)], map(view.for_gm, answers))


def amend_button(view: WesternView) -> Button | None:
    volley = view.state.volley
    return view.to("western.button.amend", pick_wound(volley.id)) if volley else None


@flow.step
def pick_harm(
    view: WesternView, victim: int = 0, by: int = 0, unseen_by: tuple[int, ...] = (), hit: int = 0
) -> Page:
    view.peek.gm_only()
    if not victim:
        present = [fighter for fighter in view.state.characters if fighter.here]
        present = view.state.enemies(view.peek.character(by)) if by else present
        return Page([view.t("western.harm.who")], words.choose(view, present, lambda id: pick_harm(id, by)))
    fighter, draft = view.peek.character(victim), (victim, by, unseen_by, hit)
    if hit:
        by = view.peek.prompt(hit, Hit).by.id
    names = {f.id: f.who for f in view.state.characters}
    unseen = [names[id] for id in unseen_by if id in names]
    lines = [
        view.t("western.harm.title", who=fighter.who),
        view.t("western.harm.by", who=names[by]) if by in names else None,
        view.t("western.harm.unseen", who=unseen) if unseen else view.t("western.harm.seen"),
    ]
    harms = [
        view.do(
            "western.button.harm",
            NameWound(hit, h, unseen_by) if hit else ReportHarm(victim, h, by, unseen_by),
            harm=h,
        )
        for h in HARMS
    ]
    unhurt = (
        view.do("western.button.no_wound", Dismiss(hit))
        if hit
        else view.do("western.button.near_miss", ReportNearMiss(victim))
    )
    attacker = view.to("western.button.attacker", pick_attacker(*draft))
    details = [
        attacker if not hit and view.state.enemies(fighter) else None,
        view.to("western.button.witnesses", pick_witnesses(*draft)),
    ]
    return Page(lines, [*harms, unhurt, *details])


@flow.step
def name_wound(view: WesternView, prompt: int) -> Step:
    return pick_harm(view.peek.prompt(prompt, Hit).who.id, 0, (), prompt)


@flow.step
def pick_attacker(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...], hit: int) -> Page:
    view.peek.gm_only()
    enemies = view.state.enemies(view.peek.character(victim))
    nobody = view.to("western.button.nobodys", pick_harm(victim, 0, unseen_by, hit)) if by else None
    return Page(
        [view.t("western.harm.attacker")],
        [*words.choose(view, enemies, lambda id: pick_harm(victim, id, unseen_by, hit)), nobody],
    )


@flow.step
def pick_witnesses(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...], hit: int) -> Page:
    view.peek.gm_only()
    others = [fighter for fighter in view.state.standing if fighter.id != victim]
    return Page(
        [view.t("western.harm.witnesses")],
        words.ticks(
            view,
            "western.button.sees",
            others,
            unseen_by,
            lambda off: pick_witnesses(victim, by, off, hit),
        ),
        finish=view.to("western.button.checkout", pick_harm(victim, by, unseen_by, hit)),
    )


@flow.step
def pick_wound(view: WesternView, volley: int) -> Page | Step:
    wounds = _volley(view, volley).wounds
    if len(wounds) == 1:
        return change_wound(volley, 0)
    return Page(
        [view.t("western.amend.which")],
        [
            view.to(
                "western.button.wound_of",
                change_wound(volley, n),
                name=view.name(w.who.name),
                harm=w.harm or "none",
            )
            for n, w in enumerate(wounds)
        ],
    )


@flow.step
def change_wound(view: WesternView, volley: int, number: int) -> Page:
    wound = dict(enumerate(_volley(view, volley).wounds)).get(number) or refuse("settled")
    return Page(
        [view.t("western.amend.title", who=wound.who, by=wound.by, harm=wound.harm or "none")],
        [
            *(view.do("western.button.harm", ChangeWound(volley, number, harm), harm=harm) for harm in HARMS),
            view.do("western.button.no_wound", ChangeWound(volley, number, None)),
        ],
    )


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


flow.events(Harmed, mark="wound")
explained(flow, "stress_events", Harmed, Grazed, LeftAlone)
explained(flow, "wounds", WentDown, WoundChanged)
