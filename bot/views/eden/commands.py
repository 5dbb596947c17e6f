"""/check, /fight, /stress and /panic at an Eden table. Arguments skip the steps that they answer."""

from bot.views.eden import words
from bot.views.eden.care import Stress
from bot.views.eden.checks import Checks, Pressures, my_hero
from bot.views.eden.fight import Fights, read_enemies
from bot.views.eden.rolls import own_check
from bot.views.eden.words import EdenView
from bot.views.typed import Typed
from bot.views.view import Screen
from rules.core.engine import Play
from rules.core.refusal import refuse, within
from rules.eden.checks import Act, CallCheck, SecretCheck
from rules.eden.pressure import CallPressure
from rules.eden.state import HARDEST, SKILLS
from rules.eden.stress import AddStress


def typed(view: EdenView, command: str, arguments: str) -> Screen | Play:
    if command == "fight":
        return read_enemies(arguments) if arguments else Fights()
    text = Typed(arguments)
    heroes = tuple(
        text.named({hero.name: hero.id for hero in view.state.characters if hero.presence != "gone"})
    )
    if command == "check":
        return _check(view, text, heroes) if arguments else Checks()
    number = text.number()
    text.word("words.everyone")
    text.done(f"eden.usage.{command}")
    if command == "panic":
        # Eden has no panic: mental pressure is what frightens its heroes.
        return Pressures() if number is None else CallPressure(number, heroes)
    if len(heroes) > 1 or (number is not None and not heroes):
        refuse("eden.usage.stress", piece=arguments[:40])
    return Stress(*heroes) if number is None else AddStress(heroes[0], number)


def _check(view: EdenView, text: Typed, heroes: tuple[int, ...]) -> Screen | Play:
    skills = text.named({words.skill(view, skill): skill for skill in SKILLS})
    skill = skills[0] if skills else None
    named = {
        f"words.eden.{name}": value for name, value in words.named_difficulties(view.state.house).items()
    }
    number = text.number()
    difficulty = text.one_of(named) or 0 if number is None else within(number, 1, HARDEST)
    if not view.by_gm:
        if difficulty or text.rest or heroes not in ((), (my_hero(view).id,)):
            view.rules.gm_only()
        ways = own_check(view, my_hero(view).id)
        return ways if skill is None else Act(ways.about, ways.character, skill)
    if text.word("words.secretly"):
        if len(heroes) != 1:
            refuse("eden.usage.secret_check")
        return SecretCheck(heroes[0], difficulty, skill)
    text.word("words.everyone")
    return CallCheck(difficulty, heroes, skill, text.rest)
