"""A modified client can send any callback data, on any message that it can see."""

import itertools
import typing

import msgspec
import pytest

from bot.app import REGISTRY
from bot.ui import buttons

SECRET = "предатель"
# What anyone may rightly do, or a player with the character that is theirs.
OPEN_TO_ALL = {
    "WriteDiary",
    "Join",
    "Roll",
    "AskOracle",
    "roll_again",
    "set_language",
    "act_on",
    "LeaveChat",
    "set_surface",
}


def data(table, payload, mode="c", stamp=0):
    return buttons.Tapped(mode, table, stamp, REGISTRY.version, payload).data()


def guesses(kind, numbers):
    def values(hint):
        if typing.get_origin(hint) is typing.Literal:
            return typing.get_args(hint)[:1]
        return {str: ["eden"], bool: [True]}.get(hint) or (
            [(n,) for n in numbers] if typing.get_origin(hint) is tuple else numbers
        )

    required = [values(field.type) for field in msgspec.structs.fields(kind) if field.required]
    guessed = (kind(*fields) for fields in itertools.islice(itertools.product(*required), 6))
    # A step may also be given a first field that it can do without.
    more = (
        [f"{kind.__name__}:{n}" for n in numbers[:2]]
        if issubclass(kind, buttons.Step) and not required
        else []
    )
    return [buttons.encode(payload) for payload in guessed if buttons.fits_a_card(payload)] + more


@pytest.mark.parametrize("game", ["eden", "western"])
async def test_no_button_lets_an_outsider_change_or_learn_anything(evening, game):
    """Борис is at the table but has no character left. Вера is only in the chat."""
    await evening.open(game, evening.kira, evening.boris)
    await evening.gm.removes("Борис")
    await evening.say(evening.gm, "/fight Бандит")
    await evening.whisper(evening.gm, f"/note {SECRET}")
    await evening.whisper(evening.gm, f"/roll 1d6 {SECRET}")
    table = await evening.table()
    numbers = [(await evening.sheet("Кира")).id, table.serial, table.moves - 1]
    forged = [
        data(table.id, payload, stamp=table.moves)
        for name, kind in REGISTRY.payloads[game].items()
        if name not in OPEN_TO_ALL
        for payload in guesses(kind, numbers)
    ]
    card = await evening.say(evening.kira, "/help")
    places = [(user, card) for user in (evening.boris, evening.vera)]
    places += [(user, await evening.whisper(user, "/help")) for user in (evening.boris, evening.vera)]
    toasts = []
    # A few at a time: a tap that waits 15 s behind the others can no longer be answered.
    for (user, message), first in itertools.product(places, range(0, len(forged), 20)):
        taps = [evening.telegram.send_callback(user, message, one) for one in forged[first : first + 20]]
        toasts += [(await evening.telegram.toast(tap)).text for tap in taps]
    await evening.settle()
    assert await evening.table() == table
    chats = (evening.group, evening.private(evening.boris), evening.private(evening.vera))
    files = [
        evening.telegram.content(m).decode(errors="ignore")
        for chat in chats
        for m in chat.bot_messages
        if m.file
    ]
    assert files
    assert SECRET not in "".join([*toasts, *files, *map(evening.heard, chats)])
    assert "Пятница" not in evening.heard(evening.private(evening.vera))


async def test_nonsense_gets_a_toast_and_changes_nothing(evening):
    await evening.open("eden", evening.kira)
    before, card = await evening.snapshot(), evening.last()
    payloads = (
        "", "NoSuchThing", "show_sheet:x", "show_sheet:999", f"reveal_roll:{2**63}", "reveal_roll:-1",
        "undo_move:-1", "send_log:-1", "show_rule:chess:king", "SetRule:__class__:1", "set_language:xx:1",
        "new_game:chess", "decide_import::1", "roll_again:0::lost", "Step", "Command", "call_terms:1",
    )  # fmt: skip
    on_panels = [data("", payload, "p") for payload in ("", "x:y", f"{evening.gm.id}:0")]
    for one in ("x", "|", "c.zz|Menu", *(data("", payload) for payload in payloads), *on_panels):
        assert await evening.forge(evening.gm, card, one), one
    assert await evening.snapshot() == before


async def test_a_button_that_names_another_table_does_not_act_as_if_the_chat_had_none(evening):
    await evening.open("eden")
    other = evening.telegram.group("Суббота", evening.vera)
    await evening.say(evening.vera, "/newgame eden", other)
    before, card = await evening.snapshot(), evening.last()
    for table in ("missing", (await evening.table(other)).id):
        for payload in (
            "new_game:western",
            "set_language:en:0",
            "roll_again:0:1d6",
            "begin_import",
            "delete_table",
        ):
            assert "больше нет" in await evening.forge(evening.vera, card, data(table, payload, "f"))
    assert await evening.snapshot() == before


async def test_nobody_can_erase_or_overwrite_a_result(evening):
    await evening.open("eden", evening.kira)
    result = await evening.say(evening.kira, "/roll 1d20")
    text, kira = result.text, (await evening.sheet("Кира")).id
    for one in (
        data("", "close_page", "f"),
        data("", f"{evening.kira.id}:close", "p"),
        data("", "main_menu", "f"),
        data("", "roll_again:0:1d20", "f"),
        data("", f"SetPresence:{kira}:out"),
    ):
        await evening.forge(evening.kira, result, one)
        assert result in evening.group.messages
        assert result.text == text
