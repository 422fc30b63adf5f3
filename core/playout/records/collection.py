"""Files of games to import, in whichever format a game can read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path, PurePath
from typing import NamedTuple

from playout.archives import MAX_UNPACKED_BYTES, inner_name, unpacked
from playout.entries import Entry, naming_errors
from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.hooks import hooks_of, load_hook
from playout.protocol.uploads import Upload
from playout.records.json_lines import JSON, JSON_LINES, format_named


class Reader(NamedTuple):
    extension: str
    read: Callable[[Path], Iterable[Entry[Upload]]]


def readers_of(games: Iterable[type[Game]]) -> list[Reader]:
    formats = [
        (JSON, JSON_LINES),
        *(each for game in games for each in hooks_of(game).formats.items()),
    ]
    return [Reader(extension, load_hook(each.read)) for extension, each in formats if each.read]


def formats_note(readers: Iterable[Reader]) -> str:
    names = dict.fromkeys("jsonl" if name == JSON else name for name, _ in readers)
    return f"The formats that can be read are {' and '.join(reversed(names))}."


def names_a_format(path: PurePath, readers: Iterable[Reader]) -> bool:
    return format_named(inner_name(path).suffix) in (reader.extension for reader in readers)


@contextmanager
def open_collection(
    path: str | PathLike[str], readers: list[Reader], limit: int = MAX_UNPACKED_BYTES
) -> Iterator[Iterator[Entry[Upload]]]:
    """A file's games, which are read as they are asked for. A file with none is refused at once."""
    name = quoted(path, 200)
    with unpacked(path, limit) as files:
        # An archive may also hold a README.
        files = [file for file in files if names_a_format(file, readers)] or files
        with naming_errors(name):
            readable = [(file, reader) for file in files if (reader := _choose(file, readers))]
        if not readable:
            raise PlayoutError(f"{name} holds no game. {formats_note(readers)}", "bad_file")
        yield _entries(name, readable)


def _choose(file: Path, readers: list[Reader]) -> Reader | None:
    """The first that finds a game, beginning with those that the file's name asks for."""
    named = format_named(file.suffix)
    for reader in sorted(readers, key=lambda reader: reader.extension != named):
        if next(iter(reader.read(file)), None):
            return reader
    return None


def _entries(name: str, readable: list[tuple[Path, Reader]]) -> Iterator[Entry[Upload]]:
    with naming_errors(name):
        for file, reader in readable:
            yield from reader.read(file)
