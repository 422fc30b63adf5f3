"""The steps from an empty database, or from that of any release, to today's."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from playout.protocol.replies import Snapshot
from playout_server.store.packing import Packer, text_unless_packed, unpack_match
from playout_server.store.sides import sides_of
from playout_server.store.sqlite.integrity import is_json

log = logging.getLogger(__name__)

T = TypeVar("T")
Migration = Callable[[sqlite3.Connection], None]

REPORT_SECONDS = 1
MATCHES_A_COMMIT = 100


def _reporting(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    due = time.monotonic() + REPORT_SECONDS
    for done, item in enumerate(items):
        if time.monotonic() > due:
            log.info("Upgrading the database: %s of %s %s", f"{done:,}", f"{total:,}", what)
            due = time.monotonic() + REPORT_SECONDS
        yield item


def _list_sides(database: sqlite3.Connection) -> None:
    (total,) = database.execute("SELECT count(*) FROM results").fetchone()
    results = database.execute("SELECT place, CAST(snapshot AS BLOB) FROM results")
    for place, snapshot in _reporting(results, total, "results listed"):
        with suppress(ValidationError):  # A damaged result stays as it is.
            sides = [(place, *side) for side in sides_of(Snapshot.model_validate_json(snapshot))]
            database.executemany("INSERT INTO sides VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", sides)


def _compact_events(database: sqlite3.Connection) -> None:
    """It commits as it goes. A match can be read in either form, so a kill loses nothing."""
    matches = [match for (match,) in database.execute("SELECT match FROM uncompacted")]
    for done, match in enumerate(_reporting(matches, len(matches), "matches compacted"), 1):
        _compact(database, match)
        database.execute("DELETE FROM uncompacted WHERE match = ?", (match,))
        if done % MATCHES_A_COMMIT == 0:
            database.executescript("BEGIN IMMEDIATE")
    database.commit()
    if database.execute("SELECT 1 FROM searches").fetchone():
        log.info("Upgrading the database: giving the space back")
        with suppress(sqlite3.OperationalError):  # It needs room for a copy, and can be done later.
            database.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def _compact(database: sqlite3.Connection, match: int) -> None:
    query = "SELECT cursor, seq, CAST(frame AS BLOB) FROM events WHERE match = ? ORDER BY seq"
    rows, packer = database.execute(query, (match,)).fetchall(), Packer()
    events = list(unpack_match(stored for *_, stored in rows))
    if not all(map(is_json, events)):
        return  # A damaged match stays as it is.
    for (cursor, seq, stored), event in zip(rows, events, strict=True):
        frame, search = packer.pack("", seq, event)
        if frame != stored:
            value = text_unless_packed(frame)
            database.execute("UPDATE events SET frame = ? WHERE cursor = ?", (value, cursor))
        if search:
            database.execute("INSERT INTO searches VALUES (?, ?)", (cursor, search))


MIGRATIONS: list[str | Migration] = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        token_hash BLOB NOT NULL UNIQUE,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        asked TEXT NOT NULL
    );
    -- Every name that a player has had stays its own. `suffix` is 1 where none was needed.
    CREATE TABLE names (
        key TEXT PRIMARY KEY,
        player TEXT NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        asked_key TEXT NOT NULL,
        suffix INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX names_by_suffix ON names (asked_key, suffix);
    CREATE INDEX names_by_player ON names (player, asked_key);

    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        unlisted INTEGER NOT NULL,
        terms TEXT NOT NULL
    );
    CREATE TABLE unfinished (match INTEGER PRIMARY KEY REFERENCES matches);

    CREATE TABLE events (
        cursor INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        seq INTEGER NOT NULL,
        frame TEXT NOT NULL,
        UNIQUE (match, seq)
    );

    -- `place` is the cursor of the match's last event.
    CREATE TABLE results (
        place INTEGER PRIMARY KEY,
        match INTEGER NOT NULL UNIQUE REFERENCES matches,
        game TEXT NOT NULL,
        unlisted INTEGER NOT NULL,
        rated INTEGER NOT NULL,
        tournament TEXT,
        snapshot TEXT NOT NULL
    );
    CREATE INDEX results_by_game ON results (game, place) WHERE NOT unlisted;
    CREATE INDEX rated_results ON results (place) WHERE rated;
    CREATE INDEX results_by_tournament ON results (tournament, place) WHERE tournament NOT NULL;
    CREATE TABLE played (
        player TEXT NOT NULL REFERENCES players,
        place INTEGER NOT NULL REFERENCES results,
        PRIMARY KEY (player, place)
    ) WITHOUT ROWID;

    -- Worked out from `results`: deleting every row has them worked out again at the next start.
    CREATE TABLE skills (
        game TEXT NOT NULL,
        subject TEXT NOT NULL,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        place INTEGER NOT NULL,
        PRIMARY KEY (game, subject)
    ) WITHOUT ROWID;
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        organiser TEXT NOT NULL REFERENCES players,
        updated REAL NOT NULL,
        frame TEXT NOT NULL
    );
    CREATE INDEX tournaments_by_time ON tournaments (updated);
    """,
    """
    -- One row. Where there are players, every copy of this database arrives at the same id.
    CREATE TABLE server (id TEXT NOT NULL);
    INSERT INTO server VALUES (
        coalesce((SELECT id FROM players ORDER BY rowid LIMIT 1), lower(hex(randomblob(8))))
    );
    """,
    """
    -- From this version on, `events.frame` may be packed. Finished matches are counted here,
    -- against the player who created or imported them.
    CREATE TABLE usage (player TEXT PRIMARY KEY, bytes INTEGER NOT NULL) WITHOUT ROWID;
    """,
    """
    -- All spellings of a house bot's spec now share a rating, so ratings are worked out again.
    DELETE FROM skills;
    """,
    """
    -- A player has a token for each device, and a code brings one more.
    CREATE TABLE tokens (hash BLOB PRIMARY KEY, player TEXT NOT NULL REFERENCES players);
    CREATE INDEX tokens_by_player ON tokens (player);
    INSERT INTO tokens SELECT token_hash, id FROM players;
    CREATE TABLE accounts (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        asked TEXT NOT NULL
    );
    INSERT INTO accounts SELECT id, name, kind, asked FROM players ORDER BY rowid;
    DROP TABLE players;
    ALTER TABLE accounts RENAME TO players;
    CREATE TABLE codes (hash BLOB PRIMARY KEY, player TEXT REFERENCES players, expires REAL);

    CREATE TABLE reviews (
        match TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        made REAL NOT NULL,
        frame TEXT NOT NULL
    );
    CREATE INDEX reviews_by_player ON reviews (player, made);

    CREATE TABLE rating_points (
        subject TEXT NOT NULL,
        game TEXT NOT NULL,
        games INTEGER NOT NULL,
        created REAL NOT NULL,
        mu REAL NOT NULL,
        PRIMARY KEY (subject, game, games)
    ) WITHOUT ROWID;
    DELETE FROM skills;
    CREATE INDEX skills_by_subject ON skills (subject);

    -- Narrow rows, so that any filter of the history can afford to read them all.
    CREATE TABLE sides (
        place INTEGER NOT NULL REFERENCES results,
        seat TEXT NOT NULL,
        player TEXT NOT NULL,
        subject TEXT NOT NULL,
        folded_name TEXT NOT NULL,
        score REAL,
        result TEXT,
        game TEXT NOT NULL,
        unlisted INTEGER NOT NULL,
        rated INTEGER NOT NULL,
        in_tournament INTEGER NOT NULL,
        created REAL NOT NULL,
        PRIMARY KEY (place, seat)
    ) WITHOUT ROWID;
    CREATE INDEX sides_by_subject ON sides (subject, place);
    DROP INDEX results_by_game;
    """,
    _list_sides,
    """
    -- `teacher` made the account from a class list. `admitted` spares it the server's key.
    ALTER TABLE players ADD role TEXT NOT NULL DEFAULT 'player';
    ALTER TABLE players ADD status TEXT NOT NULL DEFAULT 'active';
    ALTER TABLE players ADD teacher TEXT;
    ALTER TABLE players ADD admitted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD fixed_name INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE codes ADD purpose TEXT NOT NULL DEFAULT 'link';
    ALTER TABLE codes ADD role TEXT;
    ALTER TABLE codes ADD uses INTEGER DEFAULT 1;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE acts (
        number INTEGER PRIMARY KEY,
        at REAL NOT NULL,
        actor TEXT NOT NULL,
        action TEXT NOT NULL,
        player TEXT,
        detail TEXT NOT NULL
    );

    -- A tournament that the server runs has a plan, entrants, and the tables that it has drawn.
    ALTER TABLE tournaments ADD plan TEXT;
    ALTER TABLE tournaments ADD status TEXT;
    CREATE TABLE entrants (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        who TEXT NOT NULL,
        withdrawn INTEGER NOT NULL,
        PRIMARY KEY (tournament, who)
    );
    CREATE TABLE pairings (
        tournament TEXT NOT NULL REFERENCES tournaments,
        number INTEGER NOT NULL,
        round INTEGER NOT NULL,
        entrants TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    );

    -- An entry that holds a clock is no numbered event. Its `seq` is its cursor, negated.
    ALTER TABLE events ADD at REAL;
    CREATE TABLE searches (cursor INTEGER PRIMARY KEY REFERENCES events, stats BLOB NOT NULL);
    -- The newest cursor that there has been, which pruning may take from `events`.
    ALTER TABLE server ADD cursor INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE uncompacted (match INTEGER PRIMARY KEY);
    INSERT INTO uncompacted SELECT number FROM matches;
    """,
    _compact_events,
    "DROP TABLE uncompacted",
]
"""Step n takes the schema from version n to n + 1. Append; never edit one that has shipped."""
