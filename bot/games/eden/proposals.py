"""The terms of each move that words can name, as its own panel has them."""

from bot.features.declarations.deeds import PROPOSALS, Choice, Deed, Proposal, other_actions, own_skills
from bot.features.declarations.fitting import themes
from bot.features.declarations.suggester import asks_for
from bot.games.eden import fates, words
from bot.games.eden.rest import outlook
from bot.games.eden.rolling import Intent
from bot.games.eden.themes import THEMES
from bot.games.eden.turns import pick_action
from bot.games.eden.words import EdenView
from bot.ui import Button, Flow, Html
from rules.core import Command, changed
from rules.eden.checks import takes_skills
from rules.eden.deals import DEAREST, AskDeal
from rules.eden.fate import Accept, Cover, resulting
from rules.eden.prompts import Fate
from rules.eden.rest import Abstain, Indulge
from rules.eden.state import MEDICINE, SKILLS

flow = Flow()


@flow.adds(PROPOSALS, 10)
def propose(view: EdenView, deed: Deed, choice: Choice) -> Proposal | None:
    t, hero, about = view.t, view.peek.character(deed.character), choice.about
    named = int(choice.skill) if choice.skill in map(str, SKILLS) else None
    match choice.kind:
        case "act" | "called" | "attack" as kind:
            return _roll(view, deed, Intent(kind, hero.id, about, deed.text * (kind == "act")), named)
        case "treat":
            return _roll(view, deed, Intent("treat", hero.id, about), MEDICINE)
        case "resist":
            fate = view.peek.prompt(about, Fate)
            if purchases := fates.purchase_buttons(view, fate):
                lines = [*fates.stakes(view, fate, named=True), t("eden.declared.buy_down")]
                label = purchases[0].label if len(purchases) == 1 else view.label("eden.button.soften")
                return Proposal(label, lines, purchases, at_once=len(purchases) == 1)
            return _roll(view, deed, fates.resistance(fate), named)
        case "accept":
            fate = view.peek.prompt(about, Fate)
            line = t("eden.fate.named", who=fate.who, fate=words.fate(view, fate))
            return _move(view, Accept(about), line, fates.accept_button(view, fate))
        case "cover":
            fate, move = view.peek.prompt(about, Fate), Cover(about, hero.id)
            level = resulting(view.state, changed(fate, who=hero.who))
            threat = words.fate(view, fate if fate.text else changed(fate, level=level))
            line = t("eden.declared.cover", who=hero.who, ally=fate.who, fate=threat)
            return _move(
                view, move, line, view.do("eden.button.cover_for", move, name=view.name(fate.who.name))
            )
        case "flashback":
            asks = [AskDeal(hero.id, price, deed.text) for price in range(1, DEAREST["flashback"] + 1)]
            ways = [view.do(f"eden.button.flashback.{ask.price}", ask) for ask in asks]
            line = view.why_not(asks[0]) or t("eden.declared.flashback")
            return Proposal(view.label("eden.button.flashback"), [line], ways, at_once=False)
        case "bargain":
            ask = AskDeal(hero.id, 0, deed.text)
            return _move(view, ask, t("eden.declared.bargain"), view.do("eden.button.ask_price", ask))
        case "vice":
            indulge = Indulge(about, hero.id)
            return _move(view, indulge, outlook(view, hero), view.do("eden.button.indulge", indulge))
        case "abstain":
            pass_up, line = Abstain(about, hero.id), t("eden.declared.abstain", who=hero.who)
            return _move(view, pass_up, line, view.do("eden.button.abstain", pass_up))
    return None


def _move(view: EdenView, move: Command, line: Html, way: Button | None) -> Proposal:
    return Proposal(way.label, [line], [way]) if way else Proposal("", [view.why_not(move)])


def _roll(view: EdenView, deed: Deed, roll: Intent, named: int | None) -> Proposal:
    hero, check = view.peek.character(roll.hero), roll.check(view)
    skill = named if named in hero.skills and (not check or takes_skills(check)) else None
    if skill is None and named is not None and roll.kind != "act":
        skill = roll.usual_skill(view) if roll.kind in ("attack", "resist") else None
    if why_not := view.why_not(roll.move(view, skill)):
        return Proposal("", [why_not])
    target = view.peek.figure(roll.about).who if roll.kind in ("attack", "treat") else None
    title = check.purpose if check else ""
    heading = roll.contested(view) or view.t(
        f"eden.declared.{roll.kind}" + "_self" * (target == hero.who),
        target=target or "",
        title=view.t("declared.title", text=title) if title else "",
        difficulty=words.difficulty(view, roll.terms(view, skill).difficulty),
    )
    name = words.skill(view, named if skill is None else skill)
    untrained = None if skill is not None or named in (None, *hero.skills) else name
    lines = [heading, view.t("eden.declared.untrained", skill=name) if untrained else None]
    label = view.label(
        f"eden.declared.as.{roll.kind}", name=view.name(target.name) if target else "", skill=name
    )
    ways = roll.buttons(view, skill)
    pushed = bool(ways[1]) and asks_for(deed.text, "pushing")
    return Proposal(
        roll.label(view, skill, label),
        [*lines, *roll.explained(view, skill)],
        ways[::-1] if pushed else ways,
        at_once=not roll.overcomes(view),
        pushed=pushed,
    )


flow.overrides(themes)(lambda view: THEMES)
flow.overrides(own_skills)(lambda view, character: [*map(str, view.peek.character(character).skills), ""])
flow.overrides(other_actions)(lambda view, character: pick_action(character))
