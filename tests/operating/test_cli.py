import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.operating.helpers import uchast


def test_the_version_is_the_package_s():
    assert uchast("--version").stdout == f"uchast {version('uchast')}\n"


def test_help_does_not_wait_for_aiogram():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "practice" in result.stdout
    assert "aiogram" not in result.stderr


@pytest.mark.parametrize(
    ("env", "args", "cause"),
    [
        ("", ["serve"], "BOT_TOKEN is not set"),
        ("WEBHOOK_PORT=eighty", [], "WEBHOOK_PORT"),
        ("", ["restore", "no\nsuch file"], "Cannot read"),
        ("", ["backup", "no/such/folder"], "Cannot write"),
        ("", ["doctor"], "Token"),
    ],
)
def test_a_fault_is_one_line_and_a_failing_exit(env, args, cause):
    Path(".env").write_text(env)
    result = uchast(*args)
    [line] = result.stderr.splitlines()
    assert cause in line
    assert result.returncode == 1


def test_practice_refuses_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = uchast("practice", "--port", taken.getsockname()[1])
    [line] = result.stderr.splitlines()
    assert "is in use" in line
    assert result.returncode == 1
