"""A hero at the brink: dying, Overload, and the Trauma of one who pulls through."""

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.play.request import Request
from bot.ui import Button, Flow, Html, Next, Page, joined, said, short
from rules.core import limits
from rules.eden.overload import Decide, PtsdGained, VerdictGiven, VerdictProposed, verdicts
from rules.eden.prompts import Dying, Overload, Trauma, Verdict
from rules.eden.sheets import TraumaGiven
from rules.eden.wounds import Died, ResolveDying, TakeTrauma, TraumaGained

flow = Flow()


@flow.question
def dying(view: EdenView, prompt: Dying) -> Page:
    offered = [
        view.do("eden.button.saved", ResolveDying(prompt.id, saved=True)),
        view.to("eden.button.dies", confirm_death(prompt.id)),
    ]
    lines = [view.t("eden.prompt.dying", who=prompt.who, gm=view.call_gm()), view.t("eden.dying.saved")]
    return Page(lines, map(view.for_gm, offered))


@flow.gm_step
def confirm_death(view: EdenView, prompt: int) -> Page:
    sure = view.do("eden.button.sure", ResolveDying(prompt, saved=False), verdict="death")
    return Page([view.t("eden.brink.for_good", who=view.peek.prompt(prompt, Dying).who)], [sure])


@flow.question
def overload(view: EdenView, prompt: Overload) -> Page:
    companions = words.calls(view, prompt.awaited)
    stage = (
        "second" if prompt.second else "proposed" if prompt.proposal else "first" if companions else "alone"
    )
    key = f"eden.prompt.overload.{stage}"
    lines = [
        view.t(key, who=prompt.who, verdict=prompt.proposal, companions=companions, gm=view.call_gm()),
        None if prompt.second else view.t("eden.overload.choice"),
    ]
    offered = [_verdict(view, prompt, verdict) for verdict in reversed(verdicts(prompt))]
    return Page(lines, offered if stage in ("first", "proposed") else map(view.for_gm, offered))


def _verdict(view: EdenView, prompt: Overload, verdict: Verdict) -> Button | None:
    if verdict == "rehab":
        return view.do("eden.button.verdict", Decide(prompt.id, verdict), verdict=verdict)
    return view.to("eden.button.fatal_verdict", fatal_verdict(prompt.id, verdict), verdict=verdict)


@flow.step
def fatal_verdict(view: EdenView, prompt: int, verdict: Verdict) -> Page:
    view.require(Decide(prompt, verdict))
    proposes = None if view.by_gm or view.table.narrated else view.t("eden.brink.gm_confirms")
    lines = [view.t("eden.brink.for_good", who=view.peek.prompt(prompt, Overload).who), proposes]
    return Page(lines, [view.do("eden.button.sure", Decide(prompt, verdict), verdict=verdict)])


@flow.question
def trauma_card(view: EdenView, prompt: Trauma) -> Page:
    offered = [
        view.to("eden.button.choose", pick_trauma(prompt.id)),
        view.do("eden.button.random_trauma", TakeTrauma(prompt.id)),
        view.to("button.own_words", word_trauma(prompt.id)),
    ]
    return Page([view.t("eden.prompt.trauma", who=words.calls(view, prompt.awaited))], offered)


@flow.step
def pick_trauma(view: EdenView, prompt: int) -> Page:
    hero = view.peek.own(view.peek.prompt(prompt, Trauma).who.id)
    names = [short(text.split(" — ")[0], 32) for text in view.deck("trauma")]
    offered = [view.button(name, TakeTrauma(prompt, index)) for index, name in enumerate(names)]
    return Page([view.t("eden.ask.trauma", who=hero.who)], offered)


@flow.step
def word_trauma(view: EdenView, prompt: int) -> Page:
    hero = view.peek.own(view.peek.prompt(prompt, Trauma).who.id)
    return Page([view.t("eden.ask.trauma", who=hero.who)], asks=True)


@flow.answer(word_trauma)
async def take_wording(req: Request, text: str, prompt: int) -> Next:
    return TakeTrauma(prompt, text=limits.filled(text))


@flow.line
def ptsd_gained(view: EdenView, event: PtsdGained) -> Html:
    return joined([said(view, event), *(f"• {view.text_of(card)}" for card in event.cards)], "\n")


flow.events(VerdictGiven, rule=lambda event: "ptsd" if event.verdict == "rehab" else "overload")
flow.events(VerdictProposed, rule="overload")
flow.events(Died, rule="death")
flow.events(TraumaGiven, TraumaGained, rule="trauma")
