"""A player's own words as a check, an attack or treatment."""

from bot.features.declarations.deeds import Deed, Proposal, choices, other_actions, propose, themes
from bot.games.eden import words
from bot.games.eden.care import patients
from bot.games.eden.checks import own_roll
from bot.games.eden.rolling import Intent
from bot.games.eden.themes import THEMES
from bot.games.eden.turns import pick_action
from bot.games.eden.words import EdenView
from bot.language.names import Named, mentions
from bot.language.typed import Typed
from bot.ui import Flow
from rules.eden.checks import takes_skills
from rules.eden.fights import FIGHTS, target_of
from rules.eden.state import MEDICINE

flow = Flow()

_UNSKILLED = "-"
_ATTACKS = ("shooting", "melee", "throwing")


@flow.overrides(choices)
def own_skills(view: EdenView, deed: Deed) -> list[str]:
    return [*map(str, view.peek.character(deed.character).skills), _UNSKILLED]


@flow.overrides(propose)
def as_roll(view: EdenView, deed: Deed, choice: str) -> Proposal:
    hero, named = view.peek.character(deed.character), None if choice == _UNSKILLED else int(choice)
    roll = _roll(view, deed, named)
    check = roll.check(view)
    skill = named if named in hero.skills and (not check or takes_skills(check)) else None
    name = words.skill(view, named)
    if why_not := view.why_not(roll.move(view, skill)):
        return Proposal(name, [why_not])
    heading = roll.contested(view) or view.t(
        f"eden.declared.{roll.kind}",
        target=view.peek.figure(roll.about).who if roll.kind in ("attack", "treat") else "",
        difficulty=words.difficulty(view, roll.terms(view, skill).difficulty),
    )
    untrained = None if named in (None, *hero.skills) else view.t("eden.declared.untrained", skill=name)
    lines = [heading, untrained, *roll.explained(view, skill)]
    return Proposal(roll.label(view, skill, name), lines, roll.buttons(view, skill))


def _roll(view: EdenView, deed: Deed, skill: int | None) -> Intent:
    hero = view.peek.character(deed.character)
    plain = own_roll(view, hero, deed.text)
    if plain.kind == "called":
        return plain
    if view.state.fight and deed.theme in _ATTACKS:
        named = _named(deed.text, [Named(enemy.id, enemy.name) for enemy in FIGHTS.targets(view.state, hero)])
        usual = target_of(view.state, hero)
        # «Бандита» fits the whole gang, and then the usual target is meant.
        target = usual.id if usual and (not named or usual.id in named) else next(iter(named), 0)
        return Intent("attack", hero.id, target) if target else plain
    if deed.theme == "medicine" and skill == MEDICINE:
        hurt = [patient.id for patient in patients(view, hero)]
        named = _named(deed.text, view.named(c for c in view.state.characters if c.id != hero.id))
        meant = [id for id in named if id in hurt] if named else [hero.id] * (hero.id in hurt and _self(deed))
        return Intent("treat", hero.id, meant[0]) if meant else plain
    return plain


def _named(text: str, people: list[Named]) -> list[int]:
    return next(([person.id for person in mention.people] for mention in mentions(text, people)), [])


def _self(deed: Deed) -> bool:
    return Typed(deed.text).word("words.oneself")


flow.overrides(themes)(lambda view, fight: {} if fight else THEMES)
flow.overrides(other_actions)(lambda view, character: pick_action(character))
