"""Whom a deed is done to."""

from collections.abc import Iterable

from bot.features.declarations.deeds import Choice, Deed, Meaning
from bot.features.declarations.named import namings
from bot.language.names import Named
from bot.ui import AnyView
from rules.core.table import Figure


def whom(deed: Deed, among: Iterable[Figure]) -> list[int]:
    """Those of them whom the likeliest name fits equally well."""
    return next(iter(_named(deed, among)), [])


def in_the_deed(deed: Deed, figure: Figure) -> bool:
    """Whether the deed's own clause names them. «Дым, посвети, перевязываю» only calls him."""
    clause = " ".join(word.text for word in deed.gist.clause)
    return bool(namings(clause, [Named(figure.id, figure.name)]))


def whom_in_the_deed(deed: Deed, among: Iterable[Figure]) -> list[int]:
    named = {id for group in deed.named for id in group}
    return whom(deed, (one for one in among if one.id in named and in_the_deed(deed, one)))


def attack(view: AnyView, deed: Deed, kind: str) -> Meaning | None:
    """The bot picks the target only if the words name nothing."""
    state, fights, attacker = view.state, view.game.fights, view.peek.character(deed.character)
    standing, check, aim = fights.targets(state, attacker), Choice("act", 0, deed.skill), deed.gist.aim
    figures, which = {one.id: one for one in state.figures}, view.t("declared.which_target")
    able, first = _named(deed, standing), figures.get(next(iter(whom(deed, state.figures)), 0))
    at_a_name = bool(aim and namings(aim.text, [Named(id, one.name) for id, one in figures.items()]))
    direct = bool(able) and in_the_deed(deed, figures[able[0][0]])
    if first and not direct and in_the_deed(deed, first) and (at_a_name or not (able or deed.excerpt)):
        line = "declared.ally" if fights.side(first) == fights.side(attacker) else "declared.out"
        return Meaning([check], line=view.t(line, who=first.who))
    if not (usual := fights.target_of(state, attacker)):
        return None
    # A post names many, so its deed's own clause settles it.
    others = [] if direct and deed.excerpt else [group[0] for group in able[1:] if len(group) == 1]
    rivals = [*able[0], *others] if able else []
    ids = rivals or [usual.id, *(one.id for one in standing)]
    blows = [Choice(kind, id, deed.skill) for id in dict.fromkeys(ids)]
    if aim and not at_a_name:
        # «В лампу над Барсуком» names him too, so it is asked about either way.
        likely = direct or "anim" in aim.tags or not aim.known
        return Meaning(
            [blows[0], check] if likely else [check, blows[0]], line=view.t("declared.no_such_foe")
        )
    # Any noun may be another name for one of them.
    bare = not (able or any("NOUN" in word.tags or not word.known for word in deed.gist.sentence))
    return Meaning(blows, len(blows) == 1 or bare, which)


def _named(deed: Deed, among: Iterable[Figure]) -> list[list[int]]:
    ids = {one.id for one in among}
    return list(filter(None, ([id for id in group if id in ids] for group in deed.named)))
