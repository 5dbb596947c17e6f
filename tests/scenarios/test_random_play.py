"""People tap at random through the real dispatcher, and nothing meant for the GM shows anywhere else."""

import logging
import random
import re

import pytest

from bot.games import GAMES

# Whoever taps these hands the secrets over, wipes them, or leaves the game in another language.
LEFT_ALONE = ("Раскрыть", "Мастера", "Удалить стол", "Язык", "Начать сцену", "Импорт")
SECRET_COMMANDS = (
    "/note тайна-{n}",
    "/gmroll d1000000 тайна-{n}",
    "/roll d1000000 тайна-{n}",
    "/whisper Кира шёпот-{n}",
)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("game", GAMES)
async def test_no_secret_is_in_a_message_a_toast_a_button_the_board_a_file_or_a_log(
    evening, game, seed, caplog
):
    e, chance = evening, random.Random(seed)
    caplog.set_level(logging.DEBUG, logger="bot")
    players = [e.kira, e.boris]
    await e.open(game, *players)
    for player in players:
        await e.whisper(player, "/start")
    await e.whisper(e.gm, "/fight Барсук, Пёс")
    toasts = []
    for n in range(200):
        person = chance.choice([e.gm, e.gm, *players])
        chat = chance.choice([e.group, e.group, e.private(person)])
        cards = [m for m in e.cards(chat)[-2:] if m.buttons]
        if n % 10 == 0:
            await e.whisper(e.gm, chance.choice(SECRET_COMMANDS).format(n=n))
        elif n % 25 == 1:
            await e.say(person, "/gmroll d1000000")
        elif not cards or chance.random() < 0.1:
            await e.say(person, chance.choice(["/menu", "/menu", "/log", "/luck", "/export", "/note"]), chat)
        else:
            card = chance.choice(cards)
            offered = [b for b in card.buttons if b.data and not any(word in b.text for word in LEFT_ALONE)]
            # Now and then a player sends what is under a button in the GM's private chat.
            stolen = [b for m in e.cards(e.private(e.gm))[-3:] for b in m.buttons if b.data]
            if person is not e.gm and chance.random() < 0.3:
                offered = [b for b in stolen if "Ещё раз" not in b.text]
            if offered:
                toast = await e.telegram.toast(e.telegram.tap(person, card, chance.choice(offered)))
                toasts += [toast.text] if person is not e.gm else []
                await e.settle()
    for person, chat in ((e.gm, e.group), *((player, e.private(player)) for player in players)):
        await e.say(person, "/log", chat)

    def everything(chat):
        files = [e.telegram.content(m) for m in chat.bot_messages if m.file and m.file.kind == "document"]
        return "\n".join([e.heard(chat), *(file.decode() for file in files)])

    gms, table = everything(e.private(e.gm)), await e.table()
    dice = set(re.findall(r"d1000000[^\n]{0,40}?\\n<b>(\d{5,})</b>", gms))
    assert len(dice) >= 5
    assert "тайна-" in gms
    public = "\n".join([everything(e.group), everything(e.private(e.boris)), *toasts, caplog.text])
    whispered_to = everything(e.private(e.kira))
    for secret in ("тайна-", table.hidden_seal.seed, table.seal.seed, *dice):
        assert not re.search(rf"(?<!\w){secret}", public + whispered_to)
    assert "шёпот-" not in public
    assert table.hidden_seal.seed not in gms and table.seal.seed not in gms
