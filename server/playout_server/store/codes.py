"""Codes that a `hello` can bring. They come and go as their hashes."""

import time
from typing import Literal, NamedTuple

from playout.protocol.parts import RoleName
from playout_server.store.database import Database

Purpose = Literal["link", "sign-in", "invitation"]


class Code(NamedTuple):
    player: str | None
    """The one that it signs in as. An invitation has none."""
    expires: float | None
    purpose: Purpose
    role: RoleName | None = None
    """What an invitation makes of its holder."""
    uses: int | None = None
    """How many are left. None for any number."""


USABLE = "hash = $1 AND coalesce(expires > $2, TRUE) AND coalesce(uses > 0, TRUE)"


class Codes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, digest: bytes, code: Code) -> None:
        """It replaces the player's code of the same purpose."""
        outdated = (
            "DELETE FROM codes WHERE player = $1 AND purpose = $2 OR expires < $3 OR uses = 0"
        )
        async with self._database.transaction() as changes:
            await changes.rows(outdated, code.player, code.purpose, time.time())
            await changes.rows("INSERT INTO codes VALUES ($1, $2, $3, $4, $5, $6)", digest, *code)

    async def find(self, digest: bytes) -> Code | None:
        query = f"SELECT {', '.join(Code._fields)} FROM codes WHERE {USABLE}"
        rows = await self._database.rows(query, digest, time.time())
        return Code(*rows[0]) if rows else None

    async def use(self, digest: bytes) -> bool:
        """False if another has just had its last use."""
        use = f"UPDATE codes SET uses = uses - 1 WHERE {USABLE} RETURNING 1"
        return bool(await self._database.change(use, digest, time.time()))

    async def withdraw(self, player: str | None) -> None:
        """All of a player's codes, or else all invitations."""
        await self._database.change(
            "DELETE FROM codes WHERE coalesce(player, '') = $1", player or ""
        )
