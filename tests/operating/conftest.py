import pytest

from bot.settings import Settings


@pytest.fixture(autouse=True)
def fresh_machine(tmp_path, monkeypatch):
    """Keep the developer's own settings, `.env` and data out of reach."""
    for name in (*Settings.model_fields, "uchast_env_file"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path / "data")
