"""/fight."""

from bot.features.fights.foes import read_foes
from bot.language.typed import Typed, says_only
from bot.play.request import Request
from bot.ui import AnyView, Flow, Next, Page, per_game
from rules.core.fights import AddFoes, Aimed, EndFight, StartFight

flow = Flow()


@per_game
def fight_panel(view: AnyView) -> Next:
    return Page([view.t(f"foes_example.{view.table.game}")], [view.do("button.end_fight", EndFight())])


@per_game
def way_to_end(view: AnyView) -> Next:
    return EndFight()


@flow.command("fight")
async def fight_typed(req: Request, arguments: str) -> Next:
    """An opening alone begins the fight. Enemies join it, and begin it if there is none."""
    view = req.view
    if not arguments:
        return fight_panel(view)
    view.peek.gm_only()
    if says_only(arguments, "words.end"):
        return way_to_end(view)
    openings = {f"words.{view.table.game}.{one}": one for one in view.game.fights.openings}
    text = Typed(arguments) if openings else None
    if text and (opening := text.one_of(openings)):
        return AddFoes(read_foes(view, text.rest), opening) if text.rest else StartFight(opening)
    return AddFoes(read_foes(view, arguments), "plain")


flow.variant(Aimed, lambda event: "" if event.target else "any")
