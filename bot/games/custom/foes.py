"""Enemies as a GM types them: a kind from the file, or a name with its numbers."""

import re

from bot.features.fights.foes import read_foes, read_traits
from bot.features.fights.typed import fight_panel
from bot.features.pasting.written import read_value
from bot.features.sheets.naming import names_of
from bot.games.custom.words import CustomView
from bot.language.typed import Typed
from bot.language.words import words
from bot.play.request import Request
from bot.ui import Flow, Next, Page, short
from bot.ui.menus import GM_MENU
from bot.ui.waiting import present_question
from rules.core import refuse
from rules.core.fights import AddFoes, EndFight, StartFight
from rules.core.script import Foe
from rules.custom.fights import DICE, TOP

flow = Flow()
_VALUE = re.compile(r"[ :=]*((?:[-+−]?\d+(?: ?/ ?\d+)?(?![\w/])|\d*[dдк]\d+(?:[-+]\d+)?))", re.IGNORECASE)
_BONUS = re.compile(r"(?<!\S)([-+]\d{1,2})(?!\S)")
# A field that nobody has yet: its name begins with a capital, after the enemy's own.
_NEW_FIELD = re.compile(r"(?<=\w )[^\W\d_]{2,}(?=[ :=]+[-+−\d])")


@flow.overrides(read_traits)
def traits(view: CustomView, entry: Typed) -> dict[str, int]:
    state, values = view.state, dict[str, int]()
    own = ((one.name, one.name) for sheet in state.characters for one in sheet.entries)
    usual = ((word, word.capitalize()) for word in sorted(words("words.custom.usual_fields")))
    known = names_of(tuple(dict.fromkeys([*view.game.fields.other_names(state).items(), *own, *usual])))
    places = [(found.start, found.end, found.value) for found in known.among(entry.rest)]
    counters = (
        m for m in _NEW_FIELD.finditer(entry.rest) if re.match(r"[ :=]+\d+ ?/|[:=]", entry.rest[m.end() :])
    )
    places += [
        (*m.span(), m[0].capitalize()) for m in counters if all(m.end() != end for _, end, _ in places)
    ]
    for start, end, name in sorted(places, reverse=True):
        if (typed := _VALUE.match(entry.rest, end)) and (read := read_value(name, typed[1])):
            if (rule := state.system.field(name)) and bool(rule.start) != (read.value is not None):
                refuse("custom.needs_number" if rule.start else "custom.needs_words", name=name)
            values[name if read.value is not None else f"{name}{DICE}{read.text}"] = read.value or 0
            values |= {name + TOP: read.top} if read.top is not None else {}
            entry.rest = f"{entry.rest[:start].rstrip()} {entry.rest[typed.end() :].lstrip()}".strip()
    if bonus := entry.take(_BONUS):
        values["bonus"] = int(bonus[1])
    return values | ({"ally": 1} if entry.word("words.custom.ally") else {})


@flow.gm_step
def fight_menu(view: CustomView) -> Page:
    kinds = [one.name for one in view.state.system.foes]
    here = [sheet.name for sheet in view.state.characters if sheet.foe and sheet.here]
    offered = [
        view.do("custom.button.begin_fight", StartFight()),
        *(
            view.do("custom.button.add_foe", AddFoes((Foe(name),)), "stay", name=short(name, 18))
            for name in kinds
        ),
        view.to("custom.button.type_foes", type_foes()),
        view.do("button.end_fight", EndFight("", view.state.beat)),
    ]
    return Page(
        [view.t("custom.fight_menu"), view.t("custom.foes_here", names=here) if here else None], offered
    )


@flow.gm_step
def type_foes(view: CustomView) -> Page:
    return Page([view.t("foes_example.custom")], asks=True)


@flow.answer(type_foes)
async def take_foes(req: Request, text: str) -> Next:
    return AddFoes(read_foes(req.view, text), "plain")


flow.overrides(fight_panel)(lambda view: fight_menu() if view.by_gm else present_question(turn=True))
flow.offers(GM_MENU, 10, "custom.button.fight", fight_menu())
