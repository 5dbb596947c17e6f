"""The GM's desk: notes, prepared scenes, whispers and real dice."""

import re

from bot.ui import actions
from bot.ui.buttons import Button, in_rows
from bot.ui.page import Page
from bot.ui.texts import clip, short
from bot.ui.view import AnyView, Question, Screen
from rules.core.desk import AddNote, AddPlan, Discard, Whisper
from rules.core.engine import Play
from rules.core.refusal import refuse
from rules.core.rolls import EnterRealDice


class Desk(Screen):
    secret = True

    def draw(self, view: AnyView) -> Page:
        offered = [
            view.to("button.notes", Notes(), count=len(view.table.notes)),
            view.to("button.plans", Plans(), count=len(view.table.plans)),
            view.to("button.whisper", Whispers()),
            view.to("button.real_dice", AskRealDice()),
            view.do("button.drop_real_dice", EnterRealDice(), self),
            view.to("button.my_tables", actions.ListTables()),
        ]
        return Page([view.t("desk.title")], [*in_rows(offered), view.back()])


class Notes(Screen):
    secret = True

    def draw(self, view: AnyView) -> Page:
        notes: list[Button | None] = [
            view.button(short(note.text.split("\n")[0], 36), ShowNote(note.id)) for note in view.table.notes
        ]
        add = view.to("button.add", AskNote())
        return Page([view.t("notes.title")], [*in_rows(notes, 1), [add, *view.back(Desk())]])


class ShowNote(Screen):
    note: int

    secret = True

    def draw(self, view: AnyView) -> Page:
        note = next((note for note in view.table.notes if note.id == self.note), None) or refuse("settled")
        drop = view.do("button.discard", Discard(note.id), Notes())
        return Page([view.t("note", text=note.text)], in_rows([drop, *view.back(Notes())]))


class AskNote(Question):
    secret = True

    def draw(self, view: AnyView) -> Page:
        return Page([view.t("ask.note")])

    def answer(self, view: AnyView, text: str) -> Play:
        return AddNote(text)


class Plans(Screen):
    secret = True

    def draw(self, view: AnyView) -> Page:
        plans: list[Button | None] = [
            view.button(short(p.title, 36), ShowPlan(p.id)) for p in view.table.plans
        ]
        add = view.to("button.add", AskPlan())
        return Page([view.t("plans.title")], [*in_rows(plans, 1), [add, *view.back(Desk())]])


class ShowPlan(Screen):
    plan: int

    secret = True

    def draw(self, view: AnyView) -> Page:
        plan = next((plan for plan in view.table.plans if plan.id == self.plan), None) or refuse("settled")
        offered = [
            view.to("button.open_plan", actions.OpenPlan(plan.id)),
            view.do("button.discard", Discard(plan.id), Plans()),
        ]
        text = view.t("plan", title=plan.title, foes=clip(plan.foes, 1000))
        return Page([text], [*in_rows(offered), view.back(Plans())])


class AskPlan(Question):
    secret = True

    def draw(self, view: AnyView) -> Page:
        return Page([view.t("ask.plan"), view.t(f"foes_example.{view.table.game}")])

    def answer(self, view: AnyView, text: str) -> Play:
        title, _, foes = text.strip().partition("\n")
        if foes.strip():
            # A slip is better found now than in the middle of the evening.
            view.presenter.foes(foes)
        return AddPlan(title, foes.strip())


class Whispers(Screen):
    secret = True

    def draw(self, view: AnyView) -> Page:
        listeners: list[Button | None] = [
            view.button(short(c.name, 18), AskWhisper(c.id))
            for c in view.state.characters
            if c.player in view.table.members and c.presence != "gone"
        ]
        return Page(
            [view.t("whispers.title" if listeners else "board.empty")],
            [*in_rows(listeners), view.back(Desk())],
        )


class AskWhisper(Question):
    character: int

    secret = True

    def draw(self, view: AnyView) -> Page:
        return Page([view.t("ask.whisper", who=view.rules.character(self.character).who)])

    def answer(self, view: AnyView, text: str) -> Play:
        return Whisper(self.character, text)


class AskRealDice(Question):
    def draw(self, view: AnyView) -> Page:
        view.rules.gm_only()
        return Page([view.t("ask.real_dice")])

    def answer(self, view: AnyView, text: str) -> Play:
        faces = [face for face in re.split(r"[\s,;]+", text) if face]
        if not all(re.fullmatch(r"\d{1,3}", face) for face in faces):
            refuse("real_dice_unread")
        return EnterRealDice(() if faces == ["0"] else tuple(map(int, faces)))
