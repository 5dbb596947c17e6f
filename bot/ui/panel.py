"""One person's steps to a move. The step is their FSM state, and its draft the state's data.

A button carries only a mark of its label and its payload. On a tap the step is drawn again to find it.
"""

import secrets
import time
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

import msgspec
from aiogram.fsm.context import FSMContext

from bot.storage.records import Records
from bot.ui import buttons, unseen
from bot.ui.buttons import Button, Payload, Step, Then
from bot.ui.caller import Caller
from bot.ui.cards import MOST_BUTTONS
from bot.ui.menus import main_menu
from bot.ui.page import Page
from bot.ui.panel_page import BACK, CLOSE, MENU, MORE, OPEN, PLAIN, button_data, mark_of, render
from bot.ui.reply import Reply, card_data
from bot.ui.surfaces import Surfaces
from bot.ui.texts import Html, strip
from bot.ui.view import AnyView, NeedsPrivacy, View
from rules.core import Command, Frozen, by_id, changed, refuse
from rules.core.refusal import Refused
from rules.core.table import Actor

# How long a question takes words that are not a reply to it.
_PATIENCE_SECONDS = 600
_DOUBLE_TAP_SECONDS = 0.5
_OLDER_PANELS = 3
_LONGEST_TRAIL = 8


class _Open(Frozen):
    id: int
    # The steps that led here, and the present one last: each as its name and its draft.
    trail: tuple[Any, ...]
    leaf: int = 0


class _Pick(Frozen, array_like=True):
    """A tap that only selected something, and left the panel open."""

    place: int
    mark: str
    label: str
    at: float


class _Data(Frozen):
    # The one in hand is last. The others are still in the chat, and come back to life when tapped.
    panels: tuple[_Open, ...] = ()
    # When the one in hand asked for words, if it still awaits them.
    asked: int = 0
    asked_in_private: bool = False
    untouched: unseen.Untouched | None = None
    picked: _Pick | None = None
    version: str = ""


class Panel:
    def __init__(self, caller: Caller, reply: Reply, state: FSMContext, data: dict[str, Any]) -> None:
        self._caller, self._reply, self._state = caller, reply, state
        self._data = (
            msgspec.convert(data, _Data) if data.get("version") == caller.registry.version else _Data()
        )
        origin = caller.origin
        on_own = any(data.endswith(f"|{origin.user}:{CLOSE}") for data in origin.offered)
        self._surfaces = Surfaces(caller, reply, on_panel=on_own and bool(origin.tap))
        self._replied_to = on_own and origin.typed
        # The panel that this update goes on with, if any.
        self._open: _Open | None = None
        self._picked: _Pick | None = None
        self.answered = False
        self.was_asking = bool(self._data.asked)
        self.then: Then = None

    @property
    def in_hand(self) -> bool:
        return self._open is not None

    @property
    def step(self) -> Step | None:
        return self._read(self._open.trail[-1]) if self._open else None

    async def hear(self, *, may_answer: bool) -> None:
        """A question ends when its asker does anything but answer it."""
        data, origin = self._data, self._caller.origin
        if not data.asked:
            return
        fresh = time.time() - data.asked < _PATIENCE_SECONDS
        # An ephemeral reply may not say what it replies to.
        unprompted = origin.in_private and fresh if data.asked_in_private else origin.ephemeral_id
        if may_answer and (self._replied_to or unprompted):
            self._open, self.answered = data.panels[-1], True
        else:
            await self._save(changed(data, asked=0), await self._state.get_state())

    async def take_tap(self, panel_id: int, mark: str) -> Payload | None:
        """What the button asks for. None if the panel has dealt with it."""
        t, opened = self._caller.t, by_id(self._data.panels, panel_id)
        if opened and not self._surfaces.on_panel:
            # The card that stood in for the panel shows its first step, wherever the panel has gone since.
            opened = _Open(opened.id, opened.trail[:1])
        self._open = opened
        if mark == CLOSE or not opened:
            await self.close(at_once=True)
            if mark != CLOSE:
                self._reply.toast(t.plain("panel.closed"), insist=True)
        elif mark == OPEN:
            await self._show(opened)
        elif mark == PLAIN:
            self._caller.surface = "ordinary"
            Records(self._caller.tables, self._reply.commit).set_surface(self._caller.origin.user, "ordinary")
            await self._show(opened)
        elif mark == MORE:
            await self.go_on("stay", leaf=opened.leaf + 1)
        elif mark == BACK:
            await self.go_on("back")
        elif mark == MENU:
            return main_menu()
        else:
            return await self._find(opened, mark)
        return None

    async def show(self, target: Step, news: Sequence[Html] = ()) -> None:
        """Goes on with the panel in hand, or opens a new one."""
        opened = self._open or _Open(secrets.randbits(20), ())
        await self._show(_Open(opened.id, _led_to(opened.trail, target)), news)

    async def go_on(self, then: Then, news: Sequence[Html] = (), leaf: int | None = None) -> Refused | None:
        """After a move. A step whose subject has gone gives way to the one before it; returns why."""
        opened, why = self._open or _Open(secrets.randbits(20), ()), None
        trail = opened.trail if then == "stay" else opened.trail[:-1] if then == "back" else ()
        if isinstance(then, Step):
            self._surfaces.overtaken = bool(news) and not self._caller.actor.behind_screen
            trail = _led_to(tuple(filter(self._still_stands, opened.trail)), then)
        leaf = (opened.leaf if leaf is None else leaf) if then == "stay" else 0
        while trail:
            try:
                await self._show(_Open(opened.id, trail, leaf), news)
                return why
            except Refused as refused:
                trail, leaf, why = trail[:-1], 0, why or refused
        await self.close()
        return why

    async def close(self, *, at_once: bool = False) -> None:
        self._surfaces.remove(at_once=at_once)
        if self._open:
            await self._save(_Data(tuple(one for one in self._data.panels if one.id != self._open.id)), None)
        self._open = None

    async def forget_all(self) -> None:
        await self.close()
        await self._save(_Data(), None)

    async def forget(self, outdated: Callable[[Step], bool]) -> None:
        """Closes the older panels that stand at such a step."""
        steps = (
            (one, self._caller.registry.read(self._caller.game, one.trail[-1])) for one in self._data.panels
        )
        kept = tuple(one for one, step in steps if not (isinstance(step, Step) and outdated(step)))
        await self._save(_Data(kept), None)

    async def _find(self, opened: _Open, mark: str) -> Payload | None:
        view = self._caller.view
        try:
            try:
                _, page = _draw(view, self._read(opened.trail[-1]))
            except NeedsPrivacy:
                # A table that is played in a private chat has no screen to go behind.
                if not self._caller.origin.in_private:
                    raise
                view = await self._caller.private_view(self._caller.origin.user)
                _, page = _draw(view, self._read(opened.trail[-1]))
        except (Refused, NeedsPrivacy):
            page = Page()
        offered, last = list(filter(None, (*page.buttons, page.finish))), self._data.picked
        place = next((n for n, one in enumerate(offered) if one.payload and mark_of(one) == mark), None)
        # The second tap of a pair finds either the same button, or what has been drawn in its place.
        hasty = last and place == last.place and time.time() - last.at < _DOUBLE_TAP_SECONDS
        if last and (hasty or (place is None and mark == last.mark)):
            self._reply.toast(view.label("panel.double_tap", label=last.label))
            return None
        if place is not None:
            button = offered[place]
            if isinstance(button.payload, Command) and button.payload.quiet and button.then == "stay":
                self._picked = _Pick(place, mark, str(button.label), time.time())
            self.then = button.then
            return button.payload
        await self.redraw()
        return None

    async def redraw(self) -> None:
        """The tapped button no longer says what it would do."""
        t, why = self._caller.t, await self.go_on("stay")
        self._reply.toast(strip(t.why(why.refusal) if why else t("panel.changed")), insist=True)

    async def _show(self, opened: _Open, news: Sequence[Html] = ()) -> None:
        caller, origin, reply = self._caller, self._caller.origin, self._reply
        surface, view = self._surfaces.choose(), caller.view
        if surface == "private" and not origin.in_private:
            view = await caller.private_view(origin.user)
        try:
            target, page = _draw(view, self._read(opened.trail[-1]))
        except NeedsPrivacy:
            surface, view = "private", await caller.private_view(origin.user)
            target, page = _draw(view, self._read(opened.trail[-1]))
        self._open = opened = changed(opened, trail=_led_to(opened.trail[:-1], target))
        others = [one for one in self._data.panels if one.id != opened.id][-_OLDER_PANELS:]
        asked = int(time.time()) if page.asks else 0
        name, untouched = type(target).__name__, self._data.untouched
        if surface == "ephemeral":
            untouched = await unseen.watch(caller, reply, view, opened.id, repr(target), untouched)
        await self._save(_Data((*others, opened), asked, surface == "private", untouched), name)
        if not (surface or page.asks or self.answered):
            self._offer(view, opened, page)
            return
        surface = surface or "ordinary"
        if surface == "private" and not origin.in_private and (origin.tap or caller.surface != "private"):
            reply.tell_of_private()
        elif surface == "ephemeral" and not (origin.ephemeral_id or reply.tap_answer):
            reply.toast(view.label("panel.opened"))
        if surface == "private" and page.asks and caller.table:
            # The answer will come with no word of its table.
            Records(caller.tables, reply.commit).act_on(origin.user, caller.table.id)
        page.lines[:0] = [*news, Html()] if news else []
        # A solo table has no board to hold the way to the menu.
        to_menu = view.table_if_any and view.table.solo and target != main_menu()
        ways = [BACK, CLOSE] if len(opened.trail) > 1 else [MENU, CLOSE] if to_menu else [CLOSE]
        self._surfaces.show(surface, render(view, page, opened.id, opened.leaf, surface, ways))

    def _offer(self, view: AnyView, opened: _Open, page: Page) -> None:
        """For a panel that cannot be opened at once: a card with its first choices, which lead into it."""
        target, choices = self._read(opened.trail[-1]), [b for b in (*page.buttons, page.finish) if b]
        marked = [(button, mark_of(button)) for button in choices]
        if len(marked) > MOST_BUTTONS:
            marked[MOST_BUTTONS - 1 :] = [(Button(view.label("button.other"), target), OPEN)]
        keys = []
        for button, mark in marked:
            step, data = button.payload, button_data(view, opened.id, mark)
            # One that only leads on serves anyone, and outlasts the panel. The rest are the asker's own.
            leads_on = isinstance(step, Step) and not (step.is_action or step.makes_move or button.then)
            if isinstance(step, Step) and leads_on and buttons.fits_a_card(step):
                data = card_data(view.registry, step, view.table_if_any)
                hat = view.by_gm and self._is_gms_alone(view, step)
                button = button._replace(label=view.hatted(button.label)) if hat else button
            keys.append((button, data))
        origin, reply = self._caller.origin, self._reply
        *before, text = page.texts()
        for part in before:
            reply.commit.post(reply.message(origin.place, text=part))
        markup = buttons.keyboard(keys)
        reply.commit.post(reply.message(origin.place, text=text, markup=markup, reply_to=origin.message_id))

    def _still_stands(self, passed: Any) -> bool:
        """Back must not lead to a step that the move has done away with."""
        try:
            return isinstance(self._read(passed).run(self._caller.view), Page)
        except (Refused, NeedsPrivacy):
            return False

    def _is_gms_alone(self, view: AnyView, target: Step) -> bool:
        try:
            _draw(View(view.registry, view.table, view.t, Actor(0, "")), target)
        except Refused as refused:
            return refused.refusal.reason == "gm_only"
        except NeedsPrivacy:
            pass
        return False

    def _read(self, passed: Any) -> Step:
        step = self._caller.registry.read(self._caller.game, passed)
        return step if isinstance(step, Step) else refuse("settled")

    async def _save(self, data: _Data, state: str | None) -> None:
        data = changed(data, picked=self._picked)
        self._data, version = data, self._caller.registry.version
        await self._state.set_state(state)
        await self._state.set_data(msgspec.to_builtins(changed(data, version=version)) if data.panels else {})


def _draw(view: AnyView, target: Step) -> tuple[Step, Page]:
    """A step may hand over to another, as when there is only one thing to choose."""
    while not isinstance(drawn := target.run(view), Page):
        target = drawn
    return target, drawn


def _led_to(trail: tuple[Any, ...], target: Step) -> tuple[Any, ...]:
    """Coming to a step again forgets all that came after it."""
    kept = takewhile(lambda passed: passed[0] != type(target).__name__, trail)
    return (*kept, buttons.plain(target))[-_LONGEST_TRAIL:]
