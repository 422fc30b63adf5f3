"""Dropping old trees, or old matches among bots. Nothing calls this but the operator."""

import asyncio
from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json, to_json

from playout_server.store.database import Database, Transaction
from playout_server.store.packing import pack_search, unpack_search

OLD = """SELECT results.match, place FROM results
    WHERE EXISTS (SELECT 1 FROM sides WHERE sides.place = results.place AND created < $1)"""
AMONG_BOTS = """AND NOT rated AND tournament IS NULL AND NOT EXISTS (
    SELECT 1 FROM sides LEFT JOIN players ON id = player
    WHERE sides.place = results.place AND (kind IS NULL OR kind != 'bot')
)"""
"""Ratings and standings are worked out from their matches, which therefore stay."""
REFUND = """UPDATE usage SET bytes = CASE WHEN bytes > $2 THEN bytes - $2 ELSE 0 END
    WHERE player = $1"""

Old = tuple[int, int]
"""A finished match's number, and its place."""


class Pruning:
    """Each method drops a few matches' worth, or with `trial` only counts. It returns the count of
    matches that lose anything, and their bytes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def old_matches(self, before: float, *, among_bots: bool) -> list[Old]:
        query = f"{OLD} {AMONG_BOTS * among_bots} ORDER BY place"
        return [(number, place) for number, place in await self._database.rows(query, before)]

    async def imports_of(self, player: str) -> list[Old]:
        query = """SELECT number, place FROM matches JOIN results ON match = number
            WHERE terms LIKE $1 AND terms LIKE '%"imported":true%'"""
        rows = await self._database.rows(query, f'%"creator":"{player}"%')
        return [(number, place) for number, place in rows]

    async def drop_trees(self, matches: Sequence[Old], *, trial: bool) -> tuple[int, int]:
        query = "SELECT cursor, stats FROM events JOIN searches USING (cursor) WHERE match = $1"
        updates, saved = [], {}
        for number, _ in matches:
            if smaller := await asyncio.to_thread(
                _felled, await self._database.rows(query, number)
            ):
                updates += [(cursor, stats) for cursor, stats, _ in smaller]
                saved[number] = sum(less for *_, less in smaller)
        if updates and not trial:
            async with self._database.transaction() as changes:
                await changes.run_many("UPDATE searches SET stats = $2 WHERE cursor = $1", updates)
                await _refund(changes, saved)
        return len(saved), sum(saved.values())

    async def drop_matches(self, matches: Sequence[Old], *, trial: bool) -> tuple[int, int]:
        query = f"""SELECT sum(length({self._database.bytes_of.format("frame")}))
            + coalesce(sum(length(stats)), 0)
            + (SELECT length(snapshot) FROM results WHERE match = $1)
            FROM events LEFT JOIN searches USING (cursor) WHERE match = $1"""
        sizes = {
            number: int(await self._database.value(query, number) or 0) for number, _ in matches
        }
        if matches and not trial:
            async with self._database.transaction() as changes:
                await _refund(changes, sizes)
                await _delete(changes, matches)
        return len(sizes), sum(sizes.values())


def _felled(searches: list[Any]) -> list[tuple[int, bytes, int]]:
    """Each search that had a tree: its cursor, what is left of it, and the bytes saved."""
    smaller = []
    for cursor, packed in searches:
        if b'"tree":' in (text := unpack_search(packed)) and (stats := from_json(text)).pop(
            "tree", 0
        ):
            left = pack_search(to_json(stats))
            smaller.append((cursor, left, len(packed) - len(left)))
    return smaller


async def _refund(changes: Transaction, saved: dict[int, int]) -> None:
    for number, size in saved.items():
        if terms := await changes.value("SELECT terms FROM matches WHERE number = $1", number):
            await changes.rows(REFUND, from_json(terms)["creator"], size)


async def _delete(changes: Transaction, matches: Sequence[Old]) -> None:
    numbers, places = (",".join(map(str, column)) for column in zip(*matches, strict=True))
    logged, last = f"events WHERE match IN ({numbers})", max(place for _, place in matches)
    for statement in (
        f"UPDATE server SET cursor = {last} WHERE cursor < {last}",
        f"DELETE FROM searches WHERE cursor IN (SELECT cursor FROM {logged})",
        f"DELETE FROM {logged}",
        f"DELETE FROM reviews WHERE match IN (SELECT id FROM matches WHERE number IN ({numbers}))",
        f"DELETE FROM played WHERE place IN ({places})",
        f"DELETE FROM sides WHERE place IN ({places})",
        f"DELETE FROM results WHERE place IN ({places})",
        f"DELETE FROM matches WHERE number IN ({numbers})",
    ):
        await changes.rows(statement)
