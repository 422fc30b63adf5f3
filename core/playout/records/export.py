"""Which formats there are for which game."""

from collections.abc import Callable

from playout.errors import PlayoutError, quoted
from playout.records.pgn import write_pgn
from playout.records.record import Record

Writer = Callable[[Record], str]

_FOR_ALL: dict[str, Writer] = {"json": lambda record: record.model_dump_json() + "\n"}
_FOR_GAME: dict[str, dict[str, Writer]] = {"chess": {"pgn": write_pgn}}


def _writers(game: str) -> dict[str, Writer]:
    return _FOR_ALL | _FOR_GAME.get(game, {})


def formats(game: str) -> list[str]:
    return list(_writers(game))


def export_record(record: Record, file_format: str) -> tuple[str, str]:
    """A file's name and text."""
    writers, extension = _writers(record.game), file_format.strip().lower()
    if extension not in writers:
        message = f"{record.game} is exported as {' or '.join(writers)}, not {quoted(file_format)}."
        raise PlayoutError(message, "bad_format")
    return f"{record.game}-{record.match}.{extension}", writers[extension](record)
