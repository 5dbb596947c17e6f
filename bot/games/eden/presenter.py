"""Eden as the common bot code sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from msgspec import structs

from bot.games.eden import commands, lines, words
from bot.games.eden.care import Care, Stress, way_to_treat
from bot.games.eden.checks import Checks, difficulty_buttons
from bot.games.eden.fates import Fates
from bot.games.eden.fight import Fights, read_enemies, turn_card
from bot.games.eden.prompts import prompt_card
from bot.games.eden.sheet import sheet
from bot.games.eden.words import EdenView
from bot.ui.actions import ShowRule
from bot.ui.buttons import Button, Row, in_rows
from bot.ui.page import Page
from bot.ui.texts import Html, joined
from bot.ui.view import Presenter, Trace
from rules.core.events import Event, Who
from rules.eden import (
    EDEN,
    attempts,
    checks,
    combat,
    deals,
    fate,
    overload,
    pressure,
    resist,
    rest,
    sheets,
    stress,
    turn,
    wounds,
)
from rules.eden.amend import Amend
from rules.eden.state import OVERLOAD, Enemy, Hero, House, Wound
from rules.eden.table import Eden, fighter

_PURPOSES = {
    "check": "check",
    "freeze": "trauma",
    "attack": "combat",
    "treat": "treatment",
    "resist": "resist",
}
_ARTICLES: dict[type[Event], str] = {
    attempts.Overcame: "overcome",
    checks.CheckCalled: "check",
    checks.DifficultySet: "difficulty",
    checks.Favoured: "bonus",
    checks.SkillsBarred: "skills",
    combat.EnemyLeft: "enemies",
    combat.FightStarted: "combat",
    combat.EnemiesJoined: "enemies",
    combat.FightEnded: "combat_end",
    deals.DealPriced: "bargain",
    fate.FateAnnounced: "fate",
    fate.FateChanged: "fate",
    fate.FateBefell: "fate",
    fate.FateAvoided: "fate",
    fate.Covered: "cover",
    overload.VerdictGiven: "overload",
    overload.VerdictProposed: "overload",
    pressure.PressureCalled: "pressure",
    pressure.PressureRolled: "pressure",
    resist.BoughtDown: "resist",
    resist.LastCellAsked: "overload",
    rest.Rested: "rest",
    rest.Indulged: "vice",
    rest.ExcessChosen: "excess",
    sheets.TraumaGiven: "trauma",
    stress.ConsequenceDrawn: "stress_effects",
    stress.BrokeDown: "breakdown",
    stress.Overloaded: "overload",
    turn.TurnGoes: "turn",
    wounds.Died: "death",
    wounds.Wounded: "wounds",
    wounds.Healed: "treatment",
    wounds.TraumaGained: "trauma",
}


class EdenPresenter(Presenter):
    game = EDEN
    stress_scale = OVERLOAD
    selectable = MappingProxyType({"characters": "gm"})

    restated = (fate.FateAnnounced, deals.DealPriced)

    line = staticmethod(lines.line)
    prompt = staticmethod(prompt_card)
    next_moves = staticmethod(turn_card)
    sheet = staticmethod(sheet)
    typed = staticmethod(commands.typed)
    foes = staticmethod(read_enemies)

    def board(self, view: EdenView) -> Iterator[Html]:
        t, state = view.t, view.state
        yield t("eden.scene.difficulty", difficulty=words.difficulty(view, state.difficulty))
        if state.fight:
            yield t("eden.board.turn", side=state.fight.side)
        for hero in state.characters:
            if hero.here or hero.presence == "out":
                head = t("eden.board.hero", who=hero.who, bar=words.stress_bar(hero.stress))
                away = None if hero.in_play else t("eden.board.out")
                yield joined([head, words.conditions(view, hero), away, _yet_to_act(view, hero)])
        for enemy in state.enemies:
            condition = words.conditions(view, enemy) if enemy.can_act else t("eden.enemy.out")
            yield joined(
                [joined(["👹", words.enemy_summary(view, enemy)], " "), condition, _yet_to_act(view, enemy)]
            )

    def menu(self, view: EdenView) -> list[Button | None]:
        return [
            view.to("eden.button.check", Checks()),
            view.to("eden.button.fight", Fights()) if view.by_gm or view.state.fight else None,
            view.to("eden.button.stress", Stress()),
            view.to("eden.button.care", Care()),
            view.gm_to("eden.button.fate", Fates()),
        ]

    def reactions(self, view: EdenView, events: Sequence[Event]) -> list[Row]:
        offered = [button for event in events for button in _reactions(view, event)]
        changes = [event for event in events if isinstance(event, stress.StressChanged)]
        for change in changes:
            key = "eden.button.draw" if len(changes) == 1 else "eden.button.draw_for"
            name = words.name(view, view.rules.character(change.who.id))
            offered.append(view.do(key, stress.DrawConsequence(change.who.id, change.rise), name=name))
        # Stress has no article as an event, or a pushed roll's card would lead to it and not to the roll's.
        if changes and not any(map(self.article, events)):
            offered.append(view.to("button.rule", ShowRule(view.table.game, "stress")))
        return words.fitted(offered)

    def scene_settings(self, view: EdenView) -> Page:
        title = view.t("eden.scene.difficulty", difficulty=words.difficulty(view, view.state.difficulty))
        return Page([title], in_rows(difficulty_buttons(view)))

    def quiet_toast(self, view: EdenView, command: "combat.Attack") -> str:
        return view.label("toast.target", who=fighter(view.rules, command.target).who)

    def article(self, event: Event) -> str | None:
        if isinstance(event, attempts.Checked | attempts.CheckedInSecret):
            return _PURPOSES[event.purpose]
        if isinstance(event, deals.DealAsked | deals.DealStruck | deals.DealDropped):
            return event.kind
        if isinstance(event, overload.VerdictGiven) and event.verdict == "rehab":
            return "ptsd"
        if isinstance(event, checks.CheckCalled) and event.freeze:
            return "trauma"
        return _ARTICLES.get(type(event))

    def article_values(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {f"skill{n}": name for n, name in enumerate(decks["skills"])}

    def trace(self, event: Event) -> Trace | None:
        if isinstance(event, stress.StressChanged):
            return Trace(event.who, event.was, event.now)
        if isinstance(event, stress.BrokeDown | stress.Overloaded):
            return Trace(event.who, mark="break")
        return Trace(event.who, mark="wound") if isinstance(event, wounds.Wounded) else None

    def gauges(self, state: Eden) -> dict[Who, int]:
        return {hero.who: hero.stress for hero in state.characters if not hero.claimable}


def _reactions(view: EdenView, event: Event) -> Iterator[Button | None]:
    state = view.state
    if isinstance(event, combat.FightStarted) and state.fight:
        yield view.do("eden.button.enemies_first", turn.PassTurn(state.fight.beat))
    if isinstance(event, wounds.Wounded) and not (state.fight or event.out):
        yield way_to_treat(view, event.now)
    if not (isinstance(event, attempts.Checked) and isinstance(state.fighter(event.who.id), Hero)):
        return
    yield view.do("eden.button.favour_after", Amend(event.attempt, "favour"))
    yield view.do("eden.button.strike", Amend(event.attempt, "strike"))
    if state.fight:
        return
    if event.purpose == "treat":
        yield way_to_treat(view, Wound.LIGHT)
    elif event.purpose != "resist":
        yield view.gm_to("eden.button.fate", Fates(event.who.id))
        yield None if state.prompts else view.to("eden.button.check", Checks())


def _yet_to_act(view: EdenView, one: Hero | Enemy) -> Html | None:
    fight = view.state.fight
    on_turn = fight and (fight.side == "heroes") == isinstance(one, Hero)
    return (
        view.t("board.yet_to_act")
        if fight and on_turn and one.can_act and one.id not in fight.acted
        else None
    )
