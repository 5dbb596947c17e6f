"""/oracle."""

import re

from bot.features.story.hub import STORY
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined, said
from rules.core import limits
from rules.core.limits import fold
from rules.core.story.oracle import EVEN, AskOracle, OracleAnswered

flow = Flow()

CHANCES = (EVEN, 75, 25, 90, 10)
_PER_CENT = re.compile(r"([-+]?\d{1,6}) ?%")
_AROUND = " ,:;.()—–-"
_LONGEST_PHRASE = 3


@flow.command("oracle")
async def oracle_typed(req: Request, arguments: str) -> Next:
    chance, question = _parted(limits.phrase(arguments, limits.NOTE))
    if not (chance is not None or question):
        return how_likely()
    return AskOracle(EVEN if chance is None else chance, req.prose(question))


def _parted(text: str) -> tuple[int | None, str]:
    """A likelihood stands before the question or after it, and is no part of it."""
    typed = text.split()
    for n in range(min(_LONGEST_PHRASE, len(typed)), 0, -1):
        # «Заряд выше 50%» is all a question, so words at the end count only after its end.
        apart = len(typed) > n and (typed[-n - 1][-1] in "?,—–-" or typed[-n][0] == "(")
        for said_so, rest in ((typed[:n], typed[n:]), *[(typed[-n:], typed[:-n])] * apart):
            if (chance := _chance(fold(" ".join(said_so)).strip(_AROUND[:-1]))) is not None:
                return chance, " ".join(rest).strip(" ,—–-")
    return None, text


def _chance(phrase: str) -> int | None:
    if match := _PER_CENT.fullmatch(phrase):
        return int(match[1])
    return next((chance for chance in CHANCES if phrase in words(f"words.oracle.{chance}")), None)


@flow.step
def how_likely(view: AnyView) -> Page:
    view.require(AskOracle())
    offered = [
        view.to("button.chance", ask_oracle(n), n=n, name=view.label(f"oracle.chance.{n}")) for n in CHANCES
    ]
    return Page([view.t("oracle.how_likely")], offered)


@flow.step
def ask_oracle(view: AnyView, chance: int) -> Page:
    unsaid = view.do("button.oracle_unsaid", AskOracle(chance))
    return Page([view.t("ask.oracle", n=chance)], [unsaid], asks=True)


@flow.answer(ask_oracle)
async def take_question(req: Request, text: str, chance: int) -> Next:
    return AskOracle(chance, req.prose(text))


@flow.line
def answered(view: AnyView, event: OracleAnswered) -> Html:
    answer = said(view, event, "" if event.question else "unsaid", yes=event.yes)
    twist = view.t("oracle.twisted", twist=event.twist) if event.twist else None
    return joined([answer, view.t("oracle.dice", die=event.die, chance=event.chance), twist], "\n")


flow.offers(STORY, 81, "button.oracle", how_likely())
