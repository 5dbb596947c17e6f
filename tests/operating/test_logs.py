import json
import subprocess
import sys

import pytest

from tests.operating.helpers import TOKEN

SET_UP = f"""
import asyncio, logging, warnings
from bot.operations import logs
from bot.settings import Settings

token, said = "{TOKEN}", "the butler did it"
logs.configure(Settings(
    bot_token=token, webhook_secret="sesame", redis_url="redis://:hunter%402@db", log_level="DEBUG"
))
log = logging.getLogger("bot.play")
"""


def logged(code):
    stderr = subprocess.run([sys.executable, "-c", SET_UP + code], capture_output=True, text=True).stderr
    for secret in TOKEN.partition(":")[2], "sesame", "hunter", "butler":
        assert secret not in stderr
    return [json.loads(line) for line in stderr.splitlines()]


def test_a_line_is_json_with_its_fields():
    [line] = logged("log.debug('Move %d made', 7, extra={'table': 't1', 'waits': [1, 2.5]})")
    assert line.pop("time").endswith("+00:00")
    assert line == {
        "level": "DEBUG",
        "logger": "bot.play",
        "message": "Move 7 made",
        "table": "t1",
        "waits": [1, 2.5],
    }


def test_an_exception_shows_its_types_and_frames():
    [line] = logged("""
def move():
    try:
        int(said)
    except ValueError as error:
        raise ExceptionGroup(said, [KeyError(said)]) from error
move()
""")
    assert line["exception"]["type"] == "ExceptionGroup"
    assert line["exception"]["frames"][-1].endswith(" in move")
    assert [cause["type"] for cause in line["exception"]["causes"]] == ["KeyError", "ValueError"]


@pytest.mark.parametrize(
    "code",
    [
        "log.info(f'GET /bot{token}/getMe', extra={'got': {'header': 'sesame', 'login': 'hunter@2'}})",
        "log.info('Through %s', 'socks5://me:hunter3@proxy:1080')",
        "log.error('Failed: %s', ValueError(said), extra={'error': KeyError(said)})",
        "logging.getLogger('aiogram.event').error('Cause exception %s', said)",
        "logging.getLogger('aiohttp.server').warning(f'Bad body {said}', extra={'body': said})",
        "warnings.warn(said)",
        "async def main(): asyncio.get_running_loop().call_soon(int, said)\nasyncio.run(main())",
        "import threading; threading.Thread(target=int, args=[said]).start()",
    ],
)
def test_a_line_is_written_but_gives_nothing_away(code):
    assert len(logged(code)) == 1


def test_requests_are_not_logged():
    lines = logged("logging.getLogger('aiohttp.access').info('POST /'); log.info('Ready')")
    assert [line["message"] for line in lines] == ["Ready"]
