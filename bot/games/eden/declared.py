"""The move that a player's own words name in Eden."""

from bot.features.declarations.aims import against_a_foe, attack, whom
from bot.features.declarations.deeds import MEANINGS, Choice, Deed, Meaning
from bot.games.eden.care import wounded
from bot.games.eden.words import EdenView
from bot.language.typed import Typed
from bot.ui import Flow
from rules.eden.prompts import Fate, Respite

flow = Flow()

_ATTACKS = ("shooting", "melee", "attacking")
_DEFENCES = ("resisting", "dodging", "cover", "jumping", "running", "balance", "endurance", "nerve")
# What is an action of its own, even under a Fate.
_ACTIONS = ("shooting", "attacking", "throwing", "medicine", "hacking", "locks", "repair", "study", "search")


@flow.adds(MEANINGS, 10)
def as_answer(view: EdenView, deed: Deed) -> Meaning | None:
    """To a Fate or a rest that waits. A deal can be struck at any time."""
    if (gist := deed.gist).is_idle or (gist.remark and gist.theme != "bargain"):
        return None
    for kind in ("flashback", "bargain"):
        if gist.names(kind) and gist.themes[kind] * 2 > gist.themes[gist.theme]:
            return Meaning([Choice(kind)], gist.theme == kind)
    if (fates := view.state.fates_of(deed.character)) and not gist.names("shielding"):
        strikes = gist.theme == "melee" and whom(deed, view.state.enemies)
        return None if strikes else _to_own_fate(deed, fates[0])
    if respite := next((one for one in view.peek.prompts(Respite) if deed.character in one.waiting), None):
        vice, abstain = Choice("vice", respite.id), Choice("abstain", respite.id)
        if gist.names("abstaining", "vice"):
            return Meaning([abstain if gist.names("abstaining") else vice], sure=True)
        if gist.theme not in ("shooting", "melee", "hacking", "repair", "study", "talking") and not whom(
            deed, wounded(view)
        ):
            return Meaning([abstain, vice] if any(w.negated for w in gist.sentence) else [vice, abstain])
    return _as_cover(view, deed)


@flow.adds(MEANINGS, 30)
def as_action(view: EdenView, deed: Deed) -> Meaning | None:
    theme = deed.gist.theme
    if theme == "medicine":
        return _as_treatment(view, deed)
    if view.in_fight and theme in _ATTACKS:
        return attack(view, deed, "attack")
    if against_a_foe(view, deed) and (meaning := attack(view, deed, "attack")):
        choices = dict.fromkeys([*meaning.choices[:2], Choice("act", 0, deed.skill)])
        return Meaning(list(choices), line=None if meaning.sure else meaning.line)
    if not (theme or deed.gist.is_idle) and deed.gist.themes.get("medicine", 0) > 1 and wounded(view):
        return _as_treatment(view, deed)
    if theme == "resisting":
        return Meaning(line=view.t("eden.declared.nothing_to_resist"))
    return None


def _to_own_fate(deed: Deed, fate: Fate) -> Meaning | None:
    theme, resist, accept = deed.gist.theme, Choice("resist", fate.id, deed.skill), Choice("accept", fate.id)
    if theme in ("accepting", "abstaining") or (not theme and deed.gist.themes.get("accepting", 0) > 1):
        return Meaning([accept, resist], sure=theme == "accepting")
    if theme in _ACTIONS:
        return None
    return Meaning([resist, accept], sure=theme in _DEFENCES and "accepting" not in deed.gist.themes)


def _as_cover(view: EdenView, deed: Deed) -> Meaning | None:
    heroes = [hero for hero in view.state.characters if hero.id != deed.character]
    due = {hero.id: fates[0] for hero in heroes if (fates := view.state.fates_of(hero.id))}
    named, shields = whom(deed, heroes), deed.gist.names("shielding") and deed.gist.theme != "shooting"
    covers = [Choice("cover", due[id].id) for id in named or due if id in due]
    if covers and (shields or not (deed.gist.theme in _ACTIONS or whom(deed, view.state.enemies))):
        if any(word.negated for word in deed.gist.sentence if word.is_verb) and not deed.gist.theme:
            return None
        return Meaning(covers, shields and len(covers) == 1, view.t("eden.cover.whom") if shields else None)
    own = view.state.fates_of(deed.character)
    if shields and (named or (view.in_fight and not own)):
        return Meaning(line=view.t("eden.declared.nothing_to_cover"))
    return _to_own_fate(deed, own[0]) if own else None


def _as_treatment(view: EdenView, deed: Deed) -> Meaning | None:
    hero, aim = view.peek.character(deed.character), deed.gist.aim
    named = whom(deed, [one for one in view.state.characters if one is not hero and one.presence != "gone"])
    if named or Typed(deed.text).word("words.oneself"):
        return Meaning(
            [Choice("treat", id) for id in named or [hero.id]], sure=len(named) < 2 and bool(deed.gist.theme)
        )
    hurt = [Choice("treat", one.id) for one in sorted(wounded(view), key=lambda one: one is hero)]
    if not hurt or (aim and "anim" in aim.tags):
        return None
    if len(hurt) > 1:
        return Meaning(hurt, line=view.t("eden.declared.which_patient"))
    return Meaning([*hurt, Choice("act", 0, deed.skill)], sure=bool(deed.gist.theme) and not aim)
