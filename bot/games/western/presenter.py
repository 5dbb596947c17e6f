"""Western as the common bot code sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from msgspec import structs

from bot.games.western import commands, lines, words
from bot.games.western.actions import Actions, Actors, shot_odds
from bot.games.western.articles import article
from bot.games.western.checks import Tests
from bot.games.western.events import Harms, Nerves, Panics
from bot.games.western.fight import Fights, read_gang, turn_card
from bot.games.western.prompts import prompt_card, running_result
from bot.games.western.reactions import reactions
from bot.games.western.sheet import sheet_buttons, sheet_lines
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.sheets import owns
from bot.ui.texts import Html, joined, strip
from bot.ui.view import Presenter, Trace
from rules.core.events import Event, Who
from rules.western import WESTERN, actions, grit, harm, panic, stress
from rules.western.prompts import Shop
from rules.western.state import House
from rules.western.table import Western


class WesternPresenter(Presenter):
    game = WESTERN
    stress_scale = 16
    selectable = MappingProxyType({"by": "gm", "unseen_by": "gm", "too_far": "anyone"})

    restated = (actions.DilemmaFaced,)
    # Old buttons last the whole turn, so a card with a choice on it need not repeat them.
    turn_waits_for_prompts = True

    line = staticmethod(lines.line)
    prompt = staticmethod(prompt_card)
    next_moves = staticmethod(turn_card)
    reactions = staticmethod(reactions)
    article = staticmethod(article)
    typed = staticmethod(commands.typed)
    foes = staticmethod(read_gang)

    def board(self, view: WesternView) -> Iterator[Html]:
        t, state = view.t, view.state
        if state.fight:
            yield t("western.board.turn", turn=state.turn)
        yet_to_act = WESTERN.to_act(state) or ()
        for fighter in sorted((f for f in state.characters if f.here), key=lambda fighter: fighter.side):
            known = words.knows(view, fighter)
            head = t("western.board.fighter", side=fighter.side, who=fighter.who)
            yield joined(
                [
                    joined([head, words.stress_bar(fighter) if known else None], " "),
                    t("western.nice", n=fighter.nice) if known and fighter.nice else None,
                    words.tags(view, fighter),
                    words.position(view, fighter),
                    *words.effects(view, fighter),
                    t("board.yet_to_act") if fighter.id in yet_to_act else None,
                ]
            )

    def menu(self, view: WesternView) -> list[Button | None]:
        return [
            view.to("western.button.tests", Tests()),
            view.gm_to("western.button.fight", Fights()),
            view.to("western.button.actions", Actors()),
            view.gm_to("western.button.harms", Harms()),
            view.gm_to("western.button.nerves", Nerves()),
            view.gm_to("western.button.panics", Panics()),
        ]

    def sheet(self, view: WesternView, character: int) -> Page:
        fighter = view.rules.character(character)
        if not owns(view, fighter):
            return Page(sheet_lines(view, fighter))
        free = fighter.conscious and (view.by_gm or not fighter.panic)
        act = view.to("western.button.actions", Actions(fighter.id)) if free else None
        return Page(sheet_lines(view, fighter), in_rows([act, *sheet_buttons(view, fighter)]))

    def sheet_is_secret(self, view: WesternView, character: int) -> bool:
        return view.by_gm and view.rules.character(character).run_by_gm

    def quiet_toast(self, view: WesternView, command: actions.Aim | grit.Take | grit.PutBack) -> str:
        if isinstance(command, actions.Aim):
            # The card is not redrawn, so the odds on its button are still those of the old target.
            target = view.rules.character(command.target)
            mine = [f for f in view.state.enemies(target) if f.player == view.actor.id]
            odds = shot_odds(view, mine[0], target) if mine else ""
            return view.label("western.toast.aim" if odds else "toast.target", who=target.who, odds=odds)
        return strip(running_result(view, view.rules.prompt(command.prompt, Shop)))

    def article_values(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {"near_miss": house.target - 1}

    def trace(self, event: Event) -> Trace | None:
        if isinstance(event, stress.StressChanged):
            return Trace(event.who, event.was, event.now)
        if isinstance(event, harm.Harmed):
            return Trace(event.who, mark="wound")
        if isinstance(event, stress.WaveringChanged) and event.wavering:
            return Trace(event.who, mark="break")
        return Trace(event.who, mark="panic") if isinstance(event, panic.Panicked) else None

    def gauges(self, state: Western) -> dict[Who, int]:
        return {f.who: f.stress for f in state.characters if not f.run_by_gm and not f.claimable}
