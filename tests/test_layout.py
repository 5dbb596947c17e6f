import re

from bot.app import REGISTRY
from bot.language.locales import LOCALES

ROOT = LOCALES.parent
GAMES = REGISTRY.games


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
    assert naming == ["bot/app.py"]


def test_few_files_lie_loose_in_the_bot():
    assert len(list((ROOT / "bot").glob("*.py"))) <= 6


def test_features_and_games_write_only_through_the_request():
    sources = [path for folder in ("features", "games") for path in (ROOT / "bot" / folder).rglob("*.py")]
    assert [path.name for path in sources if re.search(r"\.commit\b", path.read_text(encoding="utf-8"))] == []
