import ast
import asyncio
import os
import pty
import shlex
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from bot.cli import main
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES, LOCALES, read
from bot.operations.doctor import Trouble
from bot.practice import Telegram
from bot.settings import load_settings
from tests.locales.test_catalogs import called, constants, placeholders
from tests.operating.helpers import TOKEN, closed_port, relay

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def telegram():
    async with Telegram(TOKEN) as telegram:
        yield telegram


@pytest.fixture
def setup(telegram, capsys):
    """With no terminal. Gives the exit code and all that it printed."""

    async def setup(*flags):
        code = await asyncio.to_thread(main, ["setup", "--language", "en", "--api-url", telegram.url, *flags])
        printed = "".join(capsys.readouterr())
        assert TOKEN not in printed and "hunter2" not in printed
        return code, printed

    return setup


@pytest.mark.parametrize(
    "pasted",
    [
        TOKEN,
        f' "{TOKEN}"\r\n',
        f"BOT_TOKEN={TOKEN}",
        TOKEN * 2,
        f"to access the HTTP API:\n{TOKEN}\nKeep your token",
    ],
)
async def test_flags_give_a_private_env_file_and_the_links(setup, pasted):
    code, printed = await setup("--token", pasted, "--openers", "@Mark;", "t.me/anna", "42")
    assert code == 0
    assert all(f"https://t.me/uchast_bot?{link}=play" in printed for link in ("start", "startgroup"))
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600
    settings = load_settings()
    assert (settings.bot_token.get_secret_value(), settings.table_openers) == (TOKEN, {"mark", "anna", "42"})


async def test_an_env_file_keeps_its_other_lines_and_loses_its_bad_token(setup, telegram):
    example = (ROOT / ".env.example").read_text().replace("LOG_LEVEL=INFO", "LOG_LEVEL=DEBUG # пока")
    Path(".env").write_bytes(example.replace("BOT_TOKEN=", "bot_token=oops").encode("utf-8-sig"))
    assert (await setup("--token", TOKEN))[0] == 0
    filled = example.replace("BOT_TOKEN=", f"BOT_TOKEN={TOKEN}")
    filled = filled.replace("LANGUAGE=", "LANGUAGE=en")
    assert Path(".env").read_text() == filled.replace("API_URL=", f"API_URL={telegram.url}")


async def test_a_friend_is_added_and_the_list_is_read_back(setup):
    assert "If the bot is running" not in (await setup("--token", TOKEN, "--openers", "@mark"))[1]
    _, printed = await setup("--openers", "+5000000002")
    assert "open tables: 5000000002, @mark." in printed and "If the bot is running" in printed
    for anyone in ("Все", "+@anna"):
        assert "Anyone may" in (await setup("--openers", anyone))[1]
    assert not load_settings().table_openers


async def test_doctor_goes_on_in_the_language_of_the_setup(setup, capsys):
    await setup("--token", TOKEN, "--language", "ru")
    assert await asyncio.to_thread(main, ["doctor"]) == 0
    assert "Бот: Сейчас не запущен" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((), "--token"),
        (("--token", "hunter2"), "does not look like a token"),
        (("--token", "123456:hunter2"), "does not accept"),
        (("--token", TOKEN, "--proxy", "me:hunter2@127.0.0.1:1"), "Begin with the proxy's kind"),
        (("--token", TOKEN, "--proxy", "ftp://me:hunter2@127.0.0.1:1"), "not a proxy's address"),
        (("--token", TOKEN, "--openers", "Mark Ivanov"), "usernames"),
        (("--token", TOKEN, "--openers", "89161234567"), "phone"),
        (("--token", TOKEN, "--openers", "+7 916 123-45-67"), "phone"),
        (("--token", TOKEN, "--proxy", "tg://proxy?server=127.0.0.1&port=1&secret=hunter2"), "MTProto"),
        (("--token", TOKEN, "--openers", "Марк"), "usernames"),
        (("--token", TOKEN, "--openers", ","), "usernames"),
    ],
)
async def test_what_is_wrong_is_named_and_nothing_is_written(setup, flags, cause):
    code, printed = await setup(*flags)
    assert (code, cause in printed, list(Path().iterdir())) == (1, True, [])


async def test_the_units_serve_and_back_up_from_any_folder(setup, tmp_path, monkeypatch):
    folder = tmp_path / "мои 'игры' 100% $HOME"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("DATA_DIR", "data #1")
    assert (await setup("--token", TOKEN, "--service"))[0] == 0
    monkeypatch.delenv("DATA_DIR")
    units = sorted((tmp_path / "home/.config/systemd/user").iterdir())
    assert [unit.name for unit in units] == ["uchast-backup.service", "uchast-backup.timer", "uchast.service"]
    assert not any(TOKEN in unit.read_text() for unit in units)
    assert load_settings().data_dir == folder / "data #1"
    if shutil.which("systemd-analyze"):
        verified = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
        assert "uchast" not in verified.stdout + verified.stderr

    assert "systemctl --user restart" in (await setup())[1]

    command, environment = as_systemd_reads(units[0])
    subprocess.run(command, env=environment | {"PYTHONPATH": str(ROOT)}, cwd="/", check=True)
    [backup] = (folder / "data #1/backups").iterdir()
    assert backup.name in [f"day-{day}.gz" for day in range(1, 8)]


def as_systemd_reads(unit):
    lines = [line.partition("=") for line in unit.read_text().replace("%%", "%").splitlines()]
    [command] = [shlex.split(value.replace("$$", "$")) for name, _, value in lines if name == "ExecStart"]
    return command, dict(
        shlex.split(value)[0].split("=", 1) for name, _, value in lines if name == "Environment"
    )


async def test_in_a_terminal_it_hides_the_token_and_offers_a_proxy(telegram):
    ours, theirs = pty.openpty()
    screen = asyncio.StreamReader()
    asyncio.get_running_loop().add_reader(ours, lambda: screen.feed_data(os.read(ours, 4096)))
    shown = b""

    async def answer(prompt, words):
        nonlocal shown
        shown += await asyncio.wait_for(screen.readuntil(prompt.encode()), 90)
        os.write(ours, f"{words}\n".encode())

    async with relay(lambda: urlsplit(telegram.url).port, proxy=True) as proxy:
        with closed_port() as blocked:
            command = (sys.executable, "-m", "bot", "setup", "--api-url", f"http://127.0.0.1:{blocked}")
            environment = os.environ | {"PYTHONPATH": str(ROOT), "LC_ALL": "en_US.UTF-8", "PATH": ""}
            terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
            with subprocess.Popen(command, env=environment, start_new_session=True, **terminal) as process:
                try:
                    await answer("[1]: ", "рус")
                    await answer("не появится): ", "что?")
                    await answer("не появится): ", "123456:hunter2")
                    await answer("выйти): ", proxy)
                    await answer("выйти): ", f"http://{proxy}")
                    await answer("не появится): ", TOKEN)
                    await answer("все): ", "")
                    await answer("startgroup=play", "")
                    assert await asyncio.to_thread(process.wait) == 0
                finally:
                    process.kill()
    asyncio.get_running_loop().remove_reader(ours)
    for end in (ours, theirs):
        os.close(end)
    text = shown.decode()
    assert TOKEN not in text and "hunter2" not in text
    steps = (
        "/newbot",
        "не похоже на токен",
        "не отвечает",
        "Допишите в начале",
        "не принял",
        "apt install redis",
    )
    assert [text.index(step) for step in steps] == sorted(text.index(step) for step in steps)
    assert load_settings().telegram_proxy == f"http://{proxy}"


async def test_a_socks_link_is_read_as_its_address(setup):
    with closed_port() as port:
        link = f"https://t.me/socks?server=127.0.0.1&port={port}&user=me&pass=hunter2%40"
        code, printed = await setup("--token", TOKEN, "--proxy", link)
    assert (code, "The proxy is down" in printed) == (1, True)


def test_each_of_doctors_findings_has_a_text():
    source = ast.parse((ROOT / "bot/operations/doctor.py").read_text())
    findings = [node for node in ast.walk(source) if isinstance(node, ast.Call) and called(node) == "Finding"]
    texts = read(LOCALES / "en/owner.toml", dict)
    keys = {key for finding in findings for key in constants(finding.args[2])}
    assert keys | set(Trouble.__members__) | {"not_ready"} == set(texts["doctor"])
    assert {name for finding in findings for name in constants(finding.args[1])} < set(texts["checked"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_texts(language):
    def shape(language):
        sections = read(LOCALES / language / "owner.toml", dict)
        return {
            (name, key): placeholders(text) for name, texts in sections.items() for key, text in texts.items()
        }

    assert shape(language) == shape(DEFAULT_LANGUAGE)
