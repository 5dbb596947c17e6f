"""/check, /fight, /stress and /panic at an Eden table. Arguments skip the steps that they answer."""

from bot.games.eden import words
from bot.games.eden.care import Stress
from bot.games.eden.checks import Checks, Pressures, heroes_in_play, my_hero
from bot.games.eden.fight import Fights, read_enemies
from bot.games.eden.rolls import own_check
from bot.games.eden.words import EdenView
from bot.ui.typed import Named, Typed, says_only
from bot.ui.view import Screen
from rules.core.data import changed
from rules.core.engine import Play
from rules.core.refusal import refuse, within
from rules.eden.checks import CallCheck, SecretCheck
from rules.eden.pressure import CallPressure
from rules.eden.state import HARDEST, SKILLS
from rules.eden.stress import AddStress


def typed(view: EdenView, command: str, arguments: str) -> Screen | Play:
    if command == "fight":
        # A fight has several endings, so the word opens the form that lists them.
        return read_enemies(arguments) if arguments and not says_only(arguments, "words.end") else Fights()
    text = Typed(arguments)
    heroes = text.people([Named(h.id, h.name) for h in view.state.characters if h.presence != "gone"])
    if command == "check":
        return _check(view, text, heroes) if arguments else Checks()
    number, everyone = text.number(), text.word("words.everyone")
    text.done(f"eden.usage.{command}")
    if command == "stress":
        return _stress(view, number, tuple(h.id for h in heroes_in_play(view)) if everyone else heroes)
    # Eden has no panic: mental pressure is what frightens its heroes.
    view.rules.gm_only()
    if number is None:
        return refuse("eden.usage.pressure") if heroes else Pressures()
    return CallPressure(number, heroes)


def _stress(view: EdenView, amount: int | None, heroes: tuple[int, ...]) -> Screen | Play:
    if amount is None and len(heroes) < 2:
        return Stress(*heroes)
    if not view.by_gm:
        refuse("eden.usage.own_stress")
    if amount is None or not heroes:
        refuse("eden.usage.whose_stress")
    return view.those_that_apply([AddStress(hero, amount) for hero in heroes])


def _check(view: EdenView, text: Typed, heroes: tuple[int, ...]) -> Screen | Play:
    skills = text.named({words.skill(view, skill): skill for skill in SKILLS})
    skill = skills[0] if skills else None
    named = {
        f"words.eden.{name}": value for name, value in words.named_difficulties(view.state.house).items()
    }
    number = text.number()
    difficulty = text.one_of(named) or 0 if number is None else within(number, 1, HARDEST)
    if not view.by_gm:
        if difficulty or heroes not in ((), (my_hero(view).id,)):
            refuse("eden.usage.own_check")
        return _own_check(view, text, skill)
    if text.word("words.secretly"):
        if len(heroes) != 1:
            refuse("eden.usage.secret_check")
        return SecretCheck(heroes[0], difficulty, skill)
    text.word("words.everyone")
    return CallCheck(difficulty, heroes, skill, text.rest)


def _own_check(view: EdenView, text: Typed, skill: int | None) -> Screen | Play:
    """It rolls at once only if every word is understood and no stress is spent unasked."""
    hero = my_hero(view)
    ways = changed(own_check(view, hero.id), push=text.word("words.eden.push"))
    if skill is None or text.rest or ways.overcomes(view, hero):
        return ways
    return ways.move(view, hero, skill, ways.push)[0]
