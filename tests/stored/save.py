"""Saves the present format's fixtures. Run it once, when a new format is released:

python -m tests.stored.save
"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.practice import Telegram
from bot.storage.backup import backup
from bot.storage.embedded import embedded_redis
from bot.storage.formats import FORMAT
from bot.storage.past import PACKED_EVERY
from tests.evening import Evening
from tests.stored import shapes


async def eden(e):
    """A wound waits to be covered, resisted or accepted."""
    await e.gm.says("/fight Барсук +1")
    await e.kira.attacks(1)
    await e.gm.plays_enemies(5)


async def western(e):
    """Кира is spending tokens on Борис, and has made one pick."""
    await e.whisper(e.gm, "/fight Билл характер 11")
    await e.gm.says("/stress Борис 9")
    await e.kira.brings_round("Борис", 6, 6)
    await e.kira.buys("more")


async def save(folder, play):
    game = play.__name__
    with tempfile.TemporaryDirectory() as data:
        async with embedded_redis(Path(data)) as socket, Telegram() as telegram:
            e = Evening(telegram, f"unix://{socket}")
            await e.start()
            await e.open(game, e.kira, e.boris)
            await e.say(e.kira, "/roll 4к6kh3 >= 12 на удачу")
            await e.say(e.kira, "/save атака 1к20+5")
            await e.say(e.gm, "/scene Порт")
            await e.whisper(e.gm, "/note Капитан — предатель")
            for typed in (
                "/clock Тревога 6",
                "/clock Тревога +2",
                "/give Кира 2 стимулятора",
                "/npc Ю: хозяйка",
            ):
                await e.gm.says(typed)
            # So that the journal and undo have a packed part.
            for _ in range(PACKED_EVERY):
                await e.gm.says("/give Борис 1 патрон")
            await e.whisper(e.kira, "/note Не верю капитану")
            await e.whisper(e.vera, f"/play {game}")
            await play(e)
            # A panel's state expires, so only a card's buttons are kept.
            card = {button.text: button.data for button in e.last().buttons}
            (folder / f"{game}.buttons.json").write_text(
                json.dumps(card, ensure_ascii=False, indent=1), encoding="utf-8"
            )
            (folder / f"{game}.campaign.json").write_text(await e.file(e.gm, "/export"), encoding="utf-8")
            await e.stop()
            await backup(e.settings, folder / f"{game}.backup.gz")


def main():
    folder = Path(__file__).parent / f"format-{FORMAT}"
    folder.mkdir()
    kinds = sorted(shapes.stored().items())
    lines = (f" {json.dumps(key)}: {json.dumps(list(shapes.fields(kind)))}" for key, kind in kinds)
    (folder / "stored.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    for play in (eden, western):
        asyncio.run(save(folder, play))


if __name__ == "__main__":
    main()
