"""A modified client can send any callback data, on any message that it can see."""

import itertools
import typing

import msgspec
import pytest

from bot.app import CATALOG
from bot.ui import buttons

SECRET = "предатель"
# What anyone may rightly do, or a player with the character that is theirs.
OPEN_TO_ALL = {
    "WriteDiary",
    "Join",
    "Roll",
    "RollAgain",
    "SetOwnLanguage",
    "ActOn",
    "LeaveChat",
    "SetSurface",
}


def guesses(kind, numbers):
    def values(hint):
        if typing.get_origin(hint) is typing.Literal:
            return typing.get_args(hint)[:1]
        return {str: ["eden"], bool: [True]}.get(hint) or (
            [(n,) for n in numbers] if typing.get_origin(hint) is tuple else numbers
        )

    required = [values(field.type) for field in msgspec.structs.fields(kind) if field.required]
    guessed = (kind(*fields) for fields in itertools.islice(itertools.product(*required), 6))
    return [buttons.encode(payload) for payload in guessed if buttons.fits_a_card(payload)]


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
        f"c{table.id}.{table.moves:x}|{payload}"
        for name, kind in CATALOG.button_kinds(game).items()
        if name not in OPEN_TO_ALL
        for payload in guesses(kind, numbers)
    ]
    steps = [
        step.replace(":", ".")
        for feature in (CATALOG.games[game], *CATALOG.features)
        for flow in feature.flows
        for step in flow.steps
    ]
    forged += [
        f"c{table.id}.0|{step}{draft}" for step in steps for draft in ("", *(f":{n}" for n in numbers[:2]))
    ]
    card = await evening.say(evening.kira, "/help")
    places = [(user, card) for user in (evening.boris, evening.vera)]
    places += [(user, await evening.whisper(user, "/help")) for user in (evening.boris, evening.vera)]
    toasts = []
    # A few at a time: a tap that waits 15 s behind the others can no longer be answered.
    for (user, message), first in itertools.product(places, range(0, len(forged), 20)):
        taps = [evening.telegram.send_callback(user, message, data) for data in forged[first : first + 20]]
        toasts += [(await evening.telegram.toast(tap)).text for tap in taps]
    await evening.settle()
    assert await evening.table() == table
    chats = (evening.group, evening.private(evening.boris), evening.private(evening.vera))
    files = [evening.telegram.content(m).decode() for chat in chats for m in chat.bot_messages if m.file]
    assert files
    assert SECRET not in "".join([*toasts, *files, *map(evening.heard, chats)])
    assert "Пятница" not in evening.heard(evening.private(evening.vera))


async def test_nonsense_gets_a_toast_and_changes_nothing(evening):
    await evening.open("eden", evening.kira)
    before, card = await evening.snapshot(), evening.last()
    for data in (
        "x", "|", "c.0|", "c.zz|Menu", "c.0|NoSuchThing", "c.0|Sheets.sheet:x", "c.0|Sheet:999",
        f"c.0|Reveal:{2**63}", "c.0|Reveal:-1", "c.0|Undo:-1", "c.0|SendLog:-1", "c.0|ShowRule:chess:king",
        "c.0|SetRule:__class__:1", "c.0|SetLanguage:xx", "c.0|NewGame:chess", "c.0|ConfirmImport:",
        "c.0|RollAgain:0::lost", "c.0|Screen", "c.0|Command", "c.0|Go", "c.0|Menu.nowhere",
        "c.0|Calling.terms:1", "p.0|", "p.1|x:y", f"p.1|{evening.gm.id}:0",
    ):  # fmt: skip
        assert await evening.forge(evening.gm, card, data), data
    assert await evening.snapshot() == before


async def test_a_button_that_names_another_table_does_not_act_as_if_the_chat_had_none(evening):
    await evening.open("eden")
    other = evening.telegram.group("Суббота", evening.vera)
    await evening.say(evening.vera, "/newgame eden", other)
    before, card = await evening.snapshot(), evening.last()
    for table in ("missing", (await evening.table(other)).id):
        for payload in ("NewGame:western", "SetOwnLanguage:en", "RollAgain:0:1d6", "Import", "DeleteTable"):
            assert "больше нет" in await evening.forge(evening.vera, card, f"f{table}.0|{payload}")
    assert await evening.snapshot() == before


async def test_nobody_can_erase_or_overwrite_a_result(evening):
    await evening.open("eden", evening.kira)
    result = await evening.say(evening.kira, "/roll 1d20")
    text, kira = result.text, (await evening.sheet("Кира")).id
    for data in (
        "f.0|Close",
        f"p.0|{evening.kira.id}:close",
        "f.0|Menu",
        "f.0|RollAgain:0:1d20",
        f"c.0|SetPresence:{kira}:out|Menu",
    ):
        await evening.forge(evening.kira, result, data)
        assert result in evening.group.messages
        assert result.text == text
