"""Where a character stands, and with what."""

from bot.features.sheets.fields import field_button
from bot.games.western import words
from bot.games.western.articles import explained
from bot.games.western.words import WesternView
from bot.ui import Flow, Page
from rules.core.fields import SetValue, ValueSet
from rules.western.sheets import VALUES, may_move

flow = Flow()


@flow.step
def change_position(view: WesternView, character: int) -> Page:
    fighter = view.peek.own(character)
    may_move(view.peek, fighter)
    fields = {key: field for key, field in VALUES.items() if field.group == "position"}
    settings = [
        view.button(view.label(f"western.{key}.{n}").capitalize(), SetValue(character, key, n), "stay")
        for key in ("stance", "weapon")
        for n in range(fields[key].high + 1)
    ]
    facts = [field_button(view, fighter, key) for key, field in fields.items() if field.is_flag]
    title = view.t(
        "western.position.title", who=fighter.who, position=words.position(view, fighter, full=True)
    )
    return Page([title], [*settings, *facts])


def _article(event: ValueSet) -> str | None:
    own = {"crossfire": "crossfire", "advancing": "advance"}
    return own.get(event.value, "position") if VALUES[event.value].group == "position" else None


explained(flow, _article, ValueSet)
