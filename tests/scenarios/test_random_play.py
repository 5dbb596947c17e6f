"""People tap at random through the real dispatcher, and nothing meant for the GM shows anywhere else."""

import logging
import re
from collections import defaultdict
from itertools import cycle, product

import pytest

from bot.app import REGISTRY
from tests.features.adventures.test_markdown import SECRETS
from tests.scenarios.random_player import RandomPlayer

SECRET_COMMANDS = (
    "/draw слухи",
    "/note тайна-{n}",
    "/gmroll d1000000 тайна-{n}",
    "/roll d1000000 тайна-{n}",
    "/whisper Кира шёпот-{n}",
    "/clock тайна-{n} 4",
    "/npc Связной {n}: ждёт в баре. Тайна: тайна-{n}",
)
# Every way to write a secret is in a scene of its own.
ADVENTURE = "".join(
    f"## Зал {n}\nЭхо.\n\nПерсонаж: Гость {n} — молчит. Тайна: тайна-файла\n\n"
    f"{secret.replace('сдаст', 'тайна-файла')}\n\n<!-- тайна-файла -->\n\n"
    for n, secret in enumerate(SECRETS * 2, 1)
)
TABLES = """# Таблицы тайна-названия
## Слухи тайна-заголовка
- тайна-слуха раз
- тайна-слуха два
## Погода
- Дождь идёт с утра. Секрет: тайна-записи
- Туман
- Град
- Зной
- Ветер
- Снег. ||тайна-записи||
"""
RULES = "# Правила\n## Паром\nХодит по броску кубика: персонаж получает бонус."
RULES += " ||тайна-правил|| <!-- тайна-правил -->"


@pytest.mark.parametrize(
    ("game", "surface"),
    [
        *product(("eden", "western"), ("on", "ignored")),
        *zip(("d100", "2d6", "pool", "d20", "free"), cycle(("on", "ignored"))),
    ],
)
async def test_no_secret_is_in_a_message_a_panel_a_toast_a_button_the_board_a_file_or_a_log(
    evening, game, surface, caplog
):
    e, players = evening, [evening.kira, evening.boris]
    e.telegram.ephemeral = surface
    caplog.set_level(logging.DEBUG, logger="bot")
    await e.open(game, *players)
    for person in players:
        await e.whisper(person, "/start")
    await e.whisper(e.gm, "/fight Барсук, Пёс")
    await e.upload(e.gm, "таблицы.md", TABLES.encode())
    await e.gm.presses("button.add_paper", chat=e.private(e.gm))
    await e.upload(e.gm, "правила.md", RULES.encode())
    await e.gm.presses("button.add_paper", chat=e.private(e.gm))
    for typed in ("/draw погода", "/draw слухи тайно", "/rule паром"):
        await e.say(e.gm, typed)
    await e.upload(e.gm, "ночь.md", ADVENTURE.encode())
    if e.gm.find("button.file_is.adventure", on=e.last(e.private(e.gm))):
        await e.gm.presses("button.file_is.adventure", chat=e.private(e.gm))
    await e.gm.presses("button.lead_it", chat=e.private(e.gm))
    await e.gm.presses("button.begin_adventure", chat=e.private(e.gm))
    player, toasts = RandomPlayer(e, players, seed=len(surface)), defaultdict(list)
    chance = player.chance
    for n in range(300):
        person = chance.choice(players)
        if n % 10 == 0:
            await e.whisper(e.gm, SECRET_COMMANDS[n // 10 % len(SECRET_COMMANDS)].format(n=n))
        elif n % 50 == 5:
            await e.whisper(e.kira, f"/note дневник-{n}")
            await e.gm.sends_picture(f"/note тайна-{n}")
            await e.gm.sends_picture(f"/whisper Кира шёпот-{n}")
            await e.say(e.gm, f"/npc Связной {n}: знакомый всем")
            await e.whisper(e.gm, f"/npc Связной {n}: тайна: тайна-{n}")
        elif n % 50 == 6:
            await e.gm.opens("/play", e.private(e.gm))
            await e.gm.picks("Зал", chat=e.private(e.gm))
        elif n % 50 == 7 and game not in REGISTRY.games:
            await e.whisper(e.gm, f"/check {person.name} Ловкость тайно тайна-{n}")
        elif n % 25 == 8:
            await e.whisper(e.gm, f"/oracle тайна-{n}?")
            await e.say(e.gm, "/evening конец" if n % 2 else "/evening")
            await e.say(person, f"/hero цель: дожить до хода {n}")
            await e.whisper(e.gm, chance.choice(["/grow всем", "/job", "/split 90 кредитов"]))
            for chat in (e.group, e.private(person)):
                await e.say(person, chance.choice(["/log Связной", "/log слышит", "/recap всё"]), chat)
        elif n % 25 == 1:
            await e.say(person, "/gmroll d1000000")
        elif n % 25 == 2:
            typed = chance.choice(["/log", "/luck", "/export", "/note", "/recap", "/clock", "/npc Связной 5"])
            await e.say(chance.choice([person, e.gm]), typed)
        elif n % 10 == 3:
            # A player sends what is under a button in the GM's private chat, as if it were their own.
            stolen = [
                b
                for m in [m for m in e.cards(e.private(e.gm)) if m.buttons][-4:]
                for b in m.buttons
                if b.data and "Again" not in b.data
            ]
            data = chance.choice(stolen).data.replace(str(e.gm.id), str(person.id))
            card = e.last(chance.choice([e.group, e.private(person)]))
            toasts[person.id].append(await e.forge(person, card, data))
        else:
            step = await player.step()
            toasts[step.person.id].append(step.toast)
    for person, chat in ((e.gm, e.group), *((player, e.private(player)) for player in players)):
        await e.say(person, "/log", chat)
        await e.say(person, "/recap", chat)
    for command in ("/log", "/export", "/recap"):
        await e.whisper(e.gm, command)

    def everything(chat):
        files = [e.telegram.content(m) for m in chat.bot_messages if m.file and m.file.kind == "document"]
        return "\n".join([e.heard(chat), *(file.decode() for file in files)])

    gms, table = everything(e.private(e.gm)), await e.table()
    dice = set(re.findall(r"d1000000[^\n]{0,40}?\\n<b>(\d{5,})</b>", gms))
    assert len(dice) >= 5
    assert "тайна-" in gms
    assert "тайна-файла" in gms and e.heard().count("Эхо.") > 3
    assert "тайна-слуха" in gms and "тайна-записи" in gms and "Ходит по броску" in e.heard()
    assert ":close" in e.heard(), "panels are among what is searched"
    public = "\n".join(
        [everything(e.group), everything(e.private(e.boris)), *toasts[e.boris.id], caplog.text]
    )
    whispered_to = "\n".join([everything(e.private(e.kira)), *toasts[e.kira.id]])
    for secret in ("тайна-", table.hidden_seal.seed, table.seal.seed, *dice):
        assert not re.search(rf"(?<!\w){secret}", public + whispered_to)
    assert "шёпот-" not in public
    assert "дневник-" in whispered_to and "дневник-" not in "".join([public, gms, *toasts[e.gm.id]])
    assert table.hidden_seal.seed not in gms and table.seal.seed not in gms
