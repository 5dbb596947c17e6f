"""/oracle."""

import re

from aiogram.dispatcher.event.bases import skip

from bot.features.story.hub import STORY
from bot.language.words import words
from bot.play.request import Request
from bot.ui import AnyView, Flow, Html, Next, Page, joined, said
from rules.core import limits, refuse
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
    if chance is not None and not 0 < chance < 100:
        refuse("oracle_chance")
    question = _yes_or_no(req.prose(question))
    if chance is None and (within := _chance_within(question)):
        return which_chance(question, (within, EVEN))
    return AskOracle(chance or EVEN, question)


@flow.handles("text", place=6)
async def asked_in_open_play(req: Request) -> Next:
    """A question that begins with «что» or «как» is for the rules."""
    text = (req.message.text or "").strip()
    mine = req.table and req.table.open_play and text.endswith("?") and len(text) <= limits.PHRASE
    if not mine or _is_open(text) or text.startswith(("—", "–", "-", "«", '"', "(")):
        skip()
    return which_chance(req.prose(text), CHANCES[:3])


@flow.step
def which_chance(view: AnyView, question: str, chances: tuple[int, ...]) -> Page:
    offered = [view.do("button.ask_oracle", AskOracle(n, question), n=n) for n in dict.fromkeys(chances)]
    return Page([view.t("oracle.which_chance", question=question)], offered)


def _is_open(question: str) -> bool:
    typed = [
        word
        for word in re.findall(r"\w+(?:-\w+)?", fold(question))
        if word not in words("words.oracle.filler")
    ]
    return bool(typed) and typed[0] in words("words.oracle.open")


def _yes_or_no(question: str) -> str:
    return refuse("oracle_yes_or_no") if _is_open(question) else question


def _chance_within(question: str) -> int | None:
    """One that may as well be a part of the question: «заряд выше 30%»."""
    typed = [word.strip(f"{_AROUND}?!") for word in fold(question).split()]
    phrases = (
        " ".join(typed[at : at + n]) for n in range(_LONGEST_PHRASE, 0, -1) for at in range(len(typed))
    )
    return next((chance for chance in map(_chance, phrases) if chance and 0 < chance < 100), None)


def _parted(text: str) -> tuple[int | None, str]:
    """A likelihood stands before the question or after it, and is no part of it."""
    typed = text.split()
    for n in range(min(_LONGEST_PHRASE, len(typed)), 0, -1):
        # «Заряд выше 50%» is all a question, so a number at the end counts only when it is set apart.
        apart = len(typed) > n and (
            typed[-n - 1][-1] in "?,—–-" or typed[-n][0] == "(" or "%" not in typed[-1]
        )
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
    return AskOracle(chance, _yes_or_no(req.prose(text)))


@flow.line
def answered(view: AnyView, event: OracleAnswered) -> Html:
    answer = said(view, event, "" if event.question else "unsaid", yes=event.yes)
    twist = view.t("oracle.twisted", twist=event.twist) if event.twist else None
    return joined([answer, view.t("oracle.dice", die=event.die, chance=event.chance), twist], "\n")


flow.offers(STORY, 81, "button.oracle", how_likely())
