"""A check's terms by the file, typed or picked, and the card of one that waits for its rolls."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot.features.checks.calling import call_terms, call_whom
from bot.features.checks.terms import contest_terms, difficulties, difficulties_for, skill_name, skills
from bot.features.checks.typed import read_terms, typed_by_player
from bot.features.sheets.naming import names_of, without
from bot.games.custom import words
from bot.games.custom.presets import dice_question
from bot.games.custom.rolling import Intent, own_roll, roll_how
from bot.games.custom.words import CustomView
from bot.language.typed import Typed
from bot.play.request import Request
from bot.ui import Flow, Html, Next, Page, Step, joined
from bot.ui.lines import quoted
from bot.ui.view import percent
from rules.core import Command, refuse
from rules.core.checks import Call, CallOff, Check
from rules.core.limits import phrase
from rules.custom.checks import is_strike, needs_target
from rules.custom.odds import chance
from rules.custom.skills import (
    UNCHOSEN,
    Skill,
    choices,
    find_skill,
    key_of,
    narrowed,
    rolls_of,
    settled,
    skill_of,
)
from rules.custom.system import RollRule
from rules.custom.terms import chosen

flow = Flow()
_USUAL = 4
# A table of many sheets may have more, which can still be typed.
_MOST_SKILLS = 100
# So many rollers have their odds listed.
_MOST_LISTED = 8


@flow.overrides(skills)
@lru_cache(8)
def all_skills(view: CustomView) -> Mapping[str, str]:
    """Each field under the first roll that takes it, and each other roll by its name."""
    state, found, listed = view.state, dict[str, Skill](), set[object]()
    for n, roll in enumerate(
        roll
        for roll in rolls_of(state.system)
        if not (roll.name in state.system.attacks and needs_target(Skill(roll)))
    ):
        bare, takes = Skill(roll), (roll.places[:1], roll.own_fields)
        fixed = settled(state, bare).whole
        if n or fixed:
            found[roll.name] = bare
        for way in () if fixed or takes in listed else narrowed(state, bare)[:_MOST_SKILLS]:
            found.setdefault(way.fields[0], way)
        listed.add(takes)
    ranked = sorted(found.items(), key=lambda pair: bool(pair[1].fields))
    return {key_of(state.system, skill): name for name, skill in ranked}


@flow.overrides(skill_name)
def name_of_skill(view: CustomView, key: str) -> str:
    skill = find_skill(view.state, key) if key else None
    boosts = [boost.name for boost in chosen(skill.roll, skill.imposed)] if skill else []
    return ", ".join(filter(None, [words.skill_title(view.state, skill), *boosts])) if skill else ""


@flow.overrides(difficulties_for)
def scale_of(view: CustomView, skill: str, usual: bool) -> Mapping[int, str]:
    roll = skill_of(view.state, skill).roll
    return {
        number: _difficulty(view, roll, number)
        for _, number in roll.difficulties[: _USUAL if usual else None]
    }


flow.overrides(difficulties)(lambda view, usual: scale_of(view, "", usual))


def _difficulty(view: CustomView, roll: RollRule, number: int) -> str:
    """With its number, where that is what the total must come to."""
    name = next((name for name, one in roll.difficulties if one == number), str(number))
    if name.lstrip("+-").isdecimal():
        return view.label("custom.difficulty", n=number)
    is_goal = any(band.when[:2] == ("$total", "$difficulty") for band in roll.bands)
    return name[0].upper() + name[1:] + f" ({number})" * is_goal


def typed_terms(view: CustomView, text: Typed, roll: RollRule | None = None) -> Call:
    """A roll or a field counts only before the purpose's words begin, or if it has a capital."""
    state, system = view.state, view.state.system
    hidden, rolls = view.by_gm and text.word("words.secretly"), rolls_of(system)
    named = next(iter(_take(text, ((one.name, one.name) for one in rolls if not roll))), "")
    roll = roll or system.roll(named)
    every = {
        name
        for one in ([roll] if roll else rolls)
        for n, _ in enumerate(one.places)
        for name in choices(state, one, n)
    }
    aliases = [(alias, name) for alias, name in view.game.fields.other_names(state).items() if name in every]
    fields = _take(text, [*((name, name) for name in sorted(every)), *aliases])
    fitting = (
        _filled(view, one, fields)
        for one in ([roll] if roll else sorted(rolls, key=lambda r: needs_target(Skill(r))))
    )
    skill = next(filter(None, fitting), None) or refuse("custom.fields_misfit", fields=", ".join(fields))
    boosts = _take(
        text, ((boost.name, str(n)) for n, boost in enumerate(skill.roll.boosts) if not boost.after)
    )
    skill = skill._replace(imposed=sum(1 << int(n) for n in boosts))
    if view.by_gm and (paid := [boost.name for boost in chosen(skill.roll, skill.imposed) if boost.cost]):
        refuse("custom.players_choice", name=paid[0])
    hardness = _take(text, ((name, str(n)) for name, n in skill.roll.difficulties if not name[-1].isdigit()))
    number = text.number()
    if number is not None or hardness:
        text.word("words.custom.difficulty")
    key = key_of(system, skill) if roll or fields or boosts else ""
    return Call((), key, int(hardness[0]) if hardness and number is None else number, hidden=hidden)


flow.overrides(read_terms)(typed_terms)


def _take(text: Typed, known: Iterable[tuple[str, str]]) -> list[str]:
    taken, end = [], 0
    for found in names_of(tuple(known)).among(text.rest) if text.rest else ():
        leads = not any(sign.isalpha() for sign in text.rest[end : found.start])
        last = not any(sign.isalpha() for sign in text.rest[found.end :])
        if leads or text.rest[found.start].isupper() or (last and found.value.lstrip("-").isdecimal()):
            taken.append(found)
            end = found.end
    text.rest = without(text.rest, taken).strip(" +")
    return list(dict.fromkeys(found.value for found in taken))


def _filled(view: CustomView, roll: RollRule, fields: list[str]) -> Skill | None:
    for order in (fields, fields[::-1]) if len(fields) <= len(roll.places) else ():
        if all(name in choices(view.state, roll, n) for n, name in enumerate(order)):
            return Skill(roll, tuple(order))
    return None


@flow.overrides(typed_by_player)
def typed_roll(view: CustomView, call: Call, text: Typed) -> Next:
    """It rolls at once only if every word is understood and nothing is spent unseen."""
    mine, state = view.my_character(), view.state
    others = [id for id in call.characters if id != mine.id]
    aimed = len(others) == 1 and bool(call.skill) and needs_target(skill_of(state, call.skill))
    if call.difficulty is not None or (others and not aimed):
        refuse("custom.usage.own_check")
    if not call.skill:
        return own_roll(view, text.rest)
    skill = skill_of(state, call.skill)
    own = Intent(
        mine.id,
        key_of(state.system, skill._replace(imposed=0)),
        target=next(iter(others), 0),
        boosts=skill.imposed,
        purpose=phrase(text.rest),
    )
    answers = (own._replace(prompt=check.id, purpose="") for check in reversed(state.prompts))
    intent = next((one for one in answers if view.may(one.move(view))), own)
    if is_strike(state, skill) and not others and (target := view.game.fights.target_of(state, mine)):
        return roll_how(*own._replace(target=target.id))
    if needs_target(skill) or skill.roll.cost:
        return roll_how(*intent)
    at_once = settled(state, skill).whole and not (
        text.rest or any(b.cost for b in chosen(skill.roll, skill.imposed))
    )
    return intent.move(view) if at_once else roll_how(*intent)


@flow.command("panic")
async def panic(req: Request, arguments: str) -> Next:
    view, text = req.view, Typed(arguments)
    view.peek.gm_only()
    roll = view.state.system.roll(view.state.system.panic) or refuse("not_in_this_game")
    who, everyone = text.people(view.nameable(), req.replied), text.word("words.everyone")
    call = typed_terms(view, text, roll)
    text.no_stranger(view.nameable())
    call = Call(who, call.skill, call.difficulty, req.prose(text.rest), call.hidden)
    if not (who or everyone):
        return call_whom(call)
    return call_terms(call) if call.difficulty is None and len(roll.difficulties) > 1 else call


@flow.question
def question(view: CustomView, check: Check) -> Page:
    state, sheets = view.state, [view.peek.character(id) for id in check.waiting]
    skill, title = skill_of(state, check.skill), name_of_skill(view, check.skill)
    hard = _difficulty(view, skill.roll, check.difficulty) if check.difficulty != skill.roll.usual else None
    contest = contest_terms(view, check.id) and (
        view.t("custom.contest_of_degrees") if skill.roll.under else contest_terms(view, check.id)
    )
    draws = skill.roll.bands and not any(band.success for band in skill.roll.bands)
    asked = view.t("custom.check_table" if draws else "custom.check", who=[*map(view.call, sheets)])
    page = Page([quoted(view, joined([asked, title, None if contest else hard]), check.purpose), contest])
    intents = [Intent(sheet.id, "", check.id) for sheet in sheets]
    able = [intent for intent in intents[:_MOST_LISTED] if view.may(intent.move(view))]
    if skill.roll is UNCHOSEN:
        page += dice_question(view)
        return page
    if not able or not settled(state, skill).whole:
        page += Page([], [view.to("custom.button.choose_and_roll", check_for_whom(check.id))])
        if settled(state, skill).whole and not needs_target(skill):
            page += Page([view.t("custom.lacks_field", field=title)])
    elif len(intents) == 1:
        page += intents[0].page(view)
        page += Page(
            [], [view.to("button.other", check_for_whom(check.id)) if able[0].has_choice(view) else None]
        )
    else:
        choice = any(next(intent.boosts_left(view), None) for intent in able)
        page += Page(
            [] if contest else [_chance(view, intent) for intent in able],
            [
                view.to("custom.button.roll_mine", my_check(check.id)),
                view.to("button.other", check_for_whom(check.id)) if choice else None,
            ],
        )
    page += Page([], [view.for_gm(view.do("custom.button.call_off", CallOff(check.id)))])
    return page


def _chance(view: CustomView, intent: Intent) -> Html:
    plan = words.plan_for(view, intent.terms(view))
    odds = chance(plan)
    line = view.t(
        "custom.rollers_dice",
        who=view.peek.character(intent.character).who,
        dice=words.formula(view.t, plan.dice[0]),
    )
    return joined([line, percent(odds) if odds else None])


@flow.step
def my_check(view: CustomView, prompt: int) -> Command | Step:
    sheet, *others = view.answerable(view.peek.prompt(prompt, Check).waiting)
    return check_for_whom(prompt) if others else Intent(sheet.id, "", prompt).move(view)


@flow.step
def check_for_whom(view: CustomView, prompt: int) -> Page | Step:
    sheets = view.answerable(view.peek.prompt(prompt, Check).waiting)
    if len(sheets) == 1:
        return roll_how(sheets[0].id, "", prompt)
    offered = [view.button(view.name(sheet.name, 18), roll_how(sheet.id, "", prompt)) for sheet in sheets]
    return Page([view.t("custom.for_whom")], offered)
