"""Western as the common bot code sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from msgspec import structs

from bot.games.western import (
    check,
    declared,
    enemies,
    fight,
    grit,
    lines,
    menus,
    panic,
    sheet,
    situations,
    stress,
    turn,
    voice,
    words,
    wounds,
)
from bot.games.western.articles import article, terms
from bot.games.western.states import Act, Grit, Gunfight, Nerves, Ordeal, Stats, Trial, Voice, Wounds
from bot.games.western.themes import FIGHT_THEMES, THEMES
from bot.games.western.typed import read_gang
from bot.games.western.words import WesternView
from bot.ui.buttons import Go, go
from bot.ui.feature import Presenter, Trace
from bot.ui.page import Page
from bot.ui.texts import Html, joined, strip
from rules.core.events import Event, Who
from rules.western import WESTERN, prompts
from rules.western.actions import DilemmaFaced, Shot
from rules.western.checks import CheckCalled
from rules.western.dice import ActedInSecret
from rules.western.harm import LeftAlone
from rules.western.panic import Panicked, PanicTestDue
from rules.western.state import ATTRIBUTES, Fighter, House
from rules.western.stress import StressChanged, WaveringChanged
from rules.western.table import Harmed, Western
from rules.western.turn import StillAffected, TurnEnded
from rules.western.voice import Scared

_MODIFIERS = (0, 2, -2, -4, 5, 4, 3, 1, -1, -3, -5)


class WesternPresenter(Presenter):
    game = WESTERN
    stress_scale = 16
    themes, fight_themes = THEMES, FIGHT_THEMES
    flows = tuple(
        m.flow for m in (check, enemies, fight, grit, panic, sheet, situations, stress, turn, voice, wounds)
    )
    released = MappingProxyType(
        {
            "Actors": Act.who, "Actions": Act.action, "Shots": Act.shot, "OtherAction": Act.other,
            "Rallies": Grit.ally, "Shopping": Grit.shop, "Cheers": Voice.cheer, "Scares": Voice.scare,
            "Harms": Wounds.harm, "Witnesses": Wounds.hit, "Nerves": Nerves.stress, "Panics": Nerves.panic,
            "Dishonour": Ordeal.against, "Tests": Trial.own, "Fights": Gunfight.setup,
            "AskGang": Gunfight.gang, "Position": Stats.position, "Values": Stats.values,
            "Value": Stats.value,
        }
    )  # fmt: skip
    restated = (DilemmaFaced, PanicTestDue, CheckCalled, StillAffected)

    line = staticmethod(lines.line)
    condensed = staticmethod(lines.condensed)
    turn = staticmethod(turn.card)
    menu = staticmethod(menus.for_anyone)
    gm_menu = staticmethod(menus.for_gm)
    reactions = staticmethod(menus.reactions)
    sheet = staticmethod(sheet.sheet)
    article = staticmethod(article)
    terms = staticmethod(terms)
    choices = staticmethod(declared.choices)
    attempt = staticmethod(declared.attempt)
    other_actions = staticmethod(declared.other_actions)
    foes = staticmethod(read_gang)

    def topic(self, prompt: prompts.WesternPrompt) -> str:
        shared = isinstance(prompt, prompts.PanicDue | prompts.Whereabouts)
        return type(prompt).__name__ if shared else str(prompt.id)

    def question(self, view: WesternView, asked: Sequence[prompts.WesternPrompt]) -> Page:
        match prompt := asked[0]:
            case prompts.PanicDue():
                return panic.test_question(view, [p for p in asked if isinstance(p, prompts.PanicDue)])
            case prompts.Whereabouts():
                return panic.whereabouts_question(
                    view, [p for p in asked if isinstance(p, prompts.Whereabouts)]
                )
            case prompts.Cornered():
                return panic.cornered_question(view, prompt)
            case prompts.Check():
                return check.question(view, prompt)
            case prompts.Dilemma():
                return situations.question(view, prompt)
            case prompts.Shop():
                return grit.question(view, prompt)
            case prompts.Hit():
                return wounds.hit_question(view, prompt)
            case prompts.Alone():
                return wounds.alone_question(view, prompt)

    def holds_turn(self, asked: Sequence[prompts.WesternPrompt]) -> bool:
        return any(isinstance(prompt, prompts.Dilemma | prompts.Hit) for prompt in asked)

    def is_routine(self, events: Sequence[Event]) -> bool:
        """What the enemies feel during a turn reaches the GM together with their own shots."""
        kinds = set(map(type, events))
        return ActedInSecret not in kinds and bool(kinds & {Shot, Scared, LeftAlone, TurnEnded})

    def board(self, view: WesternView) -> Iterator[Html]:
        t, state = view.t, view.state
        if state.fight:
            yield t("western.board.turn", turn=state.turn)
        yet_to_act = WESTERN.to_act(state) or ()
        for fighter in sorted((f for f in state.characters if f.here), key=lambda fighter: fighter.side):
            waits = t("western.board.yet_to_act") if fighter.id in yet_to_act else None
            yield joined([words.status(view, fighter), waits])

    def skills(self, view: WesternView) -> Mapping[str, str]:
        return {attribute: view.label(f"western.value.{attribute}") for attribute in ATTRIBUTES}

    def difficulties(self, view: WesternView) -> Mapping[int, str]:
        return {
            n: view.label("western.button.modifier_is" if n else "western.button.no_modifier", n=n)
            for n in _MODIFIERS
        }

    def own_check(self, view: WesternView, purpose: str) -> Go:
        return go(Trial.own, 0, 0, False, "", purpose)

    def scene_settings(self, view: WesternView) -> Page:
        return Page(buttons=[view.to("western.button.verdict", Trial.verdict)])

    def creation(self, view: WesternView, character: int) -> Go:
        return go(Stats.values, character, "abilities")

    def article_values(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {"near_miss": house.target - 1}

    def condition(self, view: WesternView, fighter: Fighter) -> str:
        return strip(words.tags(view, fighter))

    def trace(self, event: Event) -> Trace | None:
        if isinstance(event, StressChanged):
            return Trace(event.who, event.was, event.now)
        if isinstance(event, Harmed):
            return Trace(event.who, mark="wound")
        if isinstance(event, WaveringChanged) and event.wavering:
            return Trace(event.who, mark="break")
        return Trace(event.who, mark="panic") if isinstance(event, Panicked) else None

    def gauges(self, state: Western) -> dict[Who, int]:
        return {f.who: f.stress for f in state.characters if not f.run_by_gm and not f.claimable}
