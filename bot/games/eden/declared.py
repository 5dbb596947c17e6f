"""The move that a player's own words name in Eden."""

from bot.features.declarations.aims import attack, whom, whom_in_the_deed
from bot.features.declarations.deeds import MEANINGS, Choice, Deed, Meaning
from bot.games.eden.care import wounded
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui import Flow
from rules.eden.prompts import Fate, Respite

flow = Flow()

_ATTACKS = ("shooting", "melee", "attacking")
_DODGES = ("dodging", "cover", "jumping", "running", "balance")
_DEFENCES = ("resisting", *_DODGES, "endurance", "nerve", "testing")
# What is an action of its own, even under a Fate.
_ACTIONS = (*_ATTACKS, "throwing", "medicine", "hacking", "locks", "repair", "study", "search")


@flow.adds(MEANINGS, 10)
def as_answer(view: EdenView, deed: Deed) -> Meaning | None:
    """To a Fate or a rest that waits. A deal can be struck at any time."""
    theme = deed.gist.theme
    if theme in ("flashback", "bargain"):
        return Meaning([Choice(theme)], sure=True)
    respite = next((one for one in view.peek.prompts(Respite) if deed.character in one.waiting), None)
    if respite and theme in ("vice", "abstaining"):
        return Meaning([Choice("vice" if theme == "vice" else "abstain", respite.id)], sure=True)
    # With no enemy named, «парирую» answers the blow.
    parries = theme == "melee" and view.state.fates_of(deed.character) and not whom(deed, view.state.enemies)
    if deed.gist.is_idle or (theme in _ACTIONS and not parries):
        return None
    if (fates := view.state.fates_of(deed.character)) and theme != "shielding":
        return _to_own_fate(deed, fates[0])
    return _as_cover(view, deed)


@flow.adds(MEANINGS, 30)
def as_action(view: EdenView, deed: Deed) -> Meaning | None:
    theme = deed.gist.theme
    if theme == "medicine":
        return _as_treatment(view, deed)
    if view.in_fight and theme in _ATTACKS:
        return attack(view, deed, "attack")
    return Meaning(line=view.t("eden.declared.nothing_to_resist")) if theme == "resisting" else None


def _to_own_fate(deed: Deed, fate: Fate) -> Meaning:
    theme, resist, accept = deed.gist.theme, Choice("resist", fate.id, deed.skill), Choice("accept", fate.id)
    if theme in ("accepting", "abstaining", "waiting"):
        return Meaning([accept, resist], sure=theme == "accepting")
    return Meaning([resist, accept], sure=theme in _DEFENCES)


def _as_cover(view: EdenView, deed: Deed) -> Meaning | None:
    heroes = [hero for hero in view.state.characters if hero.id != deed.character]
    due = {hero.id: fates[0] for hero in heroes if (fates := view.state.fates_of(hero.id))}
    named = whom_in_the_deed(deed, heroes)
    shields = deed.gist.theme == "shielding"
    covers = [
        Choice("cover", due[id].id)
        for id in named or whom(deed, (one for one in heroes if one.id in due)) or due
        if id in due
    ]
    if covers and (shields or deed.gist.theme in (*_DODGES, "force", "accepting")):
        return Meaning(covers, shields and len(covers) == 1, view.t("eden.cover.whom") if shields else None)
    own = view.state.fates_of(deed.character)
    if shields and (named or (view.in_fight and not own)):
        return Meaning(line=view.t("eden.declared.nothing_to_cover"))
    return _to_own_fate(deed, own[0]) if own else None


def _as_treatment(view: EdenView, deed: Deed) -> Meaning | None:
    hero, aim = view.peek.character(deed.character), deed.gist.aim
    others = [one for one in view.state.characters if one is not hero and one.presence != "gone"]
    hurt = sorted(wounded(view), key=lambda one: one is hero)
    if named := whom_in_the_deed(deed, others):
        return Meaning([Choice("treat", id) for id in named], sure=len(named) == 1)
    if Typed(deed.text).word("words.oneself") and (hero in hurt or not (hurt or deed.excerpt)):
        return Meaning([Choice("treat", hero.id)], sure=True)
    if not hurt:
        return None
    patients = [Choice("treat", id) for id in whom(deed, hurt) or [one.id for one in hurt]]
    if aim and "anim" in aim.tags:
        # A stranger's wounds are on no sheet.
        return Meaning([Choice("act", 0, deed.skill), *patients])
    return Meaning(patients, len(patients) == 1, view.t("eden.declared.which_patient"))
