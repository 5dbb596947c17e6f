import re
from pathlib import Path

import pytest

from bot.errors import OperatorError
from bot.settings import Settings, load_settings
from tests.operating.helpers import TOKEN

ROOT = Path(__file__).parents[2]
CLEAN = f"BOT_TOKEN={TOKEN}\n# Мои игры\nDATA_DIR=/srv/мои игры\nSEND_RATE_LIMITS=off\nLOG_LEVEL=DEBUG\n"


def each_value(template):
    return re.sub("=(.*)", template, CLEAN).encode()


AS_SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "double quotes": each_value(r'="\1"'),
    "single quotes and a comment": each_value(r"='\1' # it's here"),
    "spaces": each_value(" = \\1\t\u00a0"),
    "a comment": each_value(r"=\1  # note"),
    "export": re.sub("(?m)^(?=[A-Z])", "export ", CLEAN).encode(),
    "lower case": CLEAN.replace("BOT_TOKEN", "bot_token").replace("DEBUG", "debug").encode(),
    "empty values": f'{CLEAN}REDIS_URL=\nMETRICS_PORT=""\nWEBHOOK_PORT= # later\n'.encode(),
    "unrelated keys": f'EDITOR=vi\nBOT_TOKEN_OLD=1\n{CLEAN}OTHER="x"'.encode(),
}


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_an_env_file_works_however_it_was_saved(saved):
    Path(".env").write_bytes(saved)
    assert load_settings() == Settings(
        bot_token=TOKEN, data_dir="/srv/мои игры", send_rate_limits=False, log_level="DEBUG"
    )


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    Path(".env").write_text("LOG_LEVEL=DEBUG\nWEBHOOK_PORT=81\n")
    monkeypatch.setenv("LOG_LEVEL", "error")
    monkeypatch.setenv("WEBHOOK_PORT", "")
    settings = load_settings()
    assert (settings.log_level, settings.webhook_port) == ("ERROR", 81)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1251"])
def test_another_encoding_is_refused_with_the_way_out(encoding):
    Path(".env").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(OperatorError, match="save it as UTF-8"):
        load_settings()


@pytest.mark.parametrize("line", ['BOT_TOKEN="1:hunter2', "BOT_TOKEN: 1:hunter2", "set BOT_TOKEN=1:hunter2"])
def test_a_line_that_cannot_be_parsed_is_refused_by_its_number(line):
    Path(".env").write_text(f"LOG_LEVEL=INFO\n\n{line}\n")
    with pytest.raises(OperatorError, match="line 3: write it as NAME=value") as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)


def test_a_dollar_in_a_password_stays():
    Path(".env").write_text("REDIS_URL=redis://:a$HOME@db/3")
    assert load_settings().redis_url == "redis://:a$HOME@db/3"


def test_a_relative_data_folder_counts_from_the_file(tmp_path, monkeypatch):
    (tmp_path / "clone").mkdir()
    (tmp_path / "clone/.env").write_text("DATA_DIR=data")
    monkeypatch.setenv("UCHAST_ENV_FILE", str(tmp_path / "clone/.env"))
    assert load_settings().data_dir == tmp_path / "clone/data"


@pytest.mark.parametrize(
    "line",
    [
        "BOT_TOKEN=hunter2",
        "BOT_TOKEN=«1:hunter2»",
        "REDIS_URL=http://:hunter2@db",
        "REDIS_URL=redis://:hunter2#x@db",
        "REDIS_URL=redis://:hunter2@db:port",
        "REDIS_URL=redis://:hunter2@db/games",
        "TELEGRAM_PROXY=socks5://me:hunter2@proxy",
        "TELEGRAM_API_URL=hunter2:8081",
        "WEBHOOK_SECRET=hunter2!",
        "WEBHOOK_PORT=70000",
        "METRICS_HOST=localhost:9090",
        "SEND_RATE_LIMITS=hunter2",
        "LOG_LEVEL=hunter2",
    ],
)
def test_a_bad_value_is_named_and_never_shown(line):
    Path(".env").write_text(line)
    with pytest.raises(OperatorError, match=line.partition("=")[0]) as caught:
        load_settings()
    assert "hunter2" not in str(caught.value)
    assert ".env" in str(caught.value)


def test_printed_settings_show_no_secret():
    shown = repr(Settings(bot_token=TOKEN, redis_url="redis://:hunter2@db", webhook_secret="hunter2"))
    assert TOKEN not in shown
    assert "hunter2" not in shown


def test_the_example_holds_the_defaults():
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert load_settings() == Settings()


@pytest.mark.parametrize("page", [".env.example", "docs/operating.md"])
def test_every_setting_is_described(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if name.upper() not in text] == []
