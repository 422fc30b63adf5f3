"""Map files: the user's, and those that ship."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from os import PathLike

from playout.errors import PositionError, quoted
from playout.files import read_text
from playout.games.escape.state import EscapeOptions
from playout.games.escape.text import read_state, write_state

DEFAULT_MAP = "default"
MAX_FILE_BYTES = 2**16


def read_map_file(path: str | PathLike[str]) -> str:
    """The position in a file, checked and as clean text."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        return write_state(read_state(text, EscapeOptions()))
    except PositionError as error:
        raise PositionError(f"{quoted(path, 200)}: {error}") from None


@cache
def named_maps() -> Mapping[str, str]:
    """The default map first, then the others by name, with those made for duels last."""
    maps = {
        file.name.removesuffix(".txt"): file.read_text("ascii").strip()
        for file in (files(__package__) / "maps").iterdir()
        if file.name.endswith(".txt")
    }
    order = sorted(maps, key=lambda name: (name != DEFAULT_MAP, name.startswith("duel-"), name))
    return {name: maps[name] for name in order}
