"""Map files: the user's, and those that ship."""

import codecs
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path

from playout.errors import PositionError, quoted
from playout.games.escape.state import EscapeOptions
from playout.games.escape.text import read_state, write_state

DEFAULT_MAP = "default"
MAX_FILE_BYTES = 2**16


def read_map_file(path: str | PathLike[str]) -> str:
    """The position in a file, checked and as clean text."""
    name = quoted(path, 200)
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PositionError(f"Cannot read the map {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise PositionError(f"{name} is too large for a map: over {MAX_FILE_BYTES:,} bytes.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8", errors="replace")
    try:
        return write_state(read_state(text, EscapeOptions()))
    except PositionError as error:
        raise PositionError(f"{name}: {error}") from None


@cache
def named_maps() -> Mapping[str, str]:
    """The default map first, then the others by name, with those made for duels last."""
    maps = {
        file.name.removesuffix(".txt"): file.read_text("ascii").strip()
        for file in (files(__package__) / "maps").iterdir()
    }
    order = sorted(maps, key=lambda name: (name != DEFAULT_MAP, name.startswith("duel-"), name))
    return {name: maps[name] for name in order}
