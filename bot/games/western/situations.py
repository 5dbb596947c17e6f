"""The stressful situations: the GM puts one to a character, who chooses between stress and a test."""

from typing import Literal

from bot.games.western import words
from bot.games.western.states import Ordeal
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, go
from bot.ui.flow import Flow
from bot.ui.page import Page
from rules.core.data import changed
from rules.core.refusal import refuse
from rules.western.harm import Dismiss, ReportAlone
from rules.western.panic import at_panic_level
from rules.western.prompts import PRICES, Dilemma
from rules.western.sheets import SetValue
from rules.western.situations import Confront, Exempt, Face, exemptions
from rules.western.state import Fighter, Weapon
from rules.western.table import conscious

flow = Flow("western.situations")
Between = Literal["steel", "unarmed", "back"]
_BETWEEN: tuple[Between, ...] = ("steel", "unarmed", "back")


def question(view: WesternView, dilemma: Dilemma) -> Page:
    fighter, situation = view.rules.character(dilemma.who.id), dilemma.situation
    price, key = (
        PRICES[situation],
        "western.prompt.dilemma_with" if dilemma.against else "western.prompt.dilemma",
    )
    risen = changed(fighter, stress=fighter.stress + price)
    risky = not (fighter.run_by_gm or fighter.adrenaline or dilemma.dishonourable) and at_panic_level(
        risen, view.state.house
    )
    lines = [
        view.t(key, who=view.call(fighter), situation=situation, against=dilemma.against or ""),
        view.t(f"western.stakes.{situation}"),
        view.t("western.stakes.panic", stress=risen.stress) if risky else None,
    ]
    other = "western.button.go_to_ground" if situation == "advance" else "western.button.take_test"
    answers = [
        view.do("western.button.take_stress", Face(dilemma.id, True), price=price),
        view.do(other, Face(dilemma.id, False), odds=words.chance(view, fighter)),
        view.to("western.button.exemptions", go(Ordeal.answer, dilemma.id))
        if dilemma.dishonourable
        else None,
        view.do("western.button.hold", Dismiss(dilemma.id)) if dilemma.shot else None,
    ]
    called_off = None if dilemma.shot else view.for_gm(view.do("western.button.dismiss", Dismiss(dilemma.id)))
    return Page(lines, [*words.for_owner(view, fighter, answers), called_off])


@flow.step(Ordeal.answer)
def choose_exemption(view: WesternView, prompt: int) -> Page:
    dilemma = view.rules.prompt(prompt, Dilemma)
    view.rules.own(dilemma.who.id)
    return Page(
        [view.t("western.exemptions.title", who=dilemma.who)],
        [view.do("western.button.exempt", Exempt(prompt, why), why=why) for why in exemptions(dilemma)],
    )


@flow.step(Ordeal.kind)
def choose_situation(view: WesternView, character: int = 0) -> Page:
    view.rules.gm_only()
    if not character:
        return Page(
            [view.t("western.ordeal.who")],
            words.choose(view, view.state.standing, lambda id: go(Ordeal.kind, id)),
        )
    fighter = conscious(view.rules.character(character))
    return Page(
        [view.t("western.ordeal.title", who=fighter.who)],
        [
            *(_between(view, character, situation) for situation in _BETWEEN),
            view.do("western.button.menace", Confront(character, "menace")),
            *(
                view.do(f"western.button.{fact}", SetValue(character, fact, int(not on)), on=on)
                for fact, on in (("crossfire", fighter.crossfire), ("advancing", fighter.advancing))
            ),
            view.do("western.button.alone", ReportAlone(character)),
        ],
    )


@flow.step(Ordeal.against)
def choose_other(view: WesternView, character: int, situation: Between) -> Page:
    view.rules.gm_only()
    fighter = view.rules.character(character)
    enemies = _others(view, fighter, situation) or refuse("nobody")
    return Page(
        [
            view.t(
                f"western.ordeal.{'holder' if situation == 'steel' else 'target'}",
                who=fighter.who,
                situation=situation,
            )
        ],
        [
            view.button(words.label(view, enemy), Confront(character, situation, enemy.id))
            for enemy in enemies
        ],
    )


def _between(view: WesternView, character: int, situation: Between) -> Button | None:
    """The other party is asked for only if there is a choice."""
    key, enemies = f"western.button.{situation}", _others(view, view.rules.character(character), situation)
    legal = [move for enemy in enemies if view.may(move := Confront(character, situation, enemy.id))]
    if len(legal) > 1:
        return view.to(key, go(Ordeal.against, character, situation))
    return view.do(key, legal[0] if legal else Confront(character, situation))


def _others(view: WesternView, fighter: Fighter, situation: Between) -> list[Fighter]:
    enemies = view.state.enemies(fighter)
    return [enemy for enemy in enemies if situation == "steel" and enemy.weapon is Weapon.BLADE] or enemies
