"""Players, their names and roles, and the tokens of their devices."""

from typing import Any, NamedTuple

from playout.protocol.parts import RoleName
from playout_server.names import name_key, with_suffix
from playout_server.store.database import Conditions, Database, Transaction, containing

DELETED_NAME = "Deleted player"
PLAYERS_A_PAGE = 100


class Account(NamedTuple):
    player: str
    name: str
    kind: str
    asked: str = ""
    """The name that it asked for last. It got a suffix if that was another's."""
    role: RoleName = "player"
    status: str = "active"
    """Or `banned`, or `deleted`."""
    teacher: str | None = None
    """The player who made this one from a class list."""
    admitted: bool = False
    """It came by a code, and needs no key."""
    fixed_name: bool = False


COLUMNS = ["id", *Account._fields[1:]]
ACCOUNT = f"SELECT {', '.join(f'players.{column}' for column in COLUMNS)} FROM players"


class Accounts:
    """Tokens come and go as their hashes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def enrol(self, account: Account, token: bytes | None) -> Account:
        """A name that is another's comes back with a suffix."""
        insert = "INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)"
        async with self._database.transaction() as changes:
            await changes.rows(insert, *account)
            if token:
                await changes.rows("INSERT INTO tokens VALUES ($1, $2)", token, account.player)
            return await _give_name(changes, account.player, account.name)

    async def rename(self, player: str, name: str, *, forget: bool = False) -> Account:
        """Its earlier names stay its own, unless it is to `forget` them."""
        async with self._database.transaction() as changes:
            if forget:
                await changes.rows("DELETE FROM names WHERE player = $1", player)
            return await _give_name(changes, player, name)

    async def update(self, player: str, **fields: Any) -> None:
        """Any of an account's fields but its name."""
        changed = ", ".join(f"{name} = ${number}" for number, name in enumerate(fields, 2))
        update = f"UPDATE players SET {changed} WHERE id = $1"
        await self._database.change(update, player, *fields.values())

    async def erase(self, player: str) -> None:
        """All that is left is its random id, by which its opponents' matches still add up."""
        blank = """UPDATE players SET name = $2, asked = '', role = 'spectator', status = 'deleted',
            teacher = NULL WHERE id = $1"""
        async with self._database.transaction() as changes:
            await changes.rows(blank, player, DELETED_NAME)
            for table in ("names", "tokens", "codes", "usage"):
                await changes.rows(f"DELETE FROM {table} WHERE player = $1", player)

    async def holder_of(self, token: bytes) -> Account | None:
        return await self._find("JOIN tokens ON player = id WHERE hash = $1", token)

    async def named(self, name: str) -> Account | None:
        return await self._find("JOIN names ON player = id WHERE key = $1", name_key(name))

    async def with_id(self, player: str) -> Account | None:
        return await self._find("WHERE id = $1", player)

    async def find(self, who: str) -> Account | None:
        """By `@name`, or else by id, or by a bare name. A deleted player is nobody."""
        account = await self.with_id(who) or await self.named(who.removeprefix("@"))
        return account if account and account.status != "deleted" else None

    async def page(self, part: str, teacher: str | None, offset: int) -> list[Account]:
        """By name: those that have had a name with this part in it. One more than a page."""
        wanted = Conditions()
        wanted.add("status != 'deleted'")
        wanted.add("teacher = {}", teacher)
        named = "id IN (SELECT player FROM names WHERE key LIKE {} ESCAPE '!')"
        wanted.add(named, containing(name_key(part)) if part else None)
        order = f"ORDER BY lower(name), id LIMIT {PLAYERS_A_PAGE + 1} OFFSET {offset}"
        rows = await self._database.rows(f"{ACCOUNT} WHERE {wanted} {order}", *wanted.arguments)
        return [Account(*row) for row in rows]

    async def pupils(self, teacher: str) -> list[Account]:
        rows = await self._database.rows(f"{ACCOUNT} WHERE teacher = $1 ORDER BY name", teacher)
        return [Account(*row) for row in rows]

    async def names_of(self, player: str) -> list[str]:
        """All that it has had."""
        rows = await self._database.rows("SELECT name FROM names WHERE player = $1", player)
        return [name for (name,) in rows]

    async def devices(self, player: str) -> int:
        query = "SELECT count(*) FROM tokens WHERE player = $1"
        return int(await self._database.value(query, player))

    async def add_device(self, token: bytes, player: str) -> None:
        await self._database.change("INSERT INTO tokens VALUES ($1, $2)", token, player)

    async def sign_out(self, token: bytes) -> None:
        await self._database.change("DELETE FROM tokens WHERE hash = $1", token)

    async def sign_out_all(self, player: str, but: bytes = b"") -> None:
        """Its links end too. A sign-in code stays."""
        async with self._database.transaction() as changes:
            await changes.rows("DELETE FROM tokens WHERE player = $1 AND hash != $2", player, but)
            await changes.rows("DELETE FROM codes WHERE player = $1 AND purpose = 'link'", player)

    async def _find(self, condition: str, argument: object) -> Account | None:
        rows = await self._database.rows(f"{ACCOUNT} {condition}", argument)
        return Account(*rows[0]) if rows else None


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
