"""The `uchast` command. Each subcommand imports what it needs, as aiogram takes seconds to load."""

import argparse
import io
import socket
import sys
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from bot.errors import OperatorError
from bot.language.locales import DEFAULT_LANGUAGE, LANGUAGES
from bot.owner.terminal import Terminal, as_typed

if TYPE_CHECKING:
    from bot.settings import Settings

_PRACTICE_PORT = 8765


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        if args.command == "verify":
            from bot.operations.log_check import verify_file

            print(verify_file(args.file))
        elif args.command == "setup":
            _setup(args)
        elif args.command == "adventure":
            from bot.app import REGISTRY
            from bot.features.adventures.checking import check_file

            check_file(args.file, REGISTRY, args.language)
        elif args.command == "game":
            from bot.app import check_game_file

            check_game_file(args.file, args.language)
        else:
            import uvloop

            uvloop.run(_run(args))
    except OperatorError as error:
        print("uchast:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="uchast",
        description="A Telegram bot that runs tabletop role-playing games. "
        "With no command: serve if BOT_TOKEN is set, otherwise practice.",
        epilog="Settings come from the environment or .env; .env.example lists them.",
    )
    parser.add_argument("--version", action="version", version=f"uchast {version('uchast')}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def add(name: str, text: str, *, file: bool = False) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=text, description=text)
        if file:
            command.add_argument("file", type=Path, metavar="FILE")
        return command

    setup = add("setup", "get a token, check it and write .env; with --token it asks nothing")
    setup.add_argument("--token", help="from @BotFather; - reads it from standard input")
    setup.add_argument("--proxy", metavar="URL", help="socks5://[user:password@]host:port, or http://...")
    setup.add_argument("--api-url", metavar="URL", help="a self-hosted Bot API server")
    setup.add_argument(
        "--openers",
        nargs="+",
        metavar="WHO",
        help="who may open tables: @usernames or ids; + first adds, - is anyone",
    )
    setup.add_argument("--service", action="store_true", help="write systemd user units, with daily backups")
    setup.add_argument("--language", choices=LANGUAGES, help="default: the system's, or else ru")
    add("serve", "run the bot on Telegram")
    practice = add("practice", "play in a local chat page, with no token")
    practice.add_argument("--port", type=_port, help=f"default: {_PRACTICE_PORT}, or else any free one")
    practice.add_argument("--flood-limits", action="store_true", help="keep to Telegram's sending limits")
    doctor = add("doctor", "check the token, the bot's modes, the webhook and Redis")
    doctor.add_argument("--live", action="store_true", help="then try the bot in a group; it must be stopped")
    doctor.add_argument("--language", choices=LANGUAGES, help="default: OWNER_LANGUAGE or the system's")
    add("backup", "save all tables to a file; the bot may be running", file=True)
    restore = add("restore", "load a backup; the bot must be stopped", file=True)
    restore.add_argument("--replace", action="store_true", help="overwrite the data that Redis holds")
    add("verify", "check that a game log has not been doctored", file=True)
    for name, whose in (("adventure", "an adventure's"), ("game", "a game's")):
        about = f"check {whose} file, and name the line of each fault"
        actions = add(name, f"work on {whose} file").add_subparsers(required=True, metavar="ACTION")
        check = actions.add_parser("check", help=about, description=about)
        check.add_argument("file", type=Path, metavar="FILE")
        check.add_argument("--language", choices=LANGUAGES, default="en", help="of the report; default: en")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a number from 0 (any free port) to 65535")
    return int(text)


def _setup(args: argparse.Namespace) -> None:
    asks = args.token is None and bool(sys.stdin and sys.stdin.isatty())
    language = args.language or (None if asks else _saved_language())
    terminal = Terminal(language, fallback=DEFAULT_LANGUAGE, asks=asks)
    from bot.owner.setup import Flags, set_up

    openers = args.openers and " ".join(args.openers)
    set_up(terminal, Flags(args.token, args.proxy, args.api_url, openers, args.service))


def _saved_language() -> str | None:
    from bot.settings import load_settings

    try:
        return load_settings().owner_language
    except OperatorError:
        # Setup mends it, or names it.
        return None


async def _run(args: argparse.Namespace) -> None:
    from bot.settings import load_settings

    settings = load_settings()
    match args.command:
        case "practice":
            await _practice(settings, args.port, args.flood_limits)
        case "doctor":
            await _doctor(settings, Terminal(args.language or settings.owner_language), args.live)
        case "backup":
            from bot.storage.backup import backup

            print(await backup(settings, args.file))
        case "restore":
            from bot.storage.backup import restore

            print(await restore(settings, args.file, replace=args.replace))
        case _ if settings.bot_token:
            if sys.stdout.isatty():
                Terminal(settings.owner_language).say("terminal.serving")
            await _serve(settings)
        case "serve":
            raise OperatorError(
                f"BOT_TOKEN is not set. Run `{as_typed()} setup`, or try `{as_typed()} practice`."
            )
        case _:
            print(f"No BOT_TOKEN is set, so this is practice. To play on Telegram, run `{as_typed()} setup`.")
            await _practice(settings, None, flood_limits=False)


async def _serve(settings: "Settings") -> None:
    from bot.app import serve
    from bot.operations import logs

    logs.configure(settings)
    await serve(settings)


async def _practice(settings: "Settings", port: int | None, flood_limits: bool) -> None:
    from pydantic import SecretStr

    from bot.operations import logs
    from bot.practice import practice_server
    from bot.storage.embedded import embedded_redis

    logs.configure(settings)
    folder = settings.data_dir / "practice"
    if port is None:
        port = _PRACTICE_PORT if _is_free(_PRACTICE_PORT) else 0
    # Redis comes first: its lock keeps a second practice away from the saved chats as well.
    async with embedded_redis(folder) as redis_socket, practice_server(folder, port, flood_limits) as server:
        local = {
            "bot_token": SecretStr(server.token),
            "telegram_api_url": server.api_url,
            "redis_url": f"unix://{quote(redis_socket)}",
            "data_dir": folder,
            "send_rate_limits": flood_limits,
            "table_openers": frozenset(),
        }
        unset = dict.fromkeys(["telegram_proxy", "webhook_url", "metrics_port"])
        print(f"Open {server.page_url} to play. Ctrl+C stops the bot.")
        await _serve(settings.model_copy(update=local | unset))


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


async def _doctor(settings: "Settings", terminal: Terminal, live: bool) -> None:
    from bot.operations.doctor import examine

    failed = []
    async for level, subject, key, detail in examine(settings):
        name = terminal.text(f"checked.{subject}")
        # The live check has its own word on whether the bot runs.
        if not (live and subject == "Bot"):
            print(f"{level:<5}{name}: {terminal.text(f'doctor.{key}', detail=detail)}")
        if level == "FAIL":
            failed.append(name)
    if failed:
        raise terminal.error("doctor.not_ready", detail=", ".join(failed))
    if live:
        from bot.owner.live import check_live

        await check_live(settings, terminal)
