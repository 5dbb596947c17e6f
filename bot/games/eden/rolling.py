"""The panel of one roll, whatever it is for: the skill, then Push or not."""

from typing import Literal

from bot.features.checks.terms import contest_terms
from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui import Button, Flow, Html, Page, Step, joined, short
from rules.core import Command, Frozen
from rules.core.checks import Check
from rules.core.fights import ANY_BEAT
from rules.eden import state as eden
from rules.eden.attempts import OVERCOME_COST, stress_cost
from rules.eden.checks import Act, Favour, RollCheck, trained
from rules.eden.combat import Attack
from rules.eden.dice import check_odds
from rules.eden.fights import target_of
from rules.eden.prompts import Freeze
from rules.eden.resist import RESIST_SKILLS, Resist
from rules.eden.state import BREAKDOWN, MEDICINE, Hero, Terms, Wound
from rules.eden.table import fighter
from rules.eden.treatment import Treat

flow = Flow()

Kind = Literal["called", "act", "attack", "resist", "treat"]
RollMove = RollCheck | Act | Attack | Resist | Treat

# What one tap assumes. The GM can strike it out, and the panel offers the rest.
_USUAL_SKILLS: dict[Kind, tuple[int, ...]] = {
    "attack": (eden.AGILITY, eden.BRAWL),
    "resist": RESIST_SKILLS,
    "treat": (MEDICINE,),
}


class Intent(Frozen, array_like=True):
    """A roll before its skill and Push are chosen. `about` is its prompt, its target or its patient."""

    kind: Kind
    hero: int
    about: int = 0
    reason: str = ""

    def move(self, view: EdenView, skill: int | None, push: bool = False) -> RollMove:
        overcome = self.overcomes(view)
        match self.kind:
            case "called":
                return RollCheck(self.about, self.hero, skill, push, overcome)
            case "resist":
                return Resist(self.about, skill, push)
            case "treat":
                return Treat(self.hero, self.about, push)
            case "attack":
                return Attack(ANY_BEAT, self.hero, skill, push, overcome, self.about)
        return Act(ANY_BEAT if view.state.fight else 0, self.hero, skill, push, overcome, self.reason)

    def terms(self, view: EdenView, skill: int | None, push: bool = False) -> Terms:
        return self.move(view, skill, push).terms(view.peek)

    def check(self, view: EdenView) -> Check | None:
        return view.peek.prompt(self.about, Check) if self.kind == "called" else None

    def contested(self, view: EdenView) -> Html | None:
        return contest_terms(view, self.about) if self.kind == "called" else None

    def usual_skill(self, view: EdenView) -> int | None:
        check, hero = self.check(view), view.peek.character(self.hero)
        usual = (skill for skill in _USUAL_SKILLS.get(self.kind, ()) if skill in hero.skills)
        return trained(hero, check.skill) if check else next(usual, None)

    def usual(self, view: EdenView, push: bool = False) -> Command:
        return self.move(view, self.usual_skill(view), push)

    def panel(self, view: EdenView) -> Step:
        return roll_options(self, self.usual_skill(view))

    def chance(self, view: EdenView, push: bool = False) -> str:
        return words.chance(self.terms(view, self.usual_skill(view), push))

    def overcomes(self, view: EdenView) -> bool:
        check = self.check(view)
        acts = not isinstance(check, Freeze) if check else self.kind in ("act", "attack")
        return acts and view.peek.character(self.hero).wound is Wound.HEAVY

    def has_choice_of_skill(self, view: EdenView) -> bool:
        return self.kind != "treat" and any(
            view.may(self.move(view, skill)) for skill in view.peek.character(self.hero).skills
        )

    def label(self, view: EdenView, skill: int | None, name: str) -> str:
        """For choosing this skill. A contest has no odds."""
        key = "eden.button.bare_skill" if self.contested(view) else "eden.button.skill"
        return view.label(key, name=short(name, 28), odds=words.chance(self.terms(view, skill)))

    def buttons(self, view: EdenView, skill: int | None) -> list[Button | None]:
        """Push is left out where it cannot raise the odds, unless a higher total means a deeper wound."""
        if self.contested(view):
            keys = {"eden.button.roll_mine": False, "eden.button.push_mine": True}
            return [view.do(key, self.move(view, skill, push)) for key, push in keys.items()]
        plain, pushed = (words.chance(self.terms(view, skill, push)) for push in (False, True))
        helps = self.kind == "attack" or pushed != plain
        key = "eden.button.overcome" if self.overcomes(view) else "eden.button.roll"
        return [
            view.do(key, self.move(view, skill), odds=plain),
            view.do("eden.button.push", self.move(view, skill, True), odds=pushed) if helps else None,
        ]

    def explained(self, view: EdenView, skill: int | None) -> list[Html | None]:
        """What adds to the die, and the whole price of each button."""
        t, hero, terms = view.t, view.peek.character(self.hero), self.terms(view, skill)
        overcomes, pushes = self.overcomes(view), self.buttons(view, skill)[1]
        price = "eden.price.push_and_overcome" if overcomes else "eden.price.push"
        cost = stress_cost(view.state, True, overcomes)
        return [
            modifiers(view, terms) or None,
            t("eden.price.overcome", after=_after(view, hero, OVERCOME_COST)) if overcomes else None,
            t(price, cost=cost, after=_after(view, hero, cost)) if pushes else None,
            None if check_odds(terms).ways or self.contested(view) else t("eden.no_chance"),
        ]


@flow.step
def pick_skill(view: EdenView, roll: Intent) -> Page | Step:
    hero = view.peek.own(roll.hero)
    view.require(roll.move(view, None))
    if not roll.has_choice_of_skill(view):
        return roll.panel(view)
    offered = [
        Button(roll.label(view, skill, words.skill(view, skill)), roll_options(roll, skill))
        for skill in (*hero.skills, None)
    ]
    return Page([_heading(view, roll), view.t("eden.roll.which_skill")], offered)


@flow.step
def roll_options(view: EdenView, roll: Intent, skill: int | None) -> Page:
    view.peek.own(roll.hero)
    view.require(roll.move(view, skill))
    other = view.to("eden.button.other_skill", pick_skill(roll)) if roll.has_choice_of_skill(view) else None
    favour = view.for_gm(view.do("eden.button.favour", Favour(roll.hero), "stay"))
    return Page(
        [_heading(view, roll), *roll.explained(view, skill)], [*roll.buttons(view, skill), other, favour]
    )


def modifiers(view: EdenView, terms: Terms) -> Html:
    t = view.t
    skill = "eden.modifier.skill_die" if terms.skill_die else "eden.modifier.skill"
    parts = [
        None if terms.skill is None else t(skill, skill=words.skill(view, terms.skill)),
        t("eden.modifier.psyche", n=terms.bonus) if terms.bonus else None,
        t("eden.modifier.favour") if terms.favoured else None,
        t("eden.modifier.wound", n=-terms.penalty) if terms.penalty else None,
        t("eden.modifier.hindrance") if terms.hindered else None,
    ]
    return joined(parts, " ")


def _after(view: EdenView, hero: Hero, cost: int) -> Html:
    key = "eden.price.breakdown" if hero.stress + cost == BREAKDOWN else "eden.price.after"
    return view.t(key, now=hero.stress + cost)


def _heading(view: EdenView, roll: Intent) -> Html:
    hero, check = view.peek.character(roll.hero), roll.check(view)
    if terms := roll.contested(view):
        return view.t("contest.heading", who=hero.who, terms=terms)
    target = None
    if roll.kind in ("attack", "treat"):
        target = fighter(view.peek, roll.about) if roll.about else target_of(view.state, hero)
    reason = check.purpose if check else roll.reason
    kind = "treat_self" if roll.kind == "treat" and roll.about == hero.id else roll.kind
    return view.t(
        "eden.roll.purposed" if reason else "eden.roll.act" if check else f"eden.roll.{kind}",
        who=hero.who,
        target=target.who if target else "",
        reason=reason,
        medium=view.state.house.medium_from,
        heavy=view.state.house.heavy_from,
        difficulty=words.difficulty(view, roll.terms(view, None).difficulty),
    )
