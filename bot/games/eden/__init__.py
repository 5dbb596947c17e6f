"""Eden in the chat."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from msgspec import structs

from bot.features.checks.calling import Calling
from bot.features.lookup.articles import Rules
from bot.features.menu.waiting import Waiting
from bot.games.eden import (
    amending,
    articles,
    board,
    brink,
    care,
    checks,
    corrections,
    deals,
    declared,
    enemies,
    fates,
    lines,
    pressure,
    rest,
    rolling,
    sheet,
    stress,
    turns,
    words,
)
from bot.games.eden.states import EdenEnemies, EdenFate
from bot.games.eden.themes import THEMES
from bot.games.eden.words import EdenView
from bot.ui.buttons import Go, go
from bot.ui.feature import Offered, Presenter, Trace
from bot.ui.page import Page
from bot.ui.texts import strip
from rules.core.events import Event, Who
from rules.eden import EDEN, prompts
from rules.eden.attempts import Checked
from rules.eden.checks import CheckCalled
from rules.eden.combat import FightEnded, FightStarted
from rules.eden.deals import DealAsked, DealPriced
from rules.eden.fate import FateAnnounced
from rules.eden.resist import LastCellAsked
from rules.eden.state import OVERLOAD, SKILLS, Hero, House, Wound
from rules.eden.stress import BrokeDown, DrawConsequence, Overloaded, StressChanged
from rules.eden.table import Eden
from rules.eden.turn import PassTurn, TurnGoes
from rules.eden.wounds import Wounded

_FLOWS = (
    amending,
    brink,
    care,
    checks,
    corrections,
    deals,
    enemies,
    fates,
    pressure,
    rest,
    rolling,
    sheet,
    stress,
    turns,
)


class EdenPresenter(Presenter):
    game = EDEN
    flows = tuple(module.flow for module in _FLOWS)
    stress_scale = OVERLOAD
    usual_difficulties = 5
    themes = THEMES
    restated = (CheckCalled, FateAnnounced, LastCellAsked, DealAsked, DealPriced, TurnGoes)
    released = MappingProxyType(
        {
            "Ways": rolling.EdenRoll.start,
            "Checks": Calling.who,
            "SecretChecks": Calling.who,
            "CalledCheck": Waiting.question,
            "SceneDifficulty": EdenEnemies.difficulty,
            "Fights": EdenEnemies.menu,
            "AskEnemies": EdenEnemies.names,
            "Fates": amending.EdenAnnounce.who,
            "AskFate": amending.EdenAnnounce.wording,
            "ChangeFate": amending.EdenAmend.fate,
            "AskCover": EdenFate.how,
            "Care": care.EdenCare.healer,
            "Stress": stress.EdenStress.who,
            "Pressures": pressure.EdenPressure.who,
            "AskDealText": deals.EdenDeal.wording,
            "Traumas": brink.EdenBrink.trauma,
            "AskTrauma": brink.EdenBrink.wording,
            "AskExcess": rest.EdenRest.wording,
            "Archetypes": sheet.EdenSheet.archetype,
            "Skills": sheet.EdenSheet.skills,
            "Vices": sheet.EdenSheet.vice,
            "AskVice": sheet.EdenSheet.wording,
            "Values": corrections.EdenCorrect.values,
            "Value": corrections.EdenCorrect.value,
            "AskEnemyName": corrections.EdenCorrect.name,
        }
    )

    line = staticmethod(lines.line)
    turn = staticmethod(turns.card)
    board = staticmethod(board.board)
    sheet = staticmethod(sheet.sheet)
    choices = staticmethod(declared.choices)
    attempt = staticmethod(declared.attempt)
    other_actions = staticmethod(declared.other_actions)
    foes = staticmethod(enemies.read_enemies)
    difficulties = staticmethod(words.difficulty_labels)
    article = staticmethod(articles.article)
    terms = staticmethod(articles.terms)

    def condensed(self, view: EdenView, events: Iterable[Event]) -> Iterable[Event]:
        """Nobody keeps the turn in a fight that is over."""
        told = list(events)
        over = any(isinstance(event, FightEnded) for event in told)
        return [event for event in told if not (over and isinstance(event, TurnGoes))]

    def topic(self, prompt: prompts.EdenPrompt) -> str:
        return "fate" if isinstance(prompt, prompts.Fate) else str(prompt.id)

    def holds_turn(self, asked: Sequence[prompts.EdenPrompt]) -> bool:
        return any(isinstance(prompt, prompts.Fate | prompts.Stalemate) for prompt in asked)

    def question(self, view: EdenView, asked: Sequence[prompts.EdenPrompt]) -> Page:
        match prompt := asked[0]:
            case prompts.Check():
                return checks.question(view, prompt)
            case prompts.Fate():
                return fates.card(view)
            case prompts.Deal():
                return deals.question(view, prompt)
            case prompts.Pressure():
                return pressure.question(view, prompt)
            case prompts.Respite():
                return rest.respite(view, prompt)
            case prompts.Excess():
                return rest.excess_card(view, prompt)
            case prompts.Dying():
                return brink.dying(view, prompt)
            case prompts.Trauma():
                return brink.trauma_card(view, prompt)
            case prompts.Overload():
                return brink.overload(view, prompt)
            case prompts.Stalemate():
                return enemies.stalemate(view)

    def reactions(self, view: EdenView, events: Sequence[Event]) -> Offered:
        fight = view.state.fight
        if fight and any(isinstance(event, FightStarted) for event in events):
            yield view.for_gm(view.do("eden.button.enemies_first", PassTurn(fight.beat)))
        yield from rest.after_excess(view, events)
        rolls = [event for event in events if isinstance(event, Checked)]
        wounds = [event for event in events if isinstance(event, Wounded)]
        if rolls and any(attempt.id == rolls[-1].attempt for attempt in view.state.attempts):
            yield view.for_gm(view.to("eden.button.amend", go(amending.EdenAmend.roll, rolls[-1].attempt)))
        elif wounds and (blows := [b for b in view.state.blows if b.before.id == wounds[-1].who.id]):
            yield view.for_gm(view.to("eden.button.amend", go(amending.EdenAmend.fate, blows[0].fate.id)))
        rises = [event for event in events if isinstance(event, StressChanged)]
        for rise in rises:
            key = "eden.button.draw" if len(rises) == 1 else "eden.button.draw_for"
            yield view.do(key, DrawConsequence(rise.who.id, rise.rise), name=view.name(rise.who.name))
        if not fight and (wounds or any(roll.purpose == "treat" for roll in rolls)):
            yield care.way_to_treat(view, Wound.LIGHT)
        # Stress has no article as an event, or a pushed roll's card would lead to it and not to the roll's.
        if rises and not any(map(self.article, events)):
            yield view.to("button.rule", go(Rules.article, self.game.key, "stress"))

    def menu(self, view: EdenView) -> Offered:
        mine = view.table.character_of(view.actor.id)
        if isinstance(mine, Hero) and mine.in_play:
            yield view.to("eden.button.own_check", self.own_check(view, ""))
            yield view.to("eden.button.spend", go(stress.EdenStress.hero, mine.id))
            yield (
                view.to("eden.button.to_treat", go(care.EdenCare.patient, mine.id))
                if care.wounded(view)
                else None
            )

    def gm_menu(self, view: EdenView) -> Offered:
        yield view.to("eden.button.fight", EdenEnemies.menu)
        yield view.to("eden.button.announce", amending.EdenAnnounce.who)
        yield view.to("eden.button.amend", amending.EdenAmend.which) if amending.amendable(view) else None
        yield view.to("eden.button.stress", stress.EdenStress.who)
        yield view.to("eden.button.to_treat", care.EdenCare.healer) if care.wounded(view) else None
        yield None if view.state.fight else view.to("eden.button.rest", rest.EdenRest.length)

    def skills(self, view: EdenView) -> Mapping[str, str]:
        return {str(skill): words.skill(view, skill) for skill in SKILLS}

    def own_check(self, view: EdenView, purpose: str) -> Go:
        return go(rolling.EdenRoll.skill, checks.own_roll(view, view.my_character(), purpose))

    def creation(self, view: EdenView, character: int) -> Go:
        return go(sheet.EdenSheet.archetype, character, True)

    def scene_settings(self, view: EdenView) -> Page:
        now = view.t("eden.scene.difficulty", difficulty=words.difficulty(view, view.state.difficulty))
        return Page([now], [view.to("eden.button.scene_difficulty", EdenEnemies.difficulty)])

    def article_values(self, house: House, decks: Mapping[str, Sequence[str]]) -> dict[str, int | bool | str]:
        return structs.asdict(house) | {f"skill{n}": name for n, name in enumerate(decks["skills"])}

    def condition(self, view: EdenView, hero: Hero) -> str:
        return strip(words.conditions(view, hero))

    def trace(self, event: Event) -> Trace | None:
        if isinstance(event, StressChanged):
            return Trace(event.who, event.was, event.now)
        if isinstance(event, BrokeDown | Overloaded):
            return Trace(event.who, mark="break")
        return Trace(event.who, mark="wound") if isinstance(event, Wounded) else None

    def gauges(self, state: Eden) -> dict[Who, int]:
        return {hero.who: hero.stress for hero in state.characters if not hero.claimable}
