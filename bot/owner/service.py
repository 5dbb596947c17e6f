"""systemd user units: the bot, and a daily backup that is kept for a week."""

import os
import re
import shlex
from pathlib import Path

from platformdirs import user_config_path

from bot.owner.terminal import own_command

_BOT = """\
[Unit]
Description=Uchast, a Telegram bot for tabletop role-playing games

[Service]
{environment}
ExecStart={command}
Restart=on-failure
RestartSec=10
# The bot must stop before its Redis does.
KillMode=mixed

[Install]
WantedBy=default.target
"""
_BACKUP = """\
[Unit]
Description=Back up Uchast's tables
After=uchast.service

[Service]
Type=oneshot
{environment}
ExecStart={command}
"""
_TIMER = """\
[Unit]
Description=Back up Uchast's tables every day

[Timer]
OnCalendar=daily
RandomizedDelaySec=15min
Persistent=true

[Install]
WantedBy=timers.target
"""


def write_units(env_file: Path, backups: Path) -> Path:
    """Returns their folder. They hold no secret, only the way to `.env`."""
    # A unit inherits nothing from the shell, which knows where Redis and the default DATA_DIR are.
    inherited = {name: os.environ[name] for name in ("PATH", "XDG_DATA_HOME") if os.environ.get(name)}
    variables = inherited | {"UCHAST_ENV_FILE": str(env_file.absolute())}
    environment = "\n".join(f"Environment={_quoted(f'{name}={value}')}" for name, value in variables.items())
    # One file for each day of the week.
    daily = f"exec {shlex.join([*own_command(), 'backup'])} {shlex.quote(str(backups))}/day-$(date +%u).gz"
    units = {
        "uchast.service": _BOT.format(environment=environment, command=_command(*own_command(), "serve")),
        "uchast-backup.service": _BACKUP.format(environment=environment, command=_command("sh", "-c", daily)),
        "uchast-backup.timer": _TIMER,
    }
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    backups.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    backups.mkdir(mode=0o700, exist_ok=True)
    for name, text in units.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def has_units(env_file: Path) -> bool:
    """For this `.env`, and not another bot's."""
    unit = _folder() / "uchast.service"
    return unit.is_file() and _quoted(f"UCHAST_ENV_FILE={env_file.absolute()}") in unit.read_text("utf-8")


def _folder() -> Path:
    return user_config_path("systemd", appauthor=False) / "user"


def _command(*words: str) -> str:
    # Through env, as systemd takes a quote or a backslash in an argument but not in a program's path.
    return " ".join(["/usr/bin/env", *(_quoted(word.replace("$", "$$")) for word in words)])


def _quoted(word: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
