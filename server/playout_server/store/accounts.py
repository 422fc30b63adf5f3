"""Players, their names, the tokens of their devices, and the codes that bring more devices."""

import time
from typing import NamedTuple

from playout_server.names import name_key, with_suffix
from playout_server.store.database import Database, Transaction


class Account(NamedTuple):
    player: str
    name: str
    kind: str
    asked: str = ""
    """The name that it asked for last. It got a suffix if that was another's."""


ACCOUNT = "SELECT players.id, players.name, players.kind, players.asked FROM players"


class Accounts:
    """Tokens and codes come and go as their hashes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def enrol(self, token: bytes, player: str, name: str, kind: str) -> Account:
        async with self._database.transaction() as changes:
            insert = "INSERT INTO players (id, name, kind, asked) VALUES ($1, '', $2, '')"
            await changes.rows(insert, player, kind)
            await _add_device(changes, token, player)
            return await _give_name(changes, player, name)

    async def rename(self, player: str, name: str) -> Account:
        async with self._database.transaction() as changes:
            return await _give_name(changes, player, name)

    async def holder_of(self, token: bytes) -> Account | None:
        return await self._find("JOIN tokens ON player = id WHERE hash = $1", token)

    async def named(self, name: str) -> Account | None:
        return await self._find("JOIN names ON player = id WHERE key = $1", name_key(name))

    async def with_id(self, player: str) -> Account | None:
        return await self._find("WHERE id = $1", player)

    async def devices(self, player: str) -> int:
        query = "SELECT count(*) FROM tokens WHERE player = $1"
        return int(await self._database.value(query, player))

    async def add_link(self, code: bytes, player: str, expires: float) -> None:
        async with self._database.transaction() as changes:
            outdated = "DELETE FROM codes WHERE player = $1 OR expires < $2"
            await changes.rows(outdated, player, time.time())
            await changes.rows("INSERT INTO codes VALUES ($1, $2, $3)", code, player, expires)

    async def redeem(self, code: bytes, token: bytes) -> Account | None:
        """Uses a code up, and lets the token stand for its player."""
        async with self._database.transaction() as changes:
            use = "DELETE FROM codes WHERE hash = $1 AND expires > $2 RETURNING player"
            if player := await changes.value(use, code, time.time()):
                await _add_device(changes, token, player)
        return await self.holder_of(token)

    async def sign_out(self, token: bytes) -> None:
        await self._database.change("DELETE FROM tokens WHERE hash = $1", token)

    async def sign_out_all(self, player: str, but: bytes = b"") -> None:
        async with self._database.transaction() as changes:
            await changes.rows("DELETE FROM tokens WHERE player = $1 AND hash != $2", player, but)
            await changes.rows("DELETE FROM codes WHERE player = $1", player)

    async def _find(self, condition: str, argument: object) -> Account | None:
        rows = await self._database.rows(f"{ACCOUNT} {condition}", argument)
        return Account(*rows[0]) if rows else None


async def _add_device(changes: Transaction, token: bytes, player: str) -> None:
    await changes.rows("INSERT INTO tokens VALUES ($1, $2)", token, player)


async def _give_name(changes: Transaction, player: str, asked: str) -> Account:
    name = await _claim_name(changes, player, asked)
    await changes.rows(
        "UPDATE players SET name = $2, asked = $3 WHERE id = $1", player, name, asked
    )
    return Account(*(await changes.rows(f"{ACCOUNT} WHERE id = $1", player))[0])


async def _claim_name(changes: Transaction, player: str, asked: str) -> str:
    key = name_key(asked)
    owned = "SELECT key, name FROM names WHERE player = $1 AND (key = $2 OR asked_key = $2)"
    for held, name in await changes.rows(owned, player, key):
        return asked if held == key else str(name)
    highest = "SELECT coalesce(max(suffix), 0) FROM names WHERE asked_key = $1"
    claim = "INSERT INTO names VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING key"
    suffix = await changes.value(highest, key)
    while True:
        suffix += 1
        name = with_suffix(asked, suffix)
        if await changes.rows(claim, name_key(name), player, name, key, suffix):
            return name
