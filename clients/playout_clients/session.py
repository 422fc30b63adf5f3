"""A command's time with a server: its connections, and the processes that it had to start."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from playout.bot_kinds import check_spec, spec_files
from playout.client.connection import Answer, Connection, DisconnectedError
from playout.client.hosting import require_hosted
from playout.errors import PlayoutError
from playout.folders import DataFolder, read_secret
from playout.game import Game
from playout.games import file_references
from playout.protocol.base import PROTOCOL, Message
from playout.protocol.replies import Lobby
from playout.protocol.requests import MAX_NAME_LENGTH, Hello, ListLobby
from playout.spec import HOUSE_KINDS
from playout_clients.local.addresses import claim_player, folder_served_at
from playout_clients.local.bots import BotProcess
from playout_clients.local.house_secret import as_operator
from playout_clients.local.server import LocalServer
from playout_clients.local.supervision import Entry

TRIES = 20
"""At reaching the data folder's server, which may be stopping or starting just then."""


class Credentials(NamedTuple):
    name: str
    operator: bool = False
    """It is the operator's only on a server whose data folder is this user's."""
    secret_file: Path | None = None
    """Or whose house secret this file holds."""
    code: str | None = None


ONLOOKER = Credentials("playout")


class Session:
    url: str
    is_remote: bool
    """Whether the server was named by its address, rather than found on the data folder."""

    def __init__(self, data: DataFolder, key: str | None, stack: contextlib.AsyncExitStack) -> None:
        self.data = data
        self.key = key
        self.stack = stack
        self._local = LocalServer(data, key)
        self._seated: dict[tuple[str, str], str] = {}

    async def open(self, url: str | None, credentials: Credentials = ONLOOKER) -> None:
        """Connects as an onlooker, which also keeps a server that runs on demand running.

        The server must host each game that this process has loaded from a file.
        """
        self.is_remote = url is not None
        self.stack.push_async_callback(self._local.release)
        for tries_left in reversed(range(TRIES)):
            self.url = url or await self._local.reach()
            try:
                self.onlooker = await self._sign_in(credentials)
                await require_hosted(self.onlooker, file_references())
                return
            except DisconnectedError:
                if url or not tries_left:
                    raise
                await asyncio.sleep(0.1)

    async def watch_server(self) -> NoReturn:
        """Raises once the data folder's server is gone, since only a new session starts another."""
        if self.is_remote:
            await asyncio.Future()
        await self._local.wait_gone(self.url)
        raise DisconnectedError(f"The server on {self.data.path} is gone.")

    async def ask(self, request: Message, expected: type[Answer]) -> Answer:
        return await self.onlooker.request(request, expected)

    async def connect(self, name: str, *, operator: bool = False) -> Connection:
        return await self._sign_in(Credentials(name, operator))

    async def _sign_in(self, credentials: Credentials) -> Connection:
        """A person's connection, which lasts as long as the session."""
        name, operator, secret_file, code = credentials
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise PlayoutError(f"A name has 1 to {MAX_NAME_LENGTH} characters.")
        hello = Hello(protocol=PROTOCOL, name=name, kind="human", key=self.key, code=code)
        hello.operator_secret = read_secret(secret_file) if secret_file else None
        folder = folder_served_at(self.url, self.data) if operator and not secret_file else None
        signed = partial(as_operator, folder, self.url)
        async with contextlib.AsyncExitStack() as stack:
            tokens = stack.enter_context(claim_player(self.url, name, self.data))
            connection = await stack.enter_async_context(
                Connection(self.url, hello, tokens, before_hello=signed)
            )
            self.stack.push_async_exit(stack.pop_all())
        return connection

    async def seat_bot(self, spec: str, position: Game) -> str:
        """What seats this bot in `create`: a house bot if one can play it, or else our own."""
        if spec.startswith("@"):
            return spec
        if await self.house_plays(spec, position.id):
            return spec
        if (spec, position.id) not in self._seated:
            self._seated[spec, position.id] = await self.start_bot(spec, position.id, 1, Entry())
        return self._seated[spec, position.id]

    async def house_plays(self, spec: str, game: str) -> bool:
        if (checked := check_spec(spec)).kind not in HOUSE_KINDS or spec_files(checked):
            return False
        lobby = await self.ask(ListLobby(), Lobby)
        return any(bot.house and game in bot.games for bot in lobby.bots)

    async def start_bot(self, spec: str, game: str, matches: int, entry: Entry) -> str:
        """Starts a bot process for so many matches at a time. Returns its `@name` when ready."""
        arguments = {
            "--url": self.url,
            "--data": self.data.path,
            "--game": file_references().get(game, game),
            "--entry": json.dumps(entry.model_dump()),
            "--searches": matches,
            # A finished match's seat may still be tidying up when the next is offered.
            "--seats": 2 * matches + 2,
        }
        flags = [f"{flag}={value}" for flag, value in arguments.items()]
        process = await self.stack.enter_async_context(BotProcess([*flags, "--", spec], self.key))
        return f"@{await process.ready()}"


@contextlib.asynccontextmanager
async def open_session(
    url: str | None, data: Path | None, key: str | None = None, credentials: Credentials = ONLOOKER
) -> AsyncIterator[Session]:
    """Uses the server at `url`, or the one on the data folder, which is started if need be."""
    async with contextlib.AsyncExitStack() as stack:
        session = Session(DataFolder.at(data), key, stack)
        await session.open(url, credentials)
        yield session
