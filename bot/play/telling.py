"""Who is told what about a move. Every audience gets its events through the one filter."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.storage.outbox import OutgoingMessage
from bot.storage.tables import Place, TableRecord
from bot.ui import AnyView, Button, Html, Page, Step, cards, joined, per_game, questions
from bot.ui.caller import Caller
from bot.ui.flow import Slot
from bot.ui.questions import FOLLOW_UP, TURN, Question
from bot.ui.reply import Reply, headed
from bot.ui.texts import link
from bot.ui.view import group_view
from rules.core import GM, TABLE, Event, Frozen, Who, changed
from rules.core.cast import Joined
from rules.core.engine import Outcome
from rules.core.events import seen_by
from rules.core.history import Undone, standing
from rules.core.roles import Imported
from rules.core.scenes import SceneClosed
from rules.core.table import readable

# More than these wait on the board.
_MOST_QUESTIONS = 6
_ONE_ROW = 2


class Told(Frozen):
    """What a chat has heard already. Losing it costs a repeated hint or mention, and no more."""

    # The fight's turn whose people have been called.
    turn: int | None = None
    hinted: tuple[str, ...] = msgspec.field(default=(), name="terms")
    onward: str = ""
    # The first move whose routine secrets the GM has not been sent yet.
    held_from: int = 0
    # The characters who have joined and are still being made: nothing has happened to them yet.
    making: tuple[int, ...] = ()


_read_told = msgspec.msgpack.Decoder(Told).decode
# By the kind of event, for those that only tell of a change to somebody's sheet.
SHEET_EDIT = Slot[bool]()


@per_game
def is_routine(view: AnyView, events: Sequence[Event]) -> bool:
    """Whether the secrets of this move in a fight can wait, to reach the GM with the next that cannot."""
    return False


class Telling:
    def __init__(
        self,
        caller: Caller,
        reply: Reply,
        was: TableRecord,
        outcome: Outcome,
        brief: bool,
        button: Button | None,
    ) -> None:
        self._caller, self._reply, self._was, self._events = caller, reply, was, outcome.events
        self._table = caller.require_table().table
        self._group = group_view(caller.registry, self._table)
        self._brief, self._button = brief and not outcome.rolled, button
        self._told = _read_told(was.told) if was.told else Told()

    async def tell(self) -> bytes:
        caller, events = self._caller, self._events
        here = caller.view
        self._tell_table()
        await self._tell_secrets()
        if here.actor.behind_screen:
            asked = self._questions(here)
            if asked or not self._brief:
                self._post(here, Place(here.actor.id), seen_by(here.reader, events), asked)
        if caller.origin.tap:
            # A toast is seen by the tapper alone, so a GM's may hold the secret.
            self._reply.toast(cards.toast(here, seen_by(GM if here.by_gm else here.actor.id, events)))
        return msgspec.msgpack.encode(self._told)

    def _tell_table(self) -> None:
        view, was, told = self._group, self._was, self._told
        if not (seen := seen_by(TABLE, self._events)) or self._is_part_of_making(seen):
            return
        asked, hints = self._questions(view), cards.hints(view, seen, told.hinted)
        keys, prefix = [question.key for question in asked], f"{self._table.id}:"
        gone = questions.topics(view, was.table).keys() - questions.topics(view).keys()
        settled = [prefix + topic for topic in gone] + ([told.onward] if told.onward and asked else [])
        fought = bool(was.table.state.fight)
        # In a fight every write is needed for results; an old button there answers with a toast.
        for key in () if fought or view.in_fight else settled:
            self._reply.commit.retire(was.place.chat, key)
        called = view.game.fights.turn(view.state) if prefix + TURN in keys else told.turn
        self._told = changed(
            told,
            turn=called if view.in_fight else None,
            hinted=(*told.hinted, *hints),
            making=self._still_being_made(seen),
            onward=next(
                (key for key in keys if key.startswith(f"{prefix}onward")), "" if asked else told.onward
            ),
        )
        settled += [prefix + TURN] * (fought and not view.in_fight)
        self._post(view, was.place, seen, asked, list(hints.values()), tuple(settled), self._if_unseen())

    def _is_part_of_making(self, seen: Sequence[Event]) -> bool:
        """The table has heard of a new character once. Their player's panel shows each step after that."""
        own = {c.id for c in self._table.played_by(self._caller.actor.id) if c.id in self._told.making}
        edits = (self._group.added(SHEET_EDIT, type(event)) and _concerned([event]) & own for event in seen)
        return self._brief and all(edits)

    def _still_being_made(self, seen: Sequence[Event]) -> tuple[int, ...]:
        view, played = self._group, {c.id for c in self._was.table.state.characters if c.player}
        new = [event.who.id for event in seen if isinstance(event, Joined) and event.who.id not in played]
        if view.in_fight or any(isinstance(event, SceneClosed) for event in seen):
            return tuple(new)
        deeds = [e for e in seen if not (view.added(SHEET_EDIT, type(e)) or view.role(e) == "record")]
        in_play = _concerned(deeds).union(*(prompt.awaited for prompt in view.state.prompts))
        return (*(id for id in self._told.making if id not in in_play), *new)

    def _questions(self, view: AnyView) -> list[Question]:
        """Those that the move has opened or changed, or the one that it bears on, or what comes next."""
        before, seen = self._was.table, seen_by(view.reader, self._events)
        if own := _follow_up(view, seen):
            return own
        now, then = questions.topics(view), questions.topics(view, before)
        # Undo kills the buttons drawn since, so after one every waiting choice is offered again.
        afresh = any(isinstance(event, Undone | Imported) for event in seen)
        asked = [topic for topic in now if afresh or now[topic] != then.get(topic)]
        scripted = self._table.state.progress != before.state.progress
        roles = {None} if scripted else {view.role(event) for event in seen}
        aside = self._brief or "aside" in roles or roles == {"record"}
        if not (asked or aside):
            concerned = _concerned(seen)
            asked = [t for t in now if any(concerned.intersection(prompt.awaited) for prompt in now[t])][:1]
        turn = view.game.fights.turn(view.state)
        # A question that was open already must not hide that the turn has passed.
        passed = (
            view.in_fight
            and view.shared
            and turn != self._told.turn
            and not aside
            and (afresh or now.keys() <= then.keys())
        )
        passed = passed and not any(now[topic][0].holds_turn for topic in asked)
        found = [questions.about(view, topic, now[topic], before) for topic in asked[:_MOST_QUESTIONS]]
        if (asked or aside) and not passed:
            return found
        if view.in_fight:
            question = questions.turn(view, ring=turn != self._told.turn)
            return [question, *found] if question.page.lines else found
        onward = None if now else questions.onward(view, seen)
        return [onward] if onward else []

    async def _tell_secrets(self) -> None:
        caller, table, group = self._caller, self._table, self._group
        secrets = [event for event in self._events if event.to != TABLE]
        prompted = any(p.to != TABLE and p not in self._was.table.state.prompts for p in table.state.prompts)
        if table.open_play and (group.in_fight or self._was.table.state.fight):
            # The numbers of the enemies whom the bot plays are its own.
            return
        at_desk = caller.origin.user if caller.actor.behind_screen else 0
        if group.in_fight and not (prompted or at_desk) and is_routine(group, self._events):
            if secrets and not self._told.held_from:
                self._told = changed(self._told, held_from=self._was.table.moves)
            return
        held = await self._held_secrets() if secrets or not group.in_fight else []
        listeners = [event.to for event in secrets if isinstance(event.to, int)]
        for user in dict.fromkeys([*table.gms, *listeners] if held or secrets or prompted else ()):
            if user > 0 and user in table.members:
                view = await caller.private_view(user)
                events = seen_by(view.reader, held if user == at_desk else [*held, *secrets])
                asked = self._secret_questions(view) if prompted and user != at_desk else []
                asked += _follow_up(view, events) if view.by_gm else []
                self._post(view, Place(user), events, asked, unreachable=self._if_not_started(view))

    def _secret_questions(self, view: AnyView) -> list[Question]:
        before = self._was.table
        return [
            questions.about(view, topic, prompts, before)
            for topic, prompts in questions.topics(view).items()
            if any(prompt.to != TABLE and prompt not in before.state.prompts for prompt in prompts)
        ]

    async def _held_secrets(self) -> list[Event]:
        table, first = self._table, self._told.held_from
        if not first:
            return []
        self._told = changed(self._told, held_from=0)
        return [
            event
            async for number, entry in self._caller.tables.journal(self._was.table, first)
            if not table.is_undone(number) and is_routine(self._group, entry.events)
            for event in readable(table, number, standing(number, entry, self._events))
            if event.to == GM
        ]

    def _post(
        self,
        view: AnyView,
        place: Place,
        events: Sequence[Event],
        asked: Sequence[Question],
        hints: Sequence[Html] = (),
        settled: tuple[str, ...] = (),
        unreachable: OutgoingMessage | None = None,
    ) -> None:
        for lines, buttons, question in cards.cards(view, events, asked, hints):
            if self._button and any(event.revealable for event in events):
                buttons = [self._button, *buttons][: cards.MOST_BUTTONS]
            if self._brief and not question:
                # The card must not push the panel that goes on off a phone's screen.
                buttons = buttons[:_ONE_ROW]
            told = [line for line in lines if line not in hints]
            lines = [*self._with_rule(view, events, told, buttons), *lines[len(told) :]]
            ask = question.page.lines if question else []
            fields: dict[str, Any] = (
                {"question": question.key, "calls": question.calls, "repeats": question.repeats}
                if question and view.shared
                else {}
            )
            whole = Page([*lines, Html() if lines and ask else None, *ask], buttons)
            if fields and len(whole.texts()) == 1:
                whole, fields = Page(lines, buttons), fields | {"ask": "\n".join(ask)}
            if lines or ask:
                self._reply.post(
                    place,
                    headed(view, whole),
                    merges=view.shared,
                    settles=settled,
                    if_unreachable=unreachable,
                    **fields,
                )
            settled = ()

    def _with_rule(
        self, view: AnyView, events: Sequence[Event], lines: list[Html], buttons: Sequence[Button]
    ) -> list[Html]:
        """A result whose card has no room for its rule's button links the rule in its text."""
        article = cards.first_article(view, events) if lines and any(e.revealable for e in events) else None
        if (
            not article
            or view.table.narrated
            or any(isinstance(b.payload, Step) and article in b.payload.draft for b in buttons)
        ):
            return lines
        url = self._reply.link(f"rule-{view.table.game}-{article}")
        return [*lines[:-1], joined([lines[-1], link(url, view.label("rule.link"))])]

    def _if_not_started(self, view: AnyView) -> OutgoingMessage | None:
        """The table may know that its GM has mail, but not which player has."""
        if view.by_gm:
            return self._reply.start_notice(view.actor.name)
        text = self._caller.t("whisper.kept", name=view.actor.name, link=self._reply.link(self._table.id))
        return OutgoingMessage("sendMessage", self._caller.origin.user, text=text)

    def _if_unseen(self) -> OutgoingMessage | None:
        if not self._caller.actor.behind_screen:
            return None
        text = self._caller.t("table_unreachable", title=self._table.title)
        return OutgoingMessage("sendMessage", self._caller.origin.user, text=text)


def _concerned(events: Sequence[Event]) -> set[int]:
    return {who.id for event in events if isinstance(who := getattr(event, "who", None), Who)}


def _follow_up(view: AnyView, events: Sequence[Event]) -> list[Question]:
    return list(filter(None, (ask(view, events) for ask in view.added(FOLLOW_UP))))[:1]
