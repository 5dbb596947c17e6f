"""Forms: screens that edit themselves, taps that only select, and questions answered in words."""

from typing import Any

import msgspec
from aiogram import Router
from aiogram.fsm.state import State, StatesGroup
from aiogram.types import CallbackQuery, Message

from bot.exchange import Exchange, headed
from bot.handlers.commands import Said
from bot.handlers.routing import asked, pressed
from bot.payloads import payloads
from bot.play import play
from bot.storage.outbox import OutgoingMessage
from bot.ui import actions, buttons
from bot.ui.page import Page
from bot.ui.texts import clip, joined, mention
from bot.ui.view import AnyView, Question, Screen, Select
from rules.core.data import changed
from rules.core.move import Command
from rules.core.refusal import refuse

_SELECTION = "selection"


class Form(StatesGroup):
    answering = State()
    importing = State()


def router() -> Router:
    router = Router(name="forms")
    router.callback_query.register(open_tapped, pressed(Screen))
    router.callback_query.register(select, pressed(Select))
    router.callback_query.register(close, pressed(actions.Close))
    router.message.register(cancel, asked("cancel"))
    router.message.register(take_answer, _is_answer)
    return router


async def open_tapped(_: CallbackQuery, exchange: Exchange, button: Screen) -> None:
    if exchange.on_form and not button.keeps_selection():
        await exchange.drafts(_SELECTION).set_data({})
    await open_screen(exchange, button)


async def open_screen(exchange: Exchange, screen: Screen) -> None:
    view = exchange.view()
    if screen.is_secret(view):
        view.rules.gm_only()
        if not exchange.private:
            view = await exchange.private_view(view.table, exchange.actor.id, form=True)
            tell_of_private(exchange)
    page = screen.draw(view)
    if isinstance(screen, Question):
        await _ask(exchange, view, screen, page)
    elif view.actor.behind_screen and not exchange.private:
        exchange.whisper(view, page)
    else:
        exchange.show(headed(view, page))


def tell_of_private(exchange: Exchange) -> None:
    if exchange.tapped:
        exchange.toast = exchange.t.plain("sent_in_private")
    else:
        exchange.reply(Page([exchange.t("sent_in_private")], [[exchange.start_link(exchange.t)]]))


async def select(_: CallbackQuery, exchange: Exchange, button: Select) -> None:
    """Each person has their own selection, and it counts only for a move that they may make."""
    view, selection = exchange.view(), await _selection(exchange)
    if button.field not in view.presenter.selectable:
        refuse("settled")
    if view.presenter.selectable[button.field] == "gm":
        view.rules.gm_only()
    names = {character.id: character.name for character in view.state.characters}
    held = selection.get(button.field, [])
    chosen = (
        [v for v in held if v != button.value]
        if button.value in held
        else [*held * button.many, button.value]
    )
    await exchange.drafts(_SELECTION).set_data(
        {"message": exchange.message_id, "fields": selection | {button.field: chosen}}
    )
    listed = [names[id] for id in chosen if id in names]
    exchange.toast = clip(
        view.label(f"selected.{button.field}" if listed else f"unselected.{button.field}", names=listed), 200
    )


async def with_selection(exchange: Exchange, command: Command) -> Command:
    fields: dict[str, Any] = {
        field: tuple(chosen) if isinstance(getattr(command, field), tuple) else chosen[0]
        for field, chosen in (await _selection(exchange)).items()
        if chosen and field in command.__struct_fields__
    }
    await exchange.drafts(_SELECTION).set_data({})
    return changed(command, **fields)


async def close(_: CallbackQuery, exchange: Exchange) -> None:
    if exchange.on_form:
        exchange.commit.merge(
            "edits", OutgoingMessage("deleteMessage", exchange.place.chat, message_id=exchange.message_id)
        )


async def cancel(_: Message, exchange: Exchange) -> None:
    drafts, private = exchange.drafts(), exchange.drafts(private=True)
    # An import begun in a group waits for its file in private.
    if not await drafts.get_state() and await private.get_state() == Form.importing.state:
        drafts = private
    exchange.say("cancel.done" if await drafts.get_state() else "cancel.nothing")
    await drafts.clear()


async def take_answer(message: Message, exchange: Exchange) -> None:
    drafts = exchange.drafts()
    draft = await drafts.get_data()
    await drafts.clear()
    exchange.stored = await exchange.services.tables.get(draft["table"])
    if not exchange.table:
        exchange.say("refusal.table_gone")
        return
    if not message.text:
        refuse("words_needed")
    question = buttons.decode(draft["question"], payloads(exchange.table.game))
    await play(exchange, question.answer(exchange.view(), message.text))


async def _is_answer(message: Message, exchange: Exchange, said: Said | None) -> bool:
    # In a group it must reply to the question or to a refusal. Cards have buttons, and those two do not.
    replied = message.reply_to_message
    if said or not (
        exchange.private or (replied and not replied.reply_markup and not replied.forum_topic_created)
    ):
        return False
    return await exchange.drafts().get_state() == Form.answering.state


async def _ask(exchange: Exchange, view: AnyView, question: Question, page: Page) -> None:
    actor, private = exchange.person(), view.actor.behind_screen
    drafts = exchange.drafts(private=private)
    await drafts.set_state(Form.answering)
    await drafts.set_data({"table": view.table.id, "question": buttons.encode(question)})
    # The mention is what opens the reply box for this person alone.
    first = page.lines[0] if private else joined([mention(actor.id, actor.name), page.lines[0]], "\n")
    text = headed(view, Page([first, *page.lines[1:], view.t("ask.how", private=private)])).text()
    markup = msgspec.json.encode({"force_reply": True, "selective": not private}).decode()
    chat, thread = (actor.id, 0) if private else (exchange.place.chat, exchange.place.thread)
    notice = exchange.start_notice(actor.name) if private else None
    exchange.commit.post(OutgoingMessage("sendMessage", chat, thread, text, markup, if_unreachable=notice))
    if private == exchange.private:
        exchange.drop_form()


async def _selection(exchange: Exchange) -> dict[str, list[int]]:
    draft = await exchange.drafts(_SELECTION).get_data()
    return dict(draft["fields"]) if draft.get("message") == exchange.message_id else {}
