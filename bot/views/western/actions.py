"""What a character can do: the turn's one-tap shots, and the forms for everything else."""

from collections import defaultdict
from typing import get_args

from bot.views.buttons import Button, in_rows
from bot.views.page import Page
from bot.views.texts import joined, short
from bot.views.view import Screen
from bot.views.western import words
from bot.views.western.lines import tokens
from bot.views.western.sheet import Position
from bot.views.western.words import WesternView
from rules.core.events import Who
from rules.western import voice
from rules.western.actions import AREA, ActionRoll, Aim, Shoot, shot_modifier, target_of
from rules.western.adrenaline import SeekAdrenaline
from rules.western.dice import Pace, action_odds
from rules.western.grit import Rally, Recover
from rules.western.state import Fighter, Stance
from rules.western.stress import Listen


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
        fighter, beat, state = view.rules.own(self.character), view.state.beat, view.state
        id, grit = fighter.id, _grit_odds(view, fighter)
        can_shoot = any(view.may(Shoot(beat, id, enemy.id)) for enemy in state.enemies(fighter))
        can_rally = any(view.may(Rally(beat, id, ally.id)) for ally in state.allies(fighter))
        in_cover = fighter.stance is Stance.COVER
        offered = [
            view.to("western.button.shots", Shots(id)) if can_shoot else None,
            view.to("western.button.rally", Rallies(id)) if can_rally else None,
            view.do("western.button.recover", Recover(beat, id), odds=grit),
            None
            if in_cover
            else view.do("western.button.recover_in_cover", Recover(beat, id, True), odds=grit),
            view.do("western.button.listen", Listen(id), odds=words.chance(view, fighter)),
            view.do(
                "western.button.adrenaline", SeekAdrenaline(id), odds=words.chance(view, fighter, "vitality")
            ),
            view.to("western.button.cheer", Cheers(id)) if view.may(voice.Cheer(beat, id)) else None,
            view.to("western.button.scare", Scares(id)) if view.may(voice.Scare(beat, id, 0)) else None,
            view.to("western.button.other_action", OtherAction(id))
            if view.may(ActionRoll(beat, id, 0, "neither"))
            else None,
            view.to("western.button.position", Position(id)),
        ]
        title = view.t(
            "western.actions.title",
            who=fighter.who,
            bar=words.stress_bar(fighter),
            tokens=tokens(view, fighter.nice, 0),
        )
        lines = [
            title,
            joined([words.tags(view, fighter), words.position(view, fighter)]),
            view.t("western.actions.legend"),
        ]
        return Page([line for line in lines if line], in_rows([*offered, *view.back()]))


class Shots(OfFighter):
    in_the_back: bool = False

    def draw(self, view: WesternView) -> Page:
        shooter = view.rules.own(self.character)
        page = Page(
            [view.t("western.shots.back" if self.in_the_back else "western.shots.title", who=shooter.who)]
        )
        for target in view.state.enemies(shooter):
            odds, name = _shot_odds(view, shooter, target), short(target.name, 10)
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
        fighter = view.rules.own(self.character)
        page = Page([view.t("western.rally.title", who=fighter.who, odds=_grit_odds(view, fighter))])
        for ally in view.state.allies(fighter):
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
        allies = voice.cheerable(view.state, fighter)
        label = view.label("western.button.do_cheer", odds=words.chance(view, fighter))
        cheer = view.move(label, voice.Cheer(view.state.beat, fighter.id), selected=True)
        far = words.ticks(view, "western.button.too_far", "too_far", allies) if len(allies) > 1 else []
        title = view.t("western.cheer.title", who=fighter.who, allies=[ally.who for ally in allies])
        return Page([title], [*far, *in_rows([cheer, *view.back(Actions(fighter.id))])])


class Scares(OfFighter):
    def draw(self, view: WesternView) -> Page:
        fighter = view.rules.own(self.character)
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
        fighter, state = view.rules.own(self.character), view.state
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
    shots: list[Button | None] = []
    targets: dict[int, Fighter] = {}
    aiming: defaultdict[Who, list[Who]] = defaultdict(list)
    for shooter in state.standing:
        if (target := target_of(state, shooter)) and view.may(Shoot(state.beat, shooter.id)):
            odds = _shot_odds(view, shooter, target)
            shots.append(
                view.to(
                    "western.button.shoot",
                    Shoot(state.beat, shooter.id),
                    name=short(shooter.name, 9),
                    odds=odds,
                )
            )
            aiming[target.who].append(shooter.who)
            enemies = state.enemies(shooter)
            targets |= {enemy.id: enemy for enemy in enemies} if len(enemies) > 1 else {}
    aims = [view.do("button.aim", Aim(id), name=short(target.name, 9)) for id, target in targets.items()]
    lines = [
        view.t("western.turn.aiming", who=[w.name for w in who], target=at.name) for at, who in aiming.items()
    ]
    return Page(
        [view.t("western.turn.legend"), *lines] if aims else [], [*in_rows(shots, 3), *in_rows(aims, 3)]
    )


def _shot_odds(view: WesternView, shooter: Fighter, target: Fighter) -> str:
    return words.chance(view, shooter, "aim", shot_modifier(shooter, target, view.state.turn))


def _grit_odds(view: WesternView, fighter: Fighter) -> str:
    return words.percent(
        view, fighter, action_odds(view.state.house, fighter, fighter.grit, "passive", view.state.turn)
    )
