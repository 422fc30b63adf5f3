"""Reading users' text files, however their editor saved them, and writing files safely."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from playout.errors import PlayoutError, quoted

SAMPLE_BYTES = 4096
BINARY = re.compile(r"[\x01-\x08\x0e-\x19]|\x00+")
STRAY_CONTROLS = 8
"""A text file may have so many at its start. A run of padding counts once."""


def read_text(path: str | PathLike[str], limit: int) -> str:
    """A file of at most `limit` bytes, with plain line ends and no byte order mark."""
    name = quoted(path, 200)
    try:
        with expand_home(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise PlayoutError(f"Cannot read {name}: {error.strerror}.", "bad_file") from None
    if len(data) > limit:
        raise PlayoutError(f"{name} is too large: over {limit:,} bytes.", "bad_file")
    if len(BINARY.findall(decode(data[:SAMPLE_BYTES]))) > STRAY_CONTROLS:
        raise PlayoutError(f"{name} is not a text file. If it is packed, unpack it.", "bad_file")
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once all of it is on the disk."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with written_whole(path) as file:
        file.write(text.encode())


def expand_home(path: str | PathLike[str]) -> Path:
    """As in a shell, a `~name` that is nobody's stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def decode(data: bytes) -> str:
    """UTF-16 where it is marked, UTF-8 where that fits, or else Windows' Latin-1."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
