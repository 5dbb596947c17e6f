"""The GM changes somebody's stress, or calls a rest."""

from aiogram.types import Message

from bot.games.western import words
from bot.games.western.panic import way_out
from bot.games.western.states import Nerves, Ordeal, Stats
from bot.games.western.typed import people
from bot.games.western.words import WesternView
from bot.ui.buttons import go
from bot.ui.filters import AtTable, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from rules.core.refusal import refuse
from rules.western.adrenaline import EndAdrenaline
from rules.western.panic import CallPanicTest
from rules.western.stress import AddStress, Rest
from rules.western.table import conscious

flow = Flow("western.stress")


@flow.message(ChatCommand("stress"), AtTable("western"))
async def typed_stress(_: Message, view: WesternView, arguments: str, replied: int | None) -> Next:
    view.rules.gm_only()
    text, named = people(view, arguments, replied)
    amount = text.number()
    text.done("western.usage.stress")
    if amount is None and len(named) <= 1:
        return go(Nerves.stress, named[0].id if named else 0)
    if amount is None or not named:
        refuse("western.name_and_number")
    return view.those_that_apply([AddStress(fighter.id, amount) for fighter in named])


@flow.step(Nerves.stress)
def change_stress(view: WesternView, character: int = 0) -> Page:
    view.rules.gm_only()
    if not character:
        everyone = words.choose(view, view.state.standing, lambda id: go(Nerves.stress, id))
        return Page([view.t("western.nerves.who")], everyone, finish=view.do("western.button.rest", Rest()))
    fighter = conscious(view.rules.character(character))
    return Page(
        [words.status(view, fighter), view.t("western.nerves.title")],
        [
            *(view.do("western.button.stress", AddStress(character, n), n=n) for n in (1, 2, 3, 4, -1, -2)),
            view.to("western.button.situation", go(Ordeal.kind, character)),
            view.do("western.button.panic", CallPanicTest(character), odds=words.chance(view, fighter)),
            way_out(view, fighter),
            view.do("western.button.end_adrenaline", EndAdrenaline(character), name=view.name(fighter.name)),
            view.to("western.button.position", go(Stats.position, character)),
        ],
    )
