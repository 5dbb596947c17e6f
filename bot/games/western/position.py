"""Where a character stands, and with what."""

from bot.features.sheets.fields import field_button
from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui.flow import Flow
from bot.ui.page import Page
from rules.core.fields import SetValue, ValueSet
from rules.western.sheets import VALUES, may_move
from rules.western.state import Stance, Weapon

flow = Flow()


@flow.step
def change_position(view: WesternView, character: int) -> Page:
    fighter = view.peek.own(character)
    may_move(view.peek, fighter)
    options = [
        *(("stance", int(stance)) for stance in Stance),
        *(("weapon", int(weapon)) for weapon in Weapon),
    ]
    settings = [
        view.button(view.label(f"western.{value}.{n}").capitalize(), SetValue(character, value, n), "stay")
        for value, n in options
    ]
    facts = [
        field_button(view, fighter, key)
        for key, one in VALUES.items()
        if one.group == "position" and one.is_flag
    ]
    title = view.t(
        "western.position.title", who=fighter.who, position=words.position(view, fighter, full=True)
    )
    return Page([title], [*settings, *facts])


def _article(event: ValueSet) -> str | None:
    own = {"crossfire": "crossfire", "advancing": "advance"}
    return own.get(event.value, "position") if VALUES[event.value].group == "position" else None


explained(flow, _article, ValueSet)
