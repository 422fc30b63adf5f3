"""How events are stored compactly. Stored data depends on every constant here but `LARGE_BYTES`.

A move's statistics are most of it. They are kept apart, compressed by Zstandard once their field
names are cut to a byte each.

The rest of a move repeats much of the one before. So every 64th event of a match is a key frame,
kept as JSON, and a large one in between is compressed with its key frame as the prefix.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyzstd

KEY_INTERVAL = 64
LARGE_BYTES = 320
OPTIONS: dict[int, int] = {pyzstd.CParameter.checksumFlag: 1, pyzstd.CParameter.compressionLevel: 1}
PACKED = b"\x28"
"""The first byte of Zstandard's output. That of JSON is a brace."""
MOVED, STATS = b'{"type":"moved"', b',"stats":{'
ABBREVIATIONS = {
    text: bytes([code])
    for code, text in enumerate(
        (
            b'},{"parent":',
            b'},{"move":"',
            b',"move":"',
            b'","visits":',
            b',"value":0.',
            b',"prior":0.',
            b',"exploration":0.',
            b'","',
        ),
        start=14,
    )
}
"""JSON holds no control character, and so these stand for nothing else."""


class Packed(NamedTuple):
    frame: bytes
    search: bytes | None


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
    for text, code in ABBREVIATIONS.items():
        stats = stats.replace(text, code)
    return pyzstd.compress(stats, OPTIONS)


def unpack_search(packed: bytes) -> bytes:
    stats = _decompressed(packed)
    for text, code in ABBREVIATIONS.items():
        stats = stats.replace(code, text)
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
        if seq % KEY_INTERVAL == 1:
            self._keys[match] = seq, frame

    def forget(self, match: str) -> None:
        self._keys.pop(match, None)


def _decompressed(packed: bytes, key: bytes | None = None) -> bytes:
    """Damaged bytes come back as they are, and so fail as any others do that are no JSON."""
    try:
        return pyzstd.decompress(packed, None if key is None else _as_prefix(key))
    except (pyzstd.ZstdError, ValueError):
        return packed


def _as_prefix(key: bytes) -> tuple[pyzstd.ZstdDict, int]:
    return pyzstd.ZstdDict(key, is_raw=True).as_prefix
