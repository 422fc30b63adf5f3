"""Matches from a server's history into a file."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from playout.client.connection import Connection
from playout.errors import PlayoutError, quoted
from playout.files import written_whole
from playout.protocol.replies import Exported, History, Snapshot
from playout.protocol.requests import Export, ListHistory, Watch
from playout.protocol.standings import ListTournaments, Tournaments
from playout.records import formats
from playout_clients.progress import note, progress_bar
from playout_clients.terminal.words import counted

FORMATS = {"pgn": "pgn", "jsonl": "json", "json": "json"}
"""What a user or a file's name calls a format, and what the protocol does."""


def choose_format(named: str | None, output: Path | None) -> str | None:
    if named is None:
        return FORMATS.get(output.suffix[1:].lower()) if output else None
    if named.lower() not in FORMATS:
        raise PlayoutError(f"There is no format {quoted(named)}; choose pgn or jsonl.")
    return FORMATS[named.lower()]


async def export(
    connection: Connection, what: str | None, file_format: str | None, output: Path | None
) -> None:
    """Writes a match, a tournament, or else all of the history that the format can hold."""
    games = await _select(connection, what)
    if file_format is None:
        file_format = "pgn" if all("pgn" in formats(game) for game in games.values()) else "json"
    if what is None:
        games = {match: game for match, game in games.items() if file_format in formats(game)}
    if not games:
        raise PlayoutError("There is no finished match to export.")
    with _destination(output) as file, progress_bar() as bar:
        for match in bar.track(games, description="matches"):
            exported = await connection.request(Export(match=match, format=file_format), Exported)
            file.write(exported.text.encode())
    if output:
        note(f"Wrote {counted(len(games), 'game')} to {output}.")


async def _select(connection: Connection, what: str | None) -> dict[str, str]:
    """Each match's id with its game, oldest first."""
    if what is not None:
        found = await connection.request(ListTournaments(tournament=what), Tournaments)
        if not found.tournaments:
            match = await connection.request(Watch(match=what), Snapshot)
            return {match.match: match.game}
    games: dict[str, str] = {}
    query = ListHistory(tournament=what, limit=100)
    while True:
        page = await connection.request(query, History)
        games |= {
            match.match: match.game
            for match in page.matches
            # A run calls off the games that it was stopped in, and plays them again.
            if match.outcome and (match.outcome.scores or what is None)
        }
        if page.next is None:
            return dict(reversed(games.items()))
        query = query.model_copy(update={"before": page.next})


@contextlib.contextmanager
def _destination(output: Path | None) -> Iterator[BinaryIO]:
    """A file that is there already is replaced only by a whole export."""
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():
        with output.open("wb") as device:
            yield device
    else:
        output = Path(os.path.realpath(output))  # A link stays one.
        if not output.parent.is_dir():
            raise PlayoutError(f"There is no folder {quoted(output.parent, 200)}.")
        with written_whole(output) as file:
            yield file
