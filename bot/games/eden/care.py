"""Treatment in the field, and the clinic."""

from bot.games.eden import words
from bot.games.eden.rolling import Intent
from bot.games.eden.words import EdenView
from bot.ui import Button, Flow, Html, Page, Step, joined, said
from bot.ui.texts import bold
from rules.core import refuse
from rules.eden.state import Hero, Wound
from rules.eden.treatment import Clinic, Treat
from rules.eden.wounds import Healed, Wounded

flow = Flow()


@flow.step
def pick_healer(view: EdenView) -> Page | Step:
    if not view.by_gm:
        return pick_patient(view.my_character().id)
    hurt = wounded(view) or refuse("eden.nobody_hurt")
    healers = [hero for hero in view.state.characters if patients(view, hero)]
    offered = [
        *(view.to("eden.button.healer", pick_patient(h.id), name=view.name(h.name)) for h in healers),
        *(view.do("eden.button.clinic", Clinic(h.id), name=view.name(h.name)) for h in hurt),
    ]
    clinic = view.t("eden.care.after_fight" if view.state.fight else "eden.care.clinic")
    return Page([view.t("eden.care.title"), *_conditions(view), clinic], offered)


@flow.step
def pick_patient(view: EdenView, character: int) -> Page:
    hero, hurt = view.peek.own(character), wounded(view) or refuse("eden.nobody_hurt")
    rolls = {one: Intent("treat", hero.id, one.id) for one in patients(view, hero)}
    offered = [
        view.to("eden.button.treat", roll.panel(view), name=view.name(one.name), odds=roll.chance(view))
        for one, roll in rolls.items()
    ]
    reasons = dict.fromkeys(view.why_not(Treat(hero.id, one.id)) for one in hurt)
    asked = view.t("eden.care.healer", who=hero.who) if offered else None
    return Page([view.t("eden.care.title"), *_conditions(view), *reasons, asked], offered)


def wounded(view: EdenView) -> list[Hero]:
    return [hero for hero in view.state.characters if hero.wound and hero.presence != "gone"]


def patients(view: EdenView, healer: Hero) -> list[Hero]:
    return [view.peek.character(option.about) for option in view.options(healer.id, "treat")]


def way_to_treat(view: EdenView, from_level: Wound) -> Button | None:
    """Offered only while someone can treat a wound that bad."""
    treatable = (one.wound >= from_level for hero in view.state.characters for one in patients(view, hero))
    return view.to("eden.button.to_treat", pick_healer()) if any(treatable) else None


def _conditions(view: EdenView) -> list[Html]:
    return [joined([bold(hero.name), words.conditions(view, hero)]) for hero in wounded(view)]


@flow.line
def was_wounded(view: EdenView, event: Wounded) -> Html:
    told = said(view, event, "stacked" * (event.taken != event.now))
    return joined([told, view.t("eden.enemy.out" if event.out else f"eden.effect.{event.now:d}")])


flow.events(Wounded, rule="wounds", hint="wounds", mark="wound")
flow.events(Healed, rule="treatment")
