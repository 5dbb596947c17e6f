import re

from bot.games import GAMES
from bot.ui.locales import LOCALES

ROOT = LOCALES.parent


def test_only_the_registry_and_a_games_own_packages_name_it():
    names = re.compile(rf"\b({'|'.join(GAMES)}|эдем|вестерн)", re.IGNORECASE)
    sources = [
        path
        for folder in ("rules", "bot")
        for kind in ("py", "lua")
        for path in (ROOT / folder).rglob(f"*.{kind}")
    ]
    common = [path for path in sources if not set(path.parts) & set(GAMES)]
    naming = [
        path.relative_to(ROOT).as_posix() for path in common if names.search(path.read_text(encoding="utf-8"))
    ]
    assert naming == ["bot/games.py"]
