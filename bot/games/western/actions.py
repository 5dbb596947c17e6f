"""What a character can do: the turn's one-tap shots, and the forms for everything else."""

from collections import defaultdict
from typing import get_args

from bot.games.western import words
from bot.games.western.lines import tokens
from bot.games.western.prompts import shop_buttons
from bot.games.western.sheet import position_button
from bot.games.western.words import WesternView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import joined, short
from bot.ui.view import Screen
from rules.core.events import Who
from rules.core.move import Command
from rules.core.refusal import refuse
from rules.western import voice
from rules.western.actions import (
    AREA,
    ActionRoll,
    Shoot,
    able_to_act,
    able_to_shoot,
    shot_modifier,
)
from rules.western.adrenaline import SeekAdrenaline
from rules.western.dice import Pace, action_odds
from rules.western.grit import Rally, Recover
from rules.western.state import Fighter, Stance
from rules.western.stress import Listen
from rules.western.table import conscious
from rules.western.targets import Aim, target_of


class OfFighter(Screen):
    """A form about one character. For the GM's own it shows tokens, so it is drawn in private."""

    character: int

    def is_secret(self, view: WesternView) -> bool:
        return view.rules.character(self.character).run_by_gm


class Actors(Screen):
    def draw(self, view: WesternView) -> Page:
        if not view.by_gm:
            return Actions(words.my_fighter(view).id).draw(view)
        return Page([view.t("western.who")], [*words.choose(view, view.state.standing, Actions), view.back()])


class Actions(OfFighter):
    def draw(self, view: WesternView) -> Page:
        fighter, beat = view.rules.own(self.character), view.state.beat
        id, grit = fighter.id, _grit_odds(view, fighter)
        # A player who has no control is told why, in place of an empty form.
        if not view.by_gm and conscious(fighter).panic:
            refuse("western.panicking", name=fighter.name)
        recover = [view.do("western.button.recover", Recover(beat, id), odds=grit)]
        if fighter.stance is not Stance.COVER:
            recover.append(view.do("western.button.recover_in_cover", Recover(beat, id, True), odds=grit))
        listen = view.do("western.button.listen", Listen(id), odds=words.chance(view, fighter))
        rush = view.do(
            "western.button.adrenaline", SeekAdrenaline(id), odds=words.chance(view, fighter, "vitality")
        )
        tokens_held = tokens(view, fighter.nice, 0)
        lines = [
            view.t(
                "western.actions.title", who=fighter.who, bar=words.stress_bar(fighter), tokens=tokens_held
            ),
            joined([words.tags(view, fighter), words.position(view, fighter), *words.effects(view, fighter)]),
            view.why_not(ActionRoll(beat, id, 0, "neither")),
            view.t("western.actions.recover", needed=view.state.house.mid_from) if any(recover) else None,
            view.t("western.actions.listen", again=view.state.house.listen_second_test) if listen else None,
            view.t("western.actions.adrenaline") if rush else None,
        ]
        rows = [
            *in_rows(self._forms(view, fighter)),
            *in_rows(recover),
            *in_rows([listen, rush], 1),
            *in_rows([*shop_buttons(view, fighter.id), position_button(view, fighter), *view.back()]),
        ]
        return Page([line for line in lines if line], rows)

    def _forms(self, view: WesternView, fighter: Fighter) -> list[Button | None]:
        """Each form that holds at least one legal move."""
        id, beat, state = fighter.id, view.state.beat, view.state
        forms: list[tuple[str, Screen, list[Command]]] = [
            ("western.button.shots", Shots(id), [Shoot(beat, id, e.id) for e in state.enemies(fighter)]),
            ("western.button.other_action", OtherAction(id), [ActionRoll(beat, id, 0, "neither")]),
            ("western.button.rally", Rallies(id), [Rally(beat, id, a.id) for a in state.allies(fighter)]),
            ("western.button.cheer", Cheers(id), [voice.Cheer(beat, id)]),
            ("western.button.scare", Scares(id), [voice.Scare(beat, id, 0)]),
        ]
        return [view.to(key, form) for key, form, moves in forms if any(map(view.may, moves))]


class Shots(OfFighter):
    in_the_back: bool = False

    def draw(self, view: WesternView) -> Page:
        shooter = able_to_shoot(view.rules, self.character)
        page = Page(
            [view.t("western.shots.back" if self.in_the_back else "western.shots.title", who=shooter.who)]
        )
        for target in view.state.enemies(shooter):
            odds, name = shot_odds(view, shooter, target), short(target.name)
            shots = [
                Shoot(view.state.beat, shooter.id, target.id, aimed, self.in_the_back)
                for aimed in (False, True)
            ]
            page.rows += in_rows(
                [view.do("western.button.shoot_at", s, aimed=s.aimed, name=name, odds=odds) for s in shots]
            )
        back = None if self.in_the_back else view.to("western.button.in_the_back", Shots(shooter.id, True))
        page.rows += in_rows([back, *view.back(Actions(shooter.id))])
        return page


class Rallies(OfFighter):
    def draw(self, view: WesternView) -> Page:
        fighter = able_to_act(view.rules, self.character)
        needed, odds = view.state.house.mid_from, _grit_odds(view, fighter)
        page = Page([view.t("western.rally.title", who=fighter.who, needed=needed, odds=odds)])
        for ally in view.state.allies(fighter):
            if ally.panic and ally.panic.running:
                page.lines.append(view.t("western.rally.running", who=ally.who))
            tries = [Rally(view.state.beat, fighter.id, ally.id, adjacent) for adjacent in (True, False)]
            page.rows += in_rows(
                [
                    view.do("western.button.rally_at", r, adjacent=r.adjacent, name=short(ally.name, 9))
                    for r in tries
                ]
            )
        page.rows.append(view.back(Actions(fighter.id)))
        return page


class Cheers(OfFighter):
    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
        view.require(voice.Cheer(view.state.beat, fighter.id))
        allies = voice.cheerable(view.state, fighter)
        label = view.label("western.button.do_cheer", odds=words.chance(view, fighter))
        cheer = view.move(label, voice.Cheer(view.state.beat, fighter.id), selected=True)
        far = words.ticks(view, "western.button.too_far", "too_far", allies) if len(allies) > 1 else []
        title = view.t("western.cheer.title", who=fighter.who, allies=[ally.who for ally in allies])
        return Page([title], [*far, *in_rows([cheer, *view.back(Actions(fighter.id))])])


class Scares(OfFighter):
    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
        view.require(voice.Scare(view.state.beat, fighter.id, 0))
        enemies = voice.scarable(view.state, fighter)
        ranges = [
            view.move(
                view.label("western.button.metres", metres=metres),
                voice.Scare(view.state.beat, fighter.id, metres),
                selected=True,
            )
            for metres in (20, 40, voice.EARSHOT)
        ]
        far = words.ticks(view, "western.button.too_far", "too_far", enemies) if len(enemies) > 1 else []
        title = view.t("western.scare.title", who=fighter.who, enemies=[enemy.who for enemy in enemies])
        return Page([title], [*far, *in_rows(ranges, 3), view.back(Actions(fighter.id))])


class OtherAction(OfFighter):
    area: int | None = None

    def draw(self, view: WesternView) -> Page:
        fighter, state = able_to_act(view.rules, self.character), view.state
        area = state.house.grit if self.area is None else self.area
        rolls = [
            view.do(
                "western.button.pace",
                ActionRoll(state.beat, fighter.id, area, pace),
                pace=pace,
                odds=words.percent(view, fighter, action_odds(state.house, fighter, area, pace, state.turn)),
            )
            for pace in get_args(Pace)
        ]
        areas = [view.button(str(n), OtherAction(fighter.id, n)) for n in range(AREA + 1) if n != area]
        title = view.t("western.other.title", who=fighter.who, area=area, needed=state.house.mid_from)
        return Page([title], [*in_rows(rolls, 1), *in_rows([*areas], 5), view.back(Actions(fighter.id))])


def shot_buttons(view: WesternView) -> Page:
    """Each who can still shoot, at the target that they have picked."""
    state = view.state
    shots: list[Button] = []
    targets: dict[int, Fighter] = {}
    aiming: defaultdict[Who, list[str]] = defaultdict(list)
    for shooter in state.standing:
        shoot = Shoot(state.beat, shooter.id)
        if (target := target_of(state, shooter)) and view.may(shoot):
            odds = shot_odds(view, shooter, target)
            shots.append(view.to("western.button.shoot", shoot, name=short(shooter.name), odds=odds))
            aiming[target.who].append(shooter.name)
            enemies = state.enemies(shooter)
            targets |= {enemy.id: enemy for enemy in enemies} if len(enemies) > 1 else {}
    in_order = sorted(targets.values(), key=lambda fighter: (-fighter.side, fighter.id))
    aims = words.fitted(view.do("button.aim", Aim(f.id), name=short(f.name, 15)) for f in in_order)
    legend = [view.t("western.turn.legend")] if state.turn == 1 else []
    lines = [view.t("western.turn.aiming", who=who, target=at.name) for at, who in aiming.items()]
    return Page([*legend, *lines] if aims else [], [*words.fitted(shots), *aims])


def shot_odds(view: WesternView, shooter: Fighter, target: Fighter) -> str:
    return words.chance(view, shooter, "aim", shot_modifier(shooter, target, view.state.turn))


def _grit_odds(view: WesternView, fighter: Fighter) -> str:
    return words.percent(
        view, fighter, action_odds(view.state.house, fighter, fighter.grit, "passive", view.state.turn)
    )
