"""/fight, and the GM's panel for starting, running and ending a fight."""

import re
from typing import Literal, get_args

from aiogram.types import Message

from bot.features.menu.waiting import Waiting
from bot.features.sheets.sheets import Sheets
from bot.games.eden import turns, words
from bot.games.eden.states import EdenEnemies
from bot.games.eden.words import EdenView
from bot.language.enemies import crowd, entries, named, numbered
from bot.language.typed import says_only
from bot.ui.buttons import Button, Go, go
from bot.ui.filters import Answer, ChatCommand
from bot.ui.flow import Flow, Next
from bot.ui.page import Page
from bot.ui.view import Shortcut
from rules.core.refusal import refuse, within
from rules.eden.attempts import enemy_terms
from rules.eden.checks import SetDifficulty
from rules.eden.combat import (
    BONUS,
    ENEMIES,
    AddEnemies,
    Attack,
    EndFight,
    Ending,
    EnemiesAttack,
    Foe,
    HideEnemyRolls,
    find_enemy,
)
from rules.eden.state import HARDEST
from rules.eden.table import fight
from rules.eden.targets import Aim, enemies_targets, target_of, targets
from rules.eden.turn import PassTurn, able

flow = Flow("eden.enemies")

Stock = Literal["enemy", "boss", "extras"]
_STOCK_BONUS: dict[Stock, int] = {"enemy": 0, "boss": 2, "extras": 0}
_BONUS = re.compile(r"(?:(?<!\S)([+-]) ?|(\+))(\d{1,6})(?!\S)")
_DIFFICULTY = re.compile(r"(?<!\S)(\d{1,6})\+(?!\S)")


@flow.shortcut
class StockEnemy(Shortcut):
    """Its name comes from the table's language."""

    kind: Stock

    once = True

    def move(self, view: EdenView) -> AddEnemies:
        extras = self.kind == "extras"
        names = numbered(view.label(f"eden.stock.{self.kind}"), 3 if extras else 1)
        return AddEnemies(tuple(Foe(name, _STOCK_BONUS[self.kind], extras) for name in names))


@flow.message(ChatCommand("fight"))
async def start_fight(_: Message, arguments: str, view: EdenView) -> Next:
    if arguments:
        view.rules.gm_only()
    if says_only(arguments, "words.end"):
        return go(EdenEnemies.ending)
    return read_enemies(arguments) if arguments else go(EdenEnemies.menu)


@flow.step(EdenEnemies.menu)
def menu(view: EdenView) -> Page | Go:
    now = view.state.fight
    if now and not view.by_gm:
        return go(Waiting.question, 0)
    view.rules.gm_only()
    if not now:
        return go(EdenEnemies.names)
    hide = HideEnemyRolls(not now.hidden_rolls)
    offered = [
        view.to("button.turn", go(Waiting.question, 0)),
        view.do("eden.button.pass_turn", PassTurn(now.beat), side=now.side),
        view.to("eden.button.targets", EdenEnemies.aims),
        view.to("eden.button.more_enemies", EdenEnemies.names),
        view.to("eden.button.enemy_sheets", EdenEnemies.sheets),
        view.to("eden.button.scene_difficulty", EdenEnemies.difficulty),
        view.do("eden.button.hide_rolls", hide, "stay", hidden=hide.hidden),
        view.to("eden.button.end_fight", EdenEnemies.ending),
    ]
    title = view.t("eden.fight.on", side=now.side, difficulty=words.difficulty(view, view.state.difficulty))
    return Page([title, turns.still_open(view)], offered)


@flow.step(EdenEnemies.names)
def names(view: EdenView) -> Page:
    view.rules.gm_only()
    stock = [view.to(f"eden.button.stock.{kind}", StockEnemy(kind)) for kind in get_args(Stock)]
    lines = [
        view.t("eden.fight.off", difficulty=words.difficulty(view, view.state.difficulty)),
        view.t("foes_example.eden"),
    ]
    return Page(lines, [*stock, view.to("eden.button.scene_difficulty", EdenEnemies.difficulty)], asks=True)


@flow.message(EdenEnemies.names, Answer())
async def take_names(_: Message, text: str) -> Next:
    return read_enemies(text)


@flow.step(EdenEnemies.difficulty)
def difficulty(view: EdenView) -> Page:
    view.rules.gm_only()
    offered = [
        view.button(label, SetDifficulty(n), "back")
        for n, label in sorted(words.difficulty_labels(view).items())
    ]
    return Page(
        [view.t("eden.scene.which_difficulty", difficulty=words.difficulty(view, view.state.difficulty))],
        offered,
    )


@flow.step(EdenEnemies.sheets)
def sheets(view: EdenView) -> Page:
    view.rules.gm_only()
    offered = [view.button(view.name(e.name, 18), go(Sheets.sheet, e.id)) for e in fight(view.rules).enemies]
    return Page([view.t("eden.fight.whose_sheet")], offered)


@flow.step(EdenEnemies.aims)
def aims(view: EdenView) -> Page:
    view.rules.gm_only()
    aims = enemies_targets(view.state)
    offered = [
        view.to(
            "eden.button.aim_of",
            go(EdenEnemies.aim, enemy.id),
            name=view.name(enemy.name),
            target=view.name(target.name),
        )
        for enemy in able(view.state, "enemies")
        if (target := aims.get(enemy.id))
    ]
    attack = view.do("eden.button.enemies_attack", EnemiesAttack(fight(view.rules).beat))
    return Page(
        [view.t("eden.fight.aims")], [*offered, view.do("eden.button.spread", Aim(0), "stay")], finish=attack
    )


@flow.step(EdenEnemies.aim)
def aim(view: EdenView, enemy: int) -> Page:
    view.rules.gm_only()
    attacker = find_enemy(view.rules, enemy)
    target = target_of(view.state, attacker) or refuse("nobody")
    offered = [
        view.do("eden.button.aim", Aim(hero.id, enemy), "back", name=view.name(hero.name, 16))
        for hero in targets(view.state, "enemies")
        if hero != target
    ]
    alone = view.do(
        "eden.button.attack_alone",
        Attack(fight(view.rules).beat, enemy),
        odds=words.chance(enemy_terms(view.state, attacker)),
    )
    return Page([view.t("eden.fight.aim", who=attacker.who, target=target.who)], offered, finish=alone)


@flow.step(EdenEnemies.ending)
def ending(view: EdenView) -> Page:
    view.rules.gm_only()
    # The other two endings come by themselves, when a side has nobody left standing.
    offered = _endings(view, ("enemies_yield", "heroes_yield", "goal"))
    waits = turns.still_open(view)
    return Page([view.t("eden.fight.how_it_ends"), waits, waits and view.t("eden.fight.fates_stay")], offered)


def stalemate(view: EdenView) -> Page:
    offered = _endings(view, ("defeat", "heroes_yield", "enemies_yield", "goal"))
    return Page(
        [view.t("eden.prompt.stalemate", gm=view.call_gm()), turns.still_open(view)],
        map(view.for_gm, offered),
    )


def _endings(view: EdenView, kinds: tuple[Ending, ...]) -> list[Button | None]:
    return [
        view.do("eden.button.ending", EndFight(kind, fight(view.rules).beat), ending=kind) for kind in kinds
    ]


def read_enemies(text: str) -> AddEnemies:
    foes: list[Foe] = []
    for entry in entries(text):
        count, extra = crowd(entry), entry.word("words.eden.extra")
        difficulty, bonus = entry.take(_DIFFICULTY), entry.take(_BONUS)
        if not entry.rest:
            refuse("nameless_enemy")
        number = within(int((bonus[1] or "+") + bonus[3]) if bonus else 0, -BONUS, BONUS)
        needed = within(int(difficulty[1]), 1, HARDEST) if difficulty else 0
        foes += [Foe(name, number, extra, needed) for name in named(entry.rest, count, ["words.eden.extra"])]
        if len(foes) > ENEMIES:
            refuse("too_many_enemies", limit=ENEMIES)
    return AddEnemies(tuple(foes))
