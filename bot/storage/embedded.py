"""The Redis server that the bot runs for itself when REDIS_URL is not set."""

import asyncio
import fcntl
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

from bot.errors import OperatorError

log = logging.getLogger(__name__)

_SOCKET = "redis.sock"
_SOCKET_PATH_LIMIT = 100  # bytes: macOS allows 104, Linux 108
_OWN_FILES = Path("/proc/self/fd")
_LOCK_PATIENCE = 3.0
_STOP_PATIENCE = 5.0
# Redis exits rather than acknowledge a write that is not on disk.
_DISK_FAULT = re.compile("AOF write error|fsync error|No space left")
_CONFIG = {
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Plain commands are the one format that Redis 7.0 and Valkey both read.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "loglevel": "warning",
}
# The shell becomes the server, leaving a watcher on a pipe whose other end only the bot holds. However the
# bot ends, the pipe closes and the watcher kills their process group. Every write is on disk by then.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


@asynccontextmanager
async def embedded_redis(data_dir: Path, *, share: bool = False) -> AsyncIterator[str]:
    """Keep a server running on `data_dir` and give the path of its socket.

    With `share`, a server that another process already runs there will do.
    """
    folder = data_dir / "redis"
    with ExitStack() as stack:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.chmod(0o700)
            lock = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, lock)
            socket = stack.enter_context(_socket_path(folder))
            ours = await _take(lock, folder, socket if share else None)
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise OperatorError(
                f"Cannot keep data in {data_dir}: {cause}. Set DATA_DIR to a folder that you can write to."
            ) from None
        if not ours:
            yield socket
            return
        server = _Server(folder, socket, lock)
        try:
            await server.start()
            keeper = asyncio.create_task(server.keep_running())
            try:
                yield socket
            finally:
                keeper.cancel()
                await asyncio.wait([keeper])
        finally:
            await server.stop()


class _Server:
    def __init__(self, folder: Path, socket: str, lock: int) -> None:
        self._folder = folder
        self._socket = socket
        self._lock = lock
        self._process: subprocess.Popen[bytes] | None = None
        self._ended: asyncio.Future[str] | None = None
        self._tether: int | None = None

    async def start(self) -> None:
        """Return once the server has loaded its data."""
        options = [word for name, value in _CONFIG.items() for word in (f"--{name}", value)]
        command = ["/bin/sh", "-c", _TETHER, "sh", _find_server(), *options]
        watched, self._tether = os.pipe()
        try:
            # uvloop's own subprocess would leave the watcher holding the output, hiding the server's end.
            self._process = subprocess.Popen(
                command,
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},  # Redis refuses to start in a locale that is not installed
                stdin=watched,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[self._lock],  # the folder stays locked until the server too is gone
                start_new_session=True,  # Ctrl+C must stop the bot first
                umask=0o077,
            )
        except OSError as error:
            raise OperatorError(f"Cannot start Redis in {self._folder}: {error.strerror}.") from None
        finally:
            os.close(watched)
        self._ended = asyncio.get_running_loop().run_in_executor(None, _last_words, self._process)
        while await _ping(self._socket) != b"+PONG\r\n":
            if self._ended.done():
                raise OperatorError(f"Redis cannot start in {self._folder}: {self._ended.result()}")
            await asyncio.sleep(0.02)

    async def keep_running(self) -> None:
        while self._ended:
            # Its own words are not logged: a crash report quotes stored data.
            if _DISK_FAULT.search(await asyncio.shield(self._ended)):
                log.error("The disk under DATA_DIR is full or failing. Moves wait until there is room")
                pause = 1.0
            else:
                log.error("Redis stopped; starting it again")
                pause = 0.1
            while True:
                await self.stop()
                await asyncio.sleep(pause)
                try:
                    await self.start()
                    break
                except OperatorError as error:
                    log.error("Redis is still down", extra={"cause": str(error)})
                    pause = min(pause * 2, 10)

    async def stop(self) -> None:
        try:
            if self._process and self._ended:
                self._process.terminate()
                await asyncio.wait([self._ended], timeout=_STOP_PATIENCE)
        finally:
            if self._tether is not None:
                os.close(self._tether)
                self._tether = None
        if self._ended:
            await asyncio.wait([self._ended])


def _last_words(process: subprocess.Popen[bytes]) -> str:
    """Wait for the server to end, draining its output."""
    assert process.stdout
    with process:
        lines = deque(process.stdout, maxlen=2)
    words = (line.decode(errors="replace").split(" # ", 1)[-1].strip() for line in lines)
    return " ".join(words) or f"exit code {process.returncode}"


def _find_server() -> str:
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return str(Path(program).absolute())
    install = "brew install redis" if sys.platform == "darwin" else "sudo apt install redis-server"
    raise OperatorError(f"No redis-server or valkey-server is on PATH. Run `{install}`, or set REDIS_URL.")


async def _take(lock: int, folder: Path, shared_socket: str | None) -> bool:
    """Lock the folder, or return False if its holder's server answers at `shared_socket`."""
    # The server of a bot that was just killed needs a moment to let go.
    clock = asyncio.get_running_loop().time
    deadline = clock() + _LOCK_PATIENCE
    while clock() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if shared_socket and await _ping(shared_socket):
            return False
        await asyncio.sleep(0.05)
    raise OperatorError(
        f"Another uchast is already using {folder.parent}. Stop it, or give this one another DATA_DIR."
    )


async def _ping(socket: str) -> bytes:
    try:
        reader, writer = await asyncio.open_unix_connection(socket)
        try:
            writer.write(b"PING\r\n")
            return await reader.readline()
        finally:
            writer.close()
    except OSError:
        return b""


@contextmanager
def _socket_path(folder: Path) -> Iterator[str]:
    """The socket always lives in the private folder; a long path to it is replaced by a short cut."""
    if len(os.fsencode(folder / _SOCKET)) <= _SOCKET_PATH_LIMIT:
        yield str(folder / _SOCKET)
    elif _OWN_FILES.is_dir():
        handle = os.open(folder, os.O_RDONLY)
        try:
            yield str(_OWN_FILES / str(handle) / _SOCKET)
        finally:
            os.close(handle)
    else:
        with tempfile.TemporaryDirectory(prefix="uchast-", dir="/tmp") as short:
            Path(short, "redis").symlink_to(folder.absolute())
            yield str(Path(short, "redis", _SOCKET))
