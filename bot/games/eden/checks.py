"""The GM's forms for calling a check: open, secret, or against mental pressure."""

from bot.games.eden import words
from bot.games.eden.rolls import own_check
from bot.games.eden.words import EdenView
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.sheets import number_pad
from bot.ui.texts import short, strip
from bot.ui.view import Screen, Select
from rules.core.refusal import refuse
from rules.eden.checks import CallCheck, SecretCheck, SetDifficulty, secret_terms
from rules.eden.dice import check_odds
from rules.eden.pressure import DIFFICULTIES, CallPressure
from rules.eden.state import HARDEST, Hero


class Checks(Screen):
    """For a player it is their own check."""

    any_number: bool = False

    def keeps_selection(self) -> bool:
        return self.any_number

    def draw(self, view: EdenView) -> Page:
        if not view.by_gm:
            return own_check(view, my_hero(view).id).draw(view)
        view.require(CallCheck())
        numbers = range(1, 13) if self.any_number else _usual_difficulties(view)
        calls = [
            view.move(_label(view, n, not self.any_number), CallCheck(n), selected=True) for n in numbers
        ]
        more = [
            None if self.any_number else view.to("eden.button.any_difficulty", Checks(any_number=True)),
            view.to("eden.button.secret_check", SecretChecks()),
        ]
        page = Page([view.t("eden.checks.title", difficulty=words.difficulty(view, view.state.difficulty))])
        page += _ticks(view, [h for h in heroes_in_play(view) if view.may(CallCheck(0, (h.id,)))])
        page.rows += [*in_rows(calls, 6 if self.any_number else 2), *in_rows([*more, *view.back()])]
        return page


class SecretChecks(Screen):
    character: int = 0
    difficulty: int = 0

    secret = True

    def draw(self, view: EdenView) -> Page:
        if not self.character:
            heroes = [view.button(short(h.name, 18), SecretChecks(h.id)) for h in heroes_in_play(view)]
            rows = in_rows([*heroes]) or refuse("nobody")
            return Page([view.t("eden.secret_check.who")], [*rows, view.back(Checks())])
        hero, number = view.rules.character(self.character), self.difficulty or view.state.difficulty
        rolls = [
            view.do(
                "eden.button.skill_roll",
                SecretCheck(hero.id, number, skill),
                name=view.label("eden.no_skill") if skill is None else short(words.skill(view, skill)),
                odds=words.chance(check_odds(secret_terms(view.state, hero, number, skill))),
            )
            for skill in (*hero.skills, None)
        ]
        others = [
            view.button(f"{n}+", SecretChecks(hero.id, n)) for n in _usual_difficulties(view) if n != number
        ]
        title = view.t("eden.secret_check.title", who=hero.who, difficulty=words.difficulty(view, number))
        return Page([title], [*in_rows(rolls), others, view.back(SecretChecks())])


class Pressures(Screen):
    def draw(self, view: EdenView) -> Page:
        view.require(CallPressure(DIFFICULTIES[0]))
        told = [view.move(str(n), CallPressure(n), selected=True) for n in DIFFICULTIES]
        drawn = [view.move(f"🎴 {n}", CallPressure(n, draw=True), selected=True) for n in DIFFICULTIES]
        page = Page([view.t("eden.pressure.title")])
        page += _ticks(view, heroes_in_play(view))
        page.rows += [*in_rows(told, 5), *in_rows(drawn, 5), view.back()]
        return page


class SceneDifficulty(Screen):
    def draw(self, view: EdenView) -> Page:
        view.rules.gm_only()
        now = view.state.difficulty
        pad = number_pad(
            range(1, HARDEST + 1), now, lambda label, n: view.move(f"{label}+", SetDifficulty(n))
        )
        return Page(
            [view.t("eden.scene.difficulty", difficulty=words.difficulty(view, now))], [*pad, view.back()]
        )


def difficulty_buttons(view: EdenView, then: Screen | None = None) -> list[Button | None]:
    named = [view.move(_label(view, n, True), SetDifficulty(n), then=then) for n in _usual_difficulties(view)]
    return [*named, view.to("eden.button.any_difficulty", SceneDifficulty())]


def my_hero(view: EdenView) -> Hero:
    mine = view.table.character_of(view.actor.id) or refuse("join_first")
    return view.rules.character(mine.id)


def heroes_in_play(view: EdenView) -> list[Hero]:
    return [hero for hero in view.state.characters if hero.in_play]


def _usual_difficulties(view: EdenView) -> list[int]:
    return sorted({*words.named_difficulties(view.state.house).values(), view.state.difficulty})


def _label(view: EdenView, number: int, named: bool) -> str:
    return strip(words.difficulty(view, number)).capitalize() if named else f"{number}+"


def _ticks(view: EdenView, heroes: list[Hero]) -> Page:
    if len(heroes) < 2:
        return Page()
    names = {hero.id: words.name(view, hero, 14) for hero in heroes}
    ticks = [view.to("button.tick", Select("characters", id), name=name) for id, name in names.items()]
    return Page([view.t("eden.checks.ticks")], in_rows([*ticks], words.names_a_row(names.values())))
