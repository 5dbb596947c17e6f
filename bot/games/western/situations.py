"""The stressful situations: their causes, the choice between stress and a test, and the GM's call for one."""

from collections.abc import Sequence
from typing import Literal, get_args

from bot.games.western import places, words
from bot.games.western.articles import article, explained
from bot.games.western.prospects import with_turn
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, joined, said
from rules.core import changed, refuse
from rules.western import ground
from rules.western.actions import DilemmaFaced
from rules.western.harm import Dismiss, ReportAlone
from rules.western.panic import at_panic_level
from rules.western.prompts import PRICES, Dilemma, Threat
from rules.western.situations import Confront, Exempt, Exempted, Face, Faced, Mark, Marked, exemptions
from rules.western.state import Fighter, Weapon
from rules.western.table import Affected, conscious
from rules.western.threats import Arose
from rules.western.turn import StillAffected

flow = Flow()
Between = Literal["steel", "unarmed", "back"]


@flow.question
def question(view: WesternView, dilemma: Dilemma) -> Page:
    fighter = view.peek.character(dilemma.who.id)
    answers = [
        answer_to(view, dilemma, True),
        answer_to(view, dilemma, False),
        view.do("western.button.hold", Dismiss(dilemma.id)) if dilemma.shot else None,
    ]
    if dilemma.dishonourable:
        waved_off: Button | None = view.to("western.button.exemptions", pick_exemption(dilemma.id))
    else:
        waved_off = view.do("western.button.dismiss", Dismiss(dilemma.id))
    page = Page(_terms(view, [dilemma]), [*words.for_owner(view, fighter, answers), view.for_gm(waved_off)])
    return with_turn(view, page, dilemma)


@flow.question
def threat_question(view: WesternView, first: Threat) -> Page:
    """All who are threatened share one card, and each answers for themselves."""
    threats = view.peek.prompts(Threat)
    if len(threats) == 1:
        return question(view, first)
    kinds = dict.fromkeys((one.situation, one.against) for one in threats)
    lines = [
        line
        for kind in kinds
        for line in _terms(view, [t for t in threats if (t.situation, t.against) == kind])
    ]
    # Only each one's first is answered by a tap.
    firsts = {threat.who.id: threat for threat in reversed(threats)}.values()
    answers = []
    for take_stress in (True, False):
        labels = {answer.label for one in firsts if (answer := answer_to(view, one, take_stress))}
        mixed = view.label("western.button.any_stress" if take_stress else "western.button.any_test")
        answers.append(Button(labels.pop() if len(labels) == 1 else mixed, face_own(take_stress)))
    return with_turn(
        view, Page(lines, [*answers, view.for_gm(view.to("western.button.dismiss", wave_off()))]), *threats
    )


@flow.step
def face_own(view: WesternView, take_stress: bool) -> Face:
    firsts = {threat.who.id: threat.id for threat in reversed(view.peek.prompts(Threat))}
    return Face(firsts[view.answerable(reversed(firsts))[0].id], take_stress)


@flow.gm_step
def wave_off(view: WesternView) -> Page:
    offered = [
        view.do(
            "western.button.spare", Dismiss(one.id), "stay", name=view.name(one.who.name), why=one.situation
        )
        for one in view.peek.prompts(Threat) or refuse("settled")
    ]
    return Page([view.t("western.ordeal.spare")], offered)


def _terms(view: WesternView, alike: Sequence[Dilemma]) -> list[Html | None]:
    situation, against = alike[0].situation, alike[0].against
    fighters = [view.peek.character(one.who.id) for one in alike]
    key = f"western.prompt.with.{situation}" if against else "western.prompt.dilemma"
    lines: list[Html | None] = [
        view.t(key, who=[view.call(f) for f in fighters], situation=situation, against=against or ""),
        view.t(f"western.stakes.{situation}"),
    ]
    if len(odds := {f.who: words.chance(view, f) for f in fighters}) > 1 and situation != "advance":
        each = [
            view.t("western.check.odds", who=who, odds=chance.removeprefix(" · "))
            for who, chance in odds.items()
        ]
        lines.append(view.t("western.check.chances", chances=each) if len(set(odds.values())) > 1 else None)
    for fighter in fighters:
        risen = changed(fighter, stress=fighter.stress + PRICES[situation])
        safe = fighter.run_by_gm or fighter.adrenaline or alike[0].dishonourable
        if not safe and at_panic_level(risen, view.state.house):
            lines.append(view.t("western.stakes.panic", who=fighter.who, stress=risen.stress))
    return lines


def answer_to(view: WesternView, dilemma: Dilemma, take_stress: bool) -> Button | None:
    key = "take_stress" if take_stress else "go_to_ground" if dilemma.situation == "advance" else "take_test"
    price, odds = PRICES[dilemma.situation], words.chance(view, view.peek.character(dilemma.who.id))
    return view.do(f"western.button.{key}", Face(dilemma.id, take_stress), price=price, odds=odds)


@flow.gm_step
def pick_exemption(view: WesternView, prompt: int) -> Page:
    dilemma = view.peek.prompt(prompt, Dilemma)
    return Page(
        [view.t("western.exemptions.title", who=dilemma.who)],
        [
            *(view.do("western.button.exempt", Exempt(prompt, why), why=why) for why in exemptions(dilemma)),
            None if dilemma.shot else view.do("western.button.dismiss", Dismiss(prompt)),
        ],
    )


@flow.gm_step
def pick_situation(view: WesternView, character: int = 0) -> Page:
    if not character:
        return words.choose(view, "western.ordeal.who", view.state.standing, lambda id: pick_situation(id))
    fighter = conscious(view.peek.character(character))
    crossed, advances = fighter.crossfire, ground.faces_bullets(view.state, fighter)
    return Page(
        [view.t("western.ordeal.title", who=fighter.who)],
        [
            *(_between(view, character, situation) for situation in get_args(Between)),
            view.do("western.button.menace", Confront(character, "menace")),
            view.do("western.button.crossfire", Mark(character, "crossfire", not crossed), on=crossed),
            view.do("western.button.advancing", Mark(character, "advancing", not advances), on=advances),
            view.do("western.button.alone", ReportAlone(character)),
        ],
    )


@flow.gm_step
def against_whom(view: WesternView, character: int, situation: Between) -> Page:
    fighter = view.peek.character(character)
    enemies = _others(view, fighter, situation) or refuse("nobody")
    role = "holder" if situation == "steel" else "target"
    return Page(
        [view.t(f"western.ordeal.{role}", who=fighter.who, situation=situation)],
        [
            view.button(words.label(view, enemy), Confront(character, situation, enemy.id))
            for enemy in enemies
        ],
    )


def _between(view: WesternView, character: int, situation: Between) -> Button | None:
    """The other party is asked for only if there is a choice."""
    key, enemies = f"western.button.{situation}", _others(view, view.peek.character(character), situation)
    legal = [move for enemy in enemies if view.may(move := Confront(character, situation, enemy.id))]
    if len(legal) > 1:
        return view.to(key, against_whom(character, situation))
    return view.do(key, legal[0] if legal else Confront(character, situation))


def _others(view: WesternView, fighter: Fighter, situation: Between) -> list[Fighter]:
    enemies = view.state.enemies(fighter)
    return [enemy for enemy in enemies if situation == "steel" and enemy.weapon is Weapon.BLADE] or enemies


@flow.line
def affected(view: WesternView, event: Affected | StillAffected) -> Html:
    text, later = words.effect_text(view, event.effect), isinstance(event, Affected) and event.next_turn
    return said(view, event, effect=view.t("western.timed", effect=text, when="next") if later else text)


@flow.line
def arose(view: WesternView, event: Arose) -> Html:
    if event.situation == "crossfire":
        return crossfire_line(view, [event])
    away = view.t("western.away", n=event.metres) if event.metres else view.t("western.next_to")
    variant = event.situation + "_many" * bool(event.others)
    cause = said(view, event, variant, by=(event.by, *event.others), where=_where(view, event), away=away)
    # The question under it names those whom it asks.
    asked = {one.who for one in view.peek.prompts(Threat) if one.against == event.by}
    unnamed = event.situation in ("steel", "menace") and not asked.issuperset(event.whom)
    return joined([cause, view.t("western.seen_by", whom=event.whom) if unnamed else None], " ")


def crossfire_line(view: WesternView, fires: Sequence[Arose]) -> Html:
    """One for a whole volley. Those who fire from one place and angle are named together."""
    sources: dict[tuple[Html, str], list[Arose]] = {}
    for fire in fires:
        sources.setdefault((_where(view, fire), fire.angle), []).append(fire)
    parts = []
    for (where, angle), alike in sources.items():
        by, metres = list(dict.fromkeys(one.by for one in alike)), sorted({one.metres for one in alike})
        parts.append(
            view.t(
                "western.fires_across" + "_many" * (len(by) > 1),
                by=by,
                where=where,
                angle=view.t(f"western.angle.{angle}"),
                metres=f"{metres[0]}–{metres[-1]}" if metres[1:] else metres[0],
            )
        )
    whom = list(dict.fromkeys(who for fire in fires for who in fire.whom))
    return said(view, fires[0], "crossfire", sources=joined(parts, "; "), whom=whom)


def _where(view: WesternView, event: Arose) -> Html:
    return view.t("western.cause_at", name=places.name_of(view, event.place)) if event.place else Html()


flow.events(Marked, rule=lambda event: {"crossfire": "crossfire", "advancing": "advance"}.get(event.fact))
explained(flow, lambda event: article(event.situation), Arose, Faced)
explained(flow, lambda event: event.situation and article(event.situation), DilemmaFaced, Exempted)
explained(flow, lambda event: "advance" if event.effect.kind == "go_to_ground" else None, Affected)
flow.events(DilemmaFaced, StillAffected, role="restated")
