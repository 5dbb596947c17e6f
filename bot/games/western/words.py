"""Western's terms as text."""

from collections.abc import Callable, Iterable

from bot.features.sheets.fields import value_text
from bot.features.story.recap import condition
from bot.games.western import places
from bot.ui import Button, Flow, Html, Page, Step, joined
from bot.ui.texts import strip
from bot.ui.view import View, percent
from rules.core import refuse
from rules.core.dice import Odds
from rules.western import actions, ground
from rules.western.dice import Pace, action_odds, odds_of_test
from rules.western.panic import panic_level
from rules.western.prompts import ShotKind
from rules.western.state import Attribute, Effect, Fighter, Stance, Weapon
from rules.western.table import Western

flow = Flow()

WesternView = View[Western, Fighter]

_WOUNDS = ("light", "medium", "heavy", "critical")
_CELLS = 8


def chance(view: WesternView, fighter: Fighter, attribute: Attribute = "character", modifier: int = 0) -> str:
    """The end of a label, or nothing if the odds are a secret."""
    return _tail(view, fighter, odds_of_test(view.state.house, fighter, attribute, view.state.turn, modifier))


def attack_chance(view: WesternView, attacker: Fighter, target: Fighter, kind: ShotKind = "snap") -> str:
    modifier = sum(actions.attack_terms(view.state, attacker, target, kind).values())
    return chance(view, attacker, actions.attribute_for(kind), modifier)


def attack_terms(
    view: WesternView, attacker: Fighter, target: Fighter, kind: ShotKind = "snap", *, brief: bool = False
) -> Html:
    """How far, from which side, and all that changes the odds; if `brief`, only what lasts."""
    metres = ground.distance(view.state, attacker, target)
    state, terms = view.state, actions.attack_terms(view.state, attacker, target, kind)
    angle = "front" if kind == "blow" else ground.angle_of(state, attacker, target)
    return joined(
        [
            view.t("western.metres", n=metres) if metres else view.t("western.next_to"),
            view.t(f"western.angle.{angle}") if angle != "front" else None,
            *(
                Html(view.t(f"western.term.{term}", n=n).lstrip())
                for term, n in terms.items()
                if not (brief and term in ("opening", "low"))
            ),
        ],
        ", ",
    )


def token_chance(view: WesternView, fighter: Fighter, area: int, pace: Pace) -> str:
    return _tail(view, fighter, action_odds(view.state.house, fighter, area, pace, view.state.turn))


def _tail(view: WesternView, fighter: Fighter, odds: Odds) -> str:
    return f" · {percent(odds)}" if view.knows(fighter) else ""


def effect_text(view: WesternView, effect: Effect) -> Html:
    against = next((f.name for f in view.state.characters if f.id == effect.against), "—")
    return view.t(f"western.effect.{effect.kind}", value=effect.value, against=against)


@flow.overrides(value_text)
def named_value(view: WesternView, key: str, number: int) -> Html | None:
    return view.t(f"western.{key}.{number}") if key in ("stance", "weapon", "side") else None


def stress_bar(view: WesternView, fighter: Fighter) -> Html:
    """Half full at Character, and full only where panic tests begin."""
    level = panic_level(fighter, view.state.house)
    cells = -(-fighter.stress * _CELLS // (2 * fighter.character))
    filled = _CELLS if fighter.stress >= level else min(cells, _CELLS - 1)
    return view.t("western.bar", stress=fighter.stress, bar="▰" * filled + "▱" * (_CELLS - filled))


def tokens(view: WesternView, nice: int, damnit: int) -> Html:
    held = [view.t(f"western.{token}", n=n) for token, n in (("nice", nice), ("damnit", damnit)) if n]
    return joined(held, ", ") or view.t("western.no_tokens")


def tags(view: WesternView, fighter: Fighter) -> Html:
    t, turns = view.t, fighter.adrenaline
    flags = {
        "knocked_out": fighter.knocked_out,
        "down": fighter.down,
        "fled": fighter.fled,
        "extra": fighter.extra and fighter.conscious,
        "exhausted": fighter.exhausted,
        "tired": fighter.feels_tired,
        "winded": fighter.feels_winded,
        "wavering": fighter.wavering and fighter.conscious and not turns,
    }
    rush = (
        t("western.tag.adrenaline_for", turns=turns) if view.knows(fighter) else t("western.tag.adrenaline")
    )
    wounds = [(level, getattr(fighter, level)) for level in _WOUNDS]
    return joined(
        [
            *(t(f"western.tag.{name}") for name, held in flags.items() if held),
            t("western.tag.panic", behaviour=fighter.panic.behaviour) if fighter.panic else None,
            t("western.tag.passing") if fighter.panic and fighter.panic.passing else None,
            rush if turns else None,
            *(t("western.tag.wound", level=level, times=f" ×{n}" * (n > 1)) for level, n in wounds if n),
        ]
    )


def position(view: WesternView, fighter: Fighter, *, full: bool = False) -> Html:
    """Unless `full`, only what differs from the usual."""
    t, state, stance, weapon = view.t, view.state, fighter.stance, fighter.weapon
    spot, up = ground.spot_of(state, fighter), fighter.conscious and view.in_fight
    placed = fighter.here and not fighter.fled and (view.in_fight or state.field or fighter.spot)
    facts = {
        "melee": up and not fighter.panic and ground.in_melee(state, fighter),
        "under_fire": up and (full or fighter.panic) and fighter.shooters(state.turn),
        "crossfire": up and fighter.crossfire,
        "advancing": up and not fighter.panic and ground.faces_bullets(state, fighter),
    }
    return joined(
        [
            places.where(view, ground.place_at(state, spot), spot.at) if placed else None,
            t(f"western.stance.{int(stance)}") if full or stance is not Stance.OPEN else None,
            t(f"western.weapon.{int(weapon)}") if full or weapon is not Weapon.FIREARM else None,
            *(t(f"western.fact.{fact}") for fact, holds in facts.items() if holds),
        ]
    )


def effects(view: WesternView, fighter: Fighter) -> list[Html]:
    def timed(effect: Effect) -> Html:
        text, turn = effect_text(view, effect), view.state.turn
        if effect.last_turn is None:
            return text
        when = "next" if effect.first_turn > turn else "both" if effect.last_turn > turn else "this"
        return view.t("western.timed", effect=text, when=when)

    engaged = any(e.kind == "dodge" for e in fighter.effects) and ground.in_melee(view.state, fighter)
    return [
        timed(effect)
        for effect in fighter.effects
        if fighter.conscious and (effect.kind != "dodge" or engaged)
    ]


def status(view: WesternView, fighter: Fighter) -> Html:
    """One line: who, and how they are."""
    known = view.knows(fighter)
    return joined(
        [
            view.t("western.board.fighter", side=fighter.side, who=fighter.who),
            stress_bar(view, fighter) if known else None,
            tokens(view, fighter.nice, 0) if known and fighter.nice else None,
            tags(view, fighter),
            position(view, fighter),
            *effects(view, fighter),
        ]
    )


def label(view: WesternView, fighter: Fighter) -> str:
    return view.label("western.button.fighter", side=fighter.side, name=view.name(fighter.name, 16))


def choose(
    view: WesternView, title: str, fighters: Iterable[Fighter], step: Callable[[int], Step], **values: object
) -> Page:
    offered = [Button(label(view, fighter), step(fighter.id)) for fighter in fighters]
    return Page([view.t(title, **values)], offered or refuse("nobody"))


def for_owner(view: WesternView, fighter: Fighter, answers: Iterable[Button | None]) -> list[Button | None]:
    """On a card, the answers for one of the GM's characters are marked as the GM's."""
    return [view.for_gm(answer) if fighter.run_by_gm else answer for answer in answers]


def ticks(
    view: WesternView,
    key: str,
    fighters: Iterable[Fighter],
    off: tuple[int, ...],
    step: Callable[[tuple[int, ...]], Step],
) -> list[Button]:
    """A switch for each fighter. `step` is drawn from the ids that are switched off."""
    return [
        view.to(key, step(tuple(sorted({*off} ^ {f.id}))), name=view.name(f.name), off=f.id in off)
        for f in fighters
    ]


flow.overrides(condition)(lambda view, character: strip(tags(view, character)))
