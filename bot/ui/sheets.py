"""What sheets have in common in every game: the roster, names, and coming and going."""

from collections.abc import Callable

from bot.ui.buttons import Button, Row, in_rows
from bot.ui.page import Page
from bot.ui.texts import Html, short
from bot.ui.view import AnyView, Question, Screen
from rules.core.cast import Claim, PrepareSheet, Remove, Rename, SetPresence
from rules.core.engine import Play
from rules.core.table import Character, Presence

_PRESENCES: tuple[Presence, ...] = ("here", "out", "away", "gone")


class Sheets(Screen):
    def draw(self, view: AnyView) -> Page:
        sheets: list[Button | None] = [
            view.button(
                view.label("button.sheet_of", presence=c.presence, name=short(c.name, 16)), Sheet(c.id)
            )
            for c in view.state.characters
        ]
        title = view.t("sheets.title" if sheets else "board.empty")
        return Page(
            [title], [*in_rows(sheets), *in_rows([view.gm_to("button.prepare", AskSheet())]), view.back()]
        )


class Sheet(Screen):
    character: int

    def draw(self, view: AnyView) -> Page:
        page = view.presenter.sheet(view, self.character)
        # A game may keep lesser figures that are not characters.
        character = next((c for c in view.state.characters if c.id == self.character), None)
        if not character:
            return Page(page.lines, [*page.rows, view.back()])
        claim = view.label("button.claim", name=short(character.name))
        page.rows += in_rows([view.button(claim, Claim(character.id)) if character.claimable else None])
        more = view.to("button.name_and_presence", Status(character.id)) if owns(view, character) else None
        page.rows += in_rows([more, *view.back(Sheets())])
        return page

    def is_secret(self, view: AnyView) -> bool:
        return view.presenter.sheet_is_secret(view, self.character)


class Status(Screen):
    character: int

    def draw(self, view: AnyView) -> Page:
        character = view.rules.own(self.character)
        offered = [
            view.to("button.rename", AskName(character.id)),
            *(
                view.do(f"button.presence.{presence}", SetPresence(character.id, presence), self)
                for presence in _PRESENCES[:-1]
            ),
            view.to("button.presence.gone", Retire(character.id)),
        ]
        return Page([heading(view, character)], [*in_rows(offered, 1), view.back(Sheet(character.id))])


class Retire(Screen):
    character: int

    def draw(self, view: AnyView) -> Page:
        character = view.rules.own(self.character)
        offered = [
            view.do("button.retire", SetPresence(character.id, "gone")),
            view.do("button.remove", Remove(character.id)),
        ]
        return Page(
            [view.t("retire.title", who=character.who)],
            [*in_rows(offered, 1), view.back(Status(character.id))],
        )


class AskName(Question):
    character: int

    def draw(self, view: AnyView) -> Page:
        return Page([view.t("ask.name", who=view.rules.own(self.character).who)])

    def answer(self, view: AnyView, text: str) -> Play:
        return Rename(self.character, text)


class AskSheet(Question):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        return Page([view.t("ask.sheet")])

    def answer(self, view: AnyView, text: str) -> Play:
        return PrepareSheet(text)


def owns(view: AnyView, character: Character) -> bool:
    return view.by_gm or character.player == view.actor.id


def heading(view: AnyView, character: Character) -> Html:
    if character.claimable:
        return view.t("sheet.claimable", who=character.who)
    player = view.table.members.get(character.player or 0)
    key = "sheet.of_player" if player and player != character.name else "sheet.plain"
    return view.t(key, who=character.who, player=player or "", presence=character.presence)


def number_pad(
    values: range, current: int, button: Callable[[str, int], Button | None], width: int = 5
) -> list[Row]:
    """A button for each value near the present one."""
    start = max(values[0], min(current - 10, values[-1] - 20))
    near = range(start, min(start + 21, values[-1] + 1))
    return in_rows([button(str(value).replace("-", "−"), value) for value in near if value != current], width)
