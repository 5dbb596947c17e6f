"""How often a player's words, at a table in a given state, are first offered the move that they name.

    python -m benchmarks.named_moves [FILE] [--misses]

A row of FILE: a situation of situations.py, the kind of line, the words, and the acceptable answers.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.situations import BORIS, table_for
from bot.app import REGISTRY
from bot.features.declarations.answers import answer_to
from bot.features.declarations.deeds import Deed, Meaning
from bot.features.declarations.meaning import deed_in, meaning_of, propose
from bot.features.declarations.proposal import card
from bot.features.declarations.reading import read
from bot.games.eden.themes import SKILL_NAMES
from bot.play.services import FairDice
from bot.ui import AnyView
from bot.ui.view import group_view
from rules.core.engine import Outcome, apply
from rules.core.refusal import Refused
from rules.core.story.declarations import DeclareDeed

SETS = Path(__file__).parent / "moves"


def offered(view: AnyView, hero: int, text: str) -> tuple[set[str], bool]:
    """The labels that the first offer answers to, and whether it is offered as sure."""
    declared = deed_in(view, hero, text)
    deed = declared and read(view, hero, declared.text, declared.excerpt)
    return labels_of(view, deed, deed and meaning_of(view, deed))


def labels_of(view: AnyView, deed: Deed | None, meaning: Meaning | None) -> tuple[set[str], bool]:
    if not (deed and meaning):
        return {"none"}, False
    proposals = [
        (choice, propose(view, deed, choice)) for choice in meaning.choices[: 1 if meaning.sure else 3]
    ]
    if not (legal := [choice for choice, proposal in proposals if any(proposal.ways)]):
        return {"why_not"}, False
    (kind, about, skill), line = legal[0], meaning.line or ""
    asks = {"ask"} if line and not meaning.sure else set()
    if kind == "way":
        known, unknown = view.t("adventure.known", text="")[:20], view.t("adventure.no_such_way")
        return {
            "look" if line.startswith(known) else "no_way" if line == unknown else f"way:{about + 1}"
        }, meaning.sure
    if kind == "act":
        return asks | {SKILL_NAMES[int(skill)] if skill.isdigit() else skill}, meaning.sure
    prompt = next((one for one in view.state.prompts if one.id == about), None)
    whom = getattr(prompt, "who", None) or next((one for one in view.state.figures if one.id == about), None)
    return asks | {kind, f"{kind}:{whom and whom.name}"}, meaning.sure


def answered(view: AnyView, hero: int, first: str, reply: str) -> tuple[set[str], bool]:
    """Whatever is done on a typed answer counts as sure."""
    outcome = apply(view.game, view.table, BORIS, DeclareDeed(hero, first), FairDice())
    assert isinstance(outcome, Outcome)
    view = group_view(REGISTRY, outcome.table)
    (declared,) = view.state.story.declarations.open
    labels = [button.label for button in card(view, declared.id).buttons]
    try:
        meant = answer_to(view, declared, reply, labels)
    except Refused:
        return {"say_which"}, False
    if not isinstance(meant, int):
        return ({"no"}, True) if meant else ({"other"}, False)
    pushes = labels[meant].startswith(view.label("eden.button.push", odds="")[:6])
    return {"push" if pushes else "other" if meant else "yes"}, True


def judged(row: str) -> tuple[str, set[str], bool, bool]:
    """Its kind, what was offered, whether that is right, and whether it was sure."""
    situation, kind, text, labels = row.split("\t")
    view = group_view(REGISTRY, table_for(situation))
    hero, (first, _, reply) = view.state.names[BORIS.name], text.replace("\\n", "\n").partition(" >> ")
    got, sure = answered(view, hero, first, reply) if reply else offered(view, hero, first)
    return kind, got, not got.isdisjoint(label.strip() for label in labels.split(",")), sure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SETS / "heldout.tsv")
    parser.add_argument("--misses", action="store_true", help="print them; never for the held-out set")
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for row in arguments.file.read_text(encoding="utf-8").splitlines():
        kind, got, right, sure = judged(row)
        for group in ("all", kind):
            totals[group].update(
                {"rows": 1, "right first": right, "sure": sure, "sure and wrong": sure > right}
            )
        if arguments.misses and not right:
            print(row, "/".join(sorted(got)), "sure" * sure, sep="\t")
    for group, counts in totals.items():
        count = counts.pop("rows")
        print(f"{group} ({count}):", "; ".join(f"{name} {hits / count:.1%}" for name, hits in counts.items()))


if __name__ == "__main__":
    main()
