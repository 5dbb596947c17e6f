"""Keeping the practice chats, their files and the waiting updates across restarts."""

import asyncio
import logging
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bot.errors import OperatorError
from bot.practice.model import Chat, File, Json, User
from bot.practice.updates import Pending
from bot.practice.world import World

log = logging.getLogger(__name__)


@dataclass
class Saved:
    users: dict[int, User]
    chats: dict[int, Chat]
    files: dict[str, File]
    commands: dict[str, list[Json]]
    pending: dict[int, Pending]


class Folder:
    def __init__(self, path: Path, world: World) -> None:
        self._path = path
        self._index = path / "chats.json"
        self._world = world
        self._written = b""
        self._due = False

    def load(self) -> None:
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            if not self._index.exists():
                return
            saved = msgspec.json.decode(self._index.read_bytes(), type=Saved)
            contents = {file_id: (self._path / file_id).read_bytes() for file_id in saved.files}
        except (msgspec.DecodeError, FileNotFoundError) as error:
            raise OperatorError(
                f"The practice chats in {self._path} are damaged ({error}). Delete the folder to start anew."
            ) from None
        except OSError as error:
            raise OperatorError(
                f"Cannot keep the practice chats in {self._path}: {error.strerror}. "
                "Set DATA_DIR to a folder that you can write to."
            ) from None
        world = self._world
        world.users = saved.users | world.users
        world.chats, world.files, world.contents = saved.chats, saved.files, contents
        world.commands, world.updates.pending = saved.commands, saved.pending
        if saved.pending:
            world.updates.next_id = max(saved.pending) + 1

    def save_soon(self) -> None:
        """One request changes several things; write once, as soon as it is done."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self.save)

    def save(self) -> None:
        self._due = False
        world = self._world
        saved = Saved(world.users, world.chats, world.files, world.commands, world.updates.pending)
        if (encoded := msgspec.json.encode(saved)) == self._written:
            return
        try:
            for file_id, content in world.contents.items():
                if not (self._path / file_id).exists():
                    self._replace(self._path / file_id, content)
            self._replace(self._index, encoded)
            self._written = encoded
        except OSError as error:
            log.error("Cannot save the practice chats in %s: %s.", self._path, error.strerror)

    def _replace(self, path: Path, content: bytes) -> None:
        draft = self._path / "draft"
        draft.write_bytes(content)
        draft.replace(path)
