"""A file of games from a client that cannot read it itself, such as the web page."""

import re
import tempfile
from collections.abc import AsyncGenerator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePath

from playout.archives import inner_name
from playout.entries import Entry, naming_errors
from playout.errors import PlayoutError, quoted
from playout.files import too_large
from playout.protocol.replies import Ok
from playout.protocol.uploads import FileImported, Upload, UploadFile
from playout.records.collection import open_collection, readers_of
from playout_server.live.games import GameRegistry
from playout_server.live.players import Caller
from playout_server.live.workers import LONG_MATCH, Workers
from playout_server.messaging import InParts, Reply
from playout_server.services.importing import ImportService
from playout_server.settings import Limits
from playout_server.store.errors import StorageError

FILES_AT_ONCE = 32
GAMES_A_FRAME = 10
FATAL = ("over_quota", "shutting_down", "not_allowed", StorageError.code)
"""Refusals that the next game would meet too."""


@dataclass
class FileImportService:
    importing: ImportService
    games: GameRegistry
    workers: Workers
    limits: Limits
    _arriving: dict[Caller, bytearray] = field(default_factory=dict, init=False)

    async def upload(self, caller: Caller, request: UploadFile) -> Reply | InParts:
        content = self._arriving.pop(caller, bytearray())[: request.offset]
        if len(content) != request.offset:
            raise PlayoutError("A part of the file is missing; send it again.", "bad_file")
        content += request.data
        if len(content) > self.limits.import_bytes:
            raise PlayoutError(str(too_large(request.name, self.limits.import_bytes)), "bad_file")
        if not request.more:
            return InParts(self._import(caller, request.name, content))
        if len(self._arriving) >= FILES_AT_ONCE:
            raise PlayoutError("Too many files are arriving; try again soon.", "rate_limited")
        if caller.active:
            self._arriving[caller] = content
        return Ok()

    def forget(self, caller: Caller) -> None:
        self._arriving.pop(caller, None)

    async def _import(
        self, caller: Caller, name: str, content: bytearray
    ) -> AsyncGenerator[FileImported, None]:
        with tempfile.TemporaryDirectory(prefix="playout-") as folder, ExitStack() as stack:
            path = Path(folder, f"file{_suffixes(name)}")
            try:
                entries = await self.workers.run(LONG_MATCH + 1, self._open, stack, path, content)
                while caller.connection.open and (news := await self._take(caller, entries)):
                    yield news
            except PlayoutError as error:
                raise PlayoutError(_renamed(error, name), error.code) from None
        yield FileImported(matches=[], errors=[])

    def _open(self, stack: ExitStack, path: Path, content: bytearray) -> Iterator[Entry[Upload]]:
        path.write_bytes(content)
        readers = readers_of(self.games.games.values())
        return stack.enter_context(open_collection(path, readers, self.limits.import_bytes))

    async def _take(self, caller: Caller, entries: Iterator[Entry[Upload]]) -> FileImported | None:
        news = FileImported(matches=[], errors=[], more=True)
        some = await self.workers.run(LONG_MATCH + 1, lambda: list(islice(entries, GAMES_A_FRAME)))
        for entry in some:
            try:
                with naming_errors(entry.title):
                    upload = await self.workers.run(LONG_MATCH + 1, entry.read)
                    news.matches.append((await self.importing.upload(caller, upload)).match)
            except PlayoutError as error:
                if error.code in FATAL:
                    raise
                news.errors.append(str(error))
        return news if some else None


def _suffixes(name: str) -> str:
    """They say how a file is packed, and its format. No more of a client's name becomes a path."""
    outer = PurePath(name)
    suffixes = dict.fromkeys([inner_name(outer).suffix, outer.suffix])
    return "".join(each for each in suffixes if each.isascii() and each[1:].isalnum())[:32]


def _renamed(error: PlayoutError, name: str) -> str:
    """The message, with the client's name for the file in place of our temporary ones."""
    return re.sub(r"'[^']*[/\\]playout-[^']*'", lambda _: quoted(name), str(error))
