"""How events are stored compactly. Stored data depends on the constants here.

A move's statistics are most of it. They are kept apart, with the values of each field in a column
of their own, and compressed by Zstandard.

The rest of a move repeats much of the one before. So every 64th event of a match is a key frame,
kept as JSON, and a large one in between is compressed with its key frame as the prefix.
"""

import re
from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple

import pyzstd

KEY_INTERVAL = 64
LARGE_BYTES = 320
OPTIONS: dict[int, int] = {
    pyzstd.CParameter.checksumFlag: 1,
    pyzstd.CParameter.compressionLevel: 6,
    pyzstd.CParameter.minMatch: 4,
}
"""These two alone can be changed freely."""
PACKED = b"\x28"
"""The first byte of Zstandard's output. That of JSON is a brace."""
MOVED, STATS = b'{"type":"moved"', b',"stats":{'
COLUMNS = {
    b"\x0e": b'"move":"',
    b"\x0f": b'{"parent":',
    b"\x10": b'","visits":',
    b"\x11": b',"value":0.',
    b"\x12": b',"prior":0.',
    b"\x13": b',"exploration":0.',
}
"""A mark takes the place of each field and its value. JSON holds no control character."""
FIELDS = {mark: re.compile(re.escape(name) + rb"([-\w]*)") for mark, name in COLUMNS.items()}
BETWEEN_MOVES = b'","', b"\x14"
USUAL_SEARCH = (
    b'{"simulations":000,"reused":0,"nodes":0,"depth":0,"elapsed_ms":100.\x11,"pv":["'
    + (b'"],"candidates":[' + b"{\x0e\x10\x11\x12\x13}," * 8 + b"{\x0e\x10\x11\x12\x13}]")
    + (b',"tree":[' + b"\x0f,\x0e\x10\x11}," * 8 + b"\x0f,\x0e\x10\x11}]}\n")
)
"""What is left without the columns."""


class Packed(NamedTuple):
    frame: bytes
    search: bytes | None


def text_unless_packed(frame: bytes) -> bytes | str:
    return frame if frame.startswith(PACKED) else frame.decode()


def key_seq_of(seq: int) -> int:
    return seq - (seq - 1) % KEY_INTERVAL


def split(frame: bytes) -> tuple[bytes, bytes | None]:
    """An event without its statistics, and those. They are a move's last field."""
    if frame.endswith(b"}}") and frame.startswith(MOVED) and (at := frame.rfind(STATS)) > 0:
        return frame[:at] + b',"stats":null}', frame[at + len(STATS) - 1 : -1]
    return frame, None


def joined(frame: bytes, search: bytes | None) -> bytes:
    return frame.removesuffix(b"null}") + unpack_search(search) + b"}" if search else frame


def pack_search(stats: bytes) -> bytes:
    columns = []
    for mark, field in FIELDS.items():
        parts = field.split(stats)
        stats = mark.join(parts[::2])
        columns.append(b" ".join(parts[1::2]))
    text = b"\n".join([stats.replace(*BETWEEN_MOVES), *columns])
    return pyzstd.compress(text, OPTIONS, _as_prefix(USUAL_SEARCH))


def unpack_search(packed: bytes) -> bytes:
    stats, *columns = _decompressed(packed, USUAL_SEARCH).split(b"\n")
    stats = stats.replace(*BETWEEN_MOVES[::-1])
    for (mark, name), column in zip(reversed(COLUMNS.items()), reversed(columns), strict=False):
        first, *rest = stats.split(mark)
        stats = name.join([first, *map(add, column.split(b" "), rest)])
    return stats


def unpack_frame(stored: bytes, key: bytes | None) -> bytes:
    return _decompressed(stored, key or b"") if stored.startswith(PACKED) else stored


def unpack_match(frames: Iterable[bytes]) -> Iterator[bytes]:
    """All of a match's stored frames, in order."""
    key = None
    for seq, stored in enumerate(frames, 1):
        key = stored if seq == key_seq_of(seq) else key
        yield unpack_frame(stored, key)


class Packer:
    """It works on the event loop: in the writer's thread it would queue for the GIL each time."""

    def __init__(self) -> None:
        self._keys: dict[str, tuple[int, bytes]] = {}
        """Each unfinished match's last key frame with its `seq`."""

    def pack(self, match: str, seq: int, event: bytes) -> Packed:
        frame, stats = split(event)
        search = stats and pack_search(stats)
        self.note(match, seq, frame)
        # After a restart, or a commit that failed, the key frame may not be at hand.
        key = self._keys.get(match) if len(frame) > LARGE_BYTES else None
        if key and key[0] == key_seq_of(seq) != seq:
            frame = pyzstd.compress(frame, OPTIONS, _as_prefix(key[1]))
        return Packed(frame, search)

    def note(self, match: str, seq: int, frame: bytes) -> None:
        """Of a frame without statistics, whoever has stored it."""
        if seq == key_seq_of(seq):
            self._keys[match] = seq, frame

    def forget(self, match: str) -> None:
        self._keys.pop(match, None)


def _decompressed(packed: bytes, prefix: bytes) -> bytes:
    """Damaged bytes come back as they are, and so fail as any others do that are no JSON."""
    try:
        return pyzstd.decompress(packed, _as_prefix(prefix))
    except (pyzstd.ZstdError, ValueError):
        return packed


def _as_prefix(key: bytes) -> tuple[pyzstd.ZstdDict, int]:
    return pyzstd.ZstdDict(key, is_raw=True).as_prefix
