"""Reading users' text files, however their editor saved them, and writing files safely."""

import errno
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from playout.errors import PlayoutError, quoted

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
PRIVATE_MODE = 0o600
BLOCK_BYTES = 2**16


def expand_home(path: str | PathLike[str]) -> Path:
    """As in a shell, a `~name` that is nobody's stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file(path: str | PathLike[str]) -> bool:
    """Unlike `Path.is_file`, this takes any text, however long."""
    return os.path.isfile(path)  # noqa: PTH113


def _best_reading(data: bytes) -> "CharsetMatch":
    """By the first of `ENCODINGS` that fits. Its text has no byte order mark."""
    import charset_normalizer  # Most commands read no file, and should not wait for this.

    # Chunks of one byte turn off the guessing by how natural a text looks, which misreads moves,
    # maps and short names.
    matches = charset_normalizer.from_bytes(
        data,
        cp_isolation=ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    return min(matches, key=lambda match: ENCODINGS.index(match.encoding))


def too_large(path: str | PathLike[str], limit: int) -> PlayoutError:
    return PlayoutError(f"{quoted(path, 200)} is too large: over {limit:,} bytes.", "bad_file")


@contextmanager
def reading(path: str | PathLike[str]) -> Iterator[io.BufferedReader]:
    try:
        with expand_home(path).open("rb") as file:
            yield file
    except OSError as error:
        cause = error.strerror or error
        raise PlayoutError(f"Cannot read {quoted(path, 200)}: {cause}.", "bad_file") from None


def read_bytes(path: str | PathLike[str], limit: int) -> bytes:
    data = bytearray()
    with reading(path) as file:
        while block := file.read(BLOCK_BYTES):
            data += block
            if len(data) > limit:
                raise too_large(path, limit)
    return bytes(data)


def read_text(path: str | PathLike[str], limit: int) -> str:
    """A file of at most `limit` bytes, with plain line ends."""
    return as_text(read_bytes(path, limit))


def as_text(content: bytes) -> str:
    return io.StringIO(str(_best_reading(content)), newline=None).read()


def read_lines(path: str | PathLike[str]) -> Iterator[str]:
    """The lines of a file of any size, with plain line ends.

    Each is decoded by itself, since collections are often files from several sources, joined.
    """
    with reading(path) as file:
        if _best_reading(file.peek(2)[:2]).encoding == "utf_16":
            yield from io.TextIOWrapper(file, "utf_16", "replace")
        else:
            for raw in io.TextIOWrapper(file, "latin_1"):
                yield raw if raw.isascii() else str(_best_reading(raw.encode("latin_1")))


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """A draft that takes the place of `path` once all of it is on the disk.

    A symbolic link stays one. The file keeps its mode, unless it is to be for its owner only.
    """
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "There is no such folder", str(path.parent))
    # In a folder of its own, the draft is hidden from others and yet gets a new file's usual mode.
    with tempfile.TemporaryDirectory(prefix=".playout-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(PRIVATE_MODE if private else 0o666)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if not private:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def written_whole(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """`replacing`, as an open file. A device or a pipe is written to as it is."""
    is_device = path.exists() and not path.is_file()
    with (
        nullcontext(path) if is_device else replacing(path, private=private) as draft,
        draft.open("wb") as file,
    ):
        yield file


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    with written_whole(path, private=private) as file:
        file.write(text.encode())
