"""The SQL of ratings and tournaments."""

import sqlite3
from collections.abc import Collection, Sequence

from playout_server.store.interface import Skill


def read_skills(database: sqlite3.Connection, keys: Collection[tuple[str, str]]) -> list[Skill]:
    query = "SELECT * FROM skills WHERE game = ? AND subject = ?"
    return [Skill(*row) for key in keys for row in database.execute(query, key)]


def best_skills(database: sqlite3.Connection, game: str, limit: int) -> list[Skill]:
    query = """SELECT * FROM skills WHERE game = ? AND kind != 'puzzle'
        ORDER BY mu - 2 * sigma DESC LIMIT ?"""
    return [Skill(*row) for row in database.execute(query, (game, limit))]


def save_skills(database: sqlite3.Connection, skills: Sequence[Skill]) -> None:
    database.executemany("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, ?)", skills)


def save_tournament(
    database: sqlite3.Connection, tournament: str, organiser: str, updated: float, frame: bytes
) -> bool:
    statement = """INSERT INTO tournaments VALUES (?1, ?2, ?3, CAST(?4 AS TEXT)) ON CONFLICT (id)
        DO UPDATE SET updated = ?3, frame = excluded.frame WHERE organiser = ?2"""
    return database.execute(statement, (tournament, organiser, updated, frame)).rowcount == 1
