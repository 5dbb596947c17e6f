"""The GM's word on a result: +1 or a struck skill on the same dice, and announcing or changing a Fate."""

from typing import get_args

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Button, Flow, Next, Page
from bot.ui.lines import line_of
from rules.core import changed, limits, refuse
from rules.eden import dice
from rules.eden.amend import Amend, Change, amended, find_attempt
from rules.eden.attempts import checked
from rules.eden.fate import Announce, Cover, Reword
from rules.eden.prompts import Fate
from rules.eden.state import Attempt, Enemy, Terms, Wound
from rules.eden.table import fighter
from rules.eden.turn import able
from rules.eden.wounds import after_wound, wound_for

flow = Flow()

_LEVELS = (Wound.LIGHT, Wound.MEDIUM, Wound.HEAVY, Wound.MORTAL)
_CHANGES = get_args(Change)


def amendable(view: EdenView) -> list[Button]:
    """The newest first."""
    rolls = [a for a in view.state.attempts if any(view.may(Amend(a.id, change)) for change in _CHANGES)]
    fates = [*view.peek.prompts(Fate), *(blow.fate for blow in view.state.blows)]
    ways = {a.id: view.to("eden.button.roll_of", amend_roll(a.id), name=view.name(a.who.name)) for a in rolls}
    ways |= {
        f.id: view.to("eden.button.fate_of", amend_fate(f.id), name=view.name(f.who.name), level=f.level)
        for f in fates
    }
    return [ways[id] for id in sorted(ways, reverse=True)]


@flow.gm_step
def amend_which(view: EdenView) -> Page:
    return Page([view.t("eden.amend.which")], amendable(view) or refuse("eden.too_late_to_amend"))


@flow.gm_step
def amend_roll(view: EdenView, attempt: int) -> Page:
    made = find_attempt(view.peek, attempt)
    if made.hidden:
        view.secret()
    changes = [_amendment(view, made, change) for change in _CHANGES]
    dealt = made.purpose == "attack" and view.may(Reword(made.prompt, Wound.NONE))
    harmable = view.may(Announce(made.who.id, Wound.LIGHT))
    offered = [
        *changes,
        view.to("eden.button.change_fate", amend_fate(made.prompt)) if dealt else None,
        view.to("eden.button.announce", announce_what(made.who.id)) if harmable else None,
    ]
    hint = view.t("eden.amend.roll" if any(changes) else "eden.amend.stands")
    return Page([line_of(view, checked(made)), hint], offered)


def _amendment(view: EdenView, attempt: Attempt, change: Change) -> Button | None:
    terms = amended(attempt.terms, change)
    if dice.dice_count(terms) > len(attempt.faces):
        result = view.t("eden.amend.one_more_die")
    elif (outcome := _outcome(view, attempt, terms)) == _outcome(view, attempt, attempt.terms):
        return None
    elif outcome and attempt.purpose == "attack":
        result = view.t(f"eden.severity.{outcome:d}")
    else:
        success, total = dice.succeeds(terms, attempt.faces), dice.total(terms, attempt.faces)
        result = view.t("eden.amend.outcome", success=success, total=total)
    return view.do(f"eden.button.amend.{change}", Amend(attempt.id, change), result=result)


def _outcome(view: EdenView, attempt: Attempt, terms: Terms) -> int:
    """What counts of a roll: a contest's total, a hit's wound, or else only whether it succeeds."""
    success, total = dice.succeeds(terms, attempt.faces), dice.total(terms, attempt.faces)
    if attempt.contest:
        return total
    return wound_for(total, view.state.house) if success and attempt.purpose == "attack" else success


@flow.step
def amend_fate(view: EdenView, prompt: int) -> Page:
    fate = _changeable(view, prompt)
    key = "eden.button.severity" if fate.text else "eden.button.wound"
    now = Reword(prompt, fate.level, fate.slows, fate.hinders)
    offered = [
        *(view.do(key, changed(now, level=level), level=level) for level in _LEVELS),
        view.do("eden.button.slows", changed(now, slows=not fate.slows), on=not fate.slows),
        view.do("eden.button.hinders", changed(now, hinders=not fate.hinders), on=not fate.hinders),
        view.to("eden.button.enemy_covers", enemy_covers(prompt)) if _shields(view, prompt) else None,
        view.do("eden.button.drop_fate", Reword(prompt, Wound.NONE)),
    ]
    return Page([view.t("eden.amend.fate", who=fate.who, fate=words.fate(view, fate))], offered)


@flow.step
def enemy_covers(view: EdenView, prompt: int) -> Page:
    fate = _changeable(view, prompt)
    offered = [
        view.do(
            "eden.button.cover_by" if fate.text else "eden.button.fate_of",
            Cover(prompt, enemy.id),
            name=view.name(enemy.name),
            level=after_wound(enemy.wound, fate.level, view.state.house),
        )
        for enemy in _shields(view, prompt)
    ]
    return Page([view.t("eden.amend.cover", who=fate.who)], offered)


def _changeable(view: EdenView, prompt: int) -> Fate:
    view.peek.gm_only()
    blow = view.state.blow(prompt)
    return blow.fate if blow else view.peek.prompt(prompt, Fate)


def _shields(view: EdenView, prompt: int) -> list[Enemy]:
    return [enemy for enemy in view.state.enemies if view.may(Cover(prompt, enemy.id))]


@flow.gm_step
def announce_whom(view: EdenView) -> Page:
    everyone = [*words.heroes_in_play(view), *able(view.state, "enemies")]
    offered = [view.button(view.name(one.name, 18), announce_what(one.id)) for one in everyone]
    return Page([view.t("eden.announce.who")], offered)


@flow.step
def announce_what(view: EdenView, target: int) -> Page:
    view.require(Announce(target, Wound.LIGHT))
    one = fighter(view.peek, target)
    wounds = [view.do("eden.button.wound", Announce(target, level), level=level) for level in _LEVELS]
    held = view.t("eden.announce.held", level=one.wound) if one.wound else None
    other = view.to("eden.button.consequence", announce_severity(target))
    return Page([view.t("eden.announce.what", who=one.who), held], [*wounds, other])


@flow.step
def announce_severity(view: EdenView, target: int) -> Page:
    view.require(Announce(target, Wound.LIGHT))
    offered = [view.to("eden.button.severity", word_fate(target, n), level=n) for n in _LEVELS]
    return Page([view.t("eden.announce.severity")], offered)


@flow.step
def word_fate(view: EdenView, target: int, level: Wound) -> Page:
    view.require(Announce(target, level))
    return Page([view.t("eden.ask.fate", who=fighter(view.peek, target).who)], asks=True)


@flow.answer(word_fate)
async def take_wording(req: Request, text: str, target: int, level: Wound) -> Next:
    return Announce(target, level, limits.filled(limits.phrase(req.prose(text))))
