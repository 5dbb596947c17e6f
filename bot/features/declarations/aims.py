"""Whom a deed is done to."""

import re
from collections.abc import Sequence

from bot.features.declarations.deeds import Choice, Deed, Meaning
from bot.language.names import Named, is_slip, mentions
from bot.ui import AnyView
from rules.core.limits import fold
from rules.core.table import Figure

_SLIPS_FROM = 4


def whom(deed: Deed, among: Sequence[Figure]) -> list[int]:
    """Those whom the words name equally well. The deed's own clause comes first."""
    people = [Named(one.id, one.name) for one in among]
    found = mentions(deed.text, people)
    clause = {word.text for word in deed.gist.clause}
    near = [one for one in found if clause.intersection(fold(deed.text[one.start : one.end]).split())]
    meant = near or ([] if deed.gist.aim else found)
    named = [(one.id, one.name) for one in meant[0].people] if meant else []
    strange = [word.text for word in deed.gist.sentence if not word.known and len(word.text) >= _SLIPS_FROM]
    named = named or [(one.id, one.name) for one in people if any(is_slip(word, one) for word in strange[:3])]
    if number := deed.gist.ordinal:
        pool = named or [(one.id, one.name) for one in among]
        named = [one for one in pool if re.search(rf"\b{number}$", one[1])] or named
    return [id for id, _ in named]


def against_a_foe(view: AnyView, deed: Deed) -> bool:
    """Words that name an enemy, and no other deed, are likely an attack."""
    side, vague = view.game.fights.side, deed.gist.theme in ("", "force", "throwing", "drawing", "repair")
    foes = [one for one in view.state.figures if side(one) != side(view.peek.character(deed.character))]
    return view.in_fight and vague and not deed.gist.is_idle and bool(whom(deed, foes))


def attack(view: AnyView, deed: Deed, kind: str) -> Meaning | None:
    """The bot picks the target only if the words name nothing."""
    state, fights, attacker = view.state, view.game.fights, view.peek.character(deed.character)
    foes = [one for one in state.figures if fights.side(one) != fights.side(attacker)]
    standing, check = [one.id for one in fights.targets(state, attacker)], Choice("act", 0, deed.skill)
    if named := whom(deed, foes):
        if able := [Choice(kind, id, deed.skill) for id in named if id in standing]:
            return Meaning(able, len(able) == 1, view.t("declared.which_target"))
        return Meaning([check], line=view.t("declared.out", who=view.peek.figure(named[0]).who))
    if not (usual := fights.target_of(state, attacker)):
        return None
    if not (aim := deed.gist.aim):
        # Any noun may be another name for one of them.
        sure = len(standing) == 1 or not any(
            "NOUN" in word.tags or not word.known for word in deed.gist.sentence
        )
        every = [Choice(kind, id, deed.skill) for id in dict.fromkeys((usual.id, *standing))]
        return Meaning(every, sure, view.t("declared.which_target"))
    if ally := mentions(aim.text, view.named(one for one in state.characters if one not in foes)):
        return Meaning([check], line=view.t("declared.ally", who=view.peek.figure(ally[0].people[0].id).who))
    both = [check, Choice(kind, usual.id, deed.skill)]
    return Meaning(
        both[::-1] if aim.tags & {"anim"} or not aim.known else both, line=view.t("declared.no_such_foe")
    )
