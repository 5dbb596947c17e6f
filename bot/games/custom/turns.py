"""A fight's turn: its card, and the panel of all that a fighter can do."""

from collections.abc import Sequence

from bot.features.declarations.deeds import other_actions
from bot.games.custom.foes import fight_menu
from bot.games.custom.rolling import Intent, roll_how, roll_on
from bot.games.custom.words import CustomView
from bot.ui import Button, Flow, Html, Offered, Page, Step, short
from bot.ui.cards import REACTIONS
from bot.ui.questions import turn_card
from rules.core import Command, Event, refuse
from rules.core.fields import EntryChanged
from rules.core.fights import in_fight
from rules.custom.fights import FIGHTS, GmsAttack, PassTurn, PutOut, attacks_of, due
from rules.custom.skills import Skill, key_of, settled
from rules.custom.state import Sheet

flow = Flow()
_MOST_LISTED = 8


@flow.overrides(turn_card)
def turn(view: CustomView) -> Page:
    sheets, fight = due(view.peek), view.state.fight
    if not (sheets and fight):
        return Page()
    beat, other = fight.beat, view.to("button.other", whose_turn())
    if all(sheet.run_by_gm for sheet in sheets):
        lines = [
            view.t(
                "custom.gms_turn", round=fight.round, gm=view.call_gm(), names=[one.name for one in sheets]
            )
        ]
        offered = [
            view.do("custom.button.gms_attack", GmsAttack(beat), n=len(sheets)),
            view.do("custom.button.gms_pass", PassTurn(beat)),
            other if view.state.system.attacks else view.to("custom.button.fight", fight_menu()),
        ]
        return Page([*lines, *_aims(view, sheets)], map(view.for_gm, offered))
    title = view.t("custom.turn", round=fight.round, who=[*map(view.call, sheets)], n=len(sheets))
    if not view.state.system.attacks:
        done = view.to("custom.button.done", end_my_turn(beat))
        return Page(
            [title, view.t("custom.turn_by_hand")], [done, other if view.state.system.rolls else None]
        )
    if len(sheets) > 1:
        return Page(
            [title, *_aims(view, sheets)], [view.to("custom.button.attack_mine", my_attack(beat)), other]
        )
    attacks = _attacks(view, sheets[0])[:2]
    target = [view.t("custom.target", name=view.peek.figure(one.target).name) for one in attacks[:1]]
    return Page([title, *target], [*(_button(view, intent) for intent in attacks), other])


def _attacks(view: CustomView, sheet: Sheet, target: int = 0) -> list[Intent]:
    foe = view.peek.figure(target) if target else FIGHTS.target_of(view.state, sheet)
    keys = (key_of(view.state.system, skill) for skill in attacks_of(view.state, sheet))
    return [Intent(sheet.id, key, target=foe.id) for key in keys] if foe else []


def _button(view: CustomView, intent: Intent) -> Button | None:
    return intent.button(view, view.label("custom.button.attack", name=short(attack_name(view, intent), 22)))


def attack_name(view: CustomView, intent: Intent) -> str:
    skill = intent.picked(view)
    fixed = settled(view.state, Skill(skill.roll)).whole
    return skill.roll.name if fixed else f"{skill.roll.name} ({' + '.join(skill.fields)})"


def _aims(view: CustomView, sheets: list[Sheet]) -> list[Html]:
    lines = []
    for sheet in sheets[:_MOST_LISTED]:
        for intent in (one for one in _attacks(view, sheet)[:1] if view.may(one.move(view))):
            how = intent.label(view, attack_name(view, intent))
            lines.append(
                view.t("custom.aim", name=sheet.name, target=view.peek.figure(intent.target).name, how=how)
            )
    return lines


@flow.step
def my_attack(view: CustomView, beat: int) -> Command | Step:
    in_fight(view.peek, beat)
    sheet, *others = view.answerable(FIGHTS.to_act(view.state))
    attacks = [] if others else _attacks(view, sheet)
    return attacks[0].move(view) if attacks else whose_turn()


@flow.step
def end_my_turn(view: CustomView, beat: int) -> Command:
    """A GM with no character of their own ends it for all."""
    in_fight(view.peek, beat)
    sheet = view.answerable(FIGHTS.to_act(view.state))[0]
    return PassTurn(beat, sheet.id if sheet.player == view.actor.id else 0)


@flow.step
def whose_turn(view: CustomView) -> Page | Step:
    in_fight(view.peek)
    sheets = view.answerable(FIGHTS.to_act(view.state))
    if len(sheets) == 1:
        return pick_action(sheets[0].id)
    offered = [view.button(view.name(sheet.name, 18), pick_action(sheet.id)) for sheet in sheets]
    more = [
        view.do("custom.button.all_pass", PassTurn(view.state.beat)),
        view.for_gm(view.to("custom.button.fight", fight_menu())),
    ]
    return Page([view.t("custom.for_whom")], [*offered, *more])


@flow.step
def pick_action(view: CustomView, character: int, target: int = 0) -> Page:
    sheet, rest = view.peek.own(character), PassTurn(view.state.beat, character)
    view.require(rest)
    attacks, targets = _attacks(view, sheet, target), FIGHTS.targets(view.state, sheet)
    offered = [
        view.to("custom.button.attack_how", roll_how(*one), name=short(attack_name(view, one), 24))
        if view.may(one.move(view)) and next(one.boosts_left(view), None)
        else _button(view, one)
        for one in attacks[:_MOST_LISTED]
    ]
    offered += [
        view.to("custom.button.other_target", pick_target(character))
        if attacks and len(targets) > 1
        else None,
        view.to("custom.button.own_check", roll_on(character, "")) if view.state.system.rolls else None,
        view.do("custom.button.pass", rest),
        view.for_gm(view.to("custom.button.fight", fight_menu())),
    ]
    aimed = view.t("custom.target", name=view.peek.figure(attacks[0].target).name) if attacks else None
    return Page([view.t("custom.what_to_do", who=sheet.who), aimed], offered)


@flow.step
def pick_target(view: CustomView, character: int) -> Page:
    targets = FIGHTS.targets(view.state, view.peek.own(character)) or refuse("no_fight")
    offered = [view.button(view.name(one.name, 18), pick_action(character, one.id)) for one in targets]
    return Page([view.t("custom.which_target")], offered)


@flow.adds(REACTIONS, 5)
def at_zero(view: CustomView, events: Sequence[Event]) -> Offered:
    """The bot does not know which of an enemy's numbers is their life."""
    for event in events:
        if (
            isinstance(event, EntryChanged)
            and event.now
            and event.now.value is not None
            and event.now.value <= 0
        ):
            yield view.for_gm(
                view.do("custom.button.put_out", PutOut(event.who.id), name=view.name(event.who.name))
            )


flow.overrides(other_actions)(lambda view, character: pick_action(character))
