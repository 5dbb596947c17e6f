"""The GM's panel for starting, running and ending a fight."""

import re
from typing import Literal, get_args

from bot.features.fights.foes import read_foes, read_traits
from bot.features.fights.typed import fight_panel, way_to_end
from bot.features.scenes.panel import scene_settings
from bot.features.sheets.sheets import show_sheet
from bot.games.eden import words
from bot.games.eden.aims import all_aims
from bot.games.eden.words import EdenView
from bot.language.enemies import numbered
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import Button, Flow, Html, Next, Page, Step, said
from bot.ui.flow import once
from bot.ui.waiting import one_question
from rules.core import within
from rules.core.fights import AddFoes, EndFight, FightEnded, FightStarted
from rules.core.script import Foe
from rules.eden.checks import DifficultySet, SetDifficulty
from rules.eden.combat import EnemyLeft, HideEnemyRolls
from rules.eden.fights import BONUS, Ending, EnemiesJoined
from rules.eden.prompts import Stalemate
from rules.eden.state import HARDEST
from rules.eden.table import fight
from rules.eden.turn import PassTurn

flow = Flow()

Stock = Literal["enemy", "boss", "extras"]
_STOCK: dict[Stock, dict[str, int]] = {"enemy": {}, "boss": {"bonus": 2}, "extras": {"extra": 1}}
_BONUS = re.compile(r"(?:(?<!\S)([+-]) ?|(\+))(\d{1,6})(?!\S)")
_DIFFICULTY = re.compile(r"(?<!\S)(\d{1,6})\+(?!\S)")


@once
@flow.step
def stock_enemy(view: EdenView, kind: Stock) -> AddFoes:
    """Its name comes from the table's language."""
    names = numbered(view.label(f"eden.stock.{kind}"), 3 if kind == "extras" else 1)
    return AddFoes(tuple(Foe(name, _STOCK[kind]) for name in names))


@flow.step
def fight_menu(view: EdenView) -> Page | Step:
    now = view.state.fight
    if now and not view.by_gm:
        return one_question(0)
    view.peek.gm_only()
    if not now:
        return name_enemies()
    hide = HideEnemyRolls(not now.hidden_rolls)
    offered = [
        view.to("button.turn", one_question(0)),
        view.do("eden.button.pass_turn", PassTurn(now.beat), side=now.side),
        view.to("eden.button.targets", all_aims()),
        view.to("eden.button.more_enemies", name_enemies()),
        view.to("eden.button.enemy_sheets", enemy_sheets()),
        view.to("eden.button.scene_difficulty", scene_difficulty()),
        view.do("eden.button.hide_rolls", hide, "stay", hidden=hide.hidden),
        view.to("eden.button.end_fight", pick_ending()),
    ]
    title = view.t("eden.fight.on", side=now.side, difficulty=words.difficulty(view))
    return Page([title, words.still_open(view)], offered)


@flow.gm_step
def name_enemies(view: EdenView) -> Page:
    stock = [view.to(f"eden.button.stock.{kind}", stock_enemy(kind)) for kind in get_args(Stock)]
    lines = [
        view.t("eden.fight.off", difficulty=words.difficulty(view)),
        view.t("foes_example.eden"),
    ]
    return Page(lines, [*stock, view.to("eden.button.scene_difficulty", scene_difficulty())], asks=True)


@flow.answer(name_enemies)
async def take_names(req: Request, text: str) -> Next:
    return AddFoes(read_foes(req.view, text))


@flow.gm_step
def scene_difficulty(view: EdenView) -> Page:
    offered = [
        view.button(label, SetDifficulty(n), "back")
        for n, label in sorted(words.difficulty_labels(view, False).items())
    ]
    return Page([view.t("eden.scene.which_difficulty", difficulty=words.difficulty(view))], offered)


@flow.gm_step
def enemy_sheets(view: EdenView) -> Page:
    offered = [view.button(view.name(e.name, 18), show_sheet(e.id)) for e in fight(view.peek).enemies]
    return Page([view.t("eden.fight.whose_sheet")], offered)


@flow.gm_step
def pick_ending(view: EdenView) -> Page:
    # The other two endings come by themselves, when a side has nobody left standing.
    offered = _endings(view, ("enemies_yield", "heroes_yield", "goal"))
    waits = words.still_open(view)
    return Page([view.t("eden.fight.how_it_ends"), waits, waits and view.t("eden.fight.fates_stay")], offered)


@flow.question
def stalemate(view: EdenView, _: Stalemate) -> Page:
    offered = _endings(view, ("defeat", "heroes_yield", "enemies_yield", "goal"))
    return Page(
        [view.t("eden.prompt.stalemate", gm=view.call_gm()), words.still_open(view)],
        map(view.for_gm, offered),
    )


def _endings(view: EdenView, kinds: tuple[Ending, ...]) -> list[Button | None]:
    beat = fight(view.peek).beat
    return [view.do("eden.button.ending", EndFight(kind, beat), ending=kind) for kind in kinds]


@flow.overrides(read_traits)
def traits(view: EdenView, entry: Typed) -> dict[str, int]:
    extra, difficulty, bonus = entry.word("words.eden.extra"), entry.take(_DIFFICULTY), entry.take(_BONUS)
    values = {
        "bonus": within(int((bonus[1] or "+") + bonus[3]), -BONUS, BONUS) if bonus else 0,
        "extra": int(extra),
        "difficulty": within(int(difficulty[1]), 1, HARDEST) if difficulty else 0,
    }
    return {trait: value for trait, value in values.items() if value}


flow.overrides(fight_panel)(lambda view: fight_menu())
flow.overrides(way_to_end)(lambda view: pick_ending())


@flow.overrides(scene_settings)
def in_scene_panel(view: EdenView) -> Page:
    now = view.t("eden.scene.difficulty", difficulty=words.difficulty(view))
    return Page([now], [view.to("eden.button.scene_difficulty", scene_difficulty())])


@flow.line
def difficulty_set(view: EdenView, event: DifficultySet) -> Html:
    return said(view, event, difficulty=words.difficulty(view, event.difficulty))


@flow.line
def enemies_joined(view: EdenView, event: EnemiesJoined) -> Html:
    return said(view, event, enemies=[words.enemy_summary(view, enemy) for enemy in event.enemies])


flow.events(DifficultySet, rule="difficulty")
flow.events(FightStarted, rule="combat", hint="turn")
flow.events(FightEnded, rule="combat_end")
flow.events(EnemyLeft, EnemiesJoined, rule="enemies")
flow.events(
    EnemiesJoined, hint=lambda event: "extra" if any(enemy.extra for enemy in event.enemies) else None
)
