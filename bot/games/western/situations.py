"""The stressful situations: the GM puts one to a character, who chooses between stress and a test."""

from typing import Literal, get_args

from bot.games.western import words
from bot.games.western.articles import article, explained
from bot.games.western.words import WesternView
from bot.ui import Button, Flow, Html, Page, said
from rules.core import changed, refuse
from rules.core.fields import SetValue
from rules.western.actions import DilemmaFaced
from rules.western.harm import Dismiss, ReportAlone
from rules.western.panic import at_panic_level
from rules.western.prompts import PRICES, Dilemma
from rules.western.situations import Confront, Exempt, Exempted, Face, exemptions
from rules.western.state import Fighter, Weapon
from rules.western.table import Affected, conscious
from rules.western.turn import StillAffected

flow = Flow()
Between = Literal["steel", "unarmed", "back"]


@flow.question
def question(view: WesternView, dilemma: Dilemma) -> Page:
    fighter, situation = view.peek.character(dilemma.who.id), dilemma.situation
    price = PRICES[situation]
    key = "western.prompt.dilemma_with" if dilemma.against else "western.prompt.dilemma"
    risen = changed(fighter, stress=fighter.stress + price)
    safe = fighter.run_by_gm or fighter.adrenaline or dilemma.dishonourable
    risky = not safe and at_panic_level(risen, view.state.house)
    lines = [
        view.t(key, who=view.call(fighter), situation=situation, against=dilemma.against or ""),
        view.t(f"western.stakes.{situation}"),
        view.t("western.stakes.panic", stress=risen.stress) if risky else None,
    ]
    answers = [
        answer_to(view, dilemma, True),
        answer_to(view, dilemma, False),
        view.to("western.button.exemptions", pick_exemption(dilemma.id)) if dilemma.dishonourable else None,
        view.do("western.button.hold", Dismiss(dilemma.id)) if dilemma.shot else None,
    ]
    called_off = None if dilemma.shot else view.for_gm(view.do("western.button.dismiss", Dismiss(dilemma.id)))
    return Page(lines, [*words.for_owner(view, fighter, answers), called_off])


def answer_to(view: WesternView, dilemma: Dilemma, take_stress: bool) -> Button | None:
    key = "take_stress" if take_stress else "go_to_ground" if dilemma.situation == "advance" else "take_test"
    price, odds = PRICES[dilemma.situation], words.chance(view, view.peek.character(dilemma.who.id))
    return view.do(f"western.button.{key}", Face(dilemma.id, take_stress), price=price, odds=odds)


@flow.step
def pick_exemption(view: WesternView, prompt: int) -> Page:
    dilemma = view.peek.prompt(prompt, Dilemma)
    view.peek.own(dilemma.who.id)
    return Page(
        [view.t("western.exemptions.title", who=dilemma.who)],
        [view.do("western.button.exempt", Exempt(prompt, why), why=why) for why in exemptions(dilemma)],
    )


@flow.gm_step
def pick_situation(view: WesternView, character: int = 0) -> Page:
    if not character:
        return words.choose(view, "western.ordeal.who", view.state.standing, lambda id: pick_situation(id))
    fighter = conscious(view.peek.character(character))
    return Page(
        [view.t("western.ordeal.title", who=fighter.who)],
        [
            *(_between(view, character, situation) for situation in get_args(Between)),
            view.do("western.button.menace", Confront(character, "menace")),
            *(
                view.do(f"western.button.{fact}", SetValue(character, fact, int(not on)), on=on)
                for fact, on in (("crossfire", fighter.crossfire), ("advancing", fighter.advancing))
            ),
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


explained(flow, lambda event: event.situation and article(event.situation), DilemmaFaced, Exempted)
explained(flow, lambda event: "advance" if event.effect.kind == "go_to_ground" else None, Affected)
flow.events(DilemmaFaced, StillAffected, role="restated")
