"""The review of a match on a server: the house's, which is stored, or else one made here."""

import asyncio
import contextlib

from playout.client.connection import Connection
from playout.errors import PlayoutError
from playout.protocol.replies import Exported
from playout.protocol.requests import Export
from playout.protocol.reviews import Review, Reviewed, Reviewing
from playout.records import Record
from playout_clients.files.answers import answers
from playout_clients.progress import progress_bar


async def fetch_match(connection: Connection, match: str, *, by_house: bool) -> tuple[Record, bool]:
    """The match, and whether it comes with its review."""
    text = ""
    request = Export(match=match, parts=True)
    async with contextlib.aclosing(answers(connection, request, Exported)) as parts:
        async for part in parts:
            text += part.text
            if not part.more:
                break
    record = Record.model_validate_json(text)
    if record.outcome is None:
        raise PlayoutError("A match is reviewed once it has ended.", "not_finished")
    if not by_house:
        return record, False
    showing = asyncio.create_task(_show_progress(connection))
    try:
        record.add_review((await connection.request(Review(match=match), Reviewed)).moves)
    except PlayoutError as error:
        if error.code != "no_house_bot":
            raise
        return record, False
    finally:
        showing.cancel()
        await asyncio.wait([showing])
    return record, True


async def _show_progress(connection: Connection) -> None:
    with progress_bar() as bar:
        task = bar.add_task("moves", total=None)
        async for frame in connection:
            if isinstance(frame, Reviewing):
                bar.update(task, completed=frame.done, total=frame.total)
