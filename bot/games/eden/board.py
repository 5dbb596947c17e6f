"""Eden's part of the board."""

from collections.abc import Iterator

from bot.games.eden import words
from bot.games.eden.words import EdenView
from bot.ui import Flow, Html, joined
from bot.ui.menus import BOARD
from rules.eden.fights import FIGHTS
from rules.eden.state import Enemy, Hero

flow = Flow()


@flow.adds(BOARD)
def board(view: EdenView) -> Iterator[Html]:
    t, state = view.t, view.state
    yield t("eden.scene.difficulty", difficulty=words.difficulty(view))
    if state.fight:
        yield t("eden.board.turn", side=state.fight.side)
    for hero in state.characters:
        if hero.here or hero.presence == "out":
            head = t("eden.board.hero", who=hero.who, bar=words.stress_bar(view, hero.stress))
            away = None if hero.in_play else t("eden.board.out")
            yield joined([head, words.conditions(view, hero), away, _yet_to_act(view, hero)])
    for enemy in state.enemies:
        condition = words.conditions(view, enemy) if enemy.can_act else t("eden.enemy.out")
        yield joined(
            [joined(["👹", words.enemy_summary(view, enemy)], " "), condition, _yet_to_act(view, enemy)]
        )


def _yet_to_act(view: EdenView, one: Hero | Enemy) -> Html | None:
    fight = view.state.fight
    due = fight and fight.side == FIGHTS.side(one) and one.can_act and one.id not in fight.acted
    return view.t("board.yet_to_act") if due else None
