"""The GM says who was hurt and how, or changes the wound that a shot named."""

from bot.games.western import words
from bot.games.western.states import Wounds
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, Go, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from rules.core.refusal import refuse
from rules.western.harm import HARMS, Dismiss, NameWound, ReportAlone, ReportHarm, ReportNearMiss
from rules.western.prompts import Alone, Hit
from rules.western.table import Volley
from rules.western.volley import ChangeWound

flow = Flow("western.wounds")


def hit_question(view: WesternView, hit: Hit) -> Page:
    usual = [view.do("western.button.harm", NameWound(hit.id, harm), harm=harm) for harm in HARMS[:3]]
    return Page(
        [view.t("western.prompt.hit", gm=view.call_gm(), who=hit.who, by=hit.by)],
        map(view.for_gm, [*usual, view.to("button.other", go(Wounds.hit, hit.id))]),
    )


def alone_question(view: WesternView, alone: Alone) -> Page:
    answers = [
        view.do("western.button.is_alone", ReportAlone(alone.who.id)),
        view.do("western.button.not_alone", Dismiss(alone.id)),
    ]
    return Page([view.t("western.prompt.alone", gm=view.call_gm(), who=alone.who)], map(view.for_gm, answers))


def amend_button(view: WesternView) -> Button | None:
    volley = view.state.volley
    return view.to("western.button.amend", go(Wounds.amend, volley.id)) if volley else None


@flow.step(Wounds.harm)
def choose_harm(
    view: WesternView, victim: int = 0, by: int = 0, unseen_by: tuple[int, ...] = (), hit: int = 0
) -> Page:
    view.rules.gm_only()
    if not victim:
        present = [fighter for fighter in view.state.characters if fighter.here]
        present = view.state.enemies(view.rules.character(by)) if by else present
        return Page(
            [view.t("western.harm.who")], words.choose(view, present, lambda id: go(Wounds.harm, id, by))
        )
    fighter, draft = view.rules.character(victim), (victim, by, unseen_by, hit)
    if hit:
        by = view.rules.prompt(hit, Hit).by.id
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
    attacker = view.to("western.button.attacker", go(Wounds.attacker, *draft))
    details = [
        attacker if not hit and view.state.enemies(fighter) else None,
        view.to("western.button.witnesses", go(Wounds.witnesses, *draft)),
    ]
    return Page(lines, [*harms, unhurt, *details])


@flow.step(Wounds.hit)
def name_wound(view: WesternView, prompt: int) -> Go:
    return go(Wounds.harm, view.rules.prompt(prompt, Hit).who.id, 0, (), prompt)


@flow.step(Wounds.attacker)
def choose_attacker(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...], hit: int) -> Page:
    view.rules.gm_only()
    enemies = view.state.enemies(view.rules.character(victim))
    nobody = view.to("western.button.nobodys", go(Wounds.harm, victim, 0, unseen_by, hit)) if by else None
    return Page(
        [view.t("western.harm.attacker")],
        [*words.choose(view, enemies, lambda id: go(Wounds.harm, victim, id, unseen_by, hit)), nobody],
    )


@flow.step(Wounds.witnesses)
def untick_witnesses(view: WesternView, victim: int, by: int, unseen_by: tuple[int, ...], hit: int) -> Page:
    view.rules.gm_only()
    others = [fighter for fighter in view.state.standing if fighter.id != victim]
    return Page(
        [view.t("western.harm.witnesses")],
        words.ticks(
            view,
            "western.button.sees",
            others,
            unseen_by,
            lambda off: go(Wounds.witnesses, victim, by, off, hit),
        ),
        finish=view.to("western.button.checkout", go(Wounds.harm, victim, by, unseen_by, hit)),
    )


@flow.step(Wounds.amend)
def choose_wound(view: WesternView, volley: int) -> Page | Go:
    wounds = _volley(view, volley).wounds
    if len(wounds) == 1:
        return go(Wounds.level, volley, 0)
    return Page(
        [view.t("western.amend.which")],
        [
            view.to(
                "western.button.wound_of",
                go(Wounds.level, volley, n),
                name=view.name(w.who.name),
                harm=w.harm or "none",
            )
            for n, w in enumerate(wounds)
        ],
    )


@flow.step(Wounds.level)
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
    view.rules.gm_only()
    volley = view.state.volley
    return volley if volley and volley.id == id else refuse("western.wound_stands")
